"""Marks in cells and at their corners."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from string import ascii_uppercase

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.digits import DigitVariables, Held
from ...basics.plain_text import listed
from ...board.board import Board
from ...board.figures import trails
from ...board.figures.shapes import PAPER, Box, Dot, Stroke, lettered
from ...board.figures.spot import Shapes, Spot
from ...board.glyphs import Figure, Glyph, Role, unsaid
from ...board.layers import Clue
from ...board.places import SIDES, Cell, middle, named
from ...board.rule import Misfit, Rule
from ..digits.givens import Givens
from .forms import Form
from .listing import Listing, Pair, require_latin, restrict
from .looks import SMALL, ground

GREY_CELL = Box(-0.5, -0.5, 1, 1, trails.PALE)


def chevrons(spot: Spot, way: int) -> Shapes:
    """They point out of the cell, or with a way of -1 into it."""
    yield GREY_CELL
    for down, right in SIDES:
        far = 0.39 + 0.05 * way
        yield trails.chevron(trails.Station(far * right, far * down, way * right, way * down), 0.1)


def rails(spot: Spot, is_upright: bool) -> Shapes:
    """They lie along the line that the cell points into."""
    yield GREY_CELL
    for side in (-0.4, 0.4):
        ends = [(side, end) if is_upright else (end, side) for end in (-0.36, 0.36)]
        yield Stroke(ends, 0.06, trails.FINE)


def cloned(spot: Spot) -> Shapes:
    for x, y in spot.path:
        yield Box(x - 0.5, y - 0.5, 1, 1, trails.BROAD)
        yield lettered(spot.text, 0.22, at=(x + 0.33, y + 0.33))


def clone_letters(glyph: Glyph) -> Iterator[Glyph]:
    return (Glyph(Figure.BADGE, cell, f"c{glyph.text}") for cell in glyph.places)


def quadruple(spot: Spot) -> Shapes:
    numbers = spot.text.split()
    rows = [numbers[:2], numbers[2:]] if numbers[2:] else [numbers]
    yield from (Dot(0, 0, 0.29), Dot(0, 0, 0.265, PAPER))
    for n, row in enumerate(rows):
        text = " ".join(row)
        yield lettered(text, 0.27, at=(0, 0.21 * n - 0.105 * (len(rows) - 1)))


def packed(text: str) -> str:
    return text.replace(" ", "" if max(map(len, text.split())) == 1 else ",")


def quadruple_letters(glyph: Glyph) -> list[Glyph]:
    (r, c), text = glyph.at, packed(glyph.text)
    return [Glyph(RING, glyph.at), Glyph(SMALL, (int(r + 0.5), int(c + 0.5)), text)]


def candidates(spot: Spot) -> Shapes:
    text = packed(spot.text)
    return [lettered(text, 0.2, at=(0, 0.27))._replace(size=min(0.22, 1.4 / len(text)))]


PARITIES = {
    "odd": ground("odd", "o", lambda spot: [Dot(0, 0, 0.38, trails.BROAD)]),
    "even": ground("even", "e", lambda spot: [Box(-0.36, -0.36, 0.72, 0.72, trails.BROAD)]),
}
FORTS = {
    "max": ground("larger than its neighbours", "^", lambda spot: chevrons(spot, 1)),
    "min": ground("smaller than its neighbours", "v", lambda spot: chevrons(spot, -1)),
}
INDEXERS = {
    "column": ground("column index", "i", lambda spot: rails(spot, False)),
    "row": ground("row index", "j", lambda spot: rails(spot, True)),
}
CLONE = Figure("clone", "", "", cloned, role=Role.GROUND, stand_in=clone_letters, key="cA clone A")
RING = Figure("corner", "o", "○", said=unsaid)
QUADRUPLE = Figure("circle with", "", "", quadruple, stand_in=quadruple_letters)
CANDIDATES = Figure(
    "one of", "", "", candidates, stand_in=lambda g: [Glyph(SMALL, g.at, f"={packed(g.text)}")]
)


def larger(a: int, b: int, sign: int) -> bool:
    return sign * a > sign * b


def equal(a: int, b: int, _: int) -> bool:
    return a == b


class OfDigits(Listing):
    """Its numbers are digits of the board."""

    least = 0

    def flaw(self, puzzle: Board, clue: Clue) -> str | None:
        for number in {*clue.numbers}.difference(self.digits.values(puzzle)):
            return f"{number} is not one of this board's numbers, {self.digits.span(puzzle)}"
        return super().flaw(puzzle, clue)

    def text(self, clue: Clue) -> str:
        return " ".join(map(str, clue.numbers))


class Candidates(OfDigits):
    name, sentence = "candidates", "A cell with small digits at its foot holds one of them."
    form, sample, numbers, figure = Form.CELL, "1 2 4 r1c1", (1, 25), CANDIDATES
    known_as, is_evident = ("given candidates", "given candidates"), True

    def holds(self, puzzle: Board, clue: Clue, held: list[int]) -> bool:
        return held[0] in clue.numbers

    def state(self, puzzle: Board, clue: Clue, model: Model, digits: DigitVariables) -> None:
        restrict(
            model, digits, clue.cells[0], clue.numbers.__contains__, Tag(self.name, clue.cells)
        )

    def fitted(self, puzzle: Board, cells: tuple[Cell, ...], digits: Held) -> Clue | None:
        """The other two go by the cell's place, so that they do not give the right one away."""
        values, (r, c) = self.digits.values(puzzle), cells[0]
        turn, gap = values.index(digits[r, c]), 1 + (r + 2 * c) % 3
        numbers = {values[(turn + gap * (n - (r + c) % 3)) % len(values)] for n in range(3)}
        return Clue(cells, "", tuple(sorted(numbers)))

    def drawn(self, puzzle: Board, clue: Clue) -> Iterable[Glyph]:
        return [Glyph(self.figure, clue.cells[0], self.text(clue))]

    def asks(self, puzzle: Board, clue: Clue) -> str:
        return f"{named(clue.cells)} is given as {listed(self.text(clue).split(), 'or')}"


