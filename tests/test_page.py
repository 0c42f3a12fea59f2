"""The page that plays, in headless Chromium at a phone's width."""

import json
import shutil
from itertools import pairwise
from pathlib import Path

import gridwright
import pytest
from gridwright import Entry, generate
from gridwright.puzzles.writing import Style, written
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium")
QUIET = ["quic", "background-networking", "component-update", "sync"]
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        flags = [f"--disable-{name}" for name in QUIET]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


@pytest.fixture
def show(browser):
    phone, trouble = {"width": 360, "height": 740}, []
    page = browser.new_page(viewport=phone, has_touch=True, offline=True)
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: request.url.startswith("file:") or trouble.append(request))

    def opened(*entries, title=None):
        if entries:
            Path("page.html").write_bytes(b"".join(written(entries, "html", Style(title=title))))
        page.goto(Path("page.html").resolve().as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        return page

    yield opened
    page.context.close()
    assert not trouble


def cell(page, r, c):
    return page.locator(f'[aria-label^="row {r + 1}, column {c + 1},"]')


def status(page):
    return page.inner_text("#status")


def marked(solution, marks):
    return [(r, c) for r, row in enumerate(solution) for c, m in enumerate(row) if m in marks]


def solved(text):
    puzzle = gridwright.parse(text)
    return Entry(puzzle=puzzle, solution=gridwright.solve(puzzle).solution)


@pytest.mark.parametrize("kind", ["mosaic", "hitori", "heyawake", "lits"])
def test_a_shading_is_won_by_touch_and_kept(show, kind):
    made = generate(kind, size="6x6", seed=1)
    page, (*most, last) = show(made), marked(made.solution, "#")
    for place in most:
        cell(page, *place).tap()
    assert status(page) == "No contradiction."
    page.reload()
    assert "black" in cell(page, *most[0]).get_attribute("aria-label")
    cell(page, *last).click()
    assert "You won" in status(page)


def test_keys_contradictions_undo_and_hints(show):
    page = show(solved("hitori\n4 4\n3 2 4 3\n1 1 3 4\n1 2 2 1\n4 3 1 2"))
    for key in ("Space", "ArrowRight", "Space"):
        page.keyboard.press(key)
    assert "No two shaded cells touch" in status(page)
    assert "breaks a rule" in cell(page, 0, 1).get_attribute("aria-label")
    page.keyboard.press("u")
    assert status(page) == "No contradiction."
    page.click("#restart")
    page.keyboard.press("h")
    assert "so (" in page.inner_text("#message") and page.locator(".wanted").count()
    page.click("#undo")
    assert "black" in cell(page, 0, 0).get_attribute("aria-label")


def test_stitches_are_dragged(show):
    page = show(made := generate("stitches", size="6x6", seed=1))
    for way, (down, across) in {"s": (1, 0), "e": (0, 1)}.items():
        for r, c in marked(made.solution, way):
            cell(page, r, c).drag_to(cell(page, r + down, c + across))
    assert "You won" in status(page)


def test_a_route_is_lost_and_then_won(show):
    page = show(made := solved("S..\n...\n..."))
    for key in "dssdww":
        page.keyboard.press(key)
    assert "You lost" in status(page) and "of a route" in cell(page, 1, 0).get_attribute(
        "aria-label"
    )
    page.click("#restart")
    for (r, c), (r2, c2) in pairwise(made.solution):
        page.keyboard.press({(0, 1): "d", (1, 0): "s", (0, -1): "a", (-1, 0): "w"}[r2 - r, c2 - c])
    assert "You won" in status(page)


def test_a_set_with_a_knight_whose_hints_win_and_text_that_stays_text(show):
    awkward = "</script><img src=x> $script"
    page = show(generate("mosaic", seed=awkward), generate("knight", seed=1), title=awkward)
    assert page.inner_text("h1") == awkward and awkward in page.inner_text("#seed")
    assert not page.locator("img").count()
    page.click("#next")
    for _ in range(20):
        page.keyboard.press("h")
        page.keyboard.press(page.inner_text("#message").split("(key ")[1][0])
    assert "You won" in status(page)


def test_an_outside_family_plays(show, cli, norinori):
    deal = ["generate", "norinori", "--size", "4x4", "--seed", 3]
    cli(*deal, "--out", "page.html")
    page = show()
    for place in marked(json.loads(cli(*deal, "--json").stdout)["solution"], "#"):
        assert "You won" not in status(page)
        cell(page, *place).tap()
    assert "You won" in status(page)
