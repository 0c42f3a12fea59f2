"""What a setter does with a draft: survey it, mend it and thin it, or begin from a pattern."""

import json
from pathlib import Path
from random import Random

import gridwright
import pytest
from families import typed
from gridwright import InputError, generate, mend, survey, thin
from gridwright.puzzles.kinds import find_family
from gridwright.puzzles.setting import census
from gridwright.puzzles.setting.findings import board_lines
from gridwright.puzzles.setting.thinning import every_clue, spare_sites

KINDS = "mosaic sudoku skyscrapers hashi akari yajilin fillomino tapa slant abc lits paint cycle"
STARS = "5 5/1 1 2 2 2/1 1 2 2 2/3 3 3 4 4/3 3 5 4 4/5 5 5 5 4"


def answers(puzzle):
    return set(gridwright.solutions(puzzle, "sat"))


def without(puzzle, sites):
    return puzzle.with_changes({site: spare_sites(puzzle)[site] for site in sites})


def drafts(kind):
    yield (puzzle := find_family(kind).specimen())
    if hasattr(puzzle, "layers") and (sites := list(spare_sites(puzzle))):
        yield without(puzzle, Random(1).sample(sites, 1))
        yield puzzle.with_changes(every_clue(puzzle, gridwright.solve(puzzle).solution))


def is_turned(puzzle):
    return {(puzzle.height - 1 - r, puzzle.width - 1 - c) for r, c in puzzle.clues} == {
        *puzzle.clues
    }


@pytest.mark.parametrize("most_listed", [200, 1])
@pytest.mark.parametrize("kind", KINDS.split())
def test_a_survey_says_what_the_list_of_all_answers_does(kind, most_listed, monkeypatch):
    monkeypatch.setattr(census, "MOST_LISTED", most_listed)
    for draft in drafts(kind):
        found, every = survey(draft), answers(draft)
        true = [draft.family.variables_in(draft, answer) for answer in every]
        assert found.count == (len(every) if len(every) <= most_listed else None)
        assert {v for v in found.shared if v > 0} == set.intersection(*true)
        assert set(found.open_variables) == set.union(*true) - set.intersection(*true)
        assert bool(board_lines(found)) == (kind != "cycle")
        sites = spare_sites(draft) if hasattr(draft, "layers") else ()
        spare = {site.place for site in sites if answers(without(draft, [site])) == every}
        is_told = not any("could go" in words for words in found.unsettled)
        assert set(found.spare) == spare if is_told else set(found.spare) <= spare


def test_candidates_are_true_and_each_addition_has_its_grade(cli):
    draft = typed("sudoku", "4 4/1 2 - -/3 4 - -/- - 4 -/- - - -")
    found, every = json.loads(cli("survey", "-", "--json", stdin=str(draft)).stdout), answers(draft)
    assert (found["status"], found["count"], found["unsettled"]) == ("multiple", len(every), [])
    assert found["candidates"] == [
        [sorted({answer[r][c] for answer in every}) for c in range(4)] for r in range(4)
    ]
    assert found["additions"] and [2, 2, 4] in found["fixed"]["placed"]
    for each in found["additions"]:
        mended = draft.with_clues(draft.clues | {tuple(each["place"]): int(each["clue"])})
        assert gridwright.rate(mended, "sat").difficulty == each["difficulty"]


def test_a_line_that_says_nothing_new_could_go():
    draft = gridwright.parse(
        "sudoku+thermo\n4 4\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 -\nthermo\nr1c1 r1c2"
    )
    assert ((0, 0), (0, 1)) in survey(draft).spare


def test_a_survey_names_a_clash_and_what_the_time_left_open(cli):
    clash = cli("survey", "-", stdin="sudoku\n4 4\n1 - - 1\n" + "- - - -\n" * 3)
    assert clash.returncode == 1 and "1*" in clash.stdout and "No answer: these" in clash.stdout
    late = survey(find_family("sudoku").specimen(), timeout=1e-9)
    assert late.status == "unknown" and "how many answers it has" in late.unsettled


