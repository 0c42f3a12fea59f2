"""The constraints of a rule model, other than counts, as plain records."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from ..states import Word
from .machines import Transitions

# A cell, or a vertex of a graph.
Place = Any
# Two vertices, and perhaps a variable.
Edge = tuple[Place, Place] | tuple[Place, Place, int]
IntArray: TypeAlias = "array[int]"
BITS = (0, 1)


class Constraint(Word):
    COUNT = "count"
    CONNECTED = "connected"
    ROUTE = "route"
    LOOP = "loop"
    REGIONS = "regions"
    AUTOMATON = "automaton"
    ALL_DIFFERENT = "all_different"
    SUM = "sum"
    TABLE = "table"
    # No part of a model, but a problem of its own: see planning/.
    PLAN = "plan"


BASIC = (Constraint.COUNT, Constraint.CONNECTED, Constraint.ROUTE)
# These speak of a whole graph, so a solver may leave them out and be given cuts.
OF_GRAPHS = (Constraint.CONNECTED, Constraint.ROUTE, Constraint.LOOP, Constraint.REGIONS)
# Or they may be stated in full, in one of these ways.
IN_FULL = ("ranks", "flow")
OF_INTEGERS = (Constraint.AUTOMATON, Constraint.ALL_DIFFERENT, Constraint.SUM, Constraint.TABLE)


class Tag(NamedTuple):
    """Where a constraint comes from: the name of a rule, and the places at which it applies."""

    rule: str
    places: tuple[Place, ...] = ()


class Network(NamedTuple):
    """A graph in flat arrays: the neighbours of v are `target[first[v]:first[v + 1]]`."""

    first: IntArray
    target: IntArray

    @classmethod
    def of(cls, neighbours: Sequence[Sequence[int]]) -> "Network":
        first = array("i", accumulate(map(len, neighbours), initial=0))
        return cls(first, array("i", chain.from_iterable(neighbours)))

    @classmethod
    def joining(
        cls, vertices: Iterable[Place], edges: Iterable[Edge]
    ) -> tuple["Network", IntArray]:
        """With the third item of each edge, if edges have one, in the order of the targets."""
        number = {vertex: at for at, vertex in enumerate(vertices)}
        neighbours: list[list[int]] = [[] for _ in number]
        labels: list[list[int]] = [[] for _ in number]
        for a, b, *label in edges:
            for one, other in ((number[a], number[b]), (number[b], number[a])):
                neighbours[one].append(other)
                labels[one] += label
        return cls.of(neighbours), array("i", chain.from_iterable(labels))

    def lists(self) -> list[list[int]]:
        target, first = self.target.tolist(), self.first
        return [target[first[v] : first[v + 1]] for v in range(len(first) - 1)]


class Connected(NamedTuple):
    """The vertices whose literals hold form one piece."""

    literals: IntArray
    network: Network
    tag: Tag
    # Where the rules in `apart` keep the vertices that are left out from touching, the piece is
    # split exactly when those vertices form a loop in this graph. Its last vertex is the outside.
    fences: Network | None = None
    apart: tuple[Tag, ...] = ()
    # If not 0: the number of its vertices, which a count with the same tag also says.
    size: int = 0

    def variables(self) -> Iterable[int]:
        return map(abs, self.literals)


class Route(NamedTuple):
    """The edges whose variables hold form one cycle through every vertex.

    A path is closed into a cycle by a last vertex, the end, which is tied to the start and may be
    joined to each vertex that could finish the path. So backends need only know cycles.
    """

    places: Sequence[Place]
    # For each vertex, the variable of its edge to each neighbour.
    edges: list[dict[int, int]]
    start: int | None
    # In a bipartite graph, the side of each vertex but the end.
    sides: Sequence[int] | None
    tag: Tag
    # The counts that are part of it: two edges at each vertex, and parity.
    degrees: range
    # If the places are cells: the width and height of their board.
    shape: tuple[int, int] | None
    # The helpers that it made for the edges to the end.
    helpers: range

    def pairs(self) -> Iterator[tuple[int, int, int]]:
        """Each edge once: its two vertices and its variable."""
        return ((a, b, v) for a, out in enumerate(self.edges) for b, v in out.items() if a < b)

    def variables(self) -> Iterable[int]:
        return (variable for _, _, variable in self.pairs())

    def variables_along(self, order: Sequence[int]) -> list[int]:
        """The edges of the cycle that visits the vertices in this order."""
        return [self.edges[order[step - 1]][vertex] for step, vertex in enumerate(order)]

    def visits(self, true: Iterable[int]) -> tuple[Place, ...]:
        """The places in order: from the start, or from the first place to its lesser neighbour."""
        chosen, size = set(true), len(self.places)
        order, before = [self.start or 0], -1
        while len(order) < size:
            out = self.edges[order[-1]].items()
            step = min(b for b, v in out if v in chosen and b != before and b < size)
            before = order[-1]
            order.append(step)
        return tuple([self.places[vertex] for vertex in order])


class Loop(NamedTuple):
    """The edges whose variables hold form one loop, through the vertices whose literals hold."""

    literals: IntArray
    network: Network
    # The variable of each edge, in the order of the network's targets.
    edges: IntArray
    tag: Tag
    # The counts that are part of it: two edges or none at each vertex, and some vertex.
    degrees: range

    def pairs(self) -> Iterator[tuple[int, int, int]]:
        """Each edge once: its two vertices and its variable."""
        first, target = self.network
        for a in range(len(self.literals)):
            arcs = range(first[a], first[a + 1])
            yield from ((a, target[arc], self.edges[arc]) for arc in arcs if a < target[arc])

    def variables(self) -> Iterable[int]:
        return dict.fromkeys(chain(map(abs, self.literals), self.edges))


class Regions(NamedTuple):
    """Each connected group of the vertices whose literals hold has from `low` to `high` of them.

    With `walls`, a variable for each edge as for a loop, an edge joins only if its wall does not
    hold. Regions on the two sides of a wall then differ in size, and none has a `barred` size.
    """

    literals: IntArray
    network: Network
    low: int
    high: int
    tag: Tag
    walls: "IntArray | None" = None
    barred: frozenset[int] = frozenset()

    def variables(self) -> Iterable[int]:
        return dict.fromkeys(chain(map(abs, self.literals), self.walls or ()))


class Integer(NamedTuple):
    """One of some values. Each has a literal, and a count of the model lets just one hold."""

    values: Sequence[int]
    literals: Sequence[int]

    def equals(self, value: int) -> int | None:
        """The literal of a value, or None if it can never have it."""
        return self.literals[self.values.index(value)] if value in self.values else None


@lru_cache(2**14)
def as_integer(literal: int) -> Integer:
    """It is 1 if it holds, and 0 if not."""
    return Integer(BITS, (-literal, literal))


@lru_cache(1024)
def bits(variables: range) -> list[Integer]:
    return list(map(as_integer, variables))


def alphabet_of(integers: Sequence[Integer]) -> Sequence[int]:
    domains = set(map(itemgetter(0), integers))
    return domains.pop() if len(domains) == 1 else tuple(sorted(set().union(*domains)))


class AllDifferent(NamedTuple):
    integers: Sequence[Integer]
    tag: Tag
    # If not empty: their values are one of these sets. The counts with its tag say just that too.
    sets: Sequence[Sequence[int]] = ()


class Sum(NamedTuple):
    """The integers, each times its weight, add up to between `low` and `high`."""

    integers: Sequence[Integer]
    weights: tuple[int, ...]
    low: int
    high: int
    tag: Tag
    # Whether they also differ. Said together, the two rule out far more than each alone.
    different: bool = False


class Table(NamedTuple):
    """The values of the integers are one of the rows."""

    integers: Sequence[Integer]
    rows: tuple[tuple[int, ...], ...]
    tag: Tag


class Automaton(NamedTuple):
    """The values of the integers, in order, take a machine to a state that it accepts."""

    integers: Sequence[Integer]
    transitions: Transitions
    tag: Tag


OnGraph = Connected | Route | Loop | Regions
OnIntegers = AllDifferent | Sum | Table | Automaton
