"""Mosaic (Fill-a-Pix): each clue counts the black cells in the 3x3 block around it."""

import re
from collections.abc import Mapping

from ....solvers.model.constraints import Place, Tag
from ....solvers.problem import OptionValue, Search, Solution
from ....solvers.run import Run
from ...answers.answer import Answer, picture_of
from ...answers.shading import Shading
from ...basics.options import PICTURE_OPTIONS, Option
from ...basics.plain_text import plural
from ...board.board import MAX_SIDE, Board, Picture, cut_rows
from ...board.glyphs import Drawing, Figure, Glyph
from ...board.layout import TokenTable
from ...board.places import cell_name
from ...board.symmetry import SYMMETRY
from ...codecs.decoding import CELLS, Decoding
from ...codecs.game_ids import GameId, spaced_cells
from ...family import Family
from ...guessing.sheet import Sheet
from .puzzle import Mosaic
from .reading import clue_rows
from .rule import BlockCounts

DENSITY = Option("density", "share of black: 0 to 1, airy, balanced or solid", "X")


class Pictures(Shading):
    def read(self, puzzle: Board, found: object) -> tuple[Picture, Picture]:
        return (rows := picture_of(found, puzzle.width, puzzle.height, "#.")), rows

    def either_way(self, puzzle: Board, variable: int) -> str:
        return f"{self.mark_name(puzzle, variable)} can be either colour"

    def shown(
        self, puzzle: Board, solution: Picture, starred: frozenset[Place] = frozenset()
    ) -> list[str]:
        return list(solution)

    def difference(
        self, puzzle: Board, first: Picture, second: Picture
    ) -> tuple[dict[str, list[str]], str]:
        marks = [
            "".join("." if a == b else "X" for a, b in zip(one, other, strict=True))
            for one, other in zip(first, second, strict=True)
        ]
        panels = {"first": list(first), "second": list(second), "difference": marks}
        return (
            panels,
            f"X marks the {plural(''.join(marks).count('X'), 'cell')} in which they differ",
        )


class MosaicId(GameId):
    def puzzle(self, game: Decoding, blank: object) -> Mosaic:
        game.take("$")
        marks = "".join("." if n is None else str(n) for n in game.layers[CELLS])
        return Mosaic(cut_rows(marks, game.width))

    def write(self, puzzle: Mosaic) -> str:
        return re.sub(r"\.{1,26}", lambda run: chr(96 + len(run[0])), "".join(puzzle.rows))


class MosaicFamily(Family[Mosaic]):
    name = "mosaic"
    most_cells = MAX_SIDE**2
    answer: Answer = Pictures(("black", "white"), players_mark_all=True)
    rules = (BlockCounts,)
    supposing, supposes_from = (0, 0), "hard"
    example = "mosaic\n.64.\n.6..\n....\n2.4."
    hides_clues, checker_board = True, "mosaic\n2332\n3543\n3453\n2332"
    tatham = MosaicId("mosaic", spaced_cells("(?<!_)[0-9]"))
    options = (
        DENSITY,
        *PICTURE_OPTIONS,
        Option("steps", "a gentle medium: at most N overlap steps", "N", int),
        SYMMETRY,
    )
    study_options = (DENSITY,)

    def broken(self, puzzle: Mosaic, tag: Tag) -> str:
        return f"the clue at {cell_name(tag.places[0])} is not met"

    def obstacle(self, puzzle: Mosaic, run: Run) -> str | None:
        for r, row in enumerate(puzzle.rows):
            inner = 0 < r < puzzle.height - 1
            for c in {0, puzzle.width - 1} if inner else range(puzzle.width):
                if row[c] != "." and int(row[c]) > (size := len(puzzle.block((r, c)))):
                    return (
                        f"the {row[c]} at {cell_name((r, c))} cannot be met: "
                        f"its block has only {plural(size, 'cell')}"
                    )
        return None

    def search(self, puzzle: Mosaic, options: Mapping[str, OptionValue], run: Run) -> Search:
        from .parts import SearchByParts

        return SearchByParts(puzzle.rows, run.check, options["overlap"], run.seed)

    def from_table(self, table: TokenTable, sheet: Sheet) -> Mosaic:
        return Mosaic(clue_rows(table.rows, sheet))

    def blank(self, width: int, height: int) -> Mosaic:
        return Mosaic(["." * width] * height)

    def drawing(self, puzzle: Mosaic, solution: Solution | None = None) -> Drawing:
        clues = (Glyph(Figure.NUMBER, cell, str(clue)) for cell, clue in puzzle.clues.items())
        glyphs = self.answer.drawn(puzzle, solution) if solution else clues
        return Drawing(puzzle.width, puzzle.height, list(glyphs))

    def coach(self) -> type:
        from .coach import MosaicCoach

        return MosaicCoach

    def maker(self) -> type:
        from .generator import MosaicMaker

        return MosaicMaker
