"""How much work a puzzle is for a person, from a model of one who solves it. It knows no genre.

Finding the next move costs more than making it (Pelánek, Difficulty Rating of Sudoku Puzzles,
2014). The model's solver takes whichever open move catches its eye first, and looks for longer the
fewer and the less plain they are. A seed with `--effort` rests on all of this.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from heapq import heappop, heappush
from math import log
from random import Random
from typing import NamedTuple

from ...solvers.engine.deducer import Deducer
from ..basics.chance import Chance
from ..board.board import Puzzle
from .ladder import SEARCH_DEPTH
from .logic import Logic
from .spotting import HIDDEN, Move, Spotter
from .tactics.tactic import EASY

# No one scans more places than this for one move.
IN_VIEW = 100
# Walks are averaged until there are so many, or they have looked at so many variables in all.
MOST_WALKS, MOST_LOOKED_AT = 48, 40_000
# On a large board, one hunt serves an impasse for every so many open places.
PLACES_A_HUNT = 300
# The ease of a step by a tactic that is easy.
PLAIN = 0.3
# The depth of a step by a rule of the whole board, such as that no loop closes early.
FAR_DEPTH = 2.0


class Scan(NamedTuple):
    """The search for one move."""

    places: int
    # The ease of all the moves that were open, added up.
    ease: float
    # That of its rung on the ladder of techniques.
    depth: float = 0


class Pace(NamedTuple):
    """In seconds. benchmarks/effort.py fits the first three to people's times at Sudoku."""

    marking: float = 2.8
    scanning: float = 0.85
    # The ease at which a move turns up in the end, however well it is hidden.
    luck: float = 0.36
    # What it takes to think of a technique of depth 1, where its steps are as rare as can be.
    pondering: float = 150

    def seconds(self, scan: Scan) -> float:
        thought: float = scan.depth**1.5
        search = self.scanning * scan.places + self.pondering * self.luck * thought
        return self.marking + search / (scan.ease + self.luck)


def effort_of(puzzle: Puzzle, true: set[int], tick: Callable[[], None]) -> int:
    """For a puzzle whose only answer has these variables."""
    seconds = Pace().seconds
    totals = [sum(map(seconds, scans)) for scans in walks(puzzle, true, tick)]
    return round(sum(totals) / len(totals))


def effort_of_trying(moves: int, halvings: float) -> int:
    """For a puzzle that is won by play: its moves, and again for each halving of its chance."""
    return round(Pace().marking * moves * (1 + halvings))


