"""Our own text, which must never meet a guess."""

import re
from collections.abc import Callable
from contextlib import suppress

from ..board.board import WALLS, Board
from ..board.layers import Characters
from ..board.layout import WHOLE_LABELS, Layout, TokenTable
from ..board.places import cells_at
from ..board.rows import LineError, Row
from .sheet import LONGEST_LINE, MOST_LINES, Sheet

SIZE = re.compile("([0-9]{1,9}) ([0-9]{1,9})")
INNER_WALL = re.compile(r"(?m)^wall ([0-9]{1,4}) ([0-9]{1,4}) (right|down) *$")


def strict_table(sheet: Sheet, layout: Layout) -> TokenTable | None:
    lines = sheet.text.strip("\n").split("\n", MOST_LINES)
    first = sheet.first + len(sheet.text) - len(sheet.text.lstrip("\n"))
    # With no kind line, a size such as `3 2` could as well be the first row.
    is_ours = sheet.is_named or not (layout.is_packed or lines[-1].count(" ") < 2)
    if sheet.rows or not is_ours or max(map(len, lines)) > LONGEST_LINE:
        return None
    with suppress(LineError):
        if (table := own_table(lines, first, layout)) and not layout.is_packed:
            for layer, rows in layout.rows_by_layer(table):
                layer.meanings_in(rows)
            sheet.is_sized = True
        return table
    return None


def own_table(lines: list[str], first: int, layout: Layout) -> TokenTable | None:
    """None unless the lines have just the shape that we write."""
    if not isinstance(cells := layout.layers[0], Characters):
        return sized_table(lines, first, layout)
    if len(set(map(len, lines))) > 1 or "".join(lines).strip(cells.alphabet):
        return None
    layout.require_limits(first, width := len(lines[0]), height := len(lines))
    return TokenTable([Row(*each) for each in enumerate(lines, first)], width, height)


def sized_table(lines: list[str], first: int, layout: Layout) -> TokenTable | None:
    """The size line and then just the tokens that it calls for, whatever those are."""
    if not (size := SIZE.fullmatch(lines[0])):
        return None
    layout.require_limits(first, width := int(size[2]), height := int(size[1]))
    if len(lengths := layout.lengths(width, height)) != len(lines) - 1:
        return None
    rows = []
    for number, length in enumerate(lengths, 1):
        cells = lines[number].split(" ") if length else [lines[number]]
        if len(cells) != (length or 1) or not all(cells):
            return None
        rows.append(Row(first + number, cells))
    return TokenTable(rows, width, height)


def inner_walls_in(sheet: Sheet, layout: Layout) -> Callable[[Board], Board]:
    """Take the lines after the grids from a sheet, and return what puts their walls on a board."""
    if layout.has_rooms and WHOLE_LABELS in sheet.text:
        sheet.text, sheet.has_whole_labels = sheet.text.replace(WHOLE_LABELS, ""), True
    found = list(INNER_WALL.finditer(sheet.text)) if layout.has(WALLS) else []
    lines = [sheet.first + sheet.text.count("\n", 0, wall.start()) for wall in found]
    sheet.text = INNER_WALL.sub("", sheet.text) if found else sheet.text

    def walled(board: Board) -> Board:
        edges = set()
        for line, (r, c, way) in zip(lines, map(re.Match.groups, found), strict=True):
            edge = (int(r) - 1, int(c) - 0.5) if way == "right" else (int(r) - 0.5, int(c) - 1)
            one, other = cells_at(edge)
            if not (board.has(one) and board.has(other)):
                raise LineError(line, "this wall is not inside the board")
            if board.room_of and other not in board.room_at(one):
                raise LineError(line, "this wall is not inside a room")
            edges.add(edge)
        return board.with_layers(walls=tuple(sorted(edges))) if edges else board

    return walled
