"""Marks between two cells, and what their absence may say."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.answer import Answer
from ...answers.digits import DigitVariables, Held
from ...basics.plain_text import listed
from ...board.board import Board
from ...board.figures import trails
from ...board.figures.shapes import PAPER, Dot, lettered
from ...board.figures.spot import Shapes, Spot
from ...board.glyphs import Figure, Glyph, caption, unsaid
from ...board.layers import Clue, Listed
from ...board.places import Cell, Place, cells_at, middle, named
from ..digits.differing import DigitRule
from ..scopes.near import PAIR
from .cells import larger
from .forms import Form
from .listing import Listing, Pair, Relation, relate, require_numbers
from .looks import NOTE, SMALL

SIGNS = {(0, 1): ">", (0, -1): "<", (1, 0): "v", (-1, 0): "^"}
ALL = "all"


def dot(spot: Spot, grey: int) -> Shapes:
    radius = 0.16 if spot.text else 0.125
    return [
        Dot(0, 0, radius),
        Dot(0, 0, radius - 0.025, grey),
        lettered(spot.text, 0.22, PAPER - grey),
    ]


def letter(spot: Spot) -> Shapes:
    return [Dot(0, 0, 0.17, PAPER), lettered(spot.text, 0.32, is_bold=True)]


def wedge(spot: Spot) -> Shapes:
    down, right = next(way for way, sign in SIGNS.items() if sign == spot.text)
    tip = trails.Station(0.07 * right, 0.07 * down, right, down)
    return [Dot(0, 0, 0.16, PAPER), trails.chevron(tip, 0.13, 0)]


def numbered(plain: Figure) -> Figure:
    """In a terminal, its number stands at the corner of the second cell."""

    def stand_in(glyph: Glyph) -> list[Glyph]:
        beside = Glyph(SMALL, max(cells_at(glyph.at)), plain.sign + glyph.text)
        return [Glyph(replace(plain, said=unsaid), glyph.at), beside]

    return replace(plain, stand_in=stand_in)


DOTS = {
    "white": Figure("white dot", "o", "○", partial(dot, grey=PAPER)),
    "black": Figure("black dot", "*", "●", partial(dot, grey=0)),
}
NUMBERED_DOTS = {word: numbered(figure) for word, figure in DOTS.items()}
LETTER, WEDGE = Figure("sign", "", "", letter), Figure("sign", "", "", wedge)


def differ_by(a: int, b: int, gap: int) -> bool:
    return abs(a - b) == gap


def in_ratio(a: int, b: int, times: int) -> bool:
    return a == b * times or b == a * times


def add_up_to(a: int, b: int, total: int) -> bool:
    return a + b == total


def negation(fits: Relation) -> Relation:
    return lambda a, b, number: not fits(a, b, number)


NEGATIONS: dict[Relation, Relation] = {
    fits: negation(fits) for fits in (differ_by, in_ratio, add_up_to)
}


def unmarked(puzzle: Board, marks: Iterable[Clue]) -> list[Sequence[Cell]]:
    """The pairs of touching cells that have none of these between them."""
    taken, white = {frozenset(clue.cells) for clue in marks}, puzzle.family.answer.variables(puzzle)
    pairs = (pair for pair in PAIR.groups(puzzle) if frozenset(pair) not in taken)
    return [(a, b) for a, b in pairs if a in white and b in white]


class Marking(Listing):
    """Marks of a few sorts. A line ``all``, or ``all`` and a sort, says that none is left out."""

    form = Form.PAIR
    # For each sort: what it asks, its usual number, and its words.
    marks: dict[str, tuple[Relation, int, str]]

    def form_of(self, clue: Clue) -> Form:
        return Form.BOARD if clue.word.startswith(ALL) else Form.PAIR

    def placed(self, puzzle: Board) -> list[Clue]:
        return [clue for clue in self.listed(puzzle) if clue.cells]

    def number(self, clue: Clue) -> int:
        return clue.number or self.marks[clue.word][1]

    def flaw(self, puzzle: Board, clue: Clue) -> str | None:
        is_stray = clue.numbers and clue.word.startswith(ALL)
        return f"{ALL} takes no number" if is_stray else super().flaw(puzzle, clue)

    def barred(self, puzzle: Board) -> list[Clue]:
        """The marks that no bare pair may fit."""
        said = {clue.word for clue in self.listed(puzzle)}
        return [Clue((), word) for word in self.marks if said & {ALL, f"{ALL} {word}"}]

    def pairs(self, puzzle: Board, clue: Clue) -> Iterable[Pair]:
        return [(clue.cells[0], clue.cells[1], self.marks[clue.word][0], self.number(clue))]

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        for clue in (placed := self.placed(puzzle)):
            self.state(puzzle, clue, model, digits)
        for clue in self.barred(puzzle):
            fits, number = NEGATIONS[self.marks[clue.word][0]], self.number(clue)
            for a, b in unmarked(puzzle, placed):
                relate(model, digits, (a, b, fits, number), Tag(self.name, (a, b)))

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        placed = self.placed(puzzle)
        yield from (clue.cells for clue in placed if not self.is_met(puzzle, clue, digits))
        for clue in self.barred(puzzle):
            for pair in unmarked(puzzle, placed):
                if self.holds(puzzle, clue, [digits[cell] for cell in pair]):
                    yield pair

    def fitted(self, puzzle: Board, cells: tuple[Cell, ...], digits: Held) -> Clue | None:
        clues = (Clue(cells, word) for word in self.marks)
        return next((clue for clue in clues if self.is_met(puzzle, clue, digits)), None)

    def glyphs(self, puzzle: Board) -> Iterable[Glyph]:
        yield from (glyph for clue in self.placed(puzzle) for glyph in self.drawn(puzzle, clue))
        if sorts := [*dict.fromkeys(clue.word for clue in self.barred(puzzle))]:
            noun = self.noun if sorts[1:] else f"{sorts[0]} {self.noun}"
            yield caption(f"Every {noun} is given.", NOTE)

    def does(self, clue: Clue) -> str:
        return self.marks[clue.word][2].format(self.number(clue))

    def stated(self, puzzle: Board) -> str:
        if barred := self.barred(puzzle):
            does = listed(list(map(self.does, barred)), "or")
            return f"{self.sentence} Touching cells with no {self.noun} never {does}."
        return f"{self.sentence} Not every {self.noun} need be given."

    def asks(self, puzzle: Board, clue: Clue) -> str:
        return f"{named(clue.cells)} {self.does(clue)}"

    def words(self, puzzle: Board, tag: Tag) -> str:
        if self.clues_at(puzzle, tag) or not tag.places:
            return super().words(puzzle, tag)
        does = listed(list(map(self.does, self.barred(puzzle))), "or")
        return f"{named(tag.places)} have no {self.noun}, and do not {does}"


class Kropki(Marking):
    name, noun, sample, numbers = "kropki", "dot", "white r1c1 r1c2", (0, 1)
    sentence = (
        "Across a white dot the digits differ by 1, and across a black one, one is twice the "
        "other; or by the dot's own number."
    )
    marks = {"white": (differ_by, 1, "differ by {}"), "black": (in_ratio, 2, "have a ratio of {}")}
    sorts, known_as = (*marks, ALL, "all white", "all black"), ("Kropki pair", "Kropki pair")

    def holds(self, puzzle: Board, clue: Clue, held: list[int]) -> bool:
        (small, large), number = sorted(held), self.number(clue)
        return large == (small + number if clue.word == "white" else small * number)

    def barred(self, puzzle: Board) -> list[Clue]:
        """For black dots, it is each ratio that one of them has."""
        ratios = sorted({self.number(clue) for clue in self.placed(puzzle) if clue.word == "black"})
        black = [Clue((), "black", (ratio,)) for ratio in ratios]
        barred = super().barred(puzzle)
        if black and Clue((), "black") in barred:
            return [*(clue for clue in barred if clue.word == "white"), *black]
        return barred

    def drawn(self, puzzle: Board, clue: Clue) -> Iterable[Glyph]:
        if self.number(clue) == self.marks[clue.word][1]:
            return [Glyph(DOTS[clue.word], middle(*clue.cells))]
        return [Glyph(NUMBERED_DOTS[clue.word], middle(*clue.cells), str(clue.number))]


class XV(Marking):
    name, noun, sample = "xv", "X or V", "v r1c1 r1c2"
    sentence = "Across an X the digits add up to 10, and across a V to 5."
    marks = {"x": (add_up_to, 10, "add up to {}"), "v": (add_up_to, 5, "add up to {}")}
    sorts, known_as = (*marks, ALL), ("XV pair", "XV pair")

    def holds(self, puzzle: Board, clue: Clue, held: list[int]) -> bool:
        return sum(held) == self.number(clue)

    def drawn(self, puzzle: Board, clue: Clue) -> Iterable[Glyph]:
        return [Glyph(LETTER, middle(*clue.cells), clue.word.upper())]


class Greater(Listing):
    name, noun, form, sample = "greater", "sign", Form.PAIR, "r1c1 r1c2"
    sentence = "A sign between two cells opens toward the larger digit."
    known_as = "greater than", "greater than"

    def holds(self, puzzle: Board, clue: Clue, held: list[int]) -> bool:
        return held[0] > held[1]

    def pairs(self, puzzle: Board, clue: Clue) -> Iterable[Pair]:
        return [(clue.cells[0], clue.cells[1], larger, 1)]

    def fitted(self, puzzle: Board, cells: tuple[Cell, ...], digits: Held) -> Clue | None:
        return super().fitted(puzzle, cells, digits) or super().fitted(puzzle, cells[::-1], digits)

    def drawn(self, puzzle: Board, clue: Clue) -> Iterable[Glyph]:
        (r, c), (y, x) = clue.cells
        return [Glyph(WEDGE, middle(*clue.cells), SIGNS[y - r, x - c])]

    def asks(self, puzzle: Board, clue: Clue) -> str:
        return f"{named(clue.cells[:1])} is larger than {named(clue.cells[1:])}"


class NonConsecutive(DigitRule):
    name = "nonconsecutive"
    sentence = "Touching cells are not consecutive, unless a dot stands between them."
    known_as = "not consecutive", "not consecutive"

    def join(self, answer: Answer) -> None:
        super().join(answer)
        require_numbers(answer)

    def pairs(self, puzzle: Board) -> list[Sequence[Cell]]:
        return unmarked(puzzle, puzzle.layers.get(Listed(Kropki.name).name, ()))

    def stated(self, puzzle: Board) -> str:
        has_dots = puzzle.family.rules_of(Kropki)
        return self.sentence if has_dots else "Touching cells are not consecutive."

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        for a, b in self.pairs(puzzle):
            relate(model, digits, (a, b, NEGATIONS[differ_by], 1), Tag(self.name, (a, b)))

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        return ((a, b) for a, b in self.pairs(puzzle) if digits[a] - digits[b] in (1, -1))

    def house_name(self, puzzle: Board, tag: Tag) -> str:
        return named(tag.places)

    def words(self, puzzle: Board, tag: Tag) -> str:
        return f"{named(tag.places)} are not consecutive"
