"""Regions that are rectangles, each with a number."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from typing import Any

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.regions import Partition
from ...board.board import Board
from ...board.floods import extents
from ...board.glyphs import Figure
from ...board.lattice import Lattice
from ...board.layers import Cells, Layer
from ...board.places import Place, named
from ...board.rule import Rule
from ...board.tokens import UNTOLD, Marks, Number
from .tiles import Rectangles


def patches(
    walls: Lattice, known: Collection[int], literals: Sequence[int], beside_walls: bool = False
) -> Iterator[list[Place]]:
    """The rectangles of cells that open edges join, at some literals' edges."""
    seen = set[Place]()
    for start in (end for v in literals if v < 0 or beside_walls for end in walls.ends(abs(v))):
        cells = [] if start in seen else [start]
        for cell in cells:
            seen.add(cell)
            joined = (end for edge in walls.at(cell) if -edge in known for end in walls.ends(edge))
            cells += [end for end in dict.fromkeys(joined) if end not in cells]
        if cells[1:] and len(cells) == len({r for r, _ in cells}) * len({c for _, c in cells}):
            yield sorted(cells)


class RectanglesOfArea(Rule):
    """Each region is a rectangle that holds one number, which is its area, or a ``?``."""

    layer: Layer | None = Cells(Number(UNTOLD, least=1))
    name, sentence = "cover", "Cut the board into rectangles. Each holds one number, its area."
    one_to_a_region = makes_rectangles = True
    teaches = {"wall": "outline", "common": "common cells"}
    tacit, advanced = ("wall",), ("common",)
    also_known_as = "only rectangle", "only number that reaches"

    def tiles(self, puzzle: Board, model: Model) -> Rectangles:
        areas = [0 if clue == UNTOLD else clue for clue in puzzle.in_cells]
        return Rectangles(model, puzzle.width, areas)

    def fits(self, clue: Hashable, high: int, wide: int) -> bool:
        return clue in (UNTOLD, high * wide)

    def constrain(self, puzzle: Board, model: Model, walls: Lattice) -> None:
        tiles, across = self.tiles(puzzle, model), walls.across
        model.notes[self.name] = tiles
        model.extend(tiles.covering(), self.name, lambda n: (puzzle.cells[n],))
        model.extend(tiles.covering(0, 1, 1), "wall", lambda n: walls.ends(n + 1))
        model.extend(tiles.covering(1, 0, across + 1), "wall", lambda n: walls.ends(across + n + 1))

    def techniques(self, puzzle: Board, model: Model, walls: Lattice) -> None:
        model.extend(model.notes[self.name].outlines(), "common", lambda _: ())

    def faults(self, puzzle: Board, partition: Partition) -> Iterator[Sequence[Place]]:
        region_of, width = partition.region_of, puzzle.width
        shapes = extents(region_of, width)
        clues: list[list[Hashable]] = [[] for _ in shapes]
        for (r, c), clue in puzzle.clues.items():
            clues[region_of[r * width + c]].append(clue)
        for region, (size, high, wide) in enumerate(shapes):
            held = clues[region]
            if size != high * wide or len(held) != 1 or not self.fits(held[0], high, wide):
                yield partition.regions[region][:1]

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.rule == "wall":
            return f"a wall parts {named(tag.places)} unless one rectangle holds both"
        if tag.rule == "common":
            return "a wall stands only where a rectangle can end on each side of it"
        if (area := puzzle.clues.get(tag.places[0])) is None:
            return f"{named(tag.places)} lies in the rectangle of just one number"
        return f"the {area} at {named(tag.places)} has a rectangle to itself"

    def in_general(self, name: str) -> str:
        return "a wall parts two cells unless one rectangle holds both"

    def sequel(
        self, puzzle: Board, known: Collection[int], literals: Sequence[int]
    ) -> dict[int, list[Tag]]:
        """Walls go round a rectangle that has its area."""
        walls, found = puzzle.family.answer.variables(puzzle), dict[int, list[Tag]]()
        for patch in patches(walls, known, literals):
            if len(patch) in map(puzzle.clues.get, patch):
                edges = sorted({edge for cell in patch for edge in walls.at(cell)})
                tags = [Tag(self.name, (cell,)) for cell in patch]
                tags += [Tag("wall", walls.ends(edge)) for edge in edges]
                found |= {edge: tags for edge in edges if not {*patch} >= {*walls.ends(edge)}}
        return found

    def conclusion(self, puzzle: Board, known: Collection[int], literals: Sequence[int]) -> str:
        if len(literals) < 2:
            return ""
        answer, facts = puzzle.family.answer, {*known, *literals}
        walls, rest, clauses = answer.variables(puzzle), set(literals), []
        for patch in patches(walls, facts, literals, beside_walls=True):
            edges = {edge for cell in patch for edge in walls.at(cell)}
            inner = {-edge for edge in edges if {*patch} >= {*walls.ends(edge)}}
            outer, span = (
                {v for v in edges if -v not in inner},
                f"{named(patch[:1])} to {named(patch[-1:])}",
            )
            if len(inner & rest) > 1 and inner <= facts:
                clauses.append(f"one rectangle holds all from {span}")
                rest -= inner
            if len(outer & rest) > 1 and outer <= facts:
                clauses.append(f"walls go round {span}")
                rest -= outer
        others = answer.facts(puzzle, sorted(rest))
        return ", and ".join(filter(None, [*clauses, others])) if clauses else ""

    def technique(self, puzzle: Board, tag: Tag, literal: int) -> str:
        if tag.rule in self.teaches:
            return self.teaches[tag.rule]
        return "only rectangle" if tag.places[0] in puzzle.clues else "only number that reaches"


