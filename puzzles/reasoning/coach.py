"""Grades, explains and hints at one puzzle."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import filterfalse
from typing import Any, Generic, NamedTuple

from ...solvers.errors import InputError
from ...solvers.interface import Backend
from ...solvers.jobs import first_two
from ...solvers.model.constraints import Place
from ...solvers.model.model import Model
from ...solvers.problem import Solution
from ...solvers.run import Run
from ...solvers.states import Status
from ..basics.plain_text import plural
from ..board.board import Site
from ..board.places import cells_at
from ..board.rule import P
from .arguments import cases, signed_sum
from .deducing import taught_model
from .diagnosis import why_unsolvable
from .inferences import Inference
from .logic import grade_of
from .reasons import REACHES, Reasons
from .steps import BEYOND, Reasoning, Step, Stepper
from .wording import Wording, titled

# On an ambiguous puzzle most variables have no reason at all, so the hunt for one stays near.
AMBIGUOUS_REACH = 2
# A step, or a rating's figures, as JSON.
Fields = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Rating:
    """``status`` is ``rated``, or ``multiple``, ``unsolvable`` or ``unknown`` with a ``reason``.

    ``effort`` is higher for a puzzle that is more work. It is None with no grade, or out of time.
    ``stars``, from 1 to 5, sets that among published puzzles of its kind, if there are any.
    """

    status: Status
    difficulty: str | None = None
    effort: int | None = None
    stars: int | None = None
    reason: str | None = None
    figures: Fields = field(default_factory=dict)


class Ungraded(InputError):
    def __init__(self, status: Status, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class Appraisal(NamedTuple):
    # Its grade, or else "ambiguous" or "unsolvable"; a solution; and whether that is the only one.
    word: str
    solution: Solution | None
    is_only: bool


def whole_cells(places: Sequence[Place]) -> tuple[Place, ...]:
    """An edge or a corner is given as the cells that meet there, which may be off the board."""
    is_between = [isinstance(place, tuple) and float in map(type, place) for place in places]
    pairs = zip(places, is_between, strict=True)
    return tuple(
        cell for place, between in pairs for cell in (cells_at(place) if between else [place])
    )


def argued(reasons: Reasons, inference: Inference, wording: Wording) -> Step:
    """A small reason as a step: a sum of clues if it is one, and else by cases."""
    if argument := signed_sum(reasons, inference):
        rung, text = BEYOND._replace(supposing=0), wording.sum(argument)
        return Step(rung, inference.tags, argument.literals, "sum of clues", text=text)
    split = cases(reasons, inference)
    literals, text = inference.literals[: 1 if split else None], wording.reason(inference, split)
    return Step(BEYOND, inference.tags, literals, "case analysis", text=text)


def coach_of(puzzle: P, solver: Backend, run: Run) -> "Coach[P]":
    coach: type[Coach[P]] = puzzle.family.coach() or Coach[P]
    return coach(puzzle, solver, run)


class Coach(Generic[P]):
    """It reasons on the rule model. A family may give its own logic, wording or grades."""

    def __init__(self, puzzle: P, solver: Backend, run: Run) -> None:
        self.puzzle, self.family, self.solver, self.run = puzzle, puzzle.family, solver, run

    # Answers

    def answers(self) -> list[set[int]]:
        """The true variables of the first two answers. Raises Ungraded if there is none."""
        if not self.first_solutions:
            raise self.unsolvable()
        return [self.family.variables_in(self.puzzle, answer) for answer in self.first_solutions]

    @cached_property
    def first_solutions(self) -> Sequence[Solution]:
        return first_two(self.puzzle, self.solver, self.run)

    def unsolvable(self) -> Ungraded:
        reason = why_unsolvable(self.puzzle, self.solver, self.run.seconds_left)
        return Ungraded(Status.UNSOLVABLE, f"it has no solution: {reason}")

    def ambiguous(self, answers: list[set[int]]) -> Ungraded:
        either = self.family.answer.either_way(self.puzzle, min(answers[0] ^ answers[1]))
        return Ungraded(Status.MULTIPLE, f"it has more than one answer: {either}")

    # Grades

    def rate(self) -> Rating:
        answers = self.answers()
        if len(answers) > 1:
            raise self.ambiguous(answers)
        return self.rating_with(answers[0])

    def effort(self) -> int | None:
        """How much work it is for a person. None unless it has just one answer."""
        from .effort import effort_of

        if len(self.first_solutions) != 1:
            return None
        return effort_of(self.puzzle, self.answers()[0], self.run.check)

    def grade_with(self, true: set[int]) -> str:
        return grade_of(self.puzzle, true, self.run.check)

    def rating_with(self, true: set[int]) -> Rating:
        figures = self.figures(self.stepper(true, ()))
        return Rating(status=Status.RATED, difficulty=self.grade_with(true), figures=figures)

    def figures(self, stepper: Stepper) -> Fields:
        steps = list(stepper.steps())
        used = Counter(step.rule for step in steps)
        simplest_first = sorted(filterfalse(self.is_chore, steps), key=lambda step: step.rung[:2])
        return {
            "clues": self.family.features(self.puzzle)["clues"],
            "steps": {self.called(each): used[each] for each in list(Reasoning)[:-1]},
            "techniques": list(dict.fromkeys(step.technique for step in simplest_first)),
            "beyond_logic": stepper.beyond_logic,
        }

    def is_chore(self, step: Step) -> bool:
        """Whether it needs no thought, as that a given stays or a lit cell takes no lamp."""
        rules = ((self.family.rule_of(tag), tag) for tag in (step.head or step).tags)
        is_plain = all(rule and rule.is_trivial(tag, step.literals[0]) for rule, tag in rules)
        return is_plain and not step.finding and step.rule == Reasoning.SINGLE

    def called(self, reasoning: str) -> str:
        """Its name in JSON."""
        return str(reasoning)

    def figures_without_grade(self, status: Status) -> Fields:
        return {}

    def figure_lines(self, figures: Fields) -> list[str]:
        steps = ", ".join(f"{count:,} {rule}" for rule, count in figures["steps"].items())
        lines = ([f"clues: {figures['clues']:,}"] if figures["clues"] else []) + [f"steps: {steps}"]
        lines += (
            [f"techniques: {', '.join(figures['techniques'])}"] if figures["techniques"] else []
        )
        if figures["beyond_logic"]:
            lines.append(
                "logic is stuck with "
                f"{plural(figures['beyond_logic'], self.family.answer.unit)} undecided"
            )
        return lines

    def verdict(self) -> Appraisal:
        found = self.first_solutions
        if len(found) != 1:
            return (
                Appraisal("ambiguous", found[0], False)
                if found
                else Appraisal("unsolvable", None, False)
            )
        return Appraisal(
            self.grade_with(self.family.variables_in(self.puzzle, found[0])), found[0], True
        )

    def needed(self, true: set[int], order: Sequence[Site], strength: int) -> list[Site] | None:
        """For a family with a grader of its own: the clues left when each in turn is dropped, if
        the grade stays within a strength.
        """
        return None

    # Steps

    def stepper(self, true: set[int], known: Sequence[int]) -> Stepper:
        return Stepper(self.puzzle, true, self.run.check, known)

    def wording(self) -> Wording:
        return Wording(self.puzzle)

    def deductions(self, answers: list[set[int]], known: Sequence[int] = ()) -> Iterator[Step]:
        """Worded steps from some right literals, until all is settled or nothing more follows."""
        stepper, wording, reasons = self.stepper(answers[0], known), self.wording(), None
        settled = list(known)
        wording.known |= dict.fromkeys(known)
        while True:
            for step in stepper.steps():
                settled += step.literals
                yield wording.worded(step)
            if not stepper.unsettled:
                return
            if chain := stepper.long_chain():
                settled += chain.literals
                yield wording.worded(chain)
                continue
            if reasons is None:
                model: Model = taught_model(self.puzzle, self.run.check)
                doubtful = set(range(1, model.shown + 1)) - (answers[0] ^ answers[-1])
                reasons = Reasons(model, answers[0], self.run.check, sorted(doubtful, reverse=True))
            reasons.settle(settled)
            if not (
                inference := reasons.smallest(AMBIGUOUS_REACH if answers[1:] else len(REACHES))
            ):
                return
            step = stepper.made(argued(reasons, inference, wording))
            settled = list(step.literals)
            yield wording.worded(step)

    def opening(self) -> str:
        corners = " A corner is named by the cell below it and to its right."
        is_on_corners = getattr(self.family.answer, "on_corners", False)
        return "Cells are written (row, column), from 1." + (corners if is_on_corners else "")

    def places(self, literals: Sequence[int]) -> tuple[Place, ...]:
        return tuple(
            place for v in literals for place in self.family.answer.places(self.puzzle, abs(v))
        )

    def fields(self, step: Step) -> Fields:
        """A step as JSON."""
        settled = self.family.answer.fields(self.puzzle, step.literals)
        clues = tuple({"rule": tag.rule, "cells": whole_cells(tag.places)} for tag in step.tags)
        named: Fields = {"rule": self.called(step.rule), "technique": step.technique}
        named |= {"supposes": step.supposes}
        return {**named, "clues": clues, **settled, "text": step.text}

    def explanation(self, partial: bool = True) -> Iterator[Step]:
        """With several answers this raises Ungraded: at once, or if `partial` after the steps."""
        answers = self.answers()
        if partial or len(answers) == 1:
            yield from self.deductions(answers)
        if len(answers) > 1:
            raise self.ambiguous(answers)

    def steps(self, partial: bool = False) -> Iterator[Fields]:
        return map(self.fields, self.explanation(partial))

    def more_fields(self) -> Fields:
        """What the JSON of `explain` holds besides its steps."""
        return {}

    def lines(self) -> Iterator[str]:
        """The steps as a person is to read them."""
        return (titled(step.technique, step.text) for step in self.explanation())

    def wrong_mark(self, marks: Sequence[int]) -> int | None:
        """The first of these literals that is false. Of several answers the player may be heading
        for any, so then only what logic forces can be wrong.
        """
        true, *others = self.answers()
        wrong = {literal for literal in marks if (literal > 0) != (abs(literal) in true)}
        if wrong and others:
            wrong &= {-v for step in self.stepper(true, ()).steps() for v in step.literals}
        return min(wrong, key=abs, default=None)
