"""The rules of play, with no terminal."""

import json
import subprocess
import sys

import gridwright
import pytest
from boards import CHECKER, open_board, path_boards
from families import typed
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


def script_for(made):
    cells = [(r, c, m) for r, row in enumerate(made.solution, 1) for c, m in enumerate(row, 1)]
    if made.puzzle.kind == "stitches":
        return "".join(f"stitch {r} {c} {way}\n" for r, c, way in cells if way in "se")
    return "".join(f"{'black' if mark == '#' else 'white'} {r} {c}\n" for r, c, mark in cells)


@pytest.mark.parametrize("kind", ["hitori", "heyawake", "lits", "stitches"])
def test_every_family_is_saved_resumed_won_and_scored(cli, kind):
    deal = ["play", kind, "--size", "6x6", "--daily", "2027-01-01"]
    first, *rest = script_for(
        gridwright.generate(kind, size="6x6", seed="daily 2027-01-01")
    ).splitlines()
    assert f"play {kind} --resume" in cli(*deal, stdin=first).stdout
    assert cli("play", kind, "--resume", stdin="\n".join(rest)).stdout.endswith(
        "won. Score: 840.\n"
    )
    assert json.loads(cli("scores", "--json").stdout)["game"] == kind


@pytest.mark.parametrize("kind", ["mosaic", "hitori", "heyawake", "lits", "stitches"])
def test_following_the_hints_wins(kind):
    game = played(gridwright.generate(kind, size="6x6", difficulty="hard", seed=1).puzzle)
    while game.result != "won":
        game = game.after(Action("hint"))
        assert "wanted" in game.accents().values()
        game = game.marked({abs(v): "#" if v > 0 else "." for v in game.hint.literals})
        assert not game.in_trouble


@pytest.mark.parametrize(
    ("kind", "board", "marks", "words"),
    [
        ("hitori", "2 2/1 1/2 3", [".."], '"twins" rule is broken at (1, 1) and (1, 2)'),
        ("hitori", "2 2/1 2/3 4", ["##"], "no two shaded cells touch"),
        ("hitori", "3 3/1 2 3/4 5 6/7 8 9", [".#", "#"], "connected"),
        ("heyawake", "2 3/- - -/- - -/1 2 3/1 2 3", ["..."], "crosses two walls"),
        ("lits", "3 3/1 1 1/1 1 1/1 1 1", ["##", "##"], "2x2 square"),
    ],
)
def test_a_contradiction_names_its_rule(kind, board, marks, words):
    assert words in played(typed(kind, board), *marking(marks)).status()


def test_undo_takes_back_a_restart():
    before = played(CHECKER, "black", "right", "white", "hint")
    after = before.after(Action("restart")).after(Action("undo"))
    assert (after.marks, after.score) == (before.marks, before.score)
    assert len(played(open_board(3, 3), "right", "restart", "undo").position.route) == 2


def test_neither_a_restart_nor_a_new_deal_loses_the_save(cli):
    for last in ("restart", "new"):
        cli("play", "mosaic", "--checker", stdin=f"black\n{last}\n")
        assert "Row 1: 2 black" in cli("play", "mosaic", "--checker", "--resume").stdout


def test_seeing_the_answer_forfeits_the_score(cli):
    run = cli("play", "mosaic", "--checker", stdin="answer\n" + CHECKER_SCRIPT)
    assert run.stdout.endswith("Result: won. Score: 0.\n") and not cli("scores", "--json").stdout


def test_a_file_offers_each_puzzle_and_a_link_plays(cli, tmp_path):
    (tmp_path / "two.txt").write_text("mosaic\n0\npaint\nS.\n")
    printed = cli("play", "two.txt", stdin="white\nnext\nright\n").stdout
    assert "1 of 2" in printed and "2 of 2" in printed and printed.endswith("won. Score: 120.\n")
    assert cli("play", "https://puzz.link/p?heyawake/3/2/a01g").stdout.startswith("Heyawake 3x2")


def test_resume_speaks_of_the_game_asked_for(cli):
    assert "no unfinished Grid Paint" in cli("play", "paint", "--resume").stderr


def test_a_save_that_fits_no_board_is_set_aside(cli, tmp_path):
    cli("play", "mosaic", "--checker", stdin="black")
    (save,) = (tmp_path / "home" / "saves").iterdir()
    save.write_text(json.dumps(json.loads(save.read_text()) | {"rows": [[1]]}))
    run = cli("play", "mosaic", "--resume")
    assert run.returncode == 2 and "set aside" in run.stderr


def test_a_fresh_start_on_a_saved_puzzle_loses_nothing(cli):
    cli("play", "mosaic", "--checker", stdin="black")
    assert "undo brings back" in cli("play", "mosaic", "--checker", stdin="hint").stdout
    assert "Row 1: 2 black" in cli("play", "mosaic", "--resume", stdin="undo\nlook").stdout
