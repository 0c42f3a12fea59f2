"""The text of a kind of puzzle: its layers in order, and its limits."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain, islice
from typing import NamedTuple

from ..basics.plain_text import plural
from .board import CAGES, MAX_SIDE, ROOMS, WALLS, Board
from .floods import NO_ROOM, rooms_from
from .layers import AfterKind, Characters, Layer, Listed, Margins, Rooms, Unlined
from .places import Place, cells_of
from .rows import LineError, Row, require_size

# A line after the grids, for rooms in pieces that the labels alone would not tell.
WHOLE_LABELS = "each label is one room"


class Size(NamedTuple):
    """What a line says that the size is. People write the two sides in either order."""

    line: int
    first: int
    second: int


class TokenTable(NamedTuple):
    """Rows that have the shape of a layout."""

    rows: list[Row]
    width: int
    height: int


class Shapeless(LineError):
    """The rows are not in this layout at all, so the message should show one that is."""


class Measures(NamedTuple):
    """The sizes that a genre's boards may have: ``fits(width, height)``, and the same in words."""

    words: str
    fits: Callable[[int, int], bool]


def has_even_sides(width: int, height: int) -> bool:
    return not (width % 2 or height % 2)


def has_even_area(width: int, height: int) -> bool:
    return not width * height % 2


EVEN_SIDES = Measures("has even sides", has_even_sides)
EVEN_AREA = Measures("has an even number of cells", has_even_area)