class OneClueRectangles(RectanglesOfArea):
    """Each region is a rectangle that holds one clue, of some other rule."""

    layer: Any = None
    sentence = "Cut the board into rectangles, each with one clue."
    sequel: Any = Rule.sequel

    def tiles(self, puzzle: Board, model: Model) -> Rectangles:
        def suits(cell: int, high: int, wide: int) -> bool:
            return self.fits(puzzle.in_cells[cell], high, wide)

        areas = [None if clue is None else 0 for clue in puzzle.in_cells]
        return Rectangles(model, puzzle.width, areas, suits)

    def fits(self, clue: Hashable, high: int, wide: int) -> bool:
        return True

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.rule != self.name:
            return super().words(puzzle, tag)
        if tag.places[0] in puzzle.clues:
            return f"the clue at {named(tag.places)} has a rectangle to itself"
        return f"{named(tag.places)} lies in the rectangle of just one clue"


class Proportion(Marks):
    def turned(self, clue: Hashable) -> Hashable:
        return {"h": "v", "v": "h"}.get(str(clue), clue)


def proportion(high: int, wide: int) -> str:
    return "+" if high == wide else "h" if high < wide else "v"


class RectanglesOfShape(OneClueRectangles):
    """Each is a rectangle with one clue: ``+`` if it is square, ``h`` if wide, ``v`` if tall."""

    sentence = (
        "Cut the board into rectangles, each with one sign: a plus in a square, a horizontal bar "
        "in one that is wider than high, and a vertical bar in one that is higher than wide."
    )

    def __init__(self, sentence: str = "", name: str = "") -> None:
        from ...board.emblems import Emblem

        super().__init__(sentence, name)
        self.layer = Cells(
            Proportion({"+": Emblem.PLUS, **Emblem.BARS, UNTOLD: Figure("sign", UNTOLD)})
        )

    def fits(self, clue: Hashable, high: int, wide: int) -> bool:
        return clue in (UNTOLD, proportion(high, wide))

    def clues(self, puzzle: Board, partition: Partition) -> dict[Place, str]:
        corners = {cell: (partition.at(cell)[0], partition.at(cell)[-1]) for cell in puzzle.clues}
        return {at: proportion(y - r, x - c) for at, ((r, c), (y, x)) in corners.items()}
