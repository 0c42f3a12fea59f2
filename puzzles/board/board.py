"""Puzzles on a grid, as immutable values."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress, filterfalse
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar, overload

from ...solvers.errors import InputError
from ...solvers.problem import Problem
from .floods import NO_ROOM, grouped, standing
from .places import Cell, Place, cells_of

if TYPE_CHECKING:
    from ..family import Family

MAX_SIDE = 1000
# The names of the layers that shape the board, which any rule may read.
ROOMS, WALLS, NUMBER = "rooms", "walls", "number"
# That of the cages, on a board that has rooms as well.
CAGES = "cages"

K = TypeVar("K")
T = TypeVar("T")
Picture = tuple[str, ...]


@overload
def cut_rows(marks: str, width: int) -> Picture: ...
@overload
def cut_rows(marks: tuple[T, ...], width: int) -> tuple[tuple[T, ...], ...]: ...
@overload
def cut_rows(marks: Sequence[T], width: int) -> tuple[Sequence[T], ...]: ...
def cut_rows(marks: Sequence[object], width: int) -> tuple[Sequence[object], ...]:
    return tuple([marks[at : at + width] for at in range(0, len(marks), width)])


def kept(work: Callable[[K], T]) -> Callable[[K], T]:
    """A function of a puzzle, whose result is kept with it as a cached property's would be."""
    key = f"_{work.__qualname__}"

    def once(puzzle: K) -> T:
        if key not in (known := vars(puzzle)):
            known[key] = work(puzzle)
        return known[key]  # type: ignore[no-any-return]

    return once


class Site(NamedTuple):
    """Where a clue stands. Two layers may each have one at a place."""

    layer: str
    place: Place


class Puzzle(Problem):
    """A problem of some `Family`."""

    family: "Family"


class GridPuzzle(Puzzle):
    """A board or a path board."""

    width: int
    height: int


