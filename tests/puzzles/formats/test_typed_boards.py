"""Boards as people type and save them: each layout gives the board that our own text does."""

import bz2
import gzip
import json
import lzma
import random
import string
import warnings

import gridwright
import pytest
from gridwright import InputError
from gridwright.puzzles.formats.reading import parse_entries, read_entries
from gridwright.puzzles.kinds import find_family


def entries(text, kind=None):
    return parse_entries(text, "typed", kind)


def texts(text, kind=None):
    return [str(entry.puzzle) for entry in entries(text, kind)]


def lines(text):
    return text.replace("/", "\n")


# Sudoku


def full_grid(side, seed):
    """Shifted rows, with the digits shuffled."""
    high = {4: 2, 6: 2, 9: 3, 16: 4}[side]
    wide, digits = side // high, random.Random(seed).sample(range(1, side + 1), side)
    return [
        [digits[(r % high * wide + r // high + c) % side] for c in range(side)] for r in range(side)
    ]


def givens(side, seed, share=0.45):
    chance = random.Random(seed)
    return [[n if chance.random() < share else 0 for n in row] for row in full_grid(side, seed)]


def own(grid):
    rows = (" ".join(str(n or "-") for n in row) for row in grid)
    return "\n".join(["sudoku", f"{len(grid)} {len(grid)}", *rows])


def typed(grid, blank=".", gap="", bar=None, rule=None, edge="", top=None, alphabet=None):
    """`bar` parts the boxes and `rule` the bands; `edge` and `top` go round the board."""
    box, rows = round(len(grid) ** 0.5), []
    for r, row in enumerate(grid):
        cells = [(alphabet[n - 1] if alphabet else str(n)) if n else blank for n in row]
        boxes = [gap.join(cells[at : at + box]) for at in range(0, len(row), box)]
        if r and r % box == 0 and rule is not None:
            rows.append(rule)
        rows.append(edge + (gap if bar is None else bar).join(boxes) + edge[::-1])
    return "\n".join([top, *rows, top] if top else rows) + "\n"


BARRED = "+-------+-------+-------+"
LAYOUTS = {
    **{f"packed {blank}": {"blank": blank} for blank in ".0-_*xX? "},
    **{f"spaced {blank}": {"blank": blank, "gap": " "} for blank in ".0-_*x "},
    **{f"sheet {gap!r}": {"blank": "", "gap": gap} for gap in ",;\t"},
    "zeros in a sheet": {"blank": "0", "gap": ", "},
    "minus one": {"blank": "-1", "gap": " "},
    "bands": {"bar": " ", "rule": ""},
    "bands of zeros": {"blank": "0", "bar": " ", "rule": ""},
    "boxes of zeros": {"blank": "0", "bar": " "},
    "wide bands": {"gap": " ", "bar": "   ", "rule": ""},
    "ss": {"bar": "|", "rule": "-----------"},
    "ss of X": {"blank": "X", "bar": "|", "rule": "---+---+---"},
    "ss of dashes": {"blank": "-", "bar": "|", "rule": "---+---+---"},
    "ss with !": {"bar": "!", "rule": "---!---!---"},
    "ss with bars in its rules": {"bar": "|", "rule": "---|---|---"},
    "framed ss": {"bar": "|", "rule": " |---+---+---|", "edge": " |", "top": " *-----------*"},
    "qqwing": {"gap": " ", "bar": " | ", "rule": "-------|-------|-------"},
    "tight bars": {"gap": " ", "bar": " |", "rule": "------+------+------"},
    "double rules": {"gap": " ", "bar": " | ", "rule": "=" * 21},
    "dashed rules": {"blank": "0", "gap": " ", "bar": " | ", "rule": "- - - - - - - - - - -"},
    "rules alone": {"rule": "---------"},
    **{
        f"boxed {blank}": {"blank": blank, "gap": " ", "bar": " | ", "edge": "| "}
        | {"rule": BARRED, "top": BARRED}
        for blank in ".0- "
    },
    "boxed spaces, no edge": {"blank": " ", "gap": " ", "bar": " | ", "rule": BARRED[2:-2]},
    "packed spaces in bars": {"blank": " ", "bar": "|", "rule": "---+---+---"},
    "rounded": {"gap": " ", "bar": " | ", "edge": "| ", "rule": ":-------+-------+-------:"}
    | {"top": ".-------.-------.-------."},
    "box drawing": {"blank": "·", "gap": " ", "bar": " ║ ", "edge": "║ "}
    | {"rule": "╠═══════╬═══════╬═══════╣", "top": "╔═══════╦═══════╦═══════╗"},
    "every cell boxed": {"blank": " ", "gap": " │ ", "edge": "│ ", "rule": "├───" * 9 + "┤"},
}
# With a row, and a column, that have no given.
SPARSE = [
    [0 if r == 4 or c == 0 else n for c, n in enumerate(row)] for r, row in enumerate(givens(9, 3))
]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("kind", [None, "sudoku"])
def test_every_layout_of_a_sudoku_gives_one_result(layout, kind):
    for grid in (givens(9, 1), givens(9, 2, 0.3), SPARSE):
        text = typed(grid, **LAYOUTS[layout])
        assert texts(text, kind) == [own(grid)], text
        assert texts(f"Daily puzzle\n\n{text}\nSet by the club\n", kind) == [own(grid)], text


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("between", ["\n", "Grid 02\n", "\n\n# the next one\n", "========\n"])
def test_several_sudoku_to_a_file(layout, between):
    grids = [givens(9, seed) for seed in (4, 5, 6)]
    text = between.join(typed(grid, **LAYOUTS[layout]) for grid in grids)
    assert texts(text) == list(map(own, grids)), text


@pytest.mark.parametrize("blank", ".0-_*x")
@pytest.mark.parametrize("form", ["{}", "p7 {}  1.2", '"{}",easy', "No. 7: {} # fun", "{},"])
def test_sudoku_on_a_line_each(blank, form):
    grids = [givens(9, seed) for seed in (4, 5)]
    rows = [form.format(typed(grid, blank).replace("\n", "")) for grid in grids]
    assert texts("\n".join(["Puzzle,", *rows])) == list(map(own, grids))
    assert texts(",".join(typed(grids[0], "0").replace("\n", ""))) == [own(grids[0])]


def test_a_solution_after_its_sudoku_is_no_second_puzzle():
    grid, full = givens(9, 7), full_grid(9, 7)
    stats = "\nNumber of Givens: 25\nNumber of Singles: 44\nDifficulty: Easy\n"
    flat = [typed(each).replace("\n", "") for each in (grid, full)]
    boxed = [typed(each, **LAYOUTS["qqwing"]) for each in (grid, full)]
    for text in ("\n".join(boxed) + stats, "\n".join(flat) + "\n", ",".join(flat) + ",25,Easy\n"):
        found = entries(text * 2)
        assert [str(entry.puzzle) for entry in found] == [own(grid)] * 2
        assert found[1].claimed == tuple(map(tuple, full))


def test_the_comments_and_the_state_of_an_sdk_file():
    grid = givens(9, 8)
    text = f"#AA setter\n#B01-02-2020\n#L3\n[Puzzle]\n{typed(grid)}[State]\n{typed(givens(9, 9))}"
    assert texts(text) == texts(f"#B01-02-2020\n{typed(grid)}") == [own(grid)]


@pytest.mark.parametrize(
    "alphabet",
    [
        "0123456789ABCDEF",
        "123456789abcdefg",
        string.ascii_uppercase,
        [str(n) for n in range(16)],
        None,
    ],
)
@pytest.mark.parametrize("kind", [None, "sudoku"])
def test_sixteen_symbols(alphabet, kind):
    grid = givens(16, 1, 0.6)
    layouts = [
        {"gap": " "},
        {"gap": ",", "blank": ""},
        {"gap": " ", "bar": " | ", "rule": "-" * 37},
    ]
    if isinstance(alphabet, str):
        layouts += [{}, {"blank": "-"}, {"bar": " ", "rule": ""}]
        assert texts(typed(grid, alphabet=alphabet).replace("\n", ""), kind) == [own(grid)]
    for layout in layouts:
        text = typed(grid, alphabet=alphabet, **layout)
        assert texts(text, kind) == texts(f"Big one\n{text}", kind) == [own(grid)], text


def test_a_sudoku_with_few_digits_or_a_wrong_given_is_still_one():
    few = [[n if n < 7 else 0 for n in row] for row in givens(9, 1)]
    wrong = [list(row) for row in givens(9, 1)]
    wrong[0][wrong[0].index(0)] = max(wrong[0])
    for grid in (few, wrong, givens(9, 5, 0.16)):
        assert texts(typed(grid, "0")) == [own(grid)]
    assert texts(typed(few)) == [own(few)]


def test_the_fault_in_one_of_several_is_named():
    good = typed(givens(9, 1))
    bad = good.replace("\n", "7\n", 1)
    for text, line in ((f"{bad}\n{good}", 1), (f"{good}\n{good}\n{bad}", 21)):
        with pytest.raises(InputError, match=f"line {line}: ragged"):
            entries(text, "sudoku")
    flat = good.replace("\n", "")
    with pytest.raises(InputError, match="line 2: .*has 80"):
        entries(f"{flat}\n{flat[1:]}\n")


NINE = givens(9, 1)
DIGITS = typed(NINE, "0").split()


@pytest.mark.parametrize(
    ("text", "times"),
    [
        (json.dumps(NINE), 1),
        (json.dumps(sum(NINE, [])), 1),
        (json.dumps([NINE, NINE]), 2),
        (json.dumps({"puzzles": ["".join(DIGITS)] * 2}), 2),
        (json.dumps({"puzzle": "".join(DIGITS), "level": "easy"}), 1),
        (f"// Today's\nconst board = {{grid: {NINE}, /* ours */ name: 'a',}};", 1),
        ("board = [\n" + "".join(f"    {row},  # a row\n" for row in NINE) + "]\n", 1),
        ("\n".join(repr([n or None for n in row]) for row in NINE), 1),
        (json.dumps(NINE).replace("0", "null", 1), 1),
        ("\n".join(DIGITS * 3), 3),
        ("," * 9 + ("\n" + typed(NINE, "", ",")[:-1]).replace("\n", "\n,"), 1),
        ("c1,c2,c3,c4,c5,c6,c7,c8,c9\n" + typed(NINE, "0", ","), 1),
        ("0,1,2,3,4,5,6,7,8\n" + typed(NINE, "0", ","), 1),
        ("\n".join(map(" ".join, [" ABCDEFGHI", *map("{}{}".format, range(1, 10), DIGITS)])), 1),
        (typed(NINE, " ") + "\n" + typed(NINE, " "), 2),
        (typed(NINE, " ", " ") + "\n" + typed(NINE, " ", " "), 2),
    ],
    ids=lambda value: str(value)[:20],
)
@pytest.mark.parametrize("kind", [None, "sudoku"])
def test_a_sudoku_as_programs_keep_it(text, times, kind):
    assert texts(text, kind) == [own(NINE)] * times


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n".join(DIGITS[:8]), "has 8 of 9"),
        ("".join(DIGITS)[1:], "this has 80"),
        (typed(NINE).replace(".", "0", 20), "both 0 and another mark"),
        ("Sudoku X\n" + typed(NINE), "'Sudoku X' has a rule"),
        (json.dumps({"grid": NINE, "cages": [[1, 2]]}), "the rules under 'cages'"),
        (json.dumps({"grid": NINE, "regions": NINE}), "the rules under 'regions'"),
        (f"{{grid: {NINE}, grid: {givens(9, 2)}}}", "'grid' is given twice"),
        (f"{{'grid': {NINE}, 'grid': {givens(9, 2)},}}", "'grid' is given twice"),
        (f"easy = {NINE}\nhard = {NINE}", "source code"),
        ("// Ours\n[[1, 2],\n[1 2]]", "line 3: broken JSON"),
    ],
    ids=lambda value: value[:20],
)
def test_a_spoilt_sudoku_passes_for_nothing_else(text, cause):
    with pytest.raises(InputError, match=cause):
        entries(text)


# Guessing the kind


@pytest.mark.parametrize(
    ("kind", "size"),
    [(kind, "6x6") for kind in ("sudoku", "hitori", "slitherlink", "jigsaw", "starbattle")],
)
def test_a_mosaic_with_no_answer_is_the_wrong_guess_if_another_kind_has_one(kind, size):
    puzzle = gridwright.generate(kind, size=size, difficulty="easy", seed=1).puzzle
    assert texts(str(puzzle).split("\n", 2)[2]) == [str(puzzle)]


def test_a_mosaic_with_a_wrong_clue_stays_one():
    for seed in range(10):
        rows = gridwright.generate("mosaic", size="9x9", seed=seed).puzzle.rows
        assert entries("\n".join(["9" + rows[0][1:], *rows[1:]]))[0].puzzle.kind == "mosaic"


# Every kind


@pytest.mark.parametrize(
    ("kind", "text", "clean"),
    [
        ("numberlink", "A..B/C.A./.C../...B", "4 4/1 - - 2/3 - 1 -/- 3 - -/- - - 2"),
        ("numberlink", "3 2/abc/abc", "2 3/1 2 3/1 2 3"),
        ("numberlink", "Puzzle/e..e/z..z/# the end", "2 4/5 - - 5/26 - - 26"),
        ("numberlink", "Aa./..a/A..", "3 3/1 27 -/- - 27/1 - -"),
        ("numberlink", "A,0,A/B,0,B", "2 3/1 - 1/2 - 2"),
        ("numberlink", "A  B/ A B", "2 4/1 - - 2/- 1 - 2"),
        ("numberlink", "0 . 0/1 . 1", "2 3/1 - 1/2 - 2"),
        ("numberlink", "2 2/0 0/1 1", "2 2/1 1/2 2"),
        ("slitherlink", "3  2/ 1  /2 2 / 2 3", "4 4/3 - - 2/- 1 - -/2 - 2 -/- 2 - 3"),
        ("slitherlink", "3  2/ 1/2 2/ 2 3", "4 4/3 - - 2/- 1 - -/2 - 2 -/- 2 - 3"),
        ("slitherlink", ",,,/,3,NaN,/,,2,/1,,,", "4 4/- - - -/- 3 - -/- - 2 -/1 - - -"),
        ("nurikabe", "3 5/2   1/     /3   2", "3 5/2 - - - 1/- - - - -/3 - - - 2"),
        ("nurikabe", "3 3/2   1/     /3   2", "3 3/2 - 1/- - -/3 - 2"),
        ("hitori", " 1  2 10/10  1  2/ 2 10  1", "3 3/1 2 10/10 1 2/2 10 1"),
        ("hitori", "1  2 3/2 3  1/3 1 2", "3 3/1 2 3/2 3 1/3 1 2"),
        ("hashi", "2 3 2/2 0 2/0 0 0", "2 3/2 - 2/- - -"),
        ("hashi", "4 3/2.3/.../ /1.2/...", "4 3/2 - 3/- - -/1 - 2/- - -"),
        ("nurikabe", "3  2/    /    /1  4", "4 4/3 - - 2/- - - -/- - - -/1 - - 4"),
        ("nurikabe", "    /  3 /    /2   ", "4 4/- - - -/- - 3 -/- - - -/2 - - -"),
        ("nurikabe", "4 4/3  2// 1/   4", "4 4/3 - - 2/- - - -/- 1 - -/- - - 4"),
        ("hashi", "2,,,2,/,,,,/,,,,/2,,,2,", "4 4/2 - - 2/- - - -/- - - -/2 - - 2"),
        ("masyu", "Sunday/,,/w,,/,,b", "3 3/- - -/w - -/- - b"),
        ("masyu", "Sunday,,/,,/w,,/,,b", "3 3/- - -/w - -/- - b"),
        ("fillomino", '"2","1",""/"","",""/"","","3"', "3 3/2 1 -/- - -/- - 3"),
        ("yajilin", "2s\t\t/\t\t/\t\t0w", "3 3/2s - -/- - -/- - 0w"),
        ("nonogram", ",,,1,/,,2,1,1/,3,,,/,1,,,/1,1,,,", "3 3/2/1 1/1/3/1/1 1"),
        ("lits", "%%aa/%%aa/bbbb", "3 4/1 1 2 2/1 1 2 2/3 3 3 3"),
        ("akari", "..X/1../.█0", "3 3/- - #/1 - -/- # 0"),
        ("masyu", "●..○/....", "2 4/b - - w/- - - -"),
        ("hidato", "01 __ X/__ __ 05", "2 3/1 - #/- - 5"),
        ("tents", ".T. 1/... 0/1 0 0", "2 3/1 0 0/1 0/- T -/- - -"),
        ("tents", "  1 0 0/1 . T ./0 . . .", "2 3/1 0 0/1 0/- T -/- - -"),
        ("tents", "1,0,0,/,T,,1/,,,0", "2 3/1 0 0/1 0/- T -/- - -"),
        ("tents", "1,0,/1,0,/,T,/,,", "2 2/1 0/1 0/- T/- -"),
        ("tents", "1 .T./0 .../  1 0 0", "2 3/1 0 0/1 0/- T -/- - -"),
        ("tents", "1 0 0/1 0/.T./...", "2 3/1 0 0/1 0/- T -/- - -"),
        ("stitches", "1 1 0/1 2 2 2/3 2 2 0", "2 3/1 1 0/2 0/1 2 2/3 2 2"),
        ("skyscrapers", ". 2 1 ./2 . . 1/1 2 . ./. . 2 .", "2 2/2 1/- 2/2 1/1 -/- -/2 -"),
        ("skyscrapers", "0210/2001/1200/0020", "2 2/2 1/- 2/2 1/1 -/- -/2 -"),
        ("skyscrapers", ",2,1,/2,,,1/1,2,,/,,2,", "2 2/2 1/- 2/2 1/1 -/- -/2 -"),
        ("skyscrapers", "  2 1/ +---+/2|. .|1/1|2 .|./ +---+/  . 2", "2 2/2 1/- 2/2 1/1 -/- -/2 -"),
        ("kakuro", "#\t4\\\t3\\/\\3\t\t/\\4\t\t", "3 3/# 4\\ 3\\/\\3 - -/\\4 - -"),
        ("lits", "((^^/((^^", "2 4/1 1 2 2/1 1 2 2"),
        ("lits", "2 4/. . ! !/. . ! !", "2 4/1 1 2 2/1 1 2 2"),
        ("starbattle", "My level,/light blue,red/light blue,red", "2 2/1 2/1 2"),
        ("starbattle", "red blue/pink pink", "2 2/1 2/3 3"),
        ("starbattle", "#ffccaa #00ff00/#ffccaa #00ff00", "2 2/1 2/1 2"),
        ("starbattle", "🟥🟦/🟥🟦", "2 2/1 2/1 2"),
        ("jigsaw", "1.|../..|../--+--/..|../..|..//aa|bb/aa|bb/--+--/cc|dd/cc|dd", None),
    ],
)
def test_as_people_type_them(kind, text, clean):
    clean = clean or "4 4/1 - - -/- - - -/- - - -/- - - -/1 1 2 2/1 1 2 2/3 3 4 4/3 3 4 4"
    assert texts(lines(text), kind) == texts(lines(f"{kind}/{text}")) == [lines(f"{kind}/{clean}")]


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        ("hashi", "hashi/2 2/2 2/- 0", "line 4: 0 is no clue"),
        ("sudoku", "1 0 . 4/. . . ./. . . ./. . . .", "line 1: 0 is no clue"),
        ("sudoku", "1 l . 4/. . . ./. . . ./. . . .", "line 1: 'l' in column 2"),
        ("hidato", "1 0 -1/0 0 0/-1 0 7", "line 1: .*'-1'"),
        ("hidato", "1 _ ./_ _ 5", "line 1: both '_' and '.'"),
        ("hidato", "1,.,/.,.,5", "line 1: both '.' and an empty field"),
        ("nurikabe", "2   1/     /     /3   2", "spaces"),
        ("nurikabe", "2   1/  3  /1 2  ", "spaces"),
        ("akari", " #  #/ 1  0/// #  1/ 2  1", "blank line"),
        ("jigsaw", "1   /  2 /    / 3  /aabb/aabb/ccdd/ccdd", "if spaces stand for cells"),
        ("nonogram", ",,,1,/,,2,1,1/,3,,4,/,1,,,/1,1,,,", "an empty board"),
        (None, "1 1 2 2 3 3 4 4 5 5/1 1 2 2 3 3 4 4 5 105", "line 2: '105'"),
        ("heyawake", "about 0,,0/,,/,2,/,,/1,1,2/1,1,2/1,3,3/1,3,3", "line 1: 'about'"),
        ("sudoku", ",inf,1,2/,1,,/,,,/,3,2,", "line 1: 'inf'"),
        ("killer", "about 3,3,/,,/,,/a,b,b/a,c,c/c,c,c", "line 1: 'about'"),
        (None, "1,,2/,3,/A report,,/,,/1,,2/,3,/1,1,", "line 3: 'report'"),
        (None, "..w./b.../....", "'w'.*no kind is named"),
        (None, "AABB/ACBB/CCDD/CCDD", "in letters, give --kind"),
        ("shikaku", "shikaku/2 2/- -", "line 2: the size line"),
        ("hashi", "2 2/ab cd", "line 2: 'ab'"),
        ("hashi", "width 3/height 3/1.1/...", "line 1: the size line"),
        (None, '{"x":2,"y":3,"cells":[1,1,1,1]}', "4 cells"),
        ("shikaku", "3,3,/2,,/,,4", "line 1: the size line"),
        ("hashi", "2.3./....//3.3./2.2.", "line 3: a blank line"),
        ("hashi", "2,-,3/-,-,-/,,/3,-,3/2,-,2", "line 3: a blank line"),
        ("slitherlink", "3 3 1 - - - 2 - - - 3/3 3 - - - - 2 - - - 3", "whole board"),
        ("kakuro", "*,C4,C3/F3,?,?", "'C4'"),
        ("lits", "1 1 1 1/. 2 2 2/. 2 . .", "line 2: '.'"),
        ("lits", "+-+-+/|   |/+ +-+/| | |/+-+-+", "drawn with walls"),
        ("lits", "int[][] a = {/{1, 1, 2},/{1, 2, 2}};", "source code"),
        ("hitori", "n = 2;/clue = [|1, 2/|2, 1|];", "line 2: .*source code"),
        ("hitori", "2/2/1 2/2 1/. ./. .", "line 1: the size line says 2 by 2"),
        ("hitori", "1 2 3/2 & 1 1/3 1", "like hitori / 4 4 / 3"),
        ("tents", '{"grid": ["..", "..", ".T"], "rowCounts": [0, 0, 1]}', "'rowcounts'"),
        (None, '{"variant": "Diagonal", "grid": ["1.", ".."]}', "'Diagonal' has a rule"),
        (None, '{"type": "firefly", "grid": ["1.", ".."]}', "unknown kind 'firefly'"),
        (None, '{"kind": "mine.py", "grid": ["1.", ".."]}', "a file of code"),
        (None, "0 0 0/0 12 0/0 0 2", "line 2: '12'.*--kind"),
        (None, " 1  2 10/10  1  2/ 2 10  1", "line 1: '10'"),
        ("sudoku", "[puzzle]/1.../..../..../..../[cages]/1122/1122/3344/3344", r"line 6: .*cages"),
    ],
)
def test_a_refusal_names_the_true_cause(kind, text, cause):
    with pytest.raises(InputError, match=cause):
        entries(lines(text), kind)


