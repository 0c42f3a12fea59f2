"""Places on a board, and what people call them.

A cell is (row, column), from 0. A margin is a row or column just off the board. Halves lie between
cells: (0, 0.5) is an edge, and (0.5, 0.5) a corner.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import count, product, takewhile
from math import ceil, floor, isqrt
from types import MappingProxyType
from typing import Any, TypeVar

from ..basics.plain_text import listed

T = TypeVar("T")
Cell = tuple[int, int]
Place = tuple[Any, Any]

WAYS = {"n": (-1, 0), "s": (1, 0), "e": (0, 1), "w": (0, -1)}
COMPASS = WAYS | {"nw": (-1, -1), "ne": (-1, 1), "sw": (1, -1), "se": (1, 1)}
OPPOSITE = {"n": "s", "s": "n", "e": "w", "w": "e"}
WAY_WORDS = {"n": "up", "s": "down", "e": "right", "w": "left"}
SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
MOST_NAMED = 6


def step(place: Place, way: str, length: float = 1) -> Place:
    """The place so many cells away, which may be off the board. The way is n, s, e or w."""
    return place[0] + length * WAYS[way][0], place[1] + length * WAYS[way][1]


def middle(one: Place, other: Place) -> Place:
    """The edge between two cells that touch, or between two corners."""
    return plain((one[0] + other[0]) / 2), plain((one[1] + other[1]) / 2)


def plain(number: float) -> float:
    return number if number % 1 else int(number)


def is_cell(place: Place) -> bool:
    return not (place[0] % 1 or place[1] % 1)


def cells_at(place: Place) -> list[Cell]:
    """The one, two or four cells that meet at a place."""
    rows, columns = (range(floor(at), ceil(at) + 1) for at in place)
    return list(product(rows, columns))


@lru_cache(64)
def cells_of(width: int, height: int) -> tuple[Cell, ...]:
    return tuple(product(range(height), range(width)))


@lru_cache(64)
def neighbour_lists(width: int, height: int, steps: tuple[Cell, ...] = SIDES) -> list[list[int]]:
    """The neighbours of each cell, with cells numbered from 0 in reading order."""
    return [
        [(r + y) * width + c + x for y, x in steps if 0 <= r + y < height and 0 <= c + x < width]
        for r in range(height)
        for c in range(width)
    ]


@lru_cache(16)
def neighbours_on(
    width: int, height: int, steps: tuple[Cell, ...] = SIDES
) -> Mapping[Cell, list[Cell]]:
    cells, near = cells_of(width, height), neighbour_lists(width, height, steps)
    lists = ([cells[n] for n in each] for each in near)
    return MappingProxyType(dict(zip(cells, lists, strict=True)))


def pieces_of(cells: Iterable[T], neighbours: Callable[[T], Iterable[T]]) -> list[set[T]]:
    """The connected groups of some cells, or of anything else that has neighbours."""
    pieces, left = [], set(cells)
    while left:
        reached = [left.pop()]
        for cell in reached:
            for other in neighbours(cell):
                if other in left:
                    left.remove(other)
                    reached.append(other)
        pieces.append(set(reached))
    return pieces


def distance(one: Cell, other: Cell) -> int:
    """In moves of a king."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def cell_name(cell: Sequence[int]) -> str:
    """A cell as people count it, from 1."""
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def short_name(place: Sequence[float]) -> str:
    """An edge is named by the cell before it, and a corner by the cell after it."""
    r, c = place
    if r % 1 and c % 1:
        return f"corner ({int(r + 1.5)}, {int(c + 1.5)})"
    cell = f"({max(floor(r), 0) + 1}, {max(floor(c), 0) + 1})"
    if r % 1:
        return f"the {'top' if r < 0 else 'foot'} of {cell}"
    if c % 1:
        return f"the {'left' if c < 0 else 'right'} of {cell}"
    return f"({r + 1}, {c + 1})"


def named(places: Iterable[Sequence[float]]) -> str:
    """Places in short: a cell as (row, column), from 1."""
    return listed(list(map(short_name, places)))


def stretches(cells: Iterable[Cell]) -> list[str]:
    """Cells by name, where four or more in a line are named by their ends."""
    left, found = set(cells), []
    for cell in sorted(left):
        lines = ((step(cell, way, n) for n in count()) for way in "es")
        run = max((list(takewhile(left.__contains__, line)) for line in lines), key=len)
        left.difference_update(run := run if run[3:] else run[:1])
        found += [" to ".join(map(short_name, dict.fromkeys([run[0], run[-1]])))] if run else []
    return found


def some_named(places: Sequence[Sequence[float]], most: int = MOST_NAMED) -> str:
    return named(places[:most]) + (" and on" if len(places) > most else "")


@lru_cache(32)
def boxes(side: int) -> list[list[Cell]]:
    """The boxes of a square board, as near to square as can be, and no higher than wide."""
    high = max(n for n in range(1, isqrt(side) + 1) if side % n == 0)
    found: list[list[Cell]] = [[] for _ in range(side)]
    for r, c in cells_of(side, side):
        found[r // high * high + c // (side // high)].append((r, c))
    return found
