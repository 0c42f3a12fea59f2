"""A tactic finds the steps of one technique, on the board as it stands.

It must be monotone: what it finds still follows, by it or by something simpler, once more is known.
A grade then does not depend on the order of the steps.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain, filterfalse
from typing import Generic, NamedTuple, TypeVar

from ....solvers.engine.deducer import Deducer
from ....solvers.model.constraints import Tag
from ...board.board import Board
from ..deducing import Switchboard
from ..sweeps import Sweep

S = TypeVar("S")
T = TypeVar("T")
EASY, MEDIUM, HARD, EXPERT = range(4)
# What `Scene.values` has for a variable.
OPEN, TRUE, FALSE = range(3)


class Finding(NamedTuple):
    """Open literals that follow from some rules. Its sentence is `why`, those, and `closing`."""

    tags: tuple[Tag, ...]
    literals: tuple[int, ...]
    why: str
    closing: str = ""
    # Better words for its literals than the answer's own.
    conclusion: str = ""
    # A closer name than its tactic's.
    technique: str = ""
    # Of a tactic's findings, a lesson takes the one for which this is least.
    toil: float = 0


class Scene:
    """A puzzle, and what is known of it so far."""

    def __init__(self, puzzle: Board, switches: Switchboard, deducer: Deducer) -> None:
        self.puzzle, self.switches, self.deducer = puzzle, switches, deducer
        self.model = switches.model
        self.values = b""
        # What outlives it knows it by this, and so does not keep it alive.
        self.token = object()
        self.lasting: dict[Hashable, object] = {}
        self.passing: dict[Hashable, object] = {}

    def is_on(self, tag: Tag) -> bool:
        """It denies the clues that a generator has switched off."""
        return not any(map(self.deducer.is_open, self.switches.clue_switches(*tag)))

    def look(self) -> None:
        if (values := self.deducer.values()) != self.values:
            self.values, self.passing = values, {}

    def always(self, work: Callable[["Scene"], T]) -> T:
        """Something that several tactics need, worked out once for the puzzle."""
        if work not in self.lasting:
            self.lasting[work] = work(self)
        return self.lasting[work]  # type: ignore[return-value]

    def now(self, work: Callable[["Scene"], T]) -> T:
        """The same, once for the board as it stands."""
        if work not in self.passing:
            self.passing[work] = work(self)
        return self.passing[work]  # type: ignore[return-value]

    def holds(self, literal: int) -> bool:
        return self.values[abs(literal)] == (TRUE if literal > 0 else FALSE)

    def undecided(self, literals: Iterable[int]) -> list[int]:
        values = self.values
        return [literal for literal in literals if not values[abs(literal)]]


class Tactic:
    """Set `name`, and write ``findings``. A rule lists it in its `tactics`."""

    name = ""
    # The closer names that its findings may have.
    kinds: tuple[str, ...] = ()
    # Tactics are tried by grade and then by depth, which is also how much they add to effort.
    grade, depth = MEDIUM, 2.0
    # Whether its sweep, where it has one, leaves it nothing to find.
    is_swept_whole = False
    # A later tactic that has all its findings, if any.
    part_of: "type[Tactic] | None" = None

    def __init__(self, scene: Scene) -> None:
        self.scene, self.puzzle, self.family = scene, scene.puzzle, scene.puzzle.family

    def findings(self) -> Iterator[Finding]:
        """It is asked only when nothing simpler is open."""
        raise NotImplementedError

    @classmethod
    def sweep(cls, scene: Scene) -> Sweep | None:
        """A quick way to some of its findings, for where no one is to be told of them."""
        return None


class Scanning(Tactic, Generic[S]):
    """A tactic that goes from site to site, first to those at which something has changed."""

    # Whether what it finds at a site depends on that site's own variables alone.
    is_local = True

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.listed = list(self.sites())
        self.readers: dict[int, list[int]] = {}
        for number, (_, variables) in enumerate(self.listed):
            for variable in variables:
                self.readers.setdefault(variable, []).append(number)
        # The sites that may have findings, the latest last, with any that still stand.
        self.waiting: dict[int, list[Finding]] = {n: [] for n in reversed(range(len(self.listed)))}
        self.seen = scene.values

    def sites(self) -> Iterable[tuple[S, Sequence[int]]]:
        """Each with the variables that it reads."""
        raise NotImplementedError

    def at(self, site: S) -> Iterable[Finding]:
        raise NotImplementedError

    def findings(self) -> Iterator[Finding]:
        for variable in differences(self.seen, self.scene.values):
            for number in self.readers.get(variable, ()):
                self.waiting.pop(number, None)
                self.waiting[number] = []
        self.seen, tried = self.scene.values, dict.fromkeys(reversed(self.waiting))
        yield from chain.from_iterable(map(self.visited, tried))
        if not self.waiting and not self.is_local:
            others = filterfalse(tried.__contains__, range(len(self.listed)))
            yield from chain.from_iterable(map(self.visited, others))

    def visited(self, number: int) -> list[Finding]:
        if self.is_local and (found := self.waiting[number]):
            return found
        self.scene.model.tick()
        site, variables = self.listed[number]
        is_settled = all(map(self.seen.__getitem__, variables))
        if found := [] if is_settled else list(self.at(site)):
            self.waiting[number] = found
        else:
            self.waiting.pop(number, None)
        return found


def differences(one: bytes, other: bytes) -> list[int]:
    changes = (int.from_bytes(one) ^ int.from_bytes(other)).to_bytes(len(one))
    return [match.start() for match in re.finditer(rb"[^\0]", changes)]
