"""The steps of `explain` as data, each with the earlier steps that it rests on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache

from ...puzzles.board.entry import Entry
from ...puzzles.reasoning.deducing import taught_model
from ...puzzles.reasoning.rating import coach_for
from ...puzzles.reasoning.steps import Step
from ...puzzles.reasoning.wording import whereabouts
from ...solvers.errors import OutOfBudget
from ...solvers.model.constraints import Tag
from ...solvers.model.model import Model, no_tick
from ..games.hints import lasting_text
from ..judging.referee import Referee
from .art import Data
from .rules import by_tag

# A step that rests on more than these is taken to rest on all before it.
MOST_NEEDED = 60


def hint_data(entry: Entry, referee: Referee, seconds: float) -> Data:
    """With the true variables of an answer, and whether it is known to be the only one."""
    coach, steps = coach_for(entry.puzzle, "auto", seconds), list[Step]()
    answers: list[set[int]] = []
    with suppress(OutOfBudget):
        answers = coach.answers() if entry.solution else []
        for step in coach.deductions(answers) if answers else ():
            steps.append(step)  # noqa: PERF402
    return {
        "steps": list(step_data(steps, taught_model(entry.puzzle, no_tick), referee)),
        "answer": sorted(answers[0]) if answers else None,
        "isOnly": len(answers) == 1,
    }


def step_data(steps: Iterable[Step], model: Model, referee: Referee) -> Iterator[Data]:
    variables = {
        tag: {v for number in numbers for v in model.variables_of(number)}
        for tag, numbers in by_tag(model).items()
    }
    beside: dict[int, set[Tag]] = defaultdict(set)
    for tag, own in variables.items():
        for helper in (v for v in own if v > model.shown):
            beside[helper].add(tag)

    @cache
    def reach(tag: Tag) -> set[int]:
        """The variables of the answer that a rule sees, by itself or through its helpers."""
        if tag not in variables:
            return set(range(1, model.shown + 1))
        near = {tag}.union(*(beside.get(v, ()) for v in variables[tag]))
        return {v for each in near for v in variables[each] if v <= model.shown}

    settled_by, behind = dict[int, int](), list[set[int]]()
    for number, step in enumerate(steps):
        head, text = step.head or step, lasting_text(step, referee)
        is_head_alone = text != step.text and max(step.folded.literals) < 0
        tags = head.tags if is_head_alone else step.tags
        needed = {settled_by[v] for tag in tags for v in reach(tag) if v in settled_by}
        if referee.inputs.blank:
            # That a cell is not blank is folded into one step, and may rest on several.
            needed.update([each for before in needed for each in behind[before]])
            behind.append(
                {settled_by[v] for tag in step.folded.tags for v in reach(tag) if v in settled_by}
            )
        settled_by |= dict.fromkeys(map(abs, step.literals), number)
        yield {
            "technique": step.technique,
            "where": whereabouts(referee.puzzle, step),
            "text": text,
            "counts": [] if step.chain else referee.cell_counts(head.tags),
            "literals": head.literals,
            "folded": step.folded.literals,
            "cited": list(dict.fromkeys(place for tag in head.tags for place in tag.places)),
            "needs": sorted(needed) if len(needed) <= MOST_NEEDED else None,
        }
