# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
# cython: infer_types=True
"""Mosaic search: single-clue and overlap rules, with clause learning.

The board is a flat array with a border two cells deep. Each place keeps `unset`, a nine-bit mask
of the undecided cells in its block, and `need`, how many of those must be black.

Both rules have one shape. If clue `dark` needs as many more black cells than clue `light` as it
has cells to itself, those are black and the cells that `light` has to itself are white. With one
of the two absent (place 0) this is the single-clue rule. A forced cell stores the pair, and its
reason is worked out only if a conflict asks for it.

Conflicts are analysed to the first unique implication point (Marques-Silva and Sakallah, GRASP,
1999). A literal is 2 * place + colour. Long enumerations flip guesses instead of adding blocking
clauses (Gebser, Kaufmann, Neumann and Schaub, Conflict-driven answer set enumeration, 2007).
"""

from array import array
from collections.abc import Callable, Sequence
from typing import Any

import cython
from cython import bint, cfunc, declare, double
from cython import int as i32
from cython import longlong as i64

from ..adjacency import zeros

Ints = cython.typedef(cython.int[::1])  # type: Any
Bytes = cython.typedef(cython.uchar[::1])  # type: Any
Doubles = cython.typedef(cython.double[::1])  # type: Any

COMPILED = cython.compiled

WHITE = declare(i32, 0)
BLACK = declare(i32, 1)
UNSET = declare(i32, 2)
OUTSIDE = declare(i32, 3)
AT_LEAST = declare(i32, 1)
AT_MOST = declare(i32, 2)
EXACTLY = declare(i32, 3)
# A clause in the store: size, glue, a link for each of two watches, then the literals.
GLUE = declare(i32, 1)
LINK = declare(i32, 2)
HEADER = declare(i32, 4)
BLOCKED_SOLUTIONS = declare(i32, 4)
GUESSES_PER_TICK = declare(i32, 511 if COMPILED else 7)

