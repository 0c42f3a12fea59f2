"""Answers that put a number or a symbol in each white cell. In JSON they are rows of those.

Every white cell has a variable for each of the board's values, whether it may hold it or not.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, compress, repeat, starmap
from operator import gt
from typing import Any

from ...solvers.errors import InputError
from ...solvers.model.constraints import Integer, Tag
from ...solvers.model.model import Model
from ...solvers.problem import Solution
from ..basics.plain_text import listed, plural
from ..board.board import Board, cut_rows, kept
from ..board.glyphs import Figure, Glyph
from ..board.places import Cell, Place, cell_name, named
from ..board.rule import Rule
from ..board.tokens import Digit, Number, Token
from .answer import Answer, Malformed, answer_of, rows_of
from .inputs import Inputs, MarkSite, Pen, State, Tool, evident_literals

Held = Mapping[Cell, int]
# The value of a cell that is left blank, where that is allowed.
BLANK = 0


class DigitVariables:
    """``digits[cell]`` is the integer in a cell, and ``digits.equals(cell, n)`` its literal."""

    def __init__(
        self, cells: Sequence[Cell], values: Sequence[int], mosts: Sequence[int] = ()
    ) -> None:
        """`mosts` has the largest value of each cell, if they differ."""
        self.cells, self.values, self.size = cells, values, len(cells) * len(values)
        self.turns, self.mosts = {value: turn for turn, value in enumerate(values)}, mosts
        self.whole = dict(zip(cells, integers(1 << len(cells).bit_length(), values), strict=False))
        self.integers = dict(self.whole) if mosts else self.whole
        for cell, most in zip(cells, mosts, strict=False):
            own = slice(self.turns[most] + 1)
            self.integers[cell] = Integer(values[own], self.whole[cell].literals[own])

    def __getitem__(self, cell: Cell) -> Integer:
        return self.integers[cell]

    def __contains__(self, cell: Place) -> bool:
        return cell in self.integers

    def of(self, cells: Iterable[Cell]) -> list[Integer]:
        return list(map(self.integers.__getitem__, cells))

    def equals(self, cell: Cell, number: int) -> int:
        return self.whole[cell].literals[self.turns[number]]

    def may_hold(self, cell: Cell, number: int) -> bool:
        return cell in self.integers and number in self.integers[cell].values

    def meaning(self, variable: int) -> tuple[Cell, int]:
        at, turn = divmod(variable - 1, len(self.values))
        return self.cells[at], self.values[turn]


@lru_cache(256)
def integers(number: int, values: Sequence[int]) -> list[Integer]:
    size = len(values)
    return [Integer(values, range(n * size + 1, n * size + size + 1)) for n in range(number)]


shared_variables = lru_cache(32)(DigitVariables)


@kept
def digit_variables(puzzle: Board) -> DigitVariables:
    answer = answer_of(puzzle, Digits)
    return shared_variables(puzzle.white_cells, answer.values(puzzle), answer.mosts(puzzle))


class InRange(Rule):
    name, sentence = "range", "A cell holds no number above its own largest."
    known_as, is_evident = ("too large", "too large"), True

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        for cell in digits.cells if digits.mosts else ():
            if beyond := digits.whole[cell].literals[len(digits[cell].values) :]:
                model.count(beyond, 0, 0, self.name, cell)

    def words(self, puzzle: Board, tag: Tag) -> str:
        most = digit_variables(puzzle)[tag.places[0]].values[-1]
        return f"{named(tag.places)} holds no more than {most}"


class Spelt(Token):
    """Givens, some of which are written otherwise than as their numbers."""

    def __init__(
        self, others: Number, values: Mapping[str, int], figures: Mapping[Any, Figure] = {}
    ) -> None:
        self.others, self.values, self.least, self.figures = others, values, others.least, figures
        self.texts: dict[Hashable, str] = {value: text for text, value in values.items()}
        self.letters = "".join(filter(str.isalpha, values))
        self.expected = " or ".join([*values, others.expected])

    def read(self, text: str) -> Hashable:
        spelling = next((each for each in (text, text.swapcase()) if each in self.values), None)
        return self.values[spelling] if spelling else self.others.read(text)

    def write(self, clue: Hashable) -> str:
        return self.texts.get(clue, str(clue))

    def glyphs(self, clue: Hashable, place: Place) -> Iterator[Glyph]:
        if clue in self.figures:
            return iter([Glyph(self.figures[clue], place)])
        is_spelt = clue in self.texts
        return super().glyphs(clue, place) if is_spelt else self.others.glyphs(clue, place)


class OneNumber(Rule):
    name, sentence = "value", "A cell holds just one number."
    known_as, is_obvious = ("naked single", "filled cell"), True

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        cells, literals = digits.cells, range(1, digits.size + 1)
        model.each(len(digits.values), literals, 1, 1, self.name, lambda n: (cells[n],))

    def words(self, puzzle: Board, tag: Tag) -> str:
        return f"{named(tag.places)} holds just one {answer_of(puzzle, Digits).unit_held}"

    def detail(
        self, puzzle: Board, tag: Tag, known: Collection[int], literals: Sequence[int]
    ) -> str:
        left = "" if min(literals, default=1) < 0 else "only one" if literals else "none"
        return f", and {left} still fits" if left else ""


@dataclass(frozen=True)
class Most:
    """A largest number that depends on the board. ``of(puzzle)`` lists it for each white cell."""

    words: str
    of: Callable[[Board], Sequence[int]]


def told_number(puzzle: Board) -> list[int]:
    """More than fit in a line are no better than one too many."""
    return [min(puzzle.number, max(puzzle.width, puzzle.height) + 1)] * len(puzzle.white_cells)


AS_TOLD = Most("the number after the kind", told_number)


class Digits(Answer[Board, Solution]):
    """A number from `least` to `most` in each white cell; `most` is by default the board's width.

    It may be ``ROOM.size``, ``BOARD.size``, `AS_TOLD` or another `Most`. With `blanks`, a cell may
    hold none, which is 0; or in place of True, give the figure of such a cell. `constrain` is
    handed ``digits[cell]``, an integer; ``digits.of(cells)``; and ``digits.equals(cell, n)``, a
    literal. The check is handed a dict from cell to number.
    """

    unit, unit_held = "candidate", "number"
    rules: tuple[Rule, ...] = (OneNumber(), InRange())
    field_names: tuple[str, ...] = ("placed", "excluded")
    # Whether a cell's variables say all that it holds; and whether that is a number to reckon with.
    fills_cells = is_numeric = True

    def __init__(
        self, most: int | Most = 0, *, least: int = 1, blanks: bool | Figure = False
    ) -> None:
        if least not in (0, 1) or (blanks and not least):
            raise InputError("digits begin at 0 or 1, and at 1 if there are blanks")
        self.most, self.least, self.blanks = most, least, bool(blanks)
        # Those of the values that are not shown as text.
        self.figures = {BLANK: blanks} if isinstance(blanks, Figure) else {}

    @property
    def are_numbers(self) -> bool:
        return self.fills_cells and self.is_numeric and not self.blanks

    def values(self, puzzle: Board) -> Sequence[int]:
        """Override this for other numbers. It is a range or a tuple."""
        if isinstance(self.most, Most):
            most = max(self.most.of(puzzle), default=1)
        else:
            most = self.most or puzzle.width
        return range(BLANK if self.blanks else self.least, most + 1)

    def mosts(self, puzzle: Board) -> tuple[int, ...]:
        """The largest value of each white cell; or nothing, if that is the same for all."""
        if not isinstance(self.most, Most):
            return ()
        mosts = tuple(self.most.of(puzzle))
        return mosts if len(set(mosts)) > 1 else ()

    def numbers(self, puzzle: Board) -> Sequence[int]:
        """Its values, but for the blank."""
        values = digit_variables(puzzle).values
        return values[1:] if self.blanks else values

    def span(self, puzzle: Board) -> str:
        numbers = self.numbers(puzzle)
        return f"{numbers[0]} to {max(numbers)}"

    def choice(self, puzzle: Board | None) -> str:
        if (self.least, self.most) == (0, 1):
            return "0 or 1"
        if puzzle and not self.mosts(puzzle):
            return f"a number from {self.span(puzzle)}"
        most = self.most.words if isinstance(self.most, Most) else self.most or "the board's width"
        return f"a number from {self.least} to {most}"

    def task(self, puzzle: Board | None) -> str:
        other = "shade it" if BLANK in self.figures else "leave it blank"
        other = f", or {other}" if self.blanks else ""
        return f"Fill each empty cell with {self.choice(puzzle)}{other}."

    def is_blank(self, value: int) -> bool:
        """Whether it is that of a cell with nothing in it."""
        return self.blanks and value == BLANK and BLANK not in self.figures

    def name_of(self, value: int) -> str:
        if self.blanks and value == BLANK:
            return "blank" if self.is_blank(value) else "shaded"
        return str(value)

    def text_of(self, value: int) -> str:
        """What shows in its cell, or on its key."""
        if value in self.figures:
            return self.figures[value].symbol
        return "x" if self.is_blank(value) else self.name_of(value)

    def key_of(self, value: int) -> str:
        """A character that puts it, besides its number."""
        return "x" if self.blanks and value == BLANK else ""

    def glyph(self, value: int, cell: Place) -> Glyph:
        if value in self.figures or self.is_blank(value):
            return Glyph(self.figures.get(value, Figure.CROSS), cell)
        return Glyph(Figure.DIGIT, cell, self.text_of(value))

    def token(self, marks: str) -> Token:
        """That of its givens."""
        number = Digit(marks) if self.least else Number(marks)
        return Spelt(number, {"x": BLANK}, {BLANK: Figure.CROSS}) if self.blanks else number

    def variables(self, puzzle: Board) -> DigitVariables:
        return digit_variables(puzzle)

    def size(self, puzzle: Board) -> int:
        return digit_variables(puzzle).size

    def shape(self, puzzle: Board) -> Hashable:
        digits = digit_variables(puzzle)
        is_plain = digits.cells is puzzle.cells and not digits.mosts
        return puzzle.width, puzzle.height, digits.values, is_plain or digits

    def places(self, puzzle: Board, variable: int) -> tuple[Place, ...]:
        return digit_variables(puzzle).meaning(variable)[:1]

    def solution(self, puzzle: Board, model: Model | None, true: Iterable[int]) -> Solution:
        digits = digit_variables(puzzle)
        values, size = digits.values, len(digits.values)
        return self.laid_out(puzzle, [values[(v - 1) % size] for v in sorted(true)])

    def laid_out(self, puzzle: Board, numbers: list[int]) -> Solution:
        if (cells := puzzle.white_cells) is not puzzle.cells or len(numbers) != len(cells):
            held = dict(zip(cells, numbers, strict=False))
            numbers = list(map(held.get, puzzle.cells, repeat(0)))
        return cut_rows(tuple(numbers), puzzle.width)

    def variables_in(self, puzzle: Board, solution: Solution) -> set[int]:
        return set(starmap(digit_variables(puzzle).equals, self.held(puzzle, solution).items()))

    def held(self, puzzle: Board, solution: Solution) -> dict[Cell, int]:
        rows = rows_of(solution, puzzle.width, puzzle.height)
        return {(r, c): rows[r][c] for r, c in puzzle.white_cells}

    def allows(self, puzzle: Board, numbers: set[int]) -> bool:
        return numbers.issubset(digit_variables(puzzle).values)

    def read(self, puzzle: Board, found: object) -> tuple[Solution, dict[Cell, int]]:
        rows, cells = rows_of(found, puzzle.width, puzzle.height), puzzle.white_cells
        numbers = list(chain.from_iterable(rows))
        if set(map(type, numbers)) != {int}:
            raise Malformed("a cell holds something other than a whole number")
        own = numbers if cells is puzzle.cells else [rows[r][c] for r, c in cells]
        if own is not numbers and len(own) - own.count(0) != len(numbers) - numbers.count(0):
            raise Malformed("a black cell holds 0")
        held = dict(zip(cells, own, strict=True))
        mosts = digit_variables(puzzle).mosts
        if not self.allows(puzzle, set(own)) or any(map(gt, own, mosts)):
            wrong = [cell for cell in cells if not self.allows(puzzle, {held[cell]})]
            cell, *_ = wrong or compress(cells, map(gt, own, mosts))
            raise Malformed(f"{cell_name(cell)} cannot hold {held[cell]}")
        return rows, held

    def colours_of(self, puzzle: Board, variable: int) -> tuple[str, str]:
        name = self.name_of(digit_variables(puzzle).meaning(variable)[1])
        return name, f"not {name}"

    def facts(self, puzzle: Board, literals: Sequence[int]) -> str:
        """What is ruled out is said by cell or by number, whichever is shorter."""
        out: dict[str, list[str]] = {}
        for variable in sorted(-literal for literal in literals if literal < 0):
            number = self.colours_of(puzzle, variable)[0]
            out.setdefault(self.called(puzzle, variable), []).append(number)
        placed = super().facts(puzzle, [literal for literal in literals if literal > 0])
        by_cell = [f"{cell} is not {listed(numbers, 'or')}" for cell, numbers in out.items()]
        by_cell = [placed, *by_cell] if placed else by_cell
        return min(", and ".join(by_cell), super().facts(puzzle, literals), key=len)

    def aftermath(self, puzzle: Board, literals: Sequence[int]) -> str:
        gone = sum(literal < 0 for literal in literals)
        return f"{plural(gone, 'candidate')} {'goes' if gone == 1 else 'go'}" if gone else ""

    def field(self, puzzle: Board, literal: int) -> tuple[str, object]:
        cell, number = digit_variables(puzzle).meaning(abs(literal))
        return self.field_names[literal < 0], (*cell, number)

    def legend(self, puzzle: Board) -> list[str]:
        values = digit_variables(puzzle).values
        return [
            f"variable {len(values)} * n + k is true if the n-th white cell, from 0 in reading",
            f"order, has the k-th of these, from 1: {' '.join(map(str, values))}",
        ]

    def inputs(self, puzzle: Board) -> Inputs:
        digits, given = digit_variables(puzzle), self.givens(puzzle)
        size, turns = len(digits.values), self.turns(puzzle).items()
        states = tuple(
            State(
                str(n),
                self.name_of(n),
                (turn + 1,),
                self.glyph(n, (0, 0)).figure,
                self.text_of(n),
                self.key_of(n),
            )
            for n, turn in turns
        )
        cells = enumerate(digits.cells)
        sites = tuple(
            MarkSite(0, n * size, cell, (), str(given.get(cell, ""))) for n, cell in cells
        )
        blank = str(BLANK) if self.is_blank(BLANK) else ""
        pens = (Pen(Tool.NUMBER, size, states),)
        return Inputs(pens, sites, in_full=not blank, blank=blank, cycles=self.cycles(puzzle))

    def cycles(self, puzzle: Board) -> tuple[tuple[str, ...], ...]:
        """Figures are tapped in, and so are numbers where no cell has a choice of more than two."""
        digits, out = digit_variables(puzzle), set(evident_literals(puzzle))
        order = sorted(digits.values, key=self.is_blank)
        cycles = tuple(
            tuple(str(n) for n in order if -digits.equals(cell, n) not in out)
            for cell in digits.cells
        )
        is_tapped = self.figures.keys() - {BLANK} or max(map(len, cycles), default=0) <= 2
        return cycles if is_tapped and self.fills_cells else ()

    def turns(self, puzzle: Board) -> dict[int, int]:
        """Each number that a player may put, with which of a cell's variables is its own."""
        return digit_variables(puzzle).turns

    def glyphs(self, puzzle: Board, true: Iterable[int]) -> Iterator[Glyph]:
        return self.written(puzzle, dict(map(digit_variables(puzzle).meaning, true)))

    def drawn(self, puzzle: Board, solution: Solution) -> Iterable[Glyph]:
        held = self.held(puzzle, solution)
        return self.written(puzzle, {cell: n for cell, n in held.items() if not self.is_blank(n)})

    def written(self, puzzle: Board, held: dict[Cell, int]) -> Iterator[Glyph]:
        given = self.givens(puzzle)
        return (self.glyph(n, cell) for cell, n in held.items() if given.get(cell) != n)

    def givens(self, puzzle: Board) -> dict[Cell, int]:
        digits = digit_variables(puzzle)
        return dict(digits.meaning(v) for v in evident_literals(puzzle) if v > 0)
