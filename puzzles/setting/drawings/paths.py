"""Paths through the cells."""

from collections.abc import Sequence
from itertools import pairwise
from math import isqrt

from ...board.places import CORNERS, SIDES, Cell, Place
from .sketch import Sketch

Line = tuple[Cell, ...]
SHORTEST, FIRST_SWEEPS, CUTTING_ODDS = 3, 40, 3


class PathSketch(Sketch):
    """Lines that fill the board, with a number at both ends of each.

    Every cell begins as a line of its own. An end then takes over a part of a line beside it,
    or the whole, so long as no line comes to run beside itself.
    """

    size, most_cells, thins, options, share = (8, 8), 15 * 15, False, (), 0.2
    frames_clues = True

    def clues_in_print(self) -> int:
        """The lines are about as many as three quarters of a side."""
        return 2 * isqrt(3 * len(self.cells) // 5)

    def draw(self, cells: Sequence[Cell]) -> bool:
        if is_first := not self.true:
            self.line_of: dict[Cell, Line] = {cell: (cell,) for cell in cells}
        elif not self.chance.below(CUTTING_ODDS):
            self.cut(self.pick(cells))
        elif ends := {line[at] for line in map(self.line_of.__getitem__, cells) for at in (0, -1)}:
            cells = sorted(ends)
        for cell in self.chance.shuffled([*cells] * (FIRST_SWEEPS if is_first else 1)):
            self.extend(cell)
        lines = sorted({min(line, line[::-1]) for line in self.line_of.values()})
        between = self.family.answer.variables(self.board()).between
        self.true = {between(*pair) for line in lines for pair in pairwise(line)}
        self.frame = {line[at]: n for n, line in enumerate(lines, 1) for at in (0, -1)}
        return min(map(len, lines)) >= SHORTEST

    def lay(self, *lines: Line) -> None:
        for line in lines:
            self.line_of |= dict.fromkeys(line, line)

    def cut(self, cell: Cell) -> None:
        at = (line := self.line_of[cell]).index(cell)
        self.lay(line[:at], line[at:])

    def extend(self, end: Cell) -> None:
        own = line[::-1] if (line := self.line_of[end])[0] == end else line
        if own[-1] != end or (other := self.line_of[near := self.pick(self.beside(end))]) is line:
            return
        other = other[:: self.pick((1, -1))]
        rest, taken = other[: (at := other.index(near))], other[at:]
        if 0 < len(rest) < min(SHORTEST, len(own)):
            return
        if sum(self.line_of[each] is line for cell in taken for each in self.beside(cell)) == 1:
            self.lay(own + taken, rest)


class NumberedPathSketch(Sketch):
    """One path through all the cells, numbered from end to end."""

    size, smallest, most_cells, share = (8, 8), 3, 12 * 12, 0.38
    # The most cells that one step may go, in a straight line.
    stride = 1

    def draw(self, cells: Sequence[Cell]) -> bool:
        """A path that turns back on itself at random: its end joins a neighbour's place in it."""
        path = sorted(self.cells, key=lambda cell: (cell[0], cell[1] * (-1) ** cell[0]))
        for _ in range(20 * len(path)):
            (r, c), (down, across) = path[0], self.pick(SIDES + SIDES + CORNERS)
            if self.stride > 1:
                steps = 1 + self.chance.below(self.stride)
                down, across = steps * down, steps * across
            if 0 <= r + down < self.height and 0 <= c + across < self.width:
                at = path.index((r + down, c + across))
                path = (path[:at][::-1] + path[at:])[:: 1 - 2 * self.chance.below(2)]
        digits, self.ends = self.family.answer.variables(self.board()), (path[0], path[-1])
        self.true = {digits.equals(cell, number) for number, cell in enumerate(path, 1)}
        return True

    def rank(self, place: Place) -> int:
        return place in self.ends
