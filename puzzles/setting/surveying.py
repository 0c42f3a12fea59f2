"""Says what a half-made puzzle's answers share, and which clues could go or would finish it.

A few answers are listed. If those are not all, or clues are to be tried, one solver takes every
other question: each clue has a switch in it, and one more rules out the answers that were listed.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from ...solvers.engine import TAKEN
from ...solvers.engine.solver import Solver
from ...solvers.errors import BackendError, InputError, OutOfBudget
from ...solvers.interface import Backend
from ...solvers.jobs import up_to
from ...solvers.lowering.lower import lowered
from ...solvers.model.model import Model
from ...solvers.problem import Problem, Solution
from ...solvers.states import Status
from ..answers.digits import Digits
from ..basics.chance import Chance
from ..basics.plain_text import plural
from ..board.board import Board, Site
from ..board.places import Place
from ..reasoning.coach import Coach, coach_of
from ..reasoning.deducing import Switchboard
from ..reasoning.diagnosis import Diagnosis, diagnosis_of
from ..reasoning.rating import coach_for
from ..rules.digits.givens import Givens
from ..rules.variants.listing import Listing
from .sifting import can_switch
from .thinning import Clues, clue_at, clue_switches, every_clue, has_loose_clues, spare_sites

SURVEY_SECONDS = 10.0
MOST_LISTED, MOST_ADDITIONS = 200, 12
# Where not every answer is listed: the tries at one that a clue rules out, and the clues tried.
MOST_RIVALS, MOST_TRIED = 12, 150


class Addition(NamedTuple):
    """A clue that would leave one answer, as its token in the text, and the grade then."""

    place: Place
    clue: str
    difficulty: str


class Survey:
    """What is known of a draft. Places count from 0.

    ``status`` is ``unique``, ``multiple``, ``unsolvable`` or ``unknown``. ``count`` is how many
    answers, or None past 200. ``candidates`` has, for digits, rows of the lists of those
    that some answer has. ``fixed`` is what all answers share, and ``ambiguous`` where they differ.
    ``spare`` has the clues that could each go and let in no other answer; ``additions``, some that
    would each leave just one. ``unsettled`` says what is not known, if anything.
    """

    def __init__(self, coach: Coach[Any]) -> None:
        self.coach, self.puzzle, self.family = coach, coach.puzzle, coach.family
        self.status = Status.UNKNOWN
        self.count: int | None = None
        self.difficulty: str | None = None
        self.diagnosis: Diagnosis | None = None
        self.spare: list[Place] = []
        self.additions: list[Addition] = []
        # Answers that were met, each with its true variables. Those that were listed come first.
        self.answers: dict[Solution, set[int]] = {}
        # The literals that some answer has, and those that are proved of all.
        self.possible: set[int] = set()
        self.shared: set[int] = set()
        self.questions = {
            self.list_answers: "how many answers it has",
            self.compare_answers: "all that the answers share, and all the candidates",
            self.find_grade: "its grade",
            self.find_spare: "all the clues that could go",
            self.find_additions: "all the clues that would make it unique",
        }
        self.gaps: list[str] = []
        self.chance = Chance("", "survey")

    def make(self) -> None:
        """Another thread may look at it meanwhile."""
        with suppress(OutOfBudget):
            for question in list(self.questions):
                if self.status != Status.UNSOLVABLE:
                    question()
                del self.questions[question]

    # Findings

    @property
    def unsettled(self) -> list[str]:
        return [*self.gaps, *list(self.questions.values())]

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

    def find_grade(self) -> None:
        if self.status == Status.UNIQUE:
            self.difficulty = self.coach.verdict().word

    # The one solver

    @cached_property
    def loose(self) -> Clues:
        """The clues that a setter could drop, with what would stand in their places."""
        if not isinstance(board := self.puzzle, Board):
            return {}
        listed = (rule.layer.name for rule in self.family.rules_of(Listing))
        blocks = {Site(name, clue.cells): None for name in listed for clue in board.layers[name]}
        return spare_sites(board) | {site: None for site in blocks if site.place}

    @cached_property
    def model(self) -> Model:
        return lowered(self.family.model(self.puzzle, self.coach.run.check), TAKEN, whole=True)

    @cached_property
    def switches(self) -> dict[Site, int]:
        """A listed clue may do more than its own constraints, as where no dot is a clue too."""
        sites = spare_sites(self.puzzle) if self.loose else {}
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

    # Clues

    def find_spare(self) -> None:
        verdicts = Counter[bool | None]()
        for site in self.loose:
            verdicts[is_spare := self.is_spare(site)] += 1
            self.spare = [*self.spare, site.place] if is_spare else self.spare
        if verdicts[None]:
            self.gaps.append(f"whether {plural(verdicts[None], 'other clue')} could go")

    def is_spare(self, site: Site) -> bool | None:
        """One answer that the clue rules out settles it. Among many, that may not turn up."""
        fewer, check = self.puzzle.with_changes({site: self.loose[site]}), self.family.checker
        others = [switch for other, switch in self.switches.items() if other != site]
        for _ in range(1 if self.count else MOST_RIVALS) if site in self.switches else ():
            if (solution := self.rival(others)) is None:
                return True
            if check(self.puzzle)(solution)[1] and not check(fewer)(solution)[1]:
                return False
        found = list(self.listed(fewer, (self.count or MOST_RIVALS) + 1))
        if any(check(self.puzzle)(solution)[1] for solution in found):
            return False
        return len(found) == self.count or self.is_spare_by_others(site, fewer)

    def is_spare_by_others(self, site: Site, fewer: Board) -> bool | None:
        """Whether no other number could stand there. Only for a given are all of them known."""
        if site not in spare_sites(self.puzzle) or not isinstance(
            own := clue_at(self.puzzle, site), int
        ):
            return None
        givens = [rule for rule in self.family.rules_of(Givens) if rule.layer.name == site.layer]
        is_whole = bool(givens) and givens[0].digits.fills_cells
        for number in givens[0].digits.values(fewer) if is_whole else (own - 1, own + 1):
            with suppress(InputError):
                board = self.puzzle.with_changes({site: number})
                if number not in (own, -1) and not next(self.family.misprints(board), None):
                    if any(
                        not self.family.checker(fewer)(each)[1] for each in self.listed(board, 1)
                    ):
                        return False
        return is_whole or None

    def find_additions(self) -> None:
        """Only a clue that just one of the known answers has is worth a try."""
        if self.status != Status.MULTIPLE or not (
            isinstance(self.puzzle, Board) and has_loose_clues(self.family)
        ):
            return
        holders = Counter(clue for answer in self.answers for clue in self.offered(answer))
        rare = sorted((clue for clue in holders if holders[clue] == 1), key=lambda clue: clue[0])
        tries = 0
        for site, clue in self.chance.shuffled(rare):
            if len(self.additions) == MOST_ADDITIONS or tries == MOST_TRIED:
                self.gaps.append("whether other single clues would make it unique")
                return
            if holders[site, clue] == 1:
                tries += 1
                found = self.tried(site, clue)
                holders.update(
                    each for new in found if new not in self.answers for each in self.offered(new)
                )
        if not self.count:
            self.gaps.append("whether other single clues would make it unique")

    def offered(self, solution: Solution) -> list[tuple[Site, object]]:
        """Those that say more than what stands in their places, and take no other clue's."""
        self.coach.run.check()
        every, standing = every_clue(self.puzzle, solution).items(), self.loose
        return [
            (at, clue)
            for at, clue in every
            if at not in standing and clue_at(self.puzzle, at) != clue
        ]

    def tried(self, site: Site, clue: object) -> list[Solution]:
        board = self.puzzle.with_changes({site: clue})
        if next(self.family.misprints(board), None):
            return []
        coach = coach_of(board, self.coach.solver, self.coach.run)
        if len(coach.first_solutions) == 1:
            token = next(each for each in self.family.layout.layers if each.name == site.layer)
            addition = Addition(site.place, token.written(clue), coach.verdict().word)
            self.additions = sorted([*self.additions, addition])
        return [
            each for each in coach.first_solutions if not self.family.checker(self.puzzle)(each)[1]
        ]


def survey(
    puzzle: Problem, backend: str | Backend = "auto", *, timeout: float | None = SURVEY_SECONDS
) -> Survey:
    """Find what a draft's answers share, which clues could go, and which would make it unique.

    When the time runs out, ``unsettled`` says what is not known.

    >>> found = survey(Mosaic(["1.", ".."]))
    >>> found.status, found.count, len(found.ambiguous)
    ('multiple', 4, 4)
    """
    (found := Survey(coach_for(puzzle, backend, timeout))).make()
    return found
