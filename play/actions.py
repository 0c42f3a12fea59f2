"""What a player can do, in either game and from either front end."""

from typing import Any, NamedTuple

from ..puzzles.board import Cell

DIRECTIONS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
HINT_COST = 20
THINKING_SECONDS = 10.0


class Action(NamedTuple):
    name: str
    cell: Cell | None = None


def on_board(puzzle: Any, cell: Cell) -> bool:
    return 0 <= cell[0] < puzzle.height and 0 <= cell[1] < puzzle.width


def beside(cell: Cell, way: Cell) -> Cell:
    return cell[0] + way[0], cell[1] + way[1]
