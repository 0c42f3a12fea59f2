"""Finds the wrong value that comes to grief soonest."""

from collections import deque
from collections.abc import Callable

from .inferences import Inference, inferences_in
from .moves import Moves

# On a large board, a hunt for the shortest supposition ends once this many are found.
ENOUGH_SUPPOSITIONS = 40
Links = list[tuple[int, list[int]]]


class Supposer:
    """It follows each for as long as one strength of the deducer allows."""

    def __init__(
        self, moves: Moves, true: set[int], strength: int, tick: Callable[[], None]
    ) -> None:
        self.moves, self.true, self.strength, self.tick = moves, true, strength, tick
        self.suspects: deque[int] = deque()
        # How many the last hunt found.
        self.width = 0

    def take(self) -> tuple[int, tuple[Inference, ...]] | None:
        """A literal that holds, and what follows from its opposite."""
        for is_fresh in (False, True):
            if is_fresh:
                self.suspects.extend(self.hunt())
            while self.suspects:
                if links := self.refutation(wrong := self.suspects.popleft()):
                    cited = ((literal, self.moves.cited(numbers)) for literal, numbers in links)
                    chain = inferences_in(self.moves.parer.chain([wrong], cited), adjacent=True)
                    return -wrong, tuple(chain)
        return None

    def hunt(self) -> list[int]:
        """Wrong values that fail, those with the shortest argument first."""
        sizes: dict[int, int] = {}
        for variable in self.moves.deducer.open_variables():
            self.tick()
            if links := self.refutation(wrong := -variable if variable in self.true else variable):
                sizes[wrong] = sum(len(numbers) for _, numbers in links)
            if len(sizes) >= ENOUGH_SUPPOSITIONS:
                break
        self.width = len(sizes)
        # Only the shorter half is used before a fresh look, which may find shorter ones still.
        return sorted(sizes, key=sizes.__getitem__)[: (len(sizes) + 1) // 2]

    def refutation(self, wrong: int) -> Links:
        deducer = self.moves.deducer
        return deducer.refutation([wrong], self.strength) if deducer.is_open(abs(wrong)) else []
