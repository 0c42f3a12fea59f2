"""An answer that puts one of some symbols in each white cell, such as letters or shapes."""

from collections.abc import Sequence

from ...solvers.problem import Solution
from ..basics.plain_text import listed
from ..board.board import Board
from ..board.places import Cell
from ..board.tokens import Digit, Token
from .answer import Malformed, Numbers, rows_of
from .digits import BLANK, Digits, Spelt, digit_variables

NONE = "."


class Symbols(Digits):
    """One of some short texts in each white cell: ``Symbols("ABC", blanks=True)``.

    Rules are handed what they are for `Digits`, with the symbols as the numbers from 1 and a blank
    as 0. In JSON they are as written, with a dot for none.
    """

    unit_held, is_numeric = "symbol", False

    def __init__(self, symbols: Sequence[str], *, blanks: bool = False) -> None:
        super().__init__(len(symbols), blanks=blanks)
        self.symbols = (NONE, *symbols)
        self.value_of = {symbol: value for value, symbol in enumerate(self.symbols)}

    def span(self, puzzle: Board) -> str:
        return listed([*self.symbols[1:]])

    def choice(self, puzzle: Board | None) -> str:
        return listed([*self.symbols[1:]], "or")

    def name_of(self, value: int) -> str:
        return self.symbols[value] if value else "blank"

    def token(self, marks: str) -> Token:
        values = {symbol: value for symbol, value in self.value_of.items() if value}
        return Spelt(Digit(marks), values | {"x": BLANK} if self.blanks else values)

    def laid_out(self, puzzle: Board, numbers: list[int]) -> tuple[tuple[str, ...], ...]:
        rows = rows_of(super().laid_out(puzzle, numbers), puzzle.width, puzzle.height)
        return tuple(tuple(self.symbols[number] for number in row) for row in rows)

    def as_numbers(self, puzzle: Board, found: object) -> Numbers:
        rows = rows_of(found, puzzle.width, puzzle.height)
        try:
            return tuple(tuple(self.value_of[symbol] for symbol in row) for row in rows)
        except (KeyError, TypeError):
            raise Malformed(
                f"a cell holds something other than {listed([*self.symbols])}"
            ) from None

    def held(self, puzzle: Board, solution: Solution) -> dict[Cell, int]:
        return super().held(puzzle, self.as_numbers(puzzle, solution))

    def read(self, puzzle: Board, found: object) -> tuple[Solution, dict[Cell, int]]:
        held = super().read(puzzle, self.as_numbers(puzzle, found))[1]
        return rows_of(found, puzzle.width, puzzle.height), held

    def field(self, puzzle: Board, literal: int) -> tuple[str, tuple[int, int, str]]:
        (r, c), value = digit_variables(puzzle).meaning(abs(literal))
        return self.field_names[literal < 0], (r, c, self.symbols[value])
