"""The options that several generators share."""

import shlex
from pathlib import Path

import gridwright
import pytest
from gridwright import InputError, generate
from pypdf import PdfReader

DRAFTED = ["hitori", "heyawake", "lits", "stitches"]


@pytest.mark.parametrize("kind", DRAFTED)
def test_no_backend_changes_a_seeds_puzzle(kind):
    names = ("auto", "sat")
    assert len({generate(kind, size="7x7", seed=2, backend=name) for name in names}) == 1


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
    assert gridwright.check(puzzle).status == "unique" or puzzle.family.group == "path"


def test_heyawake_with_few_zeros():
    def share_of_zeros(**options):
        made = (generate("heyawake", seed=seed, **options) for seed in range(4))
        numbers = [number for entry in made for number in entry.puzzle.clues.values()]
        return numbers.count(0) / len(numbers)

    assert share_of_zeros(few_zeros=True) < 0.18 < share_of_zeros()


def test_a_gentle_medium():
    for seed in range(5):
        rating = gridwright.rate(generate("mosaic", steps=3, seed=seed).puzzle)
        assert rating.difficulty == "medium" and 1 <= rating.figures["steps"]["overlap"] <= 3


@pytest.mark.parametrize(
    ("kind", "options", "reason"),
    [
        ("hitori", {"symmetry": "rotate"}, "takes no --symmetry"),
        ("lits", {"size": "3x3"}, "from 4x4"),
        ("lits", {"symmetry": "spiral"}, "rotate"),
        ("heyawake", {"difficulty": "tight"}, "easy, medium"),
        ("cycle", {}, "only for experiments"),
        ("sudoku", {"size": "9x6"}, "square"),
        ("kakuro", {"difficulty": "expert"}, "easy, medium, hard, not"),
        ("sudoku", {"effort": "hard"}, "LOW-HIGH"),
        ("sudoku", {"effort": "9-8"}, "there is none"),
        ("tetris", {}, "unknown kind"),
    ],
)
def test_what_cannot_be_had_gets_its_reason(kind, options, reason):
    with pytest.raises(InputError, match=reason):
        generate(kind, **options)


def text_of(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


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
