# cython: language_level=3
"""The route constraint: no loop closes before it has every vertex.

The model's own counts give each vertex two edges. Taken edges form fragments, `far` links the two
tips of each, and the edge between the tips is dropped. A walk over the edges that are left looks
for a cut vertex, which no cycle can pass. It runs as often as it finds one, and ever more rarely
while it does not.

A question may switch those counts off, and a step must follow from the rules that it cites. So an
edge that would branch a fragment is passed over, and reasons that are for people never
lean on the counts. Under a guard a cut vertex proves nothing, and only a part cut off does.
"""

import cython
from cython import bint, int as i32

from ...model.constraints import Route

if not cython.compiled:
    from ..cuts import Cuts
    from ..learner import Learner
    from .propagator import Propagator


class Cycle(Propagator):
    def __init__(self, engine: Learner, code: i32, guard: i32, route: Route) -> None:
        Propagator.__init__(self, engine, code, guard)
        self.size = size = len(route.edges)
        arcs: i32 = sum(map(len, route.edges))
        self.first, self.target, self.edge = self.ints(size + 1), self.ints(arcs), self.ints(arcs)
        self.ends, self.tips = (
            self.ints(2 * engine.variables + 2),
            self.ints(2 * engine.variables + 2),
        )
        self.far, self.length, self.mark = self.ints(size), self.ints(size), self.ints(size)
        self.stack, self.dropped, self.cuts = self.ints(size), self.ints(arcs), Cuts(size)
        self.cuts.look_at(self.first, self.target, self.dropped, self.truth)
        self.degree, self.joined = self.ints(size), self.ints(engine.variables)
        arcs = self.stamp = self.pause = self.waited = 0
        other: i32
        variable: i32
        for vertex in range(self.size):
            for other, variable in route.edges[vertex].items():
                self.target[arcs], self.edge[arcs], self.dropped[arcs] = (
                    other,
                    variable,
                    2 * variable,
                )
                self.ends[2 * variable], self.ends[2 * variable + 1] = vertex, other
                arcs += 1
            self.first[vertex + 1], self.far[vertex], self.length[vertex] = arcs, vertex, 1

    def propagate(self) -> bint:
        engine = self.engine()
        if self.truth[self.guard] <= 0 or self.followed == engine.size:
            return True
        size = engine.size
        while self.followed < size:
            literal = engine.trail[self.followed]
            self.followed += 1
            if literal & 1 and self.ends[literal] != self.ends[literal - 1]:
                if not self.take(literal >> 1):
                    return False
        self.waited += engine.size == size
        if engine.size > size or (self.waited <= self.pause and engine.level):
            return True
        self.waited = 0
        if self.size < 3 or self.holds_together():
            self.pause = min(self.pause + 1 + self.pause // 4, self.size) * (not engine.deferring)
            return True
        self.pause //= 4
        return engine.imply(0, self.code)

    def holds_together(self) -> bint:
        if self.guard == 1:
            return self.cuts.hold_together(0, 1)
        self.cuts.culprit = self.cuts.pivot = 0
        return self.flood() == self.size

    def take(self, variable: i32) -> bint:
        a, b = self.ends[2 * variable], self.ends[2 * variable + 1]
        if self.degree[a] == 2 or self.degree[b] == 2:
            return True
        tip, other_tip = self.far[a], self.far[b]
        self.tips[2 * variable], self.tips[2 * variable + 1] = tip, other_tip
        if tip == b:
            return self.length[a] == self.size or self.engine().imply(2 * variable, self.code)
        self.joined[variable] = 1
        self.degree[a] += 1
        self.degree[b] += 1
        length = self.length[a] + self.length[b]
        self.far[tip], self.far[other_tip] = other_tip, tip
        self.length[tip] = self.length[other_tip] = length
        if 2 < length < self.size:
            near, distant = min(tip, other_tip), max(tip, other_tip)
            for arc in range(self.first[near], self.first[near + 1]):
                if self.target[arc] == distant:
                    return self.engine().imply(2 * self.edge[arc], self.code)
        return True

    def retract(self, size: i32) -> None:
        while self.followed > size:
            self.followed -= 1
            literal = self.engine().trail[self.followed]
            a, b = self.ends[literal & ~1], self.ends[literal | 1]
            if literal & 1 and self.joined[literal >> 1]:
                self.joined[literal >> 1] = 0
                self.degree[a] -= 1
                self.degree[b] -= 1
                tip, other_tip = self.tips[literal - 1], self.tips[literal]
                self.far[tip], self.far[other_tip] = a, b
                self.length[tip] = 1 if tip == a else self.length[a]
                self.length[other_tip] = 1 if other_tip == b else self.length[b]

    def was_joined(self, variable: i32, before: i32) -> bint:
        return self.joined[variable] and self.position[variable] < before

    def trace(self, variable: i32, before: i32) -> i32:
        """Put in `stack` the arcs of the fragment between an edge's ends, and return how many."""
        a, b = self.ends[2 * variable], self.ends[2 * variable + 1]
        for arc in range(self.first[a], self.first[a + 1]):
            if self.edge[arc] == variable or not self.was_joined(self.edge[arc], before):
                continue
            self.stack[0] = arc
            count: i32 = 1
            vertex = self.target[arc]
            while vertex != b and vertex != a:
                step = self.first[vertex]
                while step < self.first[vertex + 1] and (
                    self.edge[step] == self.edge[self.stack[count - 1]]
                    or not self.was_joined(self.edge[step], before)
                ):
                    step += 1
                if step == self.first[vertex + 1] or count == self.size:
                    break
                self.stack[count], vertex = step, self.target[step]
                count += 1
            if vertex == b:
                return count
        return 0

    def explain(self, literal: i32, before: i32) -> bint:
        """Some edge must leave a fragment. That rules out more than its own edges would."""
        engine, mark = self.engine(), self.mark
        engine.cause(self.guard)
        if not literal:
            return self.explain_cut()
        count = self.trace(literal >> 1, before)
        if self.guard != 1 or engine.deferring:
            for at in range(count):
                engine.cause(2 * self.edge[self.stack[at]] + 1)
            return True
        self.stamp += 1
        mark[self.ends[literal]] = self.stamp
        for at in range(count):
            mark[self.target[self.stack[at]]] = self.stamp
        for at in range(-1, count):
            vertex = self.target[self.stack[at]] if at >= 0 else self.ends[literal]
            causes = engine.cause_count
            for arc in range(self.first[vertex], self.first[vertex + 1]):
                if mark[self.target[arc]] == self.stamp:
                    continue
                if not Propagator.held_before(self, 2 * self.edge[arc], before):
                    # A way out is left here, but the closing edge would fill the vertex.
                    engine.cause_count = causes
                    for step in range(max(at, 0), min(at + 2, count)):
                        engine.cause(2 * self.edge[self.stack[step]] + 1)
                    break
                engine.cause(2 * self.edge[arc])
        return True

    def flood(self) -> i32:
        """Put in `stack` the vertices that the culprit reaches without the pivot; say how many."""
        self.stamp += 1
        mark, queue = self.mark, self.stack
        queue[0] = self.cuts.culprit
        mark[queue[0]] = mark[self.cuts.pivot] = self.stamp
        head: i32 = 0
        tail: i32 = 1
        while head < tail:
            for arc in range(self.first[queue[head]], self.first[queue[head] + 1]):
                if mark[self.target[arc]] != self.stamp and self.truth[2 * self.edge[arc]] <= 0:
                    queue[tail] = self.target[arc]
                    mark[queue[tail]] = self.stamp
                    tail += 1
            head += 1
        return tail

    def explain_cut(self) -> bint:
        """The dropped edges that leave the culprit's side for anywhere but the pivot."""
        for at in range(self.flood()):
            for arc in range(self.first[self.stack[at]], self.first[self.stack[at] + 1]):
                if self.mark[self.target[arc]] != self.stamp:
                    self.engine().cause(2 * self.edge[arc])
        return True
