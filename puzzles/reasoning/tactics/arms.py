"""The ways in which a loop can pass a mark, as it does a pearl."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product

from ....solvers.model.constraints import Tag
from ...board.places import WAYS, Cell
from ...rules.lines.arms import LoopPasses
from .loops import lattice_in, loop_tag, with_passages
from .tactic import HARD
from .ways import Way, Ways

Mark = tuple[LoopPasses, Cell]
Marks = tuple[Mark, ...]


class OneMark(Ways[Marks]):
    name, depth, most_ways = "ways through a mark", 1.2, 12

    def groups(self, marks: list[Mark]) -> Iterable[Marks]:
        return zip(marks)

    def sites(self) -> Iterator[tuple[Marks, Sequence[int]]]:
        lines, rules = lattice_in(self.scene), self.family.rules_of(LoopPasses)
        marks = [(rule, cell) for rule in rules for cell in rule.told(self.puzzle)]
        for group in self.groups(marks):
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
        for way in rule.passes(lattice_in(scene), cell):
            if not any(scene.holds(-literal) for literal in way):
                yield scene.undecided(way)

    def ways(self, group: Marks) -> Iterable[Way]:
        for ways in product(*(list(self.passes(*mark)) for mark in group)):
            if (literals := with_passages(self.scene, chain(*ways))) is not None:
                yield literals


class TwoMarks(OneMark):
    name, grade, depth, most_ways = "two marks together", HARD, 3.0, 24

    def groups(self, marks: list[Mark]) -> Iterable[Marks]:
        at = {cell: (rule, cell) for rule, cell in marks}
        steps = [
            (y, x) for y in range(3) for x in range(-2, 3) if (y, x) > (0, 0) and y + abs(x) <= 2
        ]
        for mark, (y, x) in product(marks, steps):
            if other := at.get((mark[1][0] + y, mark[1][1] + x)):
                yield mark, other


TACTICS = OneMark, TwoMarks
