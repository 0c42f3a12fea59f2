"""Finds which clues of a setter's own puzzle are needed, for `mend` and `thin`."""

from collections.abc import Sequence

from ..basics.options import GRADES
from ..board.board import Board, Site
from ..reasoning.coach import Coach, coach_of
from ..reasoning.ladder import aim_at
from ..reasoning.tactics.tactic import EXPERT
from ..rules.clues import Clued
from .thinning import Clues, Thinner, spare_sites


def showing(coach: Coach[Board], changes: Clues) -> Coach[Board]:
    return coach_of(coach.puzzle.with_changes(changes), coach.solver, coach.run)


def needed_clues(
    coach: Coach[Board], instead: Clues, strength: int, groups: Sequence[Sequence[Site]] = ()
) -> list[Site]:
    """Drop each clue in turn, for what stands instead, if the grade stays within a strength.

    Returns those left. The puzzle has one answer. Clues go one at a time, or in these `groups`.
    """
    puzzle, sites, (true,) = coach.puzzle, list(instead), coach.answers()
    if not groups and (own := coach.needed(true, sites, strength)) is not None:
        return own
    groups = groups or list(zip(sites))
    if not can_switch(puzzle, instead):
        return sifted(coach, instead, strength, groups) if is_within(coach, strength) else sites
    thinner = Thinner(puzzle, true, groups, coach.run.check)
    kept, aim = list(range(len(groups))), aim_at(puzzle.family, strength)
    kept = thinner.needed(kept) if thinner.is_easy else kept
    for group in kept if strength else ():
        if thinner.is_enough(fewer := [each for each in kept if each != group], aim):
            kept = fewer
    return [site for group in kept for site in groups[group]]


def can_switch(puzzle: Board, instead: Clues) -> bool:
    """Whether a board without these clues is just its model with their constraints off."""
    family = puzzle.family
    return (
        all(isinstance(rule, Clued) for rule in family.bound_rules if rule.spare(puzzle))
        and instead.items() <= spare_sites(puzzle).items()
        and family.answer.size(puzzle.with_changes(instead)) == family.answer.size(puzzle)
    )


def is_within(coach: Coach[Board], strength: int) -> bool:
    true, *others = coach.answers()
    return not others and (strength == EXPERT or GRADES.index(coach.grade_with(true)) <= strength)


def sifted(
    coach: Coach[Board], instead: Clues, strength: int, groups: Sequence[Sequence[Site]]
) -> list[Site]:
    """Where clues cannot be switched off, each try is a board of its own."""
    dropped: Clues = {}

    def sift(some: Sequence[Sequence[Site]]) -> None:
        more = dropped | {site: instead[site] for group in some for site in group}
        if is_within(showing(coach, more), strength):
            dropped.update(more)
        elif len(some) > 1:
            sift(some[: len(some) // 2])
            sift(some[len(some) // 2 :])

    sift(groups)
    return [site for site in instead if site not in dropped]
