"""Figures that few genres have, which load only for those."""

from functools import partial

from .figures import clues, emblems as art, things
from .figures.shapes import INK, PAPER, PENCIL, Box, Dot
from .glyphs import Figure, Role, unsaid
from .places import COMPASS, WAY_WORDS, WAYS

ARROWS = dict(zip(COMPASS, "↑↓→←↖↗↙↘", strict=True))
# By the ways out of a cell.
PIPES = dict(zip("n s e w ns ew ne nw se sw nsew".split(), "╹╻╺╸┃━┗┛┏┓╋", strict=True))
CORNER_WORDS = {"nw": "top left", "ne": "top right", "se": "bottom right", "sw": "bottom left"}
# By the way in which the rest lies.
END_WORDS = {"n": "lower", "s": "upper", "e": "left", "w": "right"}
COLOUR_WORDS = {"w": "white", "b": "black", "#": "grey"}


def ways_said(text: str) -> str:
    return " and ".join(map(WAY_WORDS.__getitem__, text))


def pipe_said(text: str) -> str:
    return f"a line {ways_said(text)}"


def signpost_said(text: str) -> str:
    return f"an arrow {ways_said(text)}"


def circle_said(text: str) -> str:
    return f"{COLOUR_WORDS.get(text[-1], '')} circle {text.rstrip('wb?')}".strip()


def wall_typed(text: str) -> str:
    number, colour = art.colour_of(text)
    return clues.arrow_typed(number) + art.with_discs(colour.replace("#", "" if number else "▒"))


def wall_said(text: str) -> str:
    number, colour = art.colour_of(text)
    return f"{COLOUR_WORDS[colour]} wall {number and clues.arrow_said(number)}".strip()


def fleet_typed(text: str) -> str:
    return text.translate(str.maketrans("xo<#>", "×●◀■▶"))


def hatched(text: str) -> str:
    return "░"


def pointing(way: str, grey: int) -> Figure:
    shapes = list(art.pointer(way, 0.32, grey))
    return Figure(f"arrow {WAY_WORDS[way]}", "^v><"["nsew".index(way)], ARROWS[way], shapes)


