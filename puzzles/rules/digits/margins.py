"""Clues outside the board that add up a line, or tell what is first in it."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count

from ....solvers.model.constraints import Tag
from ....solvers.model.machines import Machine
from ....solvers.model.model import Model
from ...answers.answer import Answer
from ...answers.digits import BLANK, DigitVariables, Held
from ...board.board import Board
from ...board.emblems import Emblem
from ...board.glyphs import Glyph
from ...board.layers import Margins
from ...board.places import Place
from ...board.shading import Shaded
from ...board.tokens import UNTOLD, AnyNumber
from ..clauses import Clause, add_clauses
from ..clues import Clued
from ..scopes.lines import LINE
from ..shading.fitting import ShadingRule
from .differing import Differ, DigitRule


class LineSums(Clued, DigitRule):
    """A clue outside is the sum of its line's digits: ``LineSums("top")``, or on more sides."""

    known_as = "a line's sum", "a line's sum"

    def __init__(self, *sides: str, sentence: str = "", name: str = "") -> None:
        super().__init__(sentence or "A clue outside is the sum of the digits in its line.", name)
        self.layer = Margins(AnyNumber(), sides)

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        for margin, total in self.told(puzzle).items():
            line = digits.of(filter(digits.__contains__, puzzle.line_from(margin)))
            model.sum(line, total, total, self.name, margin)

    def tally(self, puzzle: Board, digits: Held, place: Place) -> int:
        return sum(digits.get(cell, 0) for cell in puzzle.line_from(place))

    def words(self, puzzle: Board, tag: Tag) -> str:
        return f"{puzzle.line_name(tag.places[0])} adds up to {puzzle.clues[tag.places[0]]}"


class SumsOfPlaces(Clued, ShadingRule):
    """A clue outside adds up the places in its line, from 1, at which cells are shaded."""

    layer, known_as = Margins(AnyNumber()), ("a line's sum", "a line's sum")
    sentence = (
        "A row's clue adds up the column numbers of its shaded cells, and a column's clue their "
        "row numbers."
    )

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        for margin, total in self.told(puzzle).items():
            line = list(map(puzzle.variable, puzzle.line_from(margin)))
            model.sum(line, total, total, self.name, margin, weights=range(1, len(line) + 1))

    def tally(self, puzzle: Board, shaded: Shaded, place: Place) -> int:
        return sum(n for n, cell in enumerate(puzzle.line_from(place), 1) if cell in shaded)

    def glyphs(self, puzzle: Board) -> Iterable[Glyph]:
        """The numbers of the rows and the columns stand across from the clues."""
        rows = ((r, puzzle.width) for r in range(puzzle.height))
        columns = ((puzzle.height, c) for c in range(puzzle.width))
        numbered = (zip(side, count(1)) for side in (rows, columns))
        return [Glyph(Emblem.INDEX, place, str(n)) for side in numbered for place, n in side]

    def words(self, puzzle: Board, tag: Tag) -> str:
        line, total = puzzle.line_name(tag.places[0]), puzzle.clues[tag.places[0]]
        return f"the places of the shaded cells in {line} add up to {total}"


@cache
def enclosing(total: int) -> Machine:
    """A state is how many blanks have come, and the digits since the first, as bits."""

    def added(bits: int) -> int:
        return sum(n for n in range(bits.bit_length()) if bits >> n & 1)

    def move(state: tuple[int, int], digit: int) -> tuple[int, int] | None:
        blanks, bits = state
        if digit == BLANK:
            return (blanks + 1, 0) if blanks == 0 or (blanks, added(bits)) == (1, total) else None
        if blanks != 1:
            return state
        return None if bits >> digit & 1 or added(bits) + digit > total else (1, bits | 1 << digit)

    return Machine((0, 0), move, lambda state: state[0] == 2)


class SumsBetweenBlanks(LineSums):
    """A clue outside adds up the digits between its line's two blanks. Those digits differ."""

    def __init__(self, sentence: str = "", name: str = "") -> None:
        usual = "A clue outside is the sum of the digits between its line's two shaded cells."
        super().__init__("top", "left", sentence=sentence or usual, name=name)

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        for margin, total in self.told(puzzle).items():
            model.automaton(
                digits.of(puzzle.line_from(margin)), enclosing(total), self.name, margin
            )

    def tally(self, puzzle: Board, digits: Held, place: Place) -> int:
        held = [digits[cell] for cell in puzzle.line_from(place)]
        blanks = [at for at, number in enumerate(held) if number == BLANK]
        inner = held[blanks[0] + 1 : blanks[1]] if len(blanks) == 2 else [BLANK, BLANK]
        return sum(inner) if len(set(inner)) == len(inner) else -1

    def words(self, puzzle: Board, tag: Tag) -> str:
        line, total = puzzle.line_name(tag.places[0]), puzzle.clues[tag.places[0]]
        return f"the digits between the shaded cells of {line} add up to {total}"


class FirstSeen(Clued, DigitRule):
    """A clue on any of four sides is the first digit or symbol met from there, past any blanks."""

    known_as = "first from a side", "first from a side"

    def join(self, answer: Answer) -> None:
        super().join(answer)
        self.layer = Margins(self.digits.token(UNTOLD), ("top", "bottom", "left", "right"))
        unit = self.digits.unit_held
        self.sentence = self.sentence or f"A clue outside is the first {unit} met, looking in."

    def misprints(self, puzzle: Board) -> Iterator[tuple[Place, str]]:
        for margin, clue in self.told(puzzle).items():
            if clue not in self.digits.numbers(puzzle):
                yield margin, f"{self.layer.written(clue)} is not one of {self.digits.span(puzzle)}"

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        """Any other value has the clue's somewhere before it, and the line has it somewhere."""
        clauses: dict[tuple[Place, ...], list[Clause]] = {}
        for margin, clue in self.told(puzzle).items():
            line = puzzle.line_from(margin)
            firsts = [digits.equals(cell, clue) for cell in line]
            others = [n for n in self.digits.numbers(puzzle) if n != clue]
            pairs = ((at, digits.equals(cell, n)) for at, cell in enumerate(line) for n in others)
            clauses[(margin,)] = [firsts, *((-other, *firsts[:at]) for at, other in pairs)]
        add_clauses(model, self.name, clauses)

    def techniques(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        """Where each stands once, only blanks come before the first, and the rest need room."""
        if not any(rule.is_full and rule.scope == LINE for rule in puzzle.family.rules_of(Differ)):
            return
        clauses: dict[tuple[Place, ...], list[Clause]] = {}
        for margin, clue in self.told(puzzle).items():
            line = puzzle.line_from(margin)
            firsts, last = (
                [digits.equals(cell, clue) for cell in line],
                len(line) - len(digits.values) + 1,
            )
            pairs = ((first, before) for at, first in enumerate(firsts) for before in line[:at])
            clauses[(margin,)] = [(-first, digits.equals(before, BLANK)) for first, before in pairs]
            clauses[(margin,)] += [(-first,) for first in firsts[max(last + 1, 0) :]]
        add_clauses(model, self.name, clauses)

    def tally(self, puzzle: Board, digits: Held, place: Place) -> int:
        return next(filter(None, map(digits.__getitem__, puzzle.line_from(place))), BLANK)

    def words(self, puzzle: Board, tag: Tag) -> str:
        first = self.digits.name_of(puzzle.clues[tag.places[0]])
        return f"{puzzle.seen_from(tag.places[0])} has {first} first"
