"""Numbers that are locked into part of a house: pointing, claiming, subsets and fish."""

from collections.abc import Iterator
from functools import lru_cache

from ...basics.plain_text import listed
from ..sweeps.digits import Locking, Step, Subsets
from .bits import as_bits, members
from .houses import DigitTactic, Estate, House, candidates_in, locked, places_in
from .tactic import HARD, Finding, Scene


@lru_cache(16)
def lockings(estate: Estate, is_of_lines: bool) -> list[Step]:
    houses = (house for house in estate.full if (house.axis is not None) == is_of_lines)
    return [Locking(estate.candidates, house.cells) for house in houses]


@lru_cache(48)
def subsets(estate: Estate, size: int, is_hidden: bool) -> list[Step]:
    houses = estate.full if is_hidden else estate.houses
    return [Subsets(estate.candidates, house.cells, size, is_hidden) for house in houses]


class Pointing(DigitTactic):
    """All of a house's places for a number are seen by some other cell."""

    name, depth = "pointing", 1.0
    # Whether it starts from the rows and columns.
    is_of_lines, is_swept_whole = False, True

    @classmethod
    def steps(cls, scene: Scene, estate: Estate) -> list[Step]:
        return lockings(estate, cls.is_of_lines)

    def findings(self) -> Iterator[Finding]:
        estate, places = self.estate, self.scene.now(places_in)
        for house in estate.full:
            if (house.axis is not None) != self.is_of_lines:
                continue
            for turn, everywhere in enumerate(places):
                own = everywhere & house.bits
                if own and (others := estate.seeing(own) & everywhere):
                    yield self.told(house, turn, own, others)

    def told(self, house: House, turn: int, own: int, others: int) -> Finding:
        opening = f"in {self.called(house)}, {self.numbers(1 << turn)} can only be"
        if whole := self.estate.holding(own | others):
            why = f"{opening} in {self.called(whole)}, at {self.cells(own, 'or')}; so"
        else:
            why = f"{opening} at {self.cells(own, 'or')}; so, wherever it is,"
        tags = house.tag, *self.estate.links(own, others)
        return Finding(tags, self.removed(others, 1 << turn), why, toil=len(tags))


class Claiming(Pointing):
    name, depth, is_of_lines = "claiming", 1.2, True


@lru_cache(2**14)
def naked_sets(candidates: tuple[int, ...], size: int) -> list[tuple[int, int]]:
    """Cells, by their place in the house, and the numbers that they take from the others."""
    return [
        (cells, turns)
        for cells, turns in locked(list(enumerate(candidates)), size)
        if sum(bool(own & turns) for own in candidates) > size
    ]


@lru_cache(2**14)
def hidden_sets(candidates: tuple[int, ...], size: int) -> list[tuple[int, int]]:
    """Cells, and the numbers that have no other place."""
    places: dict[int, int] = {}
    for at, own in enumerate(candidates):
        for turn in members(own):
            places[turn] = places.get(turn, 0) | 1 << at
    return [
        (cells, turns)
        for turns, cells in locked(sorted(places.items()), size)
        if any(candidates[at] & ~turns for at in members(cells))
    ]


class NakedPair(DigitTactic):
    name, depth, size = "naked pair", 1.5, 2
    is_swept_whole = True

    @classmethod
    def steps(cls, scene: Scene, estate: Estate) -> list[Step]:
        return subsets(estate, cls.size, is_hidden=False)

    def findings(self) -> Iterator[Finding]:
        candidates, blank = self.scene.now(candidates_in), int(self.answer.blanks)
        for house in self.estate.houses:
            held = tuple([candidates[cell] for cell in house.cells])
            for some, turns in naked_sets(held, self.size):
                if not turns & blank:
                    yield self.told(house, as_bits(house.cells[n] for n in members(some)), turns)

    def told(self, house: House, own: int, turns: int) -> Finding:
        """They may share a second house, and all that sees them loses the numbers."""
        homes = [each for each in self.estate.houses_at[members(own)[0]] if not own & ~each.bits]
        others = as_bits(cell for each in homes for cell in each.cells) & ~own
        homes = [each for each in homes if self.removed(each.bits & ~own, turns)]
        where = listed([self.called(each) for each in homes])
        why = f"{self.cells(own)} can only be {self.numbers(turns)}, and use them up in {where}; so"
        tags = *(each.tag for each in homes), *self.cell_tags(own)
        candidates = self.scene.now(candidates_in)
        losers = as_bits(cell for cell in members(others) if candidates[cell] & turns)
        conclusion = f"they go from {self.cells(losers)}"
        return Finding(tags, self.removed(others, turns), why, conclusion=conclusion)