BIT_COUNT = declare(Bytes, bytearray(bin(mask).count("1") for mask in range(512)))
REACH = [(dy, dx) for dy in range(-2, 3) for dx in range(-2, 3) if dy or dx]
# For each nearby clue in REACH, the cells of our block that are not in its block.
OWN_CELLS = declare(
    Ints,
    array(
        "i",
        [
            sum([1 << k for k in range(9) if max(abs(k // 3 - 1 - y), abs(k % 3 - 1 - x)) > 1])
            for y, x in REACH
        ],
    ),
)
REACH_ROW = declare(Ints, array("i", [y for y, _ in REACH]))
REACH_COLUMN = declare(Ints, array("i", [x for _, x in REACH]))
MARKS = bytes.maketrans(b"\0\1", b".#")


@cython.final
@cython.cclass
class MosaicSearch:
    width: i32
    height: i32
    stride: i32
    size: i32
    block: Ints
    near: Ints
    colour: Bytes
    bound: Bytes
    unset: Ints
    need: Ints
    # Clues waiting for the single-clue rule, and for the overlap rule.
    queued: Bytes
    singles: Ints
    single_count: i32
    pairs: Ints
    pair_count: i32
    overlap_levels: i32
    # Decided cells in order, with where each level begins and why each cell was set.
    trail: Ints
    trail_size: i32
    watched_to: i32
    level: i32
    level_start: Ints
    level_of: Ints
    position: Ints
    dark: Ints
    light: Ints
    failed_dark: i32
    failed_light: i32
    # Levels up to `floor` are facts; guesses up to `flipped` have had their other branch searched.
    floor: i32
    flipped: i32
    # Learning, allocated at the first guess. `dark` holds minus the address of a reason clause.
    prepared: bint
    store: Ints
    store_size: i32
    clause_count: i32
    clause_limit: i32
    watch: Ints
    seen: Bytes
    causes: Ints
    learnt: Ints
    heap: Ints
    heap_size: i32
    heap_slot: Ints
    activity: Doubles
    bump: double
    phase: Bytes
    near_answer: bint
    seed: i64
    tick: Any
    found: i64
    decisions: i64
    conflicts: i64

    def __init__(
        self, rows: Sequence[str], tick: Callable[[], None], overlap: str, seed: int
    ) -> None:
        self.width, self.height = len(rows[0]), len(rows)
        self.stride = self.width + 4
        self.size = size = self.stride * (self.height + 4)
        self.block, self.near = zeros(9), zeros(24)
        for k in range(9):
            self.block[k] = (k // 3 - 1) * self.stride + k % 3 - 1
        for k in range(24):
            self.near[k] = REACH_ROW[k] * self.stride + REACH_COLUMN[k]
        self.colour = bytearray([OUTSIDE]) * size
        self.bound, self.queued = bytearray(size), bytearray(size)
        self.unset, self.need = zeros(size), zeros(size)
        self.singles, self.pairs, self.trail = zeros(size), zeros(size), zeros(size)
        self.level_start, self.level_of, self.position = zeros(size + 64), zeros(size), zeros(size)
        self.dark, self.light = zeros(size), zeros(size)
        self.single_count = self.pair_count = self.trail_size = self.watched_to = 0
        self.level = self.floor = self.flipped = self.clause_count = self.heap_size = 0
        self.found = self.decisions = self.conflicts = 0
        self.prepared = self.near_answer = False
        self.overlap_levels = {"on": size + 64, "root": 0, "off": -1}[overlap]
        self.tick, self.seed = tick, seed % 1000003
        marks: Bytes = bytearray("".join(rows).encode())
        for r in range(self.height):
            above_and_below = 511 ^ (7 if r == 0 else 0) ^ (448 if r == self.height - 1 else 0)
            for c in range(self.width):
                place = (r + 2) * self.stride + c + 2
                beside = 511 ^ (73 if c == 0 else 0) ^ (292 if c == self.width - 1 else 0)
                self.colour[place] = UNSET
                self.unset[place] = above_and_below & beside
                if marks[r * self.width + c] != 46:
                    self.need[place] = marks[r * self.width + c] - 48
                    self.switch_on(place, EXACTLY)

    def counters(self) -> dict[str, int]:
        return {"decisions": self.decisions, "conflicts": self.conflicts}

    @cfunc
    def place_of(self, cell: i32) -> i32:
        return (cell // self.width + 2) * self.stride + cell % self.width + 2

    # Rules

    @cfunc
    def switch_on(self, clue: i32, bound: i32) -> bint:
        self.bound[clue] = bound
        return self.wake(clue)

    @cfunc
    @cython.inline
    def wake(self, clue: i32) -> bint:
        if not self.queued[clue] & 1:
            self.queued[clue] |= 1
            self.singles[self.single_count] = clue
            self.single_count += 1
        return True

    @cfunc
    def assign(self, cell: i32, colour: i32, dark: i32, light: i32) -> bint:
        self.colour[cell] = colour
        self.level_of[cell] = self.level
        self.position[cell] = self.trail_size
        self.dark[cell] = dark
        self.light[cell] = light
        self.trail[self.trail_size] = cell
        self.trail_size += 1
        for k in range(9):
            clue = cell - self.block[k]
            self.unset[clue] ^= 1 << k
            self.need[clue] -= colour
            if self.bound[clue]:
                self.wake(clue)
        return True

    @cfunc
    def force(self, dark: i32, blacks: i32, light: i32, whites: i32) -> bint:
        for k in range(9):
            if blacks >> k & 1:
                self.assign(dark + self.block[k], BLACK, dark, light)
            if whites >> k & 1:
                self.assign(light + self.block[k], WHITE, dark, light)
        return True

    @cfunc
    def fail(self, dark: i32, light: i32) -> bint:
        self.failed_dark = dark
        self.failed_light = light
        return False

    @cfunc
    def apply_single(self, clue: i32) -> bint:
        cells = self.unset[clue]
        need = self.need[clue]
        if need <= 0 and self.bound[clue] & AT_MOST:
            if need < 0:
                return self.fail(0, clue)
            return cells == 0 or self.force(0, 0, clue, cells)
        if need >= BIT_COUNT[cells] and self.bound[clue] & AT_LEAST:
            if need > BIT_COUNT[cells]:
                return self.fail(clue, 0)
            return self.force(clue, cells, 0, 0)
        if self.level <= self.overlap_levels and not self.queued[clue] & 2:
            self.queued[clue] |= 2
            self.pairs[self.pair_count] = clue
            self.pair_count += 1
        return True

    @cfunc
    def apply_overlaps(self, clue: i32) -> bint:
        if not self.unset[clue]:
            return True
        for k in range(24):
            other = clue + self.near[k]
            if not self.bound[other] or not self.unset[other]:
                continue
            ours = self.unset[clue] & OWN_CELLS[k]
            theirs = self.unset[other] & OWN_CELLS[23 - k]
            surplus = self.need[clue] - self.need[other]
            if surplus >= BIT_COUNT[ours] and self.comparable(clue, other):
                if surplus > BIT_COUNT[ours]:
                    return self.fail(clue, other)
                if ours | theirs:
                    self.force(clue, ours, other, theirs)
            elif -surplus >= BIT_COUNT[theirs] and self.comparable(other, clue):
                if -surplus > BIT_COUNT[theirs]:
                    return self.fail(other, clue)
                if ours | theirs:
                    self.force(other, theirs, clue, ours)
        return True

    @cfunc
    @cython.inline
    def comparable(self, dark: i32, light: i32) -> bint:
        return self.bound[dark] & AT_LEAST != 0 and self.bound[light] & AT_MOST != 0

    @cfunc
    def propagate(self) -> bint:
        """Apply the cheapest waiting rule until none is left; False on a contradiction."""
        while True:
            if self.single_count:
                self.single_count -= 1
                clue = self.singles[self.single_count]
                self.queued[clue] &= 2
                if not self.apply_single(clue):
                    return False
            elif self.watched_to < self.trail_size and self.prepared:
                cell = self.trail[self.watched_to]
                self.watched_to += 1
                if not self.apply_clauses(2 * cell + 1 - self.colour[cell]):
                    return False
            elif self.pair_count:
                self.pair_count -= 1
                clue = self.pairs[self.pair_count]
                self.queued[clue] &= 1
                if not self.apply_overlaps(clue):
                    return False
            else:
                return True
            if not cython.compiled and not self.trail_size % 64:
                self.tick()

    @cfunc
    def open_level(self) -> bint:
        self.level_start[self.level] = self.trail_size
        self.level += 1
        return True

    @cfunc
    def undo_to(self, level: i32) -> bint:
        if level >= self.level:
            return True
        while self.trail_size > self.level_start[level]:
            self.trail_size -= 1
            cell = self.trail[self.trail_size]
            colour: i32 = self.colour[cell]
            self.colour[cell] = UNSET
            for k in range(9):
                self.unset[cell - self.block[k]] ^= 1 << k
                self.need[cell - self.block[k]] += colour
            if not self.near_answer:
                self.phase[cell] = colour
                self.offer(cell)
            elif self.activity[cell] > 0:
                self.offer(cell)
        self.level = level
        self.watched_to = min(self.watched_to, self.trail_size)
        for i in range(self.single_count):
            self.queued[self.singles[i]] = 0
        for i in range(self.pair_count):
            self.queued[self.pairs[i]] = 0
        self.single_count = self.pair_count = 0
        return True

    # Learnt clauses. A watch is 2 * address + slot, and the watches of a literal form a list.

    @cfunc
    def apply_clauses(self, falsified: i32) -> bint:
        if self.near_answer and self.colour[falsified >> 1] != self.phase[falsified >> 1]:
            self.offer_around(falsified >> 1)
        previous: i32 = 0
        watch = self.watch[falsified]
        while watch:
            clause = watch >> 1
            slot = watch & 1
            following = self.store[clause + LINK + slot]
            other = self.store[clause + HEADER + 1 - slot]
            if self.colour[other >> 1] != other & 1:
                at = clause + HEADER + 2
                end = clause + HEADER + self.store[clause]
                while at < end and self.colour[self.store[at] >> 1] == 1 - (self.store[at] & 1):
                    at += 1
                if at < end:
                    self.store[clause + HEADER + slot] = self.store[at]
                    self.store[at] = falsified
                    self.add_watch(clause, slot)
                    if previous:
                        self.store[(previous >> 1) + LINK + (previous & 1)] = following
                    else:
                        self.watch[falsified] = following
                    watch = following
                    continue
                if self.colour[other >> 1] != UNSET:
                    return self.fail(-clause, 0)
                self.assign(other >> 1, other & 1, -clause, 0)
            previous = watch
            watch = following
        return True

    @cfunc
    def add_watch(self, clause: i32, slot: i32) -> bint:
        literal = self.store[clause + HEADER + slot]
        self.store[clause + LINK + slot] = self.watch[literal]
        self.watch[literal] = 2 * clause + slot
        return True

    @cfunc
    def learn(self, size: i32, glue: i32) -> bint:
        """Store `learnt`, go back to where it has one open literal, and set that literal."""
        back = self.level_of[self.learnt[1] >> 1] if size > 1 else 0
        self.undo_to(max(back, self.flipped))
        clause: i32 = 0
        if size > 1:
            clause = self.store_size
            self.store_size += HEADER + size
            if self.store_size > len(self.store):
                larger: Ints = zeros(2 * self.store_size)
                larger[:clause] = self.store[:clause]
                self.store = larger
            self.store[clause] = size
            self.store[clause + GLUE] = glue
            for i in range(size):
                self.store[clause + HEADER + i] = self.learnt[i]
            self.add_watch(clause, 0)
            self.add_watch(clause, 1)
            self.clause_count += 1
        return self.assign(self.learnt[0] >> 1, self.learnt[0] & 1, -clause, 0)

    @cfunc
    def forget(self, everything: bint) -> bint:
        """Drop the older half of the loosely glued clauses, or every clause."""
        clause: i32 = 1
        while clause < self.store_size:
            self.watch[self.store[clause + HEADER]] = 0
            self.watch[self.store[clause + HEADER + 1]] = 0
            clause += HEADER + self.store[clause]
        end = 1 if everything else self.store_size
        clause = self.store_size = 1
        self.clause_count = 0
        while clause < end:
            length = HEADER + self.store[clause]
            if self.store[clause + GLUE] <= (3 if clause < end // 2 else 8):
                for i in range(length):
                    self.store[self.store_size + i] = self.store[clause + i]
                self.add_watch(self.store_size, 0)
                self.add_watch(self.store_size, 1)
                self.store_size += length
                self.clause_count += 1
            clause += length
        if self.level > self.floor:
            for i in range(self.level_start[self.floor], self.trail_size):
                if self.dark[self.trail[i]] < 0:
                    self.dark[self.trail[i]] = 0
        self.clause_limit = 2000 + self.clause_count * 3 // 2
        return True

    # Conflict analysis

    @cfunc
    def gather_causes(self, dark: i32, light: i32, before: i32) -> i32:
        """Put in `causes` the cells, set before a trail position, that made a rule fire."""
        count: i32 = 0
        if dark < 0:
            for at in range(HEADER - dark, HEADER - dark + self.store[-dark]):
                cell = self.store[at] >> 1
                if self.position[cell] < before and self.level_of[cell] > self.floor:
                    self.causes[count] = cell
                    count += 1
            return count
        darks_own: i32 = 511 if dark else 0
        lights_own: i32 = 511 if light else 0
        if dark and light:
            k: i32 = 0
            while self.near[k] != light - dark:
                k += 1
            darks_own = OWN_CELLS[k]
            lights_own = OWN_CELLS[23 - k]
        for k in range(9):
            if darks_own >> k & 1:
                count = self.add_cause(count, dark + self.block[k], WHITE, before)
            if lights_own >> k & 1:
                count = self.add_cause(count, light + self.block[k], BLACK, before)
        return count

    @cfunc
    @cython.inline
    def add_cause(self, count: i32, cell: i32, colour: i32, before: i32) -> i32:
        if (
            self.colour[cell] == colour
            and self.position[cell] < before
            and self.level_of[cell] > self.floor
        ):
            self.causes[count] = cell
            return count + 1
        return count

    @cfunc
    def resolve_conflict(self) -> bint:
        """Learn from a contradiction and back away from it; False if nothing is left to try."""
        count = self.gather_causes(self.failed_dark, self.failed_light, self.size)
        deepest = self.floor
        for i in range(count):
            deepest = max(deepest, self.level_of[self.causes[i]])
        self.undo_to(deepest)
        if deepest <= self.flipped:
            return self.flip()
        size: i32 = 1
        pending: i32 = 0
        at = self.trail_size
        while True:
            for i in range(count):
                cell = self.causes[i]
                if not self.seen[cell]:
                    self.seen[cell] = 1
                    self.raise_activity(cell)
                    if self.level_of[cell] == deepest:
                        pending += 1
                    else:
                        self.learnt[size] = 2 * cell + 1 - self.colour[cell]
                        size += 1
            at -= 1
            while not self.seen[self.trail[at]]:
                at -= 1
            cell = self.trail[at]
            self.seen[cell] = 0
            pending -= 1
            if not pending:
                break
            count = self.gather_causes(self.dark[cell], self.light[cell], at)
        self.learnt[0] = 2 * cell + 1 - self.colour[cell]
        self.bump *= 1.05
        size = self.shorten(size)
        return self.learn(size, self.sort_learnt(size))

    @cfunc
    def shorten(self, size: i32) -> i32:
        """Drop each literal of `learnt` whose causes are all in the clause already."""
        kept: i32 = 1
        for i in range(1, size):
            literal = self.learnt[i]
            cell = literal >> 1
            implied: bint = self.dark[cell] != 0 or self.light[cell] != 0
            for j in range(
                self.gather_causes(self.dark[cell], self.light[cell], self.position[cell])
            ):
                implied = implied and self.seen[self.causes[j]] != 0
            if not implied:
                self.learnt[i] = self.learnt[kept]
                self.learnt[kept] = literal
                kept += 1
        for i in range(1, size):
            self.seen[self.learnt[i] >> 1] = 0
        return kept

    @cfunc
    def sort_learnt(self, size: i32) -> i32:
        """Move the deepest false literal to second place, and return the number of levels."""
        glue: i32 = 1
        for i in range(1, size):
            literal = self.learnt[i]
            level = self.level_of[literal >> 1]
            glue += 1 - self.seen[level]
            self.seen[level] = 1
            if level > self.level_of[self.learnt[1] >> 1]:
                self.learnt[i] = self.learnt[1]
                self.learnt[1] = literal
        for i in range(1, size):
            self.seen[self.level_of[self.learnt[i] >> 1]] = 0
        return glue

    # The order of guesses: a heap of cells by activity, with the root in slot 1.

    @cfunc
    def offer(self, cell: i32) -> bint:
        if not self.heap_slot[cell]:
            self.heap_size += 1
            self.sift_up(cell, self.heap_size)
        return True

    @cfunc
    def offer_around(self, centre: i32) -> bint:
        """Offer every cell that shares a clue with one that has left the known answer."""
        for k in range(9):
            clue = centre + self.block[k]
            if self.bound[clue]:
                self.offer_block(clue)
        return True

    @cfunc
    def offer_block(self, clue: i32) -> bint:
        for k in range(9):
            cell = clue + self.block[k]
            if self.unset[clue] >> k & 1:
                if self.activity[cell] == 0:
                    self.activity[cell] = 1e-3 / self.level
                self.offer(cell)
        return True

    @cfunc
    def sift_up(self, cell: i32, slot: i32) -> bint:
        while slot > 1 and self.activity[self.heap[slot >> 1]] < self.activity[cell]:
            self.heap[slot] = self.heap[slot >> 1]
            self.heap_slot[self.heap[slot]] = slot
            slot >>= 1
        self.heap[slot] = cell
        self.heap_slot[cell] = slot
        return True

    @cfunc
    def next_guess(self) -> i32:
        while self.heap_size:
            best = self.heap[1]
            last = self.heap[self.heap_size]
            self.heap_size -= 1
            slot: i32 = 1
            while 2 * slot <= self.heap_size:
                child = 2 * slot
                if (
                    child < self.heap_size
                    and self.activity[self.heap[child + 1]] > self.activity[self.heap[child]]
                ):
                    child += 1
                self.heap[slot] = self.heap[child]
                self.heap_slot[self.heap[slot]] = slot
                slot = child
            if self.heap_size:
                self.sift_up(last, slot)
            self.heap_slot[best] = 0
            if self.colour[best] == UNSET:
                return best
        return 0

    @cfunc
    def raise_activity(self, cell: i32) -> bint:
        self.activity[cell] += self.bump
        if self.activity[cell] > 1e200:
            for place in range(self.size):
                if self.activity[place] > 0:
                    self.activity[place] = self.activity[place] * 1e-200 + 1e-300
            self.bump *= 1e-200
        if self.heap_slot[cell]:
            self.sift_up(cell, self.heap_slot[cell])
        return True

    @cfunc
    def clear_heap(self) -> bint:
        for slot in range(1, self.heap_size + 1):
            self.heap_slot[self.heap[slot]] = 0
        self.heap_size = 0
        return True

    @cfunc
    def prepare(self) -> bint:
        size = self.size
        self.store, self.store_size, self.clause_limit = zeros(1024), 1, 2000
        self.watch, self.causes, self.learnt = zeros(2 * size), zeros(size), zeros(size)
        self.heap, self.heap_slot = zeros(size), zeros(size)
        self.seen, self.phase = bytearray(size + 64), bytearray(size)
        self.activity, self.bump = array("d", bytes(8 * size)), 1.0
        self.watched_to = self.trail_size
        self.prepared = True
        return True

    @cfunc
    def offer_tightest_first(self) -> bint:
        for cell in range(self.size):
            if self.colour[cell] == UNSET:
                tightest: i32 = 10
                for k in range(9):
                    clue = cell + self.block[k]
                    if self.bound[clue] and BIT_COUNT[self.unset[clue]] < tightest:
                        tightest = BIT_COUNT[self.unset[clue]]
                        self.phase[cell] = 2 * self.need[clue] > tightest
                self.activity[cell] = (10 - tightest) * 0.01 + self.seed * cell * 7919 % 997 * 1e-6
                self.offer(cell)
        return True

    # Search

    @cfunc
    def flip(self) -> bint:
        """Take the other branch of the latest guess; False if there is no guess left."""
        if self.level <= self.floor:
            return False
        cell = self.trail[self.level_start[self.level - 1]]
        colour: i32 = self.colour[cell]
        self.undo_to(self.level - 1)
        self.flipped = self.level
        return self.assign(cell, 1 - colour, 0, 0)

    @cfunc
    def block_solution(self) -> bint:
        size = self.level - self.floor
        for i in range(size):
            cell = self.trail[self.level_start[self.level - 1 - i]]
            self.learnt[i] = 2 * cell + 1 - self.colour[cell]
        return size > 0 and self.learn(size, 0)

    @cfunc
    def search(self) -> bint:
        """Decide every offered cell; False if that cannot be done."""
        patience: i64 = 100
        restart_at = self.conflicts + patience
        while True:
            if not self.propagate():
                self.conflicts += 1
                if not self.resolve_conflict():
                    return False
                continue
            if self.conflicts >= restart_at or self.clause_count > self.clause_limit:
                patience += patience // 8
                restart_at = self.conflicts + patience
                self.undo_to(self.flipped)
                if self.clause_count > self.clause_limit:
                    self.forget(False)
            cell = self.next_guess()
            if not cell:
                return True
            self.decisions += 1
            if not self.decisions & GUESSES_PER_TICK:
                self.tick()
            self.open_level()
            self.assign(cell, self.phase[cell], 0, 0)

    def advance(self) -> bool:
        """Move to the next solution; False when there are no more."""
        if not self.found:
            if not self.propagate():
                return False
            self.found = 1
            if self.trail_size == self.width * self.height:
                return True
            self.prepare()
            self.offer_tightest_first()
            return self.search()
        if not self.prepared:
            return False
        self.found += 1
        moved = self.block_solution() if self.found <= BLOCKED_SOLUTIONS else self.flip()
        return moved and self.search()

    def picture(self) -> tuple[str, ...]:
        marks = bytes(self.colour).translate(MARKS).decode()
        first = 2 * self.stride + 2
        starts = range(first, first + self.height * self.stride, self.stride)
        return tuple([marks[at : at + self.width] for at in starts])

    def count(self, limit: int | None, report: Callable[[int], None]) -> int:
        """Count by parts: cells that no chain of clues links are counted apart and multiplied."""
        if not self.advance():
            return 0
        if not self.prepared:
            return 1
        self.undo_to(0)
        self.clear_heap()
        reached: Bytes = bytearray(self.size)
        free: int = 0
        for cell in range(self.size):
            if self.colour[cell] == UNSET and self.is_free(cell):
                reached[cell] = 1
                free += 1
        total: int = 1 << free
        for cell in range(self.size):
            if self.colour[cell] != UNSET or reached[cell]:
                continue
            if limit is not None and total >= limit:
                break
            self.offer_part(cell, reached)
            self.open_level()
            self.floor = self.flipped = 1
            enough: i64 = 2**62 if limit is None else min(2**62, (limit - 1) // total + 1)
            ways: i64 = 0
            try:
                while self.search():
                    ways += 1
                    if ways >= enough or not self.flip():
                        break
            finally:
                total *= max(ways, 1)
                report(total)
            self.undo_to(0)
            self.clear_heap()
            self.forget(True)
        return total

    @cfunc
    def is_free(self, cell: i32) -> bint:
        for k in range(9):
            if self.bound[cell + self.block[k]]:
                return False
        return True

    @cfunc
    def offer_part(self, first: i32, reached: Bytes) -> bint:
        self.causes[0] = first
        reached[first] = 1
        waiting: i32 = 1
        while waiting:
            waiting -= 1
            cell = self.causes[waiting]
            self.offer(cell)
            for k in range(81):
                clue = cell + self.block[k // 9]
                linked = clue + self.block[k % 9]
                if self.bound[clue] and self.colour[linked] == UNSET and not reached[linked]:
                    reached[linked] = 1
                    self.causes[waiting] = linked
                    waiting += 1
        return True

    # The generator's session

    def needed_clues(self, answer: Sequence[str], order: Sequence[int]) -> list[int]:
        self.prepare()
        self.near_answer = True
        marks: Bytes = bytearray("".join(answer).encode())
        for cell in range(self.width * self.height):
            self.phase[self.place_of(cell)] = marks[cell] == 35
            self.bound[self.place_of(cell)] = self.queued[self.place_of(cell)] = 0
        self.single_count = 0
        clues: Ints = array("i", [self.place_of(cell) for cell in order])
        needed: Bytes = bytearray(b"\1") * len(order)
        self.sift_clues(clues, needed, 0, len(order))
        return [order[i] for i in range(len(order)) if needed[i]]

    @cfunc
    def sift_clues(self, clues: Ints, needed: Bytes, low: i32, high: i32) -> bint:
        """Test a range of clues by halves, holding what follows with the whole range off."""
        if high <= low:
            return True
        if high - low == 1:
            clue = clues[low]
            needed[low] = self.can_break(clue, 1, AT_LEAST) or self.can_break(clue, -1, AT_MOST)
            return True
        middle: i32 = (low + high) // 2
        level = self.level
        for half in range(2):
            first, end = (low, middle) if half else (middle, high)
            self.open_level()
            for i in range(first, end):
                if needed[i]:
                    self.switch_on(clues[i], EXACTLY)
            self.propagate()
            self.sift_clues(clues, needed, middle if half else low, high if half else middle)
            self.undo_to(level)
            for i in range(first, end):
                self.bound[clues[i]] = 0
        return True

    @cfunc
    def can_break(self, clue: i32, excess: i32, bound: i32) -> bint:
        """Whether some picture meets the clues in force and misses this one in that direction.

        Only cells near a change are guessed; the rest can stay as they are in the known answer.
        """
        if not self.unset[clue]:
            return False
        level = self.level
        self.open_level()
        self.floor = self.flipped = self.level
        self.clear_heap()
        for cell in range(self.size):
            self.activity[cell] = 0
        self.bump = 1.0
        self.need[clue] += excess
        self.switch_on(clue, bound)
        self.offer_block(clue)
        breakable = self.search()
        self.undo_to(level)
        self.forget(True)
        self.need[clue] -= excess
        self.bound[clue] = 0
        return breakable
