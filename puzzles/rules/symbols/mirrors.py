"""Lines of sight that mirrors bend."""

from collections import Counter

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.digits import DigitVariables, Held
from ...board.board import Board
from ...board.emblems import Emblem
from ...board.layers import Cells, Margins
from ...board.places import Cell, Place
from ...board.tokens import AnyNumber, Marks, Solid
from ..clues import Clued
from ..counts.subjects import Holding
from ..digits.differing import DigitRule

MIRRORS = Cells(Solid(Marks(Emblem.MIRRORS)), "mirrors")


def sightline(puzzle: Board, margin: Place) -> list[tuple[Cell, bool]]:
    """The cells that it passes, some perhaps twice, and whether it has met a mirror by then."""
    mirrors, (r, c), found = puzzle.clues_of(MIRRORS.name), puzzle.line_from(margin)[0], []
    down, across, is_reflected = r - margin[0], c - margin[1], False
    while puzzle.has((r, c)):
        if mirror := mirrors.get((r, c)):
            down, across = (-across, -down) if mirror == "/" else (across, down)
            is_reflected = True
        else:
            found.append(((r, c), is_reflected))
        r, c = r + down, c + across
    return found


class SeenByMirrors(Clued, DigitRule):
    """A clue on any of four sides counts the cells along its line of sight, which mirrors bend.

    One symbol is seen only `directly`, before the first mirror, and one only when `reflected`.
    """

    layer, needs = Margins(AnyNumber(), ("top", "bottom", "left", "right")), (MIRRORS,)
    known_as, tactics = ("all must be seen", "enough are seen"), ("counts",)

    def __init__(
        self, directly: Holding, reflected: Holding, sentence: str = "", name: str = ""
    ) -> None:
        usual = (
            "A clue counts those seen along its line of sight, which mirrors bend. "
            f"{directly.words[1].capitalize()} are seen only before the first mirror, and "
            f"{reflected.words[1]} only after it."
        )
        super().__init__(sentence or usual, name)
        self.directly, self.reflected = directly, reflected

    def unseen(self, puzzle: Board, is_reflected: bool) -> int:
        return (self.directly if is_reflected else self.reflected).value(puzzle)

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        """It is those that are not seen that are counted."""
        for margin, number in self.told(puzzle).items():
            line = sightline(puzzle, margin)
            times = Counter(digits.equals(cell, self.unseen(puzzle, late)) for cell, late in line)
            if (hidden := len(line) - number) >= 0 and len(times) == len(line):
                model.count(list(times), hidden, hidden, self.name, margin)
            else:
                model.sum(times, hidden, hidden, self.name, margin, weights=times.values())

    def tally(self, puzzle: Board, digits: Held, place: Place) -> int:
        return sum(
            digits[cell] != self.unseen(puzzle, late) for cell, late in sightline(puzzle, place)
        )

    def words(self, puzzle: Board, tag: Tag) -> str:
        return f"{puzzle.seen_from(tag.places[0])} shows {puzzle.clues[tag.places[0]]}"
