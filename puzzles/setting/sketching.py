"""The one generator: draw an answer, derive its clues, and drop clues while the grade holds.

Where logic is stuck with every clue, or a genre has none to drop, the reviser has the sketch drawn
again there. What a seed means rests on all of it.
"""

import os
from collections.abc import Container
from dataclasses import replace
from typing import Any

from ...solvers.engine import TAKEN
from ...solvers.engine.solver import Solver
from ...solvers.errors import BackendError, InputError, OutOfBudget
from ...solvers.interface import Backend
from ...solvers.jobs import first_two
from ...solvers.lowering.lower import lowered
from ...solvers.problem import Solution
from ...solvers.registry import own_backend
from ...solvers.run import Run
from ..basics.chance import Chance
from ..basics.options import GRADES, PICTURE_OPTIONS
from ..board.board import Board, Picture, Site
from ..board.entry import Entry
from ..board.places import Place
from ..board.symmetry import images
from ..family import Family
from ..reasoning.ladder import Aim, aim_at, ladder_of
from ..reasoning.logic import grade_of
from ..reasoning.tactics.tactic import HARD
from .drawings.sketch import Sketch
from .making import Maker, Point, Shape, SketchRequest, chosen_style, parse_size, refuse
from .revising import Reviser
from .seeking import Seeker
from .sparing import spared
from .thinning import Thinner

USUAL_STARTS, ORDERS_TRIED, SWEPT_ORDERS = 60, 4, 20
# For so many starts, a puzzle must have as many clues and rooms as print does.
CHOOSY_STARTS = 40
# A rare technique turns up sooner with no symmetry.
RARE_STARTS = 2
# A small board may have no puzzle of a grade, so the sketches that are tried have a limit too.
MOST_READS = 15_000
TRIAL_SECONDS = 10


class SketchMaker(Maker):
    def __init__(self, family: Family, sketch: type[Sketch]) -> None:
        self.family, self.sketch, self.size = family, sketch, sketch.size
        self.has_one_size = sketch.has_one_size

    def request(self, shape: Shape | None, difficulty: str | None, **options: Any) -> SketchRequest:
        sketch, name = self.sketch, self.family.name
        picture = picture_for(shape, options) if PICTURE_OPTIONS[0] in sketch.options else None
        width, height = (
            (len(picture[0]), len(picture)) if picture else sketch.shape_for(shape, options)
        )
        if lacked := self.family.layout.shape_lacked(width, height):
            raise InputError(f"a {name} board {lacked}, and {width}x{height} is not one")
        if min(width, height) < sketch.smallest or width * height > sketch.most_cells:
            limits = f"{sketch.smallest}x{sketch.smallest} to {sketch.most_cells:,} cells"
            raise InputError(f"a generated {name} puzzle is from {limits}, not {width}x{height}")
        symmetry = None if options.get("symmetry") == "none" else options.get("symmetry")
        images(width, height, symmetry)
        usual = (
            "medium" if width * height > sketch.tiny and "medium" in self.family.grades else "easy"
        )
        return SketchRequest(
            kind=name,
            width=width,
            height=height,
            difficulty=difficulty or (None if picture else usual),
            picture=picture,
            symmetry=symmetry,
            own=options,
        )

    def doubt(self) -> str | None:
        """Nothing but a trial tells whether an outside family's rules suit its drawing."""
        if not self.family.is_outside:
            return None
        try:
            request, solver = self.request(None, None), own_backend("propagation")
            self.make(request, "trial", Chance("trial", "trial"), solver, Run(TRIAL_SECONDS))
        except OutOfBudget:
            return f"it made no puzzle in {TRIAL_SECONDS} seconds"
        except Exception as error:  # A family's own code may raise anything.
            return str(error) or type(error).__name__
        return None

    def ungraded(self, point: Point, seed: str) -> Board | None:
        if not self.sketch.style:
            return None
        style, size = self.sketch.style
        if not chosen_style(point, [style]):
            return None
        request = self.request(parse_size(point.get("size", size)), None, style=style)
        return self.begun(request, Chance(seed, f"{style} rooms"), Run(), []).puzzle

    def begun(
        self, request: SketchRequest, chance: Chance, run: Run, complaints: list[str]
    ) -> Sketch:
        """A first draw that obeys all the rules."""
        for _ in range(self.sketch.first_tries):
            sketch = self.sketch(self.family, request, chance, run)
            sketch.complaints = complaints
            if sketch.begin():
                return sketch
        cause = f"; of the last that was drawn, {complaints[-1]}" if complaints else ""
        raise InputError(f"no {request.size} {request.kind} board with an answer turned up{cause}")

    def make(
        self, request: SketchRequest, seed: str, chance: Chance, solver: Backend, run: Run
    ) -> Entry:
        aim = request.aim or aim_at(self.family, GRADES.index(request.difficulty or "hard"))
        if request.difficulty == "medium" and not (request.aim or self.family.added):
            aim = aim._replace(is_swept=self.sketch.sweeps)
        reviser = Reviser(aim, request.width * request.height, chance, run)
        usual = request = replace(request, is_for_print=True)
        if "symmetry" not in request.own:
            usual = replace(request, symmetry=self.sketch.symmetry)
        complaints: list[str] = []
        usual_starts = RARE_STARTS if request.aim else USUAL_STARTS
        for start in range(self.sketch.most_starts):
            first = self.begun(usual if start < usual_starts else request, chance, run, complaints)
            is_choosy = start < CHOOSY_STARTS and not (request.aim or request.plenty != 1)
            if is_choosy and first.strays():
                continue
            sketch = graded(first, reviser)
            if sketch and not (is_choosy and sketch.strays(True)) and sketch.is_as_asked():
                return entry_for(sketch, seed, solver)
            if start >= first.fewest_starts and reviser.reads > MOST_READS:
                break
        advice = "try a larger size or another difficulty"
        advice += ", or no symmetry" if request.symmetry else ""
        wanted = f"{request.difficulty} {request.size} {request.kind} puzzle{self.sketch.lacking}"
        raise InputError(f"no {wanted} turned up; {advice}")


