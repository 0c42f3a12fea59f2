"""What a job is given to work within, and what it reports."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from math import inf
from time import perf_counter
from typing import TypeVar

from .errors import InputError, OutOfTime

T = TypeVar("T")
DEFAULT_MEMORY_MB = 2048
# The counter of the wall time that a strategy's own code takes.
HOOK_TIME = "hook_microseconds"


def added_up(counters: Iterable[Mapping[str, int]]) -> dict[str, int]:
    totals: dict[str, int] = {}
    for each in counters:
        for name, value in each.items():
            totals[name] = totals.get(name, 0) + value
    return totals


class Run:
    """One job's budget on the way in, and its counters on the way out."""

    # An experiment may limit conflicts or CPU time too. Its watchdog raises once either is spent.
    most_conflicts: float = inf
    watchdog: Callable[[], None] | None = None
    # A backend that races searches of its own may ask for so many seconds with no other rival.
    head_start = 0.0

    def __init__(
        self,
        timeout: float | None = None,
        *,
        limit: int | None = None,
        seed: int = 0,
        threads: int = 1,
        memory_mb: int = DEFAULT_MEMORY_MB,
    ) -> None:
        if timeout is not None and not timeout >= 0:
            raise InputError(f"the timeout must be a number of seconds, not {timeout}")
        if type(seed) is not int or type(threads) is not int or threads < 1:
            raise InputError(
                f"a seed is a whole number, and threads one from 1: {seed!r}, {threads!r}"
            )
        self.started = perf_counter()
        self.deadline = float("inf") if timeout is None else self.started + timeout
        self.limit = limit  # No more solutions than this will be asked for.
        self.seed = seed
        self.threads = threads
        self.memory_mb = memory_mb  # For backends that can foresee what they will need.
        self.counters: dict[str, int] = {}
        # Gives the counters of a search that is under way, which are not yet among those.
        self.under_way: Callable[[], dict[str, int]] = dict
        self.build_seconds = 0.0
        self.found = 0  # A lower bound on the count, which survives a timeout.
        self.supervised = False  # Whether another process will kill this one if it overruns.
        self.worker = ""  # Set by a backend that picks another, to name it.

    @property
    def seconds_left(self) -> float:
        return self.deadline - perf_counter()

    @property
    def conflicts_left(self) -> float:
        spent = self.counters.get("conflicts", 0) + self.under_way().get("conflicts", 0)
        return self.most_conflicts - spent

    def check(self) -> None:
        """Raise OutOfBudget once a limit has passed. Call it often."""
        if perf_counter() >= self.deadline:
            raise OutOfTime("out of time")
        if self.watchdog:
            self.watchdog()

    def watch(self, items: Iterable[T]) -> Iterator[T]:
        """Pass items through, checking the deadline as they go."""
        for number, item in enumerate(items):
            if not number % 256:
                self.check()
            yield item

    def model_built(self) -> None:
        """Mark the moment when building ends and solving begins."""
        self.build_seconds = perf_counter() - self.started
