"""Grids in JSON or JSON Lines: rows as strings or as lists, bare or inside an object."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...solvers.problems import KINDS
from ..entry import Entry
from .cells import LineError, Row, problem_from, require_size
from .text import text_entries

GRID_KEYS = ("puzzle", "rows", "grid", "clues", "board", "problem", "cells", "data", "puzzles")
BETWEEN_VALUES = re.compile(r"[\s,]*")


def json_entries(text: str) -> Iterator[Entry]:
    values = list(top_values(text))
    if len(values) > 1 and all(is_row_of_cells(value) for _, _, value in values):
        rows = [Row(line, [cell_text(cell) for cell in value]) for line, _, value in values]
        yield Entry(puzzle=problem_from(rows, None))
        return
    for line, source, value in values:
        several = isinstance(value, list) and value and all(isinstance(v, dict) for v in value)
        for item in value if several else [value]:
            yield from entries_in(item, line, "" if several else source, None)


def top_values(text: str) -> Iterator[tuple[int, str, Any]]:
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, object_pairs_hook=lowered_keys)
    at, line = 0, 1
    while (start := BETWEEN_VALUES.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        line += text.count("\n", at, start)
        try:
            value, at = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise LineError(error.lineno, f"broken JSON: {error.msg}") from None
        except RecursionError:
            raise LineError(line, "the JSON is nested too deeply") from None
        except ValueError as error:
            raise LineError(line, str(error)) from None
        yield line, text[start:at], value
        line += text.count("\n", start, at)


def lowered_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if fields.setdefault(key.strip().lower(), value) not in (value,):
            raise ValueError(f"the key {key[:20]!r} is given twice, with different values")
    return fields


def is_row_of_cells(value: Any) -> bool:
    return isinstance(value, list) and all(
        not isinstance(cell, list | dict) and (len(cell_text(cell)) < 2 or cell == "-1")
        for cell in value
    )


def cell_text(cell: Any) -> str:
    return "" if cell is None else cell.strip() if isinstance(cell, str) else json.dumps(cell)


def entries_in(value: Any, line: int, source: str, kind: str | None) -> Iterator[Entry]:
    if not isinstance(value, dict):
        yield Entry(puzzle=problem_from(rows_of(value, line, source), kind))
        return
    kind = str(value.get("kind") or kind or "").strip().lower() or None
    if kind not in (None, *KINDS):
        raise LineError(line, f"the kind is one of {', '.join(KINDS)}, not {kind!r}")
    grids = [value[key] for key in GRID_KEYS if holds_grid(value.get(key))]
    if not grids:
        raise LineError(line, f"the object has no grid under {', '.join(GRID_KEYS[:5])}")
    grid = grids[0]
    if isinstance(grid, str):
        entries = list(entries_in_text(grid, line, kind))
    elif isinstance(grid, list) and isinstance(grid[0], dict):
        entries = [entry for item in grid for entry in entries_in(item, line, "", kind)]
    else:
        entries = list(entries_in(grid, line, source, kind))
    for entry in entries:
        for side, actual in (("width", entry.puzzle.width), ("height", entry.puzzle.height)):
            if str(value.get(side) or actual).strip().removesuffix(".0") != str(actual):
                raise LineError(line, f"the {side} is given as {value[side]}, but is {actual}")
        yield replace(
            entry,
            title=str(value.get("title") or value.get("name") or entry.title),
            seed=str(value.get("seed") or entry.seed),
        )


def holds_grid(value: Any) -> bool:
    """A bare number under ``rows`` or ``clues`` is a count, not a grid."""
    return bool(value) and (isinstance(value, list | dict) or not str(value).strip().isdigit())


def entries_in_text(text: str, line: int, kind: str | None) -> Iterator[Entry]:
    named = text.lstrip().lower().startswith(KINDS) or ":" in text
    try:
        yield from text_entries(text if named or not kind else f"{kind}\n{text}")
    except LineError as error:
        raise LineError(line, f"in the puzzle's text, {error}") from None


def rows_of(grid: Any, line: int, source: str) -> list[Row]:
    if not isinstance(grid, list) or not grid:
        raise LineError(line, "expected a list of rows")
    require_size(line, 1, len(grid))
    rows, at = [], 0
    inner_lists = [found.start() for found in re.finditer(r"\[(?=[^\[\]]*\])", source)]
    for number, row in enumerate(grid):
        # The decoder keeps no positions, so look for each row again to name its line.
        if isinstance(row, str):
            start = max(source.find(f'"{row}"', at + 1), at)
            cells: Any = [cell.strip() for cell in row] if not spaced(row) else row.split()
        elif isinstance(row, list):
            start = inner_lists[number] if len(inner_lists) == len(grid) else at
            require_size(line, len(row), 1)
            cells = [cell_text(cell) for cell in row]
        else:
            raise LineError(line, f"row {number + 1} is neither a string nor a list")
        line += source.count("\n", at, start)
        at = start
        rows.append(Row(line, cells))
    return rows


def spaced(row: str) -> bool:
    return bool(re.fullmatch(r"\S+( \S+)+", row) and re.search("[^0-9 ]", row))
