"""Rules that are added with +, and the Sudoku of several grids."""

import json
import pickle
import re
from pathlib import Path

import gridwright
import pytest
from gridwright import Entry, InputError
from gridwright.puzzles.added import ADDED, rule_named
from gridwright.puzzles.catalogue import BUILT_IN
from gridwright.puzzles.drawing.text import draw_solution
from gridwright.puzzles.examples import example_for
from gridwright.puzzles.kinds import find_family
from gridwright.puzzles.laws.trial import backend_laws, family_laws, findings
from gridwright.puzzles.printing.style import Style
from gridwright.puzzles.writing import written
from gridwright.solvers.registry import find_backend
from variant_boards import CLUES, board, every_grid

OF_DIGITS = [name for name, home in ADDED.items() if home.startswith("variants")]
OVERLAPPING = [kind for kind in BUILT_IN if find_family(kind).group == "gattai"]
RIVALS = backend_laws([find_backend("sat"), find_backend("cpsat")])


def assert_kept(laws, boards):
    for found in findings(laws, boards, 60):
        assert found.fault is None, f"{found.law}:\n{found.puzzle}\n{found.fault}"
        assert found.held == len(boards), found.law


@pytest.mark.parametrize(("rule", "lines", "test"), CLUES)
def test_a_clue_keeps_just_the_grids_that_its_sentence_does(rule, lines, test):
    puzzle = board(rule, lines)
    wanted = {
        grid for grid in every_grid() if test(lambda rc, g=grid: g[rc // 10 - 1][rc % 10 - 1])
    }
    assert 0 < len(wanted) < len(every_grid())
    assert set(gridwright.solutions(puzzle, "propagation")) == wanted
    assert {grid for grid in every_grid() if not gridwright.fault(puzzle, grid)} == wanted
    assert gridwright.parse(str(puzzle)) == puzzle
    assert draw_solution(puzzle, min(wanted)).isascii()


@pytest.mark.parametrize("rule", [name for name in OF_DIGITS if name != "windoku"])
def test_each_rule_is_generated_and_keeps_the_laws(rule):
    family = find_family(f"{'kenken' if rule == 'givens' else 'sudoku'}+{rule}")
    puzzle = example_for(family, True)
    assert puzzle.kind == family.name and gridwright.check(puzzle).status == "unique"
    assert_kept(family_laws(family, 5) | RIVALS, [puzzle])
    assert gridwright.check(pickle.loads(pickle.dumps(puzzle))).status == "unique"


def without(puzzle, rule):
    family = find_family(puzzle.kind.replace(f"+{rule}", ""))
    blank = family.blank(puzzle.width, puzzle.height)
    return blank.with_layers(**{name: puzzle.layers[name] for name in blank.layers})


@pytest.mark.parametrize(
    ("kind", "grade"),
    [
        *(("sudoku+thermo+antiknight", grade) for grade in ("easy", "medium", "hard", "expert")),
        ("sudoku+arrow+kropki+windoku", "medium"),
        ("jigsaw+cages", "easy"),
        ("skyscrapers+diagonal", "medium"),
        ("kenken+thermo", "medium"),
        ("akari+distinct", "medium"),
    ],
)
def test_a_mix_has_its_grade_and_needs_each_rule(kind, grade):
    puzzle = gridwright.generate(kind, difficulty=grade, seed=0).puzzle
    assert gridwright.check(puzzle, "sat").status == "unique"
    assert gridwright.rate(puzzle).difficulty == grade
    for rule in kind.split("+")[1:]:
        assert gridwright.check(without(puzzle, rule), "sat").status == "multiple", rule
    lines = puzzle.layers.get("+thermo", ())
    cells = [cell for line in lines for cell in line.cells]
    assert len(cells) == len(set(cells)) >= 3 * len(lines)


def test_windoku_loses_no_answer_to_the_houses_that_it_implies():
    puzzle = gridwright.generate("sudoku+windoku", difficulty="easy", seed=0).puzzle
    assert_kept(family_laws(puzzle.family, 5), [puzzle])


def test_a_mix_with_no_grid_is_refused_for_that():
    with pytest.raises(InputError, match="no 9x9 sudoku grid obeys antiknight, windoku and diag"):
        gridwright.generate("sudoku+antiknight+windoku+diagonal", seed=0)


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        ("masyu+thermo", "thermo rule does not fit masyu: its answer has no digits"),
        ("fillomino+arrow", "plain number"),
        ("kenken+disjoint", "no boxes"),
        ("kakuro+sandwich", "needs a square"),
        ("sudoku+givens", "givens already"),
        ("sudoku+thermo+thermo", "thermo already"),
        ("sudoku+nosquare", "does not fit sudoku"),
        ("mosaic+nosquare", "no rule can be added to mosaic"),
        ("sudoku+thermos", "did you mean thermo"),
    ],
)
def test_a_rule_that_does_not_fit_is_refused_with_the_reason(kind, cause):
    with pytest.raises(InputError, match=cause):
        find_family(kind)


