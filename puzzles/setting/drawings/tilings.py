"""More drawings that cover the board with pieces, each with clues of its own sort."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations_with_replacement, pairwise
from typing import Any

from ...board.board import Board
from ...board.places import WAYS, Cell, Place, step
from ...board.rule import Rule
from ...rules.regions.dominoes import largest_of
from ...rules.regions.twins import COLOURS, GREY, TURNINGS, turned
from ...rules.things.thermometers import BULB
from .pieces import Piece, Tiling
from .sketch import Sketch

BENDING_ODDS = 3


class TubeSketch(Tiling):
    """Thermometers, mostly straight, each filled to any length."""

    size, most_cells, reach, frames_clues, share = (8, 8), 225, 2, False, 1.0
    sizes = {2: 1, 3: 3, 4: 4, 5: 3, 6: 2, 7: 1}

    def piece(self, cell: Cell, free: Collection[Cell]) -> Piece | None:
        tube, way = [cell], self.pick(list(WAYS))
        for _ in range(self.weighted(self.sizes) - 1):
            ways = [w for w in WAYS if step(tube[-1], w) in free and step(tube[-1], w) not in tube]
            if ways:
                way = way if way in ways and self.chance.below(BENDING_ODDS) else self.pick(ways)
                tube.append(step(tube[-1], way))
        tube = tube[:: self.pick((1, -1))]
        backs = {b: way for a, b in pairwise(tube) for way in WAYS if step(b, way) == a}
        return Piece(tube, {tube[0]: BULB, **backs}) if backs else None

    def put(self, piece: Piece) -> None:
        super().put(piece)
        variables = list(map(self.blank.variable, piece.cells))
        self.true.difference_update(variables)
        self.true.update(variables[: self.chance.below(len(variables) + 1)])

    def draw(self, cells: Sequence[Cell]) -> bool:
        return self.lay(cells)


class BetweenSketch(Tiling):
    """Regions that each have a number a little below their area, and one a little above."""

    size, most_cells, reach, share = (6, 6), 100, 2, 0.4
    sizes = {3: 2, 4: 3, 5: 4, 6: 4, 7: 3, 8: 2}

    def piece(self, cell: Cell, free: Collection[Cell]) -> Piece | None:
        cells = self.grown(cell, free, self.weighted(self.sizes))
        if not cells[1:]:
            return None
        low, high = self.chance.shuffled(cells)[:2]
        below, above = (self.weighted({1: 8, 2: 2, 3: 1}) for _ in range(2))
        return Piece(cells, {low: max(len(cells) - below, 1), high: len(cells) + above})


class TwinSketch(Tiling):
    """Regions of two parts that have one shape, of which one is grey. Some cells have its size."""

    size, most_cells, reach, share = (6, 6), 100, 2, 0.2
    sizes = {1: 1, 2: 3, 3: 4, 4: 3, 5: 1}

    def piece(self, cell: Cell, free: Collection[Cell]) -> Piece | None:
        part = self.grown(cell, free, self.weighted(self.sizes))
        while part and not (twin := self.twin_of(part, free)):
            part.pop()
        if not part:
            return None
        cells, grey = part + twin, self.pick((part, twin))
        told = [each for each in cells if self.chance.below(100) < 100 * self.share]
        return Piece(cells, {at: (at in grey, len(part) * (at in told)) for at in cells})

    def twin_of(self, part: list[Cell], free: Collection[Cell]) -> list[Cell]:
        others = set(free).difference(part)
        edge = sorted(others.intersection(near for cell in part for near in self.beside(cell)))
        for turning in self.chance.shuffled(TURNINGS):
            image = [turned(cell, turning) for cell in part]
            for down, across in self.chance.shuffled(
                [(r - y, c - x) for r, c in edge for y, x in image]
            ):
                if others.issuperset(twin := [(y + down, x + across) for y, x in image]):
                    return twin
        return []

    def change(self, near: Cell) -> bool:
        """Its frame has an entry for every cell, which is no measure of its clues."""
        return self.draw(self.window(near))

    def board(self, clues: Mapping[str, Mapping[Place, object]] = {}) -> Board:
        marks: list[Any] = [self.frame[cell] for cell in self.cells]
        greys = tuple(GREY if is_grey else None for is_grey, _ in marks)
        sizes = tuple(size or None for _, size in marks)
        return self.blank.with_layers(**{COLOURS.name: greys, self.grids[0]: sizes})


class DominoSketch(Sketch):
    """A whole set of dominoes, laid at random."""

    size, smallest, most_cells, options = (8, 7), 2, 17 * 16, ()
    thins, frames_clues, share, is_local = False, True, 1.0, False

    def prepare(self) -> None:
        numbers = range(largest_of(len(self.cells)) + 1)
        # The cells of each, by its numbers.
        self.dominoes: dict[tuple[int, ...], Sequence[Place]] = dict.fromkeys(
            combinations_with_replacement(numbers, 2), ()
        )

    def heeds(self, rule: Rule) -> bool:
        return not rule.layer

    def draw(self, cells: Sequence[Cell]) -> bool:
        """Those that are moved trade numbers, among themselves and with one from anywhere."""
        if not self.solve(cells):
            return False
        walls, lifted = self.family.answer.variables(self.blank), {*cells, self.pick(self.cells)}
        berths = [walls.ends(wall) for wall, _, _ in walls.edges() if wall not in self.true]
        berths = [berth for berth in berths if not lifted.isdisjoint(berth)]
        lifted.update(cell for berth in berths for cell in berth)
        loose = [pair for pair, at in self.dominoes.items() if not at or lifted.issuperset(at)]
        for pair, berth in zip(self.chance.shuffled(loose), berths, strict=True):
            self.dominoes[pair] = berth
            self.frame |= zip(berth, pair[:: self.pick((1, -1))], strict=True)
        return True
