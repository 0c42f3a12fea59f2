"""Marks that each need a thing of their own, as trees need tents."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ....solvers.model.constraints import Tag
from ...board.places import named
from ...rules.things.pairing import EachHasItsOwn
from ..sweeps.cases import Cases
from .bands import Bands, Group, cells_of
from .tactic import Finding, Scene
from .tallies import Outlook
from .ways import Way, Ways


class Owner(NamedTuple):
    tag: Tag
    # The variable of each cell beside it, with the helper that ties the two.
    ties: dict[int, int]


def owners_of(scene: Scene) -> list[Owner]:
    puzzle, owners = scene.puzzle, []
    for rule in puzzle.family.rules_of(EachHasItsOwn):
        ties = scene.model.notes[rule.name]
        for number, at in enumerate(ties.marks):
            owners.append(Owner(Tag(rule.name, (puzzle.cells[at],)), ties.of(number)))
    return owners


def pairing_tags(scene: Scene) -> tuple[Tag, ...]:
    """Which things are taken already rests on all the marks."""
    return *(Tag(rule.name) for rule in scene.puzzle.family.rules_of(EachHasItsOwn)), Tag("tie")


def pitches(scene: Scene, owner: Owner) -> list[int]:
    """The cells that it may still have, if none of those has a thing yet."""
    cells = [cell for cell, tie in owner.ties.items() if scene.deducer.is_open(tie)]
    return cells if cells == scene.undecided(cells) else []


class WaysToPair(Ways[Owner]):
    name, depth = "places beside one mark", 1.3

    def sites(self) -> Iterator[tuple[Owner, Sequence[int]]]:
        return ((owner, list(owner.ties)) for owner in self.scene.always(owners_of))

    def own(self, owner: Owner) -> tuple[Tag, ...]:
        return (owner.tag,)

    def ways(self, owner: Owner) -> Iterable[Way]:
        return zip(pitches(self.scene, owner))

    def spelt(self, owner: Owner, way: Way) -> str:
        return f"at {named([self.puzzle.cells[way[0] - 1]])}"

    def assumed(self) -> tuple[Tag, ...]:
        return pairing_tags(self.scene)

    @classmethod
    def sweep(cls, scene: Scene) -> Cases | None:
        cases, clues = Cases(scene.model.shown, cls.most_ways), list[int]()
        for rule in scene.puzzle.family.rules_of(EachHasItsOwn):
            if scene.switches.of_clue.get(rule.name):
                return None
            ties = scene.model.notes[rule.name]
            clues += map(cases.add_choice, map(ties.of, range(len(ties.marks))))
        cases.visit(list(zip(clues)))
        return cases


class OwnersInLines(Bands):
    """Marks may share their places, and still each needs its own thing."""

    name, depth = "marks that fill their lines", 1.9

    def rooms(self) -> list[list[Group]]:
        places = ((each.tag, pitches(self.scene, each)) for each in self.scene.always(owners_of))
        return [[Group(tag, Outlook(frozenset(cells), 1, 1)) for tag, cells in places if cells]]

    def within(self, band: list[Group], rooms: list[Group]) -> Iterator[Finding]:
        cells = cells_of(band)
        inside = [room for room in rooms if room.outlook.undecided <= cells]
        if len(inside) == sum(line.outlook.room for line in band):
            for found in self.filling(inside, band, cells - cells_of(inside)):
                yield found._replace(tags=found.tags + pairing_tags(self.scene))

    def noun(self, tag: Tag) -> str:
        return self.family.rules_of(EachHasItsOwn)[0].owner


TACTICS = WaysToPair, OwnersInLines
