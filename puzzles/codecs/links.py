"""A genre's puzz.link form, as two-way pieces in a row. docs/formats.md has the layout."""

from collections.abc import Mapping, Sequence
from itertools import compress

from ..board.board import NUMBER, WALLS, Board, room_variables
from ..board.floods import NO_ROOM
from ..board.tokens import BLACK, UNTOLD
from .decoding import (
    CELLS,
    MARGINS,
    Clue,
    Decoding,
    Misprint,
    Undecodable,
    clue_layers,
    edge_between,
    rooms_of,
    seams,
    without,
)
from .link_codes import TAIL, Bits, Bytes, Code, Hexadecimal, Spelling, unwritable

HEXADECIMAL, BYTES, BITS = Hexadecimal(), Bytes(), Bits()


class Piece:
    def read(self, link: Decoding) -> None:
        raise NotImplementedError

    def write(self, board: Board) -> str:
        raise NotImplementedError


class Link:
    """``Link("masyu", InCells(PEARLS))``: the type's name on that site, and the pieces."""

    # The rows and columns of ours, at the top and the left, that the site does not count.
    frame = 0

    def __init__(self, name: str, *pieces: Piece, adds: str = "", has_pzprv3: bool = False) -> None:
        """`adds` names a rule that the site has too; `has_pzprv3` is for its pzprv3 form."""
        self.name, self.pieces, self.adds, self.has_pzprv3 = name, pieces, adds, has_pzprv3

    def name_for(self, board: Board) -> str:
        return self.name

    def read(self, link: Decoding) -> None:
        for piece in self.pieces:
            piece.read(link)

    def write(self, board: Board) -> str:
        return "".join(piece.write(board) for piece in self.pieces)


class LinkByNumber(Link):
    """For a genre that has a type on that site for each of some numbers after its kind."""

    def __init__(self, names: Mapping[tuple[int, ...], str], *pieces: Piece) -> None:
        super().__init__(next(iter(names.values())), *pieces)
        self.names = names

    def name_for(self, board: Board) -> str:
        if board.numbers not in self.names:
            raise unwritable(f"a {board.kind} puzzle with {board.number} after its kind")
        return self.names[board.numbers]

    def read(self, link: Decoding) -> None:
        super().read(link)
        numbers = {name: numbers for numbers, name in self.names.items()}
        if link.name not in numbers:
            raise Undecodable(f"its type is none of {', '.join(numbers)}")
        link.layers[NUMBER] = numbers[link.name]


class InCells(Piece):
    """For a link: each cell's clue, by default in hexadecimal."""

    def __init__(self, code: Code = HEXADECIMAL, optional: bool = False) -> None:
        self.code, self.optional = code, optional

    def read(self, link: Decoding) -> None:
        if not (self.optional and link.skip(TAIL)):
            link.layers[CELLS] = self.code.read(link, link.cells)

    def write(self, board: Board) -> str:
        token = board.family.layout.grids[0].token
        if token.least and 0 in board.in_cells and not isinstance(self.code, Spelling):
            raise unwritable("a cell that is given as blank")
        blank = self.optional and set(board.in_cells) == {None}
        return "" if blank else self.code.write(board.in_cells)


class InMargins(Piece):
    """For a link: the clues of the margins, or of the corners."""

    def __init__(self, code: Code = BYTES) -> None:
        self.code = code

    def read(self, link: Decoding) -> None:
        places = link.layout.places(link.width, link.height)
        count = len(places[clue_layers(link.layout)[MARGINS].name])
        link.layers[MARGINS] = self.code.read(link, count)

    def write(self, board: Board) -> str:
        return self.code.write(board.layers[clue_layers(board.family.layout)[MARGINS].name])


class NoCells(Piece):
    """For a link: clues in cells that the site allows, and that our genre lacks."""

    def __init__(self, code: Code = HEXADECIMAL, optional: bool = True) -> None:
        self.code, self.optional = code, optional

    def read(self, link: Decoding) -> None:
        if not (self.optional and link.skip(TAIL)):
            if set(self.code.read(link, link.cells)) != {None}:
                raise Misprint("it has clues inside the board")

    def write(self, board: Board) -> str:
        return "" if self.optional else self.code.write([None] * len(board.cells))


