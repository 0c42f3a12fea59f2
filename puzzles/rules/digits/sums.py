"""Digits that add up to a clue."""

from collections.abc import Iterator, Sequence
from functools import cache

from ....solvers.interface import ENCODINGS
from ....solvers.lowering.numbers import sum_as_automaton, sum_as_count, sum_as_table
from ....solvers.model.constraints import Sum, Tag
from ....solvers.model.model import Model
from ...answers.digits import DigitVariables, Held
from ...board.board import Board
from ...board.glyphs import Figure
from ...board.layers import Cells, Layer
from ...board.places import Cell, Place, boxes, cells_of, named
from ...board.tokens import Number
from ..scopes.lines import COLUMN, ROW
from ..scopes.near import BOX
from ..scopes.rooms import EachRoom
from .combinations import as_sum, by_result
from .differing import Cage, Differ, DigitRule


class Sums(DigitRule):
    """Groups of different digits that add up to their clues: write ``sums``."""

    name = "clue"
    known_as = "fitting a combination", "fitting a combination"
    teaches, tactics = {"repeat": "no repeats"}, ("cages", "innies", "subsets")

    option, encodings = "sums", ENCODINGS["sums"]
    # Whether they differ.
    differs = True

    @property
    def advanced(self) -> tuple[str, ...]:  # type: ignore[override]
        """Easy steps go by the combinations, and not by all that the constraint yields."""
        return (self.name,)

    def sums(self, puzzle: Board) -> Sequence[tuple[Sequence[Cell], int | None]]:
        """Each group, with its sum or None."""
        raise NotImplementedError

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        model.sums += self.totals(puzzle, model, digits)

    def constrain_table(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        for total in self.totals(puzzle, model, digits):
            sum_as_table(model, total)

    def constrain_diagram(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        for total in self.totals(puzzle, model, digits):
            sum_as_automaton(model, total)

    def constrain_linear(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        for total in self.totals(puzzle, model, digits):
            sum_as_count(model, total)

    def totals(self, puzzle: Board, model: Model, digits: DigitVariables) -> Iterator[Sum]:
        """A group with no sum only differs, which goes straight into the model."""
        for cells, total in self.sums(puzzle):
            tag, ones = Tag(self.name, tuple(cells)), (1,) * len(cells)
            if total is not None:
                yield Sum(digits.of(cells), ones, total, total, tag, self.differs)
            elif self.differs:
                model.all_different(digits.of(cells), self.name, *cells)

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        for cells, total in self.sums(puzzle):
            held = list(map(digits.__getitem__, cells))
            if (self.differs and len(set(held)) < len(held)) or total not in (None, sum(held)):
                yield cells

    def called(self, cells: Sequence[Cell]) -> str:
        raise NotImplementedError

    def techniques(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        for tag, _ in self.houses(puzzle):
            model.all_different(digits.of(tag.places), tag.rule, *tag.places)

    def houses(self, puzzle: Board) -> Iterator[tuple[Tag, bool]]:
        size = len(self.digits.values(puzzle))
        for cells, _ in self.sums(puzzle) if self.differs else ():
            yield Tag("repeat", tuple(cells)), len(cells) == size

    def house_name(self, puzzle: Board, tag: Tag) -> str:
        return self.called(tag.places)

    def cages(self, puzzle: Board) -> Iterator[Cage]:
        values = self.digits.values(puzzle)
        for cells, total in self.sums(puzzle):
            if some := by_result(values, len(cells), self.differs, sum).get(total):
                tag, claim = Tag(self.name, tuple(cells)), f"{self.called(cells)} makes {total}"
                yield Cage(tag, cells, some, claim, as_sum, total, self.differs)

    def is_trivial(self, tag: Tag, literal: int) -> bool:
        return tag.rule == "repeat" and literal < 0

    def technique(self, puzzle: Board, tag: Tag, literal: int) -> str:
        is_last_place = tag.rule == "repeat" and literal > 0
        return "hidden single" if is_last_place else super().technique(puzzle, tag, literal)

    def in_general(self, name: str) -> str:
        return "a sum has no digit twice" if name == "repeat" else super().in_general(name)

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.rule == "repeat":
            is_full = len(tag.places) == len(self.digits.values(puzzle))
            holds = "each digit once" if is_full else "no digit twice"
            return f"{self.called(tag.places)} has {holds}"
        totals = [n for cells, n in self.sums(puzzle) if n is not None and (*cells,) == tag.places]
        adding = f" that add up to {' and '.join(map(str, totals))}" if totals else ""
        digits = "different digits" if self.differs else "digits"
        return f"{self.called(tag.places)} has {digits}{adding}"


class AddUpToClue(Sums):
    """The digits of each room or cage add up: ``AddUpToClue(CAGE, digits_differ=True)``."""

    layer: Layer

    def __init__(
        self, scope: EachRoom, *, digits_differ: bool = False, sentence: str = "", name: str = ""
    ) -> None:
        does = "differ, and add" if digits_differ else "add"
        super().__init__(sentence or f"The digits in a {scope.name} {does} up to its clue.", name)
        self.scope, self.differs, self.needs = scope, digits_differ, scope.needs
        self.layer = Cells(Number(figure=Figure.CORNER))

    def misprints(self, puzzle: Board) -> Iterator[tuple[Place, str]]:
        return self.scope.misprints(puzzle, self.layer)

    def sums(self, puzzle: Board) -> Sequence[tuple[Sequence[Cell], int | None]]:
        rooms, clues = self.scope.groups(puzzle), puzzle.clues_of(self.layer.name)
        told = dict(zip(self.scope.numbers_at(puzzle, list(clues)), clues.values(), strict=True))
        silent = [(room, None) for n, room in enumerate(rooms) if n not in told]
        return [*((rooms[n], total) for n, total in told.items()), *silent]

    def implied(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        rule_of_45(self, puzzle, model, digits)

    def clues(self, puzzle: Board, digits: Held) -> dict[Place, int]:
        rooms = zip(self.scope.sites(puzzle, self.layer), self.scope.groups(puzzle), strict=True)
        return {head: sum(digits[cell] for cell in room) for head, room in rooms}

    def spare(self, puzzle: Board) -> dict[Place, None]:
        return dict.fromkeys(puzzle.clues_of(self.layer.name))

    def called(self, cells: Sequence[Cell]) -> str:
        return f"the {self.scope.name} at {named(cells[:1])}"


def rule_of_45(rule: Sums, puzzle: Board, model: Model, digits: DigitVariables) -> None:
    """A cell or two make up the gap between some houses and the cages in them."""
    side, scopes = puzzle.width, {each.scope for each in puzzle.family.rules_of(Differ)}
    is_latin = scopes >= {ROW, COLUMN} and digits.values == range(1, side + 1)
    if not is_latin or len(digits.cells) != side * side:
        return
    cages, taken = {}, 0
    for group, number in rule.sums(puzzle):
        # Of cages that overlap, only the first can be counted.
        if number and not (bits := as_bits(group, side)) & taken:
            cages[bits], taken = (len(group) // 2, number), taken | bits
    for house in houses(side, BOX in scopes):
        odd, gap = house, house.bit_count() * (side + 1) // 2
        for cage, (half, total) in cages.items():
            if (cage & house).bit_count() > half:
                odd, gap = odd ^ cage, gap - total
        if 0 < odd.bit_count() <= 2:
            ends = sorted({odd.bit_length() - 1, (odd & -odd).bit_length() - 1})
            cells = [divmod(n, side) for n in ends]
            signs = [1 if house >> n & 1 else -1 for n in ends]
            model.sum(digits.of(cells), gap, gap, rule.name, *cells, weights=signs)


def as_bits(cells: Sequence[Cell], side: int) -> int:
    return sum([1 << r * side + c for r, c in cells])


@cache
def houses(side: int, has_boxes: bool) -> list[int]:
    """Each box, and the first few rows or columns."""
    cells = cells_of(side, side)
    bands = [[cell for cell in cells if cell[way] < n] for way in (0, 1) for n in range(1, side)]
    return [as_bits(some, side) for some in (boxes(side) if has_boxes else []) + bands]
