"""Where a game's board comes from, and the command that brings it back."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...puzzles.basics.chance import fresh_seed
from ...puzzles.basics.plain_text import command_line
from ...puzzles.board.board import GridPuzzle
from ...puzzles.board.entry import Entry
from ...puzzles.family import Family
from ...puzzles.kinds import KINDS_WITH_FIRST_SEEDS, SEED_EDITION, SOURCES
from ...puzzles.setting.generating import fulfil
from ...puzzles.setting.makers import make_request
from ...puzzles.writing import require_printable
from ...solvers.errors import InputError, OutOfBudget
from ...solvers.interface import Backend
from ...solvers.jobs import backend_for
from ...solvers.run import Run
from .actions import THINKING_SECONDS

CHECKER = "checker"
OUTDATED = "An earlier Gridwright dealt this board, and its seed may now deal another."
Options = Mapping[str, Any]


class Deal(NamedTuple):
    puzzle: GridPuzzle
    difficulty: str
    again: str
    # Its place in a file, from 1.
    number: int = 1
    total: int = 1
    # That of the seeds by which it was dealt.
    edition: int = SEED_EDITION

    @property
    def size(self) -> str:
        return f"{self.puzzle.width}x{self.puzzle.height}"

    @property
    def title(self) -> str:
        place = f", {self.number} of {self.total}" if self.total > 1 else ""
        return f"{self.puzzle.family.title} {self.size}, {self.difficulty}{place}"

    def offer(self, label: str = "Deal it again") -> str:
        """The command that brings it back, or why none does."""
        if is_outdated(self.puzzle.kind, self.again, self.edition):
            return OUTDATED
        return f"{label}: {self.again}"

    @property
    def resuming(self) -> str:
        return command_line("play", called(self.puzzle.kind), {"resume": True})


def is_outdated(kind: str, again: str, edition: int) -> bool:
    """Whether a stored command may no longer deal the puzzle that it dealt."""
    is_seeded = bool(re.search(r" --(seed|daily)[ =]", again))
    return is_seeded and edition != SEED_EDITION and kind not in KINDS_WITH_FIRST_SEEDS


def called(kind: str) -> str:
    """How a command names a kind: an outside family by its file."""
    return source if ".py" in (source := SOURCES.get(kind, "")) else kind


def checker_board(family: Family) -> Deal:
    from ...puzzles.formats.reading import parse

    board = parse(family.checker_board)
    assert isinstance(board, GridPuzzle)
    return Deal(board, CHECKER, command_line("play", family.name, {CHECKER: True}))


def generated(
    kind: str,
    options: Options,
    solver: Backend,
    *,
    seed: str | None = None,
    day: str | None = None,
    timeout: float | None = None,
) -> Deal:
    if day:
        seed = f"daily {day}"
    elif seed is None:
        seed = fresh_seed()
    entry = fulfil(make_request(kind, **options), solver, timeout, seed)
    return Deal(entry.puzzle, entry.difficulty, dealing(entry.puzzle.kind, options, seed, day))


def dealing(kind: str, options: Options, seed: str | None, day: str | None) -> str:
    source = {"daily": day} if day else {"seed": seed}
    return command_line("play", called(kind), {**options, **source})


def given(
    entries: Sequence[Entry],
    number: int,
    path: str,
    options: Options,
    solver: Backend,
    timeout: float | None,
) -> Deal:
    """`options` are those that the file was read with."""
    from ...puzzles.reasoning.coach import coach_of
    from ...puzzles.reasoning.diagnosis import why_unsolvable

    if number > len(entries):
        raise InputError(f"{path} holds only {len(entries)}, so it has no puzzle {number}")
    puzzle, name = entries[number - 1].puzzle, entries[number - 1].name if entries[1:] else path
    require_printable(puzzle)
    run = Run(THINKING_SECONDS if timeout is None else timeout)
    try:
        grade, answer, _ = coach_of(puzzle, backend_for(puzzle, solver), run).verdict()
    except OutOfBudget:
        raise OutOfBudget(f"{name}: no solution was found in time; raise --timeout") from None
    if answer is None:
        raise InputError(
            f"{name} cannot be won: {why_unsolvable(puzzle, solver)}; it was "
            f"{entries[number - 1].reading}"
        )
    return Deal(puzzle, grade, from_file(path, options, number), number, len(entries))


def from_file(path: str, options: Options, number: int) -> str:
    return command_line("play", path, {**options, "number": number if number > 1 else None})


def options_like(deal: Deal) -> Options:
    """Options for a new board of the same size and grade, as far as one can be generated."""
    if deal.difficulty == CHECKER:
        return {}
    graded = deal.difficulty in deal.puzzle.family.grades
    return {"size": deal.size, "difficulty": deal.difficulty if graded else None}
