"""Glyphs as SVG, in the shapes that they have in print. The page's style gives them colours."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from html import escape

from ...puzzles.answers.inputs import Inputs
from ...puzzles.answers.shading import Things
from ...puzzles.board.board import Board
from ...puzzles.board.figures.shapes import PENCIL, SHADE, Label, Shape
from ...puzzles.board.glyphs import GROUNDS, STROKES, Drawing, Figure, Glyph, Role
from ...puzzles.board.places import Place
from ...puzzles.drawing.boards import board, extent_of, lines
from ...puzzles.drawing.plotter import Plotter, margins_of
from ...puzzles.drawing.svg import svg_element
from ...puzzles.examples import example_for
from ...puzzles.family import Family
from ...solvers.errors import OutOfBudget
from ...solvers.jobs import solve

# The side of a cell, as in board.js.
UNIT = 20
# What goes to the script as JSON.
Data = dict[str, object]


def plotter_of(drawing: Drawing) -> Plotter:
    """The board's own corner is at 0, 0, so that its margins lie before that."""
    above, beside, *_ = margins_of(drawing)
    return Plotter(drawing, -beside * UNIT, -above * UNIT, UNIT)


def inked(shapes: Iterable[Shape], lightest: int = SHADE) -> str:
    """What print has in a dark grey takes the colour of its group."""
    return "".join(
        svg_element(shape._replace(grey=0)).replace('"#000000"', '"currentColor"', 1)
        if shape.grey <= lightest
        else svg_element(shape)
        for shape in shapes
    )


def clue_key(place: Place, half: int | None = None) -> str:
    """As `clues` in `board_art` has it. A split cell holds two."""
    return f"{place[0]:g},{place[1]:g}" + ("" if half is None else f"/{half}")


def halves(glyph: Glyph) -> Iterator[tuple[str, Glyph]]:
    if glyph.figure.role != Role.SPLIT:
        yield clue_key(glyph.at), glyph
        return
    down, across = glyph.text.split("\\")
    for half, text in enumerate((f"{down}\\", f"\\{across}")):
        yield clue_key(glyph.at, half), glyph._replace(text=text)


def spoken(glyph: Glyph) -> str:
    """For a screen reader."""
    words = glyph.words
    return f"clue {words}" if glyph.text and not words.startswith(glyph.figure.word) else words


def board_art(drawing: Drawing) -> Data:
    plotter, glyphs, clues = plotter_of(drawing), drawing.glyphs, []
    ground = plotter.shapes(glyph for glyph in glyphs if glyph.figure.role in GROUNDS)
    standing = (glyph for glyph in glyphs if glyph.figure.role not in STROKES)
    for whole in sorted([*standing, *plotter.captions()], key=lambda glyph: glyph.figure.role):
        for key, glyph in halves(whole):
            is_ground = glyph.figure.role in GROUNDS
            if shapes := [
                s for s in plotter.shapes([glyph]) if isinstance(s, Label) or not is_ground
            ]:
                clues.append([key, inked(shapes, PENCIL)])
    return {
        "margins": margins_of(drawing),
        "ground": "".join(svg_element(s) for s in ground if not isinstance(s, Label)),
        "ruling": "".join(map(svg_element, lines(plotter, plotter.in_view()))),
        "clues": clues,
        "caption": drawing.caption_words,
        "spoken": [[glyph.at, spoken(glyph)] for glyph in glyphs if glyph.words],
        "hasCornerClues": Role.CORNER in drawing.roles,
        "walls": sorted(drawing.places_of(Figure.WALL)),
        # Whether shading must be told from walls and black cells.
        "isWalled": plotter.around.shade == SHADE,
    }


def stamps(drawing: Drawing, inputs: Inputs) -> Data:
    """Each state's glyph, drawn once for each pen and each way that a site lies, with that site's
    place. The script moves it to the others, and writes numbers itself.
    """
    plotter, found = plotter_of(drawing), Data()
    for site in inputs.sites:
        first, last = site.ends or (site.at, site.at)
        key, own = (
            f"{site.pen} {last[0] - first[0]:g},{last[1] - first[1]:g}",
            inputs.pens[site.pen],
        )
        if key not in found:
            states = (each for each in own.states if each.figure != Figure.DIGIT)
            drawn = {
                each.mark: inked(plotter.shapes([inputs.glyph(site, each)])) for each in states
            }
            found[key] = [site.at, drawn]
    return found


def joints(puzzle: Board, drawing: Drawing) -> list[tuple[Place, Place, str]]:
    """What joins two cells, once both have a thing."""
    answer, plotter = puzzle.family.answer, plotter_of(drawing)
    if not (isinstance(answer, Things) and (figure := answer.joint)):
        return []
    pairs = answer.joints(puzzle)
    return [(a, b, inked(plotter.shapes([Glyph(figure, a, "", b)]))) for a, b in pairs]


def stamp(drawing: Drawing, figure: Figure) -> str:
    """A figure in the first cell."""
    return inked(plotter_of(drawing).shapes([Glyph(figure, (0, 0))]))


def example_art(family: Family, seconds: float) -> str:
    """The family's example beside its answer, or nothing if it has none."""
    with suppress(OutOfBudget):
        puzzle = example_for(family)
        if puzzle and (solution := solve(puzzle, timeout=seconds).solution):
            return "".join(
                picture(family.drawing(puzzle, answer), name)
                for answer, name in ((None, "An example"), (solution, "Its answer"))
            )
    return ""


def picture(drawing: Drawing, name: str) -> str:
    width, height = (UNIT * cells + 8 for cells in extent_of(drawing))
    shapes = "".join(map(svg_element, board(drawing, 4, 4, UNIT)))
    svg = f'<svg viewBox="0 0 {width:g} {height:g}" role="img" aria-label="{escape(name)}">'
    return f"<figure>{svg}{shapes}</svg><figcaption>{escape(name)}</figcaption></figure>"
