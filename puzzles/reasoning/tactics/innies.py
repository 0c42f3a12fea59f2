"""The rule of 45: some houses add up to a known total, and the cages account for most of it."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations, groupby, product
from typing import NamedTuple

from ....solvers.model.constraints import Tag
from ...basics.plain_text import listed
from .bits import as_bits, members
from .cages import Bits, CageTactic, Pen
from .houses import Estate, House, candidates_in, possible_in
from .tactic import EASY, HARD, Finding, Scene

# Houses that are no rows or columns are taken up to so many together, if they touch.
MOST_TOGETHER = 3


class Region(NamedTuple):
    houses: tuple[House, ...]
    bits: int


@lru_cache(8)
def regions_of(estate: Estate) -> list[Region]:
    """Houses that share no cell: rows or columns side by side, and a few others that touch."""
    found: list[Sequence[House]] = []
    for (_, axis), same in groupby(estate.full, lambda house: (house.tag.rule, house.axis)):
        houses = list(same)
        if axis is None:
            sizes = range(1, MOST_TOGETHER + 1)
            found += filter(all_touch, (some for n in sizes for some in combinations(houses, n)))
        else:
            spans = combinations(range(len(houses) + 1), 2)
            found += [houses[a:b] for a, b in spans if 2 * (b - a) <= len(houses) + 1]
    regions: dict[int, Region] = {}
    for some in sorted(found, key=len):
        if (bits := sum(house.bits for house in some)).bit_count() == len(some) * len(
            some[0].cells
        ):
            regions.setdefault(bits, Region(tuple(some), bits))
    return list(regions.values())


def all_touch(houses: Sequence[House]) -> bool:
    def touch(one: House, other: House) -> bool:
        pairs = product(one.tag.places, other.tag.places)
        return any(abs(r - y) + abs(c - x) == 1 for (r, c), (y, x) in pairs)

    return sum(touch(*pair) for pair in combinations(houses, 2)) >= len(houses) - 1


class Account(NamedTuple):
    """A region's cages: those within it, those that stick out, and the cells that are in none."""

    region: Region
    within: list[Pen]
    astride: list[Pen]
    loose: int


def accounts_of(scene: Scene) -> list[Account]:
    tactic, summed, taken = CageTactic(scene), list[Pen](), 0
    for pen in tactic.pens:
        if pen.cage.total is not None and not pen.bits & taken:
            summed.append(pen)
            taken |= pen.bits
    size, found = len(tactic.digits.values), []
    lying = [(pen.bits, pen) for pen in summed]
    for region in regions_of(tactic.estate) if summed and not tactic.digits.mosts else ():
        if tactic.answer.blanks or len(region.houses[0].cells) == size:
            inside, within, astride = region.bits, list[Pen](), list[Pen]()
            for bits, pen in lying:
                if shared := bits & inside:
                    (within if shared == bits else astride).append(pen)
            found.append(Account(region, within, astride, region.bits & ~taken))
    return found


@lru_cache(2**14)
def summing(values: Sequence[int], possible: Bits, signs: Bits, clashes: Bits, total: int) -> Bits:
    """For each cell, the turns that it has in some way to make a total."""
    allowed, pairs = [0] * len(possible), list(combinations(range(len(possible)), 2))
    *firsts, last = possible
    for turns in product(*map(members, firsts)):
        rest = signs[-1] * (total - sum(s * values[t] for s, t in zip(signs, turns, strict=False)))
        if rest in values and last >> values.index(rest) & 1:
            turns += (values.index(rest),)
            if not any(turns[a] == turns[b] and clashes[a] >> b & 1 for a, b in pairs):
                allowed = [own | 1 << turn for own, turn in zip(allowed, turns, strict=True)]
    return tuple(allowed)


