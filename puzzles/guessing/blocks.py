"""The blocks after a board's rows: a rule's name, and then a line for each of its clues."""

import re
from collections.abc import Iterator, Sequence

from ..board.layers import Clue, Listed
from ..board.layout import Layout
from ..board.rows import Line, LineError
from .sheet import COMMENT, PADDING, RULER, Sheet, Written, is_empty, tidy

CELL = re.compile(r"r([0-9]{1,4})c([0-9]{1,4})")
CELLS = re.compile(rf"(?:{CELL.pattern})+")
NUMBER = re.compile(r"([0-9]{1,6})(?:\.0+)?")
# A dash or an arrow parts two cells, and is a stray anywhere else.
PARTING = re.compile(r"""(?<=[0-9]) *(?:-+>?|→) *(?=r)|[\s,;:|"'()\[\]]+""")
MOST_CLUES, MOST_CELLS = 2000, 200


def clue_in(line: Line) -> Clue:
    cells, words, numbers = list[tuple[int, int]](), [], []
    for word in filter(None, PARTING.split(line.text.lower())):
        if CELLS.fullmatch(word):
            cells += [(int(r) - 1, int(c) - 1) for r, c in CELL.findall(word)]
        elif number := NUMBER.fullmatch(word):
            numbers.append(int(number[1]))
        elif word.isalpha():
            words.append(word)
        else:
            raise LineError(line.number, f"{word[:20]!r} is no cell such as r1c2, nor a number")
    return Clue(tuple(cells), " ".join(words), tuple(numbers))


def bare(line: Line) -> Line:
    """Without a comment."""
    text = "" if COMMENT.match(line.text) else re.split(r"\s(?:#|//|%)", line.text)[0]
    return tidy(Line(line.number, "" if RULER.fullmatch(text) else text))


def take_blocks(sheet: Sheet, layout: Layout) -> list[Written]:
    """All from the first heading on is taken from the sheet."""
    names = "|".join(re.escape(layer.heading) for layer in layout.listed)
    if not (names and (first := re.search(rf"""(?im)^[ \t"'\[]*({names})\b""", sheet.text))):
        return []
    number = sheet.first + sheet.text.count("\n", 0, first.start())
    blocks, sheet.text = Sheet(0, sheet.text[first.start() :], number), sheet.text[: first.start()]
    return list(written_in(blocks, {layer.heading: layer for layer in layout.listed}))


def written_in(blocks: Sheet, layers: dict[str, Listed]) -> Iterator[Written]:
    """A clue may stand on its heading's line."""
    for line in filter(lambda line: not is_empty(line), map(bare, blocks.lines)):
        heading = re.match(r"""[ \t"'\[]*(\w*)[\]:]*""", line.text)
        assert heading
        if heading[1].lower() in layers:
            layer, line = layers[heading[1].lower()], Line(line.number, line.text[heading.end() :])
        if line.text.strip(PADDING):
            yield Written(line.number, layer, clue_in(line))


def require_few(written: Sequence[Written]) -> None:
    for number, (line, _, clue) in enumerate(written, 1):
        if number > MOST_CLUES or max(len(clue.cells), len(clue.numbers)) > MOST_CELLS:
            limits = f"{MOST_CLUES:,} listed clues, each of {MOST_CELLS} cells"
            raise LineError(line, f"the puzzle is over the limit of {limits}")
