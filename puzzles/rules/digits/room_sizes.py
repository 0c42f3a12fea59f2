"""One number in each room, which is its size."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.digits import BLANK, DigitVariables, Held
from ...board.board import Board
from ...board.places import Place, named
from ..clauses import Clause, add_clauses
from ..counts.subjects import FILLED
from ..scopes.lines import LINE
from ..scopes.rooms import ROOM
from .differing import DigitRule


class OnlyRoomSizes(DigitRule):
    """A cell holds the size of its room, or is blank."""

    name, sentence, needs = "size", "A number is the size of its room.", ROOM.needs
    known_as, is_evident = ("a room's size", "a room's size"), True

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        others = [digits[cell].literals[1:-1] for cell in digits.cells]
        nones = [0] * len(others)
        model.many(others, nones, nones, self.name, lambda n: (digits.cells[n],))

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        return ((at,) for at, n in digits.items() if n not in (BLANK, len(puzzle.room_at(at))))


class GapsAreDifferences(DigitRule):
    """Two numbers in a line, with only blanks between, have as many of those as their difference.

    `OnlyRoomSizes` goes with it.
    """

    name, needs, known_as = "gap", ROOM.needs, ("a number must come between", "wrong gap")
    sentence = (
        "Where two numbers are in a line with only blanks between them, there are as many blanks "
        "as their difference."
    )

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        filled, clauses = FILLED.by_cell(puzzle, model), dict[tuple[Place, ...], list[Clause]]()
        for line in LINE.groups(puzzle):
            sizes, own = (
                [len(puzzle.room_at(cell)) for cell in line],
                [filled[cell] for cell in line],
            )
            for a, b in combinations(range(len(line)), 2):
                if abs(sizes[a] - sizes[b]) != b - a - 1:
                    clauses[line[a], line[b]] = [(-own[a], -own[b], *own[a + 1 : b])]
        add_clauses(model, self.name, clauses)

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        for line in LINE.groups(puzzle):
            for a, b in pairwise(at for at, cell in enumerate(line) if digits[cell] != BLANK):
                if abs(len(puzzle.room_at(line[a])) - len(puzzle.room_at(line[b]))) != b - a - 1:
                    yield line[a], line[b]

    def words(self, puzzle: Board, tag: Tag) -> str:
        return f"numbers at {named(tag.places)} would be the wrong distance apart"
