"""What the full-screen front end shows, and what each key and click means. No terminal here."""

from collections.abc import Iterable
from time import monotonic

from ...puzzles.answers.inputs import Tool
from ...puzzles.basics.plain_text import visible
from ...puzzles.board.places import Cell, Place
from ..games.actions import DIRECTIONS, WASD, Action, Outcome, beside, within
from ..games.edits import rectangle
from ..games.faces import Line, Look, outlined
from ..games.marking import MarkingGame
from ..games.marks import pencilled
from ..games.sliding import SlidingGame
from ..session import PlaySession
from .clock import Clock
from .commentary import Commentary
from .pointer import Gesture, gesture_for
from .prose import button, key_at, key_lines, side_by_side
from .scene import Scene
from .spreadsheet import spreadsheet
from .tiler import Tiler
from .view import FEWEST_WORDS, SIDEBAR, View, fitted, scrolled

COMMON = {name: name for name in DIRECTIONS} | WASD | {"h": "hint", "r": "restart", "n": "new"}
WIDEST_SIDEBAR = 56
# A second digit within this time lengthens the number. A ball rolls a cell in each frame.
TYPING_SECONDS, FRAME_SECONDS, LONGEST_ROLL_SECONDS = 1.0, 0.035, 0.3


class Screen(Scene):
    def __init__(
        self,
        session: PlaySession,
        view: str | None = None,
        counting: bool = False,
        timed: bool = False,
    ) -> None:
        """With no `view`, the grid is shown where it fits, and the compact view where not."""
        self.session, self.counting = session, counting
        self.compact = None if view is None else view == "compact"
        self.view, self.shown = View(session.game.look(False), 1, 4), list[Line]()
        self.notices = session.take_notices()
        self.escaped = self.hidden = self.helping = self.asked = False
        self.pencil = self.wants_menu = False
        # The lines of help that are paged past, and those to pass next if more follow.
        self.help_read = self.help_left = 0
        # Whether the board shows an answer, and not the player's own marks or trail.
        self.peeking = self.comparing = False
        # The cell being read out, while the arrows look around; and the first corner of a box.
        self.probe: Cell | None = None
        self.anchor: Cell | None = None
        self.gesture: Gesture | None = None
        # The number that the last key typed; and of a roll, the next frame to show.
        self.typed, self.typed_at, self.has_typed = "", 0.0, False
        self.frame: int | None = None
        self.timed, self.clock = timed, Clock()

    def has(self, tool: Tool) -> bool:
        return isinstance(game := self.session.game, MarkingGame) and tool in game.pad.pens

    # Keys

    def press(self, key: str) -> None:
        game, keys = self.session.game, self.session.game.controls.keys
        action, key = keys.get(key) or keys.get(key.lower()), key.lower()
        twice, self.escaped = self.escaped and key == "escape", key == "escape" and not self.escaped
        asked, self.asked, typed, self.typed = self.asked, False, self.typed, ""
        if twice:
            self.hidden = not self.hidden
        elif key == "q":
            self.closed = True
        elif self.hidden:
            pass
        elif self.helping and self.help_left:
            self.help_read += self.help_left
        elif self.helping or key == "?":
            self.helping, self.help_read, self.help_left = not self.helping, 0, 0
        elif key in DIRECTIONS and (
            self.probe or self.peeking or game.result != Outcome.UNFINISHED
        ):
            there = beside(self.probe or game.cursor, DIRECTIONS[key])
            self.probe = there if within(game.extent, there) else self.probe
        elif action and action.name == "put" and self.pencil:
            self.act(action._replace(name="note"))
        elif action or key in COMMON:
            self.act(action or Action(COMMON[key]))
        elif self.has(Tool.NUMBER) and key in (*"0123456789",):
            self.type(key, typed)
        else:
            self.switch(key, asked)

    def switch(self, key: str, asked: bool) -> None:
        cursor = self.session.game.cursor
        if key == "l":
            self.probe = None if self.probe else cursor
        elif key == "v":
            is_smallest = self.view.high <= self.view.look.is_ruled
            self.compact = not is_smallest
        elif key == "c":
            self.counting = not self.counting
        elif key == "t":
            self.timed = not self.timed
        elif key == "m":
            self.closed = self.wants_menu = True
        elif key in ("p", "enter") and self.has(Tool.NUMBER):
            self.pencil = not self.pencil
        elif key in (" ", "enter") and self.has(Tool.WALL):
            if self.anchor:
                self.act(Action("box", None, "", (self.anchor,)))
            else:
                self.anchor = cursor
        elif key == "escape":
            self.anchor = None
        elif key == "!" or (key == "tab" and self.session.answer):
            self.peek(asked)

    def type(self, digit: str, before: str) -> None:
        game, number = self.session.game, before + digit
        assert isinstance(game, MarkingGame)
        if (
            not (before and monotonic() - self.typed_at < TYPING_SECONDS)
            or number not in game.pad.states[0]
            or int(number) > game.pad.referee.largest_typed[self.pencil]
        ):
            before, number = "", digit
        if self.pencil and (number != "0" or number in game.pad.states[0]):
            # The note of the first digit is taken back, as a second note of it would.
            self.act(Action("note", None, f"{before} {number}", continues=bool(before)))
        else:
            self.act(Action("put", None, number, continues=bool(before) and self.has_typed))
        after = self.session.game
        self.has_typed = isinstance(after, MarkingGame) and after.past is not game.past
        self.typed, self.typed_at = number.strip("0") and number, monotonic()

    def peek(self, asked: bool) -> None:
        session = self.session
        if not (
            asked
            or session.answer
            or session.forfeited
            or session.game.result != Outcome.UNFINISHED
        ):
            self.asked = True
            return
        session.reveal()
        self.peeking, self.notices = (
            bool(session.answer) and not self.peeking,
            session.take_notices(),
        )

    # The mouse

    def click(self, x: int, y: int, left: bool) -> None:
        self.gesture, point = None, self.view.point_at(x, y - 1)
        if self.hidden or self.helping:
            self.helping = False
        elif key := key_at(self.shown, x, y):
            self.press(key)
        elif self.view.shows(point) and not self.comparing:
            self.escaped = self.asked = False
            self.typed, self.gesture = "", gesture_for(self.session.game, point, left)
            self.follow(self.gesture.pressed(self.session.game))

    def drag(self, x: int, y: int) -> None:
        if self.gesture and self.view.shows(point := self.view.point_at(x, y - 1)):
            self.follow(self.gesture.dragged(self.session.game, point))
            self.anchor = self.gesture.anchor

    def release(self) -> None:
        if gesture := self.gesture:
            self.follow(gesture.released(self.session.game))
            self.gesture = self.anchor = None

    def follow(self, actions: Iterable[Action]) -> None:
        for action in actions:
            if action.name == "look":
                self.probe = action.cell
            elif action.name == "pencil":
                self.pencil = not self.pencil or action.cell != self.session.game.cursor
                self.act(Action("goto", action.cell))
            elif action.name == "turn" and self.pencil:
                self.act(Action("goto", action.cell))
            elif self.session.game.result == Outcome.UNFINISHED or self.peeking:
                self.act(action)

    def act(self, action: Action) -> None:
        before = self.session.game.result
        if not self.peeking or action.name in ("new", "restart"):
            self.session.act(action)
        # A loss shows a route at once. Any other move only brings the player's own board back.
        self.peeking = self.session.game.result == Outcome.LOST and (
            self.peeking or before != Outcome.LOST
        )
        self.probe, self.notices, self.frame = None, self.session.take_notices(), 0
        self.anchor = self.anchor if action.name in ("goto", *DIRECTIONS) else None

    # Drawing

    @property
    def wait(self) -> float | None:
        return self.rolling or (self.clock.wait if self.timed else None)

    @property
    def rolling(self) -> float | None:
        """The seconds until the next frame, while something rolls."""
        game = self.session.game
        if (
            self.frame is None
            or not isinstance(game, SlidingGame)
            or self.frame >= len(game.rolled)
        ):
            return None
        return min(FRAME_SECONDS, LONGEST_ROLL_SECONDS / len(game.rolled))

    def tick(self) -> None:
        self.frame = (self.frame or 0) + 1 if self.rolling else self.frame

    def look(self) -> Look:
        game = self.session.game
        if self.peeking and self.session.answer:
            return self.session.answer.look(self.counting)
        if self.rolling and isinstance(game, SlidingGame):
            return game.look(self.counting, self.frame)
        look = game.look(self.counting)
        box = set(rectangle(self.anchor, game.cursor) if self.anchor else ())
        return look._replace(edges=outlined(look.edges, box)) if box else look

    def commentary(self) -> Commentary:
        game = self.session.game
        news = [game.message, *self.notices]
        if self.asked:
            news = ["Press ! again to see the answer, and forfeit the score."]
        elif self.peeking and not self.comparing and self.session.answer:
            news += self.session.answer.in_words() if isinstance(game, SlidingGame) else ()
            news.append("Tab switches between this answer and your own board.")
        elif self.anchor and not self.gesture:
            news = ["Move to the far corner of the box, and press Space."]
        return Commentary(self.session, " ".join(filter(None, news)), self.probe, self.pencil)

    def heading(self) -> str:
        """What follows the title. The selected cell's notes always have room here."""
        game, words = self.session.game, [f"Score {self.session.score}"]
        words += [str(self.clock)] if self.timed else []
        if isinstance(game, MarkingGame) and (at := game.pad.in_cell.get(game.cursor)) is not None:
            notes = game.pad.shown(pencilled(game.marks.at[at]))
            words += [f"Notes {' '.join(notes)}"] if notes else []
        return "".join(f"   {each}" for each in words)

    def lines(self, width: int, height: int) -> list[Line]:
        is_running = self.session.game.result == Outcome.UNFINISHED and not self.hidden
        self.clock.follow(self.session.deal, is_running)
        if self.hidden:
            self.shown = spreadsheet(width, height)
        elif self.helping:
            lines = list(self.commentary().help(width))[self.help_read :]
            self.help_left = max(height - 1, 1) if len(lines) > height else 0
            more: Line = [("class:quiet", " Press any key for more.")]
            self.shown = [*lines[: self.help_left], more] if self.help_left else lines
        else:
            self.shown = self.game_lines(width, height)
        return self.shown

    def game_lines(self, width: int, height: int) -> list[Line]:
        session, look = self.session, self.look()
        view, half = fitted(look, width, height - 1, self.compact), None
        if session.game.result == Outcome.LOST and session.answer:
            look = session.answer.look(False)
            half = fitted(look, width // 2 + SIDEBAR + 1, height - 7, self.compact)
        self.comparing = bool(half and 2 * half.whole[0] <= width and half.whole[1] + 7 <= height)
        title = "An answer (Tab: yours)" if self.peeking and not self.comparing else session.title
        score, commentary, across = self.heading(), self.commentary(), view.whole[0]
        top: Line = [
            ("class:title", f" {visible(title)}"[: max(width - len(score), 0)]),
            ("", score),
        ]
        if half and self.comparing:
            keys = key_lines(("r restart", "n new", "? help", "q quit"), width)
            boards = self.compared(half, height)
            return [top, *boards, *commentary.below(width, height - 2 - len(boards)), *keys]
        if width - across > SIDEBAR and height >= 12:
            side = commentary.sidebar(min(width - across - 1, WIDEST_SIDEBAR), height - 1)
            return [top, *side_by_side(self.board(view, across, height - 1), across + 1, side)]
        if 1 + len(title + score) + 17 <= width:
            top += [
                ("", "   "),
                (button("class:quiet", "?"), "? help"),
                ("class:quiet", "  q quit"),
            ]
        board = self.board(view, width, height - 1 - FEWEST_WORDS)
        return [top, *board, *commentary.below(width, height - 1 - len(board))]

    def compared(self, view: View, height: int) -> list[Line]:
        assert self.session.answer
        games = {"Your trail": self.session.game, "A route that wins": self.session.answer}
        across = view.whole[0]
        left, right = (
            [
                [("class:title", name.center(across))],
                *self.board(view._replace(look=game.look(False)), across, height),
            ]
            for name, game in games.items()
        )
        return side_by_side(left, max(across, len("Your trail ")), right)

    def board(self, view: View, width: int, height: int) -> list[Line]:
        game = self.session.game
        focus, (rows, columns) = self.probe or game.cursor, view.room_for(width, height)
        # The board holds still under a drag, or the mouse would find itself over another cell.
        if self.gesture and (len(self.view.rows), self.view.high) == (
            min(rows, game.puzzle.height),
            view.high,
        ):
            self.view = view._replace(rows=self.view.rows, columns=self.view.columns)
        else:
            self.view = view._replace(
                rows=scrolled(self.view.rows.start, focus[0], rows, game.puzzle.height),
                columns=scrolled(self.view.columns.start, focus[1], columns, game.puzzle.width),
            )
        selected: Place | None = self.probe
        if isinstance(game, MarkingGame):
            is_live = not self.peeking and game.result != Outcome.WON
            selected = game.pad.point(focus) if is_live or self.probe else None
        return list(Tiler(self.view, selected, focus).lines())
