"""Numbers, or symbols, that are part of the answer from the start."""

from collections.abc import Iterator, Sequence

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.answer import Answer
from ...answers.digits import BLANK, DigitVariables, Held, Spelt
from ...board.board import Board
from ...board.floods import NO_ROOM
from ...board.glyphs import Figure
from ...board.layers import Cells
from ...board.places import Place, named
from ...board.tokens import BLACK, UNTOLD, Marks
from ..clues import Clued
from .differing import digits_of


class Givens(Clued):
    """A given is part of the answer. With `black`, a ``#`` among them is a cell that takes none.

    That is drawn as the `figure`: ``Figure.VOID`` leaves it off the board. Where the answer has
    blanks, ``x`` is one and ``?`` is none; a generator gives no ``x`` unless it `gives_blanks`.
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
        gives_blanks: bool = True,
    ) -> None:
        super().__init__(sentence, name)
        self.marks, self.figure = UNTOLD + BLACK if black else UNTOLD, figure
        self.gives_blanks = gives_blanks

    def join(self, answer: Answer) -> None:
        self.digits = digits_of(answer)
        self.layer = Cells(token := self.digits.token(self.marks), "givens")
        if BLACK in self.marks and isinstance(token, Marks):
            token.figures = {**token.figures, BLACK: self.figure}
        self.sentence = self.sentence.replace("A number", f"A {self.digits.unit_held}")
        if self.digits.blanks and isinstance(token, Spelt):
            from ...board.emblems import Emblem

            token.figures = {**token.figures, UNTOLD: Emblem.HOLDER}

    def filled(self, puzzle: Board) -> list[Place]:
        """The cells that are said only not to be blank."""
        clues = puzzle.clues_of(self.layer.name) if self.digits.blanks else {}
        return [cell for cell, clue in clues.items() if clue == UNTOLD]

    def misprints(self, puzzle: Board) -> Iterator[tuple[Place, str]]:
        values, told = self.digits.values(puzzle), self.told(puzzle)
        for cell, number in told.items() if set(told.values()).difference(values) else ():
            if number not in values:
                yield (
                    cell,
                    f"{number} is not one of this board's numbers, {self.digits.span(puzzle)}",
                )
        holes = set(told).difference(puzzle.white_cells) if NO_ROOM in puzzle.room_of else ()
        yield from ((cell, f"{named([cell])} has a given, but is in no room") for cell in holes)

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        told = self.told(puzzle)
        literals, cells = list(map(digits.equals, told, told.values())), list(told)
        if filled := self.filled(puzzle):
            literals, cells = (
                literals + [-digits.equals(at, BLANK) for at in filled],
                cells + filled,
            )
        model.each(1, literals, 1, 1, self.name, lambda n: (cells[n],))

    def tally(self, puzzle: Board, digits: Held, place: Place) -> int:
        return digits[place]

    def clues(self, puzzle: Board, digits: Held) -> dict[Place, int]:
        if self.gives_blanks:
            return dict(digits)
        return {cell: number for cell, number in digits.items() if number != BLANK}

    def spare(self, puzzle: Board) -> dict[Place, None]:
        return dict.fromkeys([*self.told(puzzle), *self.filled(puzzle)])

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        yield from ((cell,) for cell, number in self.told(puzzle).items() if digits[cell] != number)
        yield from ((cell,) for cell in self.filled(puzzle) if digits[cell] == BLANK)

    def words(self, puzzle: Board, tag: Tag) -> str:
        if (given := self.told(puzzle).get(tag.places[0])) is None:
            return f"{named(tag.places)} is not blank"
        return f"{named(tag.places)} is given as {self.digits.name_of(given)}"
