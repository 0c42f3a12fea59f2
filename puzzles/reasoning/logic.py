"""Climbs a family's ladder of techniques. Grades, steps, effort and generators all rest on it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, cast

from ...solvers.model.model import Model
from ..basics.options import GRADES
from ..board.board import Board, Puzzle
from ..board.places import Place
from .deducing import Switchboard, taught_model
from .ladder import ladder_of, telling_rungs, top_of
from .sweeps import Sweep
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
        self.scene = Scene(cast(Board, puzzle), board, deducer)
        self.sweeps: dict[int, Sweep | None] = {}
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

    def sweep_of(self, rung: int) -> Sweep | None:
        if rung not in self.sweeps:
            sort = self.ladder[rung].tactic
            self.sweeps[rung] = sort.sweep(self.scene) if sort else None
        return self.sweeps[rung]

    def follow(self, top: int) -> int:
        """`close`, by the engine alone, which is far the quicker."""
        if self.ladder[top].with_keen:
            self.deducer.sharpen()
        return self.deducer.close(self.ladder[top].with_supposing)

    def sweep(self, top: int) -> int:
        """`close`, by the engine and the tactics' sweeps."""
        rungs, turn, left = telling_rungs(self.scene.puzzle.family, top), 0, self.follow(top)
        while left and turn < len(rungs):
            if (sweep := self.sweep_of(rungs[turn])) and sweep.run(self.deducer):
                turn, left = -1, self.follow(top)
            turn += 1
        return left

    def close(self, top: int) -> int:
        """Settle all that the rungs up to this one can. Returns how many variables are left."""
        rungs, turn, left = telling_rungs(self.scene.puzzle.family, top), 0, self.sweep(top)
        while left and turn < len(rungs):
            if not self.is_swept_whole(rungs[turn]) and self.settle(rungs[turn]):
                turn, left = -1, self.sweep(top)
            turn += 1
        return left

    def is_swept_whole(self, rung: int) -> bool:
        sort = self.ladder[rung].tactic
        return bool(sort and sort.is_swept_whole and self.sweep_of(rung))

    def climb(self, top: int) -> int:
        """`close`, by the simplest rung each time, which tells the `crux`."""
        rung, left = 1, self.follow(top)
        while left and rung <= top:
            if literals := self.settle(rung):
                self.crux = max(self.crux, Crux(rung, left / len(literals), sorted(literals)))
                rung, left = 0, self.follow(top)
            rung += 1
        return left

    def settle(self, rung: int) -> list[int]:
        literals = list({literal for each in self.findings(rung) for literal in each.literals})
        self.deducer.settle(literals)
        return literals

    def moves(self, top: int) -> list[int]:
        """The variables that the engine could settle next, once the stage before is stuck."""
        rung = self.ladder[top]
        if rung.with_keen and not rung.with_supposing:
            self.deducer.sharpen()
        return self.deducer.moves(rung.with_supposing)


def grade_of(puzzle: Puzzle, true: Iterable[int], tick: Callable[[], None]) -> str:
    """That of the weakest logic which leads to this answer."""
    logic, family = Logic(puzzle, true, tick), puzzle.family
    return GRADES[next((n for n in range(EXPERT) if not logic.close(top_of(family, n))), EXPERT)]
