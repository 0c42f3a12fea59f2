# cython: language_level=3
"""Walks over a whole board, compiled. Rooms are numbered from 0 by their first cells."""

from array import array
from collections.abc import Iterable, Sequence
from typing import TypeVar

import cython
from cython import int as i32

if cython.compiled:
    from cython.cimports.gridwright.solvers.engine.memory import Ints, Memory
else:
    from ...solvers.engine.memory import Ints, Memory

P = TypeVar("P")
T = TypeVar("T")
NO_ROOM = -1


def rooms_from(labels: Sequence[object], width: i32) -> tuple[int, ...]:
    """A room is a connected group of cells with one label. The label None is a hole."""
    size: i32 = len(labels)
    memory, listed = Memory(), list(labels)
    leader = memory.ints(size)
    for cell in range(size):
        label = listed[cell]
        leader[cell] = -1 if label is None else cell
        if label is not None and cell % width and listed[cell - 1] == label:
            join(leader, cell, cell - 1)
        if label is not None and cell >= width and listed[cell - width] == label:
            join(leader, cell, cell - width)
    return numbered(leader, size)


def rooms_within(walls: Iterable[int], width: i32, height: i32, first: i32 = 0) -> tuple[int, ...]:
    """Edges count from `first`: those between columns and then between rows, in reading order."""
    size: i32 = width * height
    across: i32 = size - height
    memory = Memory()
    leader, is_wall = memory.ints(size), memory.ints(2 * size)
    wall: i32
    for wall in walls:
        if 0 <= wall - first < 2 * size:
            is_wall[wall - first] = 1
    for cell in range(size):
        leader[cell] = cell
        if cell % width and not is_wall[cell - 1 - cell // width]:
            join(leader, cell, cell - 1)
        if cell >= width and not is_wall[across + cell - width]:
            join(leader, cell, cell - width)
    return numbered(leader, size)


def parting(labels: Sequence[object], width: i32) -> set[int]:
    """The edges between cells whose labels differ. They count from 1, in the order above."""
    size: i32 = len(labels)
    across: i32 = size - size // width
    found = set()
    for cell in range(size):
        if cell % width and labels[cell - 1] != labels[cell]:
            found.add(cell - cell // width)
        if cell >= width and labels[cell - width] != labels[cell]:
            found.add(across + cell - width + 1)
    return found


@cython.cfunc
def first_of(leader: Ints, cell: i32) -> i32:
    while leader[cell] != cell:
        leader[cell] = leader[leader[cell]]
        cell = leader[cell]
    return cell


@cython.cfunc
def join(leader: Ints, one: i32, other: i32) -> i32:
    one, other = first_of(leader, one), first_of(leader, other)
    leader[max(one, other)] = min(one, other)
    return 0


@cython.cfunc
def numbered(leader: Ints, size: i32) -> tuple:  # type: ignore[type-arg]
    """A leader is always earlier than its cell, so it has its number already."""
    rooms: i32 = 0
    for cell in range(size):
        if leader[cell] == cell:
            leader[cell] = rooms
            rooms += 1
        elif leader[cell] >= 0:
            leader[cell] = leader[leader[cell]]
    return tuple([leader[cell] for cell in range(size)])


def grouped(room_of: Sequence[int], items: Sequence[T]) -> list[list[T]]:
    """The items of each room. There is an item for each cell."""
    rooms: list[list[T]] = [[] for _ in range(max(room_of, default=NO_ROOM) + 1)]
    room: i32
    at: i32
    for at, room in enumerate(room_of):
        if room >= 0:
            rooms[room].append(items[at])
    return rooms


def extents(room_of: Sequence[int], width: i32) -> list[tuple[int, int, int]]:
    """For each room: how many cells it has, and how high and how wide it is."""
    memory = Memory()
    rooms: i32 = max(room_of, default=NO_ROOM) + 1
    size, top, foot = memory.ints(rooms), memory.ints(rooms), memory.ints(rooms)
    left, right = memory.ints(rooms), memory.ints(rooms)
    room: i32
    at: i32
    for at, room in enumerate(room_of):
        if room >= 0:
            r, c = at // width, at % width
            if not size[room]:
                top[room], left[room] = r, c
            size[room], foot[room] = size[room] + 1, r
            left[room], right[room] = min(left[room], c), max(right[room], c)
    return [(size[n], foot[n] - top[n] + 1, right[n] - left[n] + 1) for n in range(rooms)]


def standing(places: Sequence[P], clues: Sequence[T | None]) -> dict[P, T]:
    if len(places) != len(clues):
        raise ValueError("a layer has a value for each of its places")
    found = {}
    at: i32
    for at, clue in enumerate(clues):
        if clue is not None:
            found[places[at]] = clue
    return found


def looked_up(rows: Iterable[tuple[int, Sequence[str]]], meanings: dict[str, T]) -> list[T]:
    """The meaning of each token of some numbered rows. Raises KeyError at one that has none."""
    return [meanings[text] for row in rows for text in row[1]]


def grid_arrays(width: i32, height: i32, before: i32) -> Sequence["array[int]"]:
    """Where each cell's neighbours begin; those, up, left, right and down; and the edge to each."""
    memory, blocks = Memory(), (array("i"), array("i"), array("i"))
    size: i32 = width * height
    arcs: i32 = 4 * size - 2 * width - 2 * height
    first, target = memory.grown(blocks[0], size + 1), memory.grown(blocks[1], arcs)
    edge = memory.grown(blocks[2], arcs)
    arcs = 0
    for cell in range(size):
        for side in range(4):
            is_down: cython.bint = side % 3 == 0
            near = cell + (width if is_down else 1) * (1 if side > 1 else -1)
            if 0 <= near < size and (is_down or near // width == cell // width):
                upper = min(cell, near)
                target[arcs] = near
                edge[arcs] = before + 1 + upper + (size - height if is_down else -(upper // width))
                arcs += 1
        first[cell + 1] = arcs
    return blocks
