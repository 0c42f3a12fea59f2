"""Tries the readings of a sheet against a layout: with a size line or none, and each cutting."""

import re
from collections.abc import Sequence
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

from ..board.layers import Corners, Edges, Margins, Rooms
from ..board.layout import Layout, Shapeless, Size, TokenTable
from ..board.rows import Line, LineError, Row
from .cutting import cuttings, separator_of
from .frames import without_frame
from .margins import orders
from .sheet import MOST_LINES, PADDING, BlankLine, Sheet, is_prose
from .sizes import TWO_SIDES, could_be_size, is_first_row, size_in_words, size_lines
from .spaces import has_unmarked_blanks, without_blank_lines
from .spelling import respelt, unknown_token
from .words import Parts, parts_of, refuse_if_row, word_in_a_row


class Reading(NamedTuple):
    table: TokenTable
    size: Size | None
    remarks: list[str]


def table_in(sheet: Sheet, layout: Layout) -> TokenTable:
    if sheet.rows:
        return respelt(layout.table(sheet.rows, None), layout, sheet.remarks)
    above, body, below, passed = parts = parts_of(sheet, layout)
    is_uneven = any(isinstance(layer, Edges) for layer in layout.layers) or (
        layout.grids and any(isinstance(layer, Corners) for layer in layout.layers)
    )
    if is_uneven and (table := spaced(sheet, layout)):
        return table
    if not any(line.text.strip(" ") for line in body):
        worded = ": every line reads as words" if above[1:] else ""
        raise LineError(sheet.line, f"no grid follows{worded}")
    title, footer = (
        [n for n in each if n.number not in passed] for each in (above[-1:], below[:1])
    )
    if footer and not body[1:] and TWO_SIDES.fullmatch(body[0].text.strip(PADDING)):
        raise word_in_a_row(footer[0])
    # A row that passed for a title may leave the others with no shape, or with another.
    if title and is_prose(title[0]) and (separator := separator_of(body)):
        refuse_if_row(title[0], body, body[-1].text.count(separator) + 1)
    table, size, remarks = likeliest(parts, layout)
    first = table.rows[0].line
    grid = [line for line in body if line.number >= first or not size]
    for line in filter(is_prose, footer if size else title + footer):
        refuse_if_row(line, grid, table.width)
    if title and title[0].number + 1 == first and re.fullmatch("-{3,}", grid[0].text):
        remarks.append(f"line {first}: read as a row; delete it if it underlines the title")
    refuse_other_layouts(table, layout)
    sheet.remarks += remarks
    sheet.is_sized = size is not None
    titles = (line.text for line in above if is_prose(line) and not size_in_words([line]))
    sheet.title = next(titles, sheet.title).strip(PADDING + "#/%")
    return table


def spaced(sheet: Sheet, layout: Layout) -> TokenTable | None:
    """Lines of edges and corners differ in length, and may look like a frame. Each is a row."""
    lines = (line for line in islice(sheet.each_line(), MOST_LINES) if not is_prose(line))
    rows = [
        Row(number, cells) for number, text in lines if (cells := re.findall(r"[^\s,;]+", text))
    ]
    if len(rows) < 2 or not re.fullmatch("[0-9]{1,4} [0-9]{1,4}", " ".join(rows[0].cells)):
        return None
    sheet.is_sized, size = True, Size(rows[0].line, *map(int, rows[0].cells))
    return respelt(layout.table(rows[1:], size), layout, sheet.remarks)


def likeliest(parts: Parts, layout: Layout) -> Reading:
    """A size line that fits wins, unless it is as good a first row."""
    errors: list[LineError] = []

    def tried(size: Size | None, lines: list[Line]) -> Reading | None:
        try:
            return reading(parts._replace(body=lines), size, layout)
        except LineError as error:
            errors.append(error)
            return None

    sizes = list(size_lines(parts.body, layout))
    sized = next(filter(None, (tried(*each) for each in sizes)), None)
    plain = tried(size_in_words(parts.above), parts.body)
    line, first = next((each for each in parts.body if each.text.strip(PADDING)), Line(0, ""))
    is_pair = bool(sizes and TWO_SIDES.fullmatch(first.strip(PADDING)))
    if plain and sized:
        if is_first_row(parts.body, plain.table, sized.table, layout):
            return plain
        if separator_of(parts.body) and not re.search("[x×X]", first):
            sized.remarks.append(f"line {line}: read as the size; if it is a row, write - in it")
    elif plain and is_pair and could_be_size(sizes[0][0], plain.table, layout):
        raise errors[0]
    if found := sized or plain:
        return found
    # Two lone numbers above spaced rows are the sides, a line each.
    if sizes[1:] and parts.body[-1].text.split()[1:]:
        raise errors[1]
    raise errors[0 if is_pair or re.search("size line|limit", str(errors[0])) else -1]


