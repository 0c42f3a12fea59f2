"""So many of something in each group of a scope."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import Enum
from functools import partial
from operator import attrgetter

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.answer import Answer
from ...answers.shading import Things
from ...board.board import Board
from ...board.glyphs import Glyph, caption
from ...board.layers import AfterKind
from ...board.places import Place, named
from ...board.rule import Misfit, Rule
from ..scopes.flat import counts_of, totals_of
from ..scopes.lines import COLUMN, LINE, ROW
from ..scopes.near import HUDDLE
from ..scopes.rooms import ROOM
from ..scopes.scope import Scope
from .leftovers import beyond_huddles, leftovers
from .subjects import PLACED, SHADED, Subject

NO_LIMIT = -1
IN_WORDS = "no one two three four five six seven eight nine".split()


class FromText(Enum):
    """The number that follows the kind in a puzzle's text, as in ``starbattle 2``; or else 1."""

    NUMBER = "number"


NUMBER = FromText.NUMBER


def require_fit(subject: Subject, scope: Scope, answer: Answer) -> None:
    if not isinstance(answer, subject.answers):
        raise Misfit(f"its answer has no {subject.nouns(answer)[1]}")
    if subject.is_of_edges != scope.is_of_edges:
        sort = "edges" if scope.is_of_edges else "cells"
        raise Misfit(f"its scope holds {sort}, and {subject.nouns(answer)[1]} are not {sort}")


