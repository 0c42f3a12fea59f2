# cython: language_level=3
"""Sets a model up for the backtracker, if its answer is a small grid of digits.

Such a model opens with a count for each cell, which lets just one of the cell's variables hold.
"""

from collections.abc import Callable, Sequence

import cython
from cython import bint, cfunc, int as i32

from ..model.constraints import Automaton, Integer, Sum, Table, alphabet_of
from ..model.machines import row_machine
from ..model.model import Model
from .search import Backtracker

if cython.compiled:
    from cython.cimports.gridwright.solvers.backtracking.domains import Domains
    from cython.cimports.gridwright.solvers.backtracking.filters import (
        House,
        OneOfSets,
        Pair,
        Tally,
        Word,
    )
    from cython.cimports.gridwright.solvers.backtracking.sums import Total
    from cython.cimports.gridwright.solvers.engine.memory import Ints
else:
    from ..engine.memory import Ints
    from .domains import Domains
    from .filters import House, OneOfSets, Pair, Tally, Word
    from .sums import Total

MOST_VALUES, MOST_CELLS, MOST_HELPERS, MOST_WEIGHT = 16, 1000, 500, 2**20


class Unfit(Exception):
    """The model has something that the backtracker does not take."""


def backtracker_for(model: Model, tick: Callable[[], None], seed: int = 0) -> Backtracker | None:
    has_graph = model.pieces or model.routes or model.loops or model.areas
    if has_graph or model.variables - model.shown > MOST_HELPERS:
        return None
    try:
        loader = Loader(model)
        loader.load(model)
    except Unfit:
        return None
    return Backtracker(loader.domains, loader.filters, loader.is_possible, tick, seed)


@cython.final
@cython.cclass
class Loader:
    domains = cython.declare(Domains, visibility="readonly")
    filters: list[object] = cython.declare(list, visibility="readonly")
    is_possible = cython.declare(bint, visibility="readonly")
    values: object
    size: i32
    least: i32
    # For each cell, the last constraint that named it.
    met: Ints
    stamp: i32

    def __init__(self, model: Model) -> None:
        integers = next((each.integers for each in model.differences or model.sums), ())
        self.values = values = integers[0].values if integers else ()
        self.size = len(values)
        if type(values) is not range or values.step != 1 or not 1 < self.size <= MOST_VALUES:
            raise Unfit
        cells: i32 = model.shown // self.size
        if cells * self.size != model.shown or cells > min(MOST_CELLS, len(model.lows)):
            raise Unfit
        self.least, self.filters, self.is_possible = values.start, [], True
        self.domains = Domains(cells, self.size, model.variables - model.shown)
        self.met, self.stamp = self.domains.ints(cells), 0

    @cfunc
    def cells_of(self, integers: Sequence[Integer]) -> list[int]:
        cells = []
        self.stamp += 1
        for integer in integers:
            pair = cython.cast(tuple, integer)
            values, literals = pair[0], pair[1]
            if type(literals) is not range or (values is not self.values and values != self.values):
                raise Unfit
            first: i32 = literals.start - 1
            cell = first // self.size
            if first < 0 or first % self.size or cell >= self.domains.cells or literals.step != 1:
                raise Unfit
            if self.met[cell] == self.stamp:
                raise Unfit
            self.met[cell] = self.stamp
            cells.append(cell)
        if not cells:
            raise Unfit
        return cells

    def load(self, model: Model) -> None:
        """A sum groups its cells by which differ, so all that says so comes first."""
        self.load_counts(model)
        groups = [self.cells_of(differing.integers) for differing in model.differences]
        sums = [(total, self.cells_of(total.integers)) for total in model.sums]
        self.set_apart(groups + [cells for total, cells in sums if total.different])
        for differing, cells in zip(model.differences, groups, strict=True):
            if sets := differing.sets:
                masks = [sum([1 << value - self.least for value in some]) for some in sets]
                self.filters.append(OneOfSets(self.domains, cells, masks))
        for total, cells in sums:
            self.load_sum(total, cells)
        for table in model.tables:
            self.load_table(table)
        for automaton in model.automata:
            self.load_automaton(automaton)

    @cfunc
    def set_apart(self, groups: list[list[int]]) -> bint:
        self.domains.set_apart(groups)
        for cells in groups:
            self.is_possible &= len(cells) <= self.size
            if len(cells) == self.size:
                self.filters.append(House(self.domains, cells))
        return True

    @cfunc
    def load_counts(self, model: Model) -> bint:
        domains, size = self.domains, self.size
        literals, ends = domains.held(model.literals), domains.held(model.ends)
        lows, highs = domains.held(model.lows), domains.held(model.highs)
        shown = domains.cells * size
        for cell in range(domains.cells):
            if ends[cell + 1] != (cell + 1) * size or lows[cell] != 1 or highs[cell] != 1:
                raise Unfit
        for at in range(shown):
            if literals[at] != at + 1:
                raise Unfit
        said_by_sets = {each.tag for each in model.differences if each.sets}
        for number in range(domains.cells, cython.cast(i32, len(model.lows))):
            if said_by_sets and model.tag(number) in said_by_sets:
                continue
            low, high, length = lows[number], highs[number], ends[number + 1] - ends[number]
            self.is_possible &= max(low, 0) <= min(high, length)
            variables, holding = [], []
            for at in range(ends[number], ends[number + 1]):
                index = abs(literals[at]) - 1
                variable = index // size if index < shown else domains.cells + index - shown
                held: i32 = 1 << index % size if index < shown else 2
                held = held if literals[at] > 0 else ~held
                if low == length or not high:
                    self.is_possible &= domains.narrow(variable, held if high else ~held)
                else:
                    variables.append(variable)
                    holding.append(held)
            if variables:
                self.filters.append(Tally(domains, variables, holding, low, high))
        return True

    @cfunc
    def load_sum(self, total: Sum, cells: list[int]) -> bint:
        reach = self.size * sum(map(abs, total.weights))
        if reach > MOST_WEIGHT or 0 in total.weights:
            raise Unfit
        start = self.least * sum(total.weights)
        low = max(min(total.low - start, reach), -reach)
        high = max(min(total.high - start, reach), -reach)
        self.is_possible &= low <= high
        self.filters.append(Total(self.domains, cells, total.weights, low, high))
        return True

    @cfunc
    def load_table(self, table: Table) -> bint:
        integers, rows, tag = table
        if len(integers) == 2:
            self.filters.append(Pair(self.domains, self.cells_of(integers), rows, self.least))
            return True
        transitions = row_machine(rows).transitions(alphabet_of(integers), len(integers))
        return self.load_automaton(Automaton(integers, transitions, tag))

    @cfunc
    def load_automaton(self, automaton: Automaton) -> bint:
        cells = self.cells_of(automaton.integers)
        self.filters.append(Word(self.domains, cells, automaton, self.least))
        return True
