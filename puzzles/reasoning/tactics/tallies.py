"""A model's counts of shaded cells, things or lines, for the tactics that set them side by side."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, combinations
from math import comb
from operator import itemgetter
from typing import NamedTuple

from ....solvers.model.constraints import Tag
from ....solvers.model.model import tagged
from ..sweeps.cases import Cases
from .tactic import OPEN, TRUE, Scene

# A count with more ways than this is not gone through.
MOST_TRIED = 400


class Outlook(NamedTuple):
    """The variables of a count that are open, and the fewest and the most of those that hold."""

    undecided: frozenset[int]
    lacking: int
    room: int

    @property
    def is_exact(self) -> bool:
        return self.lacking == self.room


@lru_cache(2**12)
def ways_of(outlook: Outlook) -> list[list[int]]:
    """Where there is room for more than it lacks, a way leaves the rest open."""
    variables, lacking, is_exact = sorted(outlook.undecided), outlook.lacking, outlook.is_exact
    if (lacking <= 0 and not is_exact) or comb(len(variables), lacking) > MOST_TRIED:
        return []
    return [
        [*chosen, *(-v for v in variables if is_exact and v not in chosen)]
        for chosen in combinations(variables, lacking)
    ]


@lru_cache(2**14)
def outlook_of(variables: tuple[int, ...], seen: tuple[int, ...], low: int, high: int) -> Outlook:
    undecided = frozenset([v for v, value in zip(variables, seen, strict=True) if value == OPEN])
    return Outlook(undecided, low - seen.count(TRUE), high - seen.count(TRUE))


class Tally:
    """From `low` to `high` of two variables or more hold."""

    def __init__(self, tag: Tag, variables: Sequence[int], low: int, high: int) -> None:
        self.tag, self.variables, self.low, self.high = tag, tuple(variables), low, high
        self.read = itemgetter(*variables)

    def outlook(self, values: bytes) -> Outlook:
        return outlook_of(self.variables, self.read(values), self.low, self.high)

    def ways(self, values: bytes) -> list[list[int]]:
        return ways_of(self.outlook(values))


def rules_that_count(scene: Scene) -> set[str]:
    family = scene.puzzle.family
    return {rule.name for rule in family.bound_rules if not rule.is_evident} - family.advanced


def add_tallies(cases: Cases, scene: Scene, rules: set[str]) -> dict[int, int]:
    """For a sweep: the clue of each tally of these rules that needs something, by its count."""
    numbers = chain.from_iterable(range(*run[2:]) for run in tagged(scene.model, (), rules))
    return cases.add_counts(scene.model, numbers, scene.switches.guards)


def tallies_of(scene: Scene) -> list[Tally]:
    """Those of the rules themselves that speak of the answer alone."""
    model, names, found = scene.model, rules_that_count(scene), []
    for number, (literals, low, high) in enumerate(model.counts()):
        if literals[1:] and model.rule_of(number) in names:
            if min(literals) > 0 and max(literals) <= model.shown:
                found.append(Tally(model.tag(number), literals, low, high))
            elif min(literals) >= -model.shown and max(literals) < 0:
                variables, size = [-literal for literal in literals], len(literals)
                found.append(Tally(model.tag(number), variables, size - high, size - low))
    return found