@pytest.mark.parametrize(
    ("rule", "lines", "cause"),
    [
        ("thermo", "r1c1 r1c3", "line 8: .*r1c3 is not next to r1c1"),
        ("thermo", "r1c1 r1c2/r4c4 r5c4", "line 9: .*r5c4 is off the 4x4 board"),
        ("thermo", "fast r1c1 r1c2", "'fast' is unknown"),
        ("thermo", "r1c1 r1c2/arrow/r2c1 r2c2", "line 9: .*must say sudoku.thermo.arrow"),
        ("thermo", "r1c1 1,2.5", "is no cell"),
        ("kropki", "r1c1 r1c2", "begin with white"),
        ("kropki", "white r1c1 r2c2", "two cells that touch"),
        ("cages", "3 4 r1c1 r1c2", "4 is a number too many"),
        ("cages", "3 r1c1 r1c1", "there twice"),
        ("sandwich", "r0c1", "number is missing"),
        ("sandwich", "5 r1c1", "just outside"),
        ("quadruple", "5 r1c1 r1c2 r2c1 r2c2", "5 is not one of"),
        ("arrow", "pill 2 r1c1 r1c2", "no cell to add up"),
        ("arrow", "pill r1c2 r1c1 r2c1 r2c2", "as they are read"),
        ("thermo", "r1c1 r1c2/thermos/r2c1 r2c2", "line 9: .*did you mean thermo"),
        ("windoku", "", "9x9"),
        ("greater", "/".join(["r1c1 r1c2"] * 2001), "over the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_clue_is_refused_at_its_line(rule, lines, cause):
    with pytest.raises(InputError, match=cause):
        board(rule, lines)


def test_a_missing_block_is_remarked_on():
    with pytest.warns(UserWarning, match="no block"):
        board("thermo", "")


def test_blocks_as_people_type_them():
    clean = board("thermo", "r1c1 r1c2 r2c3/r4c1 r4c2")
    rows = "Sudoku + Thermo\n" + "....\n" * 4
    for blocks in (
        "\nThermo:\nR1C1, R1C2, R2C3  # the long one\n\nr4c1-r4c2\n",
        "thermo r1c1r1c2r2c3\nthermo: r4c1 -> r4c2",
        "thermo,,,\nr1c1,r1c2,r2c3,\nr4c1,r4c2,,\n,,,",
    ):
        assert gridwright.parse(rows + blocks) == clean
    assert gridwright.parse(str(clean).replace("\n", "  \n")) == clean


def test_the_lines_of_each_rule_look_different():
    lines = [
        name
        for name in OF_DIGITS
        if getattr(rule_named(name), "form", None) and rule_named(name).form.name == "LINE"
    ]
    puzzles = [board(name, "r1c1 r1c2 r2c3") for name in lines]
    pictures = [re.sub("<text.*?</text>", "", puzzle._repr_svg_()) for puzzle in puzzles]
    texts = [draw_solution(puzzle, min(every_grid())).partition("Marks")[0] for puzzle in puzzles]
    assert len(set(pictures)) == len(set(texts)) == len(lines) == 10


def test_a_printed_board_says_that_all_dots_are_given():
    entry = Entry(puzzle=board("kropki", "all black/black r1c1 r1c2"))
    assert b"Every black dot is given." in b"".join(written([entry], "svg", Style()))


def test_the_named_techniques_turn_up():
    wanted = {
        "thermo": "bounds of a thermometer",
        "arrow": "least sum of an arrow",
        "whisper": "no 5 on a whisper",
    }
    for rule, technique in wanted.items():
        puzzle = gridwright.generate(f"sudoku+{rule}", seed=0).puzzle
        assert technique in gridwright.rate(puzzle).figures["techniques"]


def test_distinct_lines_of_a_shading():
    plain, distinct = (
        gridwright.parse(f"{kind}\n2 2\n1\n1\n1\n1") for kind in ("nonogram", "nonogram+distinct")
    )
    assert gridwright.count(plain).count == gridwright.count(distinct).count == 2
    assert (
        gridwright.check(gridwright.parse("nonogram+distinct\n2 2\n2\n0\n1\n1")).status
        == "unsolvable"
    )
    assert_kept(family_laws(distinct.family, 50), [distinct])


@pytest.mark.parametrize("kind", OVERLAPPING)
def test_an_overlapping_sudoku_is_a_sudoku_in_each_grid(kind):
    made = gridwright.generate(kind, difficulty="easy", seed=0)
    assert gridwright.parse(str(made.puzzle)) == made.puzzle
    assert gridwright.check(made.puzzle.family.specimen()).status == "unique"
    corners = made.puzzle.family.bound_rules[0].corners(made.puzzle)
    for r, c in corners:
        rows = (" ".join(map(str, row[c : c + 9])) for row in made.solution[r : r + 9])
        assert gridwright.check(gridwright.parse("\n".join(["sudoku", *rows]))).status == "unique"
    assert sum(row.count(0) for row in made.solution) == str(made.puzzle).count("#")


def test_a_layout_of_ones_own():
    puzzle = gridwright.generate("gattai", grids="r1c1 r4c4", seed=0).puzzle
    assert (puzzle.width, puzzle.height) == (12, 12)
    assert "Grids begin at r1c1 r4c4" in puzzle._repr_svg_()
    assert_kept(family_laws(puzzle.family, 2) | RIVALS, [puzzle])
    for slip, cause in (("r4c5", "row and column 1, 4, 7"), ("r1c4", "take up 9 rows")):
        with pytest.raises(InputError, match=cause):
            gridwright.parse(str(puzzle).replace("r4c4", slip))
    with pytest.raises(InputError, match=r"line 3: \(1, 10\) is in no grid"):
        gridwright.parse(str(puzzle).replace("#", "-", 1))


def test_the_manuals_own_rule(cli):
    page = (Path(__file__).parents[3] / "docs/variants.md").read_text("utf-8")
    Path("alternating.py").write_text(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[-1])
    made = cli("generate", "kenken+alternating.py", "--seed", 1, "--out", "a.txt")
    assert made.returncode == 0, made.stderr
    assert "line 1" in cli("check", "a.txt").stderr
    assert cli("check", "a.txt", "--kind", "kenken+alternating.py").returncode == 0
    assert cli("check", "a.txt", GRIDWRIGHT_RULES="alternating.py").returncode == 0
    cli("play", "a.txt", "--kind", "kenken+alternating.py", "--plain", stdin="put 1 1 1\n")
    assert cli("play", "--resume", "--plain").returncode == 2
    resumed = cli("play", "--resume", "--plain", GRIDWRIGHT_RULES="alternating.py").stdout
    assert "Score: 996" in resumed
    listed = cli("rules", "--json", GRIDWRIGHT_RULES="alternating.py").stdout.splitlines()
    rules = {each["name"]: each for each in map(json.loads, listed)}
    assert [*rules] == [*ADDED, "alternating"] and "kenken" in rules["alternating"]["kinds"]


def test_a_mix_is_played_to_the_end(cli):
    Path("a.txt").write_text(str(example_for(find_family("sudoku+cages+thermo+sandwich"))))
    said = cli("play", "a.txt", "--plain", stdin="hint\nfill\n" * 150).stdout
    assert "thermometer through" in said and "sandwich sum" in said and "Result: won" in said
