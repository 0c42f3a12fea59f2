"""Lines that join equal numbers."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ....solvers.problem import Search
from ....solvers.run import Run
from ...answers.drawn import Drawn
from ...basics.plain_text import plural
from ...board.board import Board
from ...board.lattice import Lattice, lattice_of
from ...board.layers import Lookalikes
from ...board.places import Place, named
from ...board.tokens import UNTOLD, Number
from ..clauses import always
from .loops import LineRule


class LinesEndAtNumbers(LineRule):
    """Each number is an end of a line. No line ends elsewhere, or meets another.

    With `fill`, every cell is used.
    """

    name = "fill"
    known_as, is_obvious = ("only way on", "no branch"), True

    def __init__(self, *, fill: bool, sentence: str = "", name: str = "") -> None:
        filling = ", fill every cell," if fill else ""
        super().__init__(
            sentence or f"Draw lines that end at the numbers{filling} and never meet.", name
        )
        self.fills = fill

    def constrain(self, puzzle: Board, model: Model, lines: Lattice) -> None:
        first, arcs = lines.network.first, lines.arcs
        edges = [arcs[first[at] : first[at + 1]] for at in range(len(puzzle.cells))]
        ways = [2 if clue is None else 1 for clue in puzzle.in_cells]
        if self.fills:
            model.many(edges, ways, ways, self.name, lambda n: (puzzle.cells[n],))
            return
        for cell, own, most in zip(puzzle.cells, edges, ways, strict=True):
            model.count(own, most % 2, most, self.name, cell)
            for edge in own if most == 2 else ():
                model.clause([-e if e == edge else e for e in own], self.name, cell)

    def faults(self, puzzle: Board, drawn: Drawn) -> Iterator[Sequence[Place]]:
        for cell in puzzle.cells:
            ways = len(drawn[cell]) + (cell in puzzle.clues)
            if ways != 2 and (ways or self.fills):
                yield (cell,)

    def in_general(self, name: str) -> str:
        return "no line branches"

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.places[0] in puzzle.clues:
            return f"one line ends at {named(tag.places)}"
        if self.fills:
            return f"one line passes through {named(tag.places)}"
        return f"no line ends or branches at {named(tag.places)}"


class EndsMatch(LineRule):
    """Each line joins two equal numbers; a ``?`` is any. `LinesEndAtNumbers` goes with it."""

    layer = Lookalikes(Number(UNTOLD, least=1))
    name, sentence = "match", "Each line joins two equal numbers."
    known_as = "unlike numbers", "unlike numbers"
    teaches = {"ring": "no closed ring"}

    def misprints(self, puzzle: Board) -> Iterator[tuple[Place, str]]:
        times = Counter(puzzle.clues.values())
        for cell, number in puzzle.clues.items():
            if (
                number != UNTOLD
                and times[number] != 2
                and not (times[number] == 1 <= times[UNTOLD])
            ):
                yield cell, f"{number} stands {plural(times[number], 'time')}, and not twice"

    def constrain(self, puzzle: Board, model: Model, lines: Lattice) -> None:
        """Helpers spell each cell's number in binary. Every line is tied to the outside."""
        names = sorted({number for number in puzzle.clues.values() if number != UNTOLD})
        width, edges = max(len(names) - 1, 0).bit_length(), lines.edges()
        for bit in range(width):
            held = model.helpers(len(puzzle.cells))
            for cell, number in puzzle.clues.items():
                if number != UNTOLD:
                    on = names.index(number) >> bit & 1
                    model.count([held[lines.index(cell)]], on, on, self.name, cell)
            same = [n for v, a, b in edges for n in (-v, -held[a], held[b], -v, held[a], -held[b])]
            model.each(3, same, 1, 3, self.name, lambda _: ())
        used = dict.fromkeys([*range(len(puzzle.cells)), None], always(model, "ring"))
        if not fills(puzzle):
            used |= dict(enumerate(model.helpers(len(puzzle.cells))))
            pairs = [n for v, a, b in edges for n in (-v, used[a], -v, used[b])]
            model.each(2, pairs, 1, 2, "ring", lambda _: ())
        parts = used | {-v: v for v, _, _ in edges}
        ties = [(-v, end) for v, *ends in edges for end in ends]
        model.connected(parts, ties + [(None, lines.index(cell)) for cell in puzzle.clues], "ring")

    def search(self, puzzle: Board, run: Run) -> Search | None:
        """Short lines on a small board are solved sooner than a taut model is built."""
        if len(puzzle.cells) <= min(5 * len(puzzle.clues), 225) or UNTOLD in puzzle.in_cells:
            return None
        if any(self.misprints(puzzle)):
            return None
        family, plain = puzzle.family, lattice_of(puzzle.width, puzzle.height)
        if not family.rules_of(LinesEndAtNumbers) or family.answer.size(puzzle) != plain.size:
            return None
        from .taut_search import TautSearch

        return TautSearch(puzzle, run)

    def faults(self, puzzle: Board, drawn: Drawn) -> Iterator[Sequence[Place]]:
        for strand in drawn.strands():
            ends = [cell for cell in strand if cell in puzzle.clues]
            if not ends or len({puzzle.clues[cell] for cell in ends} - {UNTOLD}) > 1:
                yield ends or strand[:1]

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.rule == "ring":
            return "no line closes into a ring"
        if len(tag.places) == 1 and tag.places[0] in puzzle.clues:
            return f"the line from {named(tag.places)} is that of {puzzle.clues[tag.places[0]]}"
        return super().words(puzzle, tag)


def fills(puzzle: Board) -> bool:
    return any(rule.fills for rule in puzzle.family.rules_of(LinesEndAtNumbers))
