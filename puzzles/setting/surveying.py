"""Says of a half-made puzzle which clues could go, and which would finish it."""

from collections import Counter
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from ...solvers.errors import InputError, OutOfBudget
from ...solvers.interface import Backend
from ...solvers.problem import Problem, Solution
from ...solvers.states import Status
from ..basics.plain_text import plural
from ..board.board import Board, Site
from ..board.places import Place
from ..reasoning.coach import Coach, coach_of
from ..reasoning.rating import coach_for
from ..rules.digits.givens import Givens
from ..rules.variants.listing import Listing
from .census import Census
from .thinning import Clues, clue_at, every_clue, has_loose_clues, spare_sites

SURVEY_SECONDS = 10.0
MOST_ADDITIONS = 12
# Where not every answer is listed: the tries at one that a clue rules out, and the clues tried.
MOST_RIVALS, MOST_TRIED = 12, 150


class Addition(NamedTuple):
    """A clue that would leave one answer, as its token in the text, and the grade then."""

    place: Place
    clue: str
    difficulty: str


class Survey(Census):
    """What is known of a draft. Places count from 0.

    ``status`` is ``unique``, ``multiple``, ``unsolvable`` or ``unknown``. ``count`` is how many
    answers, or None past 200. ``candidates`` has, for digits, rows of the lists of those
    that some answer has. ``fixed`` is what all answers share, and ``ambiguous`` where they differ.
    ``spare`` has the clues that could each go and let in no other answer; ``additions``, some that
    would each leave just one. ``unsettled`` says what is not known, if anything.
    """

    def __init__(self, coach: Coach[Any]) -> None:
        super().__init__(coach)
        self.difficulty: str | None = None
        self.spare: list[Place] = []
        self.additions: list[Addition] = []
        self.questions = {
            self.list_answers: "how many answers it has",
            self.compare_answers: "all that the answers share, and all the candidates",
            self.find_grade: "its grade",
            self.find_spare: "all the clues that could go",
            self.find_additions: "all the clues that would make it unique",
        }

    def make(self) -> None:
        """Another thread may look at it meanwhile."""
        with suppress(OutOfBudget):
            for question in list(self.questions):
                if self.status != Status.UNSOLVABLE:
                    question()
                del self.questions[question]

    @property
    def unsettled(self) -> list[str]:
        return [*self.gaps, *list(self.questions.values())]

    def find_grade(self) -> None:
        if self.status == Status.UNIQUE:
            self.difficulty = self.coach.verdict().word

    @cached_property
    def loose(self) -> Clues:
        """The clues that a setter could drop, with what would stand in their places."""
        if not isinstance(board := self.puzzle, Board):
            return {}
        listed = (rule.layer.name for rule in self.family.rules_of(Listing))
        blocks = {Site(name, clue.cells): None for name in listed for clue in board.layers[name]}
        return spare_sites(board) | {site: None for site in blocks if site.place}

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
