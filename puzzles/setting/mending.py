"""Finds few clues to add, from those that a puzzle's rules can read off its answers.

It starts from every clue of one answer, and drops all that it can. Then some of those left are
taken out. If that lets in few answers, they are listed, and fewer clues are sought that single one
out; where that was done for all the clues at once, no fewer would do. If it lets in many, it moves
to an answer whose clues tell much, such as a 0 or a 9 in a Mosaic.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import count
from math import dist, isinf
from typing import NamedTuple

from ...solvers.engine import TAKEN
from ...solvers.engine.solver import Solver
from ...solvers.errors import OutOfBudget
from ...solvers.jobs import checked_solutions, up_to
from ...solvers.lowering.lower import lowered
from ...solvers.model.model import tagged
from ...solvers.problem import Problem, Solution
from ...solvers.states import Status
from ..basics.chance import Chance
from ..basics.options import GRADES, strength_of
from ..board.board import Board, Site
from ..board.places import Place
from ..reasoning.coach import Coach, Ungraded
from ..reasoning.ladder import top_of
from ..reasoning.logic import Logic
from ..reasoning.tactics.tactic import EXPERT
from .sifting import needed_clues, showing
from .thinning import Clues, clue_at, every_clue

# Answers are listed up to so many clues in all; and for a part of the clues, a share of that.
MOST_CLUES_LISTED, PARTS_SHARE = 400_000, 20
MOST_TAKEN_OUT, FIRST_EFFORT, TURNS_WITH_NO_CLOCK = 5, 20_000, 200
# A change to an answer flips a few of the variables that are nearest to one left open.
MOST_CHANGES, MOST_FLIPS, NEAR = 2000, 3, 12
# In conflicts.
SHORT_TRY = 50


class Mended(NamedTuple):
    puzzle: Problem
    added: Sequence[Place]
    # Whether it is proved that no fewer would do.
    is_fewest: bool
    # Whether what stood at those places was changed, and nothing added.
    is_changed: bool = False


class Mender:
    def __init__(self, coach: Coach[Board], difficulty: str | None, aim: set[int] | None) -> None:
        """`aim` has the true variables of an answer to keep near."""
        self.coach, self.puzzle, self.family = coach, coach.puzzle, coach.family
        self.tick, self.aim, self.chance = coach.run.check, aim, Chance("", "mend")
        self.wanted = None if difficulty is None else strength_of(difficulty)
        self.strength = EXPERT if self.wanted is None else self.wanted
        # The best so far: at the grade that is wanted, and failing that an easier one.
        self.found: dict[bool, Clues] = {}
        # No fewer clues than this will do.
        self.least = int(len(coach.answers()) > 1 or coach.verdict().word != difficulty)

    @property
    def clues(self) -> Clues:
        return self.found[max(self.found)]

    @property
    def is_fewest(self) -> bool:
        return True in self.found and len(self.clues) <= self.least

    def best(self) -> Mended:
        try:
            self.search()
        except OutOfBudget:
            if not self.found:
                raise
        added = [site.place for site in self.clues]
        return Mended(self.puzzle.with_changes(self.clues), added, self.is_fewest or not added)

    def search(self) -> None:
        first = self.first_serving()
        most = max(MOST_CLUES_LISTED // (len(first) + 1), 2 * PARTS_SHARE)
        # Easy logic is the quickest to ask, so the time limit seldom leaves every clue standing.
        for strength in sorted({0, self.strength}):
            first = self.strip(first, (), strength)
        if self.aim is None:
            self.refill({})
        listing = self.listing({}, most) if self.aim is None else None
        for turn in range(TURNS_WITH_NO_CLOCK) if isinf(self.coach.run.deadline) else count():
            if self.is_fewest or not self.clues:
                return
            if listing and turn.bit_count() < 2:
                self.narrow(listing, {}, len(self.clues), FIRST_EFFORT << turn.bit_length())
            elif self.aim is None and turn % 6:
                self.replace_some(most // PARTS_SHARE)
            else:
                answer = showing(self.coach, self.clues).first_solutions[0]
                last = [site for site in self.clues if self.chance.below(4)]
                self.strip(self.offered(answer), self.chance.shuffled(last), self.strength)

    # Answers

    def offered(self, solution: Solution) -> Clues:
        """The clues that an answer gives, but for those that stand."""
        every = every_clue(self.puzzle, solution).items()
        return {site: clue for site, clue in every if clue_at(self.puzzle, site) != clue}

    def solutions(self, clues: Clues, most: int) -> list[Solution]:
        return list(up_to(most, self.puzzle.with_changes(clues), self.coach.solver, self.coach.run))

    def first_serving(self) -> Clues:
        """Every clue of an answer that they single out, within the grade."""
        for solution in self.candidates():
            clues: Clues = {}
            # A rival that has all of an answer's clues, and more, has the better chance.
            while len(more := self.offered(solution)) > len(clues):
                solution = max(self.solutions(clues := more, 8), key=lambda s: len(self.offered(s)))
            if self.keep(clues):
                return clues
        goal = "" if self.wanted is None else f" that is {GRADES[self.wanted]}"
        raise Ungraded(Status.MULTIPLE, f"no clues that could be added leave one answer{goal}")

    def candidates(self) -> Iterator[Solution]:
        """An answer is changed where its clues leave it open, for as long as that helps.

        Then comes every one, which proves that none will do.
        """
        model = self.family.model(self.puzzle, self.tick)
        flat, variables = lowered(model, TAKEN), range(1, model.shown + 1)
        true = self.coach.answers()[0] if self.aim is None else self.aim
        flips, stuck = list[int](), list[int]()
        for _ in range(MOST_CHANGES if len(self.coach.first_solutions) > 1 else 1):
            wishes = [v if v in true else -v for v in variables]
            wishes = [-wishes[v - 1] for v in flips] + self.chance.shuffled(wishes)
            other = set(Solver(flat, self.tick).first_with(wishes) or ())
            solution = self.family.solution(self.puzzle, model, other)
            left = self.left_open(self.puzzle.with_changes(self.offered(solution)), other)
            if not stuck or len(left) < len(stuck):
                yield solution
            if not stuck or len(left) <= len(stuck):
                true, stuck = other, left or list(variables)
            centre = model.places(stuck[self.chance.below(len(stuck))])[0]
            near = sorted(variables, key=lambda v: dist(model.places(v)[0], centre))  # noqa: B023
            flips = self.chance.shuffled(near[:NEAR])[: 1 + self.chance.below(MOST_FLIPS)]
        self.coach.run.limit = None
        yield from checked_solutions(self.puzzle, self.coach.solver, self.coach.run)

    def left_open(self, puzzle: Board, true: set[int]) -> list[int]:
        """The variables that logic of the grade does not settle."""
        if self.strength < EXPERT:
            (logic := Logic(puzzle, true, self.tick)).close(top_of(self.family, self.strength))
            return list(logic.deducer.open_variables())
        model = lowered(self.family.model(puzzle, self.tick), TAKEN)
        forced = set(map(abs, Solver(model, self.tick).forced(SHORT_TRY) or ()))
        return [v for v in range(1, model.shown + 1) if v not in forced]

    # Fewer clues

    def keep(self, clues: Clues) -> bool:
        """Whether they leave one answer, within the grade."""
        if len(answers := (coach := showing(self.coach, clues)).answers()) > 1:
            return False
        strength = EXPERT if self.wanted is None else GRADES.index(coach.grade_with(answers[0]))
        is_wanted = strength == self.strength
        if strength <= self.strength and len(clues) <= len(self.found.get(is_wanted, clues)):
            self.found[is_wanted] = clues
        return strength <= self.strength

    def strip(self, clues: Clues, last: Iterable[Site], strength: int) -> Clues:
        """Drop all that can be spared, in a random order, but for some that go last."""
        late = dict.fromkeys(site for site in last if site in clues)
        order = [*self.chance.shuffled([site for site in clues if site not in late]), *late]
        instead = {site: clue_at(self.puzzle, site) for site in order}
        needed = needed_clues(showing(self.coach, clues), instead, strength)
        self.keep(fewer := {site: clues[site] for site in needed})
        return fewer

    def replace_some(self, most_listed: int) -> None:
        centre = self.chance.shuffled(list(self.clues))[0].place
        near = sorted(self.clues, key=lambda site: dist(site.place, centre))
        taken = min(2 + self.chance.below(MOST_TAKEN_OUT - 1), len(near))
        rest = {site: self.clues[site] for site in near[taken:]}
        if listing := self.listing(rest, most_listed):
            self.narrow(listing, rest, taken, FIRST_EFFORT)
        else:
            self.refill(rest)

    @cached_property
    def scopes(self) -> dict[Place, set[int]]:
        """The variables that the clue at each place speaks of, going by one answer's."""
        full = self.puzzle.with_changes(clues := self.offered(self.coach.first_solutions[0]))
        model, scopes = (
            self.family.model(full, self.tick),
            {site.place: set[int]() for site in clues},
        )
        rules = {rule.name for rule in self.family.bound_rules if rule.spare(full)}
        for _, places, begin, end in tagged(model, rules, ()):
            for place in filter(scopes.__contains__, places):
                scopes[place].update(*map(model.variables_of, range(begin, end)))
        return scopes

    def refill(self, rest: Clues) -> None:
        """Start again from an answer in which the most open scopes are all one way."""
        model = self.family.model(self.puzzle.with_changes(rest), self.tick)
        solver, chosen = Solver(lowered(model, TAKEN), self.tick), list[Place]()
        loose = set(range(1, model.shown + 1)).difference(map(abs, solver.forced(SHORT_TRY) or ()))
        region = {place for place, scope in self.scopes.items() if not loose.isdisjoint(scope)}
        waiting = self.chance.shuffled(sorted(region))
        while waiting:
            waiting = [place for place in waiting if not loose.isdisjoint(self.scopes[place])]
            waiting.sort(key=lambda place: len(loose & self.scopes[place]))
            while waiting:
                scope = loose & self.scopes[place := waiting.pop()]
                ways = ([sign * v for v in scope] for sign in self.chance.shuffled((1, -1)))
                if literals := next((way for way in ways if solver.allows(way, SHORT_TRY)), None):
                    solver.fix(literals)
                    loose.difference_update(map(abs, solver.forced(SHORT_TRY) or ()))
                    chosen.append(place)
                    break
        solver.allows(())
        true = solver.true_variables(model.shown)
        every = self.offered(self.family.solution(self.puzzle, model, true))
        near = rest | {site: clue for site, clue in every.items() if site.place in region}
        if clues := next(filter(self.keep, (near, every)), None):
            last = [site for place in reversed(chosen) for site in clues if site.place == place]
            self.strip(clues, [*last, *rest], self.strength)

    def listing(self, clues: Clues, most: int) -> "Listing | None":
        """None if these clues leave more answers than so many."""
        if len(solutions := self.solutions(clues, most + 1)) > most:
            return None
        return Listing(map(self.offered, solutions), self.tick, self.wanted is not None)

    def narrow(self, listing: "Listing", rest: Clues, than: int, effort: int) -> None:
        """Look for fewer clues than so many, to go with the rest."""
        listing.effort = effort
        for size in range(0 if rest else self.least, than + (True not in self.found)):
            for clues in listing.singling(size):
                listing.effort -= FIRST_EFFORT // 20
                if self.keep(rest | clues) and True in self.found:
                    if len(self.found[True]) <= len(rest) + size:
                        return
            if listing.effort <= 0:
                return
            if not rest and size == self.least:
                self.least += 1


