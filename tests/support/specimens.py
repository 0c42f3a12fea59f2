"""Each kind's example, solved, for the tests of pictures."""

from functools import cache

import gridwright
from gridwright.puzzles.catalogue import BUILT_IN
from gridwright.puzzles.kinds import find_family

# The Sudoku of several grids share all their code, and are too large to try every test on.
EVERY_KIND = [kind for kind in BUILT_IN if find_family(kind).group != "gattai"]
# The slower sweeps take the first kinds. The further ones have a sweep of their own.
SMALL_KINDS, FURTHER_KINDS = (
    EVERY_KIND[: EVERY_KIND.index("str8ts")],
    EVERY_KIND[EVERY_KIND.index("str8ts") :],
)
KINDS = [kind for kind in EVERY_KIND if hasattr(find_family(kind).specimen(), "width")]


@cache
def solved(kind):
    puzzle = find_family(kind).specimen()
    return gridwright.Entry(puzzle=puzzle, solution=gridwright.solve(puzzle).solution)


def points_of(shape):
    return shape.points if hasattr(shape, "points") else [(shape.x, shape.y)]
