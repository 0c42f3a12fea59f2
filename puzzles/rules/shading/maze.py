"""The one way through a maze of unshaded cells."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...board.board import Board
from ...board.emblems import Emblem
from ...board.glyphs import Figure
from ...board.layers import Cells
from ...board.places import Cell, Place, named
from ...board.shading import Shaded
from ...board.tokens import Marks
from ..clauses import Clause, add_clauses, between
from .fitting import ShadingRule

START, GOAL, PASSED, MISSED = "S", "G", "o", "t"
MARKS = {
    START: Figure("start", START),
    GOAL: Figure("goal", GOAL),
    PASSED: Emblem.CIRCLE,
    MISSED: Emblem.TRIANGLE,
}


def ways_from(puzzle: Board, shaded: Shaded, start: Cell) -> dict[Cell, Cell]:
    """The unshaded cells that can be reached, nearest first, each with the one before it."""
    before = {start: start}
    for cell in (queue := [start]):
        fresh = [
            near for near in puzzle.neighbours(cell) if near not in shaded and near not in before
        ]
        before |= dict.fromkeys(fresh, cell)
        queue += fresh
    return before


class WayThrough(ShadingRule):
    """The way from ``S`` to ``G`` passes every circle, ``o``, and no triangle, ``t``.

    Other rules must leave the unshaded cells no loop, so that there is just one way.
    """

    layer, name, frames = Cells(Marks(MARKS)), "mark", True
    sentence = "The way from S to G passes every circle, and no triangle."
    known_as, teaches = ("a mark on the way", "a mark on the way"), {"way": "the way through"}

    def misprints(self, puzzle: Board) -> Iterator[tuple[Place, str]]:
        times = Counter(puzzle.in_cells)
        if times[START] != 1 or times[GOAL] != 1:
            yield (
                (0, 0),
                f"the board needs one S and one G, and has {times[START]} and {times[GOAL]}",
            )

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        """A helper says that a cell is on the way."""
        marks, clauses = puzzle.clues, list[Clause]()
        way = dict(zip(puzzle.cells, model.helpers(len(puzzle.cells)), strict=True))
        for cell, helper in way.items():
            near = [way[other] for other in puzzle.neighbours(cell)]
            is_end = marks.get(cell) in (START, GOAL)
            shape = [(helper,), *between(near, 1, 1)] if is_end else between(near, 2, 2, -helper)
            clauses += [(-helper, -puzzle.variable(cell)), *shape]
        add_clauses(model, "way", {(): clauses})
        signs = {cell: 1 if marks[cell] == PASSED else -1 for cell in self.spare(puzzle)}
        add_clauses(model, self.name, {(cell,): [(n * way[cell],)] for cell, n in signs.items()})

    def frame(self, puzzle: Board, shaded: Shaded) -> dict[Place, str]:
        """The ends of the longest way."""
        *_, start = ways_from(puzzle, shaded, min(~shaded))
        *_, goal = ways_from(puzzle, shaded, start)
        return {start: START, goal: GOAL}

    def clues(self, puzzle: Board, shaded: Shaded) -> dict[Place, str]:
        start, cell = (puzzle.cells[puzzle.in_cells.index(end)] for end in (START, GOAL))
        before, way = ways_from(puzzle, shaded, start), {start}
        while cell in before and cell not in way:
            way.add(cell)
            cell = before[cell]
        inner = (cell for cell in before if puzzle.clues.get(cell) not in (START, GOAL))
        return {cell: PASSED if cell in way else MISSED for cell in inner}

    def spare(self, puzzle: Board) -> dict[Place, None]:
        return {cell: None for cell, mark in puzzle.clues.items() if mark in (PASSED, MISSED)}

    def faults(self, puzzle: Board, shaded: Shaded) -> Iterator[Sequence[Place]]:
        found = self.clues(puzzle, shaded)
        return ((cell,) for cell in self.spare(puzzle) if found.get(cell) != puzzle.clues[cell])

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.rule == "way":
            return "one way of unshaded cells leads from S to G"
        verb = "passes" if puzzle.clues[tag.places[0]] == PASSED else "misses"
        return f"the way from S to G {verb} {named(tag.places)}"
