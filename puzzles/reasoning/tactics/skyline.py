"""All the ways to fill a line of buildings that has few cells empty."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from ....solvers.model.constraints import Tag
from ...basics.plain_text import listed
from ...rules.digits.skyline import Skyline, towers_seen
from ..sweeps.digits import Step, Towers
from .bits import members
from .cages import Bits, CageTactic
from .houses import Estate, House, estate_of, possible_in
from .tactic import EASY, HARD, MEDIUM, Finding, Scanning, Scene

MOST_LISTED = 4
# A line, and the clues at its ends that are used, each with 1 if it looks along it or else -1.
View = tuple[House, tuple[tuple[Tag, int, int], ...]]


def orders(possible: Bits, used: int = 0) -> Iterator[tuple[int, ...]]:
    if not possible:
        yield ()
    for turn in members(possible[0] & ~used) if possible else ():
        yield from ((turn, *rest) for rest in orders(possible[1:], used | 1 << turn))


@lru_cache(2**12)
def fillings(possible: Bits, clues: tuple[tuple[int, int], ...]) -> list[tuple[int, ...]]:
    return [
        order
        for order in orders(possible)
        if all(towers_seen(order[::way]) == clue for clue, way in clues)
    ]


def clues_by_line(scene: Scene) -> dict[House, list[tuple[Tag, int, int]]]:
    puzzle = scene.puzzle
    lines = {house.tag.places: house for house in scene.always(estate_of).full}
    ends: dict[House, list[tuple[Tag, int, int]]] = {}
    for rule in puzzle.family.rules_of(Skyline):
        for margin, clue in rule.told(puzzle).items():
            line, tag = tuple(puzzle.line_from(margin)), Tag(rule.name, (margin,))
            for way in (1, -1):
                if house := lines.get(line[::way]):
                    ends.setdefault(house, []).append((tag, clue, way))
    return ends


class LineOfTowers(CageTactic, Scanning[View]):
    name, grade, depth, most_empty = "last towers of a line", EASY, 0.8, 3
    is_swept_whole = True

    @classmethod
    def views(cls, scene: Scene) -> Iterator[View]:
        for house, clues in scene.always(clues_by_line).items():
            for some in dict.fromkeys([*zip(clues), *([tuple(clues)] if cls.grade else [])]):
                yield house, some

    def sites(self) -> Iterable[tuple[View, Sequence[int]]]:
        return ((view, self.variables_at(view[0].cells)) for view in self.views(self.scene))

    @classmethod
    def steps(cls, scene: Scene, estate: Estate) -> list[Step]:
        steps: list[Step] = []
        for house, clues in cls.views(scene):
            guards = [on for tag, _, _ in clues for on in scene.switches.clue_switches(*tag)]
            seen = {way: clue for _, clue, way in clues}
            front, back = seen.get(1, 0), seen.get(-1, 0)
            steps.append(
                Towers(estate.candidates, house.cells, guards, front, back, cls.most_empty)
            )
        return steps

    def at(self, view: View) -> Iterator[Finding]:
        (house, clues), everywhere = view, self.scene.now(possible_in)
        possible = tuple(everywhere[cell] for cell in house.cells)
        if sum(own.bit_count() > 1 for own in possible) > self.most_empty:
            return
        ways = fillings(possible, tuple(clue[1:] for clue in clues))
        allowed = tuple(sum({1 << turn for turn in column}) for column in zip(*ways, strict=True))
        if allowed != possible:
            tags = tuple(tag for tag, _, _ in clues)
            asked = ", and ".join(self.family.words(self.puzzle, tag) for tag in tags)
            spelt = [
                " ".join(self.numbers(1 << turn) for turn in way) for way in ways[:MOST_LISTED]
            ]
            left = f"{len(ways)} orders" if ways[MOST_LISTED:] else f"only {listed(spelt, 'or')}"
            why = f"{asked}, which leaves it {left}; so"
            found = self.with_placed((*tags, house.tag), house.cells, allowed, why)
            yield found._replace(toil=len(ways) + len(tags) / 10)


class LongerLine(LineOfTowers):
    name, grade, depth, most_empty = "ways to fill a line", MEDIUM, 1.3, 4


class LongLine(LineOfTowers):
    name, grade, depth, most_empty = "ways to fill a long line", HARD, 3.0, 6


TACTICS = LineOfTowers, LongerLine, LongLine
