"""Puts a drawing's glyphs on a page."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from ..board.board import kept
from ..board.figures.clues import RUN_PITCH
from ..board.figures.shapes import INK, SHADE, Label, Point, Shape, placed
from ..board.figures.spot import Spot, Surroundings, Window
from ..board.glyphs import Drawing, Figure, Glyph, Role, Ruling
from ..board.places import Place

# In cells, of the small print of a caption.
LETTER_WIDTH = 0.3
# The room for half of a clue that stands on the frame.
ON_THE_FRAME = 0.3


def whole(drawing: Drawing) -> Window:
    return Window(range(drawing.height), range(drawing.width))


@kept
def has_clues_on_frame(drawing: Drawing) -> bool:
    rows, columns = (-0.5, drawing.height - 0.5), (-0.5, drawing.width - 0.5)
    return any(g.text and (g.at[0] in rows or g.at[1] in columns) for g in drawing.glyphs)


def margins_of(drawing: Drawing) -> list[float]:
    """At the top, left, bottom and right, in cells. Captions have the topmost."""
    top, *others = (depth if depth < 2 else RUN_PITCH * depth + 0.2 for depth in drawing.margins)
    if has_clues_on_frame(drawing):
        top, *others = (max(margin, ON_THE_FRAME) for margin in (top, *others))
    if drawing.captions:
        length = sum(width for glyph in drawing.captions for *_, width in caption_parts(glyph))
        top, others[0] = top + 1, max(others[0], length - drawing.width)
    return [top, *others]


def caption_parts(glyph: Glyph) -> list[tuple[Figure, str, float]]:
    """From the right, each with its width in cells."""
    figure, text = glyph.figure, glyph.text
    if figure.sign:
        return [(figure, "", 1), (Figure.NUMBER, text, 1)]
    return [(figure, text, 1 if figure == Figure.NUMBER else max(1, LETTER_WIDTH * len(text)))]


def surroundings(drawing: Drawing, window: Window) -> Surroundings:
    # Walls must show between shaded cells, and black cells differ from them.
    shade = SHADE if drawing.blocked or drawing.has_rooms else INK
    dark = drawing.places_of(*(figure for figure in drawing.figures if figure.ground == "wall"))
    fences = drawing.places_in(Role.CAGE)
    return Surroundings(
        window=window,
        has_cells=drawing.has_cells,
        has_corners=drawing.ruling == Ruling.CORNERS,
        shade=shade,
        dark=dark | drawing.places_of(Figure.SHADE) if shade == INK else dark,
        labelled=drawing.labels,
        occupied=drawing.places_of(Figure.BALL, Figure.GOAL),
        line_ends=() if Figure.END in drawing.figures else drawing.places_of(Figure.LINE),
        fences=fences.union(drawing.rim) if fences else (),
        has_corner_clues=Role.CORNER in drawing.roles,
        has_steps=Figure.STEP in drawing.figures,
    )


def path_of(glyph: Glyph) -> Sequence[Place]:
    if glyph.to or glyph.figure.role not in (Role.CAGE, Role.WALL):
        return glyph.places
    r, c = glyph.at
    return ((r, c - 0.5), (r, c + 0.5)) if r % 1 else ((r - 0.5, c), (r + 0.5, c))


def chains(paths: Iterable[Sequence[Place]]) -> Iterator[list[Place]]:
    """Paths joined end to end."""
    onward: dict[Place, list[Place]] = {}
    for one, other in (leg for path in paths for leg in pairwise(path)):
        onward.setdefault(one, []).append(other)
        onward.setdefault(other, []).append(one)
    for start in sorted(onward, key=lambda place: not len(onward[place]) % 2):
        while onward[start]:
            line = [start]
            while onward[line[-1]]:
                line.append(onward[line[-1]].pop())
                onward[line[-1]].remove(line[-2])
            yield line


class Plotter:
    """`left` and `top` are those of the drawing with its margins; `cell` is a cell's side."""

    def __init__(
        self, drawing: Drawing, left: float, top: float, cell: float, window: Window | None = None
    ) -> None:
        above, beside, *_ = margins_of(drawing)
        self.drawing, self.cell, self.window = drawing, cell, window or whole(drawing)
        self.left, self.top = left + beside * cell, top + above * cell
        self.around = surroundings(drawing, self.window)

    def point(self, place: Place, across: float = 0, down: float = 0) -> Point:
        """With an offset in cells."""
        r = in_window(place[0], self.window.rows, self.drawing.height)
        c = in_window(place[1], self.window.columns, self.drawing.width)
        return self.left + (c + 0.5 + across) * self.cell, self.top + (r + 0.5 + down) * self.cell

    def shapes(self, glyphs: Iterable[Glyph]) -> Iterator[Shape]:
        """In the order of their roles."""
        by_figure: dict[Figure, list[Glyph]] = {}
        for glyph in glyphs:
            by_figure.setdefault(glyph.figure, []).append(glyph)
        for figure in sorted(by_figure, key=lambda figure: figure.role):
            if figure.joins:
                for path in chains(map(path_of, by_figure[figure])):
                    yield from self.drawn(Glyph(figure, path[0]), path)
            else:
                for glyph in by_figure[figure]:
                    yield from self.drawn(glyph, path_of(glyph))

    def drawn(self, glyph: Glyph, path: Sequence[Place]) -> Iterator[Shape]:
        (r, c), (x, y) = glyph.at, self.point(glyph.at)
        offsets = [(column - c, row - r) for row, column in path]
        for shape in glyph.figure.drawn(Spot(glyph.at, glyph.text, offsets, self.around)):
            if not isinstance(shape, Label) or shape.text:
                yield placed(shape, x, y, self.cell)

    def captions(self) -> Iterator[Glyph]:
        """Each text and then its figure, in a row that ends above the last column."""
        glyphs, row, end = [], -margins_of(self.drawing)[0], float(self.window.columns.stop)
        for caption in reversed(self.drawing.captions):
            for figure, text, width in caption_parts(caption):
                glyphs.append(Glyph(figure, (row, end - 1), text))
                end -= width
        return reversed(glyphs)

    def sees(self, place: Place) -> bool:
        (r, c), (rows, columns), drawing = place, self.window, self.drawing
        in_rows = rows.start - 1 < r < rows.stop or not -1 < r < drawing.height
        return in_rows and (columns.start - 1 < c < columns.stop or not -1 < c < drawing.width)

    def in_view(self) -> Iterator[Glyph]:
        """A straight line that leaves the window is cut at its edge."""
        drawing = self.drawing
        cages = (figure for figure in drawing.figures if figure.role == Role.CAGE)
        glyphs = [*drawing.glyphs, *(Glyph(cage, edge) for cage in cages for edge in drawing.rim)]
        if self.window == whole(drawing):
            yield from glyphs
            return
        for glyph in glyphs:
            if all(map(self.sees, glyph.places)):
                yield glyph
            elif glyph.figure.role == Role.LINK and not (
                glyph.figure.sign[2:] or glyph.figure.stand_in
            ):
                for at, to in pairwise(glyph.places):
                    one, other = self.nearest(at), self.nearest(to)
                    is_straight = one[0] == at[0] == to[0] or one[1] == at[1] == to[1]
                    if one != other and (is_straight or (one, other) == (at, to)):
                        yield Glyph(glyph.figure, one, "", other)

    def nearest(self, place: Place) -> Place:
        spans = zip(place, self.window, strict=True)
        r, c = (min(max(n, span.start - 0.5), span.stop - 0.5) for n, span in spans)
        return r, c


def in_window(n: float, span: range, length: int) -> float:
    """A row or a column of the board, or of a margin, as counted from the first that is drawn."""
    if n <= -1:
        return n
    return n - length + len(span) if n >= length else n - span.start
