"""The full-screen front end, on prompt_toolkit: keys and clicks in, a scene's lines out."""

import os
import re
import signal
import sys
from time import monotonic
from typing import Any, Protocol

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import Layout, UIContent, UIControl, Window
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style

from .actions import DIRECTIONS
from .lattice import TO_ASCII, Line

PAPER, INK, SHADE = "#d0d0d0", "#262626", "#585858"
COLOURED = {
    "title": "bold",
    "alarm": "bold ansired",
    "quiet": "#808080",
    "here": "bold",
    "unmarked": f"bg:{PAPER} #000000",
    "unmarked.odd": "bg:#c6c6c6",
    "unmarked.block": "bg:#afd7ff",
    "white": "bg:#ffffff #000000",
    "black": f"bg:{INK} #ffffff",
    "black.room": f"bg:{SHADE}",
    "wall": f"bg:{INK} #808080",
    "solid": INK,
    "solid.black.room": SHADE,
    "painted": "bg:#87d7ff #00005f bold",
    "legal": "bg:#ffffff #000000 bold",
    "loose": "bg:#ffd75f #000000",
    "grid": "#b2b2b2",
    "dot": "#c6c6c6",
    "rooms": "#000000",
    "outline": "#005fd7",
    "done": "#9e9e9e",
    "margin": "bold",
    "cited": "bg:#87d7af #000000 bold",
    "wanted": "bg:#ffd75f #000000 bold",
    "broken": "bg:#d70000 #ffffff bold",
    "selection": "bg:#005fd7 #ffffff bold",
}
UNCOLOURED = {
    "title": "bold",
    "alarm": "bold",
    "here": "bold",
    "quiet": "dim",
    "black": "reverse",
    "solid": "noreverse",
    "grid": "dim",
    "done.white": "dim",
    "cited": "bold",
    "wanted": "bold",
    "broken": "bold",
    "selection": "bold",
}
ESCAPE, ESCAPE_SECONDS, SEQUENCE_SECONDS = "\x1b", 0.05, 0.25
# The beginning of a control sequence, of a single shift, or of a string (ECMA-48).
UNFINISHED = re.compile(r"\x1b(\[\[?[ -?]*|[NO][0-9;]*|[]P^_].*)")


def has_unicode() -> bool:
    """Python may turn the C locale into UTF-8 for itself, so ask the user's setting as well."""
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_CTYPE") or os.environ.get("LANG")
    declared = not locale or "utf" in locale.lower()
    simple_font = os.environ.get("TERM", "").startswith(("vt", "linux"))
    return declared and not simple_font and "utf" in sys.stdout.encoding.lower()


class Scene(Protocol):
    closed: bool

    def lines(self, width: int, height: int) -> list[Line]: ...
    def press(self, key: str) -> None: ...
    def click(self, x: int, y: int, left: bool) -> None: ...
    def drag(self, x: int, y: int) -> None: ...


class Sieve:
    """Drops what follows Escape in one burst: an Alt key, or a sequence that has no name here."""

    def __init__(self) -> None:
        self.sequence, self.heard_at = "", 0.0

    def passes(self, key: str, more_waiting: bool) -> bool:
        sequence, self.sequence = (
            self.sequence * (monotonic() - self.heard_at < SEQUENCE_SECONDS),
            "",
        )
        self.heard_at = monotonic()
        if len(key) > 1 or (key == " " and sequence == ESCAPE):
            self.sequence = ESCAPE * (key == "escape" and more_waiting)
            return key != "escape" or not more_waiting or sequence in ("", ESCAPE)
        if sequence and UNFINISHED.fullmatch(sequence + key):
            self.sequence = sequence + key
        return not sequence


class Board(UIControl):
    def __init__(self, screen: Scene) -> None:
        self.screen, self.unicode, self.dragging = screen, has_unicode(), False

    def create_content(self, width: int, height: int) -> UIContent:
        lines: list[Any] = self.screen.lines(width, height)[:height]
        if not self.unicode:
            lines = list(map(in_ascii, lines))
        return UIContent(lines.__getitem__, len(lines), show_cursor=False)

    def mouse_handler(self, event: MouseEvent) -> None:
        x, y = event.position.x, event.position.y
        # Terminals on Windows and in the oldest mouse mode may not name the button.
        if event.event_type == MouseEventType.MOUSE_DOWN and event.button != MouseButton.MIDDLE:
            self.dragging = True
            self.screen.click(x, y, event.button != MouseButton.RIGHT)
        elif event.event_type == MouseEventType.MOUSE_MOVE and event.button != MouseButton.NONE:
            if self.dragging:
                self.screen.drag(x, y)
        else:
            self.dragging = False
        if self.screen.closed:
            get_app().exit()


def in_ascii(line: Line) -> Line:
    return [
        (style, text.translate(TO_ASCII).encode("ascii", "replace").decode())
        for style, text in line
    ]


def show(screen: Scene) -> None:
    keys, sieve = KeyBindings(), Sieve()

    def bind(key: str, name: str | None) -> None:
        # Eager, so that Escape never waits to be the first half of something.
        @keys.add(key, eager=key != "<any>")
        def on_key(event: Any) -> None:
            pressed = name or event.key_sequence[0].key
            if sieve.passes(pressed, bool(event.key_processor.input_queue)):
                screen.press(pressed)
            if screen.closed and not event.app.is_done:
                event.app.exit()

    for name in (*DIRECTIONS, "enter", "escape", "tab"):
        bind(name, name)
    for key, meaning in {"c-j": "enter", "c-z": "u", "c-y": "y", "c-d": "q", "<any>": None}.items():
        bind(key, meaning)

    @keys.add("c-c")
    @keys.add("<sigint>")
    def interrupted(event: Any) -> None:
        event.app.exit(exception=KeyboardInterrupt)

    plain = bool(os.environ.get("NO_COLOR"))
    app: Application[None] = Application(
        Layout(Window(Board(screen))),
        style=Style.from_dict(UNCOLOURED if plain else COLOURED),
        include_default_pygments_style=False,
        key_bindings=keys,
        full_screen=True,
        mouse_support=True,
        color_depth=ColorDepth.DEPTH_1_BIT if plain else None,
    )
    app.ttimeoutlen = ESCAPE_SECONDS

    def hear_signals() -> None:
        assert app.loop
        for name in ("SIGTERM", "SIGHUP") if os.name == "posix" else ():
            app.loop.add_signal_handler(getattr(signal, name), app.exit)
        # An error in a key handler must end the game, not be printed over it.
        app.loop.set_exception_handler(
            lambda _, why: app.is_done or app.exit(exception=why["exception"])
        )

    try:
        app.run(pre_run=hear_signals, set_exception_handler=False)
    except EOFError:  # The terminal has gone.
        return
