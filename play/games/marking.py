"""The game of every family whose answer is marked on the board, as immutable states."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from ...puzzles.answers.inputs import ON, UNMARKED, Tool
from ...puzzles.basics.plain_text import listed
from ...puzzles.board.board import Board, cut_rows
from ...puzzles.board.places import Cell
from ...solvers.errors import OutOfBudget
from ...solvers.interface import Backend
from . import words
from .actions import DIRECTIONS, Action, Controls, Hints, Outcome, Record, Refused, beside, within
from .controls import controls_for
from .edits import EDITS, tidied
from .faces import Look
from .hints import Hint, hint_for
from .looks import look_of
from .marks import Marks, pencilled
from .pad import Change, Pad

MOST_UNDOS_SAVED = 200


class History(NamedTuple):
    """A stack of changes. One that takes back a restart also brings back the marks paid for."""

    change: Change
    rest: "History | None"
    spent: int | None = None


@dataclass(frozen=True, eq=False)
class MarkingGame:
    marks: Marks
    controls: Controls
    cursor: Cell = (0, 0)
    # The marks that have been paid for, and whether the player has touched the board at all.
    actions: int = 0
    is_begun: bool = False
    hints: Hints = Hints()
    past: History | None = None
    future: History | None = None
    message: str = ""
    # The hint in sight, with those of its marks that are still to be made.
    hint: Hint | None = None
    # Whether a number that is put clears the notes of it that it rules out.
    tidies: bool = False

    @classmethod
    def begin(cls, puzzle: Board, solver: Backend) -> Self:
        pad = Pad(puzzle, solver)
        return cls(Marks.opening(pad), controls_for(pad), pad.first_cursor)

    @property
    def pad(self) -> Pad:
        return self.marks.pad

    @property
    def puzzle(self) -> Board:
        return self.pad.puzzle

    @property
    def extent(self) -> Cell:
        return self.pad.extent

    @property
    def result(self) -> Outcome:
        return Outcome.WON if self.marks.wins else Outcome.UNFINISHED

    @property
    def in_trouble(self) -> bool:
        return bool(self.marks.faults)

    @property
    def score(self) -> int:
        """A clean game spends 160 of 1000 points, whatever its size; on 4x4 that is 10 a mark."""
        par = max(self.pad.par, 1) if self.actions else 1
        needed = min(self.actions, par)
        waste = (self.actions - needed) * max(1, min(10, 160 // par))
        return max(0, 1000 - 160 * needed // par - waste - self.hints.cost)

    # Words and looks

    def status(self) -> str:
        return words.status(self.marks, self.pad.point(self.cursor))

    def describe(self, cell: Cell) -> str:
        return words.describe(self.marks, cell, cell == self.cursor)

    def situation(self) -> str:
        return self.describe(self.cursor)

    def in_words(self) -> Iterator[str]:
        return words.in_words(self.marks)

    def ending(self) -> Iterator[str]:
        return iter(())

    def look(self, counting: bool) -> Look:
        return look_of(self.marks, self.cursor, self.hint, counting=counting, begun=self.is_begun)

    def saying(self, message: str) -> Self:
        return replace(self, message=message, hint=None)

    # Actions

    def after(self, action: Action) -> Self:
        if action.name == "restart":
            return self.restarted()
        if self.result == Outcome.WON:
            return self.saying("The board is complete.")
        cell = action.cell or self.cursor
        if action.name in DIRECTIONS:
            cell = beside(cell, DIRECTIONS[action.name])
        if not within(self.extent, cell):
            return self.saying("That is off the edge of the board.")
        # A hint stays in sight while its marks are made.
        game = replace(self, cursor=cell, message=self.message if self.hint else "")
        if action.name == "goto" or action.name in DIRECTIONS:
            return game
        if action.name in ("undo", "redo", "hint", "tidy"):
            return getattr(game, f"after_{action.name}")()  # type: ignore[no-any-return]
        if action.name not in EDITS:
            return game.saying(f"There is no {action.name} in {self.pad.family.title}.")
        try:
            return game.edited(action, self.cursor)
        except Refused as refusal:
            return game.saying(str(refusal))

    def edited(self, action: Action, source: Cell) -> Self:
        marks, pad, is_fill = self.marks, self.pad, action.name == "fill"
        if is_fill and self.hint and not action.cell:
            change = self.hint.change
        else:
            change = EDITS[action.name](marks, self.cursor, source, action)
        change = {
            at: mark
            for at, mark in change.items()
            if mark != marks.at[at] and not pad.sites[at].given
        }
        if not change:
            return self
        if action.name == "candidates":
            words = "All candidates are in. A number now clears its notes; k turns that off."
            return replace(self.marked(change), tidies=True).saying(words)
        if self.tidies and action.continues and self.past and Tool.NUMBER in pad.pens:
            # The first digit of a longer number should have cleared nothing.
            change = self.past.change | change
        change = tidied(marks, change) if self.tidies else change
        game = self.amended(change) if action.continues and self.past else self.marked(change)
        if action.name == "draw":
            return replace(game, cursor=beside(self.cursor, DIRECTIONS[action.detail]))
        if is_fill:
            return game.saying(self.summary(change))
        if pad.is_shaded_in_full and ON in change.values() and pad.referee.model.pieces:
            marks = game.marks
            if marks.unmarked and not marks.broken and not marks.objection:
                return game.saying("The black cells keep every rule. Fill makes the rest white.")
        return game

    def summary(self, change: Change) -> str:
        states = [self.pad.state(at, mark) for at, mark in change.items()]
        if list(self.pad.pens) != [Tool.SHADE] or None in states:
            return ""
        names = Counter(state.name for state in states if state)
        return f"Marked {listed([f'{n} {name}' for name, n in sorted(names.items())])}."

    def cost(self, change: Change) -> int:
        """Pencil marks are free, and so are crosses, unless a win needs them."""
        pad, total = self.pad, 0
        for at, mark in change.items():
            old = self.marks.at[at]
            if pad.inputs.in_full:
                total += pad.state(at, old) != pad.state(at, mark)
            else:
                total += abs(pad.placed(at, mark) - pad.placed(at, old))
        return total

    def reverse_of(self, change: Change) -> Change:
        return {at: self.marks.at[at] for at in change}

    def marked(self, change: Change, future: History | None = None) -> Self:
        hint, message = self.hint and self.hint.after(self.marks, change), ""
        if hint:
            message = self.message if hint.words in self.message else hint.words
        return replace(
            self,
            marks=self.marks.changed(change),
            actions=self.actions + self.cost(change),
            is_begun=True,
            past=History(self.reverse_of(change), self.past),
            future=future,
            hint=hint,
            message=message,
        )

    def amended(self, change: Change) -> Self:
        """As part of the last move. The first digit of a longer number is not paid for."""
        assert self.past
        game, last = self.marked(change), self.past
        is_retyped = Tool.NUMBER in self.pad.pens and change.keys() >= last.change.keys()
        past = last._replace(change=self.reverse_of(change) | last.change)
        return replace(game, past=past, actions=self.actions if is_retyped else game.actions)

    def restarted(self) -> Self:
        past = History(self.marks.made(), self.past, self.actions) if self.is_begun else self.past
        game = type(self)(
            Marks.opening(self.pad),
            self.controls,
            self.pad.first_cursor,
            hints=self.hints,
            past=past if self.result != Outcome.WON else None,
        )
        return game.saying("Restarted." + (" Undo takes that back." if game.past else ""))

    def after_undo(self) -> Self:
        """Undoing is free, but gives back no points."""
        if not self.past:
            return self.saying("There is nothing to undo.")
        change, past, spent = self.past
        game = replace(self, marks=self.marks.changed(change), past=past, is_begun=True)
        if spent is not None:
            game = replace(game, actions=self.actions + spent, future=None)
            return game.saying("The restart is undone.")
        cursor = self.cursor_near(change) if len(change) == 1 else self.cursor
        future = History(self.reverse_of(change), self.future)
        return replace(game, cursor=cursor, future=future).saying("Undone.")

    def cursor_near(self, change: Change) -> Cell:
        """The selection stays, if it is already by one of these sites."""
        cells = [self.pad.cursor_at(place) for at in change for place in self.pad.places(at)]
        return self.cursor if self.cursor in cells else min(cells)

    def after_redo(self) -> Self:
        if not self.future:
            return self.saying("There is nothing to redo.")
        return self.marked(self.future.change, self.future.rest).saying("Redone.")

    def after_tidy(self) -> Self:
        words = "no longer clears" if self.tidies else "now clears"
        return replace(self, tidies=not self.tidies).saying(f"A number {words} its notes.")

    def after_hint(self) -> Self:
        try:
            hint = hint_for(self.marks)
        except OutOfBudget:
            return self.saying("No hint was found in time.")
        if hint is None:
            return self.saying("This puzzle has several answers, and logic forces no other cell.")
        # A hint that is partly marked is still the one that was paid for.
        is_paid = self.hint is not None and hint.change.items() <= self.hint.change.items()
        hint = hint._replace(asked=self.hint.asked + 1) if self.hint and is_paid else hint
        hints, message = self.hints.telling(hint.text, is_paid, hint.words)
        places = [place for at in hint.change for place in self.pad.places(at)]
        places = places if hint.is_told else [*hint.cited] or places
        cursors = (at for at in map(self.pad.cursor_at, places) if within(self.extent, at))
        cursor = min(cursors, default=self.cursor)
        return replace(self, cursor=cursor, hints=hints, message=message, hint=hint, is_begun=True)

    def answered(self) -> Self:
        """This game with an answer marked, for showing."""
        marks = Marks.opening(self.pad).written(self.pad.answer())[0]
        return replace(self, marks=marks, hint=None)

    # Saves, in which sites count from 1

    def record(self) -> Record:
        undos, past = list[object](), self.past
        while past and len(undos) < MOST_UNDOS_SAVED:
            spent = None if past.spent is None else (past.spent, 0)
            undos.append([[(at + 1, mark) for at, mark in past.change.items()], spent])
            past = past.rest
        rows = cut_rows(self.marks.at, self.puzzle.width)
        return self.hints.record() | {
            "marks": rows if Tool.NUMBER in self.pad.pens else list(map("".join, rows)),
            "cursor": self.cursor,
            "actions": self.actions,
            "undos": undos,
            **({"tidies": True} if self.tidies else {}),
        }

    def fitting(self, pairs: Iterable[tuple[int, str]]) -> Change:
        pad, change = self.pad, {}
        for number, mark in pairs:
            if type(number) is not int or not 0 < number <= len(pad.sites):
                raise ValueError("a mark is off the board")
            marks = [] if mark == UNMARKED else pencilled(str(mark)) or [mark]
            if not all(pad.state(number - 1, each) for each in marks):
                raise ValueError("a mark does not fit its site")
            if not pad.sites[number - 1].given:
                change[number - 1] = mark
        return change

    def resumed(self, record: Record) -> Self:
        """Raises ValueError or TypeError if the record does not fit the board."""
        marks, past = [mark for row in record["marks"] for mark in row], None
        (r, c), actions = record["cursor"], record["actions"]
        numbers = [r, c, actions]
        for pairs, spent in reversed(record.get("undos", [])):
            past = History(self.fitting(pairs), past, spent[0] if spent else None)
            numbers += spent or ()
        if not (
            len(marks) == len(self.pad.sites)
            and all(type(number) is int and number >= 0 for number in numbers)
            and within(self.extent, (r, c))
        ):
            raise ValueError("the saved game does not fit its board")
        made = self.fitting(pair for pair in enumerate(marks, 1) if pair[1] != UNMARKED)
        game = replace(self, marks=self.marks.changed(made), cursor=(r, c), is_begun=True)
        game = replace(game, tidies=record.get("tidies") is True)
        return replace(game, actions=actions, hints=Hints.read(record), past=past)
