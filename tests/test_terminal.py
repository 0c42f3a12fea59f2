"""The real program in a pseudo-terminal."""

import os
import re
import signal
import sys
import termios
import time
from pathlib import Path

import pexpect
import pyte
import pytest

UP, DOWN, RIGHT, LEFT, ESCAPE = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b"


class Terminal:
    def __init__(self, *args, opening="Score", **environment):
        settings = {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "NO_COLOR": ""} | environment
        command = ["-m", "gridwright", "play", *args]
        self.child = pexpect.spawn(
            sys.executable, command, env=os.environ | settings, dimensions=(24, 80)
        )
        self.screen, self.raw = pyte.Screen(80, 24), b""
        self.stream = pyte.ByteStream(self.screen)
        self.shows(opening)

    def shows(self, wanted, keys=""):
        self.child.send(keys)
        deadline = time.monotonic() + 20
        while True:
            try:
                self.raw += (data := self.child.read_nonblocking(65536, 0.1))
                self.stream.feed(data)
            except (pexpect.TIMEOUT, pexpect.EOF):
                text = "\n".join(self.screen.display)
                if wanted in text:
                    return text
                assert time.monotonic() < deadline, f"no {wanted!r} in:\n{text}"

    def sidebar(self):
        return " ".join(" ".join(line[29:] for line in self.screen.display[1:]).split())


@pytest.fixture
def play():
    opened = []
    yield lambda *args, **environment: opened.append(Terminal(*args, **environment)) or opened[-1]
    for terminal in opened:
        terminal.child.close(force=True)


def mouse(row, column, button, pitch):
    return f"\x1b[<{button};{pitch * column + 2};{2 * row + 2}"


def click(row, column, button=0, pitch=4):
    place = mouse(row, column, button, pitch)
    return f"{place}M{place}m"


def test_the_checker_board_in_sixteen_marks(play):
    terminal = play("mosaic", "--checker")
    keys = DOWN.join(way.join(" \r \r") for way in (RIGHT, LEFT, RIGHT, LEFT))
    text = terminal.shows("840", keys)
    assert "Complete" in text and "████" in text and "/" not in text
    terminal.shows("Result: won. Score: 840.", "q")


def test_both_kinds_of_contradiction(play):
    terminal = play("mosaic", "--checker")
    terminal.shows("[3/2]", f"{RIGHT} {DOWN} {UP}{LEFT} ")
    assert "the 2 at row 1, column 1 has too many black cells" in terminal.sidebar()
    terminal.shows("[0/2]", f"r{RIGHT}\r{DOWN}\r{UP}{LEFT}\r")
    assert "the 2 at row 1, column 1 has too few black cells" in terminal.sidebar()


def test_a_long_hint_keeps_cells_whole_and_the_way_out_in_sight(play):
    terminal = play("mosaic", "--size", "10x8", "--seed", "readme")
    text = terminal.shows("are white.", f"h {RIGHT} h {DOWN} {DOWN} h")
    assert "(6, 8)" in text and "(3, 7)" in text and "? help" in text and "q quit" in text


def test_the_spreadsheet_and_back(play):
    terminal = play("mosaic", "--checker")
    game = terminal.shows("990", " ")
    assert "Mosaic" not in terminal.shows("Budget", ESCAPE * 2)
    terminal.shows("Budget", f" {RIGHT}r{ESCAPE}")
    assert terminal.shows("Mosaic", ESCAPE) == game


def test_a_lone_escape_swallows_no_key(play):
    terminal = play("mosaic", "--checker")
    terminal.shows("Score 990", ESCAPE + " ")
    terminal.shows("Row 1, column 2", ESCAPE + RIGHT)
    terminal.shows("Score", ESCAPE)
    terminal.shows("Score 980", "\r")


def test_clicks(play):
    mosaic = play("mosaic", "--checker")
    mosaic.shows("Row 2, column 3: clue 4, 1 black so far, black", click(2, 3, pitch=6))
    mosaic.shows("Row 3, column 3: clue 5, 1 black so far, white", click(3, 3, 2, pitch=6))
    Path("board.txt").write_text("S..\n...\n...\n")
    play("board.txt").shows("Painted 2 of 9", click(2, 1))


def test_a_won_and_a_lost_paint_game(play):
    Path("board.txt").write_text("S..\n...\n...\n")
    terminal = play("board.txt")
    terminal.shows("You won", f"d\rf{LEFT} ff\r")
    text = terminal.shows("The board is lost", "rdss")
    assert "◉" in text and "◇1" in text and "△" in text
    text = terminal.shows("You lost", "dww")
    assert "Your trail" in text and "A route that wins" in text and "┗━━━┛" in text
    assert "1━━━2 │ 9" in text and "5━━━6━━━7" in text


def test_a_knight_hops_by_letter(play):
    terminal = play("knight", "--seed", "1")
    terminal.shows("a◇")
    terminal.shows("Painted 2 of 21", "a")
    terminal.shows("(key a)", "h")


def test_a_large_board_scrolls_and_the_window_resizes(play):
    terminal = play("mosaic", "--size", "40x40", "--seed", "1")
    assert "▲" not in terminal.shows("▼")
    text = terminal.shows("Row 40, column 40", DOWN * 45 + RIGHT * 39)
    assert "▲" in text and "▼" not in text and ">" in text
    terminal.screen.resize(12, 40)
    terminal.child.setwinsize(12, 40)
    assert ">" in terminal.shows("Mosaic 40x40")


