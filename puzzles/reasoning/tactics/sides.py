"""The patterns of numbers that count their sides. They are worked out, and not looked up."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from typing import TypeVar

from ....solvers.model.constraints import Tag
from ....solvers.model.model import tagged
from ...basics.plain_text import listed
from ...board.places import Cell, named
from ...rules.lines.loops import OneLoop
from ...rules.lines.sides import SideCounts
from ..sweeps.cases import Cases
from .loops import (
    cases_on_lattice,
    colours_in,
    faces_of,
    lattice_in,
    loop_tag,
    side_by_side,
    with_passages,
)
from .tactic import HARD, Finding, Scene, Tactic
from .tallies import Tally, add_tallies, rules_that_count, tallies_of
from .ways import Way, Ways

T = TypeVar("T")
LONGEST_DIAGONAL = 5
Numbers = tuple[Tally, ...]


def side_rules(scene: Scene) -> set[str]:
    family = scene.puzzle.family
    return {rule.name for rule in family.rules_of(SideCounts) if family.rules_of(OneLoop)}


def numbers_of(scene: Scene) -> dict[Cell, Tally]:
    names = side_rules(scene)
    return {t.tag.places[0]: t for t in scene.always(tallies_of) if t.tag.rule in names and t.low}


def counted_cells(scene: Scene) -> dict[int, Cell]:
    """The cell of each count of the sides of one."""
    runs = tagged(scene.model, side_rules(scene), ())
    return {count: at[0] for _, at, begin, end in runs for count in range(begin, end)}


class OneNumber(Ways[Numbers]):
    """Such as a line that runs into the corner of a 1 or a 3, or a 2 in a corner."""

    name, depth = "corners of a number", 1.0

    @staticmethod
    def groups(numbers: dict[Cell, T]) -> Iterable[tuple[T, ...]]:
        return zip(numbers.values())

    @classmethod
    def sweep(cls, scene: Scene) -> Cases:
        cases = cases_on_lattice(scene, cls.most_ways)
        clues = add_tallies(cases, scene, side_rules(scene) & rules_that_count(scene))
        cells = scene.always(counted_cells)
        numbers = {cells[count]: clue for count, clue in clues.items()}
        cases.visit(list(cls.groups(numbers)))
        return cases

    def sites(self) -> Iterator[tuple[Numbers, Sequence[int]]]:
        for group in self.groups(self.scene.always(numbers_of)):
            yield group, [variable for tally in group for variable in tally.variables]

    def own(self, group: Numbers) -> tuple[Tag, ...]:
        return tuple(tally.tag for tally in group)

    def assumed(self) -> tuple[Tag, ...]:
        return (loop_tag(self.scene),)

    def asked(self, group: Numbers) -> str:
        numbers = listed([f"the {tally.low} at {named(tally.tag.places)}" for tally in group])
        return f"{numbers} can be met"

    def ways(self, group: Numbers) -> Iterable[Way]:
        each = [list(tally.ways(self.scene.values)) for tally in group]
        for ways in product(*each) if all(own[1:] for own in each) else ():
            if (literals := with_passages(self.scene, chain(*ways))) is not None:
                yield literals


class TwoNumbers(OneNumber):
    """Such as a 1 beside a 3 at the rim, or diagonal 1s."""

    name, depth, most_ways = "two numbers that touch", 2.0, 16

    @staticmethod
    def groups(numbers: dict[Cell, T]) -> Iterable[tuple[T, ...]]:
        for (r, c), tally in numbers.items():
            near = (r, c + 1), (r + 1, c - 1), (r + 1, c), (r + 1, c + 1)
            yield from ((tally, numbers[cell]) for cell in near if cell in numbers)


class Diagonal(OneNumber):
    """A 2 hands on to its far corner what holds at its near one."""

    name, grade, depth, most_ways = "diagonal of 2s", HARD, 3.0, 200

    @classmethod
    def sweep(cls, scene: Scene) -> None:  # type: ignore[override]
        """Its ways are those of more than two clues."""

    @staticmethod
    def groups(numbers: dict[Cell, Tally]) -> Iterable[Numbers]:  # type: ignore[override]
        for (r, c), across in product(numbers, (1, -1)):
            line = [numbers[r, c]]
            while (tally := numbers.get((r + len(line), c + across * len(line)))) is not None:
                line.append(tally)
                if len(line) > 2:
                    yield tuple(line)
                if tally.low != 2 or len(line) == LONGEST_DIAGONAL:
                    break


class SidesOfANumber(Tactic):
    """Two cells beside a number are known to lie on one side of the loop, or on opposite sides."""

    name, grade, depth = "inside and outside at a number", HARD, 3.4

    def findings(self) -> Iterator[Finding]:
        scene, colours = self.scene, self.scene.now(colours_in)
        beside, width = faces_of(lattice_in(scene)).beside, self.puzzle.width
        for (r, c), tally in scene.always(numbers_of).items():
            far = {
                e: sum(beside[e]) - (r * width + c + 1) for e in scene.undecided(tally.variables)
            }
            tied = [
                (a, b) for a in far for b in far if a < b and colours[far[a]] ^ colours[far[b]] < 2
            ]
            ways = [
                set(way)
                for way in (tally.ways(scene.values) if tied else ())
                if all(
                    ((a in way) != (b in way)) == colours[far[a]] ^ colours[far[b]] for a, b in tied
                )
            ]
            if ways and (shared := set.intersection(*ways)):
                sides = listed([side_by_side(scene, far[a], far[b]) for a, b in tied])
                why = f"{sides}, and {self.family.words(self.puzzle, tally.tag)}; so"
                yield Finding((tally.tag, loop_tag(scene)), tuple(sorted(shared, key=abs)), why)


TACTICS = OneNumber, TwoNumbers, Diagonal, SidesOfANumber
