"""Things of two cells: beds, and magnets."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.answer import answer_of
from ...answers.digits import BLANK, DigitVariables, Held
from ...answers.symbols import Symbols
from ...board.board import Board
from ...board.places import OPPOSITE, WAYS, Cell, Place, named, step
from ..clauses import Clause, add_clauses
from ..counts.subjects import Holding
from ..digits.differing import DigitRule
from ..scopes.rooms import ROOM


def feet_of(puzzle: Board) -> dict[str, int]:
    """The value of each symbol that is a way."""
    value_of = answer_of(puzzle, Symbols).value_of
    return {way: value_of[way] for way in WAYS if way in value_of}


class FeetPointAtHeads(DigitRule):
    """A symbol that is a way points at a `head`, and just one points at each."""

    name, is_fixed = "bed", True
    known_as, is_obvious = ("a bed's other half", "no other half"), True

    def __init__(self, head: Holding, sentence: str, name: str = "") -> None:
        super().__init__(sentence, name)
        self.head = head

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        feet, heads = feet_of(puzzle), self.head.by_cell(puzzle, model)
        for cell, head in heads.items():
            behind = ((step(cell, OPPOSITE[way]), foot) for way, foot in feet.items())
            own = [digits.equals(other, foot) for other, foot in behind if other in digits]
            model.count([-head, *own], 1, 1, self.name, cell)
            astray = [
                digits.equals(cell, n) for way, n in feet.items() if step(cell, way) not in digits
            ]
            model.count(astray, 0, 0, self.name, cell)

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        ways = {foot: way for way, foot in feet_of(puzzle).items()}
        pointed = Counter(step(cell, ways[n]) for cell, n in digits.items() if n in ways)
        heads = Counter(self.head.among(puzzle, digits))
        return ((cell,) for cell in sorted(pointed | heads) if pointed[cell] != heads[cell])

    def words(self, puzzle: Board, tag: Tag) -> str:
        return f"a bed at {named(tag.places)} has one {self.head.words[0]} and one foot"


class BedsTouch(DigitRule):
    """A symbol that is a way, and the cell that it points at, together touch one of some cells."""

    name, is_fixed, known_as = "aisle", True, ("a bed's way out", "a bed's way out")

    def __init__(self, subject: Holding, sentence: str, name: str = "") -> None:
        super().__init__(sentence, name)
        self.subject = subject

    def around(self, puzzle: Board, foot: Cell, way: str) -> list[Cell]:
        bed = foot, step(foot, way)
        return [near for cell in bed for near in puzzle.neighbours(cell) if near not in bed]

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        aisle, clauses = (
            self.subject.by_cell(puzzle, model),
            dict[tuple[Place, ...], list[Clause]](),
        )
        for cell in digits.cells:
            clauses[(cell,)] = [
                [
                    -digits.equals(cell, foot),
                    *filter(None, map(aisle.get, self.around(puzzle, cell, way))),
                ]
                for way, foot in feet_of(puzzle).items()
            ]
        add_clauses(model, self.name, clauses)

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        aisle = self.subject.among(puzzle, digits)
        for way, foot in feet_of(puzzle).items():
            feet = (cell for cell in digits if digits[cell] == foot)
            yield from (
                (cell,) for cell in feet if aisle.isdisjoint(self.around(puzzle, cell, way))
            )


class OppositeOrBlank(DigitRule):
    """Each room is two cells, which are both blank or hold the two symbols. One cell is blank."""

    name, needs = "magnet", ROOM.needs
    sentence = "Each plate of two cells is blank, or is a magnet with a plus and a minus."
    known_as, is_obvious = ("a plate's other half", "a plate's other half"), True

    def misprints(self, puzzle: Board) -> Iterator[tuple[Place, str]]:
        for room in (room for room in puzzle.rooms if room[2:]):
            yield room[0], f"the plate at {named(room[:1])} has {len(room)} cells, and not two"

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        for room in puzzle.rooms:
            model.table(digits.of(room), PLATES.get(len(room), ()), self.name, *room)

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        held = ((room, sorted(digits[cell] for cell in room)) for room in puzzle.rooms)
        return (room for room, both in held if any(both) and both != [1, 2])

    def is_trivial(self, tag: Tag, literal: int) -> bool:
        return True

    def words(self, puzzle: Board, tag: Tag) -> str:
        return f"the plate at {named(tag.places)} is blank, or has both poles"


PLATES: dict[int, Sequence[tuple[int, ...]]] = {1: [(BLANK,)], 2: [(BLANK, BLANK), (1, 2), (2, 1)]}
