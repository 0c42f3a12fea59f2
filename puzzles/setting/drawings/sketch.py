"""A board and an answer to it, which can be drawn again in part. Every drawing is one."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain, count
from math import inf
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self, TypeVar

from ....solvers.engine import TAKEN
from ....solvers.engine.solver import Solver
from ....solvers.errors import InputError
from ....solvers.lowering.lower import lowered
from ....solvers.model.model import Model
from ....solvers.run import Run
from ...answers.digits import Digits
from ...basics.chance import Chance
from ...basics.options import Option
from ...board.board import NUMBER, ROOMS, Board, Site
from ...board.floods import NO_ROOM, rooms_from
from ...board.places import Cell, Place, cells_of, neighbours_on
from ...board.rule import Rule
from ...board.symmetry import SYMMETRY, image_of, images
from ...board.tokens import BLACK, UNTOLD
from ...family import Family

if TYPE_CHECKING:
    from ..making import SketchRequest

T = TypeVar("T")
Fits = Callable[[list[Cell], Cell], bool]
# The conflicts after which the engine gives up a draw; and a wish, for rules that are known to draw
# quickly and for any others.
DRAW_CONFLICTS, WISH_CONFLICTS, OUTSIDE_WISH_CONFLICTS = 10_000, 1000, 50
# Some mixes have so few grids that a wish is seldom granted.
MIX_WISH_CONFLICTS = 10
# After so many changes for each cell, a board may have twice the usual clues.
PATIENCE, CROWDING_ODDS = 12, 10
NUMBERS = Option(
    "numbers", "what follows the kind: how many letters, say, or a fleet as 4,3,2,1", "K"
)
# The grades at which a draft is more often too hard than too easy.
GENTLE = "easy", "medium"
# A copy of a sketch has its own of these, and shares all else.
CHANGING = dict, set


@lru_cache(16)
def twins_on(width: int, height: int, symmetry: str) -> Mapping[Cell, Cell]:
    cells = cells_of(width, height)
    return {
        cell: cells[at] for cell, at in zip(cells, images(width, height, symmetry), strict=True)
    }


blank_of = lru_cache(16)(Family.blank)


@lru_cache(16)
def places_of(family: Family, width: int, height: int) -> Mapping[str, Sequence[Place]]:
    return family.layout.places(width, height)


def clues_in(frame: Mapping[Place, Hashable]) -> int:
    return sum(map(bool, frame.values()))


class Sketch:
    """The plain drawing, which takes any answer that the rules allow on a board with no clues.

    ``draw`` is called for all the cells at first, and then for a few where logic is stuck.
    """

    size, smallest, most_cells = (10, 10), 4, 900
    has_one_size = False
    # Up to so many cells the usual grade is easy, as a 4x4 Sudoku is never medium.
    tiny = 25
    options: tuple[Option, ...] = (SYMMETRY,)
    # Whether clues are dropped while the grade holds.
    thins = True
    # The share of the cells that have a clue, in print. No more are dropped than the grade needs to
    # get there; and where none are dropped, a change that passes it is mostly turned down.
    share = 0.0
    # That of its clues, if print has one. It gives way where no puzzle of the grade turns up.
    symmetry: str | None = None
    # Clues that are dropped sooner (below 0) or later than the others.
    ranks: Mapping[object, int] = {}
    # How often a cell is shaded, or a variable holds, where the rules leave that open.
    density = 0.5
    # The share of the cells that are black. They are the same after a half turn, as in print.
    black_share = 0.0
    # How often a room has each size, if not as in most genres.
    sizes: Mapping[int, int] = {}
    # The side of the square of cells that is drawn again; and whether that has effects only nearby.
    reach, is_local = 3, True
    # Whether the sweeps of its tactics are logic enough to build a medium puzzle by.
    sweeps = False
    # Whether an expert puzzle is worth a search about each open variable, to see where it is stuck.
    asks_each = False
    # Whether the answer is drawn without the rules that have clues, as those are made to fit it.
    ignores_clues = False
    # Whether the frame has every clue already, so that the rules need not be asked for them.
    frames_clues = False
    # The first draws that may fail in a row; and the sound ones that are tried before it gives up.
    first_tries, fewest_starts, most_starts = 1000, 10, 1000
    # What `is_as_asked` asks, for the message when no puzzle turns up.
    lacking = ""
    # The changes in a row that may fail to make a puzzle any harder.
    hardening_tries = 200
    # The least and the most that print has: of clues for each cell, and of cells for each room.
    shares = room_means = (0.0, inf)
    # Whether clues outside the board stay when others are dropped.
    keeps_margins = False
    # The share of the cells whose clue, if they have one, is shown only as a ``?``.
    veiled = 0.0
    # What follows the kind, for boards from each of some sides; or whether the answer tells that.
    numbers_by_side: Mapping[int, tuple[int, ...]] = {}
    tells_totals = False
    # The name and the usual size of the ungraded boards that it draws for experiments.
    style: tuple[str, str] | None = None
    # For some grades, other values of these attributes, by which a draft is sooner of that grade.
    graded: Mapping[str | None, Mapping[str, object]] = {}

    def __init_subclass__(cls) -> None:
        if cls.numbers_by_side and NUMBERS not in cls.options:
            cls.options = *cls.options, NUMBERS
        if "graded" not in (own := vars(cls)):
            # A value of its own holds at every grade.
            cls.graded = {
                grade: {name: values[name] for name in values if name not in own}
                for grade, values in cls.graded.items()
            }

    @classmethod
    def adjusted(cls, **numbers: Any) -> type[Self]:
        """The same drawing, with other values for some of its attributes."""
        for name in chain(numbers, *numbers.get("graded", {}).values()):
            if not hasattr(cls, name):
                raise InputError(f"{cls.__name__} has no {name!r} to adjust")
        return type(cls.__name__, (cls,), numbers)

    @classmethod
    def shape_for(
        cls, asked: tuple[int, int] | None, options: Mapping[str, Any]
    ) -> tuple[int, int]:
        return asked or cls.size

    def __init__(self, family: Family, request: "SketchRequest", chance: Chance, run: Run) -> None:
        self.family, self.request, self.chance, self.run = family, request, chance, run
        self.width, self.height = request.width, request.height
        self.cells = cells_of(self.width, self.height)
        self.neighbours = neighbours_on(self.width, self.height)
        self.blank = blank_of(family, self.width, self.height)
        # The layers that `rooms` and `frame` go to, where a board has two of a sort.
        self.room_layer = ROOMS if family.layout.has_rooms else None
        self.has_holes = bool(family.layout.rooms and family.layout.rooms.holes)
        self.grids = [layer.name for layer in family.layout.grids]
        self.frame_grid = next(iter(self.grids), None)
        # What stands on the board before the clues that the answer gives.
        self.frame: dict[Place, Hashable] = {}
        # Each cell's label; and the same in reading order, for a drawing that calls `label`.
        self.rooms: dict[Cell, int] = {}
        self.labels: list[int] = []
        self.clues: Mapping[Place, object] = {}
        self.after_kind = self.numbers_asked() if self.numbers_by_side else self.blank.numbers
        self.veils = set(filter(self.is_veiled, self.cells)) if self.veiled else set()
        # The variables that hold in the answer.
        self.true: set[int] = set()
        # The changes tried on it and on its copies, which share the count.
        self.changes = count()
        # From 0, and 1 after as many as it has cells: how far its looks should give way.
        self.haste = 0.0
        # Once it is set, no change adds a clue beyond so many.
        self.most_clues: int | None = None
        # What the rules' checks have said against its answers, and against those of its copies.
        self.complaints: list[str] = []
        if request.is_for_print:
            vars(self).update(self.graded.get(request.difficulty, {}))
        self.prepare()

    def numbers_asked(self) -> tuple[int, ...]:
        if (asked := self.request.own.get(NUMBERS.name)) is None:
            side = min(self.width, self.height)
            sides = [least for least in self.numbers_by_side if least <= side]
            return self.numbers_by_side[max(sides, default=min(self.numbers_by_side))]
        after, words = self.family.layout.after_kind, re.split("[ ,]+", str(asked).strip("()[], "))
        assert after
        if len(words) > after.most or not all(re.fullmatch("[0-9]{1,6}", n) for n in words):
            sample = ",".join(map(str, self.numbers_by_side[max(self.numbers_by_side)]))
            raise InputError(f"--{NUMBERS.name} is such as {sample} for {self.family.name}")
        return tuple(map(int, words))

    def is_veiled(self, cell: Cell) -> bool:
        return self.chance.below(100) < 100 * self.veiled

    def prepare(self) -> None:
        """Set up what a drawing has of its own."""

    def clues_in_print(self) -> int | None:
        """For a drawing that thins no clues, and tends to too many: how many to work down to."""
        return None

    def strays(self, is_finished: bool = False) -> float:
        """How far it lies outside the `room_means`; and outside the `shares`, if its clues stay."""
        cells, gaps = len(self.cells), [0.0]
        if self.room_means != Sketch.room_means:
            rooms = [room for room in self.rooms.values() if room != NO_ROOM]
            mean, (least, most) = len(rooms) / len(set(rooms)), self.room_means
            gaps += least / mean - 1, mean / most - 1
        if self.shares != Sketch.shares and (is_finished or not self.thins):
            share, (least, most) = len(self.puzzle.clues) / cells, self.shares
            gaps += (least - share) / (least or 1), share / most - 1
        return max(gaps)

    def is_as_asked(self) -> bool:
        """A last test of the finished puzzle."""
        return True

    # Drawing

    def begin(self) -> bool:
        """Make the first draw. False if this try fails."""
        self.run.check()
        return self.draw(self.cells) and self.repair()

    def repair(self) -> bool:
        """An answer that breaks a rule gives way to the nearest that the engine can find."""
        if self.is_sound():
            return True
        del self.puzzle
        return self.solve(self.cells, self.true) and self.is_sound()

    def is_sound(self) -> bool:
        solution = self.family.answer.solution(self.puzzle, None, self.true)
        if complaint := self.family.checker(self.puzzle)(solution)[1]:
            self.complaints.append(complaint)
        return not complaint

    def draw(self, cells: Sequence[Cell]) -> bool:
        """Set `true`, and whatever the board has before its clues. False if this try fails."""
        return self.solve(self.blacken(cells) if self.black_share else cells)

    def solve(self, cells: Sequence[Cell], liked: set[int] | None = None) -> bool:
        """Have the engine answer in some cells: at random, or as near as it can to one it likes."""
        board = self.blank if self.ignores_clues and liked is None else self.board()
        model = self.model(board)
        variables, kept = list(range(1, model.shown + 1)), list[int]()
        if len(cells) < len(self.cells):
            near = {v for cell in cells for v in self.variables_at[cell]}
            kept = [v if v in self.true else -v for v in variables if v not in near]
            variables = sorted(near)
        if liked is None:
            wishes = self.wishes(board, variables)
        else:
            wishes = [v if v in liked else -v for v in self.chance.shuffled(variables)]
        solver = Solver(model, self.run.check)
        solver.fix(kept)
        for_each = OUTSIDE_WISH_CONFLICTS if self.family.is_outside else WISH_CONFLICTS
        for_each = MIX_WISH_CONFLICTS if self.family.added else for_each
        if (true := solver.first_with(wishes, DRAW_CONFLICTS, for_each)) is not None:
            self.adopt(set(true))
        return true is not None

    def model(self, board: Board) -> Model:
        family, model = self.family, self.family.opening(board, self.run.check)
        for rule in family.bound_rules[len(family.fixed_rules) :]:
            if self.heeds(rule) and not (self.ignores_clues and rule.layer and board is self.blank):
                rule.encode(board, model, family.answer.variables(board))
        return lowered(model, TAKEN)

    def heeds(self, rule: Rule) -> bool:
        """Whether the engine is told of a rule. If not, the board is made to fit it afterwards."""
        return not rule.frames

    def wishes(self, board: Board, variables: list[int]) -> list[int]:
        """A literal for each variable, in the order in which they are to be granted."""
        if isinstance(self.family.answer, Digits):
            # Cell by cell, as a random order would wander into squares that are hard to finish.
            size = len(self.family.answer.values(board))
            return sorted(self.chance.shuffled(variables), key=lambda v: (v - 1) // size)
        odds = zip(self.chance.shuffled(variables), self.chance.octets(len(variables)), strict=True)
        limit = 256 * self.density
        return [v if octet < limit else -v for v, octet in odds]

    def adopt(self, true: set[int]) -> None:
        """Go on from an answer that the engine found."""
        self.true = true

    def blacken(self, cells: Sequence[Cell]) -> list[Cell]:
        """Returns the cells with their images."""
        twins = twins_on(self.width, self.height, self.request.symmetry or "rotate")
        cells, limit = sorted({*cells, *map(twins.__getitem__, cells)}), 256 * self.black_share
        for cell, octet in zip(cells, self.chance.octets(len(cells)), strict=True):
            self.frame[cell] = self.frame[twins[cell]] = BLACK if octet < limit else None
        return cells

    @cached_property
    def variables_at(self) -> Mapping[Place, list[int]]:
        board, answer, found = self.board(), self.family.answer, defaultdict(list)
        for variable in range(1, answer.size(board) + 1):
            for place in answer.places(board, variable):
                found[place].append(variable)
        return MappingProxyType(found)

    # Changing

    def copy(self, chance: Chance) -> Self:
        twin = object.__new__(type(self))
        own = twin.__dict__ = {**vars(self), "chance": chance}
        own.pop("puzzle", None)
        for name, each in own.items():
            if isinstance(each, CHANGING):
                own[name] = each.copy()
        return twin

    def changed(self, near: Cell, chance: Chance) -> Self | None:
        is_changed = (twin := self.copy(chance)).change(near)
        if not is_changed or 0 < twin.strays() > self.strays():
            return None
        return twin.vetted()

    def vetted(self) -> Self | None:
        """A built-in genre's changes are checked only at the end, until one has proved wrong."""
        is_wary = self.complaints or self.family.is_outside
        return None if is_wary and not self.repair() else self

    def change(self, near: Cell) -> bool:
        """Make it differ near a cell. It is a copy, which is thrown away if this try fails."""
        self.haste = next(self.changes) / len(self.cells)
        before = _, frame, _ = self.true.copy(), self.frame.copy(), self.rooms.copy()
        if not self.draw(self.window(near)) or before == (self.true, self.frame, self.rooms):
            return False
        usual = self.share * len(self.cells) * (1 + self.haste / PATIENCE)
        is_crowded = not self.thins and clues_in(self.frame) > max(clues_in(frame), usual)
        if self.most_clues is not None:
            return clues_in(self.frame) <= max(clues_in(frame), self.most_clues)
        return not (is_crowded and self.chance.below(CROWDING_ODDS))

    def eased(self, stuck: list[Cell], chance: Chance) -> Self | None:
        """A copy that logic is sure to get further with, for a drawing that can tell how."""
        return None

    def window(self, near: Cell) -> list[Cell]:
        spans = []
        for at, side in zip(near, (self.height, self.width), strict=True):
            first = min(max(int(at) - self.chance.below(self.reach), 0), side - 1)
            spans.append(range(first, min(first + self.reach, side)))
        return [(r, c) for r in spans[0] for c in spans[1]]

    # The board

    def board(self, clues: Mapping[str, Mapping[Place, object]] = {}) -> Board:
        """With some clues for each layer."""
        layers = dict(self.blank.layers)
        for name, places in places_of(self.family, self.width, self.height).items():
            frame = {} if name in self.grids and name != self.frame_grid else self.frame
            every = {**frame, **clues[name]} if name in clues else frame
            layers[name] = tuple(map(every.get, places))
        if self.room_layer:
            rooms = self.labels or [self.rooms.get(cell, cell[0]) for cell in self.cells]
            labels = (
                [None if room == NO_ROOM else room for room in rooms] if self.has_holes else rooms
            )
            layers[self.room_layer] = rooms_from(labels, self.width)
        if NUMBER in layers:
            layers[NUMBER] = self.after_kind
        return type(self.blank)(self.family, self.width, self.height, layers)

    def values(self, board: Board) -> Any:
        """The answer, as a rule's check is handed it."""
        answer = self.family.answer
        return answer.read(board, answer.solution(board, None, self.true))[1]

    def clued(self) -> Board:
        """The board with every clue."""
        board, clues = self.board(), defaultdict[str, dict[Place, object]](dict)
        if self.frames_clues:
            return board
        values, rules = self.values(board), self.family.bound_rules
        for rule in (rule for rule in rules if rule.frames and self.frame_grid):
            clues[str(self.frame_grid)] |= rule.frame(board, values)
            board = self.board(clues)
        for rule in rules:
            if own := rule.clues(board, values):
                for layer in [rule.layer] if rule.layer else self.family.layout.layers:
                    clues[layer.name] |= own
                    clues[layer.name] |= {cell: UNTOLD for cell in self.veils if own.get(cell)}
        board = self.board(clues) if clues else board
        if self.tells_totals:
            return board.with_layers(number=max(rule.after_kind(board, values) for rule in rules))
        return board

    @cached_property
    def puzzle(self) -> Board:
        """The puzzle, once the drawing is done: less any clue whose image can have none."""
        puzzle = self.clued()
        spare = self.spare(puzzle) if self.request.symmetry else {}
        odd = [site for site in spare if (site.layer, self.image(site.place)) not in spare]
        return puzzle.with_changes({site: spare[site] for site in odd}) if odd else puzzle

    def spare(self, puzzle: Board) -> dict[Site, object]:
        """The clues that may be dropped, each with what would stand in its place."""
        from ..thinning import spare_sites

        sites = spare_sites(puzzle) if self.thins else {}
        return (
            {at: sites[at] for at in sites if at.layer in self.grids}
            if self.keeps_margins
            else sites
        )

    def rank(self, place: Place) -> int:
        """Clues of a lower rank are the first to go. By then `clues` has them all."""
        return self.ranks.get(self.clues[place], 0)

    # For subclasses to draw with

    def pick(self, items: Sequence[T]) -> T:
        return items[self.chance.below(len(items))]

    def weighted(self, weights: Mapping[T, int]) -> T:
        left = self.chance.below(sum(weights.values()))
        for item, weight in weights.items():
            if (left := left - weight) < 0:
                return item
        raise ValueError("a weight is below 0")

    def beside(self, cell: Cell) -> list[Cell]:
        return self.neighbours[cell]

    def grown(
        self, cell: Cell, free: Collection[Cell], size: int, fits: Fits | None = None
    ) -> list[Cell]:
        """Free cells around one, up to so many. `fits` is given those so far, and one more."""
        cells, around = [cell], list[Cell]()
        while len(cells) < size:
            around += [near for near in self.beside(cells[-1]) if near in free]
            edge = [at for at in around if at not in cells and (not fits or fits(cells, at))]
            if not edge:
                break
            cells.append(self.pick(edge))
        return cells

    def label(self, labels: list[int]) -> None:
        """Set the rooms from a label for each cell, in reading order."""
        self.labels, self.rooms = labels, dict(zip(self.cells, labels, strict=True))

    def line_counts(self, cells: Collection[Cell]) -> dict[Place, Hashable]:
        """For the margins: how many of these cells each row and column has."""
        rows, columns = [0] * self.height, [0] * self.width
        for r, c in cells:
            rows[r] += 1
            columns[c] += 1
        left = {(r, -1): count for r, count in enumerate(rows)}
        return {**left, **{(-1, c): count for c, count in enumerate(columns)}}

    def image(self, place: Place) -> Place:
        """Under the symmetry that was asked for, if any."""
        symmetry = self.request.symmetry
        return image_of(place, self.width, self.height, symmetry) if symmetry else place

    @cached_property
    def images(self) -> Sequence[int]:
        """The same for cells that are numbered from 0."""
        return images(self.width, self.height, self.request.symmetry)
