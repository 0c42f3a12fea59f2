"""A diagonal in each cell: rising, which is the first symbol, or falling."""

from collections.abc import Iterator, Sequence
from itertools import product, starmap

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.digits import DigitVariables, Held
from ...basics.plain_text import plural
from ...board.board import Board
from ...board.places import Cell, Place, cells_at, named, pieces_of
from ...board.tokens import UNTOLD, Number
from ..clauses import always
from ..clues import Counting
from ..digits.differing import DigitRule
from ..scopes.near import CORNER

RISING, FALLING = 1, 2
OUTSIDE = "outside"


def ends_of(cell: Cell, diagonal: int) -> tuple[Place, Place]:
    (r, c), lean = cell, 0.5 if diagonal == RISING else -0.5
    return (r - 0.5, c + lean), (r + 0.5, c - lean)


def diagonals_at(puzzle: Board, corner: Place) -> list[tuple[Cell, int]]:
    """Each cell at a corner, with its diagonal that would end there."""
    both = zip(cells_at(corner), (FALLING, RISING, RISING, FALLING), strict=True)
    return [(cell, diagonal) for cell, diagonal in both if puzzle.has(cell)]


class DiagonalCounts(Counting, DigitRule):
    """A number counts the diagonals that end at its corner."""

    layer = CORNER.layer(Number(UNTOLD))
    sentence = "A number counts the diagonals that end at its corner."
    known_as = "last diagonals of a number", "number met"
    tactics = ("counts",)

    def counted(self, puzzle: Board, digits: DigitVariables, place: Place) -> list[int]:
        return [digits.equals(cell, diagonal) for cell, diagonal in diagonals_at(puzzle, place)]

    def tally(self, puzzle: Board, digits: Held, place: Place) -> int:
        return sum(place in ends_of(at, digits[at]) for at in cells_at(place) if at in digits)

    def words(self, puzzle: Board, tag: Tag) -> str:
        return f"{named(tag.places)} has {plural(puzzle.clues[tag.places[0]], 'diagonal')}"


class DiagonalsCloseNoLoop(DigitRule):
    """The diagonals close no loop."""

    name, sentence, is_fixed = "loop", "The diagonals close no loop.", True
    known_as = "no loop", "no loop"

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        """A loop would shut a corner in, so it is enough that each has a way to the rim."""
        held: dict[object, int] = {OUTSIDE: (true := always(model, self.name))}
        edges = list[tuple[object, object]]()
        for cell, diagonal in product(puzzle.cells, (RISING, FALLING)):
            held[cell, diagonal] = digits.equals(cell, diagonal)
            for corner in ends_of(cell, diagonal):
                end = corner if all(map(puzzle.has, cells_at(corner))) else OUTSIDE
                held[end] = true
                edges.append(((cell, diagonal), end))
        model.connected(held, dict.fromkeys(edges), self.name)

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        joined: dict[Place, list[Place]] = {}
        for one, other in starmap(ends_of, digits.items()):
            joined.setdefault(one, []).append(other)
            joined.setdefault(other, []).append(one)
        if len(pieces_of(joined, joined.__getitem__)) != len(joined) - len(digits):
            yield ()