class ListedGivens(Candidates):
    name, sentence, sample = "givens", Givens.sentence, "3 r1c1"
    numbers, figure, known_as = (1, 1), Figure.NUMBER, ("given", "given")

    def meet(self, rules: Sequence[Rule]) -> None:
        if any(isinstance(rule, Givens) for rule in rules):
            raise Misfit("it has givens already")

    def state(self, puzzle: Board, clue: Clue, model: Model, digits: DigitVariables) -> None:
        model.clause([digits.equals(clue.cells[0], clue.numbers[0])], self.name, *clue.cells)

    def fitted(self, puzzle: Board, cells: tuple[Cell, ...], digits: Held) -> Clue | None:
        return Clue(cells, "", (digits[cells[0]],))


class Parity(Listing):
    name, sentence = "parity", "A digit in a grey circle is odd, and one in a grey square even."
    form, sample, sorts = Form.CELL, "odd r1c1 r2c3", tuple(PARITIES)
    known_as, is_evident = ("odd or even", "odd or even"), True

    def holds(self, puzzle: Board, clue: Clue, held: list[int]) -> bool:
        return clue.word == ("odd" if held[0] % 2 else "even")

    def state(self, puzzle: Board, clue: Clue, model: Model, digits: DigitVariables) -> None:
        rest, tag = int(clue.word == "odd"), Tag(self.name, clue.cells)
        restrict(model, digits, clue.cells[0], lambda n: n % 2 == rest, tag)

    def drawn(self, puzzle: Board, clue: Clue) -> Iterable[Glyph]:
        return [Glyph(PARITIES[clue.word], clue.cells[0])]

    def asks(self, puzzle: Board, clue: Clue) -> str:
        return f"{named(clue.cells)} is {clue.word}"


class Fortress(Listing):
    name, form, sample, sorts = "fortress", Form.CELL, "max r2c2", tuple(FORTS)
    sentence = (
        "A grey cell whose marks point out is larger than each touching cell that lacks them; "
        "one whose marks point in is smaller."
    )
    known_as = "fortress", "fortress"

    def covered(self, puzzle: Board, clue: Clue) -> Sequence[Cell]:
        marked, white = self.listed(puzzle), self.digits.variables(puzzle)
        near = (cell for cell in puzzle.neighbours(clue.cells[0]) if cell in white)
        return [*clue.cells, *(cell for cell in near if Clue((cell,), clue.word) not in marked)]

    def holds(self, puzzle: Board, clue: Clue, held: list[int]) -> bool:
        return held[0] == (max if clue.word == "max" else min)(held) and held[0] not in held[1:]

    def pairs(self, puzzle: Board, clue: Clue) -> Iterable[Pair]:
        own, *others = self.covered(puzzle, clue)
        return [(own, other, larger, 1 if clue.word == "max" else -1) for other in others]

    def drawn(self, puzzle: Board, clue: Clue) -> Iterable[Glyph]:
        return [Glyph(FORTS[clue.word], clue.cells[0])]

    def asks(self, puzzle: Board, clue: Clue) -> str:
        others = named(self.covered(puzzle, clue)[1:]) or "no cell"
        return (
            f"{named(clue.cells)} is {'larger' if clue.word == 'max' else 'smaller'} than {others}"
        )


