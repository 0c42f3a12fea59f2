# cython: language_level=3
"""The regions constraint: each connected group has from `low` to `high` vertices.

It looks only around the vertices that have changed. A vertex is out if it would make a group too
large, or if it is in a pocket too small for any. A group that is too small, and has one way to
grow, takes it. Walls are left to a `judge`, which gives cuts once everything is set.
"""

from collections.abc import Sequence

import cython
from cython import bint, declare, int as i32

from ...lowering.cuts import RegionCuts
from ...model.constraints import Regions

if not cython.compiled:
    from ..learner import Learner
    from .propagator import Propagator

TOO_LARGE = declare(i32, 0)
TOO_SMALL = declare(i32, 1)
JUDGED = declare(i32, 2)
# A position past the end of any trail.
EVER = declare(i32, 2147483647)


class Sizer(Propagator):
    def __init__(self, engine: Learner, code: i32, guard: i32, regions: Regions) -> None:
        Propagator.__init__(self, engine, code, guard)
        self.size = size = len(regions.literals)
        self.first, self.target = (
            self.held(regions.network.first),
            self.held(regions.network.target),
        )
        self.low, self.high = regions.low, size if regions.walls else regions.high
        every = regions.literals + regions.walls if regions.walls else regions.literals
        self.watched, self.watched_count = self.own_literals(every), len(every)
        self.judge = RegionCuts(regions) if regions.walls else None
        self.cut: Sequence[int] = ()
        self.dirty, self.is_dirty, self.mark = self.ints(size), self.ints(size), self.ints(size)
        self.queue, self.edge = self.ints(size), self.ints(size)
        self.grown_at, self.roomy_at = self.ints(size), self.ints(size)
        self.group_of = self.ints(size)
        self.stamp = self.dirty_count = self.turn = self.last_open = 0
        self.notice(-1)

    def notice(self, at: i32) -> None:
        for vertex in range(max(at, 0), min(at + 1, self.size) if at >= 0 else self.size):
            if not self.is_dirty[vertex]:
                self.is_dirty[vertex], self.dirty[self.dirty_count] = 1, vertex
                self.dirty_count += 1

    def propagate(self) -> bint:
        if self.truth[self.guard] <= 0:
            return True
        if self.stamp > 1000000000:
            self.mark, self.group_of, self.stamp = self.ints(self.size), self.ints(self.size), 0
        self.turn += 1
        while self.dirty_count:
            self.dirty_count -= 1
            vertex = self.dirty[self.dirty_count]
            self.is_dirty[vertex] = 0
            if self.truth[self.watched[vertex]] >= 0:
                if not self.look_at(vertex):
                    return False
                continue
            for arc in range(self.first[vertex], self.first[vertex + 1]):
                other = self.target[arc]
                if self.truth[self.watched[other]] >= 0 and not self.look_at(other):
                    return False
        return self.judge is None or self.judged()

    def look_at(self, vertex: i32) -> bint:
        truth = self.truth[self.watched[vertex]]
        if truth > 0 and self.grown_at[vertex] != self.turn and not self.grow(vertex):
            return False
        if not self.high:
            return self.force(self.watched[vertex] ^ 1, TOO_LARGE, vertex, 0)
        return truth < 0 or self.roomy_at[vertex] == self.turn or self.find_room(vertex)

    def grow(self, vertex: i32) -> bint:
        size = self.group(vertex, self.high + 1, EVER)
        if size > self.high:
            return self.force(self.watched[vertex] ^ 1, TOO_LARGE, vertex, 0)
        ways: i32 = 0
        own = self.stamp
        for at in range(size):
            member = self.queue[at]
            self.grown_at[member], self.group_of[member] = self.turn, own
            if size >= self.low:
                self.roomy_at[member] = self.turn
            for arc in range(self.first[member], self.first[member + 1]):
                other = self.target[arc]
                if self.mark[other] != self.stamp and not self.truth[self.watched[other]]:
                    self.edge[ways], self.mark[other] = other, self.stamp
                    ways += 1
        if ways == 1 and size < self.low:
            self.force(self.watched[self.edge[0]], TOO_SMALL, vertex, self.edge[0])
        for at in range(ways):
            other = self.edge[at]
            if size == self.high or self.joins_too_many(other, own):
                if not self.force(self.watched[other] ^ 1, TOO_LARGE, other, 0):
                    return False
        return True

    def joins_too_many(self, vertex: i32, own: i32) -> bint:
        """For one beside a group that has room for it. Mostly it touches no other."""
        for arc in range(self.first[vertex], self.first[vertex + 1]):
            other = self.target[arc]
            if self.truth[self.watched[other]] > 0 and self.group_of[other] != own:
                return self.group(vertex, self.high + 1, EVER) > self.high
        return False

    def find_room(self, vertex: i32) -> bint:
        """It stops at enough vertices, or at one that was found to have enough in this turn."""
        truth, watched, queue, first = self.truth, self.watched, self.queue, self.first
        self.stamp += 1
        queue[0], self.mark[vertex] = vertex, self.stamp
        head: i32 = 0
        size: i32 = 1
        is_roomy: bint = self.low == 1
        while head < size and not is_roomy:
            for arc in range(first[queue[head]], first[queue[head] + 1]):
                other = self.target[arc]
                if truth[watched[other]] >= 0 and self.mark[other] != self.stamp:
                    queue[size], self.mark[other] = other, self.stamp
                    size += 1
                    is_roomy |= size == self.low or self.roomy_at[other] == self.turn
            head += 1
        for at in range(size):
            self.roomy_at[queue[at]] = self.turn
            if not is_roomy and not self.force(watched[queue[at]] ^ 1, TOO_SMALL, queue[at], -1):
                return False
        return True

    def group(self, start: i32, most: i32, before: i32) -> i32:
        """Put in `queue` a vertex and so many of those that are in and joined to it."""
        self.stamp += 1
        self.queue[0], self.mark[start] = start, self.stamp
        head: i32 = 0
        size: i32 = 1
        while head < size:
            for arc in range(self.first[self.queue[head]], self.first[self.queue[head] + 1]):
                other = self.target[arc]
                if size < most and self.mark[other] != self.stamp:
                    if self.was_set(self.watched[other], before):
                        self.queue[size], self.mark[other] = other, self.stamp
                        size += 1
            head += 1
        return size

    def blame_room(self, start: i32, pivot: i32, before: i32) -> i32:
        """Give as causes the vertices that shut one in."""
        self.stamp += 1
        self.queue[0], self.mark[start] = start, self.stamp
        head: i32 = 0
        size: i32 = 1
        while head < size < self.low:
            for arc in range(self.first[self.queue[head]], self.first[self.queue[head] + 1]):
                other = self.target[arc]
                if self.mark[other] == self.stamp or other == pivot:
                    continue
                self.mark[other] = self.stamp
                if not self.was_set(self.watched[other] ^ 1, before):
                    self.queue[size] = other
                    size += 1
                else:
                    self.engine().cause(self.watched[other] ^ 1)
            head += 1
        return size

    def was_set(self, literal: i32, before: i32) -> bint:
        """As `held_before`, which is in another module and so cannot be inlined."""
        return self.truth[literal] > 0 and self.position[literal >> 1] < before

    def judged(self) -> bint:
        if not self.truth[self.watched[self.last_open]]:
            return True
        some: bint = False
        for at in range(self.size - 1, -1, -1):
            if not self.truth[self.watched[at]]:
                self.last_open = at
                return True
            some |= self.truth[self.watched[at]] > 0
        true = set()
        for at in range(self.watched_count if some else 0):
            if not self.truth[self.watched[at]]:
                return True
            if self.truth[self.watched[at] | 1] > 0:
                true.add(self.watched[at] >> 1)
        self.cut = min(self.judge(true), key=len, default=()) if some else ()
        return not self.cut or self.force(0, JUDGED, 0, 0)

    def explain(self, literal: i32, before: i32) -> bint:
        engine = self.engine()
        why, vertex = engine.notes[3 * literal], engine.notes[3 * literal + 1]
        pivot = engine.notes[3 * literal + 2]
        engine.cause(self.guard)
        if why == TOO_LARGE:
            for at in range(1, self.group(vertex, self.high + 1, before)):
                engine.cause(self.watched[self.queue[at]])
        elif why == TOO_SMALL:
            self.blame_room(vertex, pivot, before)
            if pivot >= 0:
                engine.cause(self.watched[vertex])
        else:
            given: i32
            for given in self.cut:
                engine.cause(2 * abs(given) + (given < 0))
        return True
