"""Grades and explanations for both families. Grades are computed, not tested on people."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from ..solvers.errors import InputError, OutOfBudget
from ..solvers.interface import Backend, Run
from ..solvers.jobs import backend_for, capped_count, checked_solutions, first_solution, first_two
from ..solvers.problems import Cell, Mosaic, PathPuzzle, Picture, Problem, Route, cell_name
from .diagnosis import why_unsolvable
from .mosaic.steps import RULES, Solver
from .mosaic.wording import in_words
from .paths.grades import CAP, grade_for
from .paths.odds import odds
from .paths.position import decisions
from .paths.walkthrough import walk
from .request import MOSAIC_GRADES, MOST_PATH_CELLS


@dataclass(frozen=True, kw_only=True)
class Rating:
    """``status`` is ``rated``, or ``multiple``, ``unsolvable`` or ``unknown`` with a ``reason``."""

    status: str
    difficulty: str | None = None
    reason: str | None = None
    figures: dict[str, Any] = field(default_factory=dict)


class Ungraded(InputError):
    def __init__(self, status: str, reason: str) -> None:
        super().__init__(reason)
        self.status = status


def rate(
    puzzle: Problem, backend: str | Backend = "auto", *, timeout: float | None = None
) -> Rating:
    """Grade a puzzle, with figures that order puzzles within the grade.

    >>> rating = rate(PathPuzzle(["S..", "...", "..."]))
    >>> rating.difficulty, rating.figures["routes"]
    ('steady', 8)
    """
    solver, run = backend_for(puzzle, backend), Run(timeout)
    figures: dict[str, Any]
    try:
        if isinstance(puzzle, Mosaic):
            return rate_mosaic(puzzle, only_answer(puzzle, solver, run), run)
        return rate_paths(puzzle, solver, run)
    except Ungraded as why:
        figures = {} if isinstance(puzzle, Mosaic) else {"routes": 0, "exact": True}
        return Rating(status=why.status, reason=str(why), figures=figures)
    except OutOfBudget as stop:
        figures = {} if isinstance(puzzle, Mosaic) else {"routes": None, "exact": False}
        return Rating(status="unknown", reason=str(stop), figures=figures)


def explain(
    puzzle: Problem, backend: str | Backend = "auto", *, timeout: float | None = None
) -> Iterator[dict[str, Any]]:
    """Yield the steps of the solution, each with its ``text``.

    Raises InputError for a puzzle with no solution, or a Mosaic with several.

    >>> next(explain(Mosaic(["0."])))["text"]
    'The 0 at row 1, column 1 allows no black cell, so (1, 1) and (1, 2) are white.'
    """
    solver, run = backend_for(puzzle, backend), Run(timeout)
    if isinstance(puzzle, PathPuzzle):
        if len(puzzle.cells) > MOST_PATH_CELLS:
            raise InputError(f"the board is over the limit of {MOST_PATH_CELLS:,} cells to explain")
        routes = capped_count(puzzle, solver, run, CAP)
        yield from walk(puzzle, model_route(puzzle, routes, solver, run), solver, run)
        return
    black: set[Cell] = set()
    for step in Solver(puzzle, only_answer(puzzle, solver, run), run.check).steps():
        facts = {"rule": step.rule, "clues": step.clues, "black": step.black, "white": step.white}
        yield facts | {"text": in_words(puzzle, step, black)}
        black.update(step.black)


def unsolvable(puzzle: Problem, solver: Backend, run: Run) -> Ungraded:
    reason = why_unsolvable(puzzle, solver, run.seconds_left)
    return Ungraded("unsolvable", f"it has no solution: {reason}")


def only_answer(puzzle: Mosaic, solver: Backend, run: Run) -> Picture:
    answers: list[Picture] = first_two(puzzle, solver, run)
    if not answers:
        raise unsolvable(puzzle, solver, run)
    if len(answers) > 1:
        pairs = enumerate(zip(*map("".join, answers), strict=True))
        cell = divmod(next(at for at, (one, other) in pairs if one != other), puzzle.width)
        reason = f"it has more than one answer: {cell_name(cell)} can be either colour"
        raise Ungraded("multiple", reason)
    return answers[0]


def rate_mosaic(puzzle: Mosaic, answer: Picture, run: Run) -> Rating:
    solver = Solver(puzzle, answer, run.check)
    used = Counter(step.rule for step in solver.logic())
    rule = "search" if solver.unsettled else max(used, key=RULES.index)
    figures = {
        "clues": len(solver.clues),
        "steps": {name: used[name] for name in RULES[:-1]},
        "narrowest": solver.narrowest.get(rule, 0),
        "beyond_logic": solver.unsettled,
    }
    return Rating(status="rated", difficulty=MOSAIC_GRADES[RULES.index(rule)], figures=figures)


def model_route(puzzle: PathPuzzle, routes: int, solver: Backend, run: Run) -> Route:
    """The first route in reading order where all are counted, so that backends agree on it."""
    if not routes:
        raise unsolvable(puzzle, solver, run)
    run.limit = routes if routes < CAP else 1
    route: Route = min(islice(checked_solutions(puzzle, solver, run), run.limit))
    return route


def rate_paths(puzzle: PathPuzzle, solver: Backend, run: Run) -> Rating:
    routes = capped_count(puzzle, solver, run, CAP)
    route = model_route(puzzle, routes, solver, run)
    figures: dict[str, Any] = {
        "routes": routes,
        "exact": routes < CAP,
        "walls": puzzle.width * puzzle.height - len(route),
    }
    if len(route) <= MOST_PATH_CELLS:
        chance, games = odds(puzzle, run)
        figures |= {
            "decisions": decisions(puzzle, route),
            "win_chance": chance,
            "win_chance_exact": not games,
            "games_sampled": games,
        }
    return Rating(status="rated", difficulty=grade_for(routes), figures=figures)


def grade_and_answer(puzzle: Problem, solver: Backend, run: Run) -> tuple[str, Any]:
    """A word for the puzzle, its grade if it has one, and a solution if it has one."""
    if isinstance(puzzle, PathPuzzle):
        grade = grade_for(capped_count(puzzle, solver, run, CAP))
        return grade or "unsolvable", first_solution(puzzle, solver, run)
    answers = first_two(puzzle, solver, run)
    if len(answers) != 1:
        return ("ambiguous", answers[0]) if answers else ("unsolvable", None)
    return str(rate_mosaic(puzzle, answers[0], run).difficulty), answers[0]
