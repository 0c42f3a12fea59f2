# cython: language_level=3
"""Tactics of digits, as filters on the masks of the cells' candidates."""

from collections.abc import Sequence
from itertools import combinations

import cython
from cython import bint, cfunc, int as i32

from ....solvers.model.constraints import IntArray

if cython.compiled:
    from cython.cimports.gridwright.solvers.backtracking.domains import Domains, Filter
    from cython.cimports.gridwright.solvers.engine.deducer import Deducer
    from cython.cimports.gridwright.solvers.engine.memory import Ints
else:
    from ....solvers.backtracking.domains import Domains, Filter
    from ....solvers.engine.deducer import Deducer
    from ....solvers.engine.memory import Ints

# What a `Laying` yields: the digits that the combinations leave; each that has a cell in some way
# to lay one; or that too, and what the digits that all of them have rule out around.
AT_A_GLANCE, EXACTLY, WITH_WHAT_IT_HOLDS = DEPTHS = range(3)
# With so few cells empty, anyone sees which digit can go where.
PLAIN_TO_SEE = 2


@cython.final
@cython.cclass
class Candidates(Domains):
    """Its masks are filled for each sweep, so boards with the same houses can share it."""

    # The scene and the moment that they stand for, unless a step has changed them since.
    filled_for: object

    def __init__(self, cells: i32, size: i32, houses: Sequence[Sequence[int]]) -> None:
        Domains.__init__(self, cells, size, 0)
        self.set_apart(houses)


@cython.cclass
class Step(Filter):
    """A filter that counts while its two guards hold."""

    guard: i32
    other_guard: i32

    def __init__(
        self, candidates: Candidates, cells: Sequence[int], guards: Sequence[int] = ()
    ) -> None:
        Filter.__init__(self, candidates, cells)
        self.guard, self.other_guard = min(guards, default=0), max(guards, default=0)


@cython.final
@cython.cclass
class Narrowing:
    candidates: Candidates
    steps: list[Step]
    scene: object

    def __init__(self, candidates: Candidates, steps: list[Step], scene: object) -> None:
        """`scene` is any object that stands for one deducer alone."""
        self.candidates, self.steps, self.scene = candidates, steps, scene

    def run(self, deducer: Deducer) -> bool:
        candidates, truth, before = self.candidates, deducer.truth, deducer.size
        mask, size = candidates.mask, candidates.size
        moment = self.scene, deducer.work, deducer.size
        if candidates.changed_count or moment != candidates.filled_for:
            for cell in range(candidates.cells):
                own: i32 = 0
                for turn in range(size):
                    own |= (1 if truth[2 * (cell * size + turn + 1)] <= 0 else 0) << turn
                mask[cell], candidates.is_changed[cell] = own, False
            candidates.changed_count, candidates.filled_for = 0, moment
        step: Step
        for step in self.steps:
            if truth[2 * step.guard + 1] > 0 and truth[2 * step.other_guard + 1] > 0:
                step.run()
        for at in range(candidates.changed_count):
            cell = candidates.changed[at]
            for turn in range(size):
                if not mask[cell] >> turn & 1:
                    deducer.fact(2 * (cell * size + turn + 1))
        return deducer.size > before


@cython.final
@cython.cclass
class Locking(Step):
    """A house that has every number: no cell that sees all the places of one can have it."""

    # For each of its cells, a mask of the later ones that no cell outside sees as well.
    far: Ints

    def __init__(self, candidates: Candidates, cells: Sequence[int]) -> None:
        Step.__init__(self, candidates, cells)
        self.far = self.ints(self.number)
        outside = set(range(candidates.cells)).difference(cells)
        seen = [{n for n in outside if candidates.differ[c * candidates.cells + n]} for c in cells]
        for one, other in combinations(range(self.number), 2):
            self.far[one] |= seen[one].isdisjoint(seen[other]) << other

    @cfunc
    @cython.exceptval(check=False)
    def run(self) -> bint:
        unplaced: i32 = 0
        spread: i32 = 0
        for at in range(self.number):
            own, others = self.mask[self.variables[at]], self.far[at]
            if own & (own - 1):
                unplaced |= own
                while others:
                    spread |= own & self.mask[self.variables[self.domains.masks.lowest[others]]]
                    others &= others - 1
        unplaced &= ~spread
        return not unplaced or self.domains.place_among(self.variables, self.number, unplaced)


