"""The overlap of two counts, in Mosaic's words."""

from collections.abc import Iterator

from ....solvers.model.constraints import Tag
from ...basics.plain_text import plural
from ...reasoning.tactics.counts import Overlap
from ...reasoning.tactics.tactic import Finding, Scene
from ...reasoning.tactics.tallies import Outlook


class ClueOverlap(Overlap):
    name, kinds = "overlap of two clues", ()

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.round: list[tuple[Tag, ...]] = []

    def findings(self) -> Iterator[Finding]:
        """In rounds, each of those open when it begins, in reading order. `--steps` counts so."""
        found = {tuple(sorted(each.tags)): each for each in super().findings()}
        self.round = [pair for pair in self.round if pair in found] or sorted(found)
        return map(found.__getitem__, dict.fromkeys([*self.round, *found]))

    def told(
        self, first: Tag, second: Tag, one: Outlook, two: Outlook, literals: tuple[int, ...]
    ) -> Finding:
        dark, light = (self.family.words(self.puzzle, tag) for tag in (first, second))
        more, fewer = one.lacking, two.room
        if more == fewer:
            why = "The first has only shared cells left, and those fill the second too"
        else:
            why = (
                f"The cells that they share can give the first at most {fewer}, so it needs the "
                f"{plural(more - fewer, 'undecided cell')} that it has to itself"
            )
            why += ", and the shared cells fill the second" if min(literals) < 0 else ""
        lacks = f"{dark} lacks {plural(more, 'black cell')}, and {light} lacks {fewer}"
        return Finding((first, second), literals, f"{lacks}. {why}:")
