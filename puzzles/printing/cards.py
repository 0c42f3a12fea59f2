"""A kind's rules beside its example, bare and solved."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from ...solvers.jobs import solve
from ...solvers.problem import Solution
from ..board.board import GridPuzzle
from ..board.figures.shapes import LEFT, Box, Label, Shape
from ..board.glyphs import Drawing
from ..drawing.boards import board, extent_of
from ..examples import example_for
from ..family import Family
from .captions import moves_of
from .layout import GAP, clearance
from .lettering import BODY, FAINT, fitted, paragraph
from .style import Paper

EXAMPLE, LEADING, WIDEST_EXAMPLE = 66.0, 11.5, 11


def worked(puzzle: GridPuzzle, solution: Solution) -> Drawing:
    """A solved board that keeps its clues, even if its kind's answers are shown without them."""
    family = puzzle.family
    if not family.hides_clues:
        return family.drawing(puzzle, solution)
    bare = family.drawing(puzzle)
    return replace(bare, glyphs=[*bare.glyphs, *family.answer.drawn(puzzle, solution)])


@cache
def solution_of(family: Family) -> Solution | None:
    return solve(example).solution if (example := example_for(family)) else None


@cache
def example_of(family: Family) -> tuple[Drawing, ...]:
    """Bare and solved; or nothing, if the kind has no board with a solution for an example."""
    if not isinstance(example := example_for(family), GridPuzzle) or is_too_large(example):
        return ()
    solution = solution_of(family)
    return (family.drawing(example), worked(example, solution)) if solution else ()


def is_too_large(example: GridPuzzle) -> bool:
    return not example.family.is_outside and example.width > WIDEST_EXAMPLE


def centred(drawing: Drawing, area: Box) -> Iterator[Shape]:
    """As large as it can be, in the middle of an area."""
    across, down = extent_of(drawing)
    cell = min(area.width / (across + clearance(drawing) / 2), area.height / down)
    left, top = area.x + (area.width - across * cell) / 2, area.y + (area.height - down * cell) / 2
    return board(drawing, left, top, cell)


@cache
def card_height(family: Family, paper: Paper) -> float:
    words = list(card_words(family, paper, 0))
    return max(words[-1].y, EXAMPLE + 9 if example_of(family) else 0) + GAP * 0.75


def card_words(family: Family, paper: Paper, top: float) -> Iterator[Label]:
    room = paper.room - len(example_of(family)) * (EXAMPLE + GAP * 0.75)
    yield fitted(Label(paper.margin, top + 9, family.title, 11, 0, LEFT, is_bold=True), room)
    rules = Label(paper.margin, top + 23, family.rule_card(), 9, BODY, LEFT)
    yield from paragraph(rules, room, LEADING)


def card(family: Family, paper: Paper, top: float) -> Iterator[Shape]:
    yield from card_words(family, paper, top)
    last = paper.width - paper.margin - EXAMPLE
    solved = " ".join(moves_of(family, solution_of(family))) or "solved"
    places = {"example": last - EXAMPLE - GAP * 0.75, solved: last}
    for drawing, (words, left) in zip(example_of(family), places.items(), strict=False):
        yield from centred(drawing, Box(left, top, EXAMPLE, EXAMPLE, 0))
        yield fitted(Label(left + EXAMPLE / 2, top + EXAMPLE + 9, words, 7, FAINT), EXAMPLE)
