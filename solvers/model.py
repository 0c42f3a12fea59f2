"""The rule model: Boolean variables, under counts, connected pieces and routes.

Variables are numbered from 1, and a literal is a variable or its negative, as in DIMACS. The first
`shown` variables make up the answer; the rest are helpers. Count k says that between `lows[k]` and
`highs[k]` of `literals[ends[k]:ends[k + 1]]` hold.
"""

from array import array
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, chain
from operator import gt, sub
from typing import Any, NamedTuple

from .words import Word

# A cell, or a vertex of a graph.
Place = Any
Count = tuple[list[int], int, int]
# The places of a run of counts, or a function from the number of one in the run to its places.
Places = tuple[Place, ...] | Callable[[int], tuple[Place, ...]]
COUNTS_PER_TICK = 4096


def no_tick() -> None:
    """For work that has no deadline to watch."""


class Constraint(Word):
    COUNT = "count"
    CONNECTED = "connected"
    ROUTE = "route"


class Tag(NamedTuple):
    """Where a constraint comes from: the name of a rule, and the places at which it applies."""

    rule: str
    places: tuple[Place, ...] = ()


class Network(NamedTuple):
    """A graph in flat arrays: the neighbours of v are `target[first[v]:first[v + 1]]`."""

    first: Any
    target: Any

    @classmethod
    def of(cls, neighbours: Sequence[Sequence[int]]) -> "Network":
        first = array("i", accumulate(map(len, neighbours), initial=0))
        return cls(first, array("i", chain.from_iterable(neighbours)))

    def lists(self) -> list[list[int]]:
        target, first = self.target.tolist(), self.first
        return [target[first[v] : first[v + 1]] for v in range(len(first) - 1)]


class Connected(NamedTuple):
    """The vertices whose literals hold form one piece."""

    literals: Any
    network: Network
    tag: Tag
    # Where the rules in `apart` keep the vertices that are left out from touching, the piece is
    # split exactly when those vertices form a loop in this graph. Its last vertex is the outside.
    fences: Network | None = None
    apart: tuple[Tag, ...] = ()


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

    def pairs(self) -> Iterator[tuple[int, int, int]]:
        """Each edge once: its two vertices and its variable."""
        return ((a, b, v) for a, out in enumerate(self.edges) for b, v in out.items() if a < b)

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


