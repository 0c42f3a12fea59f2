"""What every way to meet one clue shares. A way is left out only if it breaks a rule outright."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from ....solvers.model.constraints import Tag
from ...basics.plain_text import in_turn, listed
from .tactic import Finding, Scanning

S = TypeVar("S")
Way = Sequence[int]
# A rule that is cited at more places than this is said in general.
MOST_PLACES = 2


class Ways(Scanning[S]):
    """Write ``sites``, ``own`` and ``ways``."""

    is_local = False
    # No one keeps more ways than this in mind.
    most_ways = 8

    def own(self, site: S) -> tuple[Tag, ...]:
        """The rules by which one of its ways must hold."""
        raise NotImplementedError

    def ways(self, site: S) -> Iterable[Way]:
        """As literals. Those that go against what is known are passed over."""
        raise NotImplementedError

    def assumed(self) -> tuple[Tag, ...]:
        """Rules that its ways rest on too, and that go without saying."""
        return ()

    def asked(self, site: S) -> str:
        return ", and ".join(self.family.words(self.puzzle, tag) for tag in self.own(site))

    def spelt(self, site: S, way: Way) -> str:
        """One way in a few words, if it has any, such as "at (1, 2)"."""
        return ""

    def at(self, site: S) -> Iterator[Finding]:
        scene, shared = self.scene, None
        fitting, barred = list[Way](), list[Way]()
        for way in self.ways(site) if all(map(scene.is_on, self.own(site))) else ():
            if (outcome := scene.deducer.outcome(way)) is None:
                barred.append(way)
                continue
            fitting.append(way)
            shared = outcome if shared is None else shared & outcome
            if not shared or len(fitting) > self.most_ways:
                return
        # What the ways themselves share comes first, as the rest mostly follows from that.
        own = shared and shared.intersection(*fitting)
        if literals := [v for v in own or shared or () if abs(v) <= scene.model.shown]:
            yield self.told(site, fitting, barred, sorted(literals, key=abs))

    def told(self, site: S, fitting: list[Way], barred: list[Way], literals: list[int]) -> Finding:
        own, grounds = self.own(site), self.scene.deducer.grounds
        # Only a way that would let some of them fail needs a reason why it is out.
        barred = [way for way in barred if not set(way).issuperset(literals)]
        against = self.cited([n for way in barred for n in grounds(way, ())], own)
        behind = self.cited([n for way in fitting for n in grounds(way, literals)], own)
        spelt = [self.spelt(site, way) for way in fitting]
        ways = f"one of {len(fitting)} ways" if fitting[1:] else "just one way"
        ways += f" ({listed(spelt, 'or')})" if all(spelt) and not spelt[4:] else ""
        given = f", given that {self.said(against)}" if against else ""
        each = "so" if not fitting[1:] else "either way," if not fitting[2:] else "in all of them,"
        why = f"{self.asked(site)}, in {ways}{given}; {each}"
        fresh = [tag for tag in behind if tag not in against]
        closing = f", as {self.said(fresh)}" if fresh and self.said(fresh) not in given else ""
        tags = tuple(dict.fromkeys([*own, *self.assumed(), *against, *behind]))
        return Finding(tags, tuple(literals), why, closing, toil=len(fitting) + len(tags))

    def cited(self, numbers: list[int], own: Sequence[Tag]) -> list[Tag]:
        """A rule that needs no thought, and is used at many places, is cited whole."""
        tags = [tag for tag in self.scene.model.cited(dict.fromkeys(numbers)) if tag not in own]
        times = Counter(tag.rule for tag in tags)

        def is_whole(tag: Tag) -> bool:
            rule = self.family.rule_of(tag)
            is_plain = rule and not rule.layer and rule.is_trivial(tag, -1)
            return bool(is_plain and times[tag.rule] > MOST_PLACES)

        whole = {tag.rule for tag in tags if is_whole(tag) or not tag.places}
        return list(dict.fromkeys(Tag(tag.rule) if tag.rule in whole else tag for tag in tags))

    def said(self, tags: Sequence[Tag]) -> str:
        times, clauses = Counter(tag.rule for tag in tags), []
        for tag in tags:
            rule = self.family.rule_of(tag)
            if rule and (times[tag.rule] > MOST_PLACES or rule.is_trivial(tag, -1)):
                clauses.append(rule.in_general(tag.rule))
            else:
                clauses.append(self.family.words(self.puzzle, tag))
        return in_turn(list(dict.fromkeys(filter(None, clauses))))
