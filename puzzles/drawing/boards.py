"""A drawing as shapes on a page."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from ..board.figures.shapes import Dot, Shape, Stroke
from ..board.figures.spot import Window
from ..board.figures.strokes import WALL_WIDTH
from ..board.glyphs import GROUNDS, STROKES, Drawing, Figure, Glyph, Role, Ruling
from ..board.places import Place
from .plotter import Plotter, chains, margins_of, path_of, whole

# Where runs are counted off, every so many lines of the grid are heavier.
COUNTING_AID = 5


def extent_of(drawing: Drawing, window: Window | None = None) -> tuple[float, float]:
    """How many cells across and down it takes, with its margins."""
    (top, left, bottom, right), (rows, columns) = margins_of(drawing), window or whole(drawing)
    return len(columns) + left + right, len(rows) + top + bottom


def board(drawing: Drawing, left: float, top: float, cell: float) -> Iterator[Shape]:
    return drawn_with(Plotter(drawing, left, top, cell))


def drawn_with(plotter: Plotter) -> Iterator[Shape]:
    glyphs = list(plotter.in_view())
    yield from plotter.shapes(glyph for glyph in glyphs if glyph.figure.role in GROUNDS)
    yield from lines(plotter, glyphs)
    yield from plotter.shapes(glyph for glyph in glyphs if glyph.figure.role > Role.LINK)
    yield from plotter.shapes(plotter.captions())


def lines(plotter: Plotter, glyphs: Iterable[Glyph]) -> Iterator[Shape]:
    """The grid, the walls and links among some glyphs, and the frame."""
    strokes = [glyph for glyph in glyphs if glyph.figure.role in STROKES]
    yield from plotter.shapes(glyph for glyph in strokes if glyph.figure.is_beneath)
    yield from ragged_ruling(plotter) if plotter.drawing.voids else ruling(plotter)
    yield from plotter.shapes(glyph for glyph in strokes if not glyph.figure.is_beneath)
    if plotter.drawing.has_cells:
        yield from frame(plotter)


def edges_of(span: range) -> list[float]:
    return [n - 0.5 for n in range(span.start, span.stop + 1)]


def ruling(plotter: Plotter) -> Iterator[Shape]:
    drawing, cell, (rows, columns) = plotter.drawing, plotter.cell, plotter.window
    if drawing.ruling == Ruling.CORNERS:
        corners = product(edges_of(rows), edges_of(columns))
        yield from (Dot(*plotter.point(corner), cell / 14) for corner in corners)
        return
    # With no cells to show, faint lines through their middles guide the eye.
    ys, xs = (span if drawing.ruling == Ruling.NONE else edges_of(span) for span in plotter.window)
    grey, dash = {Ruling.NONE: 215, Ruling.ROOMS: 165}.get(drawing.ruling, 130), 0.0
    if drawing.has_rooms and Figure.WALL not in drawing.figures:
        # The solver is to draw the walls, so the grid is dashed to let them show.
        grey, dash = 130, cell / 10
    has_runs, (above, beside, *_) = Role.RUNS in drawing.roles, margins_of(drawing)
    lines = [(y, (y, xs[0]), (y, xs[-1]), (-beside, 0.0)) for y in ys]
    lines += [(x, (ys[0], x), (ys[-1], x), (0.0, -above)) for x in xs]
    for along, start, end, lane in lines:
        points = [plotter.point(start), plotter.point(end)]
        if has_runs:
            yield Stroke([plotter.point(start, *lane), points[0]], cell / 40, 190)
        if has_runs and (along + 0.5) % COUNTING_AID == 0:
            yield Stroke(points, cell / 12, 70)
        else:
            yield Stroke(points, cell / 40, grey, dash)


def ragged_ruling(plotter: Plotter) -> Iterator[Shape]:
    """Where some cells are off the board, each other has the lines on its right and below."""
    for r, c in filter(plotter.drawing.has, product(*plotter.window)):
        corners = (r - 0.5, c + 0.5), (r + 0.5, c + 0.5), (r + 0.5, c - 0.5)
        yield Stroke(list(map(plotter.point, corners)), plotter.cell / 40, 165)


def frame(plotter: Plotter) -> Iterator[Shape]:
    """It is open where the board goes on beyond the window."""
    (top, *_, foot), (left, *_, right) = map(edges_of, plotter.window)
    sides: list[Sequence[Place]] = [
        ((y, left), (y, right)) for y in {top, foot} & {-0.5, plotter.drawing.height - 0.5}
    ]
    sides += [((top, x), (foot, x)) for x in {left, right} & {-0.5, plotter.drawing.width - 0.5}]
    if plotter.drawing.voids:
        sides = [path_of(Glyph(Figure.WALL, at)) for at in plotter.drawing.rim if plotter.sees(at)]
    width = plotter.cell * WALL_WIDTH if plotter.drawing.has_rooms else min(1.5, plotter.cell / 9)
    return (Stroke(list(map(plotter.point, line)), width) for line in chains(sides))