def graded(first: Sketch, reviser: Reviser) -> Sketch | None:
    """A sketch whose puzzle has just the grade, if this one leads to any."""
    if not (groups := clue_groups(first)):
        sketch = roughed_out(first, reviser)
        sketch = sketch and reviser.finished(sketch)
        if sketch and first.request.difficulty:
            sketch = reviser.hardened(spared(sketch, reviser), first.hardening_tries)
        return sketch if sketch is first or (sketch and sketch.is_sound()) else None
    sketch, aim = first, reviser.aim
    thinner = Thinner(sketch.puzzle, sketch.true, groups, sketch.run.check, aim.is_swept)
    if not thinner.is_easy and thinner.left_open(range(len(groups)), aim.stages[1:], is_rough=True):
        if not (sketch := reviser.finished(first)) or not sketch.is_sound():
            return None
        groups = clue_groups(sketch)
        thinner = Thinner(sketch.puzzle, sketch.true, groups, sketch.run.check, aim.is_swept)
    ranks, spare = ranks_of(sketch, groups), sketch.spare(sketch.puzzle)
    share = sketch.share * sketch.request.plenty
    usual = int(share * len(sketch.cells) * len(groups) / max(len(spare), 1))
    blocks = {layer.name for layer in sketch.family.layout.listed}
    listed = {number for number, group in enumerate(groups) if group[0].layer in blocks}
    for turn in range(SWEPT_ORDERS if aim.is_swept else ORDERS_TRIED):
        order = sorted(reviser.chance.shuffled(range(len(groups))), key=ranks.__getitem__)
        if sketch.request.aim:
            kept = Seeker(thinner, aim, reviser.chance).found(order, usual)
        elif aim.is_swept and turn:
            kept = thinner.swept(order, aim.enough, len(order))
            kept = kept if thinner.left_open(kept, aim.weaker[1:]) else None
        else:
            kept = thinned(thinner, order, aim, usual, listed)
        if kept is not None:
            gone = (site for group in set(order).difference(kept) for site in groups[group])
            sketch.puzzle = sketch.puzzle.with_changes({site: spare[site] for site in gone})
            # A clue that is switched off is not quite one that is gone, so the grade is checked.
            grade = sketch.request.difficulty if aim.weaker and not sketch.request.aim else None
            is_graded = not grade or grade_of(sketch.puzzle, sketch.true, sketch.run.check) == grade
            return sketch if is_graded else None
    return None


def roughed_out(first: Sketch, reviser: Reviser) -> Sketch | None:
    """Tactics are slow, so a draft for them is first made one that suppositions finish.

    If that is too easy for a hard tactic, it is then made one that they cannot.
    """
    ladder, enough = ladder_of(first.family), reviser.aim.enough
    rungs = ladder[: enough + 1]
    is_quick = reviser.aim.is_swept or any(rung.supposing for rung in rungs)
    if is_quick or not any(rung.tactic for rung in rungs):
        return first
    stages = 0, *(number for number, rung in enumerate(ladder) if rung.supposing)

    def by_engine(aim: Aim) -> Reviser:
        return Reviser(aim, reviser.cells, reviser.chance, reviser.run)

    draft = by_engine(Aim(stages[-1:])).finished(first)
    if draft and rungs[-1].grade >= HARD and not reviser.read(draft).is_hard:
        return by_engine(Aim(stages, searches=True, has_tactics=False)).graded(draft)
    return draft


