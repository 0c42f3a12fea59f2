"""Puzzles as clauses. Cell (row, column) of a Mosaic is variable row * width + column + 1."""

from collections.abc import Container, Iterator, Sequence
from functools import cache
from itertools import combinations

from .problems import Cell, Mosaic, PathPuzzle, Picture, Route, cut_rows

Clause = list[int]
ENCODINGS = ("seqcounter", "totalizer", "sortnetwrk", "cardnetwrk", "direct")


class Variables:
    """Hands out helper variables."""

    def __init__(self, used: int) -> None:
        self.top = used

    def new(self, count: int) -> range:
        self.top += count
        return range(self.top - count + 1, self.top + 1)


@cache
def template(size: int, total: int, encoding: str) -> tuple[list[Clause], int]:
    """Clauses for "exactly `total` of variables 1 to `size`", and how many helpers they use."""
    inputs = range(1, size + 1)
    if encoding == "direct" or total in (0, size):
        at_most = [[-v for v in group] for group in combinations(inputs, total + 1)]
        return at_most + [list(group) for group in combinations(inputs, size - total + 1)], 0
    from pysat.card import CardEnc, EncType

    cnf = CardEnc.equals(list(inputs), total, top_id=size, encoding=getattr(EncType, encoding))
    return cnf.clauses, max(cnf.nv - size, 0)


def exactly(total: int, inputs: Sequence[int], encoding: str, pool: Variables) -> list[Clause]:
    if total > len(inputs):
        (impossible,) = pool.new(1)
        return [[impossible], [-impossible]]
    clauses, helpers = template(len(inputs), total, encoding)
    names = [0, *inputs, *pool.new(helpers)]
    names += [-name for name in reversed(names[1:])]  # So that names[-v] is -names[v].
    return [[names[literal] for literal in clause] for clause in clauses]


def exactly_one(options: list[int], pool: Variables) -> Iterator[Clause]:
    """A ladder encoding (Sinz, 2005), for lists too long for a template."""
    yield options
    ladder = pool.new(len(options))
    for i, option in enumerate(options):
        yield [-option, ladder[i]]
        if i:
            yield [-ladder[i - 1], ladder[i]]
            yield [-ladder[i - 1], -option]


def clue_sums(puzzle: Mosaic) -> Iterator[tuple[int, int, list[int]]]:
    """For each clue: its place in reading order, its value, and the variables of its block."""
    width, height = puzzle.width, puzzle.height
    across = [range(max(c, 1), min(c + 3, width + 1)) for c in range(width)]
    for r, row in enumerate(puzzle.rows):
        lines = range(max(r - 1, 0) * width, min(r + 2, height) * width, width)
        for c, mark in enumerate(row):
            if mark != ".":
                yield r * width + c, int(mark), [at + k for at in lines for k in across[c]]


def picture_from(puzzle: Mosaic, true: Container[int]) -> Picture:
    cells = range(1, puzzle.width * puzzle.height + 1)
    return cut_rows("".join(["#" if v in true else "." for v in cells]), puzzle.width)


def other_picture(picture: Picture) -> Clause:
    """The clause that rules out one picture, whatever the helper variables are."""
    return [-v if mark == "#" else v for v, mark in enumerate("".join(picture), 1)]


class PositionEncoding:
    """One variable for each cell at each step that its colour allows.

    The cells of one colour and the steps that land on it make a square table of variables.
    """

    def __init__(self, puzzle: PathPuzzle) -> None:
        self.puzzle = puzzle
        self.sides = [
            [cell for cell in puzzle.cells if (sum(cell) + sum(puzzle.start)) % 2 == side]
            for side in (0, 1)
        ]
        self.index = {cell: i for side in self.sides for i, cell in enumerate(side)}
        self.steps = range(len(puzzle.cells))
        self.pool = Variables(len(self.steps) * len(self.sides[0]))

    def at(self, cell: Cell, step: int) -> int:
        return step * len(self.sides[0]) + self.index[cell] + 1

    def clauses(self) -> Iterator[Clause]:
        yield [self.at(self.puzzle.start, 0)]
        if self.puzzle.end_colour is None:
            yield [-self.at(self.puzzle.start, 0)]
            return
        for step in self.steps:
            yield from exactly_one(
                [self.at(cell, step) for cell in self.sides[step % 2]], self.pool
            )
            for cell in self.sides[step % 2]:
                for other in (step - 1, step + 1):
                    if other in self.steps:
                        beside = [self.at(near, other) for near in self.puzzle.neighbours[cell]]
                        yield [-self.at(cell, step), *beside]
        for side, cells in enumerate(self.sides):
            for cell in cells:
                yield from exactly_one(
                    [self.at(cell, step) for step in self.steps[side::2]], self.pool
                )

    def route_from(self, true: Container[int]) -> Route:
        return tuple(
            next(cell for cell in self.sides[step % 2] if self.at(cell, step) in true)
            for step in self.steps
        )
