# cython: language_level=3
"""Cuts a board into rectangles that each hold one clue, with a helper for each that could."""

from collections.abc import Callable, Sequence

import cython
from cython import bint, cfunc, int as i32, longlong as i64

from ....solvers.errors import InputError
from ....solvers.model.model import Model

if cython.compiled:
    from cython.cimports.gridwright.solvers.engine.memory import Ints, Memory
    from cython.cimports.gridwright.solvers.model.bulk import Counts
else:
    from ....solvers.engine.memory import Ints, Memory
    from ....solvers.model.bulk import Counts

MOST_COVERED = cython.declare(i64, 20_000_000)


@cython.final
@cython.cclass
class Rectangles(Memory):
    """`areas` has an item for each cell: None, the area of its rectangle, or 0 for any.

    If `suits` is given, it is asked about each: with the cell of its clue, its height and width.
    """

    width: i32
    height: i32
    first: i32
    # How many clues are above and to the left of each corner.
    clues: Ints
    # The top, left, bottom and right of each rectangle, the last two just past it.
    found: Counts
    covered: i64
    suits: Callable[[int, int, int], bool] | None

    def __init__(
        self,
        model: Model,
        width: i32,
        areas: Sequence[int | None],
        suits: Callable[[int, int, int], bool] | None = None,
    ) -> None:
        Memory.__init__(self)
        self.suits = suits
        self.width, self.height, self.found, self.covered = width, len(areas) // width, Counts(), 0
        clues = self.clues = self.ints((width + 1) * (self.height + 1))
        cell: i32
        for cell, area in enumerate(areas):
            at = cell + cell // width + width + 2
            clues[at] = clues[at - 1] + clues[at - width - 1] - clues[at - width - 2]
            clues[at] += area is not None
        for cell, area in enumerate(areas):
            if area is not None:
                self.fit(cell // width, cell % width, area)
        self.first = model.helpers(self.found.number, relayed=True).start

    @cfunc
    def fit(self, r: i32, c: i32, area: i32) -> bint:
        for high in range(1, min(area or self.height, self.height) + 1):
            if area % high:
                continue
            for wide in range(area // high or 1, min(area // high or self.width, self.width) + 1):
                if not self.lay(r, c, high, wide) and not area:
                    break
                if self.covered > MOST_COVERED:
                    limit = f"{MOST_COVERED:,} cells in all"
                    raise InputError(f"the rectangles to try are over the limit of {limit}")
        return True

    @cfunc
    def lay(self, r: i32, c: i32, high: i32, wide: i32) -> bint:
        """Each of this shape that holds one clue. False if there is none, suited or not."""
        clues, row = self.clues, self.width + 1
        has_room: bint = False
        is_suited: bint = self.suits is None or self.suits(r * self.width + c, high, wide)
        for top in range(max(0, r - high + 1), min(r, self.height - high) + 1):
            for left in range(max(0, c - wide + 1), min(c, self.width - wide) + 1):
                at, below = top * row + left, (top + high) * row + left
                if clues[below + wide] - clues[below] - clues[at + wide] + clues[at] == 1:
                    has_room = True
                    if is_suited:
                        self.found.add(top)
                        self.found.triple(left, top + high, left + wide)
                        self.covered += high * wide
        return has_room

    def covering(self, down: i32 = 0, across: i32 = 0, first_wall: i32 = 0) -> Counts:
        """Just one covers each cell; or it and the next one, unless a wall parts the two."""
        width, sides, counts = self.width - across, self.found.literals, Counts()
        size = width * (self.height - down)
        ends, helpers = self.ints(size + 2), self.ints(self.covered)
        for filling in range(2):
            for n in range(self.found.number):
                for r in range(sides[4 * n], sides[4 * n + 2] - down):
                    for at in range(
                        r * width + sides[4 * n + 1], r * width + sides[4 * n + 3] - across
                    ):
                        if filling:
                            helpers[ends[at + 1]] = self.first + n
                        ends[at + 2 - filling] += 1
            for at in range(0 if filling else size):
                ends[at + 2] += ends[at + 1]
        for at in range(size):
            for n in range(ends[at], ends[at + 1]):
                counts.add(helpers[n])
            if first_wall:
                counts.add(first_wall + at)
            counts.close(1, 1)
        return counts

    # What a person sees besides. The walls are the first variables, as a lattice numbers them.

    @cfunc
    def wall(self, r: i32, c: i32, down: i32) -> i32:
        """The one below a cell, or to its right."""
        across = (self.width - 1) * self.height
        return across + r * self.width + c + 1 if down else r * (self.width - 1) + c + 1

    def outlines(self) -> Counts:
        """For each edge, on each side in turn: it is open, or just one rectangle ends there."""
        sides, counts = self.found.literals, Counts()
        size = 2 * (2 * self.width * self.height - self.width - self.height)
        latest, earlier = self.ints(size), Counts()
        for n in range(self.found.number):
            for side in range(4):
                down, line = 1 - side % 2, sides[4 * n + side] - 1
                if not 0 <= line < (self.height if down else self.width) - 1:
                    continue
                for along in range(sides[4 * n + down], sides[4 * n + 2 + down]):
                    wall = self.wall(line, along, 1) if down else self.wall(along, line, 0)
                    earlier.pair(self.first + n, latest[2 * wall - 2 + side // 2])
                    latest[2 * wall - 2 + side // 2] = earlier.number
        for at in range(size):
            counts.add(-1 - at // 2)
            link = latest[at]
            while link:
                counts.add(earlier.literals[2 * link - 2])
                link = earlier.literals[2 * link - 1]
            counts.close(1, 1)
        return counts