class Holes(Piece):
    """For a link: the cells that are black, or in no room. Any `Walls` come before it."""

    def read(self, link: Decoding) -> None:
        holes = [False] * link.cells if link.skip(TAIL) else BITS.read(link, link.cells)
        if link.layout.has_rooms:
            link.cut_out(list(map(bool, holes)))
        else:
            link.layers[CELLS] = [BLACK if is_hole else None for is_hole in holes]

    def write(self, board: Board) -> str:
        white = set(board.white_cells)
        return BITS.write([cell not in white for cell in board.cells])


class BlackAreHoles(Piece):
    """For a link: the black cells among the clues that came before it are in no room."""

    def read(self, link: Decoding) -> None:
        token = link.layout.grids[0].token
        link.cut_out([clue is not None and token.is_black(clue) for clue in link.layers[CELLS]])

    def write(self, board: Board) -> str:
        return ""


class Marked(Piece):
    """For a link: a bit for each cell, which is `bit` where the layer so named has this mark."""

    def __init__(self, mark: str, layer: str = "clues", bit: bool = True) -> None:
        self.mark, self.layer, self.bit = mark, layer, bit

    def read(self, link: Decoding) -> None:
        marks = [
            self.mark if bool(bit) == self.bit else None for bit in BITS.read(link, link.cells)
        ]
        link.layers[CELLS if self.layer == link.layout.grids[0].name else self.layer] = marks

    def write(self, board: Board) -> str:
        return BITS.write([(mark == self.mark) == self.bit for mark in board.layers[self.layer]])


class InRooms(Piece):
    """For a link: each room's clue. `Walls` comes before it."""

    def read(self, link: Decoding) -> None:
        clues = HEXADECIMAL.read(link, max(link.room_of) + 1)
        if not clue_layers(link.layout)[CELLS].knows(UNTOLD):
            # It asks nothing of a room.
            clues = [None if clue == UNTOLD else clue for clue in clues]
        link.set_room_clues(clues)

    def write(self, board: Board) -> str:
        return HEXADECIMAL.write(room_clues(board))


def room_clues(board: Board) -> list[Clue | None]:
    clues = [{board.in_cells[v - 1] for v in room} - {None} for room in room_variables(board)]
    if max(map(len, clues)) > 1:
        raise unwritable("a room with two numbers")
    return [next(iter(each), None) for each in clues]


class Walls(Piece):
    """For a link: the walls, which make the rooms. With `round_holes`, a board may have those."""

    def __init__(self, round_holes: bool = False) -> None:
        self.round_holes = round_holes

    def read(self, link: Decoding) -> None:
        link.set_walls(walls_in(link))

    def write(self, board: Board) -> str:
        if NO_ROOM in board.room_of and not self.round_holes:
            raise unwritable("a board with holes")
        return walls_text(wall_bits(board), board)


class WallsIfAny(Piece):
    """Given walls, on a board that has no rooms."""

    def read(self, link: Decoding) -> None:
        if not link.skip(TAIL):
            pairs = compress(seams(link.width, link.height), walls_in(link))
            link.layers[WALLS] = sorted(edge_between(a, b, link.width) for a, b in pairs)

    def write(self, board: Board) -> str:
        return walls_text(inner_wall_bits(board), board) if board.inner_walls else ""


def walls_in(link: Decoding) -> list[bool]:
    across, down = link.cells - link.height, link.cells - link.width
    return list(map(bool, BITS.read(link, across) + BITS.read(link, down)))


def walls_text(walls: Sequence[bool], board: Board) -> str:
    across = (board.width - 1) * board.height
    return BITS.write(walls[:across]) + BITS.write(walls[across:])


def inner_wall_bits(board: Board) -> list[bool]:
    inner, width = set(board.inner_walls), board.width
    return [edge_between(a, b, width) in inner for a, b in seams(width, board.height)]


def wall_bits(board: Board) -> list[bool]:
    rooms, width = board.room_of, board.width
    pairs = zip(seams(width, board.height), inner_wall_bits(board), strict=True)
    walls = [rooms[a] != rooms[b] or is_inner for (a, b), is_inner in pairs]
    if without(rooms_of(walls, width, board.height), [n == NO_ROOM for n in rooms]) != rooms:
        raise unwritable("a room in several pieces")
    return walls


class Leading(Piece):
    """The number that follows the kind in our text."""

    def read(self, link: Decoding) -> None:
        link.layers[NUMBER] = [int(link.take("([0-9]{1,6})(/|$)")[1])]

    def write(self, board: Board) -> str:
        return f"{board.number}/"
