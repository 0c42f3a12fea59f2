"""An outside figure, a caption and a room in pieces, each in every view."""

import io
import json
import re
from pathlib import Path

import cloudpickle
import gridwright
import pytest
from gridwright.play.games.deals import Deal
from gridwright.play.page.document import as_html
from gridwright.play.session import PlaySession
from gridwright.play.terminal.app import in_ascii
from gridwright.play.terminal.screen import Screen
from gridwright.puzzles.board.figures.shapes import PAPER, Label
from gridwright.puzzles.board.glyphs import Drawing, Figure, Glyph, room_badges
from gridwright.puzzles.drawing.boards import board
from gridwright.puzzles.drawing.text import draw_solution, in_text
from gridwright.puzzles.kinds import find_family
from gridwright.puzzles.printing.style import Style
from gridwright.puzzles.writing import written
from gridwright.solvers.registry import find_backend
from PIL import Image
from pypdf import PdfReader

ORCHARD = Path(__file__).parents[2] / "support" / "orchard.py"
# The greys of its moon, gate, rock and vine, which nothing else has.
GREYS = {31, 181, 201, 211}
# Two cages cross at a corner.
KILLER = "killer\n4 4\n3 7 7 -\n- - 3 -\n3 - 7 -\n7 - 3 -\n1 2 3 3\n2 1 4 4\n5 5 6 6\n7 7 8 8"


@pytest.fixture
def orchard():
    return find_family(str(ORCHARD)).specimen()


def entry_of(puzzle):
    return gridwright.Entry(puzzle=puzzle, solution=gridwright.solve(puzzle).solution)


def printed(puzzle, form):
    return b"".join(written([entry_of(puzzle)], form, Style(answers=True)))


def page_data(puzzle):
    page = as_html([entry_of(puzzle)], Style()).decode()
    return json.JSONDecoder().raw_decode(page, page.index('[{"key"'))[0][0]


def played(puzzle, *keys, view=None):
    session = PlaySession(Deal(puzzle, "easy", ""), find_backend("auto"), None)
    screen = Screen(session, view)
    for key in keys:
        screen.press(key)
    return screen


def board_lines(screen):
    """At 80x24 and with no styles, less the words beside the board."""
    lines = ["".join(text for _, text in line) for line in screen.lines(80, 24)]
    across, down = screen.view.whole
    return [line[:across].rstrip() for line in lines[1 : down + 1]]


def labels_of(drawing):
    return [shape for shape in board(drawing, 0, 0, 10) if isinstance(shape, Label)]


# An outside genre's figures


def test_outside_figures_in_text(orchard):
    assert draw_solution(orchard, gridwright.solve(orchard).solution).split("\n") == [
        "            2 M",
        "  . g .   .   R",
        "",
        "  +   .   +   M",
        "  s     /",
        "  +~~~+   .   M",
    ]


def test_outside_figures_in_the_terminal_where_a_rock_takes_no_mark(orchard):
    keys = "right", "right", "right", " ", "down", " ", "left"
    lines = board_lines(played(orchard, *keys, view="compact"))
    assert lines == [
        "               2 ☽",
        "     1   2   3   4",
        "   ┌───┬───┬───┬───┐",
        " 1 │   ◊   │   │ ⬟ │",
        "   ├───┼───┼───┼───┤",
        " 2 │ § │   │[ ]│ ☽ │",
        "   ├─§─┼───/───┼───┤",
        " 3 │ §≈≈≈≈ │   │   │",
        "   └───┴───┴───┴───┘",
    ]
    assert in_ascii("☽⬟◊≈§") == "MRg~s"


def test_outside_figures_in_words(orchard):
    screen = played(orchard, "down", "right", "right", "right", " ")
    assert list(screen.session.game.in_words()) == [
        "Above the board: 2 moons.",
        "Row 1: blank, blank, blank, rock.",
        "Row 2: blank, blank, blank, moon.",
        "Row 3: blank, blank, blank, blank.",
        "Between cells: gate at the right of (1, 1).",
        "Over several cells: vine through (2, 1), (3, 1), (3, 2) and (2, 3).",
    ]


def test_outside_figures_in_print(orchard):
    svg = printed(orchard, "svg").decode()
    assert {int(grey, 16) for grey in re.findall(r'"#(..)\1\1"', svg)} >= GREYS
    pixels = Image.open(io.BytesIO(printed(orchard, "png"))).histogram()
    assert all(pixels[grey] > 300 for grey in GREYS)
    content = PdfReader(io.BytesIO(printed(orchard, "pdf"))).pages[-1].get_contents().get_data()
    shares = re.findall(rb"([0-9.]+) [gG]\b", content)
    assert {round(255 * float(share)) for share in shares} >= GREYS


