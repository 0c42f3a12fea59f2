"""LITS: shade one tetromino in each room."""

from collections.abc import Iterator
from typing import Any

from ....solvers.model import Model, Tag
from ...board import NO_ROOM, Board, Cell, room_variables
from ...family import Family
from ...grid_words import shaded_connected, touching_pairs
from ...plain_text import named
from ...shading import Shading
from .pieces import SHAPES, one_piece

# A shape by the squared distances between its cells, which turning and mirroring keep.
SPREADS: dict[tuple[int, ...], str] = {
    (1, 1, 1, 2, 4, 5): "L",
    (1, 1, 1, 4, 4, 9): "I",
    (1, 1, 1, 2, 2, 4): "T",
    (1, 1, 1, 2, 2, 5): "S",
}


def shape_of(cells: list[Cell]) -> str | None:
    pairs = [(a, b) for at, a in enumerate(cells[:5]) for b in cells[:at]]
    return SPREADS.get(tuple(sorted([(a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 for a, b in pairs])))


class Lits(Family):
    name, title = "lits", "LITS"
    rules = {
        "piece": "Shade four connected cells in each room: an L, I, T or S, turned or mirrored.",
        "square": "No 2x2 square is all shaded.",
        "connected": "The shaded cells are connected.",
        "alike": "Two pieces of one shape never touch across a wall.",
        "hole": "A hole belongs to no room, and is never shaded.",
    }
    layers = ("rooms",)
    example = "lits\n4 4\n1 1 1 2\n1 3 2 2\n3 3 3 2\n3 3 3 2"
    link_parts = ("walls",)
    holes = True

    def constrain(self, puzzle: Board, model: Model) -> None:
        width, room_of = puzzle.width, (NO_ROOM, *puzzle.room_of)
        has_shape = [0] * (len(SHAPES) * len(room_of))
        for room in room_variables(puzzle):
            one_piece(model, room, width, has_shape)
        corners = [v for v in range(1, len(room_of) - width) if v % width]
        squares = [x for v in corners for x in (v, v + 1, v + width, v + width + 1)]
        model.each(4, squares, 0, 3, "square")
        shaded_connected(model, width, puzzle.height)
        cells = iter(touching_pairs(width, puzzle.height))
        alike = [
            (a, b, has_shape[4 * a + shape], has_shape[4 * b + shape])
            for a, b in zip(cells, cells, strict=True)
            if room_of[a] != room_of[b]
            for shape in range(len(SHAPES))
            if has_shape[4 * a + shape] and has_shape[4 * b + shape]
        ]

        def across_a_wall(number: int) -> tuple[Cell, ...]:
            return tuple(divmod(cell - 1, width) for cell in alike[number][:2])

        pairs = [pair[2:] for pair in alike]
        model.many(pairs, [0] * len(pairs), [1] * len(pairs), "alike", across_a_wall)
        model.each(1, [v for v, room in enumerate(room_of) if v and room == NO_ROOM], 0, 0, "hole")

    def faults(self, puzzle: Board, shaded: Shading) -> Iterator[tuple[Any, ...]]:
        width, room_of = puzzle.width, puzzle.room_of
        pieces: list[list[Cell]] = [[] for _ in range(max(room_of) + 2)]
        for r, c in shaded:
            pieces[room_of[r * width + c]].append((r, c))
        for cell in pieces.pop():
            yield "hole", cell
        shapes = [*map(shape_of, pieces), None]
        for room, shape in enumerate(shapes[:-1]):
            if not shape:
                yield "piece", puzzle.rooms[room][0]
        for square in shaded.squares():
            yield "square", *square
        if not shaded.is_connected():
            yield ("connected",)
        for a, b in shaded.touching():
            one, other = room_of[a[0] * width + a[1]], room_of[b[0] * width + b[1]]
            if one != other and shapes[one] and shapes[one] == shapes[other]:
                yield "alike", a, b

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.rule == "piece":
            return f"the room at {named(tag.places)} holds one L, I, T or S"
        if tag.rule == "square":
            return f"the 2x2 square from {named(tag.places[:1])} is not all shaded"
        if tag.rule == "alike":
            return f"{named(tag.places)} are not in pieces of one shape"
        return super().words(puzzle, tag)


LITS = Lits()
