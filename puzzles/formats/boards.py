"""The boards in a text: one, or several with blank lines, rules or headings between them."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ...solvers.jobs import check
from ...solvers.problem import Problem
from ...solvers.registry import own_backend
from ...solvers.states import Status
from ..board.board import GridPuzzle
from ..board.layout import Shapeless
from ..board.rows import Line, LineError
from ..family import Family
from ..guessing.sheet import COMMENT, MOST_LINES, BlankLine, Sheet, is_prose, is_sentence

Reader = Callable[[Sheet], Iterable[Problem]]
# A board may itself be in blocks: its size, its grids, and the bands of a Sudoku.
MOST_BLOCKS = 7
RULE = re.compile(r"(?m)^ *={3,} *$")
PROGRAM = re.compile(r"(?m)\w *= *[\[{(]|\w\([\w ,.]+[)\[]\.?$|^ *[\[{][0-9][0-9, ]+[\]}],? *$")


class Found(NamedTuple):
    """A puzzle, and its own part of the text with what was learnt in reading it."""

    puzzle: Problem
    sheet: Sheet


def boards_of(family: Family, sheet: Sheet) -> Iterator[Found]:
    try:
        if family.layout.listed:
            # Its blocks would pass for the headings of further boards.
            yield from (Found(puzzle, sheet) for puzzle in family.read(sheet))
        else:
            yield from boards_in(sheet, family.read)
    except Shapeless as error:
        lines = [line.strip() for line in family.example.strip().splitlines()[:14]]
        shown = f"; expected a layout like {' / '.join(lines)}" if lines else ""
        raise LineError(error.line, f"{error}{shown}") from None


def boards_in(sheet: Sheet, read: Reader) -> Iterator[Found]:
    whole = replace(sheet, remarks=[])
    try:
        return iter([Found(puzzle, whole) for puzzle in read(whole)])
    except LineError as refusal:
        refuse_a_program(sheet)
        return each_board(replace(sheet, text=RULE.sub("", sheet.text)), read, refusal)


def refuse_a_program(sheet: Sheet) -> None:
    if found := PROGRAM.search(sheet.text, 0, 2000):
        line = sheet.first + sheet.text.count("\n", 0, found.start())
        raise Shapeless(line, "this is source code or a solver's data; give just the rows, or JSON")


def block_starts(sheet: Sheet) -> Iterator[tuple[int, int]]:
    """The offset and line of each group of rows, with the words above it."""
    start: tuple[int, int] | None = 0, sheet.first
    rows, line = 0, Line(0, "")
    for number, found in enumerate(re.finditer("(?m)^.*", sheet.text), sheet.first):
        above, line = line, Line(number, found[0][:200])
        # Spaces as wide as the row above are a row with no clue.
        is_gap = not line.text.strip(" ") and (not line.text or len(line.text) != len(above.text))
        is_comment = COMMENT.match(line.text) and is_prose(line)
        if is_gap or is_comment or is_sentence(line):
            start = start or (found.start(), number)
        elif start:
            yield start
            start, rows = None, 1
        elif (rows := rows + 1) > MOST_LINES:
            return


def each_board(sheet: Sheet, read: Reader, refusal: LineError) -> Iterator[Found]:
    """Each takes as many blocks as the one before, or else as few as it can."""
    starts = [*block_starts(sheet), (len(sheet.text), 0)]
    if len(starts) < 3:
        raise refusal

    def tried(first: int, last: int) -> Found | LineError:
        (start, line), (end, _) = starts[first], starts[last]
        part = replace(sheet, text=sheet.text[start:end], first=line, title="", remarks=[])
        part.line = line if first else sheet.line
        try:
            return one_board(part, read, "" if first else sheet.title)
        except LineError as error:
            return error

    at = usual = 0
    while left := min(len(starts) - 1 - at, MOST_BLOCKS):
        errors = {}
        for taken in sorted(range(1, left + 1), key=lambda taken: taken != usual):
            if isinstance(board := tried(at, at + taken), Found):
                break
            errors[taken] = board
        else:
            if usual:
                raise errors.get(usual, errors[1])
            # If the next block is a board, the fault is in the first, and not in their parting.
            is_parting = isinstance(errors[1], BlankLine) or isinstance(tried(1, 2), LineError)
            raise refusal if is_parting else errors[1]
        yield board
        usual, at = taken, at + taken


def one_board(part: Sheet, read: Reader, title: str) -> Found:
    """Rows that a blank line parts from others are a board only if something marks them as one."""
    puzzle, *others = read(part)
    if others or not isinstance(puzzle, GridPuzzle):
        raise BlankLine(part.first)
    # Where spaces stand for cells, a few clues make a small square by chance.
    is_square = puzzle.width == puzzle.height > (2 if "  " in part.text else 1)
    if not (part.is_sized or (part.title and puzzle.height > 1) or is_square):
        raise BlankLine(part.first)
    part.title = part.title or title
    return Found(puzzle, part)


def status_of(puzzle: Problem) -> Status:
    """A quick verdict, to tell which of two readings was meant."""
    return check(puzzle, own_backend("propagation"), timeout=1).status
