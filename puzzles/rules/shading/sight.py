"""How far a cell sees along its row and column."""

from collections.abc import Iterable

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...basics.plain_text import plural
from ...board.board import Board
from ...board.layers import Cells
from ...board.places import Place, named
from ...board.shading import Shaded
from ...board.tokens import UNTOLD, Number
from ..clues import Clued
from .fitting import ShadingRule
from .sightlines import add_sights


class Sights(Clued, ShadingRule):
    """A number counts the unshaded cells that it sees in four directions, with its own.

    So its cell is unshaded. A ``?`` says nothing, unless `CluesUnshaded` is a rule too. With
    `in_circles`, a number that is dropped leaves its circle.
    """

    layer = Cells(Number(UNTOLD, least=1))
    sentence = "A number counts the unshaded cells that it sees in four directions, with its own."
    known_as = "seen enough", "must see further"
    # That of the literals of the cells that stop a line of sight; and how many it sees unaided.
    sign, own = 1, 1

    def __init__(self, sentence: str = "", name: str = "", *, in_circles: bool = False) -> None:
        super().__init__(sentence, name)
        if in_circles:
            from ...board.emblems import Emblem

            self.layer, self.without = Cells(Number(UNTOLD, 1, Emblem.CIRCLED)), UNTOLD

    def lengths(self, puzzle: Board) -> dict[Place, int]:
        """Each with its own cell."""
        told = self.told(puzzle)
        return told if self.own else {cell: number + 1 for cell, number in told.items()}

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        add_sights(puzzle, model, self.lengths(puzzle), self.name, self.sign)
        if not puzzle.family.keeps_clues_clear:
            own = [r * puzzle.width + c + 1 for r, c in self.told(puzzle)]
            model.each(1, own, 0, 0, self.name)

    def techniques(self, puzzle: Board, model: Model, answer: object) -> None:
        add_sights(puzzle, model, self.lengths(puzzle), self.name, self.sign, self.name)

    def implied(self, puzzle: Board, model: Model, answer: object) -> None:
        self.techniques(puzzle, model, answer)

    def sites(self, puzzle: Board, shaded: Shaded) -> Iterable[Place]:
        return super().sites(puzzle, shaded) if self.without else ~shaded

    def tally(self, puzzle: Board, shaded: Shaded, place: Place) -> int | None:
        (r, c), stop = place, "#" if self.sign > 0 else "."
        if shaded.rows[r][c] == "#":
            return None
        row, column = shaded.rows[r] + stop, shaded.columns[c] + stop
        across = row.find(stop, c + 1) - row.rfind(stop, 0, c) - 2
        return self.own + across + column.find(stop, r + 1) - column.rfind(stop, 0, r) - 2

    def words(self, puzzle: Board, tag: Tag) -> str:
        noun = "cell" if self.own else "shaded cell"
        return f"{named(tag.places)} sees {plural(self.told(puzzle)[tag.places[0]], noun)}"


class SightsOfShaded(Sights):
    """A number is unshaded, and counts the shaded cells in the runs that lead away from it."""

    layer, sign, own = Cells(Number(UNTOLD)), -1, 0
    sentence = "A number counts the shaded cells in the four straight runs that lead away from it."
    known_as = "must see further", "seen enough"
