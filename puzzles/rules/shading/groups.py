"""Connected groups of shaded cells, or of unshaded ones."""

from array import array
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from ....solvers.model.constraints import Connected, Network, Regions, Tag
from ....solvers.model.model import Model
from ...answers.answer import Answer
from ...basics.plain_text import plural
from ...board.board import Board
from ...board.floods import NO_ROOM, grouped, rooms_from
from ...board.grids import fences, grid
from ...board.layers import Cells
from ...board.places import CORNERS, SIDES, Cell, Place, named, neighbour_lists, pieces_of
from ...board.rule import Rule
from ...board.shading import Shaded
from ...board.tokens import UNTOLD, Number
from ..claims import Claims
from ..clauses import always
from ..counts.count import require_fit
from ..counts.subjects import ShadedCells, Subject
from ..scopes.near import BOARD
from ..scopes.scope import Scope
from ..spreading import add_piece
from .barred import ShadedApart
from .fitting import ShadingRule

LARGEST_POCKET = 80


class ShadedConnected(ShadingRule):
    """The shaded cells are connected. No cells at all count as connected."""

    name, sentence = "connected", "The shaded cells are connected."
    known_as, is_fixed = ("only way out", "cut off"), True
    # That of the literals of the cells that are connected.
    sign = 1

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        literals = array("i", range(1, puzzle.width * puzzle.height + 1))
        model.pieces.append(Connected(literals, grid(puzzle.width, puzzle.height), Tag(self.name)))

    def faults(self, puzzle: Board, answer: Shaded) -> Iterator[Sequence[Place]]:
        if not answer.shaded.is_connected():
            yield ()

    def detail(
        self, puzzle: Board, tag: Tag, known: Collection[int], literals: Sequence[int]
    ) -> str:
        """A small pocket beside the latest cells to go, which holds a cell that must stay."""
        gone = [v * self.sign for v in literals] or [-v * self.sign for v in list(known)[:-10:-1]]
        near = neighbour_lists(puzzle.width, puzzle.height)
        for closed, start in ((v - 1, at) for v in gone if v > 0 for at in near[v - 1]):
            pocket = [start] * (-self.sign * (start + 1) not in known)
            for at in islice(pocket, LARGEST_POCKET):
                fresh = (n for n in near[at] if n != closed and n not in pocket)
                pocket += [n for n in fresh if -self.sign * (n + 1) not in known]
            # Where shaded cells never touch, no pocket can be all shaded.
            stays = (
                self.sign < 0
                and bool(literals)
                or any(self.sign * (n + 1) in known for n in pocket)
            )
            if pocket and stays and len(pocket) <= min(LARGEST_POCKET, len(near) // 2):
                cells = [puzzle.cells[at] for at in sorted(pocket)]
                many = f"the {len(cells)} cells from {named(cells[:1])}"
                if self.sign > 0:
                    cells = [puzzle.cells[min(at for at in pocket if at + 1 in known)]]
                return f", and {many if cells[3:] else named(cells)} would be cut off"
        return ""


class UnshadedConnected(ShadedConnected):
    """The unshaded cells are connected."""

    sentence = "The unshaded cells are connected."
    known_as, sign = ("cut off", "only way out"), -1
    encodings = "fences", "flood"

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        # Where shaded cells never touch, a split is a loop of them, which is quicker to find.
        apart = next((rule.name for rule in puzzle.family.rules_of(ShadedApart)), "")
        model.pieces.append(unshaded_piece(puzzle.width, puzzle.height, self.name, apart))

    def constrain_flood(self, puzzle: Board, model: Model, answer: object) -> None:
        model.pieces.append(unshaded_piece(puzzle.width, puzzle.height, self.name, ""))

    def faults(self, puzzle: Board, answer: Shaded) -> Iterator[Sequence[Place]]:
        if not (~answer.shaded).is_connected():
            yield ()


@lru_cache(64)
def unshaded_piece(width: int, height: int, rule: str, apart: str) -> Connected:
    literals = array("i", range(-1, -width * height - 1, -1))
    piece = Connected(literals, grid(width, height), Tag(rule))
    if not apart or min(width, height) == 1:  # One cell splits a single line, with no loop at all.
        return piece
    return piece._replace(fences=fences(width, height), apart=(Tag(apart),))


class GroupRule(Rule):
    """A rule of each connected group of `SHADED` cells, or of `UNSHADED` ones."""

    is_fixed = True

    def __init__(self, subject: Subject, sentence: str = "", name: str = "") -> None:
        super().__init__(sentence, name)
        self.subject = subject

    def join(self, answer: Answer) -> None:
        require_fit(self.subject, BOARD, answer)
        self.groups_of = f"connected group of {self.subject.nouns(answer)[1]}"

    def groups(self, puzzle: Board, answer: Shaded) -> list[list[Cell]]:
        labels = [0 if flag else None for flag in self.subject.flags(puzzle, answer)]
        return grouped(rooms_from(labels, puzzle.width), puzzle.cells)

    def words(self, puzzle: Board, tag: Tag) -> str:
        return self.in_general(tag.rule)


class AllConnected(GroupRule):
    """Some cells are connected: ``AllConnected(FILLED)``; or with `per`, those of each group."""

    name, known_as = "connected", ("only way out", "cut off")

    def __init__(
        self, subject: Subject, per: Scope = BOARD, sentence: str = "", name: str = ""
    ) -> None:
        super().__init__(subject, sentence, name)
        self.scope, self.is_fixed, self.needs = per, per.is_fixed, per.needs

    def join(self, answer: Answer) -> None:
        super().join(answer)
        where = "" if self.scope == BOARD else f" of each {self.scope.name}"
        self.sentence = (
            self.sentence or f"The {self.subject.nouns(answer)[1]}{where} are connected."
        )

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        literals = self.subject.by_cell(puzzle, model)
        for group in self.scope.groups(puzzle):
            own = {cell: literals[cell] for cell in group if cell in literals}
            if len(own) > 1:
                add_piece(model, own, self.name, *self.places(group))

    def places(self, group: Sequence[Cell]) -> Sequence[Cell]:
        return () if self.scope == BOARD else group[:1]

    def faults(self, puzzle: Board, answer: object) -> Iterator[Sequence[Place]]:
        cells = self.subject.among(puzzle, answer)
        for group in self.scope.groups(puzzle):
            if len(pieces_of(cells.intersection(group), puzzle.neighbours)) > 1:
                yield self.places(group)

    def words(self, puzzle: Board, tag: Tag) -> str:
        return Rule.words(self, puzzle, tag)


class GroupsReachEdge(GroupRule):
    """Each connected group reaches the board's edge: ``GroupsReachEdge(SHADED)``.

    With `at_corners`, cells that touch at a corner are of one group too.
    """

    name, known_as = "edge", ("only way to the edge", "cut off from the edge")

    def __init__(
        self, subject: Subject, sentence: str = "", name: str = "", *, at_corners: bool = False
    ) -> None:
        super().__init__(subject, sentence, name)
        self.steps = SIDES + CORNERS if at_corners else SIDES

    def join(self, answer: Answer) -> None:
        super().join(answer)
        self.sentence = self.sentence or f"Each {self.groups_of} reaches the board's edge."

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        """With one more vertex, for the outside, they are one piece."""
        near = [list(each) for each in neighbour_lists(puzzle.width, puzzle.height, self.steps)]
        rim = [at for at, each in enumerate(near) if len(each) < len(self.steps)]
        for at in rim:
            near[at].append(len(near))
        literals = self.subject.literals(puzzle, model) + array("i", [always(model, self.name)])
        model.pieces.append(Connected(literals, Network.of([*near, rim]), Tag(self.name)))

    def faults(self, puzzle: Board, answer: Shaded) -> Iterator[Sequence[Place]]:
        def around(cell: Cell) -> list[Cell]:
            return [(cell[0] + down, cell[1] + across) for down, across in self.steps]

        for group in pieces_of(self.subject.among(puzzle, answer), around):
            if all(len(puzzle.neighbours(cell)) == 4 for cell in group):
                yield sorted(group)


class GroupSizes(GroupRule):
    """Each connected group has so many cells: ``GroupSizes(SHADED, 2)``."""

    name, known_as = "size", ("only way to grow", "no room for the group")

    def __init__(self, subject: ShadedCells, size: int, sentence: str = "", name: str = "") -> None:
        super().__init__(subject, sentence, name)
        self.size = size

    def join(self, answer: Answer) -> None:
        super().join(answer)
        self.sentence = self.sentence or f"Each {self.groups_of} has {plural(self.size, 'cell')}."

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        literals, network = self.subject.literals(puzzle, model), grid(puzzle.width, puzzle.height)
        model.areas.append(Regions(literals, network, self.size, self.size, Tag(self.name)))

    def faults(self, puzzle: Board, answer: Shaded) -> Iterator[Sequence[Place]]:
        return (group for group in self.groups(puzzle, answer) if len(group) != self.size)


class Islands(ShadingRule):
    """Each connected group of unshaded cells holds one number, which is its size, or a ``?``."""

    layer = Cells(Number(UNTOLD, least=1))
    name, is_beside = "clue", False
    sentence = "Each group of unshaded cells is an island that holds one number, its size."
    known_as, tacit = ("island's shore", "island must grow"), ("land",)
    teaches, tactics = {"land": "out of reach"}, ("islands",)

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        claims = Claims(puzzle, model, self.name, {cell: [cell] for cell in puzzle.clues})
        for size in puzzle.clues.values():
            claims.stake(0 if size == UNTOLD else size)
        claims.settle("land")

    def faults(self, puzzle: Board, shaded: Shaded) -> Iterator[Sequence[Place]]:
        island_of = rooms_from([None if flag else 0 for flag in shaded.flags()], puzzle.width)
        sizes = Counter(island_of)
        for (r, c), clue in puzzle.clues.items():
            size = sizes.pop(island_of[r * puzzle.width + c], None)
            if size is None or clue not in (size, UNTOLD):
                yield ((r, c),)
        yield from ((puzzle.cells[island_of.index(n)],) for n in sizes if n != NO_ROOM)

    def in_general(self, name: str) -> str:
        return "an unshaded cell needs an island that can take it and touch no other"

    def words(self, puzzle: Board, tag: Tag) -> str:
        cell, size = named(tag.places), puzzle.clues.get(tag.places[0])
        if tag.rule == "land" or size is None:
            return f"{cell} is shaded unless an island can take it and touch no other"
        cells = "no other number" if size == UNTOLD else plural(size, "cell")
        return f"the island at {cell} has {cells} and touches no other"
