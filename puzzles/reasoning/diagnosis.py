"""Says why a puzzle has no solution."""

from contextlib import suppress
from math import inf
from typing import NamedTuple

from ...solvers.engine import TAKEN
from ...solvers.engine.questions import Questions
from ...solvers.errors import BackendError, OutOfBudget
from ...solvers.interface import Backend
from ...solvers.jobs import first_solution
from ...solvers.lowering.lower import lowered
from ...solvers.model.constraints import Place, Tag
from ...solvers.problem import Problem
from ...solvers.registry import find_backend, own_backend
from ...solvers.run import Run
from ..basics.plain_text import plural
from ..family import Family, family_of

DIAGNOSIS_SECONDS, IMPROVING_SECONDS = 3.0, 0.5
MOST_CLUES_NAMED, MOST_RULES_NAMED = 40, 12
MOST_SUSPECTS = 4
# More clues than this hardly ever break one rule outright.
MOST_CLUES_BY_A_RULE = 4


class Diagnosis(NamedTuple):
    reason: str
    # Those of the clues or rules that clash.
    places: tuple[Place, ...] = ()


def why_unsolvable(
    puzzle: Problem, backend: str | Backend = "auto", seconds_left: float = inf
) -> str:
    return diagnosis_of(puzzle, backend, seconds_left).reason


def diagnosis_of(puzzle: Problem, backend: str | Backend, seconds_left: float) -> Diagnosis:
    """The reason that a backend found no solution. Each reason given is proved here afresh."""
    run, family = Run(max(0, min(seconds_left, DIAGNOSIS_SECONDS))), family_of(puzzle)
    label = find_backend(backend).label
    try:
        if reason := family.obstacle(puzzle, run):
            return Diagnosis(str(reason))
        if first_solution(puzzle, own_backend("propagation"), run) is not None:
            raise BackendError(f"{label} says that there is no solution, but there is one")
        return Diagnosis(family.answer.stuck) if family.answer.stuck else clash_of(puzzle, run)
    except OutOfBudget:
        lacking = "no short reason was found in time"
        return Diagnosis(f"{label} ruled out every possibility, and {lacking}")


def clash_of(puzzle: Problem, run: Run) -> Diagnosis:
    """The clues that clash. The standing rules go without saying, unless one alone is broken."""
    family = family_of(puzzle)
    questions = Questions(lowered(family.model(puzzle, run.check), TAKEN), run.check)
    clues = [tag for tag in questions.guards if is_of_a_clue(family, tag)]
    standing = [tag for tag in questions.guards if not is_of_a_clue(family, tag)]
    clash = smallest_clash(questions, clues, standing, run)
    tags = clash or smallest_clash(questions, standing, [], run)
    names = [family.words(puzzle, tag) for tag in tags]
    places = tuple(dict.fromkeys(place for tag in tags for place in tag.places))
    if not clash:
        return Diagnosis(clashing("rules", names, MOST_RULES_NAMED), places)
    reason = clashing("clues", names, MOST_CLUES_NAMED)
    with suppress(OutOfBudget):
        if len(clash) <= MOST_CLUES_BY_A_RULE:
            rules = smallest_clash(questions, standing, clash, run)
            rules = [tag for tag in rules if not is_tacit(family, tag)]
            if len(rules) == 1:
                names.append(family.words(puzzle, rules[0]))
                return Diagnosis(clashing("rules", names, MOST_RULES_NAMED), places)
        # A clue that is in every clash is the likeliest misprint.
        every = dict.fromkeys([*standing, *clues])
        alone = [tag for tag in clash if questions.clash(t for t in every if t != tag) is None]
        if 0 < len(alone) <= min(MOST_SUSPECTS, len(clash) - 1):
            which = "any one of these" if alone[1:] else "this one"
            suspects = "; ".join(family.words(puzzle, tag) for tag in alone)
            reason += f". All else can be met without {which}: {suspects}"
    return Diagnosis(reason, places)


def is_tacit(family: Family, tag: Tag) -> bool:
    rule = family.rule_of(tag)
    return bool(rule and tag.rule in rule.tacit)


def is_of_a_clue(family: Family, tag: Tag) -> bool:
    rule = family.rule_of(tag)
    return bool(rule and rule.layer and tag.places) and not is_tacit(family, tag)


def smallest_clash(questions: Questions, tags: list[Tag], held: list[Tag], run: Run) -> list[Tag]:
    """Tags that clash beside those `held`, with none to spare: the fewest that a hunt finds."""
    guards = [questions.guards[tag] for tag in held]
    best, deadline = questions.pared(questions.clash(tags, guards) or [], guards), run.deadline
    run.deadline = min(deadline, Run(IMPROVING_SECONDS).deadline)
    with suppress(OutOfBudget):
        while fewer := questions.smaller(tags, best, guards, 2000):
            best = fewer
    run.deadline = deadline
    return best


def clashing(noun: str, names: list[str], most: int) -> str:
    if len(names) == 1:
        return f"this {noun.removesuffix('s')} cannot be met: {names[0]}"
    more = [plural(len(names) - most, "other")] if len(names) > most else []
    return f"these {noun} clash, and cannot all be met: {'; '.join([*names[:most], *more])}"