@pytest.mark.parametrize("between", ["\n\n", "\n# another\n", "\n\nPuzzle 2\n", "\n=====\n"])
@pytest.mark.parametrize("kind", ["hashi", "hitori", "lits", "heyawake", "killer", "tents"])
@pytest.mark.parametrize("heading", [1, 2])
def test_two_boards_are_never_joined(kind, between, heading):
    puzzle = find_family(kind).specimen()
    if heading == 2 and puzzle.width != puzzle.height:
        puzzle = gridwright.generate(kind, size="5x5", seed=1).puzzle
    text = str(puzzle).split("\n", heading)[heading]
    assert texts(text + between + text, kind) == [str(puzzle)] * 2


@pytest.mark.parametrize("board", [",,/w,,b/,,", "---/w-b/---", "Grid 1/   /w b/   "])
def test_the_empty_rows_of_two_boards_stay_with_them(board):
    assert texts(lines(f"{board}//{board}"), "masyu") == [lines("masyu/3 3/- - -/w - b/- - -")] * 2


def test_short_rows_end_in_blanks_and_a_note_says_so():
    (entry,) = entries(lines("  w/ b/b"), "masyu")
    assert str(entry.puzzle) == lines("masyu/3 3/- - w/- b -/b - -")
    assert "differ in length" in entry.remarks[0]


