"""Each of the further genres, once through all that a genre gets."""

import json
import subprocess
from pathlib import Path
from shutil import which

import gridwright
import pytest
from families import typed
from gridwright import InputError
from gridwright.play.games.actions import Action
from gridwright.play.games.choosing import begin
from gridwright.play.terminal.app import in_ascii
from gridwright.play.terminal.examples import example
from gridwright.puzzles.kinds import find_family
from gridwright.puzzles.laws.boards import trial_boards
from gridwright.puzzles.laws.trial import family_laws, findings
from gridwright.solvers.registry import find_backend
from specimens import FURTHER_KINDS

SEEDS = json.loads((Path(__file__).parents[1] / "stored/further-seeds.json").read_text())
TATHAM = {
    "unequal 5": "futoshiki",
    "unequal 5a": "futoshiki+nonconsecutive+kropki",
    "signpost 5x4": "signpost",
    "palisade 5x5n5": "fourcells",
    "palisade 8x6n8": "fourcells",
    "undead 5x4": "undead",
    "unruly 8x6": "binairo",
    "unruly 6x6u": "binairo+distinct",
    "slant 6x5": "slant",
    "dominosa 4": "dominosa",
    "magnets 5x5": "magnets",
    "tracks 8x6": "pipeline",
}
each_kind = pytest.mark.parametrize("kind", FURTHER_KINDS)


@each_kind
def test_it_keeps_the_laws_on_every_backend(kind):
    family = find_family(kind)
    boards = trial_boards(family, 1)
    for found in findings(family_laws(family, 40), boards, 30):
        assert found.fault is None, f"{found.law}:\n{found.puzzle}\n{found.fault}"
        assert found.held == len(boards), found.law
    for board in boards:
        counts = {gridwright.count(board, name).count for name in ("propagation", "sat")}
        assert len(counts) == 1
    assert gridwright.check(family.specimen(), "cpsat").status == "unique"


@each_kind
def test_a_seed_gives_its_puzzle_which_is_unique_and_has_its_grade(kind):
    small = find_family(kind).specimen()
    made = gridwright.generate(kind, size=(small.width, small.height), difficulty="easy", seed=1)
    assert str(made.puzzle) == SEEDS[kind]
    assert gridwright.check(made.puzzle, "sat").status == "unique"
    assert gridwright.rate(made.puzzle, "sat").difficulty == "easy"


@each_kind
def test_its_hints_are_right_and_win_and_it_shows_in_ascii(kind):
    family = find_family(kind)
    puzzle = family.specimen()
    true = family.variables_in(puzzle, gridwright.solve(puzzle, "sat").solution)
    game = begin(puzzle, find_backend("auto"))
    for _ in game.pad.sites:
        game = game.after(Action("hint")).after(Action("fill"))
        assert not game.in_trouble
        assert all((v > 0) == (abs(v) in true) for v in game.marks.literals())
    assert game.result == "won"
    shown = "".join(text for line in example(family, 80, 40) for _, text in line)
    assert shown and "?" not in in_ascii(shown.replace("?", ""))


@pytest.mark.parametrize(("game", "kind"), TATHAM.items())
def test_tathams_ids_and_saves_have_one_answer(game, kind):
    name, size = game.split()
    if not (program := which(f"sgt-{name}") or which(f"/usr/games/sgt-{name}")):
        pytest.skip("Tatham's puzzles are not installed")
    words = [program, "--generate", "1", f"{size}#1"]
    puzzle = gridwright.parse(subprocess.check_output(words, text=True))
    subprocess.run([*words, "--save", "save"], check=True)
    assert gridwright.read("save0") == puzzle and puzzle.kind == kind
    assert gridwright.check(puzzle).status == "unique"


def test_a_given_outside_every_room_is_refused():
    with pytest.raises(InputError, match="has a given, but is in no room"):
        typed("makaro", "1 2/1 1/1 #")


def test_pieces_that_strand_a_cell_go_before_the_search_and_no_answer_with_them():
    board = typed("doublechoco", "4 4/" + "- - - -/" * 4 + "g g - -/" * 3 + "g g - -")
    counts = {gridwright.count(board, f"propagation:implied={on}").count for on in ("on", "off")}
    model = board.family.model(board)
    rules = len(model)
    board.family.implied(board, model)
    assert len(counts) == 1 and min(counts) > 1 and len(model) == rules + 1


def test_edges_are_read_with_any_spacing_and_a_wrong_count_is_told_truly():
    board = find_family("futoshiki").specimen()
    assert gridwright.parse(str(board).replace("\n", "  \n").replace(" ", "\t", 9)) == board
    with pytest.raises(InputError, match="has 8 lines after the size, and there are 9"):
        typed("futoshiki", "3 3/" + "- - -/" * 3 + "< < -" + "/- - -" * 5)


def test_in_a_nondango_link_a_bit_is_a_cell_with_no_circle():
    assert gridwright.parse("https://puzz.link/p?nondango/2/1/0g").clues == {(0, 1): "w"}
