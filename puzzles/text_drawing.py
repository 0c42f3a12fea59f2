"""Solutions drawn as text."""

from itertools import pairwise
from typing import Any

from ..solvers.problems import Cell, Mosaic, PathPuzzle, Problem, Route
from .plain_text import plural

LINE_WIDTH = 100


def numbered(puzzle: PathPuzzle, route: Route, starred: frozenset[Cell] = frozenset()) -> list[str]:
    """The board with each cell's step number, from 1."""
    step = {cell: str(number) for number, cell in enumerate(route, 1)}
    digits = len(str(len(puzzle.cells)))
    return [
        "".join(
            step.get((r, c), mark).rjust(digits + (c > 0))
            + ("*" if (r, c) in starred else " " * bool(starred))
            for c, mark in enumerate(row)
        )
        for r, row in enumerate(puzzle.rows)
    ]


def draw_solution(puzzle: Problem, solution: Any) -> str:
    return "\n".join(solution if isinstance(puzzle, Mosaic) else numbered(puzzle, solution))


def draw_difference(puzzle: Problem, first: Any, second: Any) -> str:
    if isinstance(puzzle, Mosaic):
        marks = [
            "".join("." if a == b else "X" for a, b in zip(one, other, strict=True))
            for one, other in zip(first, second, strict=True)
        ]
        panels = {"first": first, "second": second, "difference": marks}
        legend = f"X marks the {plural(''.join(marks).count('X'), 'cell')} in which they differ"
    else:
        parting = frozenset(cell for cell, _ in set(pairwise(first)) ^ set(pairwise(second)))
        panels = {
            "first": numbered(puzzle, first, parting),
            "second": numbered(puzzle, second, parting),
        }
        legend = "* marks the cells from which the two routes go on differently"
    columns = [[name, *rows] for name, rows in panels.items()]
    width = max(len(line) for column in columns for line in column) + 3
    if width * len(columns) > LINE_WIDTH:
        return "\n\n".join([*("\n".join(column) for column in columns), legend])
    lines = ["".join(part.ljust(width) for part in parts) for parts in zip(*columns, strict=True)]
    return "\n".join([*(line.rstrip() for line in lines), legend])
