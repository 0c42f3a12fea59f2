"""Numbers that count the sides of their cells, and the patterns that solvers know of them."""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from ....solvers.model.constraints import Network, Tag
from ....solvers.model.model import Model
from ...answers.answer import Answer
from ...answers.lines import Lines
from ...basics.plain_text import plural
from ...board.board import Board
from ...board.lattice import Lattice
from ...board.places import Place, named
from ...board.rule import Misfit
from ..counts.numbers import NumbersCount
from ..counts.subjects import DRAWN
from ..scopes.flat import picked
from ..scopes.scope import Anchored
from .loops import OneLoop

PATTERNS = {
    "corner1": ("a 1 in a corner", "the 1 in the corner at {} cannot have both its outer sides"),
    "corner3": ("a 3 in a corner", "the 3 in the corner at {} needs both its outer sides"),
    "threes": ("touching 3s", "the touching 3s at {} need their far sides"),
    "diagonal": ("diagonal 3s", "the diagonal 3s at {} need their far corners"),
}


class Sides(Anchored):
    """The four sides of a cell, where lines run from corner to corner."""

    name, is_of_edges = "sides", True

    def flat_at(self, puzzle: Board, places: Sequence[Place]) -> Network:
        width = puzzle.width
        return picked(all_sides(width, puzzle.height), [r * width + c for r, c in places])


@lru_cache(64)
def all_sides(width: int, height: int) -> Network:
    """The top, foot, left and right of each cell, among the edges of the lattice from 0."""
    tops, across = range(width * height), width * (height + 1)
    lefts = [across + top + top // width for top in tops]
    sides = [n for top in tops for n in (top, top + width, lefts[top], lefts[top] + 1)]
    return Network(array("i", range(0, len(sides) + 1, 4)), array("i", sides))


class SideCounts(NumbersCount):
    """A number counts the sides of its cell that are drawn, in ``Lines(on_corners=True)``."""

    sentence = "A number counts the sides of its cell that are on the loop."
    known_as = "last sides of a number", "number met"
    tactics, also_known_as = ("sides",), ("a 0",)
    teaches = {name: technique for name, (technique, _) in PATTERNS.items()}

    def __init__(self, sentence: str = "", name: str = "") -> None:
        super().__init__(DRAWN, Sides(), sentence=sentence, name=name)

    def join(self, answer: Answer) -> None:
        if not (isinstance(answer, Lines) and answer.on_corners):
            raise Misfit("its answer has no lines along the cells' sides")
        super().join(answer)

    def techniques(self, puzzle: Board, model: Model, lines: Lattice) -> None:
        told = self.told(puzzle) if puzzle.family.rules_of(OneLoop) else {}
        for cell in product((0, puzzle.height - 1), (0, puzzle.width - 1)):
            if told.get(cell) in (1, 3) and min(puzzle.width, puzzle.height) > 1:
                corner = cell[0] + (0.5 if cell[0] else -0.5), cell[1] + (0.5 if cell[1] else -0.5)
                taken = 2 if told[cell] == 3 else 0
                model.count(lines.at(corner), taken, taken, f"corner{told[cell]}", cell)
        for r, c in (cell for cell, number in told.items() if number == 3):
            top, foot, left, right = lines.around((r, c))
            for other in (near for near in ((r + 1, c + 1), (r + 1, c - 1)) if told.get(near) == 3):
                far, own = lines.around(other), 2 + (other[1] < c)
                sides = [top, (left, right)[own - 2], far[1], far[5 - own]]
                model.count(sides, 4, 4, "diagonal", (r, c), other)
            # The side between the two is left open, as a loop may go round just them.
            for other, outer, side in (((r, c + 1), left, 3), ((r + 1, c), top, 1)):
                if told.get(other) == 3:
                    model.count([outer, lines.around(other)[side]], 2, 2, "threes", (r, c), other)

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.rule in PATTERNS:
            return PATTERNS[tag.rule][1].format(named(tag.places))
        sides = plural(puzzle.clues[tag.places[0]], "side")
        return f"{named(tag.places)} has {sides} on the loop"

    def technique(self, puzzle: Board, tag: Tag, literal: int) -> str:
        return super().technique(puzzle, tag, literal) if puzzle.clues[tag.places[0]] else "a 0"
