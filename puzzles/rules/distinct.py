"""No two rows are alike, and no two columns."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from ...solvers.model.constraints import Tag
from ...solvers.model.model import Model
from ..answers.answer import Answer
from ..answers.digits import Digits
from ..answers.shading import Shading
from ..board.board import Board
from ..board.places import Cell, Place
from ..board.rule import Misfit, Rule
from .scopes.lines import COLUMN, LINE, ROW

# The cells of all the pairs of lines, each of which takes a helper.
MOST_COMPARED = 250_000


class Distinct(Rule):
    """No two rows of a shading or of digits are alike, and no two columns."""

    name, sentence = "distinct", "No two rows are alike, and no two columns."
    known_as = "distinct lines", "distinct lines"

    def join(self, answer: Answer) -> None:
        self.has_digits = isinstance(answer, Digits) and answer.fills_cells
        if not (self.has_digits or isinstance(answer, Shading)):
            raise Misfit("its answer is no shading, and has no digits")

    def pairs(self, puzzle: Board) -> Iterator[tuple[Sequence[Cell], Sequence[Cell]]]:
        for scope in (ROW, COLUMN):
            yield from combinations(scope.groups(puzzle), 2)

    def misprints(self, puzzle: Board) -> Iterator[tuple[Place, str]]:
        if len(puzzle.cells) * (puzzle.width + puzzle.height) // 2 > MOST_COMPARED:
            yield (0, 0), "the board is over the limit of about 60x60 for distinct lines"

    def states(self, puzzle: Board, answer: Any, cell: Cell) -> Sequence[int]:
        """A literal for each thing that a cell may hold."""
        if not self.has_digits:
            return puzzle.variable(cell), -puzzle.variable(cell)
        return answer.whole[cell].literals if cell in answer else ()

    def constrain(self, puzzle: Board, model: Model, answer: Any) -> None:
        """A helper says that two lines differ at one place."""
        for one, other in self.pairs(puzzle):
            ends = one[0], one[-1], other[0], other[-1]
            both = [
                [self.states(puzzle, answer, c) for c in pair]
                for pair in zip(one, other, strict=True)
            ]
            if all(bool(a) == bool(b) for a, b in both):
                both = [pair for pair in both if pair[0]]
                model.clause(unlike := model.helpers(len(both)), self.name, *ends)
                for differs, pair in zip(unlike, both, strict=True):
                    for a, b in zip(*pair, strict=True):
                        model.clause([-differs, -a, -b], self.name, *ends)
                        model.clause([differs, -a, b], self.name, *ends)

    def faults(self, puzzle: Board, answer: Any) -> Iterator[Sequence[Place]]:
        held = (
            answer
            if self.has_digits
            else dict(zip(puzzle.cells, answer.shaded.flags(), strict=False))
        )
        for one, other in self.pairs(puzzle):
            if list(map(held.get, one)) == list(map(held.get, other)):
                yield one[0], one[-1], other[0], other[-1]

    def words(self, puzzle: Board, tag: Tag) -> str:
        one, other = (LINE.called(puzzle, ends) for ends in (tag.places[:2], tag.places[2:]))
        return f"{one} differs from {other}"
