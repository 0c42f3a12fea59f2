"""The shapes that an island can still take.

A set of cells is a number, with a bit for each; a spare bit after each row keeps the rows apart.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ....solvers.model.constraints import Tag
from ...board.board import cut_rows
from ...board.places import Cell
from ...board.tokens import UNTOLD
from ...rules.shading.groups import Islands
from .bits import members
from .tactic import FALSE, HARD, OPEN, Scene
from .ways import Way, Ways

# An island with more shapes than this is not gone through.
MOST_TRIED = 100


def spread(cells: int, stride: int) -> int:
    return cells | cells << 1 | cells >> 1 | cells << stride | cells >> stride


def flood(cells: int, within: int, stride: int, steps: int = -1) -> int:
    while steps and (more := spread(cells, stride) & within | cells) != cells:
        cells, steps = more, steps - 1
    return cells


def cells_that(scene: Scene, value: int) -> int:
    table = bytes(b"01"[n == value] for n in range(256))
    rows = cut_rows(scene.values[:0:-1].translate(table).decode(), scene.puzzle.width)
    return int("0".join(rows), 2)


class Chart(NamedTuple):
    undecided: int
    land: int
    # For each clue: the cells of its island so far, and those with all that it could reach.
    islands: dict[Cell, tuple[int, int]]
    # The cells that two islands or more could reach.
    contested: int


def chart_in(scene: Scene) -> Chart:
    puzzle, stride = scene.puzzle, scene.puzzle.width + 1
    undecided, land = cells_that(scene, OPEN), cells_that(scene, FALSE)
    held = {(r, c): flood(1 << r * stride + c, land, stride) for r, c in puzzle.clues}
    islands, every, reached, contested = {}, sum(held.values()), 0, 0
    for cell, own in held.items():
        size, free = puzzle.clues[cell], (undecided | land) & ~spread(every ^ own, stride)
        reach = flood(own, free, stride, -1 if size == UNTOLD else size - own.bit_count())
        islands[cell], contested = (own, reach), contested | reached & reach
        reached |= reach
    return Chart(undecided, land, islands, contested)


def grown(cells: int, free: int, land: int, lacking: int, stride: int) -> Iterator[int]:
    """Each connected shape with so many more of the free cells, and no land on its shore."""
    edge = spread(cells, stride) & ~cells
    if not lacking:
        yield from () if edge & land else (cells,)
    elif not edge & land & ~free:
        edge &= free
        # Land beside it must be taken, so there is no choice to make.
        for at in members(edge & land)[:1] or members(edge):
            if free.bit_count() >= lacking:
                free ^= 1 << at
                yield from grown(cells | 1 << at, free, land, lacking - 1, stride)


@lru_cache(2**12)
def shapes_of(held: int, reach: int, land: int, size: int, stride: int) -> list[int]:
    every = grown(held, reach ^ held, land, size - held.bit_count(), stride)
    return [] if len(shapes := list(islice(every, MOST_TRIED + 1))) > MOST_TRIED else shapes


class Shapes(Ways[Cell]):
    name, depth, most_ways = "shapes of an island", 1.5, 6

    def sites(self) -> Iterator[tuple[Cell, Sequence[int]]]:
        puzzle = self.puzzle
        for cell, size in puzzle.clues.items():
            if size != UNTOLD:
                yield cell, within(cell, size, puzzle.width, puzzle.height)

    def own(self, cell: Cell) -> tuple[Tag, ...]:
        return (Tag(self.family.rules_of(Islands)[0].name, (cell,)),)

    def ways(self, cell: Cell) -> Iterable[Way]:
        """What no other island can reach is shaded if this one does not take it."""
        chart, stride = self.scene.now(chart_in), self.puzzle.width + 1
        held, reach = chart.islands[cell]
        land = chart.land & spread(reach, stride)
        for shape in shapes_of(held, reach, land, self.puzzle.clues[cell], stride):
            shaded = (spread(shape, stride) | reach & ~chart.contested) & ~shape
            if not shaded & land:
                sides = (-1, shape & chart.undecided), (1, shaded & chart.undecided)
                yield [
                    sign * (at - at // stride + 1) for sign, some in sides for at in members(some)
                ]

    def assumed(self) -> tuple[Tag, ...]:
        return Tag(self.family.rules_of(Islands)[0].name), Tag("land")


@lru_cache(2**10)
def within(cell: Cell, steps: int, width: int, height: int) -> list[int]:
    """The variables of the cells that are so near."""
    r, c = cell
    rows = range(max(r - steps, 0), min(r + steps + 1, height))
    spans = ((y * width + 1, steps - abs(y - r)) for y in rows)
    return [first + x for first, n in spans for x in range(max(c - n, 0), min(c + n + 1, width))]


class ManyShapes(Shapes):
    name, grade, depth, most_ways = "many shapes of an island", HARD, 3.2, MOST_TRIED


TACTICS = Shapes, ManyShapes
