"""Ungraded random boards for experiments: any number of solutions, none included."""

from ..solvers.errors import InputError
from ..solvers.problems import Mosaic, PathPuzzle, cut_rows
from .chance import Chance
from .mosaic.deduction import Deduction

PARITY_TRIES = 2000


def random_mosaic(width: int, height: int, density: float, clues: float, seed: str) -> Mosaic:
    """A random picture with a random share of its clues, so it has at least one answer."""
    chance, cells = Chance(seed, "sample mosaic"), width * height
    picture = bytes(grey < density * 256 for grey in chance.octets(cells))
    shown = chance.shuffled(range(cells))[: round(clues * cells)]
    return Mosaic(cut_rows(Deduction(width, picture, lambda: None).marks(shown), width))


def random_board(kind: str, width: int, height: int, walls: int, seed: str) -> PathPuzzle:
    """Random walls and start that pass parity, whether or not there is a route."""
    chance, cells = Chance(seed, "sample board"), width * height
    for _ in range(PARITY_TRIES if 0 <= walls < cells else 0):
        marks = chance.shuffled("S" + "#" * walls + "." * (cells - walls - 1))
        board = PathPuzzle(cut_rows("".join(marks), width), kind)
        if board.end_colour is not None:
            return board
    raise InputError(f"no {width}x{height} board with {walls} walls passes parity")
