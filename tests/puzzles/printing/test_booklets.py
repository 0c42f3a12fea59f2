import json
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from hashlib import sha256
from itertools import cycle, islice
from pathlib import Path

import gridwright
import pytest
from gridwright.commands.printing import pieces
from gridwright.puzzles.board.figures.shapes import Label
from gridwright.puzzles.printing.booklet import Booklet
from gridwright.puzzles.printing.fonts import text_width
from gridwright.puzzles.printing.paging import Pager, Section
from gridwright.puzzles.printing.style import PAPERS, Style
from gridwright.puzzles.setting import booklets
from gridwright.puzzles.setting.booklets import endless, expanded, in_rounds, requests_for
from gridwright.puzzles.writing import written
from pypdf import PdfReader
from specimens import KINDS, points_of, solved


def texts_of(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


@cache
def mixed():
    kinds = ("sudoku", "hitori", "nonogram", "masyu", "hashi")
    return [gridwright.generate(kind, difficulty="easy", seed="book") for kind in kinds]


def some(count):
    return [replace(entry) for entry in islice(cycle(mixed()), count)]


def test_a_booklet_has_its_parts_in_order_and_true_page_numbers(cli):
    parts = ["hitori:6x6:hard,easy", "mosaic:9x9,5x5:medium", "paint:6x6:easy", "--count", 2]
    run = cli(
        "booklet",
        *parts,
        "--seed",
        "s",
        "--paper",
        "a5",
        "--title",
        "Club",
        "--order",
        "grade",
        "--out",
        "b.pdf",
    )
    assert run.returncode == 0
    pages, reader = texts_of("b.pdf"), PdfReader("b.pdf")
    whole, page_with = " ".join(pages), lambda words: [words in p for p in pages].index(True) + 1
    assert round(reader.pages[0].mediabox.width) == 420
    assert pages[0].startswith("Club 10 puzzles: Grid Paint, Hitori and Mosaic")
    assert [each.title for each in reader.outline][-2:] == ["Puzzles", "Answers"]
    captions = ["6×6 · easy", "5×5 · medium", "9×9 · medium", "10. Hitori · 6×6 · hard"]
    assert sorted(captions, key=whole.index) == captions
    assert f"Puzzles {page_with('1. Hitori')} " in pages[1]
    assert f"Answers {page_with('Answer 1 ')} " in pages[1]
    rules = {"Hitori": "no number stands twice", "Mosaic": "3x3 block", "Grid Paint": "are walls"}
    for title, words in rules.items():
        assert whole.count(words) == 1
        assert f"{title} (rules on page {page_with(words)})" in pages[1]
    found = re.findall(r"(\d+)\. ([\w ]+) · \d.*?rules p\. (\d+), answer p\. (\d+)", whole)
    assert [(int(rule), int(answer)) for *_, rule, answer in found] == [
        (page_with(rules[title]), page_with(f"Answer {n} ")) for n, title, *_ in found
    ]
    assert len(found) == 10


@pytest.mark.parametrize("paper", PAPERS)
def test_nothing_comes_near_the_edge_of_the_paper(paper):
    entries = [*map(solved, KINDS), *mixed()]
    title = "A title that goes on and on " * 20
    for page in Booklet(entries, title, Style(paper=paper, cover=True, pages=40)).pages():
        for shape in page.shapes:
            points = points_of(shape)
            if isinstance(shape, Label):
                width = text_width(shape.text, shape.size, shape.is_bold)
                points = [(shape.x + (side - shape.anchor) * width, shape.y) for side in (0, 1)]
            assert all(18 < x < page.width - 18 and 18 < y < page.height - 18 for x, y in points)


@pytest.mark.parametrize("paper", ["a4", "a5"])
def test_the_pages_are_exactly_as_many_as_asked_for(paper):
    for pages in range(6, 26):
        pager = Pager(Style(paper=paper, cover=True, pages=pages))
        filled = pager.fill([], iter(some(200)), list, lambda *_: None)
        for entries in (filled, some(7)):
            leaves = pager.leaves(entries)
            assert len(leaves) == pages
            assert [panel.entry for leaf in leaves for panel in leaf.panels] == 2 * entries
        *inside, back = (leaf.part for leaf in pager.leaves(filled))
        is_folded = pages % 4 == 0
        assert Section.NOTES not in inside and back == (
            Section.NOTES if is_folded else Section.ANSWERS
        )
        assert len(pager.plain(some(len(filled) + 1))) > pages - is_folded


def test_pages_fills_a_booklet_or_says_why_it_cannot(cli):
    assert cli("booklet", "hitori:6x6:easy", "--pages", 8, "--out", "b.pdf").returncode == 0
    assert len(pages := texts_of("b.pdf")) == 8 and "20. Hitori" in " ".join(pages)
    run = cli("booklet", "hitori:6x6:easy", "--pages", 3, "--out", "b.pdf")
    assert run.returncode == 2 and "at least 4 pages" in run.stderr
    assert texts_of("b.pdf") == pages
    assert "is for a PDF" in cli("booklet", "--pages", 8, "--out", "b.txt").stderr


def test_filling_pages_deals_the_same_puzzles_with_kinds_and_grades_mixed():
    parts = [list(requests_for(kind)) for kind in ("hitori", "lits", "masyu")]
    jobs = list(islice(endless(parts, "s"), 18))
    assert set(jobs) == set(in_rounds(parts, "s", 2))
    assert [(r.kind, r.difficulty) for r, _ in jobs[:3]] == [
        ("hitori", "easy"),
        ("lits", "medium"),
        ("masyu", "hard"),
    ]


def test_a_released_seed_gives_the_same_puzzles(cli):
    parts = ["mosaic", "paint:easy", "knight:easy", "tilt:easy"]
    cli("booklet", *parts, "--seed", "kept", "--out", "b.jsonl")
    puzzles = [json.loads(line)["puzzle"] for line in Path("b.jsonl").read_text().splitlines()]
    assert sha256("".join(sorted(puzzles)).encode()).hexdigest()[:16] == "89840108be702c3e"


def test_a_booklet_rises_by_effort(cli):
    Path("two.txt").write_text("mosaic\n1.\n")
    parts = ["two.txt", "masyu:7x7", "tents:7x7", "tilt:easy", "hitori:6x6", "--count", 2]
    cli("booklet", *parts, "--seed", "s", "--order", "effort", "--out", "b.jsonl")
    *rated, last = gridwright.read_all("b.jsonl")
    efforts = [gridwright.rate(puzzle).effort for puzzle in rated]
    assert efforts == sorted(efforts) and len(efforts) == 20 and last.kind == "mosaic"


def test_other_processes_make_the_same_puzzles(monkeypatch):
    monkeypatch.setattr(booklets, "WORTH_SHARING_SECONDS", -1)
    parts, workshop = [list(requests_for("tents:6x6"))], booklets.Workshop("auto", None, "grade")
    alone, together = (list(workshop.made(in_rounds(parts, "s", 2), n)) for n in (1, 2))
    assert [(e, e.effort) for e in alone] == [(e, e.effort) for e in together]
    assert Booklet(together, "", Style(cover=True)).summary() == "6 puzzles: Tents"


@pytest.mark.parametrize(
    ("kind", "sides"),
    [
        ("sudoku", [9, 9, 9]),
        ("nonogram", [10, 15, 15]),
        ("hashi", [9, 11, 11]),
        ("lits", [8, 10, 10]),
        ("mosaic", [8, 10, 10]),
    ],
)
def test_sizes_suit_the_kind_even_with_symmetry(kind, sides):
    assert [request.width for request in requests_for(kind, "rotate")] == sides


def test_a_bare_booklet_has_well_known_kinds_by_grade_and_stars(cli):
    run = cli("booklet", "--seed", "s", "--jobs", 1, "--out", "b.jsonl")
    made = [json.loads(line) for line in Path("b.jsonl").read_text().splitlines()]
    assert Counter(each["kind"] for each in made) == dict.fromkeys(booklets.WELL_KNOWN, 3)
    ranks = [(booklets.USUAL_GRADES.index(each["difficulty"]), each["stars"]) for each in made]
    assert "sudoku" in booklets.WELL_KNOWN and ranks == sorted(ranks)
    assert "by grade" in run.stderr


@pytest.mark.parametrize(
    ("order", "wanted"),
    [
        ("given", "masyu hard, masyu easy, mosaic easy, akari medium, akari easy"),
        ("kind", "masyu easy, masyu hard, mosaic easy, akari easy, akari medium"),
    ],
)
def test_a_booklet_keeps_your_order_or_each_kind_together(cli, order, wanted):
    Path("mine.txt").write_text("mosaic\n0.\n")
    parts = "masyu:7x7:hard,easy", "mine.txt", "akari:7x7:medium,easy"
    cli("booklet", *parts, "--seed", "s", "--order", order, "--out", "b.jsonl")
    made = map(json.loads, Path("b.jsonl").read_text().splitlines())
    assert ", ".join(f"{each['kind']} {each['difficulty']}" for each in made) == wanted


def test_a_booklet_takes_a_kinds_options(cli):
    parts = "starbattle:10x10:easy:stars=2", "sudoku:needs=pointing"
    cli("booklet", *parts, "--seed", "s", "--out", "b.jsonl")
    stars, sudoku = gridwright.read_all("b.jsonl")
    assert stars.number == 2 and "pointing" in gridwright.rate(sudoku).figures["techniques"]
    assert "no option 'moons'" in cli("booklet", "starbattle:moons=2").stderr


def test_all_is_every_kind_with_a_board():
    assert {f"{k}:easy" for k in [*KINDS, "samurai"]} < set(expanded("all:easy"))
    fewer = [part for part in expanded("all") if len(list(requests_for(part))) != 3]
    assert fewer == ["factors"]


@pytest.mark.parametrize("form", ["pdf", "svg", "html"])
def test_no_captions_leaves_the_seed_out(form):
    entry = gridwright.generate("hitori", size="5x5", seed="marmalade")
    for captions in (True, False):
        Path("out").write_bytes(data := b"".join(pieces([entry], form, Style(captions=captions))))
        text = " ".join(texts_of("out")) if form == "pdf" else data.decode()
        assert ("marmalade" in text) == captions
        assert captions or "gridwright generate" not in text


def test_only_the_answer_names_a_pictures_subject():
    Path("walrus.txt").write_text("#####\n#...#\n#####\n#....\n#....\n")
    drawn = gridwright.generate("nonogram", picture="walrus.txt", seed="s")
    for entry in (drawn, replace(solved("mosaic"), title="A walrus")):
        puzzle, answer = (
            b"".join(written([entry], "svg", Style(answers=answers))) for answers in (False, True)
        )
        assert b"walrus" not in puzzle and b"walrus" in answer
