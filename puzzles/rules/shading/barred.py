"""Small patterns that a shading may not have."""

from collections.abc import Iterator, Sequence

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.answer import Answer
from ...board.board import Board
from ...board.places import Cell, Place, named
from ...board.shading import Shaded
from ..counts.count import Count
from ..counts.subjects import SHADED
from ..scopes.lines import InARow
from ..scopes.near import BOARD, HUDDLE, PAIR, SQUARE
from .fitting import ShadingRule


class ShadedApart(Count):
    """No two shaded cells touch along an edge."""

    name, sentence = "apart", "No two shaded cells touch along an edge."
    known_as = "no touching", "no touching"

    def __init__(self, sentence: str = "", name: str = "") -> None:
        hint = "{} are not both shaded"
        super().__init__(SHADED, PAIR, most=1, sentence=sentence, name=name, hint=hint)


class NeverTouch(Count):
    """No two shaded cells, or things, touch, even at a corner."""

    name, known_as = "apart", ("no touching", "no touching")

    def __init__(self, sentence: str = "", name: str = "") -> None:
        super().__init__(SHADED, HUDDLE, most=1, sentence=sentence, name=name)

    def join(self, answer: Answer) -> None:
        usual = f"No two {self.subject.nouns(answer)[1]} touch, even at a corner."
        self.sentence = self.sentence or usual
        super().join(answer)


class NoSquare(Count):
    """No 2x2 square is all shaded."""

    sentence, known_as = "No 2x2 square is all shaded.", ("no 2x2 square", "no 2x2 square")

    def __init__(self, sentence: str = "", name: str = "") -> None:
        super().__init__(SHADED, SQUARE, most=3, sentence=sentence, name=name)

    def words(self, puzzle: Board, tag: Tag) -> str:
        return f"{SQUARE.called(puzzle, tag.places)} is not all shaded"


class SomeShaded(Count):
    """At least one cell is shaded."""

    name, sentence = "nonempty", "At least one cell is shaded."
    is_proviso = True

    def __init__(self, sentence: str = "", name: str = "") -> None:
        super().__init__(SHADED, BOARD, least=1, sentence=sentence, name=name)


NO_SQUARE = NoSquare(name="nosquare")
NO_FOUR = Count(
    SHADED,
    InARow(4),
    most=3,
    sentence="No four cells in a row, across or down, are all shaded.",
    name="nofour",
)


def clue_cells(puzzle: Board) -> list[Cell]:
    grids = puzzle.family.layout.grids
    return list(puzzle.clues_of(grids[0].name)) if grids else []


class CluesUnshaded(ShadingRule):
    """A cell with a clue is never shaded."""

    name, sentence = "open", "A cell with a clue is never shaded."
    keeps_clues_clear = True
    known_as, is_evident = ("clue cells", "clue cells"), True

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        cells, width = clue_cells(puzzle), puzzle.width
        variables = [r * width + c + 1 for r, c in cells]
        model.each(1, variables, 0, 0, self.name, lambda n: (cells[n],))

    def faults(self, puzzle: Board, answer: Shaded) -> Iterator[Sequence[Place]]:
        rows = answer.shaded.rows
        return (((r, c),) for r, c in clue_cells(puzzle) if rows[r][c] == "#")

    def words(self, puzzle: Board, tag: Tag) -> str:
        return f"the clue at {named(tag.places)} takes up its cell"


class NothingOnClues(CluesUnshaded):
    """No thing is placed in a cell with a clue."""

    sentence = "A cell with a clue stays empty."
