"""Sketches that cover the board with pieces. Every choice here is part of what a seed means."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import lru_cache
from heapq import heapify, heappop, heappush
from itertools import chain, product, repeat
from typing import NamedTuple

from ...basics.options import Option
from ...board.board import cut_rows
from ...board.places import Cell, Place
from ...board.symmetry import SYMMETRY
from ...codecs.dots import OFFSETS
from .sketch import Sketch

SETBACKS_A_CELL = 6
# How often to draw each area, where it fits.
AREAS = {1: 1, 2: 4, 3: 9, 4: 21, 5: 9, 6: 42, 7: 6, 8: 54, 9: 42, 10: 42, 12: 60, 15: 30, 16: 30}
# The same for the size of a region of any shape.
SIZES = {1: 10, 2: 15, 3: 16, 4: 18, 5: 15, 6: 11, 7: 7, 8: 5, 9: 3}
LONGEST, LARGEST = 12, max(AREAS)


class Piece(NamedTuple):
    cells: Sequence[Cell]
    clues: Mapping[Place, Hashable]


class Tiling(Sketch):
    """Write ``piece``, and ``solution``. Where logic is stuck, the pieces there are laid afresh."""

    thins, frames_clues = False, True
    options: tuple[Option, ...] = ()
    # Whether each piece begins at the first free cell in reading order, and not at any.
    is_in_order = False

    def prepare(self) -> None:
        self.pieces: dict[Cell, Piece] = {}

    def piece(self, cell: Cell, free: Collection[Cell]) -> Piece | None:
        """One of free cells that holds this one. If there is none, those beside it are lifted."""
        raise NotImplementedError

    def with_image(self, piece: Piece) -> list[Piece]:
        """For a drawing whose pieces are symmetric."""
        return [piece]

    def solution(self) -> Sequence[Sequence[int]]:
        """By default, the pieces are the regions."""
        return self.rows(self.rooms.__getitem__)

    def rows(self, value: Callable[[Cell], int]) -> Sequence[Sequence[int]]:
        return cut_rows(list(map(value, self.cells)), self.width)

    def lift(self, cells: Sequence[Cell]) -> list[Cell]:
        lifted: list[Cell] = []
        for cell in cells:
            if (piece := self.pieces.get(cell)) is None:
                lifted.append(cell)
                continue
            for each in piece.cells:
                self.pieces.pop(each, None)
            for place in piece.clues:
                del self.frame[place]
            lifted += piece.cells
        return list(dict.fromkeys(lifted))

    def put(self, piece: Piece) -> None:
        self.pieces |= dict.fromkeys(piece.cells, piece)
        self.rooms |= dict.fromkeys(piece.cells, piece.cells[0][0] * self.width + piece.cells[0][1])
        self.frame |= piece.clues

    def lay(self, cells: Sequence[Cell]) -> bool:
        lifted = self.lift(cells)
        waiting = list(
            enumerate(sorted(lifted) if self.is_in_order else self.chance.shuffled(lifted))
        )
        free, setbacks = set(lifted), SETBACKS_A_CELL * len(lifted)
        heapify(waiting)
        while waiting:
            turn, cell = heappop(waiting)
            if cell not in free:
                continue
            if piece := self.piece(cell, free):
                for one in self.with_image(piece):
                    free.difference_update(one.cells)
                    self.put(one)
            elif (setbacks := setbacks - 1) < 0:
                return False
            else:
                for each in self.lift([cell, self.pick(self.beside(cell))]):
                    free.add(each)
                    heappush(waiting, (turn, each))
        return True

    def draw(self, cells: Sequence[Cell]) -> bool:
        if not self.lay(cells):
            return False
        self.true = self.family.answer.variables_in(self.board(), self.solution())
        return True


class SizedRegionSketch(Tiling):
    """Regions that are numbered by their sizes, of which no two alike touch."""

    thins, frames_clues, share, options = True, False, 0.4, (SYMMETRY,)
    # A large region can spare the most clues.
    graded = {"medium": {"ranks": {size: -size for size in SIZES}}}

    def piece(self, cell: Cell, free: Collection[Cell]) -> Piece | None:
        for _ in range(8):
            size = self.weighted(SIZES)
            cells = self.grown(cell, free, size)
            around = map(self.pieces.get, chain(*map(self.neighbours.__getitem__, cells)))
            if len(cells) not in [len(other.cells) for other in around if other]:
                return Piece(cells, {})
        return None

    def solution(self) -> Sequence[Sequence[int]]:
        return self.rows(lambda cell: len(self.pieces[cell].cells))


class TurningRegionSketch(Tiling):
    """Regions that are each the same after a half turn about a dot."""

    share = 0.21
    reach = 2

    def lay(self, cells: Sequence[Cell]) -> bool:
        """A region takes in any two lone cells that its half turn would swap."""
        super().lay(cells)
        for cell in [*cells] * 2:
            for piece in (self.pieces[near] for near in self.beside(cell)):
                ((r, c), mark), *_ = piece.clues.items()
                down, across = OFFSETS[str(mark)]
                twin = 2 * r + down - cell[0], 2 * c + across - cell[1]
                if all(
                    each in self.pieces and not self.pieces[each].cells[1:] for each in (cell, twin)
                ):
                    self.put(Piece([*self.lift([cell, twin]), *piece.cells], piece.clues))
        return True

    def piece(self, cell: Cell, free: Collection[Cell]) -> Piece | None:
        best: tuple[list[Cell], dict[Place, str]] = [], {}
        for mark, (down, across) in self.chance.shuffled([*OFFSETS.items()] * 2):
            r, c = cell[0] - self.chance.below(down + 1), cell[1] - self.chance.below(across + 1)
            cells = sorted({(r, c), (r + down, c), (r, c + across), (r + down, c + across)})
            for _ in range(self.pick((2, 4, 8, 24)) * all(each in free for each in cells)):
                y, x = near = self.pick(self.beside(self.pick(cells)))
                twin = 2 * r + down - y, 2 * c + across - x
                cells += [near, twin] * (near in free and twin in free and near not in cells)
            if all(each in free for each in cells) and len(cells) > len(best[0]):
                best = cells, {(r, c): mark}
        return Piece(*best) if best[0] else Piece([cell], {cell: "o"})


@lru_cache(512)
def shapes_within(widths: tuple[int, ...]) -> list[tuple[int, int]]:
    """Each as many times as it is to be drawn, given the greatest width for each height."""
    shapes = [(high, n + 1) for high, widest in enumerate(widths, 1) for n in range(widest)]
    odds = [AREAS.get(high * wide, 0) // (1 + abs(high - wide) // 3) for high, wide in shapes]
    return list(chain.from_iterable(map(repeat, shapes, odds)))


class RectangleSketch(Tiling):
    """Rectangles, each with its area in one of its cells."""

    share = 0.18
    is_in_order, reach = True, 2

    def piece(self, cell: Cell, free: Collection[Cell]) -> Piece | None:
        (top, left), widths, widest = cell, list[int](), LONGEST
        for r in range(top, top + LONGEST):
            wide, widest = 0, min(widest, LARGEST // (1 + len(widths)))
            while wide < widest and (r, left + wide) in free:
                wide += 1
            if not (widest := wide):
                break
            widths.append(widest)
        high, wide = self.pick(shapes_within(tuple(widths)))
        cells = list(product(range(top, top + high), range(left, left + wide)))
        return (
            Piece(cells, {self.pick(cells): len(cells)})
            if cells[1:] or not self.chance.below(20)
            else None
        )
