"""The marks on a pad, as an immutable value, and how they stand with the rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any

from ...puzzles.answers.answer import Malformed, answer_of
from ...puzzles.answers.digits import Digits
from ...puzzles.answers.inputs import OFF, UNMARKED, Tool
from ...puzzles.board.glyphs import Glyph
from ...solvers.jobs import fault
from ...solvers.model.constraints import Tag
from ..judging.groups import JudgedGroups, sized_groups, walled_groups
from ..judging.inspection import Fault, Inspection
from .pad import Change, Pad


def pencilled(mark: str) -> list[str]:
    """Pencil marks follow the mark of an open site, as in "?1 4"."""
    return mark[1:].split() if mark.startswith(UNMARKED) else []


def in_pencil(numbers: set[str]) -> str:
    return UNMARKED + " ".join(sorted(numbers, key=int))


@dataclass(frozen=True, eq=False)
class Marks:
    pad: Pad
    # The mark of each site; and for each variable from 1, what the marks say of it.
    at: list[str]
    values: list[bool | None]
    unmarked: int
    # The numbers of the model's constraints that cannot be met.
    broken: frozenset[int] = frozenset()

    @classmethod
    def opening(cls, pad: Pad) -> "Marks":
        size, number = pad.family.answer.size(pad.puzzle), len(pad.sites)
        blank = cls(pad, [UNMARKED] * number, [None] * (size + 1), number)
        return blank.written({at: site.given for at, site in enumerate(pad.sites) if site.given})[0]

    def written(self, change: Change) -> tuple["Marks", list[int]]:
        """With the variables that changed. No rule is looked at."""
        pad, marks, values, unmarked = self.pad, self.at.copy(), self.values.copy(), self.unmarked
        touched = list[int]()
        for at, mark in change.items():
            site, state = pad.sites[at], pad.state(at, mark)
            pen, first = pad.inputs.pens[site.pen], site.before + 1
            unmarked += (state is None) - (pad.state(at, marks[at]) is None)
            others = False if state and pen.tool == Tool.NUMBER else None
            marks[at], values[first : first + pen.size] = mark, [others] * pen.size
            for literal in pad.inputs.literals(site, state) if state else ():
                values[abs(literal)] = literal > 0
            touched += range(first, first + pen.size)
        if pad.referee.is_sequence:
            # A number that stands only once is plainly in no other cell.
            used = set(marks)
            left = [False if mark in used else None for mark in pad.states[0]]
            for site, mark in zip(pad.sites, marks, strict=True):
                if mark.startswith(UNMARKED):
                    values[site.before + 1 : site.before + 1 + len(left)] = left
            touched = list(range(len(values)))
        changed = [v for v in touched if values[v] is not self.values[v]]
        return Marks(pad, marks, values, unmarked, self.broken), changed

    def changed(self, change: Change) -> "Marks":
        marks, variables = self.written(change)
        touched = self.pad.referee.affected(variables)
        broken = self.broken - touched | set(filter(marks.inspection.is_broken, touched))
        return Marks(self.pad, marks.at, marks.values, marks.unmarked, broken)

    def made(self) -> Change:
        """Those that are the player's."""
        pairs = enumerate(zip(self.at, self.pad.sites, strict=True))
        return {at: mark for at, (mark, site) in pairs if mark != UNMARKED and not site.given}

    def literals(self) -> Iterator[int]:
        pad = self.pad
        for at, mark in enumerate(self.at):
            if state := pad.state(at, mark):
                yield from pad.inputs.literals(pad.sites[at], state)

    def glyph(self, at: int) -> Glyph | None:
        site, state = self.pad.sites[at], self.pad.state(at, self.at[at])
        return self.pad.inputs.glyph(site, state) if state and site.given != OFF else None

    # The rules

    @cached_property
    def inspection(self) -> Inspection:
        return Inspection(self.pad.referee, self.values)

    @cached_property
    def true(self) -> list[int]:
        return list(compress(range(len(self.values)), self.values))

    @cached_property
    def solution(self) -> Any:
        """The answer that they make if nothing is added. With no blanks, it must be full first."""
        pad = self.pad
        if Tool.NUMBER in pad.pens:
            marks = (mark if mark.isdigit() else pad.inputs.blank for mark in self.at)
            return answer_of(pad.puzzle, Digits).laid_out(pad.puzzle, list(map(int, marks)))
        return pad.family.solution(pad.puzzle, pad.referee.model, self.true)

    @cached_property
    def objection(self) -> str | None:
        """What the family's own check has against that answer."""
        return fault(self.pad.puzzle, self.solution)

    @property
    def is_complete(self) -> bool:
        """Whether they are to be taken as an answer."""
        return not (self.pad.inputs.in_full and self.unmarked)

    @property
    def wins(self) -> bool:
        return self.is_complete and not self.objection

    @cached_property
    def unmet(self) -> list[Tag]:
        """All that the answer does not keep, or not yet."""
        if not self.is_complete:
            return []
        puzzle, family = self.pad.puzzle, self.pad.family
        try:
            values = family.answer.read(puzzle, self.solution)[1]
        except Malformed:  # Such as a line into a shaded cell, which breaks a constraint too.
            return []
        return list(family.faults(puzzle, values))

    @cached_property
    def groups(self) -> JudgedGroups:
        pad = self.pad
        if pad.inputs.sizes:
            marks = ((site.at, mark) for site, mark in zip(pad.sites, self.at, strict=True))
            return sized_groups({at: int(mark) if mark.isdigit() else None for at, mark in marks})
        if Tool.WALL in pad.pens:
            return walled_groups(pad.referee, self.solution, self.unmet)
        return JudgedGroups([], [])

    @cached_property
    def faults(self) -> list[Fault]:
        """What is broken for good. The plainest kind of fault hides those that follow from it."""
        if self.wins:
            return []
        pad, inspection = self.pad, self.inspection
        broken = (number for number in sorted(self.broken) if not pad.referee.is_quiet(number))
        faults = self.groups.faults or list(map(inspection.fault, broken))
        # One clue may have several constraints.
        faults = list(dict.fromkeys(faults or inspection.faults_once_closed()))
        if faults or self.unmarked or not (pad.inputs.in_full or None not in self.values[1:]):
            return faults
        faults = [Fault(pad.family.broken(pad.puzzle, tag), tag.places) for tag in self.unmet]
        return faults or [Fault(str(self.objection), ())]
