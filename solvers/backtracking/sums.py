# cython: language_level=3
"""The filter of a sum, in which a value counts as the number of its bit.

Its cells are in groups that have one weight and differ from each other. A group's least and most
allow for that, and so do the sets of values that can make what the other groups leave to it. Once
few ways remain, each is tried. A value that all sets or ways have is out for the cells around.
"""

from collections.abc import Sequence

import cython
from cython import bint, declare, int as i32

if not cython.compiled:
    from ..engine.memory import Ints
    from .domains import Domains, Filter

# No more ways than this are tried, not counting the last cell's; nor more sets for a range of sums.
MOST_WAYS = declare(i32, 30)
MOST_SETS = declare(i32, 30)


class Total(Filter):
    def __init__(
        self, domains: Domains, cells: Sequence[int], weights: Sequence[int], low: i32, high: i32
    ) -> None:
        Filter.__init__(self, domains, cells)
        self.low, self.high, self.groups = low, high, 0
        self.weight, self.group_from = self.ints(self.number), self.ints(self.number + 1)
        # The cells that have several values left, group by group.
        self.open, self.open_from = self.ints(self.number), self.ints(self.number + 1)
        self.open_weight = self.ints(self.number)
        self.least, self.most = self.ints(self.number + 1), self.ints(self.number + 1)
        self.chosen, self.supported = self.ints(self.number), self.ints(self.number)
        for at in range(self.number):
            self.open_weight[at] = weights[at]
        while self.group_from[self.groups] < self.number:
            self.form_group(self.open_weight)

    def form_group(self, weights: Ints) -> None:
        """Of the first cell that is in none, and each later one that may join. They move up."""
        cells, differ = self.variables, self.domains.differ
        begin = end = self.group_from[self.groups]
        weight = self.weight[self.groups] = weights[begin]
        for at in range(begin, self.number):
            fits: bint = weights[at] == weight
            for other in range(begin, end):
                fits &= differ[cells[at] * self.domains.cells + cells[other]]
            for place in range(at, end if fits else at, -1):
                cells[place], cells[place - 1] = cells[place - 1], cells[place]
                weights[place], weights[place - 1] = weights[place - 1], weights[place]
            end += fits
        self.groups += 1
        self.group_from[self.groups] = end

    def run(self) -> bint:
        count, lowest = self.domains.masks.count, self.domains.masks.lowest
        low, high = self.low, self.high
        ways: i32 = 1
        opened: i32 = 0
        for group in range(self.groups):
            weight = self.weight[group]
            for at in range(self.group_from[group], self.group_from[group + 1]):
                own = self.mask[self.variables[at]]
                if count[own] == 1:
                    low, high = low - weight * lowest[own], high - weight * lowest[own]
                else:
                    self.open[opened], self.open_weight[opened] = self.variables[at], weight
                    if opened and ways <= MOST_WAYS:
                        ways *= count[self.mask[self.open[opened - 1]]]
                    opened += 1
            self.open_from[group + 1] = opened
        self.open_count = opened
        if not opened:
            return low <= 0 <= high
        if ways <= MOST_WAYS:
            return self.try_all(low, high)
        # How far the sum may be above its least, and below its most.
        above, below = high, -low
        for group in range(self.groups):
            if not self.bound(group):
                return False
            weight = self.weight[group]
            above -= weight * (self.least[group] if weight > 0 else self.most[group])
            below += weight * (self.most[group] if weight > 0 else self.least[group])
        if above < 0 or below < 0:
            return False
        for group in range(self.groups):
            weight, least, most = self.weight[group], self.least[group], self.most[group]
            rise: i32 = above if weight > 0 else below
            fall: i32 = below if weight > 0 else above
            if abs(weight) != 1:
                rise, fall = rise // abs(weight), fall // abs(weight)
            if min(rise, fall) < most - least:
                if not self.fit(group, max(least, most - fall), min(most, least + rise)):
                    return False
        return True

    def bound(self, group: i32) -> bint:
        """Each cell takes the least value from its own up that is free; and likewise the most."""
        masks = self.domains.masks
        every: i32 = 0
        for at in range(self.open_from[group], self.open_from[group + 1]):
            every |= self.mask[self.open[at]]
        small: i32 = 0
        large: i32 = 0
        for at in range(self.open_from[group], self.open_from[group + 1]):
            own = self.mask[self.open[at]]
            upward = every & ~small & -(own & -own)
            downward = every & ~large & ((2 << masks.highest[own]) - 1)
            if not upward or not downward:
                return False
            small |= upward & -upward
            large |= 1 << masks.highest[downward]
        self.least[group], self.most[group] = masks.total[small], masks.total[large]
        return True

    def fit(self, group: i32, low: i32, high: i32) -> bint:
        """Keep the values of the sets that make from `low` to `high`, and give each cell one."""
        masks, first = self.domains.masks, self.open_from[group]
        number = self.open_from[group + 1] - first
        if low > high:
            return False
        if number == 1:
            return self.domains.narrow(self.open[first], (2 << high) - (1 << low))
        begin = masks.sets_from[number * masks.sums + low]
        end = masks.sets_from[number * masks.sums + high + 1]
        if end - begin > MOST_SETS and low < high:
            return True
        for at in range(number):
            self.chosen[at] = self.open[first + at]
        return self.domains.fit(self.chosen, number, masks.sets, begin, end)

    def try_all(self, low: i32, high: i32) -> bint:
        """Here `least` and `most` have what the open cells from each on can add."""
        masks = self.domains.masks
        self.least[self.open_count] = self.most[self.open_count] = 0
        for at in range(self.open_count - 1, -1, -1):
            own, weight = self.mask[self.open[at]], self.open_weight[at]
            one, other = weight * masks.lowest[own], weight * masks.highest[own]
            self.least[at] = self.least[at + 1] + min(one, other)
            self.most[at] = self.most[at + 1] + max(one, other)
            self.supported[at] = 0
        self.always = -1
        if not self.lay(0, low, high, 0):
            return False
        for at in range(self.open_count):
            Domains.narrow(self.domains, self.open[at], self.supported[at])
        return not self.always or self.domains.place_among(self.open, self.open_count, self.always)

    def lay(self, at: i32, low: i32, high: i32, used: i32) -> bint:
        """Whether the open cells from this one on can make from `low` to `high`."""
        cell, weight, lowest = self.open[at], self.open_weight[at], self.domains.masks.lowest
        values, row = self.mask[cell], cell * self.domains.cells
        for before in range(at):
            if self.domains.differ[row + self.open[before]]:
                values &= ~self.chosen[before]
        is_last: bint = at + 1 == self.open_count
        fitting: i32 = 0
        while values:
            value = values & -values
            values ^= value
            added = weight * lowest[value]
            if added + self.least[at + 1] > high or added + self.most[at + 1] < low:
                continue
            self.chosen[at] = value
            if is_last:
                self.always &= used | value
                fitting |= value
            elif self.lay(at + 1, low - added, high - added, used | value):
                fitting |= value
        self.supported[at] |= fitting
        return fitting != 0
