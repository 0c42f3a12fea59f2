"""Layers of a board: a site and a type of token. Each reads, writes and draws itself."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from enum import Enum, auto
from functools import cached_property
from itertools import filterfalse, islice
from textwrap import shorten
from typing import NamedTuple

from .board import NUMBER as NUMBER_LAYER, ROOMS, WALLS, Board, cut_rows
from .floods import NO_ROOM, looked_up, rooms_from
from .glyphs import Figure, Glyph, room_badges, walls_between
from .places import Cell, Place
from .rows import LineError, Row
from .tokens import NUMBER, PLAIN_BLANKS, AnyNumber, Runs, Token

# Any character, or any word or colour; but not a cell that still has a piece of a program on it.
LABEL = re.compile(r"""(\S)\1*|[^\s\[\]{}()'",;|=]+|[^\W\d]{3,}( [^\W\d]{3,})+""")
MOST_REMEMBERED = 10_000


class Layer:
    """Some lines of a puzzle's text. Its `name` differs from those of the other layers."""

    name = "clues"
    # Whether it has a token for each cell; and whether it holds clues, each at one of its places.
    is_grid, has_clues = False, True

    def __init__(self, token: Token, name: str = "") -> None:
        self.token, self.name = token, name or self.name

    def sites(self, width: int, height: int) -> list[list[Place]]:
        """The places that each of its lines speaks of."""
        raise NotImplementedError

    def lengths(self, width: int, height: int) -> list[int | None]:
        """How many tokens each of its lines has; None for any number."""
        return list(map(len, self.sites(width, height)))

    def knows(self, text: str) -> bool:
        """Whether this may stand in our own text. Other marks for no clue are respelt first."""
        return text == "-" or self.token.read(text) is not None

    @property
    def expected(self) -> str:
        return f"{self.token.expected}, or - for none"

    def meaning(self, text: str) -> Hashable:
        return self.token.read(text)

    @cached_property
    def meanings(self) -> dict[str, Hashable]:
        """Of the tokens met so far."""
        return {}

    def values(self, rows: Sequence[Row], width: int) -> tuple[Hashable, ...]:
        return tuple(self.meanings_in(rows))

    def meanings_in(self, rows: Sequence[Row]) -> list[Hashable]:
        """Raises LineError at the first token that it does not know."""
        known = self.meanings
        try:
            return looked_up(rows, known)
        except KeyError:
            if len(known) > MOST_REMEMBERED:
                known.clear()
        for row in rows:
            for text in filterfalse(known.__contains__, row.cells):
                if not self.knows(text):
                    raise row.stray(text, self.expected)
                known[text] = self.meaning(text)
        return self.meanings_in(rows)

    def lines(self, board: Board) -> list[str]:
        clues = board.layers[self.name]
        texts = map({clue: self.written(clue) for clue in set(clues)}.__getitem__, clues)
        lengths = self.lengths(board.width, board.height)
        return [" ".join(islice(texts, 1 if length is None else length)) for length in lengths]

    def written(self, clue: Hashable) -> str:
        return "-" if clue is None else self.token.write(clue)

    def glyphs(self, board: Board) -> Iterator[Glyph]:
        for place, clue in board.clues_of(self.name).items():
            yield from self.token.glyphs(clue, place)


class Cells(Layer):
    """A token in each cell."""

    is_grid = True

    def sites(self, width: int, height: int) -> list[list[Place]]:
        return [[(r, c) for c in range(width)] for r in range(height)]

    def lengths(self, width: int, height: int) -> list[int | None]:
        return [width] * height


class Lookalikes(Cells):
    """A number in each cell that only tells like from unlike, so that letters will do as well."""

    def __init__(self, token: Token | None = None, name: str = "") -> None:
        super().__init__(token or AnyNumber(), name)


class Characters(Cells):
    """One character for each cell, with no spaces and no size line. The family gives the
    meaning.
    """

    def __init__(self, alphabet: str) -> None:
        self.alphabet, self.token = alphabet, AnyNumber()


class Margins(Layer):
    """Clues outside the board: a line of text for each side, in reading order."""

    name = "margins"

    def __init__(
        self, token: Token, sides: Sequence[str] = ("top", "left"), name: str = ""
    ) -> None:
        super().__init__(token, name)
        self.sides = sides

    def sites(self, width: int, height: int) -> list[list[Place]]:
        across = {"top": -1, "bottom": height, "left": -1, "right": width}
        lines: list[list[Place]] = [
            [(across[side], c) for c in range(width)]
            if side in ("top", "bottom")
            else [(r, across[side]) for r in range(height)]
            for side in self.sides
        ]
        return [[place] for line in lines for place in line] if self.takes_lines else lines

    @property
    def takes_lines(self) -> bool:
        return isinstance(self.token, Runs)

    def lengths(self, width: int, height: int) -> list[int | None]:
        lengths = [width if side in ("top", "bottom") else height for side in self.sides]
        return [None] * sum(lengths) if self.takes_lines else [*lengths]


class Corners(Layer):
    """A token at each corner of a cell, so one more row and column than the board."""

    name = "corners"

    def sites(self, width: int, height: int) -> list[list[Place]]:
        return [[(r - 0.5, c - 0.5) for c in range(width + 1)] for r in range(height + 1)]


class Edges(Layer):
    """A token between each two cells: first those side by side, then those one above another."""

    name = "edges"

    def sites(self, width: int, height: int) -> list[list[Place]]:
        lines: list[list[Place]] = [[(r, c + 0.5) for c in range(width - 1)] for r in range(height)]
        lines += [[(r + 0.5, c) for c in range(width)] for r in range(height - 1)]
        return [line for line in lines if line]


class RoomPer(Enum):
    """What a genre has one room for."""

    ROW = auto()
    CLUE = auto()


class Rooms(Cells):
    """A label for each cell. A room is a connected group of cells with one label.

    With `one_per`, a label that stands in several pieces is one room if only that fits. With
    `holes`, a cell in no room is written ``@``; or with ``holes="#"``, as that.
    """

    name, has_clues = ROOMS, False

    def __init__(
        self,
        figure: Figure = Figure.WALL,
        holes: bool | str = False,
        one_per: RoomPer | None = None,
    ) -> None:
        self.figure, self.one_per = figure, one_per
        self.holes = () if not holes else ("#", "@") if holes == "#" else ("@", "#")

    def knows(self, text: str) -> bool:
        return text.lower() not in PLAIN_BLANKS and bool(LABEL.fullmatch(text))

    @property
    def expected(self) -> str:
        return "the label of a room" + (f", or {self.holes[0]} for a hole" if self.holes else "")

    def meaning(self, text: str) -> Hashable:
        number = NUMBER.fullmatch(text)
        return None if text in self.holes else int(number[1]) if number else text

    def values(self, rows: Sequence[Row], width: int) -> tuple[int, ...]:
        return rooms_from(self.meanings_in(rows), width)

    def fit(self, board: Board) -> bool:
        """Whether it has as many rooms as the genre calls for."""
        clues = len(board.in_cells) - board.in_cells.count(None)
        return max(board.room_of) + 1 == (board.height if self.one_per == RoomPer.ROW else clues)

    def whole_labels(self, labels: Sequence[Hashable], board: Board) -> set[Hashable]:
        """Those that the genre needs to be one room each, in however many pieces."""
        if self.one_per == RoomPer.ROW and len(set(labels)) == board.height:
            return set(labels)
        if self.one_per == RoomPer.CLUE:
            pairs = zip(labels, board.in_cells, strict=True)
            clues = Counter([label for label, clue in pairs if clue is not None])
            return set(clues) if set(clues.values()) == {1} else set()
        return set()

    def lines(self, board: Board) -> list[str]:
        rooms = board.layers[self.name]
        tokens = ["".join(self.holes[:1]) if room == NO_ROOM else str(room + 1) for room in rooms]
        return [" ".join(row) for row in cut_rows(tokens, board.width)]

    def glyphs(self, board: Board) -> Iterator[Glyph]:
        room_of = board.layers[self.name]
        for at, room in enumerate(room_of):
            if room == NO_ROOM:
                yield Glyph(Figure.HOLE, divmod(at, board.width))
        yield from walls_between(room_of, board.width, self.figure)
        yield from room_badges(room_of, board.width)


class Unlined(Layer):
    """A layer with no lines of a fixed length, which is read apart from the others."""

    has_clues = False
    # Its values where the text says nothing of it.
    usual: tuple[object, ...] = ()

    def __init__(self) -> None:
        pass

    def lines(self, board: Board) -> list[str]:
        return []

    def glyphs(self, board: Board) -> Iterator[Glyph]:
        return iter(())


class InnerWalls(Unlined):
    """Walls that part no two rooms. Each has a line after the grids, such as ``wall 1 2 right``."""

    name = WALLS

    def lines(self, board: Board) -> list[str]:
        return [
            f"wall {int(r) + 1} {int(c) + 1} {'down' if r % 1 else 'right'}"
            for r, c in board.inner_walls
        ]

    def glyphs(self, board: Board) -> Iterator[Glyph]:
        return (Glyph(Figure.WALL, edge) for edge in board.inner_walls)


class AfterKind(Unlined):
    """Up to `most` numbers that follow the kind, as in ``starbattle 2``; or else the `usual`.

    With a `sample`, such as "4 3 2 1", they must be there.
    """

    name = NUMBER_LAYER

    def __init__(self, usual: tuple[int, ...] = (1,), most: int = 1, sample: str = "") -> None:
        self.usual, self.most, self.sample = () if sample else usual, most, sample


def rc(cell: Cell) -> str:
    """A cell as setters write it. One just outside has row or column 0."""
    return f"r{cell[0] + 1}c{cell[1] + 1}"


class Clue(NamedTuple):
    """One that is listed: its cells, and any word and numbers, as in ``black 3 r1c1 r1c2``."""

    cells: tuple[Cell, ...]
    word: str = ""
    numbers: tuple[int, ...] = ()

    @property
    def number(self) -> int | None:
        return self.numbers[0] if self.numbers else None

    def __str__(self) -> str:
        return " ".join([self.word, *map(str, self.numbers), *map(rc, self.cells)]).strip()


class Listed(Unlined):
    """A block after the grids: its heading, and then a line for each `Clue`."""

    def __init__(self, heading: str, sample: str = "") -> None:
        self.name, self.heading, self.sample = f"+{heading}", heading, sample

    def lines(self, board: Board) -> list[str]:
        clues = board.layers[self.name]
        return [self.heading, *map(str, clues)] if clues else []

    def refusal(self, line: int, clue: Clue, cause: str) -> LineError:
        text = shorten(str(clue), 40, placeholder=" ...")
        sample = f" (a line of its block is such as `{self.sample}`)" if self.sample else ""
        return LineError(line, f"the {self.heading} clue `{text}`: {cause}{sample}")
