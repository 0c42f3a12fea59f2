"""Circles that tell of the lengths of a loop's two arms."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.drawn import Drawn
from ...board.board import Board
from ...board.emblems import Emblem, circle_said
from ...board.glyphs import Glyph
from ...board.lattice import Lattice
from ...board.layers import Cells
from ...board.places import WAYS, Place, named
from ...board.tokens import UNTOLD, Token
from ..clues import Clued
from ..reaching import add_arms
from .arms import OPPOSITES
from .loops import LineRule

# From whether the loop goes straight, and its two arms: a number and a colour, or None.
Circle = Callable[[bool, int, int], tuple[int, str] | None]


class Circled(Token):
    """A number, a colour or both, such as ``3w``. With no colours, a bare circle is ``?``."""

    def __init__(self, colours: str) -> None:
        self.letters = colours
        self.expected = f"such as 3{colours[0]} or {colours[-1]}" if colours else "a number or ?"

    def read(self, text: str) -> Hashable:
        colour = f"[{self.letters}]" if self.letters else ""
        found = re.fullmatch(rf"(?:([1-9][0-9]{{0,3}})|\?)?({colour})", text.lower())
        return (int(found[1]) if found[1] else None, found[2]) if found and text else None

    def write(self, clue: Hashable) -> str:
        assert isinstance(clue, tuple)
        return f"{clue[0] or ''}{clue[1]}" or UNTOLD

    def glyphs(self, clue: Hashable, place: Place) -> Iterator[Glyph]:
        yield Glyph(Emblem.CIRCLED, place, self.write(clue))


def tells(clue: tuple[int | None, str], found: tuple[int, str] | None) -> bool:
    return found is not None and clue in (found, (None, found[1]))


@lru_cache(4096)
def ways_through(
    circle: Circle, clue: tuple[int | None, str], room: Sequence[int]
) -> list[list[int]]:
    """The lengths of the four arms, where two are taken and each has so much room."""
    found = []
    for one, other in combinations(range(len(WAYS)), 2):
        for a, b in product(range(1, room[one] + 1), range(1, room[other] + 1)):
            if tells(clue, circle(one // 2 == other // 2, a, b)):
                found.append([{one: a, other: b}.get(side, 0) for side in range(len(WAYS))])
    return found


class ArmsTell(Clued, LineRule):
    """The loop passes each circle, and ``circle(is_straight, one, other)`` gives its number and its
    colour from the two arms there, or None. No arm is longer than the number.
    """

    known_as = "ways through a circle", "ways through a circle"

    def __init__(self, circle: Circle, colours: str, sentence: str, name: str = "") -> None:
        super().__init__(sentence, name)
        self.circle, self.layer = circle, Cells(Circled(colours))

    def constrain(self, puzzle: Board, model: Model, lines: Lattice) -> None:
        for cell, clue in self.told(puzzle).items():
            arms = [lines.run(cell, way, (clue[0] or len(puzzle.cells)) + 1) for way in WAYS]
            add_arms(
                model, arms, ways_through(self.circle, clue, tuple(map(len, arms))), self.name, cell
            )

    def tally(self, puzzle: Board, drawn: Drawn, place: Place) -> tuple[int, str] | None:
        if len(ways := drawn[place]) != 2:
            return None
        return self.circle(ways in OPPOSITES, *drawn.arms(place, len(puzzle.cells)))

    def faults(self, puzzle: Board, drawn: Drawn) -> Iterator[Sequence[Place]]:
        told = self.told(puzzle).items()
        return ((cell,) for cell, clue in told if not tells(clue, self.tally(puzzle, drawn, cell)))

    def words(self, puzzle: Board, tag: Tag) -> str:
        circle = circle_said(self.layer.written(puzzle.clues[tag.places[0]]))
        return f"the loop passes the {circle} at {named(tag.places)} as that asks"
