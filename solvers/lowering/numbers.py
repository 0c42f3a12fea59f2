"""Constraints on integers: a table or a sum as an automaton, and that and the rest as counts."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, combinations, groupby, product
from math import comb, prod
from operator import attrgetter, mul
from typing import TypeVar

from ..model.bulk import Counts, shared_values
from ..model.constraints import AllDifferent, Automaton, Sum, Table, Tag, alphabet_of
from ..model.diagrams import Diagram
from ..model.machines import Machine, row_machine
from ..model.model import Grouped, Model
from .adders import is_wide, sum_as_adders

C = TypeVar("C", AllDifferent, Sum)
MOST_SETS, MOST_TUPLES, MOST_VALUES_TRACKED = 5000, 100_000, 12


def add(model: Model, counts: Counts, tags: Sequence[Tag], ends: Sequence[int]) -> None:
    """The counts of several constraints of one rule, with where those of each end."""
    model.extend(counts, tags[0].rule, Grouped([tag.places for tag in tags], ends))


def by_rule(constraints: list[C]) -> Iterator[list[C]]:
    return (list(same) for _, same in groupby(constraints, attrgetter("tag.rule")))


def lower_differences(model: Model, differences: list[AllDifferent]) -> None:
    """Each value is taken at most once; and exactly once, if there is none to spare."""
    for same in by_rule(differences):
        counts = Counts()
        ends = [counts.add_by_value(each.integers) for each in same]
        add(model, counts, [each.tag for each in same], ends)


def lower_automaton(model: Model, automaton: Automaton) -> None:
    diagram = Diagram(automaton)
    counts = diagram.as_clauses(model.helpers(diagram.number_landings()).start)
    add(model, counts, [automaton.tag], [counts.number])


def follow(model: Model, constraint: Sum | Table, machine: Machine) -> None:
    model.automaton(constraint.integers, machine, constraint.tag.rule, *constraint.tag.places)


def lower_table(model: Model, table: Table) -> None:
    """For two integers, a value of each needs one of the other's that goes with it."""
    integers, rows, (rule, places) = table
    variables = [set(map(abs, each.literals)) for each in integers]
    if len(integers) != 2 or not variables[0].isdisjoint(variables[1]):
        follow(model, table, row_machine(rows))
        return
    clauses = [
        [-integers[side].literals[own], *map(integers[1 - side].literals.__getitem__, others)]
        for side, own, others in supports(rows, integers[0].values, integers[1].values)
    ]
    first, second = integers
    clauses += [
        [-first.literals[a], -second.literals[b]]
        for a, b in few_clashes(rows, first.values, second.values)
    ]
    model.many(clauses, [1] * len(clauses), list(map(len, clauses)), rule, lambda _: places)


@lru_cache(1024)
def few_clashes(
    rows: tuple[tuple[int, ...], ...], *domains: Sequence[int]
) -> list[tuple[int, int]]:
    """The pairs that are barred, if they are few. They make far shorter reasons."""
    allowed, pairs = set(rows), product(*map(enumerate, domains))
    barred = [(a, b) for (a, one), (b, other) in pairs if (one, other) not in allowed]
    return barred if len(barred) <= sum(map(len, domains)) else []


@lru_cache(1024)
def supports(
    rows: tuple[tuple[int, ...], ...], *domains: Sequence[int]
) -> list[tuple[int, int, list[int]]]:
    """Each value that not all of the other's go with: its side, and its and their places."""
    found = []
    for side in (0, 1):
        pairs, others = {(row[side], row[1 - side]) for row in rows}, domains[1 - side]
        for at, value in enumerate(domains[side]):
            fitting = [n for n, other in enumerate(others) if (value, other) in pairs]
            found += [(side, at, fitting)] if len(fitting) < len(others) else []
    return found


