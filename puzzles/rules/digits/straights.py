"""Digits that are consecutive, in any order; and digits on black cells."""

import re
from collections.abc import Hashable, Iterator, Sequence

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.digits import DigitVariables, Held
from ...board.board import Board
from ...board.glyphs import Figure, Glyph
from ...board.layers import Cells
from ...board.places import WAYS, Cell, Place, named
from ...board.tokens import BLACK, Token
from ..clues import Clued
from ..scopes.scope import Scope
from .differing import DigitRule


class Consecutive(DigitRule):
    """Each group holds consecutive digits, each once, in any order: ``Consecutive(ROOM)``."""

    name, known_as = "straight", ("sure digit of a straight", "out of a straight's reach")

    def __init__(self, scope: Scope, sentence: str = "", name: str = "") -> None:
        super().__init__(sentence or scope.each_has("consecutive digits, in any order"), name)
        self.scope, self.is_fixed, self.needs = scope, scope.is_fixed, scope.needs

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        """A helper for each least digit. A digit stands once, unless the straight leaves it out."""
        for group in (group for group in self.scope.groups(puzzle) if group[1:]):
            firsts = model.helpers(max(len(digits.values) - len(group) + 1, 0))
            counts: list[Sequence[int]] = [firsts]
            for at, number in enumerate(digits.values):
                others = [*firsts[: max(at - len(group) + 1, 0)], *firsts[at + 1 :]]
                counts.append([digits.equals(cell, number) for cell in group] + others)
            model.many(counts, [1] * len(counts), [1] * len(counts), self.name, (*group,))
            # A cell with few candidates rules out each straight that has none of them.
            reaches = [
                [-first, *digits.whole[cell].literals[at : at + len(group)]]
                for at, first in enumerate(firsts)
                for cell in group
            ]
            sizes = list(map(len, reaches))
            model.many(reaches, [1] * len(sizes), sizes, self.name, (*group,))

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        for group in self.scope.groups(puzzle):
            held = sorted(digits[cell] for cell in group)
            if held != list(range(held[0], held[0] + len(held))):
                yield group

    def words(self, puzzle: Board, tag: Tag) -> str:
        return f"{self.scope.called(puzzle, tag.places)} has consecutive digits"


class OnBlack(Token):
    expected = "such as 4#"

    def read(self, text: str) -> Hashable:
        return text if re.fullmatch("[1-9][0-9]?#", text) else None

    def glyphs(self, clue: Hashable, place: Place) -> Iterator[Glyph]:
        yield Glyph(Figure.BLOCK, place, str(clue)[:-1])

    def is_black(self, clue: Hashable) -> bool:
        return True


def in_line_with(puzzle: Board, cell: Cell) -> list[Cell]:
    return [other for way in WAYS for other in puzzle.ray(cell, way)]


class BlackDigits(Clued, DigitRule):
    """A digit on a black cell, such as ``4#`` among the givens, is nowhere else in its lines."""

    layer, name, without = Cells(OnBlack(), "givens"), "black", BLACK
    sentence = "A digit on a black cell stands nowhere else in its row or column."
    known_as, is_obvious = ("black digit", "black digit"), True

    def misprints(self, puzzle: Board) -> Iterator[tuple[Place, str]]:
        for cell, clue in self.told(puzzle).items():
            if int(clue[:-1]) not in self.digits.values(puzzle):
                yield cell, f"{clue} is not one of this board's numbers, {self.digits.span(puzzle)}"

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        told = self.told(puzzle)
        for cell, clue in told.items():
            others = in_line_with(puzzle, cell)
            literals = [digits.equals(other, int(clue[:-1])) for other in others if other in digits]
            model.count(literals, 0, 0, self.name, cell)
            if clue in map(told.get, others):
                model.clause([], self.name, cell)

    def clues(self, puzzle: Board, digits: Held) -> dict[Place, str]:
        found = self.told(puzzle).copy()
        for cell in (cell for cell, clue in puzzle.clues.items() if clue == BLACK):
            for number in self.digits.values(puzzle):
                if cell not in found and not self.is_repeated(puzzle, digits, found, cell, number):
                    found[cell] = f"{number}{BLACK}"
        return found

    def is_repeated(
        self, puzzle: Board, digits: Held, black: dict[Place, str], cell: Cell, number: int
    ) -> bool:
        others = in_line_with(puzzle, cell)
        return number in map(digits.get, others) or f"{number}{BLACK}" in map(black.get, others)

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        told = self.told(puzzle)
        return (
            (at,) for at in told if self.is_repeated(puzzle, digits, told, at, int(told[at][:-1]))
        )

    def words(self, puzzle: Board, tag: Tag) -> str:
        number = puzzle.clues[tag.places[0]][:-1]
        return f"the black {number} at {named(tag.places)} is nowhere else in its lines"
