"""Says why a puzzle has no solution."""

from collections.abc import Callable
from math import inf

from ..solvers.errors import OutOfBudget
from ..solvers.interface import Backend, Run
from ..solvers.jobs import backend_for, first_solution
from ..solvers.problems import Cell, Mosaic, PathPuzzle, Problem, cell_name, cut_rows
from .plain_text import listed, plural

DIAGNOSIS_SECONDS = 3.0
MOST_NAMED = 12


def why_unsolvable(
    puzzle: Problem, backend: str | Backend = "auto", seconds_left: float = inf
) -> str:
    """The reason that a puzzle, known to have no solution, has none."""
    run = Run(max(0, min(seconds_left, DIAGNOSIS_SECONDS)))
    try:
        if isinstance(puzzle, Mosaic):
            return oversized_clue(puzzle) or clash(puzzle, backend_for(puzzle, backend), run)
        return route_obstacle(puzzle, run) or "every route gets stuck before it covers the board"
    except OutOfBudget:
        return "the search ruled out every possibility, and no short reason was found in time"


def oversized_clue(puzzle: Mosaic) -> str | None:
    for r, row in enumerate(puzzle.rows):
        inner = 0 < r < puzzle.height - 1
        for c in {0, puzzle.width - 1} if inner else range(puzzle.width):
            if row[c] != "." and int(row[c]) > (size := len(puzzle.block((r, c)))):
                return (
                    f"the {row[c]} at {cell_name((r, c))} cannot be met: "
                    f"its block has only {plural(size, 'cell')}"
                )
    return None


def clash(puzzle: Mosaic, solver: Backend, run: Run) -> str:
    def clashing(cells: list[Cell]) -> bool:
        return not first_solution(around(puzzle, cells), solver, run)

    core = sorted(smallest_clash([], list(puzzle.clues), clashing))
    names = [f"the {puzzle.clues[cell]} at {cell_name(cell)}" for cell in core]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED:] = [f"{len(names) - MOST_NAMED} more"]
    return f"these clues clash, and cannot all be met: {'; '.join(names)}"


def around(puzzle: Mosaic, clues: list[Cell]) -> Mosaic:
    """The smallest part of the board that holds the blocks of these clues, and no other clue."""
    rows, columns = zip(*clues, strict=True)
    top, left = max(min(rows) - 1, 0), max(min(columns) - 1, 0)
    width = min(max(columns) + 2, puzzle.width) - left
    marks = ["."] * (width * (min(max(rows) + 2, puzzle.height) - top))
    for r, c in clues:
        marks[(r - top) * width + c - left] = puzzle.rows[r][c]
    return Mosaic(cut_rows("".join(marks), width))


def smallest_clash(
    held: list[Cell], clues: list[Cell], clashing: Callable[[list[Cell]], bool]
) -> list[Cell]:
    """Clues that clash with `held`, none of them spare: QuickXplain (Junker, 2004)."""
    if len(clues) == 1:
        return clues
    first, second = clues[: len(clues) // 2], clues[len(clues) // 2 :]
    for half in (first, second):
        if clashing(held + half):
            return smallest_clash(held, half, clashing)
    needed = smallest_clash(held + first, second, clashing)
    return needed + smallest_clash(held + needed, first, clashing)


def cut_off(puzzle: PathPuzzle, run: Run) -> Cell | None:
    """A cell that no chain of moves reaches from the start."""
    neighbours = dict(run.watch(puzzle.adjacent()))
    reached, queue = {puzzle.start}, [puzzle.start]
    for cell in run.watch(queue):
        fresh = [other for other in neighbours[cell] if other not in reached]
        reached.update(fresh)
        queue += fresh
    return next((cell for cell in neighbours if cell not in reached), None)


def route_obstacle(puzzle: PathPuzzle, run: Run) -> str | None:
    """A reason that needs no search, if there is one."""
    if lost := cut_off(puzzle, run):
        return f"the cell at {cell_name(lost)} is cut off from the start"
    if puzzle.end_colour is None:
        alike = sum((sum(cell) + sum(puzzle.start)) % 2 == 0 for cell in puzzle.cells)
        return (
            f"parity: coloured as a chessboard, the board has {plural(alike, 'open cell')} of the "
            f"start's colour and {len(puzzle.cells) - alike} of the other, but a route "
            "alternates, so it needs as many of each, or one more of the start's"
        )
    ends = [
        cell
        for cell, near in run.watch(puzzle.adjacent())
        if len(near) == 1 and cell != puzzle.start
    ]
    if len(ends) > 1:
        places = listed([f"({cell_name(cell)})" for cell in ends[:2]])
        return f"{places} are both dead ends, and a route can finish in only one"
    if ends and sum(ends[0]) % 2 != puzzle.end_colour:
        return (
            f"parity: the route must finish in the dead end at {cell_name(ends[0])}, "
            "but its last step lands on the other chessboard colour"
        )
    return None
