"""Small ways to state a rule, that several share."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, chain, combinations
from typing import TypeVar

from ...solvers.model.constraints import Integer
from ...solvers.model.model import Grouped, Model
from ..board.places import Place

Clause = Sequence[int]
Places = TypeVar("Places", bound=tuple[Place, ...])


def add_clauses(model: Model, rule: str, by_places: Mapping[Places, Sequence[Clause]]) -> None:
    """State clauses all at once, each under the places that it is listed by."""
    clauses = list(chain.from_iterable(by_places.values()))
    places = Grouped(list(by_places), list(accumulate(map(len, by_places.values()))))
    model.many(clauses, [1] * len(clauses), list(map(len, clauses)), rule, places)


def between(literals: Sequence[int], low: int, high: int, *unless: int) -> list[Clause]:
    """Clauses by which from `low` to `high` of a few literals hold, unless another does."""
    enough = combinations(literals, max(len(literals) - low + 1, 0))
    not_too_many = combinations([-literal for literal in literals], high + 1)
    return [(*unless, *some) for some in chain(enough, not_too_many)]


def other_than(literals: Sequence[int], number: int, *unless: int) -> list[Clause]:
    """The same, for any count of them but one."""
    ways = combinations(literals, number)
    return [(*unless, *(-v if v in held else v for v in literals)) for held in ways]


def count_of(
    model: Model, literals: Sequence[int], values: Iterable[int], rule: str, *at: Place
) -> Integer:
    """How many of some literals hold, as a new integer that has one of these values."""
    total = model.integer(values, rule, *at)
    model.sum([total, *literals], 0, 0, rule, *at, weights=[-1] + [1] * len(literals))
    return total


def always(model: Model, rule: str) -> int:
    """A new helper that holds."""
    (true,) = model.helpers(1)
    model.many([[true]], [1], [1], rule, lambda _: ())
    return true
