"""Lines that run through cells, under their digits. Each has a pattern, so none needs a colour."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from math import dist
from typing import NamedTuple

from .shapes import INK, PAPER, Dot, Point, Polygon, Shape, Stroke
from .spot import Shapes, Spot

# Digits must be plain to read on these.
FINE, MIDDLING, BROAD, PALE = 135, 178, 205, 232
RING = 0.43


class Station(NamedTuple):
    """A point of a line, and the way that the line runs there."""

    x: float
    y: float
    right: float
    down: float

    def moved(self, ahead: float, aside: float = 0) -> Point:
        x, y, right, down = self
        return x + ahead * right - aside * down, y + ahead * down + aside * right


def stations(path: Sequence[Point], *shares: float) -> Iterator[Station]:
    """So far along each step of a path."""
    for (x, y), (to_x, to_y) in pairwise(path):
        right, down, length = to_x - x, to_y - y, dist((x, y), (to_x, to_y))
        for share in shares:
            yield Station(x + share * right, y + share * down, right / length, down / length)


def rings(path: Sequence[Point], fill: int = PAPER) -> Iterator[Shape]:
    """A circle, or a pill if the path has several points."""
    for radius, grey in ((RING, FINE), (RING - 0.05, fill)):
        yield Stroke(path, 2 * radius, grey) if path[1:] else Dot(*path[0], radius, grey)


def chevron(at: Station, size: float, grey: int = FINE) -> Stroke:
    return Stroke([at.moved(-size, size), at.moved(0), at.moved(-size, -size)], 0.05, grey)


def plain(spot: Spot) -> Shapes:
    return [Stroke(spot.path, 0.15, MIDDLING)]


def hairline(spot: Spot) -> Shapes:
    """From corner to corner of the cells at its ends."""
    first, last = next(stations(spot.path, 0)), [*stations(spot.path, 1)][-1]
    return [Stroke([first.moved(-0.7), last.moved(0.7)], 0.04, FINE)]


def thermometer(spot: Spot) -> Shapes:
    return [Stroke(spot.path, 0.3, BROAD), Dot(0, 0, 0.41, BROAD)]


def hollow_thermometer(spot: Spot) -> Shapes:
    return [*thermometer(spot), Stroke(spot.path, 0.1, PAPER), Dot(0, 0, 0.31, PAPER)]


def arrow(spot: Spot) -> Shapes:
    tip = [*stations(spot.path, 1)][-1]
    tip = Station(*tip.moved(0.3), tip.right, tip.down)
    return [Stroke([*spot.path, tip.moved(0)], 0.05, FINE), chevron(tip, 0.16)]


def pill(spot: Spot) -> Shapes:
    return rings(spot.path)


def double_arrow(spot: Spot) -> Shapes:
    yield Stroke(spot.path, 0.05, FINE)
    for path in (spot.path, spot.path[::-1]):
        yield from rings(path[-1:])
        end = [*stations(path, 1)][-1]
        yield chevron(Station(*end.moved(-RING), end.right, end.down), 0.18)


def between_rings(spot: Spot) -> Shapes:
    return [*plain(spot), *rings(spot.path[:1], PALE), *rings(spot.path[-1:], PALE)]


def band(spot: Spot) -> Shapes:
    return [Stroke(spot.path, 0.56, FINE), Stroke(spot.path, 0.5, PALE)]


def zigzag(spot: Spot) -> Shapes:
    bends = enumerate(stations(spot.path, *(n / 12 for n in range(1, 12, 2))))
    points = [at.moved(0, 0.08 if n % 2 else -0.08) for n, at in bends]
    return [Stroke([spot.path[0], *points, spot.path[-1]], 0.08, MIDDLING)]


def dashes(spot: Spot) -> Shapes:
    ends = [at.moved(0) for at in stations(spot.path, 0, 0.12, 0.38, 0.62, 0.88, 1)]
    return [Stroke(ends[n : n + 2], 0.13, MIDDLING) for n in range(0, len(ends), 2)]


def beads(spot: Spot) -> Shapes:
    points = [at.moved(0) for at in stations(spot.path, 0, 0.25, 0.5, 0.75)]
    return [Dot(x, y, 0.085, MIDDLING) for x, y in (*points, spot.path[-1])]


def diamonds(spot: Spot) -> Shapes:
    yield Stroke(spot.path, 0.07, MIDDLING)
    for at in stations(spot.path, 0.5):
        corners = [at.moved(0.2), at.moved(0, 0.15), at.moved(-0.2), at.moved(0, -0.15)]
        yield Polygon(corners, FINE)


def zip_fastener(spot: Spot) -> Shapes:
    yield Stroke(spot.path, 0.07, MIDDLING)
    for at in stations(spot.path, 0.28, 0.43, 0.57, 0.72):
        yield Stroke([at.moved(0, 0.12), at.moved(0, -0.12)], 0.05, FINE)
    (x, y), (to_x, to_y) = spot.path[len(spot.path) // 2], spot.path[(len(spot.path) - 1) // 2]
    yield Dot((x + to_x) / 2, (y + to_y) / 2, 0.3 if len(spot.path) % 2 else 0.14, BROAD)


def outline(spot: Spot, inset: float, is_dashed: bool = True) -> Shapes:
    """Round some cells, so far from their middles."""
    cells = set(spot.path)

    def reach(cell: Point, out: Point, along: Point) -> float:
        """To a corner that turns in, on to the next cell, or to a corner that turns out."""
        x, y = cell[0] + along[0], cell[1] + along[1]
        return (
            inset
            if (x, y) not in cells
            else 1 - inset
            if (x + out[0], y + out[1]) in cells
            else 0.5
        )

    for (x, y), (right, down) in product(spot.path, ((0, 1), (1, 0), (0, -1), (-1, 0))):
        if (x + right, y + down) not in cells:
            side = Station(x + inset * right, y + inset * down, -down, right)
            ahead, behind = (reach((x, y), (right, down), (-down * n, right * n)) for n in (1, -1))
            ends = [side.moved(ahead), side.moved(-behind)]
            yield (
                Stroke(ends, 1 / 45, INK, (ahead + behind) / 9)
                if is_dashed
                else Stroke(ends, 0.03, FINE)
            )
