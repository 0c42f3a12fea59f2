"""No number twice in a group."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain, combinations, product
from operator import itemgetter
from typing import NamedTuple

from ....solvers.interface import ENCODINGS
from ....solvers.model.constraints import AllDifferent, Tag
from ....solvers.model.model import Model
from ...answers.answer import Answer
from ...answers.digits import BLANK, Digits, DigitVariables, Held
from ...basics.plain_text import listed
from ...board.board import Board
from ...board.glyphs import Glyph
from ...board.places import Cell, Place, named
from ...board.rule import Misfit, Rule
from ..scopes.lines import COLUMN, ROW
from ..scopes.near import BOARD, BOX
from ..scopes.rooms import ROOM
from ..scopes.scope import Scope


def digits_of(answer: Answer) -> Digits:
    if not isinstance(answer, Digits):
        raise Misfit("its answer has no digits")
    return answer


class Cage(NamedTuple):
    """Cells whose digits make a clue, in whatever order."""

    tag: Tag
    cells: Sequence[Cell]
    # The digits that would do, each by its place among the values, and in rising order.
    combinations: tuple[tuple[int, ...], ...]
    # Such as "the cage at (1, 1) makes 7"; and how some digits that make it are written.
    claim: str
    spelt: Callable[[Sequence[int]], str]
    # What they add up to, if that is the clue.
    total: int | None
    differs: bool


class DigitRule(Rule):
    """A rule that fits only an answer of digits or symbols."""

    def join(self, answer: Answer) -> None:
        self.digits = digits_of(answer)

    def conclusion(self, puzzle: Board, known: Collection[int], literals: Sequence[int]) -> str:
        """Where many numbers go, it is shorter to say which are left."""
        answer, cells = self.digits, dict[str, list[Cell]]()
        digits, gone = answer.variables(puzzle), [literal for literal in literals if literal < 0]
        if len(gone) < 2:
            return ""
        for cell in sorted({digits.meaning(-literal)[0] for literal in gone}):
            denials = {n: -digits.equals(cell, n) for n in digits.values}
            left = [n for n, no in denials.items() if no not in known and no not in gone]
            # A last candidate is a step of its own, which is not to be said twice.
            if len(left) < 2:
                return ""
            cells.setdefault(listed(list(map(answer.name_of, left)), "or"), []).append(cell)
        words = [f"{named(some)} can only be {left}" for left, some in cells.items()]
        if len(", and ".join(words)) > len(answer.facts(puzzle, gone)) + len("can only"):
            return ""
        placed = answer.facts(puzzle, [literal for literal in literals if literal > 0])
        return ", and ".join(filter(None, [placed, *words]))

    def cages(self, puzzle: Board) -> Iterable[Cage]:
        """Those of its clues that have few enough combinations to list."""
        return ()

    def houses(self, puzzle: Board) -> Iterable[tuple[Tag, bool]]:
        """Its groups with no number twice, as tags, and whether each has every number."""
        return ()

    def house_name(self, puzzle: Board, tag: Tag) -> str:
        return f"the {self.name} at {named(tag.places[:1])}"


class Different(DigitRule):
    """No number is twice in a group: write ``groups``. Blanks may repeat."""

    known_as, is_obvious = ("hidden single", "no repeats"), True

    tactics = "subsets", "wings"
    option, encodings = "differ", ENCODINGS["differ"]
    # Where there are blanks: whether each group must still hold every number.
    is_full = False

    def groups(self, puzzle: Board) -> Sequence[Sequence[Cell]]:
        raise NotImplementedError

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        if self.digits.blanks:
            self.constrain_counts(puzzle, model, digits)
            return
        for group in self.groups(puzzle):
            model.differences.append(AllDifferent(digits.of(group), Tag(self.name, (*group,))))

    def constrain_counts(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        numbers = self.digits.numbers(puzzle)
        for group in self.groups(puzzle):
            least = int(self.has_every_number(puzzle, group))
            places = [[digits.equals(cell, n) for cell in group] for n in numbers]
            model.many(places, [least] * len(numbers), [1] * len(numbers), self.name, (*group,))
            if self.is_full and (spare := len(group) - len(numbers)) >= 0:
                blanks = [digits.equals(cell, BLANK) for cell in group]
                model.count(blanks, spare, spare, self.name, *group)

    def constrain_pairs(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        for group, n in product(self.groups(puzzle), self.digits.numbers(puzzle)):
            places = [digits.equals(cell, n) for cell in group]
            model.each(2, [*chain(*combinations(places, 2))], 0, 1, self.name, (*group,))
            if self.is_full:
                model.clause(places, self.name, *group)

    def has_every_number(self, puzzle: Board, group: Sequence[Place]) -> bool:
        if self.digits.blanks:
            return self.is_full
        return len(group) == len(self.digits.values(puzzle))

    def is_filled(self, puzzle: Board, group: Sequence[Place]) -> bool:
        """Whether it has each number that its cells may hold, as a Suguru's room does."""
        if self.digits.blanks:
            return self.is_full
        if not (digits := self.digits.variables(puzzle)).mosts:
            return len(group) == len(digits.values)
        return len(group) == max((len(digits[cell].values) for cell in group), default=-1)

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        fewest = len(self.digits.numbers(puzzle)) if self.is_full else 0
        for group in self.groups(puzzle):
            held = itemgetter(*group)(digits) if group[1:] else [digits[at] for at in group]
            held = [n for n in held if n != BLANK] if self.digits.blanks else held
            if len(held) < fewest or len(set(held)) < len(held):
                yield group

    def called(self, puzzle: Board, group: Sequence[Cell]) -> str:
        return f"the {self.name} at {named(group[:1])}"

    def houses(self, puzzle: Board) -> Iterable[tuple[Tag, bool]]:
        groups = self.groups(puzzle)
        return ((Tag(self.name, (*group,)), self.is_filled(puzzle, group)) for group in groups)

    def house_name(self, puzzle: Board, tag: Tag) -> str:
        return self.called(puzzle, tag.places)

    def words(self, puzzle: Board, tag: Tag) -> str:
        group, unit = self.called(puzzle, tag.places), self.digits.unit_held
        if self.is_filled(puzzle, tag.places):
            return f"{group} has each {unit} once"
        return f"{group} has no {unit} twice"

    def detail(
        self, puzzle: Board, tag: Tag, known: Collection[int], literals: Sequence[int]
    ) -> str:
        digits = self.digits.variables(puzzle)
        placed = [digits.meaning(literal) for literal in literals if literal > 0]
        numbers = [self.digits.name_of(number) for cell, number in placed if cell in tag.places]
        if not numbers or not self.is_filled(puzzle, tag.places):
            return ""
        return f", with one place left for {', then for '.join(numbers)}"

    def in_general(self, name: str) -> str:
        return f"no {name} has a {self.digits.unit_held} twice"


