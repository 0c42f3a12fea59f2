"""Counts of several things at once."""

from collections.abc import Iterable, Iterator, Sequence

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.answer import Answer
from ...answers.digits import Digits, DigitVariables, Held
from ...basics.plain_text import listed
from ...board.board import Board
from ...board.glyphs import Figure, Glyph, caption
from ...board.layers import AfterKind, Margins
from ...board.places import Place
from ...board.rule import Rule
from ...board.tokens import AnyNumber
from ..clues import Clued
from ..counts.count import require_fit
from ..counts.subjects import Holding, Subject
from ..digits.differing import DigitRule
from ..scopes.lines import LINE
from ..scopes.near import BOARD
from ..scopes.scope import Scope


class Totals(Rule):
    """The numbers after the kind, if it has any, count some things on the whole board."""

    name, known_as = "total", ("all that are left", "all are placed")

    def __init__(self, *subjects: Subject, sentence: str = "", name: str = "") -> None:
        super().__init__(sentence, name)
        self.subjects, self.needs = subjects, (AfterKind((), len(subjects)),)

    def join(self, answer: Answer) -> None:
        for subject in self.subjects:
            require_fit(subject, BOARD, answer)
        self.nouns = [subject.nouns(answer) for subject in self.subjects]
        every = listed([several for _, several in self.nouns])
        self.sentence = self.sentence or f"The puzzle may say how many {every} there are."

    def amounts(self, puzzle: Board) -> str:
        pairs = zip(puzzle.numbers, self.nouns, strict=False)
        return listed([f"{number} {nouns[number != 1]}" for number, nouns in pairs])

    def stated(self, puzzle: Board) -> str:
        return f"The board has {self.amounts(puzzle)}." if puzzle.numbers else ""

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        for subject, total in zip(self.subjects, puzzle.numbers, strict=False):
            literals = list(subject.by_cell(puzzle, model).values())
            model.many([literals], [total], [total], self.name, lambda _: ())

    def after_kind(self, puzzle: Board, answer: object) -> tuple[int, ...]:
        return tuple(sum(subject.flags(puzzle, answer)) for subject in self.subjects)

    def faults(self, puzzle: Board, answer: object) -> Iterator[Sequence[Place]]:
        if self.after_kind(puzzle, answer)[: len(puzzle.numbers)] != puzzle.numbers:
            yield ()

    def words(self, puzzle: Board, tag: Tag) -> str:
        return f"the board has {self.amounts(puzzle)}"

    def glyphs(self, puzzle: Board) -> Iterator[Glyph]:
        answer = puzzle.family.answer
        for subject, total in zip(self.subjects, puzzle.numbers, strict=False):
            if isinstance(subject, Holding) and isinstance(answer, Digits):
                yield caption(total, answer.glyph(subject.value(puzzle), (0, 0)).figure)
            else:
                yield caption(total, getattr(answer, "figure", Figure.NUMBER))


class CountsAtBothEnds(Clued):
    """The top and left margins count one thing in a line, and the bottom and right ones another."""

    layer = Margins(AnyNumber(), ("top", "bottom", "left", "right"))
    known_as, tactics = ("last places in a line", "full line"), ("counts",)

    def __init__(self, near: Holding, far: Holding, sentence: str = "", name: str = "") -> None:
        usual = (
            f"Numbers above and to the left count the {near.words[1]} in their line, and those "
            f"below and to the right the {far.words[1]}."
        )
        super().__init__(sentence or usual, name)
        self.near, self.far = near, far

    def subject(self, margin: Place) -> Holding:
        return self.near if min(margin) < 0 else self.far

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        for margin, number in self.told(puzzle).items():
            value, line = self.subject(margin).value(puzzle), puzzle.line_from(margin)
            literals = [digits.equals(cell, value) for cell in line if cell in digits]
            model.count(literals, number, number, self.name, margin)

    def tally(self, puzzle: Board, digits: Held, place: Place) -> int:
        return [*map(digits.get, puzzle.line_from(place))].count(self.subject(place).value(puzzle))

    def words(self, puzzle: Board, tag: Tag) -> str:
        number = puzzle.clues[margin := tag.places[0]]
        return f"{puzzle.line_name(margin)} has {number} {self.subject(margin).words[number != 1]}"

    def glyphs(self, puzzle: Board) -> Iterable[Glyph]:
        """Two corners of the margin show what is counted there."""
        corners = {self.near: (-1, -1), self.far: (puzzle.height, puzzle.width)}
        assert isinstance(answer := puzzle.family.answer, Digits)
        return (answer.glyph(s.value(puzzle), at) for s, at in corners.items())


class EquallyOften(DigitRule):
    """Each number stands equally often in a group: ``EquallyOften(LINE)``."""

    name, known_as = "balance", ("last places for a number", "enough of a number")
    tactics = ("counts",)

    def __init__(self, scope: Scope = LINE, sentence: str = "", name: str = "") -> None:
        super().__init__(sentence or scope.each_has("each number equally often"), name)
        self.scope, self.is_fixed, self.needs = scope, scope.is_fixed, scope.needs

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        size = len(digits.values)
        for group in self.scope.groups(puzzle):
            places = [[digits.equals(cell, n) for cell in group] for n in digits.values]
            shares = [len(group) // size] * size
            model.many(places, shares, shares, self.name, (*group,))

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        for group in self.scope.groups(puzzle):
            held = [digits[cell] for cell in group]
            if len(set(map(held.count, self.digits.values(puzzle)))) > 1:
                yield group

    def words(self, puzzle: Board, tag: Tag) -> str:
        share = len(tag.places) // len(self.digits.values(puzzle))
        return f"{self.scope.called(puzzle, tag.places)} has {share} of each number"
