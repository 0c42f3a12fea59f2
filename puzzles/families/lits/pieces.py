"""The tetrominoes, and the ways in which they fit a room."""

from collections.abc import Iterable, Iterator, Sequence

from ....solvers.model import Model
from ...board import Cell

# Saying which pieces miss a cell helps a solver, but grows as the square of the room.
SMALL_ROOM = 60

SHAPES = {
    "L": ((0, 0), (1, 0), (2, 0), (2, 1)),
    "I": ((0, 0), (1, 0), (2, 0), (3, 0)),
    "T": ((0, 0), (0, 1), (0, 2), (1, 1)),
    "S": ((0, 1), (0, 2), (1, 0), (1, 1)),
}


def from_first(cells: Iterable[Cell]) -> tuple[Cell, ...]:
    """The cells in reading order, counted from the first."""
    (top, left), *_ = ordered = sorted(cells)
    return tuple([(r - top, c - left) for r, c in ordered])


def turnings(cells: Sequence[Cell]) -> Iterator[tuple[Cell, ...]]:
    for _ in range(4):
        cells = [(c, -r) for r, c in cells]
        yield from_first(cells)
        yield from_first((r, -c) for r, c in cells)


# Every way to lay a piece down, with the number of its shape.
FORMS = {form: n for n, cells in enumerate(SHAPES.values()) for form in sorted(turnings(cells))}


def placements(room: Sequence[int], width: int) -> list[tuple[int, tuple[int, ...]]]:
    """The shape and the four variables of each piece that fits among a room's variables."""
    # With three spare columns, a shift never carries a cell into the next row.
    stride, first = width + 3, (room[0] - 1) // width * width
    mask = 0
    for variable in room:
        mask |= 1 << variable - 1 - first + (variable - 1 - first) // width * 3
    found: list[tuple[int, tuple[int, ...]]] = []
    for (_, (r1, c1), (r2, c2), (r3, c3)), shape in FORMS.items():
        fits = mask & mask >> r1 * stride + c1 & mask >> r2 * stride + c2 & mask >> r3 * stride + c3
        while fits:
            bit = (fits & -fits).bit_length() - 1
            fits &= fits - 1
            v = first + 1 + bit - bit // stride * 3
            found.append(
                (shape, (v, v + r1 * width + c1, v + r2 * width + c2, v + r3 * width + c3))
            )
    return found


def one_piece(model: Model, room: Sequence[int], width: int, has_shape: list[int]) -> None:
    """Exactly one piece lies in the room, and it is just the cells that are shaded.

    Sets `has_shape[4 * cell + shape]` to a variable that holds if a piece of that shape covers the
    cell. Each group is an "exactly one".
    """
    pieces = placements(room, width)
    laid = model.helpers(len(pieces))
    covering: dict[int, tuple[list[int], ...]] = {cell: ([], [], [], []) for cell in room}
    for piece, (shape, cells) in zip(laid, pieces, strict=True):
        for cell in cells:
            covering[cell][shape].append(piece)
    groups: list[Sequence[int]] = [laid]
    for cell, by_shape in covering.items():
        shapes = [-cell]
        for slot, some in enumerate(by_shape, 4 * cell):
            if len(some) > 1:
                has_shape[slot] = model.variables = model.variables + 1
                groups.append([-has_shape[slot], *some])
            elif some:
                has_shape[slot] = some[0]
            else:
                continue
            shapes.append(has_shape[slot])
        groups.append(shapes)
        if len(room) <= SMALL_ROOM:
            groups.append([cell, *sorted(set(laid).difference(*by_shape))])
    ones, first = [1] * len(groups), (divmod(room[0] - 1, width),)
    model.many(groups, ones, ones, "piece", lambda _: first)