@dataclass(frozen=True, eq=False)
class Layout:
    kind: str
    layers: tuple[Layer, ...]
    most_cells: int = MAX_SIDE**2
    is_square: bool = False
    # The layers that are read apart from those lines.
    unlined: tuple[Unlined, ...] = ()
    measures: Measures | None = None

    @property
    def is_packed(self) -> bool:
        return bool(self.layers) and isinstance(self.layers[0], Characters)

    @cached_property
    def grids(self) -> list[Layer]:
        """The layers of clues in cells."""
        return [layer for layer in self.layers if layer.is_grid and layer.has_clues]

    @cached_property
    def listed(self) -> list[Listed]:
        return [layer for layer in self.unlined if isinstance(layer, Listed)]

    @cached_property
    def has_rooms(self) -> bool:
        return self.has(ROOMS)

    @cached_property
    def rooms(self) -> Rooms | None:
        return next((layer for layer in self.layers if isinstance(layer, Rooms)), None)

    @cached_property
    def after_kind(self) -> AfterKind | None:
        return next((layer for layer in self.unlined if isinstance(layer, AfterKind)), None)

    def has(self, name: str) -> bool:
        return any(layer.name == name for layer in (*self.layers, *self.unlined))

    @property
    def needs_size(self) -> bool:
        """Whether the rows alone do not tell it."""
        return not self.layers[-1].is_grid or not all(
            layer.is_grid or isinstance(layer, Margins) for layer in self.layers
        )

    @lru_cache(256)  # noqa: B019
    def places(self, width: int, height: int) -> dict[str, Sequence[Place]]:
        """Those of each layer of clues, in the order of the text."""
        return {
            layer.name: cells_of(width, height)
            if layer.is_grid
            else tuple(chain.from_iterable(layer.sites(width, height)))
            for layer in self.layers
            if layer.has_clues
        }

    def blank(self, width: int, height: int) -> dict[str, tuple[object, ...]]:
        """The layers of a board with no clue, and one room."""
        clues = {name: (None,) * len(some) for name, some in self.places(width, height).items()}
        rooms = dict.fromkeys(filter(self.has, (ROOMS, CAGES)), (0,) * (width * height))
        return {**clues, **rooms, **{layer.name: layer.usual for layer in self.unlined}}

    @lru_cache(256)  # noqa: B019
    def lengths(self, width: int, height: int) -> list[int | None]:
        return [length for layer in self.layers for length in layer.lengths(width, height)]

    def shape_lacked(self, width: int, height: int) -> str | None:
        if self.is_square and width != height:
            return "is square"
        return (
            None if not self.measures or self.measures.fits(width, height) else self.measures.words
        )

    def require_limits(self, line: int, width: int, height: int) -> None:
        require_size(line, width, height)
        if not width * height:
            raise LineError(line, "a board needs at least one cell")
        if shape := self.shape_lacked(width, height):
            raise LineError(line, f"a {self.kind} board {shape}, and this is {width}x{height}")
        if width * height > self.most_cells:
            limit = f"{self.most_cells:,} cells for {self.kind}"
            raise LineError(line, f"the board is over the limit of {limit}")

    # Reading

    def table(self, rows: list[Row], size: Size | None) -> TokenTable:
        """Raises LineError unless the rows have the shape of a board, and of this size."""
        for number, row in enumerate(rows, 1) if self.is_packed else ():
            require_size(row.line, len(row.cells), number)
        width, height = self.shape(rows, size)
        self.require_limits(size.line if size else rows[0].line, width, height)
        if size and sorted(size[1:]) != sorted((width, height)):
            raise LineError(
                size.line,
                f"the size line says {size.first} by {size.second}, "
                f"but the grid has {plural(height, 'row')} and {plural(width, 'column')}",
            )
        if len(lengths := self.lengths(width, height)) != len(rows):
            wanted = f"{len(lengths)} lines after the size, and there are {len(rows)}"
            raise Shapeless(rows[-1].line, f"a {width}x{height} {self.kind} has {wanted}")
        fitted = []
        for (line, cells), length in zip(rows, lengths, strict=True):
            if length is not None and (len(cells) < length or any(cells[length:])):
                raise Shapeless(
                    line, f"this line has {plural(len(cells), 'token')}, and should have {length}"
                )
            fitted.append(Row(line, cells[:length] if length else [" ".join(cells)]))
        return TokenTable(fitted, width, height)

    def shape(self, rows: list[Row], size: Size | None) -> tuple[int, int]:
        if self.needs_size:
            if not size:
                raise Shapeless(rows[0].line, "the line `ROWS COLS` is missing")
            return size.second, size.first
        grids = [layer.name for layer in self.layers if layer.is_grid]
        grid_rows = rows[len(self.lengths(1, 1)) - len(grids) :] or rows
        lengths = Counter(len(row.cells) for row in grid_rows)
        width = max(lengths, key=lambda n: (lengths[n], bool(size and n in size[1:])))
        usual = next(row for row in grid_rows if len(row.cells) == width)
        for row in (row for row in grid_rows if len(row.cells) != width):
            cause = (
                f"this row has {plural(len(row.cells), 'cell')}, "
                f"but the row on line {usual.line} has {width}"
            )
            is_slip = len(grid_rows) - lengths[width] == 1 and (row != rows[0] or row.cells[1:])
            raise (
                LineError(row.line, f"ragged rows: {cause}")
                if is_slip
                else Shapeless(row.line, cause)
            )
        if len(grid_rows) % len(grids):
            parts = f"do not part into a grid of {' and a grid of '.join(grids)}"
            raise Shapeless(rows[-1].line, f"these {len(grid_rows)} rows {parts}")
        return width, len(grid_rows) // len(grids)

    def rows_by_layer(self, table: TokenTable) -> Iterator[tuple[Layer, list[Row]]]:
        rows = iter(table.rows)
        for layer in self.layers:
            yield layer, list(islice(rows, len(layer.lengths(table.width, table.height))))

    def line_of(self, table: TokenTable, place: Place) -> int:
        """The line of the text that has the clue at a place; or else the first."""
        lines = (
            row.line
            for layer, rows in self.rows_by_layer(table)
            for row, places in zip(rows, layer.sites(table.width, table.height), strict=False)
            if place in places
        )
        return next(lines, table.rows[0].line)

    def values(self, table: TokenTable) -> dict[str, tuple[object, ...]]:
        """The layers of a board."""
        lined = {
            layer.name: layer.values(rows, table.width) for layer, rows in self.rows_by_layer(table)
        }
        return lined | {layer.name: layer.usual for layer in self.unlined}

    def with_whole_rooms(self, board: Board, table: TokenTable, is_said: bool) -> Board:
        """Joins the pieces of a label where the genre calls for that, or the text has said so."""
        if not self.rooms or not (is_said or self.rooms.one_per):
            return board
        if not is_said and self.rooms.fit(board):
            return board
        labels = self.rooms.meanings_in(dict(self.rows_by_layer(table))[self.rooms])
        if len(set(labels) - {None}) == max(board.room_of) + 1:
            return board
        whole = set(labels) if is_said else self.rooms.whole_labels(labels, board)
        return board.with_layers(rooms=joined(board.room_of, labels, whole))

    # Writing and turning

    def text(self, board: Board) -> str:
        is_usual = not self.after_kind or board.numbers == self.after_kind.usual
        kind = self.kind if is_usual else " ".join([self.kind, *map(str, board.numbers)])
        heading = kind, f"{board.height} {board.width}"
        layers = [layer for layer in (*self.layers, *self.unlined) if layer not in self.listed]
        said = [] if self.labels_suffice(board) else [WHOLE_LABELS]
        blocks = (layer.lines(board) for layer in self.listed)
        return "\n".join(chain(heading, *(layer.lines(board) for layer in layers), said, *blocks))

    def labels_suffice(self, board: Board) -> bool:
        """Whether the rooms would be read back from their numbers alone."""
        if not self.rooms:
            return True
        labels = board.room_of
        pieces = rooms_from([None if room == NO_ROOM else room for room in labels], board.width)
        if max(pieces) == max(labels):
            return True
        return joined(pieces, labels, self.rooms.whole_labels(labels, board)) == labels

    def turned(self, board: Board) -> Board:
        """The board with its rows as columns."""
        layers, places = dict(board.layers), self.places(board.height, board.width)
        for layer in (layer for layer in self.layers if layer.has_clues):
            clues = board.clues_of(layer.name).items()
            turned = {(c, r): layer.token.turned(clue) for (r, c), clue in clues}
            layers[layer.name] = tuple(map(turned.get, places[layer.name]))
        for name in filter(self.has, (ROOMS, CAGES)):
            columns = (board.layers[name][c :: board.width] for c in range(board.width))
            layers[name] = renumbered(chain.from_iterable(columns))
        if self.has(WALLS):
            layers[WALLS] = tuple(sorted((c, r) for r, c in board.inner_walls))
        return replace(board, width=board.height, height=board.width, layers=layers)


def joined(
    pieces: Sequence[int], labels: Sequence[Hashable], whole: set[Hashable]
) -> tuple[int, ...]:
    """The rooms, with the pieces of each of the `whole` labels as one."""
    first: dict[Hashable, int] = {}
    return renumbered(
        first.setdefault(label, piece) if label in whole else piece
        for piece, label in zip(pieces, labels, strict=True)
    )


def renumbered(rooms: Iterable[int]) -> tuple[int, ...]:
    """The same rooms, numbered by their first cells."""
    numbers = {NO_ROOM: NO_ROOM}
    return tuple([numbers.setdefault(room, len(numbers) - 1) for room in rooms])
