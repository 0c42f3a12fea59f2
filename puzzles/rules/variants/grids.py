"""Sudoku grids that overlap."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product

from ...board.board import Board, cut_rows
from ...board.glyphs import Glyph, caption, walls_between
from ...board.layers import Clue, rc
from ...board.places import Cell, Place, boxes, named
from ..digits.differing import Different
from .forms import Form
from .listing import Listing
from .looks import NOTE

SIDE, BOX_SIDE = 9, 3
# The layout of a kind that leaves it to the text, where one is wanted.
TWO_GRIDS = (0, 0), (6, 6)


@lru_cache(32)
def houses_of(corners: Sequence[Cell]) -> list[tuple[Cell, ...]]:
    span = range(SIDE)
    own = [[(r, c) for c in span] for r in span] + [[(r, c) for r in span] for c in span]
    shifted = (
        tuple((r + y, c + x) for r, c in house)
        for houses in (own, boxes(SIDE))
        for (y, x), house in product(corners, houses)
    )
    return list(dict.fromkeys(shifted))


@lru_cache(32)
def cells_in(corners: Sequence[Cell]) -> frozenset[Cell]:
    return frozenset(cell for house in houses_of(corners) for cell in house)


def extent_of(corners: Sequence[Cell]) -> tuple[int, int]:
    """The width and the height."""
    return max(c for _, c in corners) + SIDE, max(r for r, _ in corners) + SIDE


def misplaced(corner: Cell) -> str | None:
    if min(corner) < 0 or corner[0] % BOX_SIDE or corner[1] % BOX_SIDE:
        return f"a grid begins at row and column 1, 4, 7 or the like, and not at {rc(corner)}"
    return None


class InGrids(Different, Listing):
    """Each of several 9x9 grids is a Sudoku: ``InGrids((1, 1), (7, 7))``, by their top left cells.

    With none given, the text lists them in a block ``grids``. The answer is ``Digits(9)``, and the
    givens have ``#`` where there is no grid.
    """

    name, form, sample = "grids", Form.CELL, "r1c1 r7c7"
    sentence = (
        "Each 9x9 grid has 1 to 9 once in every row, column and box. Grids share the cells where "
        "they overlap."
    )

    needs_clues = False

    def __init__(self, *corners: Cell) -> None:
        self.own = tuple((r - 1, c - 1) for r, c in corners)
        self.is_fixed = bool(corners)

    def corners(self, puzzle: Board) -> tuple[Cell, ...]:
        return self.own or tuple(clue.cells[0] for clue in self.listed(puzzle))

    def flaw(self, puzzle: Board, clue: Clue) -> str | None:
        if self.own:
            return "this kind has its own grids; for others, the kind is gattai"
        return (misplaced(clue.cells[0]) if clue.cells else None) or super().flaw(puzzle, clue)

    def misprints(self, puzzle: Board) -> Iterator[tuple[Place, str]]:
        if not (corners := self.corners(puzzle)):
            yield (
                (0, 0),
                f"after the rows, write {self.name}, and then a line such as {self.sample}",
            )
        elif (extent := extent_of(corners)) != (puzzle.width, puzzle.height):
            yield (0, 0), f"its grids take up {extent[1]} rows and {extent[0]} columns"
        elif odd := cells_in(corners).symmetric_difference(puzzle.white_cells):
            does = "a grid, so it has no #" if min(odd) in cells_in(corners) else "no grid: write #"
            yield min(odd), f"{named([min(odd)])} is in {does}"

    def groups(self, puzzle: Board) -> Sequence[Sequence[Cell]]:
        return houses_of(self.corners(puzzle))

    def called(self, puzzle: Board, group: Sequence[Cell]) -> str:
        (r, c), (y, x) = group[0], group[-1]
        if r == y:
            return f"row {r + 1} from column {c + 1}"
        return f"column {c + 1} from row {r + 1}" if c == x else f"the box at {named(group[:1])}"

    def in_general(self, name: str) -> str:
        return super().in_general("row, column or box")

    def glyphs(self, puzzle: Board) -> Iterator[Glyph]:
        inside = cells_in(corners := self.corners(puzzle))
        box_of = [r // BOX_SIDE * puzzle.width + c // BOX_SIDE for r, c in puzzle.cells]
        labels = [n if cell in inside else -1 for n, cell in zip(box_of, puzzle.cells, strict=True)]
        yield from walls_between(labels, puzzle.width)
        # Where two grids share more than a box, the outline does not tell where they lie.
        shared = (cells_in((one,)) & cells_in((other,)) for one, other in combinations(corners, 2))
        if any(len(cells) > SIDE for cells in shared):
            yield caption(f"Grids begin at {' '.join(map(rc, corners))}", NOTE)

    def example(self, kind: str) -> str:
        """A regular pattern, which suits any layout, with a quarter of its cells left to fill."""
        width, height = extent_of(corners := self.own or TWO_GRIDS)
        marks = ["#"] * (width * height)
        for r, c in cells_in(corners):
            digit = (BOX_SIDE * r + r // BOX_SIDE + c) % SIDE + 1
            marks[r * width + c] = str(digit) if r % 2 or c % 2 else "-"
        block = [] if self.own else [self.name, *map(rc, corners)]
        return "\n".join(
            [kind, f"{height} {width}", *map(" ".join, cut_rows(marks, width)), *block]
        )
