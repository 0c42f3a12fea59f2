"""Clues that say how the numbers of some pairs of cells stand to each other."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Any

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.digits import DigitVariables, Held
from ...board.board import Board
from ...board.emblems import Emblem
from ...board.glyphs import Glyph
from ...board.layers import Cells, Corners, Edges
from ...board.places import WAYS, Cell, Place, cells_at, named, step
from ...board.tokens import BLACK, SIGN_SPELLINGS, Marks, Solid, Token, Ways
from ..clues import Clued
from .arithmetic import RESULTS
from .differing import DigitRule

Pair = tuple[Cell, Cell]


class Comparing(Clued, DigitRule):
    """A clue that speaks of pairs of cells: write ``pairs``, ``fits`` and ``choices``."""

    def pairs(self, puzzle: Board, place: Place, clue: Any) -> Iterable[Pair]:
        raise NotImplementedError

    @staticmethod
    def fits(clue: Any, one: int, other: int) -> bool:
        raise NotImplementedError

    def choices(self, puzzle: Board, digits: Held, place: Place) -> Iterable[Hashable]:
        """The clues to try at a place. A generator takes the first that holds."""
        raise NotImplementedError

    def holds(self, puzzle: Board, digits: Held, place: Place, clue: Hashable) -> bool:
        return all(
            self.fits(clue, digits[a], digits[b]) for a, b in self.pairs(puzzle, place, clue)
        )

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        for place, clue in self.told(puzzle).items():
            for pair in self.pairs(puzzle, place, clue):
                model.table(
                    digits.of(pair), rows_for(self.fits, clue, digits.values), self.name, place
                )

    def tally(self, puzzle: Board, digits: Held, place: Place) -> Hashable:
        choices = self.choices(puzzle, digits, place)
        return next((clue for clue in choices if self.holds(puzzle, digits, place, clue)), None)

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        told = self.told(puzzle).items()
        return ((place,) for place, clue in told if not self.holds(puzzle, digits, place, clue))


@lru_cache(512)
def rows_for(fits: Any, clue: Hashable, values: Sequence[int]) -> list[tuple[int, ...]]:
    return [pair for pair in product(values, repeat=2) if fits(clue, *pair)]


class Sign(Marks):
    """``<`` says that the cell to the left, or above, has the smaller number. So does ``^``."""

    def __init__(self) -> None:
        super().__init__(dict.fromkeys("<>", Emblem.INEQUALITY))
        self.spellings |= {"^": "<", "v": ">", "∧": "<", "∨": ">"}
        self.letters = "v"

    def glyphs(self, clue: Hashable, place: Place) -> Iterator[Glyph]:
        upright = {"<": "^", ">": "v"}[str(clue)]
        yield Glyph(Emblem.INEQUALITY, place, upright if place[0] % 1 else str(clue))


class Inequalities(Comparing):
    """A sign between two cells, ``<`` or ``>``, holds of the one before it and the one after."""

    layer, name = Edges(Sign()), "sign"
    sentence = "A sign between two cells points at the smaller number."
    known_as = "inequality", "inequality"

    def pairs(self, puzzle: Board, place: Place, clue: str) -> list[Pair]:
        one, other = cells_at(place)
        return [(one, other)]

    @staticmethod
    def fits(clue: str, one: int, other: int) -> bool:
        return one < other if clue == "<" else one > other

    def choices(self, puzzle: Board, digits: Held, place: Place) -> str:
        return "<>"

    def words(self, puzzle: Board, tag: Tag) -> str:
        one, other = (named([cell]) for cell in cells_at(tag.places[0]))
        return f"{one} is {'less' if puzzle.clues[tag.places[0]] == '<' else 'more'} than {other}"


class CornerSign(Token):
    expected, letters = "E, O, or such as 7+, 2-, 12* or 3/", "EO"

    def read(self, text: str) -> Hashable:
        clue = text.translate(SIGN_SPELLINGS).upper()
        return clue if re.fullmatch("[EO]|(0|[1-9][0-9]{0,3})[-+*/]", clue) else None

    def glyphs(self, clue: Hashable, place: Place) -> Iterator[Glyph]:
        yield Glyph(Emblem.ON_CORNER, place, str(clue))


class DiagonalsMake(Comparing):
    """Both diagonal pairs at a corner make its clue, such as ``7+``; or are even, ``E``, or odd."""

    layer, name = Corners(CornerSign()), "sign"
    sentence = (
        "Each of the two diagonal pairs round a circle makes its number, by its sign. All four "
        "digits round an E are even, and those round an O are odd."
    )
    known_as = "a corner's pairs", "a corner's pairs"

    def misprints(self, puzzle: Board) -> Iterator[tuple[Place, str]]:
        for corner in self.told(puzzle):
            if not all(map(puzzle.has, cells_at(corner))):
                yield corner, f"the clue at {named([corner])} is on the rim"

    def pairs(self, puzzle: Board, place: Place, clue: str) -> list[Pair]:
        a, b, c, d = cells_at(place)
        return [(a, d), (b, c)]

    @staticmethod
    def fits(clue: str, one: int, other: int) -> bool:
        if clue in "EO":
            return one % 2 == other % 2 == (clue == "O")
        return RESULTS[clue[-1]]([one, other]) == int(clue[:-1])

    def choices(self, puzzle: Board, digits: Held, place: Place) -> list[str]:
        if not all(map(digits.__contains__, cells := cells_at(place))):
            return []
        results = {sign: RESULTS[sign]([digits[cells[0]], digits[cells[3]]]) for sign in "*/+-"}
        return [*(f"{n}{sign}" for sign, n in results.items() if n is not None), "E", "O"]

    def words(self, puzzle: Board, tag: Tag) -> str:
        clue, corner = puzzle.clues[tag.places[0]], named(tag.places)
        if clue in "EO":
            return f"the digits at {corner} are {'even' if clue == 'E' else 'odd'}"
        return f"each diagonal pair at {corner} makes {clue}"


class PointsAtLargest(Comparing):
    """A way, among the givens, is an arrow on a black cell. It points at its largest neighbour."""

    layer = Cells(Solid(Ways(Emblem.WHITE_POINTERS), on_black=True), "givens")
    name, without = "arrow", BLACK
    sentence = "An arrow points at a number that is larger than every other that touches the arrow."
    known_as = "largest by an arrow", "largest by an arrow"

    def misprints(self, puzzle: Board) -> Iterator[tuple[Place, str]]:
        digits = self.digits.variables(puzzle)
        for cell, way in self.told(puzzle).items():
            if step(cell, way) not in digits:
                yield cell, f"the arrow at {named([cell])} points at no white cell"
        for cell in puzzle.cells if puzzle.room_of else ():
            if cell not in digits and puzzle.room_at(cell):
                yield cell, f"the black cell at {named([cell])} is in a room; give it # there"

    def pairs(self, puzzle: Board, place: Place, clue: str) -> list[Pair]:
        digits, target = self.digits.variables(puzzle), step(place, clue)
        return [(target, at) for at in puzzle.neighbours(place) if at in digits and at != target]

    @staticmethod
    def fits(clue: str, one: int, other: int) -> bool:
        return one > other

    def sites(self, puzzle: Board, digits: Held) -> list[Place]:
        return [cell for cell in puzzle.cells if cell not in digits]

    def choices(self, puzzle: Board, digits: Held, place: Place) -> list[str]:
        return [way for way in WAYS if step(place, way) in digits]

    def words(self, puzzle: Board, tag: Tag) -> str:
        target = step(tag.places[0], puzzle.clues[tag.places[0]])
        return f"{named([target])} is the largest number by the arrow at {named(tag.places)}"
