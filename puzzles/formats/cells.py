"""Rows of cell texts, and the marks that people put in them."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from .sheet import NO_CLUE_WORDS, LineError, Row, require_size

NO_CLUE = {*".-_?*x·•∙⋅□~+=/", "-1", "--", "..", "__", *NO_CLUE_WORDS}
# With digits, all the marks that any grid of characters is known to use.
GRID_MARKS = NO_CLUE | {*"s#█■"}
CLUE = re.compile(r"\+?0*([0-9])([.,]0+)?([eE]\+?0+)?")
MINUS_ONE = re.compile(r"-1([.,]0+)?([eE]\+?0+)?")


def require_rectangle(rows: Sequence[Row]) -> None:
    for number, row in enumerate(rows, 1):
        require_size(row.line, len(row.cells), number)
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    require_width(rows, width)
    if not width:
        raise LineError(rows[0].line, "the rows are empty")


def require_width(rows: Sequence[Row], width: int) -> None:
    usual = next(row for row in rows if len(row.cells) == width)
    for row in rows:
        if len(row.cells) != width:
            raise LineError(
                row.line,
                f"ragged rows: this row has {len(row.cells)} cells, "
                f"but the row on line {usual.line} has {width}",
            )


def marks_in(rows: Sequence[Row]) -> Counter[str]:
    marks: Counter[str] = Counter()
    for row in rows:
        marks.update(row.cells)
    return marks


def is_no_clue(mark: str) -> bool:
    return mark.lower() in NO_CLUE or bool(MINUS_ONE.fullmatch(mark))


def is_mark(cell: str) -> bool:
    return cell.lower() in GRID_MARKS or cell.isdigit() or bool(CLUE.fullmatch(cell))


def translated(
    rows: Sequence[Row], meaning: Mapping[str, str], expected: str, hint: Callable[[str], str]
) -> list[str]:
    """Each row as one character a cell. A mark with no meaning is refused."""
    lines = []
    for row in rows:
        try:
            lines.append("".join(map(meaning.__getitem__, row.cells)))
        except KeyError as error:
            (mark,) = error.args
            where = f"{mark[:20]!r} in column {row.cells.index(mark) + 1}"
            raise LineError(row.line, f"{where} is not {expected}{hint(mark)}") from None
    return lines


def is_count(cells: Sequence[str]) -> bool:
    places = range(len(cells))
    return list(cells) in (
        [str(i) for i in places],
        [str(i + 1) for i in places],
        [chr(65 + i) for i in places],
    )


def has_labels(rows: Sequence[Row]) -> bool:
    """Whether an empty corner is followed by the labels of a spreadsheet or a data frame."""
    (corner, *top), left = rows[0].cells or "?", ["".join(row.cells[:1]) for row in rows[1:]]
    return not corner and min(len(top), len(left)) > 1 and is_count(top) and is_count(left)
