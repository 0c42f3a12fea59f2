"""One count against another, and the ways to meet one or two."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product

from ....solvers.model.constraints import Tag
from ...board.board import Board
from ..sweeps.cases import Cases
from .tactic import HARD, Finding, Scanning, Scene
from .tallies import Outlook, Tally, add_tallies, rules_that_count, tallies_of
from .ways import Way, Ways

# A count, and those with a limit that share two places or more with it.
Neighbourhood = tuple[Tally, list[Tally]]


class Overlap(Scanning[Neighbourhood]):
    """One count needs from the places that it shares with another all that the other allows."""

    name, depth = "one count inside another", 1.0
    kinds: tuple[str, ...] = ("overlap of two counts",)

    def sites(self) -> Iterator[tuple[Neighbourhood, Sequence[int]]]:
        tallies, limits = self.scene.always(tallies_of), dict[int, list[int]]()
        for number, tally in enumerate(tallies):
            for variable in tally.variables if tally.high < len(tally.variables) else ():
                limits.setdefault(variable, []).append(number)
        for tally in (tally for tally in tallies if tally.low > 0):
            times = Counter(n for variable in tally.variables for n in limits.get(variable, ()))
            others = [tallies[n] for n in times if times[n] > 1 and tallies[n] is not tally]
            variables = {v for each in (tally, *others) for v in each.variables}
            yield (tally, others), sorted(variables) if others else ()

    def at(self, site: Neighbourhood) -> Iterator[Finding]:
        (tally, others), values = site, self.scene.values
        one = tally.outlook(values)
        for other in others if one.lacking > 0 else ():
            two = other.outlook(values)
            taken, spared = one.undecided - two.undecided, two.undecided - one.undecided
            if (taken or spared) and one.lacking - len(taken) == two.room > 0:
                literals = *sorted(taken), *(-v for v in sorted(spared))
                yield self.told(tally.tag, other.tag, one, two, literals)

    def told(
        self, first: Tag, second: Tag, one: Outlook, two: Outlook, literals: tuple[int, ...]
    ) -> Finding:
        needs, allows = (self.family.words(self.puzzle, tag) for tag in (first, second))
        if one.lacking == two.room:
            why = f"{needs}, and {allows}; the first has no places left outside the second, so"
            return Finding((first, second), literals, why)
        why = (
            f"{needs}, and {allows}; the first lacks {one.lacking}, and the places that they "
            f"share can give it only {two.room}, so"
        )
        return Finding((first, second), literals, why, technique=self.kinds[0], toil=1)


class WaysToCount(Ways[Tally]):
    name, depth = "what every way shares", 1.5

    def sites(self) -> Iterator[tuple[Tally, Sequence[int]]]:
        return ((each, each.variables) for each in self.scene.always(tallies_of) if each.low > 0)

    def own(self, tally: Tally) -> tuple[Tag, ...]:
        return (tally.tag,)

    def ways(self, tally: Tally) -> Iterable[Way]:
        return tally.ways(self.scene.values)

    def spelt(self, tally: Tally, way: Way) -> str:
        return at_places(self.puzzle, way)

    @classmethod
    def sweep(cls, scene: Scene) -> Cases:
        cases = Cases(scene.model.shown, cls.most_ways)
        cases.visit(list(zip(add_tallies(cases, scene, rules_that_count(scene)).values())))
        return cases


class ManyWaysToCount(WaysToCount):
    name, grade, depth, most_ways = "what many ways share", HARD, 3.5, 40


class TwoCounts(Ways[tuple[Tally, Tally]]):
    """Each has few ways, and a way of the one rules out a way of the other."""

    name, grade, depth = "two counts together", HARD, 3.8
    most_each = 3

    def sites(self) -> tuple[()]:
        """Its pairs depend on the board as it stands."""
        return ()

    def findings(self) -> Iterator[Finding]:
        scene, wanting, refusing = self.scene, dict[int, set[int]](), dict[int, set[int]]()
        tallies = [each for each in scene.always(tallies_of) if each.low and scene.is_on(each.tag)]
        for number, tally in enumerate(tallies):
            ways = ((way, scene.deducer.outcome(way)) for way in tally.ways(scene.values))
            outcomes = list(
                islice(((way, found) for way, found in ways if found), self.most_each + 1)
            )
            for way, outcome in outcomes if len(outcomes) <= self.most_each else ():
                refusing.setdefault(number, set()).update(-v for v in outcome if v < 0)
                for variable in (v for v in way if v > 0):
                    wanting.setdefault(variable, set()).add(number)
        pairs = {(a, b) for a in refusing for v in refusing[a] for b in wanting.get(v, ()) if a < b}
        for one, other in sorted(pairs):
            scene.model.tick()
            yield from self.at((tallies[one], tallies[other]))

    def own(self, pair: tuple[Tally, Tally]) -> tuple[Tag, ...]:
        return pair[0].tag, pair[1].tag

    def ways(self, pair: tuple[Tally, Tally]) -> Iterable[Way]:
        for one, other in product(*(tally.ways(self.scene.values) for tally in pair)):
            if len(both := {*one, *other}) == len(set(map(abs, both))):
                yield sorted(both, key=abs)

    def spelt(self, pair: tuple[Tally, Tally], way: Way) -> str:
        return at_places(self.puzzle, way)


def at_places(puzzle: Board, way: Way) -> str:
    chosen = [puzzle.family.answer.called(puzzle, v) for v in way if v > 0]
    return "" if chosen[2:] else f"at {' with '.join(chosen)}"


TACTICS = Overlap, WaysToCount, ManyWaysToCount, TwoCounts
