# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
# cython: infer_types=True
"""The connectivity test of the route search.

With the end vertex tied back to the start, a route is a cycle through every vertex, so the edges
not yet dropped must have no cut vertex. The walk is Hopcroft and Tarjan's (1973), on a stack.
"""

from typing import Any

import cython
from cython import int as i32

from ..adjacency import zeros

Ints = cython.typedef(cython.int[::1])  # type: Any
Bytes = cython.typedef(cython.uchar[::1])  # type: Any

DROPPED = cython.declare(i32, 2)


@cython.final
@cython.cclass
class Cuts:
    first: Ints
    target: Ints
    state: Bytes
    order: Ints
    low: Ints
    next_arc: Ints
    stack: Ints
    start: i32
    end: i32

    def __init__(self, graph: Any, state: Any) -> None:
        self.first, self.target, self.state = graph.first, graph.target, state
        self.start, self.end = graph.start, len(graph.cells)
        self.order, self.low = zeros(self.end + 1), zeros(self.end + 1)
        self.next_arc, self.stack = zeros(self.end + 1), zeros(self.end + 1)

    def obstacle(self) -> i32:
        """A cut vertex or a vertex that is cut off; -1 if there is neither."""
        for vertex in range(self.end + 1):
            self.order[vertex] = 0
            self.next_arc[vertex] = self.first[vertex]
        # The end is the root and the start its only child: anything left over hangs on the end.
        self.order[self.end] = 1
        self.order[self.start] = self.low[self.start] = 2
        self.stack[0] = self.start
        visited: i32 = 2
        depth: i32 = 0
        while True:
            vertex = self.stack[depth]
            arc = self.next_arc[vertex]
            if arc < self.first[vertex + 1]:
                self.next_arc[vertex] = arc + 1
                other = self.target[arc]
                if self.state[arc] == DROPPED:
                    continue
                if self.order[other]:
                    self.low[vertex] = min(self.low[vertex], self.order[other])
                else:
                    visited += 1
                    depth += 1
                    self.order[other] = self.low[other] = visited
                    self.stack[depth] = other
            elif depth:
                depth -= 1
                parent = self.stack[depth]
                if self.low[vertex] >= self.order[parent]:
                    return parent
                self.low[parent] = min(self.low[parent], self.low[vertex])
            else:
                break
        for vertex in range(self.end):
            if not self.order[vertex]:
                return vertex
        return -1
