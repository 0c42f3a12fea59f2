# cython: language_level=3
"""What is left when one count is taken from another."""

from array import array
from collections.abc import Sequence

import cython
from cython import bint, int as i32

from ....solvers.model.constraints import Network

if cython.compiled:
    from cython.cimports.gridwright.solvers.model.bulk import Counts
else:
    from ....solvers.model.bulk import Counts

# A longer balance says too little to be worth its upkeep; and so does a roomier rest of a room.
LONGEST, MOST_CELLS_FOR_EACH = 40, 6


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


def beyond_huddles(rooms: Network, room_of: Sequence[int], huddles: Network, least: i32) -> Counts:
    """A huddle holds one at most. So a room with three cells in it has all but one elsewhere."""
    counts = Counts()
    first, cell = counts.held(rooms.first), counts.held(rooms.target)
    start, member = counts.held(huddles.first), counts.held(huddles.target)
    room, latest = counts.held(array("i", room_of)), counts.ints(len(room_of))
    number: i32 = len(huddles.first) - 1
    most_cells: i32 = MOST_CELLS_FOR_EACH * (least - 1)
    for huddle in range(number):
        # Three of its four cells take in the first two, or else the last.
        begin, end = start[huddle], start[huddle + 1]
        is_first: bint = room[member[begin]] == room[member[begin + 1]]
        own = room[member[begin if is_first else end - 1]]
        shared: i32 = 0
        for at in range(begin, end):
            shared += room[member[at]] == own
            latest[member[at]] = huddle + 1
        if shared >= 3 and first[own + 1] - first[own] - shared <= most_cells:
            for at in range(first[own], first[own + 1]):
                if latest[cell[at]] != huddle + 1:
                    counts.add(cell[at] + 1)
            counts.close(least - 1, counts.size - counts.begun)
    return counts
