"""Game IDs and save files of Simon Tatham's collection."""

import os
import shutil
import subprocess
from pathlib import Path

import gridwright
import pytest
from gridwright import InputError

GAMES = {
    "mosaic": "mosaic 5x4h0", "hitori": "singles 12x12dk", "sudoku": "solo 2x3m4db",
    "jigsaw": "solo 5jdb", "killer": "solo 2x2ka", "kenken": "keen 5dem",
    "skyscrapers": "towers 5dh", "fillomino": "filling 6x5", "nonogram": "pattern 7x6",
    "kuromasu": "range 7x5", "akari": "lightup 7x6b25s2d1", "tents": "tents 7x6dt",
    "slitherlink": "loopy 6x5t0dn", "masyu": "pearl 7x6dt", "hashi": "bridges 7x7i30e10m2d1",
    "shikaku": "rect 7x6e0.5", "galaxies": "galaxies 6x5dn",
}  # fmt: skip


def made(game, *options):
    name, size = game.split()
    if not (program := shutil.which(f"sgt-{name}", path=os.environ["PATH"] + ":/usr/games")):
        pytest.skip(f"sgt-{name} is not installed")
    return subprocess.check_output([program, "--generate", "1", *options, f"{size}#1"], text=True)


def saved(game):
    made(game, "--save", "saved")
    return Path("saved0").read_text()


def save(**fields):
    fields = {"SAVEFILE": "Simon Tatham's Portable Puzzle Collection", **fields}
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in fields.items())


@pytest.mark.parametrize("kind", GAMES)
def test_his_ids_and_saves_have_one_answer(kind):
    puzzle = gridwright.parse(made(GAMES[kind]), kind)
    assert gridwright.check(puzzle).status == "unique"
    assert gridwright.parse(saved(GAMES[kind])) == puzzle


@pytest.mark.parametrize(
    "game", ["net 5x5", "net 3x3", "netslide 4x4", "inertia 6x5", "pegs 7x7cross"]
)
def test_a_game_that_we_lack_is_not_read_as_another(game):
    with pytest.raises(InputError, match="a kind (we lack|that we have)"):
        gridwright.parse(made(game))
    with pytest.raises(InputError, match="line 3: .*not a kind that we have"):
        gridwright.parse(saved(game))


@pytest.mark.parametrize(
    ("game_id", "cause"),
    [
        ("3x3m3:4a5c1a2", "most bridges"),
        ("3x3i30e10m1d0:2a2c2a2", "most bridges"),
        ("3x3m2L:2a2c2a2", "no loop"),
        ("4x4t2:0c245a4533a5b", "not of squares"),
        ("2x2x:c2a2_4b3_1a1c", "diagonals"),
        ("solo.html#2x2xkdb:p,_25,p", "diagonals"),
        ("3x2:1_4a6d3b2_3c1b3c4_5b3d6a3_5", "2 wide and 3 high"),
        ("2x2:1/1/1/1,Ad", "cells are given"),
        ("2x2k:1o,_25,p", "has givens"),
        ("3x3:8ac5931e4", "Net"),
        ("3x3:9289ee262", "Net"),
        ("4:0-1,0-2,1-2,2-3", "Untangle"),
        ("c4x4:5158,5", "Cube"),
        ("Game ID: w3h3m1M1:7e851f54", "Black Box"),
        ("c6p4g10Bm:d77f7651", "Guess"),
        ("net.html#2x2:1122", "Tatham's net"),
        ("rect.html#3x3:9", "as shikaku.*cut short"),
    ],
)
def test_an_id_is_refused_for_its_true_cause(game_id, cause):
    with pytest.raises(InputError, match=cause):
        gridwright.parse(game_id)


def test_a_save_is_of_its_own_game():
    rectangles = save(GAME="Rectangles", CPARAMS="3x3", DESC="d9d")
    assert str(gridwright.parse(rectangles)) == "shikaku\n3 3\n- - -\n- 9 -\n- - -"
    with pytest.raises(InputError, match="says that it is shikaku"):
        gridwright.parse(rectangles, "mosaic")
    Path("two.sav").write_text(rectangles + save(GAME="Mosaic", CPARAMS="3x3", DESC="d9d"))
    assert [each.kind for each in gridwright.read_all("two.sav")] == ["shikaku", "mosaic"]


def test_a_named_game_has_its_usual_options():
    assert gridwright.parse("loopy.html#3x1:3a2") == gridwright.parse("3x1t0:3a2")


def test_a_singles_id():
    assert gridwright.parse("3x2:1a2Z11").in_cells == (1, 10, 2, 61, 1, 1)
    with pytest.warns(UserWarning, match="also fits hitori"):
        assert gridwright.parse("2x2:1122").kind == "mosaic"
    assert gridwright.parse("2x2:1122", "hitori").kind == "hitori"


@pytest.mark.parametrize(
    ("label", "puzzles"), [("easy 3x3:d9d", 2), ("Level 5x5:easy", 1), ("# was 3x3:d9d", 1)]
)
@pytest.mark.filterwarnings("ignore:two.txt")
def test_an_id_after_a_label_is_a_puzzle_and_not_a_title(label, puzzles):
    Path("two.txt").write_text(f"{label}\nmosaic\n1.\n..\n")
    assert len(gridwright.read_all("two.txt")) == puzzles


def test_a_puzzle_after_a_save_is_not_dropped():
    save = "SAVEFILE:1:S\nGAME    :6:Mosaic\nCPARAMS :3:3x3\nDESC    :3:d9d\n"
    assert gridwright.parse(save).kind == "mosaic"
    with pytest.raises(InputError, match="line 5: this line is no part of a Tatham save"):
        gridwright.parse(save + "mosaic\n1.\n..\n")
