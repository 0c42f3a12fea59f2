# cython: language_level=3
"""Rules of what a cell sees along its row and column. They are many, so this is compiled."""

from collections.abc import Mapping

import cython
from cython import bint, int as i32

from ....solvers.model.model import Grouped, Model
from ...board.board import Board
from ...board.places import Cell

if cython.compiled:
    from cython.cimports.gridwright.solvers.engine.memory import Ints
    from cython.cimports.gridwright.solvers.model.bulk import Counts
else:
    from ....solvers.engine.memory import Ints
    from ....solvers.model.bulk import Counts

# Past this many ways to share a length between two arms, they are not weighed.
MOST_PAIRS = 900


def add_sights(
    puzzle: Board, model: Model, told: Mapping[Cell, int], rule: str, sign: i32, weigh: str = ""
) -> None:
    """Each number counts its own cell, and those in four directions as far as a shaded one; or
    with a `sign` of -1, as far as an unshaded one.

    An arm has a helper for each length that it may reach. Called again with a name to `weigh`
    under, it adds what a person sees and a count does not: short arms leave the others more to do.
    """
    counts, places, ends = Counts(), list(zip(told)), []
    first, room = counts.ints(4), counts.ints(4)
    width: i32 = puzzle.width
    height: i32 = puzzle.height
    last: i32 = model.notes.setdefault(rule, model.variables)
    is_weighing: bint = weigh != ""
    r: i32
    c: i32
    number: i32
    for (r, c), number in told.items():
        room[0], room[1], room[2], room[3] = c, width - 1 - c, r, height - 1 - r
        for side in range(4):
            stride = (2 * (side % 2) - 1) * (width if side > 1 else 1)
            first[side], room[side] = last + 1, min(room[side], number)
            last += room[side]
            for steps in range(0 if is_weighing else room[side]):
                seen = first[side] + steps
                shaded = sign * (r * width + c + 1 + (steps + 1) * stride)
                counts.pair(-seen, -shaded)
                if steps:
                    counts.pair(-seen, seen - 1)
                    counts.triple(seen, 1 - seen, shaded)
                else:
                    counts.pair(seen, shaded)
        if not is_weighing:
            for seen in range(first[0], last + 1):
                counts.add(seen)
            counts.close(number - 1, number - 1)
        elif max(room[0] * room[1], room[2] * room[3]) <= MOST_PAIRS and number <= width + height:
            # That k or more are across is that fewer than all but k are down.
            before: i32 = model.helpers(number - 1).start - 1
            add_arms(counts, first, room, 0, number - 1, before)
            add_arms(counts, first, room, 2, number - 1, -before - number)
        ends.append(counts.number)
    model.helpers(max(last - model.variables, 0))
    model.extend(counts, weigh or rule, Grouped(places, ends))


@cython.cfunc
def add_arms(counts: Counts, first: Ints, room: Ints, side: i32, most: i32, before: i32) -> i32:
    """Two arms have at most `most` cells, and k or more just if the literal `before + k` holds."""
    for one in range(room[side] + 1):
        for other in range(min(room[side + 1], most + 1 - one) + 1):
            if one + other:
                if one:
                    counts.add(1 - first[side] - one)
                if other:
                    counts.add(1 - first[side + 1] - other)
                if one + other <= most:
                    counts.add(before + one + other)
                counts.close_clause()
            if one + other < most:
                if one < room[side]:
                    counts.add(first[side] + one)
                if other < room[side + 1]:
                    counts.add(first[side + 1] + other)
                counts.add(-before - one - other - 1)
                counts.close_clause()
    return 0
