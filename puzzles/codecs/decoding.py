"""A board as it is being decoded, and the text that is left to decode."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..board.board import ROOMS, WALLS, Board
from ..board.floods import NO_ROOM, rooms_within
from ..board.layers import Layer
from ..board.layout import Layout, renumbered
from ..board.places import Place, middle

Clue = int | str | tuple[int | str | None, ...]
# These stand for a family's first layer of clues in cells, and its first elsewhere, by any name.
CELLS, MARGINS = "cells", "margins"


class Undecodable(Exception):
    """The message says what is wrong with the text."""


class OtherRules(Undecodable):
    """The text is sound, but its puzzle has a rule that ours lacks."""


class Misprint(Undecodable):
    """The text is sound, but our rules take no such clues."""


@dataclass
class Decoding:
    text: str
    width: int
    height: int
    layout: Layout
    # The type of a link, or the options in a game ID.
    name: str = ""
    # The rules that it adds to its genre.
    added: tuple[str, ...] = ()
    walls: Sequence[bool] = ()
    at: int = 0
    layers: dict[str, Sequence[object]] = field(default_factory=dict)
    room_of: tuple[int, ...] = ()
    # Whether the text ended before the board did.
    is_short: bool = False

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def is_over(self) -> bool:
        return self.at == len(self.text)

    def skip(self, pattern: str) -> re.Match[str] | None:
        if found := re.compile(pattern).match(self.text, self.at):
            self.at = found.end()
        return found

    def take(self, pattern: str) -> re.Match[str]:
        if not (found := self.skip(pattern)):
            rest = self.text[self.at : self.at + 4]
            raise Undecodable(f"{rest!r} cannot stand there" if rest else "it is cut short")
        return found

    def set_walls(self, walls: Sequence[bool]) -> None:
        """Those between columns, then those between rows, each in reading order."""
        rooms = self.layers[ROOMS] = self.room_of = rooms_of(walls, self.width, self.height)
        self.walls = walls
        pairs = zip(seams(self.width, self.height), walls, strict=True)
        inner = ((a, b) for (a, b), wall in pairs if wall and rooms[a] == rooms[b])
        self.layers[WALLS] = sorted(edge_between(a, b, self.width) for a, b in inner)

    def cut_out(self, holes: Sequence[bool]) -> None:
        """Take some cells out of their rooms, which that may part."""
        pairs = zip(seams(self.width, self.height), self.walls, strict=True)
        self.set_walls([wall or holes[a] or holes[b] for (a, b), wall in pairs])
        self.layers[ROOMS] = self.room_of = without(self.room_of, holes)

    def set_room_clues(self, clues: Sequence[Clue | None]) -> None:
        self.layers[CELLS] = in_first_cells(clues, self.room_of)

    def board(self, blank: Board) -> Board:
        """Each clue is held to its layer, as if it had been read from our own text."""
        if not self.is_over:
            raise Undecodable(f"it goes on past the board, with {self.text[self.at :][:10]!r}")
        layers = {name: tuple(self.layers[name]) for name in self.layers.keys() & blank.layers}
        for site, layer in clue_layers(self.layout).items():
            clues = self.layers.get(site, blank.layers[layer.name])
            written = {clue: layer.written(clue) for clue in set(clues)}
            for text in written.values():
                if not layer.knows(text):
                    raise Misprint(f"{text!r} is no clue of {blank.kind}")
            meaning = {clue: layer.token.read(text) for clue, text in written.items()}
            layers[layer.name] = tuple(map(meaning.__getitem__, clues))
        board = blank.with_layers(**layers)
        for _, cause in board.family.misprints(board):
            raise Misprint(cause)
        return board


def clue_layers(layout: Layout) -> dict[str, Layer]:
    layers = (layer for layer in reversed(layout.layers) if layer.has_clues)
    return {CELLS if layer.is_grid else MARGINS: layer for layer in layers}


def in_first_cells(clues: Sequence[Clue | None], room_of: Sequence[int]) -> list[Clue | None]:
    """A grid in which each room's clue stands in its first cell."""
    waiting = dict(enumerate(clues))
    return [waiting.pop(room, None) for room in room_of]


def rooms_of(walls: Sequence[bool], width: int, height: int) -> tuple[int, ...]:
    return rooms_within([at for at, wall in enumerate(walls) if wall], width, height)


def without(rooms: Sequence[int], holes: Sequence[bool]) -> tuple[int, ...]:
    return renumbered(NO_ROOM if is_hole else n for n, is_hole in zip(rooms, holes, strict=True))


def seams(width: int, height: int) -> list[tuple[int, int]]:
    across = [(cell, cell + 1) for cell in range(width * height) if (cell + 1) % width]
    return across + [(cell, cell + width) for cell in range(width * (height - 1))]


def edge_between(a: int, b: int, width: int) -> Place:
    return middle(divmod(a, width), divmod(b, width))
