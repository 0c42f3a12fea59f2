"""Each step is proved, by PySAT, from the rules that it cites and the steps before it."""

import json
import re
from collections import defaultdict

import gridwright
import pytest
from boards import CHECKER
from families import SKETCHED, typed
from gridwright import Run, generate
from gridwright.puzzles.kinds import find_family
from gridwright.puzzles.laws.fields import OPPOSITES, false_fields
from gridwright.puzzles.laws.steps import steps_follow
from gridwright.puzzles.reasoning.deducing import taught_model
from gridwright.puzzles.reasoning.diagnosis import why_unsolvable
from gridwright.puzzles.reasoning.rating import coach_for
from gridwright.solvers.registry import find_backend
from latin import SQUARES
from pypdf import PdfReader

GRADES = ["easy", "medium", "hard", "expert"]
# For experts, which can be slow to deal.
QUICK_SEEDS = {"hitori": 1, "heyawake": 1, "lits": 5, "stitches": 6, "paint": 4, "knight": 3}
SAT = find_backend("sat")


def proved_steps(puzzle):
    assert steps_follow(puzzle, set(gridwright.solutions(puzzle, "sat")), Run()) is None
    coach = coach_for(puzzle, "auto", None)
    return list(coach.deductions(coach.answers()))


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("kind", ["hitori", "heyawake", "lits", "stitches", "paint", "knight"])
def test_one_answer_exactly_the_grade_and_steps_that_follow(kind, grade):
    options = (
        {"unique": True, "logic": grade} if kind in ("paint", "knight") else {"difficulty": grade}
    )
    made = generate(kind, size="7x7", seed=QUICK_SEEDS[kind] if grade == "expert" else 1, **options)
    assert list(gridwright.solutions(made.puzzle, "sat")) == [made.solution]
    rating = gridwright.rate(gridwright.parse(str(made.puzzle)))
    assert rating.figures.get("logic", rating.difficulty) == grade
    steps = proved_steps(made.puzzle)
    assert max(step.rung.grade for step in steps) == GRADES.index(grade)


@pytest.mark.parametrize("kind", SKETCHED)
def test_the_steps_of_a_generated_puzzle_follow(kind):
    puzzle = generate(kind, size=SKETCHED[kind], seed="steps").puzzle
    assert {step.rule for step in proved_steps(puzzle)} <= {"single", "short"}


@pytest.mark.parametrize("kind", ["hitori", "heyawake", "lits", "stitches"])
def test_a_beginners_techniques_follow_from_the_rules(kind):
    for seed in range(4):
        puzzle = generate(kind, size="6x6", difficulty="easy", seed=seed).puzzle
        assert len(list(SAT.assignments(taught_model(puzzle, lambda: None), Run()))) == 1


def steps_of(kind, **options):
    return list(gridwright.explain(generate(kind, seed="words", **options).puzzle))


def test_a_large_group_is_explained_with_no_helper():
    puzzle = typed("fillomino", "1 12/1 - - - - - - - - - - 1")
    answer = ((1, *[10] * 10, 1),)
    coach = coach_for(puzzle, "auto", None)
    true = puzzle.family.variables_in(puzzle, answer)
    # The sixth cell is taken to be in a large group.
    steps = [coach.fields(step) for step in coach.deductions([true], [10 * 5 + 10])]
    assert {key for step in steps for key in step} == {
        *("rule", "technique", "supposes", "clues", "text"),
        *("placed", "excluded", "large"),
    }
    assert min(number for step in steps for _, _, number in step["excluded"]) == 1
    assert len({cell for step in steps for cell in step["large"]}) == 9
    assert not any(item for step in steps for item in false_fields(puzzle, step, answer))


@pytest.mark.parametrize("kind", [*SKETCHED, "mosaic", "paint"])
def test_the_law_of_fields_sees_a_field_that_is_turned_round(kind):
    puzzle = find_family(kind).specimen()
    coach, turned = coach_for(puzzle, "auto", None), set()
    answer = coach.first_solutions[0]
    for step in map(coach.fields, coach.deductions(coach.answers())):
        assert not list(false_fields(puzzle, step, answer))
        for yes, no in OPPOSITES.items():
            if items := step.get(yes, ()) + step.get(no, ()):
                wrong = step | {yes: step[no], no: step[yes]}
                assert len(list(false_fields(puzzle, wrong, answer))) == len(items)
                turned.add(yes)
    assert turned


@pytest.mark.parametrize("field", [{"excluded": [(0, 0, -1)]}, {"dropped": [((0, 0), (0, 1))]}])
def test_the_law_of_fields_sees_a_helper(field):
    puzzle = find_family("fillomino").specimen()
    assert list(false_fields(puzzle, {"clues": (), **field}, gridwright.solve(puzzle).solution))


@pytest.mark.parametrize("family", [family for family, _, _ in SQUARES])
def test_the_steps_of_symbols_blanks_and_zero_follow(family):
    assert proved_steps(family.specimen())


def test_a_shikaku_step_walls_its_rectangle_in():
    puzzle = typed("shikaku", "3 4/6 - - -/- - - -/- - - 6")
    assert gridwright.check(puzzle).status == "unique"
    first, _ = gridwright.explain(puzzle)
    assert "holds all from (1, 3) to (3, 4). Then walls go round" in first["text"]
    assert first["taken"] == tuple(((r, 1), (r, 2)) for r in range(3))


