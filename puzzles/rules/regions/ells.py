"""Regions in the shape of an L, one cell wide."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import product

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.regions import Partition
from ...board.board import Board
from ...board.emblems import Emblem
from ...board.glyphs import Glyph
from ...board.lattice import Lattice
from ...board.layers import Cells
from ...board.places import OPPOSITE, WAYS, Cell, Place, named, step
from ...board.tokens import TURNED_WAYS, UNTOLD, Number
from ..clauses import Clause, add_clauses
from ..clues import Clued
from ..reaching import add_arms
from .pieces import RegionRule

TURNS = tuple(product("ns", "ew"))


def ways_on(partition: Partition, cell: Cell) -> str:
    region = partition.at(cell)
    return "".join(way for way in WAYS if step(cell, way) in region)


def is_bend(partition: Partition, cell: Cell) -> bool:
    return tuple(ways_on(partition, cell)) in TURNS


class EachAnL(RegionRule):
    """Each region is an L, one cell wide, with arms of any length."""

    name, is_fixed = "shape", True
    sentence = "Cut the board into L shapes, one cell wide."
    known_as = "the way to a bend", "the way to a bend"
    teaches = {"wall": "the way to a bend"}

    def constrain(self, puzzle: Board, model: Model, walls: Lattice) -> None:
        """Each cell is a bend, or has a helper that holds for its way to the bend."""
        steps = [(cell, way) for cell in puzzle.cells for way in WAYS if walls.run(cell, way)]
        leads = dict(zip(steps, model.helpers(len(steps), relayed=True), strict=True))
        bends = dict(zip(puzzle.cells, model.helpers(len(puzzle.cells), relayed=True), strict=True))
        model.notes[EachAnL] = leads, bends
        for cell, bend in bends.items():
            out = {way: leads[cell, way] for way in WAYS if (cell, way) in leads}
            into = {way: leads[step(cell, way), OPPOSITE[way]] for way in out}
            for way in (way for way in "se" if way in out):
                edge = [*walls.run(cell, way), out[way], into[way]]
                model.count(edge, 1, 1, "wall", cell, step(cell, way))
            clauses: list[Clause] = [
                [-bend, *(into[w] for w in axis if w in into)] for axis in ("ns", "ew")
            ]
            for way, entry in into.items():
                back = OPPOSITE[way]
                clauses.append([-entry, bend, *([out[back]] if back in out else [])])
                clauses += [(-entry, -into[back])] if back in into and way < back else []
            highs = [1, *map(len, clauses)]
            counts = [[bend, *out.values()], *clauses]
            model.many(counts, [1] * len(highs), highs, self.name, (cell,))

    def faults(self, puzzle: Board, partition: Partition) -> Iterator[Sequence[Place]]:
        for region in partition.regions:
            bends = [cell for cell in region if is_bend(partition, cell)]
            if len(bends) != 1 or any(len(ways_on(partition, cell)) > 2 for cell in region):
                yield region[:1]

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.rule == "wall":
            return f"a wall parts {named(tag.places)} unless one leads on to the other's bend"
        return f"{named(tag.places)} is a bend, or lies on an arm of one"


class BendOrEnd(Number):
    def __init__(self) -> None:
        super().__init__(UNTOLD + "".join(WAYS), least=1, figure=Emblem.CIRCLED)

    def glyphs(self, clue: Hashable, place: Place) -> Iterator[Glyph]:
        if clue in WAYS:
            return iter([Glyph(Emblem.POINTERS[str(clue)], place)])
        return super().glyphs(clue, place)

    def turned(self, clue: Hashable) -> Hashable:
        return clue.translate(TURNED_WAYS) if isinstance(clue, str) else clue


class BendsAndEnds(Clued, RegionRule):
    """A number, or a ``?``, is a bend, with the area of its L. A way is an end, which points at the
    bend. `EachAnL` is an earlier rule.
    """

    layer, known_as = Cells(BendOrEnd()), ("a bend or an end", "a bend or an end")
    sentence = (
        "A circle is a bend, and its number is the area of its L. An arrow is an end, and points "
        "at the bend."
    )

    def told(self, puzzle: Board) -> dict[Place, int | str]:
        return puzzle.clues_of(self.layer.name)

    def constrain(self, puzzle: Board, model: Model, walls: Lattice) -> None:
        (leads, bends), clauses = model.notes[EachAnL], dict[tuple[Place, ...], list[Clause]]()
        for cell, clue in self.told(puzzle).items():
            if clue in WAYS:
                lead = [leads[cell, clue]] if (cell, clue) in leads else []
                clauses[(cell,)] = [lead, *zip(walls.run(cell, OPPOSITE[str(clue)]))]
                continue
            clauses[(cell,)] = [(bends[cell],)]
            if isinstance(clue, int):
                arms = [[-wall for wall in walls.run(cell, way, clue)] for way in WAYS]
                add_arms(model, arms, ells(clue, *map(len, arms)), self.name, cell)
        add_clauses(model, self.name, clauses)

    def tally(self, puzzle: Board, partition: Partition, place: Place) -> int | str | None:
        if is_bend(partition, place):
            return len(partition.at(place))
        return ways if len(ways := ways_on(partition, place)) == 1 else None

    def faults(self, puzzle: Board, partition: Partition) -> Iterator[Sequence[Place]]:
        for cell, clue in self.told(puzzle).items():
            found = self.tally(puzzle, partition, cell)
            if clue != found and not (clue == UNTOLD and isinstance(found, int)):
                yield (cell,)

    def words(self, puzzle: Board, tag: Tag) -> str:
        if (clue := puzzle.clues[tag.places[0]]) in WAYS:
            return f"the arrow at {named(tag.places)} is an end, and points at the bend"
        area = "" if clue == UNTOLD else f" of {clue} cells"
        return f"{named(tag.places)} is the bend of an L{area}"


def ells(area: int, *room: int) -> list[list[int]]:
    """The lengths of the four arms from a bend, where each has so much room."""
    found = []
    for upright, flat in product((0, 1), (2, 3)):
        for length in range(max(area - 1 - room[flat], 1), min(room[upright], area - 2) + 1):
            lengths = {upright: length, flat: area - 1 - length}
            found.append([lengths.get(side, 0) for side in range(len(room))])
    return found
