"""Unfinished games."""

from collections.abc import Callable
from typing import NamedTuple

from ...puzzles.added import rule_names
from ...puzzles.board.board import GridPuzzle
from ...puzzles.kinds import KIND_OF_UNNAMED_SAVES, family_named
from ...solvers.errors import InputError
from ...solvers.interface import Backend
from ..games.actions import Record
from ..games.choosing import Game, begin
from ..games.deals import Deal
from . import shelves as storage


class Save(NamedTuple):
    name: str
    deal: Deal
    game: Game
    forfeited: bool


def keep(save: Save, notify: storage.Notify) -> bool:
    name, deal, game, forfeited = save
    kind, *rows = str(deal.puzzle).split("\n")
    record = {"kind": kind, "rows": rows, "difficulty": deal.difficulty, "again": deal.again}
    more = {"edition": deal.edition, "forfeited": forfeited}
    return storage.keep("saves", name, record | more | game.record(), notify)


def latest(
    wanted: Callable[[GridPuzzle], bool],
    solver: Backend,
    notify: storage.Notify,
    text: str | None = None,
    again: str | None = None,
) -> Save | None:
    """The latest save of a puzzle that is wanted.

    With its `text`, or the command that deals it `again`, no other is even parsed.
    """

    def dated(record: Record) -> tuple[float, Record]:
        return float(record["time"]), record

    records = sorted(storage.stored("saves", "", dated, notify), key=lambda each: -each[1][0])
    for name, (_, record) in records:
        if (text and record.get("rows") != text.split("\n")[1:]) or (
            again and record.get("again") != again
        ):
            continue
        from ...puzzles.formats.reading import parse

        try:
            kind = record.get("kind", KIND_OF_UNNAMED_SAVES)
            genre, *rules = str.split(kind)[0].split("+")
            # An outside family or rule may be registered again later.
            if not family_named(genre) or (rules and not {*rules} <= {*rule_names()}):
                continue
            if not isinstance(puzzle := parse("\n".join([kind, *record["rows"]])), GridPuzzle):
                raise ValueError("the puzzle has no board")
            if wanted(puzzle):
                if not (isinstance(record["again"], str) and str.isalpha(record["difficulty"])):
                    raise ValueError("the deal is damaged")
                game = begin(puzzle, solver).resumed(record).saying("Resumed.")
                edition = int(record.get("edition", 1))
                deal = Deal(puzzle, record["difficulty"], record["again"], edition=edition)
                return Save(name, deal, game, bool(record.get("forfeited")))
        except (ValueError, LookupError, TypeError, InputError):
            storage.set_aside(storage.home() / "saves" / f"{name}.json", notify)
    return None
