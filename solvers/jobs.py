"""Solve, check and count: written once, above the interface."""

import marshal
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from hashlib import blake2b
from itertools import islice
from time import perf_counter
from typing import Any

from .checker import fault
from .errors import InputError, OutOfBudget, WrongSolution
from .interface import Backend, Run, Solutions
from .problems import Mosaic, Picture, Problem
from .registry import find_backend

CHECK_STATUS = ("unsolvable", "unique", "multiple")


@dataclass(frozen=True, kw_only=True)
class Result:
    """What a job found. ``status`` is ``unknown`` when a budget ran out; ``reason`` says which."""

    status: str
    solutions: tuple[Any, ...]
    count: int
    exact: bool
    backend: str
    seconds: float
    counters: dict[str, int]
    reason: str

    @property
    def solution(self) -> Any:
        return self.solutions[0] if self.solutions else None


def solve(
    problem: Problem, backend: str | Backend = "auto", *, timeout: float | None = None
) -> Result:
    """Find one solution. The status is ``solved``, ``unsolvable`` or ``unknown``.

    >>> solve(Mosaic(["4.2"] * 2)).solution
    ('##.', '##.')
    """
    return perform("solve", problem, backend_for(problem, backend), Run(timeout))


def check(
    problem: Problem, backend: str | Backend = "auto", *, timeout: float | None = None
) -> Result:
    """Look for two solutions: ``unique``, ``multiple``, ``unsolvable`` or ``unknown``.

    >>> check(Mosaic(["1."])).status
    'multiple'
    """
    return perform("check", problem, backend_for(problem, backend), Run(timeout))


def count(
    problem: Problem,
    backend: str | Backend = "auto",
    *,
    timeout: float | None = None,
    limit: int | None = None,
) -> Result:
    """Count distinct solutions. The status is ``counted``, ``capped`` or ``unknown``.

    >>> count(Mosaic(["...", ".4.", "..."])).count
    126
    """
    return perform("count", problem, backend_for(problem, backend), Run(timeout, limit=limit))


def solutions(
    problem: Problem, backend: str | Backend = "auto", *, timeout: float | None = None
) -> Solutions:
    """Yield each solution once, checked. Raises OutOfBudget if the search is cut short.

    >>> sorted(solutions(Mosaic(["1."])))
    [('#.',), ('.#',)]
    """
    return checked_solutions(problem, backend_for(problem, backend), Run(timeout))


def sample(
    problem: Problem,
    below: Callable[[int], int],
    backend: str | Backend = "auto",
    *,
    timeout: float | None = None,
) -> Any:
    """A uniformly random solution, or None if there is none. May raise OutOfBudget.

    ``below(n)`` supplies the randomness: a number under n, such as ``random.randrange`` gives.

    >>> sample(Mosaic(["1."]), lambda n: 0) in [("#.",), (".#",)]
    True
    """
    solver = backend_for(problem, backend)
    found = solver.sample(problem, below, Run(timeout))
    return None if found is None else checked(problem, found, solver)


def checked(problem: Problem, found: Any, solver: Backend) -> Any:
    if complaint := fault(problem, found):
        raise WrongSolution(f"{solver.label} gave a wrong solution: {complaint}")
    return tuple(found if isinstance(problem, Mosaic) else [(int(r), int(c)) for r, c in found])


def backend_for(problem: Problem, backend: str | Backend) -> Backend:
    solver = find_backend(backend)
    if not solver.takes(problem):
        raise InputError(f"the {solver.label} backend does not take {problem.kind} puzzles")
    return solver


def checked_solutions(problem: Problem, solver: Backend, run: Run) -> Solutions:
    seen: set[bytes] = set()
    run.check()
    with closing(solver.solutions(problem, run)) as stream:
        for found in stream:
            solution = checked(problem, found, solver)
            # Version 0 writes equal values as equal bytes; later ones record object sharing.
            digest = blake2b(marshal.dumps(solution, 0), digest_size=16).digest()
            if digest not in seen:
                seen.add(digest)
                run.found = len(seen)
                yield solution
            run.check()


def perform(task: str, problem: Problem, solver: Backend, run: Run) -> Result:
    """Do ``solve``, ``check`` or ``count`` within a run's budget."""
    found: list[Any] = []
    total, exact, reason = 0, False, ""
    cap = run.limit if task == "count" else None
    if cap is not None and cap < 1:
        raise InputError(f"the limit must be at least 1, not {cap}")
    try:
        if task == "count":
            # One past the cap tells "exactly this many" from "more".
            run.limit = None if cap is None else cap + 1
            total = count_up_to_limit(problem, solver, run)
            exact = cap is None or total <= cap
            status = "counted" if exact else "capped"
        else:
            run.limit = 1 if task == "solve" else 2
            with closing(checked_solutions(problem, solver, run)) as stream:
                for solution in islice(stream, run.limit):
                    found.append(solution)  # One at a time, so that a timeout keeps the first.
            total = len(found)
            exact = total < run.limit
            status = "solved" if task == "solve" and total else CHECK_STATUS[total]
    except OutOfBudget as stop:
        status, total, reason = "unknown", run.found, str(stop)
    return Result(
        status=status,
        solutions=tuple(found),
        count=total if cap is None else min(total, cap),
        exact=exact,
        backend=f"{solver.label} ({run.worker})" if run.worker else solver.label,
        seconds=perf_counter() - run.started,
        counters=run.counters,
        reason=reason,
    )


def settled(task: str, problem: Problem, solver: Backend, run: Run) -> Result:
    """Solve or check as one part of a longer job, which cannot go on without the answer."""
    result = perform(task, problem, solver, run)
    if result.status == "unknown":
        raise OutOfBudget(result.reason)
    return result


def capped_count(problem: Problem, solver: Backend, run: Run, cap: int) -> int:
    run.limit = cap
    return min(cap, count_up_to_limit(problem, solver, run))


def count_up_to_limit(problem: Problem, solver: Backend, run: Run) -> int:
    run.check()
    total = solver.count(problem, run)
    if total is None:
        total = 0
        with closing(checked_solutions(problem, solver, run)) as stream:
            for total, _ in enumerate(stream, 1):
                if total == run.limit:
                    break
    return total


def needed_clues(
    puzzle: Mosaic, answer: Picture, order: Sequence[int], solver: Backend, run: Run
) -> list[int]:
    """The clues left after dropping, in order, each that uniqueness can spare."""
    kept = solver.needed_clues(puzzle, answer, order, run)
    if kept is None:
        kept = []
        run.limit = 2
        for turn, place in enumerate(order):
            trial = puzzle.keeping([*kept, *order[turn + 1 :]])
            with closing(checked_solutions(trial, solver, run)) as stream:
                if any(solution != answer for solution in stream):
                    kept.append(place)
    return kept