class Emblem:
    """More figures, as attributes: ``Emblem.MINE``.

    Things are `CIRCLE`, `SQUARE`, `TRIANGLE`, `PLUS`, `MINUS`, `MINE`, `SUN`, `MOON`, `GHOST`,
    `VAMPIRE`, `ZOMBIE`, `PILLOW`, `SHIP`, `WATER`, `MERCURY`, `BLACK_STONE` and `WHITE_STONE`.
    `GREY` and `PILLAR` are for whole cells. `DIAGONALS`, `MIRRORS`, `BARS`, `HALVES`, `FEET` and
    `POINTERS` each have a figure for each of some symbols.
    """

    CIRCLE = Figure("circle", "o", "○", [Dot(0, 0, 0.31, INK), Dot(0, 0, 0.255, PAPER)])
    SQUARE = Figure("square", "S", "□", art.SQUARE)
    TRIANGLE = Figure("triangle", "T", "△", art.TRIANGLE)
    PLUS, MINUS = Figure("plus", "+", "", art.PLUS), Figure("minus", "-", "", art.MINUS)
    MINE = Figure("mine", "#", "✱", art.MINE)
    SUN, MOON = Figure("sun", "w", "☼", art.SUN), Figure("moon", "b", "☾", art.MOON)
    GHOST, VAMPIRE = Figure("ghost", "G", "", art.GHOST), Figure("vampire", "V", "", art.VAMPIRE)
    ZOMBIE, PILLOW = Figure("zombie", "Z", "", art.ZOMBIE), Figure("pillow", "o", "□", art.PILLOW)
    BLACK_STONE = Figure("black circle", "#", "●", [Dot(0, 0, 0.34, PENCIL)], covers=True)
    WHITE_STONE = Figure(
        "white circle", "o", "○", [Dot(0, 0, 0.34, PENCIL), Dot(0, 0, 0.29, PAPER)]
    )
    EMPTY = Figure("cross", "x", "×", [shape._replace(grey=INK) for shape in things.CROSS])
    # A cell that holds something, which is not told.
    HOLDER = Figure("ring", "", "◌", [Dot(0, 0, 0.45, PENCIL), Dot(0, 0, 0.41, PAPER)])

    SHIP = Figure("ship cell", "#", "■", [Dot(0, 0, art.HULL, INK)], covers=True)
    HULL = Figure("hull", "", "", partial(art.joint, 2 * art.HULL), role=Role.LINK)
    WATER = Figure("water", "~", "≈", art.WAVES)
    SHIP_PARTS = {
        "o": Figure("ship of one cell", "o", "●", SHIP.shapes),
        "m": Figure("ship's middle", "m", "■", [Box(-0.36, -0.36, 0.72, 0.72, INK)]),
        **{
            way: Figure(f"{END_WORDS[way]} end of a ship", sign, symbol, art.ship_end(way))
            for way, sign, symbol in zip(WAYS, "v^<>", "▼▲◀▶", strict=True)
        },
    }
    FLEET = Figure("fleet", "", "", art.fleet, typed=fleet_typed)
    MERCURY = Figure("filled cell", "#", "●", [Dot(0, 0, 0.17, INK)])
    THREAD = Figure("mercury", "", "", partial(art.joint, 0.34), role=Role.LINK)
    TUBE = Figure("thermometer", "=H", "═║", art.tube, role=Role.LINK, is_beneath=True)
    BULB = Figure("bulb", "", "", art.nothing, role=Role.BADGE)

    GREY = Figure("grey", "", "", [Box(-0.5, -0.5, 1, 1, 205)], role=Role.GROUND, ground="tint0")
    # For views that may have no colour.
    GREY_BADGE = Figure("grey", "", "", art.nothing, role=Role.BADGE, typed=hatched, said=unsaid)
    PILLAR = Figure(
        "pillar", "", "", art.circled, blocks=True, typed=art.with_discs, said=circle_said
    )
    # A number whose cell takes no mark.
    POST = Figure("number", "", "", clues.number, role=Role.TEXT, blocks=True, said=str)
    ON_CORNER = Figure(
        "number", "", "", art.on_corner, role=Role.TEXT, typed=clues.with_operators, said=str
    )
    CIRCLED = Figure("circle", "", "", art.circled, typed=art.with_discs, said=circle_said)
    INEQUALITY = Figure("sign", "", "", art.inequality)
    RUN_LENGTHS = Figure("runs", "", "", art.run_lengths, role=Role.TEXT, said=" ".join)
    CASTLE_WALL = Figure(
        "wall", "", "", art.castle_wall, blocks=True, typed=wall_typed, said=wall_said
    )
    PIPE = Figure("pipe", "", "", art.pipe, typed=PIPES.__getitem__, said=pipe_said)
    STEP = Figure("given step", "=H", "═║", art.given_step, role=Role.LINK)
    SIGNPOST = Figure(
        "arrow", "", "", art.signpost, role=Role.BADGE, typed=ARROWS.__getitem__, said=signpost_said
    )
    NOTE = Figure("note", "", "", art.note, role=Role.TEXT, said=str)
    INDEX = Figure("index", "", "", art.index, role=Role.TEXT, said=unsaid)

    DIAGONALS = {
        "/": Figure("rising diagonal", "/", "╱", art.through("ne", 0.5, 1 / 11)),
        "\\": Figure("falling diagonal", "\\", "╲", art.through("se", 0.5, 1 / 11)),
    }
    MIRRORS = {
        "/": Figure("rising mirror", "/", "╱", art.through("ne", 0.33, 1 / 9), blocks=True),
        "\\": Figure("falling mirror", "\\", "╲", art.through("se", 0.33, 1 / 9), blocks=True),
    }
    BARS = {
        "h": Figure("horizontal bar", "-", "━", art.through("e", 0.34, 1 / 8)),
        "v": Figure("vertical bar", "|", "┃", art.through("s", 0.34, 1 / 8)),
    }
    HALVES = {
        corner: Figure(f"{CORNER_WORDS[corner]} triangle", corner, symbol, art.black_half(corner))
        for corner, symbol in zip(("nw", "ne", "se", "sw"), "◤◥◢◣", strict=True)
    }
    FEET = {
        way: Figure(f"bed with its pillow {WAY_WORDS[way]}", sign, ARROWS[way], art.bed(way))
        for way, sign in zip("sew", "v><", strict=True)
    }
    POINTERS = {way: pointing(way, 0) for way in WAYS}
    WHITE_POINTERS = {way: pointing(way, PAPER) for way in WAYS}
