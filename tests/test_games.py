"""The rules of play, with no terminal."""

import json
import subprocess
import sys

import gridwright
import pytest
from boards import CHECKER, open_board, path_boards
from gridwright import Mosaic, PathPuzzle
from gridwright.play.actions import Action
from gridwright.play.games import begin
from gridwright.play.routing import RouteGame
from gridwright.solvers.registry import find_backend
from hypothesis import given, settings
from hypothesis import strategies as st

AUTO = find_backend("auto")


def played(puzzle, *actions):
    game = begin(puzzle, AUTO)
    for action in actions:
        game = game.after(Action(action) if isinstance(action, str) else Action(*action))
    return game


def marking(picture):
    return [
        ("black" if mark == "#" else "white", (r, c))
        for r, row in enumerate(picture)
        for c, mark in enumerate(row)
    ]


CHECKER_SCRIPT = "".join(
    f"goto {r} {c}\n{'white' if (r + c) % 2 else 'black'}\n"
    for r in (1, 2, 3, 4)
    for c in (1, 2, 3, 4)
)


def test_the_same_key_clears_a_mark_and_the_other_replaces_it():
    assert played(CHECKER, "black").marks[0] == "#???"
    assert played(CHECKER, "black", "black").marks[0] == "????"
    assert played(CHECKER, "black", "white").marks[0] == ".???"
    assert played(CHECKER, *["black"] * 7).score == 930
    assert played(CHECKER, *["black"] * 120).score == 0


@pytest.mark.parametrize("size", ["3x3", "10x10", "31x17"])
def test_a_clean_game_scores_840_and_waste_costs(size):
    made = gridwright.generate("mosaic", size=size, seed=1)
    clean = played(made.puzzle, *marking(made.solution))
    assert (clean.result, clean.score) == ("won", 840)
    assert played(made.puzzle, "black", "undo", *marking(made.solution)).score < 840


def test_any_marking_that_meets_the_clues_wins():
    assert [played(Mosaic("1."), *marking([row])).result for row in ("#.", ".#", "##")] == [
        "won",
        "won",
        "unfinished",
    ]


def test_restart_resets_everything():
    game = played(CHECKER, *marking(["##", "##"]), "hint", "restart")
    assert (game.marks, game.cursor, game.score, game.broken) == (
        ("????",) * 4,
        (0, 0),
        1000,
        set(),
    )


def test_undo_redo_and_fill():
    board = Mosaic("4.. ... ..0")
    assert played(board, "fill").marks == ("##?", "##?", "???")
    assert played(board, "fill", "undo").marks == ("???",) * 3
    assert played(board, "fill", "undo", "redo").marks == ("##?", "##?", "???")
    assert played(board, "fill", "undo", "white", "redo").marks == (".??", "???", "???")
    assert "does not decide" in played(CHECKER, "fill").message


def test_a_hint_is_the_first_step_of_explain_or_a_wrong_mark_and_costs():
    hinted = played(CHECKER, "hint")
    assert hinted.message.endswith(next(gridwright.explain(CHECKER))["text"])
    assert hinted.score == 980
    assert "row 1, column 2 is wrong" in played(CHECKER, "right", "black", "hint").message
    for mark in ("black", "white"):
        assert "wrong" not in played(Mosaic("1."), mark, "hint").message


def test_a_refused_step_costs_nothing():
    board = PathPuzzle("S.# ...")
    before = played(board, "right")
    for way, why in (("right", "wall"), ("up", "edge"), ("left", "painted")):
        after = before.after(Action(way))
        assert (after.position, after.score) == (before.position, before.score)
        assert why in after.message
    assert "no undo" in before.after(Action("undo")).message


def test_repeat_forced_and_reading_out():
    game = played(open_board(3, 3), "forced", "right", "repeat", "forced")
    assert game.position.route == ((0, 0), (0, 1), (0, 2), (1, 2))
    assert "cursor here, step 4" in game.describe((1, 2))
    assert "painted, step 3" in game.describe((0, 2))
    assert "legal step, 2 ways out from there" in game.describe((1, 1))
    assert "blocked" in played(PathPuzzle("S. #.")).describe((1, 0))


