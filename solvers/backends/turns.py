"""The searches of a puzzle's model: the learning engine, or the backtracker in turns with it."""

from collections.abc import Callable, Iterator
from typing import Protocol

from ..problem import Solution
from ..run import added_up

# A search that has given so many answers is left to finish by itself.
MOST_REMEMBERED = 1000


class Engine(Protocol):
    """After so many conflicts with no answer, `advance` gives None. It can then go on."""

    @property
    def found(self) -> int: ...
    def advance(self, conflicts: int = -1, /) -> bool | None: ...
    def true_variables(self, shown: int, /) -> list[int]: ...
    def counters(self) -> dict[str, int]: ...


# An engine, and how many conflicts it may spend on one answer; -1 for any number.
Turn = tuple[Engine, int]


class Turns:
    """Each engine goes through all the answers, and the first to come to their end settles it.

    Turns are measured in conflicts, so a run is the same every time.
    """

    def __init__(self, turns: Iterator[Turn], read: Callable[[Engine], Solution]) -> None:
        self.turns, self.read = turns, read
        self.engine, self.conflicts = next(turns)
        self.engines = [self.engine]

    def advance(self) -> bool:
        """Move to an answer, which another engine may have given already."""
        while (found := self.engine.advance(self.conflicts)) is None:
            if self.engine.found < MOST_REMEMBERED:
                self.engine, self.conflicts = next(self.turns)
                self.engines += [] if self.engine in self.engines else [self.engine]
        return found

    def solutions(self) -> Iterator[Solution]:
        given: set[Solution] = set()
        while self.advance():
            if (solution := self.read(self.engine)) not in given:
                if self.conflicts >= 0 and self.engine.found <= MOST_REMEMBERED:
                    given.add(solution)
                yield solution

    def count(self, limit: int | None, report: Callable[[int], None]) -> int:
        try:
            while self.engine.found != limit and self.advance():
                pass
        finally:
            report(max(engine.found for engine in self.engines))
        return self.engine.found

    def counters(self) -> dict[str, int]:
        return added_up([engine.counters() for engine in self.engines])
