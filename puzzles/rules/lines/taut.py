"""Numberlink by taut lines: those that no shortcut shortens, and no corner can be cut from.

Any way to join the numbers, whether it fills the board or not, can be pulled taut. Pulling leaves a
cell empty. So if no taut way leaves a cell empty, every answer is taut already, and there are very
few of those to list. If one does, as in no well-made puzzle, the general search takes over.
"""

from collections.abc import Callable, Iterator
from itertools import product

from ....solvers.engine.solver import Solver
from ....solvers.model.model import Model
from ....solvers.problem import Solution, Stalled
from ....solvers.run import Run
from ...board.board import Board
from ...board.lattice import Lattice
from ...board.places import OPPOSITE, step

WIDEST_BEND, MOST_LISTED = 3, 100


def taut_model(puzzle: Board, lines: Lattice, is_full: bool, run: Run) -> Model:
    """Lines that fill the board, or that leave some cell empty. Rings are not ruled out."""
    model, ends = Model(lines.size, tick=run.check, checked=False), puzzle.clues
    used, first = model.helpers(len(puzzle.cells)), lines.network.first
    clauses = [] if is_full else [[-cell for cell in used]]
    for at, clue in enumerate(puzzle.in_cells):
        edges = lines.arcs[first[at] : first[at + 1]].tolist()
        if is_full or clue:
            model.count(edges, 2 - bool(clue), 2 - bool(clue), "")
            clauses.append([used[at]])
        else:
            model.count(edges, 0, 2, "")
            clauses += [[-edge, used[at]] for edge in edges]
            clauses += [[-used[at], *edges[:n], *edges[n + 1 :]] for n in range(len(edges) or 1)]
    names = {number: name for name, number in enumerate(sorted(set(ends.values())), 1)}
    for bit in range(len(names).bit_length()):
        held = model.helpers(len(used))
        for (r, c), number in ends.items():
            clauses.append([held[r * puzzle.width + c] * (2 * (names[number] >> bit & 1) - 1)])
        same = [
            n for v, a, b in lines.edges() for n in (-v, -held[a], held[b], -v, held[a], -held[b])
        ]
        model.each(3, same, 1, 3, "")
        model.each(
            2, [n for pair in zip(used, held, strict=True) for n in (pair[0], -pair[1])], 1, 2, ""
        )
    clauses += corners(puzzle, lines, used, is_full)
    clauses += () if is_full else bends(puzzle, lines, used)
    model.many(clauses, [1] * len(clauses), list(map(len, clauses)), "")
    return model


def corners(puzzle: Board, lines: Lattice, used: range, is_full: bool) -> Iterator[list[int]]:
    """Inside a corner is a number, or another corner like it.

    An empty cell there would let the corner be cut. That is always done downwards, and so an empty
    cell may stay only above.
    """
    width, across = puzzle.width, lines.across
    for r, c in product(range(puzzle.height - 1), range(width - 1)):
        top, left = r * (width - 1) + c + 1, across + r * width + c + 1
        sides = [top, top + width - 1, left, left + 1]
        yield from ([-side for side in sides if side != open_side] for open_side in sides)
        for down, right in product((1, 0), repeat=2):
            if (inner := (r + down, c + right)) not in puzzle.clues:
                turn = [-sides[1 - down], -sides[3 - right]]
                turn += [] if down or is_full else [-used[lines.index(inner)]]
                yield from ([*turn, *lines.run(inner, way)] for way in ("ns"[down], "we"[right]))


def bends(puzzle: Board, lines: Lattice, used: range) -> Iterator[list[int]]:
    """No line goes round three sides of a few empty cells."""
    for cell, (along, side) in product(puzzle.cells, map(tuple, ("en", "es", "sw", "se"))):
        far, empty = step(cell, side), list[int]()
        for gap in range(1, WIDEST_BEND + 1) if puzzle.has(far) else ():
            inner, run = step(cell, along, gap), lines.run(far, along, gap + 1)
            if len(run) <= gap or inner in puzzle.clues:
                break
            empty.append(used[lines.index(inner)])
            legs = *lines.run(cell, side), *lines.run(step(far, along, gap + 1), OPPOSITE[side])
            yield [*empty, *(-edge for edge in (*legs, *run))]


class TautSearch:
    def __init__(self, puzzle: Board, run: Run) -> None:
        self.puzzle, self.run, self.spent = puzzle, run, list[Solver]()
        self.solver, self.checker = self.solver_for(True), puzzle.family.checker(puzzle)
        self.answer: Solution = ()

    def solver_for(self, is_full: bool) -> Solver:
        lines = self.puzzle.family.answer.variables(self.puzzle)
        model = taut_model(self.puzzle, lines, is_full, self.run)
        self.spent.append(Solver(model, self.run.check, self.run.seed))
        # A line that is guessed leads to a contradiction sooner than a gap does.
        self.spent[-1].adjust({} if is_full else {"phase": "true"}, self.run.seed)
        self.model = model
        return self.spent[-1]

    def advance(self) -> bool:
        if not self.solver.advance():
            if self.solver_for(False).advance():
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
        each = [solver.counters() for solver in self.spent]
        return {name: sum(counters[name] for counters in each) for name in each[0]}
