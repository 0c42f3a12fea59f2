"""Candidates and houses as bits, for the tactics of digits. A house has no number twice.

Cells count from 0 among the white ones, and a *turn* is a number's place among the values.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from ....solvers.model.constraints import Tag
from ...answers.answer import answer_of
from ...answers.digits import Digits, DigitVariables
from ...basics.plain_text import listed
from ...board.places import named
from ...rules.digits.differing import DigitRule
from ..sweeps.digits import Candidates, Narrowing, Step
from .bits import as_bits, members
from .tactic import Scene, Tactic

# The most numbers that a sweep takes.
MOST_SWEPT = 16
WHERE_OPEN = bytes.maketrans(b"\0\1\2", b"100")
WHERE_POSSIBLE = bytes.maketrans(b"\0\1\2", b"110")


class House(NamedTuple):
    tag: Tag
    cells: tuple[int, ...]
    bits: int
    # Whether it has every number that its cells may hold.
    is_full: bool
    # 0 if it lies in a row, 1 if in a column.
    axis: int | None


class Estate:
    """The houses of a board. Boards of one size mostly share it."""

    def __init__(self, digits: DigitVariables, tags: Sequence[tuple[Tag, bool]]) -> None:
        self.index = {cell: n for n, cell in enumerate(digits.cells)}
        self.houses: list[House] = []
        self.peers = [0] * len(self.index)
        self.houses_at: list[list[House]] = [[] for _ in self.index]
        for tag, is_full in tags:
            cells = tuple(self.index[cell] for cell in tag.places)
            axis = next((n for n in (0, 1) if len({at[n] for at in tag.places}) == 1), None)
            self.houses.append(house := House(tag, cells, as_bits(cells), is_full, axis))
            for cell in cells:
                self.peers[cell] |= house.bits ^ 1 << cell
                self.houses_at[cell].append(house)
        self.full = [house for house in self.houses if house.is_full]
        self.size = len(digits.values)

    @cached_property
    def candidates(self) -> Candidates:
        return Candidates(len(self.index), self.size, [house.cells for house in self.houses])

    def holding(self, cells: int) -> House | None:
        """A house that has all these cells."""
        return next((h for h in self.houses_at[members(cells)[0]] if not cells & ~h.bits), None)

    def seeing(self, cells: int) -> int:
        """The cells that share a house with each of these."""
        seen = -1
        for cell in members(cells):
            seen &= self.peers[cell]
        return seen

    def links(self, some: int, others: int) -> tuple[Tag, ...]:
        """The houses by which each of some cells sees each of the others."""
        if whole := self.holding(some | others):
            return (whole.tag,)
        pairs = (1 << a | 1 << b for a in members(some) for b in members(others))
        return tuple(dict.fromkeys(house.tag for house in map(self.holding, pairs) if house))


shared_estate = lru_cache(8)(Estate)


def estate_of(scene: Scene) -> Estate:
    puzzle = scene.puzzle
    houses = [house for rule in puzzle.family.rules_of(DigitRule) for house in rule.houses(puzzle)]
    return shared_estate(answer_of(puzzle, Digits).variables(puzzle), tuple(houses))


def swept_estate(scene: Scene) -> Estate | None:
    """That of a board which suits the sweeps: a small one, whose houses always count."""
    answer = answer_of(scene.puzzle, Digits)
    digits, switched = answer.variables(scene.puzzle), scene.switches.of_clue
    if answer.blanks or digits.mosts or len(digits.values) > MOST_SWEPT:
        return None
    if len(digits.cells) > 2 * MOST_SWEPT**2:
        return None
    estate = scene.always(estate_of)
    is_odd = (h.tag.rule in switched or len(h.cells) > estate.size for h in estate.houses)
    return None if any(is_odd) else estate


def cell_bits(scene: Scene, table: bytes) -> list[int]:
    size = len(answer_of(scene.puzzle, Digits).values(scene.puzzle))
    marks = scene.values[:0:-1].translate(table)
    return [int(marks[at - size : at], 2) for at in range(len(marks), 0, -size)]


def candidates_in(scene: Scene) -> list[int]:
    """For each cell, the turns that are open: none, once it is filled."""
    return cell_bits(scene, WHERE_OPEN)


def possible_in(scene: Scene) -> list[int]:
    """The same, where a filled cell has the turn of its number."""
    return cell_bits(scene, WHERE_POSSIBLE)


def places_in(scene: Scene) -> list[int]:
    """For each turn, the cells at which it is open. A blank, which may repeat, has none."""
    answer = answer_of(scene.puzzle, Digits)
    size, marks = len(answer.values(scene.puzzle)), scene.values[:0:-1].translate(WHERE_OPEN)
    places = [int(marks[size - 1 - turn :: size], 2) for turn in range(size)]
    return [0, *places[1:]] if answer.blanks else places


def locked(sets: Sequence[tuple[int, int]], size: int) -> Iterator[tuple[int, int]]:
    """Each choice of so many sets that have just so many members in all: their keys, and those."""
    small = [(key, bits) for key, bits in sets if 1 < bits.bit_count() <= size]

    def choices(first: int, keys: int, union: int, lacking: int) -> Iterator[tuple[int, int]]:
        for at in range(first, len(small) - lacking + 1):
            key, bits = small[at]
            if (union | bits).bit_count() <= size:
                if lacking == 1:
                    yield keys | 1 << key, union | bits
                else:
                    yield from choices(at + 1, keys | 1 << key, union | bits, lacking - 1)

    return choices(0, 0, 0, size) if len(small) >= size else iter(())


class DigitTactic(Tactic):
    @classmethod
    def sweep(cls, scene: Scene) -> Narrowing | None:
        estate = scene.always(swept_estate)
        steps = None if estate is None else cls.steps(scene, estate)
        if estate is None or steps is None:
            return None
        return Narrowing(estate.candidates, steps, scene.token)

    @classmethod
    def steps(cls, scene: Scene, estate: Estate) -> list[Step] | None:
        """Those of its sweep."""
        return None

    @cached_property
    def estate(self) -> Estate:
        return self.scene.always(estate_of)

    @cached_property
    def answer(self) -> Digits:
        return answer_of(self.puzzle, Digits)

    @cached_property
    def digits(self) -> DigitVariables:
        return self.answer.variables(self.puzzle)

    def variables_at(self, cells: Iterable[int]) -> list[int]:
        size = len(self.digits.values)
        return [cell * size + turn + 1 for cell in cells for turn in range(size)]

    def removed(self, cells: int, turns: int) -> tuple[int, ...]:
        """The literals that rule these numbers out of these cells, where they are open."""
        size, candidates = len(self.digits.values), self.scene.now(candidates_in)
        return tuple(
            -(cell * size + turn + 1)
            for cell in members(cells)
            for turn in members(candidates[cell] & turns)
        )

    def cell_tags(self, cells: int) -> tuple[Tag, ...]:
        """That each of them holds one number."""
        return tuple(Tag("value", (self.digits.cells[cell],)) for cell in members(cells))

    def cells(self, cells: int, joint: str = "and") -> str:
        return listed([named([self.digits.cells[cell]]) for cell in members(cells)], joint)

    def numbers(self, turns: int, joint: str = "and") -> str:
        values = self.digits.values
        return listed([self.answer.name_of(values[turn]) for turn in members(turns)], joint)

    def called(self, house: House) -> str:
        rule = self.family.rule_of(house.tag)
        assert isinstance(rule, DigitRule)
        return rule.house_name(self.puzzle, house.tag)