def test_outside_figures_on_the_page(orchard):
    data = page_data(orchard)
    art = data["art"]
    assert "#c9c9c9" in dict(art["clues"])["0,3"] and "#b5b5b5" in dict(art["clues"])["0,0.5"]
    assert "#d3d3d3" in art["ruling"] and art["caption"] == "2 moons"
    assert [words.split()[0] for _, words in art["spoken"]] == ["rock", "gate", "vine"]
    assert data["stamps"]["0 0,0"][1]["#"].count("<circle") == 2


def test_a_figure_with_no_shapes_is_its_symbol_and_may_cover_cells():
    drawing = Drawing(3, 1, [Glyph.through(Figure("ship", "S", "§"), [(0, 0), (0, 1)])])
    assert in_text(drawing) == ["S S ."]
    assert [(label.text, label.x) for label in labels_of(drawing)] == [("§", 5), ("§", 15)]


def test_text_shows_on_a_light_figure_and_on_a_dark_one():
    glyphs = [Glyph(Figure.WHITE_DISC, (0, 0), "3"), Glyph(Figure.BLACK_DISC, (0, 1), "4")]
    labels = labels_of(Drawing(3, 1, [*glyphs, Glyph(Figure.NUMBER, (0, 2))]))
    assert [(label.text, label.grey) for label in labels] == [("3", 0), ("4", PAPER)]


def test_a_stock_figure_is_itself_in_another_process_and_no_other_is_taken_for_it():
    own = Figure("star", "*", shapes=lambda spot: ())
    stock, copy = cloudpickle.loads(cloudpickle.dumps((Figure.STAR, own)))
    assert stock is Figure.STAR and copy.sign == "*" and Figure.STAR not in (own, copy)


def test_a_sign_must_be_ascii():
    with pytest.raises(ValueError, match="give ☽ as its symbol"):
        Figure("moon", "☽")


# Captions


def test_star_battles_number_is_no_columns_clue():
    puzzle = find_family("starbattle").specimen()
    words = list(played(puzzle).session.game.in_words())
    assert words[0] == "Above the board: 1 star." and "Column clues" not in " ".join(words)
    assert board_lines(played(puzzle))[0].strip() == "1 ★"
    assert page_data(puzzle)["art"]["spoken"] == []


# Rooms in pieces


def test_just_the_pieces_of_one_room_share_a_letter():
    # Rooms 0 and 1 alternate along the first row; room 2 is whole, and -1 is a hole.
    badges = room_badges((0, 1, 0, 0, 1, -1, 2, 2, 2, -1), 5)
    assert {badge.at: badge.text for badge in badges} == {
        (0, 0): "a", (0, 1): "b", (0, 3): "a", (0, 4): "b"
    }  # fmt: skip
    many = [badge.text for badge in room_badges([*range(600), *range(600)], 1200)]
    assert many[:600] == many[600:] and len(set(many)) == 600


def test_cages_in_pieces_have_their_letters_in_every_view():
    puzzle = gridwright.parse(KILLER)
    wanted = {(0, 0): "a", (0, 1): "b", (1, 0): "b", (1, 1): "a"}
    drawing = puzzle.family.drawing(puzzle)
    letters = (label for label in labels_of(drawing) if label.text.isalpha())
    assert {(int(label.y / 10), int(label.x / 10)): label.text for label in letters} == wanted
    assert re.findall("[ab]", "".join(in_text(drawing))) == list("abba")
    assert re.findall(">([ab])<", printed(puzzle, "svg").decode()) == list("abba")
    assert re.findall(">([ab])<", str(page_data(puzzle)["art"]["clues"])) == list("abba")
    # Neither the selection, a digit nor pencil marks hide one.
    for view in (None, "compact"):
        screen = played(puzzle, "1", "right", "p", "1", "2", "3", "4", "down", view=view)
        assert re.findall("[ab]", "".join(board_lines(screen))) == list("abba")
    rows = [line for line in screen.session.game.in_words() if line.startswith("Row")]
    assert [re.findall(r"cage (\d+)", row)[:2] for row in rows[:2]] == [["1", "2"], ["2", "1"]]


def test_a_large_board_keeps_its_letters_in_the_compact_view():
    rooms = [r for r in range(11) for _ in range(11)]
    rooms[-1] = 0
    screen = played(find_family("starbattle").blank(11, 11).with_layers(rooms=tuple(rooms)))
    lettered = [line.split()[0] for line in board_lines(screen) if line.endswith("a")]
    assert screen.view.compact and lettered == ["1", "11"]
