"""Cuts lines of text into cells: packed, spaced, or separated as in CSV."""

import csv
import re
from collections.abc import Sequence

from .cells import CLUE, is_no_clue
from .sheet import Line, LineError, Row

SEPARATORS = "\t;,|:"


def separator_of(lines: Sequence[Line]) -> str | None:
    """The separator that most lines hold. A tab at the edge of a line may be mere white space."""
    held = {mark: sum(mark in line.text for line in lines) for mark in SEPARATORS}
    for line in lines:
        inside = line.text.strip()
        one_cell = len(inside) < 2 or CLUE.fullmatch(inside.strip('"')) or is_no_clue(inside)
        if "\t" not in inside and not one_cell:
            held["\t"] = 0
    best = max(held, key=held.__getitem__)
    return best if 2 * held[best] >= len(lines) else None


def cut(lines: Sequence[Line], remarks: list[str]) -> list[Row]:
    if separator := separator_of(lines):
        return cut_separated(lines, separator)
    lines = [Line(number, unquoted(text)) for number, text in lines]
    if all(re.fullmatch("[0-9 ]*", line.text) for line in lines):
        return cut_digits_and_spaces(lines, remarks)
    rows = [Row(number, text.split()) for number, text in lines]
    if 2 * sum(len(row.cells) > 1 for row in rows) >= len(rows) and not is_packed(rows):
        return rows
    packed = [Row(number, text.strip()) for number, text in lines]
    if {mark for line in lines for mark in line.text} == set("S# "):
        return [Row(number, text.replace(" ", ".")) for number, text in lines]
    return packed


def is_packed(rows: Sequence[Row]) -> bool:
    """Whether the spaces are inside packed rows, as in ``S# #``, rather than between cells."""
    cells = [cell for row in rows for cell in row.cells]
    return 2 * sum(bool(re.fullmatch("[S#]{2,}", cell)) for cell in cells) > len(cells)


def unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch('"[^"]*"', text) else text


def split_at(lines: Sequence[Line], separator: str) -> list[Row]:
    rows = []
    for number, text in lines:
        try:
            cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
        except csv.Error as error:
            raise LineError(number, f"this is not a row of CSV: {error}") from None
        rows.append(Row(number, [cell.strip() for cell in cells]))
    if separator == "|" and all(re.fullmatch(r"\s*\| .* \|\s*", line.text) for line in lines):
        rows = [Row(number, cells[1:-1]) for number, cells in rows]
    # As in a list in a program: a comma after each row but the last.
    *upper, last = rows
    if upper and all(len(cells) == len(last.cells) + 1 and not cells[-1] for _, cells in upper):
        rows = (
            [*(Row(number, cells[:-1]) for number, cells in upper), last]
            if all(last.cells)
            else rows
        )
    return rows


def cut_separated(lines: Sequence[Line], separator: str) -> list[Row]:
    rows = split_at(lines, separator)
    if has_blank_marks(rows):
        # Such a grid spells out its blanks, so empty cells around it are a sheet's margin.
        rows = [row for row in rows if any(row.cells)]
        filled = [[i for i, cell in enumerate(row.cells) if cell] for row in rows]
        left, right = min(row[0] for row in filled), max(row[-1] for row in filled)
        rows = [Row(number, cells[left : right + 1]) for number, cells in rows]
    return rows


def has_blank_marks(rows: Sequence[Row]) -> bool:
    marks = {cell.lower() for row in rows for cell in row.cells}
    return any(map(is_no_clue, marks - {"x"}))


def cut_digits_and_spaces(lines: Sequence[Line], remarks: list[str]) -> list[Row]:
    """Here a space may part two cells, or be a cell with no clue."""
    written = [line for line in lines if line.text.strip()]
    columns = [[at for at, mark in enumerate(line.text) if mark != " "] for line in written]
    apart = not any(re.search("[0-9]{2}", line.text) for line in lines)
    gaps = {b - a for row in columns for a, b in zip(row, row[1:], strict=False)}
    full = len(written) == len(lines) and all(row == columns[0] for row in columns)
    if full and len(gaps) <= 1:
        if gaps != {1} and len(columns[0]) > 1 or all(" " not in line.text for line in lines):
            return [Row(number, text.replace(" ", "")) for number, text in lines]
        remarks.append(
            f"line {lines[0].number}: the spaces around the grid are read as margin; "
            "if they are cells, write . for each"
        )
        return [Row(number, text.strip()) for number, text in lines]
    if not any(" " in line.text for line in lines):
        return [Row(*line) for line in lines]
    if apart and len(written) > 1 and len({at % 2 for row in columns for at in row}) == 1:
        odd = next((n for n, row in enumerate(columns) if row != columns[0]), 0)
        raise LineError(
            written[odd].number,
            "this can be read two ways: the spaces may part the cells, leaving this row ragged, "
            "or stand for cells with no clue; write . for each cell with no clue",
        )
    width = max(len(line.text) for line in lines)
    if any(len(line.text) != width for line in lines):
        width = max(len(line.text.rstrip()) for line in lines)
        remarks.append(
            f"line {lines[0].number}: the rows differ in length, so the short ones are read as "
            f"ending in cells with no clue, {width} wide; write . for each to be sure"
        )
    return [Row(n, [mark.strip() for mark in text.ljust(width)[:width]]) for n, text in lines]
