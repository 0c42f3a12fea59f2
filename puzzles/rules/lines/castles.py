"""Walls that are inside the loop or outside it, and may count its steps."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.drawn import Drawn
from ...basics.plain_text import plural
from ...board.board import Board
from ...board.emblems import Emblem
from ...board.glyphs import Glyph
from ...board.lattice import Lattice
from ...board.layers import Cells
from ...board.places import WAY_WORDS, WAYS, Cell, Place, cells_of, named
from ...board.tokens import BLACK, TURNED_WAYS, Token
from ..clauses import Clause, add_clauses, always
from ..clues import Clued
from .loops import LineRule


class CastleWall(NamedTuple):
    """With no way, it has no number. The colour is w, b or nothing."""

    number: int
    way: str
    colour: str


class WallToken(Token):
    expected, letters = "such as 2ew, 3nb, 2e, w, b or #", "nsewb"

    def read(self, text: str) -> Hashable:
        found = re.fullmatch("#|(?:([0-9]{1,4})([nsew]))?([wb])?", text.lower())
        return (
            CastleWall(int(found[1] or 0), found[2] or "", found[3] or "")
            if found and text
            else None
        )

    def write(self, clue: Hashable) -> str:
        assert isinstance(clue, tuple)
        number, way, colour = clue
        return f"{number}{way}{colour}" if way else colour or BLACK

    def glyphs(self, clue: Hashable, place: Place) -> Iterator[Glyph]:
        yield Glyph(Emblem.CASTLE_WALL, place, self.write(clue))

    def turned(self, clue: Hashable) -> Hashable:
        assert isinstance(clue, CastleWall)
        return clue._replace(way=clue.way.translate(TURNED_WAYS))


class HasAnInside(LineRule):
    """A helper for each square between four cells says that it is inside the loop."""

    name, sentence, is_fixed = "inside", "The loop parts its inside from its outside.", True
    known_as, tacit = ("inside and outside", "inside and outside"), ("inside",)

    def constrain(self, puzzle: Board, model: Model, lines: Lattice) -> None:
        squares, outside = cells_of(puzzle.width - 1, puzzle.height - 1), -always(model, self.name)
        inside = model.notes[HasAnInside] = dict(
            zip(squares, model.helpers(len(squares)), strict=True)
        )
        clauses = list[Clause]()
        for edge, first, _ in lines.edges() if squares else ():
            r, c = puzzle.cells[first]
            beside = (r - 1, c) if edge <= lines.across else (r, c - 1)
            a, b = (inside.get(square, outside) for square in ((r, c), beside))
            clauses += (-edge, a, b), (-edge, -a, -b), (edge, -a, b), (edge, a, -b)
        add_clauses(model, self.name, {(): clauses})

    def faults(self, puzzle: Board, drawn: Drawn) -> Iterator[Sequence[Place]]:
        return zip(drawn.with_ways(1, 3))

    def stated(self, puzzle: Board) -> str:
        return ""


def steps_from(puzzle: Board, drawn: Drawn, cell: Cell, way: str) -> int:
    return sum(way in drawn[other] for other in puzzle.ray(cell, way))


def colour_at(puzzle: Board, drawn: Drawn, cell: Cell) -> str:
    return "bw"[sum("n" in drawn[other] for other in puzzle.ray(cell, "w")) % 2]


class CastleWalls(Clued, LineRule):
    """A white clue is inside the loop, and a black one outside. A number counts the loop's steps
    from there to the edge. `HasAnInside` is an earlier rule, and `AvoidsClues` goes with it.
    """

    layer, tactics = Cells(WallToken()), ("counts",)
    sentence = (
        "A white clue is inside the loop, and a black one outside. A number counts the loop's "
        "steps along its row or column, from there to the edge that its arrow points at."
    )
    known_as = "last steps for a wall", "wall met"

    def constrain(self, puzzle: Board, model: Model, lines: Lattice) -> None:
        for (r, c), (number, way, colour) in self.told(puzzle).items():
            if way:
                steps = lines.run((r, c), way, len(puzzle.cells))[1:]
                model.count(steps, number, number, self.name, (r, c))
            # The square above it to the left, unless that is off the board.
            if (inside := model.notes[HasAnInside].get((r - 1, c - 1))) and colour:
                model.clause([inside if colour == "w" else -inside], self.name, (r, c))
            elif colour == "w":
                model.clause([], self.name, (r, c))

    def sites(self, puzzle: Board, drawn: Drawn) -> Iterable[Place]:
        return drawn.with_ways(0)

    def tally(self, puzzle: Board, drawn: Drawn, place: Place) -> CastleWall:
        """It points at the most steps."""
        number, way = max((steps_from(puzzle, drawn, place, way), way) for way in WAYS)
        return CastleWall(number, way if number else "", colour_at(puzzle, drawn, place))

    def faults(self, puzzle: Board, drawn: Drawn) -> Iterator[Sequence[Place]]:
        for cell, (number, way, colour) in self.told(puzzle).items():
            is_counted = not way or steps_from(puzzle, drawn, cell, way) == number
            if not is_counted or colour not in ("", colour_at(puzzle, drawn, cell)):
                yield (cell,)

    def words(self, puzzle: Board, tag: Tag) -> str:
        number, way, colour = puzzle.clues[tag.places[0]]
        side = {"w": "is inside the loop", "b": "is outside the loop"}.get(colour)
        steps = way and f"counts {plural(number, 'step')} looking {WAY_WORDS[way]}"
        return f"the wall at {named(tag.places)} {' and '.join(filter(None, [side, steps]))}"
