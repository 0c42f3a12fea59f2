"""The real program in a pseudo-terminal."""

import os
import re
import signal
import sys
import termios
import time
from math import ceil
from pathlib import Path

import gridwright
import pexpect
import pyte
import pytest
from gridwright.play.games.deals import Deal
from gridwright.play.session import PlaySession
from gridwright.play.terminal.app import in_ascii
from gridwright.play.terminal.menu import Menu
from gridwright.play.terminal.screen import Screen
from gridwright.puzzles.kinds import find_family
from gridwright.puzzles.rules.shading.tetrominoes import shape_of
from gridwright.solvers.registry import find_backend
from specimens import SMALL_KINDS

UP, DOWN, RIGHT, LEFT, ESCAPE = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b"
PLAYED = [kind for kind in SMALL_KINDS if kind != "cycle"]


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
        # Words beside the board may be wrapped.
        wrapped = r"(?: | *\n.*?)".join(map(re.escape, wanted.split()))
        while True:
            try:
                self.raw += (data := self.child.read_nonblocking(65536, 0.1))
                self.stream.feed(data)
            except (pexpect.TIMEOUT, pexpect.EOF):
                text = "\n".join(self.screen.display)
                if wanted in text or re.search(wrapped, text):
                    return text
                assert time.monotonic() < deadline, f"no {wanted!r} in:\n{text}"

    def sidebar(self):
        start = self.screen.display[1].lower().index("contradiction")
        return " ".join(" ".join(line[start:] for line in self.screen.display[1:]).split())

    def at(self, row, column):
        """Where a cell is, by the numbers round the board. Halves lie between cells."""
        lines = self.screen.display
        xs = [lines[1].index(f" {n}") + 1 for n in (1, 2)]
        ys = [next(y for y, line in enumerate(lines) if line[:3].strip() == n) for n in "12"]
        # A cell of two lines has its number on the first.
        wide, high = xs[1] - xs[0], ys[1] - ys[0]
        return xs[0] + round((column - 1) * wide), ys[0] + ceil(
            (row - 1) * high - 0.25 + (high == 3 and row % 1 > 0) / 2
        )

    def mouse(self, *places, button=0):
        """A press at the first place, a drag through the others, and a release."""
        first, *others = (self.at(*place) for place in places)
        return press(first, *others, button=button)

    def on(self, text):
        y = next(y for y, line in enumerate(self.screen.display) if text in line)
        return press((self.screen.display[y].index(text) + 1, y))


def press(first, *others, button=0):
    events = [(button, first, "M"), *((button + 32, at, "M") for at in others)]
    events.append((button, [first, *others][-1], "m"))
    return "".join(f"\x1b[<{code};{x + 1};{y + 1}{end}" for code, (x, y), end in events)


@pytest.fixture
def play():
    opened = []
    yield lambda *args, **environment: opened.append(Terminal(*args, **environment)) or opened[-1]
    for terminal in opened:
        terminal.child.close(force=True)


def screen_of(puzzle, keys=""):
    screen = Screen(
        PlaySession(Deal(puzzle, "easy", "gridwright play"), find_backend("auto"), None)
    )
    for key in keys:
        screen.press(key)
    return screen


def text_of(screen, width=80, height=24):
    return ["".join(text for _, text in line) for line in screen.lines(width, height)]


def examples(*kinds):
    """A file of them, in which n goes on to the next."""
    Path("boards.txt").write_text("\n".join(str(find_family(kind).specimen()) for kind in kinds))
    return "boards.txt"


def test_the_checker_board_its_contradictions_and_its_sixteen_marks(play):
    terminal = play("mosaic", "--checker")
    terminal.shows("[█3/2█]", f"{RIGHT} {DOWN} {UP}{LEFT} ")
    assert "the 2 at row 1, column 1 has too many black cells" in terminal.sidebar()
    terminal.shows("[ 0/2 ]", f"r{RIGHT}\r{DOWN}\r{UP}{LEFT}\r")
    assert "the 2 at row 1, column 1 has too few black cells" in terminal.sidebar()
    keys = DOWN.join(way.join(" \r \r") for way in (RIGHT, LEFT, RIGHT, LEFT))
    text = terminal.shows("840", "r" + keys)
    assert "Complete" in text and "████" in text and "/" not in text
    terminal.shows("Result: won. Score: 840.", "q")


def test_a_long_hint_keeps_cells_whole_and_the_way_out_in_sight():
    made = gridwright.generate("mosaic", size="10x8", seed="readme", difficulty="hard")
    screen, longest = screen_of(made.puzzle), 0
    while screen.session.game.result != "won":
        for _ in range(3):
            screen.press("h")
        text, longest = (
            "\n".join(text_of(screen, 80, 14)),
            max(longest, len(screen.session.game.message)),
        )
        assert "? help" in text and "q quit" in text and not re.search(r"\(\d+, *\n", text)
        screen.press("f")
    assert longest > 200


