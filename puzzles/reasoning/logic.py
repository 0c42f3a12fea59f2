"""Climbs a family's ladder of techniques. Grades, steps, effort and generators all rest on it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, cast

from ...solvers.model.model import Model
from ..basics.options import GRADES
from ..board.board import Board, Puzzle
from ..board.places import Place
from .deducing import Switchboard, taught_model
from .ladder import ladder_of, top_of
from .tactics.tactic import EXPERT, Finding, Scene, Tactic


class Crux(NamedTuple):
    """The hardest point so far: its rung, how rare its steps were, and what they settled."""

    rung: int = 0
    rarity: float = 0
    literals: Sequence[int] = ()


class Logic:
    def __init__(
        self,
        puzzle: Puzzle,
        true: Iterable[int],
        tick: Callable[[], None],
        model: Model | None = None,
        of_clue: Mapping[str, Mapping[Place, int]] = {},
    ) -> None:
        """`true` has the variables that hold in an answer; `of_clue` is as for a `Switchboard`."""
        self.model = taught_model(puzzle, tick) if model is None else model
        self.ladder = ladder_of(puzzle.family)
        self.board = board = Switchboard(puzzle.family, self.model, of_clue)
        self.deducer = deducer = board.deducer(true, tick)
        self.scene = Scene(
            cast(Board, puzzle), self.model, deducer, lambda tag: board.is_on(tag, deducer)
        )
        self.tactics: dict[int, Tactic] = {}
        self.crux = Crux()

    def findings(self, rung: int) -> Iterator[Finding]:
        """Those of one rung's tactic, once the rungs below it are stuck."""
        if not (sort := self.ladder[rung].tactic):
            return iter(())
        self.scene.look()
        if rung not in self.tactics:
            self.tactics[rung] = sort(self.scene)
        found, is_on = self.tactics[rung].findings(), self.scene.is_on
        return (
            (each for each in found if all(map(is_on, each.tags))) if self.board.of_clue else found
        )

    def follow(self, top: int) -> int:
        """`close`, by the engine alone, which is far the quicker."""
        rungs = self.ladder[: top + 1]
        if any(rung.is_keen for rung in rungs):
            self.deducer.sharpen()
        return self.deducer.close(max(rung.supposing for rung in rungs))

    def close(self, top: int) -> int:
        """Settle all that the rungs up to this one can. Returns how many variables are left."""
        rung, left = 1, self.follow(top)
        while left and rung <= top:
            if literals := {literal for each in self.findings(rung) for literal in each.literals}:
                self.crux = max(self.crux, Crux(rung, left / len(literals), sorted(literals)))
                self.deducer.settle(list(literals))
                rung, left = 0, self.follow(top)
            rung += 1
        return left

    def moves(self, top: int) -> list[int]:
        """The variables that the engine could settle next, once the stage before is stuck."""
        rungs = self.ladder[: top + 1]
        if not (supposing := max(rung.supposing for rung in rungs)):
            if any(rung.is_keen for rung in rungs):
                self.deducer.sharpen()
        return self.deducer.moves(supposing)


def grade_of(puzzle: Puzzle, true: Iterable[int], tick: Callable[[], None]) -> str:
    """That of the weakest logic which leads to this answer."""
    logic, family = Logic(puzzle, true, tick), puzzle.family
    return GRADES[next((n for n in range(EXPERT) if not logic.close(top_of(family, n))), EXPERT)]
