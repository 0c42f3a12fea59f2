"""Scopes along the rows and columns."""

from collections.abc import Sequence
from functools import lru_cache

from ....solvers.model.constraints import Network
from ...board.board import Board, cut_rows, kept
from ...board.glyphs import Glyph, walls_between
from ...board.layers import Layer, Margins
from ...board.places import Cell, Place, named
from ...board.tokens import Token
from .flat import alike_in_lines, clear_crosses, clear_runs, picked, windows
from .scope import Anchored, Scope


@lru_cache(64)
def all_lines(width: int, height: int) -> Network:
    """The rows, and then the columns."""
    size = width * height
    rows = [range(first, first + width) for first in range(0, size, width)]
    return Network.of(rows + [range(first, size, width) for first in range(width)])


@lru_cache(64)
def parallels(width: int, height: int) -> tuple[Network, Network]:
    """The rows, and the columns."""
    lines = all_lines(width, height)
    return picked(lines, range(height)), picked(lines, range(height, height + width))


class Rows(Scope):
    """Each row."""

    name, is_fixed = "row", True

    def groups(self, puzzle: Board) -> Sequence[Sequence[Cell]]:
        return cut_rows(puzzle.cells, puzzle.width)

    def flat(self, puzzle: Board) -> Network:
        return parallels(puzzle.width, puzzle.height)[0]

    def called(self, puzzle: Board, places: Sequence[Place]) -> str:
        return f"row {places[0][0] + 1}"


class Columns(Scope):
    """Each column."""

    name, is_fixed = "column", True

    def groups(self, puzzle: Board) -> Sequence[Sequence[Cell]]:
        return [puzzle.cells[c :: puzzle.width] for c in range(puzzle.width)]

    def flat(self, puzzle: Board) -> Network:
        return parallels(puzzle.width, puzzle.height)[1]

    def called(self, puzzle: Board, places: Sequence[Place]) -> str:
        return f"column {places[0][1] + 1}"


class RowsAndColumns(Anchored):
    """Each row and each column. Clues stand in the top and left margins."""

    name, noun, is_fixed = "line", "row and column", True
    where = "in its row or column"

    def flat(self, puzzle: Board) -> Network:
        return all_lines(puzzle.width, puzzle.height)

    def flat_at(self, puzzle: Board, places: Sequence[Place]) -> Network:
        height = puzzle.height
        return picked(self.flat(puzzle), [r if 0 <= r < height else height + c for r, c in places])

    def layer(self, token: Token) -> Layer:
        return Margins(token)

    def called(self, puzzle: Board, places: Sequence[Place]) -> str:
        return (ROW if places[0][0] == places[-1][0] else COLUMN).called(puzzle, places)

    def said(self, puzzle: Board, place: Place, amount: str) -> str:
        return f"{puzzle.line_name(place)} has {amount}"


class Straight(Scope):
    """Groups that are known by their two ends."""

    name = "run"

    def called(self, puzzle: Board, places: Sequence[Place]) -> str:
        return f"the run from {named(places[:1])} to {named(places[-1:])}"


class InARow(Straight):
    """Every so many cells together, across or down: ``InARow(4)``; or only in some `ways`."""

    is_fixed = True

    def __init__(self, length: int, ways: Sequence[str] = ("across", "down")) -> None:
        self.noun = f"run of {length} cells" + ("" if ways[1:] else f" {ways[0]}")
        across = tuple((0, n) for n in range(length))
        shapes = {"across": across, "down": tuple((c, r) for r, c in across)}
        self.shapes = tuple(shapes[way] for way in ways)

    def flat(self, puzzle: Board) -> Network:
        return windows(puzzle.width, puzzle.height, self.shapes)


class ClearRuns(Straight):
    """Each run of two cells or more, across or down, that lies between clues or edges."""

    def flat(self, puzzle: Board) -> Network:
        return clear_runs(puzzle.in_cells, puzzle.width)


class WhiteRuns(Straight):
    """Each run of two cells or more, across or down, that lies between black cells or edges."""

    noun = "run of white cells"

    def flat(self, puzzle: Board) -> Network:
        white = set(puzzle.white_cells)
        return clear_runs([None if cell in white else 1 for cell in puzzle.cells], puzzle.width)


class CluesInARow(Straight):
    """Every so many cells with clues together: across, down or diagonally."""

    def __init__(self, length: int) -> None:
        self.length, self.noun = length, f"run of {length} marked cells"

    def groups(self, puzzle: Board) -> Sequence[Sequence[Cell]]:
        clues, steps = puzzle.clues, range(self.length)
        ways = (0, 1), (1, 0), (1, 1), (1, -1)
        runs = ([(r + y * n, c + x * n) for n in steps] for r, c in clues for y, x in ways)
        return [run for run in runs if all(map(clues.__contains__, run))]


class Bricks(Scope):
    """Each two cells of a wall of bricks. In every other row, the two end cells are one brick."""

    name, is_fixed = "brick", True

    def groups(self, puzzle: Board) -> Sequence[Sequence[Cell]]:
        firsts = ((r, c) for r, c in puzzle.cells if (r + c) % 2 == 0)
        return [[(r, c), (r, (c + 1) % puzzle.width)] for r, c in firsts]

    def glyphs(self, puzzle: Board) -> Sequence[Glyph]:
        labels = [r * puzzle.width + (c + r % 2) // 2 for r, c in puzzle.cells]
        return walls_between(labels, puzzle.width)


@kept
def cells_without_clues(puzzle: Board) -> list[Cell]:
    return [cell for cell in puzzle.cells if cell not in puzzle.clues]


class ClearCrosses(Scope):
    """For each cell with no clue: itself, and all that it sees in four directions up to a clue."""

    name, noun = "sight", "cell's line of sight"

    def flat(self, puzzle: Board) -> Network:
        return clear_crosses(puzzle.in_cells, puzzle.width)

    def places(self, puzzle: Board, groups: Network, number: int) -> tuple[Place, ...]:
        return (cells_without_clues(puzzle)[number],)

    def called(self, puzzle: Board, places: Sequence[Place]) -> str:
        return f"the line of sight of {named(places)}"


class Twins(Scope):
    """Each two cells or more of a row or a column that have the same clue."""

    name, noun = "twins", "set of equal numbers in a row or a column"

    def flat(self, puzzle: Board) -> Network:
        return alike_in_lines(all_lines(puzzle.width, puzzle.height), puzzle.in_cells)

    def called(self, puzzle: Board, places: Sequence[Place]) -> str:
        return f"the set of {puzzle.clues[places[0]]}s at {named(places)}"


ROW, COLUMN, LINE = Rows(), Columns(), RowsAndColumns()
RUN_BETWEEN_CLUES, CELL_AND_ALL_IT_SEES, TWINS = ClearRuns(), ClearCrosses(), Twins()
WHITE_RUN, BRICK = WhiteRuns(), Bricks()