@cython.final
@cython.cclass
class Subsets(Step):
    """So many cells of a house with as many numbers; or, if hidden, the other way round."""

    size: i32
    is_hidden: bint
    # The numbers of each cell; or the places of each number.
    sets: Ints
    set_count: i32
    # Those that are open, and small enough.
    small: Ints
    small_count: i32

    def __init__(
        self, candidates: Candidates, cells: Sequence[int], size: i32, is_hidden: bint
    ) -> None:
        Step.__init__(self, candidates, cells)
        self.size, self.is_hidden = size, is_hidden
        self.set_count = candidates.size if is_hidden else self.number
        self.sets, self.small = self.ints(self.set_count), self.ints(self.set_count)

    @cfunc
    @cython.exceptval(check=False)
    def run(self) -> bint:
        lowest = self.domains.masks.lowest
        empty: i32 = 0
        for at in range(self.number if self.is_hidden else 0):
            empty += self.domains.masks.count[self.mask[self.variables[at]]] > 1
        # With just one cell more than a hidden subset, that cell would have a single.
        if self.is_hidden and empty <= self.size + 1:
            return True
        for at in range(self.set_count):
            self.sets[at] = 0 if self.is_hidden else self.mask[self.variables[at]]
        for at in range(self.number if self.is_hidden else 0):
            own = self.mask[self.variables[at]]
            while own:
                self.sets[lowest[own]] |= 1 << at
                own &= own - 1
        self.small_count = 0
        for at in range(self.set_count):
            self.small[self.small_count] = at
            self.small_count += 1 < self.domains.masks.count[self.sets[at]] <= self.size
        return self.small_count < self.size or self.choose(0, 0, 0, self.size)

    @cfunc
    @cython.exceptval(check=False)
    def choose(self, first: i32, chosen: i32, union: i32, lacking: i32) -> bint:
        if not lacking:
            cells, numbers = (union, chosen) if self.is_hidden else (chosen, union)
            for at in range(self.number):
                self.domains.narrow(self.variables[at], numbers if cells >> at & 1 else ~numbers)
            return True
        count = self.domains.masks.count
        for turn in range(first, self.small_count - lacking + 1):
            at = self.small[turn]
            if count[union | self.sets[at]] <= self.size:
                self.choose(turn + 1, chosen | 1 << at, union | self.sets[at], lacking - 1)
        return True


