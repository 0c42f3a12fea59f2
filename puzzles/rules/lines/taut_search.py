"""Numberlink by taut lines.

Any way to join the numbers, whether it fills the board or not, can be pulled taut. Pulling leaves a
cell empty. So if no taut way leaves a cell empty, every way fills the board and is taut already,
and there are very few of those to list. A way that does leave one can mostly be slackened into one
more answer. The general search then takes over.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import product

from ....solvers.engine import TAKEN
from ....solvers.engine.solver import Solver
from ....solvers.engine.thresholds import THRESHOLDS
from ....solvers.lowering.lower import lowered
from ....solvers.model.model import Model
from ....solvers.problem import Solution, Stalled, count_one_by_one
from ....solvers.run import Run, added_up
from ...board.board import Board
from ...board.floods import grouped
from .gaps import MOST_PAIRS, add_gaps
from .taut import add_implications, negated, taut_lines

MOST_LISTED = 100
# A line that is guessed leads to a contradiction sooner than a blank does.
PROVING: dict[str, str | int | float] = {"phase": "true", "decay": 0.08, "restart_gap": 15}
# Windows overlap by half, and a board has at most so many along a side.
LEAST_WINDOW, MOST_WINDOWS = 4, 24
CONFLICTS_A_WINDOW, CONFLICTS_TO_SLACKEN = 100, 2000
# How far from an empty cell a line may change, to take it in.
SLACK = 2


class TautSearch:
    def __init__(self, puzzle: Board, run: Run) -> None:
        self.puzzle, self.run, self.spent = puzzle, run, list[Solver]()
        numbers = sorted(set(puzzle.clues.values()))
        self.lines = puzzle.family.answer.variables(puzzle)
        self.taut = taut_lines(self.lines, len(numbers).bit_length(), run.check)
        self.spelt = {n: self.taut.spelling(name) for name, n in enumerate(numbers, 1)}
        self.model = self.joinings()
        self.model.each(1, self.taut.used, 1, 1, "")
        self.solver, self.checker = self.solver_for(self.model), puzzle.family.checker(puzzle)
        self.given: list[Solution] = []
        self.is_slackened = False

    def joinings(self) -> Model:
        """The taut ways to join the numbers, whether they fill the board or not."""
        model, facts = self.taut.model.copy(self.run.check), list(negated(self.taut.numbered))
        for at, number in enumerate(self.puzzle.in_cells):
            if number is not None:
                facts[at] = self.taut.numbered[at]
                facts += [held[at] for held in self.spelt[number]]
        model.each(1, facts, 1, 1, "")
        return model

    def add_gaps(self, model: Model) -> None:
        passing = {number: model.helpers(len(self.puzzle.cells)) for number in self.spelt}
        for number, digits in self.spelt.items():
            for held in digits:
                add_implications(model, passing[number], held)
        add_gaps(self.puzzle, model, passing)

    def solver_for(self, model: Model) -> Solver:
        self.spent.append(Solver(model, self.run.check, self.run.seed))
        return self.spent[-1]

    def prover_for(self, model: Model) -> Solver:
        (solver := self.solver_for(model)).adjust(PROVING, self.run.seed)
        return solver

    def way_with_an_empty_cell(self) -> list[int] | None:
        """Its edges. Most boards are done before their gaps could be worked out."""
        model = self.joinings()
        model.clause(negated(self.taut.used), "")
        verdict = (prover := self.prover_for(model)).advance(THRESHOLDS.gaps)
        if verdict is None:
            nearby = (prover.allows(kept, CONFLICTS_A_WINDOW) for kept in self.most_of_the_answer())
            verdict = any(nearby) or None
        if verdict is None:
            if len(self.spelt) <= MOST_PAIRS:
                self.add_gaps(model)
            verdict = (prover := self.prover_for(model)).advance()
        return prover.true_variables(model.shown) if verdict else None

    def most_of_the_answer(self) -> Iterator[list[int]]:
        """Its edges, but for the lines through a window. A short cut seldom moves more of them."""
        if not self.given:
            return
        width, height = self.puzzle.width, self.puzzle.height
        drawn = sorted(self.puzzle.family.variables_in(self.puzzle, self.solution()))
        line_at = self.lines.rooms(set(range(1, self.lines.size + 1)).difference(drawn))
        edges = grouped([line_at[self.lines.joined(edge)[0]] for edge in drawn], drawn)
        half = max(LEAST_WINDOW // 2, max(width, height) // MOST_WINDOWS)
        corners = product(range(0, height - half, half), range(0, width - half, half))
        windows = (self.cells_about(r, c, range(2 * half)) for r, c in corners)
        for freed in dict.fromkeys(frozenset(line_at[at] for at in cells) for cells in windows):
            self.run.check()
            yield [edge for line, own in enumerate(edges) if line not in freed for edge in own]

    def cells_about(self, r: int, c: int, steps: range) -> Iterable[int]:
        near = ((r + down, c + across) for down, across in product(steps, steps))
        return map(self.lines.index, filter(self.puzzle.has, near))

    def slackened(self, way: list[int]) -> Iterator[Solution]:
        """Answers that keep to a way, but near its empty cells."""
        puzzle, ends = self.puzzle, {edge: self.lines.joined(edge) for edge in way}
        empty = set(range(len(puzzle.cells))).difference(*ends.values())
        steps = range(-SLACK, SLACK + 1)
        free = {near for at in empty for near in self.cells_about(*puzzle.cells[at], steps)}
        model = puzzle.family.model(puzzle, self.run.check)
        model.each(1, [edge for edge in way if free.isdisjoint(ends[edge])], 1, 1, "")
        solver = self.solver_for(lowered(model, TAKEN))
        while solver.advance(CONFLICTS_TO_SLACKEN):
            yield puzzle.family.solution(puzzle, model, solver.true_variables(model.shown))

    def advance(self) -> bool:
        if self.is_slackened or len(self.given) == MOST_LISTED:
            raise Stalled
        if self.solver.advance():
            true = self.solver.true_variables(self.model.shown)
            found = self.puzzle.family.solution(self.puzzle, self.model, true)
        elif (way := self.way_with_an_empty_cell()) is None:
            return False
        else:
            self.is_slackened = True
            found = next((each for each in self.slackened(way) if each not in self.given), ())
        answer, ring = self.checker(found)
        if answer is None or ring:
            raise Stalled
        self.given.append(answer)
        return True

    def solution(self) -> Solution:
        return self.given[-1]

    def count(self, limit: int | None, report: Callable[[int], None]) -> int:
        return count_one_by_one(self, limit, report)

    def counters(self) -> dict[str, int]:
        return added_up(solver.counters() for solver in self.spent)
