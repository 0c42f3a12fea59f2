import json
from itertools import product

import gridwright
import pytest
from boards import CHECKER, numbered
from gridwright import InputError, Mosaic, generate
from gridwright.puzzles.board.board import Site
from gridwright.puzzles.genres.mosaic.deduction import SUPPOSE, Deduction
from plain_rules import forced, plain_grade

GRADES = ["easy", "medium", "hard", "expert"]


def without_each_clue(puzzle):
    return (puzzle.with_changes({Site("clues", cell): None}) for cell in puzzle.clues)


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("size", ["4x4", "5x5", "8x3"])
def test_unique_exactly_graded_and_minimal_by_the_plain_rules(size, grade):
    made = generate("mosaic", size=size, difficulty=grade, seed=size)
    assert list(gridwright.solutions(made.puzzle, "sat")) == [made.solution]
    assert plain_grade(made.puzzle) == gridwright.rate(made.puzzle).difficulty == grade
    for fewer in without_each_clue(made.puzzle):
        if gridwright.check(fewer, "sat").status == "unique":
            assert GRADES.index(plain_grade(fewer)) > GRADES.index(grade)


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("size", ["23x20", "5x70"])
def test_larger_puzzles_are_exactly_graded_and_minimal(size, grade):
    puzzle = generate("mosaic", size=size, difficulty=grade, seed="large").puzzle
    assert gridwright.rate(puzzle).difficulty == grade
    for fewer in list(without_each_clue(puzzle))[::6]:
        assert gridwright.rate(fewer).difficulty in [None, *GRADES[GRADES.index(grade) + 1 :]]


@pytest.mark.parametrize("grade", GRADES)
def test_every_backend_gives_the_same_puzzle(grade):
    names = ["auto", "propagation:overlap=off", "sat", "sat:engine=minisat22", "cpsat", "frontier"]
    made = {
        generate("mosaic", size="7x6", difficulty=grade, seed=3, backend=name) for name in names
    }
    assert len(made) == 1


def test_a_batch_is_the_same_on_any_number_of_jobs_and_each_rebuilds_alone(cli):
    command = ["generate", "mosaic", "--size", "30x30", "--count", 60, "--seed", "é", "--json"]
    lines = cli(*command, "--jobs", 2).stdout.splitlines()
    assert lines == cli(*command, "--jobs", 1).stdout.splitlines()
    assert len(set(lines)) == 60
    last = json.loads(lines[-1])
    assert f"{generate('mosaic', size='30x30', seed=last['seed']).puzzle}\n" == last["puzzle"]


def test_density_sets_how_full_the_picture_is():
    for density, share in (("airy", 0.35), ("balanced", 0.5), ("solid", 0.65), (0.8, 0.8)):
        picture = generate("mosaic", size="40x40", density=density, seed=1).solution
        assert "".join(picture).count("#") / 1600 == pytest.approx(share, abs=0.04)


def test_with_no_seed_one_is_drawn_that_rebuilds_the_puzzle():
    first, second = generate("mosaic"), generate("mosaic")
    assert first.seed != second.seed
    assert generate("mosaic", seed=first.seed) == first
    assert (first.puzzle.width, first.puzzle.height, first.difficulty) == (10, 10, "medium")


def test_a_3x3_has_too_few_expert_puzzles_to_deal():
    subsets = [[i for i in range(9) if shown >> i & 1] for shown in range(512)]
    pictures = [bytes(bits) for bits in product((0, 1), repeat=9)]
    rules = [Deduction(3, picture, lambda: None) for picture in pictures]
    experts = 0
    for clues in subsets:
        sharing = {}
        for each in rules:
            sharing.setdefault(each.marks(clues), []).append(each)
        unique = [one for one, *rest in sharing.values() if not rest]
        experts += sum(one.unsettled(clues, SUPPOSE) > 0 for one in unique)
    assert experts == 32
    assert plain_grade(Mosaic(".4. 454 .4.")) == "expert"
    with pytest.raises(InputError, match="too few"):
        generate("mosaic", size="3x3", difficulty="expert")


