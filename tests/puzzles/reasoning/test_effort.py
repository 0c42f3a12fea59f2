"""Effort, and dealing to a range of it. benchmarks/effort.py holds it against people's times."""

import json

import gridwright
import pytest
from families import typed
from gridwright import InputError, OutOfBudget, generate, rate
from gridwright.puzzles.kinds import find_family
from gridwright.puzzles.reasoning import effort
from gridwright.puzzles.reasoning.ladder import LONG_DEPTH, SEARCH_DEPTH, SHORT_DEPTH
from gridwright.puzzles.reasoning.rating import coach_for
from gridwright.puzzles.reasoning.stars import stars_of
from specimens import SMALL_KINDS


def walks_through(puzzle):
    coach = coach_for(puzzle, "auto", None)
    return list(effort.walks(puzzle, coach.answers()[0], coach.run.check))


@pytest.mark.parametrize(
    "family", list(map(find_family, SMALL_KINDS)), ids=lambda family: family.name
)
def test_every_kind_with_a_grade_has_an_effort_whatever_the_backend(family):
    ratings = [rate(family.specimen(), backend) for backend in ("auto", "sat")]
    assert ratings[0].effort == ratings[1].effort
    assert ratings[0].effort > 0 if ratings[0].difficulty else ratings[0].effort is None


def test_the_last_cell_of_a_sudoku_is_seen_in_four_ways():
    puzzle = typed("sudoku", "4 4/- 2 3 4/3 4 1 2/2 1 4 3/4 3 2 1")
    row, box = 6 / 5, 6 / 4
    for (look,) in walks_through(puzzle):
        assert look == (1, pytest.approx(2 * row + box + effort.HIDDEN), 0)


def test_moves_that_wait_on_each_other_are_more_work_than_those_open_at_once():
    chain, apart = (gridwright.Mosaic([row]) for row in ("011111111.", "0..0..0..0"))
    assert all(look.ease < 4 for walk in walks_through(chain) for look in walk)
    assert all(walk[0].ease > 4 for walk in walks_through(apart))
    assert rate(chain).effort > 2 * rate(apart).effort


@pytest.mark.parametrize("kind", ["mosaic", "heyawake", "masyu"])
def test_hard_puzzles_are_more_work_than_easy_ones(kind):
    easy, hard = (
        sum(
            rate(generate(kind, size="6x6", difficulty=grade, seed=n).puzzle).effort
            for n in range(3)
        )
        for grade in ("easy", "hard")
    )
    assert 1.3 * easy < hard


@pytest.mark.parametrize("grade", ["easy", "medium", "hard", "expert"])
def test_a_walk_goes_no_deeper_than_the_grade(grade):
    walks = walks_through(generate("hitori", size="7x7", difficulty=grade, seed=1).puzzle)
    depths = {"medium": SHORT_DEPTH, "hard": LONG_DEPTH, "expert": SEARCH_DEPTH}
    deepest = {max(effort.FAR_DEPTH, *(look.depth for look in walk)) for walk in walks}
    assert deepest == {depths.get(grade, effort.FAR_DEPTH)}


def test_the_command(cli):
    puzzle = generate("sudoku", difficulty="easy", seed="tea").puzzle
    assert json.loads(cli("rate", "-", "--json", stdin=str(puzzle)).stdout)["effort"] == 227
    assert "\n  effort: 227\n" in cli("rate", "-", stdin=str(puzzle)).stdout
    assert json.loads(cli("rate", "-", "--json", stdin="1.").stdout)["effort"] is None


def test_the_grade_outlasts_a_timeout_in_the_effort(monkeypatch):
    def out_of_time(*_):
        raise OutOfBudget

    monkeypatch.setattr(effort, "effort_of", out_of_time)
    rating = rate(gridwright.Mosaic(["0."]))
    assert (rating.difficulty, rating.effort) == ("easy", None)


@pytest.mark.parametrize(
    ("kind", "low", "high"), [("akari", 60, 110), ("mosaic", 600, 1200), ("paint", 300, 400)]
)
def test_a_puzzle_is_dealt_to_a_range(kind, low, high):
    made, again = (generate(kind, size="6x6", effort=(low, high), seed="tea") for _ in range(2))
    rating = rate(made.puzzle)
    assert low <= rating.effort == made.effort <= high and rating.difficulty == made.difficulty
    assert made == again == generate(kind, seed="tea", **dict(made.options))


def test_a_grade_holds_beside_a_range(cli):
    flags = "akari --size 7x7 --difficulty hard --effort 1500-4000 --seed tea --json".split()
    rating = rate(gridwright.parse(json.loads(cli("generate", *flags).stdout)["puzzle"]))
    assert rating.difficulty == "hard" and 1500 <= rating.effort <= 4000


def test_a_range_out_of_reach_is_refused_with_what_was_seen():
    with pytest.raises(InputError, match=r"effort of 1 to 2 turned up: \d+ had from \d+ to \d+"):
        generate("akari", size="6x6", effort="1-2", seed=1)


def test_stars_rise_with_effort_for_the_size_and_only_a_proviso_keeps_the_scale():
    small, large = (find_family("masyu").blank(side, side) for side in (10, 20))
    stars = [stars_of(small, 2**n) for n in range(4, 20)]
    assert stars == sorted(stars) and (stars[0], stars[-1]) == (1, 5)
    assert sum(stars_of(large, 2**n) for n in range(4, 20)) < sum(stars)
    assert rate(find_family("hitori+nonempty").specimen()).stars in range(1, 6)
    assert stars_of(find_family("sudoku+thermo").blank(9, 9), 1000) is None
    assert rate(find_family("tilt").specimen()).stars is None
