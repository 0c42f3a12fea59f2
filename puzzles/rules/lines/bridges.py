"""Bridges between islands."""

from array import array
from collections.abc import Collection, Iterator, Mapping, Sequence

from ....solvers.model.constraints import Connected, Tag
from ....solvers.model.model import Grouped, Model
from ...basics.plain_text import listed, plural
from ...board.board import Board
from ...board.glyphs import Figure
from ...board.layers import Cells
from ...board.places import Cell, Place, named, pieces_of
from ...board.rule import Rule
from ...board.spans import Spans, crossed
from ...board.tokens import UNTOLD, Number
from ..clauses import always
from ..clues import Clued

Built = Mapping[Cell, Mapping[Cell, int]]


# By the fewest and the most that a span can still have.
BRIDGES = {(0, 0): "no bridge", (0, 1): "one bridge at most", (1, 1): "just one bridge"}


BRIDGES |= {(1, 2): "a bridge", (2, 2): "two bridges"}


class BridgeCounts(Clued):
    """A number is an island, and counts its bridges. The answer is `Bridges`."""

    layer = Cells(Number(UNTOLD, least=1, figure=Figure.RING))
    sentence = "Join islands by one or two straight bridges. An island's number counts its bridges."
    known_as, without = ("just enough neighbours", "no bridge to spare"), UNTOLD

    def constrain(self, puzzle: Board, model: Model, spans: Spans) -> None:
        counts, ends = spans.totals(islands := self.told(puzzle))
        model.extend(counts, self.name, Grouped(list(zip(islands)), ends))

    def tally(self, puzzle: Board, built: Built, place: Place) -> int:
        return sum(built[place].values())

    def words(self, puzzle: Board, tag: Tag) -> str:
        bridges = plural(puzzle.clues[tag.places[0]], "bridge")
        return f"the island at {named(tag.places)} takes {bridges}"

    def conclusion(self, puzzle: Board, known: Collection[int], literals: Sequence[int]) -> str:
        """A span's two variables are said together, as its number of bridges."""
        spans: dict[str, list[str]] = {}
        for first in sorted({(abs(literal) - 1) // 2 * 2 + 1 for literal in literals}):
            holds = {
                v for v in (first, -first, first + 1, -first - 1) if v in known or v in literals
            }
            least = 2 if first + 1 in holds else int(first in holds)
            most = 0 if -first in holds else 2 - (-first - 1 in holds)
            if least > most:
                return ""
            spans.setdefault(BRIDGES[least, most], []).append(
                puzzle.family.answer.called(puzzle, first)
            )
        return ", and ".join(
            f"{listed(some)} {'have' if some[1:] else 'has'} {words}"
            for words, some in spans.items()
        )


class NoCrossing(Rule):
    """No bridge crosses another."""

    name, sentence = "cross", "No bridge crosses another."
    known_as, is_obvious = ("no crossing", "no crossing"), True

    def constrain(self, puzzle: Board, model: Model, spans: Spans) -> None:
        model.extend(spans.crossings(), self.name)

    def faults(self, puzzle: Board, built: Built) -> Iterator[Sequence[Place]]:
        return iter(crossed(built, puzzle.width))

    def words(self, puzzle: Board, tag: Tag) -> str:
        one, other = (" to ".join(named([p]) for p in tag.places[n : n + 2]) for n in (0, 2))
        return f"bridges from {one} and from {other} would cross"


class IslandsConnected(Rule):
    """The bridges join all the islands into one group."""

    name, sentence = "connected", "The bridges join all the islands into one group."
    known_as, advanced = ("no isolation", "no isolation"), ("connected",)
    tactics = ("bridges",)

    def constrain(self, puzzle: Board, model: Model, spans: Spans) -> None:
        """The vertices are the spans, and then the islands, which are always in."""
        true, size = always(model, self.name), len(spans.pairs)
        held = array("i", range(1, 2 * size, 2)) + array("i", [true]) * len(puzzle.clues)
        if held:
            model.pieces.append(Connected(held, spans.network(), Tag(self.name)))

    def implied(self, puzzle: Board, model: Model, spans: Spans) -> None:
        """Two 1s, or two 2s, that gave each other all their bridges would be cut off."""
        for rule in puzzle.family.rules_of(BridgeCounts) if len(puzzle.clues) > 2 else ():
            model.each(1, spans.between_equals(rule.told(puzzle)), 0, 0, self.name)

    def faults(self, puzzle: Board, built: Built) -> Iterator[Sequence[Place]]:
        if len(pieces_of(built, built.__getitem__)) > 1:
            yield ()
