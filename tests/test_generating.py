"""The generators that edit a draft, and the options that several families share."""

import shlex
from pathlib import Path

import gridwright
import pytest
from gridwright import InputError, generate
from pypdf import PdfReader

GRADES = ["easy", "medium", "hard", "expert"]
DRAFTED = ["hitori", "heyawake", "lits", "stitches"]


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("kind", DRAFTED)
def test_one_answer_and_exactly_the_grade(kind, grade):
    made = generate(kind, size="8x7", difficulty=grade, seed="tea")
    assert (made.puzzle.width, made.puzzle.height) == (8, 7)
    assert list(gridwright.solutions(made.puzzle, "sat")) == [made.solution]
    assert gridwright.rate(gridwright.parse(str(made.puzzle))).difficulty == grade


@pytest.mark.parametrize("kind", DRAFTED)
def test_no_backend_changes_a_seeds_puzzle(kind):
    names = ("auto", "sat", "cpsat")
    assert len({generate(kind, size="7x7", seed=2, backend=name) for name in names}) == 1


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("kind", ["paint", "knight"])
def test_a_path_board_is_dealt_to_a_logic_grade(kind, grade):
    made = generate(kind, size="7x7", unique=True, logic=grade, seed="tea")
    assert list(gridwright.solutions(made.puzzle, "sat")) == [made.solution]
    assert gridwright.rate(made.puzzle).figures["logic"] == grade


def shape(puzzle):
    """What symmetry is about: the rooms, or else the cells that have a clue or a wall."""
    if hasattr(puzzle, "rooms"):
        return {frozenset(room) for room in puzzle.rooms}
    marked = ((r, c, m) for r, row in enumerate(puzzle.rows) for c, m in enumerate(row))
    return {frozenset((r, c) for r, c, mark in marked if mark not in ".S")}


@pytest.mark.parametrize("symmetry", ["rotate", "mirror"])
@pytest.mark.parametrize("kind", ["mosaic", "paint", "knight", "heyawake", "lits", "stitches"])
def test_symmetry(kind, symmetry):
    puzzle = generate(kind, size="8x8", symmetry=symmetry, seed=1).puzzle
    image = {
        frozenset((7 - r if symmetry == "rotate" else r, 7 - c) for r, c in part)
        for part in shape(puzzle)
    }
    assert shape(puzzle) == image and all(image)
    assert gridwright.check(puzzle).status == "unique" or puzzle.family == "path"


def test_a_gentle_medium():
    for seed in range(5):
        rating = gridwright.rate(generate("mosaic", steps=3, seed=seed).puzzle)
        assert rating.difficulty == "medium" and 1 <= rating.figures["steps"]["overlap"] <= 3


@pytest.mark.parametrize(
    ("kind", "options", "reason"),
    [
        ("hitori", {"symmetry": "rotate"}, "--symmetry is for"),
        ("lits", {"size": "3x3"}, "from 4x4"),
        ("lits", {"symmetry": "spiral"}, "rotate"),
        ("heyawake", {"difficulty": "tight"}, "easy, medium"),
        ("cycle", {}, "only for experiments"),
        ("sudoku", {}, "unknown kind"),
    ],
)
def test_what_cannot_be_had_gets_its_reason(kind, options, reason):
    with pytest.raises(InputError, match=reason):
        generate(kind, **options)


def text_of(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def test_a_booklet_gets_harder_and_gives_each_kinds_rules_once(cli):
    parts = ["hitori:6x6:hard,easy", "mosaic:9x9,5x5:medium", "paint:6x6:easy"]
    assert cli("booklet", *parts, "--seed", "s", "--out", "book.pdf").returncode == 0
    text = text_of("book.pdf")
    captions = ["6×6 · easy", "5×5 · medium", "9×9 · medium", "5. Hitori · 6×6 · hard"]
    assert sorted(captions, key=text.index) == captions
    for words in ("no number stands twice", "3x3 block", "Black squares are walls", "only route"):
        assert text.count(words) == 1


@pytest.mark.parametrize("args", ["paint --size 7x6 --unique", "mosaic --density airy"])
def test_a_caption_rebuilds_its_puzzle(cli, args):
    cli("generate", *args.split(), "--seed", "it's", "--out", "one.pdf", "--no-answers")
    caption = text_of("one.pdf").partition("gridwright ")[2]
    again = cli(*shlex.split(caption)).stdout
    assert again and again == cli("generate", *args.split(), "--seed", "it's").stdout


def test_an_answer_says_when_it_is_one_of_several(cli):
    Path("open.txt").write_text("S..\n...\n")
    cli("convert", "open.txt", "--out", "open.pdf")
    assert "one of several routes" in text_of("open.pdf")


@pytest.mark.parametrize("symmetry", ["rotate", "mirror"])
def test_a_symmetric_booklet_picks_sizes_that_can_be(cli, symmetry):
    assert (
        cli(
            "booklet", "lits:easy", "paint:medium", "--symmetry", symmetry, "--seed", "a"
        ).returncode
        == 0
    )
