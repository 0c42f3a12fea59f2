"""What lines that join pairs of numbers imply, because they lie in a plane.

A helper says whether a line passes above a number an odd number of times. Those tell which lines
cross the gap between two numbers, where there is room for only so many. They speak of thousands of
ways to draw a line at once, and so a search that learns about them is done far sooner.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import combinations

from ....solvers.model.model import Model
from ...board.board import Board
from ...board.places import Cell, distance

# The helpers grow as the square of the pairs.
MOST_PAIRS = 64


def gaps(puzzle: Board) -> Iterator[tuple[Cell, Cell]]:
    """From a number to another, or to just beyond the edge, with none on a shortest way between.

    Ways are a king's, since no line slips between cells that meet at a corner.
    """
    for start in puzzle.clues:
        r, c = start
        beyond = (-1, c), (puzzle.height, c), (r, -1), (r, puzzle.width)
        near: dict[Cell, int] = {}
        for far, end in sorted((distance(start, end), end) for end in (*puzzle.clues, *beyond))[1:]:
            if not any(way + distance(other, end) == far for other, way in near.items()):
                near[end] = far
        yield from ((start, end) for end in near if end > start or end in beyond)


def cells_in(start: Cell, end: Cell) -> list[Cell]:
    """Those nearest to the straight line across a gap."""
    far, down, across = distance(start, end), end[0] - start[0], end[1] - start[1]
    return [
        (start[0] + round(down * step / far), start[1] + round(across * step / far))
        for step in range(1, far)
    ]


def is_left(cell: Cell, other: Cell) -> bool:
    """Columns lean a little, so that the upper of two cells in one is to the left."""
    return cell[::-1] < other[::-1]


def is_between(cell: Cell, start: Cell, end: Cell) -> bool:
    return is_left(start, cell) != is_left(end, cell)


def cells_above(cells: Iterable[Cell], start: Cell, end: Cell) -> list[Cell]:
    """Those in the strip from a gap to the top of the board."""
    (top, left), (bottom, right) = (start, end) if is_left(start, end) else (end, start)
    higher = [(r, c) for r, c in cells if (r - top) * (right - left) < (bottom - top) * (c - left)]
    return [cell for cell in higher if is_between(cell, start, end)]


def add_gaps(puzzle: Board, model: Model, passing: Mapping[int, range]) -> None:
    """`passing` has, for each number and cell, a helper that holds only if its line is there."""
    ends: dict[int, list[Cell]] = {}
    for cell, number in puzzle.clues.items():
        ends.setdefault(number, []).append(cell)
    above = {
        n: dict(zip(puzzle.clues, model.helpers(len(puzzle.clues)), strict=True)) for n in ends
    }
    triples: list[int] = []

    def tie(a: int, b: int, either: int) -> None:
        triples.extend((-either, a, b, -either, -a, -b, either, -a, b, either, a, -b))

    @cache
    def differing(a: int, b: int) -> int:
        tie(a, b, either := model.helpers(1)[0])
        return either

    def crossing(number: int, start: Cell, end: Cell) -> int:
        """A line that enters the strip above a gap leaves it again, unless it ends there."""
        if end in puzzle.clues:
            return differing(above[number][start], above[number][end])
        is_cut_off = end[0] == puzzle.height and is_between(end, *ends[number])
        return -above[number][start] if is_cut_off else above[number][start]

    # Two lines never cross. So they pass above each other's ends an odd number of times in all
    # just where their ends take turns from left to right.
    for one, other in combinations(ends, 2):
        (a, b), (c, d) = ends[one], ends[other]
        either = differing(above[one][c], above[one][d])
        take_turns = is_between(a, c, d) != is_between(b, c, d)
        tie(above[other][a], above[other][b], -either if take_turns else either)
    for start, end in gaps(puzzle):
        cells = [r * puzzle.width + c for r, c in cells_in(start, end)]
        own = puzzle.clues[start], puzzle.clues.get(end)
        over = [puzzle.clues[cell] for cell in cells_above(puzzle.clues, start, end)]
        lines = {n: crossing(n, start, end) * (-1) ** over.count(n) for n in ends if n not in own}
        model.count(list(lines.values()), 0, len(cells), "")
        for number, crosses in lines.items():
            model.clause([-crosses, *map(passing[number].__getitem__, cells)], "")
    model.each(3, triples, 1, 3, "")
    # Nothing is said of a line and its own ends.
    unused = [-above[number][cell] for cell, number in puzzle.clues.items()]
    model.each(1, unused, 1, 1, "")
