"""Finds a board whose cells are tokens: numbers of any size, and the labels of rooms."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..board import Board, rooms_from
from ..family import Family
from .cells import is_no_clue, require_width
from .layouts import separator_of, split_at, unquoted
from .sheet import (
    COMMENT,
    PADDING,
    SIZE_LINE,
    Line,
    LineError,
    Row,
    Sheet,
    Size,
    is_comment,
    require_size,
    size_in_words,
    tidy,
    without_comment,
)

NUMBER = re.compile(r"\+?([0-9]{1,6})(?:[.,]0+)?")
LABEL = re.compile(r"[^\W\d_]{0,3}[0-9]{0,7}")
HOLES = ("@", "#")


class Table(NamedTuple):
    # The counts of the columns, then those of the rows, for a family that has them.
    margins: list[Row]
    layers: dict[str, list[Row]]


def table_in(sheet: Sheet, family: Family, margins: bool = False) -> Table:
    rows, size = (
        (sheet.rows, None) if sheet.rows else rows_in(sheet, len(family.layers), 2 * margins)
    )
    beside, rows = rows[: 2 * margins], rows[2 * margins :]
    if not rows:
        raise LineError(sheet.line, "no grid follows")
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    require_width(rows, width)
    while width > 1 and not any(row.cells[width - 1] for row in rows):
        width -= 1
    height, odd = divmod(len(rows), len(family.layers))
    if odd and not any(rows[height].cells):  # An empty row of a sheet, between two grids.
        del rows[height]
    elif odd:
        grids = " and a grid of ".join(family.layers)
        raise LineError(rows[-1].line, f"these {len(rows)} rows do not part into a grid of {grids}")
    require_size(rows[0].line, width, height)
    if width * height > family.most_cells:
        limit = f"{family.most_cells:,} cells for {family.name}"
        raise LineError(rows[0].line, f"the board is over the limit of {limit}")
    if size:
        size.hold_against(width, height)
    rows = [Row(line, cells[:width]) for line, cells in rows]
    beside = [
        fitted(*each) for each in zip(beside, (width, height), ("column", "row"), strict=False)
    ]
    layers = {name: rows[at * height :][:height] for at, name in enumerate(family.layers)}
    return Table(beside, layers)


def fitted(row: Row, length: int, line: str) -> Row:
    if len(row.cells) < length or any(row.cells[length:]):
        wanted = f"a count for each of the {length} {line}s"
        raise LineError(row.line, f"expected {wanted}, and this line has {len(row.cells)}")
    return Row(row.line, row.cells[:length])


def rows_in(sheet: Sheet, layers: int, extra: int) -> tuple[list[Row], Size | None]:
    lines = [tidy(without_comment(line)) for line in sheet.lines if line.text.strip(" \xa0")]
    lines = [line for line in lines if not is_comment(line) and line.text.strip() != "//"]
    packed = 2 * sum(len(tokens(line)) == 1 for line in lines) > len(lines)
    above = []
    while lines and is_title(lines, packed):
        above.append(lines.pop(0))
    while len(lines) > 1 and (is_words(lines[-1], lines[-2], packed) or not tokens(lines[-1])):
        lines.pop()
    sheet.title = next(
        (text.strip(PADDING) for _, text in above if text.strip(PADDING)), sheet.title
    )
    size = take_size(lines, layers, extra) or size_in_words(above)
    if not lines:
        raise LineError(sheet.line, "no grid follows")
    if separator := separator_of(lines):
        return split_at(lines, separator), size
    if packed and not (size and size.second == 1):
        return [Row(number, "".join(unquoted(text).split())) for number, text in lines], size
    return [Row(number, unquoted(text).split()) for number, text in lines], size


def tokens(line: Line) -> list[str]:
    return re.findall(r"[^\s,;|:\"]+", line.text)


def is_words(line: Line, row: Line, packed: bool) -> bool:
    """Whether a line beside a row is a title or a footer, and could not be a row itself."""
    words = tokens(line)
    if packed:
        has_word = re.search(r"[^\W\d_]{3}", line.text)
        return bool(has_word) and len(words) > 1 and len(words[0]) != len(row.text.strip())
    cells = sum(
        bool(LABEL.fullmatch(word)) and not word[:3].isalpha() or len(word) < 3 or is_no_clue(word)
        for word in words
    )
    same_length = len(words) == len(tokens(row))
    if same_length and all(map(LABEL.fullmatch, words)):
        return False
    return cells < len(words) and 2 * cells < len(tokens(row)) + (not same_length and cells < 2)


def is_title(lines: list[Line], packed: bool) -> bool:
    first, text = lines[0], lines[0].text.strip(PADDING)
    if SIZE_LINE.fullmatch(text):
        return False
    if not text:
        return any(SIZE_LINE.fullmatch(line.text.strip(PADDING)) for line in lines[1:3])
    if re.fullmatch(r"={3,}|\d{1,4}[-/.]\d\d?[-/.]\d{1,4}", text) or size_in_words([first]):
        return True
    if COMMENT.match(text) and len(tokens(first)) != len(tokens(lines[-1])):
        return True
    worded = bool(re.search(r"[^\W\d_]{3}", text))
    before_size = len(lines) > 2 and SIZE_LINE.fullmatch(lines[1].text.strip(PADDING))
    return bool(worded and before_size) or is_words(first, lines[len(lines) // 2], packed)


def take_size(lines: list[Line], layers: int, extra: int) -> Size | None:
    """On a board two cells wide, a first line that could be the size is taken for it."""
    if len(lines) < 2:
        return None
    text, width = lines[0].text.strip(PADDING), len(tokens(lines[-1]))
    if match := SIZE_LINE.fullmatch(text):
        size = Size(lines[0].number, int(match[1]), int(match[3]))
        fits = (len(lines) - 1 - extra) in (size.first * layers, size.second * layers)
        if width == 2 and not fits and size.second != 2 and match[2] not in "x×X":
            return None
    elif re.fullmatch("[0-9]{1,4}", text) and (
        width > 1 or len(text) < len(lines[-1].text.strip())
    ):
        size = Size(lines[0].number, int(text), int(text))
        if len(lines[0].text.strip()) > len(text) and len(lines) - 1 - extra != int(text) * layers:
            return None  # A row of a sheet, with one clue and empty cells.
    else:
        return None
    require_size(*size)
    del lines[0]
    return size


def numbers_in(rows: Sequence[Row]) -> tuple[int | None, ...]:
    meaning: dict[str, int | None] = {"": None}
    for row in rows:
        for mark in set(row.cells).difference(meaning):
            if number := NUMBER.fullmatch(mark):
                meaning[mark] = int(number[1])
            elif is_no_clue(mark):
                meaning[mark] = None
            else:
                where = f"{mark[:20]!r} in column {row.cells.index(mark) + 1}"
                raise LineError(row.line, f"{where} is not a number, or - for none")
    return tuple([meaning[mark] for row in rows for mark in row.cells])


def rooms_in(rows: Sequence[Row], holes: bool) -> tuple[int, ...]:
    meaning: dict[str, object] = dict.fromkeys(HOLES if holes else ())
    for row in rows:
        for mark in set(row.cells).difference(meaning):
            if number := NUMBER.fullmatch(mark):
                meaning[mark] = int(number[1])
            elif mark and LABEL.fullmatch(mark):
                meaning[mark] = mark
            else:
                where = f"{mark[:20]!r} in column {row.cells.index(mark) + 1}"
                raise LineError(
                    row.line, f"{where} is not the label of a room" + ", or @ for a hole" * holes
                )
    return rooms_from([meaning[mark] for row in rows for mark in row.cells], len(rows[0].cells))


def board_from(family: Family, table: Table) -> Board:
    rows = next(iter(table.layers.values()))
    numbers = numbers_in(table.layers.get("clues", ()))
    rooms = rooms_in(table.layers["rooms"], family.holes) if "rooms" in table.layers else ()
    return Board(family.name, len(rows[0].cells), len(rows), numbers, rooms, family)