class Count(Rule):
    """So many of something in each group of a scope: ``Count(SHADED, per=ROOM, equal=2)``.

    Give `equal`, which may be `NUMBER`; or `least`, `most` or both. For hints, `hint` may word it
    for one group, with ``{}`` for that group's places or ``{group}`` for its name, and `known_as`
    may name its technique.
    """

    encodings = "count", "sum"
    # Whether it is of rooms, which hold just what each row and column does; or things kept apart.
    balances = is_of_loners = False

    def __init__(
        self,
        subject: Subject,
        per: Scope,
        *,
        equal: int | FromText | None = None,
        least: int = 0,
        most: int = NO_LIMIT,
        sentence: str = "",
        name: str = "",
        hint: str = "",
        known_as: str | tuple[str, str] | None = None,
    ) -> None:
        super().__init__(sentence, name or self.name or per.name)
        self.subject, self.scope, self.hint = subject, per, hint
        self.is_told = equal is NUMBER
        self.least, self.most = (equal, equal) if isinstance(equal, int) else (least, most)
        self.needs = (*per.needs, AfterKind()) if self.is_told else per.needs
        self.is_fixed = per.is_fixed and not self.is_told
        self.is_obvious, self.is_evident = not subject.is_of_edges, self.most == 0
        if self.least or self.is_told:
            self.tactics = ("counts", "bands") if per in (ROW, COLUMN, LINE) else ("counts",)
        usual = f"last places in a {per.name}", f"full {per.name}"
        known_as = (known_as, known_as) if isinstance(known_as, str) else known_as
        self.known_as = known_as or self.known_as or usual

    def join(self, answer: Answer) -> None:
        require_fit(self.subject, self.scope, answer)
        self.nouns, self.is_reworded = self.subject.nouns(answer), bool(self.sentence)
        told = f"one {self.nouns[0]}, or as many as the puzzle says"
        amount = told if self.is_told else self.amount(self.least, self.most)
        self.sentence = self.sentence or self.scope.each_has(amount)

    def meet(self, rules: Sequence[Rule]) -> None:
        amount = attrgetter("is_told", "least", "most")
        counts = [r for r in rules if isinstance(r, Count) and r.subject in (SHADED, PLACED)]
        scopes = {rule.scope for rule in counts if amount(rule) == amount(self)}
        if self in counts and self.scope == ROOM:
            self.balances = scopes >= {ROW, COLUMN}
            self.is_of_loners = any(rule.scope == HUDDLE and rule.most == 1 for rule in counts)

    def stated(self, puzzle: Board) -> str:
        return (
            self.sentence
            if self.is_reworded
            else self.scope.each_has(self.amount(*self.bounds(puzzle)))
        )

    def bounds(self, puzzle: Board) -> tuple[int, int]:
        return (told := puzzle.number, told) if self.is_told else (self.least, self.most)

    def amount(self, least: int, most: int) -> str:
        last = least if most == NO_LIMIT else most
        some = f"{IN_WORDS[last] if last < len(IN_WORDS) else last} {self.nouns[last > 1]}"
        if least == most:
            return some
        if most == NO_LIMIT:
            return f"at least {some}"
        return f"from {least} to {most} {self.nouns[1]}" if least else f"at most {some}"

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        groups, (least, most) = self.scope.laid(puzzle), self.bounds(puzzle)
        literals, size = self.subject.literals(puzzle, model), len(groups.first) - 1
        counts = counts_of(groups, literals, [least] * size, [most] * size)
        model.extend(counts, self.name, partial(self.scope.places, puzzle, groups))

    def constrain_sum(self, puzzle: Board, model: Model, answer: object) -> None:
        groups, (least, most) = self.scope.laid(puzzle), self.bounds(puzzle)
        literals = self.subject.literals(puzzle, model)
        for n, group in enumerate(groups.lists()):
            high, places = len(group) if most < 0 else most, self.scope.places(puzzle, groups, n)
            model.sum(
                [literals[at] for at in group if literals[at]], least, high, self.name, *places
            )

    def implied(self, puzzle: Board, model: Model, answer: object) -> None:
        if not (self.balances or self.is_of_loners) or min(puzzle.room_of) < 0:
            return
        least, most = self.bounds(puzzle)
        if self.balances and least == most <= puzzle.width:
            model.extend(leftovers(puzzle.room_of, puzzle.width, most), self.name)
        if self.is_of_loners and 1 < least <= puzzle.width:
            rooms, huddles = self.scope.laid(puzzle), HUDDLE.laid(puzzle)
            model.extend(beyond_huddles(rooms, puzzle.room_of, huddles, least), self.name)

    def faults(self, puzzle: Board, answer: object) -> Iterator[Sequence[Place]]:
        groups, (least, most) = self.scope.laid(puzzle), self.bounds(puzzle)
        totals = totals_of(groups, self.subject.flags(puzzle, answer))
        wrong = {total for total in set(totals) if total < least or total > most >= 0}
        for n, total in enumerate(totals) if wrong else ():
            if total in wrong:
                yield self.scope.places(puzzle, groups, n)

    def words(self, puzzle: Board, tag: Tag) -> str:
        if self.hint:
            return self.hint.format(named(tag.places), group=self.scope.called(puzzle, tag.places))
        return f"{self.scope.called(puzzle, tag.places)} has {self.amount(*self.bounds(puzzle))}"

    def detail(
        self, puzzle: Board, tag: Tag, known: Collection[int], literals: Sequence[int]
    ) -> str:
        if self.bounds(puzzle) != (1, NO_LIMIT):
            return ""
        return f", and {'just one' if literals else 'no'} place is left for one"

    def glyphs(self, puzzle: Board) -> Iterable[Glyph]:
        """The number after the kind stands above the board, by the first rule that it sets."""
        told = [rule for rule in puzzle.family.rules_of(Count) if rule.is_told]
        answer = puzzle.family.answer
        if told[:1] == [self] and isinstance(answer, Things):
            return [*self.scope.glyphs(puzzle), caption(puzzle.number, answer.figure)]
        if told[:1] == [self] and puzzle.number != 1:
            return [*self.scope.glyphs(puzzle), caption(f"{puzzle.number}x")]
        return self.scope.glyphs(puzzle)

    def in_general(self, name: str) -> str:
        if self.is_reworded or not self.is_told:
            return super().in_general(name).partition(". ")[0]
        return f"no {self.scope.name} has too many {self.nouns[1]}"
