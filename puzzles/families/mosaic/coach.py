"""Mosaic's own grades and steps."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ....solvers.words import Status
from ...board import Cell, Picture
from ...plain_text import plural
from ...reasoning.coach import Coach, Rating
from .steps import RULES, Solver
from .wording import in_words


class MosaicCoach(Coach):
    def rating_with(self, answer: Picture) -> Rating:
        solver = Solver(self.puzzle, answer, self.run.check)
        used = Counter(step.rule for step in solver.logic())
        rule = "search" if solver.unsettled else max(used, key=RULES.index)
        figures = {
            "clues": len(solver.clues),
            "steps": {name: used[name] for name in RULES[:-1]},
            "narrowest": solver.narrowest.get(rule, 0),
            "beyond_logic": solver.unsettled,
        }
        return Rating(
            status=Status.RATED, difficulty=self.family.grades[RULES.index(rule)], figures=figures
        )

    def figure_lines(self, figures: dict[str, Any]) -> list[str]:
        steps = ", ".join(f"{count:,} {rule}" for rule, count in figures["steps"].items())
        last = f"narrowest point: {plural(figures['narrowest'], 'move')} open"
        if figures["beyond_logic"]:
            last = f"logic is stuck with {plural(figures['beyond_logic'], 'cell')} undecided"
        return [f"clues: {figures['clues']:,}", f"steps: {steps}", last]

    def steps(self) -> Iterator[dict[str, Any]]:
        black: set[Cell] = set()
        for step in Solver(self.puzzle, self.only_answer(), self.run.check).steps():
            facts = {
                "rule": step.rule,
                "clues": step.clues,
                "black": step.black,
                "white": step.white,
            }
            yield facts | {"text": in_words(self.puzzle, step, black)}
            black.update(step.black)
