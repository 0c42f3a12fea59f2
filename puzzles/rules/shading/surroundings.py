"""Clues that tell of the shaded groups and runs beside them."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import compress, product

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...basics.plain_text import listed, plural
from ...board.board import Board
from ...board.emblems import Emblem
from ...board.floods import NO_ROOM, rooms_from
from ...board.glyphs import Glyph
from ...board.layers import Cells
from ...board.places import Cell, Place, named
from ...board.shading import Shaded
from ...board.tokens import UNTOLD, Number, Token
from ..clauses import add_clauses
from ..clues import Clued
from ..spreading import add_piece, within
from .fitting import ShadingRule

RING = (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)


class GroupsBeside(Clued, ShadingRule):
    """A number adds up the shaded groups that touch it. `CluesUnshaded` goes with it."""

    layer = Cells(Number(UNTOLD, figure=Emblem.CIRCLED))
    sentence = "A number is the total size of the connected groups of shaded cells that touch it."
    known_as = "only way to grow", "large enough"

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        """With the clue's own cell, those groups are one piece, which takes in all beside it."""
        clauses: dict[tuple[Place, ...], list[tuple[int, ...]]] = {}
        for home, size in self.told(puzzle).items():
            cells = within(puzzle, home, size, puzzle.has)
            held = dict(zip(cells, model.helpers(len(cells)), strict=True))
            own = clauses[(home,)] = [(held[home],)]
            for cell, helper in held.items():
                own += [(-helper, puzzle.variable(cell))] if cell != home else []
                for near in (near for near in puzzle.neighbours(cell) if near != home):
                    beyond = (held[near],) if near in held else ()
                    own.append((-helper, -puzzle.variable(near), *beyond))
            add_piece(model, held, self.name, home, size=size + 1)
        add_clauses(model, self.name, clauses)

    def totals(self, puzzle: Board, shaded: Shaded, cells: Iterable[Cell]) -> dict[Place, int]:
        groups = rooms_from([0 if flag else None for flag in shaded.flags()], puzzle.width)
        sizes, group_of = Counter(groups), dict(zip(puzzle.cells, groups, strict=True))
        beside = {cell: {group_of[near] for near in puzzle.neighbours(cell)} for cell in cells}
        return {cell: sum(sizes[n] for n in own - {NO_ROOM}) for cell, own in beside.items()}

    def clues(self, puzzle: Board, shaded: Shaded) -> dict[Place, int]:
        return self.totals(puzzle, shaded, ~shaded)

    def faults(self, puzzle: Board, shaded: Shaded) -> Iterator[Sequence[Place]]:
        found = self.totals(puzzle, shaded, told := self.told(puzzle))
        return ((cell,) for cell in told if found[cell] != told[cell])

    def words(self, puzzle: Board, tag: Tag) -> str:
        cells = plural(puzzle.clues[tag.places[0]], "cell")
        return f"the shaded groups that touch {named(tag.places)} have {cells} in all"


class Lengths(Token):
    """Up to four lengths with nothing between them, such as ``113``. A ``?`` is any."""

    expected = "the lengths of up to four runs, such as 113"

    def read(self, text: str) -> Hashable:
        return "".join(sorted(text)) if re.fullmatch("0|[1-8?]{1,4}", text) else None

    def glyphs(self, clue: Hashable, place: Place) -> Iterator[Glyph]:
        yield Glyph(Emblem.RUN_LENGTHS, place, str(clue))


def runs_round(ring: Sequence[int]) -> str:
    """As a clue has them."""
    marks = "".join("#" if flag else " " for flag in ring)
    first, gap, rest = marks.partition(" ")
    return "".join(sorted(str(len(run)) for run in (gap + rest + first).split())) or "0"


def tells(clue: str, runs: str) -> bool:
    return len(clue) == len(runs) and not Counter(clue.replace(UNTOLD, "")) - Counter(runs)


@cache
def rings_for(clue: str, is_on_board: tuple[bool, ...]) -> list[tuple[int, ...]]:
    """Each way to shade the cells of a ring that are on the board."""
    rings = rings_by_runs(is_on_board)
    return [ring for runs in rings if tells(clue, runs) for ring in rings[runs]]


@cache
def rings_by_runs(is_on_board: tuple[bool, ...]) -> dict[str, list[tuple[int, ...]]]:
    found: dict[str, list[tuple[int, ...]]] = {}
    for ring in product(*((0, 1) if is_on else (0,) for is_on in is_on_board)):
        found.setdefault(runs_round(ring), []).append(tuple(compress(ring, is_on_board)))
    return found


def ring_of(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + across) for down, across in RING]


class RunsRound(Clued, ShadingRule):
    """A clue has the lengths of the shaded runs in the eight cells round it, in any order."""

    layer = Cells(Lengths())
    sentence = (
        "A clue gives the lengths of the shaded runs in the ring of eight cells round it, in any "
        "order, with a gap between each two."
    )
    known_as = "every way round a clue", "every way round a clue"

    def told(self, puzzle: Board) -> dict[Place, str]:
        return puzzle.clues_of(self.layer.name)

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        for cell, clue in self.told(puzzle).items():
            ring = ring_of(cell)
            rows = rings_for(clue, tuple(map(puzzle.has, ring)))
            model.table(map(puzzle.variable, filter(puzzle.has, ring)), rows, self.name, cell)

    def sites(self, puzzle: Board, shaded: Shaded) -> Iterable[Place]:
        return ~shaded

    def tally(self, puzzle: Board, shaded: Shaded, place: Place) -> str:
        return runs_round([cell in shaded for cell in ring_of(place)])

    def faults(self, puzzle: Board, shaded: Shaded) -> Iterator[Sequence[Place]]:
        told = self.told(puzzle).items()
        return ((cell,) for cell, clue in told if not tells(clue, self.tally(puzzle, shaded, cell)))

    def words(self, puzzle: Board, tag: Tag) -> str:
        clue = puzzle.clues[tag.places[0]]
        runs = "runs" if clue[1:] else "a run"
        return f"{named(tag.places)} has {runs} of {listed([*clue])} round it"
