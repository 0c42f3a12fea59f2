"""Figures for clues that lie under the digits, with the letters that a terminal has for them."""

from collections.abc import Iterator, Sequence
from functools import partial

from ...board.figures.clues import corner, number
from ...board.figures.shapes import RIGHT, Label
from ...board.figures.spot import Painter
from ...board.glyphs import Figure, Glyph, Role, unsaid

# A caption in small print.
NOTE = Figure("note", "", "", lambda spot: [Label(0.5, 0.2, spot.text, 0.34, 0, RIGHT)], said=str)
# They say nothing, as the glyph that they stand in for says it all.
SMALL = Figure("note", "", "", corner, role=Role.CORNER, said=unsaid)
LARGE = Figure("note", "", "", number, role=Role.TEXT, said=unsaid)


def lettered_cells(letter: str, ends: Sequence[int], glyph: Glyph) -> Iterator[Glyph]:
    places = glyph.places
    capitals = {places[end] for end in ends}
    for place in dict.fromkeys(places):
        yield Glyph(Figure.BADGE, place, letter.upper() if place in capitals else letter)


def line(
    word: str, letter: str, painter: Painter, ends: Sequence[int] = (), end: str = ""
) -> Figure:
    """A line through cells. Those at its `ends`, 0 or -1, have the letter as a capital."""
    key = f"{letter} {word}" + (f" ({letter.upper()} its {end})" if end else "")
    stand_in = partial(lettered_cells, letter, ends)
    return Figure(
        word, "=H.", "═║·", painter, role=Role.LINK, is_beneath=True, stand_in=stand_in, key=key
    )


def ground(word: str, letter: str, painter: Painter, role: Role = Role.GROUND) -> Figure:
    """A mark on each of some cells."""
    stand_in, key = partial(lettered_cells, letter, ()), f"{letter} {word}"
    return Figure(word, "", "", painter, role=role, is_beneath=True, stand_in=stand_in, key=key)


def outside(word: str, letter: str, painter: Painter) -> Figure:
    """A number in the margin."""

    def stand_in(glyph: Glyph) -> list[Glyph]:
        return [Glyph(LARGE, glyph.at, letter + glyph.text)]

    key = f"{letter}5 {word} of 5" if letter else ""
    return Figure(word, "", "", painter, role=Role.TEXT, stand_in=stand_in, key=key)
