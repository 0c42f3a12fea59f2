"""Mosaic's one rule."""

from collections.abc import Container, Iterator, Sequence

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.shading import CellVariables
from ...basics.plain_text import plural
from ...board.board import Picture
from ...board.layers import Characters
from ...board.places import Cell, cell_name
from ...board.rule import Rule
from .checker import block_sums, unmet_clues
from .puzzle import ALPHABET, Mosaic


class BlockCounts(Rule[Mosaic]):
    name, layer = "clue", Characters(ALPHABET)
    sentence = (
        "Make some cells black. Each number counts the black cells in the 3x3 block around it, "
        "its own cell included. At an edge, the block is cut off."
    )
    known_as = "last cells of a clue", "clue met"

    @property
    def tactics(self) -> tuple[type]:  # type: ignore[override]
        from .overlap import ClueOverlap

        return (ClueOverlap,)

    def constrain(self, puzzle: Mosaic, model: Model, answer: CellVariables) -> None:
        width, height = puzzle.width, puzzle.height
        across = [range(max(c, 1), min(c + 3, width + 1)) for c in range(width)]
        for r, row in enumerate(puzzle.rows):
            lines = range(max(r - 1, 0) * width, min(r + 2, height) * width, width)
            columns = [c for c, mark in enumerate(row) if mark != "."]
            blocks = [[at + k for at in lines for k in across[c]] for c in columns]
            clues = [int(row[c]) for c in columns]
            model.many(blocks, clues, clues, "clue", lambda n, r=r, at=columns: ((r, at[n]),))  # type: ignore[misc]

    def faults(self, puzzle: Mosaic, picture: Picture) -> Iterator[Sequence[Cell]]:
        return zip(unmet_clues(puzzle.rows, picture))

    def clues(self, puzzle: Mosaic, picture: Picture) -> dict[Cell, int]:
        return dict(zip(puzzle.cells, block_sums(picture), strict=True))

    def spare(self, puzzle: Mosaic) -> dict[Cell, None]:
        return dict.fromkeys(puzzle.clues)

    def words(self, puzzle: Mosaic, tag: Tag) -> str:
        r, c = cell = tag.places[0]
        return f"the {puzzle.rows[r][c]} at {cell_name(cell)}"

    def detail(
        self, puzzle: Mosaic, tag: Tag, known: Container[int], literals: Sequence[int]
    ) -> str:
        clue = puzzle.clues[tag.places[0]]
        if not literals:
            return f" has {plural(clue, 'black cell')} in its block"
        if literals[0] < 0:
            return " has all its black cells" if clue else " allows no black cell"
        lacking = clue - sum(puzzle.variable(cell) in known for cell in puzzle.block(tag.places[0]))
        return f" lacks {plural(lacking, 'black cell')} and has just {lacking} undecided"
