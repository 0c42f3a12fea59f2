"""The combinations that make a clue, in a cage or a run, and where their digits can go."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from ....solvers.model.constraints import Tag
from ...basics.plain_text import listed
from ...board.places import Cell
from ...rules.digits.differing import Cage, DigitRule
from ..sweeps.digits import (
    AT_A_GLANCE,
    DEPTHS,
    EXACTLY,
    PLAIN_TO_SEE,
    WITH_WHAT_IT_HOLDS,
    Laying,
    Step,
)
from .bits import as_bits, members
from .houses import DigitTactic, Estate, candidates_in, estate_of, places_in, possible_in
from .tactic import EASY, Finding, Scanning, Scene, Tactic

# The turns of a combination's digits, in order.
Combination = tuple[int, ...]
Bits = tuple[int, ...]
# More combinations than this are counted, and not listed.
MOST_LISTED = 6
# A sweep tries every way to lay a cage, so it takes none larger than this.
MOST_SWEPT = 6
ONE_CELL, LAST_DIGIT, CROSSING = "cage of one cell", "last digit of a clue", "crossing runs"


class Pen(NamedTuple):
    """A cage, with its cells by number; and for each, by their places in it, those it sees."""

    cage: Cage
    cells: tuple[int, ...]
    bits: int
    clashes: Bits
    # The houses by which its cells see each other, if it is not one itself.
    houses: tuple[Tag, ...]

    @property
    def tags(self) -> tuple[Tag, ...]:
        return self.cage.tag, *self.houses


def cages_of(scene: Scene) -> list[Cage]:
    puzzle = scene.puzzle
    return [cage for rule in puzzle.family.rules_of(DigitRule) for cage in rule.cages(puzzle)]


def pens_of(scene: Scene) -> list[Pen]:
    estate = scene.always(estate_of)
    cages = scene.always(cages_of)
    return [Pen(cage, *lie_of(estate, tuple(cage.cells), cage.differs)) for cage in cages]


@lru_cache(2**12)
def lie_of(
    estate: Estate, places: tuple[Cell, ...], differs: bool
) -> tuple[tuple[int, ...], int, Bits, tuple[Tag, ...]]:
    """What a `Pen` has besides its cage."""
    cells = tuple(estate.index[cell] for cell in places)
    near = [estate.peers[cell] for cell in cells]
    clashes = tuple(as_bits(n for n, c in enumerate(cells) if own >> c & 1) for own in near)
    bits, houses = as_bits(cells), list[Tag]()
    for cell in () if differs else cells:
        houses += estate.links(1 << cell, bits & estate.peers[cell]) if cells[1:] else ()
    return cells, bits, clashes, tuple(dict.fromkeys(houses))


@lru_cache(2**12)
def layings_of(
    estate: Estate, cells: tuple[Cell, ...], combinations: tuple[Combination, ...], guards: Bits
) -> list[Step]:
    """One for each depth. Near-equal drafts share most of their cages."""
    numbers = [estate.index[cell] for cell in cells]
    digits = array("i", chain.from_iterable(combinations))
    return [Laying(estate.candidates, numbers, guards, digits, depth) for depth in DEPTHS]


def swept_cages(scene: Scene) -> list[list[Step]] | None:
    """None if a cage does not suit a sweep."""
    estate, switches, found = scene.always(estate_of), scene.switches, []
    for cage in scene.always(cages_of):
        guards = tuple(switches.clue_switches(*cage.tag)) if switches.of_clue else ()
        if len(cage.cells) > MOST_SWEPT or guards[2:]:
            return None
        found.append(layings_of(estate, tuple(cage.cells), cage.combinations, guards))
    return found


def layings(scene: Scene, depth: int) -> list[Step] | None:
    cages = scene.always(swept_cages)
    return None if cages is None else [own[depth] for own in cages]


@lru_cache(2**16)
def can_lay(digits: Combination, possible: Bits, clashes: Bits) -> bool:
    """Whether each cell can have one of the digits, with no two alike in cells that clash."""
    if not digits:
        return True
    at = min(
        (n for n, own in enumerate(possible) if own >= 0), key=lambda n: possible[n].bit_count()
    )
    for turn in members(possible[at] & as_bits(digits)):
        rest = list(digits)
        rest.remove(turn)
        left = as_bits(rest)
        after = [
            -1 if n == at or own < 0 else own & left & ~((clashes[at] >> n & 1) << turn)
            for n, own in enumerate(possible)
        ]
        if can_lay(tuple(rest), tuple(after), clashes):
            return True
    return False


@lru_cache(2**14)
def fitting(
    every: tuple[Combination, ...], possible: Bits, clashes: Bits
) -> tuple[Combination, ...]:
    """The combinations that can be laid."""
    union = as_bits(turn for own in possible for turn in members(own))
    hopeful = (some for some in every if not as_bits(some) & ~union)
    return tuple(some for some in hopeful if can_lay(some, possible, clashes))


@lru_cache(2**14)
def exactly(some: tuple[Combination, ...], possible: Bits, clashes: Bits) -> Bits:
    """For each cell, the turns that it has in some way to lay one of these combinations."""
    return tuple(
        as_bits(
            turn
            for turn in members(own)
            if any(
                turn in each
                and can_lay(each, (*possible[:n], 1 << turn, *possible[n + 1 :]), clashes)
                for each in some
            )
        )
        for n, own in enumerate(possible)
    )


@lru_cache(2**14)
def at_a_glance(some: tuple[Combination, ...], possible: Bits, clashes: Bits) -> Bits:
    """The same, going only by which digits the combinations have left for the empty cells."""
    placed = [own.bit_length() - 1 for own in possible if own.bit_count() == 1]
    if len(possible) - len(placed) <= PLAIN_TO_SEE:
        return exactly(some, possible, clashes)
    left = as_bits(turn for each in some for turn in each if each.count(turn) > placed.count(turn))
    return tuple(own if own.bit_count() == 1 else own & left for own in possible)


class CageTactic(DigitTactic):
    @cached_property
    def pens(self) -> list[Pen]:
        return self.scene.always(pens_of)

    def state(self, pen: Pen) -> tuple[tuple[Combination, ...], Bits, Bits]:
        possible = self.scene.now(possible_in)
        own = tuple([possible[cell] for cell in pen.cells])
        return fitting(pen.cage.combinations, own, pen.clashes), own, pen.clashes

    def options(self, pen: Pen, some: Sequence[Combination], verb: str = "") -> str:
        """What a cage makes, and in which ways."""
        if len(pen.cells) == 1:
            return pen.cage.claim
        if some[MOST_LISTED:]:
            return f"{pen.cage.claim} {verb}in one of {len(some)} ways"
        ways = [pen.cage.spelt([self.digits.values[turn] for turn in each]) for each in some]
        return f"{pen.cage.claim} {verb or ('' if ways[1:] else 'only ')}as {listed(ways, 'or')}"

    def with_placed(
        self, tags: tuple[Tag, ...], cells: Sequence[int], allowed: Bits, why: str
    ) -> Finding:
        """A cell that is left one number takes it, and its others then go without saying."""
        candidates, size = self.scene.now(candidates_in), len(self.digits.values)
        literals, fewest = list[int](), size
        for cell, turns in zip(cells, allowed, strict=True):
            if (left := candidates[cell] & turns) != candidates[cell]:
                fewest = min(fewest, left.bit_count())
                if left.bit_count() == 1:
                    literals.append(cell * size + left.bit_length())
                else:
                    literals += self.removed(1 << cell, ~turns)
        tags += self.cell_tags(as_bits(cell for cell in cells if candidates[cell]))
        return Finding(tags, tuple(literals), why, toil=fewest + len(why) / 1000)


class Combinations(CageTactic):
    """A cell holds only what the combinations of its cage leave; or those of two that cross."""

    name, grade, depth = "combinations", EASY, 0.4
    is_swept_whole = True

    @classmethod
    def steps(cls, scene: Scene, estate: Estate) -> list[Step] | None:
        return layings(scene, AT_A_GLANCE)

    @cached_property
    def latest(self) -> dict[int, tuple[Bits, Bits, list[Finding]]]:
        """For each cage: its cells' candidates, what it leaves of them, and the step for that."""
        return {}

    def findings(self) -> Iterator[Finding]:
        return iter(self.scene.now(narrowings_in))

    def worked_out(self) -> Iterator[Finding]:
        possible, narrowing = self.scene.now(possible_in), dict[int, tuple[Pen, int]]()
        for number, pen in enumerate(self.pens):
            own = tuple([possible[cell] for cell in pen.cells])
            before, allowed, found = self.latest.get(number) or ((), (), [])
            if own != before:
                allowed = at_a_glance(*self.state(pen))
                found = [self.told(pen, allowed)] if allowed != own else []
                self.latest[number] = own, allowed, found
            yield from found
            for cell, turns in zip(pen.cells, allowed if found else (), strict=False):
                other, those = narrowing.setdefault(cell, (pen, turns))
                if (turns & those).bit_count() == 1 < min(turns.bit_count(), those.bit_count()):
                    yield self.crossing(other, pen, cell, turns & those)

    def told(self, pen: Pen, allowed: Bits) -> Finding:
        some, possible, _ = self.state(pen)
        found = self.with_placed(pen.tags, pen.cells, allowed, f"{self.options(pen, some)}; so")
        if sum(own.bit_count() > 1 for own in possible) > 1:
            return found
        return found._replace(technique=LAST_DIGIT if pen.cells[1:] else ONE_CELL, toil=0)

    def crossing(self, one: Pen, other: Pen, cell: int, left: int) -> Finding:
        first, second = (self.options(pen, self.state(pen)[0]) for pen in (one, other))
        tags = tuple(dict.fromkeys(one.tags + other.tags))
        found = self.with_placed(tags, [cell], (left,), f"{first}, and {second}; so")
        return found._replace(technique=CROSSING)


