"""Each kind's example, solved, for the tests of pictures."""

from functools import cache

import gridwright
from gridwright.puzzles.kinds import BUILT_IN, find_family

# The Sudoku of several grids share all their code, and are too large to try every test on.
SMALL_KINDS = [kind for kind in BUILT_IN if find_family(kind).group != "gattai"]
KINDS = [kind for kind in SMALL_KINDS if hasattr(find_family(kind).specimen(), "width")]


@cache
def solved(kind):
    puzzle = find_family(kind).specimen()
    return gridwright.Entry(puzzle=puzzle, solution=gridwright.solve(puzzle).solution)


def points_of(shape):
    return shape.points if hasattr(shape, "points") else [(shape.x, shape.y)]