class HiddenPair(DigitTactic):
    name, depth, size = "hidden pair", 1.8, 2
    is_swept_whole = True

    @classmethod
    def steps(cls, scene: Scene, estate: Estate) -> list[Step]:
        return subsets(estate, cls.size, is_hidden=True)

    def findings(self) -> Iterator[Finding]:
        candidates, blank = self.scene.now(candidates_in), int(self.answer.blanks)
        for house in self.estate.full:
            held = tuple([candidates[cell] for cell in house.cells])
            for some, turns in hidden_sets(held, self.size):
                if not turns & blank:
                    own = as_bits(house.cells[n] for n in members(some))
                    where = f"in {self.called(house)}, {self.numbers(turns)}"
                    why = f"{where} have no places but {self.cells(own)}, and fill them; so"
                    tags, gone = (house.tag, *self.cell_tags(own)), self.removed(own, ~turns)
                    yield Finding(tags, gone, why, conclusion="no other number stays there")


class NakedTriple(NakedPair):
    name, depth, size = "naked triple", 2.1, 3


class HiddenTriple(HiddenPair):
    name, depth, size = "hidden triple", 2.4, 3


class NakedQuad(NakedPair):
    name, grade, depth, size = "naked quad", HARD, 3.0, 4


class HiddenQuad(HiddenPair):
    name, grade, depth, size = "hidden quad", HARD, 3.1, 4


class XWing(DigitTactic):
    """A few rows have a number only in as many columns, or the other way round."""

    name, grade, depth, size = "X-wing", HARD, 3.2, 2

    def findings(self) -> Iterator[Finding]:
        cells = self.digits.cells
        for axis in (0, 1):
            lines = [house for house in self.estate.full if house.axis == axis]
            for turn, everywhere in enumerate(self.scene.now(places_in)):
                few = [
                    (n, as_bits(cells[cell][1 - axis] for cell in members(own)))
                    for n, line in enumerate(lines)
                    if 1 < (own := line.bits & everywhere).bit_count() <= self.size
                ]
                for chosen, _ in locked(few, self.size):
                    yield from self.netted([lines[n] for n in members(chosen)], turn, axis)

    def netted(self, bases: list[House], turn: int, axis: int) -> Iterator[Finding]:
        everywhere, crossing = self.scene.now(places_in)[turn], dict[int, int]()
        for cell in (cell for base in bases for cell in members(base.bits & everywhere)):
            across = self.digits.cells[cell][1 - axis]
            # Lines of two grids may overlap, and a cell must not count twice.
            if crossing.get(across, 0) >> cell & 1:
                return
            crossing[across] = crossing.get(across, 0) | 1 << cell
        lines = (self.estate.houses_at[members(own)[0]] for own in crossing.values())
        covers = [
            next((h for h in near if h.axis == 1 - axis and not own & ~h.bits), None)
            for own, near in zip(crossing.values(), lines, strict=True)
        ]
        found = sorted(filter(None, covers), key=lambda house: house.cells)
        others = sum(house.bits for house in found) & everywhere & ~sum(crossing.values())
        if others and len(found) == len(covers):
            first, second = (listed(list(map(self.called, some))) for some in (bases, found))
            number = self.numbers(1 << turn)
            why = (
                f"{first} have {number} only in {second}, which then have no {number} to spare; so"
            )
            tags = tuple(house.tag for house in (*bases, *found))
            yield Finding(tags, self.removed(others, 1 << turn), why)


class Swordfish(XWing):
    name, depth, size = "swordfish", 3.3, 3


TACTICS = (
    *(Pointing, Claiming, NakedPair, HiddenPair, NakedTriple, HiddenTriple),
    *(NakedQuad, HiddenQuad, XWing, Swordfish),
)