def narrowings_in(scene: Scene) -> list[Finding]:
    return list(scene.always(Combinations).worked_out())


class Placing(Tactic):
    """Those steps by combinations that put a digit in."""

    name, grade, depth = "digit from combinations", EASY, 0.0
    kinds, part_of = (ONE_CELL, LAST_DIGIT, CROSSING), Combinations

    def findings(self) -> Iterator[Finding]:
        return (found for found in self.scene.now(narrowings_in) if max(found.literals) > 0)


class Fitting(CageTactic, Scanning[Pen]):
    """A digit that would leave no way to lay the rest of any combination."""

    name, depth = "fitting a combination", 1.4
    is_swept_whole = True

    @classmethod
    def steps(cls, scene: Scene, estate: Estate) -> list[Step] | None:
        return layings(scene, EXACTLY)

    def sites(self) -> Iterable[tuple[Pen, Sequence[int]]]:
        return ((pen, self.variables_at(pen.cells)) for pen in self.pens)

    def at(self, pen: Pen) -> Iterator[Finding]:
        some, possible, clashes = self.state(pen)
        if (allowed := exactly(some, possible, clashes)) != possible:
            why = f"{self.options(pen, some)}, and each digit needs a cell that can take it; so"
            yield self.with_placed(pen.tags, pen.cells, allowed, why)


