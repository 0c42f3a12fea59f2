"""Makes a puzzle whose clues stand at just the places that a setter chose.

A few clues at a time are taken off, an answer to the rest is drawn, and all are read off that one.
"""

from dataclasses import dataclass, replace
from math import dist
from typing import Self

from ...solvers.engine import TAKEN
from ...solvers.engine.solver import Solver
from ...solvers.errors import InputError
from ...solvers.interface import Backend
from ...solvers.lowering.lower import lowered
from ...solvers.run import Run
from ..basics.chance import Chance
from ..basics.options import GRADES
from ..board.board import Board, Picture, Site
from ..board.entry import Entry
from ..board.places import Cell
from ..board.rule import Rule
from ..board.tokens import UNTOLD
from ..family import Family
from ..reasoning.coach import coach_of
from ..reasoning.ladder import aim_at
from .making import Maker, Request
from .pictures import load_picture
from .revising import Reviser
from .sketching import SketchMaker
from .thinning import every_clue, spare_sites

MOST_TAKEN_OFF, NEARBY, CONFLICTS = 3, 14, 2000
STARTS, PATIENCE, FILLING_TRIES = 12, 1500, 600


@dataclass(frozen=True)
class Patterned:
    """`frame` has a ``?`` or nothing at the `sites`, and `puzzle` what an answer gives there."""

    frame: Board
    sites: tuple[Site, ...]
    run: Run
    puzzle: Board
    true: set[int]
    # The sites at which this answer gives no clue.
    lacking: tuple[Site, ...]
    is_local = asks_each = False

    def redrawn(self, kept: Board, free: list[int], chance: Chance) -> Self | None:
        """The free variables are drawn at random, and the others stay as far as they can."""
        family = self.frame.family
        model = family.model(kept, self.run.check)
        wishes = [v if chance.below(2) else -v for v in chance.shuffled(free)]
        others = chance.shuffled(sorted(set(range(1, model.shown + 1)).difference(free)))
        wishes += [v if v in self.true else -v for v in others]
        solver = Solver(lowered(model, TAKEN), self.run.check)
        if (true := solver.first_with(wishes, CONFLICTS, CONFLICTS)) is None:
            return None
        answer = family.solution(kept, model, true)
        every = every_clue(kept, answer)
        puzzle = self.frame.with_changes({at: every[at] for at in self.sites if at in every})
        lacking = tuple(site for site in self.sites if site not in every)
        if next(family.misprints(puzzle), None) or family.checker(puzzle)(answer)[1]:
            return None
        true_now = family.variables_in(puzzle, answer)
        return replace(self, puzzle=puzzle, true=true_now, lacking=lacking)

    def changed(self, near: Cell, chance: Chance) -> Self | None:
        sites = sorted(self.sites, key=lambda site: dist(site.place, near))[:NEARBY]
        off = chance.shuffled(sites)[: 1 + chance.below(MOST_TAKEN_OFF)]
        kept = self.puzzle.with_changes(
            {at: self.frame.clues_of(at.layer).get(at.place) for at in off}
        )
        answer, centres = kept.family.answer, [near, *(site.place for site in off)]
        free = [
            v
            for v in range(1, answer.size(kept) + 1)
            if any(dist(answer.places(kept, v)[0], at) < 1.5 for at in centres)
        ]
        other = self.redrawn(kept, free, chance)
        is_new = other and other.puzzle != self.puzzle and len(other.lacking) <= len(self.lacking)
        return other if is_new else None

    def eased(self, stuck: list[Cell], chance: Chance) -> None:
        return None


def pattern_in(path: str, family: Family, size: tuple[int, int] | None) -> Picture:
    layer = next(iter(family.layout.grids), None)
    rules = (rule for rule in family.bound_rules if type(rule).spare is not Rule.spare)
    if not (layer and any(rule.layer in (None, layer) for rule in rules)) or family.layout.listed:
        raise InputError(
            f"--pattern needs clues that may stand in any cell, which {family.name} lacks"
        )
    pattern = load_picture(path, None)
    if size and size != (own := (len(pattern[0]), len(pattern))):
        raise InputError(f"{path}: the pattern is {own[0]}x{own[1]}, and --size says otherwise")
    return pattern


def frame_for(maker: Maker, request: Request, cells: list[Cell], chance: Chance, run: Run) -> Board:
    """A first drawing's rooms and margins. A clue that needs a cell of its own gets one."""
    family = maker.family
    if not isinstance(maker, SketchMaker):
        return family.blank(request.width, request.height)
    drawn = maker.begun(request, chance, run, []).puzzle  # type: ignore[arg-type]
    layer = family.layout.grids[0].name
    spare = {site: left for site, left in spare_sites(drawn).items() if site.layer == layer}
    left = next(iter(spare.values()), None)
    cleared = drawn.clues_of(layer) if left else [site.place for site in spare]
    untold = UNTOLD if family.layout.grids[0].knows(UNTOLD) else None
    frame = dict.fromkeys(cleared) | dict.fromkeys(cells, left or untold)
    return drawn.with_changes({Site(layer, cell): clue for cell, clue in frame.items()})


def patterned(maker: Maker, request: Request, seed: str, solver: Backend, run: Run) -> Entry:
    """With no grade asked for, the grade is whatever comes of it."""
    family, chance, pattern = maker.family, Chance(seed, f"{request.kind} pattern"), request.pattern
    cells = marked_cells(pattern or ())
    sites = tuple(Site(family.layout.grids[0].name, cell) for cell in cells)
    grade = dict(request.given).get("difficulty")
    aim = aim_at(family, GRADES.index(str(grade or "hard")))
    reviser = Reviser(aim, request.width * request.height, chance, run)
    for _ in range(STARTS):
        frame = frame_for(maker, request, cells, chance, run)
        every = list(range(1, family.answer.size(frame) + 1))
        draft = Patterned(frame, sites, run, frame, set(), sites).redrawn(frame, every, chance)
        for _ in range(FILLING_TRIES):
            if draft and draft.lacking:
                draft = draft.changed(chance.shuffled(draft.lacking)[0].place, chance) or draft
        draft = reviser.finished(draft, PATIENCE) if draft and not draft.lacking else None
        draft = reviser.hardened(draft, PATIENCE) if draft and grade else draft
        if draft:
            word, answer, is_only = coach_of(draft.puzzle, solver, run).verdict()
            if is_only and grade in (None, word):
                return Entry(puzzle=draft.puzzle, seed=seed, difficulty=word, solution=answer)
    wanted = f"{grade or ''} {family.name} puzzle".strip()
    raise InputError(
        f"no {wanted} with clues at just those {len(cells)} places turned up; mark more, or others"
    )


def marked_cells(pattern: Picture) -> list[Cell]:
    return [(r, c) for r, row in enumerate(pattern) for c, mark in enumerate(row) if mark == "#"]
