"""The drawing of a Sudoku of several grids."""

from collections.abc import Mapping
from typing import Any, Self

from ....solvers.errors import InputError
from ...basics.options import Option
from ...board.layers import Clue
from ...board.places import Cell
from ...board.rows import Line, LineError
from ...board.symmetry import SYMMETRY
from ...board.tokens import BLACK
from ...guessing.blocks import clue_in
from ...rules.variants.grids import TWO_GRIDS, InGrids, cells_in, extent_of, misplaced
from ..drawings.sketch import Sketch


class GridSketch(Sketch):
    """Digits in overlapping grids. ``GridSketch.of(rule)`` is that of an `InGrids` with its own."""

    corners: tuple[Cell, ...] = TWO_GRIDS
    size, most_cells, has_one_size = extent_of(TWO_GRIDS), 45 * 45, True
    options: tuple[Option, ...] = (
        Option("grids", 'the top left cell of each (default: "r1c1 r7c7")', "CELLS"),
        SYMMETRY,
    )

    @classmethod
    def of(cls, rule: InGrids) -> type[Self]:
        size = extent_of(rule.own)
        return cls.adjusted(corners=rule.own, size=size, options=(SYMMETRY,), symmetry="rotate")

    @classmethod
    def corners_in(cls, options: Mapping[str, Any]) -> tuple[Cell, ...]:
        if "grids" not in options:
            return cls.corners
        try:
            corners, word, numbers = clue_in(Line(1, str(options["grids"])))
        except LineError as error:
            raise InputError(f"--grids: {error}") from None
        if word or numbers or not corners:
            raise InputError('--grids takes cells, as in "r1c1 r7c7"')
        for cause in filter(None, map(misplaced, corners)):
            raise InputError(f"--grids: {cause}")
        return tuple(dict.fromkeys(corners))

    @classmethod
    def shape_for(
        cls, asked: tuple[int, int] | None, options: Mapping[str, Any]
    ) -> tuple[int, int]:
        width, height = extent_of(cls.corners_in(options))
        if asked not in (None, (width, height)):
            raise InputError(f"these grids take up {width}x{height}, so leave out the size")
        return width, height

    def prepare(self) -> None:
        corners, (rule,) = self.corners_in(self.request.own), self.family.rules_of(InGrids)
        self.frame = {cell: BLACK for cell in self.cells if cell not in cells_in(corners)}
        self.share = 0.3 * len(cells_in(corners)) / len(self.cells)
        if not rule.own:
            listed = tuple(Clue((corner,)) for corner in corners)
            self.blank = self.blank.with_layers(**{rule.layer.name: listed})