def test_loose_json_leaves_its_strings_alone():
    (entry,) = entries("""{title: "No: 1, ] // None", /* a: 1 */ 'rows': [[1, None,],], # b\n}""")
    assert (entry.title, entry.puzzle.rows) == ("No: 1, ] // None", ("1.",))


@pytest.mark.parametrize("heading", ["Grid 2", "Puzzle:", "PUZZLE", "The next one"])
def test_a_puzzle_after_a_solution_is_read(heading):
    text = f"Grid 1/2.3/.../1.2/Solution/2-3/..H/1-2/{heading}/3.3/.../2.2"
    assert len(entries(lines(text), "hashi")) == 2


def test_every_sudoku_on_a_line_is_read_and_a_full_one_is_the_solution():
    full = "".join(str((3 * r + r // 3 + c) % 9 + 1) for r in range(9) for c in range(9))
    one, other = "." * 40 + full[40:], full[:40] + "." * 41
    assert texts(f"{one} {other}") == texts(one) + texts(other)
    assert texts(f"{one}\n{other}\n" * 600) == (texts(one) + texts(other)) * 600
    for line in (f"{one},{full}", f"{full},{one}"):
        (entry,) = entries(line)
        assert [str(entry.puzzle)] == texts(one)
        assert entry.claimed[0] == tuple(range(1, 10))


@pytest.mark.parametrize(
    "form", ["{} and {}", "{},{},hard", "[{0}]({0})\n{1} # a comment", '["{}", "{}"]']
)
def test_every_link_is_read_once(form):
    links = [f"https://puzz.link/p?nurikabe/2/1/{clue}g" for clue in "12"]
    assert texts(form.format(*links)) == [f"nurikabe\n1 2\n{clue} -" for clue in "12"]


@pytest.mark.parametrize("text", ["3x3:d9d # easy\n3x3:d8d", '["3x3:d9d", "3x3:d8d"]'])
def test_a_list_of_game_ids(text):
    assert texts(text, "mosaic") == [lines(f"mosaic/.../.{clue}./...") for clue in "98"]


def test_json_may_name_its_kind_as_a_type():
    assert texts('{"type": "Hitori", "grid": ["11", "12"]}') == [lines("hitori/2 2/1 1/1 2")]
    assert texts('{"type": "easy", "grid": ["11", "12"]}') == [lines("mosaic/11/12")]


def test_stars_beside_a_grid_count_only_in_star_battle():
    for text in ("Level 1, 2 stars/1 1/2 2", "Two, 2★/1 1/2 2", '{"stars":2,"grid":["11","22"]}'):
        assert texts(lines(text), "starbattle") == [lines("starbattle 2/2 2/1 1/2 2")]
        assert texts(lines(text), "lits") == [lines("lits/2 2/1 1/2 2")]


def test_an_empty_last_row_under_counts_gets_a_note():
    (entry,) = entries(lines(",1,0/1,,T/0,,/,,"), "tents")
    assert entry.puzzle.height == 3
    assert "line 4: the empty last row" in entry.remarks[0]


def test_own_text_names_the_lines_of_a_later_puzzle():
    two = "mosaic/1./..//lits/1 2/1 1///"
    assert len(entries(lines(two))) == 2
    with pytest.raises(InputError, match="line 12: 'q'"):
        entries(lines(f"{two}hashi/1 2/1 q"))


# Rooms in pieces

QUEENS = "starbattle/5 5/1 1 2 2 2/1 3 3 2 2/4 3 3 5 2/4 4 5 5 2/4 4 5 1 1"


def test_a_colour_in_pieces_is_one_room_if_that_makes_a_room_a_row():
    colours = "AABBB/ACCBB/DCCEB/DDEEB/DDEAA"
    for text, kind in (
        (QUEENS, None),
        (colours, "queens"),
        (f"queens/{colours}", None),
        (f"Queens #212/{colours}", None),
        (json.dumps({"kind": "queens", "grid": colours.split("/")}), "starbattle"),
    ):
        assert texts(lines(text), kind) == [lines(QUEENS)]
    reused = entries(lines(colours.replace("E", "Z").replace("D", "B")), "starbattle")
    assert len(reused[0].puzzle.rooms) == 6


def test_a_cage_in_pieces_is_one_if_it_has_one_clue():
    text = lines("killer/4 4/5 5 - -/- - - -/- - - -/- - - -/1 2 3 3/2 1 3 3/4 4 5 5/4 4 5 5")
    assert texts(text) == [text]
    apart = gridwright.parse(text.replace("- - - -", "2 3 - -", 1))
    assert len(apart.rooms) == 7


@pytest.mark.parametrize("kind", ["killer", "heyawake", "starbattle", "lits"])
def test_our_text_holds_any_room_in_pieces(kind):
    board = find_family(kind).blank(4, 4).with_layers(rooms=(0, 1, 1, 0) * 4)
    with warnings.catch_warnings(action="error"):
        assert gridwright.parse(str(board)) == board
    assert len(gridwright.parse(str(board).rpartition("\n")[0]).rooms) == 3


# Files


@pytest.mark.parametrize("packer", [gzip, lzma, bz2])
def test_a_packed_file(tmp_path, packer):
    path, packed = tmp_path / "board", packer.compress(lines(QUEENS).encode())
    path.write_bytes(packed)
    assert str(read_entries(str(path))[0].puzzle) == lines(QUEENS)
    path.write_bytes(packed[:-12])
    with pytest.raises(InputError, match="damaged"):
        read_entries(str(path))


def test_the_limit_on_a_file_holds_once_it_is_unpacked(tmp_path):
    (tmp_path / "large.gz").write_bytes(gzip.compress(b"." * 2**20) * 65)
    with pytest.raises(InputError, match="64 MB"):
        gridwright.read(tmp_path / "large.gz")


@pytest.mark.parametrize("layout", [{}, LAYOUTS["qqwing"]])
def test_what_qqwing_reports_beside_its_puzzles_is_passed_over(layout):
    full = "".join(str((3 * r + r // 3 + c) % 9 + 1) for r in range(9) for c in range(9))
    grid = "".join(digit if at % 3 else "." for at, digit in enumerate(full))
    boards = [
        typed([each[at : at + 9] for at in range(0, 81, 9)], **layout) for each in (grid, full)
    ]
    report = "The solution to the puzzle is unique.\nNumber of Givens: 54\nDifficulty: Easy\n"
    text = "\n\n".join([*boards, report]) * 2 + "2 puzzles generated in 0.004 seconds.\n"
    assert texts(text) == texts(grid) * 2


def test_a_guessed_kind_that_has_no_answer_is_noted_by_the_reader():
    (entry,) = entries(lines(",,,1,1,1/,,5,1,2,4/,3,,,,/1,2,,,,/1,1,,,,"))
    assert "as mosaic this has no answer" in entry.remarks[0]
