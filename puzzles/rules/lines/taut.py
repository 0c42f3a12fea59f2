"""Taut lines: those that no shortcut shortens, and no corner can be cut from."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, product

from ....solvers.model.model import Model, no_tick
from ...board.lattice import Lattice

# A larger model is not kept for its size, as nothing watches the clock while a kept one is built.
MOST_EDGES_KEPT = 2000


def negated(literals: range) -> range:
    return range(-literals.start, -literals.stop, -literals.step)


def add_clauses(model: Model, clauses: Sequence[Sequence[int]]) -> None:
    model.many(clauses, [1] * len(clauses), list(map(len, clauses)), "")


def add_implications(model: Model, causes: range, effects: range) -> None:
    pairs = chain.from_iterable(zip(negated(causes), effects, strict=True))
    model.each(2, list(pairs), 1, 2, "")


class TautLines:
    """Those of any board of one size. Rings are not ruled out.

    Helpers say which cells are `used` and which are `numbered`. Those in `digits` spell in binary
    whose line a cell is on, and 0 if it is empty.
    """

    def __init__(self, lines: Lattice, digits: int, tick: Callable[[], None] = no_tick) -> None:
        self.lines, self.model = lines, Model(lines.size, tick=tick, checked=False)
        self.used, self.numbered, *self.digits = (
            self.model.helpers(lines.width * lines.height) for _ in range(2 + digits)
        )
        add_clauses(self.model, [*self.no_loose_ends(), *self.corners()])
        edges = lines.edges()
        for held in self.digits:
            same = [n for v, a, b in edges for n in (-v, -held[a], held[b], -v, held[a], -held[b])]
            self.model.each(3, same, 1, 3, "")
            add_implications(self.model, held, self.used)

    def no_loose_ends(self) -> Iterator[list[int]]:
        first, arcs = self.lines.network.first, self.lines.arcs
        for at, used in enumerate(self.used):
            ways = [*arcs[first[at] : first[at + 1]], self.numbered[at]]
            self.model.count(ways, 0, 2, "")
            for n, way in enumerate(ways):
                yield [-way, used]
                yield [-used, *ways[:n], *ways[n + 1 :]]

    def corners(self) -> Iterator[list[int]]:
        """Inside a corner is a number, or another corner like it.

        An empty cell there would let the corner be cut. That is always done downwards, and so an
        empty cell may stay only above.
        """
        lines = self.lines
        for r, c in product(range(lines.height - 1), range(lines.width - 1)):
            self.model.tick()
            sides = lines.square((r, c))
            yield from ([-side for side in sides if side != open_side] for open_side in sides)
            for down, right in product((1, 0), repeat=2):
                inner = r + down, c + right
                turn = [-sides[1 - down], -sides[3 - right], self.numbered[lines.index(inner)]]
                turn += [] if down else [-self.used[lines.index(inner)]]
                yield from ([*turn, *lines.run(inner, way)] for way in ("ns"[down], "we"[right]))

    def spelling(self, name: int) -> list[range]:
        """For each digit, the literal in each cell that holds if the line of this name is there."""
        return [held if name >> at & 1 else negated(held) for at, held in enumerate(self.digits)]


kept_lines = lru_cache(4)(TautLines)


def taut_lines(lines: Lattice, digits: int, tick: Callable[[], None]) -> TautLines:
    if lines.size <= MOST_EDGES_KEPT:
        return kept_lines(lines, digits)
    return TautLines(lines, digits, tick)
