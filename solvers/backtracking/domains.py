# cython: language_level=3
"""The values that each variable may still take, as the bits of a mask.

Bit k stands for the k-th value. The first variables are cells, which all have the same values.
The rest are the model's helpers: their bit 0 is false, and their bit 1 true.
"""

from collections.abc import Sequence
from functools import cache

import cython
from cython import bint, int as i32

if not cython.compiled:
    from ..engine.memory import Ints, Memory


class Masks(Memory):
    """Of each mask: the `count` of its bits, the `lowest` and `highest`, and their `total`.

    `sets` has all masks by count and total. A run begins at `sets_from[count * sums + total]`.
    """

    def __init__(self, size: i32) -> None:
        Memory.__init__(self)
        every: i32 = 1 << size
        self.size, self.sums = size, size * (size - 1) // 2 + 1
        self.count, self.total = self.ints(every), self.ints(every)
        self.lowest, self.highest = self.ints(every), self.ints(every)
        for mask in range(1, every):
            rest = mask >> 1
            self.count[mask] = self.count[rest] + (mask & 1)
            self.total[mask] = self.total[rest] + self.count[rest]
            self.lowest[mask] = 0 if mask & 1 else self.lowest[rest] + 1
            self.highest[mask] = self.highest[rest] + 1 if rest else 0
        runs = (size + 1) * self.sums
        self.sets, self.sets_from = self.ints(every), self.ints(runs + 2)
        for mask in range(every):
            self.sets_from[self.count[mask] * self.sums + self.total[mask] + 2] += 1
        for run in range(2, runs + 2):
            self.sets_from[run] += self.sets_from[run - 1]
        for mask in range(every):
            run = self.count[mask] * self.sums + self.total[mask] + 1
            self.sets[self.sets_from[run]] = mask
            self.sets_from[run] += 1


masks_of = cache(Masks)


class Domains(Memory):
    """`differ` tells of each two cells whether they must; those that do are `peers`."""

    def __init__(self, cells: i32, size: i32, helpers: i32) -> None:
        Memory.__init__(self)
        self.cells, self.size, self.variables = cells, size, cells + helpers
        self.masks, self.mask = masks_of(size), self.ints(self.variables)
        self.changed, self.is_changed = self.ints(self.variables), self.ints(self.variables)
        self.changed_count = self.variables
        for variable in range(self.variables):
            self.mask[variable] = (1 << size) - 1 if variable < cells else 3
            self.changed[variable], self.is_changed[variable] = variable, True
        self.differ, self.places = self.ints(cells * cells), self.scratch(max(cells, size))
        self.peers_at, self.peers_end = self.ints(cells + 1), self.ints(cells)

    def set_apart(self, groups: Sequence[Sequence[int]]) -> bint:
        """The cells of each group differ. Each cell gets room for the peers of all its groups."""
        one: i32
        for group in groups:
            for one in group:
                self.peers_at[one + 1] += len(group)
        for one in range(self.cells):
            self.peers_end[one] = self.peers_at[one]
            self.peers_at[one + 1] += self.peers_at[one]
        self.peers = self.scratch(self.peers_at[self.cells])
        cells = self.scratch(max(map(len, groups), default=0))
        for group in groups:
            number: i32 = len(group)
            for at in range(number):
                cells[at] = group[at]
            for first in range(number):
                for second in range(number):
                    one, other = cells[first], cells[second]
                    if one != other and not self.differ[one * self.cells + other]:
                        self.differ[one * self.cells + other] = True
                        self.peers[self.peers_end[one]] = other
                        self.peers_end[one] += 1
        return True

    def narrow(self, variable: i32, kept: i32) -> bint:
        """False if it has no value left."""
        kept &= self.mask[variable]
        if kept != self.mask[variable]:
            self.mask[variable] = kept
            if not self.is_changed[variable]:
                self.is_changed[variable], self.changed[self.changed_count] = True, variable
                self.changed_count += 1
        return kept != 0

    def take_from_peers(self, cell: i32) -> bint:
        """A settled cell's value. This is `narrow` with no branch, as few could be foretold."""
        mask, value, count = self.mask, self.mask[cell], self.changed_count
        is_emptied: bint = False
        for at in range(self.peers_at[cell], self.peers_end[cell]):
            peer = self.peers[at]
            is_news: bint = (mask[peer] & value != 0) & (not self.is_changed[peer])
            is_emptied |= mask[peer] == value
            mask[peer] &= ~value
            self.changed[count] = peer
            self.is_changed[peer] |= is_news
            count += is_news
        self.changed_count = count
        return not is_emptied

    def fit(self, cells: Ints, number: i32, sets: Ints, begin: i32, end: i32) -> bint:
        """These cells, which differ, have one of `sets[begin:end]`. It must give each a value."""
        mask = self.mask
        every: i32 = 0
        for at in range(number):
            every |= mask[cells[at]]
        sometimes: i32 = 0
        always = every
        for turn in range(begin, end):
            if not sets[turn] & ~every:
                at = 0
                while at < number and mask[cells[at]] & sets[turn]:
                    at += 1
                if at == number:
                    sometimes, always = sometimes | sets[turn], always & sets[turn]
        for at in range(number if sometimes != every else 0):
            if not Domains.narrow(self, cells[at], sometimes):
                return False
        return Domains.place_among(self, cells, number, always)

    def place_among(self, cells: Ints, number: i32, values: i32) -> bint:
        """Each of these values is in these cells, so no cell that sees all its places has it."""
        mask, differ, places = self.mask, self.differ, self.places
        while values:
            value = values & -values
            values ^= value
            found: i32 = 0
            for at in range(number):
                places[found] = cells[at]
                found += mask[cells[at]] & value != 0
            if not found:
                return False
            if found == 1:
                Domains.narrow(self, places[0], value)
                continue
            last = places[found - 1] * self.cells
            for at in range(self.peers_at[places[0]], self.peers_end[places[0]]):
                peer = self.peers[at]
                # Both tests share one branch, which is then seldom taken and so easily foretold.
                if mask[peer] & value & -differ[last + peer]:
                    other = found - 2
                    while other and differ[places[other] * self.cells + peer]:
                        other -= 1
                    if not other and not Domains.narrow(self, peer, ~value):
                        return False
        return True


class Filter(Memory):
    """A constraint, which is run when one of its variables has lost a value."""

    def __init__(self, domains: Domains, variables: Sequence[int]) -> None:
        Memory.__init__(self)
        self.domains, self.mask = domains, domains.mask
        self.number, self.variables = len(variables), self.ints(len(variables))
        for at in range(self.number):
            self.variables[at] = variables[at]

    def run(self) -> bint:
        """Narrow its variables. False if it cannot be met, as it must find once all are settled."""
        return True
