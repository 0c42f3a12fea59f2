"""The ways in which a loop can pass a mark, as it does a pearl."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, product

from ....solvers.model.constraints import IntArray, Tag
from ...board.lattice import Lattice
from ...board.places import WAYS, Cell
from ...rules.lines.arms import LoopPasses
from ..sweeps.cases import Cases, listing_of
from .loops import cases_on_lattice, lattice_in, loop_tag, with_passages
from .tactic import HARD, Scene
from .ways import Way, Ways

Mark = tuple[LoopPasses, Cell]
Marks = tuple[Mark, ...]


def marks_of(scene: Scene) -> list[Mark]:
    rules = scene.puzzle.family.rules_of(LoopPasses)
    return [(rule, cell) for rule in rules for cell in rule.told(scene.puzzle)]


@lru_cache(2**12)
def passes_at(rule: LoopPasses, lines: Lattice, cell: Cell) -> list[list[int]]:
    return rule.passes(lines, cell)


@lru_cache(2**12)
def listing_at(rule: LoopPasses, lines: Lattice, cell: Cell) -> IntArray:
    return listing_of(passes_at(rule, lines, cell))


class OneMark(Ways[Marks]):
    name, depth, most_ways = "ways through a mark", 1.2, 12

    @staticmethod
    def groups(marks: list[Mark]) -> Iterable[Marks]:
        return zip(marks)

    def sites(self) -> Iterator[tuple[Marks, Sequence[int]]]:
        lines = lattice_in(self.scene)
        for group in self.groups(marks_of(self.scene)):
            yield (
                group,
                [e for rule, at in group for w in WAYS for e in lines.run(at, w, rule.reach)],
            )

    def own(self, group: Marks) -> tuple[Tag, ...]:
        return tuple(Tag(rule.name, (cell,)) for rule, cell in group)

    def assumed(self) -> tuple[Tag, ...]:
        return (loop_tag(self.scene),)

    def passes(self, rule: LoopPasses, cell: Cell) -> Iterator[list[int]]:
        scene = self.scene
        for way in passes_at(rule, lattice_in(scene), cell):
            if not any(scene.holds(-literal) for literal in way):
                yield scene.undecided(way)

    def ways(self, group: Marks) -> Iterable[Way]:
        for ways in product(*(list(self.passes(*mark)) for mark in group)):
            if (literals := with_passages(self.scene, chain(*ways))) is not None:
                yield literals

    @classmethod
    def sweep(cls, scene: Scene) -> Cases:
        cases, clues = cases_on_lattice(scene, cls.most_ways), dict[Mark, int]()
        for rule, cell in marks_of(scene):
            guard = sum(scene.switches.clue_switches(rule.name, (cell,)))
            clues[rule, cell] = cases.add_ways(listing_at(rule, lattice_in(scene), cell), guard)
        cases.visit([[clues[mark] for mark in group] for group in cls.groups(list(clues))])
        return cases


class TwoMarks(OneMark):
    name, grade, depth, most_ways = "two marks together", HARD, 3.0, 24

    @staticmethod
    def groups(marks: list[Mark]) -> Iterable[Marks]:
        at = {cell: (rule, cell) for rule, cell in marks}
        steps = [
            (y, x) for y in range(3) for x in range(-2, 3) if (y, x) > (0, 0) and y + abs(x) <= 2
        ]
        for mark, (y, x) in product(marks, steps):
            if other := at.get((mark[1][0] + y, mark[1][1] + x)):
                yield mark, other


TACTICS = OneMark, TwoMarks
