"""Finds the clues that a puzzle needs, on one model in which each clue can be switched off.

What is kept is just what dropping each in turn would keep, so it depends on the order alone.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from ...solvers.engine.deducer import DIRECT
from ...solvers.engine.solver import Solver
from ...solvers.problem import Solution
from ..board.board import Board, Site, kept
from ..board.places import Place
from ..board.rule import Rule
from ..family import Family
from ..reasoning.deducing import taught_model
from ..reasoning.ladder import Aim, top_of
from ..reasoning.logic import Logic
from ..reasoning.tactics.tactic import EASY

# What is to stand at some sites; None for nothing.
Clues = dict[Site, object]
# In conflicts.
QUICK_LOOK = 20
# What a clue would settle in so many rounds is near it.
NEAR_ROUNDS = 2


def has_loose_clues(family: Family) -> bool:
    """Whether some rule has clues that a setter may add or drop."""
    return any(type(rule).spare is not Rule.spare for rule in family.bound_rules)


def sited(
    puzzle: Board, rule: Rule, clues: Mapping[Place, object]
) -> Iterator[tuple[Site, object]]:
    """The clues of a rule with no layer of its own stand in the first that has their places."""
    for place, clue in clues.items():
        if rule.layer:
            yield Site(rule.layer.name, place), clue
        else:
            layers = puzzle.family.layout.places(puzzle.width, puzzle.height)
            yield Site(next(name for name in layers if place in layers[name]), place), clue


@kept
def spare_sites(puzzle: Board) -> Clues:
    """Each clue that a setter could drop, with what would stand in its place."""
    rules = puzzle.family.bound_rules
    return dict(each for rule in rules for each in sited(puzzle, rule, rule.spare(puzzle)))


def every_clue(puzzle: Board, solution: Solution) -> Clues:
    """All that could stand on the board, for one of its solutions."""
    rules, values = puzzle.family.bound_rules, puzzle.family.answer.read(puzzle, solution)[1]
    return dict(each for rule in rules for each in sited(puzzle, rule, rule.clues(puzzle, values)))


def clue_at(puzzle: Board, site: Site) -> object:
    return puzzle.clues_of(site.layer).get(site.place)


def at_places(switches: Mapping[Site, int], rule: Rule) -> dict[Place, int]:
    """Those of one rule's clues."""
    own = rule.layer and rule.layer.name
    return {place: switch for (layer, place), switch in switches.items() if own in (None, layer)}


def clue_switches(puzzle: Board, of_clue: Mapping[Site, int]) -> dict[str, dict[Place, int]]:
    """By the name of each rule whose constraints go with those clues."""
    family = puzzle.family
    # That a clue's cell is unshaded goes with the clue, unless something is left of it.
    vanish = None in spare_sites(puzzle).values()
    layers = {site.layer for site in of_clue} & {layer.name for layer in family.layout.listed}
    rules = [
        rule
        for rule in family.bound_rules
        if rule.spare(puzzle)
        or (rule.is_evident and vanish)
        or (rule.layer and rule.layer.name in layers)
    ]
    return {name: at_places(of_clue, rule) for rule in rules for name in (rule.name, *rule.teaches)}