def reading(parts: Parts, size: Size | None, layout: Layout) -> Reading:
    if size:
        layout.require_limits(size.line, size.second, size.first)
    if not (lines := without_blank_lines(parts.body, layout, size)):
        raise LineError(size.line if size else 1, "no grid follows")
    # Rows of the right shape with a wrong mark say more than rows of no shape.
    wrong_marks: list[LineError] = []
    wrong_shapes: list[LineError] = []
    title = parts.above[-1].text if parts.above and not size else ""
    for cut, remarks in cuttings(lines, layout, size):
        rows = without_frame(cut, layout, size, title, remarks)
        gaps = {} if size and not layout.is_packed else gaps_in(rows, parts.passed)
        if list(gaps) == [1] and rows[3:] and separator_of(lines) and not layout.is_packed:
            if not layout.layers[1:]:
                remarks.append(f"line {rows[0].line}: read as a row; delete it if it is a header")
            gaps = {}
        if gaps and not (layout.is_square or layout.layers[1:]):
            raise BlankLine(min(gaps.values()))
        for ordered, sides in orders(rows, layout, size):
            try:
                table = layout.table(ordered, sides)
            except LineError as error:
                wrong_shapes.append(unknown_token(ordered, layout) or error)
                continue
            try:
                table = respelt(table, layout, remarks)
            except LineError as error:
                wrong_marks.append(error)
                continue
            if not (size or layout.is_square):
                refuse_joined(table, gaps, layout)
            return Reading(table, size, remarks)
    if not wrong_marks and has_unmarked_blanks(lines):
        advice = "if spaces stand for cells with no clue, write . for each"
        raise LineError(wrong_shapes[0].line, f"{wrong_shapes[0]}; {advice}")
    raise [*wrong_marks, *wrong_shapes][0]


def gaps_in(rows: list[Row], passed: set[int]) -> dict[int, int]:
    """A blank line by the number of rows above it; none if the text is just double-spaced."""
    blanks = {
        at: found
        for at, (a, b) in enumerate(pairwise(rows), 1)
        if (found := set(range(a.line + 1, min(b.line, a.line + 99))) - passed)
    }
    is_double = len(blanks) == len(rows) - 1 > 1 and len(set(map(len, blanks.values()))) == 1
    return {} if is_double else {at: min(found) for at, found in blanks.items()}


def refuse_joined(table: TokenTable, gaps: dict[int, int], layout: Layout) -> None:
    """With no size to hold them together, rows may be parted only where a layer ends."""
    ends = set(accumulate(len(rows) for _, rows in layout.rows_by_layer(table)))
    if isinstance(layout.layers[0], Margins):
        ends |= {1, table.height}
    if odd := gaps.keys() - ends:
        raise BlankLine(gaps[min(odd)])
    # A comment or a rule after each square of rows, and nowhere else.
    breaks = [at for at, (a, b) in enumerate(pairwise(table.rows), 1) if b.line > a.line + 1]
    squares = list(range(table.width, table.height + 1, table.width))
    if not layout.layers[1:] and table.width > 2 and breaks and [*breaks, table.height] == squares:
        raise BlankLine(table.rows[breaks[0]].line - 1)


def refuse_other_layouts(table: TokenTable, layout: Layout) -> None:
    """Those that have the shape of ours, and would be read as another puzzle."""

    def is_board(cells: Sequence[str]) -> bool:
        sides = [int(side) for side in cells[:2] if re.fullmatch("[3-9]|[1-9][0-9]", side)]
        return len(sides) == 2 and sides[0] * sides[1] + 2 == len(cells)

    def are_rooms(rows: list[Row], rooms: Rooms) -> bool:
        labels = {cell for row in rows for cell in row.cells}
        fits = all(len(row.cells) == table.width for row in rows) and all(map(rooms.knows, labels))
        return fits and max(rooms.values(rows, table.width)) < len(labels)

    line, first, last = table.rows[0].line, table.rows[: table.height], table.rows[-table.height :]
    if not layout.is_packed and all(is_board(row.cells) for row in table.rows):
        raise Shapeless(line, "each line seems to be a whole board: its sides, and then its cells")
    rooms = layout.layers[-1]
    if isinstance(rooms, Rooms) and are_rooms(first, rooms) and not are_rooms(last, rooms):
        raise Shapeless(line, "the rooms seem to come first")
