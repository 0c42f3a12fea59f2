"""The sums that houses imply, which solvers of Killer know as the rule of 45.

A house has every value once, so the total of some houses that share no cell is known. Less the
sums that lie in them, that is the total of the cells that are left, less those that stick out.
Sets of cells are the bits of an int.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from ..model.constraints import Integer, Sum, Tag
from ..model.model import Model

# Longer sums rule out too little to repay their time.
MOST_CELLS = 5


class Known(NamedTuple):
    cells: int
    total: int


def house_sums(model: Model) -> list[Sum]:
    """Those that are not stated yet."""
    numbers: dict[Integer, int] = {}

    def cells_of(integers: Sequence[Integer]) -> int:
        return sum({1 << numbers.setdefault(each, len(numbers)) for each in integers})

    cages = [
        Known(cells, each.low)
        for each in model.sums
        if each.low == each.high and {*each.weights} == {1}
        if (cells := cells_of(each.integers)).bit_count() == len(each.integers)
    ]
    regions: list[Known] = []
    for _, same in groupby(model.differences if cages else (), attrgetter("tag.rule")):
        houses = [each.integers for each in same if is_house(each.integers)]
        regions += unions([Known(cells_of(each), sum(each[0].values)) for each in houses])
    found: dict[tuple[int, int], int] = {}
    for region in regions:
        for inside, outside, total in leftovers(region, cages):
            if 0 < (inside | outside).bit_count() <= MOST_CELLS and (outside, inside) not in found:
                found[inside, outside] = total
    stated, integers, sums = {cage.cells for cage in cages}, list(numbers), []
    for (inside, outside), total in found.items():
        if not (inside and outside) and inside | outside in stated:
            continue
        terms = [integers[n] for n in (*bits_of(inside), *bits_of(outside))]
        weights = (1,) * inside.bit_count() + (-1,) * outside.bit_count()
        sums.append(Sum(terms, weights, total, total, Tag("house")))
    return sums


def is_house(integers: Sequence[Integer]) -> bool:
    domains = {each.values for each in integers}
    return len(domains) == 1 and len(integers) == len(integers[0].values)


def unions(houses: list[Known]) -> Iterator[Known]:
    """Each run of them in their order, for as long as they share no cell."""
    for first in range(len(houses)):
        cells = total = 0
        for house in houses[first:]:
            if cells & house.cells:
                break
            cells, total = cells | house.cells, total + house.total
            yield Known(cells, total)


def leftovers(region: Known, cages: list[Known]) -> Iterator[tuple[int, int, int]]:
    """Cells inside and cells outside, and by how much the first add up to more.

    It takes away the cages that are wholly inside, then those mostly inside, and then the rest.
    """
    inside, outside, total = region.cells, 0, region.total
    touching = [cage for cage in cages if cage.cells & inside]
    for share in (1, 0.51, 0.01):
        for cells, own in touching:
            within = cells & inside
            if within.bit_count() >= share * cells.bit_count() and not cells & outside:
                inside, outside, total = inside ^ within, outside | cells ^ within, total - own
        if inside != region.cells:
            yield inside, outside, total


def bits_of(cells: int) -> Iterator[int]:
    while cells:
        yield (cells & -cells).bit_length() - 1
        cells &= cells - 1
