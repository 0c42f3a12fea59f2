# cython: language_level=3
"""Where lines and rooms hold as many each, what lies between their borders must balance."""

from collections.abc import Sequence

import cython
from cython import int as i32

if cython.compiled:
    from cython.cimports.gridwright.solvers.model.bulk import Counts
else:
    from ....solvers.model.bulk import Counts

# A longer balance says too little to be worth its upkeep.
LONGEST = 40


def leftovers(room_of: Sequence[int], width: i32, each: i32) -> Counts:
    """Set the first few rows, or columns, against the rooms that lie mostly within them."""
    counts = Counts()
    size: i32 = len(room_of)
    rooms: i32 = max(room_of) + 1
    longest: i32 = LONGEST
    room, cells = counts.ints(size), counts.ints(rooms)
    row, column = counts.ints(size), counts.ints(size)
    for cell in range(size):
        room[cell], row[cell], column[cell] = room_of[cell], cell // width, cell % width
        cells[room[cell]] += 1
    for down in range(2):
        within, line = counts.ints(rooms), row if down else column
        is_taken = counts.ints(rooms)
        lines: i32 = size // width if down else width
        for taken in range(1, min(lines, 50)):
            for at in range(size // lines):
                within[room[(taken - 1) * width + at if down else at * width + taken - 1]] += 1
            total: i32 = each * taken
            for at in range(rooms):
                is_taken[at] = 2 * within[at] > cells[at]
                total -= each * is_taken[at]
            for cell in range(size):
                is_early: i32 = line[cell] < taken
                if is_early != is_taken[room[cell]]:
                    counts.add(cell + 1 if is_early else -cell - 1)
                    total += 1 - is_early
            if counts.size - counts.begun > longest:
                counts.size = counts.begun
            else:
                counts.close(total, total)
    return counts
