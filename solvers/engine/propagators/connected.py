# cython: language_level=3
"""The connected constraint, on any graph.

One depth-first walk over the vertices that are not ruled out finds all that follows (Hopcroft and
Tarjan, 1973): a vertex that it never reaches is out, and a cut vertex between two that are in is
in. Each such step notes a vertex on either side, `inner` and `outer`. Its reason, worked out only
if asked for, is those two and a fence between them with no vertex to spare.

On a large graph a search mostly walks only a ball around what has changed, and takes all that is
outside the ball for one vertex. It walks the whole graph now and then, and before any answer.

Where the piece has a known size, a vertex is also out if joining it would take too many.
"""

import cython
from cython import bint, declare, int as i32

from ...model.constraints import Connected
from ..thresholds import THRESHOLDS

if not cython.compiled:
    from ..learner import Learner
    from .propagator import Propagator

TOO_FAR = declare(i32, -2)
# In eighths of the work that a walk of the whole graph takes.
LONGEST_PAUSE = declare(i32, 32)
# A piece with so many times its size to spread over seldom has a cut vertex.
ROOMY = declare(i32, 8)


class Connectivity(Propagator):
    def __init__(self, engine: Learner, code: i32, guard: i32, piece: Connected) -> None:
        Propagator.__init__(self, engine, code, guard)
        self.size = size = len(piece.literals)
        self.first, self.target = self.held(piece.network.first), self.held(piece.network.target)
        self.literal = self.watched = self.own_literals(piece.literals)
        self.watched_count, self.wanted, self.stamp = size, piece.size, 0
        self.order, self.low, self.next_arc = self.ints(size), self.ints(size), self.ints(size)
        self.stack, self.eldest, self.mark = self.ints(size), self.ints(size), self.ints(size)
        self.ball, self.ball_size, self.anchor = self.ints(size), 0, -1
        self.owed, self.pause, self.is_stale = 0, 0, True
        is_exact: bint = guard != 1 or self.wanted > 0
        self.radius = 0 if is_exact or size < 4 * THRESHOLDS.ball else THRESHOLDS.ball
        for vertex in range(self.size):
            self.order[vertex] = 1

    def notice(self, at: i32) -> None:
        """A vertex that comes in beside one that was in changes nothing but the piece's size.

        One that the last walk itself ruled out changes nothing at all.
        """
        if at >= 0 and self.truth[self.literal[at]] < 0 and not self.engine().deferring:
            if self.engine().reason[self.literal[at] >> 1] == self.code:
                if self.engine().notes[3 * (self.literal[at] ^ 1)] == at:
                    return
        if at >= 0 and not self.wanted and self.truth[self.literal[at]] > 0:
            own = self.position[self.literal[at] >> 1]
            for arc in range(self.first[at], self.first[at + 1]):
                if Propagator.held_before(self, self.literal[self.target[arc]], own):
                    return
        self.is_stale = True
        if at >= 0 and self.radius:
            self.gather(at)

    def gather(self, vertex: i32) -> None:
        """`order` is 0 in the ball, and 1 outside it."""
        if self.order[vertex]:
            self.order[vertex], self.ball[self.ball_size] = 0, vertex
            self.ball_size += 1

    def propagate(self) -> bint:
        if self.truth[self.guard] <= 0 or not self.is_stale:
            return True
        self.is_stale = False
        if self.engine().deferring:  # A person's steps must not depend on which walks are made.
            self.radius = 0
        if self.stamp > 1000000000:
            self.mark, self.stamp = self.ints(self.size), 0
        most = self.radius + 4 * self.ball_size
        is_anchored: bint = self.anchor >= 0 and self.truth[self.literal[self.anchor]] > 0
        if not self.radius or not is_anchored or 2 * most > self.size:
            return self.sweep_all()
        changed, settled = self.ball_size, self.engine().size
        at: i32 = 0
        while at < self.ball_size and (at < changed or self.ball_size < most):
            vertex = self.ball[at]
            at += 1
            for arc in range(self.first[vertex], self.first[vertex + 1]):
                if self.truth[self.literal[self.target[arc]]] >= 0:
                    self.gather(self.target[arc])
        if not self.sweep(self.anchor):
            return False
        self.owed += most
        if self.engine().size > settled or 8 * self.owed < self.pause * self.size:
            return True
        consistent = self.sweep_all()
        is_idle: bint = consistent and self.engine().size == settled
        self.pause = min(self.pause + 1, LONGEST_PAUSE) if is_idle else self.pause // 2
        return consistent

    def confirm(self) -> bint:
        return not self.radius or self.sweep_all()

    def sweep_all(self) -> bint:
        held: i32 = 0
        self.anchor, self.owed = -1, 0
        for vertex in range(self.size):
            truth = self.truth[self.literal[vertex]]
            if truth >= 0:
                self.gather(vertex)
            if truth > 0:
                self.anchor = self.elder(self.anchor, vertex)
                held += 1
        if self.anchor < 0:
            return self.release(True)
        if held < self.wanted and not self.keep_within_reach(self.anchor, self.wanted - held):
            return self.release(False)
        is_roomy: bint = held < self.wanted < self.ball_size // ROOMY
        if is_roomy and not self.engine().deferring:
            return self.release(True)
        return self.sweep(self.anchor)

    def release(self, verdict: bint) -> bint:
        for at in range(self.ball_size):
            self.order[self.ball[at]] = 1
        self.ball_size = 0
        return verdict

    def keep_within_reach(self, root: i32, spare: i32) -> bint:
        self.spread(root, spare, self.engine().size, False)
        for vertex in range(self.size):
            if self.mark[vertex] != self.stamp and self.truth[self.literal[vertex]] >= 0:
                if not self.force(self.literal[vertex] ^ 1, vertex, root, TOO_FAR):
                    return False
        return True

    def spread(self, root: i32, spare: i32, before: i32, blaming: bint) -> bint:
        """Mark all that the root reaches by way of so many vertices that are not in yet."""
        mark, near, far = self.mark, self.stack, self.next_arc
        self.stamp += 2
        near[0], mark[root] = root, self.stamp
        size: i32 = 1
        while size:
            further: i32 = 0
            while size:
                size -= 1
                vertex = near[size]
                for arc in range(self.first[vertex], self.first[vertex + 1]):
                    other = self.target[arc]
                    if mark[other] >= self.stamp - 1:
                        continue
                    truth = self.truth[self.literal[other]]
                    if blaming and self.position[self.literal[other] >> 1] >= before:
                        truth = 0
                    if truth > 0:
                        near[size], mark[other] = other, self.stamp
                        size += 1
                    elif spare and truth:
                        mark[other] = self.stamp - 1
                        if blaming:
                            self.engine().cause(self.literal[other] ^ 1)
                    elif spare:
                        far[further], mark[other] = other, self.stamp
                        further += 1
            near, far, size, spare = far, near, further, spare - 1
        return True

    def explain_reach(self, root: i32, before: i32) -> bint:
        """All that are in, which leave so few to spare, and those out that stand in the way."""
        spare = self.wanted
        for vertex in range(self.size):
            if Propagator.held_before(self, self.literal[vertex], before):
                self.engine().cause(self.literal[vertex])
                spare -= 1
        return self.spread(root, max(spare, 0), before, True)

    def elder(self, one: i32, other: i32) -> i32:
        """Of two vertices that are in, or -1, the one that came in first."""
        if one < 0 or other < 0:
            return max(one, other)
        sooner: bint = (
            self.position[self.literal[one] >> 1] < self.position[self.literal[other] >> 1]
        )
        return one if sooner else other

    def sweep(self, root: i32) -> bint:
        literal, truth, order = self.literal, self.truth, self.order
        order[root] = self.visited = 1
        for at in range(self.ball_size):
            vertex = self.ball[at]
            if order[vertex] or truth[literal[vertex]] < 0:
                continue
            for arc in range(self.first[vertex], self.first[vertex + 1]):
                if order[self.target[arc]] == 1 and truth[literal[self.target[arc]]] >= 0:
                    if not self.descend(vertex, root):
                        return self.release(False)
                    break
        stranded: i32 = -1
        for at in range(self.ball_size):
            if not order[self.ball[at]] and truth[literal[self.ball[at]]] > 0:
                stranded = self.elder(stranded, self.ball[at])
        if stranded >= 0:
            return self.release(self.force(literal[stranded] ^ 1, stranded, root, -1))
        for at in range(self.ball_size):
            vertex = self.ball[at]
            if not order[vertex] and not self.force(literal[vertex] ^ 1, vertex, root, -1):
                return self.release(False)
        return self.release(True)

    def descend(self, start: i32, root: i32) -> bint:
        first, target, literal, truth = self.first, self.target, self.literal, self.truth
        order, low, eldest = self.order, self.low, self.eldest
        depth: i32 = -1
        fresh = start
        while fresh >= 0 or depth >= 0:
            if fresh >= 0:
                self.visited += 1
                depth += 1
                order[fresh] = low[fresh] = self.visited
                self.stack[depth], self.next_arc[fresh] = fresh, first[fresh]
                eldest[fresh] = fresh if truth[literal[fresh]] > 0 else -1
            vertex, fresh = self.stack[depth], -1
            arc = self.next_arc[vertex]
            while arc < first[vertex + 1] and fresh < 0:
                other = target[arc]
                arc += 1
                if truth[literal[other]] < 0:
                    continue
                if order[other]:
                    low[vertex] = min(low[vertex], order[other])
                else:
                    fresh = other
            self.next_arc[vertex] = arc
            depth -= fresh < 0
            if fresh < 0 <= depth:
                parent = self.stack[depth]
                low[parent] = min(low[parent], low[vertex])
                if eldest[vertex] >= 0:
                    if low[vertex] >= order[parent]:
                        if not self.force(literal[parent], eldest[vertex], root, parent):
                            return False
                    eldest[parent] = self.elder(eldest[parent], eldest[vertex])
        return True

    def explain(self, literal: i32, before: i32) -> bint:
        """Flood from the inner vertex to find its fence, then from the outer to see how much of
        that fence stands between the two. Around a small pocket, that is not worth the time.
        """
        engine, mark, queue = self.engine(), self.mark, self.stack
        inner, outer = engine.notes[3 * literal], engine.notes[3 * literal + 1]
        pivot = engine.notes[3 * literal + 2]
        engine.cause(self.guard)
        if pivot == TOO_FAR:
            return self.explain_reach(outer, before)
        self.stamp += 2
        fence, flooded = self.stamp - 1, self.stamp
        if pivot >= 0:
            mark[pivot] = flooded
        engine.cause(self.literal[outer])
        if pivot >= 0:
            engine.cause(self.literal[inner])
        sure = engine.cause_count
        for side in range(2):
            queue[0] = outer if side else inner
            mark[queue[0]], engine.cause_count = flooded, sure
            head: i32 = 0
            tail: i32 = 1
            while head < tail:
                vertex = queue[head]
                head += 1
                for arc in range(self.first[vertex], self.first[vertex + 1]):
                    other = self.target[arc]
                    if mark[other] == flooded:
                        continue
                    if side and mark[other] == fence:
                        engine.cause(self.literal[other] ^ 1)
                        mark[other] = flooded
                    elif not side and Propagator.held_before(self, self.literal[other] ^ 1, before):
                        if mark[other] != fence:
                            engine.cause(self.literal[other] ^ 1)
                        mark[other] = fence
                    else:
                        mark[other] = flooded
                        queue[tail] = other
                        tail += 1
            if tail < self.radius:
                break
        return True
