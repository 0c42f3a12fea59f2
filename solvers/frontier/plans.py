"""The order of a sweep, the slots that it uses, and how its choices spell a solution."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..errors import OutOfMemory
from ..interface import Run
from ..problems import Cell, Mosaic, PathPuzzle, Picture, Route, cut_rows
from .sweep import MOST_ROUTE_SLOTS, Layer


def sweep_order(height: int, width: int) -> Iterator[Cell]:
    """Along the longer side, so that the frontier lies across the shorter."""
    if width <= height:
        return ((r, c) for r in range(height) for c in range(width))
    return ((r, c) for c in range(width) for r in range(height))


class Slots:
    """Lends out slot numbers from 1, and takes them back."""

    def __init__(self) -> None:
        self.lent: dict[Cell, int] = {}
        self.free: list[int] = []
        self.count = 1

    def of(self, cell: Cell) -> int:
        if cell not in self.lent:
            self.lent[cell] = self.free.pop() if self.free else self.count
            self.count = max(self.count, self.lent[cell] + 1)
        return self.lent[cell]

    def take_back(self, cell: Cell) -> None:
        self.free.append(self.lent.pop(cell))


class MosaicPlan:
    def __init__(self, puzzle: Mosaic, run: Run) -> None:
        self.puzzle, self.slots = puzzle, Slots()
        self.cells = list(sweep_order(puzzle.height, puzzle.width))
        self.steps: list[Any] = []
        clues = puzzle.clues
        ahead = {clue: len(puzzle.block(clue)) for clue in run.watch(clues)}
        for cell in run.watch(self.cells):
            over = [clue for clue in puzzle.block(cell) if clue in clues]
            facts: list[int] = []
            for clue in over:
                ahead[clue] -= 1
                facts += [self.slots.of(clue), clues[clue], ahead[clue]]
            self.steps.append(facts)
            for clue in over:
                if not ahead[clue]:
                    self.slots.take_back(clue)

    def advance(self, layer: Layer, step: Any, run: Run) -> Layer:
        return layer.past_mosaic_cell(step, run.check)

    def solution(self, choices: Sequence[int]) -> Picture:
        marks = [".#"[black] for _, black in sorted(zip(self.cells, choices, strict=True))]
        return cut_rows("".join(marks), self.puzzle.width)


class RoutePlan:
    def __init__(self, puzzle: PathPuzzle, run: Run) -> None:
        self.puzzle, self.slots = puzzle, Slots()
        order = sweep_order(puzzle.height, puzzle.width)
        self.cells = [(r, c) for r, c in order if puzzle.rows[r][c] != "#"]
        # States carry the start's fragment once it is passed, so pass it as late as possible.
        if 2 * self.cells.index(puzzle.start) < len(self.cells):
            self.cells.reverse()
        turn = {cell: number for number, cell in enumerate(self.cells)}
        neighbours = dict(run.watch(puzzle.adjacent()))
        end_colour = puzzle.end_colour
        self.ahead: list[list[Cell]] = []
        self.steps: list[Any] = []
        for cell in run.watch(self.cells):
            self.ahead.append([other for other in neighbours[cell] if turn[other] > turn[cell]])
            slot, ahead = self.slots.of(cell), [self.slots.of(other) for other in self.ahead[-1]]
            self.steps.append((slot, ahead, cell == puzzle.start, sum(cell) % 2 == end_colour))
            self.slots.take_back(cell)
            if self.slots.count > MOST_ROUTE_SLOTS:
                raise OutOfMemory(
                    f"the board is too wide to sweep: over {MOST_ROUTE_SLOTS - 1} cells across"
                )

    def advance(self, layer: Layer, step: Any, run: Run) -> Layer:
        slot, ahead, is_start, may_finish = step
        return layer.past_route_cell(slot, ahead, is_start, may_finish, run.check)

    def solution(self, choices: Sequence[int]) -> Route:
        linked: dict[Cell, list[Cell]] = {cell: [] for cell in self.cells}
        for cell, ahead, choice in zip(self.cells, self.ahead, choices, strict=True):
            for bit, other in enumerate(ahead):
                if choice >> bit & 1:
                    linked[cell].append(other)
                    linked[other].append(cell)
        route = [self.puzzle.start]
        while linked[route[-1]]:
            route.append(linked[route[-1]].pop())
            linked[route[-1]].remove(route[-2])
        return tuple(route)