@dataclass(frozen=True, eq=False)
class Board(GridPuzzle):
    """A grid, and what each of its family's layers holds. A cell is (row, column), from 0.

    ``layers`` has the values of each layer by its name: for most, one for each of its places, in
    the order of the text, with None for no clue.
    """

    family: "Family" = field(repr=False)
    width: int
    height: int
    layers: Mapping[str, tuple[Any, ...]] = field(repr=False)

    @property
    def kind(self) -> str:  # type: ignore[override]
        return self.family.name

    @property
    def identity(self) -> Hashable:
        filled = frozenset(layer for layer in self.layers.items() if layer[1])
        return self.kind, self.width, self.height, filled

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.identity == other.identity

    def __hash__(self) -> int:
        return hash(self.identity)

    def __repr__(self) -> str:
        return f"Board(kind={self.kind!r}, width={self.width}, height={self.height})"

    def __getstate__(self) -> dict[str, object]:
        """What `kept` holds is worked out again, as some of it is compiled."""
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return cells_of(self.width, self.height)

    @cached_property
    def white_cells(self) -> tuple[Cell, ...]:
        """All but the black cells and the holes, which are outside the answer."""
        outside = set[Place]()
        for layer in self.family.layout.grids:
            clues = self.layers[layer.name]
            if black := set(filter(layer.token.is_black, set(clues))):
                outside.update(compress(self.cells, map(black.__contains__, clues)))
        if NO_ROOM in self.room_of:
            outside.update([cell for cell in self.cells if not self.room_at(cell)])
        return tuple(filterfalse(outside.__contains__, self.cells)) if outside else self.cells

    # Clues

    @cached_property
    def _by_layer(self) -> Mapping[str, dict[Place, Any]]:
        places = self.family.layout.places(self.width, self.height)
        return {name: standing(places[name], self.layers[name]) for name in places}

    def clues_of(self, layer: str) -> dict[Place, Any]:
        return self._by_layer[layer]

    @cached_property
    def clues(self) -> dict[Place, Any]:
        """Those of every layer, by place. Where two layers have one, that of the first."""
        clues: dict[Place, object] = {}
        for some in self._by_layer.values():
            clues = clues | some | clues if clues else some
        return clues

    @property
    def in_cells(self) -> tuple[Any, ...]:
        """The first grid of clues, with an item for each cell; empty if there is none."""
        grids = self.family.layout.grids
        return self.layers[grids[0].name] if grids else ()

    def with_layers(self, **layers: tuple[object, ...]) -> Self:
        return replace(self, layers={**self.layers, **layers})

    def with_changes(self, changes: Mapping[Site, object]) -> Self:
        """The board with these clues set; None drops one. A listed one goes by its cells."""
        places, clues = self.family.layout.places(self.width, self.height), {}
        for (layer, place), clue in changes.items():
            if layer in places and layer not in clues:
                clues[layer] = dict(self.clues_of(layer))
            clues.get(layer, {})[place] = clue
        layers = {layer: tuple(map(some.get, places[layer])) for layer, some in clues.items()}
        for name in (layer.name for layer in self.family.layout.listed):
            layers[name] = tuple(c for c in self.layers[name] if (name, c.cells) not in changes)
        return self.with_layers(**layers)

    def with_clues(self, clues: Mapping[Place, object]) -> Self:
        """The board with just these clues, each in the first layer that has its place."""
        places = self.family.layout.places(self.width, self.height)
        covered = {layer.name for layer in self.family.layout.grids[1:]}
        return self.with_layers(
            **{name: tuple(map(clues.get, places[name])) for name in places.keys() - covered}
        )

    @property
    def number(self) -> int:
        """The one that may follow the kind, or else 1."""
        return (self.numbers or (1,))[0]

    @property
    def numbers(self) -> tuple[int, ...]:
        """All those that follow the kind."""
        return self.layers.get(NUMBER, ())

    # Rooms

    @property
    def room_of(self) -> tuple[int, ...]:
        """The room of each cell, numbered from 0 by their first cells. One may lie in pieces."""
        return self.layers.get(ROOMS, ())

    @property
    def inner_walls(self) -> tuple[Place, ...]:
        """The edges of any walls that have one room on both sides."""
        return self.layers.get(WALLS, ())

    @cached_property
    def rooms(self) -> tuple[tuple[Cell, ...], ...]:
        return tuple(map(tuple, grouped(self.room_of, self.cells)))

    def room_at(self, cell: Cell) -> tuple[Cell, ...]:
        room = self.room_of[cell[0] * self.width + cell[1]]
        return () if room == NO_ROOM else self.rooms[room]

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells that touch this one along an edge."""
        r, c = cell
        around = ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c))
        return [(r, c) for r, c in around if 0 <= r < self.height and 0 <= c < self.width]

    def has(self, cell: Place) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width  # type: ignore[no-any-return]

    def ray(self, place: Place, way: str) -> list[Cell]:
        """The cells past a cell or a margin, as far as the edge: the way is n, s, e or w."""
        (r, c), width = place, self.width
        if way in "ew":
            line, at = self.cells[r * width : r * width + width], c
        else:
            line, at = self.cells[c::width], r
        return list(line[at + 1 :] if way in "es" else reversed(line[:at]))

    def line_from(self, margin: Place) -> list[Cell]:
        """The row or column that a clue in the margin looks along, from its own end."""
        (r, c), width = margin, self.width
        is_row = 0 <= r < self.height
        line = self.cells[r * width : r * width + width] if is_row else self.cells[c::width]
        return list(line if r < 0 or c < 0 else line[::-1])

    def line_name(self, margin: Place) -> str:
        r, c = margin
        return f"row {r + 1}" if 0 <= r < self.height else f"column {c + 1}"

    def seen_from(self, margin: Place) -> str:
        """Such as "from the top, column 3"."""
        r, c = margin
        side = "top" if r < 0 else "left" if c < 0 else "foot" if r == self.height else "right"
        return f"from the {side}, {self.line_name(margin)}"

    def variable(self, cell: Cell) -> int:
        """The variable of the rule model that holds if this cell is shaded."""
        if not self.has(cell):
            raise ValueError(f"the cell {cell} is off the {self.width}x{self.height} board")
        return cell[0] * self.width + cell[1] + 1

    def __str__(self) -> str:
        return str(self.family.text(self))


@kept
def room_variables(board: Board) -> list[list[int]]:
    return grouped(board.room_of, range(1, len(board.room_of) + 1))


def checked_rows(rows: Iterable[str], alphabet: str) -> tuple[str, ...]:
    """Rows of equal length, one character a cell."""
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
    return rows
