# cython: language_level=3
"""The assignment so far, and the clauses that act on it.

A literal is 2 * variable + value, so `literal ^ 1` is its negation. `truth[literal]` is 1 if it
holds, -1 if it fails and 0 while it is open. Variable 0 is a constant: literal 1 holds, and a rule
that is broken says so by implying literal 0.

The reason of a variable is 0 for a guess, the address of a clause if positive, and if negative a
code that the rule which set it can turn into literals when asked.

A clause in the store is its size, its glue and a note, then its literals, the two watched ones
first. Each literal's watches are a stretch of (other literal, clause) pairs in one array. The
clause is negated if it has only those two literals, so that it need not be read.
"""

import cython
from cython import bint, int as i32

if not cython.compiled:
    from .memory import Ints, Memory

    GLUE, NOTE, HEADER = 1, 2, 3
    # The glue of a clause that is never dropped, and of one that is only kept as a reason.
    GIVEN, REASON = 0, -1


class Trail(Memory):
    def __init__(self, variables: i32) -> None:
        Memory.__init__(self)
        room = variables + 1
        self.variables, self.truth = variables, self.ints(2 * room)
        self.level_of, self.position = self.ints(room), self.ints(room)
        self.reason, self.trail = self.ints(room), self.ints(room)
        self.level_start = self.ints(room + 64)
        self.watch_at, self.watch_end = self.ints(2 * room), self.ints(2 * room)
        self.watch_room = self.ints(2 * room)
        self.store_size, self.store_room = 1, 0
        self.size = self.level = self.followed = self.watches_size = self.watches_room = 0
        self.deferring = self.deferred_size = self.failed_literal = self.failed_reason = 0
        self.deferred = self.deferred_reason = self.prompt = self.ints(0)
        self.store, self.watches = self.ints(1), self.ints(1)
        self.assign(1, 0)

    def assign(self, literal: i32, reason: i32) -> None:
        variable = literal >> 1
        self.truth[literal] = 1
        self.truth[literal ^ 1] = -1
        self.level_of[variable] = self.level
        self.position[variable] = self.size
        self.reason[variable] = reason
        self.trail[self.size] = literal
        self.size += 1

    def imply(self, literal: i32, reason: i32) -> bint:
        """False if the literal fails. One up to `deferring`, unless `prompt`, is only noted."""
        if self.truth[literal] < 0:
            self.failed_literal, self.failed_reason = literal, reason
            return False
        if self.truth[literal] > 0:
            return True
        if literal >> 1 > self.deferring or self.prompt[literal >> 1]:
            Trail.assign(self, literal, reason)
        elif not self.deferred_reason[literal]:
            self.deferred_reason[literal] = reason
            self.deferred[self.deferred_size] = literal
            self.deferred_size += 1
        return True

    def open_level(self) -> None:
        self.level_start[self.level] = self.size
        self.level += 1

    def stored(self, literals: Ints, size: i32, glue: i32, note: i32) -> i32:
        clause = self.store_size
        self.store_size += HEADER + size
        if self.store_size > self.store_room:
            Trail.make_room(self, clause)
        self.store[clause], self.store[clause + GLUE], self.store[clause + NOTE] = size, glue, note
        for i in range(size):
            self.store[clause + HEADER + i] = literals[i]
        return clause

    def make_room(self, used: i32) -> bint:
        room = 2 * cython.cast(cython.longlong, self.store_size) + 2048
        self.store, self.store_room = self.enlarged(self.store, used, room), room
        return True

    def attach(self, clause: i32) -> bint:
        first, second = self.store[clause + HEADER], self.store[clause + HEADER + 1]
        handle = -clause if self.store[clause] == 2 else clause
        return self.watch(first, second, handle) and self.watch(second, first, handle)

    def attach_all(self) -> bint:
        """Watch the first clauses. Counting them beforehand spares moving each stretch to grow."""
        store, room, end = self.store, self.watch_room, self.watch_end
        clause: i32 = 1
        while clause < self.store_size:
            room[store[clause + HEADER]] += 2
            room[store[clause + HEADER + 1]] += 2
            clause += HEADER + store[clause]
        for literal in range(2 * self.variables + 2):
            self.watch_at[literal] = end[literal] = self.watches_size
            self.watches_size = room[literal] = self.watches_size + room[literal]
        size = 2 * cython.cast(cython.longlong, self.watches_size)
        self.watches, self.watches_room = self.enlarged(self.watches, 0, size), size
        clause = 1
        while clause < self.store_size:
            for side in range(2):
                literal = store[clause + HEADER + side]
                self.watches[end[literal]] = store[clause + HEADER + 1 - side]
                self.watches[end[literal] + 1] = -clause if store[clause] == 2 else clause
                end[literal] += 2
            clause += HEADER + store[clause]
        return True

    def watch(self, literal: i32, other: i32, clause: i32) -> bint:
        end = self.watch_end[literal]
        if end == self.watch_room[literal]:
            at, moved = self.watch_at[literal], self.watches_size
            self.watches_size += 2 * (end - at) + 8
            if self.watches_size > self.watches_room:
                room = 2 * cython.cast(cython.longlong, self.watches_size) + 2048
                self.watches, self.watches_room = self.enlarged(self.watches, moved, room), room
            for i in range(end - at):
                self.watches[moved + i] = self.watches[at + i]
            end += moved - at
            self.watch_at[literal], self.watch_room[literal] = moved, self.watches_size
        self.watches[end], self.watches[end + 1] = other, clause
        self.watch_end[literal] = end + 2
        return True

    def follow_clauses(self) -> bint:
        """Unit propagation with two watched literals; False on a contradiction."""
        truth, store, watches = self.truth, self.store, self.watches
        while self.followed < self.size:
            failed = self.trail[self.followed] ^ 1
            self.followed += 1
            at, end = self.watch_at[failed], self.watch_end[failed]
            kept = at
            consistent: bint = True
            while at < end:
                other, clause = watches[at], watches[at + 1]
                watches[kept], watches[kept + 1] = other, clause
                at += 2
                kept += 2
                if truth[other] > 0 or not consistent:
                    continue
                if clause > 0:
                    first = clause + HEADER
                    other = watches[kept - 2] = store[first] ^ store[first + 1] ^ failed
                    if truth[other] > 0:
                        continue
                    spare, last = first + 2, first + store[clause]
                    while spare < last and truth[store[spare]] < 0:
                        spare += 1
                    if spare < last:
                        store[first], store[first + 1], store[spare] = other, store[spare], failed
                        kept -= 2
                        Trail.watch(self, store[first + 1], other, clause)
                        watches = self.watches
                        continue
                consistent = Trail.imply(self, other, clause if clause > 0 else -clause)
            self.watch_end[failed] = kept
            if not consistent:
                return False
        return True
