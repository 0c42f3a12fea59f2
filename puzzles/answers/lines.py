"""An answer of lines. In JSON each point has the ways that they leave it: `ns`, `sw`, or a dot."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

from ...solvers.model.model import Model
from ..board.board import Board, cut_rows
from ..board.floods import line_codes
from ..board.glyphs import Figure, Glyph, Ruling
from ..board.lattice import Lattice, lattice_of
from ..board.places import Place, named
from ..board.shading import Shaded
from .answer import Answer, Malformed, Texts, rows_of
from .inputs import Pen, Tool, two_way_pen
from .shading import CellVariables

# A point's ways as the bits of a number.
NORTH, SOUTH, EAST, WEST, SHADED = 1, 2, 4, 8, 16
WAYS_OF = ["".join(way for n, way in enumerate("nsew") if code >> n & 1) for code in range(16)]
TEXT_OF = [".", *WAYS_OF[1:], *"#" * 16]
CODE_OF = {text: code for code, text in enumerate(TEXT_OF[: SHADED + 1])}
AS_PICTURE = bytes.maketrans(bytes(range(17)), b"." * 16 + b"#")


class Drawn:
    """What a rule's check is handed: ``drawn[point]`` is the ways out of it, such as "ns" or ""."""

    def __init__(self, lattice: Lattice, codes: bytes) -> None:
        self.lattice, self.codes = lattice, codes

    def __getitem__(self, point: Place) -> str:
        lattice = self.lattice
        r, c = point[0] + lattice.shift, point[1] + lattice.shift
        inside = 0 <= r < lattice.height and 0 <= c < lattice.width
        return WAYS_OF[self.codes[int(r * lattice.width + c)] & 15] if inside else ""

    def sides(self, cell: Place) -> int:
        """How many of a cell's sides are drawn, where the points are corners."""
        codes, width = self.codes, self.lattice.width
        at: int = cell[0] * width + cell[1]
        return (codes[at] & SOUTH + EAST | codes[at + width + 1] & NORTH + WEST).bit_count()

    def arms(self, point: Place, most: int) -> list[int]:
        """How many steps the line runs straight in each of a point's ways, up to `most`."""
        lattice, codes, lengths = self.lattice, self.codes, []
        width, shift = lattice.width, lattice.shift
        at = int((point[0] + shift) * width + point[1] + shift)
        for way, stride in ((NORTH, -width), (SOUTH, width), (EAST, 1), (WEST, -1)):
            length = 0
            while length < most and codes[at + length * stride] & way:
                length += 1
            if length:
                lengths.append(length)
        return lengths

    @cached_property
    def shaded(self) -> Shaded:
        return Shaded(cut_rows(self.codes.translate(AS_PICTURE).decode(), self.lattice.width))

    def with_ways(self, *numbers: int) -> list[Place]:
        """The points that have one of these numbers of ways out."""
        wanted = {code for code in set(self.codes) if (code & 15).bit_count() in numbers}
        places = (at for at, code in enumerate(self.codes) if code in wanted) if wanted else ()
        return list(map(self.lattice.point, places))

    def is_one_loop(self) -> bool:
        """Where no point has one way out, or more than two."""
        codes, width = self.codes.replace(b"\x10", b"\0"), self.lattice.width
        if (first := len(codes) - len(codes.lstrip(b"\0"))) == len(codes):
            return False
        steps = {NORTH: (-width, SOUTH), SOUTH: (width, NORTH), EAST: (1, WEST), WEST: (-1, EAST)}
        at, back, length = first + 1, WEST, 1
        while at != first:
            stride, back = steps[codes[at] - back]
            at, length = at + stride, length + 1
        return length == len(codes) - codes.count(0)

    def strands(self) -> list[list[Place]]:
        """The points of each connected part of the drawing."""
        width, left, found = self.lattice.width, bytearray(self.codes), []
        steps = dict(zip("nsew", (-width, width, 1, -1), strict=True))
        steps_of = [[steps[way] for way in ways] for ways in WAYS_OF]
        for first, code in enumerate(self.codes):
            if code & 15 and left[first]:
                strand, left[first] = [first], 0
                for at in strand:
                    for stride in steps_of[self.codes[at]]:
                        if left[at + stride]:
                            left[at + stride] = 0
                            strand.append(at + stride)
                found.append(list(map(self.lattice.points.__getitem__, strand)))
        return found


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
        codes = line_codes(true, lattice.width, lattice.height, lattice.before)
        return cut_rows(tuple(map(TEXT_OF.__getitem__, codes)), lattice.width)

    def variables_in(self, puzzle: Board, solution: Texts) -> set[int]:
        lattice, texts = self.variables(puzzle), list(chain.from_iterable(solution))
        shaded = {at for at, text in enumerate(texts, 1) if text == "#"}
        last_across = lattice.before + lattice.across
        return shaded | {v for v, a, _ in lattice.edges() if "se"[v <= last_across] in texts[a]}

    def read(self, puzzle: Board, found: object) -> tuple[Texts, Drawn]:
        lattice = self.variables(puzzle)
        rows, width = rows_of(found, lattice.width, lattice.height), lattice.width
        try:
            # A spare point after each row shows a line that runs off the side.
            padded = bytes(map(CODE_OF.__getitem__, chain.from_iterable((*r, ".") for r in rows)))
        except (KeyError, TypeError):
            raise Malformed("a point holds other than a dot or some of n, s, e and w") from None
        if SHADED in padded and not lattice.before:
            raise Malformed("nothing is shaded in this kind")
        every, ones = int.from_bytes(padded, "little"), int.from_bytes(b"\1" * len(padded))
        north, south, east, west = (every >> bit & ones for bit in range(4))
        if south << 8 * (width + 1) != north or east << 8 != west:
            raise Malformed("a line leaves one point, and does not come to the next")
        codes = b"".join([padded[at : at + width] for at in range(0, len(padded), width + 1)])
        return rows, Drawn(lattice, codes)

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