class Indexing(Listing):
    name, form, sample, sorts = "indexing", Form.CELL, "column r1c1 r2c1", tuple(INDEXERS)
    sentence = (
        "A cell with bars across it, in column C, holds the column where its row has C. "
        "With upright bars it is the same, for rows."
    )
    known_as = "indexing", "indexing"

    def meet(self, rules: Sequence[Rule]) -> None:
        require_latin(rules)

    def covered(self, puzzle: Board, clue: Clue) -> Sequence[Cell]:
        r, c = clue.cells[0]
        return puzzle.line_from((r, -1) if clue.word == "column" else (-1, c))

    def index(self, clue: Clue) -> int:
        return int(clue.cells[0][clue.word == "column"]) + 1

    def holds(self, puzzle: Board, clue: Clue, held: list[int]) -> bool:
        return held[held[self.index(clue) - 1] - 1] == self.index(clue)

    def state(self, puzzle: Board, clue: Clue, model: Model, digits: DigitVariables) -> None:
        """A line has the digit just once, so the cell and the one that it points to go together."""
        for at, cell in enumerate(self.covered(puzzle, clue), 1):
            if cell != clue.cells[0]:
                both = [digits.equals(clue.cells[0], at), -digits.equals(cell, self.index(clue))]
                model.count(both, 1, 1, self.name, *clue.cells)

    def drawn(self, puzzle: Board, clue: Clue) -> Iterable[Glyph]:
        return [Glyph(INDEXERS[clue.word], clue.cells[0])]

    def asks(self, puzzle: Board, clue: Clue) -> str:
        line = "row" if clue.word == "column" else "column"
        return f"{named(clue.cells)} holds the {clue.word} where its {line} has {self.index(clue)}"


class Quadruple(OfDigits):
    name, noun = "quadruple", "circle"
    sentence = "The digits in a circle at a corner are among the four cells round it."
    form, sample, numbers = Form.SQUARE, "1 3 r1c2 r1c3 r2c2 r2c3", (1, 4)
    known_as = "only place at a quadruple", "full quadruple"

    def holds(self, puzzle: Board, clue: Clue, held: list[int]) -> bool:
        return Counter(clue.numbers) <= Counter(held)

    def state(self, puzzle: Board, clue: Clue, model: Model, digits: DigitVariables) -> None:
        cells, wanted, spare = clue.cells, Counter(clue.numbers), 4 - len(clue.numbers)
        for n, times in wanted.items():
            model.count(
                [digits.equals(cell, n) for cell in cells], times, times + spare, self.name, *cells
            )
        others = product(cells, (n for n in digits.values if n not in wanted))
        model.count([digits.equals(*each) for each in others], 0, spare, self.name, *cells)

    def fitted(self, puzzle: Board, cells: tuple[Cell, ...], digits: Held) -> Clue | None:
        return Clue(cells, "", tuple(sorted(digits[cell] for cell in cells)))

    def drawn(self, puzzle: Board, clue: Clue) -> Iterable[Glyph]:
        return [Glyph(QUADRUPLE, middle(min(clue.cells), max(clue.cells)), self.text(clue))]

    def title(self, cells: Sequence[Cell]) -> str:
        return f"the square from {named([min(cells)])} to {named([max(cells)])}"

    def asks(self, puzzle: Board, clue: Clue) -> str:
        return f"{self.title(clue.cells)} has {listed(self.text(clue).split())}"


class Clone(Listing):
    name, form, sample, lengths = "clone", Form.TWINS, "r1c1 r1c2 r3c2 r3c3", (3, 6)
    sentence = "Two grey shapes with one letter hold the same digits in the same places."
    known_as = "clone", "clone"

    def halves(self, cells: Sequence[Cell]) -> tuple[Sequence[Cell], Sequence[Cell]]:
        return cells[: len(cells) // 2], cells[len(cells) // 2 :]

    def holds(self, puzzle: Board, clue: Clue, held: list[int]) -> bool:
        return held == held[: len(held) // 2] * 2

    def pairs(self, puzzle: Board, clue: Clue) -> Iterable[Pair]:
        return [(a, b, equal, 0) for a, b in zip(*self.halves(clue.cells), strict=True)]

    def glyphs(self, puzzle: Board) -> Iterator[Glyph]:
        for n, clue in enumerate(self.listed(puzzle)):
            letter = ascii_uppercase[n % 26] + str(n // 26 or "")
            yield from (Glyph.through(CLONE, half, letter) for half in self.halves(clue.cells))

    def asks(self, puzzle: Board, clue: Clue) -> str:
        one, other = (named(half[:1]) for half in self.halves(clue.cells))
        return f"the shapes at {one} and {other} hold the same digits"
