"""Numberlink by taut lines: those that no shortcut shortens, and no corner can be cut from.

Any way to join the numbers, whether it fills the board or not, can be pulled taut. Pulling leaves a
cell empty. So if no taut way leaves a cell empty, every way fills the board and is taut already,
and there are very few of those to list. If one does, as is rare in print, the general search takes
over.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, product

from ....solvers.engine.solver import Solver
from ....solvers.engine.thresholds import THRESHOLDS
from ....solvers.model.model import Model, no_tick
from ....solvers.problem import Solution, Stalled
from ....solvers.run import Run, added_up
from ...board.board import Board
from ...board.lattice import Lattice
from .gaps import MOST_PAIRS, add_gaps

MOST_LISTED = 100
# A larger model is not kept for its size, as nothing watches the clock while a kept one is built.
MOST_EDGES_KEPT = 2000
# A line that is guessed leads to a contradiction sooner than a blank does.
PROVING: dict[str, str | int | float] = {"phase": "true", "decay": 0.08, "restart_gap": 15}


def negated(literals: range) -> range:
    return range(-literals.start, -literals.stop, -literals.step)


def add_clauses(model: Model, clauses: Sequence[Sequence[int]]) -> None:
    model.many(clauses, [1] * len(clauses), list(map(len, clauses)), "")


def add_implications(model: Model, causes: range, effects: range) -> None:
    pairs = chain.from_iterable(zip(negated(causes), effects, strict=True))
    model.each(2, list(pairs), 1, 2, "")


class TautLines:
    """Those of any board of one size. Rings are not ruled out.

    Helpers say which cells are `used` and which are `numbered`. Those in `digits` spell in binary
    whose line a cell is on, and 0 if it is empty.
    """

    def __init__(self, lines: Lattice, digits: int, tick: Callable[[], None] = no_tick) -> None:
        self.lines, self.model = lines, Model(lines.size, tick=tick, checked=False)
        self.used, self.numbered, *self.digits = (
            self.model.helpers(lines.width * lines.height) for _ in range(2 + digits)
        )
        add_clauses(self.model, [*self.no_loose_ends(), *self.corners()])
        edges = lines.edges()
        for held in self.digits:
            same = [n for v, a, b in edges for n in (-v, -held[a], held[b], -v, held[a], -held[b])]
            self.model.each(3, same, 1, 3, "")
            add_implications(self.model, held, self.used)

    def no_loose_ends(self) -> Iterator[list[int]]:
        first, arcs = self.lines.network.first, self.lines.arcs
        for at, used in enumerate(self.used):
            ways = [*arcs[first[at] : first[at + 1]], self.numbered[at]]
            self.model.count(ways, 0, 2, "")
            for n, way in enumerate(ways):
                yield [-way, used]
                yield [-used, *ways[:n], *ways[n + 1 :]]

    def corners(self) -> Iterator[list[int]]:
        """Inside a corner is a number, or another corner like it.

        An empty cell there would let the corner be cut. That is always done downwards, and so an
        empty cell may stay only above.
        """
        lines = self.lines
        for r, c in product(range(lines.height - 1), range(lines.width - 1)):
            self.model.tick()
            sides = lines.square((r, c))
            yield from ([-side for side in sides if side != open_side] for open_side in sides)
            for down, right in product((1, 0), repeat=2):
                inner = r + down, c + right
                turn = [-sides[1 - down], -sides[3 - right], self.numbered[lines.index(inner)]]
                turn += [] if down else [-self.used[lines.index(inner)]]
                yield from ([*turn, *lines.run(inner, way)] for way in ("ns"[down], "we"[right]))

    def spelling(self, name: int) -> list[range]:
        """For each digit, the literal in each cell that holds if the line of this name is there."""
        return [held if name >> at & 1 else negated(held) for at, held in enumerate(self.digits)]


kept_lines = lru_cache(4)(TautLines)


def taut_lines(lines: Lattice, digits: int, tick: Callable[[], None]) -> TautLines:
    if lines.size <= MOST_EDGES_KEPT:
        return kept_lines(lines, digits)
    return TautLines(lines, digits, tick)


class TautSearch:
    def __init__(self, puzzle: Board, run: Run) -> None:
        self.puzzle, self.run, self.spent = puzzle, run, list[Solver]()
        numbers = sorted(set(puzzle.clues.values()))
        lines = puzzle.family.answer.variables(puzzle)
        self.taut = taut_lines(lines, len(numbers).bit_length(), run.check)
        self.spelt = {n: self.taut.spelling(name) for name, n in enumerate(numbers, 1)}
        self.model = self.joinings()
        self.model.each(1, self.taut.used, 1, 1, "")
        self.solver, self.checker = self.solver_for(self.model), puzzle.family.checker(puzzle)
        self.answer: Solution = ()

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

    def may_leave_a_cell(self) -> bool:
        """Most boards are done before their gaps could be worked out."""
        model = self.joinings()
        model.clause(negated(self.taut.used), "")
        conflicts = THRESHOLDS.gaps if len(self.spelt) <= MOST_PAIRS else -1
        if (verdict := self.prover_for(model).advance(conflicts)) is None:
            self.add_gaps(model)
            verdict = self.prover_for(model).advance()
        return bool(verdict)

    def advance(self) -> bool:
        if not self.solver.advance():
            if self.may_leave_a_cell():
                raise Stalled
            return False
        true = self.solver.true_variables(self.model.shown)
        answer, ring = self.checker(self.puzzle.family.solution(self.puzzle, self.model, true))
        if answer is None or ring or self.solver.found > MOST_LISTED:
            raise Stalled
        self.answer = answer
        return True

    def solution(self) -> Solution:
        return self.answer

    def count(self, limit: int | None, report: Callable[[int], None]) -> int:
        found = 0
        while found != limit and self.advance():
            report(found := found + 1)
        return found

    def counters(self) -> dict[str, int]:
        return added_up(solver.counters() for solver in self.spent)
