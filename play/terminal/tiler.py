"""Draws the part of a board that is in view, from tiles. A move changes few of its lines."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from ...puzzles.board.glyphs import Figure, Role
from ...puzzles.board.places import Cell, Place
from ..games.faces import BARE, Edge, Face, Ground, Line, Piece
from .tiles import (
    FLAGS,
    Pattern,
    Pieces,
    cell_tile,
    compact_tile,
    corner_tile,
    edge_tile,
    inked,
    small_ink,
)
from .view import View

OUTSIDE, NOWHERE = Face(ground=Ground.MARGIN), (-9, -9)
# A row's faces have one more at each end; so have the edges above it; and there is one side more.
FaceRow = tuple[Face, ...]
EdgeRow = tuple[Edge, ...]
remembered = lru_cache(512)


class Tiler:
    def __init__(self, view: View, selected: Place | None, focus: Cell) -> None:
        self.view, self.look, self.drawing = view, view.look, view.look.drawing
        self.selected, self.focus, drawing = selected or NOWHERE, focus, view.look.drawing
        has_cages = Role.CAGE in drawing.roles
        self.pattern = Pattern(
            view.pitch - 1, view.high, drawing.ruling, has_cages, self.look.paper
        )
        self.around = range(view.columns.start - 1, view.columns.stop + 1)
        self.between = [c + 0.5 for c in self.around[:-1]]
        self.numbers, self.margins, self.gutter = view.numbers, view.margins, view.gutter

    def faces(self, r: int) -> FaceRow:
        face, width = self.look.face, self.drawing.width if 0 <= r < self.drawing.height else 0
        return tuple([face((r, c)) if 0 <= c < width else OUTSIDE for c in self.around])

    def edges(self, r: float, columns: range | list[float]) -> EdgeRow:
        edges = self.look.edges
        return tuple([edges.get((r, c), BARE) for c in columns])

    def selection(self, r: float) -> int:
        """Which cell or corner of a line is selected, from the first in view; or -1."""
        row, column = self.selected
        return int(column + 0.5 - self.view.columns.start) if row == r else -1

    def lines(self) -> Iterator[Line]:
        view, pattern, first = self.view, self.pattern, self.view.rows.start
        yield from self.heading()
        faces, sides = self.faces(first - 1), self.edges(first - 1, self.between)
        tops, indent = self.edges(first - 0.5, self.around), ("", " " * self.gutter)
        for r in range(first, view.rows.stop + 1):
            above, faces, upper = faces, self.faces(r), sides
            sides, feet = self.edges(r, self.between), self.edges(r + 0.5, self.around)
            if view.is_framed or (view.high and first < r < view.rows.stop):
                corners, at = self.edges(r - 0.5, self.between), self.selection(r - 0.5)
                yield [indent, *border(above, faces, upper, tops, sides, corners, pattern, at)]
            if r in view.rows and view.compact:
                shades = self.shades(r, faces)
                row = compact_row(faces, tops, sides, feet, pattern, self.selection(r), shades)
                yield [*self.before(r), *row, *self.after(r)]
            elif r in view.rows:
                for n, row in enumerate(
                    grid_row(faces, tops, sides, feet, pattern, self.selection(r))
                ):
                    is_middle = n == (view.high - 1) // 2
                    yield [*self.before(r), *row, *self.after(r)] if is_middle else [indent, *row]
            tops = feet
        if self.margins[2]:
            yield from self.clues_across(self.drawing.height, 1)

    def shades(self, r: int, faces: FaceRow) -> tuple[str, ...]:
        """With no borders, open cells are told apart as on a chessboard."""
        block, paper, shades = self.look.block, self.look.paper, []
        for c, face in zip(self.view.columns, faces[1:], strict=False):
            if face.ground != paper:
                shades.append("")
            elif (r, c) in block:
                shades.append("class:block")
            else:
                shades.append(f"class:odd.{paper}" if (r + c) % 2 else "")
        return tuple(shades)

    # Numbers and clues round the board

    def heading(self) -> Iterator[Line]:
        view, stacked = self.view, self.numbers[0]
        if captions := self.drawing.captions:
            note = "  ".join(
                f"{g.figure.typed(g.text)} {g.figure.symbol}".strip() for g in captions
            )
            yield [("class:margin", note.rjust(self.gutter + len(view.columns) * view.pitch - 1))]
        for line in range(stacked):
            arrow = "◀" if view.columns.start > 0 and not line else ""
            pieces: Line = [("class:quiet", arrow.rjust(self.gutter))]
            for c in view.columns:
                number = str(c + 1).rjust(stacked)[line] if stacked > 1 else str(c + 1)
                style = "class:here" if c == self.focus[1] else "class:quiet"
                pieces.append((style, self.placed(number[1 - view.pitch :])))
            if view.columns.stop < self.drawing.width and not line:
                pieces.append(("class:quiet", "▶"))
            yield pieces
        yield from self.clues_across(-1, self.margins[0])

    def placed(self, text: str) -> str:
        pitch = self.view.pitch
        return text.rjust(pitch)[-pitch:] if self.view.compact else " " + text.center(pitch - 1)

    def clue_style(self, place: Cell) -> tuple[str, str, str]:
        """With the flag of its accent, and its text."""
        face, (r, c) = self.look.face(place), place
        is_aimed, shade = r == self.focus[0] or c == self.focus[1], ""
        if Role.RUNS in self.drawing.roles:
            shade = "class:aim" if is_aimed else "class:stripe" if r < 0 and c % 2 else ""
        if place == self.selected:
            return "class:selection", ">", face.text
        return f"class:margin {shade} class:{face.accent}", FLAGS.get(face.accent, ""), face.text

    def clues_across(self, r: int, depth: int) -> Iterator[Line]:
        columns = list[list[Piece]]()
        for c in self.view.columns if depth else ():
            style, flag, text = self.clue_style((r, c))
            runs = text.split() or [""]
            runs = ["…", *runs[len(runs) + 1 - depth :]] if runs[depth:] else runs
            texts = [""] * (depth - len(runs)) + [flag + runs[0], *runs[1:]]
            columns.append([(style if each else "", self.placed(each)) for each in texts])
        # A clue of a diagonal may stand at a corner.
        (left, _, before), (right, _, after) = (
            self.clue_style((r, c)) for c in (-1, self.drawing.width)
        )
        start: Piece = (left if before else "", before.rjust(self.gutter))
        end = [(right, f" {after}")] if after else []
        return ([start, *line, *end] for line in zip(*columns, strict=True))

    def before(self, r: int) -> Line:
        view, wide = self.view, self.margins[1]
        above, below = r == view.rows.start > 0, r + 1 == view.rows.stop < self.drawing.height
        arrow = "▲" if above else "▼" if below else " "
        number = f"{arrow}{r + 1:{self.numbers[1] - 2}} " if view.is_numbered else " "
        line: Line = [("class:here" if r == self.focus[0] else "class:quiet", number)]
        if wide:
            style, flag, text = self.clue_style((r, -1))
            text = flag + (text if len(text) <= wide - 2 else "…" + text[3 - wide :])
            line += [("", " " * (wide - 1 - len(text))), (style, text), ("", " ")]
        return line

    def after(self, r: int) -> Line:
        if not self.margins[3]:
            return []
        style, flag, text = self.clue_style((r, self.drawing.width))
        return [("", " "), (style, text + flag)]


def arms_in(tops: EdgeRow, sides: EdgeRow, feet: EdgeRow) -> Iterator[tuple[Figure | None, ...]]:
    for n in range(len(sides) - 1):
        yield tops[n + 1].across, sides[n + 1].across, feet[n + 1].across, sides[n].across


@remembered
def compact_row(
    faces: FaceRow,
    tops: EdgeRow,
    sides: EdgeRow,
    feet: EdgeRow,
    pattern: Pattern,
    selected: int,
    shades: tuple[str, ...],
) -> Pieces:
    tiles = []
    for n, arms in enumerate(arms_in(tops, sides, feet)):
        walls = sides[n].along == Figure.WALL, feet[n + 1].along == Figure.WALL
        tiles.append(compact_tile(faces[n + 1], arms, pattern, n == selected, walls, shades[n]))
    return joined(tiles)


@remembered
def grid_row(
    faces: FaceRow, tops: EdgeRow, sides: EdgeRow, feet: EdgeRow, pattern: Pattern, selected: int
) -> tuple[Pieces, ...]:
    cells = [
        cell_tile(faces[n + 1], arms, pattern, n == selected)
        for n, arms in enumerate(arms_in(tops, sides, feet))
    ]
    upright = [
        edge_tile(edge, faces[n].ground, faces[n + 1].ground, True, pattern)
        for n, edge in enumerate(sides)
    ]
    return tuple(
        joined(
            [(upright[0][y],), *((*c[y], u[y]) for c, u in zip(cells, upright[1:], strict=True))]
        )
        for y in range(pattern.high)
    )


@remembered
def border(
    above: FaceRow,
    below: FaceRow,
    upper: EdgeRow,
    edges: EdgeRow,
    lower: EdgeRow,
    corners: EdgeRow,
    pattern: Pattern,
    selected: int,
) -> Pieces:
    tiles = list[Pieces]()
    for n, corner in enumerate(corners):
        over, under = above[n + 1], below[n + 1]
        grounds = above[n].ground, over.ground, below[n].ground, under.ground
        arms = upper[n], edges[n + 1], lower[n], edges[n]
        tiles.append((corner_tile(corner, arms, grounds, pattern, n == selected),))
        if n + 1 < len(corners):
            edge = edge_tile(edges[n + 1], over.ground, under.ground, False, pattern)
            edge = with_small(edge, over, under, pattern) if pattern.high == 1 else edge
            # A long clue on the corner runs on over this edge.
            tiles.append(edge[len(tiles[-1][0][1]) - 1 :])
    return joined(tiles)


def with_small(edge: Pieces, over: Face, under: Face, pattern: Pattern) -> Pieces:
    """A cell of one line keeps its second clue on a border: a cage's above it, a sum's below."""
    if over.is_split and over.small:
        face, text = over, (over.small + "↓").rjust(pattern.wide)
    elif under.small and not under.is_split:
        face, text = under, under.small
    else:
        return edge
    clue = inked(text, Face(ground=face.ground), pattern, False, small_ink(face))
    return (*clue, *edge[len(clue) :])[: pattern.wide]


def joined(tiles: list[Pieces]) -> Pieces:
    pieces: list[Piece] = []
    for style, text in chain.from_iterable(tiles):
        if pieces and pieces[-1][0] == style:
            text = pieces.pop()[1] + text
        pieces.append((style, text))
    return tuple(pieces)
