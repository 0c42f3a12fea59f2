"""The next thing to tell a player, from the same steps as ``explain``."""

from typing import NamedTuple

from ....solvers.interface import Backend, Run
from ....solvers.jobs import first_two
from ...board import Cell
from ...plain_text import cell_name
from . import Mosaic
from .steps import Solver
from .wording import in_words


class Hint(NamedTuple):
    cell: Cell
    text: str


def next_hint(puzzle: Mosaic, marks: dict[Cell, str], solver: Backend, run: Run) -> Hint | None:
    """A wrong mark, or else the simplest deduction. `marks` are ``#`` and ``.``."""
    answer, *rivals = first_two(puzzle, solver, run)
    if rivals:
        # The player may be heading for another answer, so only what logic forces can be wrong.
        steps = list(Solver(puzzle, answer, run.check).logic())
        sure = {cell for step in steps for cell in step.black + step.white}
        marks = {cell: mark for cell, mark in marks.items() if cell in sure}
    for (r, c), mark in sorted(marks.items()):
        if mark != answer[r][c]:
            return Hint((r, c), f"The mark at {cell_name((r, c))} is wrong.")
    solving = Solver(puzzle, answer, run.check, marks)
    if step := next(solving.logic() if rivals else solving.steps(), None):
        black = {cell for cell, mark in marks.items() if mark == "#"}
        focus = step.clues[0] if step.rule == "single" else min(step.black + step.white)
        return Hint(focus, in_words(puzzle, step, black))
    return None
