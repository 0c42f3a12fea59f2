"""The connected group that a cell is in, with a helper for each cell that could be in it."""

from collections.abc import Callable, Mapping

from ...solvers.model.model import Model
from ..board.board import Board
from ..board.places import Cell


def within(
    puzzle: Board, home: Cell, steps: int, admits: Callable[[Cell], bool]
) -> dict[Cell, int]:
    """The cells so many steps from one, by way of those that are admitted; each with its steps."""
    found = {home: 0}
    for cell in (queue := [home]):
        for near in puzzle.neighbours(cell) if found[cell] < steps else ():
            if near not in found and admits(near):
                found[near] = found[cell] + 1
                queue.append(near)
    return found


def add_piece(model: Model, held: Mapping[Cell, int], rule: str, *at: Cell, size: int = 0) -> None:
    """The cells whose literals hold are connected, and perhaps so many."""
    edges = [((r, c), near) for r, c in held for near in ((r, c + 1), (r + 1, c)) if near in held]
    model.connected(held, edges, rule, *at, size=size)