@pytest.mark.parametrize(
    "options",
    [
        {"size": "2x9"},
        {"size": "999x999"},
        {"size": "big"},
        {"density": 2},
        {"density": 0},
        {"walls": 1},
    ],
)
def test_what_cannot_be_had_is_refused(options):
    with pytest.raises(InputError):
        generate("mosaic", **options)


@pytest.mark.parametrize("grade", GRADES)
def test_each_step_follows_from_the_clues_that_it_cites(grade):
    for seed in range(4):
        made = generate(
            "mosaic", size="5x5" if grade == "expert" else "7x6", difficulty=grade, seed=seed
        )
        puzzle, known, rules = made.puzzle, {}, set()
        for step in gridwright.explain(puzzle):
            claims = dict.fromkeys(step["black"], 1) | dict.fromkeys(step["white"], 0)
            assert claims and claims.items() <= forced(puzzle, step["clues"], known).items()
            assert len(step["clues"]) == {"single": 1, "overlap": 2}.get(
                step["rule"], len(step["clues"])
            )
            if step["rule"] != "single":
                assert not any(forced(puzzle, [clue], known) for clue in puzzle.clues)
            known |= claims
            rules.add(step["rule"])
        assert len(known) == puzzle.width * puzzle.height
        assert ["single", "overlap", "suppose", "search"][GRADES.index(grade)] in rules


@pytest.mark.parametrize("most", [1, 3, 8])
def test_explain_takes_no_more_overlap_steps_than_were_asked_for(most):
    for seed in range(5):
        steps = gridwright.explain(generate("mosaic", steps=most, seed=seed).puzzle)
        assert 1 <= sum(step["rule"] == "overlap" for step in steps) <= most


def test_rating_figures_and_refusals():
    assert gridwright.rate(Mosaic(["0..3"])).status == "unsolvable"
    ambiguous = gridwright.rate(Mosaic(["1."]))
    assert (ambiguous.difficulty, ambiguous.status) == (None, "multiple")
    assert "row 1, column 1" in ambiguous.reason
    chain = gridwright.rate(Mosaic(["01221"])).figures
    assert chain["narrowest"] == 1
    assert chain["steps"] == {"single": 4, "overlap": 0, "suppose": 0}
    assert gridwright.rate(CHECKER).difficulty == plain_grade(CHECKER)


def drawing(tmp_path, rows):
    (tmp_path / "drawing.txt").write_text("\n".join(rows))
    return tmp_path / "drawing.txt"


HEART = [".##.##.", "#######", "#######", ".#####.", "..###..", "...#..."]


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("rows", [HEART, ["#.#.#.#."] * 8, ["." * 9] * 9, ["#.#.#.", ".#.#.#"] * 3])
def test_the_answer_is_the_picture_but_for_the_cells_named(tmp_path, rows, grade):
    made = generate("mosaic", picture=drawing(tmp_path, rows), difficulty=grade, seed=1)
    cells = product(range(len(rows)), range(len(rows[0])))
    assert [(r, c) for r, c in cells if rows[r][c] != made.solution[r][c]] == list(made.changed)
    assert len(made.changed) <= 8
    assert gridwright.rate(made.puzzle).difficulty == grade
    assert gridwright.solve(made.puzzle).solution == made.solution


def test_a_picture_that_works_is_kept_and_one_that_cannot_be_exact_is_refused(tmp_path):
    kept = generate("mosaic", picture=drawing(tmp_path, HEART), seed=1, exact=True)
    assert kept.solution == tuple(HEART)
    stripes = ["#..#.", "#####", "#####"]
    assert gridwright.check(numbered(stripes, lambda: True)).status == "multiple"
    with pytest.raises(InputError, match="exact"):
        generate("mosaic", picture=drawing(tmp_path, stripes), exact=True)
    assert (
        len(generate("mosaic", picture=drawing(tmp_path, stripes), difficulty="easy").changed) == 1
    )
