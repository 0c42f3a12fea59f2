"""Solve, check and count: written once, above the interface."""

import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from time import perf_counter

from .errors import InputError, OutOfBudget, WrongSolution
from .interface import Backend
from .problem import ONE_RULE, Checker, Problem, Solution, Solutions
from .registry import find_backend
from .run import Run
from .states import Status, Stop, Task

CHECK_STATUS = (Status.UNSOLVABLE, Status.UNIQUE, Status.MULTIPLE)
CHECKED_FIRST = 1000


@dataclass(frozen=True, kw_only=True)
class Result:
    """What a job found. ``status`` is ``unknown`` if it had to ``stop``; ``reason`` says why."""

    status: Status
    solutions: tuple[Solution, ...]
    count: int
    exact: bool
    backend: str
    seconds: float
    counters: dict[str, int]
    reason: str
    stop: Stop | None = None
    _problem: Problem | None = field(default=None, repr=False, compare=False)

    @property
    def solution(self) -> Solution | None:
        return self.solutions[0] if self.solutions else None

    def _repr_svg_(self) -> str | None:
        caption = f"{self.count:,} counted" if self.status == Status.COUNTED else self.status
        problem = self._problem
        return problem.family.svg(problem, self.solutions, caption) if problem else None


def solve(
    problem: Problem,
    backend: str | Backend = "auto",
    *,
    timeout: float | None = None,
    seed: int = 0,
    threads: int = 1,
) -> Result:
    """Find one solution. The status is ``solved``, ``unsolvable`` or ``unknown``.

    The seed varies the solver's search. With more threads, it may race several searches.

    >>> solve(Mosaic(["4.2"] * 2)).solution
    ('##.', '##.')
    """
    run = Run(timeout, seed=seed, threads=threads)
    return perform(Task.SOLVE, problem, backend_for(problem, backend), run)


def check(
    problem: Problem,
    backend: str | Backend = "auto",
    *,
    timeout: float | None = None,
    seed: int = 0,
    threads: int = 1,
) -> Result:
    """Look for two solutions: ``unique``, ``multiple``, ``unsolvable`` or ``unknown``.

    >>> check(Mosaic(["1."])).status
    'multiple'
    """
    run = Run(timeout, seed=seed, threads=threads)
    return perform(Task.CHECK, problem, backend_for(problem, backend), run)


def count(
    problem: Problem,
    backend: str | Backend = "auto",
    *,
    timeout: float | None = None,
    limit: int | None = None,
    seed: int = 0,
    threads: int = 1,
) -> Result:
    """Count distinct solutions. The status is ``counted``, ``capped`` or ``unknown``.

    >>> count(Mosaic(["...", ".4.", "..."])).count
    126
    """
    run = Run(timeout, limit=limit, seed=seed, threads=threads)
    return perform(Task.COUNT, problem, backend_for(problem, backend), run)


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
) -> Solution | None:
    """A uniformly random solution, or None if there is none. May raise OutOfBudget.

    ``below(n)`` supplies the randomness: a number under n, such as ``random.randrange`` gives.

    >>> sample(Mosaic(["1."]), lambda n: 0) in [("#.",), (".#",)]
    True
    """
    solver = backend_for(problem, backend)
    found = solver.sample(problem, below, Run(timeout))
    return None if found is None else checked(problem, found, solver)


def fault(problem: Problem, solution: object) -> str | None:
    """What is wrong with a solution, or None if it is right.

    >>> fault(Mosaic(["1."]), ["##"])
    'the clue at row 1, column 1 is not met'
    """
    return problem.family.checker(problem)(solution)[1]


def checked(
    problem: Problem, found: object, solver: Backend, checker: Checker | None = None
) -> Solution:
    solution, complaint = (checker or problem.family.checker(problem))(found)
    if complaint or solution is None:
        if problem.family.is_outside:
            complaint = f"{complaint}; or else `constrain` and `faults` of {problem.kind} disagree"
        raise WrongSolution(f"{solver.label} gave a wrong solution: {complaint}")
    return solution


def backend_for(problem: Problem, backend: str | Backend) -> Backend:
    solver = find_backend(backend)
    if not solver.takes(problem):
        refusal = f"the {solver.label} backend does not take {problem.kind} puzzles"
        if solver.by_rule:
            rules = problem.family.encodings.items()
            known = ", ".join(f"{ONE_RULE}{rule}={'|'.join(names)}" for rule, names in rules)
            refusal += f"; their rules' encodings are {known or 'none'}"
        raise InputError(refusal)
    return solver


