"""Pictures for a puzzle that is given none: icons of Font Awesome Free, under the SIL OFL.

They are filled here, and not by a font engine, so that a seed gives the same cells everywhere.
"""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import pairwise

import uharfbuzz

Point = tuple[float, float]
FONT = "static/fontawesomefree/webfonts/fa-solid-900.ttf"
# Those that can be told apart at about 15x15.
SUBJECTS = """
anchor apple-whole baby-carriage bath bell bicycle binoculars bomb bone bug bus cake-candles camera
car-side carrot cat chair chess-bishop chess-king chess-knight chess-pawn chess-rook church
cloud-rain cow crow crown dog dove dragon drum envelope eye faucet feather fire fish flag flask frog
gavel gear ghost gift glasses graduation-cap guitar hammer hand hat-cowboy hat-wizard headphones
helicopter hippo horse horse-head hourglass-half house ice-cream igloo key kiwi-bird leaf lemon
lightbulb lock magnet martini-glass microphone microscope motorcycle mug-hot music otter palette
parachute-box paw person-biking person-running person-skiing person-swimming phone plane plug
puzzle-piece robot rocket sailboat scissors seedling ship shirt shrimp skull sleigh snowman socks
spider sun tent tractor train tree trophy truck umbrella umbrella-beach utensils wine-glass wrench
""".split()
# The points that are sampled along a cell's side, and along a curve.
SAMPLES, CURVE_STEPS = 4, 6


class Outline:
    """A pen that keeps what is drawn with it as straight strokes."""

    def __init__(self) -> None:
        self.contours: list[list[Point]] = []

    def moveTo(self, point: Point) -> None:
        self.contours.append([point])

    def lineTo(self, point: Point) -> None:
        self.contours[-1].append(point)

    def curveTo(self, *points: Point) -> None:
        """Of any degree, by de Casteljau's steps."""
        start = self.contours[-1][-1]
        for t in (step / CURVE_STEPS for step in range(1, CURVE_STEPS + 1)):
            left = [start, *points]
            while left[1:]:
                left = [(x + t * (u - x), y + t * (v - y)) for (x, y), (u, v) in pairwise(left)]
            self.lineTo(left[0])

    qCurveTo = curveTo

    def closePath(self) -> None:
        self.lineTo(self.contours[-1][0])


@cache
def font() -> uharfbuzz.Font:
    return uharfbuzz.Font(uharfbuzz.Face(files("fontawesomefree").joinpath(FONT).read_bytes()))


@cache
def strokes_of(subject: str) -> list[tuple[Point, Point]]:
    font().draw_glyph_with_pen(font().get_glyph_from_name(subject), pen := Outline())
    return [stroke for contour in pen.contours for stroke in pairwise(contour)]


def inked(strokes: list[tuple[Point, Point]], y: float) -> Iterator[tuple[float, float]]:
    """The stretches of a level line that lie within an outline."""
    crossings = sorted(
        (x0 + (x1 - x0) * (y - y0) / (y1 - y0), 1 if y1 > y0 else -1)
        for (x0, y0), (x1, y1) in strokes
        if (y0 <= y) != (y1 <= y)
    )
    winding = 0
    for (x, turn), (end, _) in pairwise(crossings):
        if winding := winding + turn:
            yield x, end


def coverage(subject: str, width: int, height: int, margin: float) -> list[float]:
    """The share of each cell that an icon covers, when it fills a board but for some cells."""
    strokes = strokes_of(subject)
    xs, ys = zip(*(start for start, _ in strokes), strict=True)
    side = max((max(xs) - min(xs)) / (width - margin), (max(ys) - min(ys)) / (height - margin))
    left, top = (min(xs) + max(xs) - side * width) / 2, (min(ys) + max(ys) + side * height) / 2
    shares = [0.0] * (width * height)
    for line in range(height * SAMPLES):
        for begin, end in inked(strokes, top - side * (line + 0.5) / SAMPLES):
            begin, end = (begin - left) / side, (end - left) / side
            for c in range(max(int(begin), 0), min(int(end) + 1, width)):
                shares[line // SAMPLES * width + c] += (min(end, c + 1) - max(begin, c)) / SAMPLES
    return shares
