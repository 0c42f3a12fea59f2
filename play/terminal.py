"""The full-screen front end, on prompt_toolkit: keys and clicks in, a Screen's lines out."""

import os
import signal
import sys
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import Layout, UIContent, UIControl, Window
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style

from .actions import DIRECTIONS
from .lattice import TO_ASCII, Line
from .screen import Screen
from .table import Table

PAPER = "bg:#d0d0d0"
COLOURED = {
    "title": "bold",
    "alarm": "bold ansired",
    "quiet": "#8a8a8a",
    "grid": f"{PAPER} #9e9e9e",
    "outline": f"{PAPER} #005fd7",
    "selection": "bg:#005fd7 #ffffff bold",
    "unmarked": f"{PAPER} #000000",
    "white": "bg:#ffffff #000000",
    "white.finished": "#a8a8a8",
    "black": "bg:#1c1c1c #ffffff",
    "black.blank": "#1c1c1c",
    "black.finished": "#767676",
    "broken": "bg:#d70000 #ffffff bold",
    "open": f"{PAPER} #000000",
    "wall": "#1c1c1c",
    "painted": "bg:#87d7ff #005faf",
    "cursor": "#000000 bold",
    "legal": "bg:#ffffff #000000 bold",
    "loose": "bg:#ffd75f #000000",
}
UNCOLOURED = {
    "title": "bold",
    "alarm": "bold",
    "grid": "dim",
    "selection": "bold reverse",
    "black": "reverse",
    "black.blank": "noreverse",
    "black.finished": "dim",
    "white.finished": "dim",
    "broken": "bold underline",
    "cursor": "bold",
}
ESCAPE_SECONDS = 0.05


def has_unicode() -> bool:
    """Python may turn the C locale into UTF-8 for itself, so ask the user's setting as well."""
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_CTYPE") or os.environ.get("LANG")
    declared = not locale or "utf" in locale.lower()
    simple_font = os.environ.get("TERM", "").startswith(("vt", "linux"))
    return declared and not simple_font and "utf" in sys.stdout.encoding.lower()


class Board(UIControl):
    def __init__(self, screen: Screen) -> None:
        self.screen, self.unicode = screen, has_unicode()

    def create_content(self, width: int, height: int) -> UIContent:
        lines: list[Any] = self.screen.lines(width, height)[:height]
        if not self.unicode:
            lines = list(map(in_ascii, lines))
        return UIContent(lines.__getitem__, len(lines), show_cursor=False)

    def mouse_handler(self, event: MouseEvent) -> None:
        # Terminals on Windows and in the oldest mouse mode may not name the button.
        if event.event_type == MouseEventType.MOUSE_DOWN and event.button != MouseButton.MIDDLE:
            self.screen.click(event.position.x, event.position.y, event.button != MouseButton.RIGHT)


def in_ascii(line: Line) -> Line:
    return [
        (style, text.translate(TO_ASCII).encode("ascii", "replace").decode())
        for style, text in line
    ]


def play_full_screen(table: Table) -> None:
    screen, keys = Screen(table), KeyBindings()

    def bind(key: str, name: str | None) -> None:
        # Eager, so that Escape never waits to be the first half of something.
        @keys.add(key, eager=key != "<any>")
        def pressed(event: Any) -> None:
            screen.press(name or event.data)
            if screen.closed and not event.app.is_done:
                event.app.exit()

    for name in (*DIRECTIONS, "enter", "escape"):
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
