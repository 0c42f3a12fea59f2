"""The law of steps. PySAT checks each, so our engine is no judge of its own work."""

from collections.abc import Sequence
from contextlib import closing
from itertools import islice

from ...solvers.lowering.lower import lowered
from ...solvers.model.constraints import Tag
from ...solvers.model.model import Model, restricted
from ...solvers.problem import Solution
from ...solvers.registry import own_backend
from ...solvers.run import Run
from ..board.board import Puzzle
from ..reasoning.coach import coach_of
from ..reasoning.deducing import taught_model
from ..reasoning.logic import Logic
from .answers import shown
from .fields import false_fields

FINDINGS_A_TACTIC = 2


def steps_follow(puzzle: Puzzle, answers: set[Solution], run: Run) -> str | None:
    """Each is true in every answer, and follows from the rules it cites and the steps before."""
    if not answers:
        return None
    family, model = puzzle.family, taught_model(puzzle, run.check)
    trues = {answer: family.variables_in(puzzle, answer) for answer in answers}
    coach = coach_of(puzzle, own_backend("propagation"), run)
    numbers, known = cited(model), list[int]()
    for step in coach.deductions(coach.answers()):
        fields = coach.fields(step)
        for answer, true in trues.items():
            if any((literal > 0) != (abs(literal) in true) for literal in step.literals):
                return f"the step\n{step.text}\nis false of {shown(puzzle, answer)}"
            for item in false_fields(puzzle, fields, answer):
                return f"the step\n{step.text}\nhas in its JSON {item}, of {shown(puzzle, answer)}"
        rules = restricted(model, {number for tag in step.tags for number in numbers.get(tag, ())})
        if not (step.literals and step.technique) or can_fail(rules, known, step.literals, run):
            return f"this step does not follow from the rules that it cites:\n{step.text}"
        known += step.literals
    if len(answers) == 1 and len(known) != model.shown:
        return f"the steps settle {len(known):,} of {model.shown:,} variables"
    return None


def tactics_hold(puzzle: Puzzle, answers: set[Solution], run: Run) -> str | None:
    """The same of what each tactic finds, even where a lesson would take a simpler step."""
    trues = {answer: puzzle.family.variables_in(puzzle, answer) for answer in sorted(answers)}
    if not trues:
        return None
    logic = Logic(puzzle, true := next(iter(trues.values())), run.check)
    deducer, numbers = logic.deducer, cited(logic.model)
    while any(rung.tactic for rung in logic.ladder) and logic.follow(0):
        undecided = set(deducer.open_variables())
        known = [
            v if v in true else -v for v in range(1, logic.model.shown + 1) if v not in undecided
        ]
        found = [
            (rung.name, finding)
            for number, rung in enumerate(logic.ladder)
            for finding in islice(logic.findings(number), FINDINGS_A_TACTIC)
        ]
        for name, (tags, literals, why, *_) in found:
            for answer, holding in trues.items():
                if any((literal > 0) != (abs(literal) in holding) for literal in literals):
                    return f"{name} rules out {shown(puzzle, answer)}\nas {why}"
            rules = restricted(logic.model, {n for tag in tags for n in numbers.get(tag, ())})
            is_news = literals and undecided.issuperset(map(abs, literals))
            if not is_news or can_fail(rules, known, literals, run):
                return f"{name} finds nothing new, or more than follows from what it cites: {why}"
        if not found:
            return None
        deducer.settle([literal for _, finding in found for literal in finding.literals])
    return None


def cited(model: Model) -> dict[Tag, list[int]]:
    """The constraints that each tag stands for. One with no places is the whole of its rule."""
    numbers: dict[Tag, list[int]] = {}
    for number in range(len(model)):
        tag = model.tag(number)
        own = getattr(model.other(number), "degrees", ()) if number >= len(model.lows) else ()
        for each in {tag, Tag(tag.rule)}:
            numbers.setdefault(each, []).extend([number, *own])
    return numbers


def can_fail(rules: Model, known: Sequence[int], literals: Sequence[int], run: Run) -> bool:
    sat = own_backend("sat")
    rules.each(1, known, 1, 1, "known")
    rules.clause([-literal for literal in literals], "denied")
    if (flat := lowered(rules, sat.constraints)).impossible:
        return False
    with closing(sat.assignments(flat, run)) as found:
        return next(found, None) is not None
