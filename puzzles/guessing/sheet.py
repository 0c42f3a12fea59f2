"""The part of a file that holds one puzzle, and the kinds of line in it."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from ..board.board import MAX_SIDE
from ..board.layers import Clue, Listed
from ..board.rows import Line, LineError, Row, require_size
from ..board.tokens import NO_CLUE_WORDS

# What the user asked of the reader, such as the start of a graph.
Options = Mapping[str, int | None]
# Of the text of one board.
MOST_LINES, LONGEST_LINE = 5 * MAX_SIDE, 40 * MAX_SIDE
PADDING = " \t,;|\"'"
# A byte that is not UTF-8 comes as a surrogate. Those here are Windows' dashes, space and dots.
LOOKALIKES = str.maketrans(
    "\u2010\u2011\u2013\u2014\u2212“”\udc96\udc97\udca0\udcb7\udc95\udcd7\udc85",
    '-----""-- ·•×…',
    "\u200b\u2060\f",
)
BOX_LINES = dict.fromkeys(range(0x2500, 0x2580), ord("+"))
BOX_LINES |= str.maketrans("│┃║┆┊╎─━═┄┈╌", "||||||------")
# A colour such as #ffccaa is no word.
WORD = re.compile(r"(?P<colour>#[0-9a-fA-F]{6}\b)|(?:[^\W\d_]|[\udcc0-\udcff]){2,}")
SENTENCE = re.compile(r"[A-Z][a-z]{2}|[a-z]{2} [a-z]{2}|[^\W\d_]{3}[ :#]+[0-9]+\W*$")
COMMENT = re.compile(r"\s*\"?(#|//|%)")
RULER = re.compile(r"\s*([+|](?=[-=+|: ]*[-=]{3})[-=+|: ]*+|-*\+[-+]+\+-*|`{3}\w*|sep=.|//)\s*")


class BlankLine(LineError):
    def __init__(self, line: int) -> None:
        super().__init__(
            line,
            "a blank line inside a grid can be read two ways: to begin another puzzle, put a line "
            "naming its kind here; for a row with no clues, write . in each cell",
        )


class Written(NamedTuple):
    """A listed clue, with its line and the layer that it is for."""

    line: int
    layer: Listed
    clue: Clue


@dataclass
class Sheet:
    """Text that begins at line `first` or, from JSON, rows that are already cut into cells."""

    line: int
    text: str = ""
    first: int = 1
    rows: list[Row] | None = None
    # Whether a line names its kind, and the numbers after that, as in `stitches 2`.
    is_named: bool = False
    numbers: tuple[int, ...] = ()
    options: Options = field(default_factory=dict)
    # What the reader found, and the choices that it had to make.
    title: str = ""
    remarks: list[str] = field(default_factory=list)
    marks: str = ""
    claimed: object = None
    # Whether it says its size; and that each label is one room.
    is_sized: bool = False
    has_whole_labels: bool = False
    # The clues of the blocks that followed its rows.
    written: Sequence[Written] = ()

    def each_line(self) -> Iterator[Line]:
        number, counted = self.first, 0
        for found in re.finditer("[^\n]+", self.text):
            number, counted = number + self.text.count("\n", counted, found.start()), found.start()
            yield Line(number, found[0])

    @property
    def lines(self) -> list[Line]:
        """Raises LineError if there are too many for a board, before the rest are looked at."""
        lines = list(islice(self.each_line(), MOST_LINES + 1))
        for at, line in enumerate(lines):
            if at == MOST_LINES or len(line.text) > LONGEST_LINE:
                require_size(line.number, MAX_SIDE + 1, 1)
        return lines


def is_empty(line: Line) -> bool:
    return not line.text.strip(PADDING + "\xa0")


def has_words(text: str, letters: str = "") -> bool:
    """Runs of S and x, or of a layer's own letters, are marks of a packed row."""
    if text.isascii() and text.lower() == text.upper():
        return False
    words = (found[0].lower() for found in WORD.finditer(text) if not found["colour"])
    return any(word not in NO_CLUE_WORDS and word.strip("sx" + letters) for word in words)


def is_prose(line: Line, letters: str = "") -> bool:
    return has_words(line.text, letters) or line.text.lstrip().startswith("%")


def is_sentence(line: Line) -> bool:
    """Words that could be no row, even of a board in letters."""
    return bool(SENTENCE.search(line.text)) and is_prose(line)


def without_comment(line: Line, letters: str = "") -> Line:
    """A row with words after it, behind a comment mark, loses those."""
    if not any(sign in line.text for sign in "#/%"):
        return line
    words = (found for found in WORD.finditer(line.text) if has_words(found[0], letters))
    before = line.text[: next((word.start() for word in words), 0)]
    row = re.match(r"(.*)(?:(?<=[\s0-9])#|//|%)", before)
    return Line(line.number, row[1].rstrip()) if row and row[1].strip(' \t#/%"') else line


def tidy(line: Line) -> Line:
    if line.text.isascii() and "\f" not in line.text:
        return line
    text = line.text.translate(LOOKALIKES).translate(BOX_LINES)
    return Line(line.number, unicodedata.normalize("NFKC", text))


def is_heading(lines: list[Line]) -> bool:
    """A title with at most a date or an underline."""
    written = [line for line in lines if not is_empty(line)]
    others = [line.text.strip(PADDING) for line in written if not is_prose(line)]
    return len(others) < len(written) and all(
        re.fullmatch(r"-{3,}|={3,}|\d{1,4}[-/.]\d\d?[-/.]\d{1,4}", text) for text in others
    )
