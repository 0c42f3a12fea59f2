"""The rules of play, with no terminal."""

import io
import json
import random
import re
import subprocess
import sys
from ast import literal_eval
from datetime import date, timedelta
from functools import cache

import gridwright
import pytest
from boards import CHECKER, open_board, path_boards
from families import small_boards, typed
from gridwright import Mosaic, PathPuzzle
from gridwright.cli import dispatch
from gridwright.play.games import deals
from gridwright.play.games.actions import DIRECTIONS, Action
from gridwright.play.games.choosing import begin
from gridwright.play.games.deals import Deal
from gridwright.play.games.faces import Accent
from gridwright.play.games.looks import accents_of
from gridwright.play.games.routing import RouteGame
from gridwright.play.plain import play_plain
from gridwright.play.session import PlaySession
from gridwright.play.storage import shelves as storage
from gridwright.play.storage.scores import bests, streak
from gridwright.play.terminal.screen import Screen
from gridwright.puzzles.kinds import find_family
from gridwright.solvers.registry import find_backend
from hypothesis import given, settings, strategies as st
from latin import SQUARES
from specimens import SMALL_KINDS

AUTO = find_backend("auto")
PLAYED = [kind for kind in SMALL_KINDS if kind != "cycle"]
MARKED = [kind for kind in PLAYED if kind not in ("paint", "knight", "tilt")]
MAZE = "tilt\n+-+-+-+\n|S  | |\n+ + + +\n|  *  |\n+ +-+ +\n|*    |\n+-+-+-+"


@cache
def dealt(kind):
    return gridwright.generate(kind, size="6x6", seed=1)


def played(puzzle, *actions):
    game = begin(puzzle, AUTO)
    for action in actions:
        game = game.after(Action(action) if isinstance(action, str) else Action(*action))
    return game


def rows(game):
    return tuple(game.record()["marks"])


