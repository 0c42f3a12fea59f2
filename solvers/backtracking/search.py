# cython: language_level=3
"""Depth-first search on masks. A guess saves them all, and a dead end puts them back.

It guesses in the cell with the fewest values for the most blame, and a cell is blamed when a
filter of its own fails (Boussemart and others, Boosting systematic search, 2004).
"""

from collections.abc import Callable

import cython
from cython import bint, cfunc, declare, double, int as i32, longlong as i64

if cython.compiled:
    from cython.cimports.gridwright.solvers.backtracking.domains import Domains, Filter
    from cython.cimports.gridwright.solvers.engine.memory import Ints, Memory, Reals
else:
    from ..engine.memory import Ints, Memory, Reals
    from .domains import Domains, Filter

STEPS_PER_TICK = declare(i32, 255 if cython.compiled else 0)
# The blame that a dead end brings: shared by the cells of a filter that fails, on each of two peers
# that clash, and on the latest guess. At first each filter shares out some too.
FAILING = declare(double, 3)
CLASHING = declare(double, 0.7)
GUESSED = declare(double, 0.2)
AT_FIRST = declare(double, 10)


@cython.final
@cython.cclass
class Backtracker(Memory):
    domains: Domains
    # Those of the domains.
    mask: Ints
    cells: i32
    variables: i32
    tick: object
    filters: list[Filter]
    # The filters of each variable; and a ring of those that are to be run.
    wakes: Ints
    wakes_end: Ints
    waiting: Ints
    is_waiting: Ints
    waiting_at: i64
    waiting_end: i64
    ring: i32
    # For each guess that stands: the masks before it, its variable and its value.
    saved: Ints
    guessed: Ints
    guess: Ints
    depth: i32
    blame: Reals
    # The variable that was last guessed, either way.
    last: i32
    is_consistent: bint
    is_solved: bint
    found = declare(i64, visibility="readonly")
    decisions = declare(i64, visibility="readonly")
    conflicts = declare(i64, visibility="readonly")

    def __init__(
        self,
        domains: Domains,
        filters: list[Filter],
        is_possible: bint,
        tick: Callable[[], None],
        seed: int,
    ) -> None:
        Memory.__init__(self)
        self.domains, self.mask = domains, domains.mask
        self.cells, self.variables = domains.cells, domains.variables
        self.filters, self.tick, self.is_solved = filters, tick, False
        self.found = self.decisions = self.conflicts = self.depth = self.last = 0
        self.saved = self.scratch(self.variables * self.variables)
        self.guessed, self.guess = self.ints(self.variables), self.ints(self.variables)
        self.blame = self.reals(self.variables)
        random: i64 = seed % 2147483647
        for variable in range(self.variables):
            random = random * 48271 % 2147483647
            self.blame[variable] = 1e-3 + random * 1e-10
        self.index_filters()
        self.is_consistent = is_possible and self.propagate()

    @cfunc
    def index_filters(self) -> bint:
        count: i32 = len(self.filters)
        self.ring = self.waiting_at = self.waiting_end = 0
        while self.ring < count:
            self.ring = 2 * self.ring + 1
        self.waiting, self.is_waiting = self.ints(self.ring + 1), self.ints(count)
        ends = self.wakes_end = self.ints(self.variables + 2)
        each: Filter
        for each in self.filters:
            for at in range(each.number):
                ends[each.variables[at] + 2] += 1
                self.blame[each.variables[at]] += AT_FIRST / each.number
        for variable in range(self.variables):
            ends[variable + 2] += ends[variable + 1]
        self.wakes = self.ints(ends[self.variables + 1])
        for number in range(count):
            each = self.filters[number]
            for at in range(each.number):
                self.wakes[ends[each.variables[at] + 1]] = number
                ends[each.variables[at] + 1] += 1
        return True

    def counters(self) -> dict[str, int]:
        return {"decisions": self.decisions, "conflicts": self.conflicts}

    @cfunc
    @cython.exceptval(check=False)
    def spread(self) -> bint:
        """Take each settled cell's value from its peers, and wake the filters of each change."""
        domains = self.domains
        while domains.changed_count:
            domains.changed_count -= 1
            variable = domains.changed[domains.changed_count]
            domains.is_changed[variable], own = False, self.mask[variable]
            if variable < self.cells and not own & (own - 1):
                if not domains.take_from_peers(variable):
                    self.blame_clash(variable)
                    return False
            for at in range(self.wakes_end[variable], self.wakes_end[variable + 1]):
                number = self.wakes[at]
                self.waiting[self.waiting_end & self.ring] = number
                self.waiting_end += 1 - self.is_waiting[number]
                self.is_waiting[number] = 1
        return True

    @cfunc
    @cython.exceptval(check=False)
    def blame_clash(self, cell: i32) -> bint:
        self.blame[cell] += CLASHING
        for at in range(self.domains.peers_at[cell], self.domains.peers_end[cell]):
            if not self.mask[self.domains.peers[at]]:
                self.blame[self.domains.peers[at]] += CLASHING
        return True

    @cfunc
    @cython.exceptval(check=False)
    def next_waiting(self) -> i32:
        number = self.waiting[self.waiting_at & self.ring]
        self.waiting_at, self.is_waiting[number] = self.waiting_at + 1, 0
        return number

    @cfunc
    def propagate(self) -> bint:
        while self.spread():
            if self.waiting_at == self.waiting_end:
                return True
            each = cython.cast(Filter, self.filters[self.next_waiting()])
            if not each.run():
                for at in range(each.number):
                    self.blame[each.variables[at]] += FAILING / each.number
                break
        while self.waiting_at < self.waiting_end:
            self.next_waiting()
        for at in range(self.domains.changed_count):
            self.domains.is_changed[self.domains.changed[at]] = False
        self.domains.changed_count = 0
        return False

    @cfunc
    @cython.exceptval(check=False)
    def next_variable(self) -> i32:
        """A helper comes only once the cells are settled; and -1 once all are."""
        best: i32 = -1
        best_blame: double = 0
        best_count: double = 1
        for variable in range(self.variables):
            if variable == self.cells and best >= 0:
                break
            own = self.mask[variable]
            if own & (own - 1):
                count = self.domains.masks.count[own] - 0.5
                if self.blame[variable] * best_count > best_blame * count:
                    best, best_blame, best_count = variable, self.blame[variable], count
        return best

    @cfunc
    def try_value(self, variable: i32) -> bint:
        own, at = self.mask[variable], self.depth * self.variables
        for each in range(self.variables):
            self.saved[at + each] = self.mask[each]
        self.guessed[self.depth], self.guess[self.depth] = variable, own & -own
        self.depth += 1
        self.decisions += 1
        self.last = variable
        return self.domains.narrow(variable, own & -own) and self.propagate()

    @cfunc
    def take_back(self) -> bint:
        """Go on without the value of the latest guess."""
        self.depth -= 1
        at = self.depth * self.variables
        for each in range(self.variables):
            self.mask[each] = self.saved[at + each]
        self.last = self.guessed[self.depth]
        return self.domains.narrow(self.last, ~self.guess[self.depth]) and self.propagate()

    def advance(self, dead_ends: i64 = -1) -> bool | None:
        """Move to the next answer. False if there is none, and None after so many dead ends."""
        stop_at = self.conflicts + dead_ends if dead_ends >= 0 else -1
        if self.is_solved:
            # Other values of the helpers would give the same answer again.
            while self.depth and self.guessed[self.depth - 1] >= self.cells:
                self.depth -= 1
            self.is_solved, self.is_consistent = False, self.depth > 0 and self.take_back()
        while self.conflicts != stop_at:
            if not (self.decisions + self.conflicts) & STEPS_PER_TICK:
                self.tick()  # type: ignore[operator]
            if not self.is_consistent:
                if not self.depth:
                    return False
                self.conflicts += 1
                self.blame[self.last] += GUESSED
                self.is_consistent = self.take_back()
            elif (variable := self.next_variable()) >= 0:
                self.is_consistent = self.try_value(variable)
            else:
                self.is_solved, self.found = True, self.found + 1
                return True
        return None

    def true_variables(self, shown: i32) -> list[int]:
        lowest, size = self.domains.masks.lowest, self.domains.size
        return [cell * size + lowest[self.mask[cell]] + 1 for cell in range(shown // size)]