def test_the_spreadsheet_and_back_and_a_lone_escape_swallows_no_key(play):
    terminal = play("mosaic", "--checker")
    game = terminal.shows("990", " ")
    assert "Mosaic" not in terminal.shows("Budget", ESCAPE * 2)
    terminal.shows("Budget", f" {RIGHT}r{ESCAPE}")
    assert terminal.shows("Mosaic", ESCAPE) == game
    terminal.shows("Row 1, column 2", ESCAPE + RIGHT)
    terminal.shows("Score", ESCAPE)
    terminal.shows("Score 980", "\r")


def test_shading_by_clicks_and_drags(play):
    terminal = play("mosaic", "--checker")
    terminal.shows("1 black so far, black", terminal.mouse((2, 3)))
    terminal.shows("Row 3, column 3", terminal.mouse((3, 3), button=2))
    terminal.shows("Score 940", terminal.mouse((4, 1), (4, 2), (4, 4), button=2))
    terminal.shows("14 unmarked", "u")
    terminal.shows("15 unmarked", terminal.on("u undo"))


def test_things_by_keys_and_mouse(play):
    terminal = play(examples("akari"))
    assert re.search(r"\[ *◉ *\]", terminal.shows("1 placed", " "))
    terminal.shows("Contradiction", terminal.mouse((1, 4)))
    lamps = [
        (r, c)
        for r, row in enumerate(gridwright.solve(find_family("akari").specimen()).solution, 1)
        for c, mark in enumerate(row, 1)
        if mark == "#"
    ]
    terminal.shows("Final score: 840", "r" + "".join(terminal.mouse(cell) for cell in lamps))


def test_digits_by_keys_and_mouse(play):
    terminal = play(examples("killer", "hidato"))
    terminal.shows("¹³", "p31")
    terminal.shows("15 unmarked", "p3")
    terminal.shows("Contradiction", terminal.mouse((1, 3)) + terminal.on(" 3  4  clear"))
    terminal.shows("No contradiction", "\x7f")
    terminal.shows("pencil on", terminal.mouse((2, 1), button=2))
    terminal.shows(
        "Final score: 820",
        f"p1{RIGHT}4{UP}2{RIGHT}1{RIGHT}4{DOWN}2{LEFT}3"
        + f"{DOWN}4{RIGHT}3{DOWN}1{LEFT}2{LEFT}3{LEFT}4{UP}2{RIGHT}1",
    )
    terminal.shows("Hidato", "n")
    terminal.shows("6 unmarked", f"{RIGHT}14")
    terminal.shows("5 unmarked", terminal.mouse((2, 2), (1, 3)))
    terminal.shows("Row 1, column 3: 12", terminal.mouse((1, 3)))


def test_lines_by_keys_and_mouse(play):
    terminal = play(examples("slitherlink", "yajilin"))
    assert "×" in terminal.shows("3 placed", "dsD\x1b[1;2B")
    terminal.shows("2 placed", "w")
    terminal.shows("1 placed", terminal.mouse((0.5, 1)))
    corners = zip(map(int, "00332211440"), map(int, "01133224400"), strict=True)
    loop = terminal.mouse(*((r + 0.5, c + 0.5) for r, c in corners))
    terminal.shows("Final score: 840", f"r{loop}")
    terminal.shows("Yajilin", "n")
    assert "┏" in terminal.shows("3 placed", terminal.mouse((2, 1), (1, 1), (1, 3)))
    terminal.shows("Row 4, column 2: black", terminal.mouse((4, 2)))
    terminal.shows("1 placed", terminal.mouse((1, 3), (1, 1), (2, 1)))


def test_bridges_and_stitches_by_keys_and_mouse(play):
    terminal = play(examples("hashi", "stitches"))
    assert "═" in terminal.shows("2 placed", "dd")
    terminal.shows("3 placed", terminal.mouse((3, 1)))
    for _ in range(2):
        text = terminal.shows("placed", terminal.mouse((1, 3), (2, 3), (3, 3)))
    assert "║" in text
    rest = [((1, 3), (1, 5)), ((3, 3), (3, 5)), ((3, 3), (3, 5)), ((3, 5), (5, 5))]
    terminal.shows("Final score: 840", "".join(terminal.mouse(*ends) for ends in rest))
    terminal.shows("Stitches", "n")
    answer = gridwright.solve(find_family("stitches").specimen()).solution
    holes = [(r, c, way) for r, row in enumerate(answer, 1) for c, way in enumerate(row, 1)]
    ends = [((r, c), (r + (way == "s"), c + (way == "e"))) for r, c, way in holes if way in "se"]
    terminal.shows("Final score: 840", "".join(terminal.mouse(*pair) for pair in ends))


