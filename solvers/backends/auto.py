"""The ``auto`` backend. docs/findings.md has the measurements behind its choices."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from time import perf_counter
from typing import TypeVar

from ..errors import OutOfMemory
from ..interface import Backend
from ..problem import Problem, Solution, Solutions
from ..registry import own_backend
from ..run import Run
from .propagation import Propagation
from .race import Local, Race, Rival

T = TypeVar("T")
HEAD_START_SECONDS = 0.1
# No rival can so much as build its model sooner than this, nor a sweep solve a larger board.
BUILDING_SECONDS_A_CELL, MOST_CELLS_SWEPT = 3e-6, 10_000
# Up to this many solutions, listing them is quicker than a sweep.
FEW = 200
# Where a sweep is cheap, listing gets only a moment before it.
NARROW, NARROW_SECONDS = 12, 0.002
# Where a sweep is likely to finish first, listing gets only this much of the time that it does.
LISTING_SHARE = 0.4
# With no limit from the user, how long to go on listing once a sweep has run out of memory.
LAST_RESORT_SECONDS = 20.0
RIVAL_MEMORY_MB = 512
MOST_LISTED_TO_SAMPLE = 100_000


class Auto(Backend):
    """The default: propagation, and if that takes long, sat and frontier in turns with it."""

    name = "auto"
    constraints = Propagation.constraints
    never_repeats = True
    searcher = Propagation()

    def form(self) -> str:
        return self.searcher.form()

    def solutions(self, problem: Problem, run: Run) -> Solutions:
        given: list[Solution] = []
        cells = getattr(problem, "width", 0) * getattr(problem, "height", 0)

        def rivals(race: Run) -> Iterator[Rival[list[Solution]]]:
            if len(given) > FEW or problem.family.is_planning:
                return
            yield from remote(problem, race, lambda found: found)
            if run.threads == 1:
                yield Local("sat", partial(every_solution, "sat", problem), race)
            if cells <= MOST_CELLS_SWEPT and can_sweep(problem):
                # A sweep of a graph soon drops out, or else is sure to finish.
                shares = 1 if cells else 4
                yield Local("frontier", partial(every_solution, "frontier", problem), race, shares)

        run.worker = Propagation.name
        with Race(run, max(HEAD_START_SECONDS, BUILDING_SECONDS_A_CELL * cells), rivals) as race:
            for solution in self.searcher.solutions(problem, race):
                if len(given) <= FEW:
                    given.append(solution)
                yield solution
        yield from (solution for solution in race.result or () if solution not in given)

    def count(self, problem: Problem, run: Run) -> int | None:
        few = run.limit is not None and run.limit <= FEW
        narrow = not few and problem.family.breadth(problem) <= NARROW and can_sweep(problem)

        def rivals(race: Race[int]) -> Iterator[Rival[int]]:
            if can_sweep(problem):
                yield Local("frontier", partial(swept, problem, race), race)
            if not (narrow or problem.family.is_planning):
                yield from remote(problem, race, len)
                if run.threads == 1:
                    yield Local("sat", partial(listed, problem, race), race)

        run.worker = Propagation.name
        with Race(run, NARROW_SECONDS if narrow else HEAD_START_SECONDS, rivals) as race:
            race.share = LISTING_SHARE if narrow else 1
            return self.searcher.count(problem, race)
        return race.result

    def sample(self, problem: Problem, below: Callable[[int], int], run: Run) -> Solution | None:
        """By a sweep where one can be made, and otherwise from a list of every solution."""
        sweeping = can_sweep(problem)
        run.limit = 2 if sweeping else MOST_LISTED_TO_SAMPLE + 1
        with closing(self.solutions(problem, run)) as stream:
            found = list(islice(stream, run.limit))
        if len(found) < run.limit:
            variables = partial(problem.family.variables_in, problem)
            found.sort(key=lambda solution: sorted(variables(solution)))
            return found[below(len(found))] if found else None
        if not sweeping:
            raise OutOfMemory(
                f"it has over {MOST_LISTED_TO_SAMPLE:,} solutions, too many to draw from"
            )
        return own_backend("frontier").sample(problem, below, run)


def can_sweep(problem: Problem) -> bool:
    return own_backend("frontier").takes(problem)


def remote(problem: Problem, run: Run, finish: Callable[[list[Solution]], T]) -> Iterator[Rival[T]]:
    """A rival for each thread but ours. One that finds over a few solutions drops out."""
    if run.threads == 1:
        return
    from .portfolio import Remote, members

    family, wanted = problem.family, min(run.limit or FEW + 1, FEW + 1)
    family.implied(problem, model := family.model(problem))

    def read(found: list[list[int]]) -> T | None:
        solutions = [family.solution(problem, model, true) for true in found]
        return finish(solutions) if len(found) <= FEW else None

    for name, seed in islice(members(), min(run.threads, max(os.cpu_count() or 1, 2)) - 1):
        yield Remote((name, seed + run.seed, model, wanted), read)


def every_solution(name: str, problem: Problem, run: Run) -> list[Solution] | None:
    """As many as the job asks for, if that is few; or else all, if they are few."""
    wanted = min(run.limit or FEW + 1, FEW + 1)
    run.memory_mb = min(run.memory_mb, RIVAL_MEMORY_MB)
    with closing(own_backend(name).solutions(problem, run)) as stream:
        found = list(islice(stream, wanted))
    return found if len(found) <= FEW else None


def listed(problem: Problem, race: Race[int], run: Run) -> int | None:
    found = every_solution("sat", problem, run)
    if found is None and run.limit is None:
        race.share = LISTING_SHARE
    return None if found is None else len(found)


def swept(problem: Problem, race: Race[int], run: Run) -> int | None:
    try:
        return own_backend("frontier").count(problem, run)
    except OutOfMemory as stop:
        if race.deadline == float("inf") and race.share < 1:
            race.deadline = perf_counter() + LAST_RESORT_SECONDS
            race.excuse = OutOfMemory(f"{stop}, and listing the solutions did not finish")
        return None
