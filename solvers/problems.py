"""The two families of problem, as immutable values."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from .errors import InputError

MAX_SIDE = 1000

Cell = tuple[int, int]
Picture = tuple[str, ...]
Route = tuple[Cell, ...]
Solution = Picture | Route

# Every move here changes the chessboard colour, which the parity arguments rely on.
MOVES: dict[str, tuple[Cell, ...]] = {
    "paint": ((-1, 0), (0, -1), (0, 1), (1, 0)),
    "knight": ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)),
}
KINDS = ("mosaic", *MOVES)


@dataclass(frozen=True, init=False)
class Grid:
    """Rows of equal length, one character a cell."""

    rows: tuple[str, ...]
    kind: str

    def __init__(self, rows: Iterable[str], kind: str, alphabet: str) -> None:
        rows = tuple(rows.split() if isinstance(rows, str) else rows)
        if not rows or not rows[0]:
            raise InputError("a board needs at least one cell")
        if max(len(rows), len(rows[0])) > MAX_SIDE:
            raise InputError(
                f"the board is {len(rows[0])}x{len(rows)}; the limit is {MAX_SIDE} cells a side"
            )
        for number, row in enumerate(rows, 1):
            if len(row) != len(rows[0]):
                raise InputError(f"row {number} has {len(row)} cells, but row 1 has {len(rows[0])}")
            if stray := row.strip(alphabet):
                raise InputError(f"row {number} holds {stray[0]!r}, not one of {alphabet!r}")
        object.__setattr__(self, "rows", rows)
        object.__setattr__(self, "kind", kind)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def __str__(self) -> str:
        return "\n".join((self.kind, *self.rows))


class Mosaic(Grid):
    """A Fill-a-Pix puzzle: a digit is a clue, and ``.`` is a cell without one.

    >>> Mosaic(["2.", ".2"]).clues
    {(0, 0): 2, (1, 1): 2}
    """

    family = "mosaic"

    def __init__(self, rows: Iterable[str]) -> None:
        super().__init__(rows, "mosaic", ".0123456789")

    @cached_property
    def clues(self) -> dict[Cell, int]:
        return {
            (r, c): int(mark)
            for r, row in enumerate(self.rows)
            for c, mark in enumerate(row)
            if mark != "."
        }

    def block(self, cell: Cell) -> list[Cell]:
        """The 3x3 block around a cell, cut off at the edge."""
        row, column = cell
        columns = range(max(column - 1, 0), min(column + 2, self.width))
        return [(r, c) for r in range(max(row - 1, 0), min(row + 2, self.height)) for c in columns]

    def keeping(self, places: Iterable[int]) -> "Mosaic":
        """The same board with only the clues at these places, numbered in reading order."""
        marks = "".join(self.rows)
        kept = ["."] * len(marks)
        for place in places:
            kept[place] = marks[place]
        return Mosaic(cut_rows("".join(kept), self.width))


class PathPuzzle(Grid):
    """A Hamiltonian path problem: ``S`` is the start, ``.`` an open cell and ``#`` a wall.

    >>> PathPuzzle(["S.", "#."]).neighbours[0, 1]
    ((0, 0), (1, 1))
    """

    family = "path"

    def __init__(self, rows: Iterable[str], kind: str = "paint") -> None:
        if kind not in MOVES:
            raise InputError(f"unknown kind {kind!r}; choose from {', '.join(MOVES)}")
        super().__init__(rows, kind, ".#S")
        if (starts := "".join(self.rows).count("S")) != 1:
            raise InputError(f"a {kind} board needs one start S, and this has {starts}")

    @cached_property
    def start(self) -> Cell:
        return divmod("".join(self.rows).index("S"), self.width)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """The open cells, the start among them, in reading order."""
        return tuple(
            (r, c) for r, row in enumerate(self.rows) for c, mark in enumerate(row) if mark != "#"
        )

    @cached_property
    def neighbours(self) -> dict[Cell, tuple[Cell, ...]]:
        """The graph: where one move leads from each open cell."""
        return dict(self.adjacent())

    def adjacent(self) -> Iterator[tuple[Cell, tuple[Cell, ...]]]:
        """The graph a cell at a time, for callers that must watch the clock on a huge board."""
        rows, moves = self.rows, MOVES[self.kind]
        height, width = self.height, self.width
        for r, row in enumerate(rows):
            for c, mark in enumerate(row):
                if mark != "#":
                    steps = [
                        (r + dr, c + dc)
                        for dr, dc in moves
                        if 0 <= r + dr < height
                        and 0 <= c + dc < width
                        and rows[r + dr][c + dc] != "#"
                    ]
                    yield (r, c), tuple(steps)

    @property
    def end_colour(self) -> int | None:
        """The chessboard colour, (row + column) % 2, on which every route ends.

        None if parity rules out all routes.
        """
        # With lines of odd length, a cell's colour is that of its place in the joined text.
        marks = ("" if self.width % 2 else "#").join(self.rows)
        balance = len(marks) % 2 - marks[::2].count("#") + marks[1::2].count("#")
        colour = marks.index("S") % 2
        return 1 - colour if not balance else colour if balance == 1 - 2 * colour else None


Problem = Mosaic | PathPuzzle


def family_of(kind: str) -> str:
    return PathPuzzle.family if kind in MOVES else Mosaic.family


def cut_rows(marks: str, width: int) -> tuple[str, ...]:
    return tuple([marks[at : at + width] for at in range(0, len(marks), width)])


def cell_name(cell: Cell) -> str:
    """A cell as people count it, from 1."""
    return f"row {cell[0] + 1}, column {cell[1] + 1}"
