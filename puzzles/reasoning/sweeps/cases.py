# cython: language_level=3
"""What every way to meet a clue, or two together, leads to in one step.

A clue is a count, or has its ways listed. For each of the two clues at hand, `edges` has some
variables, and a way has a mask of those that hold (`ones`) and of those that do not (`zeros`).
Literals are the engine's.
"""

from array import array
from collections.abc import Iterable, Sequence

import cython
from cython import bint, cfunc, declare, int as i32, longlong as i64

from ....solvers.model.constraints import IntArray, Network
from ....solvers.model.model import Model

if cython.compiled:
    from cython.cimports.gridwright.solvers.engine.deducer import Deducer
    from cython.cimports.gridwright.solvers.engine.memory import Ints, Memory
else:
    from ....solvers.engine.deducer import Deducer
    from ....solvers.engine.memory import Ints, Memory

# No clue with more open variables, or more ways, is gone through.
WIDEST = declare(i32, 24)
MOST_TRIED = declare(i32, 64)
LOOKS_KEPT = declare(i32, 31)
# The numbers in a clue's record. Its `low` is LISTED if its ways follow its variables.
GUARD = declare(i32, 0)
SIZE = declare(i32, 1)
LOW = declare(i32, 2)
HIGH = declare(i32, 3)
HEADER = declare(i32, 4)
LISTED = declare(i32, -1)


def listing_of(ways: Sequence[Sequence[int]]) -> IntArray:
    """How many variables they have and how many they are; and then what a record has of them."""
    variables = sorted({abs(each) for way in ways for each in way})
    if len(variables) > WIDEST or len(ways) > MOST_TRIED:
        return array("i")
    listing = array("i", [len(variables), len(ways), *variables])
    bits = {variable: 1 << at for at, variable in enumerate(variables)}
    for way in ways:
        listing.extend([sum([bits.get(sign * each, 0) for each in {*way}]) for sign in (1, -1)])
        listing.append(0)
    return listing


