# cython: language_level=3
"""Scatters the islands of a bridge puzzle. It takes several tries a cell, so this is compiled."""

import cython
from cython import bint, int as i32

from ...basics.chance import Chance
from ...board.places import SIDES, Cell

if cython.compiled:
    from cython.cimports.gridwright.solvers.engine.memory import Memory
else:
    from ....solvers.engine.memory import Memory

LENGTHS = 2, 2, 2, 2, 2, 3, 3, 4


def scattered(width: i32, height: i32, chance: Chance) -> list[tuple[Cell, Cell]]:
    """Each new island after an old one that it faces, so that some way to bridge them is sure."""
    memory, laid = Memory(), []
    # Islands and bridges cover cells, and no island may stand beside another.
    is_covered, is_island = memory.ints(width * height), memory.ints(width * height)
    start: i32 = chance.below(width * height)
    is_covered[start] = is_island[start] = True
    # Each is a cell and one of its sides.
    waiting = [4 * start + side for side in range(4)]
    down: i32
    across: i32
    while waiting:
        choice: i32 = chance.below(len(waiting) * len(LENGTHS))
        leaving: i32 = waiting.pop(choice // len(LENGTHS))
        length: i32 = LENGTHS[choice % len(LENGTHS)]
        island = leaving // 4
        down, across = SIDES[leaving % 4]
        r, c = island // width + down * length, island % width + across * length
        if not (0 <= r < height and 0 <= c < width):
            continue
        end, stride = r * width + c, down * width + across
        is_blocked: bint = (r > 0 and is_island[end - width]) or (c > 0 and is_island[end - 1])
        is_blocked |= r + 1 < height and is_island[end + width]
        is_blocked |= c + 1 < width and is_island[end + 1]
        for steps in range(1, length + 1):
            is_blocked |= is_covered[island + steps * stride]
        if not is_blocked:
            for steps in range(1, length + 1):
                is_covered[island + steps * stride] = True
            is_island[end] = True
            laid.append(((island // width, island % width), (r, c)))
            waiting += [4 * end + side % 4 for side in range(8)]
    return laid