@cython.final
@cython.cclass
class Laying(Step):
    """A cage has one of some combinations, which may repeat a digit where cells do not clash."""

    # With more cells empty than this, it only takes a glance.
    most_exact: i32
    points: bint
    # The combinations, one after another.
    digits: Ints
    digit_count: i32
    # How often each digit is still to be laid; each cell's bit; and those of all ways so far.
    left: Ints
    chosen: Ints
    supported: Ints

    def __init__(
        self,
        candidates: Candidates,
        cells: Sequence[int],
        guards: Sequence[int],
        digits: IntArray,
        depth: int,
    ) -> None:
        Step.__init__(self, candidates, cells, guards)
        self.digits, self.digit_count = self.held(digits), len(digits)
        self.most_exact = PLAIN_TO_SEE if depth == AT_A_GLANCE else self.number
        self.points = depth == WITH_WHAT_IT_HOLDS
        self.left = self.ints(candidates.size)
        self.chosen, self.supported = self.ints(self.number), self.ints(self.number)

    @cfunc
    @cython.exceptval(check=False)
    def run(self) -> bint:
        masks = self.domains.masks
        empty: i32 = 0
        every: i32 = 0
        for at in range(self.number):
            own = self.mask[self.variables[at]]
            empty, every, self.supported[at] = empty + (masks.count[own] > 1), every | own, 0
        if not empty:
            return True
        always: i32 = -1
        unplaced: i32 = 0
        for number in range(self.digit_count // self.number):
            first = number * self.number
            digits: i32 = 0
            for at in range(first, first + self.number):
                digits |= 1 << self.digits[at]
            rest = 0 if digits & ~every else self.try_combination(first)
            if rest:
                always, unplaced = always & digits, unplaced | rest
        is_glance: bint = empty > self.most_exact
        for at in range(self.number):
            if masks.count[self.mask[self.variables[at]]] > 1:
                self.domains.narrow(
                    self.variables[at], unplaced if is_glance else self.supported[at]
                )
        return not self.points or self.domains.place_among(self.variables, self.number, always)

    @cfunc
    @cython.exceptval(check=False)
    def try_combination(self, first: i32) -> i32:
        """The digits that it has for the empty cells; none if it cannot be laid."""
        masks = self.domains.masks
        for turn in range(self.domains.size):
            self.left[turn] = 0
        for at in range(first, first + self.number):
            self.left[self.digits[at]] += 1
        if not self.lay(0):
            return 0
        for at in range(self.number):
            own = self.mask[self.variables[at]]
            self.left[masks.lowest[own]] -= masks.count[own] == 1
        rest: i32 = 0
        for at in range(first, first + self.number):
            rest |= (1 if self.left[self.digits[at]] > 0 else 0) << self.digits[at]
        return rest

    @cfunc
    @cython.exceptval(check=False)
    def lay(self, at: i32) -> bint:
        if at == self.number:
            return True
        values, row = self.mask[self.variables[at]], self.variables[at] * self.domains.cells
        for before in range(at):
            if self.domains.differ[row + self.variables[before]]:
                values &= ~self.chosen[before]
        fitting: i32 = 0
        while values:
            turn = self.domains.masks.lowest[values]
            values &= values - 1
            if self.left[turn]:
                self.left[turn] -= 1
                self.chosen[at] = 1 << turn
                fitting |= 1 << turn if self.lay(at + 1) else 0
                self.left[turn] += 1
        self.supported[at] |= fitting
        return fitting != 0


@cython.final
@cython.cclass
class Towers(Step):
    """The orders of a line with few cells empty that show so many from each end; 0 for any."""

    front: i32
    back: i32
    most_empty: i32
    chosen: Ints
    supported: Ints

    def __init__(
        self,
        candidates: Candidates,
        cells: Sequence[int],
        guards: Sequence[int],
        front: i32,
        back: i32,
        most_empty: i32,
    ) -> None:
        Step.__init__(self, candidates, cells, guards)
        self.front, self.back, self.most_empty = front, back, most_empty
        self.chosen, self.supported = self.ints(self.number), self.ints(self.number)

    @cfunc
    @cython.exceptval(check=False)
    def run(self) -> bint:
        empty: i32 = 0
        for at in range(self.number):
            empty += self.domains.masks.count[self.mask[self.variables[at]]] > 1
            self.supported[at] = 0
        if 0 < empty <= self.most_empty and self.lay(0, 0):
            for at in range(self.number):
                self.domains.narrow(self.variables[at], self.supported[at])
        return True

    @cfunc
    @cython.exceptval(check=False)
    def lay(self, at: i32, used: i32) -> bint:
        if at == self.number:
            return self.shows(self.front, 0, 1) and self.shows(self.back, self.number - 1, -1)
        values = self.mask[self.variables[at]] & ~used
        fitting: i32 = 0
        while values:
            value = self.chosen[at] = values & -values
            values ^= value
            fitting |= value if self.lay(at + 1, used | value) else 0
        self.supported[at] |= fitting
        return fitting != 0

    @cfunc
    @cython.exceptval(check=False)
    def shows(self, clue: i32, start: i32, way: i32) -> bint:
        tallest: i32 = 0
        seen: i32 = 0
        for step in range(self.number):
            if self.chosen[start + way * step] > tallest:
                tallest, seen = self.chosen[start + way * step], seen + 1
        return not clue or seen == clue