@cython.final
@cython.cclass
class Cases(Memory):
    deducer: Deducer
    most_ways: i32
    records: Ints
    size: i32
    room: i32
    # Two records for each site; the second is 0 if it has one clue.
    sites: Ints
    site_count: i32
    # For each site on a lattice, the digests of some surroundings in which it settled nothing.
    fruitless: Ints
    edges: Ints
    ones: Ints
    zeros: Ints
    # The literals that all ways so far lead to; and for each literal, the last way that did.
    shared: Ints
    shared_count: i32
    reached: Ints
    stamp: i32
    # On a lattice: the edges at each point, and the two points of each edge.
    first: Ints
    arcs: Ints
    points: Ints
    has_passages: bint

    def __init__(self, shown: i32, most_ways: i32) -> None:
        Memory.__init__(self)
        self.most_ways, self.size, self.room, self.site_count, self.stamp = most_ways, 1, 0, 0, 0
        self.records, self.edges = self.ints(1), self.ints(2 * WIDEST)
        self.ones, self.zeros = self.ints(2 * MOST_TRIED), self.ints(2 * MOST_TRIED)
        self.shared, self.reached = self.ints(shown + 1), self.ints(2 * shown + 2)
        self.has_passages = False

    @cfunc
    def record(self, guard: i32, size: i32, low: i32, high: i32) -> i32:
        at = self.size
        self.size += HEADER + size + (3 * high if low == LISTED else 0)
        if self.size > self.room:
            self.room = 2 * self.size + 1000
            self.records = self.enlarged(self.records, at, self.room)
        self.records[at + GUARD], self.records[at + SIZE] = 2 * guard + 1, size
        self.records[at + LOW], self.records[at + HIGH] = low, high
        return at

    def add_counts(
        self, model: Model, numbers: Iterable[int], guards: Sequence[int]
    ) -> dict[int, int]:
        """The clue of each count that needs some of the answer's variables to hold."""
        literals, ends = self.held(model.literals), self.held(model.ends)
        lows, highs = self.held(model.lows), self.held(model.highs)
        shown: i32 = model.shown
        clues = {}
        number: i32
        for number in numbers:
            begin, size = ends[number], ends[number + 1] - ends[number]
            sign: i32 = 1 if size and literals[begin] > 0 else -1
            low = lows[number] if sign > 0 else size - highs[number]
            high = highs[number] if sign > 0 else size - lows[number]
            is_tally: bint = size > 1 and low > 0
            for at in range(begin, begin + size):
                is_tally &= 0 < sign * literals[at] <= shown
            if is_tally:
                clue = self.record(guards[number] if guards else 0, size, low, high)
                for at in range(size):
                    self.records[clue + HEADER + at] = sign * literals[begin + at]
                clues[number] = clue
        return clues

    def add_ways(self, listing: IntArray, guard: i32) -> int:
        """The clue with the ways that `listing_of` has set out, or 0 if they were too many."""
        if not listing:
            return 0
        numbers = self.held(listing)
        clue = self.record(guard, numbers[0], LISTED, numbers[1])
        for at in range(2, cython.cast(i32, len(listing))):
            self.records[clue + HEADER + at - 2] = numbers[at]
        return clue

    def add_choice(self, ties: dict[int, int]) -> int:
        """The clue that makes one of a few variables hold. A way is out once its tie is."""
        size: i32 = len(ties)
        clue = self.record(0, size, LISTED, size)
        way: i32
        for way, (variable, tie) in enumerate(ties.items()):
            at = clue + HEADER + size + 3 * way
            self.records[clue + HEADER + way] = variable
            self.records[at], self.records[at + 1], self.records[at + 2] = 1 << way, 0, tie
        return clue

    def visit(self, sites: Sequence[Sequence[int]]) -> None:
        """Each has one clue or two."""
        self.sites, self.site_count = self.ints(2 * len(sites)), 0
        self.fruitless = self.ints(LOOKS_KEPT * len(sites))
        for site in sites:
            if 0 not in site:
                self.sites[2 * self.site_count] = site[0]
                self.sites[2 * self.site_count + 1] = site[1] if len(site) > 1 else 0
                self.site_count += 1

    def follow_passages(self, network: Network, arcs: IntArray) -> None:
        """From now on an edge takes along those that a point has just it and one other open."""
        self.first, self.arcs, self.has_passages = self.held(network.first), self.held(arcs), True
        self.points = self.ints(2 * max(arcs, default=0) + 2)
        for point in range(cython.cast(i32, len(network.first)) - 1):
            for arc in range(self.first[point], self.first[point + 1]):
                self.points[2 * self.arcs[arc] + 1] = self.points[2 * self.arcs[arc]]
                self.points[2 * self.arcs[arc]] = point

    def run(self, deducer: Deducer) -> bool:
        self.deducer, before = deducer, deducer.size
        for site in range(self.site_count):
            if not site & 1023 and site:
                deducer.tick()
            one, other = self.sites[2 * site], self.sites[2 * site + 1]
            if not self.is_open(one) or (other and not self.is_open(other)):
                continue
            look = self.look_at(other, self.look_at(one, 1)) if self.has_passages else 0
            slot = site * LOOKS_KEPT + look % LOOKS_KEPT
            if look and self.fruitless[slot] == look:
                continue
            if not self.settles(one, other):
                self.fruitless[slot] = look
            else:
                for at in range(self.shared_count):
                    deducer.fact(self.shared[at])
                deducer.follow()
        return deducer.size > before

    @cfunc
    @cython.exceptval(check=False)
    def is_open(self, clue: i32) -> bint:
        """Whether it is switched on, and has an open variable."""
        truth, records = self.deducer.truth, self.records
        if truth[records[clue + GUARD]] <= 0:
            return False
        is_open: bint = False
        for at in range(clue + HEADER, clue + HEADER + records[clue + SIZE]):
            is_open |= not truth[2 * records[at]]
        return is_open

    @cfunc
    @cython.exceptval(check=False)
    def look_at(self, clue: i32, look: i64) -> i64:
        """Add to a digest, which is never 0, what is known on a lattice round a clue."""
        if not clue:
            return look
        truth, records = self.deducer.truth, self.records
        for at in range(clue + HEADER, clue + HEADER + records[clue + SIZE]):
            look = (3 * look + 1 + truth[2 * records[at]]) % 2147483647
            for end in range(0 if truth[2 * records[at]] else 2):
                point = self.points[2 * records[at] + end]
                for arc in range(self.first[point], self.first[point + 1]):
                    look = 3 * look + 1 + truth[2 * self.arcs[arc]]
        return 1 + look % 2147483647

    @cfunc
    def settles(self, one: i32, other: i32) -> bint:
        firsts = self.gather(one, 0)
        seconds = self.gather(other, 1) if firsts and other else 1
        fitting: i32 = 0
        for first in range(firsts):
            for second in range(seconds):
                self.deducer.open_level()
                is_laid = self.lay(0, first) and (not other or self.lay(1, second))
                if is_laid and self.deducer.propagate() and self.mark_outcome():
                    fitting += 1
                    self.keep_shared(fitting == 1)
                self.deducer.take_back()
                if fitting > self.most_ways or (fitting and not self.shared_count):
                    return False
        return fitting > 0

    @cfunc
    @cython.exceptval(check=False)
    def gather(self, clue: i32, side: i32) -> i32:
        """Set out the ways that a clue has left, and return how many; 0 if it is of no use."""
        truth, records = self.deducer.truth, self.records
        if records[clue + LOW] == LISTED:
            return self.gather_listed(clue, side)
        opened: i32 = 0
        held: i32 = 0
        for at in range(clue + HEADER, clue + HEADER + records[clue + SIZE]):
            held += truth[2 * records[at] + 1] > 0
            if not truth[2 * records[at]]:
                if opened == WIDEST:
                    return 0
                self.edges[side * WIDEST + opened] = records[at]
                opened += 1
        lacking = records[clue + LOW] - held
        is_exact: bint = records[clue + LOW] == records[clue + HIGH]
        if lacking <= 0:
            return 0
        count: i32 = 0
        way: i32 = (1 << lacking) - 1
        while way < 1 << opened:
            if count == MOST_TRIED:
                return 0
            self.ones[side * MOST_TRIED + count] = way
            self.zeros[side * MOST_TRIED + count] = (1 << opened) - 1 - way if is_exact else 0
            way, count = next_with_as_many(way), count + 1
        return count

    @cfunc
    @cython.exceptval(check=False)
    def gather_listed(self, clue: i32, side: i32) -> i32:
        truth, records = self.deducer.truth, self.records
        holding: i32 = 0
        failing: i32 = 0
        for at in range(records[clue + SIZE]):
            variable = self.edges[side * WIDEST + at] = records[clue + HEADER + at]
            holding |= (1 if truth[2 * variable + 1] > 0 else 0) << at
            failing |= (1 if truth[2 * variable] > 0 else 0) << at
        count: i32 = 0
        for way in range(records[clue + HIGH]):
            at = clue + HEADER + records[clue + SIZE] + 3 * way
            ones, zeros, tie = records[at], records[at + 1], records[at + 2]
            if not (ones & failing or zeros & holding or truth[2 * tie + 1] < 0):
                self.ones[side * MOST_TRIED + count] = ones & ~holding
                self.zeros[side * MOST_TRIED + count] = zeros & ~failing
                count += 1
        return count if count > 1 else 0

    @cfunc
    @cython.exceptval(check=False)
    def lay(self, side: i32, way: i32) -> bint:
        ones, zeros = self.ones[side * MOST_TRIED + way], self.zeros[side * MOST_TRIED + way]
        at = side * WIDEST
        while ones | zeros:
            if (ones | zeros) & 1 and not self.take(2 * self.edges[at] + (ones & 1)):
                return False
            ones, zeros, at = ones >> 1, zeros >> 1, at + 1
        return True

    @cfunc
    @cython.exceptval(check=False)
    def take(self, literal: i32) -> bint:
        """Set a literal that is no fact, with its passage; False if the way has its opposite."""
        if self.deducer.truth[literal]:
            return self.deducer.truth[literal] > 0
        self.deducer.assign(literal, 0)
        for end in range(2 if self.has_passages else 0):
            onward = self.onward(literal >> 1, self.points[(literal & ~1) + end])
            if onward and not self.take(2 * onward + (literal & 1)):
                return False
        return True

    @cfunc
    @cython.exceptval(check=False)
    def onward(self, edge: i32, point: i32) -> i32:
        """The one other edge that the facts leave open at a point that has none taken; or 0."""
        deducer = self.deducer
        found: i32 = 0
        for arc in range(self.first[point], self.first[point + 1]):
            other = self.arcs[arc]
            is_fact: bint = deducer.truth[2 * other] and deducer.level_of[other] <= deducer.base
            if is_fact and deducer.truth[2 * other] < 0:
                return 0
            if not is_fact and other != edge:
                if found:
                    return 0
                found = other
        return found

    @cfunc
    @cython.exceptval(check=False)
    def mark_outcome(self) -> bint:
        """Stamp the way's literals, and those of the step after it. False if two are opposite."""
        deducer = self.deducer
        self.stamp += 1
        for at in range(deducer.deferred_size):
            if deducer.deferred_reason[deducer.deferred[at] ^ 1]:
                return False
            if deducer.deferred[at] >> 1 <= deducer.shown:
                self.reached[deducer.deferred[at]] = self.stamp
        return True

    @cfunc
    @cython.exceptval(check=False)
    def keep_shared(self, is_first: bint) -> bint:
        deducer = self.deducer
        kept: i32 = 0
        if is_first:
            for at in range(deducer.level_start[deducer.base], deducer.size):
                self.shared[kept] = deducer.trail[at]
                kept += deducer.trail[at] >> 1 <= deducer.shown
            for at in range(deducer.deferred_size):
                self.shared[kept] = deducer.deferred[at]
                kept += deducer.deferred[at] >> 1 <= deducer.shown
        for at in range(0 if is_first else self.shared_count):
            literal = self.shared[kept] = self.shared[at]
            kept += deducer.truth[literal] > 0 or self.reached[literal] == self.stamp
        self.shared_count = kept
        return True


@cfunc
@cython.exceptval(check=False)
def next_with_as_many(bits: i32) -> i32:
    """The next larger number with as many bits set, by Gosper's method."""
    lowest = bits & -bits
    carried = bits + lowest
    return carried | ((bits ^ carried) >> 2) // lowest
