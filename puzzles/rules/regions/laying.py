# cython: language_level=3
"""Pieces that cover a board, with a helper for each. Compiled, as there may be very many.

Cells count from 0 in reading order, and the walls are the first variables, as a lattice has them.
`cells` holds the piece that is being laid. `entries` has three numbers for each cell of each piece:
the piece's helper, how many sides of the cell are on its border, and the entry of that cell before
this one. Each cell's latest entry, from 1, is in `newest`.
"""

from collections.abc import Callable, Iterable, Sequence

import cython
from cython import bint, cfunc, declare, int as i32

from ....solvers.errors import InputError

if cython.compiled:
    from cython.cimports.gridwright.solvers.engine.memory import Ints, Memory
    from cython.cimports.gridwright.solvers.model.bulk import Counts
else:
    from ....solvers.engine.memory import Ints, Memory
    from ....solvers.model.bulk import Counts

MOST_COVERED = declare(i32, 5_000_000)
# The pieces in one number of a set of them. Its sign is left alone.
BITS = declare(i32, 31)


@cython.final
@cython.cclass
class Pieces(Memory):
    """Their helpers are the `number` variables from `first`."""

    width: i32
    height: i32
    first: i32
    number = declare(i32, visibility="readonly")
    cells: Counts
    entries: Counts
    newest: Ints
    # For each cell: the last piece that took it, from 1, or -1 if none may.
    taken: Ints
    # For each entry, a bit each for whether its piece goes on to the right, and down.
    onward: Counts

    def __init__(self, width: i32, height: i32, first: i32, black: Iterable[int] = ()) -> None:
        Memory.__init__(self)
        self.width, self.height, self.first, self.number = width, height, first, 0
        self.cells, self.entries, self.onward = Counts(), Counts(), Counts()
        self.newest, self.taken = self.ints(width * height), self.ints(width * height)
        cell: i32
        for cell in black:
            self.taken[cell] = -1

    def add(self, cells: Iterable[int]) -> None:
        self.cells.size = 0
        for cell in cells:
            self.cells.add(cell)
        self.enter()

    def add_everywhere(self, shape: Sequence[tuple[int, int]]) -> None:
        """A shape whose rows and columns count from 0, wherever it fits."""
        size: i32 = len(shape)
        steps = self.ints(size)
        high: i32 = 0
        wide: i32 = 0
        r: i32
        c: i32
        for at in range(size):
            r, c = shape[at]
            steps[at], high, wide = r * self.width + c, max(high, r), max(wide, c)
        for r in range(self.height - high):
            for c in range(self.width - wide):
                self.cells.size = 0
                for at in range(size):
                    if self.taken[r * self.width + c + steps[at]] >= 0:
                        self.cells.add(r * self.width + c + steps[at])
                if self.cells.size == size:
                    self.enter()

    @cfunc
    def enter(self) -> bint:
        cells = self.cells.literals
        taken, width = self.taken, self.width
        self.number += 1
        if self.onward.size > MOST_COVERED:
            raise InputError(f"the pieces to try are over the limit of {MOST_COVERED:,} cells")
        for at in range(self.cells.size):
            taken[cells[at]] = self.number
        for at in range(self.cells.size):
            cell = cells[at]
            up: bint = cell >= width and taken[cell - width] == self.number
            left: bint = cell % width > 0 and taken[cell - 1] == self.number
            right: bint = (cell + 1) % width > 0 and taken[cell + 1] == self.number
            down: bint = cell // width + 1 < self.height and taken[cell + width] == self.number
            sides = 4 - up - left - right - down
            self.entries.triple(self.first + self.number - 1, sides, self.newest[cell])
            self.onward.add(right + 2 * down)
            self.newest[cell] = self.entries.number
        return True

    @cfunc
    def gather(self, counts: Counts, cell: i32, way: i32) -> bint:
        """The pieces over a cell; or unless the way is 0, those that go on from it that way."""
        entry = self.newest[cell]
        while entry:
            if not way or self.onward.literals[entry - 1] & way:
                counts.add(self.entries.literals[3 * entry - 3])
            entry = self.entries.literals[3 * entry - 1]
        return True

    def covers(self) -> Counts:
        """For each cell: just one piece covers it, unless it is black."""
        counts = Counts()
        for cell in range(self.width * self.height):
            self.gather(counts, cell, 0)
            counts.close(self.taken[cell] >= 0, 1)
        return counts

    def joins(self) -> Counts:
        """For each edge: it is a wall, or just one piece lies on both its sides."""
        counts = Counts()
        for way in range(1, 3):
            for cell in range(self.width * (self.height + 1 - way)):
                if way == 2 or (cell + 1) % self.width:
                    self.gather(counts, cell, way)
                    counts.add(counts.number + 1)
                    counts.close(1, 1)
        return counts

    def stranding(self, tick: Callable[[], None]) -> list[int]:
        """The pieces that leave some cell with none of the others to cover it, again and again."""
        area: i32 = self.width * self.height
        words: i32 = self.number // BITS + 1
        piece: i32
        word: i32
        start: i32
        entry: i32
        # Sets of pieces: those over each cell, those still in play, and those that fit beside one.
        over, alive, fitting = self.ints(area * words), self.ints(words), self.ints(words)
        # Each entry's cell; each piece's last entry; and where a cell last found a piece.
        cell_of, ends = self.ints(self.entries.number), self.ints(self.number + 1)
        found_at, own = self.ints(area), self.ints(area)
        for cell in range(area):
            entry = self.newest[cell]
            while entry:
                piece = self.entries.literals[3 * entry - 3] - self.first
                over[cell * words + piece // BITS] |= 1 << piece % BITS
                alive[piece // BITS] |= 1 << piece % BITS
                cell_of[entry - 1], ends[piece + 1] = cell, max(ends[piece + 1], entry)
                entry = self.entries.literals[3 * entry - 1]
        gone, before = list[int](), -1
        while len(gone) > before:
            before = len(gone)
            for piece in range(self.number):
                if not alive[piece // BITS] >> piece % BITS & 1:
                    continue
                tick()
                for word in range(words):
                    fitting[word] = alive[word]
                for entry in range(ends[piece], ends[piece + 1]):
                    own[cell_of[entry]], start = piece + 1, cell_of[entry] * words
                    for word in range(words):
                        fitting[word] &= ~over[start + word]
                for cell in range(area):
                    if own[cell] == piece + 1 or self.taken[cell] < 0:
                        continue
                    word = found_at[cell]
                    if fitting[word] & over[cell * words + word]:
                        continue
                    word = 0
                    while word < words and not fitting[word] & over[cell * words + word]:
                        word += 1
                    if word == words:
                        alive[piece // BITS] &= ~(1 << piece % BITS)
                        gone.append(self.first + piece)
                        break
                    found_at[cell] = word
        return gone

    def without_sides(self, cell: i32, sides: i32) -> list[int]:
        """The pieces over a cell that have any other number of its sides on their border."""
        entries, entry, found = self.entries.literals, self.newest[cell], []
        while entry:
            if entries[3 * entry - 2] != sides:
                found.append(entries[3 * entry - 3])
            entry = entries[3 * entry - 1]
        return found
