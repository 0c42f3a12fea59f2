import json
import random
import re
import subprocess
import sys
import warnings
from contextlib import suppress
from itertools import product

import gridwright
import pytest
from boards import mosaics, path_boards
from families import DRAWN, random_board, small_boards
from gridwright import InputError, Mosaic, PathPuzzle
from gridwright.puzzles.board.entry import Entry
from gridwright.puzzles.formats.reading import read_entries
from gridwright.puzzles.writing import Style, written
from hypothesis import given, settings, strategies as st
from specimens import SMALL_KINDS

ROWS = ["..0.2", ".3...", "1..43", "2.5.."]
PUZZLE = Mosaic(ROWS)


def table(separator, blank, form="{}"):
    cells = [[blank if mark == "." else form.format(mark) for mark in row] for row in ROWS]
    return "".join(separator.join(row) + "\n" for row in cells)


def matrix(blank):
    return [[blank if mark == "." else int(mark) for mark in row] for row in ROWS]


def read(tmp_path, content):
    path = tmp_path / "board.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_entries(str(path))


SAME = [
    *(table(s, b) for s in ",;\t|" for b in ("", " ", "-1", "-", "_", "?", "NA", "x")),
    *(table(s, b) for s in (" ", "  ", ", ") for b in ("-1", ".", "-", "*", "None", "·")),
    *(table("", blank) for blank in " .-_?x"),
    *(
        table(",", "").encode(e)
        for e in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
    ),
    *(table("", ".").replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", " \n", "\t\n", "\n\n")),
    table(",", '""', '"{}"'),
    table(",", "", "{}.0"),
    table(";", "", "{},0"),
    table(" ", "-1.000e+00", "{}.000e+00"),
    table("", ".").replace("...", "…"),
    table("", ".").replace("3", "３"),
    table(",", "-").replace("\n", ",\n"),
    "".join(f"    {row}\n" for row in ROWS),
    "".join(f"| {' | '.join(row.replace('.', ' '))} |\n+---+---+---+---+---+\n" for row in ROWS),
    *(size + "\n" + table(" ", "-") for size in ("4 5", "5 4", "5x4", "4,5")),
    "5x4\n" + table(",", ""),
    "sep=;\n" + table(";", ""),
    "Mosaic,,,,\n" + table(",", ""),
    "Puzzle 7,,,,\n" + table(",", ""),
    "Puzzle 7\n" + table("", " "),
    "Hello\n" + table("", "."),
    "猫のパズル\n\n" + table("", "."),
    "No. 7\n=====\n\n" + table("", ".") + "\nBy the puzzle club\n",
    "Sunday\n2024-05-12\n\nmosaic\n" + table("", "."),
    ("Café, page 2\n\n" + table(" ", "_")).encode("cp1252"),
    ("Мозаика\n" + table(";", "")).encode("cp1251"),
    "# made by hand\n" + table("", "."),
    "5x4:b0a2a3c1b432a5b",
    *(json.dumps(matrix(blank), indent=1) for blank in (None, -1, "", ".")),
    json.dumps(ROWS),
    json.dumps([row.replace(".", " ") for row in ROWS]),
    json.dumps({"Rows": 4, "width": 5, "grid": matrix(None)}),
    json.dumps({"kind": "mosaic", "puzzle": "\n".join(ROWS)}),
    "".join(json.dumps(row) + "\n" for row in matrix(None)),
    table(" ", "-").rstrip() + " # the last row\n",
    "% a comment\n" + table(" ", "-"),
    "[grid]\n" + table(" ", "-"),
    table(",", "-").replace("\n", ",\n", 3),
    json.dumps(matrix(None)).replace("]]", "],]"),
    json.dumps({"width": 5, "height": 4, "cells": sum(matrix(-1), [])}),
    "https://example.org/puzzles/js/mosaic.html#5x4:b0a2a3c1b432a5b",
    "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :6:Mosaic\n"
    "CPARAMS :3:5x4\nDESC    :15:b0a2a3c1b432a5b\n",
    f"```json\n{json.dumps(ROWS)}\n```\n",
]


@pytest.mark.parametrize("content", SAME, ids=range(len(SAME)))
def test_a_file_as_people_save_it_reads_as_the_clean_one(tmp_path, content):
    (entry,) = read(tmp_path, content)
    assert (entry.puzzle, entry.remarks) == (PUZZLE, ())


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("".join(row.replace(".", " ").rstrip() + "\n" for row in ROWS), "differ in length"),
        ("Title,,,,\n,,,,\n" + table(",", ""), "read as a gap"),
        ("A,B,C,D,E\n" + table(",", ""), "labels"),
        (
            ",0,1,2,3,4\n" + "".join(f"{n},{r}\n" for n, r in enumerate(table(",", "").split())),
            "labels",
        ),
    ],
)
def test_a_choice_of_reading_is_announced(content, words):
    with pytest.warns(UserWarning, match=words):
        assert gridwright.parse(content) == PUZZLE


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("", 1, "empty"),
        ("mosaic\n", 1, "no grid"),
        ("just words\n", 1, "no puzzle"),
        (b"1.\n\x00\x01\x02\xff", 2, "binary"),
        (b"PK\x03\x04....", 1, "workbook"),
        ("1..\n2.\n...\n", 2, "ragged"),
        ("123\n12\n123\n", 2, "ragged"),
        ("1,,2\n1,\n,,2\n", 2, "ragged"),
        ("1..\n.O.\n...\n", 2, "'O' in column 2"),
        ("1..\n.x.\n...\n", 2, "'x' in column 2"),
        ("1ab..\n.2...\n", 1, "'ab' stands among the rows"),
        ("1 - 2\n- 10 -\n", 2, "'10'"),
        ("S..\n...\n..S\n", 3, "second start"),
        ("SS.\n...\n", 1, "second start"),
        ("paint\n...\n", 2, "no start"),
        ("9 9\n1 - 2\n- - -\n", 1, "size line"),
        ("2 2\n1 -\n- 1\n", 1, "two ways"),
        ("1..\n...\n\n..1\n...\n", 3, "two ways"),
        ("1 2 3\n1 2\n1 2 3\n", 2, "two ways"),
        ("." * 1001, 1, "limit"),
        (".\n" * 1001, 1001, "limit"),
        ("9999x9999:a", 1, "limit"),
        ("3x3:12", 1, "does not fill a 3x3"),
        ('{"rows": ["1.",\n"1"]}', 2, "ragged"),
        ('{"rows":\n[', 2, "broken JSON"),
        ('{"width": 3, "rows": ["1."]}', 1, "width"),
        ("[[true, 1]]", 1, "'true'"),
        ("[" * 100_000, 1, "nested"),
        ("1 - 2\n- 1 -\n1 four 1\n", 3, "'four'"),
        ("S..\n...\n... last row\n", 3, "'last'"),
        ("2 2\nnil nil\nnil 4\n", 1, "two ways"),
        ("# 3", 1, "no grid"),
        ("5x4#12345", 1, "random seed"),
        ("hitori\n2 2\n1 2\n2\n", 4, "ragged"),
        ("heyawake\n2 2\n1 -\n- -\n1 1\n", 5, "grid of rooms"),
        ("lits\n3 3\n1 1 1\n1 1 1\n", 2, "size line"),
        ("[" + "[1]," * 10**6 + "[1]]", 1, "limit"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(tmp_path, content, line, cause):
    with pytest.raises(InputError, match=f"board.txt, line {line}: .*{cause}"):
        read(tmp_path, content)


def test_a_file_over_the_size_limit_is_refused(tmp_path):
    with open(tmp_path / "big.txt", "wb") as file:
        file.truncate(64 * 2**20 + 1)
    with pytest.raises(InputError, match="64 MB"):
        gridwright.read(tmp_path / "big.txt")


def test_kind_lines_part_puzzles(tmp_path):
    entries = read(tmp_path, "1.\n\nknight\nS..\n\nMOSAIC\n.2\n2x1:a0\nS#\n")
    expected = [
        Mosaic("1."),
        PathPuzzle("S..", "knight"),
        Mosaic(".2"),
        Mosaic(".0"),
        PathPuzzle("S#"),
    ]
    assert [entry.puzzle for entry in entries] == expected


def test_path_boards_read_from_sheets_too():
    board = PathPuzzle(["#S.", "..#"])
    for text in (
        "#,S,\n,,#",
        "# S .\n. . #",
        "#S \n  #",
        '{"kind": "paint", "rows": ["#S.", "..#"]}',
    ):
        assert gridwright.parse(text) == board


@given(mosaics(30) | path_boards(), st.sampled_from(["txt", "json", "tatham"]))
def test_what_is_written_reads_back(puzzle, form):
    form = (
        "txt"
        if form == "tatham" and (puzzle.kind != "mosaic" or min(puzzle.width, puzzle.height) < 3)
        else form
    )
    assert (
        gridwright.parse(b"".join(written([Entry(puzzle=puzzle)], form, Style())).decode())
        == puzzle
    )


PIECES = [
    *'0123 9.-,;|\t\n\n\nS#x"[]{}:',
    "-1",
    "mosaic\n",
    "paint\n",
    "Title\n",
    "2 2\n",
    '"rows":',
]


@settings(max_examples=3000)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_a_puzzle_or_a_message_with_a_line(text):
    with warnings.catch_warnings(action="ignore"):
        try:
            assert gridwright.parse(text).width >= 1
        except InputError as error:
            assert ", line " in str(error) or "read_all" in str(error)


def test_a_one_number_size_line():
    assert gridwright.parse("3\n1 - -\n- - -\n- - 1\n") == Mosaic("1.. ... ..1")


def test_a_kind_that_is_given_and_letters_for_rooms():
    lits = gridwright.parse("lits\n2 4\n1 1 1 1\n@ 2 2 2")
    for text in ("2 4\n1 1 1 1\n@ 2 2 2", "aaaa\n@bbb", "A,A,A,A\n@,B,B,B", "7;7;7;7\n@;3;3;3"):
        assert gridwright.parse(text, "lits") == lits


def test_no_solution_says_how_the_file_was_read(cli):
    run = cli("solve", "-", stdin="2 0 0\n0 1 0\n0 0 0\n")
    assert run.returncode == 1 and "read as mosaic" in run.stderr and "--kind" in run.stderr
    with pytest.warns(UserWarning, match="'1' is read as a wall"):
        assert gridwright.parse("2 0 0\n0 1 0\n0 0 0\n", "paint") == PathPuzzle("S.. .#. ...")


def valid_files(kind):
    for form in ("txt", "json", "tatham", "puzzlink", "pzpr"):
        with suppress(InputError):
            yield b"".join(written([Entry(puzzle=small_boards(kind)[0])], form, Style()))


@pytest.mark.parametrize("kind", gridwright.kind_names())
def test_a_mutated_file_gives_a_puzzle_or_an_input_error(tmp_path, kind):
    chance, outcomes = random.Random(kind), set()
    pieces = [*PIECES, "", "", "@", "/", "e", "99999999999", "1e999", "²", "٣", "\0", "null", "\\"]
    for valid in valid_files(kind):
        for _ in range(300 if kind in DRAWN[::3] else 40 if kind in SMALL_KINDS else 8):
            content = valid
            for _ in range(chance.randint(1, 3)):
                at, new = chance.randrange(len(content) + 1), chance.choice(pieces).encode()
                content = content[:at] + new + content[at + chance.choice([0, 1, 1, 5]) :]
            try:
                for entry in read(tmp_path, content):
                    assert gridwright.parse(str(entry.puzzle)) == entry.puzzle
                    assert gridwright.solve(entry.puzzle).status != "unknown"
                outcomes.add("read")
            except InputError as error:
                assert ", line " in str(error), content
                outcomes.add("refused")
    assert outcomes >= ({"read", "refused"} if kind in SMALL_KINDS else {"refused"})


LITS, HITORI = "AABBB/AABBC/AAACC", "hitori/1 1 2/2 3 1/3 2 2"


@pytest.mark.parametrize(
    ("content", "clean", "note"),
    [
        ("Knight Hop/S../.#.", "knight/S../.#.", ""),
        ("My Hitori puzzle/1 1 2/2 3 1/3 2 2", HITORI, ""),
        (f"LITS 1/{LITS}", f"lits/{LITS}", ""),
        (f"lits/March/{LITS}", f"lits/{LITS}", ""),
        ("lits/AA BBB/AABBC/AAACC", f"lits/{LITS}", ""),
        ("hitori/| 1 | 1 | 2 |/|-|-|-|/| 2 | 3 | 1 |/| 3 | 2 | 2 |", HITORI, ""),
        ("|   |   | 1 |/|---|---|---|/|   | 3 |   |/| 1 |   | 2 |", "..1/.3./1.2", ""),
        ("heyawake/Clues:/1 - -/Rooms:/a a b", "heyawake/1 3/1 - -/1 1 2", ""),
        ("stitches/  1 1 0/2 a b b/0 a b b", "stitches/2 3/1 1 0/2 0/1 2 2/1 2 2", ""),
        ("stitches/1 1/2 -/1 2/1 2", "stitches/2 2/1 1/2 -/1 2/1 2", ""),
        ("hitori/,A,B,C/1,1,1,2/2,2,3,1/3,3,2,2", HITORI, "labels"),
        ("hitori/,1,1,2/,2,3,1/,3,2,2", HITORI, "margin"),
        ("Hitori 4x4/1 1 2/2 3 1/3 2 2", HITORI, "the title says 4x4"),
        (" 12/ 34", "12/34", "margin"),
        ("Puzzle/---/-1-", ".../.1.", "underlines"),
    ],
)
def test_as_setters_type_them(tmp_path, content, clean, note):
    (entry,) = read(tmp_path, content.replace("/", "\n"))
    assert entry.puzzle == gridwright.parse(clean.replace("/", "\n"))
    assert note in "".join(entry.remarks) and bool(entry.remarks) == bool(note)


def test_a_second_puzzle_is_never_dropped(tmp_path):
    both = read(tmp_path, "mosaic\n1.\n\nLITS 2\nAAAA\nBBBB\nBBBB\n")
    assert [entry.puzzle.kind for entry in both] == ["mosaic", "lits"]
    both = read(tmp_path, "1.\n..\nAnswer:\n#.\n..\n\nPuzzle 2\n.1\n..\n")
    assert [entry.puzzle for entry in both] == [Mosaic("1. .."), Mosaic(".1 ..")]


def test_a_first_row_that_begins_with_0_is_no_size():
    assert gridwright.parse("02\n.4\n25").rows == ("02", ".4", "25")


def small_texts(kind):
    """Boards at every small size, whose rows look as much like sizes as they can."""
    chance = random.Random(kind)
    for width, height, _ in product(range(1, 5), [1, 2, 3, 4, 11], range(12)):
        if kind == "mosaic":
            rows = ["".join(chance.choices("0112234...", k=width)) for _ in range(height)]
            yield Mosaic([str(height - 1).rjust(width, "1")[-width:], *rows[1:]])
        else:
            with suppress(InputError):
                yield random_board(kind, width, height, chance)


@pytest.mark.parametrize("kind", ["mosaic", "paint", "hitori", "heyawake", "lits", "stitches"])
def test_our_own_text_and_links_read_back_at_every_small_size(kind):
    for puzzle in small_texts(kind):
        for form in ("txt", "json", "puzzlink", "pzpr")[: 4 if puzzle.family.link else 2]:
            try:
                text = b"".join(written([Entry(puzzle=puzzle)], form, Style())).decode()
            except InputError as why:
                assert form in ("puzzlink", "pzpr") and "no cell shaded" in str(why)
                assert not gridwright.fault(puzzle, ["." * puzzle.width] * puzzle.height)
                continue
            with warnings.catch_warnings(action="error"):
                assert gridwright.parse(text) == puzzle, text


HEYAWAKE_SHEET = "Evening,,/,,/2,,1/,,/,,/1,1,2/1,1,2/3,3,3"


@pytest.mark.parametrize(
    ("content", "kind", "cause"),
    [
        (HEYAWAKE_SHEET, "heyawake", "line 2: this can be read two ways"),
        ("#REF!,2,1/1,3,2/2,1,3", "hitori", "line 1: #REF!"),
        ("1 1 2/3 3 2/3 3 2/1 2 1/2 1 1", "stitches", "rooms seem to come first"),
        ("1 2/2 3/3 4/4 1", None, "as a graph"),
        ("0 1 1/1 0 1/1 1 0", None, "as a graph"),
        ("In stitches/1./.2/3./..", None, "the title names stitches"),
        ("3/3/2/1 1 2/1 1 2/1 1 2", "lits", "expected a layout like"),
        ("https:\\\\example.org\\penpa-edit\\#m=edit", None, "penpa"),
    ],
)
def test_what_could_pass_for_another_puzzle_is_refused(content, kind, cause):
    with pytest.raises(InputError, match=cause):
        gridwright.parse(content.replace("/", "\n").replace("\\", "/"), kind)


@pytest.mark.parametrize(
    ("content", "clean"),
    [
        ("hitori/ab/ca", "hitori/2 2/1 2/3 1"),
        ("lits/2 4/^ ^ $ $/^ ^ $ $", "lits/2 4/1 1 2 2/1 1 2 2"),
        ("stitches/- 1 1 0/2 a b b/0 a b b", "stitches/2 3/1 1 0/2 0/1 2 2/1 2 2"),
        ("stitches/,1,1,/2,a,b,/0,a,b,", "stitches/2 2/1 1/2 0/1 2/1 2"),
        ("hitori/2/3/1 1 2/2 3 1", "hitori/2 3/1 1 2/2 3 1"),
        ("Game ID: 3x3:a4b2d", "mosaic/.4./.2./..."),
        ("mosaic/1 / 2/00/  ", "mosaic/1./.2/00/.."),
        ("cycle/1 2/2 3/3 1", "cycle/p edge 3 3/e 1 2/e 2 3/e 1 3"),
        ("cycle/3/011/101/110", "cycle/p edge 3 3/e 1 2/e 2 3/e 1 3"),
        ("cycle/Bw", "cycle/p edge 3 3/e 1 2/e 2 3/e 1 3"),
        ("p edge 3 3/n 1 7/e 1 2/e 2 3/e 1 3", "cycle/p edge 3 3/e 1 2/e 2 3/e 1 3"),
    ],
)
def test_other_programs_layouts(tmp_path, content, clean):
    (entry,) = read(tmp_path, content.replace("/", "\n"))
    assert entry.puzzle == gridwright.parse(clean.replace("/", "\n"))


def test_reading_one_puzzle_loads_one_family():
    script = (
        "import sys, gridwright.cli as c; c.main(['check', '-', '--json']); print(*sys.modules)"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", script], input="hitori\n1 1\n1", text=True
    )
    assert set(re.findall(r"genres\.\w+\.(\w+)", printed)) == {"hitori"}


NINE = "530070000 600195000 098000060 800060003 400803001 700020006 060000280 000419005 000080079"


@pytest.mark.parametrize(
    "text",
    [
        "Grid 01\n" + NINE.replace(" ", "\n"),
        "\n".join(",".join(row).replace("0", "") for row in NINE.split()),
        "\n".join(" | ".join(" ".join(r[n : n + 3]) for n in (0, 3, 6)) for r in NINE.split()),
        f"0000183b305c {NINE.replace(' ', '')}  1.2",
    ],
)
def test_a_sudoku_that_could_be_no_mosaic_needs_no_kind(text):
    assert gridwright.parse(text) == gridwright.parse(NINE.replace(" ", ""))


def test_a_mosaic_of_nine_by_nine_stays_one():
    for seed in range(20):
        rows = gridwright.generate("mosaic", size="9x9", difficulty="hard", seed=seed).puzzle.rows
        assert gridwright.parse("\n".join(rows)).kind == "mosaic"
