"""Points in rows and columns, with a variable for each edge between two of them."""

from array import array
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import product

from ...solvers.model.constraints import Network
from .floods import grid_arrays, rooms_within
from .grids import grid
from .places import Place, middle


class Lattice:
    """The points are cells or, with a `shift` of a half, corners.

    The edges across come first and then those down, each in reading order, from `before + 1`.
    """

    def __init__(self, width: int, height: int, before: int = 0, shift: float = 0) -> None:
        self.width, self.height, self.before, self.shift = width, height, before, shift
        self.across = (width - 1) * height
        self.size = self.across + width * (height - 1)

    @cached_property
    def points(self) -> list[Place]:
        rows, columns = (
            [n - self.shift for n in range(side)] for side in (self.height, self.width)
        )
        return list(product(rows, columns))

    def point(self, index: int) -> Place:
        return index // self.width - self.shift, index % self.width - self.shift

    def index(self, point: Place) -> int:
        return int((point[0] + self.shift) * self.width + point[1] + self.shift)

    def run(self, point: Place, way: str, most: int = 1) -> range:
        """The edges in a straight line from a point: so many, or as far as the border."""
        r, c, width = int(point[0] + self.shift), int(point[1] + self.shift), self.width
        if way in "ew":
            at, stride, ahead, behind = r * (width - 1) + c, 1, width - 1 - c, c
        else:
            at, stride, ahead, behind = self.across + r * width + c, width, self.height - 1 - r, r
        at += self.before + 1
        if way in "es":
            return range(at, at + stride * (most if most < ahead else ahead), stride)
        return range(at - stride, at - stride * ((most if most < behind else behind) + 1), -stride)

    def at(self, point: Place, ways: str = "nsew") -> list[int]:
        """The edges that leave a point in some ways."""
        return [edge for way in ways for edge in self.run(point, way)]

    def between(self, one: Place, other: Place) -> int:
        return self.run(min(one, other), "e" if one[0] == other[0] else "s")[0]

    def around(self, cell: Place) -> list[int]:
        """The sides of a cell. Unless the points are corners, those on the rim have no edge."""
        return self.square(cell) if self.shift else self.at(cell)

    def square(self, cell: Place) -> list[int]:
        """The edges between the point in this row and column, and the three after it."""
        top = self.before + cell[0] * (self.width - 1) + cell[1] + 1
        left = self.before + self.across + cell[0] * self.width + cell[1] + 1
        return [top, top + self.width - 1, left, left + 1]

    def joined(self, variable: int) -> tuple[int, int]:
        """The indexes of an edge's two points."""
        if (number := variable - self.before - 1) >= self.across:
            return number - self.across, number - self.across + self.width
        return (first := number + number // (self.width - 1)), first + 1

    def ends(self, variable: int) -> tuple[Place, Place]:
        one, other = self.joined(variable)
        return self.points[one], self.points[other]

    def middle(self, variable: int) -> Place:
        return middle(*self.ends(variable))

    @lru_cache(16)  # noqa: B019
    def edges(self) -> list[tuple[int, int, int]]:
        """Each as its variable and the indexes of its points."""
        return [(v, *self.joined(v)) for v in range(self.before + 1, self.before + self.size + 1)]

    @cached_property
    def network(self) -> Network:
        return grid(self.width, self.height)

    @cached_property
    def arcs(self) -> "array[int]":
        """The variable of each edge, in the order of the network's targets."""
        return grid_arrays(self.width, self.height, self.before)[2]

    def rooms(self, walls: Iterable[int]) -> tuple[int, ...]:
        """The room of each point, if these edges are cut."""
        return rooms_within(walls, self.width, self.height, self.before + 1)


lattice_of = lru_cache(128)(Lattice)
