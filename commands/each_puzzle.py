"""The loop shared by the commands that answer one puzzle at a time."""

import json
from argparse import Namespace
from collections.abc import Callable
from typing import Any, NamedTuple

from ..puzzles.entry import Entry
from ..puzzles.formats import read_entries
from ..puzzles.plain_text import visible
from ..solvers.errors import GridwrightError, InputError
from ..solvers.problems import Problem
from .output import BAD_INPUT, complain, remark, worst


class Answer(NamedTuple):
    status: int
    fields: dict[str, Any]
    text: str
    note: str = ""


def entries_of(path: str) -> list[Entry]:
    entries = read_entries(path)
    for entry in entries:
        for text in entry.remarks:
            remark(f"note: {text}")
    return entries


def answer_each(args: Namespace, answer: Callable[[Problem], Answer]) -> int:
    """A bad file is reported, and the rest go on."""
    statuses = set()
    for path in args.files:
        try:
            entries = entries_of(path)
        except InputError as error:
            complain(error)
            statuses.add(BAD_INPUT)
            continue
        for entry in entries:
            try:
                status, fields, text, note = answer(entry.puzzle)
            except GridwrightError as error:
                complain(f"{entry.name}: {error}")
                statuses.add(BAD_INPUT)
                continue
            statuses.add(status)
            if args.json:
                print(
                    json.dumps({"name": entry.name, "kind": entry.puzzle.kind, **fields}),
                    flush=True,
                )
                continue
            if len(entries) > 1 or len(args.files) > 1:
                print(f"== {visible(entry.name)}")
            print(text, flush=True)
            if note:
                remark(note)
    return worst(statuses)
