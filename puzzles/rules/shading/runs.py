"""The lengths of the shaded runs of a line."""

from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache

from ....solvers.interface import ENCODINGS
from ....solvers.model.constraints import BITS, Automaton, Tag, bits
from ....solvers.model.machines import Transitions
from ....solvers.model.model import Model
from ...board.board import MAX_SIDE, Board
from ...board.grids import lines
from ...board.layers import Margins
from ...board.places import Place
from ...board.rule import Rule
from ...board.shading import Shaded
from ...board.tokens import UNTOLD, Runs
from ..clues import Clued
from .fitting import ShadingRule

Lengths = tuple[int | str, ...]
# Within a run, only a shaded cell leads on.
INSIDE = [after for state in range(2 * MAX_SIDE) for after in (-1, state + 1)]


def shortest(runs: Lengths) -> list[int]:
    return [1 if isinstance(run, str) else run for run in runs]


def placements(runs: Lengths, length: int) -> Iterator[list[range]]:
    """The cells that each run could cover, with room left for the others."""
    sizes, first = shortest(runs), 0
    slack = length - sum(sizes) - len(runs) + 1
    for run, size in zip(runs, sizes, strict=True):
        spare = range(slack + 1 if run == UNTOLD else 1)
        starts = range(slack + 1)
        shifts = ((at, more) for at in starts for more in spare if at + more <= slack)
        yield [range(first + at, first + at + size + more) for at, more in shifts]
        first += size + 1


@lru_cache(2**12)
def shading(runs: Lengths) -> Transitions:
    """A state is a place in the shortest line. Each has its next if unshaded, and if shaded."""
    after = [0]
    for run in runs:
        first = len(after) // 2 + 1
        last = first if isinstance(run, str) else first + run - 1
        after += [first, *INSIDE[2 * first : 2 * last], last + 1, last if run == UNTOLD else -1]
        after.append(last + 1)
    accepting = array("i", bytes(2 * len(after) + 2))
    accepting[-1] = accepting[-1 - bool(runs)] = 1
    return Transitions(BITS, array("i", [*after, -1]), accepting)


class RunLengths(Clued, ShadingRule):
    """The clue of each row and column lists the lengths of its shaded runs, in order."""

    sentence = (
        "Shade cells so that the numbers by each row and column give the lengths of its shaded "
        "runs, in order, with a gap between each two."
    )
    layer = Margins(Runs())
    known_as = "every way to lay the runs", "every way to lay the runs"
    # Easy steps go by how far each run can slide, and not by all that the constraint yields.
    tactics, advanced = ("runs",), ("clue",)
    option, encodings = "runs", ENCODINGS["runs"]
    spare = Rule.spare

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        for line, runs, tag in self.lines(puzzle, model):
            model.automata.append(Automaton(bits(line), shading(runs), tag))

    def constrain_placements(self, puzzle: Board, model: Model, answer: object) -> None:
        """A helper for each place of each run. A cell is shaded just if one covers it."""
        for line, runs, (name, at) in self.lines(puzzle, model):
            covers, earlier = [[-cell] for cell in line], dict[range, int]()
            for spans in placements(runs, len(line)):
                own = dict(zip(spans, model.helpers(len(spans)), strict=True))
                model.count(list(own.values()), 1, 1, name, *at)
                for span, helper in own.items():
                    fitting = [
                        other for before, other in earlier.items() if before.stop < span.start
                    ]
                    if earlier:
                        model.clause([-helper, *fitting], name, *at)
                    for cell in span:
                        covers[cell].append(helper)
                earlier = own
            model.many(covers, [1] * len(line), [1] * len(line), name, at)

    def lines(self, puzzle: Board, model: Model) -> Iterator[tuple[range, Lengths, Tag]]:
        """The variables and the runs of each line. One that they overfill has no answer."""
        every = lines(puzzle.width, puzzle.height)
        for (r, c), runs in self.told(puzzle).items():
            line = every[r if c < 0 else puzzle.height + c]
            if sum(shortest(runs)) + len(runs) - 1 <= len(line):
                yield line, runs, Tag(self.name, ((r, c),))
            else:
                model.clause([], self.name, (r, c))

    def tally(self, puzzle: Board, shaded: Shaded, place: Place) -> tuple[int, ...]:
        line = shaded.rows[place[0]] if place[1] < 0 else shaded.columns[place[1]]
        return tuple(map(len, line.replace(".", " ").split()))

    def faults(self, puzzle: Board, shaded: Shaded) -> Iterator[Sequence[Place]]:
        for (place,) in super().faults(puzzle, shaded):
            runs, found = puzzle.clues_of(self.layer.name)[place], self.tally(puzzle, shaded, place)
            pairs = zip(runs, found, strict=False)
            if len(runs) != len(found) or any(run not in (UNTOLD, n) for run, n in pairs):
                yield (place,)

    def words(self, puzzle: Board, tag: Tag) -> str:
        line, runs = (
            puzzle.line_name(tag.places[0]),
            puzzle.clues_of(self.layer.name)[tag.places[0]],
        )
        return f"{line} has the run{'s' if runs[1:] else ''} {Runs().write(runs)}"
