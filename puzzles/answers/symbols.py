"""An answer that puts one of some symbols in each white cell, such as letters or shapes."""

from collections.abc import Mapping, Sequence

from ...solvers.problem import Solution
from ..basics.plain_text import listed
from ..board.board import Board
from ..board.glyphs import Figure
from ..board.places import Cell
from ..board.tokens import Digit, Token
from .answer import Malformed, Numbers, rows_of
from .digits import BLANK, Digits, Most, Spelt, digit_variables

NONE = "."


class Symbols(Digits):
    """One of some short texts in each white cell: ``Symbols("ABC", blanks=True)``.

    Give a dict to draw each as a figure. With `most`, a board takes only the first so many. Rules
    are handed what they are for `Digits`, with the symbols as the numbers from 1 and a blank as 0.
    In JSON they are as written, with a dot for none.
    """

    unit_held, is_numeric = "symbol", False

    def __init__(
        self,
        symbols: Sequence[str] | Mapping[str, Figure],
        *,
        blanks: bool = False,
        most: Most | None = None,
    ) -> None:
        super().__init__(most or len(symbols), blanks=blanks)
        self.symbols = (NONE, *symbols)
        self.value_of = {symbol: value for value, symbol in enumerate(self.symbols)}
        if isinstance(symbols, Mapping):
            self.figures = dict(enumerate(symbols.values(), 1))

    def values(self, puzzle: Board) -> Sequence[int]:
        return super().values(puzzle)[: len(self.symbols) - 1 + self.blanks]

    def span(self, puzzle: Board) -> str:
        return listed(list(map(self.name_of, self.numbers(puzzle))))

    def choice(self, puzzle: Board | None) -> str:
        if not puzzle and isinstance(self.most, Most):
            return f"one of {', '.join(self.symbols[1:3])} and so on, as many as the puzzle says"
        numbers = self.numbers(puzzle) if puzzle else range(1, len(self.symbols))
        return listed(list(map(self.name_of, numbers)), "or")

    def name_of(self, value: int) -> str:
        if figure := self.figures.get(value):
            return "shaded" if figure == Figure.SHADE else f"a {figure}"
        return self.symbols[value] if value else "blank"

    def key_of(self, value: int) -> str:
        return super().key_of(value) or (
            self.symbols[value] if len(self.symbols[value]) == 1 else ""
        )

    def token(self, marks: str) -> Token:
        values = {symbol: value for symbol, value in self.value_of.items() if value}
        values |= {"x": BLANK} if self.blanks else {}
        return Spelt(Digit(marks), values, {BLANK: Figure.CROSS, **self.figures})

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
