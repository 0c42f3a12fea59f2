"""Clauses that rule out an assignment which breaks a constraint on a graph, and its like."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations, compress, pairwise

from ..model.constraints import Connected, Loop, Regions, Route
from .cnf import Clause
from .merging import Merger


def holding(literals: Sequence[int], true: set[int]) -> list[bool]:
    return [literal in true if literal > 0 else -literal not in true for literal in literals]


def spread(
    start: int,
    neighbours: list[list[int]] | dict[int, list[int]],
    waiting: list[bool] | dict[int, bool],
) -> list[int]:
    """The piece that holds a vertex. Its vertices are no longer `waiting` afterwards."""
    piece, waiting[start] = [start], False
    for vertex in piece:
        for other in neighbours[vertex]:
            if waiting[other]:
                waiting[other] = False
                piece.append(other)
    return piece


class PieceCuts:
    """If a piece and the largest are both in, so is some vertex of a least fence between them."""

    def __init__(self, piece: Connected) -> None:
        self.literals, self.neighbours = piece.literals.tolist(), piece.network.lists()

    def __call__(self, true: set[int]) -> list[Clause]:
        near, literals = self.neighbours, self.literals
        waiting = holding(literals, true)
        pieces = [spread(v, near, waiting) for v in range(len(near)) if waiting[v]]
        pieces.sort(key=len)
        cuts = []
        for piece in pieces[:-1]:
            fence = {other for vertex in piece for other in near[vertex]}.difference(piece)
            needed = self.facing(fence, piece, set(pieces[-1]))
            witnesses = [-literals[piece[len(piece) // 2]], -literals[pieces[-1][0]]]
            cuts.append(list(dict.fromkeys(witnesses + [literals[vertex] for vertex in needed])))
        return cuts

    def facing(self, fence: set[int], piece: list[int], largest: set[int]) -> list[int]:
        """The vertices of a fence from which the largest piece can be reached."""
        near, closed = self.neighbours, fence.union(piece)
        leads_out: dict[int, bool] = {}

        def is_outside(start: int) -> bool:
            if start not in leads_out:
                pocket, seen, out = [start], {start}, False
                for vertex in pocket:
                    if out := vertex in largest or leads_out.get(vertex, False):
                        break
                    fresh = [v for v in near[vertex] if v not in seen and v not in closed]
                    seen.update(fresh)
                    pocket += fresh
                leads_out.update(dict.fromkeys(pocket, out))
            return leads_out[start]

        return [a for a in sorted(fence) if any(b not in closed and is_outside(b) for b in near[a])]


class FenceCuts:
    """Where the vertices left out never touch, a split is a loop of them: one must come in."""

    def __init__(self, piece: Connected) -> None:
        assert piece.fences
        self.literals, self.neighbours = piece.literals.tolist(), piece.fences.lists()

    def __call__(self, true: set[int]) -> list[Clause]:
        outside = len(self.literals)
        posts = [not held for held in holding(self.literals, true)] + [True]
        parent: dict[int, int] = {}
        cuts = []
        for root in [outside, *range(outside)]:
            if not posts[root] or root in parent:
                continue
            parent[root], queue, done = root, [root], set()
            for post in queue:
                done.add(post)
                for other in self.neighbours[post]:
                    if not posts[other] or other in done:
                        continue
                    if other in parent:
                        loop = loop_between(post, other, parent)
                        cuts.append([self.literals[v] for v in loop if v != outside])
                    else:
                        parent[other] = post
                        queue.append(other)
        return cuts


def loop_between(one: int, other: int, parent: dict[int, int]) -> list[int]:
    paths = [[one], [other]]
    for path in paths:
        while parent[path[-1]] != path[-1]:
            path.append(parent[path[-1]])
    while len(paths[0]) > 1 and len(paths[1]) > 1 and paths[0][-2] == paths[1][-2]:
        paths[0].pop()
        paths[1].pop()
    return paths[0] + paths[1][:-1]


class RouteCuts:
    """Merges loops that run side by side, then asks for an edge out of each that is left.

    After Ohashi and others, SAT-based CEGAR method for the Hamiltonian cycle problem enhanced by
    cut-set constraints (SAT 2025). Other counts could forbid a merge, so it needs a route `alone`.
    """

    def __init__(self, route: Route, alone: bool, arcs: Mapping[tuple[int, int], int]) -> None:
        self.edges, self.alone, self.arcs = route.edges, alone, arcs
        self.merger = Merger(route.edges, -1 if route.start is None else route.start)
        self.merged: set[int] | None = None

    def __call__(self, true: set[int]) -> list[Clause]:
        self.merged = None
        if self.merger.cover(true) == 1:
            return []
        loops = self.merger.pieces()
        if self.alone and self.merger.merge() == 1:
            self.merged = self.merger.taken()
        else:
            loops = self.merger.pieces()
        return [cut for loop in sorted(loops, key=len)[:-1] for cut in self.ways_out(loop)]

    def ways_out(self, loop: list[int]) -> list[Clause]:
        inside = set(loop)
        out = [(a, b) for a in loop for b in self.edges[a] if b not in inside]
        if self.arcs:
            return [[self.arcs[a, b] for a, b in out], [self.arcs[b, a] for a, b in out]]
        return [[self.edges[a][b] for a, b in out]]


class LoopCuts:
    """If a vertex of one loop is in, and one of another, some edge leaves the first."""

    def __init__(self, loop: Loop) -> None:
        self.literals = loop.literals.tolist()
        self.ends = {variable: (a, b) for a, b, variable in loop.pairs()}
        first, target = loop.network
        self.out = [
            list(zip(target[at:end], loop.edges[at:end], strict=True))
            for at, end in pairwise(first)
        ]

    def __call__(self, true: set[int]) -> list[Clause]:
        near: dict[int, list[int]] = {}
        for a, b in map(self.ends.__getitem__, self.ends.keys() & true):
            near.setdefault(a, []).append(b)
            near.setdefault(b, []).append(a)
        waiting = dict.fromkeys(sorted(near), True)
        loops = sorted((spread(v, near, waiting) for v in waiting if waiting[v]), key=len)
        cuts = []
        for loop in loops if len(loops) > 1 else ():
            other = loops[-2] if loop is loops[-1] else loops[-1]
            inside, witnesses = set(loop), [-self.literals[loop[0]], -self.literals[other[0]]]
            cuts.append(witnesses + [v for a in loop for b, v in self.out[a] if b not in inside])
        return cuts


class RegionCuts:
    """A region that is too large loses a vertex, and one of another wrong size changes somehow."""

    def __init__(self, regions: Regions) -> None:
        self.regions, self.literals = regions, regions.literals.tolist()

    @cached_property
    def neighbours(self) -> list[list[int]]:
        return self.regions.network.lists()

    @cached_property
    def walls(self) -> list[dict[int, int]]:
        walls, first = self.regions.walls or (), self.regions.network.first
        rows = zip(self.neighbours, first, strict=False) if walls else ()
        return [dict(zip(near, walls[at : at + len(near)], strict=True)) for near, at in rows]

    def __call__(self, true: set[int]) -> list[Clause]:
        regions, near, held = self.regions, self.neighbours, holding(self.literals, true)
        if self.walls and any(held):
            near = [
                [other for other, wall in out.items() if wall not in true] for out in self.walls
            ]
        waiting, cuts = held.copy(), []
        found = [spread(v, near, waiting) for v in compress(range(len(near)), held) if waiting[v]]
        region_of = {vertex: region for region in found for vertex in region} if self.walls else {}
        for region in found:
            if len(region) > regions.high:
                cuts.append(self.inside(region[: regions.high + 1], true))
            elif len(region) < regions.low:
                cuts.append([-self.literals[region[0]], *self.around(region, held)])
            elif len(region) in regions.barred:
                cuts.append(self.changed(region, true, held))
            for vertex in region if self.walls else ():
                for other, wall in self.walls[vertex].items():
                    across = region_of.get(other, [])
                    if wall in true and vertex < other and len(across) == len(region):
                        cuts.append([-wall, *self.changed(region, true, held)])
                        cuts[-1] += [] if across is region else self.changed(across, true, held)
        return [list(dict.fromkeys(cut)) for cut in cuts]

    def first(self) -> Iterator[Clause]:
        """The cuts of one or two vertices, which would nearly all be asked for anyway."""
        literals, regions = self.literals, self.regions
        for vertex, near in enumerate(self.neighbours if not self.walls else ()):
            others = [literals[other] for other in dict.fromkeys(near) if other != vertex]
            if regions.low > 1:
                yield [-literals[vertex], *others]
            for some in combinations(others, regions.high) if regions.high < 3 else ():
                yield [-literals[vertex], *(-literal for literal in some)]

    def changed(self, region: list[int], true: set[int], held: list[bool]) -> Clause:
        return self.inside(region, true) + self.around(region, held)

    def inside(self, region: list[int], true: set[int]) -> Clause:
        """One of these vertices goes, or a wall comes between two."""
        members = set(region) if self.walls else set()
        walls = (wall for a in members for b, wall in self.walls[a].items() if b in members)
        return [-self.literals[v] for v in region] + [wall for wall in walls if wall not in true]

    def around(self, region: list[int], held: list[bool]) -> Clause:
        """A vertex beside these comes in, or the wall to one goes."""
        members = set(region)
        beside = [(a, b) for a in region for b in self.neighbours[a] if b not in members]
        return [-self.walls[a][b] if held[b] else self.literals[b] for a, b in beside]
