"""Regions that have too many shapes to lay. Helpers say which cells a cell's region holds."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from ....solvers.model.model import Model
from ...board.board import Board
from ...board.lattice import Lattice
from ...board.places import Cell, Place
from ..clauses import Clause, add_clauses
from ..spreading import add_piece, within


def bounded(walls: Lattice, held: Mapping[Cell, int]) -> Iterator[Clause]:
    """Walls go all round the cells whose literals hold, and none stands between two of them."""
    edges = edges_at(walls)
    for cell, own in held.items():
        for near, wall in edges[cell]:
            if (other := held.get(near)) is None:
                yield -own, wall
            elif other != -wall and own != -wall:
                yield -own, wall, other
                yield from [(-own, -other, -wall)] if cell < near else ()


@lru_cache(16)
def edges_at(walls: Lattice) -> dict[Cell, list[tuple[Cell, int]]]:
    """Each cell's neighbours, with the wall that would part it from each."""
    found: dict[Cell, list[tuple[Cell, int]]] = {cell: [] for cell in walls.points}
    for wall, _, _ in walls.edges():
        one, other = walls.ends(wall)
        found[one].append((other, wall))
        found[other].append((one, wall))
    return found


def add_regions(puzzle: Board, model: Model, walls: Lattice, size: int, rule: str) -> None:
    """Each region has so many cells. Two cells share the helper that says that it holds both."""
    shared = {walls.ends(wall): -wall for wall, _, _ in walls.edges()}
    white, clauses = set(puzzle.white_cells), dict[tuple[Place, ...], list[Clause]]()
    for home in puzzle.white_cells:
        model.tick()
        held = {}
        for cell in within(puzzle, home, size - 1, white.__contains__):
            if (pair := (min(home, cell), max(home, cell))) not in shared:
                shared[pair] = model.helpers(1, relayed=True).start
            held[cell] = shared[pair]
        clauses[(home,)] = [(held[home],), *bounded(walls, held)]
        add_piece(model, held, rule, home, size=size)
    add_clauses(model, rule, clauses)
