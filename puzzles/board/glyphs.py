"""What a puzzle looks like, as one list of glyphs. Text, print, the games and the page draw it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import IntEnum, auto
from functools import cached_property
from itertools import count, pairwise, product
from typing import ClassVar, NamedTuple, SupportsIndex

from ...solvers.states import Word
from ..basics.plain_text import plural
from .figures import clues, strokes, things
from .figures.shapes import PAPER, PENCIL, SHADE, Box, Dot, Polygon, Shape, Stroke, disc, lettered
from .figures.spot import Painter, Shapes, Spot
from .floods import NO_ROOM, rooms_from
from .places import Cell, Place, cells_at, middle, named


class Role(IntEnum):
    """Where a figure lies. Each is drawn over those before it, and the grid over the first two.

    `GROUND` fills a cell, and `SPLIT` does so with two texts, as in ``16\\7``. `CAGE` and `WALL`
    run along the edge at their place. A `LINK` runs from place to place. A `THING` stands at its
    place, and `TEXT` over any thing. A `CORNER` is a small text at a cell's upper left, and a
    `BADGE` one at its lower right. `RUNS` are words in a margin, set one after another.
    """

    GROUND = auto()
    SPLIT = auto()
    CAGE = auto()
    WALL = auto()
    LINK = auto()
    THING = auto()
    CORNER = auto()
    BADGE = auto()
    RUNS = auto()
    TEXT = auto()


GROUNDS, STROKES = (Role.GROUND, Role.SPLIT), (Role.CAGE, Role.WALL, Role.LINK)


@dataclass(eq=False, repr=False)
class Figure:
    """How a clue or a mark looks, in every view: ``Figure("moon", "M", "☾", [Dot(0, 0, 0.3)])``.

    `word` names it in sentences. `sign` stands for it in ASCII, and `symbol`, if given, in a
    terminal that has more. For a wall or a link they are two characters, one for across the page
    and one for down it, and perhaps a third for a link's ends.

    `shapes` are in cells from its place, and a glyph's text is set on top of them. Or give a
    function from a `Spot` to shapes, which then sets any text itself. With none, it is drawn as its
    symbol, or as a line.

    `role` says where it lies, and `blocks` that its cell takes no mark. `shines` makes a game light
    up the cells that it sees. With `joins`, walls or links that meet are drawn as one path. One
    that `covers` hides the other things in its cell.
    `ground` colours its cell in a terminal: "black", "white", "wall", or "tint0" to "tint5".
    `typed` turns a glyph's text into what a terminal shows, and `said` into words.

    One that `is_beneath` lies under the grid's lines. In views that are made of characters, a
    function `stand_in` may give other glyphs in its place, which its `key` then explains.

    The stock figures are attributes, such as ``Figure.STAR``.
    """

    word: str
    sign: str
    symbol: str = ""
    shapes: Sequence[Shape] | Painter = ()
    _: KW_ONLY
    role: Role = Role.THING
    blocks: bool = False
    shines: bool = False
    covers: bool = False
    joins: bool = False
    ground: str = ""
    typed: Callable[[str], str] = str.strip
    said: Callable[[str], str] | None = None
    is_beneath: bool = False
    stand_in: Callable[["Glyph"], Iterable["Glyph"]] | None = None
    key: str = ""

    # Text: a clue, a digit of the answer, a cage's clue, a room's letter, and a line's runs.
    NUMBER: ClassVar["Figure"]
    DIGIT: ClassVar["Figure"]
    CORNER: ClassVar["Figure"]
    BADGE: ClassVar["Figure"]
    RUNS: ClassVar["Figure"]
    # Whole cells. A block may carry a number, and a split cell has one for down and one for across.
    SHADE: ClassVar["Figure"]
    BLOCK: ClassVar["Figure"]
    HOLE: ClassVar["Figure"]
    VOID: ClassVar["Figure"]
    SPLIT: ClassVar["Figure"]
    # Things. An arrow's text is its number and then its way, as in 2e.
    WHITE_DISC: ClassVar["Figure"]
    BLACK_DISC: ClassVar["Figure"]
    DOT: ClassVar["Figure"]
    RING: ClassVar["Figure"]
    ARROW: ClassVar["Figure"]
    TREE: ClassVar["Figure"]
    TENT: ClassVar["Figure"]
    STAR: ClassVar["Figure"]
    LAMP: ClassVar["Figure"]
    BALL: ClassVar["Figure"]
    GOAL: ClassVar["Figure"]
    # On the edge between two cells: of a room, of a cage, and one that the solver has drawn.
    WALL: ClassVar["Figure"]
    CAGE: ClassVar["Figure"]
    CUT: ClassVar["Figure"]
    # From one place to another. A hop jumps over cells, so its steps are numbered.
    LINE: ClassVar["Figure"]
    DOUBLE: ClassVar["Figure"]
    STITCH: ClassVar["Figure"]
    HOP: ClassVar["Figure"]
    END: ClassVar["Figure"]
    STEP: ClassVar["Figure"]
    # A solver's notes: nothing in this cell, and nothing on this edge.
    BLANK: ClassVar["Figure"]
    CROSS: ClassVar["Figure"]

    def __post_init__(self) -> None:
        if not self.sign.isascii():
            raise ValueError(f"the sign of the {self} is not ASCII: give {self.sign} as its symbol")
        if self.role in STROKES:
            self.sign, self.symbol = (s * 2 if len(s) == 1 else s for s in (self.sign, self.symbol))
        for symbol, sign in zip(self.symbol, self.sign, strict=False):
            if not symbol.isascii():
                SIGNS_FOR_SYMBOLS.setdefault(ord(symbol), sign)
        self.symbol = self.symbol or self.sign

    def __repr__(self) -> str:
        return self.word

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[object, ...]:
        """A stock figure is still itself in another process."""
        name = next((name for name, figure in vars(Figure).items() if figure is self), None)
        return (getattr, (Figure, name)) if name else super().__reduce_ex__(protocol)

    def drawn(self, spot: Spot) -> Shapes:
        if callable(self.shapes):
            return self.shapes(spot)
        if not self.shapes and self.role in STROKES:
            return [Stroke(spot.path, 1 / 6, SHADE)]
        if not self.shapes:
            first, *others = spot.path
            symbols = [lettered(self.symbol, at=point) for point in others]
            return [lettered(spot.text or self.symbol, at=first), *symbols]
        fills = [shape.grey for shape in self.shapes if isinstance(shape, Box | Dot | Polygon)]
        is_dark = fills and fills[-1] <= PENCIL
        return [*self.shapes, lettered(spot.text, 0.44, PAPER if is_dark else 0)]


def unsaid(text: str) -> str:
    """For what the words of a board tell in another way, as they do its rooms."""
    return ""


# For a terminal that has only ASCII. Each figure adds its own.
SIGNS_FOR_SYMBOLS: dict[int, str] = {}

Figure.NUMBER = Figure("number", "", "", clues.number, role=Role.TEXT, said=str)
Figure.DIGIT = Figure("digit", "", "", clues.digit, role=Role.TEXT)
Figure.CORNER = Figure("clue", "", "", clues.corner, role=Role.CORNER, typed=clues.with_operators)
Figure.BADGE = Figure("badge", "", "", clues.badge, role=Role.BADGE, said=unsaid)
Figure.RUNS = Figure("runs", "", "", clues.runs, role=Role.RUNS, said=str)
Figure.SHADE = Figure("shade", "#", "", things.shade, role=Role.GROUND, ground="black")
Figure.BLOCK = Figure("block", "@", "", clues.block, role=Role.GROUND, blocks=True, ground="wall")
Figure.HOLE = Figure("hole", "@", "", clues.block, role=Role.GROUND, blocks=True, ground="wall")
Figure.VOID = Figure(
    "void", "", "", lambda spot: (), role=Role.GROUND, blocks=True, ground="margin", said=unsaid
)
Figure.SPLIT = Figure(
    "split", "", "", clues.split, role=Role.SPLIT, blocks=True, ground="wall", said=clues.split_said
)
Figure.WHITE_DISC = Figure("white pearl", "w", "○", disc(0.34, PAPER))
Figure.BLACK_DISC = Figure("black pearl", "b", "●", disc(0.34, 0))
Figure.DOT = Figure("dot", "o", "●", disc(0.21, PAPER))
Figure.RING = Figure("island", "", "", clues.ring, typed=clues.ring_typed)
Figure.ARROW = Figure(
    "arrow", "", "", clues.arrow, blocks=True, typed=clues.arrow_typed, said=clues.arrow_said
)
Figure.TREE = Figure("tree", "T", "♣", things.TREE, ground="tint1")
Figure.TENT = Figure("tent", "^", "▲", things.TENT)
Figure.STAR = Figure("star", "#", "★", things.star)
Figure.LAMP = Figure("lamp", "L", "◉", things.LAMP, shines=True)
Figure.BALL = Figure("ball", "S", "●", disc(0.32, SHADE))
Figure.GOAL = Figure("goal", "*", "★", things.SMALL_STAR)
Figure.WALL = Figure("wall", "-|", "━┃", strokes.wall, role=Role.WALL, joins=True, said=unsaid)
Figure.CAGE = Figure("cage", ".:", "╌╎", strokes.cage, role=Role.CAGE, said=unsaid)
Figure.CUT = Figure("cut", "-|", "━┃", strokes.cut, role=Role.WALL, joins=True, said=unsaid)
Figure.LINE = Figure("line", "-|", "━┃", strokes.line, role=Role.LINK, joins=True)
Figure.DOUBLE = Figure("double line", "=H", "═║", strokes.double, role=Role.LINK)
Figure.STITCH = Figure("stitch", "=Ho", "━┃●", strokes.stitch, role=Role.LINK)
Figure.HOP = Figure("hop", "", "", strokes.hop, role=Role.LINK)
Figure.END = Figure("end", "", "", things.end)
Figure.STEP = Figure("step", "", "", clues.step, role=Role.TEXT)
Figure.BLANK = Figure("blank", "", "", things.blank, ground="white")
Figure.CROSS = Figure("cross", "", "×", things.CROSS)


class Glyph(NamedTuple):
    """A figure at a place, perhaps with some text. `Glyph.through` makes one that spans several."""

    figure: Figure
    at: Place
    text: str = ""
    to: Place | None = None
    via: tuple[Place, ...] = ()

    @classmethod
    def through(cls, figure: Figure, places: Sequence[Place], text: str = "") -> "Glyph":
        """A link runs through the places in order. Another figure covers them all."""
        return cls(figure, places[0], text, places[-1] if places[1:] else None, (*places[1:-1],))

    @property
    def places(self) -> tuple[Place, ...]:
        return (self.at, *self.via, self.to) if self.to else (self.at,)

    @property
    def words(self) -> str:
        said = self.figure.said
        words = said(self.text) if said else f"{self.figure} {self.text}".strip()
        return f"{words} through {named(self.places)}" if self.to and words else words

    def standing(self) -> Iterable["Glyph"]:
        """What it puts at single places, for the views that are made of characters."""
        if self.figure.stand_in:
            return self.figure.stand_in(self)
        if not self.to:
            return (self,)
        if self.figure.role == Role.LINK:
            return (Glyph(Figure.CORNER, self.at, self.text),) if self.text else ()
        return Glyph(*self[:3]), *(Glyph(self.figure, place) for place in self.places[1:])

    def passing(self) -> Iterator[tuple[Place, int]]:
        """The places that a link passes, half a cell apart, each with its way as in ``-|\\/``."""
        is_traced = self.figure.role == Role.LINK and self.figure.sign
        for (r, c), (to_r, to_c) in pairwise(self.places if is_traced else ()):
            down, across = to_r - r, to_c - c
            way = 0 if not down else 1 if not across else 2 if down * across > 0 else 3
            halves = int(2 * max(abs(down), abs(across)))
            for n in range(1, halves):
                yield (r + down * n / halves, c + across * n / halves), way


# The place of a caption, which is no place on any board.
CAPTION = (-9, -9)
# None of them passes for a digit or for a sign of multiplying.
BADGE_LETTERS = "abcdefghjkmnpqrstuvwyz"


def caption(text: object, figure: Figure = Figure.NUMBER) -> Glyph:
    """A note above the board, for a rule's `glyphs`: ``caption(puzzle.number, Figure.STAR)``."""
    return Glyph(figure, CAPTION, str(text))


