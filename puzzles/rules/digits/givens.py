"""Numbers, or symbols, that are part of the answer from the start."""

from collections.abc import Iterator, Sequence

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.answer import Answer
from ...answers.digits import DigitVariables, Held
from ...board.board import Board
from ...board.glyphs import Figure
from ...board.layers import Cells
from ...board.places import Place, named
from ...board.tokens import BLACK, UNTOLD, Marks
from ..clues import Clued
from .differing import digits_of


class Givens(Clued):
    """A given is part of the answer. With `black`, a ``#`` among them is a cell that takes none.

    That is drawn as the `figure`: ``Figure.VOID`` leaves it off the board.
    """

    name, sentence = "given", "A number that is given stays."
    known_as, is_evident = ("given", "given"), True

    def __init__(
        self,
        sentence: str = "",
        name: str = "",
        *,
        black: bool = False,
        figure: Figure = Figure.BLOCK,
    ) -> None:
        super().__init__(sentence, name)
        self.marks, self.figure = UNTOLD + BLACK if black else UNTOLD, figure

    def join(self, answer: Answer) -> None:
        self.digits = digits_of(answer)
        self.layer = Cells(token := self.digits.token(self.marks), "givens")
        if BLACK in self.marks and isinstance(token, Marks):
            token.figures = {**token.figures, BLACK: self.figure}
        self.sentence = self.sentence.replace("A number", f"A {self.digits.unit_held}")

    def misprints(self, puzzle: Board) -> Iterator[tuple[Place, str]]:
        values, told = self.digits.values(puzzle), self.told(puzzle)
        for cell, number in told.items() if set(told.values()).difference(values) else ():
            if number not in values:
                yield (
                    cell,
                    f"{number} is not one of this board's numbers, {self.digits.span(puzzle)}",
                )

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        told = self.told(puzzle)
        literals, cells = list(map(digits.equals, told, told.values())), list(told)
        model.each(1, literals, 1, 1, self.name, lambda n: (cells[n],))

    def tally(self, puzzle: Board, digits: Held, place: Place) -> int:
        return digits[place]

    def clues(self, puzzle: Board, digits: Held) -> dict[Place, int]:
        return dict(digits)

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        return ((cell,) for cell, number in self.told(puzzle).items() if digits[cell] != number)

    def words(self, puzzle: Board, tag: Tag) -> str:
        given = self.digits.name_of(self.told(puzzle)[tag.places[0]])
        return f"{named(tag.places)} is given as {given}"
