"""Tactics, grades and `needs`. Sudoku's grades are held against a plain solver, written apart."""

from itertools import combinations, product

import gridwright
import pytest
from families import SKETCHED, typed
from gridwright import Family, InputError, Run, generate, rate
from gridwright.parts import Finding, Tactic
from gridwright.puzzles.kinds import find_family
from gridwright.puzzles.laws.steps import tactics_hold
from gridwright.puzzles.reasoning.ladder import techniques_of

NEVER_SUPPOSE = (
    "sudoku jigsaw killer kenken kakuro skyscrapers nonogram slitherlink masyu nurikabe "
    "starbattle hashi akari tents"
).split()
ROWS = [{(r, c) for c in range(9)} for r in range(9)]
COLUMNS = [{(r, c) for r in range(9)} for c in range(9)]
BOXES = [{(r + y, c + x) for y in range(3) for x in range(3)} for r in (0, 3, 6) for c in (0, 3, 6)]


def plainly_solved(puzzle, largest_set, crossings=False, fish=0):
    """With naked and hidden sets up to a size; perhaps pointing and claiming, and fish."""
    left = {(at, n) for at in puzzle.cells for n in range(1, 10) if puzzle.clues.get(at, n) == n}

    def places(house, n):
        return {at for at in house if (at, n) in left}

    def cover(sets, most):
        for size in range(1, most + 1):
            for keys in combinations([key for key in sets if len(sets[key]) <= size], size):
                if len(union := set().union(*map(sets.get, keys))) == size:
                    yield set(keys), union

    before = None
    while before != (before := len(left)):
        for house in ROWS + COLUMNS + BOXES:
            numbers = {at: {n for n in range(1, 10) if (at, n) in left} for at in house}
            for cells, some in cover(numbers, largest_set):
                left -= set(product(house - cells, some))
            for some, cells in cover({n: places(house, n) for n in range(1, 10)}, largest_set):
                left -= set(product(cells, set(range(1, 10)) - some))
        for line, box, n in product(ROWS + COLUMNS, BOXES, range(1, 10)) if crossings else ():
            for one, other in ((line, box), (box, line)) if line & box else ():
                left -= {(at, n) for at in other - one} if places(one, n) <= other else set()
        for axis, n in product((0, 1), range(1, 10)):
            lines = enumerate((ROWS, COLUMNS)[axis])
            spots = {k: {at[1 - axis] for at in places(line, n)} for k, line in lines}
            for bases, covers in cover(spots, fish):
                cells = (at for at in puzzle.cells if at[1 - axis] in covers)
                left -= {(at, n) for at in cells if at[axis] not in bases}
    return len(left) == 81


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
def test_a_sudokus_grade_is_that_of_a_plain_solver(grade, seed):
    puzzle = generate("sudoku", difficulty=grade, seed=seed).puzzle
    assert plainly_solved(puzzle, 1) == (grade == "easy")
    assert plainly_solved(puzzle, 3, crossings=True) == (grade != "hard")
    assert not any(step["supposes"] for step in gridwright.explain(puzzle))


def test_a_puzzle_that_needs_an_x_wing(cli):
    puzzle = gridwright.parse(cli("generate", "sudoku", "--needs", "X-WING", "--seed", 1).stdout)
    assert not plainly_solved(puzzle, 4, crossings=True)
    assert plainly_solved(puzzle, 4, crossings=True, fish=2)
    assert rate(puzzle).figures["techniques"][-1] == "X-wing"
    assert "X-wing. " in cli("explain", "-", stdin=str(puzzle)).stdout


@pytest.mark.parametrize(
    ("kind", "technique"),
    [
        ("sudoku", "naked single"),
        ("sudoku", "XY-wing"),
        ("sudoku", "XYZ-wing"),
        ("jigsaw", "X-chain"),
        ("killer", "innies and outies"),
        ("kakuro", "crossing runs"),
        ("starbattle", "rooms within lines"),
        ("hashi", "no isolation"),
        ("masyu", "three white pearls"),
        ("mosaic", "overlap of two clues"),
    ],
)
def test_a_technique_can_be_asked_for(kind, technique):
    made = generate(kind, needs=technique.lower(), seed=1)
    assert technique in {step["technique"] for step in gridwright.explain(made.puzzle)}
    assert made == generate(kind, seed=1, **dict(made.options))


@pytest.mark.parametrize(
    ("kind", "options", "cause"),
    [
        ("sudoku", {"needs": "luck"}, "no technique 'luck'; choose from .*pointing"),
        ("sudoku", {"needs": "x-wing", "difficulty": "easy"}, "hard at least"),
        ("sudoku", {"needs": "pointing", "effort": "1-2"}, "do not go together"),
        ("tilt", {"needs": "pointing"}, "not graded by techniques"),
    ],
)
def test_a_technique_that_cannot_be_had_is_refused(kind, options, cause):
    with pytest.raises(InputError, match=cause):
        generate(kind, **options)


@pytest.mark.parametrize("grade", ["easy", "medium"])
@pytest.mark.parametrize("kind", NEVER_SUPPOSE)
def test_easy_and_medium_never_suppose_and_their_tactics_hold(kind, grade):
    made = generate(kind, size=SKETCHED[kind], difficulty=grade, seed="direct")
    assert not any(step["supposes"] for step in gridwright.explain(made.puzzle))
    assert set(rate(made.puzzle).figures["techniques"]) <= set(techniques_of(made.puzzle.family))
    assert tactics_hold(made.puzzle, {made.solution}, Run()) is None


def test_a_kakuro_begins_with_a_digit_where_two_runs_cross():
    first = next(gridwright.explain(typed("kakuro", r"3 3/# 4\ 6\/\3 - -/\7 - -")))
    assert (first["technique"], first["placed"]) == ("crossing runs", ((1, 1, 1),))


def test_a_step_of_a_nonogram_names_its_run():
    first = next(gridwright.explain(typed("nonogram", "1 5/1/1/1/1/0/4")))
    assert first["text"].startswith("In row 1 (4), the 4 lies within cells 1 to 5; so (1, 2)")


class Hasty(Tactic):
    """It takes the first open variable to hold."""

    name = "haste"

    def findings(self):
        for variable in self.scene.undecided(range(1, len(self.scene.values)))[:1]:
            yield Finding((), (variable,), "why not; so")


def test_the_law_catches_an_outside_tactic_that_does_not_follow():
    akari = find_family("akari")
    rule = type(akari.bound_rules[2])("No lamp stands in a black cell.")
    rule.tactics = (Hasty,)
    hasty = Family.remade(akari, "hasty", (*akari.rules[:2], rule, akari.rules[3]))
    puzzle = hasty.blank(2, 2)
    assert "haste" in tactics_hold(puzzle, set(gridwright.solutions(puzzle)), Run())
