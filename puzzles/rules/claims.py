# cython: language_level=3
"""Regions that each grow from a home, with a helper for each cell that each could hold."""

from collections.abc import Mapping, Sequence

import cython
from cython import bint, cfunc, declare, int as i32

from ...solvers.model.constraints import Connected, Network, Tag
from ...solvers.model.model import Grouped, Model
from ..board.board import Board
from ..board.lattice import Lattice
from ..board.places import Cell, Place

if cython.compiled:
    from cython.cimports.gridwright.solvers.engine.memory import Ints, Memory
    from cython.cimports.gridwright.solvers.model.bulk import Counts
else:
    from ...solvers.engine.memory import Ints, Memory
    from ...solvers.model.bulk import Counts

NOBODY = declare(i32, -1)
OUTSIDE = declare(i32, -2)


@cython.final
@cython.cclass
class Claims(Memory):
    """Call `stake` for each home in turn, and then `settle`, with no other helpers made between.

    With `walls`, a lattice, the regions fill the board and its variables part them. Without, the
    cells of no region are the shaded ones, and no two regions touch.
    """

    width: i32
    height: i32
    first_wall: i32
    last: i32
    # For each cell: the one home, from 1, that may hold it, if not any; and its vertex, from 1, in
    # the region that is being staked.
    kept_for: Ints
    vertex: Ints
    steps: Ints
    queue: Ints
    # The helpers and the network of that region.
    own: Ints
    starts: Ints
    targets: Ints
    # Pairs of a cell and a helper that claims it.
    claimed: Counts
    counts: Counts
    model: Model
    rule: str
    homes: list  # type: ignore[type-arg]
    ends: list  # type: ignore[type-arg]

    def __init__(
        self,
        puzzle: Board,
        model: Model,
        rule: str,
        homes: Mapping[Place, Sequence[Cell]],
        walls: Lattice | None = None,
    ) -> None:
        """`homes` has the place of each clue, with the cells that its region is sure to hold."""
        Memory.__init__(self)
        self.width, self.height, self.model, self.rule = puzzle.width, puzzle.height, model, rule
        self.first_wall = walls.before + 1 if walls else 0
        self.last = model.variables
        self.homes, self.ends = list(homes.items()), []
        self.claimed, self.counts = Counts(), Counts()
        size = self.width * self.height
        self.kept_for, self.vertex = self.ints(size), self.ints(size)
        self.steps, self.queue = self.ints(size), self.ints(size)
        self.own, self.starts, self.targets = self.ints(size), self.ints(size), self.ints(4 * size)
        owner: i32
        cell: i32
        r: i32
        c: i32
        if walls and puzzle.white_cells is not puzzle.cells:
            for r, c in set(puzzle.cells).difference(puzzle.white_cells):
                self.kept_for[r * self.width + c] = OUTSIDE
        for owner, cells in enumerate(homes.values(), 1):
            for r, c in cells:
                cell = r * self.width + c
                self.keep(cell, owner)
                for side in range(0 if self.first_wall else 4):
                    self.keep(self.beside(cell, side), owner)

    @cfunc
    def keep(self, cell: i32, owner: i32) -> bint:
        if cell >= 0:
            self.kept_for[cell] = NOBODY if self.kept_for[cell] not in (0, owner) else owner
        return True

    @cfunc
    def beside(self, cell: i32, side: i32) -> i32:
        """Up, left, right and down; -1 off the board."""
        if side == 0:
            return cell - self.width if cell >= self.width else -1
        if side == 3:
            return cell + self.width if cell + self.width < self.width * self.height else -1
        column = cell % self.width + 2 * side - 3
        return cell + 2 * side - 3 if 0 <= column < self.width else -1

    @cfunc
    def turned(self, cell: i32, down: i32, across: i32) -> i32:
        """About the point that is half of these, unless they are negative."""
        if down < 0:
            return cell
        r, c = down - cell // self.width, across - cell % self.width
        return r * self.width + c if 0 <= r < self.height and 0 <= c < self.width else -1

    def stake(self, size: i32 = 0, is_symmetric: bint = False, joined: str = "") -> None:
        """The next region is connected, and may have a size, or be the same after a half turn.

        That it is connected may go under a name of its own.
        """
        owner: i32 = len(self.ends) + 1
        place, cells = self.homes[owner - 1]
        down: i32 = int(2 * place[0]) if is_symmetric else -1
        across: i32 = int(2 * place[1])
        number: i32 = 0
        r: i32
        c: i32
        for r, c in cells:
            number = self.reach(r * self.width + c, owner, number, 1, down, across)
        first = self.last + 1
        sure, counts = number, self.counts
        at: i32 = 0
        for r, c in cells:
            if self.vertex[r * self.width + c]:
                counts.add(first + self.vertex[r * self.width + c] - 1)
            counts.close(1, 1)
        while at < number:
            cell = self.queue[at]
            at += 1
            for side in range(4 if self.steps[cell] != size else 0):
                near = self.beside(cell, side)
                number = self.reach(near, owner, number, self.steps[cell] + 1, down, across)
        self.last += number
        for at in range(number if size else 0):
            counts.add(first + at)
        if size:
            counts.close(size, size)
        arcs = self.join(first, number, down, across)
        # Cells that all touch the home are connected whichever of them it takes.
        if number > sure > 0 and self.steps[self.queue[number - 1]] > 2:
            held, tag = self.copied(self.own, number), Tag(joined or self.rule, (place,))
            network = Network(self.copied(self.starts, number + 1), self.copied(self.targets, arcs))
            self.model.pieces.append(
                Connected(held, network, tag, None, (), size * (size <= number))
            )
        for at in range(number):
            self.vertex[self.queue[at]] = self.vertex[self.turned(self.queue[at], down, across)] = 0
        self.ends.append(counts.number)

    @cfunc
    def reach(self, cell: i32, owner: i32, number: i32, steps: i32, down: i32, across: i32) -> i32:
        """A cell and its twin are one vertex. Returns how many vertices there are now."""
        twin = self.turned(cell, down, across) if cell >= 0 else -1
        if twin < 0 or self.vertex[cell]:
            return number
        if self.kept_for[cell] not in (0, owner) or self.kept_for[twin] not in (0, owner):
            return number
        self.queue[number], self.steps[cell] = cell, steps
        self.vertex[cell] = self.vertex[twin] = number + 1
        return number + 1

    @cfunc
    def join(self, first: i32, number: i32, down: i32, across: i32) -> i32:
        """A region takes in all that nothing parts it from. Returns how many arcs it has."""
        start, target = self.starts, self.targets
        arcs: i32 = 0
        for at in range(number):
            cell = self.queue[at]
            twin = self.turned(cell, down, across)
            for turn in range(1 if twin == cell else 2):
                here = twin if turn else cell
                self.claimed.pair(here, first + at)
                for side in range(4):
                    near = self.beside(here, side)
                    if near >= 0:
                        self.border(here, near, first)
                        if not turn and self.vertex[near] not in (0, at + 1):
                            target[arcs] = self.vertex[near] - 1
                            arcs += 1
            start[at + 1], self.own[at] = arcs, first + at
        return arcs

    @cfunc
    def border(self, cell: i32, near: i32, first: i32) -> bint:
        counts, own, other = self.counts, first + self.vertex[cell] - 1, self.vertex[near]
        parted = near + 1
        if self.first_wall:
            upper = min(cell, near)
            is_down = abs(cell - near) == self.width
            parted = (
                upper + (self.width - 1) * self.height if is_down else upper - upper // self.width
            )
            parted += self.first_wall
        if not other:
            return counts.pair(-own, parted)
        other += first - 1
        if other == own:
            return counts.pair(-own, -parted)
        if self.first_wall and cell < near:
            counts.triple(-own, -other, -parted)
        return counts.triple(-own, parted, other)

    def settle(self, rule: str) -> None:
        """Each cell is in one region, or else is shaded or outside the board."""
        homes, ends, width, counts = self.homes, self.ends, self.width, Counts()
        self.model.helpers(self.last - self.model.variables, relayed=True)
        self.model.extend(self.counts, self.rule, Grouped([home[:1] for home in homes], ends))
        size, pairs = self.width * self.height, self.claimed.literals
        latest, earlier = self.ints(size), self.ints(self.claimed.number + 1)
        for at in range(self.claimed.number):
            earlier[at + 1], latest[pairs[2 * at]] = latest[pairs[2 * at]], at + 1
        for cell in range(size):
            link = latest[cell]
            while link:
                counts.add(pairs[2 * link - 1])
                link = earlier[link]
            if not self.first_wall:
                counts.add(cell + 1)
            counts.close(self.kept_for[cell] != OUTSIDE, 1)
        self.model.extend(counts, rule, lambda n: (divmod(n, width),))
