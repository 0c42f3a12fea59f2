"""Lays puzzles out on pages."""

from collections.abc import Iterator, Sequence
from math import ceil, sqrt
from typing import Any

from ...solvers.problems import Problem
from ..entry import Entry
from ..plain_text import GAME_NAMES, RULES_IN_BRIEF, visible
from .fonts import text_width
from .shapes import Box, Dot, Label, Page, Shape, Stroke

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
MARGIN, GAP, CAPTION = 40.0, 18.0, 28.0
SHEET_CELL, LARGEST_CELL, COMFORTABLE_CELL, LEGIBLE_CELL = 24.0, 42.0, 15.0, 6.0
SMALLEST_TEXT, LONGEST_TEXT = 4.5, 400


def fitted(x: float, y: float, text: str, size: float, room: float, grey: int = 0) -> Label:
    """A line that shrinks to fit, and is cut short only when it can shrink no more."""
    whole = visible(text)
    text = whole[:LONGEST_TEXT]
    size = max(SMALLEST_TEXT, min(size, size * room / max(text_width(text, size), 1)))
    while text_width(text, size) > room + 1:
        text = text[: len(text) * 9 // 10]
    return Label(x, y, text if text == whole else text[:-1] + "…", size, grey)


def board(puzzle: Problem, answer: Any, left: float, top: float, cell: float) -> Iterator[Shape]:
    right, bottom = left + cell * puzzle.width, top + cell * puzzle.height
    mosaic = puzzle.kind == "mosaic"
    for r, row in enumerate(answer if mosaic and answer else puzzle.rows):
        for c, mark in enumerate(row):
            if mark == "#":
                yield Box(left + c * cell, top + r * cell, cell, cell, 45)
    for r in range(1, puzzle.height):
        yield Stroke([(left, top + r * cell), (right, top + r * cell)], cell / 40, 130)
    for c in range(1, puzzle.width):
        yield Stroke([(left + c * cell, top), (left + c * cell, bottom)], cell / 40, 130)
    frame = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
    yield Stroke(frame, min(1.4, cell / 8))
    if answer and not mosaic:
        centres = [(left + (c + 0.5) * cell, top + (r + 0.5) * cell) for r, c in answer]
        if puzzle.kind == "knight":  # Hops cross too often to follow without numbers.
            yield Stroke(centres, cell / 24, 175)
            size = cell * min(0.42, 1.1 / len(str(len(centres))))
            for step, (x, y) in enumerate(centres, 1):
                yield Dot(x, y, cell * 0.32, 255)
                yield Label(x, y + size * 0.36, str(step) if step > 1 else "S", size)
            return
        yield Stroke(centres, cell / 6, 110)
        yield Dot(*centres[-1], cell / 5, 110)
        yield Dot(*centres[0], cell * 0.4, 225)
    for r, row in enumerate(() if mosaic and answer else puzzle.rows):
        for c, mark in enumerate(row):
            if mark not in ".#":
                yield Label(left + (c + 0.5) * cell, top + (r + 0.72) * cell, mark, cell * 0.6)


def cell_size(puzzle: Problem, width: float, height: float) -> float:
    return min((width - GAP) / puzzle.width, (height - GAP - CAPTION) / puzzle.height, LARGEST_CELL)


def panel(entry: Entry, number: int, solved: bool, area: Box) -> Iterator[Shape]:
    puzzle, middle = entry.puzzle, area.x + area.width / 2
    cell = cell_size(puzzle, area.width, area.height)
    answer = entry.solution if solved else None
    yield from board(puzzle, answer, middle - cell * puzzle.width / 2, area.y, cell)
    below, room = area.y + cell * puzzle.height, area.width - 8
    name = f"Answer {number}" if solved else f"{number}. {entry.title or GAME_NAMES[puzzle.kind]}"
    facts = [name, f"{puzzle.width}×{puzzle.height}", entry.difficulty]
    yield fitted(middle, below + 14, " · ".join(filter(None, facts)), 9.5, room)
    if entry.seed and not solved:
        yield fitted(middle, below + 25, f"seed: {entry.seed}", 8, room, 80)


def heading(title: str, entries: Sequence[Entry], width: float, rules: bool) -> list[Label]:
    room = width - 2 * MARGIN
    labels = [fitted(width / 2, MARGIN + 16, title, 20, room)]
    kinds = list(dict.fromkeys(entry.puzzle.kind for entry in entries))
    for kind in kinds if rules else ():
        first, second = RULES_IN_BRIEF[kind]
        for line in (f"{GAME_NAMES[kind]}: " * (len(kinds) > 1) + first, second):
            y = labels[-1].y + (20 if len(labels) == 1 else 12)
            labels.append(fitted(width / 2, y, line, 9, room, 60))
    return labels


def arrangement(
    entries: Sequence[Entry], count: int, width: float, height: float
) -> tuple[float, int]:
    """The size of the smallest cell, and the number of columns that makes it largest."""
    return max(
        (min(cell_size(e.puzzle, width / n, height / ceil(count / n)) for e in entries), n)
        for n in range(1, min(count, 8) + 1)
    )


def filled(
    page: Page,
    entries: Sequence[Entry],
    first: int,
    solved: bool,
    area: Box,
    columns: int,
    rows: int,
) -> Page:
    width, height = area.width / columns, area.height / rows
    for at, entry in enumerate(entries):
        slot = Box(area.x + at % columns * width, area.y + at // columns * height, width, height, 0)
        page.shapes.extend(panel(entry, first + at, solved, slot))
    return page


def booklet(
    entries: Sequence[Entry], title: str, paper: str, per_page: int | None, answers: bool
) -> Iterator[Page]:
    """The puzzles, as many to a page as stay comfortable to solve, then the answers."""
    width, height = PAPERS[paper]
    page_number = 0
    for solved in (False, True)[: 1 + answers]:
        labels = heading(f"{title}: answers" if solved else title, entries, width, not solved)
        top = labels[-1].y + GAP
        area = Box(MARGIN, top, width - 2 * MARGIN, height - top - MARGIN, 0)
        comfortable = COMFORTABLE_CELL * (0.7 if solved else 1)
        counts = (12, 6, 4, 2, 1) if solved else (per_page,) if per_page else (6, 4, 2, 1)
        done = 0
        while done < len(entries):
            for most in counts:
                shown = entries[done : done + most]
                slots = min(most, len(entries))
                cell, columns = arrangement(shown, slots, area.width, area.height)
                if cell >= comfortable:
                    break
            page_number += 1
            page = Page(
                width, height, [*labels, Label(width / 2, height - 28, str(page_number), 8)]
            )
            yield filled(page, shown, done + 1, solved, area, columns, ceil(slots / columns))
            done += len(shown)


def sheet(entries: Sequence[Entry], title: str, solved: bool) -> Page:
    """One page, just large enough to hold every puzzle."""
    columns = ceil(sqrt(len(entries)))
    rows = ceil(len(entries) / columns)
    across = columns * (max(e.puzzle.width for e in entries) * SHEET_CELL + GAP)
    across = max(across, 360, 150 * columns)
    down = rows * (max(e.puzzle.height for e in entries) * SHEET_CELL + GAP + CAPTION)
    labels = heading(title, entries, across + 2 * MARGIN, not solved)
    area = Box(MARGIN, labels[-1].y + GAP, across, down, 0)
    page = Page(across + 2 * MARGIN, area.y + down + GAP, list(labels))
    return filled(page, entries, 1, solved, area, columns, rows)
