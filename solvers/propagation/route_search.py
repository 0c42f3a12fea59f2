# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
# cython: infer_types=True
"""Route search over edges: each is taken or dropped, anywhere on the board.

An extra vertex, the end, is joined to every cell that may finish a route. The start and the end
need one edge and all others two. A vertex with just enough edges takes them, which covers forced
moves and loose ends; a full vertex drops the rest. Taken edges form fragments, `far` links the two
tips of each, and an edge that would close a fragment into a loop is dropped. Before each guess
`Cover` checks parity and `Cuts` checks connectivity.

Guesses go to the vertices that have failed most. Once the cover is a route, the search follows it
down without those checks, so a large open board costs time in proportion to its cells.
"""

from collections.abc import Callable
from typing import Any

import cython
from cython import bint, cfunc, declare
from cython import int as i32
from cython import longlong as i64

from ..adjacency import zeros
from .cover import Cover
from .cuts import Cuts

Ints = cython.typedef(cython.int[::1])  # type: Any
Bytes = cython.typedef(cython.uchar[::1])  # type: Any

OPEN = declare(i32, 0)
TAKEN = declare(i32, 1)
DROPPED = declare(i32, 2)
# On a small board, or with few edges to place, the whole-board checks cost more than they save.
SMALL_BOARD = declare(i32, 25)
SMALL_REMAINDER = declare(i32, 18)


