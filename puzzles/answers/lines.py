"""An answer of lines. In JSON each point has the ways that they leave it: `ns`, `sw`, or a dot."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain

from ...solvers.model.model import Model
from ..board.board import Board, cut_rows
from ..board.glyphs import Figure, Glyph, Ruling
from ..board.lattice import Lattice, lattice_of
from ..board.places import Place, named
from .answer import Answer, Texts, rows_of
from .drawn import Drawn, drawn_from, texts_for
from .inputs import Pen, Tool, two_way_pen
from .shading import CellVariables


class Lines(Answer[Board, Texts]):
    """Lines from cell to cell or, with `on_corners`, along the cells' sides.

    `constrain` is handed the variables of edges: ``lines.between(a, b)``,
    ``lines.at(point, ways="nsew")``, ``lines.run(point, way, most)`` and, on corners,
    ``lines.around(cell)``. The check is handed ``drawn[point]``, its ways out, such as "ns" or "";
    and, on corners, ``drawn.sides(cell)``, the number of a cell's sides that are drawn.
    """

    unit, counted = "edge", "lines"

    def __init__(self, on_corners: bool = False, noun: str = "the loop") -> None:
        self.on_corners, self.colours = on_corners, (f"on {noun}", f"not on {noun}")
        self.ruling = Ruling.CORNERS if on_corners else None

    def variables(self, puzzle: Board) -> Lattice:
        if self.on_corners:
            return lattice_of(puzzle.width + 1, puzzle.height + 1, 0, 0.5)
        return lattice_of(puzzle.width, puzzle.height)

    def size(self, puzzle: Board) -> int:
        lattice = self.variables(puzzle)
        return lattice.before + lattice.size

    def shape(self, puzzle: Board) -> Hashable:
        return puzzle.width, puzzle.height

    def seams(self, puzzle: Board) -> Sequence[tuple[int, int, int]]:
        return () if self.on_corners else self.variables(puzzle).edges()

    def places(self, puzzle: Board, variable: int) -> tuple[Place, ...]:
        return self.variables(puzzle).ends(variable)

    def solution(self, puzzle: Board, model: Model | None, true: Iterable[int]) -> Texts:
        lattice = self.variables(puzzle)
        return cut_rows(texts_for(lattice, true), lattice.width)

    def variables_in(self, puzzle: Board, solution: Texts) -> set[int]:
        lattice, texts = self.variables(puzzle), list(chain.from_iterable(solution))
        shaded = {at for at, text in enumerate(texts, 1) if text == "#"}
        last_across = lattice.before + lattice.across
        return shaded | {v for v, a, _ in lattice.edges() if "se"[v <= last_across] in texts[a]}

    def read(self, puzzle: Board, found: object) -> tuple[Texts, Drawn]:
        lattice = self.variables(puzzle)
        rows = rows_of(found, lattice.width, lattice.height)
        return rows, drawn_from(lattice, rows)

    def called(self, puzzle: Board, variable: int) -> str:
        if self.on_corners:
            return named([self.variables(puzzle).middle(variable)])
        return super().called(puzzle, variable)

    def field(self, puzzle: Board, literal: int) -> tuple[str, object]:
        """Corners count from 0, as in the answer's rows."""
        lattice = self.variables(puzzle)
        ends = tuple(divmod(at, lattice.width) for at in lattice.joined(abs(literal)))
        return Answer.field_names[literal < 0], ends

    def pens(self) -> tuple[Pen, ...]:
        return (two_way_pen(Tool.LINE, Figure.LINE, ("line", "no line")),)

    def glyphs(self, puzzle: Board, true: Iterable[int]) -> Iterator[Glyph]:
        for one, *other in (self.places(puzzle, variable) for variable in true):
            yield Glyph(Figure.LINE, one, "", other[0]) if other else Glyph(Figure.SHADE, one)


class ShadedLattice(Lattice):
    """``lines.shaded[cell]`` is the variable that holds if the cell is shaded."""

    def __init__(self, puzzle: Board) -> None:
        super().__init__(puzzle.width, puzzle.height, puzzle.width * puzzle.height)
        self.shaded = CellVariables(puzzle)


class LinesAndShading(Lines):
    """Lines from cell to cell, and shaded cells, which are # in JSON.

    Rules are handed what they are for `Lines`. `constrain` also has ``lines.shaded[cell]``, a
    variable, and the check has ``drawn.shaded``, a set of cells.
    """

    field_names = ("black", "white", *Answer.field_names)

    def __init__(self) -> None:
        super().__init__()
        self.lattices: dict[Hashable, Lattice] = {}

    def variables(self, puzzle: Board) -> Lattice:
        if (shape := self.shape(puzzle)) not in self.lattices:
            self.lattices[shape] = ShadedLattice(puzzle)
        return self.lattices[shape]

    def is_cell(self, puzzle: Board, variable: int) -> bool:
        return variable <= puzzle.width * puzzle.height

    def places(self, puzzle: Board, variable: int) -> tuple[Place, ...]:
        lattice = self.variables(puzzle)
        return (
            lattice.ends(variable) if variable > lattice.before else (puzzle.cells[variable - 1],)
        )

    def colours_of(self, puzzle: Board, variable: int) -> tuple[str, str]:
        return Answer.colours if self.is_cell(puzzle, variable) else self.colours

    def field(self, puzzle: Board, literal: int) -> tuple[str, object]:
        if self.is_cell(puzzle, abs(literal)):
            return self.field_names[literal < 0], puzzle.cells[abs(literal) - 1]
        return super().field(puzzle, literal)

    def pens(self) -> tuple[Pen, ...]:
        return two_way_pen(Tool.SHADE, Figure.SHADE, ("black", "white")), *super().pens()
