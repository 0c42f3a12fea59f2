"""Scopes of cells that are near each other, or near a clue; and the whole board."""

from collections.abc import Sequence
from functools import lru_cache

from ....solvers.model.constraints import Network
from ...answers.digits import Most
from ...board.board import Board
from ...board.glyphs import Figure, Glyph, walls_between
from ...board.grids import grid
from ...board.layers import Corners, Layer
from ...board.places import (
    CORNERS,
    SIDES,
    Cell,
    Place,
    boxes,
    cells_at,
    named,
    neighbour_lists,
)
from ...board.tokens import Number, Token
from .flat import picked, windows
from .scope import Anchored, Scope

ACROSS, DOWN = ((0, 0), (0, 1)), ((0, 0), (1, 0))
TWO_BY_TWO = ((0, 0), (0, 1), (1, 0), (1, 1))


def white_count(puzzle: Board) -> list[int]:
    return [len(puzzle.white_cells)] * len(puzzle.white_cells)


class WholeBoard(Scope):
    """All the cells."""

    name, is_fixed = "board", True
    size = Most("the count of white cells", white_count)

    def groups(self, puzzle: Board) -> Sequence[Sequence[Cell]]:
        return [puzzle.cells]

    def called(self, puzzle: Board, places: Sequence[Place]) -> str:
        return "the board"

    def each_has(self, something: str) -> str:
        return f"The board has {something}."


class Boxes(Scope):
    """Each box of a Sudoku. They are as near square as the side allows, and wider than high."""

    name, is_fixed = "box", True

    def groups(self, puzzle: Board) -> Sequence[Sequence[Cell]]:
        return boxes(puzzle.width)

    def glyphs(self, puzzle: Board) -> list[Glyph]:
        box_of = {cell: n for n, box in enumerate(boxes(puzzle.width)) for cell in box}
        return walls_between([box_of[cell] for cell in puzzle.cells], puzzle.width)


class Pairs(Scope):
    """Each two cells that touch along an edge."""

    name, noun, is_fixed = "pair", "pair of touching cells", True

    def flat(self, puzzle: Board) -> Network:
        return windows(puzzle.width, puzzle.height, (ACROSS, DOWN))

    def called(self, puzzle: Board, places: Sequence[Place]) -> str:
        return f"the pair {named(places)}"


class Squares(Scope):
    """Each 2x2 square."""

    name, noun, is_fixed = "square", "2x2 square", True

    def flat(self, puzzle: Board) -> Network:
        return windows(puzzle.width, puzzle.height, (TWO_BY_TWO,))

    def called(self, puzzle: Board, places: Sequence[Place]) -> str:
        return f"the 2x2 square from {named(places[:1])}"


class Huddles(Squares):
    """Cells that all touch each other, if only at corners: each 2x2 square, where there is one."""

    name = "touch"

    def flat(self, puzzle: Board) -> Network:
        is_thin = min(puzzle.width, puzzle.height) == 1
        return PAIR.flat(puzzle) if is_thin else super().flat(puzzle)

    def called(self, puzzle: Board, places: Sequence[Place]) -> str:
        return super().called(puzzle, places) if places[2:] else PAIR.called(puzzle, places)


class Neighbours(Anchored):
    """The four cells that touch a cell."""

    name, noun, is_fixed = "neighbours", "cell's neighbours", True
    where, says = "above, below, left and right of it", "{place} touches {amount}"

    def flat(self, puzzle: Board) -> Network:
        return grid(puzzle.width, puzzle.height)

    def flat_at(self, puzzle: Board, places: Sequence[Place]) -> Network:
        width = puzzle.width
        return picked(self.flat(puzzle), [r * width + c for r, c in places])


class Ring(Neighbours):
    """The eight cells round a cell."""

    name, noun = "ring", "ring of eight cells"
    where, says = "in the eight cells round it", "{place} has {amount} round it"

    def flat(self, puzzle: Board) -> Network:
        return rings(puzzle.width, puzzle.height)


@lru_cache(16)
def rings(width: int, height: int) -> Network:
    return Network.of(neighbour_lists(width, height, SIDES + CORNERS))


class AtCorner(Anchored):
    """The cells that meet at a corner. Clues stand on the corners."""

    name, where, says = "corner", "at its corner", "{place} has {amount}"

    def at(self, puzzle: Board, place: Place) -> Sequence[Cell]:
        return list(filter(puzzle.has, cells_at(place)))

    def layer(self, token: Token) -> Layer:
        from ...board.emblems import Emblem

        if isinstance(token, Number) and token.figure == Figure.NUMBER:
            token = Number("".join(token.figures), token.least, Emblem.ON_CORNER)
        return Corners(token)


BOARD, BOX, PAIR, SQUARE, HUDDLE = WholeBoard(), Boxes(), Pairs(), Squares(), Huddles()
NEIGHBOURS, RING, CORNER = Neighbours(), Ring(), AtCorner()
