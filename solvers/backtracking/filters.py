# cython: language_level=3
"""The filters of houses, sets of values, tables on two cells, counts and automata."""

from array import array
from collections.abc import Iterable, Sequence

import cython
from cython import bint, int as i32

from ..model.constraints import Automaton

if not cython.compiled:
    from ..model.diagrams import Diagram
    from .domains import Domains, Filter


class House(Filter):
    """Cells that have every value between them. That they differ is the work of their peers."""

    def run(self) -> bint:
        mask, cells = self.mask, self.variables
        once: i32 = 0
        twice: i32 = 0
        thrice: i32 = 0
        settled: i32 = 0
        for at in range(self.number):
            own = mask[cells[at]]
            thrice |= twice & own
            twice |= once & own
            once |= own
            settled |= 0 if own & (own - 1) else own
        if once != (1 << self.number) - 1:
            return False
        # Values with one place come first, as those with two may then need no thought.
        rare = once & ~twice & ~settled or twice & ~thrice
        return not rare or self.domains.place_among(cells, self.number, rare)


class OneOfSets(Filter):
    """Cells that differ, whose values are one of some sets."""

    def __init__(self, domains: Domains, cells: Sequence[int], sets: Sequence[int]) -> None:
        Filter.__init__(self, domains, cells)
        self.sets, self.set_count = self.held(array("i", sets)), len(sets)

    def run(self) -> bint:
        return self.domains.fit(self.variables, self.number, self.sets, 0, self.set_count)


class Pair(Filter):
    """Two cells. `partners` has, for each value of the first, the mask of those of the second."""

    def __init__(
        self, domains: Domains, cells: Sequence[int], rows: Iterable[Sequence[int]], least: i32
    ) -> None:
        Filter.__init__(self, domains, cells)
        self.partners = self.ints(domains.size)
        for one, other in rows:
            if 0 <= one - least < domains.size and 0 <= other - least < domains.size:
                self.partners[cython.cast(i32, one) - least] |= 1 << cython.cast(i32, other) - least

    def run(self) -> bint:
        first, second = self.variables[0], self.variables[1]
        kept: i32 = 0
        others: i32 = 0
        for value in range(self.domains.size):
            if self.mask[first] >> value & 1 and self.partners[value] & self.mask[second]:
                kept |= 1 << value
                others |= self.partners[value]
        return self.domains.narrow(first, kept) and self.domains.narrow(second, others)


class Tally(Filter):
    """A count. Its literals hold where each variable is within its mask of `holding`."""

    def __init__(
        self,
        domains: Domains,
        variables: Sequence[int],
        holding: Sequence[int],
        low: i32,
        high: i32,
    ) -> None:
        Filter.__init__(self, domains, variables)
        self.low, self.high, self.holding = low, high, self.ints(self.number)
        for at in range(self.number):
            self.holding[at] = holding[at]

    def run(self) -> bint:
        sure: i32 = 0
        possible: i32 = 0
        for at in range(self.number):
            own = self.mask[self.variables[at]]
            sure += not own & ~self.holding[at]
            possible += own & self.holding[at] != 0
        if sure > self.high or possible < self.low:
            return False
        if sure < possible and (sure == self.high or possible == self.low):
            for at in range(self.number):
                own, holding = self.mask[self.variables[at]], self.holding[at]
                if own & holding and own & ~holding:
                    kept = holding if possible == self.low else ~holding
                    Domains.narrow(self.domains, self.variables[at], kept)
        return True


class Word(Filter):
    """An automaton. A value stays if it is on a way from the start to an end."""

    def __init__(
        self, domains: Domains, cells: Sequence[int], automaton: Automaton, least: i32
    ) -> None:
        Filter.__init__(self, domains, cells)
        self.diagram = diagram = Diagram(automaton)
        self.bit = self.ints(diagram.letters)
        for letter in range(diagram.letters):
            value: i32 = automaton.transitions.alphabet[letter]
            self.bit[letter] = 1 << value - least
        slots = diagram.length * diagram.letters
        self.is_open, self.supported = self.ints(slots), self.ints(slots)

    def run(self) -> bint:
        letters, bit = self.diagram.letters, self.bit
        for position in range(self.number):
            own = self.mask[self.variables[position]]
            for letter in range(letters):
                self.is_open[position * letters + letter] = own & bit[letter] != 0
        if not self.diagram.walk(self.is_open, self.supported):
            return False
        for position in range(self.number):
            kept: i32 = 0
            for letter in range(letters):
                kept |= bit[letter] * self.supported[position * letters + letter]
            Domains.narrow(self.domains, self.variables[position], kept)
        return True
