"""The next thing that a player could mark, and why."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ...puzzles.answers.inputs import OFF, ON, TWICE, UNMARKED, Tool
from ...puzzles.basics.plain_text import capital, plural
from ...puzzles.board.places import Place, cell_name
from ...solvers.run import Run
from ..judging.referee import Referee
from .actions import THINKING_SECONDS
from .marks import Marks, pencilled
from .pad import Change, Pad

if TYPE_CHECKING:
    from ...puzzles.reasoning.steps import Step

MOST_EARLIER_STEPS = 3
STILL_TO_MARK = "The hint has more to mark."


class Hint(NamedTuple):
    text: str
    # The marks that it calls for, and the places of the rules that it rests on.
    change: Change
    cited: tuple[Place, ...] = ()
    # The sites whose marks its text counts.
    counted: frozenset[int] = frozenset()
    # What is told before its text, one at each asking; and how many askings came before this.
    nudges: tuple[str, ...] = ()
    asked: int = 0

    @property
    def is_told(self) -> bool:
        return self.asked >= len(self.nudges)

    @property
    def words(self) -> str:
        return self.text if self.is_told else f"{self.nudges[self.asked]} Ask again for more."

    def after(self, marks: Marks, change: Change) -> "Hint | None":
        """What is left of it once these marks are changed so, unless that may make it false."""
        if any(marks.pad.state(at, marks.at[at]) for at in change):
            return None
        # A number is still wanted where only notes are made.
        made = {at for at in change if not pencilled(change[at]) or self.change.get(at) == UNMARKED}
        left = {at: mark for at, mark in self.change.items() if at not in made}
        text = self.text if self.counted.isdisjoint(change) else STILL_TO_MARK
        return self._replace(text=text, change=left) if left else None


def hint_for(marks: Marks) -> Hint | None:
    """A wrong mark, or else the first step that gives a mark. Raises OutOfBudget."""
    from ...puzzles.reasoning.coach import coach_of

    pad, known = marks.pad, list(marks.literals())
    coach = coach_of(pad.puzzle, pad.solver, Run(THINKING_SECONDS))
    answers = coach.answers()
    if any((literal > 0) != (abs(literal) in answers[0]) for literal in known):
        if wrong := coach.wrong_mark(known):
            name = pad.family.answer.mark_name(pad.puzzle, abs(wrong))
            at = pad.of_variable[abs(wrong)]
            # Of a double bridge, one may be right.
            left = (
                ON if marks.at[at] == TWICE and pad.sites[at].before + 1 in answers[0] else UNMARKED
            )
            return Hint(f"The mark at {name} is wrong.", {at: left})
        # The player is heading for another answer, so only what holds of all can be told.
        known = []
    if len(answers) == 1 and (wrong_notes := misled(marks)):
        return wrong_notes
    settled, earlier = set(known), list["Step"]()
    for step in coach.deductions(answers, known):
        settled.update(step.literals)
        change = news(marks, step, settled)
        is_chore = coach.is_chore(step) and not (pad.inputs.in_full and Tool.SHADE in pad.pens)
        if change and not (is_chore and {OFF, pad.inputs.blank}.issuperset(change.values())):
            return hint_of(pad, earlier, step, change)
        if not is_chore:
            earlier.append(step)
    return wrong_size(marks) if pad.inputs.sizes and not answers[1:] else None


def misled(marks: Marks) -> Hint | None:
    """Pencil marks that leave out a cell's number, in a puzzle with one answer."""
    pad = marks.pad
    notes = {at: numbers for at, mark in enumerate(marks.at) if (numbers := pencilled(mark))}
    answer = pad.answer() if notes else {}
    for at, numbers in notes.items():
        if answer[at] not in numbers:
            text = f"The notes at {cell_name(pad.sites[at].at)} leave out its number."
            return Hint(text, {at: UNMARKED})
    return None


def titled(step: "Step", referee: Referee) -> str:
    return f"{capital(step.technique)}. {lasting_text(step, referee)}"


def news(marks: Marks, step: "Step", settled: set[int]) -> Change:
    pad, sites = marks.pad, {marks.pad.of_variable.get(abs(v)) for v in step.literals}
    change = pad.saying(v for v in settled if pad.of_variable.get(abs(v)) in sites)
    return {at: mark for at, mark in change.items() if marks.at[at] not in (mark, TWICE)}


def cited_by(step: "Step") -> tuple[Place, ...]:
    return tuple(place for tag in (step.head or step).tags for place in tag.places)


def hint_of(pad: Pad, earlier: Sequence["Step"], last: "Step", change: Change) -> Hint:
    """It is headed by the hardest of the steps that lead to its marks."""
    from ...puzzles.reasoning.wording import whereabouts

    told = [*groundwork(pad, earlier, change, cited_by(last)), last]
    at = max(range(len(told)), key=lambda n: (told[n].rung[:2], bool(told[n].finding), n))
    head, texts = told[at], [titled(step, pad.referee) for step in told]
    lines = [texts[at]]
    for heading, some in (("Before that:", texts[:at]), ("Then:", texts[at + 1 :])):
        lines += [heading, *some] if some else []
    if untold := len(earlier) + 1 - len(told):
        lines.append(f"({plural(untold, 'other step')} first, which `explain` gives.)")
    counts = [] if last.chain else pad.referee.cell_counts((last.head or last).tags)
    counted = frozenset(pad.of_variable[v] for n in counts for v in pad.referee.literals(n))
    where = whereabouts(pad.puzzle, head)
    nudges = f"Look {where}.", f"{capital(head.technique)}, {where}."
    return Hint("\n".join(lines), change, cited_by(head), counted, nudges)


def groundwork(
    pad: Pad, steps: Sequence["Step"], change: Change, cited: Sequence[Place]
) -> list["Step"]:
    """Steps that gave nothing to mark, such as by ruling out numbers, but bear on these places.

    The latest always does, as the simplest step is taken as soon as it is open.
    """
    own = {place for at in change for place in pad.places(at)}

    def bears_on(step: "Step", places: set[Place]) -> bool:
        return any(places.intersection(pad.referee.model.places(abs(v))) for v in step.literals)

    near = [step for step in steps[:-1] if bears_on(step, own.union(cited))]
    told = sorted(near, key=lambda step: bears_on(step, own))[1 - MOST_EARLIER_STEPS :]
    return [*(step for step in near if step in told), *steps[-1:]]


def wrong_size(marks: Marks) -> Hint | None:
    """Logic tells only that a group is large. Its size is then a matter of counting."""
    pad = marks.pad
    assert Tool.NUMBER in pad.pens
    for at, size in pad.answer().items():
        if marks.at[at] != size:
            name = pad.family.answer.mark_name(pad.puzzle, pad.sites[at].before + 1)
            return Hint(f"Counting a group. The one at {name} has {size} cells.", {at: size})
    return None


def lasting_text(step: "Step", referee: Referee) -> str:
    """How many candidates a step takes away depends on the board, so that is left out."""
    if referee.inputs.pens[0].tool != Tool.NUMBER or not step.folded.literals:
        return step.text
    aftermath = referee.family.answer.aftermath(referee.puzzle, step.folded.literals)
    return step.text.partition(f"Then {aftermath}")[0].rstrip() if aftermath else step.text
