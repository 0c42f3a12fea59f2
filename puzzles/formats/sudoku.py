"""What only Sudoku's files have: a puzzle on one line, and its solution after it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from math import isqrt

from ..board.board import Board, cut_rows
from ..board.places import Cell, boxes
from ..board.rows import Line, LineError, Row
from ..guessing.sheet import COMMENT, Sheet, is_prose
from ..kinds import SUDOKU, find_family
from .boards import Found, boards_of

CELLS = r"[-0-9._*xX?]{81}|[-0-9A-Pa-p._]{256}"
# A name may come before the cells; and after them a solution, a rating or a name.
ONE_LINE = re.compile(rf"""(?:[^\n]{{0,40}}?[\s,;:"'])??({CELLS})(?:["'\s,;:#|](.*))?""")
FULL_GRID = re.compile("[1-9]{81}")
FURTHER_GRID = re.compile(r"(?<![\w.])[-0-9._*]{81}(?![\w.])")
SEPARATED = re.compile(r"[-0-9._]?(?:([,;\t ]) ?[-0-9._]?)(?:\1 ?[-0-9._]?){79}")
ROW = re.compile(r"\s*[-0-9._]([ ,\t]?[-0-9._]){8}\s*")
GIVENS = {str(digit): digit for digit in range(1, 10)}
MANY_GIVENS = 20
BAND = re.compile(r"[-=_*\s]*")


def sudokus_in(sheet: Sheet) -> Iterator[Found]:
    if sheet.rows and len(sheet.rows[0].cells) == 81:
        texts = ("".join(cell or "." for cell in row.cells) for row in sheet.rows)
        sheet = replace(sheet, text="\n".join(texts), first=sheet.line, rows=None)
    lines = sheet.text[:20_000].split("\n")
    if any(len(text) > 79 and cells_in(text) for text in lines):
        return with_solutions(one_a_line(sheet))
    family = find_family(SUDOKU)
    return with_solutions(found for part in stacked(sheet) for found in boards_of(family, part))


def stacked(sheet: Sheet) -> Iterator[Sheet]:
    """Some collections have nothing between one board and the next."""
    lines = sheet.text.strip("\n").split("\n")
    if len(lines) < 18 or len(lines) % 9 or not all(map(ROW.fullmatch, lines)):
        yield sheet
        return
    first = next(sheet.each_line()).number
    for at in range(0, len(lines), 9):
        yield replace(sheet, line=first + at, first=first + at, text="\n".join(lines[at : at + 9]))


def cells_in(text: str) -> tuple[str, str] | None:
    """The cells of a puzzle that is on one line, and what follows them."""
    if BAND.fullmatch(text):
        return None
    if found := ONE_LINE.fullmatch(text):
        return found[1], found[2] or ""
    if found := SEPARATED.fullmatch(text.strip(" ")):
        return "".join(cell.strip() or "." for cell in found[0].split(found[1])), ""
    return None


def one_a_line(sheet: Sheet) -> Iterator[Found]:
    family = find_family(SUDOKU)
    name = family.layout.layers[0].name
    for line, cells, solution in puzzles_by_line(sheet):
        part = Sheet(line, title=sheet.title, claimed=solution)
        # Collections are large, so the usual marks skip the search for a spelling.
        if len(cells) == 81 and not cells.strip("123456789" + ("." if "." in cells else "0")):
            yield Found(family.board(family, 9, 9, {name: tuple(map(GIVENS.get, cells))}), part)
        else:
            part.rows = [Row(line, row) for row in cut_rows(cells, isqrt(len(cells)))]
            yield Found(next(family.read(part)), part)


def puzzles_by_line(sheet: Sheet) -> Iterator[tuple[int, str, object]]:
    """The line and cells of each, and any full grid that stands before or after it on its line."""
    for line in sheet.each_line():
        if not (found := cells_in(line.text)):
            refuse_unless_words(line)
            continue
        grids = [found[0], *FURTHER_GRID.findall(found[1])]
        full = list(filter(FULL_GRID.fullmatch, grids)) if grids[1:] else []
        puzzles = [grid for grid in grids if grid not in full] or grids[:1]
        solution = cut_rows(tuple(map(int, full[-1])), 9) if full and not puzzles[1:] else None
        for cells in puzzles:
            yield line.number, cells, solution


def refuse_unless_words(line: Line) -> None:
    run = max(map(len, re.findall("[-0-9._*]*", line.text)))
    is_words = COMMENT.match(line.text) or (is_prose(line) and run < 30)
    # Some collections begin with their number of puzzles.
    if not (is_words or BAND.fullmatch(line.text) or (line.number == 1 and run < 9)):
        cause = "a Sudoku on one line is 81 digits or dots"
        raise LineError(line.number, f"{cause}, and this line has {run} together")


def with_solutions(boards: Iterable[Found]) -> Iterator[Found]:
    """A full grid that has the givens of the puzzle before it is that one's solution."""
    last: Found | None = None
    givens: Sequence[object] = ()
    for found in boards:
        board = found.puzzle
        assert isinstance(board, Board)
        cells = board.in_cells
        if last and None not in cells and not last.sheet.claimed and solves(cells, givens):
            last.sheet.claimed = cut_rows(cells, board.width)
        else:
            last, givens = found, cells
            yield found


def solves(full: Sequence[object], givens: Sequence[object]) -> bool:
    if len(full) != len(givens) or None not in givens:
        return False
    return all(given in (None, digit) for digit, given in zip(full, givens, strict=True))


def refuse_a_spoilt_sudoku(rows: Sequence[str], line: int) -> None:
    """For a grid of digits and dots that has no answer as another kind."""
    width, height = len(rows[0]), len(rows)
    if height == 1 and 72 <= width <= 90:
        cause = f"a Sudoku on one line is 81 digits or dots, and this has {width}"
    elif {width, height} in ({8, 9}, {9, 10}) and has_no_repeats(rows):
        cause = f"a Sudoku has 9 rows of 9 cells, and this has {height} of {width}"
    elif width == height == 9 and has_no_repeats(rows) and set(".0") <= set("".join(rows)):
        cause = "this seems a Sudoku, but it has both 0 and another mark for a cell with no clue"
    else:
        return
    raise LineError(line, f"{cause}; if it is of another kind, give --kind")


def has_no_repeats(rows: Sequence[str]) -> bool:
    """Whether there are many givens, and at most one row has a digit twice."""
    givens = [re.findall("[1-9]", row) for row in rows]
    repeating = sum(len(set(row)) < len(row) for row in givens)
    return repeating < 2 and sum(map(len, givens)) >= MANY_GIVENS


def clashes_in(board: Board) -> int:
    """How many givens repeat one in their row, column or box."""
    houses = houses_at(board.width)
    held = [(house, clue) for cell, clue in board.clues.items() for house in houses[cell]]
    return len(held) - len(set(held))


@cache
def houses_at(side: int) -> dict[Cell, tuple[int, int, int]]:
    """The numbers of each cell's row, column and box."""
    numbered = enumerate(boxes(side), 2 * side)
    return {(r, c): (r, side + c, number) for number, box in numbered for r, c in box}
