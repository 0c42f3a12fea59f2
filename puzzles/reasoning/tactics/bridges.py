"""An island's bridges must not close it off, with its neighbours, from all the others."""

from array import array
from collections.abc import Iterator
from functools import cached_property
from itertools import product

from ....solvers.model.constraints import Tag
from ...answers.bridges import spans_of
from ...board.places import Cell, named, pieces_of
from ...rules.lines.bridges import BridgeCounts, IslandsConnected
from ..sweeps.bridges import Closing
from .tactic import Finding, Scene, Tactic

MOST_NAMED = 4


class Isolation(Tactic):
    name, depth = "no isolation", 1.5

    @cached_property
    def spans(self) -> dict[Cell, dict[Cell, int]]:
        """From each island to those that it faces, with the variable of the first bridge."""
        found: dict[Cell, dict[Cell, int]] = {cell: {} for cell in self.puzzle.clues}
        for number, (one, other) in enumerate(spans_of(self.puzzle).pairs):
            found[one][other] = found[other][one] = 2 * number + 1
        return found

    @classmethod
    def sweep(cls, scene: Scene) -> Closing | None:
        """For a board on which every island has its number."""
        puzzle = scene.puzzle
        told = [rule.told(puzzle) for rule in puzzle.family.rules_of(BridgeCounts)]
        if scene.switches.of_clue or told != [puzzle.clues]:
            return None
        return Closing(spans_of(puzzle).network(), array("i", puzzle.clues.values()))

    def findings(self) -> Iterator[Finding]:
        scene, spans = self.scene, self.spans
        if not (rule := next(iter(self.family.rules_of(BridgeCounts)), None)):
            return
        told = {
            at: n for at, n in rule.told(self.puzzle).items() if scene.is_on(Tag(rule.name, (at,)))
        }
        # An island with no number is never complete.
        lacking = {
            cell: told.get(cell, 99)
            - sum(scene.holds(v) + scene.holds(v + 1) for v in own.values())
            for cell, own in spans.items()
        }
        groups = pieces_of(
            spans, lambda cell: [n for n, v in spans[cell].items() if scene.holds(v)]
        )
        group_of = {cell: n for n, group in enumerate(groups) for cell in group}
        needs = [sum(map(lacking.__getitem__, group)) for group in groups]
        for cell in (cell for cell in told if lacking[cell] and groups[1:]):
            kept, closed = list[set[int]](), set[int]()
            for way in self.ways(cell, lacking):
                joined = {
                    group_of[cell],
                    *(group_of[n] for n, v in spans[cell].items() if v in way),
                }
                if len(joined) < len(groups) and sum(needs[n] for n in joined) == 2 * lacking[cell]:
                    closed |= joined
                else:
                    kept.append(way)
            if closed and (shared := set.intersection(*kept)):
                islands = sorted(each for n in closed for each in groups[n])
                yield self.told(Tag(rule.name, (cell,)), islands, shared)

    def ways(self, cell: Cell, lacking: dict[Cell, int]) -> Iterator[set[int]]:
        """Each way to give an island the bridges that it lacks, as literals that are open."""
        choices = []
        for other, first in self.spans[cell].items():
            undecided = self.scene.undecided([first, first + 1])
            counts = range(min(len(undecided), lacking[other]) + 1)
            choices.append([[*undecided[:n], *(-v for v in undecided[n:])] for n in counts])
        for chosen in product(*choices):
            if sum(v > 0 for each in chosen for v in each) == lacking[cell]:
                yield {literal for each in chosen for literal in each}

    def told(self, own: Tag, islands: list[Cell], literals: set[int]) -> Finding:
        others = [cell for cell in islands if cell != own.places[0]]
        group = f"{len(others)} others" if others[MOST_NAMED:] else named(others)
        why = f"{self.family.words(self.puzzle, own)}, and must not be closed off with {group}; so"
        connected = Tag(self.family.rules_of(IslandsConnected)[0].name)
        tags = own, *(Tag(own.rule, (cell,)) for cell in others), connected, Tag("double")
        return Finding(tags, tuple(sorted(literals, key=abs)), why, toil=len(others))


TACTICS = (Isolation,)
