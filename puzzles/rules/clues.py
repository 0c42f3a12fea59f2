"""Rules of clues that can be read off an answer, which is all that a generator needs of them."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from ...solvers.model.model import Model
from ..board.binding import is_of
from ..board.board import Board, kept
from ..board.layers import Layer
from ..board.places import Place
from ..board.rule import Rule
from ..board.tokens import BLACK, UNTOLD

SILENT = frozenset({None, UNTOLD, BLACK})


@kept
def told_by_layer(puzzle: Board) -> dict[Layer, dict[Place, Any]]:
    return {}


class Clued(Rule):
    """Write ``tally`` in place of ``faults``: the clue that an answer gives at a place."""

    name = "clue"
    is_beside = False
    # What is left of a clue that is dropped, if its cell matters without it.
    without: Hashable = None

    layer: Layer

    def told(self, puzzle: Board) -> dict[Place, Any]:
        """Its clues that say something."""
        known, layer = told_by_layer(puzzle), self.layer
        if layer not in known:
            clues = puzzle.clues_of(layer.name)
            own = (every := set(clues.values())) - SILENT
            if layer not in puzzle.family.layout.layers:
                own = {clue for clue in own if is_of(layer.token, clue)}
            known[layer] = clues if own == every else {at: c for at, c in clues.items() if c in own}
        return known[layer]

    def tally(self, puzzle: Board, answer: Any, place: Place) -> object:
        raise NotImplementedError

    def sites(self, puzzle: Board, answer: Any) -> Iterable[Place]:
        """Where a clue could stand, beside an answer."""
        if self.without is not None:
            return puzzle.clues_of(self.layer.name)
        return puzzle.family.layout.places(puzzle.width, puzzle.height)[self.layer.name]

    def clues(self, puzzle: Board, answer: Any) -> Mapping[Place, object]:
        tallies = {site: self.tally(puzzle, answer, site) for site in self.sites(puzzle, answer)}
        return {site: clue for site, clue in tallies.items() if clue is not None}

    def spare(self, puzzle: Board) -> Mapping[Place, object]:
        return dict.fromkeys(self.told(puzzle), self.without)

    def faults(self, puzzle: Board, answer: Any) -> Iterator[Sequence[Place]]:
        for place, clue in self.told(puzzle).items():
            if self.tally(puzzle, answer, place) != clue:
                yield (place,)


class Counting(Clued):
    """A number that counts some of the answer's variables: write ``counted`` and ``tally``."""

    def counted(self, puzzle: Board, answer: Any, place: Place) -> Sequence[int]:
        raise NotImplementedError

    def number(self, clue: Hashable) -> int:
        assert isinstance(clue, int)
        return clue

    def constrain(self, puzzle: Board, model: Model, answer: Any) -> None:
        told = self.told(puzzle)
        places, numbers = list(told), list(map(self.number, told.values()))
        groups = [self.counted(puzzle, answer, place) for place in places]
        model.many(groups, numbers, numbers, self.name, lambda n: (places[n],))
