"""Rooms against a band of rows or columns."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from ....solvers.model.constraints import Tag
from ...basics.plain_text import listed
from ...board.places import named
from .tactic import EXPERT, HARD, Finding, Tactic
from .tallies import Outlook, Tally, tallies_of, ways_of
from .ways import Way, Ways


class Group(NamedTuple):
    tag: Tag
    outlook: Outlook


class Bands(Tactic):
    """Some rooms lie within a few lines and fill them, or are all that can."""

    name, depth = "rooms within lines", 1.8
    fewest, most = 1, 2

    @cached_property
    def sorts(self) -> tuple[list[list[Tally]], list[list[Tally]]]:
        """The rows, and the columns; and for each other rule, its counts if they share no cell."""
        puzzle, lines, rooms = self.puzzle, list[list[Tally]]([[], []]), dict[str, list[Tally]]()
        rows = {
            (*range(n + 1, n + puzzle.width + 1),)
            for n in range(0, len(puzzle.cells), puzzle.width)
        }
        columns = set(zip(*sorted(rows), strict=True))
        for tally in self.scene.always(tallies_of):
            if (own := tuple(tally.variables)) in rows or own in columns:
                lines[own in columns].append(tally)
            elif tally.low > 0:
                rooms.setdefault(tally.tag.rule, []).append(tally)
        return lines, [some for some in rooms.values() if are_apart(some)]

    def groups(self, tallies: Iterable[Tally]) -> list[Group]:
        groups = (Group(tally.tag, tally.outlook(self.scene.values)) for tally in tallies)
        return [
            group for group in groups if group.outlook.undecided and self.scene.is_on(group.tag)
        ]

    def rooms(self) -> list[list[Group]]:
        return list(map(self.groups, self.sorts[1]))

    def findings(self) -> Iterator[Finding]:
        for rooms in self.rooms():
            for lines in map(self.groups, self.sorts[0]):
                for first, end in combinations(range(len(lines) + 1), 2):
                    if self.fewest <= end - first <= self.most and are_disjoint(lines[first:end]):
                        yield from self.within(lines[first:end], rooms)

    def within(self, band: list[Group], rooms: list[Group]) -> Iterator[Finding]:
        cells = cells_of(band)
        inside = [
            room for room in rooms if room.outlook.undecided <= cells and room.outlook.lacking > 0
        ]
        if sum(room.outlook.lacking for room in inside) == sum(line.outlook.room for line in band):
            yield from self.filling(inside, band, cells - cells_of(inside))
        touching = [room for room in rooms if not cells.isdisjoint(room.outlook.undecided)]
        room = sum(each.outlook.room for each in touching)
        if room == sum(line.outlook.lacking for line in band) and cells <= cells_of(touching):
            yield from self.filling(band, touching, cells_of(touching) - cells)

    def filling(
        self, needy: list[Group], full: list[Group], spared: frozenset[int]
    ) -> Iterator[Finding]:
        if spared:
            lacking = sum(group.outlook.lacking for group in needy)
            amount = f"{lacking} more {self.family.answer.counted}" if lacking > 1 else "one more"
            needs, allows = ("need" if needy[1:] else "needs"), ("have" if full[1:] else "has")
            why = (
                f"{self.names(needy)} {needs} {amount}, all within {self.names(full)}, "
                f"which {allows} room for just {lacking}; so"
            )
            tags = tuple(group.tag for group in (*needy, *full))
            yield Finding(tags, tuple(-v for v in sorted(spared)), why, toil=len(tags))

    def names(self, groups: list[Group]) -> str:
        """Such as "rows 2 and 3", or "the rooms at (1, 1) and (1, 4)"."""
        tags, many = [group.tag for group in groups], "s" if groups[1:] else ""
        for axis, noun in enumerate(("row", "column")):
            if tags[0] in (line.tag for line in self.sorts[0][axis]):
                return f"{noun}{many} {listed([str(tag.places[0][axis] + 1) for tag in tags])}"
        return f"the {self.noun(tags[0])}{many} at {named(tag.places[0] for tag in tags)}"

    def noun(self, tag: Tag) -> str:
        scope = getattr(self.family.rule_of(tag), "scope", None)
        return "room" if scope and scope.name == "room" else "clue"


def cells_of(groups: Iterable[Group]) -> frozenset[int]:
    return frozenset[int]().union(*(group.outlook.undecided for group in groups))


def are_disjoint(groups: Sequence[Group]) -> bool:
    return len(cells_of(groups)) == sum(len(group.outlook.undecided) for group in groups)


def are_apart(tallies: Sequence[Tally]) -> bool:
    variables = [variable for tally in tallies for variable in tally.variables]
    return len(set(variables)) == len(variables)


class WideBands(Bands):
    name, grade, depth = "rooms within many lines", HARD, 3.2
    fewest, most = 3, 6


class Remainder(NamedTuple):
    """What some counts have besides the others that lie within them."""

    whole: list[Group]
    parts: list[Group]


class RestOfBand(Bands, Ways[Remainder]):
    """What the rooms within a band leave of it has few ways; or what the band leaves of them."""

    name, grade, depth = "what a line leaves over", HARD, 3.4
    fewest, most = 1, 1

    def sites(self) -> tuple[()]:
        return ()

    def within(self, band: list[Group], rooms: list[Group]) -> Iterator[Finding]:
        cells = cells_of(band)
        inside = [room for room in rooms if room.outlook.undecided <= cells]
        touching = [room for room in rooms if not cells.isdisjoint(room.outlook.undecided)]
        for whole, parts in ((band, inside), (touching, band)):
            is_exact = all(each.outlook.is_exact for each in whole + parts)
            if parts and is_exact and cells_of(parts) <= cells_of(whole):
                yield from self.at(Remainder(whole, parts))

    def outlook(self, rest: Remainder) -> Outlook:
        whole, parts = (sum(group.outlook.lacking for group in some) for some in rest)
        return Outlook(cells_of(rest.whole) - cells_of(rest.parts), whole - parts, whole - parts)

    def own(self, rest: Remainder) -> tuple[Tag, ...]:
        return tuple(group.tag for group in rest.whole + rest.parts)

    def ways(self, rest: Remainder) -> Iterable[Way]:
        return ways_of(self.outlook(rest))

    def asked(self, rest: Remainder) -> str:
        whole, parts = map(self.names, rest)
        return f"beyond {parts}, the rest of {whole} has {self.outlook(rest).lacking} more"


class RestOfWideBand(RestOfBand):
    name, grade, depth = "what a band leaves over", EXPERT, 4.4
    fewest, most, most_ways = 1, 6, 24


TACTICS = Bands, WideBands, RestOfBand, RestOfWideBand
