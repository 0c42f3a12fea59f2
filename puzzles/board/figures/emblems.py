"""The shapes of things and clues that few genres have."""

from collections.abc import Iterator, Sequence
from math import cos, hypot, pi, sin

from ..places import COMPASS, WAYS
from .clues import BLACK_CELL, arrow, with_operators
from .shapes import (
    INK,
    PAPER,
    PENCIL,
    RIGHT,
    SHADE,
    Box,
    Dot,
    Label,
    Point,
    Polygon,
    Shape,
    Stroke,
    disc,
    lettered,
)
from .spot import Shapes, Spot

HULL, TUBE = 0.36, 0.33
RAYS = [(cos(n * pi / 4), sin(n * pi / 4)) for n in range(8)]
MINE: list[Stroke | Dot] = [
    *(Stroke([(0, 0), (0.32 * x, 0.32 * y)], 1 / 16, INK) for x, y in RAYS),
    Dot(0, 0, 0.23, INK),
]
SUN = [*(Stroke([(0, 0), (0.36 * x, 0.36 * y)], 1 / 22) for x, y in RAYS), *disc(0.24, PAPER)]
WAVES = [
    Stroke([(n / 10 - 0.3, y + 0.04 * (-1) ** n) for n in range(7)], 1 / 22, INK)
    for y in (-0.1, 0.1)
]
EYES = [Dot(-0.11, -0.08, 0.05), Dot(0.11, -0.08, 0.05)]


def arc(x: float, radius: float, first: float, last: float) -> list[Point]:
    """Round a point on the middle line, between two angles in half turns."""
    turns = (pi * (first + (last - first) * n / 12) for n in range(13))
    return [(x + radius * cos(turn), radius * sin(turn)) for turn in turns]


def outlined(points: Sequence[Point], grey: int = PAPER) -> list[Shape]:
    return [Polygon(points, grey), Stroke([*points, points[0]], 1 / 18, INK)]


MOON = [Polygon(arc(0.04, 0.34, 0.36, 1.64) + arc(0.24, 0.31, 1.45, 0.55), INK)]
HEM = [(0.3 - 0.1 * n, 0.34 - 0.1 * (n % 2)) for n in range(7)]
GHOST = [*outlined(arc(0, 0.3, 1, 2) + HEM), *EYES]
VAMPIRE = [
    *disc(0.35, PAPER),
    Polygon([*arc(0, 0.34, 1.12, 1.88), (0.14, -0.22), (0, -0.1), (-0.14, -0.22)], INK),
    *(Dot(x, 0, 0.045) for x in (-0.12, 0.12)),
    *(Polygon([(x - 0.06, 0.12), (x + 0.06, 0.12), (x, 0.26)], INK) for x in (-0.08, 0.08)),
]
ZOMBIE = [
    *disc(0.35, 205),
    *(
        Stroke([(x - 0.05, -0.09 - slope), (x + 0.05, -0.09 + slope)], 1 / 26)
        for x in (-0.12, 0.12)
        for slope in (0.05, -0.05)
    ),
    Stroke([(-0.14, 0.16), (0.14, 0.12)], 1 / 22),
]
SQUARE = outlined([(-0.27, -0.27), (0.27, -0.27), (0.27, 0.27), (-0.27, 0.27)])
TRIANGLE = outlined([(0, -0.3), (0.33, 0.26), (-0.33, 0.26)])
MINUS = [Stroke([(-0.22, 0), (0.22, 0)], 1 / 10, INK)]
PLUS = [*MINUS, Stroke([(0, -0.22), (0, 0.22)], 1 / 10, INK)]
PILLOW = outlined([(-0.3, -0.2), (0.3, -0.2), (0.3, 0.2), (-0.3, 0.2)], 225)


def through(way: str, reach: float, width: float) -> list[Shape]:
    """A line through the middle of a cell, towards a point of the compass and away from it."""
    y, x = COMPASS[way]
    return [Stroke([(-x * reach, -y * reach), (x * reach, y * reach)], width, INK)]


def black_half(corner: str) -> list[Shape]:
    y, x = (n / 2 for n in COMPASS[corner])
    return [Polygon([(x, y), (-x, y), (x, -y)], PENCIL)]


def turned(way: str, points: Sequence[Point]) -> list[Point]:
    """Points that are given as ahead and aside."""
    y, x = (n / hypot(*COMPASS[way]) for n in COMPASS[way])
    return [(ahead * x - aside * y, ahead * y + aside * x) for ahead, aside in points]


def bed(way: str) -> list[Shape]:
    """From its foot, round the next cell too."""
    corners = turned(way, [(-0.4, -0.4), (1.4, -0.4), (1.4, 0.4), (-0.4, 0.4)])
    return [Stroke([*corners, corners[0]], 1 / 18, INK)]


