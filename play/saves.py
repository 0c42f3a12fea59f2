"""Unfinished Mosaics."""

from dataclasses import replace
from typing import Any

from ..puzzles.families.mosaic import Mosaic
from ..solvers.errors import InputError
from ..solvers.interface import Backend
from ..solvers.problem import Problem
from . import storage
from .actions import on_board
from .deals import Deal
from .mosaic_game import MARK_NAMES, MosaicGame, marks_in


def save(name: str, deal: Deal, game: MosaicGame, notify: storage.Notify) -> bool:
    record = {"rows": deal.puzzle.rows, "difficulty": deal.difficulty, "again": deal.again}
    record |= {field: getattr(game, field) for field in ("marks", "cursor", "actions", "hints")}
    return storage.keep("saves", name, record, notify)


def checked(record: dict[str, Any]) -> dict[str, Any]:
    puzzle, marks, (r, c) = Mosaic(record["rows"]), record["marks"], record["cursor"]
    numbers = (r, c, record["actions"], record["hints"])
    if not (
        [len(row) for row in marks] == [puzzle.width] * puzzle.height
        and set("".join(marks)) <= set(MARK_NAMES)
        and all(type(number) is int and number >= 0 for number in numbers)
        and on_board(puzzle, (r, c))
        and isinstance(record["again"], str)
        and str.isalpha(record["difficulty"])
    ):
        raise ValueError("the saved game does not fit its board")
    return record | {"puzzle": puzzle, "time": float(record["time"])}


def resume(
    wanted: Problem | None, solver: Backend, notify: storage.Notify
) -> tuple[str, Deal, MosaicGame]:
    """The latest save, of one puzzle if that is given."""
    saves = storage.stored("saves", "", checked, notify)
    fitting = [(name, record) for name, record in saves if wanted in (None, record["puzzle"])]
    if not fitting:
        raise InputError("there is no unfinished Mosaic to resume")
    name, record = max(fitting, key=lambda item: item[1]["time"])
    game = MosaicGame.begin(record["puzzle"], solver).changed(marks_in(record["marks"]))
    r, c = record["cursor"]
    game = replace(game, cursor=(r, c), actions=record["actions"], hints=record["hints"])
    return (
        name,
        Deal(record["puzzle"], record["difficulty"], record["again"]),
        game.saying("Resumed."),
    )
