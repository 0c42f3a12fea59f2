"""Regions of a white part and a grey part that have the same shape."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import product

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.regions import Partition
from ...board.board import Board
from ...board.emblems import Emblem
from ...board.glyphs import Glyph
from ...board.layers import Cells
from ...board.places import Cell, Place, named, neighbour_lists, pieces_of
from ...board.tokens import UNTOLD, Marks, Number
from .laying import Pieces
from .pieces import Laying

GREY, MOST_SIFTED = "g", 200_000
# Each way to turn or mirror: whether rows become columns, and the signs of the two.
TURNINGS = tuple(product((False, True), (1, -1), (1, -1)))


class Grey(Marks):
    def glyphs(self, clue: Hashable, place: Place) -> Iterator[Glyph]:
        yield from (Glyph(Emblem.GREY, place), Glyph(Emblem.GREY_BADGE, place, GREY))


COLOURS = Cells(Grey({GREY: Emblem.GREY}), "colours")


def turned(cell: Cell, turning: tuple[bool, int, int]) -> Cell:
    swaps, down, across = turning
    return down * cell[swaps], across * cell[not swaps]


def form_of(cells: Sequence[Cell]) -> Hashable:
    """The same for all the ways to turn, mirror or move some cells."""
    images = (sorted(turned(cell, turning) for cell in cells) for turning in TURNINGS)
    return min(tuple((r - own[0][0], c - own[0][1]) for r, c in own) for own in images)


def connected_sets(near: list[int], sizes: list[int]) -> Iterator[int]:
    """Those in which each number is the size. Sets are bits; a vertex with no number has 0."""
    # Each entry: a set, the vertices that it may take next, those that it may not, and its number.
    stack = [(0, 1 << first, (1 << first) - 1, 0) for first in range(len(near))]
    while stack:
        held, fringe, barred, wanted = stack.pop()
        size = held.bit_count() + 1
        while fringe:
            at = (bit := fringe & -fringe).bit_length() - 1
            fringe, barred, number = fringe ^ bit, barred | bit, wanted or sizes[at]
            if sizes[at] in (0, number) and not 0 < number < size:
                if number in (0, size):
                    yield held | bit
                if number != size:
                    stack.append((held | bit, fringe | near[at] & ~barred, barred, number))


class TwinHalves(Laying):
    """Each region is a white part and a grey one, ``g``, of the same shape, turned or mirrored.

    A number is the size of its part.
    """

    layer, needs = Cells(Number(UNTOLD, least=1)), (COLOURS,)
    sentence = (
        "Cut the board into regions, each of a white part and a grey part with the same shape, "
        "turned or mirrored. A number is the size of its part."
    )

    def matches(self, puzzle: Board, sizes: list[int]) -> Iterator[dict[int, int]]:
        """For each way to lay the board on itself, the white cells that fall on grey ones."""
        colours, cells = puzzle.layers[COLOURS.name], puzzle.cells
        white, grey = ([at for at, own in enumerate(colours) if own == c] for c in (None, GREY))
        for turning in TURNINGS:
            by_shift: dict[Cell, dict[int, int]] = {}
            for one in white:
                r, c = turned(cells[one], turning)
                for other in grey:
                    if sizes[one] == sizes[other] or not (sizes[one] and sizes[other]):
                        shift = cells[other][0] - r, cells[other][1] - c
                        by_shift.setdefault(shift, {})[one] = other
            yield from by_shift.values()

    def lay(self, puzzle: Board, pieces: Pieces) -> None:
        near, laid = neighbour_lists(puzzle.width, puzzle.height), set[frozenset[int]]()
        sizes = [n if isinstance(n, int) else 0 for n in puzzle.layers[self.layer.name]]
        for twin_of in self.matches(puzzle, sizes):
            for patch in map(list, pieces_of(twin_of, near.__getitem__)):
                bits = {cell: 1 << n for n, cell in enumerate(patch)}
                twin_bits = {twin_of[cell]: bit for cell, bit in bits.items()}
                # For each cell that has any: the cells whose twins it touches.
                contacts = [
                    (bit, touched)
                    for cell, bit in bits.items()
                    if (touched := sum(twin_bits.get(other, 0) for other in near[cell]))
                ]
                if not contacts:
                    continue
                beside = [sum(bits.get(other, 0) for other in near[cell]) for cell in patch]
                for held in connected_sets(
                    beside, [sizes[at] or sizes[twin_of[at]] for at in patch]
                ):
                    if any(held & bit and held & touched for bit, touched in contacts):
                        white = [cell for cell in patch if held & bits[cell]]
                        if (
                            cells := frozenset([*white, *map(twin_of.__getitem__, white)])
                        ) not in laid:
                            laid.add(cells)
                            pieces.add(cells)

    def implied(self, puzzle: Board, model: Model, walls: object) -> None:
        """Most large pieces cut the board badly, which a search would learn of each in turn."""
        pieces = model.notes.get(Pieces)
        if pieces and pieces.number <= MOST_SIFTED and (gone := pieces.stranding(model.tick)):
            model.many([gone], [0], [0], self.name, lambda _: ())

    def faults(self, puzzle: Board, partition: Partition) -> Iterator[Sequence[Place]]:
        grey, numbers = puzzle.clues_of(COLOURS.name), puzzle.clues_of(self.layer.name)
        for region in partition.regions:
            parts = [[cell for cell in region if (cell in grey) == side] for side in (True, False)]
            are_whole = all(len(pieces_of(part, puzzle.neighbours)) == 1 for part in parts)
            told = {numbers.get(cell, UNTOLD) for cell in region} - {UNTOLD, len(parts[0])}
            if told or not are_whole or form_of(parts[0]) != form_of(parts[1]):
                yield region[:1]

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.rule == "wall":
            return super().words(puzzle, tag)
        return f"{named(tag.places)} lies in one region, whose two parts have one shape and size"