@pytest.mark.parametrize("kind", ["sudoku", "mosaic", "slitherlink"])
def test_mend_and_thin_keep_a_symmetry(kind):
    size = "9x9" if kind == "sudoku" else "6x6"
    made = generate(kind, size=size, difficulty="easy", symmetry="rotate", seed=1).puzzle
    thinned = thin(made, difficulty="expert").puzzle
    sites = sorted(spare_sites(thinned))
    mended = mend(draft := without(thinned, [sites[0], sites[-1]]), timeout=3).puzzle
    assert is_turned(thinned) and is_turned(mended) and len(answers(mended)) == 1
    assert len(draft.clues) < len(mended.clues) <= len(thinned.clues) <= len(made.clues)
    assert not is_turned(thin(made, difficulty="expert", symmetry="none").puzzle)


def test_a_full_board_has_no_symmetry_to_keep_but_takes_one():
    full = gridwright.parse("sudoku\n4 4\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1")
    assert thin(full).puzzle == thin(full, symmetry="none").puzzle
    assert is_turned(thin(full, symmetry="rotate").puzzle)
    assert is_turned(mend(thin(full).puzzle, symmetry="rotate").puzzle)


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("starbattle", STARS),
        ("hitori", "3 3/1 1 2/2 3 1/3 2 3"),
        ("nonogram", "2 2/1/1/1/1"),
        ("shikaku", "2 2/2 -/- 2"),
    ],
)
def test_with_no_clue_to_add_mend_changes_little(kind, text):
    draft = typed(kind, text)
    mended = mend(draft)
    assert len(answers(draft)) > len(answers(mended.puzzle)) == 1
    assert mended.is_changed and len(mended.cells) <= 3
    assert gridwright.parse(str(mended.puzzle)) == mended.puzzle
    assert len(mended.puzzle.rooms) == len(draft.rooms)


@pytest.mark.parametrize("kind", ["sudoku", "mosaic", "slitherlink", "kuromasu"])
def test_a_pattern_has_just_its_clues(kind):
    rows = ["x..x.x", ".xx..x", "x...x.", ".x...x", "x..xx.", "x.x..x"]
    Path("pattern.txt").write_text("\n".join(rows))
    made = generate(kind, pattern="pattern.txt", seed=1)
    wanted = {(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "x"}
    assert set(made.puzzle.clues) == wanted and "?" not in str(made.puzzle)
    assert gridwright.rate(made.puzzle, "sat").difficulty == made.difficulty
    assert generate(kind, pattern="pattern.txt", seed=1, backend="sat").puzzle == made.puzzle


def test_a_pattern_that_cannot_be_is_refused():
    Path("one.txt").write_text("x...\n....\n....\n....")
    with pytest.raises(InputError, match="which shikaku lacks"):
        generate("shikaku", pattern="one.txt")
    with pytest.raises(InputError, match="the pattern is 4x4"):
        generate("sudoku", pattern="one.txt", size="9x9")


def test_mend_gives_each_cage_that_it_changes_one_true_clue():
    draft = typed("kenken", "3 3/6+ - -/6* - -/6+ - -/1 1 1/2 2 2/3 3 3")
    mended = mend(draft)
    assert len(answers(mended.puzzle)) == 1
    assert all(
        sum(cell in mended.puzzle.clues for cell in cage) == 1 for cage in mended.puzzle.rooms
    )
    altered = {
        cell for cell in draft.cells if draft.clues.get(cell) != mended.puzzle.clues.get(cell)
    }
    assert altered <= set(mended.cells)


def test_a_draft_that_has_its_grade_already_is_not_changed():
    puzzle = find_family("starbattle").specimen()
    assert mend(puzzle, difficulty="expert").puzzle == puzzle
