# cython: language_level=3
"""Counts built in compiled code, to be added to a model all at once.

A builder calls `add` for each literal and then `close`. `counts` holds three numbers for each
count: where its literals end, its low and its high.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import cython
from cython import bint, int as i32

from .constraints import IntArray, Integer, Network

if not cython.compiled:
    from ..engine.memory import Ints, Memory


class Tables(Memory):
    def literal_table(self, integers: Sequence[Integer], alphabet: Sequence[int]) -> Ints:
        """For each integer in turn, the literal of each value, or 0 if it has none."""
        size: i32 = len(alphabet)
        table = self.ints(size * len(integers))
        at: i32 = 0
        for integer in integers:
            pair = cython.cast(tuple, integer)
            values, literals = pair[0], pair[1]
            if values is not alphabet and values != alphabet:
                for value, literal in zip(values, literals, strict=True):
                    table[at + cython.cast(i32, alphabet.index(value))] = literal
            elif type(literals) is range:
                first: i32 = literals.start
                stride: i32 = literals.step
                for letter in range(size):
                    table[at + letter] = first + letter * stride
            else:
                for letter in range(size):
                    table[at + letter] = literals[letter]
            at += size
        return table


class Counts(Tables):
    def __init__(self) -> None:
        Memory.__init__(self)
        self.size = self.room = self.begun = self.number = self.count_room = 0
        self.literals, self.counts = self.ints(0), self.ints(0)

    def add(self, literal: i32) -> bint:
        if self.size == self.room:
            self.literals = self.enlarged(self.literals, self.size, 2 * self.room + 1000)
            self.room = 2 * self.room + 1000
        self.literals[self.size] = literal
        self.size += 1
        return True

    def close(self, low: i32, high: i32) -> bint:
        at = 3 * self.number
        if at == self.count_room:
            self.counts = self.enlarged(self.counts, at, 2 * at + 498)
            self.count_room = 2 * at + 498
        self.counts[at], self.counts[at + 1], self.counts[at + 2] = self.size, low, high
        self.number, self.begun = self.number + 1, self.size
        return True

    def close_clause(self) -> bint:
        return self.close(1, self.size - self.begun)

    def pair(self, one: i32, other: i32) -> bint:
        return self.add(one) and self.add(other) and self.close(1, 2)

    def triple(self, one: i32, other: i32, third: i32) -> bint:
        return self.add(one) and self.add(other) and self.add(third) and self.close(1, 3)

    def add_all(self, literals: Iterable[int], low: i32, high: i32) -> None:
        for literal in literals:
            self.add(literal)
        self.close(low, high)

    def append_to(
        self, literals: IntArray, ends: IntArray, lows: IntArray, highs: IntArray
    ) -> None:
        before: i32 = len(literals)
        first: i32 = len(lows)
        literal = self.grown(literals, before + self.size)
        for at in range(self.size):
            literal[before + at] = self.literals[at]
        end, low = self.grown(ends, first + self.number + 1), self.grown(lows, first + self.number)
        high = self.grown(highs, first + self.number)
        for n in range(self.number):
            end[first + n + 1] = before + self.counts[3 * n]
            low[first + n], high[first + n] = self.counts[3 * n + 1], self.counts[3 * n + 2]

    def add_by_value(self, integers: Sequence[Integer]) -> int:
        """For each value, that at most one of the integers has it; or one, if they need them all.

        Returns how many counts there now are.
        """
        alphabet = shared_values(integers) or sorted({n for each in integers for n in each.values})
        size: i32 = len(alphabet)
        number: i32 = len(integers)
        literals = self.literal_table(integers, alphabet)
        for letter in range(size):
            for at in range(number):
                if literals[at * size + letter]:
                    self.add(literals[at * size + letter])
            self.close(number >= size, 1)
        if number > size:
            self.close_clause()
        return self.number

    def add_template(self, template: object, integers: Sequence[Integer], first: i32) -> None:
        """Its variables, from 1, stand for the integers' literals in a row, and then for
        helpers.
        """
        alphabet, form = integers[0].values, cython.cast(Counts, template)
        names = self.literal_table(integers, alphabet)
        named: i32 = len(integers) * len(alphabet)
        at: i32 = 0
        for n in range(form.number):
            while at < form.counts[3 * n]:
                name = form.literals[at] - 1
                self.add(names[name] if name < named else first + name - named)
                at += 1
            self.close(form.counts[3 * n + 1], form.counts[3 * n + 2])


def shared_values(integers: Sequence[Integer]) -> Sequence[int]:
    """The values of all these integers, if they are the same; or else none."""
    first = integers[0][0] if integers else ()
    for integer in integers:
        values = cython.cast(tuple, integer)[0]
        if values is not first and values != first:
            return ()
    return first


def loop_degrees(network: Network, held: IntArray, edges: IntArray) -> Counts:
    """Two edges at a vertex that holds, and none at another: two counts an edge, and one more."""
    counts = Counts()
    first, literal, edge = counts.held(network.first), counts.held(held), counts.held(edges)
    size: i32 = len(held)
    for vertex in range(size):
        for arc in range(first[vertex], first[vertex + 1]):
            counts.pair(-edge[arc], literal[vertex])
            counts.add(-literal[vertex])
            for other in range(first[vertex], first[vertex + 1]):
                if other != arc:
                    counts.add(edge[other])
            counts.close_clause()
        if first[vertex] == first[vertex + 1]:
            counts.add(literal[vertex])
        for arc in range(first[vertex], first[vertex + 1]):
            counts.add(edge[arc])
        counts.close(0, 2 * (first[vertex] < first[vertex + 1]))
    return counts


def grouped_counts(
    groups: Sequence[Sequence[int]], lows: Sequence[int], highs: Sequence[int]
) -> Counts:
    counts = Counts()
    at: i32
    for at, group in enumerate(groups):
        for literal in group:
            counts.add(literal)
        counts.close(lows[at], highs[at])
    return counts


def even_counts(size: i32, literals: Sequence[int], low: i32, high: i32) -> Counts:
    counts = Counts()
    for literal in literals:
        counts.add(literal)
        if counts.size - counts.begun == size:
            counts.close(low, high)
    return counts


def hand_over(
    model: Any, add_clause: Callable[..., object], add_at_most: Callable[..., object]
) -> None:
    """Give a solver each side of each count, as clauses where it is those."""
    memory = Memory()
    literal, ends = memory.held(model.literals), memory.held(model.ends)
    lows, highs = memory.held(model.lows), memory.held(model.highs)
    counts: i32 = len(model.lows)
    for number in range(counts):
        if not number & 1023:
            model.tick()
        begin, end = ends[number], ends[number + 1]
        for sign in range(-1, 2, 2):
            most = highs[number] if sign > 0 else end - begin - lows[number]
            if most == end - begin - 1:
                add_clause([-sign * literal[at] for at in range(begin, end)])
            elif most == 0:
                for at in range(begin, end):
                    add_clause([-sign * literal[at]])
            elif most < end - begin:
                add_at_most([sign * literal[at] for at in range(begin, end)], most)
