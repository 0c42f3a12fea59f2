"""How a game looks, as data that any view can draw; and how each glyph comes to look so."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set as AbstractSet
from typing import NamedTuple

from ...puzzles.board.board import kept
from ...puzzles.board.glyphs import Drawing, Figure, Glyph, Role
from ...puzzles.board.places import Cell, Place, is_cell
from ...solvers.states import Word

# A style and its text.
Piece = tuple[str, str]
Line = list[Piece]


class Ground(Word):
    # Where white is a mark, an open cell is grey; elsewhere it is paper.
    UNMARKED = "unmarked"
    PAPER = "paper"
    BLACK = "black"
    WHITE = "white"
    WALL = "wall"
    LIT = "lit"
    PAINTED = "painted"
    LEGAL = "legal"
    LOOSE = "loose"
    MARGIN = "margin"


# Grounds that tell neighbours apart: pale ones for regions, and dark ones for shaded pieces.
TINTS = tuple(f"tint{n}" for n in range(6))
PIECES = tuple(f"piece{n}" for n in range(5))
SOLID = frozenset({Ground.BLACK, Ground.WALL, *PIECES})


class Accent(Word):
    NONE = "plain"
    BROKEN = "broken"
    # A hint settles this place, or rests on it.
    WANTED = "wanted"
    CITED = "cited"
    # A clue that is met, and a mark that is the player's own.
    DONE = "done"
    OWN = "own"


class Face(NamedTuple):
    text: str = ""
    ground: str = Ground.UNMARKED
    accent: Accent = Accent.NONE
    # A cage's clue, or in a split cell the sum for down, as `text` is the sum for across.
    small: str = ""
    is_small_done: bool = False
    is_split: bool = False
    notes: tuple[str, ...] = ()
    # The letter of a room that is in several pieces.
    badge: str = ""


class Edge(NamedTuple):
    """What is at an edge or a corner."""

    # WALL is the board's own; any other is drawn as the player's marks are.
    along: Figure | None = None
    across: Figure | None = None
    is_caged: bool = False
    sign: str = ""
    accent: Accent = Accent.NONE


BARE = Edge()


class Look(NamedTuple):
    drawing: Drawing
    # The characters that the longest text of a cell takes.
    digits: int
    face: Callable[[Cell], Face]
    edges: Mapping[Place, Edge] = {}
    # The cells that the selected clue counts, or that a box is about to take.
    block: AbstractSet[Cell] = frozenset()
    # Whether it is played on its edges, so that no view may leave them out.
    is_ruled: bool = False
    # The ground of a cell with nothing in it.
    paper: str = Ground.UNMARKED


def with_glyph(face: Face, glyph: Glyph) -> Face:
    figure, text = glyph.figure, glyph.figure.typed(glyph.text)
    face = face._replace(ground=figure.ground or face.ground)
    if figure.role == Role.SPLIT:
        down, _, across = text.partition("\\")
        return face._replace(text=across, small=down, is_split=True)
    if figure.role == Role.CORNER:
        return face._replace(small=f"{face.small} {text}".lstrip())
    if figure.role == Role.BADGE:
        return face._replace(badge=face.badge + text)
    symbol = "" if figure.ground in SOLID and figure.role == Role.GROUND else figure.symbol
    return face._replace(text=text or symbol or face.text)


def faces_of(glyphs: Iterable[Glyph], ground: str) -> dict[Place, Face]:
    faces: dict[Place, Face] = {}
    for glyph in (part for whole in glyphs for part in whole.standing()):
        if is_cell(glyph.at):
            faces[glyph.at] = with_glyph(faces.get(glyph.at) or Face("", ground), glyph)
    return faces


def add_edges(edges: dict[Place, Edge], glyphs: Iterable[Glyph]) -> dict[Place, Edge]:
    for whole in glyphs:
        for at, way in whole.passing():
            edge, is_corner = edges.get(at, BARE), at[0] % 1 and at[1] % 1
            if way > 1 and is_corner:
                edges[at] = edge._replace(sign="\\/"[way - 2])
            elif is_cell(whole.at) and not is_cell(at):
                edges[at] = edge._replace(across=whole.figure)
            elif not is_cell(at) and not is_corner:
                edges[at] = edge._replace(along=whole.figure)
        for figure, at, text, *_ in whole.standing():
            edge = edges.get(at, BARE)
            if figure.role == Role.WALL:
                edges[at] = edge._replace(along=figure)
            elif figure.role == Role.CAGE:
                edges[at] = edge._replace(is_caged=True)
            elif not is_cell(at):
                edges[at] = edge._replace(sign=figure.symbol or figure.typed(text))
    return edges


@kept
def board_edges(drawing: Drawing) -> dict[Place, Edge]:
    """With the frame, if it has one."""
    frame = Edge(Figure.WALL, is_caged=Role.CAGE in drawing.roles)
    edges = dict.fromkeys(drawing.rim if drawing.has_rooms else (), frame)
    return add_edges(edges | dict.fromkeys(guides(drawing), Edge(Figure.WALL)), drawing.glyphs)


def guides(drawing: Drawing) -> Iterator[Place]:
    """Runs are counted by fives."""
    rows, columns = range(drawing.height), range(drawing.width)
    if Role.RUNS in drawing.roles:
        yield from ((r - 0.5, c) for r in rows[5::5] for c in columns)
        yield from ((r, c - 0.5) for r in rows for c in columns[5::5])


def outlined(edges: Mapping[Place, Edge], cells: AbstractSet[Cell]) -> dict[Place, Edge]:
    ways = ((0, 1), (1, 0), (0, -1), (-1, 0))
    outline = ((r, c, y, x) for r, c in cells for y, x in ways if (r + y, c + x) not in cells)
    places = [(r + y / 2, c + x / 2) for r, c, y, x in outline]
    return {**edges, **{at: edges.get(at, BARE)._replace(along=Figure.CUT) for at in places}}
