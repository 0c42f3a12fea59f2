"""More groups in which no digit repeats; and cages, which may add up too."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import product, zip_longest

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.digits import DigitVariables, Held
from ...board.board import Board
from ...board.figures import trails
from ...board.figures.shapes import Box
from ...board.figures.spot import Shapes, Spot
from ...board.glyphs import Figure, Glyph, Role, unsaid
from ...board.layers import Clue
from ...board.places import Cell, Place, middle, named
from ...board.rule import Rule
from ..digits.differing import Different
from ..digits.sums import Sums, rule_of_45
from ..scopes.near import PAIR
from .forms import Form
from .listing import Listing, boxes_among, require_latin
from .looks import ground


def shaded_region(spot: Spot) -> Shapes:
    yield from (Box(x - 0.5, y - 0.5, 1, 1, trails.PALE) for x, y in spot.path)
    yield from trails.outline(spot, 0.45, is_dashed=False)


REGION = ground("extra region", "x", shaded_region)
DIAGONALS = {
    "rising": ground("rising diagonal", "/", trails.hairline),
    "falling": ground("falling diagonal", "\\", trails.hairline),
}
# A cage that overlaps others is drawn further in.
OUTLINES = [
    Figure(
        "cage", "", "", partial(trails.outline, inset=inset), role=Role.LINK, stand_in=lambda _: ()
    )
    for inset in (0.41, 0.35, 0.29)
]
# In a terminal, the cells of a cage run together, and this parts all others.
FENCE = Figure("cage", ".:", "╌╎", lambda spot: (), role=Role.CAGE, said=unsaid)


class Diagonal(Different, Listing):
    name, sample, form, sorts = "diagonal", "rising", Form.BOARD, tuple(DIAGONALS)
    sentence = "No digit repeats on a marked long diagonal."
    needs_clues = False

    def meet(self, rules: Sequence[Rule]) -> None:
        require_latin(rules)

    def marked(self, puzzle: Board) -> dict[str, list[Cell]]:
        side, words = puzzle.width, [clue.word for clue in self.listed(puzzle)] or self.sorts
        return {
            word: [(side - 1 - n if word == "rising" else n, n) for n in range(side)]
            for word in words
        }

    def groups(self, puzzle: Board) -> Sequence[Sequence[Cell]]:
        return list(self.marked(puzzle).values())

    def called(self, puzzle: Board, group: Sequence[Cell]) -> str:
        return f"the {'rising' if group[0][0] else 'falling'} diagonal"

    def glyphs(self, puzzle: Board) -> Iterable[Glyph]:
        marked = self.marked(puzzle).items()
        return [Glyph.through(DIAGONALS[word], cells) for word, cells in marked if cells[1:]]


class AntiKnight(Different):
    name, sentence, is_fixed = "antiknight", "Cells a knight's move apart differ.", True
    piece, moves = "knight", ((1, -2), (1, 2), (2, -1), (2, 1))

    def groups(self, puzzle: Board) -> Sequence[Sequence[Cell]]:
        digits = self.digits.variables(puzzle)
        pairs = (((r, c), (r + y, c + x)) for (r, c), (y, x) in product(digits.cells, self.moves))
        return [pair for pair in pairs if pair[1] in digits]

    def called(self, puzzle: Board, group: Sequence[Cell]) -> str:
        return f"the {self.piece}'s move from {named(group[:1])} to {named(group[1:])}"

    def words(self, puzzle: Board, tag: Tag) -> str:
        return f"{named(tag.places)} are a {self.piece}'s move apart, and differ"

    def in_general(self, name: str) -> str:
        return f"cells a {self.piece}'s move apart differ"


class AntiKing(AntiKnight):
    name, sentence = "antiking", "Cells a king's move apart differ."
    piece, moves = "king", ((0, 1), (1, -1), (1, 0), (1, 1))


class Disjoint(Different):
    name, sentence = "disjoint", "Cells at the same place in their boxes differ."

    def meet(self, rules: Sequence[Rule]) -> None:
        self.boxes = boxes_among(rules)
        self.is_fixed = self.boxes.is_fixed

    def groups(self, puzzle: Board) -> Sequence[Sequence[Cell]]:
        return [[*filter(None, alike)] for alike in zip_longest(*self.boxes.groups(puzzle))]

    def called(self, puzzle: Board, group: Sequence[Cell]) -> str:
        return f"the disjoint group of {named(group[:1])}"

    def in_general(self, name: str) -> str:
        return "cells at the same place in their boxes differ"


class Windoku(Different):
    name, sentence, is_fixed = "windoku", "No digit repeats in a shaded window.", True
    side, corners = 9, ((1, 1), (1, 5), (5, 1), (5, 5))

    def meet(self, rules: Sequence[Rule]) -> None:
        require_latin(rules)

    def misprints(self, puzzle: Board) -> Iterator[tuple[Place, str]]:
        if puzzle.width != self.side:
            yield (0, 0), "Windoku's windows are those of a 9x9 board; for others, add extra"

    def groups(self, puzzle: Board) -> Sequence[Sequence[Cell]]:
        corners = self.corners if puzzle.width == self.side else ()
        return [[*product(range(r, r + 3), range(c, c + 3))] for r, c in corners]

    def implied(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        """The cells that the windows leave in their rows and columns make five more houses."""
        bands = (0, 4, 8), (1, 2, 3), (5, 6, 7)
        for rows, columns in product(bands, bands) if self.groups(puzzle) else ():
            if bands[0] in (rows, columns):
                cells = [*product(rows, columns)]
                model.all_different(digits.of(cells), self.name, *cells)

    def called(self, puzzle: Board, group: Sequence[Cell]) -> str:
        return f"the window at {named(group[:1])}"

    def in_general(self, name: str) -> str:
        return super().in_general("window")

    def glyphs(self, puzzle: Board) -> Iterable[Glyph]:
        return [Glyph.through(REGION, window) for window in self.groups(puzzle)]


class Extra(Different, Listing):
    name, noun, sentence = "extra", "extra region", "No digit repeats in a shaded region."
    form, sample, figure, lengths = Form.REGION, "r1c3 r1c4 r2c3 r2c4", REGION, (9, 9)

    def groups(self, puzzle: Board) -> Sequence[Sequence[Cell]]:
        return [clue.cells for clue in self.listed(puzzle)]

    def holds(self, puzzle: Board, clue: Clue, held: list[int]) -> bool:
        return len(set(held)) == len(held)

    def called(self, puzzle: Board, group: Sequence[Cell]) -> str:
        return self.title(group)

    def in_general(self, name: str) -> str:
        return super().in_general(self.noun)


class Cages(Sums, Listing):
    name, noun, sample = "cages", "cage", "7 r1c1 r1c2"
    sentence = "The digits in a dashed cage differ, and add up to its clue if it has one."
    form, numbers, lengths = Form.REGION, (0, 1), (2, 5)

    def sums(self, puzzle: Board) -> Sequence[tuple[Sequence[Cell], int | None]]:
        return [(clue.cells, clue.number) for clue in self.listed(puzzle)]

    def holds(self, puzzle: Board, clue: Clue, held: list[int]) -> bool:
        return len(set(held)) == len(held) and clue.number in (None, sum(held))

    def implied(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        rule_of_45(self, puzzle, model, digits)

    def fitted(self, puzzle: Board, cells: tuple[Cell, ...], digits: Held) -> Clue | None:
        clue = Clue(cells, "", (sum(digits[cell] for cell in cells),))
        return clue if self.is_met(puzzle, clue, digits) else None

    def called(self, cells: Sequence[Cell]) -> str:
        return self.title([min(cells)])

    def glyphs(self, puzzle: Board) -> Iterator[Glyph]:
        depths, inner = Counter[Cell](), set[Place]()
        heads = {at for at, clue in puzzle.clues.items() if puzzle.family.layout.has_rooms and clue}
        for clue in self.listed(puzzle):
            cells = sorted(clue.cells)
            depth = min(max(depths[cell] for cell in cells), len(OUTLINES) - 1)
            depths.update(cells)
            inner.update(
                middle((r, c), to) for r, c in cells for to in {(r + 1, c), (r, c + 1)} & {*cells}
            )
            yield Glyph.through(OUTLINES[depth], cells)
            if clue.numbers:
                heads.add(head := min(cells, key=heads.__contains__))
                yield Glyph(Figure.CORNER, head, str(clue.number))
        edges = (middle(*pair) for pair in PAIR.groups(puzzle) if depths)
        yield from (Glyph(FENCE, edge) for edge in edges if edge not in inner)
