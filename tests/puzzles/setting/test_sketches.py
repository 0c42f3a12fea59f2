"""The one generator, on each genre that gives it a sketch."""

import json
from hashlib import sha256
from pathlib import Path

import gridwright
import pytest
from families import SKETCHED
from gridwright import generate
from gridwright.puzzles.kinds import find_family
from gridwright.puzzles.reasoning.rating import coach_for
from gridwright.puzzles.setting.drawings.icons import SUBJECTS, coverage

# For each kind and grade: a size, a seed that is quick to deal, and the digest of its puzzle.
PINNED = Path(__file__).parents[2] / "stored" / "sketched-seeds.json"


def digest(puzzle):
    return sha256(str(puzzle).encode()).hexdigest()[:12]


@pytest.mark.parametrize(
    ("kind", "grade"), [(kind, grade) for kind in SKETCHED for grade in find_family(kind).grades]
)
def test_one_answer_exactly_the_grade_and_the_same_as_ever(kind, grade):
    size, seed, pinned = json.loads(PINNED.read_text())[kind][grade]
    made = generate(kind, size=size, difficulty=grade, seed=seed)
    puzzle = gridwright.parse(str(made.puzzle))
    assert list(gridwright.solutions(puzzle, "sat")) == [made.solution]
    assert coach_for(puzzle, "auto", None).verdict().word == made.difficulty == grade
    assert digest(puzzle) == pinned


@pytest.mark.parametrize("kind", ["sudoku", "masyu", "nurikabe"])
def test_no_backend_changes_a_seeds_puzzle(kind):
    assert len({generate(kind, size="6x6", seed=2, backend=name) for name in ("auto", "sat")}) == 1


@pytest.mark.parametrize("kind", ["sudoku", "slitherlink", "kuromasu"])
def test_clues_have_the_symmetry_of_print_unless_another_is_asked_for(kind):
    def symmetries(asked):
        cells = generate(kind, size="9x9", difficulty="easy", symmetry=asked, seed=1).puzzle.clues
        return [
            {(top + way * r, 8 - c) for r, c in cells} == {*cells} for top, way in [(8, -1), (0, 1)]
        ]

    assert symmetries(None) == symmetries("rotate") == [True, False]
    assert (symmetries("mirror"), symmetries("none")) == ([False, True], [False, False])


def test_no_symmetry_can_be_asked_of_a_kind_that_has_none_anyway():
    assert generate("mosaic", symmetry="none", seed=1) == generate("mosaic", seed=1)


def test_a_nonogram_is_its_picture_but_for_the_cells_that_it_lists():
    rows = ["#.....", ".#....", "...###", "...###", "...##."]
    Path("picture.txt").write_text("\n".join(rows))
    made = generate("nonogram", picture="picture.txt", seed=1)
    assert list(gridwright.solutions(made.puzzle, "sat")) == [made.solution]
    differing = {(r, c) for r, c in made.puzzle.cells if made.solution[r][c] != rows[r][c]}
    assert differing and differing == set(made.changed)
    with pytest.raises(gridwright.InputError, match="--exact"):
        generate("nonogram", picture="picture.txt", seed=1, exact=True)


def test_two_stars():
    made = generate("starbattle", size="10x10", stars=2, difficulty="hard", seed=1)
    assert {row.count("#") for row in made.solution} == {2}
    assert list(gridwright.solutions(made.puzzle, "sat")) == [made.solution]


def test_a_killers_cages_are_symmetric_unless_that_is_declined():
    def is_symmetric(**options):
        cages = set(generate("killer", seed=1, **options).puzzle.rooms)
        return cages == {tuple((8 - r, 8 - c) for r, c in reversed(cage)) for cage in cages}

    assert is_symmetric() and not is_symmetric(symmetry="none")


def test_a_nonogram_with_no_picture_is_an_icon():
    shaded = [
        mark == "#" for mark in "".join(generate("nonogram", difficulty="easy", seed=1).solution)
    ]
    icons = (coverage(subject, 15, 15, margin / 2) for subject in SUBJECTS for margin in range(4))
    misses = (
        sum((n > 0.5) != cell for n, cell in zip(icon, shaded, strict=True)) for icon in icons
    )
    assert min(misses) < 15 and 40 < sum(shaded) < 200
