"""Mosaic as immutable states. A move costs the same on a board of any size."""

from dataclasses import dataclass, replace
from typing import Any

from ..puzzles.board import Cell
from ..puzzles.families.mosaic import Mosaic
from ..puzzles.plain_text import cell_name
from ..solvers.errors import OutOfBudget
from ..solvers.interface import Backend, Run
from .actions import DIRECTIONS, HINT_COST, THINKING_SECONDS, Action, beside, on_board

BLACK, WHITE, UNMARKED = "#", ".", "?"
MARK_NAMES = {BLACK: "black", WHITE: "white", UNMARKED: "unmarked"}
Change = dict[Cell, str]
# A stack of changes, as nested (change, rest) pairs.
History = tuple[Change, Any] | None


@dataclass(frozen=True, eq=False)
class MosaicGame:
    puzzle: Mosaic
    solver: Backend
    marks: tuple[str, ...]
    unmarked: int
    broken: frozenset[Cell] = frozenset()
    cursor: Cell = (0, 0)
    actions: int = 0
    hints: int = 0
    past: History = None
    future: History = None
    message: str = ""

    @classmethod
    def begin(cls, puzzle: Mosaic, solver: Backend) -> "MosaicGame":
        marks = (UNMARKED * puzzle.width,) * puzzle.height
        return cls(puzzle, solver, marks, puzzle.width * puzzle.height)

    @property
    def result(self) -> str:
        return "unfinished" if self.unmarked or self.broken else "won"

    @property
    def score(self) -> int:
        """A clean game spends 160 of 1000 points, whatever its size; on 4x4 that is 10 a mark."""
        cells = self.puzzle.width * self.puzzle.height
        needed = min(self.actions, cells)
        waste = (self.actions - needed) * max(1, min(10, 160 // cells))
        return max(0, 1000 - 160 * needed // cells - waste - HINT_COST * self.hints)

    def mark_at(self, cell: Cell) -> str:
        return self.marks[cell[0]][cell[1]]

    def clue_at(self, cell: Cell) -> int | None:
        mark = self.puzzle.rows[cell[0]][cell[1]]
        return None if mark == "." else int(mark)

    def tally(self, cell: Cell) -> tuple[int, int]:
        """The black and the unmarked cells in a block."""
        r, c = cell
        block = "".join([row[max(c - 1, 0) : c + 2] for row in self.marks[max(r - 1, 0) : r + 2]])
        return block.count(BLACK), block.count(UNMARKED)

    def contradiction(self, cell: Cell) -> str | None:
        clue, (black, unmarked) = self.clue_at(cell), self.tally(cell)
        if clue is None or black <= clue <= black + unmarked:
            return None
        name = f"the {clue} at {cell_name(cell)}"
        if black > clue:
            return f"{name} has too many black cells: {black}"
        return f"{name} has too few black cells: it can reach only {black + unmarked}"

    def status(self) -> str:
        if self.result == "won":
            return "Complete: every clue is exact."
        if not self.broken:
            return f"No contradiction; {self.unmarked} unmarked."
        r, c = self.cursor
        nearest = sorted(self.broken, key=lambda cell: (abs(cell[0] - r) + abs(cell[1] - c), cell))
        more = f"; and {len(nearest) - 2} more" * (len(nearest) > 2)
        return f"Contradiction: {'; '.join(str(self.contradiction(c)) for c in nearest[:2])}{more}."

    def describe(self, cell: Cell) -> str:
        clue = self.clue_at(cell)
        counted = "no clue" if clue is None else f"clue {clue}, {self.tally(cell)[0]} black so far"
        chosen = "selected" if cell == self.cursor else "not selected"
        mark = MARK_NAMES[self.mark_at(cell)]
        return f"{cell_name(cell).capitalize()}: {counted}, {mark}, {chosen}."

    def changed(self, change: Change) -> "MosaicGame":
        marks, unmarked = list(self.marks), self.unmarked
        for (r, c), mark in change.items():
            unmarked += (mark == UNMARKED) - (marks[r][c] == UNMARKED)
            marks[r] = marks[r][:c] + mark + marks[r][c + 1 :]
        game = replace(self, marks=tuple(marks), unmarked=unmarked)
        touched = {clue for cell in change for clue in self.puzzle.block(cell)}
        broken = self.broken - touched | {clue for clue in touched if game.contradiction(clue)}
        return replace(game, broken=broken)

    def reverse_of(self, change: Change) -> Change:
        return {cell: self.mark_at(cell) for cell in change}

    def marked(self, change: Change, future: History = None) -> "MosaicGame":
        past = (self.reverse_of(change), self.past)
        actions = self.actions + len(change)
        return replace(self.changed(change), actions=actions, past=past, future=future)

    def saying(self, message: str) -> "MosaicGame":
        return replace(self, message=message)

    def after(self, action: Action) -> "MosaicGame":
        if action.name == "restart":
            return self.begin(self.puzzle, self.solver).saying("Restarted.")
        if self.result == "won":
            return self.saying("The board is complete.")
        cell = action.cell or self.cursor
        if action.name in DIRECTIONS:
            cell = beside(cell, DIRECTIONS[action.name])
        if not on_board(self.puzzle, cell):
            return self.saying("That is off the edge of the board.")
        game = replace(self, cursor=cell, message="")
        if action.name in ("black", "white"):
            mark = BLACK if action.name == "black" else WHITE
            return game.marked({cell: UNMARKED if self.mark_at(cell) == mark else mark})
        if action.name in ("fill", "undo", "redo", "hint"):
            return getattr(game, f"after_{action.name}")()  # type: ignore[no-any-return]
        if action.name == "goto" or action.name in DIRECTIONS:
            return game
        return self.saying(f"There is no {action.name} in Mosaic.")

    def after_fill(self) -> "MosaicGame":
        clue, (black, unmarked) = self.clue_at(self.cursor), self.tally(self.cursor)
        if clue is None:
            return self.saying("There is no clue here to fill from.")
        if not unmarked:
            return self.saying("This clue's block is already full.")
        if clue not in (black, black + unmarked):
            return self.saying("This clue does not decide the rest of its block.")
        mark = WHITE if black == clue else BLACK
        rest = [cell for cell in self.puzzle.block(self.cursor) if self.mark_at(cell) == UNMARKED]
        return self.marked(dict.fromkeys(rest, mark)).saying(
            f"Marked {unmarked} {MARK_NAMES[mark]}."
        )

    def after_undo(self) -> "MosaicGame":
        """Undoing is free, but gives back no points."""
        if not self.past:
            return self.saying("There is nothing to undo.")
        change, past = self.past
        future = (self.reverse_of(change), self.future)
        cursor = self.cursor if len(change) > 1 else min(change)
        game = replace(self.changed(change), past=past, future=future, cursor=cursor)
        return game.saying("Undone.")

    def after_redo(self) -> "MosaicGame":
        if not self.future:
            return self.saying("There is nothing to redo.")
        return self.marked(*self.future).saying("Redone.")

    def after_hint(self) -> "MosaicGame":
        from ..puzzles.families.mosaic.hints import next_hint

        try:
            hint = next_hint(self.puzzle, marks_in(self.marks), self.solver, Run(THINKING_SECONDS))
        except OutOfBudget:
            return self.saying("No hint was found in time.")
        if hint is None:
            return self.saying("This puzzle has several answers, and logic forces no other cell.")
        message = f"Hint (-{HINT_COST}): {hint.text}"
        return replace(self, cursor=hint.cell, hints=self.hints + 1, message=message)


def marks_in(rows: tuple[str, ...]) -> Change:
    return {
        (r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != UNMARKED
    }
