"""One loop, and the cells that it leaves."""

from array import array
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, combinations

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Grouped, Model, add_loop
from ...answers.answer import Answer
from ...answers.drawn import Drawn
from ...answers.lines import Lines
from ...board.board import Board
from ...board.lattice import Lattice
from ...board.places import Cell, Place, cells_of, named
from ...board.rule import Misfit, Rule
from ..counts.subjects import loop_literals
from ..shading.barred import ShadedApart


class LineRule(Rule):
    """A rule that fits only an answer of lines."""

    def join(self, answer: Answer) -> None:
        if not isinstance(answer, Lines):
            raise Misfit("its answer has no lines")


def on_loop(model: Model, lines: Lattice, point: Place) -> int:
    """The helper that holds if the loop passes a point. `OneLoop` must be an earlier rule."""
    return loop_literals(model)[lines.index(point)]


class OneLoop(LineRule):
    """The lines are one closed loop, which never meets itself and is not empty."""

    name, sentence = "loop", "Draw one closed loop that never meets itself."
    is_fixed, tactics = True, ("loops",)
    known_as = "no small loop", "no small loop"

    def constrain(self, puzzle: Board, model: Model, lines: Lattice) -> None:
        passed = array("i", model.helpers(lines.width * lines.height))
        add_loop(model, lines.network, passed, lines.arcs, self.name, lines.point)

    def faults(self, puzzle: Board, drawn: Drawn) -> Iterator[Sequence[Place]]:
        if loose := drawn.with_ways(1, 3, 4):
            yield from ((point,) for point in loose)
        elif not drawn.is_one_loop():
            yield ()

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.places:
            return f"the loop neither ends nor branches at {named(tag.places)}"
        return "there is just one loop"

    def in_general(self, name: str) -> str:
        return "the loop never ends or branches"

    def technique(self, puzzle: Board, tag: Tag, literal: int) -> str:
        if not tag.places:
            return "no small loop"
        return "only way on" if literal > 0 else "no branch or dead end"

    def is_trivial(self, tag: Tag, literal: int) -> bool:
        return bool(tag.places)


@lru_cache(8)
def exits(lines: Lattice) -> dict[Cell, list[tuple[int, ...]]]:
    """For each cell, as clauses: if one beside it is shaded, two of its other edges are taken."""
    found: dict[Cell, list[tuple[int, ...]]] = {}
    for cell in cells_of(lines.width, lines.height):
        edges, found[cell] = lines.at(cell), []
        for edge in edges:
            (beside,), others = set(lines.ends(edge)) - {cell}, [e for e in edges if e != edge]
            somes = combinations(others, max(len(others) - 1, 0))
            found[cell] += [(-lines.index(beside) - 1, *some) for some in somes]
    return found


class ShadedOrOnLoop(LineRule):
    """Each cell is just one of shaded, on the loop and a clue. `OneLoop` is an earlier rule.

    Unless `clues_take_cells`, a cell with a clue is like any other.
    """

    name = "fill"
    sentence = (
        "Each cell with no clue is either on the loop or shaded. A cell with a clue is neither."
    )
    known_as, is_obvious = ("shaded or on the loop", "shaded or on the loop"), True
    teaches = {"exits": "no dead end"}

    def __init__(
        self, sentence: str = "", name: str = "", *, clues_take_cells: bool = True
    ) -> None:
        plain = "" if clues_take_cells else "Each cell is either on the loop or shaded."
        super().__init__(sentence or plain, name)
        self.clues_take_cells = clues_take_cells

    def taken(self, puzzle: Board) -> Mapping[Place, object]:
        return puzzle.clues if self.clues_take_cells else {}

    def constrain(self, puzzle: Board, model: Model, lines: Lattice) -> None:
        either, taken = list(enumerate(loop_literals(model), 1)), self.taken(puzzle)
        needed = [int(cell not in taken) for cell in puzzle.cells]
        model.many(either, needed, needed, self.name, lambda n: (puzzle.cells[n],))

    def techniques(self, puzzle: Board, model: Model, lines: Lattice) -> None:
        if not puzzle.family.rules_of(ShadedApart):
            return
        every, cells = (
            exits(lines),
            [cell for cell in puzzle.cells if cell not in self.taken(puzzle)],
        )
        clauses = [clause for cell in cells for clause in every[cell]]
        places = Grouped(list(zip(cells)), list(accumulate(len(every[cell]) for cell in cells)))
        model.many(clauses, [1] * len(clauses), list(map(len, clauses)), "exits", places)

    def is_trivial(self, tag: Tag, literal: int) -> bool:
        return (literal > 0) == (tag.rule == "exits")

    def faults(self, puzzle: Board, drawn: Drawn) -> Iterator[Sequence[Place]]:
        taken = self.taken(puzzle)
        for cell, code in zip(puzzle.cells, drawn.codes, strict=True):
            if (cell in taken) == bool(code):
                yield (cell,)

    def conclusion(self, puzzle: Board, known: Collection[int], literals: Sequence[int]) -> str:
        """That a clue's cell is clear, or that a cell with a line is unshaded, needs no list."""
        answer, clues = puzzle.family.answer, self.taken(puzzle).keys()
        places = {literal: answer.places(puzzle, abs(literal)) for literal in literals}
        passed = {cell for v, ends in places.items() if v > 0 and ends[1:] for cell in ends}
        own = [v for v in literals if v > 0 or clues.isdisjoint(places[v])]
        told = [v for v in own if v > 0 or places[v][1:] or places[v][0] not in passed]
        if len(literals) < 2 or len(told) == len(literals):
            return ""
        clear = ["no clue is shaded or on the loop"] if len(own) < len(literals) else []
        return ", and ".join(filter(None, [*clear, answer.facts(puzzle, told)]))

    def in_general(self, name: str) -> str:
        if name == "exits":
            return "the loop passes every free cell beside a shaded one"
        return "a cell is only one of shaded, on the loop and a clue"

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.rule == "exits":
            return f"a shaded cell beside {named(tag.places)} must leave it two ways for the loop"
        if tag.places[0] in self.taken(puzzle):
            return f"the clue at {named(tag.places)} takes up its cell"
        return f"{named(tag.places)} is either shaded or on the loop"
