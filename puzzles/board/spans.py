# cython: language_level=3
"""The spans between islands that face each other, compiled since a board has hundreds."""

from array import array
from collections.abc import Iterable, Mapping, Sequence

import cython
from cython import declare, int as i32

from ...solvers.model.constraints import Network
from .board import Board
from .places import Cell

if cython.compiled:
    from cython.cimports.gridwright.solvers.engine.memory import Ints, Memory
    from cython.cimports.gridwright.solvers.model.bulk import Counts
else:
    from ...solvers.engine.memory import Ints, Memory
    from ...solvers.model.bulk import Counts

# An island's text by its bridges in each way, as a number in base 3.
TEXTS = ["".join(w * (n // 3**k % 3) for k, w in enumerate("nsew")) or "." for n in range(81)]


@cython.final
@cython.cclass
class Spans(Memory):
    """Span k has variable 2k + 1 for a bridge, and the next for a second one. An island is a cell
    with a clue. `pairs` has the two of each span, those across first.
    """

    pairs = declare(list[Sequence[Cell]], visibility="readonly")
    across = declare(i32, visibility="readonly")
    width: i32
    size: i32
    # For each cell and way, the first variable of the span that leaves it; the two cells of each
    # span; and for each cell of water, the span across it.
    leaving: Ints
    ends: Ints
    over: Ints
    cells: tuple  # type: ignore[type-arg]
    islands: list  # type: ignore[type-arg]

    def __init__(self, puzzle: Board) -> None:
        Memory.__init__(self)
        cells, numbers = puzzle.cells, puzzle.in_cells
        self.cells, self.width, self.size, self.pairs = cells, puzzle.width, len(cells), []
        width, size = self.width, self.size
        self.leaving, self.ends, self.over = (
            self.ints(4 * size),
            self.ints(4 * size),
            self.ints(size),
        )
        self.islands = [at for at in range(size) if numbers[at] is not None]
        latest, spans = self.ints(width), 0
        before: i32 = -1
        cell: i32
        for down in range(2):
            for cell in self.islands:
                if down:
                    before, latest[cell % width] = latest[cell % width] - 1, cell + 1
                if before >= 0 and (down or before // width == cell // width):
                    self.ends[2 * spans], self.ends[2 * spans + 1] = before, cell
                    self.leaving[4 * before + 2 - down] = 2 * spans + 1
                    self.leaving[4 * cell + 3 - 3 * down] = 2 * spans + 1
                    for at in range(before + 1, 0 if down else cell):
                        self.over[at] = 2 * spans + 1
                    self.pairs.append((cells[before], cells[cell]))
                    spans += 1
                before = cell
            self.across = self.across if down else spans

    def totals(self, told: Mapping[Cell, int]) -> tuple[Counts, list[int]]:
        """Clauses by which each island has its number, and where those of each end.

        Each way to share out one bridge too many is ruled out, and each with one too few. That
        yields more than a count would: a 3 with two neighbours has a bridge to both.
        """
        counts, ends, own, total = Counts(), [], self.ints(4), self.ints(81)
        for sharing in range(1, 81):
            total[sharing] = total[sharing // 3] + sharing % 3
        r: i32
        c: i32
        number: i32
        for (r, c), number in told.items():
            spans: i32 = 0
            sharings: i32 = 1
            for way in range(4 * (r * self.width + c), 4 * (r * self.width + c) + 4):
                if self.leaving[way]:
                    own[spans], spans, sharings = self.leaving[way], spans + 1, 3 * sharings
            if number > 2 * spans:
                counts.close_clause()
            for sharing in range(sharings):
                excess = total[sharing] - number
                if abs(excess) != 1:
                    continue
                rest = sharing
                for span in range(spans):
                    if rest % 3 != 1 - excess:
                        counts.add(own[span] + rest % 3 if excess < 0 else 1 - own[span] - rest % 3)
                    rest //= 3
                counts.close_clause()
            ends.append(counts.number)
        return counts, ends

    def crossings(self) -> Counts:
        counts = Counts()
        spans: i32 = len(self.pairs)
        for span in range(self.across, spans):
            at = self.ends[2 * span] + self.width
            while at < self.ends[2 * span + 1]:
                if self.over[at]:
                    counts.add(self.over[at])
                    counts.add(2 * span + 1)
                    counts.close(0, 1)
                at += self.width
        return counts

    def crossing(self) -> list[list[int]]:
        """For each span, those that it crosses."""
        counts: Counts = self.crossings()
        found: list[list[int]] = [[] for _ in self.pairs]
        for at in range(counts.size):
            found[counts.literals[at] // 2].append(counts.literals[at ^ 1] // 2)
        return found

    def is_on_a_ring(self, built: Sequence[int], span: i32) -> bool:
        """Whether the bridges of other spans join its two islands."""
        memory = Memory()
        queue, is_reached = memory.ints(self.size), memory.ints(self.size)
        queue[0] = self.ends[2 * span]
        is_reached[queue[0]] = True
        done: i32 = 0
        size: i32 = 1
        while done < size and not is_reached[self.ends[2 * span + 1]]:
            for way in range(4 * queue[done], 4 * queue[done] + 4):
                other = self.leaving[way] // 2
                if self.leaving[way] and other != span and built[other]:
                    end = self.ends[2 * other] + self.ends[2 * other + 1] - queue[done]
                    queue[size] = end
                    size += 1 - is_reached[end]
                    is_reached[end] = True
            done += 1
        return is_reached[self.ends[2 * span + 1]] > 0

    def at_islands(self) -> dict[Cell, list[int]]:
        found: dict[Cell, list[int]] = {}
        for span, pair in enumerate(self.pairs):
            for island in pair:
                found.setdefault(island, []).append(span)
        return found

    def network(self) -> Network:
        """Its vertices are the spans, and then the islands."""
        spans: i32 = len(self.pairs)
        starts, targets = array("i"), array("i")
        first = self.grown(starts, spans + len(self.islands) + 1)
        target, vertex, arcs = self.grown(targets, 4 * spans), spans, 2 * spans
        for span in range(spans + 1):
            first[span] = 2 * span
        cell: i32
        for cell in self.islands:
            for way in range(4):
                if self.leaving[4 * cell + way]:
                    span = target[arcs] = self.leaving[4 * cell + way] // 2
                    target[2 * span + (way % 3 == 0)] = vertex
                    arcs += 1
            vertex += 1
            first[vertex] = arcs
        return Network(starts, targets)

    def texts(self, true: Iterable[int]) -> tuple[str, ...]:
        """That of each cell, if these variables hold."""
        codes, texts = Memory(), TEXTS
        code = codes.ints(self.size)
        spans: i32 = len(self.pairs)
        variable: i32
        for variable in true:
            span = (variable - 1) // 2
            if 0 <= span < spans:
                code[self.ends[2 * span]] += 9 if span < self.across else 3
                code[self.ends[2 * span + 1]] += 27 if span < self.across else 1
        return tuple([texts[min(code[at], 80)] for at in range(self.size)])

    def built(self, rows: Sequence[Sequence[str]]) -> list[int]:
        """How many bridges each span has, going by the text of its first island."""
        width, built = self.width, []
        for span in range(cython.cast(i32, len(self.pairs))):
            text: str = rows[self.ends[2 * span] // width][self.ends[2 * span] % width]
            built.append(text.count("e" if span < self.across else "s"))
        return built

    def joined(self, built: Sequence[int]) -> dict[Cell, dict[Cell, int]]:
        """For each island, the number of its bridges to each that it is joined to."""
        cells = self.cells
        bridges: dict[Cell, dict[Cell, int]] = {cells[at]: {} for at in self.islands}
        for span, (one, other) in enumerate(self.pairs):
            if built[span]:
                bridges[one][other] = bridges[other][one] = built[span]
        return bridges

    def numbers(self, built: Sequence[int]) -> dict[Cell, int]:
        """How many bridges each island has."""
        memory = Memory()
        total = memory.ints(self.size)
        span: i32
        bridges: i32
        for span, bridges in enumerate(built):
            total[self.ends[2 * span]] += bridges
            total[self.ends[2 * span + 1]] += bridges
        return {self.cells[at]: total[at] for at in self.islands}

    def between_equals(self, told: Mapping[Cell, int]) -> list[int]:
        """Of each span between two 1s or two 2s, the variable that gives them all their bridges."""
        variables = []
        span: i32
        for span, (one, other) in enumerate(self.pairs):
            if (number := told.get(one)) in (1, 2) and number == told.get(other):
                variables.append(2 * span + number)
        return variables


def crossed(bridges: Mapping[Cell, Iterable[Cell]], width: i32) -> list[tuple[Cell, ...]]:
    """The ends of each two bridges that pass over one cell. A check knows nothing of spans."""
    over: dict[int, tuple[Cell, Cell]] = {}
    found: list[tuple[Cell, ...]] = []
    for one, others in bridges.items():
        start: i32 = cython.cast(i32, one[0]) * width + cython.cast(i32, one[1])
        for other in others:
            end: i32 = cython.cast(i32, other[0]) * width + cython.cast(i32, other[1])
            stride: i32 = 1 if end - start < width else width
            water = start + stride
            while water < end:
                if water in over:
                    found.append((one, other, *over[water]))
                over[water] = one, other
                water += stride
    return found


def variables_of(built: Sequence[int]) -> set[int]:
    """Those that hold where each span has so many bridges."""
    true = set()
    span: i32
    bridges: i32
    for span, bridges in enumerate(built):
        for bridge in range(min(bridges, 2)):
            true.add(2 * span + bridge + 1)
    return true
