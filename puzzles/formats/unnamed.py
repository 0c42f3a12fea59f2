"""Tells the kind of a grid that names none, from its cells alone and whatever its layout."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from ...solvers.problem import Problem
from ...solvers.states import Status
from ..board.board import Board
from ..board.rows import LineError, Row
from ..guessing.sheet import Sheet
from ..guessing.tables import table_in
from ..kinds import GRAPH, GRID_WITH_A_START, PLAIN_GRID, built_in
from .boards import Found, boards_in, status_of
from .sudoku import clashes_in, one_a_line, refuse_a_spoilt_sudoku, sudokus_in

# The kinds whose boards may be just digits and blanks too.
RIVALS = """hitori slitherlink nurikabe shikaku hashi kuromasu numberlink fillomino starbattle lits
    heyawake jigsaw skyscrapers""".split()
# A smaller board may fit another kind by chance, and a larger is not solved just to read it.
RIVALLED_CELLS = range(25, 2501)
# A sound Sudoku gives this share of its cells, and no Mosaic has as many clues with none repeated.
SURE_SHARE, FEWEST_GIVENS = 0.2, 8
# One wrong given may clash in its row, its column and its box.
MOST_CLASHES = 3
# The boards of a file that tell the kind of them all.
SAMPLE = 9


def guessed(sheet: Sheet) -> list[Found]:
    if is_collection(sheet):
        return list(sudokus_in(sheet))
    try:
        plain = list(boards_in(sheet, plain_grid))
    except LineError as error:
        if sudokus := as_sudokus(sheet, None):
            return sudokus
        raise error from None
    grid = plain[0].puzzle
    if grid.kind != PLAIN_GRID or not isinstance(grid, Board):
        return plain
    return (could_be_sudoku(grid) and as_sudokus(sheet, grid)) or list(map(likeliest, plain))


def could_be_sudoku(grid: Board) -> bool:
    """A first look, which spares most Mosaics a second reading. A small Sudoku may not clash."""
    if grid.width == grid.height < 9:
        givens = [(r, digit) for (r, _), digit in grid.clues.items() if digit]
        return len(givens) == len(set(givens))
    return min(grid.width, grid.height) < 13 or grid.width == 81


def is_collection(sheet: Sheet) -> bool:
    """Whether its first lines are each surely a Sudoku, so that no other reading need be tried."""
    try:
        boards = [found.puzzle for found in islice(one_a_line(sheet), SAMPLE)]
    except LineError:
        return False
    is_enough = len(boards) == SAMPLE or {getattr(board, "width", 0) for board in boards} == {9}
    return is_enough and all(map(is_sure, boards))


def is_sure(board: Problem) -> bool:
    assert isinstance(board, Board)
    return len(board.clues) >= SURE_SHARE * board.width**2 and not clashes_in(board)


def plain_grid(sheet: Sheet) -> list[Problem]:
    table = table_in(sheet, built_in(PLAIN_GRID).layout)
    refuse_a_graph(table.rows)
    has_start = any("S" in cells or "s" in cells for _, cells in table.rows)
    family = built_in(GRID_WITH_A_START if has_start else PLAIN_GRID)
    try:
        return [family.from_table(table, sheet)]
    except LineError as error:
        advice = f"no kind is named, so if this is no {family.title}, give --kind"
        raise LineError(error.line, f"{error}; {advice}") from None


def as_sudokus(sheet: Sheet, plain: Problem | None) -> list[Found]:
    """The boards, if the first few are likelier Sudoku than the plain grid that they also make."""
    boards: Iterator[Found] = iter(())
    sample: list[Found] = []
    try:
        sample.extend(islice(boards := sudokus_in(sheet), SAMPLE))
    except LineError:
        if sample and are_sudokus(sample, plain):
            raise
        return []
    return list(chain(sample, boards)) if sample and are_sudokus(sample, plain) else []


def are_sudokus(sample: list[Found], plain: Problem | None) -> bool:
    boards = [puzzle for puzzle, _ in sample if isinstance(puzzle, Board)]
    givens = sum(len(board.clues) for board in boards) / len(boards)
    clashes = sum(map(clashes_in, boards)) / len(boards)
    if (side := boards[0].width) in (4, 6, 8):
        is_sound = not clashes and status_of(boards[0]) == Status.UNIQUE
        return is_sound and not (plain and status_of(plain) == Status.UNIQUE)
    if side not in (9, 10, 12, 16, 25):
        return False
    if givens < SURE_SHARE * side**2:
        may_be = side == 9 and givens >= FEWEST_GIVENS and not clashes
    elif clashes:
        may_be = clashes <= MOST_CLASHES
    else:
        return True
    if not (may_be and plain):
        return may_be
    return status_of(plain) == Status.UNSOLVABLE and not sound_rivals(plain)


def rows_of(plain: Problem) -> list[str]:
    return str(plain).split("\n")[1:]


def sound_rivals(plain: Problem) -> list[Problem]:
    """The same marks as each other kind in which they have just one answer."""
    sound, rows = [], [Row(1, row) for row in rows_of(plain)]
    for kind in RIVALS:
        with suppress(LineError):
            (rival,) = built_in(kind).read(trial := Sheet(1, rows=rows))
            if not trial.remarks and status_of(rival) == Status.UNIQUE:
                sound.append(rival)
    return sound


def likeliest(found: Found) -> Found:
    """A plain grid with no answer was the wrong guess, if as another kind it has just one."""
    grid, sheet = found
    if not isinstance(grid, Board) or grid.width * grid.height not in RIVALLED_CELLS:
        return found
    if grid.kind != PLAIN_GRID or status_of(grid) != Status.UNSOLVABLE:
        return found
    if not (sound := sound_rivals(grid)):
        refuse_a_spoilt_sudoku(rows_of(grid), sheet.line)
        sheet.remarks.append(
            f"line {sheet.line}: no kind is named, and as {PLAIN_GRID} this has no answer; "
            "if it is of another kind, give --kind"
        )
        return found
    kinds = " or ".join(rival.kind for rival in sound)
    if sound[1:]:
        cause = f"this has no answer as {PLAIN_GRID}, and has one as {kinds}"
        raise LineError(sheet.line, f"{cause}; say which with --kind")
    sheet.remarks.append(
        f"line {sheet.line}: no kind is named, and this is read as {kinds}, since as that it has "
        f"one answer and as {PLAIN_GRID} none"
    )
    return Found(sound[0], replace(sheet, marks=""))


def refuse_a_graph(rows: list[Row]) -> None:
    """A list of edges or a matrix of them is a grid of digits too, though never a solvable one."""
    if len(rows) < 3 or not all(cell.isdigit() for row in rows for cell in row.cells):
        return
    grid = [tuple(row.cells) for row in rows]
    if {len(row) for row in grid} == {2} and all(a != b for a, b in grid):
        degrees = list(Counter(vertex for edge in grid for vertex in edge).values())
    elif grid == list(zip(*grid, strict=False)) and all(
        row[n] == "0" and max(row) == "1" for n, row in enumerate(grid)
    ):
        degrees = [row.count("1") for row in grid]
    else:
        return
    if 2 * degrees.count(1) < len(degrees):
        advice = f"give --kind {GRAPH} or --kind {PLAIN_GRID}"
        raise LineError(
            rows[0].line, f"this can be read two ways, as a graph or as a grid; {advice}"
        )
