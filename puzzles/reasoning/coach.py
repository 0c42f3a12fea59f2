"""Grades, explains and hints at one puzzle. Grades are computed, not tested on people."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ...solvers.errors import InputError
from ...solvers.interface import Backend, Run
from ...solvers.jobs import first_two
from ...solvers.words import Status
from ..diagnosis import why_unsolvable


@dataclass(frozen=True, kw_only=True)
class Rating:
    """``status`` is ``rated``, or ``multiple``, ``unsolvable`` or ``unknown`` with a ``reason``."""

    status: Status
    difficulty: str | None = None
    reason: str | None = None
    figures: dict[str, Any] = field(default_factory=dict)


class Ungraded(InputError):
    def __init__(self, status: Status, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class Coach:
    def __init__(self, puzzle: Any, solver: Backend, run: Run) -> None:
        self.puzzle, self.family, self.solver, self.run = puzzle, puzzle.record, solver, run

    def unsolvable(self) -> Ungraded:
        reason = why_unsolvable(self.puzzle, self.solver, self.run.seconds_left)
        return Ungraded(Status.UNSOLVABLE, f"it has no solution: {reason}")

    def only_answer(self) -> Any:
        answers = first_two(self.puzzle, self.solver, self.run)
        if not answers:
            raise self.unsolvable()
        if len(answers) > 1:
            one, other = (self.family.variables_in(self.puzzle, answer) for answer in answers)
            raise Ungraded(
                Status.MULTIPLE, f"it has more than one answer: {self.either(min(one ^ other))}"
            )
        return answers[0]

    def either(self, variable: int) -> str:
        from ..plain_text import cell_name

        return f"{cell_name(self.family.places(self.puzzle, variable)[0])} can be either colour"

    def rate(self) -> Rating:
        return self.rating_with(self.only_answer())

    def rating_with(self, answer: Any) -> Rating:
        raise InputError(f"a {self.puzzle.kind} puzzle cannot be graded")

    def figures_without_grade(self, status: Status) -> dict[str, Any]:
        return {}

    def figure_lines(self, figures: dict[str, Any]) -> list[str]:
        return []

    def opening(self) -> str:
        return "Cells are written (row, column), from 1."

    def steps(self) -> Iterator[dict[str, Any]]:
        raise InputError(f"a {self.puzzle.kind} puzzle cannot be explained")

    def grade_and_answer(self) -> tuple[str, Any]:
        """A word for the puzzle, its grade if it has one, and a solution if it has one."""
        answers = first_two(self.puzzle, self.solver, self.run)
        if len(answers) != 1:
            return ("ambiguous", answers[0]) if answers else ("unsolvable", None)
        try:
            return str(self.rating_with(answers[0]).difficulty), answers[0]
        except InputError:
            return "", answers[0]
