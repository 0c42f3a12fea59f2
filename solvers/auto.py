"""The ``auto`` backend. docs/findings.md has the measurements behind its choices."""

from collections.abc import Callable, Sequence
from copy import copy
from time import perf_counter
from typing import Any

from .errors import OutOfMemory, OutOfTime
from .frontier import Frontier
from .interface import Backend, Run, Solutions
from .problems import Mosaic, Picture, Problem
from .propagation import Propagation

# Up to this many solutions, listing them is quicker than a sweep.
FEW = 200
# How long listing may go on before a sweep is tried: briefly where sweeps are cheap.
NARROW, NARROW_SECONDS, WIDE_SECONDS = 12, 0.002, 1.0
# With no limit from the user, how long to go on listing once a sweep has run out of memory.
LAST_RESORT_SECONDS = 20.0


class Auto(Backend):
    """The default: propagation to search, and frontier to count where solutions are many."""

    name = "auto"
    families = ("mosaic", "path")
    never_repeats = True
    searcher, sweeper = Propagation(), Frontier()

    def form(self) -> str:
        return self.searcher.form()

    def solutions(self, problem: Problem, run: Run) -> Solutions:
        run.worker = self.searcher.name
        return self.searcher.solutions(problem, run)

    def needed_clues(
        self, puzzle: Mosaic, answer: Picture, order: Sequence[int], run: Run
    ) -> list[int]:
        return self.searcher.needed_clues(puzzle, answer, order, run)

    def sample(self, problem: Problem, below: Callable[[int], int], run: Run) -> Any:
        return self.sweeper.sample(problem, below, run)

    def count(self, problem: Problem, run: Run) -> int:
        run.worker = self.searcher.name
        if run.limit is not None and run.limit <= FEW:
            return self.searcher.count(problem, run)
        frontier = min(problem.width, problem.height) * (3 if problem.kind == "knight" else 1)
        total = self.list_for(NARROW_SECONDS if frontier <= NARROW else WIDE_SECONDS, problem, run)
        if total is not None:
            return total
        # A large board that reaches its limit by listing should not wait for a hopeless sweep.
        if run.limit is not None and frontier > NARROW and run.found * 100 > run.limit:
            return self.searcher.count(problem, run)
        try:
            run.worker = self.sweeper.name
            return self.sweeper.count(problem, run)
        except OutOfMemory as stop:
            reason = str(stop)
        run.worker = self.searcher.name
        unbounded = run.seconds_left == float("inf")
        total = self.list_for(LAST_RESORT_SECONDS if unbounded else run.seconds_left, problem, run)
        if total is None:
            raise OutOfMemory(f"{reason}, and listing the solutions did not finish")
        return total

    def list_for(self, seconds: float, problem: Problem, run: Run) -> int | None:
        spell = copy(run)
        spell.deadline = min(run.deadline, perf_counter() + seconds)
        try:
            return self.searcher.count(problem, spell)
        except OutOfTime:
            return None
        finally:
            run.found = max(run.found, spell.found)
            run.build_seconds = run.build_seconds or spell.build_seconds
