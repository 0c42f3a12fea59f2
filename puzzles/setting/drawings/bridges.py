"""Islands and bridges."""

from collections.abc import Mapping, Sequence
from itertools import chain
from types import MappingProxyType
from typing import Self

from ...answers.bridges import spans_of
from ...basics.chance import Chance
from ...board.board import Board
from ...board.places import Cell
from ...board.spans import variables_of
from ...board.tokens import UNTOLD
from .islands import scattered
from .sketch import GENTLE, Sketch

# Of the corners at which logic is stuck, one in so many is changed at once.
STUCK_FOR_A_CHANGE = 3


class BridgeSketch(Sketch):
    """Islands that face each other, and bridges between them."""

    share = 1.0
    size, thins, options, density, reach = (11, 11), False, (), 0.35, 4
    sweeps = True
    # Fewer bridges make fewer rings. So many drafts are medium that one which is not is given up.
    graded = {"easy": {"density": 0.22}, "medium": {"density": 0.22, "hardening_tries": 3}}

    def draw(self, cells: Sequence[Cell]) -> bool:
        if self.frame:
            return super().draw(cells)
        laid = scattered(self.width, self.height, self.chance)
        self.frame = dict.fromkeys(chain.from_iterable(laid), UNTOLD)
        rows, columns = ({island[axis] for island in self.frame} for axis in (0, 1))
        is_spread = {0, self.height - 1} <= rows and {0, self.width - 1} <= columns
        if not is_spread or len(self.frame) <= 2:
            return False
        self.chart(board := self.board())
        joined = {*laid, *((b, a) for a, b in laid)}
        self.built = [int(pair in joined) for pair in self.pairs]
        self.grant(self.wishes(board, list(range(1, 2 * len(self.pairs) + 1))))
        return True

    def grant(self, wishes: list[int]) -> None:
        """Each in turn, if it can be. The islands are joined already, so this takes no search."""
        built, most = self.built, [2] * len(self.pairs)
        for wish in wishes:
            span, before = divmod(abs(wish) - 1, 2)
            if built[span] <= before < most[span]:
                if wish < 0:
                    most[span] = before
                elif self.is_clear(span):
                    built[span] = before + 1
        self.true = variables_of(built)

    def chart(self, board: Board) -> None:
        """The islands never move, so its copies share these tables of their spans."""
        self.spans = spans = spans_of(board)
        self.pairs, self.crossing = spans.pairs, spans.crossing()
        self.spans_at: Mapping[Cell, list[int]] = MappingProxyType(spans.at_islands())
        # The islands with a span to the right and one downwards, and those two.
        right = {pair[0]: span for span, pair in enumerate(self.pairs[: spans.across])}
        downward = enumerate(self.pairs[spans.across :], spans.across)
        corners = {at: (right[at], span) for span, (at, _) in downward if at in right}
        self.corners: Mapping[Cell, tuple[int, int]] = MappingProxyType(corners)

    def adopt(self, true: set[int]) -> None:
        super().adopt(true)
        self.built = [(2 * n + 1 in true) + (2 * n + 2 in true) for n in range(len(self.pairs))]

    def is_clear(self, span: int) -> bool:
        return not any(map(self.built.__getitem__, self.crossing[span]))

    def change(self, near: Cell) -> bool:
        """A gentle grade takes a change of one span, and a harder one a patch drawn again."""
        if self.request.difficulty not in GENTLE or near not in self.frame:
            return super().change(near)
        span = self.pick(self.spans_at[near])
        return self.rebuild({span: (self.built[span] + 1 + self.chance.below(2)) % 3})

    def eased(self, stuck: list[Cell], chance: Chance) -> Self | None:
        """Bridges can shift round a ring, unless a corner has both spans full or both empty."""
        if self.request.difficulty not in GENTLE:
            return None
        corners = chance.shuffled([at for at in stuck if at in self.corners])
        wanted = dict[int, int]()
        for corner in corners[: 1 + len(corners) // STUCK_FOR_A_CHANGE]:
            wanted |= dict.fromkeys(self.corners[corner], 0 if chance.below(3) else 2)
        twin = self.copy(chance)
        return twin.vetted() if chance.below(8) and twin.rebuild(wanted) else None

    def rebuild(self, wanted: Mapping[int, int]) -> bool:
        """Give some spans so many bridges, as far as the rules allow."""
        before = self.built
        self.built = built = before.copy()
        for span in filter(self.is_clear, wanted):
            built[span] = wanted[span]
            if before[span] and not built[span] and not self.spans.is_on_a_ring(built, span):
                built[span] = 1
        self.true = variables_of(built)
        return built != before

    def clued(self) -> Board:
        return self.board({self.grids[0]: self.spans.numbers(self.built)})