@cython.final
@cython.cclass
class RouteSearch:
    cells: list[tuple[int, int]]
    cover: Any
    cuts: Any
    tick: Any
    first: Ints
    target: Ints
    twin: Ints
    state: Bytes
    used: Bytes
    need: Ints
    spare: Ints
    far: Ints
    blame: Ints
    waiting: Ints
    waiting_count: i32
    # Three numbers an edge: its arc and, if it was taken, the far tips that it joined.
    trail: Ints
    trail_size: i32
    guess_at: Ints
    depth: i32
    start: i32
    end: i32
    to_place: i32
    scan_from: i32
    following: bint
    merging: bint
    found: i64
    decisions: i64
    conflicts: i64
    merge_at: i64
    patience: i64

    def __init__(
        self, graph: Any, tick: Callable[[], None], options: dict[str, str], seed: int
    ) -> None:
        self.cells, self.tick = graph.cells, tick
        self.first, self.target, self.twin = graph.first, graph.target, graph.twin
        self.start = graph.start
        self.end = self.to_place = len(graph.cells)
        size = self.end + 1
        arcs = self.first[size]
        state, used = bytearray(arcs + 1), bytearray(arcs + 1)
        self.state, self.used = state, used
        self.need, self.spare, self.far = zeros(size), zeros(size), zeros(size)
        self.blame, self.waiting = zeros(size), zeros(size + arcs)
        self.trail, self.guess_at = zeros(3 * (arcs // 2 + 1)), zeros(size)
        for vertex in range(size):
            self.need[vertex] = 2
            self.spare[vertex] = self.first[vertex + 1] - self.first[vertex]
            self.far[vertex] = self.waiting[vertex] = vertex
        self.need[self.start] = self.need[self.end] = 1
        self.far[self.start], self.far[self.end] = self.end, self.start
        self.waiting_count = size
        self.trail_size = self.depth = self.scan_from = 0
        self.found = self.decisions = self.conflicts = self.merge_at = 0
        self.patience = 30
        self.following = False
        self.merging = options["merging"] == "on"
        self.cover = self.cuts = None
        if size > SMALL_BOARD:
            if options["matching"] == options["parity"] == "on":
                self.cover = Cover(graph, state, used, tick, seed)
            if options["cuts"] == "on":
                self.cuts = Cuts(graph, state)

    def counters(self) -> dict[str, int]:
        return {"decisions": self.decisions, "conflicts": self.conflicts}

    @cfunc
    def settle(self, arc: i32, state: i32) -> bint:
        self.state[arc] = self.state[self.twin[arc]] = state
        self.trail[self.trail_size] = arc
        self.trail_size += 3
        self.waiting[self.waiting_count] = self.target[arc]
        self.waiting[self.waiting_count + 1] = self.target[self.twin[arc]]
        self.waiting_count += 2
        self.spare[self.target[arc]] -= 1
        self.spare[self.target[self.twin[arc]]] -= 1
        return True

    @cfunc
    def take(self, arc: i32) -> bint:
        here, there = self.target[self.twin[arc]], self.target[arc]
        tip, other_tip = self.far[here], self.far[there]
        if not self.need[here] or not self.need[there] or (tip == there and self.to_place > 1):
            return self.fail(here)
        self.trail[self.trail_size + 1] = tip
        self.trail[self.trail_size + 2] = other_tip
        self.settle(arc, TAKEN)
        self.need[here] -= 1
        self.need[there] -= 1
        self.to_place -= 1
        self.far[tip], self.far[other_tip] = other_tip, tip
        if self.to_place > 1:
            near, distant = min(tip, other_tip), max(tip, other_tip)
            for closing in range(self.first[near], self.first[near + 1]):
                if self.target[closing] == distant and self.state[closing] == OPEN:
                    self.settle(closing, DROPPED)
        return True

    @cfunc
    def undo_to(self, mark: i32) -> bint:
        while self.trail_size > mark:
            self.trail_size -= 3
            arc = self.trail[self.trail_size]
            here, there = self.target[self.twin[arc]], self.target[arc]
            if self.state[arc] == TAKEN:
                self.far[self.trail[self.trail_size + 1]] = here
                self.far[self.trail[self.trail_size + 2]] = there
                self.need[here] += 1
                self.need[there] += 1
                self.to_place += 1
            self.state[arc] = self.state[self.twin[arc]] = OPEN
            self.spare[here] += 1
            self.spare[there] += 1
        self.waiting_count = self.scan_from = 0
        self.following = False
        return True

    @cfunc
    def fail(self, vertex: i32) -> bint:
        self.blame[vertex] = min(self.blame[vertex] + 1, 1 << 30)
        return False

    @cfunc
    def apply_degrees(self) -> bint:
        while self.waiting_count:
            self.waiting_count -= 1
            vertex = self.waiting[self.waiting_count]
            need = self.need[vertex]
            if self.spare[vertex] < need:
                return self.fail(vertex)
            if not self.spare[vertex] or 0 < need < self.spare[vertex]:
                continue
            for arc in range(self.first[vertex], self.first[vertex + 1]):
                if self.state[arc] == OPEN:
                    if not (self.take(arc) if need else self.settle(arc, DROPPED)):
                        return False
        return True

    @cfunc
    def propagate(self) -> bint:
        if not self.apply_degrees():
            return False
        if self.following or not self.to_place or (self.depth and self.to_place < SMALL_REMAINDER):
            return True
        if self.cover is not None or self.cuts is not None:
            self.tick()
        culprit: i32
        arc: i32
        while self.cover is not None:
            culprit = self.cover.repair()
            if culprit >= 0:
                return self.fail(culprit)
            fixed = self.cover.fixed_arcs()
            if not fixed:
                break
            for arc in fixed:
                if self.state[arc] == OPEN:
                    if not (self.take(arc) if self.used[arc] else self.settle(arc, DROPPED)):
                        return False
                elif (self.state[arc] == TAKEN) != self.used[arc]:
                    return self.fail(self.target[arc])
            if not self.apply_degrees():
                return False
            self.tick()
        if self.cuts is not None and self.to_place:
            culprit = self.cuts.obstacle()
            if culprit >= 0:
                return self.fail(culprit)
        if self.merging and self.cover is not None and self.conflicts >= self.merge_at:
            self.merge_loops()
        return True

    @cfunc
    def merge_loops(self) -> bint:
        tries = self.patience * 4 + self.to_place // 2
        culprit: i32 = self.cover.merge(tries if self.to_place > 60 else 0)
        self.following = culprit < 0
        self.merge_at = self.conflicts + self.patience
        return self.following or self.fail(culprit)

    @cfunc
    def choose_arc(self) -> i32:
        while not self.need[self.scan_from]:
            self.scan_from += 1
        best = self.scan_from
        if not self.following and self.to_place >= SMALL_REMAINDER:
            for vertex in range(best, self.end):
                if self.need[vertex] and self.blame[vertex] > self.blame[best]:
                    best = vertex
        choice: i32 = -1
        for arc in range(self.first[best], self.first[best + 1]):
            if self.state[arc] == OPEN and (choice < 0 or self.used[arc]):
                choice = arc
        return choice

    @cfunc
    def back_up(self) -> bint:
        """Drop the edge last guessed; False if there is no guess left."""
        if not self.depth:
            return False
        self.depth -= 1
        arc = self.trail[self.guess_at[self.depth]]
        self.undo_to(self.guess_at[self.depth])
        return self.settle(arc, DROPPED)

    @cython.ccall
    def advance(self) -> bint:
        """Move to the next route; False when there are no more."""
        if self.found and not self.back_up():
            return False
        restart_at = self.conflicts + self.patience
        while True:
            if not self.propagate():
                self.conflicts += 1
                if not self.back_up():
                    return False
                if self.conflicts >= restart_at:
                    self.patience += self.patience // 4
                    restart_at = self.conflicts + self.patience
                    # Starting again would repeat routes already given.
                    if self.depth and not self.found:
                        self.depth = self.merge_at = 0
                        self.undo_to(self.guess_at[0])
            elif not self.to_place:
                self.found += 1
                return True
            else:
                self.decisions += 1
                if not self.decisions & 255:
                    self.tick()
                self.guess_at[self.depth] = self.trail_size
                self.depth += 1
                self.take(self.choose_arc())

    def route(self) -> list[tuple[int, int]]:
        route = self.cells.copy()
        previous: i32 = -1
        vertex = self.start
        for step in range(self.end):
            route[step] = self.cells[vertex]
            arc = self.first[vertex]
            while self.state[arc] != TAKEN or self.target[arc] == previous:
                arc += 1
            previous, vertex = vertex, self.target[arc]
        return route

    def count(self, limit: int | None, report: Callable[[int], None]) -> int:
        enough: i64 = 2**62 if limit is None else min(2**62, limit)
        try:
            while self.found < enough and self.advance():
                pass
        finally:
            report(self.found)
        return self.found
