"""Digits with cages laid over them."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from itertools import combinations, starmap

from ...board.board import CAGES, ROOMS, Board, Site
from ...board.places import Cell
from ...board.symmetry import SYMMETRY
from ...rules.clues import Clued
from ...rules.digits.arithmetic import RoomArithmetic
from ...rules.digits.sums import AddUpToClue
from .pieces import Piece, Tiling
from .rooms import room_sketch_for
from .sketch import Sketch

# The share of the cells that keep a clue of another rule, such as a given; and the sizes of
# cages that leave those something to tell.
OTHERS_SHARE, LOOSE_SIZES = 0.08, {2: 3, 3: 4, 4: 3, 5: 1}


class CageSketch(Tiling):
    """Digits, with cages laid over them. Each cage has its total, or a result with its sign."""

    size, most_cells, is_in_order, share = (9, 9), 12 * 12, True, 0.45
    options = (SYMMETRY,)
    sizes: Mapping[int, int] = {2: 62, 3: 27, 4: 9, 5: 2}
    # How often a cage is grown again while it would let in a second answer.
    regrowths = 0

    def prepare(self) -> None:
        super().prepare()
        family = self.family
        self.rule = next(
            r for r in family.bound_rules if isinstance(r, AddUpToClue | RoomArithmetic)
        )
        self.frame_grid = self.rule.layer.name
        self.room_layer = CAGES if family.layout.has(CAGES) else ROOMS
        self.thins = bool(family.rules_of(Clued))
        self.frames_clues = not self.thins
        if self.thins or family.added:
            self.share, self.sizes = OTHERS_SHARE, LOOSE_SIZES

    def draw(self, cells: Sequence[Cell]) -> bool:
        return (bool(self.true) or self.draw_digits()) and self.lay(cells)

    def draw_digits(self) -> bool:
        """They and any rooms come first, on a board where each cell is a cage of its own."""
        has_rooms = self.room_layer == CAGES
        sort = room_sketch_for(self.family) if has_rooms else Sketch
        ground = sort(self.family, self.request, self.chance, self.run)
        alone = tuple(range(len(self.cells)))
        ground.blank = self.blank.with_layers(**{str(self.room_layer): alone})
        ground.room_layer, ground.frames_clues = ROOMS if has_rooms else None, True
        if is_drawn := ground.begin():
            self.blank, self.true = ground.board(), ground.true
            self.digits = self.values(self.blank)
        return is_drawn

    def spare(self, puzzle: Board) -> dict[Site, object]:
        spare = super().spare(puzzle)
        return {site: spare[site] for site in spare if site.layer != self.frame_grid}

    def lift(self, cells: Sequence[Cell]) -> list[Cell]:
        return super().lift([*cells, *map(self.image, cells)] if self.request.symmetry else cells)

    def shapes(self, cells: Sequence[Cell]) -> list[Sequence[Cell]]:
        """A cage and its image, which are one if they meet."""
        if not self.request.symmetry:
            return [cells]
        images = [self.image(cell) for cell in cells]
        is_apart = set(cells).isdisjoint(images)
        return [cells, images] if is_apart else [list(dict.fromkeys([*cells, *images]))]

    def piece(self, cell: Cell, free: Collection[Cell]) -> Piece | None:
        differs = isinstance(self.rule, AddUpToClue) and self.rule.differs
        may_clash = differs or self.request.symmetry

        def fits(cells: list[Cell], other: Cell) -> bool:
            return all(
                len(cage) <= max(self.sizes)
                and (not differs or len({self.digits[each] for each in cage}) == len(cage))
                for cage in self.shapes([*cells, other])
            )

        for regrowths in range(self.regrowths, -1, -1):
            cells = self.grown(cell, free, self.weighted(self.sizes), fits if may_clash else None)
            if not regrowths or not any(starmap(self.may_swap, combinations(cells, 2))):
                break
        if len(cells) == 1 and isinstance(self.rule, AddUpToClue) and self.chance.below(30):
            return None
        return Piece(cells, {})

    def may_swap(self, one: Cell, other: Cell) -> bool:
        """Whether a cage has, in a line parallel to these two, their digits the other way round."""
        if one[0] == other[0]:
            pairs = [((r, one[1]), (r, other[1])) for r in range(self.height)]
        else:
            pairs = [((one[0], c), (other[0], c)) for c in range(self.width) if one[1] == other[1]]
        digits, pieces = self.digits, self.pieces
        return any(
            digits[a] == digits[other] and digits[b] == digits[one] and b in pieces[a].cells
            for a, b in pairs
            if a in pieces
        )

    def with_image(self, piece: Piece) -> list[Piece]:
        return [Piece(cells, {min(cells): self.clue(cells)}) for cells in self.shapes(piece.cells)]

    def clue(self, cells: Sequence[Cell]) -> Hashable:
        digits = sorted(self.digits[cell] for cell in cells)
        if not isinstance(self.rule, RoomArithmetic):
            return sum(digits)
        odds = self.rule.results(digits)
        return self.weighted(odds) if digits[1:] else next(iter(odds))
