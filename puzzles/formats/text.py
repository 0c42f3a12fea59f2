"""Finds the grids in a text file, among kind lines, titles, size lines and labels."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from ...solvers.problems import KINDS, MAX_SIDE
from ..entry import Entry
from .cells import NO_CLUE, NO_CLUE_WORDS, PATH_MARKS, LineError, Row, problem_from, require_size
from .layouts import Line, cut, separator_of
from .tatham import GAME_ID, from_game_id

PADDING = " \t,;|\"'"
SIZE_LINE = re.compile(r"([0-9]{1,9})\s*([ \t,;x×])\s*([0-9]{1,9})")
RULER = re.compile(r"\s*([+|][-=+|: ]*[-=]{3}[-=+|: ]*|\+[-+]+\+|`{3}\w*)\s*")
COMMENT = re.compile(r"\s*(#|//)")
LOOKALIKES = str.maketrans("\u2010\u2011\u2013\u2014\u2212“”", '-----""', "\u200b\u2060\f")
LONGEST_LINE = 40 * MAX_SIDE


def text_entries(text: str) -> Iterator[Entry]:
    kind: Line | None = None
    lines: list[Line] = []
    title, number, counted_to = "", 1, 0
    for found in re.finditer("[^\n]+", text):
        number += text.count("\n", counted_to, found.start())
        counted_to = found.start()
        game = GAME_ID.fullmatch(found[0])
        if len(found[0]) > LONGEST_LINE and not game or len(lines) > 3 * MAX_SIDE:
            require_size(number, LONGEST_LINE, 1)
        named = found[0].strip(PADDING + "\xa0:").lower()
        if game or named in KINDS:
            if kind or not all(is_prose(line) or is_empty(line) for line in lines):
                # Words above the first kind line are a title, whatever else stands among them.
                if kind or not is_heading(lines):
                    yield entry_from(lines, kind, title)
                title = ""
            if not kind:
                title = next((line.text.strip(PADDING) for line in lines if is_prose(line)), "")
            kind, lines = (None if game else Line(number, named)), []
            if game:
                yield Entry(puzzle=from_game_id(game, number), title=title)
        elif not RULER.fullmatch(found[0]) and not re.fullmatch("sep=.", found[0]):
            lines.append(Line(number, found[0]))
    if kind or not all(is_prose(line) or not line.text.strip() for line in lines):
        yield entry_from(lines, kind, title)


def is_empty(line: Line) -> bool:
    return not line.text.strip(PADDING + "\xa0")


def is_prose(line: Line) -> bool:
    return any(
        word.lower() not in NO_CLUE_WORDS and (set(word.lower()) - set("sx") and len(word) > 1)
        for word in re.findall(r"[^\W\d_]+", line.text)
    )


def is_heading(lines: Sequence[Line]) -> bool:
    """A title with at most a date or an underline."""
    written = [line for line in lines if not is_empty(line)]
    others = [line.text.strip(PADDING) for line in written if not is_prose(line)]
    return len(others) < len(written) and all(
        re.fullmatch(r"-{3,}|={3,}|\d{1,4}[-/.]\d\d?[-/.]\d{1,4}", text) for text in others
    )


def tidy(line: Line) -> Line:
    return Line(line.number, unicodedata.normalize("NFKC", line.text).translate(LOOKALIKES))


def entry_from(lines: list[Line], kind: Line | None, title: str) -> Entry:
    remarks: list[str] = []
    comments = {line.number for line in lines if COMMENT.match(line.text) and is_prose(line)}
    above, body, below = split_body(lines, remarks)
    if not body:
        raise LineError(kind.number if kind else lines[0].number, "no grid follows")
    body = [tidy(line) for line in body if line.number not in comments]
    size = take_size_line(body)
    body = without_blank_lines(body, comments)
    rows = without_labels(cut(body, remarks), remarks)
    for line in (*above[-1:], *below[:1]):
        refuse_if_row(tidy(line), body, rows)
    puzzle = problem_from(rows, kind.text if kind else None)
    if size and sorted(size[1:]) != sorted((puzzle.height, puzzle.width)):
        raise LineError(
            size[0],
            f"the size line says {size[1]} by {size[2]}, "
            f"but the grid has {puzzle.height} rows and {puzzle.width} columns",
        )
    if not size and puzzle.kind == "mosaic":
        remarks += empty_edges(rows)
    title = next((line.text.strip(PADDING + "#/") for line in above if is_prose(line)), title)
    return Entry(puzzle=puzzle, title=title, remarks=tuple(remarks))


def split_body(lines: list[Line], remarks: list[str]) -> tuple[list[Line], list[Line], list[Line]]:
    """The words above the grid, the grid, and the words below it."""
    grid = [i for i, line in enumerate(lines) if not is_prose(line) and not is_empty(line)]
    if not grid:
        return [], [line for line in lines if line.text.strip() and not is_prose(line)], []
    first, last = grid[0], grid[-1]
    # An underline or a date belongs to the title when a blank line follows.
    for i in range(first, min(first + 3, last)):
        parted = lines[i + 1].number > lines[i].number + 1 or is_empty(lines[i + 1])
        if parted and is_heading(lines[: i + 1]):
            first = next(at for at in grid if at > i)
    start = max((i + 1 for i in range(first) if not is_empty(lines[i])), default=0)
    end = next((i for i in range(last + 1, len(lines)) if not is_empty(lines[i])), len(lines))
    if 0 < start < first and separator_of(lines[start : start + 1]):
        remarks.append(
            f"line {lines[start].number}: the empty row under the title is read as a gap; "
            "if it is a row of the board, write . in its cells"
        )
        start += 1
    return lines[:start], lines[start:end], lines[end:]


def take_size_line(body: list[Line]) -> tuple[int, int, int] | None:
    """Remove a leading size line, and return its line number and its two figures."""
    size = SIZE_LINE.fullmatch(body[0].text.strip(PADDING))
    rest = [line for line in body[1:] if line.text.strip()]
    if not size or not rest:
        return None
    a, b = int(size[1]), int(size[3])
    # A first row with two clues can look like a size, and only the rest of the grid can tell.
    could_be_row = len(size[1] + size[3]) == 2 and (size[2] not in "x×" or "x" in rest[0].text)
    if size[2] == " " and not could_be_row and all(re.fullmatch("[0-9 ]+", t) for _, t in rest):
        could_be_row = len(body[0].text) == len(rest[0].text)
    if could_be_row:
        try:
            rows = cut([body[0], *rest], [])
        except LineError:
            rows = []
        if len({len(row.cells) for row in rows}) == 1:
            shape = {len(rest), len(rows[0].cells)}
            if shape != {a, b} or not all(rows[0].cells[:2]) or len(size[1] + size[3]) > 2:
                if all(cell in NO_CLUE or len(cell) < 2 for cell in rows[0].cells):
                    return None
            elif not any(" " in text.strip() for _, text in rest) or size[2] == " ":
                raise LineError(
                    body[0].number,
                    "this can be read two ways: as the size, or as the first row; "
                    f"write a size as {b}x{a}, or the rows with . for no clue and no separators",
                )
    require_size(body[0].number, a, b)
    return body.pop(0).number, a, b


def without_blank_lines(body: list[Line], comments: set[int]) -> list[Line]:
    spaces_are_cells = all(re.fullmatch("[0-9 ]*", line.text) for line in body)
    if separator_of(body) == "\t":
        body = [line for line in body if line.text.strip(" ")]
    elif spaces_are_cells and any(" " in line.text and line.text.strip() for line in body):
        width = max(len(line.text.rstrip()) for line in body)
        body = [line for line in body if len(line.text) >= width or line.text.strip()]
    else:
        body = [line for line in body if line.text.strip()]
    gaps = [
        [n for n in range(a.number + 1, min(b.number, a.number + 99)) if n not in comments]
        for a, b in zip(body, body[1:], strict=False)
    ]
    double_spaced = len(gaps) > 1 and all(gaps)
    if any(gaps) and not double_spaced:
        raise LineError(
            next(gap[0] for gap in gaps if gap),
            "a blank line inside a grid can be read two ways: to begin another puzzle, put a line "
            "naming its kind here; for a row with no clues, write . in each cell",
        )
    return body


def without_labels(rows: list[Row], remarks: list[str]) -> list[Row]:
    """Drop the column and row labels that a spreadsheet or a data frame writes."""
    top, left = list(rows[0].cells), [row.cells[0] if row.cells else "" for row in rows[1:]]
    if len(rows) > 2 and len(top) > 2 and not isinstance(rows[0].cells, str):
        if not top[0] and is_count(top[1:]) and is_count(left):
            rows = [Row(line, cells[1:]) for line, cells in rows[1:]]
        elif is_count(top) and top[-1] not in list("01234"):  # More than a corner can hold.
            rows = rows[1:]
        else:
            if is_count(top) and top[0] == "0":
                remarks.append(f"line {rows[0].line}: read as clues; delete it if it is a header")
            return rows
        remarks.append(f"line {rows[0].line - 1}: read as labels, not as clues")
    return rows


def is_count(cells: list[str]) -> bool:
    places = range(len(cells))
    return cells in (
        [str(i) for i in places],
        [str(i + 1) for i in places],
        [chr(65 + i) for i in places],
    )


def refuse_if_row(words: Line, body: list[Line], rows: list[Row]) -> None:
    """A spoilt first or last row must not pass for a title."""
    packed = isinstance(rows[0].cells, str)
    separator = separator_of(body)
    cells = words.text.strip() if packed else words.text.split(separator)
    marks = [cell.strip().lower() for cell in cells if cell.strip()]
    good = sum(mark.isdigit() or mark in NO_CLUE or mark in PATH_MARKS for mark in marks)
    touching = words.number in (body[0].number - 1, body[-1].number + 1)
    if touching and is_prose(words) and len(cells) == len(rows[0].cells) and 2 * good > len(marks):
        word = re.findall(r"[^\W\d_]{2,}", words.text)[0]
        raise LineError(words.number, f"stray letters {word[:20]!r} in a row of the grid")


def empty_edges(rows: list[Row]) -> list[str]:
    edges = {
        "first row": (rows[0].line, rows[0].cells),
        "last row": (rows[-1].line, rows[-1].cells),
        "first column": (rows[0].line, [row.cells[0] for row in rows]),
        "last column": (rows[0].line, [row.cells[-1] for row in rows]),
    }
    return [
        f"line {line}: the empty {edge} is read as part of the board; delete it if it is a margin"
        for edge, (line, cells) in edges.items()
        if not any(cells)
    ]