class InniesAndOuties(CageTactic):
    name, depth = "innies and outies", 1.1
    # How many empty cells may make up the difference.
    fewest, most = 2, 2

    @cached_property
    def accounts(self) -> list[Account]:
        return self.scene.always(accounts_of)

    def findings(self) -> Iterator[Finding]:
        empty = as_bits(n for n, own in enumerate(self.scene.now(candidates_in)) if own)
        for account in self.accounts:
            for counted in self.choices(account, empty):
                yield from self.balanced(account, counted, empty)

    def choices(self, account: Account, empty: int) -> Iterator[list[Pen]]:
        """A cage that sticks out is counted, leaving outies; or it is not, leaving innies."""
        inside = account.region.bits
        found: list[tuple[list[Pen], int]] = [([], (account.loose & empty).bit_count())]
        for pen in account.astride:
            innies, outies = (pen.bits & empty & inside), (pen.bits & empty & ~inside)
            sides = [([], innies.bit_count()), ([pen], outies.bit_count())]
            if not (innies and outies):
                sides = sides[1:] if innies else sides[:1]
            found = [(a + b, m + n) for a, m in found for b, n in sides if m + n <= self.most]
            if not found:
                break
        return (counted for counted, cells in found if self.fewest <= cells <= self.most)

    def balanced(self, account: Account, counted: list[Pen], empty: int) -> Iterator[Finding]:
        region, pens, values = account.region, account.within + counted, self.digits.values
        possible, covered = self.scene.now(possible_in), sum(pen.bits for pen in pens)
        whole, caged = len(region.houses) * sum(values), sum(pen.cage.total or 0 for pen in pens)
        odd = members(covered ^ region.bits)
        signs = {cell: 1 if region.bits >> cell & 1 else -1 for cell in odd}
        cells = [cell for cell in odd if empty >> cell & 1]
        filled = {
            cell: values[possible[cell].bit_length() - 1] for cell in odd if cell not in cells
        }
        left = whole - caged - sum(signs[cell] * number for cell, number in filled.items())
        peers, own = self.estate.peers, tuple(possible[cell] for cell in cells)
        clashes = tuple(as_bits(n for n, b in enumerate(cells) if peers[a] >> b & 1) for a in cells)
        allowed = summing(values, own, tuple(signs[cell] for cell in cells), clashes, left)
        if allowed == own or not pens:
            return
        names = self.names(region.houses)
        why = f"{names} up to {whole}, and {self.accounted(pens, caged, filled, signs)}"
        why += f", which leaves {self.difference(cells, signs, left)}; so"
        bits = as_bits(cells)
        links = (
            tag
            for n in cells
            if bits & peers[n]
            for tag in self.estate.links(1 << n, bits & peers[n])
        )
        tags = (
            *(house.tag for house in region.houses),
            *(pen.cage.tag for pen in pens),
            *links,
            Tag("value"),
        )
        found = self.with_placed(tuple(dict.fromkeys(tags)), cells, allowed, why)
        yield found._replace(toil=found.toil + len(region.houses) / 10)

    def names(self, houses: Sequence[House]) -> str:
        called = list(map(self.called, houses))
        if houses[2:] and houses[0].axis is not None:
            return f"{called[0]} to {called[-1]} add"
        return f"{listed(called)} {'add' if houses[1:] else 'adds'}"

    def accounted(
        self, pens: list[Pen], caged: int, filled: dict[int, int], signs: dict[int, int]
    ) -> str:
        totals = [str(pen.cage.total) for pen in sorted(pens, key=lambda pen: pen.cells)]
        words = f"the cage{'s' if pens[1:] else ''} there to "
        words += f"{' + '.join(totals)} = {caged}" if 1 < len(totals) <= 6 else str(caged)
        for sign, joint in ((1, "plus"), (-1, "less")):
            if some := [cell for cell in filled if signs[cell] == sign]:
                words += (
                    f", {joint} {sum(map(filled.__getitem__, some))} at {self.cells(as_bits(some))}"
                )
        return words

    def difference(self, cells: list[int], signs: dict[int, int], left: int) -> str:
        innies, outies = (as_bits(c for c in cells if signs[c] == sign) for sign in (1, -1))
        if not outies:
            return f"{left} for {self.cells(innies)}"
        if not innies:
            return f"{-left} too many, for {self.cells(outies)} outside"
        gap = f"{abs(left)} {'more' if left > 0 else 'less'} than" if left else "as much as"
        return f"{self.cells(innies)} {gap} {self.cells(outies)} outside"


class ManyInnies(InniesAndOuties):
    name, grade, depth = "three or four innies and outies", HARD, 2.95
    fewest, most = 3, 4


class OneInnie(InniesAndOuties):
    name, grade, depth = "one innie or outie", EASY, 0.2
    fewest, most = 1, 1


TACTICS = OneInnie, InniesAndOuties, ManyInnies