def sitting(puzzle, script, resuming=False, again="gridwright play"):
    """Plain play, without the cost of a process: the session, and all that was said."""
    session, said = PlaySession(Deal(puzzle, "easy", again), AUTO, None, resuming), []
    play_plain(session, re.split("[;\n]", script), said.append)
    return session, "\n".join([*said, *session.leave()])


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs a command in this process, and returns what it printed."""
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run(*args, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        assert dispatch(args) == 0
        return capsys.readouterr().out

    return run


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
    assert rows(played(CHECKER, "black"))[0] == "#???"
    assert rows(played(CHECKER, "black", "black"))[0] == "????"
    assert rows(played(CHECKER, "black", "white"))[0] == ".???"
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


def test_restart_resets_all_but_the_hints():
    game = played(CHECKER, *marking(["##", "##"]), "hint", "restart")
    assert (rows(game), game.cursor, game.score, game.marks.broken) == (
        ("????",) * 4,
        (0, 0),
        980,
        set(),
    )


def test_undo_redo_and_fill():
    board = Mosaic("4.. ... ..0")
    assert rows(played(board, "fill")) == ("##?", "##?", "???")
    assert rows(played(board, "fill", "undo")) == ("???",) * 3
    assert rows(played(board, "fill", "undo", "redo")) == ("##?", "##?", "???")
    assert rows(played(board, "fill", "undo", "white", "redo")) == (".??", "???", "???")
    assert "does not decide" in played(CHECKER, "fill").message


def test_a_hint_is_the_first_step_of_explain_or_a_wrong_mark_and_costs():
    hinted = played(CHECKER, "hint", "hint", "hint")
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


@settings(max_examples=100)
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
def test_the_command_shown_deals_the_same_board(command, args):
    first = command("play", *args)
    again = first.splitlines()[-2].removeprefix("Deal it again: gridwright")
    shell = ["bash", "-c", f"'{sys.executable}' -m gridwright {again}"]
    assert subprocess.run(shell, input="", capture_output=True, text=True).stdout == first


def test_a_game_that_is_won_leaves_nothing_to_resume(command):
    half = len(CHECKER_SCRIPT) // 2
    assert "--resume" in command("play", "mosaic", "--checker", stdin=CHECKER_SCRIPT[:half])
    assert command("play", "mosaic", "--resume", stdin=CHECKER_SCRIPT[half:]).endswith("840.\n")
    with pytest.raises(gridwright.InputError, match="no unfinished Mosaic"):
        command("play", "mosaic", "--resume")


def test_games_at_once_lose_no_score(cli):
    command = [sys.executable, "-m", "gridwright", "play", "mosaic", "--checker"]
    games = [
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
        for _ in range(3)
    ]
    for game in games:
        game.stdin.write((CHECKER_SCRIPT + "restart\n").encode() * 5)
        game.stdin.close()
    assert [game.wait() for game in games] == [0] * 3
    assert json.loads(cli("scores", "--json").stdout)["played"] == 15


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
    """Written from the JSON form of the answer alone."""
    kind, answer = made.puzzle.kind, made.solution
    if kind in ("tilt", "paint", "knight"):
        return list(answer) if kind == "tilt" else [f"goto {r + 1} {c + 1}" for r, c in answer[1:]]
    script = []
    for r, row in enumerate(answer):
        for c, held in enumerate(row):
            at = f"{r + 1} {c + 1}"
            if kind in ("shikaku", "galaxies"):
                script += [f"wall {at} left"] * (c and row[c - 1] != held)
                script += [f"wall {at} up"] * (r and answer[r - 1][c] != held)
            elif isinstance(held, int):
                script += [f"put {at} {held}"] * bool(held)
            elif held == "#" or (held == "." and kind in ("mosaic", "hitori", "heyawake", "lits")):
                script.append(f"{'black' if held == '#' else 'white'} {at}")
            else:
                verb = "stitch" if kind == "stitches" else "line"
                script += [f"{verb} {at} {way}" for way in held if way in "se"]
    return script


@pytest.mark.parametrize("kind", PLAYED)
def test_every_kind_is_saved_resumed_won_and_scored_in_plain_words(kind):
    made, script = dealt(kind), script_for(dealt(kind))
    first, rest = script[: len(script) // 2], script[len(script) // 2 :]
    session, said = sitting(made.puzzle, ";".join([*first, "look"]))
    assert f"play {kind} --resume" in said and "Contradiction" not in said
    assert session.game.puzzle.family.rule_card(session.game.puzzle) in said
    session, said = sitting(made.puzzle, ";".join(rest), resuming=True)
    score = 840 if kind in MARKED else 1000 if kind == "tilt" else 100 + 10 * len(made.solution)
    assert said.endswith(f"Result: won. Score: {score}.")
    assert [(best["game"], best["score"]) for best in bests(print)] == [(kind, score)]


@pytest.mark.parametrize("kind", MARKED)
def test_following_the_hints_wins_and_each_is_right(kind):
    made = dealt(kind)
    game, true = played(made.puzzle), made.puzzle.family.variables_in(made.puzzle, made.solution)
    while game.result != "won":
        hinted = game.after(Action("hint"))
        assert re.match(r"Hint \(-20\): [^.]+\. \S", hinted.message)
        again = hinted.after(Action("hint")) if not game.is_begun else hinted
        game = again.after(Action("fill"))
        assert game.hints == hinted.hints and not game.in_trouble
        assert all((v > 0) == (abs(v) in true) for v in game.marks.literals())


@pytest.mark.parametrize("kind", MARKED)
def test_the_referee_blames_only_marks_that_no_answer_has(kind):
    """Against the list of all answers; and its running tally against a fresh look."""
    chance, blamed = random.Random(kind), 0
    for puzzle in [*small_boards(kind)[:2], dealt(kind).puzzle]:
        answers = [
            puzzle.family.variables_in(puzzle, each) for each in gridwright.solutions(puzzle, "sat")
        ]
        if not answers:
            continue
        opening = begin(puzzle, AUTO).marks
        pad, right = opening.pad, opening.pad.answer()
        free = [at for at in right if not pad.sites[at].given]
        for slips in (0, 0.05, 0.1, 0.3, 0.3):
            marks = opening
            for at in chance.sample(free, min(len(free), 40)):
                states = list(pad.states[pad.sites[at].pen])[:9]
                marks = marks.changed(
                    {at: chance.choice(states) if chance.random() < slips else right[at]}
                )
                if marks.faults:
                    literals, blamed = list(marks.literals()), blamed + 1
                    assert not any(all((v > 0) == (abs(v) in a) for v in literals) for a in answers)
                    assert all(fault.text for fault in marks.faults)
                    break
            every = [*range(len(pad.referee.model.lows)), *pad.referee.others]
            assert marks.broken == set(filter(marks.inspection.is_broken, every))
    assert blamed


@pytest.mark.parametrize(
    ("kind", "script", "words", "places"),
    [
        ("killer", "put 1 1 2; put 1 4 2", "row 1 has each number once", "11 14"),
        ("killer", "put 3 1 4", "add up to 3", "31"),
        ("kakuro", "put 2 2 1", "add up to 22", "22"),
        ("kenken", "put 1 2 2", "has the quotient 3", "12"),
        ("skyscrapers", "put 1 4 3", "column 4 shows 1 tower", "14 04"),
        ("hidato", "put 4 1 14", "touches the one before", "41"),
        ("fillomino", "put 1 2 3; put 2 3 3", "3s at (1, 2) has 4 cells", "12 21 22 23"),
        ("nonogram", "black 2 3", "row 2 has the run 0", "20 23"),
        ("kuromasu", "black 1 2; black 2 1", "sees 2 cells", "11"),
        ("nurikabe", "white 3 2", "the island at (3, 3)", "33"),
        ("akari", "black 1 1; black 1 4", "at most one lamp", "11 14"),
        ("tents", "black 1 3", "too many tents", "03"),
        ("starbattle", "black 1 1; black 2 2", "at most one star", "11 22"),
        ("masyu", "line 1 3 left; line 1 3 right", "the loop turns on (1, 3)", "13"),
        ("masyu", "line 5 3 left; line 5 3 right; line 5 3 up", "branches at (5, 3)", "53"),
        (
            "yajilin",
            "line 4 1 e; line 4 1 s; line 5 2 n; line 5 2 w; line 1 1 e",
            "one loop",
            "41 52",
        ),
        ("numberlink", "line 1 1 right", "two equal numbers|is that of", ""),
        ("hashi", "line 1 5 left; line 1 5 left", "(1, 5) takes 1 bridge", "15"),
        ("galaxies", "box 1 1 1 1", "at (1, 1) has no clue", "11"),
    ],
)
def test_a_broken_rule_is_named_and_shown_where_it_is(kind, script, words, places):
    game = sitting(find_family(kind).specimen(), script)[0].game
    complaints = " ".join(game.after(Action("goto", cell)).status() for cell in game.puzzle.cells)
    assert "Contradiction" in game.status() and any(w in complaints for w in words.split("|"))
    face = game.look(False).face
    assert all(face((int(r) - 1, int(c) - 1)).accent == "broken" for r, c in places.split())
    while game.past:
        game = game.after(Action("undo"))
    assert not game.in_trouble


@pytest.mark.parametrize(
    ("kind", "script", "met", "unmet"),
    [
        ("slitherlink", "line 1 3 down", (0, 2), (0, 3)),
        ("hashi", "line 1 5 left", (0, 4), (0, 2)),
        ("nonogram", "black 3 1; black 3 2; black 3 3", (2, -1), (3, -1)),
        ("kenken", "put 1 2 1; put 1 3 3", (0, 1), (0, 0)),
    ],
)
def test_a_clue_that_is_met_fades(kind, script, met, unmet):
    face = sitting(find_family(kind).specimen(), script)[0].game.look(False).face
    assert [face(at).accent == "done" or face(at).is_small_done for at in (met, unmet)] == [
        True,
        False,
    ]


def test_pencil_marks_and_crosses_are_free_and_are_saved():
    sudoku, hashi = (find_family(kind).specimen() for kind in ("killer", "hashi"))
    assert sitting(sudoku, "note 1 1 4 1 3; note 1 1 4")[0].score == 1000
    assert "pencilled 1 3" in sitting(sudoku, "", resuming=True)[1]
    session, said = sitting(hashi, "cross 1 1 down; line 1 1 right; line right")
    assert session.game.actions == 2 and "no bridge down and double bridge right" in said


def test_a_large_group_with_no_clue_is_hinted_and_won():
    game = played(typed("fillomino", "2 6/1 - - - - -/- - - - - -"))
    cells = game.puzzle.cells[1:]
    assert played(game.puzzle, *(("put", cell, "11") for cell in cells)).result == "won"
    assert played(game.puzzle, *(("put", cell, "12") for cell in cells)).in_trouble


@pytest.mark.parametrize("kind", ["sudoku", "slitherlink", "shikaku", "akari", "tilt", "paint"])
def test_no_command_upsets_a_game(kind):
    verbs = "put note clear line wall draw cross box black white fill goto look undo redo up a"
    tails = [
        "",
        "1",
        "1 1",
        "9 9",
        "0 1 up",
        "2 2 left",
        "2 2 2",
        "1 1 99",
        "1 1 2 2",
        "x",
        "7 7 n",
    ]
    script = ";".join(f"{verb} {tail}" for verb in verbs.split() for tail in tails)
    assert "Result: " in sitting(dealt(kind).puzzle, script)[1]


@pytest.mark.parametrize("kind", PLAYED)
def test_no_key_or_click_upsets_the_screen(kind):
    chance, keys = random.Random(kind), [*"wasdWASDufpc123 ", "enter", *DIRECTIONS]
    screen = Screen(PlaySession(Deal(find_family(kind).specimen(), "easy", ""), AUTO, None, False))
    for _ in range(60):
        if chance.randrange(4):
            screen.press(chance.choice(keys))
        else:
            screen.click(chance.randrange(30), chance.randrange(12), bool(chance.randrange(3)))
            screen.drag(chance.randrange(30), chance.randrange(12))
            screen.release()
        assert 0 < len(screen.lines(80, 24)) <= 24


def test_a_line_into_a_shaded_cell_is_a_contradiction():
    game = played(find_family("yajilin").specimen(), "black", ("draw", None, "right"))
    assert game.status().startswith("Contradiction") and game.look(False).face((0, 0))


def test_a_supposition_in_a_hint_ends_at_a_clue_that_it_breaks():
    """The cells of the supposition are read back from its words, and counted."""
    ways = set()
    for seed in range(3):
        game = played(
            gridwright.generate("mosaic", size="8x8", difficulty="hard", seed=seed).puzzle
        )
        while game.result != "won":
            for _ in range(3):
                game = game.after(Action("hint"))
            if end := re.search(r"rule that the (.) at row (.), column (.)", game.message):
                known = dict(zip(game.pad.in_cell, game.marks.at, strict=True))
                facts = r"((?:\(., .\)(?:, | and )?)+) (?:is|are) (black|white)"
                for cells, colour in re.findall(facts, game.message[: end.start()]):
                    for r, c in re.findall(r"(\d), (\d)", cells):
                        known[int(r) - 1, int(c) - 1] = "#" if colour == "black" else "."
                block = [known[at] for at in game.puzzle.block((int(end[2]) - 1, int(end[3]) - 1))]
                least, most = block.count("#"), len(block) - block.count(".")
                assert not least <= int(end[1]) <= most
                ways.add("many" if least > int(end[1]) else "few")
            game = game.after(Action("fill"))
    assert ways == {"many", "few"}


@pytest.mark.parametrize(
    ("kind", "board", "marks", "words"),
    [
        ("hitori", "2 2/1 1/2 3", [".."], "1s at (1, 1) and (1, 2)"),
        ("hitori", "2 2/1 2/3 4", ["##"], "(1, 1) and (1, 2) are not both shaded"),
        ("hitori", "3 3/1 2 3/4 5 6/7 8 9", [".#", "#"], "connected"),
        ("heyawake", "2 3/- - -/- - -/1 2 3/1 2 3", ["..."], "crosses two walls"),
        ("lits", "3 3/1 1 1/1 1 1/1 1 1", ["##", "##"], "2x2 square"),
    ],
)
def test_a_contradiction_names_its_rule(kind, board, marks, words):
    assert words in played(typed(kind, board), *marking(marks)).status()


def test_a_hint_comes_in_stages_and_is_headed_by_the_hard_step():
    game = played(gridwright.generate("sudoku", needs="naked pair", seed=1).puzzle)
    while "Naked pair" not in (hinted := game.after(Action("hint"))).hint.text:
        game = hinted.after(Action("fill"))
    named = hinted.after(Action("hint"))
    told = named.after(Action("hint"))
    assert re.fullmatch(r"Hint \(-20\): Look at [^.]+\. Ask again for more\.", hinted.message)
    assert named.message.startswith("Hint (free): Naked pair, at") and "so " not in named.message
    assert told.message.startswith("Hint (free): Naked pair. ")
    assert re.search(r"Then:\n(.*\n)*(Hidden|Naked) single", told.message)
    wanted = [
        Accent.WANTED in accents_of(each.marks, each.hint).values()
        for each in (hinted, named, told)
    ]
    assert wanted == [False, False, True]


def test_a_hint_that_is_partly_marked_counts_afresh_and_is_free():
    hinted = played(Mosaic("4.. ... ..."), "hint", "hint", "hint")
    assert "lacks 4" in hinted.message
    game = hinted
    for action in marking(["##", "#"]):
        game = game.after(Action(*action))
        assert game.hint and "lacks" not in game.message
    again = game.after(Action("hint"))
    assert "lacks 1" in again.message and again.hints.paid == 1
    assert not again.after(Action("undo")).hint and not again.after(Action("clear", (0, 0))).hint


@pytest.mark.parametrize("seed", range(3))
def test_the_counts_in_a_hint_are_those_of_the_board_however_that_was_marked(seed):
    made = gridwright.generate("mosaic", size="6x6", difficulty="medium", seed=seed)
    game, chance, claims = played(made.puzzle), random.Random(seed), 0
    right = [Action(*action) for action in marking(made.solution)]
    for _ in range(220):
        moves = [chance.choice(right), *map(Action, [*["hint"] * 6, "undo", "redo", "fill"])]
        game = game.after(Action("restart") if game.result == "won" else chance.choice(moves))
        marks = dict(zip(made.puzzle.cells, game.marks.at, strict=True))
        told = re.findall(r"he (.) at row (.), column (.) (?:lacks (.)|has all)", game.message)
        for clue, r, c, lacking in told:
            block = [marks[cell] for cell in made.puzzle.block((int(r) - 1, int(c) - 1))]
            assert int(clue) - block.count("#") == int(lacking or 0), game.message
            claims += 1
    assert claims > 20


def test_notes_keep_what_was_ruled_out_and_must_hold_the_right_number():
    kakuro = typed("kakuro", r"3 4/# 17\ 16\ 6\/\22 - - -/\17 - - -")
    assert sitting(kakuro, "put 2 2 9; fill 2 3")[0].game.marks.at[1] == "?7 8"
    assert sitting(kakuro, "put 2 2 9; note 2 3 7 9; fill 2 3")[0].game.marks.at[1] == "?7"
    killer = find_family("killer").specimen()
    right = gridwright.solve(killer).solution[0][0]
    others = " ".join(str(n) for n in range(1, 5) if n != right)
    assert "notes at row 1, column 1 leave out" in sitting(killer, f"note 1 1 {others}; hint")[1]
    assert "leave out" not in sitting(killer, f"note 1 1 {others} {right}; hint")[1]


@pytest.mark.parametrize(("family", "shown", "key"), SQUARES)
def test_symbols_blanks_and_zero_are_put_pencilled_and_hinted(family, shown, key):
    puzzle = family.specimen()
    assert f"pencilled {shown}" in sitting(puzzle, f"note 1 1 {shown}")[1]
    for word in (shown, key):
        session, said = sitting(puzzle, f"put 1 1 {word}; " + "hint; fill; " * 9)
        assert session.game.marks.at[0] == key and "is wrong" not in said
        assert session.game.result == "won" and session.game.answered().marks.wins
    assert "Refused" in sitting(puzzle, "put 1 1 z")[1]


def test_undo_takes_back_a_restart():
    before = played(CHECKER, "black", "right", "white", "hint")
    after = before.after(Action("restart")).after(Action("undo"))
    assert (rows(after), after.score) == (rows(before), before.score)
    assert len(played(open_board(3, 3), "right", "restart", "undo").position.route) == 2


def test_neither_a_restart_nor_a_new_deal_loses_the_save(command):
    for last in ("restart", "new"):
        command("play", "mosaic", "--checker", stdin=f"black\n{last}\n")
        assert "Row 1: 2 black" in command("play", "mosaic", "--checker", "--resume")


def test_seeing_the_answer_forfeits_the_score():
    said = sitting(CHECKER, "answer;" + CHECKER_SCRIPT)[1]
    assert said.endswith("Result: won. Score: 0.") and not bests(print)


def test_a_file_offers_each_puzzle_and_a_link_plays(command, tmp_path):
    (tmp_path / "two.txt").write_text("mosaic\n0\npaint\nS.\n")
    printed = command("play", "two.txt", stdin="white\nnext\nright\n")
    assert "1 of 2" in printed and "2 of 2" in printed and printed.endswith("won. Score: 120.\n")
    assert command("play", "https://puzz.link/p?heyawake/3/2/a01g").startswith("Heyawake 3x2")


def test_a_save_that_fits_no_board_is_set_aside(cli, tmp_path):
    sitting(CHECKER, "black")
    (save,) = (tmp_path / "home" / "saves").iterdir()
    save.write_text(json.dumps(json.loads(save.read_text()) | {"rows": [[1]]}))
    run = cli("play", "mosaic", "--resume")
    assert run.returncode == 2 and "set aside" in run.stderr


def test_a_fresh_start_on_a_saved_puzzle_loses_nothing(command):
    command("play", "mosaic", "--checker", stdin="black")
    assert "undo brings back" in command("play", "mosaic", "--checker", stdin="hint")
    assert "Row 1: 2 black" in command("play", "mosaic", "--resume", stdin="undo\nlook")


@pytest.mark.parametrize("kind", ["mosaic", "paint", "tilt"])
def test_the_same_hint_is_paid_for_once_and_outlasts_a_restart(kind):
    puzzle = dealt(kind).puzzle
    session, said = sitting(puzzle, "hint; hint; restart; hint")
    assert (said.count("Hint (-20)"), said.count("Hint (free)")) == (1, 2)
    assert session.game.hints.cost == sitting(puzzle, "")[0].game.hints.cost == 20


LOSS, WIN = "right;down;down;right;up;up", "right;right;down;left;left;down;right;right"


@pytest.mark.parametrize("scripts", [[f"{LOSS};restart;{WIN}"], [LOSS, WIN], ["answer", WIN]])
def test_a_win_after_seeing_a_route_is_only_practice(scripts):
    said = [sitting(open_board(3, 3), script)[1] for script in scripts][-1]
    assert "practice" in said and said.endswith("Result: won. Score: 0.")
    assert not any(best["won"] for best in bests(print))


@pytest.mark.parametrize(("kind", "is_kept"), [("heyawake", False), ("kuromasu", True)])
def test_a_seed_of_an_earlier_edition_is_not_offered_as_the_same_puzzle(kind, is_kept, command):
    old, again = dealt(kind), f"gridwright play {kind} --size 6x6 --seed old"
    session = PlaySession(Deal(old.puzzle, "easy", again), AUTO, None)
    session.act(Action("hint"))
    session.save()
    (path,) = (storage.home() / "saves").iterdir()
    record = json.loads(path.read_text())
    del record["edition"]
    path.write_text(json.dumps(record))
    assert ("has a saved game" in command(*again.split()[1:])) == is_kept
    for _ in range(2):
        said = command(*again.split()[1:], "--resume", stdin="hint\n")
        assert "Hint (free)" in said and (again in said) == is_kept != (deals.OUTDATED in said)
    said = command("play", "--resume", stdin="hint\nfill\n" * 99)
    assert "Result: won" in said
    assert [best["again"] for best in bests(print)] == [again if is_kept else None]


def test_a_streak_counts_days_in_a_row_whose_puzzle_was_won_in_time():
    def won(days_ago, played_days_ago):
        day = date.today() - timedelta(days_ago)
        score = {"game": "lits", "size": "6x6", "difficulty": "easy", "score": 1, "result": "won"}
        score["time"] = (date.today() - date(1970, 1, 1)).days * 86400 + 43200
        score["time"] -= 86400 * played_days_ago
        storage.keep("scores", str(days_ago), score | {"again": f"play lits --daily {day}"}, print)
        return streak(print)

    assert [won(2, 2), won(1, 1), won(3, 0), won(4, 4)] == [0, 2, 2, 2]
    said = sitting(CHECKER, CHECKER_SCRIPT, again=f"play mosaic --daily {date.today()}")[1]
    assert "Daily streak: 3 days." in said


@pytest.mark.parametrize("how", ["masyu --size 6x6 --seed 1", "masyu --daily", "masyu.txt"])
def test_resuming_neither_generates_nor_grades(how, command, tmp_path, monkeypatch):
    def play(script, *more):
        return command("play", *how.split(), *more, stdin=script)

    (tmp_path / "masyu.txt").write_text(str(dealt("masyu").puzzle))
    again = play("line 2 2 right").splitlines()[0]
    monkeypatch.setattr(deals, "generated", None)
    monkeypatch.setattr(deals, "given", None)
    said = play("", "--resume")
    assert "line right" in said and said.startswith(again)


@pytest.mark.parametrize(
    ("kind", "script", "damage"),
    [
        ("killer", "put 1 1 1", {"marks": [["7", "?", "?", "?"]] * 4}),
        ("killer", "put 1 1 1", {"undos": [[[[1, "?1 x"]], None]]}),
        ("masyu", "line 1 1 e", {"told": "x"}),
        ("tilt", "down", {"moves": ["sideways"]}),
    ],
)
def test_a_damaged_save_of_any_game_is_set_aside(kind, script, damage, tmp_path):
    sitting(puzzle := find_family(kind).specimen(), script)
    (save,) = (tmp_path / "home" / "saves").iterdir()
    save.write_text(json.dumps(json.loads(save.read_text()) | damage))
    assert "set aside" in sitting(puzzle, "", resuming=True)[1]


def test_an_outside_family_is_won_by_hints(trios, tmp_path, cli):
    example = re.search(r'example = (.*?")\n', (tmp_path / "trios.py").read_text(), re.S)[1]
    (tmp_path / "board.txt").write_text("trios\n" + literal_eval(example).removeprefix("trios\n"))
    assert "Result: won" in cli("play", "board.txt", stdin="hint\nfill\n" * 36).stdout


def test_any_way_wins_a_maze_and_par_scores_most():
    maze = gridwright.parse(MAZE)
    way = gridwright.solve(maze).solution
    assert (played(maze, *way).result, played(maze, *way).score) == ("won", 1000)
    longer = played(maze, "up", "right", "left", *way)
    assert (longer.result, longer.score) == ("won", 980) and "2 over par" in longer.status()
    assert played(maze, "right", "undo", *way).score == 990
    assert played(maze, "right", "undo", "redo").moves == ("right",)
    assert played(maze, "right", "restart", "undo").moves == ("right",)


@pytest.mark.parametrize("seed", range(3))
def test_a_maze_is_called_lost_just_when_a_plain_search_finds_no_way(seed):
    maze = gridwright.generate("tilt", difficulty="hard", seed=seed).puzzle
    path, chance, game, verdicts = maze.family.answer.path, random.Random(seed), played(maze), set()
    for _ in range(300):
        game = game.after(Action(chance.choice(["up", "down", "left", "right"])))
        states = [(game.cursor, game.legs[-1].left)]
        for at, left in states:
            rolls = filter(None, (path(maze, at, way) for way in maze.family.answer.moves))
            states += {(roll[-1], left.difference(roll)) for roll in rolls}.difference(states)
        verdicts.add(is_lost := all(left for _, left in states))
        assert ("can no longer be won" in game.status()) == is_lost
        if is_lost:
            assert "undo 1 move" in game.status()
            game = game.after(Action("undo"))
        if len(verdicts) == 2 or game.result == "won":
            break
    assert False in verdicts