def test_the_numbers_said_to_be_left_are_those_not_ruled_out():
    left, said = defaultdict(lambda: set(range(1, 6))), 0
    for step in steps_of("kenken", size=(5, 5), difficulty="easy"):
        pattern = r"\((\d), (\d)\) can only be ([\d, or]+\d)"
        for r, c, number in step["excluded"]:
            left[r, c].discard(number)
        for r, c, numbers in re.findall(pattern, step["text"]) if not step["placed"] else ():
            numbers, said = set(map(int, re.findall(r"\d", numbers))), said + 1
            assert numbers == left[int(r) - 1, int(c) - 1], step["text"]
    assert said


def test_the_bridges_said_are_those_of_the_answer():
    made, said = generate("hashi", difficulty="easy", seed="words"), set()
    allowed = {"no bridge": [0], "one bridge at most": [0, 1], "just one bridge": [1]}
    allowed |= {"a bridge": [1, 2], "two bridges": [2]}
    pattern = rf"\((\d+), (\d+)\)-\((\d+), \d+\) ha(?:s|ve) ({'|'.join(allowed)})"
    for step in gridwright.explain(made.puzzle):
        for r, c, far_row, words in re.findall(pattern, step["text"]):
            ways = made.solution[int(r) - 1][int(c) - 1]
            assert ways.count("e" if far_row == r else "s") in allowed[words], step["text"]
            said.add(words)
    assert len(said) > 3


def test_the_checker_board_needs_four_clues_and_a_sum():
    first = next(gridwright.explain(CHECKER))
    assert len(first["clues"]) == 4 and "5 + 5 - 4 - 4 = 2" in first["text"]


def test_expert_steps_cite_few_clues():
    puzzles = (generate("mosaic", difficulty="expert", seed=seed).puzzle for seed in range(6))
    steps = (step for puzzle in puzzles for step in gridwright.explain(puzzle))
    sizes = sorted(len(step["clues"]) for step in steps if step["rule"] == "search")
    assert sizes[len(sizes) // 2] <= 5


def test_an_ambiguous_puzzle_is_explained_as_far_as_logic_goes(cli):
    run = cli("explain", "-", "--json", stdin="0...1.")
    said = json.loads(run.stdout)
    assert (run.returncode, said["status"]) == (1, "multiple")
    assert [step["white"] for step in said["steps"]] == [[[0, 0], [0, 1]]]
    proved_steps(typed("heyawake", "3 3/1 - -/- - -/- - -/1 2 2/2 2 2/2 2 2"))


def test_a_unique_path_board_is_explained_by_edges(cli):
    board = generate("paint", size="7x7", unique=True, logic="medium", seed=1).puzzle
    printed = cli("explain", "-", stdin=str(board)).stdout
    assert "on the route" in printed and "search" not in printed


def test_a_lesson_has_every_step(cli):
    puzzle = generate("hitori", size="5x5", seed=1).puzzle
    assert cli("explain", "-", "--out", "lesson.pdf", stdin=str(puzzle)).returncode == 0
    text = "".join("".join(page.extract_text().split()) for page in PdfReader("lesson.pdf").pages)
    for step in gridwright.explain(puzzle):
        assert "".join(step["text"].split()) in text


@pytest.mark.parametrize(
    ("kind", "board", "reason"),
    [
        ("hitori", "2 2/1 1/1 1", "at most one of the 1s"),
        ("heyawake", "1 2/2 -/1 1", "the room at (1, 1) has 2 shaded cells"),
        ("lits", "1 8/1 1 1 1 2 2 2 2", "not in pieces of one shape"),
        ("stitches", "1 2/0 -/-/1 2", "column 1 has 0 holes"),
        ("cycle", "p edge 3 2/e 1 2/e 2 3", "vertex 1"),
    ],
)
def test_no_solution_has_its_reason(cli, kind, board, reason):
    run = cli("solve", "-", stdin=str(typed(kind, board)))
    assert run.returncode == 1 and reason in run.stdout and "was read as" in run.stderr


def sudoku_of(givens):
    rows = (" ".join(str(givens.get((r, c), "-")) for c in range(9)) for r in range(9))
    return typed("sudoku", "/".join(["9 9", *rows]))


@pytest.mark.parametrize("seed", range(4))
def test_a_wrong_given_is_among_the_clues_that_are_named(seed):
    made = generate("sudoku", difficulty="hard", seed=seed)
    givens = dict(made.puzzle.clues)
    cell = next(cell for cell in made.puzzle.cells if cell not in givens)
    seen = {n for (r, c), n in givens.items() if r == cell[0] or c == cell[1] or r < 3 > c}
    givens[cell] = min(set(range(1, 10)) - seen - {made.solution[cell[0]][cell[1]]}, default=1)
    reason = why_unsolvable(sudoku_of(givens))
    clash = reason.partition(". ")[0].partition(": ")[2].split("; ")
    told = [re.fullmatch(r"\((\d), (\d)\) is given as (\d)", clue) for clue in clash]
    named = {(int(each[1]) - 1, int(each[2]) - 1): int(each[3]) for each in told if each}
    assert cell in named and named.items() <= givens.items()
    assert all(told) or len(named) == len(clash) - 1 <= 4
    assert gridwright.solve(sudoku_of(named), "sat").status == "unsolvable"
    for spared in named:
        assert gridwright.solve(sudoku_of({**named, spared: "-"}), "sat").solution


def test_the_clue_that_is_in_every_clash_is_pointed_out():
    made = generate("mosaic", size="6x6", seed=1)
    sums = made.puzzle.family.bound_rules[0].clues(made.puzzle, made.solution)
    sums[2, 2] += 1 if sums[2, 2] < 5 else -1
    reason = why_unsolvable(made.puzzle.with_clues(sums))
    assert f"the {sums[2, 2]} at row 3, column 3" in reason.partition("can be met without")[2]
