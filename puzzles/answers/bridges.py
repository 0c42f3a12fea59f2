"""An answer of bridges between islands. In JSON an island has a letter for each: `nne`."""

from collections.abc import Iterable, Iterator, Sequence

from ...solvers.model.constraints import Tag
from ...solvers.model.model import Model
from ..board.board import Board, cut_rows, kept
from ..board.glyphs import Figure, Glyph, Ruling
from ..board.places import Cell, Place, middle
from ..board.rule import Rule
from ..board.spans import Spans, variables_of
from .answer import Answer, Malformed, Texts, rows_of
from .inputs import OFF, ON, TWICE, Inputs, MarkSite, Pen, State, Tool

BRIDGE_STATES = (
    State(ON, "bridge", (1,), Figure.LINE),
    State(TWICE, "double bridge", (1, 2), Figure.DOUBLE),
    State(OFF, "no bridge", (-1, -2), Figure.CROSS),
)


@kept
def spans_of(puzzle: Board) -> Spans:
    return Spans(puzzle)


class FirstBridge(Rule):
    name, sentence = "double", "A second bridge needs a first."
    known_as, tacit = ("double bridge", "double bridge"), ("double",)

    def constrain(self, puzzle: Board, model: Model, spans: Spans) -> None:
        literals = list(range(1, model.shown + 1))
        literals[1::2] = range(-2, -model.shown - 1, -2)
        model.each(2, literals, 1, 2, self.name)

    def is_trivial(self, tag: Tag, literal: int) -> bool:
        return True

    def in_general(self, name: str) -> str:
        return ""


class Bridges(Answer[Board, Texts]):
    """One or two bridges between islands that face each other. The islands are the clues.

    `constrain` is handed ``spans.pairs``, the two islands of each span. Span k, from 0, has
    variable 2k + 1 for a bridge and 2k + 2 for a second one. The check is handed ``built[a]``, a
    dict from each island that is joined to `a` to the number of bridges.
    """

    unit, ruling, rules = "bridge", Ruling.NONE, (FirstBridge(),)
    counted = "bridges"
    field_names = (*Answer.field_names, "doubled", "not_doubled")

    def variables(self, puzzle: Board) -> Spans:
        return spans_of(puzzle)

    def size(self, puzzle: Board) -> int:
        return 2 * len(spans_of(puzzle).pairs)

    def places(self, puzzle: Board, variable: int) -> tuple[Place, ...]:
        return tuple(spans_of(puzzle).pairs[(variable - 1) // 2])

    def solution(self, puzzle: Board, model: Model | None, true: Iterable[int]) -> Texts:
        return cut_rows(spans_of(puzzle).texts(true), puzzle.width)

    def variables_in(self, puzzle: Board, solution: Texts) -> set[int]:
        return variables_of(spans_of(puzzle).built(solution))

    def read(self, puzzle: Board, found: object) -> tuple[Texts, dict[Cell, dict[Cell, int]]]:
        rows = rows_of(found, puzzle.width, puzzle.height)
        try:
            built = spans_of(puzzle).built(rows)
        except (AttributeError, TypeError):
            raise Malformed("an island holds something other than text") from None
        if self.solution(puzzle, None, variables_of(built)) != rows:
            raise Malformed(
                "each bridge has a letter at both its islands, and two at most join them"
            )
        return rows, spans_of(puzzle).joined(built)

    def colours_of(self, puzzle: Board, variable: int) -> tuple[str, str]:
        return ("bridged", "not bridged") if variable % 2 else ("doubled", "not doubled")

    def aftermath(self, puzzle: Board, literals: Sequence[int]) -> str:
        """What a span's two variables settle of each other goes without saying."""
        crossed = [literal for literal in literals if literal < 0 and literal % 2]
        return self.facts(puzzle, crossed) if crossed else ""

    def field(self, puzzle: Board, literal: int) -> tuple[str, object]:
        names = self.field_names[:2] if literal % 2 else self.field_names[2:]
        return names[literal < 0], self.places(puzzle, abs(literal))

    def inputs(self, puzzle: Board) -> Inputs:
        spans = enumerate(spans_of(puzzle).pairs)
        sites = tuple(MarkSite(0, 2 * n, middle(*ends), tuple(ends)) for n, ends in spans)
        return Inputs((Pen(Tool.LINE, 2, BRIDGE_STATES),), sites)

    def glyphs(self, puzzle: Board, true: Iterable[int]) -> Iterator[Glyph]:
        held = set(true)
        for variable in sorted(held):
            if not (variable % 2 and variable + 1 in held):
                one, other = self.places(puzzle, variable)
                yield Glyph(Figure.LINE if variable % 2 else Figure.DOUBLE, one, "", other)
