"""Lets rival backends take turns with a search on its core, or run beside it on others.

Each rival runs on a thread of its own, but only one thread ever runs: a backend calls its run's
`check` often, and that is where the turn is handed on.
"""

from collections.abc import Callable, Iterable
from threading import Semaphore, Thread
from time import perf_counter
from typing import Generic, Self, TypeVar

from ..errors import GridwrightError, OutOfBudget, OutOfTime
from ..run import Run

T = TypeVar("T")
TURN_SECONDS = 0.02


class Overtaken(Exception):
    """A rival has finished the job."""


class Rival(Generic[T]):
    """One that ends with no result, or fails, drops out."""

    worker: str
    counters: dict[str, int]
    result: T | None = None
    spent, shares, over = 0.0, 1, False

    def take_turn(self, seconds: float) -> None:
        raise NotImplementedError

    def stop(self) -> None:
        raise NotImplementedError


class Local(Run, Rival[T]):
    """A job on this core, with the run that it is given."""

    def __init__(self, name: str, job: Callable[[Run], T | None], run: Run, shares: int = 1):
        vars(self).update(vars(run), counters={}, found=0, worker=name)
        self.job, self.shares, self.turn_ends = job, shares, 0.0
        self.go, self.paused = Semaphore(0), Semaphore(0)
        self.thread = Thread(target=self.work, daemon=True)
        self.thread.start()

    def work(self) -> None:
        self.go.acquire()
        try:
            super().check()
            self.result = self.job(self)
        except (GridwrightError, MemoryError):
            pass
        finally:
            self.over = True
            self.paused.release()

    def check(self) -> None:
        super().check()
        if perf_counter() >= self.turn_ends:
            self.paused.release()
            self.go.acquire()
            super().check()

    def take_turn(self, seconds: float) -> None:
        began = perf_counter()
        self.turn_ends = began + seconds
        self.go.release()
        self.paused.acquire()
        self.spent += perf_counter() - began

    def stop(self) -> None:
        self.deadline = 0
        self.go.release()
        self.thread.join()


class Race(Run, Generic[T]):
    """The run of the first search. After its head start, every rival gets as much time as it.

    If a rival finishes first, the `with` block ends there, and `result` is that rival's.
    """

    result: T | None = None

    def __init__(
        self, run: Run, head_start: float, enter: Callable[["Race[T]"], Iterable[Rival[T]]]
    ) -> None:
        vars(self).update(vars(run))
        self.run, self.enter, self.begins = run, enter, perf_counter() + head_start
        self.next_look = min(self.begins, self.deadline)
        self.rivals: list[Rival[T]] | None = None
        # How much of the time, beside a rival's share of 1, the first search keeps.
        self.share = 1.0
        self.excuse: OutOfBudget = OutOfTime("out of time")

    def check(self) -> None:
        if perf_counter() < self.next_look:
            return
        if self.seconds_left <= 0:
            raise self.excuse
        self.run.check()
        if self.rivals is None and self.begins < self.started + self.head_start:
            self.begins = self.started + self.head_start
            self.next_look = min(self.begins, self.deadline)
            return
        if self.rivals is None:
            self.rivals = []
            for rival in self.enter(self):
                self.rivals.append(rival)  # One at a time, so that an error leaves none running.
        own = perf_counter() - self.begins - sum(rival.spent for rival in self.rivals)
        for rival in self.rivals:
            share = self.share / rival.shares
            if not rival.over and rival.spent * share <= own + TURN_SECONDS:
                rival.take_turn(TURN_SECONDS / share)
                if rival.result is not None:
                    self.result, self.run.worker = rival.result, rival.worker
                    self.winner = rival
                    raise Overtaken
        self.next_look = min(perf_counter() + TURN_SECONDS, self.deadline)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, *details: object) -> bool:
        for rival in self.rivals or ():
            rival.stop()
        run = self.run
        run.found, run.build_seconds = max(run.found, self.found), self.build_seconds
        if kind is Overtaken:
            run.counters.clear()
            run.counters.update(self.winner.counters)
        return kind is Overtaken