def test_regions_by_keys_and_mouse(play):
    Path("board.txt").write_text("shikaku\n3 4\n4 - 2 -\n- - - 2\n- 3 - 1")
    terminal = play("board.txt")
    terminal.shows("far corner", " ")
    terminal.shows("4 placed", f"{RIGHT}{DOWN} ")
    terminal.shows("7 placed", terminal.mouse((3, 1), (3, 3)) + terminal.mouse((2.5, 4)))
    terminal.shows("Contradiction", f"{UP}{UP}{LEFT}{terminal.mouse((1, 1))}ds")
    terminal.shows("No contradiction", "uu")
    terminal.shows("Complete", terminal.mouse((1.5, 2.5), (1.5, 3.5), (1.5, 4.5)))


def test_a_maze_by_keys_and_mouse(play):
    terminal = play(examples("tilt"))
    way = gridwright.solve(find_family("tilt").specimen()).solution
    terminal.shows("1 move, par", DOWN)
    terminal.shows("0 moves", "u")
    terminal.shows("1 move, par", terminal.mouse((1, 3)))
    terminal.shows("2 moves", terminal.mouse((1, 3), (3, 3)))
    keys = {"up": UP, "down": DOWN, "left": LEFT, "right": RIGHT}
    terminal.shows("that is par", "r" + "".join(keys[move] for move in way))


def test_a_ball_is_seen_in_every_cell_that_it_rolls_through():
    screen = screen_of(gridwright.parse("tilt\n+-+-+-+-+-+\n|S   *   *|\n+-+-+-+-+-+"), "d")
    frames, is_rolling = [], True
    while is_rolling:
        (row,) = (line for line in text_of(screen) if line.startswith(" 1 "))
        frames.append((row.index("●"), row.count("★")))
        is_rolling = bool(screen.wait)
        screen.tick()
    columns, goals = zip(*frames, strict=True)
    assert goals == (2, 1, 1, 0) and list(columns) == sorted(set(columns))


def test_a_won_and_a_lost_paint_game(play):
    Path("board.txt").write_text("S..\n...\n...\n")
    terminal = play("board.txt")
    terminal.shows("Painted 2 of 9", terminal.mouse((2, 1)))
    terminal.shows("You won", f"rd\rf{LEFT} ff\r")
    text = terminal.shows("The board is lost", "rdss")
    assert "◉" in text and "◇1" in text and "△" in text
    text = terminal.shows("You lost", "dww")
    assert "Your trail" in text and "A route that wins" in text and re.search("┗━+┛", text)
    assert re.search("1━+2 +│ +9", text) and re.search("5━+6━+7", text)


def test_a_knight_hops_by_letter(play):
    terminal = play("knight", "--seed", "1")
    terminal.shows("a◇")
    terminal.shows("Painted 2 of 21", "a")
    terminal.shows("(key a)", "h")


def test_a_large_board_scrolls_and_the_window_resizes(play):
    terminal = play("mosaic", "--size", "40x40", "--seed", "1")
    assert "▲" not in terminal.shows("▼")
    text = terminal.shows("▲22", DOWN * 45 + RIGHT * 39)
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


@pytest.mark.parametrize("kind", PLAYED)
def test_a_default_board_fits_with_its_rules_and_an_example_and_grows(kind):
    puzzle = gridwright.generate(kind, seed=1, difficulty=find_family(kind).grades[0]).puzzle
    screen = screen_of(puzzle)
    lines, view = text_of(screen), screen.view
    assert len(lines) <= 24 and max(map(len, lines)) <= 80 and "q quit" in "".join(lines)
    assert (len(view.rows), len(view.columns)) == (puzzle.height, puzzle.width)
    beside = " ".join(" ".join(line[view.whole[0] :] for line in lines).split())
    assert puzzle.family.rule_card(puzzle) in beside
    assert "?" not in in_ascii("".join(lines).replace("?", ""))
    text_of(screen, 160, 50)
    assert screen.view.high > view.high
    for keys in ("h", "f", "v", "!!", "?"):
        list(map(screen.press, keys))
        assert all(text_of(screen, *size) for size in [(80, 24), (30, 8), (2, 2)])


@pytest.mark.parametrize("kind", ["mosaic", "paint"])
def test_twenty_by_twenty_fits_whole_with_its_numbers(kind):
    lines = text_of(screen_of(gridwright.generate(kind, size="20x20", seed=1).puzzle))
    assert [int(line[:3]) for line in lines if line[:3].strip().isdigit()] == list(range(1, 21))


