"""Genres that are only lists of rules, with the drawings that are chosen for them."""

import json
from pathlib import Path
from runpy import run_path

import gridwright
import pytest
from families import SKETCHED
from gridwright import Family, InputError, parts
from gridwright.puzzles.basics.chance import Chance
from gridwright.puzzles.formats.reading import parse_entries
from gridwright.puzzles.kinds import find_family
from gridwright.puzzles.setting.makers import maker_of
from gridwright.puzzles.setting.making import parse_size
from gridwright.solvers.registry import find_backend
from gridwright.solvers.run import Run

FILES = {path.stem: path for path in sorted(Path(__file__).parents[2].glob("support/outside/*.py"))}


def outside(kind, **changes):
    """It is not registered, so no other test meets it."""
    classes = run_path(str(FILES[kind])).values()
    (own,) = (each for each in classes if getattr(each, "example", None))
    return type(own.__name__, (own,), changes)()


def made(family, size, grade="medium", seed="0", backend="auto"):
    maker = maker_of(family)
    request = maker.request(size and parse_size(size), grade)
    return maker.make(request, seed, Chance(seed, "test"), find_backend(backend), Run())


def assert_sound(entry, grade):
    (back,) = parse_entries(str(entry.puzzle), "its text", entry.puzzle.family)
    assert back.puzzle == entry.puzzle
    assert list(gridwright.solutions(back.puzzle, "sat")) == [entry.solution]
    assert gridwright.rate(entry.puzzle).difficulty == grade


@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
@pytest.mark.parametrize("kind", FILES)
def test_every_seed_gives_one_answer_and_the_grade(kind, grade):
    family = outside(kind)
    assert family.sketch is None and len(FILES[kind].read_text().splitlines()) <= 30
    for seed in "02":
        assert_sound(made(family, None if "killer" in kind else "6x6", grade, seed), grade)


@pytest.mark.parametrize("kind", FILES)
def test_no_backend_changes_a_seeds_puzzle(kind):
    family = outside(kind)
    assert made(family, None).puzzle == made(family, None, backend="sat").puzzle


@pytest.mark.parametrize("kind", FILES)
def test_the_laws_hold(cli, kind):
    result = cli("test", FILES[kind], "--count", 1)
    assert result.returncode == 0 and "drawn at full size" in result.stdout, result.stdout


@pytest.mark.parametrize("kind", SKETCHED)
def test_the_rules_of_a_built_in_genre_are_enough(kind):
    bare = type("Bare", (type(find_family(kind)),), {"sketch": None})()
    assert_sound(made(bare, "6x6", "easy"), "easy")


def test_a_winding_loop_obeys_the_rules_of_rooms():
    family = outside("countryroad", sketch=parts.Looping.adjusted(size=(6, 7)))
    entry = made(family, None)
    assert (entry.puzzle.width, entry.puzzle.height) == (6, 7)
    assert_sound(entry, "medium")


def test_a_drawing_takes_other_numbers_for_a_grade():
    drawing = parts.LampSketch.adjusted(graded={"easy": {"black_share": 0.6}})
    family = type("Dark", (type(find_family("akari")),), {"sketch": drawing})()
    easy, medium = (made(family, "10x10", grade).puzzle for grade in ("easy", "medium"))
    assert len(easy.clues) > 45 > len(medium.clues)
    with pytest.raises(InputError, match="no 'blackness' to adjust"):
        parts.LampSketch.adjusted(graded={"easy": {"blackness": 0.6}})


def test_a_number_that_is_adjusted_holds_at_every_grade():
    def bridges(density):
        drawing = parts.BridgeSketch.adjusted(density=density)
        family = type("Dense", (type(find_family("hashi")),), {"sketch": drawing})()
        return sum(made(family, "15x15", "medium").puzzle.clues.values())

    assert bridges(0.6) > bridges(0.05)


def test_a_winding_loop_obeys_a_rule_with_no_clues():
    class Sparse(Family):
        name, answer = "sparse", parts.Lines()
        rules = (
            parts.OneLoop,
            parts.Count(parts.VISITED, per=parts.ROW, most=4),
            parts.NumbersCount(parts.VISITED, parts.RING),
        )

    assert_sound(made(Sparse(), "6x6", "easy"), "easy")


def test_rooms_that_a_sketch_lays_itself_are_kept():
    class Dominoes(parts.Sketch):
        def draw(self, cells):
            self.rooms = {(r, c): r * self.width + c // 2 for r, c in self.cells}
            return super().draw(cells)

    rules = parts.Differ(parts.ROOM), parts.Givens
    puzzle = made(outside("suguru", rules=rules, sketch=Dominoes), "6x6", "easy").puzzle
    assert set(map(len, puzzle.rooms)) == {2}


def test_cages_stand_beside_rooms_and_givens():
    jigsaw = made(outside("cagedjigsaw"), "6x6").puzzle
    assert set(map(len, jigsaw.rooms)) == {6} and len(parts.CAGE.groups(jigsaw)) > 9
    killer = made(outside("givenkiller"), "6x6", "easy").puzzle
    assert killer.clues_of("givens") and len(killer.clues_of("clues")) == len(killer.rooms)


def test_rules_that_allow_no_answer_are_blamed():
    class Stuck(Family):
        name = "stuck"
        rules = (
            parts.Count(parts.SHADED, per=parts.ROOM, least=1),
            parts.Count(parts.SHADED, per=parts.BOARD, most=0),
        )

    with pytest.raises(InputError, match="no 4x4 stuck board with an answer turned up"):
        made(Stuck(), "4x4")


def test_kinds_claims_only_a_generator_that_works(cli):
    Path("lax.py").write_text(
        "from gridwright import Family, parts\n"
        "class Silent(parts.Clued):\n"
        "    layer, sentence = parts.Cells(parts.Number()), 'Numbers are for show.'\n"
        "    def constrain(self, puzzle, model, shaded): pass\n"
        "    def tally(self, puzzle, shaded, cell): return 0\n"
        "class Lax(Family):\n"
        "    name, rules = 'lax', (parts.ShadedApart, Silent)\n"
        "    sketch = parts.Sketch.adjusted(size=(4, 4))\n"
    )
    result = cli("kinds", "--json", GRIDWRIGHT_FAMILIES=f"lax.py:{FILES['cave']}")
    claims = {row["kind"]: row["generates"] for row in map(json.loads, result.stdout.splitlines())}
    assert (claims["cave"], claims["lax"], claims["cycle"]) == (True, False, False)
    assert "lax is listed with no generator" in result.stderr
