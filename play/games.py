"""Picks the game that suits a puzzle, by what the variables of its answer stand for."""

from typing import Any

from ..puzzles.routes import RouteFamily
from ..puzzles.writing import require_printable
from ..solvers.interface import Backend
from .linking import LinkingGame
from .marking import MarkingGame
from .routing import HoppingGame, RouteGame

Game = MarkingGame | RouteGame


def begin(puzzle: Any, solver: Backend) -> Game:
    require_printable(puzzle)
    if isinstance(family := puzzle.record, RouteFamily):
        return (HoppingGame if family.hops else RouteGame).begin(puzzle, solver)
    return (MarkingGame if family.unit == "cell" else LinkingGame).begin(puzzle, solver)