def ship_end(way: str) -> list[Shape]:
    stern = turned(way, [(0, -HULL), (0.42, -HULL), (0.42, HULL), (0, HULL)])
    return [Dot(0, 0, HULL, INK), Polygon(stern, INK)]


def joint(width: float, spot: Spot) -> Shapes:
    return [Stroke(spot.path, width, INK)]


def pointer(way: str, size: float, grey: int, at: Point = (0, 0)) -> Iterator[Shape]:
    points = turned(way, [(-1, 0), (0.2, 0), (1, 0), (0.1, 0.55), (0.1, -0.55)])
    points = [(at[0] + size * x, at[1] + size * y) for x, y in points]
    yield Stroke(points[:2], size / 4, grey)
    yield Polygon(points[2:], grey)


def signpost(spot: Spot) -> Shapes:
    return pointer(spot.text, 0.14, 0, (0.31, 0.33))


def on_corner(spot: Spot) -> Shapes:
    text = with_operators(spot.text).replace("-", "−")
    return [*disc(0.3, PAPER), lettered(text, 0.3 if text[1:] else 0.38)]


def inequality(spot: Spot) -> Shapes:
    """It points at the smaller number."""
    way = ("nw" if spot.text in "<^" else "se")[spot.text in "<>"]
    yield Dot(0, 0, 0.16, PAPER)
    yield Stroke(turned(way, [(-0.09, -0.14), (0.09, 0), (-0.09, 0.14)]), 1 / 18)


def circled(spot: Spot) -> Shapes:
    """Its text is a number, and then perhaps w or b for its colour."""
    is_black, number = spot.text.endswith("b"), spot.text.rstrip("wb?")
    yield from disc(0.38, 0 if is_black else PAPER)
    yield lettered(number, 0.4 if number[1:] else 0.5, PAPER if is_black else 0, is_bold=is_black)


def with_discs(text: str) -> str:
    return text.replace("w", "○").replace("b", "●").replace("?", "○")


def colour_of(text: str) -> tuple[str, str]:
    """A wall's text less its colour, and that. A number's way may be a w too."""
    has_colour = not (text[:-1].isdecimal() and text[-1] in WAYS)
    return (text[:-1], text[-1]) if has_colour else (text, "#")


def castle_wall(spot: Spot) -> Shapes:
    text, colour = colour_of(spot.text)
    yield BLACK_CELL
    yield Box(-0.44, -0.44, 0.88, 0.88, {"w": PAPER, "b": INK, "#": 200}[colour])
    for shape in arrow(spot._replace(text=text)) if text else ():
        yield shape._replace(grey=PAPER) if colour == "b" else shape


def pipe(spot: Spot) -> Shapes:
    ends = (turned(way, [(0.44, 0)])[0] for way in spot.text)
    return [Stroke([(0, 0), end], 1 / 5, 0) for end in ends]


def tube(spot: Spot) -> Shapes:
    for inset, grey in ((0, SHADE), (0.05, PAPER)):
        yield Stroke(spot.path, 2 * (TUBE - 0.06 - inset), grey)
        yield Dot(0, 0, TUBE + 0.09 - inset, grey)


def run_lengths(spot: Spot) -> Shapes:
    places: list[Point] = {
        1: [(0.0, 0.0)],
        2: [(-0.19, -0.17), (0.19, 0.17)],
        3: [(-0.24, -0.2), (0, 0.22), (0.24, -0.2)],
        4: [(0, -0.27), (-0.28, 0), (0.28, 0), (0, 0.27)],
    }[len(spot.text)]
    size = 0.58 if len(places) == 1 else 0.52 - 0.045 * len(places)
    return [lettered(run, size, at=at) for run, at in zip(spot.text, places, strict=True)]


def fleet(spot: Spot) -> Shapes:
    """Its text is such as ``3xo 2x<> 1x<#>``. It is set from the right."""
    x = 0.4
    for number, ship in (each.split("x") for each in reversed(spot.text.split())):
        length = 0.3 * (len(ship) - 1)
        yield from (Dot(x - 0.3 * n, 0, 0.17, INK) for n in range(len(ship)))
        yield lettered(f"{number}×", 0.45, at=(x - length - 0.55, 0))
        x -= length + 1.25


def given_step(spot: Spot) -> Shapes:
    return [Stroke(spot.path, 1 / 5, 0)]


def index(spot: Spot) -> Shapes:
    return [lettered(spot.text, 0.4, SHADE)]


def nothing(spot: Spot) -> Shapes:
    return ()


def note(spot: Spot) -> Shapes:
    return [Label(0.5, 0.15, spot.text, 0.42, anchor=RIGHT)]
