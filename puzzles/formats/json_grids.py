"""Grids in JSON or JSON Lines: rows as strings or as lists, bare or inside an object."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ...solvers.errors import InputError
from ..board.board import cut_rows
from ..board.entry import Entry
from ..board.rows import LineError, Row, require_size
from ..family import Family
from ..guessing.sheet import Options, Sheet
from ..kinds import find_family
from .json_text import GRID_KEYS, Json, Number, top_values
from .naming import entries_from, require_kind, titled_kind, with_stars
from .nonograms import json_nonogram
from .one_liners import FPUZZLES, LINK, game_id_in
from .text import own_entries, text_entries

SIDE_KEYS = (("width", "w", "x", "cols", "columns", "size"), ("height", "h", "y", "rows", "size"))
# Without these, the grid beside them would be another puzzle.
RULE_KEY = re.compile(
    "cage|thermo|arrow|constraint|inequalit|diagonal|wall|hole|kropki|^anti|rooms|regions|areas"
    "|^(row|col).*(clue|count|hint|sum)|^(top|bottom|left|right|side)$"
)
SUDOKU_CELLS = 81


class Asked(NamedTuple):
    family: Family | None
    options: Options


def json_entries(text: str, family: Family | None, options: Options) -> Iterator[Entry]:
    values, asked = top_values(text), Asked(family, options)
    if len(values) > 1 and all(flat_cells(value) for _, _, value in values):
        yield from entries_in_rows([Row(n, flat_cells(value)) for n, _, value in values], asked)
        return
    for line, source, value in values:
        yield from entries_in(value, line, source, asked)


def flat_cells(value: Json) -> list[str]:
    """Empty unless this is a list of cells, and not of rows."""
    if not isinstance(value, list) or any(isinstance(cell, list | dict) for cell in value):
        return []
    are_cells = all(
        isinstance(cell, Number) or len(cell_text(cell).lstrip("-")) < 2 for cell in value
    )
    return list(map(cell_text, value)) if are_cells else []


def cell_text(cell: Json) -> str:
    return "" if cell is None else cell.strip() if isinstance(cell, str) else json.dumps(cell)


def entries_in(value: Json, line: int, source: str, asked: Asked) -> Iterator[Entry]:
    if isinstance(value, dict):
        yield from entries_in_object(value, line, source, asked)
    elif isinstance(value, str) and is_whole_puzzle(value):
        yield from entries_in_text(value, line, asked)
    elif not isinstance(value, list) or not value:
        raise LineError(line, "expected a list of rows")
    elif all(map(is_whole_puzzle, value)):
        for item in value:
            yield from entries_in(item, line, "", asked)
    else:
        yield from entries_in_rows(rows_of(value, line, source), asked)


def is_whole_puzzle(item: Json) -> bool:
    """Whether an item of a list is an object, a grid or a link, and so cannot be a row."""
    if isinstance(item, str):
        is_link = ":" in item and (game_id_in(item) or LINK.search(item) or FPUZZLES.search(item))
        return "\n" in item.strip() or bool(is_link)
    if isinstance(item, list) and item:
        return isinstance(item[0], list) and len(item[0]) > 1
    return isinstance(item, dict)


def entries_in_rows(rows: list[Row], asked: Asked) -> Iterator[Entry]:
    return entries_from(Sheet(rows[0].line, rows=rows, options=asked.options), asked.family, None)


def entries_in_object(
    fields: dict[str, Json], line: int, source: str, asked: Asked
) -> Iterator[Entry]:
    if is_fpuzzles(fields):
        from .fpuzzles.reading import fpuzzles_entry

        yield fpuzzles_entry(fields, line, source, asked.family)
        return
    if kind := str(fields.get("kind") or "").strip().lower():
        if ".py" in kind:
            raise LineError(line, "a puzzle may not name a file of code; give that with --kind")
        try:
            family = find_family(kind)
        except InputError as error:
            raise LineError(line, str(error)) from None
        require_kind(family.name, asked.family, line)
        asked = asked._replace(family=family)
    if nonogram := json_nonogram(fields, line):
        require_kind(nonogram.puzzle.kind, asked.family, line)
        yield nonogram
        return
    grid = grid_in(fields, line)
    may_name_itself = isinstance(grid, str) and re.search("[a-z]", grid)
    if not (asked.family or may_name_itself):
        asked = asked._replace(family=family_said(fields, line))
    if isinstance(grid, str):
        entries = list(entries_in_text(grid, line, asked))
    else:
        entries = list(entries_in(grid, line, source, asked))
    options = fields.get("options")
    for entry in entries:
        for side in ("width", "height"):
            actual = getattr(entry.puzzle, side, None)
            if str(fields.get(side) or actual).strip().removesuffix(".0") != str(actual):
                raise LineError(line, f"the {side} is given as {fields[side]}, but is {actual}")
        yield replace(
            entry,
            puzzle=with_stars(entry.puzzle, side_in(fields, ("stars",))),
            title=str(fields.get("title") or fields.get("name") or entry.title),
            author=str(fields.get("author") or entry.author),
            ruleset=str(fields.get("ruleset") or entry.ruleset),
            seed=str(fields.get("seed") or entry.seed),
            options=tuple(options.items()) if isinstance(options, dict) else (),
            claimed=as_solution(fields.get("solution") or entry.claimed)
            if len(entries) == 1
            else None,
        )


def is_fpuzzles(fields: dict[str, Json]) -> bool:
    """Its cells are objects."""
    grid = fields.get("grid")
    row = grid[0] if "size" in fields and isinstance(grid, list) and grid else None
    return isinstance(row, list) and any(isinstance(cell, dict) for cell in row)


def family_said(fields: dict[str, Json], line: int) -> Family | None:
    """Other programs name the kind under keys of their own, where other words may stand too."""
    for key in filter(fields.get, ("variant", "genre", "type")):
        if RULE_KEY.search((said := str(fields[key])[:40]).lower()):
            raise LineError(line, f"the {key} {said!r} has a rule that we would miss")
        if kind := titled_kind(Sheet(line, said)):
            return find_family(kind)
    return None


def grid_in(fields: dict[str, Json], line: int) -> Json:
    """The rows of an object, or its text."""
    width, height = (side_in(fields, keys) for keys in SIDE_KEYS)
    keys = (key for key in GRID_KEYS if holds_grid(fields.get(key), width * height))
    if not (grid := fields.get(own := next(keys, ""))) or not own:
        raise LineError(line, f"the object has no grid under {', '.join(GRID_KEYS[:5])}")
    for key, rules in fields.items():
        is_set = rules is True or (isinstance(rules, list | dict) and rules)
        if is_set and key != own and RULE_KEY.search(key):
            cause = f"we cannot read the rules under {key[:20]!r}"
            raise LineError(line, f"{cause}; write the puzzle as our own text has it")
    if isinstance(grid, str) and len(grid) == width * height and not re.search(r"[\n:]", grid):
        grid = list(grid)
    if not (width and isinstance(grid, list)) or isinstance(grid[0], list | dict):
        return grid
    if len(grid) != width * height and not flat_cells(grid):
        return grid
    require_size(line, width, height := height or len(grid) // width)
    if len(grid) != width * height:
        raise LineError(line, f"the list has {len(grid):,} cells, and not {width}x{height}")
    return [list(row) for row in cut_rows(grid, width)]


def as_solution(value: object, depth: int = 2) -> object:
    if isinstance(value, list) and depth:
        return tuple([as_solution(item, depth - 1) for item in value])
    return int(value) if isinstance(value, Number) and re.fullmatch("[0-9]{1,9}", value) else value


def side_in(fields: dict[str, Json], keys: tuple[str, ...]) -> int:
    """0 if none is given."""
    sides = (str(fields[key]).removesuffix(".0") for key in keys if key in fields)
    return next((int(side) for side in sides if re.fullmatch("[1-9][0-9]{0,8}", side)), 0)


def holds_grid(value: Json, cells: int) -> bool:
    """A bare number under ``rows`` or ``clues`` is a count, not a grid."""
    if isinstance(value, str) and value.strip().isdigit():
        return len(value) == (cells or SUDOKU_CELLS) > 1 and not isinstance(value, Number)
    return bool(value) and isinstance(value, str | list | dict)


def entries_in_text(text: str, line: int, asked: Asked) -> Iterator[Entry]:
    try:
        for entry in own_entries(text, asked.family) or text_entries(text, *asked):
            notes = (f"line {line}: in the puzzle's text, {note}" for note in entry.remarks)
            yield replace(entry, remarks=tuple(notes))
    except LineError as error:
        raise LineError(line, f"in the puzzle's text, line {error.line}: {error}") from None


def rows_of(grid: list[Json], line: int, source: str) -> list[Row]:
    if len(grid) > 1 and any(cell is None or isinstance(cell, Number) for cell in grid):
        if len(cells := flat_cells(grid)) == SUDOKU_CELLS:
            return [Row(line, row) for row in cut_rows(cells, 9)]
        if cells:
            cause = "this is a flat list of cells; give its width, or a list for each row"
            raise LineError(line, cause)
    require_size(line, 1, (len(grid) + 1) // 2)
    rows, at = [], 0
    inner_lists = [found.start() for found in re.finditer(r"\[(?=[^\[\]]*\])", source)]
    for number, row in enumerate(grid):
        # The decoder keeps no positions, so look for each row again to name its line.
        if isinstance(row, str):
            start = max(source.find(f'"{row}"', at + 1), at)
            cells = cells_of_string(row)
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


def cells_of_string(row: str) -> list[str]:
    """Spaces part the cells, or else stand for those with no clue."""
    is_spaced = " " in row and re.fullmatch(r"\S+( \S+)+", row) and re.search("[^0-9 ]", row)
    return row.split() if is_spaced else list(map(str.strip, row))
