"""Boards as shapes and as text, for every kind."""

import io
import runpy
from pathlib import Path
from xml.etree import ElementTree

import gridwright
import pytest
from gridwright.puzzles.board.figures.shapes import Label, Stroke
from gridwright.puzzles.board.figures.spot import Window
from gridwright.puzzles.board.glyphs import Drawing, Figure, Glyph
from gridwright.puzzles.catalogue import BUILT_IN
from gridwright.puzzles.drawing.boards import board, drawn_with, extent_of
from gridwright.puzzles.drawing.plotter import Plotter
from gridwright.puzzles.drawing.text import draw_solution
from gridwright.puzzles.kinds import find_family
from gridwright.puzzles.printing.cards import example_of
from gridwright.puzzles.printing.style import Style
from gridwright.puzzles.writing import written
from PIL import Image
from specimens import KINDS, points_of, solved

DOCS = Path(__file__).parents[3] / "docs"


def printed(entry, form, **style):
    return b"".join(written([entry], form, Style(**style)))


@pytest.mark.parametrize("kind", KINDS)
def test_a_board_stays_in_its_place_and_shows_its_numbers(kind):
    bare, worked = example_of(find_family(kind))
    for drawing in (bare, worked):
        shapes, (across, down) = list(board(drawing, 0, 0, 10)), extent_of(drawing)
        for x, y in (point for shape in shapes for point in points_of(shape)):
            assert -0.01 <= x <= 10 * across + 0.01 and -0.01 <= y <= 10 * down + 0.01
        shown = "".join(shape.text for shape in shapes if isinstance(shape, Label))
        told = "".join(glyph.text for glyph in (*drawing.glyphs, *drawing.captions))
        assert sorted(filter(str.isdigit, shown)) == sorted(filter(str.isdigit, told))
    assert set(bare.glyphs) < set(worked.glyphs)


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_has_a_sheet_and_a_notebook_picture(kind):
    entry = solved(kind)
    bare, answer = (printed(entry, "svg", answers=answers) for answers in (False, True))
    assert find_family(kind).title in "".join(ElementTree.fromstring(bare).itertext())
    assert "Answer 1" in "".join(ElementTree.fromstring(answer).itertext())
    pictures = entry.puzzle._repr_svg_(), gridwright.solve(entry.puzzle)._repr_svg_()
    assert len(set(pictures)) == 2 and all(map(len, map(ElementTree.fromstring, pictures)))


def test_a_png_has_every_kind():
    data = b"".join(written(list(map(solved, KINDS)), "png", Style(answers=True)))
    assert Image.open(io.BytesIO(data)).getextrema() == (0, 255)


def test_a_kakuro_clue_has_down_below_the_diagonal_and_across_above():
    drawing = Drawing(1, 1, [Glyph(Figure.SPLIT, (0, 0), "16\\7")])
    labels = {shape.text: shape for shape in board(drawing, 0, 0, 10) if isinstance(shape, Label)}
    assert labels["16"].y > labels["16"].x and labels["7"].y < labels["7"].x


@pytest.mark.parametrize(
    ("way", "tip"), [("n", (0, -1)), ("s", (0, 1)), ("e", (1, 0)), ("w", (-1, 0))]
)
def test_an_arrow_points_its_way(way, tip):
    *_, shaft, _ = board(Drawing(1, 1, [Glyph(Figure.ARROW, (0, 0), f"2{way}")]), 0, 0, 10)
    (x, y), (to_x, to_y) = shaft.points
    assert ((to_x > x) - (to_x < x), (to_y > y) - (to_y < y)) == tip


def test_a_window_cuts_lines_moves_margins_in_and_leaves_the_frame_open():
    glyphs = [Glyph(Figure.LINE, (5, 0), "", (5, 19)), Glyph(Figure.NUMBER, (5, -1), "7")]
    glyphs += [Glyph(Figure.NUMBER, (15, -1), "8"), Glyph(Figure.NUMBER, (5, 12), "9")]
    shapes = list(
        drawn_with(Plotter(Drawing(20, 20, glyphs), 0, 0, 10, Window(range(4, 7), range(8, 11))))
    )
    assert [(each.text, each.x) for each in shapes if isinstance(each, Label)] == [("7", 5)]
    heavy = [each.points for each in shapes if isinstance(each, Stroke) and each.width > 0.5]
    assert heavy == [[(10, 15), (40, 15)]]


def test_a_loop_in_text_has_joints_only_where_it_turns():
    puzzle = gridwright.parse("masyu\n3 3\nb - -\n- - -\n- - b")
    assert draw_solution(puzzle, gridwright.solve(puzzle).solution).split("\n") == [
        "  b-------+",
        "  |       |",
        "  |   .   |",
        "  |       |",
        "  +-------b",
    ]


def test_a_mazes_answer_has_its_moves_in_order():
    entry = solved("tilt")
    arrows = "".join("↑↓←→"[["up", "down", "left", "right"].index(m)] for m in entry.solution)
    assert arrows in printed(entry, "svg", answers=True).decode().replace(" ", "")
    assert f"par {len(arrows)}" in printed(entry, "svg").decode()


def test_the_gallery_is_up_to_date():
    fresh = runpy.run_path(str(DOCS / "gallery.py"))["text"]()
    assert (DOCS / "genres.md").read_text("utf-8") == fresh, "run python docs/gallery.py"
    assert all(f"(`{kind}`)" in fresh for kind in BUILT_IN)


def test_room_walls_are_drawn_in_text(cli):
    printed = cli("solve", "-", stdin="heyawake\n1 2\n1 0\n1 2").stdout
    assert printed == "+---+---+\n| #1| 0 |\n+---+---+\n"