class Ruling(Word):
    """What is drawn under the glyphs."""

    CELLS = "cells"
    ROOMS = "rooms"
    CORNERS = "corners"
    NONE = "none"


@dataclass(frozen=True)
class Drawing:
    width: int
    height: int
    glyphs: Sequence[Glyph] = ()
    ruling: Ruling = Ruling.CELLS
    captions: Sequence[Glyph] = ()

    @cached_property
    def at(self) -> dict[Place, list[Glyph]]:
        """What stands at each place."""
        found: dict[Place, list[Glyph]] = {}
        for whole in self.glyphs:
            for glyph in whole.standing():
                found.setdefault(glyph.at, []).append(glyph)
        return found

    @cached_property
    def figures(self) -> set[Figure]:
        return {glyph.figure for glyph in self.glyphs}

    @cached_property
    def roles(self) -> set[Role]:
        return {figure.role for figure in self.figures}

    def places_of(self, *figures: Figure) -> set[Place]:
        if self.figures.isdisjoint(figures):
            return set()
        return {at for glyph in self.glyphs if glyph.figure in figures for at in glyph.places}

    def places_in(self, role: Role) -> set[Place]:
        return self.places_of(*(figure for figure in self.figures if figure.role == role))

    @cached_property
    def margins(self) -> tuple[int, int, int, int]:
        """The cells' worth of clues at the top, left, bottom and right."""
        deepest = [0, 0, 0, 0]
        for figure, (r, c), text, _, _ in self.glyphs:
            if not (-1 < r < self.height and -1 < c < self.width):
                depth = len(text.split()) if figure.role == Role.RUNS else 1
                for side, out in enumerate((r <= -1, c <= -1, r >= self.height, c >= self.width)):
                    deepest[side] = max(deepest[side], depth if out else 0)
        return deepest[0], deepest[1], deepest[2], deepest[3]

    @cached_property
    def labels(self) -> dict[Place, str]:
        return {g.at: g.text for g in self.glyphs if g.text and g.figure.role != Role.BADGE}

    @cached_property
    def blocked(self) -> set[Place]:
        """The cells that a solver leaves alone."""
        return self.places_of(*(figure for figure in self.figures if figure.blocks))

    @cached_property
    def walls(self) -> set[Place]:
        return self.places_of(Figure.WALL, Figure.CUT)

    @cached_property
    def rim(self) -> list[Place]:
        """The edges that make the frame."""
        across = [(r, c) for r in (-0.5, self.height - 0.5) for c in range(self.width)]
        down = [(r, c) for r in range(self.height) for c in (-0.5, self.width - 0.5)]
        return [e for e in across + down if not self.voids or self.voids.isdisjoint(cells_at(e))]

    @cached_property
    def voids(self) -> set[Place]:
        """The cells that are no part of the board."""
        return self.places_of(Figure.VOID)

    @cached_property
    def stood_for(self) -> dict[Place, list[Glyph]]:
        """At each place, the glyphs over it that others stand in for."""
        found: dict[Place, list[Glyph]] = {}
        for glyph in (glyph for glyph in self.glyphs if glyph.figure.stand_in):
            for place in glyph.places:
                found.setdefault(place, []).append(glyph)
        return found

    @cached_property
    def key(self) -> str:
        """What the letters mean that stand in for figures."""
        keys = dict.fromkeys(glyph.figure.key for glyph in self.glyphs if glyph.figure.key)
        return f"Marks: {'; '.join(keys)}." if keys else ""

    @property
    def caption_words(self) -> str:
        words = (
            plural(int(g.text), g.figure.word) if g.figure.sign and g.text.isdecimal() else g.words
            for g in self.captions
        )
        return "; ".join(words)

    @property
    def has_rooms(self) -> bool:
        return self.ruling == Ruling.ROOMS

    @property
    def has_cells(self) -> bool:
        return self.ruling in (Ruling.CELLS, Ruling.ROOMS)

    def has(self, cell: Place) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width and cell not in self.voids

    def parted(self, one: Cell, other: Cell) -> bool:
        """Whether a wall or the frame stands between two cells that touch."""
        return self.has(one) != self.has(other) or middle(one, other) in self.walls