class Differ(Different):
    """No number is twice in a group of a scope: ``Differ(ROOM)``.

    Where the answer has blanks, `each_once` asks that each group hold every number too.
    """

    def __init__(
        self, scope: Scope, *, each_once: bool = False, sentence: str = "", name: str = ""
    ) -> None:
        super().__init__(sentence, name or scope.name)
        self.scope, self.is_full = scope, each_once
        self.is_fixed, self.needs, self.is_reworded = scope.is_fixed, scope.needs, bool(sentence)

    def join(self, answer: Answer) -> None:
        super().join(answer)
        if self.scope.is_of_edges:
            raise Misfit("its scope is of edges, which hold no digits")
        unit = self.digits.unit_held
        holds = f"each {unit} once" if self.is_full else f"no {unit} twice"
        self.sentence = self.sentence or self.scope.each_has(holds)

    def stated(self, puzzle: Board) -> str:
        is_full = all(self.has_every_number(puzzle, group) for group in self.groups(puzzle))
        if self.is_reworded or not is_full:
            return self.sentence
        return self.scope.each_has(f"{self.digits.span(puzzle)}, once each")

    def groups(self, puzzle: Board) -> Sequence[Sequence[Cell]]:
        groups = self.scope.groups(puzzle)
        if puzzle.white_cells is puzzle.cells:
            return groups
        digits = self.digits.variables(puzzle)
        return [white for group in groups if (white := [c for c in group if c in digits])]

    def called(self, puzzle: Board, group: Sequence[Cell]) -> str:
        return self.scope.called(puzzle, group)

    def in_general(self, name: str) -> str:
        if self.scope == BOARD:
            return f"no {self.digits.unit_held} stands twice"
        return super().in_general(self.scope.noun or self.scope.name)

    def glyphs(self, puzzle: Board) -> Iterable[Glyph]:
        return self.scope.glyphs(puzzle)


class BoxesDiffer(Differ):
    """``Differ(BOX)``."""

    def __init__(self, sentence: str = "", name: str = "") -> None:
        super().__init__(BOX, sentence=sentence, name=name)


class RoomsDiffer(Differ):
    """``Differ(ROOM)``."""

    def __init__(self, sentence: str = "", name: str = "") -> None:
        super().__init__(ROOM, sentence=sentence, name=name)


LATIN = Differ(ROW), Differ(COLUMN)