class Thinner:
    """Clues go in groups, each of which is a number from 0. Other clues always stay."""

    def __init__(
        self,
        puzzle: Board,
        true: set[int],
        groups: Sequence[Sequence[Site]],
        tick: Callable[[], None],
        is_swept: bool = False,
    ) -> None:
        self.is_swept = is_swept
        self.puzzle, self.true, self.tick, family = puzzle, true, tick, puzzle.family
        self.model = model = taught_model(puzzle, tick)
        self.switches = list(model.helpers(len(groups)))
        of_clue = {at: on for on, some in zip(self.switches, groups, strict=True) for at in some}
        switches = clue_switches(puzzle, of_clue)
        self.logic, self.easy = Logic(puzzle, true, tick, model, switches), top_of(family, EASY)
        board, self.deducer = self.logic.board, self.logic.deducer
        self.guards, self.keen = board.guards, [board.keen] if board.keen else []
        self.logic.close(0)
        self.setbacks, self.helpful = -12, list[int]()

    def left_open(
        self, groups: Iterable[int], stages: Sequence[int], is_rough: bool = False
    ) -> int:
        """How many variables the ladder cannot settle with just these, up to each rung in turn.

        If `is_rough`, suppositions do without the tactics, which seldom add to them and are slow;
        and if it `is_swept`, other rungs do with the tactics' sweeps.
        """
        before = self.push(groups)
        for top in stages:
            self.logic.follow(top)
        top = max(stages, default=self.easy)
        if is_rough and self.is_swept:
            self.logic.sweep(top)
        elif not (is_rough and self.logic.ladder[top].supposing):
            self.logic.close(top)
        left: int = self.deducer.open_count
        self.deducer.pop(before)
        return left

    @cached_property
    def is_easy(self) -> bool:
        """With every clue."""
        return not self.left_open(range(len(self.switches)), ())

    def push(self, groups: Iterable[int]) -> int:
        before: int = self.deducer.push(map(self.switches.__getitem__, groups))
        self.logic.follow(0)
        return before

    def needed(
        self, order: Sequence[int], given: Sequence[int] = (), is_keen: bool = False
    ) -> list[int]:
        """Those left when each in turn is dropped, unless easy logic would then be stuck.

        If `is_keen`, the advanced constraints take the place of the easy tactics, which are slower.
        """
        logic, is_keen = self.logic, is_keen and bool(self.easy and self.keen)

        def reach(_: Sequence[int]) -> int:
            if is_keen:
                self.deducer.sharpen()
            return logic.follow(0) if is_keen or not self.easy else logic.close(self.easy)

        return self.halved(order, given, reach, len(order))

    def swept(self, order: Sequence[int], top: int, most: int) -> list[int]:
        """The same by the engine and the sweeps, up to a rung. At `most` so many are dropped."""

        def reach(untried: Sequence[int]) -> int:
            if strength := self.logic.ladder[top].with_supposing:
                return self.supposed(untried, strength)
            return self.logic.follow(top) if untried[1:] else self.logic.sweep(top)

        return self.halved(order, (), reach, most)

    def supposed(self, untried: Sequence[int], strength: int) -> int:
        """Few suppositions lead anywhere. So it tries just those that have helped before, and for
        a single clue those about what that would tell.
        """
        deducer, helpful = self.deducer, self.helpful
        deducer.sharpen()
        deducer.close(DIRECT)
        deducer.close_among(helpful, strength)
        while deducer.open_count and len(untried) == 1:
            near = deducer.led_to(self.switches[untried[0]], NEAR_ROUNDS)
            if not (settled := deducer.close_among(near, strength)):
                break
            helpful = [*dict.fromkeys(helpful + settled)]
            deducer.close_among(helpful, strength)
        if not deducer.open_count:
            self.helpful = helpful
        return deducer.open_count

    def halved(
        self,
        order: Sequence[int],
        given: Sequence[int],
        reach: Callable[[Sequence[int]], int],
        most: int,
    ) -> list[int]:
        """What follows from one half is worked out once for all of the other.

        `reach` leaves so many variables open. It is told which groups are off for now.
        """
        before, kept = self.deducer.push(map(self.switches.__getitem__, given)), list(order)
        if not reach(order):
            kept = kept[most:]
        elif len(order) > 1:
            first, second = kept[: len(kept) // 2], kept[len(kept) // 2 :]
            kept = self.halved(first, second, reach, most)
            most -= len(first) - len(kept)
            kept += self.halved(second, kept, reach, most) if most else second
        self.deducer.pop(before)
        return kept

    @cached_property
    def rival(self) -> Solver:
        """It looks for another answer."""
        model, counts = self.model.copy(self.tick), len(self.model.lows)
        model.clause([-v if v in self.true else v for v in range(1, model.shown + 1)], "other")
        return Solver(model, self.tick, 0, [*self.guards[:counts], 0, *self.guards[counts:]])

    def rival_allows(self, groups: Sequence[int], conflicts: int = -1) -> bool | None:
        switches = [*self.keen, *(self.switches[group] for group in groups)]
        return self.rival.allows(switches, conflicts)

    def is_enough(self, groups: Sequence[int], aim: Aim, is_rough: bool = False) -> bool:
        """Where most clues are needed, a second answer is the quickest way to tell."""
        if aim.searches:
            return not self.rival_allows(groups)
        if self.setbacks > 0 and self.rival_allows(groups, QUICK_LOOK):
            return False
        is_stuck = bool(self.left_open(groups, aim.stages[1:], is_rough))
        self.setbacks += 1 if is_stuck else -3
        return not is_stuck
