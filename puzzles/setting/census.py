"""Finds how many answers a half-made puzzle has, and what they share.

A few answers are listed. If those are not all, or clues are to be tried, one solver takes every
other question: each clue has a switch in it, and one more rules out the answers that were listed.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from ...solvers.engine import TAKEN
from ...solvers.engine.solver import Solver
from ...solvers.errors import BackendError
from ...solvers.jobs import up_to
from ...solvers.lowering.lower import lowered
from ...solvers.model.model import Model
from ...solvers.problem import Problem, Solution
from ...solvers.states import Status
from ..answers.digits import Digits
from ..basics.chance import Chance
from ..board.board import Board, Site
from ..board.places import Place
from ..reasoning.coach import Coach
from ..reasoning.deducing import Switchboard
from ..reasoning.diagnosis import Diagnosis, diagnosis_of
from .sifting import can_switch
from .thinning import clue_switches, spare_sites

MOST_LISTED = 200


class Census:
    def __init__(self, coach: Coach[Any]) -> None:
        self.coach, self.puzzle, self.family = coach, coach.puzzle, coach.family
        self.status = Status.UNKNOWN
        self.count: int | None = None
        self.diagnosis: Diagnosis | None = None
        # Answers that were met, each with its true variables. Those that were listed come first.
        self.answers: dict[Solution, set[int]] = {}
        # The literals that some answer has, and those that are proved of all.
        self.possible: set[int] = set()
        self.shared: set[int] = set()
        # What it has given up on.
        self.gaps: list[str] = []
        self.chance = Chance("", "survey")

    # Findings

    @property
    def reason(self) -> str | None:
        return self.diagnosis and self.diagnosis.reason

    @property
    def fixed(self) -> dict[str, tuple[object, ...]]:
        is_digits = isinstance(self.family.answer, Digits)
        literals = [literal for literal in self.shared if literal > 0 or not is_digits]
        fields = self.family.answer.fields(self.puzzle, literals)
        return {name: some for name, some in fields.items() if name != "excluded"}

    @property
    def open_variables(self) -> list[int]:
        return sorted(v for v in self.possible if v > 0 and -v in self.possible)

    @property
    def ambiguous(self) -> list[Place]:
        return sorted(set(self.coach.places(self.open_variables)))

    @property
    def candidates(self) -> list[list[list[Any]]] | None:
        if not (isinstance(self.family.answer, Digits) and self.answers):
            return None
        white, rows = set(self.puzzle.white_cells), zip(*self.answers, strict=True)
        return [
            [
                sorted({*held}) if (r, c) in white else []
                for c, held in enumerate(zip(*row, strict=True))
            ]
            for r, row in enumerate(rows)
        ]

    # Answers

    @cached_property
    def variables(self) -> range:
        return range(1, 1 if self.family.is_planning else self.family.answer.size(self.puzzle) + 1)

    def meet(self, solution: Solution) -> None:
        true = self.family.variables_in(self.puzzle, solution) if self.variables else set()
        self.answers = self.answers | {solution: true}
        self.possible = self.possible.union([v if v in true else -v for v in self.variables])

    def listed(self, puzzle: Problem, most: int) -> Iterator[Solution]:
        return up_to(most, puzzle, self.coach.solver, self.coach.run)

    def list_answers(self) -> None:
        for solution in self.listed(self.puzzle, MOST_LISTED + 1 if self.variables else 2):
            self.meet(solution)
            self.status = Status.MULTIPLE if len(self.answers) > 1 else self.status
        if len(self.answers) <= (MOST_LISTED if self.variables else 1):
            self.count = len(self.answers)
        if self.count == 0:
            self.status = Status.UNSOLVABLE
            self.diagnosis = diagnosis_of(
                self.puzzle, self.coach.solver, self.coach.run.seconds_left
            )
        elif self.count == 1:
            self.status = Status.UNIQUE

    def compare_answers(self) -> None:
        if self.count:
            self.shared = {literal for literal in self.possible if -literal not in self.possible}
        for literal in () if self.count else sorted(self.possible, key=abs):
            if -literal not in self.possible:
                if (solution := self.rival([*self.switches.values(), -literal])) is None:
                    self.shared = self.shared | {literal}
                elif fault := self.family.checker(self.puzzle)(solution)[1]:
                    raise BackendError(f"the survey found a wrong answer: {fault}")
                else:
                    self.meet(solution)
        if not self.count and not getattr(self.family.answer, "fills_cells", True):
            self.gaps.append("all the candidates over 9")

    # The one solver

    @cached_property
    def model(self) -> Model:
        return lowered(self.family.model(self.puzzle, self.coach.run.check), TAKEN, whole=True)

    @cached_property
    def switches(self) -> dict[Site, int]:
        """A listed clue may do more than its own constraints, as where no dot is a clue too."""
        sites = spare_sites(self.puzzle) if isinstance(self.puzzle, Board) else {}
        sites = sites if sites and can_switch(self.puzzle, sites) else {}
        return dict(zip(sites, self.model.helpers(len(sites)), strict=True))

    @cached_property
    def unlisted(self) -> int:
        return self.model.helpers(1)[0]

    @cached_property
    def solver(self) -> Solver:
        model, switches = self.model, self.switches
        for true in self.answers.values() if self.count else ():
            others = (-v if v in true else v for v in self.variables)
            model.clause([-self.unlisted, *others], "other")
        of_clue = clue_switches(self.puzzle, switches) if switches else {}
        board = Switchboard(self.family, model, of_clue)
        solver = Solver(model, self.coach.run.check, 0, board.guards)
        solver.fix([board.keen] if board.keen else [])
        return solver

    def rival(self, assumed: list[int]) -> Solution | None:
        """Guessing what no answer has had yet settles the most at once."""
        assumed = [*assumed, self.unlisted]
        solver, coins = self.solver, self.chance.octets(len(self.variables))
        wishes = (v if coin & 1 else -v for v, coin in zip(self.variables, coins, strict=True))
        solver.lean([v if -v in self.possible else -v for v in wishes])
        if not solver.allows(assumed):
            return None
        true = solver.true_variables(self.model.shown)
        return self.family.solution(self.puzzle, self.model, true)