class MustHold(CageTactic):
    """However a cage is filled, it has a digit among the cells that some other cell sees."""

    name, depth = "digit that a cage must hold", 1.6

    @classmethod
    def steps(cls, scene: Scene, estate: Estate) -> list[Step] | None:
        return layings(scene, WITH_WHAT_IT_HOLDS)

    def findings(self) -> Iterator[Finding]:
        places, peers = self.scene.now(places_in), self.estate.peers
        for pen in self.pens:
            turns = [turn for turn, everywhere in enumerate(places) if everywhere & pen.bits]
            some, possible, clashes = self.state(pen) if turns else ((), (), ())
            for turn in (turn for turn in turns if all(turn in each for each in some)):
                own, by_view = places[turn] & pen.bits, dict[int, int]()
                near = as_bits(
                    n for cell in members(own) for n in members(peers[cell] & places[turn])
                )
                for cell in members(near & ~pen.bits):
                    by_view[peers[cell] & own] = by_view.get(peers[cell] & own, 0) | 1 << cell
                for seen, others in by_view.items():
                    pairs = zip(pen.cells, possible, strict=True)
                    without = tuple(bits & ~((seen >> cell & 1) << turn) for cell, bits in pairs)
                    if not any(can_lay(each, without, clashes) for each in some):
                        yield self.told(pen, turn, seen, others)

    def told(self, pen: Pen, turn: int, seen: int, others: int) -> Finding:
        where = f"{self.numbers(1 << turn)} at {self.cells(seen, 'or')}"
        why = f"{self.options(pen, self.state(pen)[0])}, always with {where}; so"
        tags = tuple(
            dict.fromkeys([*pen.tags, *self.estate.links(seen, others), *self.cell_tags(pen.bits)])
        )
        return Finding(tags, self.removed(others, 1 << turn), why, toil=-others.bit_count())


class LockedInCage(CageTactic):
    """A house has a digit only within one cage, whose combination must then have it there."""

    name, depth = "digit locked in a cage", 1.9

    def findings(self) -> Iterator[Finding]:
        places = self.scene.now(places_in)
        for pen in self.pens:
            near = (house for cell in pen.cells for house in self.estate.houses_at[cell])
            for house in dict.fromkeys(house for house in near if house.is_full):
                for turn, everywhere in enumerate(places):
                    own = everywhere & house.bits
                    if own and not own & ~pen.bits and house.bits != pen.bits:
                        opening = f"{self.called(house)} has {self.numbers(1 << turn)}"
                        yield from self.holding(pen, house.tag, turn, own, opening)

    def holding(self, pen: Pen, tag: Tag, turn: int, own: int, opening: str) -> Iterator[Finding]:
        some, possible, clashes = self.state(pen)
        allowed, kept = [0] * len(possible), set[Combination]()
        for at in (pen.cells.index(cell) for cell in members(own)):
            there = (*possible[:at], 1 << turn, *possible[at + 1 :])
            kept.update(fits := fitting(some, there, clashes))
            allowed = [a | b for a, b in zip(allowed, exactly(fits, there, clashes), strict=True)]
        if tuple(allowed) != possible:
            ways = self.options(pen, sorted(kept), "with that ")
            why = f"{opening} only at {self.cells(own, 'or')}, and {ways}; so"
            tags = tuple(dict.fromkeys([tag, *pen.tags]))
            yield self.with_placed(tags, pen.cells, tuple(allowed), why)


TACTICS = Placing, Combinations, Fitting, MustHold, LockedInCage
