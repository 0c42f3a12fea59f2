"""Laws of a puzzle's answers. Each gives what is wrong, or None."""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from random import Random

from ...solvers.engine import TAKEN
from ...solvers.engine.solver import Solver
from ...solvers.errors import InputError
from ...solvers.interface import Backend
from ...solvers.jobs import checked_solutions, count_up_to_limit
from ...solvers.lowering.lower import lowered
from ...solvers.model.model import Model, restricted
from ...solvers.problem import Solution
from ...solvers.run import Run
from ..answers.routes import Routes
from ..board.board import Puzzle
from ..drawing.text import draw_solution
from ..formats.json_grids import as_solution
from ..formats.puzzlink import as_link
from ..formats.reading import parse_entries
from ..reasoning.deducing import taught_model


def shown(puzzle: Puzzle, answer: Solution) -> str:
    return f"this answer:\n{draw_solution(puzzle, answer)}"


def reads_back(puzzle: Puzzle, answers: set[Solution], run: Run) -> str | None:
    family, texts = puzzle.family, [str(puzzle)]
    with suppress(InputError):
        texts.append(as_link(puzzle))
    for text in texts:
        back = parse_entries(text, "its text", family)[0].puzzle
        # A link has no place for a room's clue, and may have one mark for two of ours.
        if (str(back) if text is texts[0] else as_link(back)) != text:
            return f"what is written reads back as another puzzle:\n{text}"
    for answer in answers:
        model = family.model(puzzle, run.check)
        if family.checker(puzzle)(as_solution(json.loads(json.dumps(answer)))) != (answer, None):
            return f"JSON does not keep {shown(puzzle, answer)}"
        if not model.routes:
            if family.solution(puzzle, model, family.variables_in(puzzle, answer)) != answer:
                return f"its variables do not give back {shown(puzzle, answer)}"
        draw_solution(puzzle, answer)
    return None


def agrees(puzzle: Puzzle, answers: set[Solution], run: Run, backend: Backend) -> str | None:
    listed = list(islice(checked_solutions(puzzle, backend, run), len(answers) + 2))
    for answer in answers.symmetric_difference(listed):
        verb = "misses" if answer in answers else "alone finds"
        return f"{backend.label} {verb} {shown(puzzle, answer)}"
    if len(listed) > len(answers):
        return f"{backend.label} gives an answer twice: two ways to set the variables mean the same"
    if (counted := count_up_to_limit(puzzle, backend, run)) != len(answers):
        return f"{backend.label} counts {counted:,} answers, and lists {len(answers):,}"
    return None


def assignments(model: Model, pins: list[int], most: int, run: Run) -> Iterator[list[int]]:
    solver = Solver(model, run.check)
    solver.fix(pins)
    while solver.found < most and solver.advance():
        yield solver.true_variables(model.shown)


def relaxations(puzzle: Puzzle, model: Model) -> Iterator[tuple[str, Model]]:
    """The model without each of its rules in turn, and then without any.

    What the type of answer asks for stays, as does a route, from which the answer is read.
    """
    family, rules = puzzle.family, dict[str, list[int]]()
    own: list[object] = [*family.answer.rules]
    if isinstance(family.answer, Routes):
        own += [family.rule_of(route.tag) for route in model.routes]
    for number in range(len(model)):
        rule = family.rule_of(tag := model.tag(number))
        is_kept = rule in own
        rules.setdefault("" if is_kept else rule.name if rule else tag.rule, []).append(number)
    kept = rules.pop("", [])
    for name in rules:
        others = [n for other, numbers in rules.items() if other != name for n in numbers]
        yield f"the constraints of {name!r} rule", restricted(model, kept + others)
    if len(rules) > 1:
        yield "the constraints rule", restricted(model, kept)


def misses_none(puzzle: Puzzle, answers: set[Solution], run: Run, most: int) -> str | None:
    """The plain check is asked about every answer of each relaxation, so a slip cannot hide.

    Where those are more than `most`, it is also asked about all that differ from one in a corner.
    The example is worth ten times as many.
    """
    family, chance = puzzle.family, Random(str(puzzle))
    model, checker = family.model(puzzle, run.check), family.checker(puzzle)
    most *= 10 if puzzle == family.specimen() else 1
    for blame, relaxed in relaxations(puzzle, model):
        found = list(assignments(flat := lowered(relaxed, TAKEN), [], most, run))
        anchors = [family.variables_in(puzzle, answer) for answer in sorted(answers)]
        for share in (2, 3, 4) if len(found) == most else ():
            true = set(chance.choice(anchors or found))
            far = by_distance(model, chance.randint(1, model.shown))[model.shown // share :]
            found += assignments(flat, [v if v in true else -v for v in far], most, run)
        for answer, complaint in (checker(family.solution(puzzle, model, t)) for t in found):
            if answer is not None and complaint is None and answer not in answers:
                return f"the check passes, but {blame} out, {shown(puzzle, answer)}"
    return None


def by_distance(model: Model, variable: int) -> list[int]:
    (r, c), *_ = model.places(variable)

    def distance(other: int) -> float:
        return float(max(abs(y - r) + abs(x - c) for y, x in model.places(other)))

    return sorted(range(1, model.shown + 1), key=distance)


def techniques_follow(puzzle: Puzzle, answers: set[Solution], run: Run) -> str | None:
    family, model = puzzle.family, taught_model(puzzle, run.check)
    every = assignments(model, [], len(answers) + 1, run)
    for answer in answers.difference(family.solution(puzzle, model, true) for true in every):
        return f"a technique rules out {shown(puzzle, answer)}"
    for tag in {model.tag(number) for number in range(len(model))}:
        if not family.words(puzzle, tag):
            return f"the rule {tag.rule!r} has no words"
    return None
