"""Picks the game that suits a puzzle, by the type of its answer."""

from ...puzzles.answers.moves import Moves
from ...puzzles.board.board import Board, GridPuzzle
from ...puzzles.reasoning.trails import RouteBoard
from ...puzzles.writing import require_printable
from ...solvers.interface import Backend
from ...solvers.problem import Problem
from .marking import MarkingGame
from .routing import RouteGame
from .sliding import SlidingGame

Game = MarkingGame | RouteGame | SlidingGame


def begin(puzzle: Problem, solver: Backend) -> Game:
    require_printable(puzzle)
    if isinstance(puzzle, RouteBoard):
        return RouteGame.begin(puzzle, solver)
    assert isinstance(puzzle, Board)
    game = SlidingGame if isinstance(puzzle.family.answer, Moves) else MarkingGame
    return game.begin(puzzle, solver)


def rules_of(puzzle: GridPuzzle) -> str:
    rules = puzzle.family.rule_card(puzzle)
    after_kind = puzzle.family.layout.after_kind
    if isinstance(puzzle, Board) and after_kind and after_kind.usual == (1,):
        return f"{rules} Here the number is {puzzle.number}."
    return f"{rules} {puzzle.family.drawing(puzzle).key}".rstrip() if puzzle.family.added else rules
