"""Islands and bridges."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Self

from ...answers.bridges import spans_of, variables_of
from ...basics.chance import Chance
from ...board.board import Board
from ...board.places import SIDES, Cell
from ...board.tokens import UNTOLD
from .sketch import Sketch

LENGTHS = 2, 2, 2, 2, 2, 3, 3, 4
# To pick from: the bridges of a span by which an island was laid, and those of any other.
WHERE_LAID, ELSEWHERE = (1, 1, 1, 2), (0, 0, 0, 0, 0, 0, 0, 1, 1, 2)
# Of the corners at which logic is stuck, one in so many is changed at once.
STUCK_FOR_A_CHANGE = 4
# So many drafts are medium as they come that one which is not is soon given up.
MEDIUM_TRIES = 3


class BridgeSketch(Sketch):
    """Islands that face each other, and bridges between them."""

    share = 1.0
    size, thins, options, sweeps = (11, 11), False, (), True

    def draw(self, cells: Sequence[Cell]) -> bool:
        laid = self.scatter()
        rows, columns = ({island[axis] for island in self.frame} for axis in (0, 1))
        is_spread = {0, self.height - 1} <= rows and {0, self.width - 1} <= columns
        if not is_spread or len(self.frame) <= 2:
            return False
        spans = spans_of(self.board())
        self.pairs, self.crossing = spans.pairs, spans.crossing()
        self.spans_at: Mapping[Cell, list[int]] = spans.at_islands()
        self.built = [self.pick(WHERE_LAID) if pair in laid else 0 for pair in self.pairs]
        for span in self.chance.shuffled(
            [n for n, bridges in enumerate(self.built) if not bridges]
        ):
            self.built[span] = self.pick(ELSEWHERE) if self.is_clear(span) else 0
        self.true = variables_of(self.built)
        if self.request.difficulty == "medium":
            self.hardening_tries = MEDIUM_TRIES
        return True

    def scatter(self) -> set[Sequence[Cell]]:
        """Each new island faces an old one, so that some way to bridge them all is sure."""
        islands, bridged, laid = self.frame, set[Cell](), set[Sequence[Cell]]()
        islands[start := self.pick(self.cells)] = UNTOLD
        waiting, shut = list(product([start], SIDES)), set(self.beside(start))
        while waiting:
            turn, length = divmod(self.chance.below(len(waiting) * len(LENGTHS)), len(LENGTHS))
            (r, c), (down, across) = waiting.pop(turn)
            end = r + down * LENGTHS[length], c + across * LENGTHS[length]
            if end not in self.neighbours or end in shut or end in bridged:
                continue
            span = [(r + down * n, c + across * n) for n in range(1, LENGTHS[length] + 1)]
            if bridged.isdisjoint(span) and start not in span:
                islands[end] = UNTOLD
                bridged.update(span)
                shut.update(self.beside(end))
                laid.add((min((r, c), end), max((r, c), end)))
                waiting += product([end], SIDES * 2)
        return laid

    def adopt(self, true: set[int]) -> None:
        super().adopt(true)
        self.built = [(2 * n + 1 in true) + (2 * n + 2 in true) for n in range(len(self.pairs))]

    def is_clear(self, span: int) -> bool:
        return not any(map(self.built.__getitem__, self.crossing[span]))

    def change(self, near: Cell) -> bool:
        r, c = near
        if near not in self.frame:
            near = min(self.frame, key=lambda at: abs(at[0] - r) + abs(at[1] - c))
        span = self.pick(self.spans_at[near])
        return self.rebuild({span: (self.built[span] + 1 + self.chance.below(2)) % 3})

    def eased(self, stuck: list[Cell], chance: Chance) -> Self | None:
        """Bridges can shift round a ring, unless a corner has both spans full or both empty."""
        onward = {at: [n for n in self.spans_at[at] if self.pairs[n][0] == at] for at in stuck}
        corners = chance.shuffled([at for at in stuck if onward[at][1:]])
        wanted = dict[int, int]()
        for corner in corners[: 1 + len(corners) // STUCK_FOR_A_CHANGE]:
            wanted |= dict.fromkeys(onward[corner], 2 * chance.below(2))
        twin = self.copy(chance)
        return twin.vetted() if chance.below(8) and twin.rebuild(wanted) else None

    def rebuild(self, wanted: Mapping[int, int]) -> bool:
        """Give some spans so many bridges, as far as the rules allow."""
        before = self.built
        self.built = built = before.copy()
        for span in filter(self.is_clear, wanted):
            built[span] = wanted[span]
            if before[span] and not built[span] and not self.joins(*self.pairs[span]):
                built[span] = 1
        self.true = variables_of(built)
        return built != before

    def joins(self, one: Cell, other: Cell) -> bool:
        reached = {one}
        for island in (queue := [one]):
            for span in filter(self.built.__getitem__, self.spans_at[island]):
                queue += [end for end in self.pairs[span] if end not in reached]
                reached.update(self.pairs[span])
            if other in reached:
                return True
        return False

    def clued(self) -> Board:
        totals = {at: sum(map(self.built.__getitem__, own)) for at, own in self.spans_at.items()}
        return self.board({self.grids[0]: totals})
