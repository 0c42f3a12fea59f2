"""Regions that are laid as whole pieces, and numbers that count a cell's border."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import filterfalse

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.answer import Answer
from ...answers.regions import Partition, Regions
from ...basics.plain_text import plural
from ...board.board import Board
from ...board.emblems import Emblem
from ...board.glyphs import Glyph, caption
from ...board.lattice import Lattice
from ...board.layers import AfterKind, Cells
from ...board.places import SIDES, Cell, Place, named
from ...board.rule import Misfit, Rule
from ...board.tokens import BLACK, UNTOLD, Number
from ..clues import Clued
from .growing import add_regions
from .laying import Pieces

# Larger pieces have too many shapes to lay each.
LARGEST_LAID, LARGEST, MOST_GROWN = 6, 20, 400


class RegionRule(Rule):
    """A rule that fits only an answer of regions."""

    def join(self, answer: Answer) -> None:
        if not isinstance(answer, Regions):
            raise Misfit("its answer has no regions")


class Laying(RegionRule):
    """Each region is one of some pieces: write ``lay``, which adds each to a `Pieces`."""

    name, teaches, tacit = "cover", {"wall": "outline"}, ("wall",)
    known_as = "only piece that fits", "only piece that fits"

    def lay(self, puzzle: Board, pieces: Pieces) -> None:
        raise NotImplementedError

    def constrain(self, puzzle: Board, model: Model, walls: Lattice) -> None:
        black = filterfalse(set(puzzle.white_cells).__contains__, puzzle.cells)
        first, holes = model.variables + 1, [puzzle.variable(cell) - 1 for cell in black]
        pieces = model.notes[Pieces] = Pieces(puzzle.width, puzzle.height, first, holes)
        self.lay(puzzle, pieces)
        model.helpers(pieces.number, relayed=True)
        model.extend(pieces.covers(), self.name, lambda n: (puzzle.cells[n],))
        model.extend(pieces.joins(), "wall", lambda n: walls.ends(n + 1))

    def in_general(self, name: str) -> str:
        return "a wall parts two cells unless one region holds both"

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.rule == "wall":
            return f"a wall parts {named(tag.places)} unless one region holds both"
        return f"{named(tag.places)} lies in just one region that keeps the rules"


@cache
def polyominoes(size: int) -> list[tuple[Cell, ...]]:
    """Each way to lay so many connected cells, with its rows and columns from 0."""
    if size == 1:
        return [((0, 0),)]
    found = set()
    for shape in polyominoes(size - 1):
        for near in {(r + y, c + x) for r, c in shape for y, x in SIDES}.difference(shape):
            top, left = min(near[0], 0), min(near[1], 0)
            found.add(tuple(sorted((r - top, c - left) for r, c in (*shape, near))))
    return sorted(found)


class RegionsOfOneSize(Laying):
    """Each region has as many cells as the number after the kind, or else the `usual`."""

    def __init__(self, usual: int, sentence: str = "", name: str = "") -> None:
        told = f"Cut the board into regions of {usual} cells, or of as many as the puzzle says."
        super().__init__(sentence or told, name)
        self.needs = (AfterKind((usual,)),)

    def stated(self, puzzle: Board) -> str:
        return f"Cut the board into regions of {plural(puzzle.number, 'cell')}."

    def glyphs(self, puzzle: Board) -> Sequence[Glyph]:
        return [caption(plural(puzzle.number, "cell"), Emblem.NOTE)]

    def misprints(self, puzzle: Board) -> Iterator[tuple[Place, str]]:
        if not 0 < puzzle.number <= LARGEST:
            yield (-9, -9), f"a region has from 1 cell to the limit of {LARGEST}"
        elif puzzle.number > LARGEST_LAID and len(puzzle.cells) > MOST_GROWN:
            limit = f"{MOST_GROWN} cells, for regions of more than {LARGEST_LAID}"
            yield (0, 0), f"the board is over the limit of {limit}"

    def obstacle(self, puzzle: Board) -> str | None:
        cells, size = len(puzzle.white_cells), puzzle.number
        return f"{cells} cells do not part into regions of {size}" if cells % size else None

    def lay(self, puzzle: Board, pieces: Pieces) -> None:
        for shape in polyominoes(puzzle.number):
            pieces.add_everywhere(shape)

    def constrain(self, puzzle: Board, model: Model, walls: Lattice) -> None:
        if self.obstacle(puzzle):
            model.clause([], self.name, puzzle.cells[0])
        elif puzzle.number <= LARGEST_LAID:
            super().constrain(puzzle, model, walls)
        else:
            add_regions(puzzle, model, walls, puzzle.number, self.name)

    def faults(self, puzzle: Board, partition: Partition) -> Iterator[Sequence[Place]]:
        return (region[:1] for region in partition.regions if len(region) != puzzle.number)

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.rule == "wall":
            return super().words(puzzle, tag)
        return f"{named(tag.places)} lies in one region of {plural(puzzle.number, 'cell')}"


class BorderCounts(Clued, RegionRule):
    """A number counts the sides of its cell that are walls, or the board's edge.

    Where a clue's cell matters even with no number, `without` is what then stands there.
    """

    layer, tactics = Cells(Number(UNTOLD + BLACK)), ("counts",)
    sentence = "A number counts the sides of its cell that are on its region's border."
    known_as = "last sides of a number", "number met"

    def __init__(self, sentence: str = "", name: str = "", *, without: str | None = None) -> None:
        super().__init__(sentence, name)
        self.without = without

    def constrain(self, puzzle: Board, model: Model, walls: Lattice) -> None:
        for cell, number in self.told(puzzle).items():
            edges = walls.at(cell)
            if (inner := number - (len(SIDES) - len(edges))) < 0:
                model.clause([], self.name, cell)
            else:
                model.count(edges, inner, inner, self.name, cell)
            if pieces := model.notes.get(Pieces):
                model.count(pieces.without_sides(walls.index(cell), number), 0, 0, self.name, cell)

    def tally(self, puzzle: Board, partition: Partition, place: Place) -> int | None:
        if puzzle.clues.get(place) == BLACK:
            return None
        return len(SIDES) - len(set(puzzle.neighbours(place)).intersection(partition.at(place)))

    def words(self, puzzle: Board, tag: Tag) -> str:
        sides = plural(puzzle.clues[tag.places[0]], "side")
        return f"{named(tag.places)} has {sides} on its region's border"