def test_no_colour_and_no_unicode(play):
    terminal = play("paint", "--seed", "1", NO_COLOR="1", LC_ALL="C")
    assert "###" in terminal.shows("@")
    terminal.shows("Press any key", "?")
    assert terminal.raw.isascii()
    assert not re.search(rb"\x1b\[([0-9]+;)*[349][0-9](;[0-9]+)*m", terminal.raw)


@pytest.mark.parametrize("ending", ["q", "\x03", signal.SIGTERM])
def test_the_terminal_is_restored_and_the_game_saved(play, ending):
    terminal = play("mosaic", "--checker")
    terminal.shows("990", " ")
    terminal.child.send(ending) if isinstance(ending, str) else terminal.child.kill(ending)
    terminal.shows("Result: unfinished")
    assert terminal.raw.rfind(b"\x1b[?1049l") > terminal.raw.rfind(b"\x1b[?1049h")
    assert terminal.raw.rfind(b"\x1b[?1000l") > terminal.raw.rfind(b"\x1b[?1000h")
    assert termios.tcgetattr(terminal.child.child_fd)[3] & termios.ECHO
    play("mosaic", "--resume").shows("1 black so far, black")


def test_an_error_restores_the_terminal(play):
    Path("faulty.py").write_text(
        "import gridwright\n"
        "class Faulty(gridwright.Backend):\n"
        "    name, families = 'faulty', ('mosaic',)\n"
        "    def solutions(self, puzzle, run):\n"
        "        yield ['####'] * 4\n"
    )
    terminal = play("mosaic", "--checker", "--backend", "faulty.py")
    terminal.shows("wrong solution", "h")
    assert terminal.raw.rfind(b"\x1b[?1049l") > terminal.raw.rfind(b"\x1b[?1049h")


@pytest.mark.parametrize(
    ("kind", "side"), [("mosaic", 20), ("paint", 20), ("lits", 10), ("stitches", 10)]
)
def test_a_board_fits_whole_with_its_numbers(play, kind, side):
    text = play(kind, "--size", f"{side}x{side}", "--seed", "1").shows("q quit")
    assert not set("▲▼◀▶") & set(text)
    numbers = [int(line[:3]) for line in text.splitlines() if line[:3].strip().isdigit()]
    assert numbers == list(range(1, side + 1))


def test_views_and_counts_switch(play):
    terminal = play("mosaic", "--size", "6x6", "--seed", "1", "--view", "compact")
    assert not {"┼", "/"} & set(terminal.shows("q quit"))
    assert "/" not in terminal.shows("┼", "v")
    terminal.shows("0/", "c")


def test_a_drag_marks_a_run_and_is_undone_at_once(play):
    terminal = play("lits", "--size", "9x9", "--seed", "1")
    drag = [mouse(2, 1, 2, 4), mouse(2, 2, 34, 4)]
    terminal.shows("79 unmarked", "M".join(drag) + "M" + mouse(2, 2, 2, 4) + "m")
    terminal.shows("81 unmarked", "u")


def test_the_answer_takes_two_presses_and_the_score(play):
    terminal = play("mosaic", "--checker")
    assert "Score 1000" in terminal.shows("Press ! again", "!")
    assert "████" in terminal.shows("Score 0", "!")
    assert "████" not in terminal.shows("0/2", "\t")


@pytest.mark.parametrize("sequence", ["\x1bOq", "\x1bh", "\x1b[99;5q", "\x1b]11;rgb:ff/ff/ff\x07"])
def test_an_unknown_sequence_is_no_key(play, sequence):
    terminal = play("mosaic", "--checker")
    terminal.shows("Score", sequence)
    time.sleep(0.4)
    terminal.shows("Score 990", " ")


def test_the_menu_deals_what_is_chosen(play):
    terminal = play(opening="Today's puzzle")
    terminal.shows("◀ Hitori ▶", RIGHT * 3)
    terminal.shows("Hitori 10x10, medium", DOWN * 2 + RIGHT + DOWN + "\r")
    terminal.shows("Saved", " q")
    play(opening="Resume Hitori").shows("99 unmarked", DOWN * 5 + "\r")


def test_a_bare_command_suggests_things_to_try_but_only_to_people(cli):
    assert b"Things to try" in pexpect.run(f"{sys.executable} -m gridwright")
    assert cli().returncode == cli("play").returncode == 2


def test_a_long_job_shows_progress():
    Path("open.txt").write_text("\n".join(["S" + "." * 17, *["." * 18] * 17]))
    command = f"{sys.executable} -m gridwright count open.txt --timeout 2.5"
    assert b"working, 2 s" in pexpect.run(command)


def test_a_saved_puzzle_is_taken_up_again_and_help_has_pages(play):
    play("hitori", "--daily").shows("Saved", " q")
    terminal = play("hitori", "--daily")
    terminal.shows("99 unmarked")
    terminal.screen.resize(14, 60)
    terminal.child.setwinsize(14, 60)
    terminal.shows("for more", "?")
    terminal.shows("Keys:", " ")