def test_a_black_cell_fills_its_borders_and_pieces_of_a_shape_share_a_tint():
    made = gridwright.generate("lits", seed=1)
    screen = screen_of(made.puzzle, "!!")
    lines, face = screen.lines(80, 24), screen.look().face
    pieces = [
        [at for at in room if made.solution[at[0]][at[1]] == "#"] for room in made.puzzle.rooms
    ]
    shapes = {(shape_of(cells), face(at).ground) for cells in pieces for at in cells}
    assert len(shapes) == len(dict(shapes)) == len({ground for _, ground in shapes}) > 2
    for r, c in (at for cells in pieces for at in cells):
        for y in (2 * r + 2, 2 * r + 3, 2 * r + 4):
            assert "piece" in [style for style, text in lines[y] for _ in text][4 * c + 6]


def test_views_and_counts_switch(play):
    terminal = play("mosaic", "--size", "6x6", "--seed", "1", "--view", "compact")
    assert not re.search("(?m)^.{0,16}[┼/]", terminal.shows("q quit"))
    assert "/" not in terminal.shows("─┼─", "v")
    terminal.shows("0/", "c")


def test_the_answer_takes_two_presses_and_the_score():
    screen = screen_of(find_family("masyu").specimen(), "!")
    assert "Score 1000" in text_of(screen)[0] and "Press ! again" in "".join(text_of(screen))
    screen.press("!")
    assert "An answer" in text_of(screen)[0] and "Score 0" in text_of(screen)[0]
    screen.press("tab")
    assert "Masyu" in text_of(screen)[0]


def test_an_unknown_sequence_is_no_key(play):
    terminal = play("mosaic", "--checker")
    for n, sequence in enumerate(["\x1bOq", "\x1bh", "\x1b[99;5q", "\x1b]11;rgb:ff/ff/ff\x07"], 1):
        terminal.shows("Score", sequence)
        time.sleep(0.4)
        terminal.shows(f"Score {1000 - 10 * n}", " ")


def test_the_menu_deals_what_is_chosen_and_returns_to_it(play):
    terminal = play(opening="Today's puzzle")
    terminal.shows(">Masyu", RIGHT * 2 + DOWN * 2)
    terminal.shows(">Hitori", "hit")
    terminal.shows("Hitori 9x9, medium", "-2\r")
    assert ">Hitori" in terminal.shows("Resume Hitori", " m")
    terminal.shows(">Tents", terminal.on("Tents"))
    terminal.child.send("q")
    terminal = play(opening="Resume Hitori")
    assert "[2 medium]" in terminal.shows(">Hitori")
    terminal.shows("80 unmarked", "\t\t\r")


def test_the_menu_shows_every_game_and_finds_each_by_its_name():
    menu = Menu(None)
    for family in map(find_family, PLAYED):
        for key in ["escape", *family.title.lower()]:
            menu.press(key)
        lines = text_of(menu)
        assert menu.family is family and not menu.closed and f">{family.title}" in "".join(lines)
        assert len(lines) <= 24 and max(map(len, lines)) <= 80
        assert any(line[50:].strip() for line in lines[-4:]), "no example"
        assert f">{family.title}" in "".join(line[:40] for line in text_of(menu, 40, 24))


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
    terminal.shows("Press any key", "  ")


def test_all_candidates_go_in_and_a_number_clears_its_own():
    screen = screen_of(
        gridwright.parse("sudoku\n9 9\n" + "- - - - - - - - -\n" * 8 + "- " * 8 + "1")
    )
    list(map(screen.press, ["F", "5", "right"]))
    top, *lines = text_of(screen)
    assert top.endswith("Notes 1 2 3 4 6 7 8 9") and ">¹+" in lines[2]
    screen.press("u")
    screen.press("k")
    list(map(screen.press, ["down", "5", "down"]))
    assert text_of(screen)[0].endswith("Notes 1 2 3 4 5 6 7 8 9")


def test_the_timer_is_optional_and_rests_while_the_game_is_hidden(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("gridwright.play.terminal.clock.monotonic", lambda: now[0])
    screen = screen_of(find_family("mosaic").specimen())
    assert ":" not in text_of(screen)[0] and screen.wait is None
    for keys, seconds in ((["t"], 65), (["escape", "escape"], 600), (["escape", "escape"], 2)):
        list(map(screen.press, keys))
        text_of(screen)
        now[0] += seconds
    assert text_of(screen)[0].endswith("1:07")


def test_cages_boxes_and_fifth_lines_differ_without_colour():
    cages = "4 4/3 - 7 -/" + "- - - -/" * 3 + "1 1 2 2/3 3 3 3/3 3 3 3/3 3 3 3"
    text = "\n".join(text_of(screen_of(gridwright.parse(f"killer/{cages}".replace("/", "\n")))))
    assert all(mark in text for mark in "║:·─")
    blank = gridwright.parse("nonogram\n15 15\n" + "0\n" * 30)
    lines = text_of(screen_of(blank))
    assert sum(line.count("┃") == 2 for line in lines) == 15
    assert sum("____" in line for line in lines) == 2
