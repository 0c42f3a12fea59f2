"""Paths on a SAT engine: edge variables with lazy cuts, or a variable for each cell and step."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ..cnf import PositionEncoding, Variables, exactly, exactly_one
from ..interface import Solutions
from ..problems import Cell, PathPuzzle
from .engine import Engine

END = (-1, -1)
Edges = dict[Cell, dict[Cell, int]]


def routes_by_cuts(puzzle: PathPuzzle, engine: Engine) -> Solutions:
    """Ask for the right degrees alone, then forbid each loop that turns up."""
    run, end_colour = engine.run, puzzle.end_colour
    if len(puzzle.cells) == 1:
        yield puzzle.cells
    if end_colour is None or len(puzzle.cells) == 1:
        return
    pool = Variables(0)
    edges: Edges = defaultdict(dict)
    for cell, neighbours in run.watch(puzzle.adjacent()):
        may_end = sum(cell) % 2 == end_colour and cell != puzzle.start
        for other in (*neighbours, END) if may_end else neighbours:
            if other < cell:
                edges[cell][other] = edges[other][cell] = pool.new(1)[0]
    for cell in run.watch(puzzle.cells):
        degree = 1 if cell == puzzle.start else 2
        engine.add(exactly(degree, list(edges[cell].values()), "direct", pool))
    engine.add(run.watch(exactly_one(list(edges[END].values()), pool)))
    engine.built()
    run.counters["cuts"] = 0
    while (true := engine.model()) is not None:
        chosen = {cell: [o for o, v in out.items() if v in true] for cell, out in edges.items()}
        route, *loops = pieces(chosen, puzzle.start)
        if loops and (merged := merge_loops(chosen, edges, [route, *loops], puzzle.start)):
            yield merged[:-1]
        elif not loops:
            yield route[:-1]
            engine.add([[-edges[a][b] for a, b in pairwise(route)]])
        for loop in run.watch(loops):
            inside = {*loop, END}
            ways_out = [v for c in loop for other, v in edges[c].items() if other not in inside]
            if not ways_out:
                return
            engine.add([ways_out])
            run.counters["cuts"] += 1


def pieces(chosen: dict[Cell, list[Cell]], start: Cell) -> Iterator[list[Cell]]:
    """The path from the start to END, then each loop."""
    seen: set[Cell] = set()
    for first in (start, *chosen):
        piece, ahead = [], [first]
        while ahead := [cell for cell in ahead if cell not in seen]:
            seen.add(ahead[0])
            piece.append(ahead[0])
            ahead = chosen[ahead[0]]
        if piece:
            yield piece


def merge_loops(
    chosen: dict[Cell, list[Cell]], edges: Edges, parts: list[list[Cell]], start: Cell
) -> list[Cell] | None:
    """Splice pieces that run side by side; the route if one piece is left."""
    part_of = {cell: number for number, part in enumerate(parts) for cell in part}
    leader, left = list(range(len(parts))), len(parts)

    def group(cell: Cell) -> int:
        part = part_of[cell]
        while leader[part] != part:
            leader[part] = leader[leader[part]]
            part = leader[part]
        return part

    for a in (cell for loop in parts[1:] for cell in loop):
        for b in edges[a]:
            if part_of[a] == part_of[b] or group(a) == group(b):
                continue
            for d, c in [(d, c) for d in chosen[a] for c in chosen[b] if c in edges[d]][:1]:
                for cell, old, new in ((a, d, b), (b, c, a), (c, b, d), (d, a, c)):
                    chosen[cell][chosen[cell].index(old)] = new
                leader[group(a)] = group(b)
                left -= 1
    return next(pieces(chosen, start)) if left == 1 else None


def routes_by_position(puzzle: PathPuzzle, engine: Engine) -> Solutions:
    encoding = PositionEncoding(puzzle)
    engine.add(engine.run.watch(encoding.clauses()))
    engine.built()
    while (true := engine.model()) is not None:
        route = encoding.route_from(true)
        yield route
        engine.add([[-encoding.at(cell, step) for step, cell in enumerate(route)]])
