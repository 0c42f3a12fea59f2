"""How the cells of a listed clue may lie."""

from collections.abc import Sequence
from enum import Enum
from itertools import pairwise

from ...board.board import Board
from ...board.layers import rc
from ...board.places import Cell


class Form(Enum):
    """How the cells of a listed clue lie: ``Form.LINE``, ``CELL``, ``PAIR``, ``SQUARE``,
    ``REGION``, ``TWINS``, ``MARGIN``, ``SLOPE``, or ``BOARD`` for none.
    """

    BOARD = "no cell"
    CELL = "one cell"
    PAIR = "two cells that touch along an edge"
    SQUARE = "the four cells round a corner"
    LINE = "two cells or more, each beside the last or at its corner"
    REGION = "one cell or more"
    TWINS = "the cells of one shape, and then as many of the other"
    MARGIN = "one cell just outside a row or a column"
    SLOPE = "a cell just outside, and then the first cell of its diagonal"


def steps_between(one: Cell, other: Cell) -> tuple[int, int]:
    return abs(one[0] - other[0]), abs(one[1] - other[1])


def square_from(cell: Cell) -> tuple[Cell, ...]:
    r, c = cell
    return (r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)


def has_form(puzzle: Board, form: Form, cells: Sequence[Cell]) -> bool:
    steps = [steps_between(*pair) for pair in pairwise(cells)]
    match form:
        case Form.BOARD:
            return not cells
        case Form.CELL:
            return len(cells) == 1
        case Form.PAIR:
            return steps in ([(0, 1)], [(1, 0)])
        case Form.SQUARE:
            return len(cells) == 4 and {*cells} == {*square_from(min(cells))}
        case Form.LINE:
            return len(cells) > 1
        case Form.REGION:
            return bool(cells)
        case Form.TWINS:
            return bool(cells) and not len(cells) % 2
        case Form.MARGIN:
            return len(cells) == 1 and cells[0] in margins_of(puzzle)
        case Form.SLOPE:
            return steps == [(1, 1)] and not puzzle.has(cells[0])


def margins_of(puzzle: Board) -> list[Cell]:
    """The top and the left come first."""
    rows, columns = range(puzzle.height), range(puzzle.width)
    near = [*((-1, c) for c in columns), *((r, -1) for r in rows)]
    return [*near, *((len(rows), c) for c in columns), *((r, len(columns)) for r in rows)]


def gap_in(cells: Sequence[Cell]) -> str | None:
    for one, other in pairwise(cells):
        if max(steps_between(one, other)) != 1:
            return f"{rc(other)} is not next to {rc(one)}; list each cell of the line in turn"
    return None


def flaw_in(puzzle: Board, form: Form, cells: Sequence[Cell]) -> str | None:
    if not has_form(puzzle, form, cells):
        return f"give {form.value}"
    white = puzzle.family.answer.variables(puzzle)
    for cell in cells[1:] if form in (Form.MARGIN, Form.SLOPE) else cells:
        if not puzzle.has(cell):
            return f"{rc(cell)} is off the {puzzle.width}x{puzzle.height} board"
        if cell not in white:
            return f"{rc(cell)} takes no digit"
    if form == Form.REGION and len({*cells}) < len(cells):
        return f"{rc(max(cells, key=cells.count))} is there twice"
    return gap_in(cells) if form == Form.LINE else None
