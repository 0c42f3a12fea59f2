"""Puzzles in rows and columns, each between its name and its small print."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil, sqrt
from textwrap import wrap
from typing import NamedTuple

from ..answers.digits import Digits
from ..board.entry import Entry
from ..board.figures.shapes import Box, Label, Page, Shape
from ..board.glyphs import Drawing, Role
from ..drawing.boards import board, extent_of
from ..family import Family
from .captions import command_under, moves_of, name_of, note_on
from .lettering import BODY, FAINT, HEADING, fitted, heading, paragraph
from .style import Paper

# In points: between two panels, for the name above a board, and for a line below it.
GAP, NAME, MOVES, SMALL_PRINT = 16.0, 18.0, 10.0, 7.5
SHEET_CELL, LARGEST_CELL, LEGIBLE_CELL = 24.0, 42.0, 6.0
# The least side of a cell that is comfortable to solve in; and the share that an answer needs.
PLAIN_CELL, DIGIT_CELL, ANSWER_SHARE = 15.0, 19.0, 0.68
CELL_WITH = {Role.CORNER: 23.0, Role.SPLIT: 20.0, Role.BADGE: 20.0, Role.RUNS: 11.5}
MOST_COLUMNS = 8


def clearance(drawing: Drawing) -> float:
    """In cells. Two boards with no frame look like one, unless they stand well apart."""
    return 0 if drawing.has_cells else 1.5


@dataclass(frozen=True)
class Panel:
    """A puzzle or its answer, as it stands on a page."""

    entry: Entry
    is_solved: bool

    @cached_property
    def drawing(self) -> Drawing:
        puzzle, solution = self.entry.puzzle, self.entry.solution if self.is_solved else None
        return puzzle.family.drawing(puzzle, solution)  # type: ignore[no-any-return]

    @cached_property
    def extent(self) -> tuple[float, float]:
        return extent_of(self.drawing)

    @cached_property
    def comfortable_cell(self) -> float:
        has_digits = isinstance(self.entry.puzzle.family.answer, Digits)
        sides = [side for role, side in CELL_WITH.items() if role in self.drawing.roles]
        side = max(sides, default=DIGIT_CELL if has_digits else PLAIN_CELL)
        return side * ANSWER_SHARE if self.is_solved else side

    @cached_property
    def command(self) -> str:
        return command_under(self.entry, self.is_solved)

    @cached_property
    def moves(self) -> list[str]:
        return moves_of(self.entry.puzzle.family, self.entry.solution if self.is_solved else None)

    @property
    def trim(self) -> float:
        """The height of all but the board."""
        return GAP + NAME + MOVES * len(self.moves) + SMALL_PRINT * (3 if self.command else 1)

    def cell_in(self, width: float, height: float) -> float:
        across, down = self.extent
        across += clearance(self.drawing)
        return min((width - GAP) / across, max(height - self.trim, 1) / down, LARGEST_CELL)

    def shapes(self, number: int, slot: Box, cell: float, pointer: str) -> Iterator[Shape]:
        (across, down), middle, room = self.extent, slot.x + slot.width / 2, slot.width - 8
        name = name_of(self.entry, number, self.is_solved)
        yield fitted(Label(middle, slot.y + 8, name, 8 if self.is_solved else 9.5), room)
        yield from board(self.drawing, middle - cell * across / 2, slot.y + NAME, cell)
        below = slot.y + NAME + cell * down + SMALL_PRINT + 3
        for line in self.moves:
            yield fitted(Label(middle, below, line, 10), room)
            below += MOVES
        if note := " · ".join(filter(None, [pointer, note_on(self.entry, self.is_solved)])):
            yield fitted(Label(middle, below, note, 7, FAINT), room)
        length = max(int(room / 3.2), len(self.command) // 2 + 16)
        for n, line in enumerate(wrap(self.command, length, break_on_hyphens=False), 1):
            yield fitted(Label(middle, below + SMALL_PRINT * n, line, 5.8, FAINT), room)


class Arrangement(NamedTuple):
    """Panels that share an area. It may have more slots than panels."""

    panels: Sequence[Panel]
    area: Box
    columns: int
    rows: int

    @property
    def cells(self) -> list[float]:
        width, height = self.area.width / self.columns, self.area.height / self.rows
        return [panel.cell_in(width, height) for panel in self.panels]

    @property
    def comfort(self) -> float:
        """It is 1 if the most cramped panel is just comfortable."""
        pairs = zip(self.cells, self.panels, strict=True)
        return min(cell / panel.comfortable_cell for cell, panel in pairs)

    def shapes(self, first: int, pointers: Sequence[str] = ()) -> Iterator[Shape]:
        """The names in a row are level, and the row is in the middle of its share of the height."""
        area, cells = self.area, self.cells
        width, height = area.width / self.columns, area.height / self.rows
        tall = [p.trim + p.extent[1] * cell for p, cell in zip(self.panels, cells, strict=True)]
        for at, panel in enumerate(self.panels):
            row, column = divmod(at, self.columns)
            spare = height - max(tall[at - column : at - column + self.columns])
            slot = Box(area.x + column * width, area.y + row * height + spare / 2, width, height, 0)
            yield from panel.shapes(first + at, slot, cells[at], pointers[at] if pointers else "")


def roomiest(panels: Sequence[Panel], slots: int, area: Box) -> Arrangement:
    choices = range(1, min(slots, MOST_COLUMNS) + 1)
    grids = (Arrangement(panels, area, columns, ceil(slots / columns)) for columns in choices)
    return max(grids, key=lambda grid: (grid.comfort, -grid.columns * grid.rows))


def families_of(entries: Sequence[Entry]) -> list[Family]:
    """By title, for looking up. A puzzle from another process has a copy of its family."""
    families = {entry.puzzle.kind: entry.puzzle.family for entry in reversed(entries)}
    return sorted(families.values(), key=lambda family: family.title.casefold())


def rules_of(family: Family, entries: Sequence[Entry]) -> str:
    """With the numbers of its boards, if they agree."""
    cards = {family.rule_card(each.puzzle) for each in entries if each.puzzle.kind == family.name}
    return cards.pop() if len(cards) == 1 else family.rule_card()


def sheet(entries: Sequence[Entry], title: str, is_solved: bool) -> Page:
    """One page, just large enough to hold every puzzle."""
    panels, families = [Panel(entry, is_solved) for entry in entries], families_of(entries)
    columns = ceil(sqrt(len(panels)))
    rows = ceil(len(panels) / columns)
    across = max(max(p.extent[0] for p in panels) * SHEET_CELL + GAP, 150, 360 / columns)
    down = max(p.extent[1] * SHEET_CELL + p.trim for p in panels)
    paper = Paper(columns * across + 2 * HEADING, 0, HEADING)
    shapes: list[Shape] = [heading(paper, title)]
    y = paper.margin + HEADING
    for family in () if is_solved else families:
        rules = rules_of(family, entries)
        words = f"{family.title}: {rules}" if families[1:] else rules
        lines = list(paragraph(Label(paper.width / 2, y, words, 9, BODY), min(paper.room, 520), 12))
        shapes, y = [*shapes, *lines], y + 12 * len(lines) + 4
    area = Box(paper.margin, y, paper.room, rows * down, 0)
    shapes += Arrangement(panels, area, columns, rows).shapes(1)
    return Page(paper.width, y + area.height + GAP, shapes)
