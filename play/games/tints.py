"""Colours that help the eye. Each comes from the glyphs, and none tells what they do not."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import takewhile

from ...puzzles.answers.inputs import ON, Tool
from ...puzzles.board.board import kept
from ...puzzles.board.glyphs import Figure, Role
from ...puzzles.board.places import WAYS, Cell, Place, pieces_of
from ..judging.groups import around
from .faces import PIECES, TINTS, Ground
from .marks import Marks
from .pad import Pad

LEAST_IN_A_PIECE = 4


@kept
def tints_of(marks: Marks) -> dict[Place, str]:
    pad, figure = marks.pad, marks.pad.inputs.pens[0].states[0].figure
    if Role.CAGE in pad.drawing.roles:
        return cages(pad)
    if Tool.WALL in pad.pens or pad.inputs.sizes:
        return apart(sorted(marks.groups.done))
    if figure.shines:
        return dict.fromkeys(lit(marks), Ground.LIT)
    if figure == Figure.SHADE and pad.has_rooms and "alike" in pad.family.sentences:
        return dict(pieces(marks))
    return dict(threads(marks)) if figure == Figure.LINE and not pad.on_corners else {}


def apart(groups: Iterable[Collection[Cell]]) -> dict[Place, str]:
    """Groups that touch differ, as far as the tints go. Each starts from one of its own."""
    tints: dict[Place, str] = {}
    for cells in groups:
        taken, (r, c) = {tints.get(near) for cell in cells for near in around(cell)}, min(cells)
        first = (2 * r + c) % len(TINTS)
        turn = [*TINTS[first:], *TINTS[:first]]
        tints |= dict.fromkeys(cells, next((t for t in turn if t not in taken), turn[0]))
    return tints


@kept
def cages(pad: Pad) -> dict[Place, str]:
    return apart(pad.puzzle.rooms)


def marked_cells(marks: Marks) -> set[Cell]:
    return {cell for cell, at in marks.pad.in_cell.items() if marks.at[at] == ON}


def lit(marks: Marks) -> Iterator[Cell]:
    puzzle, blocked = marks.pad.puzzle, marks.pad.drawing.blocked
    for lamp in marked_cells(marks):
        yield lamp
        for way in WAYS:
            yield from takewhile(lambda cell: cell not in blocked, puzzle.ray(lamp, way))


def pieces(marks: Marks) -> Iterator[tuple[Cell, str]]:
    """Shaded cells that join within a room make a piece, and pieces of one shape look alike."""
    puzzle = marks.pad.puzzle

    def joined(cell: Cell) -> Iterator[Cell]:
        room = puzzle.room_at(cell)
        return (near for near in around(cell) if puzzle.has(near) and puzzle.room_at(near) is room)

    for cells in pieces_of(marked_cells(marks), joined):
        if len(cells) == LEAST_IN_A_PIECE:
            yield from ((cell, piece_tint(frozenset(cells))) for cell in cells)


@lru_cache(4096)
def piece_tint(cells: frozenset[Cell]) -> str:
    """The five shapes of four cells differ in how far apart their cells are."""
    spread = sum((r - y) ** 2 + (c - x) ** 2 for r, c in cells for y, x in cells) // 2
    return PIECES[(8, 11, 12, 14, 20).index(spread)]


def threads(marks: Marks) -> Iterator[tuple[Cell, str]]:
    """A line that ends at a number has that number's tint."""
    pad, near = marks.pad, dict[Cell, list[Cell]]()
    if not (numbers := pad.drawing.places_of(Figure.NUMBER)):
        return
    ends: Iterable[Sequence[Cell]] = (
        site.ends for site, mark in zip(pad.sites, marks.at, strict=True) if mark == ON
    )
    for one, other in ends:
        near.setdefault(one, []).append(other)
        near.setdefault(other, []).append(one)
    for cells in pieces_of({*near, *numbers}, lambda cell: near.get(cell, ())):
        names = {pad.drawing.labels[cell] for cell in numbers.intersection(cells)}
        if len(names) == 1 and (name := names.pop()).isdigit():
            yield from ((cell, TINTS[int(name) % len(TINTS)]) for cell in cells)
