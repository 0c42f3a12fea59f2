"""Loops, each drawn as the edge of a patch."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import product

from ...board.board import Board
from ...board.lattice import Lattice
from ...board.places import WAYS, Cell, step
from ...board.tokens import UNTOLD
from ...family import Family
from ...rules.counts.numbers import ArrowsCount
from .sketch import Sketch

# Each way from a point, and the way to the right of it.
TURNS = {"n": "e", "e": "s", "s": "w", "w": "n"}

# The faces near one are bits, row by row over a square of five. Its ring runs from above it.
MIDDLE = 1 << 12
RING = [1 << at for at in (7, 8, 13, 18, 17, 16, 11, 6)]
AROUND, BESIDE = sum(RING), sum(RING[::2])
# The rings in which a face can change sides and leave one loop: some together are in, but not all.
FREE = {sum((RING * 2)[first : first + size]) for first in range(8) for size in range(1, 8)}


class Looping(Sketch):
    """A winding loop, drawn as the edge of a patch of faces.

    A face is a square between four points, and is named by its top left one.
    """

    # How many times each face is tried, when all are drawn and when a few are.
    rounds = 3, 2
    # Out of 256, that a face changes sides, by how many beside it are on its own side.
    odds = 0, 40, 128, 200

    def prepare(self) -> None:
        self.lines: Lattice = self.family.answer.variables(self.blank)
        # A bit for each face that is inside, in rows that have a margin of two all round.
        self.patch: int = 0
        self.stride: int = self.lines.width + 3

    def near(self, face: Cell) -> int:
        """Those within two steps of it that are inside."""
        stride = self.stride
        rows = self.patch >> face[0] * stride + face[1]
        upper = rows & 31 | (rows >> stride & 31) << 5 | (rows >> 2 * stride & 31) << 10
        return upper | (rows >> 3 * stride & 31) << 15 | (rows >> 4 * stride & 31) << 20

    def draw(self, cells: Sequence[Cell]) -> bool:
        lines = self.lines
        faces = [(r, c) for r, c in cells if r < lines.height - 1 and c < lines.width - 1]
        if is_first := not self.patch:
            self.spread(self.pick(faces), set(faces))
        for turn in range(self.rounds[not is_first]):
            # A loop that has settled needs a shake before it will change.
            is_wanted = self.is_wanted if turn or is_first else partial(Looping.is_wanted, self)
            for face, luck in zip(
                self.chance.shuffled(faces), self.chance.octets(len(faces)), strict=True
            ):
                if (near := self.near(face)) & AROUND in FREE and is_wanted(near, luck):
                    self.flip(face)
        return True

    def adopt(self, true: set[int]) -> None:
        """Along a row, each line that is crossed leads into the patch or out of it."""
        self.prepare()
        for r in range(self.lines.height - 1):
            is_inside = False
            for c in range(self.lines.width - 1):
                is_inside ^= self.lines.square((r, c))[2] in true
                if is_inside:
                    self.flip((r, c))
        self.true = true

    def spread(self, first: Cell, faces: set[Cell]) -> None:
        """Branch out thinly over the whole board."""
        self.flip(first)
        tips, outside = [first], faces - {first}
        while tips:
            at = self.chance.below(len(tips)) if not self.chance.below(3) else -1
            r, c = tips[at]
            around = (r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)
            if fresh := [face for face in around if face in outside and self.is_a_bud(face)]:
                tips.append(self.pick(fresh))
                outside.remove(tips[-1])
                self.flip(tips[-1])
            else:
                tips.pop(at)

    def is_a_bud(self, face: Cell) -> bool:
        near = self.near(face)
        return near & AROUND in FREE and (near & BESIDE).bit_count() == 1

    def is_wanted(self, near: int, luck: int) -> bool:
        """Mostly a change that makes the loop no shorter. `luck` is a random number under 256."""
        alike = ((near if near & MIDDLE else ~near) & BESIDE).bit_count()
        return 0 < alike < 4 and luck < self.odds[alike]

    def flip(self, face: Cell) -> None:
        self.patch ^= 1 << (face[0] + 2) * self.stride + face[1] + 2
        self.true.symmetric_difference_update(self.lines.square(face))


@cache
def sides_from(point: Cell, way: str) -> list[tuple[Cell, Cell]]:
    """The faces on the two sides of each of the next two steps from a point."""
    faces = [min(step(point, way, n), step(point, way, n + 1)) for n in range(2)]
    return [(face, step(face, "w" if way in "ns" else "n")) for face in faces]


def arm(inside: set[Cell], point: Cell, way: str) -> int:
    """For how many steps the edge of a patch runs straight from a point, up to two."""
    (a, b), (c, d) = sides_from(point, way)
    if (a in inside) == (b in inside):
        return 0
    return 1 if (c in inside) == (d in inside) else 2


@cache
def clue_for(family: Family, arms: tuple[int, ...]) -> object:
    """What the rules would put where the loop has these arms. One of a single step then turns."""
    board, centre, true = family.blank(5, 5), (2, 2), set[int]()
    lines: Lattice = family.answer.variables(board)
    for way, length in zip(WAYS, arms, strict=True):
        true.update(lines.run(centre, way, length))
        if length == 1:
            true.update(lines.run(step(centre, way), TURNS[way]))
    drawn = family.answer.read(board, family.answer.solution(board, None, true))[1]
    clues = (rule.clues(board, drawn).get(centre) for rule in family.bound_rules)
    return next((clue for clue in clues if clue is not None), None)


# The faces near one at (0, 0), each with a bit; and for its corners, those beside their arms.
NEAR = [(r, c, 1 << 5 * r + c + 12) for r in range(-2, 3) for c in range(-2, 3) if abs(r * c) < 4]
ARMS_FROM = {
    corner: sum(
        bit
        for r, c, bit in NEAR
        if any((r, c) in sides for way in WAYS for sides in sides_from(corner, way))
    )
    for corner in product((0, 1), (0, 1))
}


@lru_cache(8)
def losses_for(
    family: Family, worths: tuple[tuple[object, int], ...]
) -> Callable[[Cell, int], int]:
    """How much worth a corner of a face would lose if that changed sides, by the faces near it."""

    def worth(corner: Cell, near: int) -> int:
        patch = {(r, c) for r, c, bit in NEAR if near & bit}
        arms = tuple([arm(patch, corner, way) for way in WAYS])
        return dict(worths).get(clue_for(family, arms), 0)

    return cache(lambda corner, near: worth(corner, near) - worth(corner, near ^ MIDDLE))


class PearlSketch(Looping):
    """A loop that makes room for many clues, where those depend on its turns and its arms."""

    rounds, share = (8, 3), 0.24
    # How much a place for each clue is worth. Black pearls are the rarer.
    worth: Mapping[object, int] = {"w": 1, "b": 3}
    ranks: Mapping[object, int] = {"b": 1}

    def prepare(self) -> None:
        super().prepare()
        self.losses = losses_for(self.family, tuple(self.worth.items()))

    def is_wanted(self, near: int, luck: int) -> bool:
        """Each point of worth that a change would lose makes it four times less likely."""
        if near & BESIDE in (0, BESIDE):
            return False
        loss = sum([self.losses(corner, near & bits) for corner, bits in ARMS_FROM.items()])
        return luck < 256 >> 2 * max(loss, 0)


class ArrowSketch(Looping):
    """A loop, with each cell that it misses either shaded or a clue, such as an arrow."""

    share, reach = 0.15, 2
    thins, options, rounds = False, (), (2, 1)

    def clues_in_print(self) -> int:
        return round(0.11 * len(self.cells))

    def draw(self, cells: Sequence[Cell]) -> bool:
        """A cell off the loop is mostly shaded if it can be, and otherwise is a clue."""
        super().draw(cells)
        board, near = self.board(), sorted({*cells, *((r + 1, c + 1) for r, c in cells)})
        near = sorted({n for cell in near if board.has(cell) for n in (cell, *self.beside(cell))})
        self.true.difference_update(map(board.variable, near))
        arrows = []
        for cell in self.chance.shuffled(near):
            self.frame[cell] = None
            if self.true.isdisjoint(self.lines.at(cell)):
                is_apart = self.true.isdisjoint(map(board.variable, self.beside(cell)))
                if is_apart and self.chance.below(12):
                    self.true.add(board.variable(cell))
                else:
                    arrows.append(cell)
        for cell in arrows:
            self.frame[cell] = self.bare_clue(board, cell)
        return True

    def bare_clue(self, board: Board, cell: Cell) -> Hashable:
        if not self.family.rules_of(ArrowsCount):
            return UNTOLD
        return UNTOLD, self.weighted({way: self.worth(board, cell, way) for way in WAYS})

    def worth(self, board: Board, cell: Cell, way: str) -> int:
        """An arrow looks along many cells, and seldom counts none."""
        ray = list(map(board.variable, board.ray(cell, way)))
        return len(ray) * (1 + 3 * len(self.true.intersection(ray))) ** 2
