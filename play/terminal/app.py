"""The full-screen front end, on prompt_toolkit: keys and clicks in, a scene's lines out."""

import os
import re
import signal
import sys
from asyncio import TimerHandle
from collections import defaultdict
from functools import lru_cache
from time import monotonic

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style

from ...puzzles.board.glyphs import SIGNS_FOR_SYMBOLS
from ..games.actions import DIRECTIONS
from ..games.faces import Piece
from .palette import COLOURED, UNCOLOURED
from .scene import Scene
from .tiles import TO_ASCII

ESCAPE, ESCAPE_SECONDS, SEQUENCE_SECONDS = "\x1b", 0.05, 0.25
# The beginning of a control sequence, of a single shift, or of a string (ECMA-48).
UNFINISHED = re.compile(r"\x1b(\[\[?[ -?]*|[NO][0-9;]*|[]P^_].*)")


def has_unicode() -> bool:
    """Python may turn the C locale into UTF-8 for itself, so ask the user's setting as well."""
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_CTYPE") or os.environ.get("LANG")
    declared = not locale or "utf" in locale.lower()
    simple_font = os.environ.get("TERM", "").startswith(("vt", "linux"))
    return declared and not simple_font and "utf" in sys.stdout.encoding.lower()


class Sieve:
    """Drops what follows Escape in one burst: an Alt key, or a sequence that has no name here."""

    def __init__(self) -> None:
        self.sequence, self.heard_at = "", 0.0

    def passes(self, key: str, more_waiting: bool) -> bool:
        sequence = self.sequence if monotonic() - self.heard_at < SEQUENCE_SECONDS else ""
        self.sequence, self.heard_at = "", monotonic()
        if len(key) > 1 or (key == " " and sequence == ESCAPE):
            self.sequence = ESCAPE if key == "escape" and more_waiting else ""
            return key != "escape" or not more_waiting or sequence in ("", ESCAPE)
        if sequence and UNFINISHED.fullmatch(sequence + key):
            self.sequence = sequence + key
        return not sequence


class Canvas(Window):
    """It hands over whole rows of characters, which are kept, since a move changes few of them."""

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene, self.unicode, self.dragging = scene, has_unicode(), False
        self.timer: TimerHandle | None = None

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        *_: object,
        **__: object,
    ) -> None:
        width, height = write_position.width, write_position.height
        for y, line in enumerate(self.scene.lines(width, height)[:height]):
            screen.data_buffer[y].update(characters(tuple(line), width, self.unicode))
        screen.height, screen.show_cursor = height, False
        mouse_handlers.mouse_handlers = defaultdict(lambda: defaultdict(lambda: self.on_mouse))
        if self.timer:
            self.timer.cancel()
        if (wait := self.scene.wait) and (loop := get_app().loop):
            self.timer = loop.call_later(wait, self.next_frame)

    def next_frame(self) -> None:
        self.scene.tick()
        get_app().invalidate()

    def on_mouse(self, event: MouseEvent) -> None:
        x, y = event.position.x, event.position.y
        # Terminals on Windows and in the oldest mouse mode may not name the button.
        if event.event_type == MouseEventType.MOUSE_DOWN and event.button != MouseButton.MIDDLE:
            self.dragging = True
            self.scene.click(x, y, event.button != MouseButton.RIGHT)
        elif event.event_type == MouseEventType.MOUSE_MOVE and event.button != MouseButton.NONE:
            if self.dragging:
                self.scene.drag(x, y)
        elif self.dragging:
            self.dragging = False
            self.scene.release()
        if self.scene.closed and not get_app().is_done:
            get_app().exit()


character = lru_cache(4096)(Char)


@lru_cache(512)
def characters(line: tuple[Piece, ...], width: int, unicode: bool) -> dict[int, Char]:
    """By column. A wide character takes two, and one that combines takes none."""
    row, x = dict[int, Char](), 0
    for style, text in line:
        for mark in text if unicode else in_ascii(text):
            char = character(mark, style)
            if not char.width and x:
                row[x - 1] = character(row[x - 1].char + mark, style)
            elif x + char.width <= width:
                row[x], x = char, x + char.width
                row |= {x - 1: character("", "")} if char.width > 1 else {}
    return row


def in_ascii(text: str) -> str:
    return text.translate(TO_ASCII).translate(SIGNS_FOR_SYMBOLS).encode("ascii", "replace").decode()


def show(scene: Scene) -> None:
    keys, sieve = KeyBindings(), Sieve()

    def bind(key: str, name: str | None) -> None:
        # Eager, so that Escape never waits to be the first half of something.
        @keys.add(key, eager=key != "<any>")
        def on_key(event: KeyPressEvent) -> None:
            pressed = name or event.key_sequence[0].key
            if sieve.passes(pressed, bool(event.key_processor.input_queue)):
                scene.press(pressed)
            if scene.closed and not event.app.is_done:
                event.app.exit()

    arrows = (prefix + way for prefix in ("", "s-", "c-") for way in DIRECTIONS)
    for name in (*arrows, "enter", "escape", "tab", "s-tab", "backspace", "delete", "c-s"):
        bind(name, name)
    for key, meaning in {"c-j": "enter", "c-z": "u", "c-y": "y", "c-d": "q", "<any>": None}.items():
        bind(key, meaning)

    @keys.add("c-c")
    @keys.add("<sigint>")
    def interrupted(event: KeyPressEvent) -> None:
        event.app.exit(exception=KeyboardInterrupt)

    plain = bool(os.environ.get("NO_COLOR"))
    app: Application[None] = Application(
        Layout(Canvas(scene)),
        key_bindings=keys,
        full_screen=True,
        mouse_support=True,
        color_depth=ColorDepth.DEPTH_1_BIT if plain else None,
    )
    app.ttimeoutlen = ESCAPE_SECONDS
    # Given to the application, ours would be merged with a hundred rules for widgets that we lack.
    app.renderer.style = Style.from_dict(UNCOLOURED if plain else COLOURED)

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
    except Exception:  # One that is raised while drawing leaves the wrapping of lines off.
        app.output.enable_autowrap()
        app.output.flush()
        raise
