"""The ``frontier`` backend: dynamic programming over a sweep of the board."""

import os
from collections.abc import Callable
from contextlib import suppress

from ..errors import OutOfMemory
from ..interface import Backend, Run, Solutions
from ..problems import Mosaic, PathPuzzle, Problem, Solution
from .plans import MosaicPlan, RoutePlan
from .sweep import COMPILED, Layer

LAYER_OVERHEAD_BYTES = 3000
# A sweep that has stayed this small cannot endanger the machine.
HARMLESS_BYTES = 32 * 2**20


class Frontier(Backend):
    """Exact counts of any size, and uniform samples, on boards with one short side."""

    name = "frontier"
    families = ("mosaic", "path")
    never_repeats = True

    def form(self) -> str:
        return "compiled" if COMPILED else "uncompiled"

    def count(self, problem: Problem, run: Run) -> int:
        return Sweep(problem, run, keep=False).total

    def solutions(self, problem: Problem, run: Run) -> Solutions:
        sweep = Sweep(problem, run, keep=True)
        for rank in range(sweep.total):
            yield sweep.solution(rank)

    def sample(self, problem: Problem, below: Callable[[int], int], run: Run) -> Solution | None:
        sweep = Sweep(problem, run, keep=True)
        return sweep.solution(below(sweep.total)) if sweep.total else None


class Sweep:
    """Counts the solutions and, if it keeps its layers, can give the one of any rank."""

    def __init__(self, problem: Problem, run: Run, keep: bool) -> None:
        self.problem, self.layers, self.total = problem, [], 0
        if isinstance(problem, PathPuzzle) and (
            len(problem.cells) == 1 or problem.end_colour is None
        ):
            self.total = int(len(problem.cells) == 1)
            return
        self.plan = (
            MosaicPlan(problem, run) if isinstance(problem, Mosaic) else RoutePlan(problem, run)
        )
        run.model_built()
        budget = MemoryBudget(run.memory_mb)
        layer = Layer(-(-self.plan.slots.count // 12), 1, 1, keep, budget.reserve)
        layer.begin()
        run.counters.update(states=0, widest=0)
        for step in self.plan.steps:
            before, layer = layer, self.plan.advance(layer, step, run)
            run.counters["states"] += layer.size
            run.counters["widest"] = max(run.counters["widest"], layer.size)
            if not layer.size:
                return
            if keep:
                budget.reserve(LAYER_OVERHEAD_BYTES)
                self.layers.append((before, layer))
            else:
                before.release()
            del before
        # Every slot is empty by now, so only one state is left.
        self.total = layer.ways(0)

    def solution(self, rank: int) -> Solution:
        if not self.layers and isinstance(self.problem, PathPuzzle):
            return self.problem.cells
        choices, state = [], 0
        for before, layer in reversed(self.layers):
            for source, choice in layer.arcs_into(state):
                if rank < before.ways(source):
                    choices.append(choice)
                    state = source
                    break
                rank -= before.ways(source)
        return self.plan.solution(choices[::-1])


class MemoryBudget:
    def __init__(self, megabytes: int) -> None:
        self.limit, self.held, self.checked = megabytes * 2**20, 0, False

    def reserve(self, change: int) -> None:
        self.held += change
        if self.held > HARMLESS_BYTES and not self.checked:
            self.limit, self.checked = min(self.limit, free_bytes() * 3 // 4), True
        if self.held > self.limit:
            raise OutOfMemory(
                f"the sweep needs more than its memory budget of {self.limit >> 20} MB"
            )


def free_bytes() -> int:
    """What the machine, and the container if there is one, can still give."""
    import psutil

    free = int(psutil.virtual_memory().available)
    for name in ("memory.max", "memory/memory.limit_in_bytes"):
        with suppress(OSError, ValueError), open(os.path.join("/sys/fs/cgroup", name)) as file:
            free = min(free, int(file.read()) - psutil.Process().memory_info().rss)
    return free
