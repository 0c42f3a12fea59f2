"""Tells the words around a grid from the grid, so that no row passes for a title."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..board.layout import Layout, Shapeless
from ..board.rows import Line, LineError
from ..board.tokens import NUMBER
from .cutting import is_blank, separator_of
from .sheet import (
    COMMENT,
    RULER,
    WORD,
    Sheet,
    is_empty,
    is_heading,
    is_prose,
    is_sentence,
    tidy,
    without_comment,
)
from .spelling import takes_letters

ROW_LABEL = re.compile(r"(?i)\s*((row|r|line)\s*[0-9]+\s*[:.)=]?|[^\W\d]\w*\s*[:=])")
PLAIN_WORDS = re.compile(r"[A-Z][a-z]{2}|^\s*(#|//|%) +[^\W\d_]{2}")
SHEET_ERROR = re.compile(r"#(REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|ERROR!)")
MARKDOWN_RULER = re.compile(r"\s*\|(:?-+:?\|)+\s*")
FRAME = re.compile(r"(?=.*[-=_]{3}|.*-\+-|.*[-=] [-=] )[-=_+|:*.,'`/\\ ]+")
# A line of a drawing in which some walls are there and some are not.
WALLS = re.compile(r"\s*(?=.*\+ +\+)(\+(-+| +))+\+\s*")


class Parts(NamedTuple):
    above: list[Line]
    body: list[Line]
    below: list[Line]
    # The numbers of the comments and rulers, which leave no gap.
    passed: set[int]


def parts_of(sheet: Sheet, layout: Layout) -> Parts:
    letters = "".join(layer.token.letters for layer in layout.layers if layer.has_clues).lower()
    lines = sheet.lines
    for number, text in lines:
        if error := SHEET_ERROR.search(text):
            raise LineError(number, f"{error[0]} is a spreadsheet's error, where a cell should be")
        if layout.has_rooms and WALLS.fullmatch(text):
            raise Shapeless(number, "the rooms are drawn with walls, and each cell needs a label")
    lines = [tidy(without_comment(line, letters)) for line in lines]
    if layout.is_square:
        lines = [Line(number, text.replace("!", "|")) for number, text in lines]
    rulers = rulers_in(lines, layout)
    lines = [line for line in lines if line.number not in rulers]
    words = {line for line in lines if is_prose(line, letters)}
    if words and any(takes_letters(layer, layout) for layer in layout.layers):
        words -= rows_in_letters(lines, layout)
    comments = {line for line in lines if is_comment(line, line in words, layout)}
    words |= comments
    rows = [at for at, line in enumerate(lines) if not (is_empty(line) or line in words)]
    while rows[1:] and is_of_the_title(lines, rows[0], layout):
        words.add(lines[rows.pop(0)])
    first, last = (rows[0], rows[-1]) if rows else (len(lines), len(lines))
    start = max((at + 1 for at in range(first) if lines[at] in words), default=0)
    end = next((at for at in range(last, len(lines)) if lines[at] in words), len(lines))
    body = [line for line in lines[start:end] if line not in comments]
    for line in filter(words.__contains__, body):
        raise word_in_a_row(line)
    return Parts(lines[:start], body, lines[end:], rulers | {line.number for line in comments})


def is_of_the_title(lines: list[Line], at: int, layout: Layout) -> bool:
    """An underline or a date is, unless it could be the first row."""
    line, after = lines[at : at + 2]
    is_parted = after.number > line.number + 1 or is_empty(after)
    could_be_row = not is_parted and (layout.is_packed or line.text.startswith("-"))
    return not (could_be_row or is_prose(line)) and is_heading(lines[: at + 1])


def is_comment(line: Line, has_words: bool, layout: Layout) -> bool:
    """One with no word, such as `# 5x5`, must not be a row that begins with a black cell."""
    if has_words:
        return bool(COMMENT.match(line.text))
    if not layout.is_packed and any(layer.knows("#") for layer in layout.layers):
        return bool(re.match(r"\s*(#|//) .*[0-9]x[0-9]", line.text))
    return bool(re.match(r"\s*(#|//) .*[0-9]" + ("|#" if layout.is_square else ""), line.text))


def rulers_in(lines: list[Line], layout: Layout) -> set[int]:
    """A row of dashes with no clue is told from a frame by being like the rows that have one."""
    rulers = {
        line.number
        for before, line in pairwise([Line(0, ""), *lines])
        if RULER.fullmatch(line.text) or ("| " in before.text and MARKDOWN_RULER.match(line.text))
    }
    is_barred = 2 * sum("|" in line.text for line in lines) > len(lines)
    if layout.is_packed or not (layout.is_square or is_barred):
        return rulers
    rows = [
        each.text for each in lines if re.search(r"[^\W_]", each.text) and not is_sentence(each)
    ]
    marks, shapes = set("".join(rows)), set(map(shape_of, rows))
    for number, text in (line for line in lines if FRAME.fullmatch(line.text)):
        is_other_mark = not set(text) <= marks and (marks & set("._0*xX") or "+" in text)
        # A board with added rules may have no given at all, and so no row to be like.
        if not rows[1:] and set(text) <= set("- |") and shape_of(text).count("x") > 3:
            rulers.discard(number)
        elif is_other_mark or shape_of(text) not in shapes:
            rulers.add(number)
        elif set(text) <= marks:
            rulers.discard(number)
    return rulers


def shape_of(text: str) -> str:
    """Its bars, and its cells between them however wide."""
    words = re.findall(r"[^\s|]+", text)
    is_spaced = 2 * sum(len(word) > 2 for word in words) < len(words)
    return "".join(re.sub(r"[^\s|]+" if is_spaced else r"[^\s|]", "x", text).split())


def rows_in_letters(lines: list[Line], layout: Layout) -> set[Line]:
    """A row's letters and labels come again, in it or in other rows. A title's mostly do not."""
    lines = [line for line in lines if not is_empty(line)]
    separator = separator_of(lines)
    is_parted = 2 * sum(bool(re.search(r"\S[\s,;:]+\S", text)) for _, text in lines) >= len(lines)
    has_labels = layout.has_rooms and is_parted
    cells = {
        line: line.text.split(separator) if has_labels else re.findall(r"[^\s,;|]", line.text)
        for line in lines
    }
    usual = len(cells[middle := lines[len(lines) // 2]])
    likely = [line for line in lines if len(cells[line]) == usual or not is_sentence(line)]
    uses = Counter(cell.strip() for line in likely for cell in cells[line])

    def is_row(line: Line) -> bool:
        is_odd = len(cells[line]) != usual or line.text.istitle() or COMMENT.match(line.text)
        if not has_labels and is_odd and PLAIN_WORDS.search(line.text):
            return False
        if has_labels and is_prose(middle) and len(list(filter(None, cells[line]))) == usual:
            return True
        own = [cell.strip() for cell in cells[line] if re.search(r"[^\W\d_]|%", cell)]
        return 2 * sum(uses[cell] > 1 or own.count(cell) > 1 for cell in own) >= len(own) > 0

    return set(filter(is_row, lines))


def word_in_a_row(line: Line) -> LineError:
    word = next((found[0] for found in WORD.finditer(line.text)), line.text)
    return LineError(
        line.number,
        f"{word[:20]!r} stands among the rows, and is no mark of this kind of board; mend the row, "
        "put # before a comment, or name the right kind with --kind",
    )


def is_mark(cell: str) -> bool:
    return is_blank(cell) or cell.lower() in (*"s#█■",) or bool(NUMBER.fullmatch(cell))


def refuse_if_row(words: Line, grid: Sequence[Line], width: int) -> None:
    """A spoilt first or last row must not pass for a title or a footer."""
    separator = separator_of(grid)
    is_packed = not separator and len(grid[-1].text.split()) < width

    def cells_of(text: str) -> list[str]:
        return [cell.strip() for cell in (text.strip() if is_packed else text.split(separator))]

    # A whole row, with a label before it or words after it.
    for cells in (
        cells_of(text)[:width] for text in (words.text, ROW_LABEL.sub("", words.text, 1))
    ):
        if len(cells) == width > 1 and any(cells) and all(map(is_mark, cells)):
            if not (is_packed and "".join(cells).isalpha()):
                raise word_in_a_row(words)
    cells, is_above = cells_of(words.text), words.number < grid[0].number
    gap = grid[0].number - words.number if is_above else words.number - grid[-1].number
    if len(cells) == width and gap <= (grid[1].number - grid[0].number if grid[1:] else 1):
        filled = [cell for cell in cells if cell]
        marks = sum(is_mark(cell) and not (is_packed and cell.isalpha()) for cell in filled)
        repeats = len(set(filled)) < (min(3, len(filled)) if is_packed else len(filled))
        is_title = is_above and filled[0][0].isupper() and 2 * marks <= len(filled)
        if repeats or (marks and not is_title):
            raise word_in_a_row(words)
