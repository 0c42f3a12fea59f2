"""Grades, explains and hints at a puzzle whose answer is a sequence of moves."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ...solvers.model.model import no_tick
from ...solvers.planning.distances import Distances
from ...solvers.planning.plan import State
from ...solvers.states import Status
from ..answers.answer import answer_of
from ..answers.moves import Moves
from ..basics.options import GRADES
from ..basics.plain_text import listed, plural
from ..board.board import Board
from ..board.places import Cell, cell_name, named
from .coach import Appraisal, Coach, Fields, Rating
from .effort import effort_of_trying
from .steps import BEYOND, Step


class Figures(NamedTuple):
    """Along the first shortest way: its moves, the turns with a real choice, and the traps."""

    par: int
    choices: int
    traps: int

    @property
    def grade(self) -> str:
        return [g for g, least in LEAST.items() if min(map(int.__sub__, self, least)) >= 0][-1]


LEAST = dict(
    zip(
        GRADES,
        (Figures(0, 0, 0), Figures(8, 3, 0), Figures(14, 6, 1), Figures(22, 10, 3)),
        strict=True,
    )
)


class Turn(NamedTuple):
    before: State
    move: int
    after: State
    # Each other open move, and its state.
    others: list[tuple[int, State]]


class Guide:
    """What can be done from any state of one game."""

    def __init__(self, puzzle: Board, tick: Callable[[], None] = no_tick) -> None:
        self.puzzle = puzzle
        self.game = answer_of(puzzle, Moves)
        self.plan = self.game.plan(puzzle, tick)
        self.distances, self.names = Distances(self.plan, tick), self.game.moves

    def state_after(self, moves: Sequence[str]) -> State:
        state: State = self.plan.start
        for move in moves:
            state = dict(self.plan.steps(state))[self.names.index(move)]
        return state

    def left(self, moves: Sequence[str] = ()) -> int | None:
        """The fewest moves that win after these, or None if the game is lost."""
        return self.distances.left(self.state_after(moves))

    def turns(self, state: State) -> Iterator[Turn]:
        """Along the first shortest way."""
        for move in next(self.distances.ways(state), ()):
            steps = dict(self.plan.steps(state))
            after = steps.pop(move)
            yield Turn(state, move, after, list(steps.items()))
            state = after

    def figures(self) -> Figures:
        """A real choice is between moves that do not just go back along the last one."""
        turns, choices, traps, behind = list(self.turns(self.plan.start)), 0, 0, set[Hashable]()
        for turn in turns:
            moves = [turn.move, *(move for move, _ in turn.others)]
            choices += sum(self.path(turn.before, move)[0] not in behind for move in moves) > 1
            traps += sum(not self.distances.can_win(state) for _, state in turn.others)
            behind = {self.plan.positions[turn.before[0]], *self.path(turn.before, turn.move)}
        return Figures(len(turns), choices, traps)

    def path(self, state: State, move: int) -> Sequence[Hashable]:
        position = self.plan.positions[state[0]]
        return self.game.path(self.puzzle, position, self.names[move])

    def cell(self, state: State) -> Cell:
        return self.game.pieces(self.plan.positions[state[0]])[0]

    def goals_in(self, bits: int) -> list[Cell]:
        return [goal for n, goal in enumerate(self.game.goals(self.puzzle)) if bits >> n & 1]

    def why_lost(self, state: State) -> str:
        """Some of the goals left that no way collects, with none to spare."""
        position, left = state
        bits = [1 << goal for goal in range(self.plan.goals) if left >> goal & 1]
        for bit in bits:
            if not self.distances.can_win((position, bit)):
                return f"the goal at {named(self.goals_in(bit))} is out of reach"
        for bit in bits:
            left &= ~bit if not self.distances.can_win((position, left & ~bit)) else left
        word = "both" if left.bit_count() == 2 else "all of"
        return f"no way collects {word} the goals at {named(self.goals_in(left))}"

    def described(self, turn: Turn) -> Fields:
        rest, others = self.distances.left(turn.after) or 0, list[Fields]()
        for move, state in turn.others:
            left = self.distances.left(state)
            others.append(
                {
                    "move": self.names[move],
                    "to": self.cell(state),
                    "wins": left is not None,
                    "extra": None if left is None else left - rest,
                    "reason": self.why_lost(state) if left is None else None,
                }
            )
        collected = self.goals_in(turn.before[1] & ~turn.after[1])
        goals = (
            f"the {'goals' if collected[1:] else 'goal'} at {named(collected)}" if collected else ""
        )
        text = f"{self.names[turn.move].capitalize()} to {cell_name(self.cell(turn.after))}"
        text += (f", collecting {goals}" if goals else "") + (
            ": the only move." if not others else "."
        )
        if level := [other["move"] for other in others if other["extra"] == 0]:
            text += f" {listed(level).capitalize()} would be as short."
        if slow := [
            f"{o['move']} costs {plural(o['extra'], 'move')} more" for o in others if o["extra"]
        ]:
            text += f" {listed(slow).capitalize()}."
        traps = [other for other in others if not other["wins"]]
        text += "".join(f" {o['move'].capitalize()} is a trap: then {o['reason']}." for o in traps)
        choice = "avoiding a trap" if traps else "free choice" if level else "shortest way"
        return {
            "move": self.names[turn.move],
            "from": self.cell(turn.before),
            "to": self.cell(turn.after),
            "collects": collected,
            "others": others,
            "technique": choice if others else "only move",
            "supposes": bool(others),
            "text": text,
        }

    def hint(self, moves: Sequence[str]) -> Fields | None:
        """The next step of a shortest way on, as `explain` has it; None if won or lost."""
        return next(map(self.described, self.turns(self.state_after(moves))), None)


class PlanCoach(Coach[Board]):
    @cached_property
    def survey(self) -> Guide:
        return Guide(self.puzzle, self.run.check)

    @property
    def guide(self) -> Guide:
        if self.survey.left() is None:
            raise self.unsolvable()
        return self.survey

    def rate(self) -> Rating:
        figures, ways = self.guide.figures(), self.guide.distances.count(self.guide.plan.start)
        more = {"goals": self.guide.plan.goals, "ways": ways}
        return Rating(
            status=Status.RATED, difficulty=figures.grade, figures=figures._asdict() | more
        )

    def effort(self) -> int | None:
        """Each real choice and each trap is taken to halve the chance of finding the way."""
        if (guide := self.survey).left() is None:
            return None
        par, choices, traps = guide.figures()
        return effort_of_trying(par, choices + traps)

    def figure_lines(self, figures: Fields) -> list[str]:
        return [
            f"par: {plural(figures['par'], 'move')}, for {plural(figures['goals'], 'goal')}",
            f"shortest ways: {figures['ways']:,}",
            f"real choices along one: {figures['choices']:,}",
            f"traps along it, which lose for good: {figures['traps']:,}",
        ]

    def verdict(self) -> Appraisal:
        guide = self.survey
        if not (way := next(guide.distances.ways(start := guide.plan.start), None)):
            return Appraisal("unsolvable", None, False)
        return Appraisal(
            guide.figures().grade, self.family.way(way), guide.distances.count(start) == 1
        )

    def opening(self) -> str:
        start, par = cell_name(self.guide.cell(self.guide.plan.start)), self.guide.left() or 0
        return f"Start at {start}. The shortest way takes {plural(par, 'move')}."

    def steps(self, partial: bool = False) -> Iterator[Fields]:
        return map(self.guide.described, self.guide.turns(self.guide.plan.start))

    def explanation(self, partial: bool = True) -> Iterator[Step]:
        names = self.guide.names
        for turn, step in enumerate(self.steps()):
            literal = turn * len(names) + names.index(step["move"]) + 1
            yield Step(BEYOND, (), (literal,), step["technique"], text=step["text"])

    def fields(self, step: Step) -> Fields:
        return list(self.steps())[(step.literals[0] - 1) // len(self.guide.names)]
