"""Grades, efforts and explanations."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...solvers.errors import OutOfBudget
from ...solvers.interface import Backend
from ...solvers.jobs import backend_for
from ...solvers.problem import Problem
from ...solvers.run import Run
from ...solvers.states import Status
from ..solving import as_puzzle
from .coach import Coach, Fields, Rating, Ungraded, coach_of
from .stars import stars_of


def coach_for(puzzle: Problem, backend: str | Backend, timeout: float | None) -> Coach[Any]:
    """For whatever stands for a puzzle, such as an entry or a graph."""
    puzzle = as_puzzle(puzzle)
    return coach_of(puzzle, backend_for(puzzle, backend), Run(timeout))


def rate(
    puzzle: Problem, backend: str | Backend = "auto", *, timeout: float | None = None
) -> Rating:
    """Grade a puzzle, and say how much work it is for a person.

    >>> rating = rate(PathPuzzle(["S..", "...", "..."]))
    >>> rating.difficulty, rating.figures["routes"]
    ('steady', 8)
    """
    coach = coach_for(puzzle, backend, timeout)
    try:
        rating = coach.rate()
    except (Ungraded, OutOfBudget) as why:
        status = why.status if isinstance(why, Ungraded) else Status.UNKNOWN
        return Rating(status=status, reason=str(why), figures=coach.figures_without_grade(status))
    try:
        effort = coach.effort()
        return replace(rating, effort=effort, stars=stars_of(coach.puzzle, effort))
    except OutOfBudget:
        return rating


def explain(
    puzzle: Problem,
    backend: str | Backend = "auto",
    *,
    timeout: float | None = None,
    partial: bool = False,
) -> Iterator[Fields]:
    """Yield the steps of the solution, each with its ``text``.

    Raises InputError for a puzzle with no solution or, but for a path board, with several. With
    ``partial``, one with several is explained as far as logic goes, and nothing is raised.

    >>> next(explain(Mosaic(["0."])))["text"]
    'The 0 at row 1, column 1 allows no black cell; so (1, 1) and (1, 2) are white.'
    """
    try:
        yield from coach_for(puzzle, backend, timeout).steps(partial)
    except Ungraded as why:
        if not (partial and why.status == Status.MULTIPLE):
            raise
