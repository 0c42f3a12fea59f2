"""What a backend may know of a puzzle: that it has a model, and that its answers can be checked."""

from collections.abc import Callable, Generator, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Generic, Protocol, Self, TypeVar

from .model.constraints import Constraint
from .model.model import Model, no_tick
from .planning.plan import Plan
from .run import Run

NO_SOLUTION = "it does not have the form of a solution"
# An answer as plain values: its rows, or the places or moves of its route.
Solution = tuple[Hashable, ...]
Solutions = Generator[Solution, None, None]
# Gives what a backend found as a solution, if it has the form of one, and what is wrong or None.
Checker = Callable[[object], tuple[Solution | None, str | None]]
# The value of a backend's option.
OptionValue = str | int | float
# An option that begins so names the encoding of one rule, as in ``rule.row=pairs``.
ONE_RULE = "rule."
P = TypeVar("P", bound="Problem")


class Search(Protocol):
    """A search that moves from one solution to the next. It may raise `Stalled`."""

    def advance(self) -> bool: ...
    def solution(self) -> Solution: ...
    def count(self, limit: int | None, report: Callable[[int], None]) -> int: ...
    def counters(self) -> dict[str, int]: ...


def count_one_by_one(search: Search, limit: int | None, report: Callable[[int], None]) -> int:
    """For a search that has no quicker way to count."""
    found = 0
    while found != limit and search.advance():
        report(found := found + 1)
    return found


class Stalled(Exception):
    """A family's own search is getting nowhere, and the general one should take over."""


class Rules(Generic[P]):
    """The part of a family that solving uses. `P` is the class of its puzzles."""

    name: str
    # The name that backends and results know it by, which several kinds may share.
    group: str
    # Whether it comes from outside Gridwright, so that its model may hold a slip.
    is_outside = False
    # Whether its answers are sequences of moves. Backends are then given its plan, not its model.
    is_planning = False
    # Whether `implied` may add anything.
    has_implied = False

    @property
    def encodings(self) -> Mapping[str, Sequence[str]]:
        """Those of each rule, by its name. The first is the default."""
        return {}

    def encoded(self, options: Mapping[str, OptionValue]) -> Self:
        """The same rules, in the encodings that a backend's options name."""
        return self

    def plan(self, puzzle: P, tick: Callable[[], None] = no_tick) -> Plan:
        raise NotImplementedError

    def way(self, moves: Iterable[int]) -> Solution:
        """The solution that makes the moves with these numbers."""
        raise NotImplementedError

    def model(self, puzzle: P, tick: Callable[[], None] = no_tick) -> Model:
        raise NotImplementedError

    def implied(self, puzzle: P, model: Model) -> None:
        """Add constraints that follow from the others, and help a search."""

    def solution(self, puzzle: P, model: Model, true: Iterable[int]) -> Solution:
        """The solution in which just these variables of the answer hold."""
        raise NotImplementedError

    def variables_in(self, puzzle: P, solution: Solution) -> set[int]:
        """The variables of the answer that hold in a solution."""
        raise NotImplementedError

    def checker(self, puzzle: P) -> Checker:
        raise NotImplementedError

    def svg(self, puzzle: P, solutions: Sequence[Solution] = (), caption: str = "") -> str | None:
        """For a notebook."""
        return None

    def specimen(self) -> P | None:
        """A small puzzle of this kind, if the family has one."""
        return None

    def search(self, puzzle: P, options: Mapping[str, OptionValue], run: Run) -> Search | None:
        """A search for `propagation` that is faster than the general one, if there is one."""
        return None

    def breadth(self, puzzle: P) -> int:
        """About how many cells the frontier of a sweep holds."""
        return int(min(getattr(puzzle, side, 1000) for side in ("width", "height")))

    @cached_property
    def constraints(self) -> frozenset[Constraint]:
        """The kinds of constraint that a backend must take, as the specimen shows them."""
        if self.is_planning:
            return frozenset([Constraint.PLAN])
        return self._sample.kinds if self._sample is not None else frozenset(Constraint)

    def constraints_of(self, puzzle: P) -> frozenset[Constraint]:
        return self.constraints

    @property
    def has_helpers(self) -> bool:
        return self._sample is None or self._sample.variables > self._sample.shown

    @cached_property
    def _sample(self) -> Model | None:
        specimen = self.specimen()
        return self.model(specimen) if specimen else None


class Problem:
    """A puzzle, as an immutable value. Its text is what a file of it holds."""

    kind: str
    family: Rules[Self]

    def _repr_svg_(self: Self) -> str | None:
        return self.family.svg(self)


class Settled:
    """The search of a puzzle whose solutions are plain without one."""

    def __init__(self, solutions: Sequence[Solution]) -> None:
        self.solutions, self.given = solutions, 0

    def advance(self) -> bool:
        self.given += 1
        return self.given <= len(self.solutions)

    def solution(self) -> Solution:
        return self.solutions[self.given - 1]

    def count(self, limit: int | None, report: Callable[[int], None]) -> int:
        return len(self.solutions)

    def counters(self) -> dict[str, int]:
        return {}
