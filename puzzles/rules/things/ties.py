# cython: language_level=3
"""A helper ties each mark to each free cell beside it, which is one of its pitches."""

from collections.abc import Sequence

import cython
from cython import declare, int as i32

from ....solvers.model.constraints import Network
from ....solvers.model.model import Model

if cython.compiled:
    from cython.cimports.gridwright.solvers.engine.memory import Ints, Memory
    from cython.cimports.gridwright.solvers.model.bulk import Counts
else:
    from ....solvers.engine.memory import Ints, Memory
    from ....solvers.model.bulk import Counts


@cython.final
@cython.cclass
class Ties(Memory):
    """Cells count from 0. Ties are numbered mark by mark, and pitches as they turn up."""

    marks: list[int] = declare(list, visibility="readonly")
    pitches: list[int] = declare(list, visibility="readonly")
    size: i32
    first: i32
    # The cell of each tie; where those of each mark end; and the ties of each cell, four to a cell.
    cell: Ints
    ends: Ints
    tied: Ints
    # How many ties each cell has; -1 for a mark.
    count: Ints

    def __init__(self, model: Model, grid: Network, clues: Sequence[object]) -> None:
        Memory.__init__(self)
        size = self.size = len(clues)
        first, target = self.held(grid.first), self.held(grid.target)
        self.cell, self.ends = self.ints(4 * size), self.ints(size + 1)
        self.tied, self.count = self.ints(4 * size), self.ints(size)
        self.marks, self.pitches = [at for at in range(size) if clues[at]], []
        mark: i32
        for mark in self.marks:
            self.count[mark] = -1
        ties: i32 = 0
        number: i32
        for number, mark in enumerate(self.marks):
            for arc in range(first[mark], first[mark + 1]):
                cell = target[arc]
                if not self.count[cell]:
                    self.pitches.append(cell)
                if self.count[cell] >= 0:
                    self.cell[ties], self.tied[4 * cell + self.count[cell]] = cell, ties
                    self.count[cell] += 1
                    ties += 1
            self.ends[number + 1] = ties
        self.first = model.helpers(ties, relayed=True).start

    def of(self, number: i32) -> dict[int, int]:
        """For one mark: the variable of each of its pitches, with the helper that ties the two."""
        ties = {}
        for tie in range(self.ends[number], self.ends[number + 1]):
            ties[self.cell[tie] + 1] = self.first + tie
        return ties

    def of_marks(self) -> Counts:
        """Each has one."""
        counts = Counts()
        for number in range(cython.cast(i32, len(self.marks))):
            for tie in range(self.ends[number], self.ends[number + 1]):
                counts.add(self.first + tie)
            counts.close(1, 1)
        return counts

    def of_pitches(self) -> Counts:
        """Each has one if it has a thing, and otherwise none."""
        counts = Counts()
        cell: i32
        for cell in self.pitches:
            counts.add(-cell - 1)
            for at in range(self.count[cell]):
                counts.add(self.first + self.tied[4 * cell + at])
            counts.close(1, 1)
        return counts

    def elsewhere(self) -> Counts:
        """No thing is in a free cell that is no pitch."""
        counts = Counts()
        for cell in range(self.size):
            if not self.count[cell]:
                counts.add(cell + 1)
                counts.close(0, 0)
        return counts