def checked_solutions(problem: Problem, solver: Backend, run: Run) -> Solutions:
    checker, seen, given = problem.family.checker(problem), set(), 0
    run.check()
    with closing(solver.solutions(problem, run)) as stream:
        for found in stream:
            solution = checked(problem, found, solver, checker)
            if not solver.never_repeats:
                seen.add(digest(solution))
            if solver.never_repeats or len(seen) > given:
                run.found = given = given + 1
                yield solution
            run.check()


def perform(task: str, problem: Problem, solver: Backend, run: Run) -> Result:
    """Do ``solve``, ``check`` or ``count`` within a run's budget."""
    found: list[Solution] = []
    total, exact, reason, stop = 0, False, "", None
    cap = run.limit if task == Task.COUNT else None
    if cap is not None and cap < 1:
        raise InputError(f"the limit must be at least 1, not {cap}")
    try:
        if task == Task.COUNT:
            # One past the cap tells "exactly this many" from "more".
            run.limit = None if cap is None else cap + 1
            total = count_up_to_limit(problem, solver, run)
            exact = cap is None or total <= cap
            status = Status.COUNTED if exact else Status.CAPPED
        else:
            most = 1 if task == Task.SOLVE else 2
            for solution in up_to(most, problem, solver, run):
                found.append(solution)  # One at a time, so that a timeout keeps the first.
            if len(found) == 2 and found[0] == found[1]:
                raise WrongSolution(
                    f"{solver.label} says that it never repeats a solution, and did"
                )
            total = len(found)
            exact = total < most
            status = Status.SOLVED if task == Task.SOLVE and total else CHECK_STATUS[total]
    except OutOfBudget as error:
        status, total = Status.UNKNOWN, run.found
        stop, reason = stop_for(error, run), str(error) or "the backend gave up"
    return Result(
        status=status,
        solutions=tuple(found),
        count=total if cap is None else min(total, cap),
        exact=exact,
        backend=f"{solver.label} ({run.worker})" if run.worker else solver.label,
        seconds=perf_counter() - run.started,
        counters=run.counters,
        reason=reason,
        stop=stop,
        _problem=problem,
    )


def stop_for(error: OutOfBudget, run: Run) -> Stop:
    """A backend that gives up with no time left has timed out."""
    late = error.stop == Stop.GAVE_UP and run.seconds_left <= 0.01
    return Stop.TIME if late else error.stop


def up_to(most: int, problem: Problem, solver: Backend, run: Run) -> Solutions:
    """The first solutions, checked. Raises OutOfBudget if the search is cut short."""
    run.limit = most
    with closing(checked_solutions(problem, solver, run)) as stream:
        yield from islice(stream, most)


def first_two(problem: Problem, solver: Backend, run: Run) -> list[Solution]:
    return list(up_to(2, problem, solver, run))


def first_solution(problem: Problem, solver: Backend, run: Run) -> Solution | None:
    return [*up_to(1, problem, solver, run), None][0]


def capped_count(problem: Problem, solver: Backend, run: Run, cap: int) -> int:
    run.limit = cap
    return min(cap, count_up_to_limit(problem, solver, run))


def count_up_to_limit(problem: Problem, solver: Backend, run: Run) -> int:
    run.check()
    # A quick count never meets the checker, which is all that would show a slip in a new family.
    if problem.family.is_outside and solver.constraints:
        most = min(run.limit or CHECKED_FIRST, CHECKED_FIRST)
        if (listed := count_by_listing(problem, solver, run, most)) < most or most == run.limit:
            return listed
    total = solver.count(problem, run)
    return count_by_listing(problem, solver, run, run.limit) if total is None else total


def count_by_listing(problem: Problem, solver: Backend, run: Run, most: int | None) -> int:
    with closing(checked_solutions(problem, solver, run)) as stream:
        return sum(1 for _ in islice(stream, most and min(most, sys.maxsize)))


def digest(solution: Solution) -> bytes:
    from hashlib import blake2b  # It loads OpenSSL, which is a twentieth of a small solve.

    return blake2b(repr(solution).encode(), digest_size=16).digest()