def lower_sums(model: Model, sums: list[Sum]) -> None:
    """Different digits with a plain sum are one of a few sets, which is quick to follow."""
    for same in by_rule(sums):
        counts, ends = Counts(), []
        for total in same:
            integers, weights, low, high, _, different = total
            values = shared_values(integers) if different else None
            if values and (sets := set_template(values, weights, low, high)):
                counts.add_template(sets[0], integers, model.helpers(sets[1]).start)
            elif is_wide(total):
                sum_as_adders(model, total)
            else:
                sum_as_automaton(model, total)
            ends.append(counts.number)
        add(model, counts, [each.tag for each in same], ends)


@lru_cache(4096)
def set_template(
    values: Sequence[int], weights: tuple[int, ...], low: int, high: int
) -> tuple[Counts, int] | None:
    """Counts on the integers' literals in a row, from 1, and then on a helper for each set."""
    if comb(len(values), size := len(weights)) > MOST_SETS or {*weights} != {1}:
        return None
    sets = [some for some in combinations(values, size) if low <= sum(some) <= high]
    first, counts = size * len(values) + 1, Counts()
    counts.add_all(range(first, first + len(sets)), 1, 1)
    for at, value in enumerate(values, 1):
        lacking = [first + n for n, some in enumerate(sets) if value not in some]
        counts.add_all([*range(at, first, len(values)), *lacking], 1, 1)
    return counts, len(sets)


def sum_as_automaton(model: Model, total: Sum) -> None:
    domains = tuple([each.values for each in total.integers])
    tracked = total.different and len(alphabet_of(total.integers)) <= MOST_VALUES_TRACKED
    follow(model, total, sum_machine(domains, total.weights, total.low, total.high, tracked))
    if total.different and not tracked:
        model.all_different(total.integers, total.tag.rule, *total.tag.places)


def sum_as_table(model: Model, total: Sum) -> None:
    """A row for each set of different digits, or else for each tuple; if they are few enough."""
    integers, weights, low, high, tag, different = total
    domains = [each.values for each in integers]
    if different or prod(map(len, domains)) > MOST_TUPLES:
        lower_sums(model, [total])
        return
    rows = [row for row in product(*domains) if low <= sum(map(mul, weights, row)) <= high]
    model.table(integers, rows, tag.rule, *tag.places)


def sum_as_count(model: Model, total: Sum) -> None:
    """Each term is its least, and a helper for each unit above that. One count adds those up."""
    integers, weights, low, high, (rule, places), different = total
    units, least = list[int](), 0
    for (values, literals), weight in zip(integers, weights, strict=True):
        terms = [weight * value for value in values]
        own = model.helpers(max(terms) - min(terms))
        for level, unit in enumerate(own, min(terms) + 1):
            reaching = [v for v, term in zip(literals, terms, strict=True) if term >= level]
            model.count([-unit, *reaching], 1, 1, rule, *places)
        units, least = [*units, *own], least + min(terms)
    if high < least or low - least > len(units):
        model.clause([], rule, *places)
    else:
        model.count(units, max(low - least, 0), min(high - least, len(units)), rule, *places)
    if different:
        model.all_different(integers, rule, *places)


@lru_cache(4096)
def sum_machine(
    domains: tuple[Sequence[int], ...],
    weights: tuple[int, ...],
    low: int,
    high: int,
    different: bool,
) -> Machine:
    """A state is how many are added, their sum so far and, if they must differ, their values."""
    terms = [[weight * n for n in domain] for weight, domain in zip(weights, domains, strict=True)]
    least, most = ([*accumulate(map(end, terms[::-1]), initial=0)][::-1] for end in (min, max))

    def move(state: tuple[int, int, frozenset[int]], value: int) -> Hashable:
        done, total, used = state
        if done == len(terms) or value in used:
            return None
        total += weights[done] * value
        hopeful = total + least[done + 1] <= high and total + most[done + 1] >= low
        return (done + 1, total, used | {value} if different else used) if hopeful else None

    return Machine((0, 0, frozenset()), move, lambda state: low <= state[1] <= high)
