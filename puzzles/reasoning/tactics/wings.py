"""One of a few cells holds a number, so whatever sees them all does not: wings and short chains."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from ...basics.plain_text import listed
from .bits import as_bits, members
from .houses import DigitTactic, House, candidates_in, places_in
from .tactic import HARD, Finding

MOST_LINKS = 3


class XYWing(DigitTactic):
    """A pivot sees two cells of two candidates each, and leaves one of them their shared number."""

    name, grade, depth = "XY-wing", HARD, 3.5
    # The candidates of the pivot. With three, it may have the shared number itself.
    size = 2

    def findings(self) -> Iterator[Finding]:
        candidates, places = self.scene.now(candidates_in), self.scene.now(places_in)
        blank = int(self.answer.blanks)
        pairs = as_bits(n for n, own in enumerate(candidates) if own.bit_count() == 2)
        for pivot, own in enumerate(candidates):
            if own.bit_count() != self.size or own & blank:
                continue
            near = members(self.estate.peers[pivot] & pairs)
            wings = [n for n in near if (candidates[n] & own).bit_count() == self.size - 1]
            for one, other in combinations(wings, 2):
                shared = candidates[one] & candidates[other]
                if shared.bit_count() == 1 and candidates[one] ^ candidates[other] == own & ~shared:
                    ends = 1 << one | 1 << other | (1 << pivot if own & shared else 0)
                    if others := self.estate.seeing(ends) & places[members(shared)[0]]:
                        yield self.told(pivot, 1 << one | 1 << other, ends, shared, others)

    def told(self, pivot: int, wings: int, ends: int, shared: int, others: int) -> Finding:
        candidates = self.scene.now(candidates_in)
        own, *seen = (
            f"{self.cells(1 << n)}, which is {self.numbers(candidates[n], 'or')}"
            for n in (pivot, *members(wings))
        )
        either = f"{self.cells(ends, 'or')} is {self.numbers(shared)}"
        why = f"{own}, sees {seen[0]}, and {seen[1]}, and whichever it is, {either}; so"
        links = *self.estate.links(1 << pivot, wings), *self.estate.links(ends, others)
        tags = *self.cell_tags(wings | 1 << pivot), *dict.fromkeys(links)
        return Finding(tags, self.removed(others, shared), why)


class XYZWing(XYWing):
    name, depth, size = "XYZ-wing", 3.6, 3


class Link(NamedTuple):
    """A house's only two places for a number."""

    house: House
    first: int
    last: int


class XChain(DigitTactic):
    """The last place of each link sees the first of the next, so one end has the number."""

    name, grade, depth = "X-chain", HARD, 4.2

    def findings(self) -> Iterator[Finding]:
        for length in range(2, MOST_LINKS + 1):
            found = [
                self.told(chain, turn, others)
                for turn, everywhere in enumerate(self.scene.now(places_in))
                for chain, others in self.chains(everywhere, length)
            ]
            if found:
                return iter(found)
        return iter(())

    def chains(self, everywhere: int, length: int) -> Iterator[tuple[list[Link], int]]:
        """Those of one number that rule it out somewhere, each with those cells."""
        peers, links = self.estate.peers, dict[tuple[int, ...], Link]()
        for house in self.estate.full:
            if (own := house.bits & everywhere).bit_count() == 2:
                for ends in (members(own), members(own)[::-1]):
                    links.setdefault(ends, Link(house, *ends))
        chains = [([link], 1 << link.first | 1 << link.last) for link in links.values()]
        for _ in range(length - 1):
            chains = [
                ([*chain, link], used | 1 << link.first | 1 << link.last)
                for chain, used in chains
                for link in links.values()
                if (peers[chain[-1].last] & ~used) >> link.first & 1 and not used >> link.last & 1
            ]
        for chain, _ in chains:
            first, last = chain[0].first, chain[-1].last
            if first < last and (others := peers[first] & peers[last] & everywhere):
                yield chain, others

    def told(self, chain: list[Link], turn: int, others: int) -> Finding:
        number, ends = self.numbers(1 << turn), 1 << chain[0].first | 1 << chain[-1].last
        pairs = [
            f"{self.cells(1 << first)} or {self.cells(1 << last)} in {self.called(house)}"
            for house, first, last in chain
        ]
        joints = [(1 << a.last, 1 << b.first) for a, b in zip(chain, chain[1:], strict=False)]
        apart = listed([f"{self.cells(a)} sees {self.cells(b)}" for a, b in joints])
        why = (
            f"{number} is at {', at '.join(pairs[:-1])}, and at {pairs[-1]}, where {apart}, "
            f"which leaves it at {self.cells(ends, 'or')}; so"
        )
        links = (tag for a, b in (*joints, (ends, others)) for tag in self.estate.links(a, b))
        tags = tuple(dict.fromkeys([*(link.house.tag for link in chain), *links]))
        return Finding(tags, self.removed(others, 1 << turn), why, toil=-others.bit_count())


TACTICS = XYWing, XYZWing, XChain