def test_a_loss_names_the_step_that_lost_and_shows_a_route():
    game = played(open_board(3, 3), "right", "down", "down", "right", "up", "up")
    assert (game.result, game.score) == ("lost", 70)
    assert "existed at step 3, row 2, column 2. Step 4, down, lost the game" in game.message
    assert gridwright.fault(game.puzzle, game.shown_route) is None


def test_knight_hops_have_letters():
    game = played(open_board(4, 3, "knight"))
    assert game.labels() == {(1, 2): "a", (2, 1): "b"}
    assert game.after(Action("b")).cursor == game.after(Action("down-right")).cursor == (2, 1)


@settings(max_examples=400)
@given(path_boards(), st.randoms(use_true_random=False))
def test_the_status_never_calls_a_position_lost_that_can_be_won(puzzle, chance):
    position = played(puzzle).position
    while True:
        if "lost" in RouteGame(position, AUTO).status():
            assert gridwright.solve(position.remainder(), "networkx").status == "unsolvable"
        if not position.legal_steps():
            break
        position = position.after(chance.choice(position.legal_steps()))


def test_plain_play_is_words_and_ends_with_the_result(cli):
    run = cli(
        "play", "mosaic", "--checker", stdin="dance\ngoto 9 9\nlook 2 2\nlook\n" + CHECKER_SCRIPT
    )
    assert "\x1b" not in run.stdout and "Unknown command 'dance'" in run.stdout
    assert "Row 2, column 2: clue 5, 0 black so far, unmarked, not selected." in run.stdout
    assert run.stdout.endswith("Result: won. Score: 840.\n")
    (best,) = map(json.loads, cli("scores", "--json").stdout.splitlines())
    assert (best["game"], best["size"], best["score"]) == ("mosaic", "4x4", 840)


@pytest.mark.parametrize(
    "args", [["paint"], ["knight", "--seed=-it's a\tb"], ["mosaic", "--daily"]]
)
def test_the_command_shown_deals_the_same_board(cli, args):
    first = cli("play", *args).stdout
    again = first.splitlines()[-2].removeprefix("Deal it again: gridwright")
    command = ["bash", "-c", f"'{sys.executable}' -m gridwright {again}"]
    assert subprocess.run(command, input="", capture_output=True, text=True).stdout == first


def test_an_unfinished_mosaic_resumes(cli, tmp_path):
    half = len(CHECKER_SCRIPT) // 2
    assert "--resume" in cli("play", "mosaic", "--checker", stdin=CHECKER_SCRIPT[:half]).stdout
    assert cli("play", "mosaic", "--resume", stdin=CHECKER_SCRIPT[half:]).stdout.endswith("840.\n")
    assert cli("play", "mosaic", "--resume").returncode == 2


def test_games_at_once_lose_no_score(cli):
    command = [sys.executable, "-m", "gridwright", "play", "mosaic", "--checker"]
    games = [
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
        for _ in range(4)
    ]
    for game in games:
        game.stdin.write((CHECKER_SCRIPT + "restart\n").encode() * 5)
        game.stdin.close()
    assert [game.wait() for game in games] == [0] * 4
    assert json.loads(cli("scores", "--json").stdout)["played"] == 20


def test_damaged_files_are_set_aside_and_later_versions_left(cli, tmp_path):
    shelf = tmp_path / "home" / "scores"
    shelf.mkdir(parents=True)
    (shelf / "a.json").write_text('{"version": 1, "sco')
    (shelf / "b.json").write_text('{"version": 2}')
    run = cli("scores")
    assert run.returncode == 0 and "set aside" in run.stderr and "later Gridwright" in run.stderr
    assert [path.read_text() for path in sorted(shelf.iterdir())] == [
        '{"version": 1, "sco',
        '{"version": 2}',
    ]


def test_an_unwritable_folder_does_not_stop_play(cli, tmp_path):
    (tmp_path / "home").write_text("a file, where a folder should be")
    run = cli("play", "mosaic", "--checker", stdin=CHECKER_SCRIPT)
    assert "not kept" in run.stdout and run.stdout.endswith("Score: 840.\n")