def walks(puzzle: Puzzle, true: set[int], tick: Callable[[], None]) -> Iterator[list[Scan]]:
    """Several ways through a puzzle, the same ones every time."""
    scout = Scout(Logic(puzzle, true, tick), true)
    board, model = scout.logic.board, scout.logic.model
    spotter = Spotter(puzzle.family, model)
    for seed in range(min(MOST_WALKS, 1 + MOST_LOOKED_AT // (model.shown or 1))):
        walk = Walk(spotter, board.deducer(true, tick), scout, Random(seed).random)
        with suppress(Strayed):
            yield list(walk.scans(tick))
        scout.is_done = True
        if not walk.has_chosen:
            return


class Strayed(Exception):
    """A walk is stuck where the first one never was, which is rare. It does not count."""


class Hunt(NamedTuple):
    """The steps that are open where single constraints are stuck, in the order they are tried."""

    steps: list[tuple[int, ...]]
    ease: float
    depth: float


class Scout:
    """Walks are stuck at the same points, so only the first has to look for a way on."""

    def __init__(self, logic: Logic, true: set[int]) -> None:
        self.logic, self.true, self.hunts = logic, true, dict[int, Hunt]()
        self.known: set[int] = set()
        self.is_done = False
        # What the advanced constraints have given, which a walk does without.
        self.keen: set[int] = set()

    def hunt(self, known: set[int], far: set[int]) -> Hunt:
        if (key := hash(frozenset(known))) not in self.hunts:
            if self.is_done:
                raise Strayed
            self.logic.deducer.settle(list(known - self.known))
            self.known = set(known)
            self.follow()
            self.hunts[key] = found = self.simplest(far)
            found.steps[:] = Chance("", "hunt").shuffled(sorted(found.steps))
        return self.hunts[key]

    def follow(self) -> None:
        deducer = self.logic.deducer
        self.keen.update(literal for literal, _ in deducer.direct() + deducer.relayed())
        self.keen -= self.known

    def simplest(self, far: set[int]) -> Hunt:
        logic, deducer = self.logic, self.logic.deducer
        for number, rung in enumerate(logic.ladder):
            found = logic.findings(number)
            steps = [each.literals for each in found if far.isdisjoint(each.literals)]
            if far and rung.depth > FAR_DEPTH:
                break
            if rung.is_keen:
                if deducer.sharpen():
                    self.follow()
                steps = self.right(map(abs, self.keen))
            elif rung.supposing:
                steps = self.right(deducer.moves(rung.supposing))
            if steps:
                return Hunt(steps, PLAIN if rung.grade == EASY else HIDDEN, rung.depth)
        if far:
            return Hunt([(literal,) for literal in far], HIDDEN, FAR_DEPTH)
        variables = deducer.open_variables()
        return Hunt(self.right(self.true.intersection(variables) or variables), 0, SEARCH_DEPTH)

    def right(self, variables: Iterable[int]) -> list[tuple[int, ...]]:
        return [(v if v in self.true else -v,) for v in variables]


class Walk:
    """Each open move is noticed after a random wait, which is shorter the easier it is."""

    def __init__(
        self, spotter: Spotter, deducer: Deducer, scout: Scout, random: Callable[[], float]
    ) -> None:
        self.spotter, self.deducer, self.scout, self.random = spotter, deducer, scout, random
        self.known: set[int] = set()
        # Whether chance has had any part in it.
        self.has_chosen = False
        # How many variables are open at each place, and at how many places any is.
        self.open_at = list(spotter.variables_at)
        self.places = len(self.open_at)
        self.open: dict[Move, set[int]] = {}
        self.moves_to: dict[int, list[Move]] = {}
        # What a rule of the whole board gives, which is sought only when nothing nearer is open.
        self.far: set[int] = set()
        self.alarms: list[tuple[float, Move]] = []
        self.ease = self.now = 0.0
        self.hunt, self.impasses_left = Hunt([], 0, 0), 0

    def scans(self, tick: Callable[[], None]) -> Iterator[Scan]:
        self.note(self.deducer.direct())
        while self.deducer.open_count:
            tick()
            if self.open:
                self.now, move = heappop(self.alarms)
                if move in self.open:
                    self.has_chosen = self.has_chosen or len(self.open) > 1
                    yield Scan(min(self.places, IN_VIEW), self.ease)
                    self.note(self.settle(list(self.open[move])))
            elif found := [each for each in self.deducer.relayed() if each[0] not in self.far]:
                self.note(found)
            elif ends := [v for v in sorted(self.far) if self.spotter.is_only_exit(v, self.known)]:
                yield Scan(min(self.places, IN_VIEW), len(ends))
                self.note(self.settle(ends[:1]))
            else:
                yield self.impasse()

    def settle(self, literals: Sequence[int]) -> list[tuple[int, list[int]]]:
        """Returns what then follows."""
        open_at, place_of = self.open_at, self.spotter.place_of
        self.known.update(literals)
        self.far.difference_update(literals)
        for literal in literals:
            open_at[place := place_of[abs(literal)]] -= 1
            self.places -= not open_at[place]
            for move in self.moves_to.pop(literal, ()):
                self.open[move].remove(literal)
                if not self.open[move]:
                    del self.open[move]
                    self.ease = self.ease - move.ease if self.open else 0.0
        self.deducer.settle(literals)
        return self.deducer.direct()

    def note(self, found: Iterable[tuple[int, list[int]]]) -> None:
        """Settle all that needs no thought, and then list the moves."""
        spotter, waiting = self.spotter, list[tuple[int, Move]]()
        while found:
            moves = [(literal, spotter.move(literal, numbers)) for literal, numbers in found]
            self.far.update(literal for literal, move in moves if move and move.is_far)
            waiting += [(literal, move) for literal, move in moves if move and not move.is_far]
            found = self.settle([literal for literal, move in moves if not move])
        fresh = {
            (each, literal)
            for literal, move in waiting
            if literal not in self.known
            for each in (move, *spotter.other_ways(literal, self.known))
        }
        for move, literal in sorted(fresh):
            if move not in self.open:
                self.open[move], self.ease = set(), self.ease + move.ease
                heappush(self.alarms, (self.now - log(1 - self.random()) / move.ease, move))
            if literal not in self.open[move]:
                self.open[move].add(literal)
                self.moves_to.setdefault(literal, []).append(move)

    def impasse(self) -> Scan:
        """Steps are tried until one gets somewhere: it opens a move, or settles a place."""
        steps = [step for step in self.hunt.steps if not self.known.issuperset(step)]
        if not steps or not self.impasses_left:
            self.hunt = self.scout.hunt(self.known, self.far)
            steps, self.impasses_left = self.hunt.steps, 1 + self.places // PLACES_A_HUNT
        self.impasses_left -= 1
        places, tried = self.places, 0
        for step in steps:
            if self.open or self.places != places:
                break
            if literals := [literal for literal in step if literal not in self.known]:
                self.note(self.settle(literals))
                tried += 1
        return Scan(min(places, IN_VIEW), self.hunt.ease * len(steps) / tried, self.hunt.depth)
