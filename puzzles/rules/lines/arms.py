"""How a loop passes a mark. Its two arms run from there, each straight as far as the next turn."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import combinations, product

from ....solvers.model.bulk import Counts
from ....solvers.model.constraints import Tag
from ....solvers.model.model import Grouped, Model
from ...answers.drawn import Drawn
from ...basics.plain_text import plural
from ...board.board import Board
from ...board.glyphs import Figure
from ...board.lattice import Lattice
from ...board.layers import Cells
from ...board.places import WAYS, Place, named
from ...board.tokens import Marks
from ..clues import Clued
from ..scopes.flat import at_each_point
from .loops import LineRule
from .pearls import PATTERNS, patterns_in

# The edges of an arm, outwards: as many as matter, or fewer near the border.
Arm = Sequence[int]
OPPOSITES = ("ns", "ew")


def as_far_as(arm: Arm, length: int) -> list[int]:
    return [*arm[:length], *(-edge for edge in arm[length : length + 1])]


@lru_cache(2**10)
def clauses_within(rule: "LoopPasses", *rooms: int) -> Counts:
    """For a mark with so much room up, down, left and right. Its edges count from 1 that way."""
    firsts = range(1, 4 * rule.reach + 1, rule.reach)
    n, s, w, e = (range(first, first + room) for first, room in zip(firsts, rooms, strict=True))
    counts = Counts()
    for arms in (n, s, e), (s, n, w), (e, w, n), (w, e, s):
        for clause in rule.clauses(*arms):
            counts.add_all(clause, 1, len(clause))
    return counts


class LoopPasses(Clued, LineRule):
    """The loop passes each of some marks in a certain way. `OneLoop` is an earlier rule."""

    # How many steps of an arm matter.
    reach: int
    tactics = ("arms",)

    def __init__(self, mark: str, figure: Figure, sentence: str, name: str) -> None:
        super().__init__(sentence, name or figure.word.split()[0])
        self.mark, self.layer = mark, Cells(Marks({mark: figure}))
        self.noun, self.known_as = figure.word, (figure.word, figure.word)

    def fits(self, ways: str, lengths: Sequence[int]) -> bool:
        """Whether two arms will do, given their ways and their lengths."""
        raise NotImplementedError

    def clauses(self, arm: Arm, opposite: Arm, across: Arm) -> list[Sequence[int]]:
        raise NotImplementedError

    def passes(self, lines: Lattice, cell: Place) -> list[list[int]]:
        """Each way to pass a mark, as the literals of its edges."""
        arms, found = {way: lines.run(cell, way, self.reach) for way in WAYS}, []
        for ways in combinations(WAYS, 2):
            unused = [-edge for way in WAYS if way not in ways for edge in arms[way][:1]]
            for lengths in product(*(range(1, len(arms[way]) + 1) for way in ways)):
                if self.fits("".join(ways), lengths):
                    pairs = zip(map(arms.__getitem__, ways), lengths, strict=True)
                    found.append(unused + [v for arm, n in pairs for v in as_far_as(arm, n)])
        return found

    def constrain(self, puzzle: Board, model: Model, lines: Lattice) -> None:
        cells, forms = self.told(puzzle), partial(clauses_within, self)
        counts, ends = at_each_point(lines, cells, self.reach, forms)
        model.extend(counts, self.name, Grouped(list(zip(cells)), ends))

    def tally(self, puzzle: Board, drawn: Drawn, place: Place) -> str | None:
        if len(ways := drawn[place]) != 2:
            return None
        return self.mark if self.fits(ways, drawn.arms(place, self.reach)) else None


class StraightThroughEach(LoopPasses):
    """The loop goes straight through each mark, and on one side turns within so many steps:
    ``StraightThroughEach("w", Figure.WHITE_DISC, turns_within=1)``.
    """

    teaches = {name: pattern.technique for name, pattern in PATTERNS.items()}

    def __init__(
        self, mark: str, figure: Figure, *, turns_within: int, sentence: str = "", name: str = ""
    ) -> None:
        self.soon = "in a cell next to it" if turns_within == 1 else f"within {turns_within} steps"
        usual = f"The loop goes straight through each {figure.word}, and turns {self.soon}"
        super().__init__(mark, figure, sentence or f"{usual}, on one side at least.", name)
        self.reach = turns_within + 1

    def fits(self, ways: str, lengths: Sequence[int]) -> bool:
        return ways in OPPOSITES and min(lengths) < self.reach

    def clauses(self, arm: Arm, opposite: Arm, across: Arm) -> list[Sequence[int]]:
        found: list[Sequence[int]] = [(*arm[:1], *across[:1])]
        if arm:
            found.append((-arm[0], *opposite[:1]))
        if len(arm) == len(opposite) == self.reach:
            found.append([-edge for edge in (*arm, *opposite[1:])])
        return found

    def techniques(self, puzzle: Board, model: Model, lines: Lattice) -> None:
        """Those of Masyu, which speak of its black pearls too."""
        blacks = [rule for rule in puzzle.family.rules_of(TurnsOnEach) if rule.reach == 2]
        colours = {cell: "b" for rule in blacks for cell in rule.told(puzzle)}
        colours |= dict.fromkeys(self.told(puzzle), "w")
        for name, pearls, edge in patterns_in(colours, lines) if self.reach == 2 else ():
            model.clause([-edge], name, *(sorted(pearls) if "-" not in name else pearls))

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.rule in PATTERNS:
            return PATTERNS[tag.rule].words.format(named(tag.places))
        return f"the loop goes straight through {named(tag.places)} and turns {self.soon}"


class TurnsOnEach(LoopPasses):
    """The loop turns on each mark, and on both sides runs straight for at least so many steps:
    ``TurnsOnEach("b", Figure.BLACK_DISC, straight_for=2)``.
    """

    def __init__(
        self, mark: str, figure: Figure, *, straight_for: int, sentence: str = "", name: str = ""
    ) -> None:
        self.straight = f"at least {plural(straight_for, 'straight step')} on each side"
        usual = f"The loop turns on each {figure.word}, with {self.straight}."
        super().__init__(mark, figure, sentence or usual, name)
        self.reach = straight_for

    def fits(self, ways: str, lengths: Sequence[int]) -> bool:
        return ways not in OPPOSITES and min(lengths) >= self.reach

    def clauses(self, arm: Arm, opposite: Arm, across: Arm) -> list[Sequence[int]]:
        """Of two opposite arms, the one says that either is taken, and the other that not both."""
        firsts = (*arm[:1], *opposite[:1])
        is_either = len(firsts) < 2 or firsts[0] > firsts[1]
        found: list[Sequence[int]] = [firsts if is_either else (-firsts[0], -firsts[1])]
        if len(arm) == self.reach:
            found += [(-arm[0], edge) for edge in arm[1:]]
        elif arm:
            found.append((-arm[0],))
        return found

    def words(self, puzzle: Board, tag: Tag) -> str:
        return f"the loop turns on {named(tag.places)} with {self.straight}"
