"""An answer that cuts the board into regions. In JSON it is rows of their numbers, from 1.

A black cell is in none, and has 0.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

from ...solvers.model.model import Model
from ..board.board import Board, cut_rows
from ..board.floods import NO_ROOM, grouped, parting, rooms_from
from ..board.glyphs import Figure, Glyph, Ruling
from ..board.lattice import Lattice, lattice_of
from ..board.layout import renumbered
from ..board.places import Cell, Place
from ..board.rule import Rule
from .answer import Answer, Malformed, Numbers, rows_of
from .inputs import Pen, Tool, two_way_pen


class Partition:
    """What a rule's check is handed: the cells of each region, in reading order."""

    def __init__(self, puzzle: Board, region_of: tuple[int, ...]) -> None:
        self.puzzle, self.region_of = puzzle, region_of

    @cached_property
    def regions(self) -> list[list[Cell]]:
        return grouped(self.region_of, self.puzzle.cells)

    def at(self, cell: Cell) -> list[Cell]:
        return self.regions[self.region_of[cell[0] * self.puzzle.width + cell[1]]]


class BlackOutside(Rule):
    name, sentence = "outside", "A black cell is in no region."
    known_as, is_evident = ("black cell", "black cell"), True

    def constrain(self, puzzle: Board, model: Model, walls: Lattice) -> None:
        model.each(1, edges_of_black(puzzle, walls), 1, 1, self.name)


def edges_of_black(puzzle: Board, walls: Lattice) -> list[int]:
    if puzzle.white_cells is puzzle.cells:
        return []
    black = set(puzzle.cells).difference(puzzle.white_cells)
    return sorted({edge for cell in black for edge in walls.at(cell)})


def white_only(puzzle: Board, labels: Sequence[int]) -> tuple[int, ...]:
    """The regions of the white cells, numbered from 0."""
    if puzzle.white_cells is puzzle.cells:
        return tuple(labels)
    white = set(puzzle.white_cells)
    cells = zip(puzzle.cells, labels, strict=True)
    return renumbered(label if cell in white else NO_ROOM for cell, label in cells)


class Regions(Answer[Board, Numbers]):
    """The board is cut into regions.

    `constrain` is handed ``walls.between(a, b)``, the variable that holds where a wall parts two
    cells, and ``walls.around(cell)``, which has none for the rim. The rules must leave no wall
    inside a region, as `RectanglesOfArea` does. The check is handed ``partition.regions``, lists
    of cells, and ``partition.at(cell)``, the region of one.
    """

    unit, colours, ruling = "edge", ("a wall", "open"), Ruling.ROOMS
    counted = "walls"
    rules = (BlackOutside(),)

    def variables(self, puzzle: Board) -> Lattice:
        return lattice_of(puzzle.width, puzzle.height)

    def size(self, puzzle: Board) -> int:
        return self.variables(puzzle).size

    def shape(self, puzzle: Board) -> Hashable:
        return puzzle.width, puzzle.height, puzzle.white_cells is puzzle.cells or puzzle.white_cells

    def places(self, puzzle: Board, variable: int) -> tuple[Place, ...]:
        return self.variables(puzzle).ends(variable)

    def solution(self, puzzle: Board, model: Model | None, true: Iterable[int]) -> Numbers:
        return numbered(white_only(puzzle, self.variables(puzzle).rooms(true)), puzzle.width)

    def variables_in(self, puzzle: Board, solution: Numbers) -> set[int]:
        walls = parting(list(chain.from_iterable(solution)), puzzle.width)
        return walls.union(edges_of_black(puzzle, self.variables(puzzle)))

    def read(self, puzzle: Board, found: object) -> tuple[Numbers, Partition]:
        labels = list(chain.from_iterable(rows_of(found, puzzle.width, puzzle.height)))
        if set(map(type, labels)) != {int}:
            raise Malformed("a cell holds something other than a whole number")
        region_of = white_only(puzzle, rooms_from(labels, puzzle.width))
        if NO_ROOM in region_of:
            if any((n == 0) != (own == NO_ROOM) for n, own in zip(labels, region_of, strict=True)):
                raise Malformed("each black cell holds 0, and no other")
            labels = list(filter(None, labels))
        if max(region_of) >= len(set(labels)):
            raise Malformed("one number stands on two regions that do not touch")
        return numbered(region_of, puzzle.width), Partition(puzzle, region_of)

    def called(self, puzzle: Board, variable: int) -> str:
        return super().called(puzzle, variable).replace("-", "|")

    def pens(self) -> tuple[Pen, ...]:
        return (two_way_pen(Tool.WALL, Figure.CUT, ("wall", "no wall")),)

    def closed(self, puzzle: Board) -> set[Place]:
        return set()

    def glyphs(self, puzzle: Board, true: Iterable[int]) -> Iterator[Glyph]:
        return (Glyph(Figure.CUT, at) for at in map(self.variables(puzzle).middle, true))


def numbered(region_of: tuple[int, ...], width: int) -> Numbers:
    return cut_rows(tuple([region + 1 for region in region_of]), width)