def room_badges(room_of: Sequence[int], width: int) -> Iterator[Glyph]:
    """A room in several pieces has a letter, which stands in the last cell of each."""
    pieces = rooms_from([None if room == NO_ROOM else room for room in room_of], width)
    last_cells = {piece: at for at, piece in enumerate(pieces) if piece != NO_ROOM}.values()
    counts = Counter(room_of[at] for at in last_cells)
    parted = (room for room in counts if counts[room] > 1)
    letters = ("".join(each) for n in count(1) for each in product(BADGE_LETTERS, repeat=n))
    badges = dict(zip(parted, letters, strict=False))
    for at in last_cells:
        if room_of[at] in badges:
            yield Glyph(Figure.BADGE, divmod(at, width), badges[room_of[at]])


def walls_between(labels: Sequence[int], width: int, figure: Figure = Figure.WALL) -> list[Glyph]:
    """Wherever two cells that touch have different labels, which are in reading order."""
    down = [
        Glyph(figure, (at // width, at % width + 0.5))
        for at, label in enumerate(labels[:-1])
        if (at + 1) % width and label != labels[at + 1]
    ]
    return down + [
        Glyph(figure, (at // width + 0.5, at % width))
        for at, label in enumerate(labels[:-width])
        if label != labels[at + width]
    ]
