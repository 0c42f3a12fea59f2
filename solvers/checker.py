"""Checks a solution against the rules. It shares no code with any backend."""

from collections.abc import Callable
from functools import partial
from typing import Any

from .problems import Mosaic, Problem
from .route_checker import RouteChecker

BLACK_AS_ONE = bytes.maketrans(b".#", b"\0\1")
CLUE_VALUE = bytes.maketrans(b".0123456789", b"\0" + bytes(range(10)))
CLUE_MASK = bytes.maketrans(b".0123456789", b"\0" + b"\xff" * 10)


def fault(problem: Problem, solution: Any) -> str | None:
    """What is wrong with a solution, or None if it is right.

    >>> fault(Mosaic(["1."]), ["##"])
    'the clue at row 1, column 1 is not met'
    """
    return Checker(problem).examine(solution)[1]


class Checker:
    def __init__(self, problem: Problem) -> None:
        self.plain: Callable[[Any], Any] = tuple
        self.fault: Callable[[Any], str | None]
        if isinstance(problem, Mosaic):
            self.fault = partial(picture_fault, problem)
        else:
            routes = RouteChecker(problem.rows, problem.kind)
            self.plain, self.fault = routes.plain, routes.fault

    def examine(self, found: Any) -> tuple[Any, str | None]:
        """The solution as plain tuples, and what is wrong with it."""
        try:
            solution = self.plain(found)
            return solution, self.fault(solution)
        except (TypeError, ValueError, OverflowError):
            return None, "it does not have the form of a solution"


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
