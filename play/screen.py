"""What the full-screen front end shows, and what each key and click means. No terminal here."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from textwrap import wrap

from ..puzzles.board import Cell
from ..puzzles.plain_text import visible
from .actions import DIRECTIONS, HINT_COST, Action, beside, on_board
from .lattice import Line, View, finished_picture, lattice, pitch_for
from .mosaic_game import MosaicGame
from .path_game import HOP_LABELS
from .spreadsheet import spreadsheet
from .table import Table

ARROWS = {name: name for name in DIRECTIONS}
WASD = {"w": "up", "a": "left", "s": "down", "d": "right"}
COMMON = {"h": "hint", "r": "restart", "n": "new"}
STEPPING = {"enter": "repeat", " ": "repeat", "f": "forced", "u": "undo"}
MARKING = {" ": "black", "enter": "white", "f": "fill", "u": "undo", "y": "redo"}
KEYS = {
    "mosaic": ARROWS | WASD | MARKING | COMMON,
    "paint": ARROWS | WASD | STEPPING | COMMON,
    "knight": ARROWS | {label: label for label in HOP_LABELS} | STEPPING | COMMON,
}
PATH_KEYS = ["Enter repeat", "f forced step", "l look around"]
KEY_HELP = {
    "mosaic": ["arrows move", "Space black", "Enter white", "f fill block", "u undo", "y redo"],
    "paint": ["arrows/wasd step", *PATH_KEYS],
    "knight": ["letters hop", *PATH_KEYS],
}
ALWAYS = ["h hint", "r restart", "n new", "? help", "q quit"]
LEGEND = {
    "mosaic": [
        "2/3 is a clue that has 2 black cells and needs 3. Its own cell is unmarked; "
        "2■3 is marked black, and 2·3 white. [ ] is the selection.",
        "The same key again clears a mark. Left click is black, and right click white. "
        "f marks the rest of a block that its clue decides.",
    ],
    "path": [
        "◉ you   ● painted   █ wall   ◇2 a legal step, with 2 ways out from there",
        "△ a loose end: one way out   × no way out. Two △, or any ×, and the board is lost.",
        "Click a ◇ to step there. There is no undo. l reads out any cell: move with the arrows, "
        "and press l again to go on.",
    ],
}
SIDEBAR, MARGIN = 30, 1


class Screen:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.view = View(range(0), range(0), 4)
        self.notices = table.take_notices()
        self.escaped = self.hidden = self.helping = self.closed = False
        # The cell being read out, while the arrows look around instead of playing.
        self.probe: Cell | None = None

    def press(self, key: str) -> None:
        key, game = key.lower(), self.table.game
        twice, self.escaped = self.escaped and key == "escape", key == "escape" and not self.escaped
        if twice:
            self.hidden = not self.hidden
        elif key == "q":
            self.closed = True
        elif self.hidden:
            pass
        elif self.helping or key == "?":
            self.helping = not self.helping
        elif key == "l":
            self.probe = None if self.probe else game.cursor
        elif key in DIRECTIONS and (self.probe or game.result != "unfinished"):
            there = beside(self.probe or game.cursor, DIRECTIONS[key])
            self.probe = there if on_board(game.puzzle, there) else self.probe
        elif name := KEYS[game.puzzle.kind].get(key):
            self.act(Action(name))

    def click(self, x: int, y: int, left: bool) -> None:
        self.escaped = False
        row, column = (y - 1) // 2, (x - MARGIN) // self.view.pitch
        if self.hidden or self.helping:
            self.helping = False
        elif 0 <= row < len(self.view.rows) and 0 <= column < len(self.view.columns):
            cell = self.view.rows[row], self.view.columns[column]
            if isinstance(self.table.game, MosaicGame):
                self.act(Action("black" if left else "white", cell))
            elif left:
                self.act(Action("goto", cell))
            else:
                self.probe = cell

    def act(self, action: Action) -> None:
        self.probe = None
        self.table.act(action)
        self.notices = self.table.take_notices()

    def lines(self, width: int, height: int) -> list[Line]:
        if self.hidden:
            return spreadsheet(width, height)
        if self.helping:
            return list(self.help(width))
        table, game = self.table, self.table.game
        top: Line = [("class:title", f" {table.title}"), ("", f"   Score {game.score}")]
        again = paragraph("class:quiet", f"Again: {table.deal.again}", width)[: 1 + height // 16]
        board_width = MARGIN + game.puzzle.width * pitch_for(game) + 1
        keys = [*KEY_HELP[game.puzzle.kind], *ALWAYS] if game.result == "unfinished" else ALWAYS[1:]
        if width - board_width > SIDEBAR and height >= 16:
            room = min(width - board_width - 2, 50)
            side = [line for part in self.words(room) if part for line in [*part, []]]
            # Under a long hint, the last keys are the ones to keep: `?` lists the rest.
            spare = height - 1 - len(again) - len(side)
            side += [[("class:quiet", f" {key}")] for key in keys[max(0, len(keys) - spare) :]]
            board = self.board(board_width, height - 1 - len(again))
            body = side_by_side(board, board_width + 1, side)[: height - 1 - len(again)]
            return [top, *body, *[[]] * (height - 1 - len(body) - len(again)), *again]
        top.append(("class:quiet", "   ? help  q quit"))
        words = [line for part in self.words(width) for line in part][: max(1, height // 2)]
        words += [[]] * (3 - len(words))
        return [top, *self.board(width, height - 1 - len(words) - len(again)), *words, *again]

    def words(self, width: int) -> list[list[Line]]:
        game = self.table.game
        status = game.status()
        alarm = "Contradiction" in status or "lost" in status
        if game.result != "unfinished":
            status += f" Final score: {game.score}."
        reading = ""
        if self.probe:
            reading = f"Looking (l to stop). {game.describe(self.probe)}"
        elif isinstance(game, MosaicGame) and game.result == "unfinished":
            reading = game.describe(game.cursor)
        return [
            paragraph("class:alarm" if alarm else "class:title", status, width),
            paragraph("", " ".join(filter(None, [game.message, *self.notices])), width),
            paragraph("class:quiet", reading, width),
        ]

    def board(self, width: int, height: int) -> list[Line]:
        game, pitch = self.table.game, pitch_for(self.table.game)
        puzzle, focus = game.puzzle, self.probe or game.cursor
        finished = isinstance(game, MosaicGame) and game.result == "won"
        if finished and (2 * puzzle.height >= height or 4 * puzzle.width + MARGIN >= width):
            pitch = 2
        rows = height if pitch == 2 else (height - 1) // 2
        self.view = View(
            scrolled(self.view.rows.start, focus[0], rows, puzzle.height),
            scrolled(
                self.view.columns.start, focus[1], (width - MARGIN - 1) // pitch, puzzle.width
            ),
            pitch,
        )
        if isinstance(game, MosaicGame) and finished:
            lines = finished_picture(game, self.view)
        else:
            lines = lattice(game, self.view, focus if isinstance(game, MosaicGame) else self.probe)
        return [[("", " " * MARGIN), *line] for line in lines]

    def help(self, width: int) -> Iterator[Line]:
        puzzle = self.table.game.puzzle
        yield [("class:title", f" {self.table.title}")]
        for text in (
            " ".join(puzzle.record.rules.values()),
            *LEGEND[puzzle.family],
            f"Keys: {', '.join([*KEY_HELP[puzzle.kind], *ALWAYS])}.",
            f"A hint costs {HINT_COST} points. Escape twice hides the game, or shows it.",
            f"Deal this board again: {self.table.deal.again}",
            "Press any key to go back.",
        ):
            yield []
            yield from paragraph("", text, min(width, 80))


def side_by_side(left: list[Line], left_width: int, right: list[Line]) -> list[Line]:
    blank: Line = []
    return [
        [*first, ("", " " * (left_width - sum(len(text) for _, text in first))), *second]
        for first, second in zip_longest(left, right, fillvalue=blank)
    ]


def paragraph(style: str, text: str, width: int) -> list[Line]:
    # NUL, which `visible` never leaves, keeps a cell such as (6, 8) on one line.
    glued = re.sub(r"(\(\d+,) ", "\\1\0", visible(text))
    wrapped = wrap(glued, max(width - 2, 1), break_on_hyphens=False)
    lines = [line.replace("\0", " ") for line in wrapped]
    return [[(style, f" {line}")] for line in lines]


def scrolled(first: int, focus: int, room: int, total: int) -> range:
    """Move the view only as far as keeps the focus, and what it can reach, in sight."""
    room = max(1, min(room, total))
    edge = min(2, (room - 1) // 2)
    first = min(max(first, focus + edge + 1 - room), focus - edge)
    first = max(0, min(first, total - room))
    return range(first, first + room)
