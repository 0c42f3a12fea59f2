# cython: language_level=3
"""The loop constraint: a loop closes only if it has every vertex that is in.

Taken edges form fragments, and `far` links the two tips of each. The edge between the tips is
dropped as soon as more vertices are in than the fragment has. A fragment that has them all is kept
in `lone`, to be looked at again. Once a loop closes, every other vertex is out.

The model's own counts give each vertex two edges or none, but a question may switch those off, so
an edge that would branch a fragment is passed over.
"""

import cython
from cython import bint, int as i32

from ...model.constraints import Loop

if not cython.compiled:
    from ..learner import Learner
    from .propagator import Propagator


class OneLoop(Propagator):
    def __init__(self, engine: Learner, code: i32, guard: i32, loop: Loop) -> None:
        Propagator.__init__(self, engine, code, guard)
        self.size = size = len(loop.literals)
        self.first, self.target = self.held(loop.network.first), self.held(loop.network.target)
        self.edge, self.literal = self.held(loop.edges), self.own_literals(loop.literals)
        literals = 2 * engine.variables + 2
        self.ends, self.tips = self.ints(literals), self.ints(literals)
        self.vertex_of, self.joined = self.ints(literals), self.ints(engine.variables)
        self.far, self.length, self.degree = self.ints(size), self.ints(size), self.ints(size)
        self.held_ones, self.mark, self.lone = self.ints(size), self.ints(size), self.ints(2 * size)
        self.stamp = self.held_count = self.lone_count = 0
        for vertex in range(self.size):
            self.far[vertex], self.length[vertex] = vertex, 1
            self.vertex_of[self.literal[vertex]] = vertex + 1
            for arc in range(self.first[vertex], self.first[vertex + 1]):
                self.ends[2 * self.edge[arc]] = vertex
                self.ends[2 * self.edge[arc] + 1] = self.target[arc]

    def propagate(self) -> bint:
        engine = self.engine()
        if self.truth[self.guard] <= 0 or self.followed == engine.size:
            return True
        while self.followed < engine.size:
            literal = engine.trail[self.followed]
            self.followed += 1
            if self.vertex_of[literal]:
                self.held_ones[self.held_count] = self.vertex_of[literal] - 1
                self.held_count += 1
            elif literal & 1 and self.ends[literal] != self.ends[literal - 1]:
                if not self.take(literal >> 1):
                    return False
        for at in range(self.lone_count):
            if self.degree[self.lone[2 * at]] == 1 and not self.keep_open(self.lone[2 * at]):
                return False
        return True

    def take(self, variable: i32) -> bint:
        a, b = self.ends[2 * variable], self.ends[2 * variable + 1]
        if self.degree[a] == 2 or self.degree[b] == 2:
            return True
        tip, other_tip = self.far[a], self.far[b]
        if tip == b:
            return self.close(variable)
        self.tips[2 * variable], self.tips[2 * variable + 1] = tip, other_tip
        self.joined[variable] = 1
        self.degree[a] += 1
        self.degree[b] += 1
        self.far[tip], self.far[other_tip] = other_tip, tip
        self.length[tip] = self.length[other_tip] = self.length[a] + self.length[b]
        if self.held_count > self.length[tip]:
            return self.keep_open(tip)
        self.lone[2 * self.lone_count], self.lone[2 * self.lone_count + 1] = tip, self.followed
        self.lone_count += 1
        return True

    def keep_open(self, tip: i32) -> bint:
        if 2 < self.length[tip] < self.held_count:
            for arc in range(self.first[tip], self.first[tip + 1]):
                if self.target[arc] == self.far[tip]:
                    return self.force(2 * self.edge[arc], self.edge[arc], 0, 0)
        return True

    def close(self, variable: i32) -> bint:
        self.walk(self.ends[2 * variable], self.ends[2 * variable + 1], self.engine().size, False)
        for vertex in range(self.size):
            if self.mark[vertex] != self.stamp:
                if not self.force(self.literal[vertex] ^ 1, variable, 1, 0):
                    return False
        return True

    def walk(self, start: i32, goal: i32, before: i32, blaming: bint) -> bint:
        """Mark the fragment between two vertices, and perhaps blame its edges."""
        self.stamp += 1
        for way in range(self.first[start], self.first[start + 1]):
            vertex, arc = start, way
            causes = self.engine().cause_count
            self.stamp += 1
            self.mark[start] = self.stamp
            while arc < self.first[vertex + 1] and vertex != goal:
                variable, other = self.edge[arc], self.target[arc]
                if (
                    self.joined[variable]
                    and self.position[variable] < before
                    and self.mark[other] != self.stamp
                ):
                    if blaming:
                        self.engine().cause(2 * variable + 1)
                    vertex, arc, self.mark[other] = other, self.first[other], self.stamp
                elif vertex == start:
                    break
                else:
                    arc += 1
            if vertex == goal:
                return True
            self.engine().cause_count = causes
        return False

    def retract(self, size: i32) -> None:
        while self.lone_count and self.lone[2 * self.lone_count - 1] > size:
            self.lone_count -= 1
        while self.followed > size:
            self.followed -= 1
            literal = self.engine().trail[self.followed]
            if self.vertex_of[literal]:
                self.held_count -= 1
            elif literal & 1 and self.joined[literal >> 1]:
                a, b = self.ends[literal - 1], self.ends[literal]
                tip, other_tip = self.tips[literal - 1], self.tips[literal]
                self.joined[literal >> 1] = 0
                self.degree[a] -= 1
                self.degree[b] -= 1
                self.far[tip], self.far[other_tip] = a, b
                self.length[tip] = 1 if tip == a else self.length[a]
                self.length[other_tip] = 1 if other_tip == b else self.length[b]

    def explain(self, literal: i32, before: i32) -> bint:
        """The fragment's edges; and either the edge that closed it, or a vertex outside it."""
        engine = self.engine()
        variable = engine.notes[3 * literal]
        self.walk(self.ends[2 * variable], self.ends[2 * variable + 1], before, True)
        engine.cause(self.guard)
        if engine.notes[3 * literal + 1]:
            engine.cause(2 * variable + 1)
            return True
        at: i32 = 0
        while self.mark[self.held_ones[at]] == self.stamp:
            at += 1
        engine.cause(self.literal[self.held_ones[at]])
        return True
