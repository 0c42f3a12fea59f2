"""From rows of cell texts to a problem: which marks mean what."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...solvers.problems import MAX_SIDE, Mosaic, PathPuzzle, Problem

NO_CLUE_WORDS = ("null", "none", "nan", "na", "n/a", "#n/a")
NO_CLUE = {*".-_?*x·•∙⋅□~+=/", "-1", "--", "..", "__", *NO_CLUE_WORDS}
PATH_MARKS = {"s": "S", "": "."} | dict.fromkeys(".-_·□", ".") | dict.fromkeys("#x█■", "#")
CLUE = re.compile(r"\+?0*([0-9])([.,]0+)?([eE]\+?0+)?")
MINUS_ONE = re.compile(r"-1([.,]0+)?([eE]\+?0+)?")


class LineError(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


class Row(NamedTuple):
    line: int
    cells: Sequence[str]


def require_size(line: int, width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        raise LineError(line, f"the board is over the limit of {MAX_SIDE:,} cells a side")


def require_rectangle(rows: Sequence[Row]) -> None:
    for number, row in enumerate(rows, 1):
        require_size(row.line, len(row.cells), number)
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    usual = next(row for row in rows if len(row.cells) == width)
    for row in rows:
        if len(row.cells) != width:
            raise LineError(
                row.line,
                f"ragged rows: this row has {len(row.cells)} cells, "
                f"but the row on line {usual.line} has {width}",
            )
    if not width:
        raise LineError(usual.line, "the rows are empty")


def problem_from(rows: Sequence[Row], kind: str | None) -> Problem:
    require_rectangle(rows)
    marks = Counter(cell for row in rows for cell in row.cells)
    if kind is None:
        kind = "paint" if "S" in marks or "s" in marks else "mosaic"
    if kind == "mosaic":
        meaning, expected = mosaic_meanings(marks), "a clue from 0 to 9 or this grid's no-clue mark"
    else:
        meaning = {mark: PATH_MARKS[mark.lower()] for mark in marks if mark.lower() in PATH_MARKS}
        expected = f"S, . or #, as a {kind} board needs"
    for row in rows if len(meaning) < len(marks) else ():
        for column, cell in enumerate(row.cells, 1):
            if cell not in meaning:
                hint = HINTS.get(cell, "") if kind == "mosaic" else ""
                if kind == "paint" and cell.isdigit():
                    hint = "; if this is a Mosaic, look for a stray S"
                raise LineError(
                    row.line, f"{cell[:20]!r} in column {column} is not {expected}{hint}"
                )
    lines = ["".join(map(meaning.__getitem__, row.cells)) for row in rows]
    if kind == "mosaic":
        return Mosaic(lines)
    starts = [
        row.line for row, line in zip(rows, lines, strict=True) for _ in range(line.count("S"))
    ]
    if not starts:
        raise LineError(rows[0].line, f"the {kind} board has no start S")
    if len(starts) > 1:
        raise LineError(starts[1], f"a second start S; the first is on line {starts[0]}")
    return PathPuzzle(lines, kind)


HINTS = (
    dict.fromkeys("Oo", "; is it the letter O for a zero?")
    | dict.fromkeys("lI", "; is it a letter for the digit 1?")
    | {"#": "; a path board needs a start S"}
)


def is_no_clue(mark: str) -> bool:
    return mark.lower() in NO_CLUE or bool(MINUS_ONE.fullmatch(mark))


def mosaic_meanings(marks: Counter[str]) -> dict[str, str]:
    """A grid has one mark for no clue, besides the empty cell; a rarer one is likelier a slip."""
    meaning = {mark: clue[1] for mark in marks if (clue := CLUE.fullmatch(mark))}
    blanks = [mark for mark, _ in marks.most_common() if is_no_clue(mark)]
    if blanks and (blanks[0].lower() != "x" or marks[blanks[0]] > marks[""]):
        meaning |= {mark: "." for mark in blanks if mark.lower() == blanks[0].lower()}
    return meaning | ({"": "."} if "" in marks else {})
