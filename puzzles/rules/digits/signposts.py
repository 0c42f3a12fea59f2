"""Arrows that lead from each number to the next."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import count, pairwise, takewhile

from ....solvers.model.constraints import Tag
from ...answers.digits import Held
from ...board.board import Board, kept
from ...board.emblems import Emblem
from ...board.glyphs import Glyph
from ...board.layers import Cells
from ...board.places import COMPASS, Cell, Place, named
from ...board.tokens import Marks
from .relations import NextTouches

ARROWS = "arrows"
WAY_OF = {steps: way for way, steps in COMPASS.items()}


class Compass(Marks):
    def __init__(self) -> None:
        super().__init__(dict.fromkeys(COMPASS, Emblem.SIGNPOST))

    def glyphs(self, clue: Hashable, place: Place) -> Iterator[Glyph]:
        yield Glyph(Emblem.SIGNPOST, place, str(clue))

    def turned(self, clue: Hashable) -> Hashable:
        down, across = COMPASS[str(clue)]
        return WAY_OF[across, down]


@kept
def leads(puzzle: Board) -> dict[Cell, tuple[list[Cell], list[Cell]]]:
    found: dict[Cell, tuple[list[Cell], list[Cell]]] = {cell: ([], []) for cell in puzzle.cells}
    for (r, c), way in puzzle.clues_of(ARROWS).items():
        ray = ((r + n * COMPASS[way][0], c + n * COMPASS[way][1]) for n in count(1))
        for cell in takewhile(puzzle.has, ray):
            found[r, c][0].append(cell)
            found[cell][1].append((r, c))
    return found


def way_between(one: Cell, other: Cell) -> str | None:
    down, across = other[0] - one[0], other[1] - one[1]
    steps = max(abs(down), abs(across))
    return WAY_OF.get((down / steps, across / steps))  # type: ignore[arg-type]


class ArrowsLeadOn(NextTouches):
    """Each cell's arrow, such as ``ne``, points to the next number. The last cell needs none."""

    layer, is_fixed = Cells(Compass(), ARROWS), False
    sentence = "Each cell's arrow points to the next number, at any distance."
    known_as = "only cell in line", "not in line"

    def ways(self, puzzle: Board, cell: Cell) -> tuple[list[Cell], list[Cell]]:
        return leads(puzzle)[cell]

    def clues(self, puzzle: Board, digits: Held) -> dict[Place, str | None]:
        steps = pairwise(sorted(digits, key=digits.__getitem__))
        return {one: way_between(one, other) for one, other in steps}

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        arrows, wanted = puzzle.clues_of(ARROWS), self.clues(puzzle, digits).items()
        return ((cell,) for cell, way in wanted if not way or arrows.get(cell) != way)

    def words(self, puzzle: Board, tag: Tag) -> str:
        return f"{named(tag.places)} points to the next number, and the one before points to it"