Clue = tuple[Site, object]


def closest(rivals: int, choices: Sequence[tuple[int, Clue]]) -> int:
    """One of the rivals that the fewest clues oust."""
    once = twice = thrice = often = 0
    for holders, _ in choices:
        ousted = rivals & ~holders
        often |= thrice & ousted
        thrice |= twice & ousted
        twice |= once & ousted
        once |= ousted
    fewest = rivals & ~once or once & ~twice or twice & ~thrice or thrice & ~often or rivals
    return fewest & -fewest


class Listing:
    """All of a puzzle's answers, and for each clue those that have it, as the bits of a number."""

    def __init__(self, answers: Iterable[Clues], tick: Callable[[], None], is_graded: bool) -> None:
        """With no grade to meet, clues that the same answers have are as good as each other."""
        self.tick, self.effort, self.size = tick, 0, 0
        holders: dict[Clue, int] = {}
        for clues in answers:
            tick()
            for clue in clues.items():
                holders[clue] = holders.get(clue, 0) | 1 << self.size
            self.size += 1
        self.choices = [(bits, clue) for clue, bits in holders.items()]
        if not is_graded:
            self.choices = list(dict(self.choices).items())
        self.choices.sort(key=lambda choice: choice[0].bit_count())

    def singling(self, size: int) -> Iterator[Clues]:
        """Each set of so many clues that just one answer has, for as long as `effort` lasts."""
        everyone = (1 << self.size) - 1
        for at in range(self.size):
            choices = [choice for choice in self.choices if choice[0] >> at & 1]
            yield from self.ousting(everyone ^ 1 << at, choices, size)
            if self.effort <= 0:
                return

    def ousting(self, rivals: int, choices: list[tuple[int, Clue]], size: int) -> Iterator[Clues]:
        """Some clue must oust the closest rival. With none left, any will do, to ease the grade."""
        self.effort -= 1
        self.tick()
        if not size:
            yield from () if rivals else ({},)
            return
        first = rivals if size == 1 else closest(rivals, choices)
        others = [choice for choice in choices if choice[0] & first]
        ousters = [choice for choice in choices if not choice[0] & first]
        for at, (holders, (site, clue)) in enumerate(ousters):
            if self.effort <= 0:
                return
            for more in self.ousting(rivals & holders, ousters[at + 1 :] + others, size - 1):
                yield {site: clue} | more
