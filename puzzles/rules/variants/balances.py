"""Clues that say that some digits add up to as much as others, or to a number."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import combinations, groupby
from typing import NamedTuple

from ....solvers.model.constraints import Tag
from ....solvers.model.machines import Machine
from ....solvers.model.model import Model
from ...answers.answer import Answer
from ...answers.digits import DigitVariables, Held
from ...board.board import Board, kept
from ...board.figures import trails
from ...board.glyphs import Figure, Glyph, Role
from ...board.layers import Clue
from ...board.places import Cell, named
from ...board.rule import Rule
from ..digits.differing import Different
from .forms import Form, flaw_in, gap_in, steps_between
from .listing import Listing, boxes_among, restrict
from .looks import ground, line

# A sum with more cells or values than these is not gone through; nor are more that must differ.
MOST_CELLS, MOST_VALUES, MOST_TOGETHER = 9, 9, 4
LONGEST_PILL = 4
ARROW = line("arrow", "a", trails.arrow)
ARROW.stand_in = lambda glyph: [Glyph(Figure.BADGE, cell, "a") for cell in glyph.places[1:]]
CIRCLE = ground("arrow's circle", "A", trails.pill, Role.LINK)
DOUBLE_ARROW = line("double arrow", "d", trails.double_arrow, [0, -1], "ends")


class Balance(NamedTuple):
    """The digits, each times its weight, add up to the total."""

    weights: Mapping[Cell, int]
    total: int = 0


def balance(added: Iterable[Cell], taken: Iterable[Cell]) -> Balance:
    (weights := Counter(added)).subtract(taken)
    return Balance({cell: weight for cell, weight in weights.items() if weight})


class Clique(NamedTuple):
    """Cells of one weight that all see each other."""

    weight: int
    cells: list[Cell]

    def extent(self, values: Sequence[int], size: int) -> list[int]:
        """The least and the most that so many of them add."""
        ends = values[:size], values[len(values) - size :]
        return sorted(self.weight * sum(end) for end in ends)


@kept
def pairs_that_differ(puzzle: Board) -> set[tuple[Cell, Cell]]:
    """By the houses that every board has, as a generator may switch off the others."""
    rules = (rule for rule in puzzle.family.rules_of(Different) if not rule.layer)
    groups = (sorted(group) for rule in rules for group in rule.groups(puzzle))
    return {pair for group in groups for pair in combinations(group, 2)}


def cliques_in(puzzle: Board, weights: Mapping[Cell, int], most: int) -> list[Clique]:
    found, differ = list[Clique](), pairs_that_differ(puzzle)
    for cell, weight in weights.items():
        for own, cells in found:
            sees_all = all((min(cell, each), max(cell, each)) in differ for each in cells)
            if own == weight and len(cells) < most and sees_all:
                cells.append(cell)
                break
        else:
            found.append(Clique(weight, [cell]))
    return found


@lru_cache(1024)
def adding_unlike(plan: tuple[tuple[int, int], ...], total: int, most: int) -> Machine:
    """The plan has each clique's weight and size. A state has the digits of the one at hand."""
    steps = [(weight, n == size - 1) for weight, size in plan for n in range(size)]

    def move(state: tuple[int, int, frozenset[int]], n: int) -> Hashable:
        done, added, used = state
        if done == len(steps) or n in used:
            return None
        weight, is_last = steps[done]
        added, rest = added + weight * n, [most * weight for weight, _ in steps[done + 1 :]]
        if not sum(min(n, 0) for n in rest) <= total - added <= sum(max(n, 0) for n in rest):
            return None
        return done + 1, added, frozenset() if is_last else used | {n}

    return Machine((0, 0, frozenset()), move, lambda state: state[1] == total)


