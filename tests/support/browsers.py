"""A page in a real browser, with a mouse, fingers and keys. A point is a row and a column."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

CHROMIUM, FIREFOX = shutil.which("chromium"), shutil.which("firefox-esr") or shutil.which("firefox")
FIRST_CELL = "document.querySelector('[role=gridcell]').getBoundingClientRect().toJSON()"


class Tab:
    def pixels(self, points):
        box = self.run(FIRST_CELL)
        side = box["width"]
        return [(box["x"] + (c + 0.5) * side, box["y"] + (r + 0.5) * side) for r, c in points]

    def text(self, name):
        return self.run(f"document.getElementById('{name}').textContent").replace("\xa0", " ")

    def said(self, r, c):
        """What a screen reader says of a cell."""
        found = f"document.querySelector('[aria-label^=\"row {r + 1}, column {c + 1},\"]')"
        return self.run(f"{found}.getAttribute('aria-label')")

    def box(self, name):
        return self.run(f"document.getElementById('{name}').getBoundingClientRect().toJSON()")

    @property
    def status(self):
        return self.text("status")

    @property
    def marks(self):
        return self.run("app.game.progress.marks")


class ChromiumTab(Tab):
    def __init__(self, page):
        self.page, self.session = page, page.context.new_cdp_session(page)

    def run(self, expression):
        return self.page.evaluate(expression)

    def open(self, url):
        self.page.goto(url)

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def push(self, name):
        box = self.box(name)
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def stroke(self, *points, button="left"):
        first, *rest = self.pixels(points)
        self.page.mouse.move(*first)
        self.page.mouse.down(button=button)
        for pixel in rest:
            self.page.mouse.move(*pixel)
        self.page.mouse.up(button=button)

    def touch(self, *frames):
        """Each frame has a point for each finger that is down."""
        down = 0
        for pixels in list(map(self.pixels, frames)):
            fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(pixels)]
            kind, down = "touchStart" if len(fingers) > down else "touchMove", len(fingers)
            self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        self.session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def swipe(self, *points):
        self.touch(*([point] for point in points))


class FirefoxTab(Tab):
    """It speaks Marionette, as Playwright drives only its own build of Firefox."""

    def __init__(self, port):
        self.stream = socket.create_connection(("127.0.0.1", port), 60).makefile("rwb")
        self.heard()
        self.ask("NewSession")

    def heard(self):
        length = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(length)))

    def ask(self, command, **arguments):
        message = json.dumps([0, 1, f"WebDriver:{command}", arguments]).encode()
        self.stream.write(b"%d:%b" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.heard()
        assert not error, error
        return result

    def run(self, expression):
        return self.ask("ExecuteScript", script=f"return {expression}", args=[])["value"]

    def open(self, url):
        self.ask("Navigate", url=url)

    @property
    def marks(self):
        """Its scripts cannot see the page's own names, so this reads what the page has stored."""
        number = int(self.run("document.getElementById('choice').value"))
        key = json.loads(self.text("puzzles"))[number]["key"]
        return json.loads(self.run(f"localStorage.getItem('gridwright {key} 2')") or "{}").get(
            "marks", {}
        )

    def keys(self, *keys):
        keys = [{"ArrowRight": "\ue014"}.get(key, key) for key in keys]
        actions = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.ask("PerformActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def push(self, name):
        self.run(f"document.getElementById('{name}').scrollIntoView({{block: 'nearest'}})")
        box = self.box(name)
        self.move([(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)], "mouse")

    def stroke(self, *points, pointer="mouse"):
        self.move(self.pixels(points), pointer)

    def move(self, pixels, pointer):
        first, *rest = ({"type": "pointerMove", "x": x, "y": y} for x, y in pixels)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        source = {"type": "pointer", "id": pointer, "parameters": {"pointerType": pointer}}
        self.ask("PerformActions", actions=[source | {"actions": [first, down, *rest, up]}])

    def swipe(self, *points):
        self.stroke(*points, pointer="touch")


@contextmanager
def firefox(profile: Path):
    profile.mkdir()
    (profile / "user.js").write_text('user_pref("marionette.port", 0);')
    command = [FIREFOX, "--headless", "--offline", "--marionette", "--profile", profile]
    port, deadline = profile / "MarionetteActivePort", time.monotonic() + 90
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            while not (port.exists() and port.read_text()):
                assert process.poll() is None and time.monotonic() < deadline, "no Firefox started"
                time.sleep(0.1)
            tab = FirefoxTab(int(port.read_text()))
            with tab.stream:
                yield tab
        finally:
            process.terminate()
