"""Black triangles that leave only white rectangles. A symbol is the corner that one fills."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from math import prod

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.answer import answer_of
from ...answers.digits import DigitVariables, Held
from ...answers.symbols import Symbols
from ...board.board import Board
from ...board.places import OPPOSITE, WAYS, Cell, Place, named, pieces_of, step
from ..digits.differing import DigitRule

# Round a corner, clockwise from the upper left: how far each cell is, and its two sides there.
ROUND = ((-1, -1, "se"), (-1, 0, "ws"), (0, 0, "nw"), (0, -1, "en"))
# A quarter of a cell is the triangle between its middle and one side.
Quarter = tuple[Cell, str]


@cache
def right_angles(symbols: tuple[str, ...], is_white: tuple[bool, ...]) -> list[tuple[int, ...]]:
    """The values of the white cells at a corner by which each white angle is right, or straight."""
    found = []
    for values in product(range(len(symbols)), repeat=sum(is_white)):
        held = iter(values)
        cells = [symbols[next(held)] if white else "nsew" for white in is_white]
        pairs = zip(cells, ROUND, strict=True)
        eighths = "".join(
            " " if side in cell else "w" for cell, (*_, sides) in pairs for side in sides
        )
        first, gap, rest = eighths.partition(" ")
        if {*map(len, (gap + rest + first).split())} <= {2, 4, 8}:
            found.append(values)
    return found


def is_rectangle(area: set[Quarter]) -> bool:
    """With cells two units wide, a quarter has an area of 1."""
    points = set[tuple[int, int]]()
    for (r, c), side in area:
        down, across = WAYS[side]
        points |= {(2 * r, 2 * c), *((2 * r + (down or n), 2 * c + (across or n)) for n in (1, -1))}

    def box(corners: set[tuple[int, int]]) -> int:
        return prod(max(axis) - min(axis) for axis in zip(*corners, strict=True))

    return len(area) == box(points) or 2 * len(area) == box({(y + x, y - x) for y, x in points})


class WhiteRectangles(DigitRule):
    """Each white area that the triangles leave is a rectangle, upright or turned by 45 degrees."""

    name, is_fixed, known_as = "rectangle", True, ("white angles", "white angles")
    sentence = "Each white area that is left is a rectangle, upright or standing on a corner."

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        """An area is a rectangle just if all its angles are right."""
        symbols = answer_of(puzzle, Symbols).symbols
        for r, c in product(range(puzzle.height + 1), range(puzzle.width + 1)):
            cells = [(r + down, c + across) for down, across, _ in ROUND]
            if white := list(filter(digits.__contains__, cells)):
                rows = right_angles(symbols, tuple(map(digits.__contains__, cells)))
                model.table(digits.of(white), rows, self.name, (r - 0.5, c - 0.5))

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        def touching(quarter: Quarter) -> list[Quarter]:
            cell, side = quarter
            inside = [(cell, other) for other in WAYS if other != OPPOSITE[side]]
            return [*inside, (step(cell, side), OPPOSITE[side])]

        symbols = answer_of(puzzle, Symbols).symbols
        white = [(cell, way) for cell, n in digits.items() for way in WAYS if way not in symbols[n]]
        for area in pieces_of(white, touching):
            if not is_rectangle(area):
                yield (min(area)[0],)

    def words(self, puzzle: Board, tag: Tag) -> str:
        return f"the white area at {named(tag.places)} is a rectangle"
