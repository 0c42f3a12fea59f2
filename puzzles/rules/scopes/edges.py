"""Scopes of the edges between cells, for an answer of regions."""

from collections.abc import Sequence

from ....solvers.model.constraints import Network
from ...board.board import Board, kept
from ...board.lattice import lattice_of
from ...board.places import Place, cells_of, named
from .scope import Scope


class CellEdges(Scope):
    """For each cell, the edges that it shares with others."""

    name, noun, is_of_edges, is_fixed = "cell", "cell", True, True

    def flat(self, puzzle: Board) -> Network:
        lattice = lattice_of(puzzle.width, puzzle.height)
        return Network.of([[edge - 1 for edge in lattice.at(cell)] for cell in puzzle.cells])

    def places(self, puzzle: Board, groups: Network, number: int) -> tuple[Place, ...]:
        return (puzzle.cells[number],)

    def called(self, puzzle: Board, places: Sequence[Place]) -> str:
        return named(places)


class Crossings(CellEdges):
    """The four edges that meet at each corner inside the board."""

    name = noun = "corner"

    def flat(self, puzzle: Board) -> Network:
        square, firsts = lattice_of(puzzle.width, puzzle.height).square, inner_corners(puzzle)
        return Network.of([[edge - 1 for edge in square(cell)] for cell in firsts])

    def places(self, puzzle: Board, groups: Network, number: int) -> tuple[Place, ...]:
        r, c = inner_corners(puzzle)[number]
        return ((r + 0.5, c + 0.5),)


def inner_corners(puzzle: Board) -> Sequence[Place]:
    """Each by the cell above it to the left."""
    return cells_of(puzzle.width - 1, puzzle.height - 1)


@kept
def edges_by_pair(puzzle: Board) -> dict[tuple[int, ...], list[int]]:
    numbers = puzzle.in_cells
    every = range(max((n for n in numbers if n is not None), default=-1) + 1)
    found: dict[tuple[int, ...], list[int]] = {(a, b): [] for a in every for b in every[a:]}
    for edge, a, b in lattice_of(puzzle.width, puzzle.height).edges():
        if numbers[a] is not None and numbers[b] is not None:
            found[tuple(sorted((numbers[a], numbers[b])))].append(edge - 1)
    return found


class NumberPairs(Scope):
    """For each two numbers from 0 to the largest, doubles too, the edges that lie between them."""

    name, noun, is_of_edges = "pair", "pair of numbers", True

    def flat(self, puzzle: Board) -> Network:
        return Network.of(list(edges_by_pair(puzzle).values()))

    def places(self, puzzle: Board, groups: Network, number: int) -> tuple[Place, ...]:
        """The cells of its first edge, if it has one."""
        edges = groups.target[groups.first[number] : groups.first[number + 1]]
        return lattice_of(puzzle.width, puzzle.height).ends(edges[0] + 1) if edges else ()

    def called(self, puzzle: Board, places: Sequence[Place]) -> str:
        pair = sorted(puzzle.clues[cell] for cell in places)
        return f"the pair {pair[0]}-{pair[1]}" if pair else "a pair that is nowhere side by side"


CELL_EDGES, CROSSING, NUMBER_PAIR = CellEdges(), Crossings(), NumberPairs()
