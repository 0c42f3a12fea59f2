"""Where a line must pass, and where it may not."""

from collections.abc import Hashable, Iterator, Sequence

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.drawn import Drawn
from ...board.board import Board
from ...board.emblems import PIPES, Emblem, ways_said
from ...board.glyphs import Glyph
from ...board.lattice import Lattice
from ...board.layers import Cells, Edges
from ...board.places import WAYS, Place, cells_at, named
from ...board.tokens import BLACK, TURNED_WAYS, Token
from ..clauses import add_clauses
from ..clues import Clued
from ..counts.subjects import loop_literals
from .loops import LineRule


class PassesEveryCell(LineRule):
    """The loop passes each white cell, and no black one. `OneLoop` is an earlier rule.

    With `but_black`, a generator makes black the cells that its loop misses.
    """

    name, known_as, is_obvious = "fill", ("no cell is missed", "black cell"), True

    def __init__(self, sentence: str = "", name: str = "", *, but_black: bool = False) -> None:
        usual = f"The loop passes every {'white cell, and no black one' if but_black else 'cell'}."
        super().__init__(sentence or usual, name)
        self.frames = but_black

    def constrain(self, puzzle: Board, model: Model, lines: Lattice) -> None:
        white, passed = (
            set(puzzle.white_cells),
            zip(puzzle.cells, loop_literals(model), strict=True),
        )
        literals = [literal if cell in white else -literal for cell, literal in passed]
        model.each(1, literals, 1, 1, self.name, lambda n: (puzzle.cells[n],))

    def frame(self, puzzle: Board, drawn: Drawn) -> dict[Place, str]:
        return dict.fromkeys(drawn.with_ways(0), BLACK)

    def faults(self, puzzle: Board, drawn: Drawn) -> Iterator[Sequence[Place]]:
        white = set(puzzle.white_cells)
        return ((cell,) for cell in puzzle.cells if bool(drawn[cell]) != (cell in white))

    def words(self, puzzle: Board, tag: Tag) -> str:
        verb = "passes" if tag.places[0] in puzzle.white_cells else "keeps out of"
        return f"the loop {verb} {named(tag.places)}"


class AvoidsClues(LineRule):
    """No line enters a cell with a clue."""

    name, sentence = "open", "The loop keeps out of the cells with clues."
    known_as, is_evident, keeps_clues_clear = ("clue cells", "clue cells"), True, True

    def constrain(self, puzzle: Board, model: Model, lines: Lattice) -> None:
        cells = [cell for cell in puzzle.cells if cell in puzzle.clues]
        nones = [0] * len(cells)
        model.many(list(map(lines.at, cells)), nones, nones, self.name, lambda n: (cells[n],))

    def faults(self, puzzle: Board, drawn: Drawn) -> Iterator[Sequence[Place]]:
        return ((cell,) for cell in puzzle.clues if drawn[cell])

    def words(self, puzzle: Board, tag: Tag) -> str:
        return f"the clue at {named(tag.places)} takes up its cell"


class Step(Token):
    expected, least = "1", 1

    def read(self, text: str) -> Hashable:
        return 1 if text == "1" else None

    def glyphs(self, clue: Hashable, place: Place) -> Iterator[Glyph]:
        yield Glyph.through(Emblem.STEP, cells_at(place))


class GivenSteps(Clued, LineRule):
    """A ``1`` on an edge is a step that the line takes."""

    layer, name, sentence = Edges(Step()), "given", "The loop takes every step that is given."
    known_as, is_evident = ("given", "given"), True

    def constrain(self, puzzle: Board, model: Model, lines: Lattice) -> None:
        edges = list(self.told(puzzle))
        steps = [lines.between(*cells_at(edge)) for edge in edges]
        model.each(1, steps, 1, 1, self.name, lambda n: (edges[n],))

    def tally(self, puzzle: Board, drawn: Drawn, place: Place) -> int | None:
        return 1 if ("s" if place[0] % 1 else "e") in drawn[cells_at(place)[0]] else None

    def words(self, puzzle: Board, tag: Tag) -> str:
        return f"the step between {named(cells_at(tag.places[0]))} is given"


class WaysOut(Token):
    """In any order."""

    expected, letters = "the ways out of a cell, such as ne", "nsew"

    def read(self, text: str) -> Hashable:
        ways = "".join(way for way in WAYS if way in text.lower())
        return ways if ways in PIPES and len(ways) == len(text) else None

    def glyphs(self, clue: Hashable, place: Place) -> Iterator[Glyph]:
        yield Glyph(Emblem.PIPE, place, str(clue))

    def turned(self, clue: Hashable) -> Hashable:
        return self.read(str(clue).translate(TURNED_WAYS))


class GivenWays(Clued, LineRule):
    """A given, such as ``ne``, shows all the ways out of its cell. A single way is an end."""

    layer, name = Cells(WaysOut(), "givens"), "given"
    sentence = "A given piece shows all the ways out of its cell."
    known_as, is_evident = ("given", "given"), True

    def constrain(self, puzzle: Board, model: Model, lines: Lattice) -> None:
        clauses = {
            (cell,): [lines.at(cell, way) for way in ways]
            + [(-edge,) for way in WAYS if way not in ways for edge in lines.run(cell, way)]
            for cell, ways in self.told(puzzle).items()
        }
        add_clauses(model, self.name, clauses)

    def tally(self, puzzle: Board, drawn: Drawn, place: Place) -> str | None:
        return drawn[place] or None

    def spare(self, puzzle: Board) -> dict[Place, None]:
        return {cell: None for cell, ways in self.told(puzzle).items() if ways[1:]}

    def words(self, puzzle: Board, tag: Tag) -> str:
        return f"the line leaves {named(tag.places)} just {ways_said(puzzle.clues[tag.places[0]])}"
