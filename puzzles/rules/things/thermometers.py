"""Thermometers, which fill from their bulbs."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, combinations, pairwise

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.shading import Things
from ...board.board import Board, kept
from ...board.emblems import Emblem
from ...board.glyphs import Glyph
from ...board.layers import Cells
from ...board.places import WAYS, Cell, Place, named, step
from ...board.shading import Shaded
from ...board.tokens import Ways
from ..clauses import Clause, add_clauses
from ..shading.fitting import ShadingRule

BULB, LONG = "o", 20


class Tube(Ways):
    """The rule draws each thermometer whole."""

    def __init__(self) -> None:
        super().__init__(dict.fromkeys([BULB, *WAYS], Emblem.TUBE))

    def glyphs(self, clue: Hashable, place: Place) -> Iterator[Glyph]:
        return iter(())


@kept
def tubes_of(puzzle: Board) -> list[list[Cell]]:
    """Each from its bulb."""
    marks = {cell: puzzle.clues[cell] for cell in puzzle.cells if cell in puzzle.clues}
    after = {step(cell, way): cell for cell, way in marks.items() if way != BULB}
    tubes = [[cell] for cell, mark in marks.items() if mark == BULB]
    for tube in tubes:
        while tube[-1] in after:
            tube.append(after[tube[-1]])
    return tubes


class Mercury(Things):
    """The filled cells of thermometers, which are drawn joined along them."""

    def __init__(self) -> None:
        super().__init__(Emblem.MERCURY, joint=Emblem.THREAD)
        self.colours = "filled", "empty"

    def task(self, puzzle: Board | None) -> str:
        return ""

    def joints(self, puzzle: Board) -> Iterable[Sequence[Cell]]:
        return (sorted(pair) for tube in tubes_of(puzzle) for pair in pairwise(tube))


class FillsFromBulb(ShadingRule):
    """A thermometer fills from its bulb, ``o``. Each other cell of it has the way back."""

    layer, name = Cells(Tube()), "tube"
    sentence = "Fill each thermometer from its bulb, with no gap, as far as you like or not at all."
    known_as, tactics = ("down to the bulb", "up to the tip"), ("counts",)

    def misprints(self, puzzle: Board) -> Iterator[tuple[Place, str]]:
        laid = set(chain.from_iterable(tubes_of(puzzle)))
        for cell in puzzle.clues_of(self.layer.name).keys() - laid:
            yield cell, f"the thermometer at {named([cell])} forks, or leads to no bulb"

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        clauses: dict[tuple[Cell, ...], list[Clause]] = {
            (cell,): [(-v,)] for v, cell in enumerate(puzzle.cells, 1) if cell not in puzzle.clues
        }
        for tube in tubes_of(puzzle):
            # So that one cell settles all that it can at once, in a tube of any usual length.
            variables = list(map(puzzle.variable, tube))
            pairs = combinations(variables, 2) if len(tube) <= LONG else pairwise(variables)
            clauses[(*tube,)] = [(before, -after) for before, after in pairs]
        add_clauses(model, self.name, clauses)

    def faults(self, puzzle: Board, shaded: Shaded) -> Iterator[Sequence[Place]]:
        for cell in shaded:
            mark = puzzle.clues.get(cell)
            if mark != BULB and (not mark or step(cell, mark) not in shaded):
                yield (cell,)

    def glyphs(self, puzzle: Board) -> Iterator[Glyph]:
        for tube in tubes_of(puzzle):
            yield from (Glyph.through(Emblem.TUBE, tube), Glyph(Emblem.BULB, tube[0], BULB))

    def is_trivial(self, tag: Tag, literal: int) -> bool:
        return True

    def in_general(self, name: str) -> str:
        return "a thermometer fills from its bulb"

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.places[0] not in puzzle.clues:
            return f"{named(tag.places)} is in no thermometer"
        return f"the thermometer at {named(tag.places[:1])} fills from its bulb"
