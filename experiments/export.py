"""Stored runs as CSV or JSON Lines, one flat record a run."""

import csv
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

from .store import Store, opened

LEADING = ("name", "kind", "family", "backend", "repetition", "status", "answer")
FIGURES = ("wall_seconds", "cpu_seconds", "build_seconds", "solve_seconds", "peak_mb")
TRAILING = ("detail", "finished", "current", "software", "machine")
FORMULA_OPENINGS = ("=", "+", "-", "@", "\t", "\r")


def records(store: Store, everything: bool) -> Iterator[dict[str, Any]]:
    for run in store.runs(everything):
        counters = json.loads(run["counters"] or "{}")
        yield {
            **{column: run[column] for column in (*LEADING, *FIGURES)},
            **json.loads(run["settings"]),
            **json.loads(run["parameters"]),
            **{f"counter_{name}": value for name, value in counters.items()},
            **{column: run[column] for column in TRAILING},
        }


def as_text_cell(value: Any) -> Any:
    """A leading apostrophe stops a spreadsheet from running a name as a formula."""
    risky = isinstance(value, str) and value.lstrip(" ").startswith(FORMULA_OPENINGS)
    return f"'{value}" if risky else value


def export(folder: Path, form: str, everything: bool, out: TextIO) -> None:
    with opened(folder, writing=False) as store:
        if form == "jsonl":
            out.writelines(json.dumps(record) + "\n" for record in records(store, everything))
            return
        columns = {column: None for record in records(store, everything) for column in record}
        writer = csv.DictWriter(out, list(columns) or LEADING, lineterminator="\n")
        writer.writeheader()
        for record in records(store, everything):
            writer.writerow({column: as_text_cell(value) for column, value in record.items()})
