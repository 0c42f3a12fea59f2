# cython: language_level=3
"""The connected constraint where the vertices left out never touch, as in Hitori.

Those vertices are posts, and posts that meet at a corner form a fence. The outside is one more
post. The rest stays in one piece exactly as long as no fence closes a loop, so a vertex that meets
one fence twice is in, and its reason is the stretch of fence between the two. The work for a new
post is in proportion to the smaller fence that it joins, where a general check walks the board.

Each fence is a ring through `next`, and every post knows its `leader`. `history` holds the leader
of the smaller fence of each join, after a marker for the post that caused it.
"""

import cython
from cython import bint, int as i32

from ...model.constraints import Connected

if not cython.compiled:
    from ..learner import Learner
    from .propagator import Propagator


class Fences(Propagator):
    def __init__(self, engine: Learner, code: i32, piece: Connected) -> None:
        assert piece.fences
        Propagator.__init__(self, engine, code, 1)
        self.outside = len(piece.literals)
        size = self.outside + 1
        self.first, self.target = self.held(piece.fences.first), self.held(piece.fences.target)
        self.literal, self.vertex_of = self.ints(size), self.ints(2 * engine.variables + 2)
        self.standing, self.leader, self.next = self.ints(size), self.ints(size), self.ints(size)
        self.weight, self.history, self.joins = self.ints(size), self.ints(2 * size), 0
        self.came_from, self.queue = self.ints(size), self.ints(size)
        given = self.held(piece.literals)
        for vertex in range(size):
            self.leader[vertex] = self.next[vertex] = vertex
            self.weight[vertex], self.came_from[vertex] = 1, -1
            if vertex < self.outside:
                self.literal[vertex] = 2 * abs(given[vertex]) + (given[vertex] < 0)
                self.vertex_of[self.literal[vertex]] = vertex + 1
        self.literal[self.outside], self.standing[self.outside] = 1, 1
        self.weight[self.outside] = size

    def propagate(self) -> bint:
        engine = self.engine()
        while self.followed < engine.size:
            vertex = self.vertex_of[engine.trail[self.followed]] - 1
            self.followed += 1
            if vertex >= 0 and not self.stand(vertex):
                return False
        return True

    def closes_loop(self, vertex: i32) -> bint:
        for arc in range(self.first[vertex], self.first[vertex + 1]):
            if self.standing[self.target[arc]]:
                for other in range(self.first[vertex], arc):
                    if self.leader[self.target[other]] == self.leader[self.target[arc]]:
                        return True
        return False

    def stand(self, vertex: i32) -> bint:
        if self.closes_loop(vertex):
            return self.engine().imply(self.literal[vertex] ^ 1, self.code)
        self.standing[vertex] = 1
        self.history[self.joins] = -1 - vertex
        self.joins += 1
        for arc in range(self.first[vertex], self.first[vertex + 1]):
            if self.standing[self.target[arc]]:
                own, other = self.leader[vertex], self.leader[self.target[arc]]
                if self.weight[own] > self.weight[other]:
                    own, other = other, own
                self.join(own, other)
        return True

    def lead(self, member: i32, leader: i32) -> None:
        while self.leader[member] != leader:
            self.leader[member] = leader
            member = self.next[member]

    def join(self, small: i32, large: i32) -> bint:
        self.lead(small, large)
        post = small
        while True:
            for arc in range(self.first[post], self.first[post + 1]):
                near = self.target[arc]
                if not self.truth[self.literal[near]] and self.closes_loop(near):
                    self.engine().imply(self.literal[near] ^ 1, self.code)
            post = self.next[post]
            if post == small:
                break
        self.next[small], self.next[large] = self.next[large], self.next[small]
        self.weight[large] += self.weight[small]
        self.history[self.joins] = small
        self.joins += 1
        return True

    def retract(self, size: i32) -> None:
        while self.followed > size:
            self.followed -= 1
            vertex = self.vertex_of[self.engine().trail[self.followed]] - 1
            while vertex >= 0 and self.standing[vertex]:
                self.joins -= 1
                small = self.history[self.joins]
                if small < 0:
                    self.standing[vertex] = 0
                else:
                    large = self.leader[small]
                    self.next[small], self.next[large] = self.next[large], self.next[small]
                    self.weight[large] -= self.weight[small]
                    self.lead(small, small)

    def explain(self, literal: i32, before: i32) -> bint:
        """Spread along the fences from the vertex, until two branches meet."""
        came_from, queue = self.came_from, self.queue
        start = self.vertex_of[literal ^ 1] - 1
        queue[0] = came_from[start] = start
        head: i32 = 0
        tail: i32 = 1
        post: i32 = -1
        met: i32 = -1
        while met < 0:
            post = queue[head]
            head += 1
            for arc in range(self.first[post], self.first[post + 1] if post != self.outside else 0):
                near = self.target[arc]
                if near == came_from[post] or not self.standing[near]:
                    continue
                if not Propagator.held_before(self, self.literal[near], before):
                    continue
                if came_from[near] >= 0:
                    met = near
                    break
                came_from[near] = post
                queue[tail] = near
                tail += 1
        for side in range(2):
            post = met if side else post
            while post != start:
                self.engine().cause(self.literal[post])
                post = came_from[post]
        for at in range(tail):
            came_from[queue[at]] = -1
        return True
