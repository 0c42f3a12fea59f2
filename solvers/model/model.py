"""The rule model: Boolean variables, under counts and higher constraints.

Variables are numbered from 1, and a literal is a variable or its negative, as in DIMACS. The first
`shown` variables make up the answer; the rest are helpers. Count k says that between `lows[k]` and
`highs[k]` of `literals[ends[k]:ends[k + 1]]` hold.
"""

from array import array
from bisect import bisect_right
from collections.abc import (
    Callable,
    Container,
    Generator,
    Hashable,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from itertools import chain, compress, pairwise, repeat
from operator import attrgetter, gt, sub
from typing import Any, NamedTuple

from . import validation
from .bulk import Counts, even_counts, grouped_counts, loop_degrees, shared_values
from .constraints import (
    AllDifferent,
    Automaton,
    Connected,
    Constraint,
    IntArray,
    Integer,
    Loop,
    Network,
    OnGraph,
    OnIntegers,
    Place,
    Regions,
    Route,
    Sum,
    Table,
    Tag,
    alphabet_of,
    as_integer,
)
from .machines import Machine

# The true variables of each answer, as a search finds them.
Assignments = Generator[Iterable[int], None, None]
Count = tuple[list[int], int, int]
# The places of a run of counts, or a function from the number of one in the run to its places.
Places = tuple[Place, ...] | Callable[[int], tuple[Place, ...]]
COUNTS_PER_TICK = 4096
# The list that holds each kind of constraint but counts, in the order of their numbers.
LISTS = {
    Constraint.CONNECTED: "pieces",
    Constraint.ROUTE: "routes",
    Constraint.LOOP: "loops",
    Constraint.REGIONS: "areas",
    Constraint.AUTOMATON: "automata",
    Constraint.ALL_DIFFERENT: "differences",
    Constraint.SUM: "sums",
    Constraint.TABLE: "tables",
}
lists_of = attrgetter(*LISTS.values())
GROWING = ("literals", "ends", "lows", "highs", "_runs", "_sources", "relayed", *LISTS.values())


def no_tick() -> None:
    """For work that has no deadline to watch."""


class Grouped(NamedTuple):
    """The places of a run of counts, in which those up to each end have the next of the places."""

    places: Sequence[tuple[Place, ...]]
    ends: Sequence[int]

    def __call__(self, number: int) -> tuple[Place, ...]:
        return self.places[bisect_right(self.ends, number)]


class Model:
    """A puzzle's rules, as constraints on Boolean variables.

    Each constraint names the rule that it comes from, and may name the cells at which that rule
    applies. Constraints that name the same rule and cells count as one clue. A constraint
    that makes no sense raises InputError as it is added.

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
        *,
        checked: bool = True,
    ) -> None:
        # The compiled engine takes a model on trust, so only tested code may skip the checks.
        self.checked = checked
        self.shown = self.variables = validation.number_of_variables(shown, 0) if checked else shown
        self.places, self.tick = places, tick
        self.literals, self.ends = array("i"), array("i", [0])
        self.lows, self.highs = array("i"), array("i")
        self.pieces: list[Connected] = []
        self.routes: list[Route] = []
        self.loops: list[Loop] = []
        self.areas: list[Regions] = []
        self.automata: list[Automaton] = []
        self.differences: list[AllDifferent] = []
        self.sums: list[Sum] = []
        self.tables: list[Table] = []
        self.relayed: list[range] = []
        # For a family to remember what its helpers stand for, between its rules and its techniques.
        self.notes: dict[Hashable, Any] = {}
        # If it was lowered, the model as it was stated, whose route an answer is read from.
        self.stated: Model | None = None
        # Runs of counts: where each begins, and its rule and places.
        self._runs: list[int] = []
        self._sources: list[tuple[str, Places]] = []

    def __getstate__(self) -> dict[str, object]:
        return dict(vars(self), places=None, tick=no_tick, _sources=[], notes={}, stated=None)

    def copy(self, tick: Callable[[], None] = no_tick, places: Places | None = None) -> "Model":
        """A model with the same constraints, to which more can be added."""
        twin = object.__new__(Model)
        fields = vars(twin)
        fields.update(vars(self), tick=tick, places=places or self.places, notes=dict(self.notes))
        for name in GROWING:
            fields[name] = fields[name][:]
        return twin

    def helpers(self, number: int, *, relayed: bool = False) -> range:
        """New variables that are no part of the answer, and so never multiply solutions.

        Those that carry findings from one clue to another are `relayed`. Grades then count that as
        a move, where otherwise a whole chain of them would come for free.
        """
        if self.checked:
            validation.number_of_variables(number, self.variables)
        self.variables += number
        fresh = range(self.variables - number + 1, self.variables + 1)
        if relayed:
            self.relayed.append(fresh)
        return fresh

    def count(self, literals: Sequence[int], low: int, high: int, rule: str, *at: Place) -> None:
        """Between `low` and `high` of these literals hold. A variable may stand only once."""
        if self.checked:
            literals, low, high = validation.count(literals, low, high, rule, self.variables)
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
        if self.checked:
            distinct = dict.fromkeys(validation.known(literals, rule, self.variables))
            if any(-literal in distinct for literal in distinct):
                return
            literals = list(distinct)
        self.count(literals, 1, len(literals), rule, *at)

    def each(
        self, size: int, literals: Sequence[int], low: int, high: int, rule: str, at: Places = ()
    ) -> None:
        """A count for every `size` literals in a row: the quick way to add many."""
        if self.checked:
            groups = validation.groups(literals, size, rule)
            self.many(groups, [low] * len(groups), [high] * len(groups), rule, at)
            return
        self.extend(even_counts(size, literals, low, high), rule, at)

    def many(
        self,
        groups: Sequence[Sequence[int]],
        lows: list[int],
        highs: list[int],
        rule: str,
        at: Places = (),
    ) -> None:
        """A count for each group."""
        if self.checked:
            groups, lows, highs = validation.counts(groups, lows, highs, rule, self.variables)
        self.extend(grouped_counts(groups, lows, highs), rule, at)

    def extend(self, counts: Counts, rule: str, at: Places = ()) -> None:
        """Add the counts that a compiled builder made, which nothing checks."""
        self.tick()
        self._runs.append(len(self.lows))
        self._sources.append((rule, at))
        counts.append_to(self.literals, self.ends, self.lows, self.highs)

    def connected(
        self,
        literals: Mapping[Place, int],
        edges: Iterable[tuple[Place, Place]],
        rule: str,
        *at: Place,
        size: int = 0,
    ) -> None:
        """The vertices whose literals hold are joined by edges into one piece, or none holds.

        If `size` is given, the piece has just so many vertices.
        """
        if self.checked:
            validation.known(literals.values(), rule, self.variables)
            edges = validation.edges(literals, edges, rule)
        if size:
            self.many([list(literals.values())], [size], [size], rule, lambda _: at)
        if literals:
            held, network = array("i", literals.values()), Network.joining(literals, edges)[0]
            size = size if 0 < size <= len(held) else 0
            self.pieces.append(Connected(held, network, Tag(rule, at), size=size))

    def regions(
        self,
        literals: Mapping[Place, int],
        edges: Iterable[tuple[Place, Place]],
        low: int,
        high: int,
        rule: str,
        *at: Place,
    ) -> None:
        """Each connected group of the vertices whose literals hold has `low` to `high` of them."""
        if self.checked:
            _, low, high = validation.count(literals.values(), low, high, rule, self.variables)
            edges = validation.edges(literals, edges, rule)
        if literals:
            held, network = array("i", literals.values()), Network.joining(literals, edges)[0]
            self.areas.append(Regions(held, network, max(low, 1), max(high, 0), Tag(rule, at)))

    def loop(
        self, literals: Mapping[Place, int], edges: Iterable[tuple[Place, Place, int]], rule: str
    ) -> None:
        """The edges whose variables hold form one loop, through just the vertices whose literals
        hold. Each edge is two vertices and a variable. A loop is never empty.
        """
        if self.checked:
            edges = validation.simple_graph(list(literals), edges, rule, self.variables)
            every = [*literals.values(), *(variable for _, _, variable in edges)]
            validation.distinct(every, rule, self.variables)
        (network, variables), points = Network.joining(literals, edges), list(literals)
        add_loop(self, network, array("i", literals.values()), variables, rule, points.__getitem__)

    def integer(
        self, values: Iterable[int], rule: str, *at: Place, literals: Sequence[int] | None = None
    ) -> Integer:
        """A number that is one of these values. Each value has a literal: a new helper, unless
        `literals` gives them.
        """
        values = values if isinstance(values, range) else tuple(values)
        literals = self.helpers(len(values)) if literals is None else literals
        if self.checked:
            values, literals = validation.integer(values, literals, rule)
        self.count(literals, 1, 1, rule, *at)
        return Integer(values, literals)

    def integers_in(self, terms: Iterable[Integer | int], rule: str) -> list[Integer]:
        integers = [term if isinstance(term, Integer) else as_integer(term) for term in terms]
        if self.checked:
            validation.integers(integers, rule, self.variables)
        return integers

    def all_different(self, integers: Iterable[Integer | int], rule: str, *at: Place) -> None:
        """No two have the same value. Here and below, a literal may stand for a 0 or a 1."""
        self.differences.append(AllDifferent(self.integers_in(integers, rule), Tag(rule, at)))

    def sum(
        self,
        integers: Iterable[Integer | int],
        low: int,
        high: int,
        rule: str,
        *at: Place,
        weights: Iterable[int] | None = None,
        different: bool = False,
    ) -> None:
        """They add up to between `low` and `high`, each times its weight. They may also have to be
        `different`, which is far stronger said here than by itself.
        """
        terms = self.integers_in(integers, rule)
        times = (1,) * len(terms) if weights is None else tuple(weights)
        if self.checked:
            times, low, high = validation.weighted(terms, times, low, high, rule)
        self.sums.append(Sum(terms, times, low, high, Tag(rule, at), different))

    def table(
        self,
        integers: Iterable[Integer | int],
        rows: Iterable[Iterable[int]],
        rule: str,
        *at: Place,
    ) -> None:
        """Their values are one of these rows."""
        terms, listed = self.integers_in(integers, rule), tuple(map(tuple, rows))
        if self.checked:
            listed = validation.rows(terms, listed, rule)
        self.tables.append(Table(terms, listed, Tag(rule, at)))

    def automaton(
        self, integers: Iterable[Integer | int], machine: Machine, rule: str, *at: Place
    ) -> None:
        """Their values, in order, take the machine to a state that it accepts."""
        terms = self.integers_in(integers, rule)
        alphabet = shared_values(terms) or alphabet_of(terms)
        transitions = machine.transitions(alphabet, len(terms), self.tick)
        self.automata.append(Automaton(terms, transitions, Tag(rule, at)))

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
        if self.checked:
            edges = validation.route(vertices, edges, start, sides, rule, self.variables)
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
        begins, before = len(self.lows), self.variables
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
        degrees, own = range(begins, len(self.lows)), range(before + 1, self.variables + 1)
        self.routes.append(Route(vertices, out, first, sides, Tag(rule), degrees, shape, own))

    def literals_of(self, number: int) -> list[int]:
        return self.literals[self.ends[number] : self.ends[number + 1]].tolist()

    def variables_of(self, number: int) -> list[int]:
        """The variables of any constraint, numbered as for `tag`."""
        if number < len(self.lows):
            return list(map(abs, self.literals_of(number)))
        if isinstance(other := self.other(number), OnGraph):
            return list(other.variables())
        return list(dict.fromkeys(abs(v) for each in other.integers for v in each.literals))

    def other(self, number: int) -> OnGraph | OnIntegers:
        """A constraint that is no count."""
        number -= len(self.lows)
        for name in LISTS.values():
            some: list[OnGraph | OnIntegers] = getattr(self, name)
            if number < len(some):
                return some[number]
            number -= len(some)
        raise IndexError(number)

    def counts(self) -> Iterator[Count]:
        """Each count as (literals, low, high)."""
        literals, ends = self.literals.tolist(), self.ends
        for first in range(0, len(self.lows), COUNTS_PER_TICK):
            self.tick()
            some = slice(first, first + COUNTS_PER_TICK + 1)
            spans = zip(pairwise(ends[some]), self.lows[some], self.highs[some], strict=False)
            yield from [(literals[at:end], low, high) for (at, end), low, high in spans]

    def tag(self, number: int) -> Tag:
        """The tag of a constraint. Counts are numbered first, then the others by kind."""
        if number >= len(self.lows):
            return self.other(number).tag
        run = bisect_right(self._runs, number) - 1
        rule, at = self._sources[run]
        places = at(number - self._runs[run]) if callable(at) else at or self.places_in(number)
        return Tag(rule, places)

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
        shown = [abs(v) for v in self.literals_of(number) if abs(v) <= self.shown]
        if len(shown) == 1:
            return self.places(shown[0])
        return tuple(dict.fromkeys(chain.from_iterable(map(self.places, shown))))

    def __len__(self) -> int:
        return len(self.lows) + sum(map(len, lists_of(self)))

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
        used = list(compress(LISTS, lists_of(self)))
        return frozenset([*used, Constraint.COUNT] if len(self.lows) > own else used)

    @property
    def is_one_route(self) -> bool:
        """Whether there is nothing but a route, whose edges are the whole answer."""
        if len(self.routes) != 1 or self.kinds != {Constraint.ROUTE}:
            return False
        (route,) = self.routes
        edges = sum(map(len, route.edges)) // 2
        return edges == self.variables == self.shown + len(route.helpers)

    def free_variables(self) -> list[int] | None:
        """If there is nothing but at most one route: the variables of the answer that it leaves."""
        if self.routes[1:] or self.kinds - {Constraint.ROUTE}:
            return None
        if self.is_one_route:
            return []
        used = {variable for route in self.routes for _, _, variable in route.pairs()}
        return [variable for variable in range(1, self.shown + 1) if variable not in used]


def add_loop(
    model: Model,
    network: Network,
    held: IntArray,
    edges: IntArray,
    rule: str,
    place: Callable[[int], Place],
) -> None:
    """A loop in flat arrays, which nothing checks. `place` gives that of a vertex."""
    begins, vertices = len(model.lows), range(len(held))

    def at(count: int) -> tuple[Place, ...]:
        return (place(bisect_right(vertices, count, key=lambda v: 2 * network.first[v] + v) - 1),)

    model.extend(loop_degrees(network, held, edges), rule, at)
    model.many([held], [1], [len(held)], rule, lambda _: ())
    model.loops.append(Loop(held, network, edges, Tag(rule), range(begins, len(model.lows))))


def restricted(whole: Model, numbers: Iterable[int]) -> Model:
    """These constraints alone, on the same variables. Fences rest on other rules, so they go."""
    part, others = Model(whole.shown, whole.places, checked=False), []
    part.helpers(whole.variables - whole.shown)
    for number in numbers:
        if number >= len(whole.lows):
            others.append(whole.other(number))
        else:
            (rule, at), literals = whole.tag(number), whole.literals_of(number)
            part.count(literals, whole.lows[number], whole.highs[number], rule, *at)
    for name in LISTS.values() if others else ():
        own = set(map(id, getattr(whole, name)))
        setattr(part, name, [each for each in others if id(each) in own])
    part.pieces = [piece._replace(fences=None, apart=()) for piece in part.pieces]
    part.routes = [route._replace(degrees=range(0)) for route in part.routes]
    return part


def tagged(
    model: Model, rules: Container[str], wholly: Container[str]
) -> Iterator[tuple[str, tuple[Place, ...], int, int]]:
    """The counts of some rules, as stretches that have one tag: its two parts, and their two ends.

    Those of the rules in `wholly` come with no places.
    """
    spans = list(pairwise([*model._runs, len(model.lows)]))
    for (rule, at), (begin, end) in zip(model._sources, spans, strict=False):
        if rule in rules and isinstance(at, Grouped):
            ends = [begin + each for each in at.ends]
            yield from zip(repeat(rule), at.places, [begin, *ends], ends, strict=False)
        elif rule in wholly and rule not in rules:
            yield rule, (), begin, end
        elif rule in rules:
            for n in range(begin, end):
                yield rule, at(n - begin) if callable(at) else at or model.places_in(n), n, n + 1
