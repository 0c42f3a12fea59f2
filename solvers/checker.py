"""Checks a solution against the rules. It shares no code with any backend."""

from itertools import pairwise
from typing import Any

from .problems import Mosaic, PathPuzzle, Problem

BLACK_AS_ONE = bytes.maketrans(b".#", b"\0\1")
CLUE_VALUE = bytes.maketrans(b".0123456789", b"\0" + bytes(range(10)))
CLUE_MASK = bytes.maketrans(b".0123456789", b"\0" + b"\xff" * 10)
SQUARED_LENGTH = {"paint": 1, "knight": 5}


def fault(problem: Problem, solution: Any) -> str | None:
    """What is wrong with a solution, or None if it is right.

    >>> fault(Mosaic(["1."]), ["##"])
    'the clue at row 1, column 1 is not met'
    """
    try:
        if isinstance(problem, Mosaic):
            return picture_fault(problem, solution)
        return route_fault(problem, solution)
    except (TypeError, ValueError):
        return "it does not have the form of a solution"


def picture_fault(puzzle: Mosaic, picture: Any) -> str | None:
    if len(picture) != puzzle.height or set(map(len, picture)) != {puzzle.width}:
        return "the picture is not the size of the board"
    cells = ".".join(picture).encode()
    if cells.translate(None, b".#"):
        return "the picture holds a mark other than # and ."
    # The board as one integer, a byte a cell and a blank byte between rows: adding shifted
    # copies sums every block at once.
    line = 8 * (puzzle.width + 1)
    black = int.from_bytes(cells.translate(BLACK_AS_ONE), "little")
    across = black + (black << 8) + (black >> 8)
    sums = across + (across << line) + (across >> line)
    clues = ".".join(puzzle.rows).encode()
    wrong = sums & int.from_bytes(clues.translate(CLUE_MASK), "little")
    wrong ^= int.from_bytes(clues.translate(CLUE_VALUE), "little")
    if not wrong:
        return None
    row, bit = divmod((wrong & -wrong).bit_length() - 1, line)
    return f"the clue at row {row + 1}, column {bit // 8 + 1} is not met"


def route_fault(puzzle: PathPuzzle, route: Any) -> str | None:
    rows = puzzle.rows
    height, width = len(rows), len(rows[0])
    if len(route) != height * width - "".join(rows).count("#"):
        return "the route is not as long as the board has open cells"
    for r, c in route:
        if not (0 <= r < height and 0 <= c < width) or rows[r][c] == "#":
            return f"row {r + 1}, column {c + 1} is not an open cell"
    if rows[route[0][0]][route[0][1]] != "S":
        return "the route does not begin at the start"
    if len(set(map(tuple, route))) != len(route):
        return "the route visits a cell twice"
    length = SQUARED_LENGTH[puzzle.kind]
    for (r, c), (r2, c2) in pairwise(route):
        if (r - r2) * (r - r2) + (c - c2) * (c - c2) != length:
            return f"the step from row {r + 1}, column {c + 1} is not a legal move"
    return None
