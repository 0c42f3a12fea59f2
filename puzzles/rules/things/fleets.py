"""A fleet of straight ships, and the parts of it that are shown."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...basics.plain_text import listed, plural
from ...board.board import Board
from ...board.emblems import Emblem
from ...board.glyphs import Glyph, caption
from ...board.grids import lines
from ...board.layers import AfterKind, Cells
from ...board.places import WAYS, Cell, Place, named, neighbour_lists, pieces_of, step
from ...board.shading import Shaded
from ...board.tokens import UNTOLD, Ways
from ..clauses import Clause, add_clauses
from ..clues import Clued
from ..counts.numbers import LineCounts
from ..shading.fitting import ShadingRule

LONGEST = 20
WATER, WHOLE, MIDDLE = "x", "o", "m"


class Fleet(ShadingRule):
    """The numbers after the kind say how many straight ships there are of 1 cell, of 2, and so on.

    No two touch, even at corners.
    """

    needs = (AfterKind(most=LONGEST, sample="4 3 2 1"),)
    name, sentence = (
        "fleet",
        "Place the fleet that is shown. Ships are straight, and never touch, even at corners.",
    )
    known_as = "last places for a ship", "all such ships are placed"
    teaches, tacit = {"ship": "no such ship", "corner": "no touching"}, ("ship",)

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        """A helper says that a run of cells is shaded, with none shaded at either end."""
        ships = [list[int]() for _ in puzzle.numbers]
        covers, clauses = {v: [-v] for v in range(1, len(puzzle.cells) + 1)}, list[Clause]()
        for run, ends in berths(puzzle.width, puzzle.height, len(ships)):
            (ship,) = model.helpers(1)
            ships[len(run) - 1].append(ship)
            clauses += [(-ship, -end) for end in ends]
            for variable in run:
                covers[variable].append(ship)
        ones = [1] * len(covers)
        model.many(list(covers.values()), ones, ones, "ship", lambda _: ())
        add_clauses(model, "ship", {(): clauses})
        for length, (some, number) in enumerate(zip(ships, puzzle.numbers, strict=True), 1):
            model.many([some], [number], [number], f"{self.name} {length}", lambda _: ())
        corners = ((a, (a[0] + 1, a[1] + by)) for a in puzzle.cells for by in (1, -1))
        pairs = [puzzle.variable(at) for pair in corners if puzzle.has(pair[1]) for at in pair]
        model.each(2, pairs, 0, 1, "corner")

    def faults(self, puzzle: Board, shaded: Shaded) -> Iterator[Sequence[Place]]:
        def around(cell: Cell) -> list[Cell]:
            return [(cell[0] + y, cell[1] + x) for y in (-1, 0, 1) for x in (-1, 0, 1)]

        ships = list(map(sorted, pieces_of(shaded, around)))
        for ship in ships:
            if len({r for r, _ in ship}) > 1 < len({c for _, c in ship}):
                yield ship
        if Counter(map(len, ships)) != Counter(dict(enumerate(puzzle.numbers, 1))):
            yield ()

    def glyphs(self, puzzle: Board) -> Iterable[Glyph]:
        ships = ("o" if n == 1 else f"<{'#' * (n - 2)}>" for n in range(1, len(puzzle.numbers) + 1))
        pairs = zip(puzzle.numbers, ships, strict=False)
        return [caption(" ".join(f"{n}x{ship}" for n, ship in pairs if n), Emblem.FLEET)]

    def stated(self, puzzle: Board) -> str:
        ships = [f"{n} of length {length}" for length, n in enumerate(puzzle.numbers, 1) if n]
        fleet = listed(ships or ["none"])
        return f"Place straight ships: {fleet}. They never touch, even at corners."

    def obstacle(self, puzzle: Board) -> str | None:
        cells = sum(length * n for length, n in enumerate(puzzle.numbers, 1))
        for rule in puzzle.family.rules_of(LineCounts):
            for lines_of, total in rule.line_totals(puzzle).items():
                if total != cells:
                    return f"the fleet has {cells} cells, and the {lines_of} add up to {total}"
        return None

    def is_trivial(self, tag: Tag, literal: int) -> bool:
        return tag.rule == "corner"

    def in_general(self, name: str) -> str:
        return "ships never touch" if name == "corner" else "each ship is one of the fleet"

    def words(self, puzzle: Board, tag: Tag) -> str:
        if length := tag.rule.partition(" ")[2]:
            ships = plural(puzzle.numbers[int(length) - 1], "ship")
            return f"the fleet has {ships} of {plural(int(length), 'cell')}"
        where = f", as they would at {named(tag.places)}" if tag.rule == "corner" else ""
        return self.in_general(tag.rule) + where


@lru_cache(16)
def berths(width: int, height: int, longest: int) -> list[tuple[Sequence[int], Sequence[int]]]:
    """The variables of each run that a ship could take, and of the water round it."""
    near = neighbour_lists(width, height)
    found: list[tuple[Sequence[int], Sequence[int]]] = [
        ([at + 1], [other + 1 for other in own]) for at, own in enumerate(near) if longest
    ]
    for line, length in product(lines(width, height), range(2, longest + 1)):
        for first in range(len(line) - length + 1):
            last = first + length
            found.append((line[first:last], [*line[:first][-1:], *line[last : last + 1]]))
    return found


class ShipParts(Clued, ShadingRule):
    """``x`` is water, ``o`` a whole ship, ``m`` a middle, and a way an end that leads there."""

    layer = Cells(Ways({WATER: Emblem.WATER, **Emblem.SHIP_PARTS}), "givens")
    name, sentence = "given", "Water and parts of ships may be shown."
    known_as = "part of a ship", "part of a ship"

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        clauses = {}
        for cell, part in self.told(puzzle).items():
            own = puzzle.variable(cell)
            near = {w: puzzle.variable(step(cell, w)) for w in WAYS if puzzle.has(step(cell, w))}
            clauses[(cell,)] = [(-own,)] if part == WATER else [(own,), *shape_of(part, near)]
        add_clauses(model, self.name, clauses)

    def tally(self, puzzle: Board, shaded: Shaded, place: Place) -> str:
        ways = [way for way in WAYS if step(place, way) in shaded]
        return WATER if place not in shaded else MIDDLE if ways[1:] else "".join(ways) or WHOLE

    def words(self, puzzle: Board, tag: Tag) -> str:
        part = self.told(puzzle)[tag.places[0]]
        name = "water" if part == WATER else f"the {Emblem.SHIP_PARTS[part]}"
        return f"{named(tag.places)} is {name}"


class PartsAreShips(ShadingRule):
    """That a part which is shown is a ship's cell, or water, is plain from the board."""

    name, sentence, is_evident = "shown", "What is shown stays.", True

    def shown(self, puzzle: Board) -> dict[Cell, bool]:
        parts = puzzle.clues_of(ShipParts.layer.name).items()
        return {cell: part != WATER for cell, part in parts if part != UNTOLD}

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        for cell, is_ship in self.shown(puzzle).items():
            model.count([puzzle.variable(cell)], int(is_ship), int(is_ship), self.name, cell)

    def faults(self, puzzle: Board, shaded: Shaded) -> Iterator[Sequence[Place]]:
        return ((at,) for at, is_ship in self.shown(puzzle).items() if (at in shaded) != is_ship)

    def words(self, puzzle: Board, tag: Tag) -> str:
        thing = "a ship's cell" if self.shown(puzzle)[tag.places[0]] else "water"
        return f"{named(tag.places)} is shown as {thing}"


def shape_of(part: str, near: dict[str, int]) -> list[Clause]:
    """What a part says of the variables beside it, which are given by their ways."""
    if part == MIDDLE:
        return [[near[way] for way in pair if way in near] for pair in product("ns", "ew")]
    if part in WAYS and part not in near:
        return [()]
    return [(v if way == part else -v,) for way, v in near.items()]
