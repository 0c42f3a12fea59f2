"""Game IDs of Simon Tatham's Mosaic: ``WxH:`` then digits, with a to z for 1 to 26 blanks."""

import re

from ...solvers.problems import Mosaic, cut_rows
from .cells import LineError, require_size

GAME_ID = re.compile(r"\s*([0-9]{1,9})x([0-9]{1,9})(?:h[01])?:(\S+)\s*")


def from_game_id(match: re.Match[str], line: int) -> Mosaic:
    width, height, description = int(match[1]), int(match[2]), match[3]
    require_size(line, width, height)
    if stray := re.search("[^0-9a-z]", description):
        raise LineError(line, f"{stray[0]!r} cannot stand in a Tatham game ID")
    if len(description) > width * height:
        raise LineError(line, f"the game ID describes more cells than {width}x{height} has")
    marks = re.sub("[a-z]", lambda run: "." * (ord(run[0]) - 96), description)
    if len(marks) != width * height:
        raise LineError(
            line, f"the game ID describes {len(marks)} cells; {width}x{height} has {width * height}"
        )
    return Mosaic(cut_rows(marks, width))


def game_id(puzzle: Mosaic) -> str:
    """
    >>> game_id(Mosaic(["2..", ".3."]))
    '3x2:2c3a'
    """
    runs = re.sub(r"\.{1,26}", lambda run: chr(96 + len(run[0])), "".join(puzzle.rows))
    return f"{puzzle.width}x{puzzle.height}:{runs}"