class Balancing(Listing):
    """Write ``balances``. Its techniques go by which of the cells see each other."""

    def join(self, answer: Answer) -> None:
        super().join(answer)
        self.bounds, self.ways = f"{self.name} bounds", f"{self.name} ways"
        self.teaches = {self.bounds: "least and greatest sums", self.ways: "ways to make a sum"}
        self.advanced, self.known_as = (self.ways,), ("balancing a sum", "balancing a sum")

    def balances(self, puzzle: Board, clue: Clue) -> Iterable[Balance]:
        raise NotImplementedError

    def state(self, puzzle: Board, clue: Clue, model: Model, digits: DigitVariables) -> None:
        for weights, total in self.balances(puzzle, clue):
            if weights:
                terms, times = digits.of(weights), weights.values()
                model.sum(terms, total, total, self.name, *clue.cells, weights=times)

    def techniques(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        values = digits.values
        for clue in self.listed(puzzle):
            for weights, total in self.balances(puzzle, clue):
                cliques = cliques_in(puzzle, weights, len(values))
                for cell, fits in bounded(cliques, total, values):
                    restrict(model, digits, cell, fits.__contains__, Tag(self.bounds, clue.cells))
                cliques = cliques_in(puzzle, weights, MOST_TOGETHER)
                if len(cliques) < len(weights) <= MOST_CELLS and len(values) <= MOST_VALUES:
                    plan = tuple((weight, len(cells)) for weight, cells in cliques)
                    terms = digits.of(cell for _, cells in cliques for cell in cells)
                    machine = adding_unlike(plan, total, values[-1])
                    model.automaton(terms, machine, self.ways, *clue.cells)

    def words(self, puzzle: Board, tag: Tag) -> str:
        words, values = super().words(puzzle, tag), self.digits.values(puzzle)
        if tag.rule == self.ways:
            return f"{words}, with no digit twice in a house"
        every = [b for clue in self.clues_at(puzzle, tag) for b in self.balances(puzzle, clue)]
        if tag.rule != self.bounds or len(every) != 1:
            return words
        added = {cell: weight for cell, weight in every[0].weights.items() if weight > 0}
        extents = [c.extent(values, len(c.cells)) for c in cliques_in(puzzle, added, len(values))]
        least, most = (sum(extent[end] for extent in extents) for end in (0, 1))
        return f"{words}, and {named(added)} make from {least} to {most}" if added else words


def bounded(
    cliques: Sequence[Clique], total: int, values: Sequence[int]
) -> Iterator[tuple[Cell, list[int]]]:
    """Each cell, with the digits that leave the others a sum within their reach."""
    extents = [clique.extent(values, len(clique.cells)) for clique in cliques]
    least, most = (sum(extent[end] for extent in extents) for end in (0, 1))
    for clique, (own_least, own_most) in zip(cliques, extents, strict=True):
        fits = []
        for n in values:
            low, high = clique.extent([v for v in values if v != n], len(clique.cells) - 1)
            if least - own_least + low <= total - clique.weight * n <= most - own_most + high:
                fits.append(n)
        yield from ((cell, fits) for cell in clique.cells)


class Arrow(Balancing):
    name, sample, lengths = "arrow", "r1c1 r1c2 r2c3", (3, 5)
    sentence = (
        "The digits along an arrow add up to its circle, or to the number that its pill spells. "
        "Those along a double arrow add up to its two circles."
    )
    sorts, numbers = ("", "pill", "double"), (0, 1)

    def join(self, answer: Answer) -> None:
        super().join(answer)
        self.teaches = {**self.teaches, self.bounds: "least sum of an arrow"}

    def ends(self, clue: Clue) -> tuple[Sequence[Cell], Sequence[Cell]]:
        """Its circles or its pill, and the cells that add up to those."""
        cells, size = clue.cells, clue.number or (2 if clue.word == "pill" else 1)
        if clue.word == "double":
            return (cells[0], cells[-1]), cells[1:-1]
        return cells[:size], cells[size:]

    def flaw(self, puzzle: Board, clue: Clue) -> str | None:
        circle, shaft = self.ends(clue)
        if clue.numbers and (clue.word != "pill" or not 1 < len(circle) <= LONGEST_PILL):
            return f"only a pill takes a number, which counts its cells: 2 to {LONGEST_PILL}"
        if clue.cells and not shaft:
            return "it has no cell to add up"
        if clue.word != "pill" or not shaft:
            return super().flaw(puzzle, clue)
        if list(circle) != sorted(circle, key=lambda cell: cell[::-1]):
            return "list a pill's cells as they are read: left to right, or else downward"
        drawn = [self.root(clue), *shaft]
        return (
            flaw_in(puzzle, Form.REGION, circle)
            or gap_in(circle)
            or flaw_in(puzzle, self.form, drawn)
        )

    def root(self, clue: Clue) -> Cell:
        """The cell of its pill from which it sets out."""
        circle, shaft = self.ends(clue)
        return min(circle, key=lambda cell: sum(n * n for n in steps_between(cell, shaft[0])) or 9)

    def holds(self, puzzle: Board, clue: Clue, held: list[int]) -> bool:
        if clue.word == "double":
            return held[0] + held[-1] == sum(held[1:-1])
        size = len(self.ends(clue)[0])
        return reduce(lambda spelt, n: 10 * spelt + n, held[:size]) == sum(held[size:])

    def balances(self, puzzle: Board, clue: Clue) -> Iterable[Balance]:
        circle, shaft = self.ends(clue)
        if clue.word == "pill":
            circle = [cell for place, cell in enumerate(circle[::-1]) for _ in range(10**place)]
        return [balance(shaft, circle)]

    def glyphs(self, puzzle: Board) -> Iterator[Glyph]:
        arrows = [clue for clue in self.listed(puzzle) if clue.word != "double"]
        yield from (Glyph.through(ARROW, [self.root(c), *self.ends(c)[1]]) for c in arrows)
        circles = dict.fromkeys(self.ends(clue)[0] for clue in arrows)
        yield from (Glyph.through(CIRCLE, circle) for circle in circles)
        doubles = (clue for clue in self.listed(puzzle) if clue.word == "double")
        yield from (Glyph.through(DOUBLE_ARROW, clue.cells) for clue in doubles)

    def stated(self, puzzle: Board) -> str:
        is_plain = not any(clue.word for clue in self.listed(puzzle))
        return f"{self.sentence.partition(',')[0]}." if is_plain else self.sentence

    def asks(self, puzzle: Board, clue: Clue) -> str:
        end = {"": "its circle", "pill": "its pill", "double": "its two circles"}[clue.word]
        return f"{self.title(clue.cells)} adds up to {end}"


class RegionSum(Balancing):
    name, noun, sample, lengths = "regionsum", "region sum line", "r1c1 r1c2 r1c3", (4, 8)
    sentence = "Each stretch of a dashed grey line that is within one box has the same sum."
    figure = line("region sum line", "s", trails.dashes)

    def meet(self, rules: Sequence[Rule]) -> None:
        self.boxes = boxes_among(rules)

    def stretches(self, puzzle: Board, cells: Sequence[Cell]) -> list[list[int]]:
        """By the places of their cells on the line."""
        box_of = boxes_by_cell(puzzle)
        return [[*run] for _, run in groupby(range(len(cells)), lambda at: box_of[cells[at]])]

    def holds(self, puzzle: Board, clue: Clue, held: list[int]) -> bool:
        stretches = self.stretches(puzzle, clue.cells)
        return len({sum(held[at] for at in stretch) for stretch in stretches}) == 1

    def balances(self, puzzle: Board, clue: Clue) -> Iterable[Balance]:
        """Each is set against the shortest, which tells the most."""
        stretches = [[clue.cells[at] for at in run] for run in self.stretches(puzzle, clue.cells)]
        shortest = min(stretches, key=len)
        return [balance(stretch, shortest) for stretch in stretches if stretch is not shortest]

    def fitted(self, puzzle: Board, cells: tuple[Cell, ...], digits: Held) -> Clue | None:
        return super().fitted(puzzle, cells, digits) if self.stretches(puzzle, cells)[1:] else None

    def asks(self, puzzle: Board, clue: Clue) -> str:
        return f"{self.title(clue.cells)} has the same sum in each box"


@kept
def boxes_by_cell(puzzle: Board) -> dict[Cell, int]:
    boxes = boxes_among(puzzle.family.bound_rules).groups(puzzle)
    return {cell: n for n, box in enumerate(boxes) for cell in box}


class Zipper(Balancing):
    name, sample = "zipper", "r1c1 r1c2 r2c3"
    sentence = (
        "On a toothed line, two cells equally far from the middle have the same sum as any other "
        "two, which is the middle digit if there is one."
    )
    figure = line("zipper", "z", trails.zip_fastener)

    def holds(self, puzzle: Board, clue: Clue, held: list[int]) -> bool:
        cells = clue.cells
        ends = zip(held, held[::-1], cells, cells[::-1], strict=True)
        return len({a if one == other else a + b for a, b, one, other in ends}) == 1

    def balances(self, puzzle: Board, clue: Clue) -> Iterable[Balance]:
        cells = clue.cells
        *outer, inmost = (sorted({cells[n], cells[-1 - n]}) for n in range((len(cells) + 1) // 2))
        return [balance(pair, inmost) for pair in outer]

    def asks(self, puzzle: Board, clue: Clue) -> str:
        total = f"the sum at {named([clue.cells[len(clue.cells) // 2]])}"
        total = total if len(clue.cells) % 2 else "one sum"
        return f"the pairs of {self.title(clue.cells)} all have {total}"
