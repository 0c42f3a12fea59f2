"""An answer that shades some cells, or places a thing in them. In JSON it is rows of # and dots."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from ...solvers.model.model import Model
from ..board.board import Board, Picture, cut_rows
from ..board.glyphs import Figure, Glyph
from ..board.places import Cell, Place, stretches
from ..board.shading import Shaded
from .answer import Answer, all_are, picture_of
from .inputs import Inputs, Pen, Tool, evident_literals, two_way_pen

SHADED_MARK = ord("#")


class CellVariables:
    """``shaded[cell]`` is the variable that holds if the cell is shaded."""

    def __init__(self, puzzle: Board) -> None:
        self.puzzle = puzzle

    def __getitem__(self, cell: Cell) -> int:
        return self.puzzle.variable(cell)

    def of(self, cells: Iterable[Cell]) -> list[int]:
        return [self[cell] for cell in cells]


class Shading(Answer[Board, Picture]):
    """Some cells are shaded.

    `constrain` is handed ``shaded[cell]``, a variable, and ``shaded.of(cells)``, a list of them.
    The check is handed the set of shaded cells.
    """

    field_names = ("black", "white")
    figure, in_full = Figure.SHADE, False

    def __init__(
        self, colours: tuple[str, str] = Answer.colours, *, players_mark_all: bool = False
    ) -> None:
        """With `players_mark_all`, a game is won only when the unshaded cells are marked too."""
        self.colours, self.in_full = colours, players_mark_all

    def task(self, puzzle: Board | None) -> str:
        return "Shade some cells." if self.colours == Answer.colours else ""

    def size(self, puzzle: Board) -> int:
        return puzzle.width * puzzle.height

    def shape(self, puzzle: Board) -> Hashable:
        return puzzle.width, puzzle.height

    def places(self, puzzle: Board, variable: int) -> tuple[Place, ...]:
        return (divmod(variable - 1, puzzle.width),)

    def variables(self, puzzle: Board) -> CellVariables:
        return CellVariables(puzzle)

    def solution(self, puzzle: Board, model: Model | None, true: Iterable[int]) -> Picture:
        marks = bytearray(b".") * (puzzle.width * puzzle.height + 1)
        for variable in true:
            marks[variable] = SHADED_MARK
        return cut_rows(marks[1:].decode(), puzzle.width)

    def variables_in(self, puzzle: Board, solution: Picture) -> set[int]:
        return {variable for variable, mark in enumerate("".join(solution), 1) if mark == "#"}

    def read(self, puzzle: Board, found: object) -> tuple[Picture, Iterable[Hashable]]:
        rows = picture_of(found, puzzle.width, puzzle.height, "#.")
        return rows, Shaded(rows)

    def facts(self, puzzle: Board, literals: Sequence[int]) -> str:
        clauses = []
        for colour, sign in zip(self.colours, (1, -1), strict=True):
            if cells := [puzzle.cells[sign * v - 1] for v in literals if sign * v > 0]:
                clauses.append(all_are(colour, stretches(cells), is_plural=len(cells) > 1))
        return ", and ".join(clauses)

    def field(self, puzzle: Board, literal: int) -> tuple[str, object]:
        return self.field_names[literal < 0], self.places(puzzle, abs(literal))[0]

    def legend(self, puzzle: Board) -> list[str]:
        cell = f"that cell is {self.colours[0]}"
        return [f"variable {puzzle.width} * row + column + 1 is true if {cell}, from 0"]

    def pens(self) -> tuple[Pen, ...]:
        names = ("black", "white") if self.figure == Figure.SHADE else (str(self.figure), "empty")
        return (two_way_pen(Tool.SHADE, self.figure, names),)

    def inputs(self, puzzle: Board) -> Inputs:
        return super().inputs(puzzle)._replace(in_full=self.in_full)

    def glyphs(self, puzzle: Board, true: Iterable[int]) -> Iterator[Glyph]:
        return (Glyph(self.figure, divmod(variable - 1, puzzle.width)) for variable in true)


class Things(Shading):
    """Lamps, tents or stars in some cells: ``Things(Figure.STAR)``.

    Rules are handed what they are for `Shading`, where a cell with a thing counts as shaded. Each
    cell without one may hold an `other` thing. Two that touch may be drawn with a `joint`.
    """

    def __init__(
        self, figure: Figure, *, other: Figure | None = None, joint: Figure | None = None
    ) -> None:
        self.figure, self.other, self.joint, self.in_full = figure, other, joint, bool(other)
        self.colours = f"a {figure}", f"a {other}" if other else "empty"

    def pens(self) -> tuple[Pen, ...]:
        (pen,) = super().pens()
        if not self.other:
            return (pen,)
        on, off = pen.states
        return (pen._replace(states=(on, off._replace(name=str(self.other), figure=self.other))),)

    def joints(self, puzzle: Board) -> Iterable[Sequence[Cell]]:
        """The pairs of cells that are drawn joined if both have a thing."""
        cells = puzzle.cells if self.joint else ()
        return ((a, b) for a in cells for b in puzzle.neighbours(a) if a < b)

    def drawn(self, puzzle: Board, solution: Picture) -> Iterator[Glyph]:
        placed, given = Shaded(solution), set(map(abs, evident_literals(puzzle)))
        for one, other in self.joints(puzzle):
            if self.joint and one in placed and other in placed:
                yield Glyph(self.joint, one, "", other)
        for variable, cell in enumerate(puzzle.cells, 1):
            if variable not in given and (figure := self.figure if cell in placed else self.other):
                yield Glyph(figure, cell)

    def task(self, puzzle: Board | None) -> str:
        if self.other:
            return f"Put {' or '.join(self.colours)} in each cell."
        return f"Place {self.counted} in some cells."

    @property
    def counted(self) -> str:
        return f"{self.figure}s"
