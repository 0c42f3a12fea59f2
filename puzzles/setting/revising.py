"""Changes a draft until its puzzle has an exact grade. What a seed means rests on all of it.

First it is changed where logic is stuck, until the logic of the grade finishes it. Then it is
changed anywhere, keeping that so, until weaker logic no longer does. For expert, a search stands in
for that logic.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, Protocol, Self, TypeVar

from ...solvers.engine.solver import Solver
from ...solvers.model.model import Model
from ...solvers.run import Run
from ..basics.chance import Chance
from ..board.board import GridPuzzle
from ..board.places import Cell, distance
from ..reasoning.ladder import Aim
from ..reasoning.logic import Logic

# A large board is changed in several places at once, one for so many cells, and this far apart.
CELLS_A_SITE, SITES_APART = 70, 7
HARDENING_TRIES, NEARBY_TRIES = 200, 25
# A search for a second answer that takes longer is taken to have found one.
RIVAL_CONFLICTS = 20_000


class Draft(Protocol):
    """A puzzle, and the variables that hold in an answer to it: a sketch, or a path board."""

    # Whether a change has effects only near itself.
    is_local: bool
    # Whether a search is asked about each open variable, and not just once for a second answer.
    asks_each: bool

    @property
    def puzzle(self) -> GridPuzzle: ...

    @property
    def true(self) -> set[int]: ...

    def changed(self, near: Cell, chance: Chance) -> Self | None:
        """Another draft that differs near a cell, or None if this try fails."""

    def eased(self, stuck: list[Cell], chance: Chance) -> Self | None:
        """A draft that logic is sure to get further with, for one that can tell how."""


D = TypeVar("D", bound=Draft)


class Places:
    """The first place of each of some variables. Of most drafts, only their number is asked."""

    def __init__(self, model: Model, variables: list[int]) -> None:
        self.model, self.variables = model, variables

    def __len__(self) -> int:
        return len(self.variables)

    @cached_property
    def cells(self) -> list[Cell]:
        return [self.model.places(variable)[0] for variable in self.variables]


class Reading(NamedTuple):
    # The cells that the grade's logic leaves open; and if none, whether weaker logic leaves any.
    stuck: Places
    is_hard: bool
    # Where the weaker logic gets a hold, and how easily: by its hardest tactic; and then for each
    # stage, strongest first, by the share of all that is open that the engine could settle at once.
    holds: Places
    ease: tuple[float, ...]


class Reviser:
    def __init__(self, aim: Aim, cells: int, chance: Chance, run: Run) -> None:
        self.aim, self.cells, self.chance, self.run = aim, cells, chance, run
        self.reads = 0
        self.last: tuple[Draft, Reading] | None = None

    def graded(self, first: D) -> D | None:
        draft = self.finished(first)
        return self.hardened(draft, HARDENING_TRIES) if draft else None

    def read(self, draft: Draft, measuring: bool = False) -> Reading:
        """Tactics are slow, so where suppositions may finish a draft, they are kept for the end."""
        self.run.check()
        if self.last and self.last[0] is draft and not measuring:
            return self.last[1]
        self.reads += 1
        aim, logic = self.aim, Logic(draft.puzzle, draft.true, self.run.check)
        deducer, model = logic.deducer, logic.model
        is_rough = any(rung.supposing for rung in logic.ladder[: aim.enough + 1])
        has_tactics = aim.has_tactics and any(rung.tactic for rung in logic.ladder)
        is_hard, holds, ease = True, list[int](), tuple[float, ...]()
        reach = logic.follow if is_rough else logic.sweep if aim.is_swept else logic.climb
        for number, top in enumerate(aim.stages, 1):
            if measuring and number <= len(aim.weaker):
                moves = logic.moves(top) if deducer.open_count else []
                holds = moves or holds
                ease = (len(moves) / deducer.open_count if deducer.open_count else 2.0, *ease)
            left = reach(top)
            if number == len(aim.weaker):
                is_hard, crux = bool(left), logic.crux
                before = deducer.push(()) if aim.is_swept else 0
        unsettled = set(deducer.open_variables())
        if aim.is_swept and is_hard and not unsettled:
            deducer.pop(before)
            is_hard = bool(logic.close(aim.weaker[-1]))
        if aim.searches and unsettled:
            unsettled = self.unforced(draft, model.copy(self.run.check), unsettled)
        if is_rough and is_hard and aim.weaker and not unsettled and has_tactics:
            logic = logic if aim.searches else Logic(draft.puzzle, draft.true, self.run.check)
            is_hard, crux = bool(logic.climb(aim.weaker[-1])), logic.crux
        if aim.weaker:
            holds = list(map(abs, crux.literals)) or holds
            ease = (-crux.rung, -crux.rarity, *ease)
        stuck, cells = (Places(model, some) for some in (sorted(unsettled), holds))
        self.last = draft, Reading(stuck, is_hard, cells, ease)
        return self.last[1]

    def unforced(self, draft: Draft, model: Model, left: set[int]) -> set[int]:
        """Of the variables that logic left open, those that a search leaves open too."""
        true = draft.true
        if not draft.asks_each:
            model.clause([-v if v in true else v for v in sorted(left)], "other")
        search = Solver(model, self.run.check)
        search.fix([v if v in true else -v for v in range(1, model.shown + 1) if v not in left])
        if draft.asks_each:
            return left.difference(map(abs, search.forced(-1) or ()))
        return set() if search.allows((), RIVAL_CONFLICTS) is False else left

    def finished(self, draft: D, patience: int = 0) -> D | None:
        """Now and then a change that does harm is kept, to get out of a corner."""
        reading, idle = self.read(draft), 0
        least = len(reading.stuck)
        while reading.stuck:
            if (idle := idle + 1) > (patience or 400 + 2 * self.cells):
                return None
            eased = draft.eased(reading.stuck.cells, self.chance)
            other = eased or self.stirred(draft, reading, idle)
            if other is not draft:
                after = self.read(other)
                slack = self.chance.below(7) if idle % 20 == 0 else 0
                if len(after.stuck) <= len(reading.stuck) + slack:
                    draft, reading = other, after
            if len(reading.stuck) < least:
                least, idle = len(reading.stuck), 0
        return draft

    def stirred(self, draft: D, reading: Reading, idle: int) -> D:
        """Of several changes far apart, only those are kept that did no harm around them."""
        most = self.cells // CELLS_A_SITE if draft.is_local else 1
        sites = self.sites(reading.stuck.cells, most)
        if idle > NEARBY_TRIES:
            sites = [self.around(site, draft) for site in sites]
        if len(sites) == 1:
            return draft.changed(sites[0], self.chance) or draft
        seeds = {site: self.chance.octets(8).hex() for site in sites}

        def with_changes(at: Sequence[Cell]) -> D:
            changed = draft
            for site in at:
                changed = changed.changed(site, Chance(seeds[site], "change")) or changed
            return changed

        gain, after = dict.fromkeys(sites, 0), self.read(every := with_changes(sites)).stuck.cells
        for cells, sign in (
            (set(reading.stuck.cells).difference(after), 1),
            (set(after).difference(reading.stuck.cells), -1),
        ):
            for cell in cells:
                gain[min(sites, key=lambda site: distance(site, cell))] += sign  # noqa: B023
        kept = [site for site in sites if gain[site] >= 0]
        return every if kept == sites else with_changes(kept)

    def around(self, cell: Cell, draft: Draft) -> Cell:
        """What pins a patch that will not give way may lie just outside it."""
        r, c = (at + self.chance.below(5) - 2 for at in cell)
        return min(max(r, 0), draft.puzzle.height - 1), min(max(c, 0), draft.puzzle.width - 1)

    def sites(self, stuck: list[Cell], most: int) -> list[Cell]:
        """Stuck cells, those at the edge of a stuck patch the likelier."""
        patch, chosen = set(stuck), list[Cell]()
        for _ in range(max(1, 3 * most - 2)):
            for _ in range(3):
                r, c = cell = stuck[self.chance.below(len(stuck))]
                if not patch.issuperset(((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))):
                    break
            if len(chosen) < max(most, 1) and all(
                distance(cell, other) >= SITES_APART for other in chosen
            ):
                chosen.append(cell)
        return chosen

    def hardened(self, draft: D, tries: int) -> D | None:
        """Wears away the places at which weaker logic gets a hold."""
        if not (reading := self.read(draft)).is_hard and tries:
            reading = self.read(draft, measuring=True)
        idle = 0
        while not reading.is_hard:
            if (idle := idle + 1) > tries:
                return None
            near = self.chance.below(draft.puzzle.height), self.chance.below(draft.puzzle.width)
            if reading.holds and self.chance.below(4):
                near = reading.holds.cells[self.chance.below(len(reading.holds))]
            if (other := draft.changed(near, self.chance)) is None:
                continue
            after = self.read(other, measuring=True)
            if not after.stuck and (after.is_hard or after.ease <= reading.ease):
                idle = idle if after.ease == reading.ease else 0
                draft, reading = other, after
        return draft
