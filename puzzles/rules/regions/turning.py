"""Regions that each look the same after a half turn about a dot."""

from collections.abc import Hashable, Iterator, Sequence

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.regions import Partition
from ...board.board import Board, kept
from ...board.glyphs import Figure, Glyph
from ...board.lattice import Lattice
from ...board.layers import Cells
from ...board.places import Cell, Place, named
from ...board.rule import Rule
from ...board.tokens import BLACK, Marks
from ...codecs.dots import OFFSETS
from ..claims import Claims


class Dots(Marks):
    """At the cell's centre, its right edge, its bottom edge or its bottom right corner."""

    def __init__(self) -> None:
        super().__init__(dict.fromkeys(OFFSETS, Figure.DOT) | {BLACK: Figure.BLOCK})

    def glyphs(self, clue: Hashable, place: Place) -> Iterator[Glyph]:
        down, across = OFFSETS.get(str(clue), (0, 0))
        yield Glyph(self.figures[str(clue)], (place[0] + down / 2, place[1] + across / 2))

    def turned(self, clue: Hashable) -> Hashable:
        return {"e": "s", "s": "e"}.get(str(clue), clue)


@kept
def homes(puzzle: Board) -> dict[Place, list[Cell]]:
    """The place of each dot, with the cells that it stands on."""
    found: dict[Place, list[Cell]] = {}
    for (r, c), mark in puzzle.clues.items():
        if mark == BLACK:
            continue
        down, across = OFFSETS[mark]
        cells = [(r, c), (r, c + 1)] if across else [(r, c)]
        if down:
            cells += [(r + 1, c), (r + 1, c + 1)] if across else [(r + 1, c)]
        found[r + 0.5 if down else r, c + 0.5 if across else c] = cells
    return found


class TurnAboutDots(Rule):
    """Each region holds one dot, wholly, and is the same after a half turn about it.

    A dot is at a cell's centre ``o``, its right edge ``e``, its foot ``s`` or its bottom right
    corner ``c``. A ``#`` is a cell in no region.
    """

    layer = Cells(Dots())
    name = "dot"
    sentence = (
        "Cut the board into regions with one dot each. A region has its dot at its centre, and "
        "keeps its shape when turned upside down."
    )
    one_to_a_region = True
    known_as, tacit = ("half turn", "half turn"), ("cover",)
    teaches, advanced = {"cover": "only dot that reaches", "whole": "way to the dot"}, ("whole",)

    def misprints(self, puzzle: Board) -> Iterator[tuple[Place, str]]:
        has_black = BLACK in puzzle.in_cells
        for cells in homes(puzzle).values():
            if cells[1:] and not puzzle.has(cells[-1]):
                yield cells[0], f"the dot in column {cells[0][1] + 1} is on the board's frame"
            elif has_black and BLACK in map(puzzle.clues.get, cells):
                yield cells[0], f"the dot in column {cells[0][1] + 1} touches a black cell"

    def constrain(self, puzzle: Board, model: Model, walls: Lattice) -> None:
        claims = Claims(puzzle, model, self.name, homes(puzzle), walls)
        for _ in homes(puzzle):
            claims.stake(is_symmetric=True, joined="whole")
        claims.settle("cover")

    def faults(self, puzzle: Board, partition: Partition) -> Iterator[Sequence[Place]]:
        dotless = {region[0] for region in partition.regions}
        for (y, x), cells in homes(puzzle).items():
            region, down, across = partition.at(cells[0]), int(2 * y), int(2 * x)
            # The half turn takes the dot's first two cells to its others.
            turned = [(down - r, across - c) for r, c in reversed(region)]
            if turned != region or (cells[2:] and cells[1] not in region):
                yield ((y, x),)
            dotless.discard(region[0])
        yield from ((cell,) for cell in sorted(dotless))

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.rule == "cover" or tag.places[0] not in homes(puzzle):
            return f"{named(tag.places)} belongs to just one dot"
        how = "in one piece" if tag.rule == "whole" else "the same after a half turn"
        return f"the region of the dot at {named(tag.places)} is {how}"

    def in_general(self, name: str) -> str:
        return "each cell belongs to just one dot"
