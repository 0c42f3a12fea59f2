# cython: language_level=3
"""A drawing of lines, as a code for each point. Checks walk all of it, so it is compiled."""

from collections.abc import Iterable
from typing import Any

import cython
from cython import cfunc, declare, double, int as i32

from ..board.board import cut_rows
from ..board.lattice import Lattice
from ..board.places import Place
from ..board.shading import Shaded
from .answer import Malformed

if cython.compiled:
    from cython.cimports.gridwright.solvers.engine.memory import Ints, Memory
else:
    from ...solvers.engine.memory import Ints, Memory

# The bits of a point's code: its ways out, and whether it is shaded.
NORTH = declare(i32, 1)
SOUTH = declare(i32, 2)
EAST = declare(i32, 4)
WEST = declare(i32, 8)
ANY_WAY = declare(i32, 15)
SHADED = declare(i32, 16)
WAYS_OF = ["".join([way for n, way in enumerate("nsew") if code >> n & 1]) for code in range(16)]
TEXT_OF = [".", *WAYS_OF[1:], *"#" * 16]
CODE_OF = {text: code for code, text in enumerate(TEXT_OF[: SHADED + 1])}
AS_PICTURE = bytes.maketrans(bytes(range(17)), b"." * 16 + b"#")


@cython.final
@cython.cclass
class Drawn(Memory):
    """What a rule's check is handed: ``drawn[point]`` is the ways out of it, such as "ns" or ""."""

    lattice: Any = declare(object, visibility="readonly")
    codes = declare(bytes, visibility="readonly")
    # Each point's code, less the bit of shading.
    ways: Ints
    width: i32
    height: i32
    shift: double
    shading: Shaded | None

    def __init__(self, lattice: Lattice, codes: bytes) -> None:
        Memory.__init__(self)
        self.lattice, self.codes, self.shading = lattice, codes, None
        self.width, self.height, self.shift = lattice.width, lattice.height, lattice.shift
        self.ways = self.ints(self.width * self.height)
        for at in range(self.width * self.height):
            code: i32 = codes[at]
            self.ways[at] = code & ANY_WAY

    @cfunc
    def ways_at(self, r: double, c: double) -> i32:
        """None, off the lattice."""
        if not (0 <= r < self.height and 0 <= c < self.width):
            return 0
        return self.ways[cython.cast(i32, r) * self.width + cython.cast(i32, c)]

    @cfunc
    def stride(self, way: i32) -> i32:
        length = self.width if way <= SOUTH else 1
        return length if way & (SOUTH | EAST) else -length

    def __getitem__(self, point: Place) -> str:
        r: double = point[0]
        c: double = point[1]
        return WAYS_OF[self.ways_at(r + self.shift, c + self.shift)]

    def sides(self, cell: Place) -> int:
        """How many of a cell's sides are drawn, where the points are corners."""
        r, c = cell
        before, after = self.ways_at(r, c), self.ways_at(r + 1, c + 1)
        return len(WAYS_OF[before & (SOUTH | EAST) | after & (NORTH | WEST)])

    def arms(self, point: Place, most: i32) -> list[int]:
        """How many steps the line runs straight in each of a point's ways, up to `most`."""
        r: double = point[0]
        c: double = point[1]
        r, c, lengths = r + self.shift, c + self.shift, []
        for bit in range(4):
            way: i32 = 1 << bit
            down: i32 = (way == SOUTH) - (way == NORTH)
            across: i32 = (way == EAST) - (way == WEST)
            length: i32 = 0
            while length < most and self.ways_at(r + length * down, c + length * across) & way:
                length += 1
            if length:
                lengths.append(length)
        return lengths

    @property
    def shaded(self) -> Shaded:
        if self.shading is None:
            self.shading = Shaded(cut_rows(self.codes.translate(AS_PICTURE).decode(), self.width))
        return self.shading

    def with_ways(self, *numbers: int) -> list[Place]:
        """The points that have one of these numbers of ways out."""
        wanted: i32 = sum([1 << code for code, ways in enumerate(WAYS_OF) if len(ways) in numbers])
        points = []
        for at in range(self.width * self.height):
            if wanted >> self.ways[at] & 1:
                points.append(self.lattice.point(at))
        return points

    def is_one_loop(self) -> bool:
        """Where no point has one way out, or more than two."""
        return len(self.parts()) == 1

    def strands(self) -> list[list[Place]]:
        """The points of each connected part of the drawing."""
        points = self.lattice.points
        return [[points[at] for at in part] for part in self.parts()]

    @cfunc
    def parts(self) -> list:  # type: ignore[type-arg]
        memory, found = Memory(), []
        size: i32 = self.width * self.height
        queue, is_reached = memory.ints(size), memory.ints(size)
        for first in range(size):
            if is_reached[first] or not self.ways[first]:
                continue
            queue[0], is_reached[first] = first, True
            done: i32 = 0
            length: i32 = 1
            while done < length:
                for bit in range(4):
                    if self.ways[queue[done]] >> bit & 1:
                        other = queue[length] = queue[done] + self.stride(1 << bit)
                        length += 1 - is_reached[other]
                        is_reached[other] = True
                done += 1
            found.append(memory.copied(queue, length))
        return found


def texts_for(lattice: Lattice, true: Iterable[int]) -> tuple[str, ...]:
    """That of each point. The variables before the lattice's shade the points."""
    width: i32 = lattice.width
    size: i32 = width * lattice.height
    across: i32 = lattice.across
    before: i32 = lattice.before
    memory, texts = Memory(), TEXT_OF
    codes = memory.ints(size)
    variable: i32
    for variable in true:
        at = variable - before - 1
        if 0 < variable <= before:
            codes[variable - 1] |= SHADED
        elif 0 <= at < across:
            at += at // (width - 1)
            codes[at] |= EAST
            codes[at + 1] |= WEST
        elif 0 <= at - across < size - width:
            codes[at - across] |= SOUTH
            codes[at - across + width] |= NORTH
    return tuple([texts[codes[at]] for at in range(size)])


def drawn_from(lattice: Lattice, rows: Iterable[Iterable[str]]) -> Drawn:
    """The rows have the lattice's shape. Raises Malformed."""
    known = CODE_OF
    try:
        drawn = Drawn(lattice, bytes([known[text] for row in rows for text in row]))
    except (KeyError, TypeError):
        raise Malformed("a point holds other than a dot or some of n, s, e and w") from None
    if not lattice.before and known["#"] in drawn.codes:
        raise Malformed("nothing is shaded in this kind")
    for r in range(drawn.height + 1):
        for c in range(drawn.width + 1):
            own, above, left = drawn.ways_at(r, c), drawn.ways_at(r - 1, c), drawn.ways_at(r, c - 1)
            if (not own & NORTH) != (not above & SOUTH) or (not own & WEST) != (not left & EAST):
                raise Malformed("a line leaves one point, and does not come to the next")
    return drawn
