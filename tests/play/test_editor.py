"""The editor's screen, driven by keys, and the files that it saves."""

import os
import sys
from pathlib import Path
from random import Random
from threading import Event

import gridwright
import pexpect
import pytest
from gridwright import InputError
from gridwright.play.editor.bench import Bench
from gridwright.play.editor.drafts import DraftFile, empty_board, misprinted_board
from gridwright.puzzles.kinds import find_family
from gridwright.puzzles.setting.surveying import Survey
from specimens import KINDS

KEYS = [*"0123 wasdnbe#?<uy!/", "tab", "enter", "backspace", "escape"]
KEYS += [shift + way for shift in ("", "s-") for way in ("up", "down", "left", "right")] * 2


def bench_for(kind, size, *keys):
    puzzle = empty_board(find_family(kind), size)
    bench = Bench(puzzle, DraftFile(puzzle, None, None))
    for key in keys:
        bench.press(key)
    return bench


def said(bench):
    bench.watch.thread.join()
    lines = ["".join(text for _, text in line) for line in bench.lines(80, 24)]
    assert len(lines) <= 24
    return " ".join(" ".join(line[bench.view.whole[0] :] for line in lines).split())


def test_each_key_tells_whether_there_are_no_answers_one_or_many():
    bench = bench_for("mosaic", "2x2")
    assert "16 answers" in said(bench)
    bench.press("4")
    assert "One answer, easy" in said(bench)
    list(map(bench.press, ["right", "1"]))
    assert "No answer: these clues clash" in said(bench)
    bench.press("u")
    assert "One answer" in said(bench)
    bench.press("y")
    assert bench.puzzle.rows == ("41", "..")


def test_walls_cages_lines_and_long_clues_are_placed():
    stars = bench_for("starbattle", "4x4", " ", "d", "s", "tab", "2")
    assert str(stars.puzzle).split("\n")[:4] == ["starbattle 2", "4 4", "1 1 2 2", "2 1 2 2"]
    cages = bench_for("kenken", "4x4", "1", "2", "*", "tab", " ", "s-right")
    assert cages.puzzle.rooms[0] == ((0, 0), (0, 1)) and str(cages.puzzle).split()[3] == "12*"
    lines = bench_for("sudoku+thermo", "4x4", "1", "2", "tab", "s-right", "s-down", "enter")
    assert str(lines.puzzle).endswith("thermo\nr1c1 r1c2 r2c2") and lines.puzzle.clues == {
        (0, 0): 2
    }
    arrows = bench_for("yajilin", "4x4", "2", "e", "right", "1", "s", "u")
    assert arrows.puzzle.clues == {(0, 0): (2, "e")}


def test_typing_never_waits_for_the_survey(monkeypatch):
    held = Event()
    monkeypatch.setattr(Survey, "make", lambda self: held.wait())
    bench = bench_for("sudoku", "9x9", "1", "right", "2")
    assert len(bench.puzzle.clues) == 2 and "Surveying" in str(bench.lines(80, 24))
    held.set()


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "tilt"])
def test_whatever_is_typed_is_shown_and_saved_whole(kind, monkeypatch):
    monkeypatch.setattr(Survey, "make", lambda self: None)
    puzzle, chance = find_family(kind).specimen(), Random(kind)
    bench = Bench(puzzle, DraftFile(puzzle, None, "draft.txt"))
    for key in chance.choices(KEYS, k=40):
        bench.press(key)
        assert len(bench.lines(80, 24)) <= 24
    bench.press("c-s")
    try:
        assert gridwright.read("draft.txt") == bench.puzzle
    except InputError:
        assert misprinted_board("draft.txt") == bench.puzzle


def test_a_file_that_holds_more_than_the_board_is_never_written_over():
    puzzle = find_family("sudoku").specimen()
    Path("own.txt").write_text(f"{puzzle}\n")
    Path("titled.txt").write_text(f"For Sunday\n{puzzle}\n")
    assert DraftFile(puzzle, "titled.txt", None).path == "titled-2.txt"
    file = DraftFile(puzzle, "own.txt", None)
    assert file.path == "own.txt"
    Path("own.txt").write_text("changed meanwhile")
    file.save(puzzle)
    assert Path("own.txt").read_text() == "changed meanwhile"
    assert gridwright.read("own-2.txt") == puzzle
    with pytest.raises(InputError, match="titled.txt exists"):
        DraftFile(puzzle, None, "titled.txt")


def test_an_interrupt_saves_the_draft():
    words, settings = ["-m", "gridwright", "edit", "sudoku", "--size", "4x4"], {"TERM": "xterm"}
    child = pexpect.spawn(sys.executable, words, env=os.environ | settings, timeout=20)
    child.expect("Givens")
    child.send("3")
    child.expect("72")
    child.sendintr()
    child.expect("Saved to sudoku.txt")
    assert gridwright.read("sudoku.txt").clues == {(0, 0): 3}


def test_a_line_that_is_being_drawn_is_not_left_behind():
    bench = bench_for("sudoku+thermo", "4x4", "tab", " ", "q")
    assert not bench.closed and "Escape drops it" in said(bench)
    list(map(bench.press, ["s-right", "q"]))
    assert bench.closed and str(bench.puzzle).endswith("r1c1 r1c2")