class Model:
    """A puzzle's rules, as constraints on Boolean variables.

    Each constraint names the rule that it comes from, and may name the cells at which that rule
    applies. Constraints that name the same rule and cells count as one clue.

    >>> model = Model(3)
    >>> model.count([1, 2, -3], 1, 2, "some")
    >>> list(model.counts())
    [([1, 2, -3], 1, 2)]
    """

    def __init__(
        self,
        shown: int,
        places: Callable[[int], tuple[Place, ...]] = lambda variable: (variable,),
        tick: Callable[[], None] = no_tick,
    ) -> None:
        self.shown = self.variables = shown
        self.places, self.tick = places, tick
        self.literals, self.ends = array("i"), array("i", [0])
        self.lows, self.highs = array("i"), array("i")
        self.pieces: list[Connected] = []
        self.routes: list[Route] = []
        # For a family to remember what its helpers stand for, between its rules and its techniques.
        self.notes: dict[Any, Any] = {}
        # Runs of counts: where each begins, and its rule and places.
        self._runs: list[int] = []
        self._sources: list[tuple[str, Places]] = []

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"places": None, "tick": no_tick, "_sources": []}

    def helpers(self, number: int) -> range:
        """New variables that are no part of the answer, and so never multiply solutions."""
        self.variables += number
        return range(self.variables - number + 1, self.variables + 1)

    def count(self, literals: Sequence[int], low: int, high: int, rule: str, *at: Place) -> None:
        """Between `low` and `high` of these literals hold. A variable may stand only once."""
        number = len(self.lows)
        if not number % COUNTS_PER_TICK:
            self.tick()
        self._runs.append(number)
        self._sources.append((rule, at))
        self.literals.extend(literals)
        self.ends.append(len(self.literals))
        self.lows.append(low)
        self.highs.append(high)

    def clause(self, literals: Sequence[int], rule: str, *at: Place) -> None:
        """At least one of these literals holds."""
        self.count(literals, 1, len(literals), rule, *at)

    def each(
        self, size: int, literals: Sequence[int], low: int, high: int, rule: str, at: Places = ()
    ) -> None:
        """A count for every `size` literals in a row: the quick way to add many."""
        self.tick()
        number, end = len(literals) // size, len(self.literals)
        self._runs.append(len(self.lows))
        self._sources.append((rule, at))
        self.literals.extend(literals)
        self.ends.fromlist(list(range(end + size, end + number * size + 1, size)))
        self.lows.extend(array("i", [low]) * number)
        self.highs.extend(array("i", [high]) * number)

    def many(
        self,
        groups: Sequence[Sequence[int]],
        lows: list[int],
        highs: list[int],
        rule: str,
        at: Places = (),
    ) -> None:
        """A count for each group."""
        self.tick()
        self._runs.append(len(self.lows))
        self._sources.append((rule, at))
        self.literals.fromlist(list(chain.from_iterable(groups)))
        self.ends.fromlist(list(accumulate(map(len, groups), initial=self.ends.pop())))
        self.lows.fromlist(lows)
        self.highs.fromlist(highs)

    def connected(
        self, literals: Mapping[Hashable, int], edges: Iterable[tuple[Any, Any]], rule: str
    ) -> None:
        """The vertices whose literals hold are joined by edges into one piece, or none holds."""
        number = {vertex: at for at, vertex in enumerate(literals)}
        neighbours: list[list[int]] = [[] for _ in number]
        for a, b in edges:
            neighbours[number[a]].append(number[b])
            neighbours[number[b]].append(number[a])
        network = Network.of(neighbours)
        self.pieces.append(Connected(array("i", literals.values()), network, Tag(rule)))

    def route(
        self,
        vertices: Sequence[Place],
        edges: Iterable[tuple[Place, Place, int]],
        rule: str,
        start: Place = None,
        sides: Sequence[int] | None = None,
        shape: tuple[int, int] | None = None,
    ) -> None:
        """The edges whose variables hold form one cycle through every vertex, or one path from
        `start`. Each edge is two vertices and a variable. If every edge joins side 0 to side 1,
        `sides` may give each vertex's. For cells, `shape` may give the board's size.
        """
        number = {vertex: at for at, vertex in enumerate(vertices)}
        out: list[dict[int, int]] = [{} for _ in vertices]
        for a, b, variable in edges:
            if not variable % COUNTS_PER_TICK:
                self.tick()
            out[number[a]][number[b]] = out[number[b]][number[a]] = variable
        first, size = None if start is None else number[start], len(out)
        if first is not None and size == 1:
            return
        surplus = 2 * list(sides).count(sides[first or 0]) - size if sides else 0
        begins = len(self.lows)
        if sides and surplus != (size % 2 if first is not None else 0):
            self.clause([], "parity")
        if first is not None:
            last_side = sides[first] ^ (1 - size % 2) if sides else None
            ends = [v for v in range(size) if v != first and (not sides or sides[v] == last_side)]
            out.append(dict(zip([first, *ends], self.helpers(1 + len(ends)), strict=True)))
            for vertex, variable in out[size].items():
                out[vertex][size] = variable
        for vertex, place in enumerate(vertices):
            self.count(list(out[vertex].values()), 2, 2, "degree", place)
        if first is not None:
            tie, *finishes = out[size].values()
            self.clause([tie], "degree", start)
            self.count(finishes, 1, 1, "finish")
        degrees = range(begins, len(self.lows))
        self.routes.append(Route(vertices, out, first, sides, Tag(rule), degrees, shape))

    def literals_of(self, number: int) -> list[int]:
        return self.literals[self.ends[number] : self.ends[number + 1]].tolist()

    def variables_of(self, number: int) -> list[int]:
        """The variables of any constraint, numbered as for `tag`."""
        if number < len(self.lows):
            return list(map(abs, self.literals_of(number)))
        if (number := number - len(self.lows)) < len(self.pieces):
            return list(map(abs, self.pieces[number].literals))
        return [variable for _, _, variable in self.routes[number - len(self.pieces)].pairs()]

    def counts(self) -> Iterator[Count]:
        """Each count as (literals, low, high)."""
        literals, ends = self.literals.tolist(), self.ends
        for at, end, low, high in zip(ends, ends[1:], self.lows, self.highs, strict=False):
            yield literals[at:end], low, high

    def tag(self, number: int) -> Tag:
        """The tag of a constraint. Counts are numbered first, then pieces, then routes."""
        if number >= len(self.lows):
            others: list[Connected | Route] = [*self.pieces, *self.routes]
            return others[number - len(self.lows)].tag
        run = bisect_right(self._runs, number) - 1
        rule, at = self._sources[run]
        return Tag(
            rule, at(number - self._runs[run]) if callable(at) else at or self.places_in(number)
        )

    def cited(self, numbers: Iterable[int]) -> tuple[Tag, ...]:
        """The rules that an argument from these constraints rests on, each once."""
        tags: dict[Tag, None] = {}
        for number in numbers:
            tags[self.tag(number)] = None
            if 0 <= (piece := number - len(self.lows)) < len(self.pieces):
                tags |= dict.fromkeys(self.pieces[piece].apart)
        return tuple(tags)

    def rule_of(self, count: int) -> str:
        return self._sources[bisect_right(self._runs, count) - 1][0]

    def places_in(self, number: int) -> tuple[Place, ...]:
        shown = (abs(v) for v in self.literals_of(number) if abs(v) <= self.shown)
        return tuple(dict.fromkeys(chain.from_iterable(map(self.places, shown))))

    def __len__(self) -> int:
        return len(self.lows) + len(self.pieces) + len(self.routes)

    @property
    def impossible(self) -> bool:
        """Whether some count cannot be met even by itself."""
        sizes = map(sub, self.ends[1:], self.ends)
        crossed = any(map(gt, self.lows, self.highs)) or min(self.highs, default=0) < 0
        return crossed or any(map(gt, self.lows, sizes))

    @property
    def kinds(self) -> frozenset[Constraint]:
        """The kinds of constraint in use. A route's own counts are part of the route."""
        own = sum(len(route.degrees) for route in self.routes)
        used = (len(self.lows) > own, self.pieces, self.routes)
        return frozenset(kind for kind, some in zip(Constraint, used, strict=True) if some)

    @property
    def is_one_route(self) -> bool:
        return len(self.routes) == 1 and self.kinds == {Constraint.ROUTE}