def clue_groups(sketch: Sketch) -> list[tuple[Site, ...]]:
    """The clues that are dropped together, as images of each other."""
    sites = sketch.spare(sketch.puzzle)
    if not sketch.request.symmetry:
        return list(zip(sites))
    groups: dict[tuple[str, Place], list[Site]] = {}
    for site in sites:
        groups.setdefault(min(site, (site.layer, sketch.image(site.place))), []).append(site)
    return list(map(tuple, map(sorted, groups.values())))


def ranks_of(sketch: Sketch, groups: list[tuple[Site, ...]]) -> list[tuple[int, bool]]:
    """Of clues that the sketch ranks alike, givens go first."""
    sketch.clues = sketch.puzzle.clues
    givens = {
        rule.layer.name for rule in sketch.family.bound_rules if rule.is_evident and rule.layer
    }
    return [max([(sketch.rank(at), layer not in givens) for layer, at in some]) for some in groups]


def picture_for(shape: Shape | None, options: dict[str, Any]) -> Picture | None:
    given = {
        option.name: options[option.name] for option in PICTURE_OPTIONS if option.name in options
    }
    if "picture" not in given:
        refuse("goes with --picture", **given)
        return None
    from .pictures import load_picture

    given.pop("exact", None)
    return load_picture(os.fspath(given.pop("picture")), shape, **given)


def entry_for(sketch: Sketch, seed: str, solver: Backend) -> Entry:
    """With a picture and no grade asked for, the grade is whatever comes of it."""
    puzzle, request, answer = sketch.puzzle, sketch.request, proved(sketch, solver)
    grade = request.difficulty or grade_of(puzzle, sketch.true, sketch.run.check)
    wanted = puzzle.family.variables_in(puzzle, request.picture) if request.picture else sketch.true
    changed = tuple(puzzle.cells[variable - 1] for variable in sorted(wanted ^ sketch.true))
    if changed and request.own.get("exact"):
        advice = "leave out --exact, or try another size or difficulty"
        raise InputError(f"logic of that grade does not lead to just this picture; {advice}")
    return Entry(puzzle=puzzle, seed=seed, difficulty=grade, solution=answer, changed=changed)


def proved(sketch: Sketch, solver: Backend) -> Solution:
    """The one answer. The backend is blamed only if our own engine disagrees with it."""
    puzzle, run = sketch.puzzle, sketch.run
    if len(answers := first_two(puzzle, solver, run)) == 1:
        return answers[0]
    engine = Solver(lowered(puzzle.family.model(puzzle, run.check), TAKEN), run.check)
    if (found := sum(bool(engine.advance()) for _ in range(2))) == 1:
        raise BackendError(f"{solver.label} denies that a puzzle solved by logic is unique")
    cause = (
        "a technique does not follow from its rules, or a missing clue tells something"
        if found
        else "its constraints rule out an answer that its checks pass"
    )
    raise InputError(f"{puzzle.kind} cannot be generated: {cause}; try `gridwright test`")


def thinned(
    thinner: Thinner, order: list[int], aim: Aim, usual: int, late: Container[int] = ()
) -> list[int] | None:
    """The groups that leave a puzzle in need of just the logic aimed at, if this order has any.

    Easy logic is far the quickest, so it drops what it can first, but for the `late` groups, on
    which harder logic is to lean. No more are dropped than leave the `usual` number, unless the
    grade needs it.
    """
    kept = [group for group in order if aim.weaker and group in late]
    if not thinner.is_easy:
        kept = order
    else:
        early = [group for group in order if group not in kept]
        kept = thinner.needed(early, kept, is_keen=bool(aim.weaker[1:])) + kept
    spare, weaker = [group for group in reversed(order) if group not in kept], aim.weaker[1:]
    if not weaker:
        kept = kept + spare[: max(usual - len(kept), 0)]
    if not aim.weaker:
        return kept
    if aim.is_swept:
        kept = thinner.swept(kept, aim.enough, max(len(kept) - usual, 1))
        return kept if thinner.left_open(kept, weaker) else None
    for group in kept:
        if thinner.is_enough(fewer := [each for each in kept if each != group], aim, is_rough=True):
            kept = fewer
            if len(kept) <= usual and thinner.left_open(kept, weaker):
                return kept
    return kept if thinner.left_open(kept, weaker) else None
