"""The page that plays, from a local file in a browser that is offline, at a phone's size."""

import json
import random
import re
from functools import cache
from hashlib import sha256
from pathlib import Path

import gridwright
import pytest
from browsers import CHROMIUM, FIREFOX, ChromiumTab, firefox
from families import typed
from gridwright import Entry, InputError, generate
from gridwright.play.games.choosing import begin
from gridwright.play.page.document import as_html
from gridwright.play.plain import action_in
from gridwright.puzzles.answers.inputs import OFF, Tool
from gridwright.puzzles.answers.moves import Moves
from gridwright.puzzles.answers.routes import Routes
from gridwright.puzzles.drawing.plotter import path_of
from gridwright.puzzles.kinds import find_family
from gridwright.puzzles.laws.steps import can_fail, cited
from gridwright.puzzles.printing.style import Style
from gridwright.puzzles.reasoning.deducing import taught_model
from gridwright.puzzles.reasoning.planning import Guide
from gridwright.puzzles.reasoning.rating import coach_for
from gridwright.solvers.model.model import no_tick, restricted
from gridwright.solvers.registry import find_backend
from gridwright.solvers.run import Run
from latin import SQUARES
from playwright.sync_api import sync_playwright
from specimens import EVERY_KIND

QUIET = ["quic", "background-networking", "component-update", "sync", "gpu"]
MARKED = [
    family.name
    for family in map(find_family, EVERY_KIND)
    if not isinstance(family.answer, Routes | Moves)
]
MAZE = "+-+-+-+/|S  | |/+ + + +/|  *  |/+ +-+ +/|*    |/+-+-+-+"
HITORI = "4 4/3 2 4 3/1 1 3 4/1 2 2 1/4 3 1 2"


def solved(puzzle):
    return Entry(puzzle=puzzle, solution=gridwright.solve(puzzle).solution)


@cache
def example(kind):
    return solved(find_family(kind).specimen())


def blank(kind, side, *rows):
    """A square board, of which only the first rows are given."""
    rest = [" ".join("-" * side)] * (side - len(rows))
    return Entry(puzzle=typed(kind, "/".join([f"{side} {side}", *rows, *rest])))


def page_of(*entries, title=None):
    Path("page.html").write_bytes(as_html(entries, Style(title=title)))
    return Path("page.html").resolve().as_uri()


@pytest.fixture(scope="module")
def chromium():
    """One tab serves every test, as a new one costs more than most tests do."""
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        flags, phone = [f"--disable-{name}" for name in QUIET], {"width": 360, "height": 640}
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        context = browser.new_context(viewport=phone, has_touch=True, is_mobile=True, offline=True)
        tab = ChromiumTab(context.new_page())
        tab.trouble = trouble = []
        context.on("weberror", lambda error: trouble.append(error.error))
        context.on("request", lambda asked: asked.url.startswith("file:") or trouble.append(asked))
        yield tab


@pytest.fixture
def show(chromium):
    def opened(*entries, title=None):
        chromium.page.goto(page_of(*entries, title=title))
        assert chromium.run("document.documentElement.scrollWidth") <= 360
        return chromium

    yield opened
    chromium.run("localStorage.clear()")
    trouble, chromium.trouble[:] = chromium.trouble[:], []
    assert not trouble


@pytest.fixture(scope="module")
def firefox_tab(tmp_path_factory):
    if not FIREFOX:
        pytest.skip("Firefox is not installed")
    with firefox(tmp_path_factory.mktemp("firefox") / "profile") as tab:
        yield tab


@pytest.fixture(params=["chromium", "firefox_tab"])
def either(request):
    """As `show` is, in each browser."""
    tab = request.getfixturevalue(request.param)

    def opened(*entries):
        tab.open(page_of(*entries))
        return tab

    yield opened
    tab.run("localStorage.clear()")


def key_of(site):
    return " ".join(f"{r:g},{c:g}" for r, c in site.ends or [site.at])


def answer_of(entry):
    """Each site that a player can mark, with its state in the answer."""
    puzzle, family = entry.puzzle, entry.puzzle.family
    inputs, true = family.answer.inputs(puzzle), family.variables_in(puzzle, entry.solution)

    def is_right(site, state):
        return all((v > 0) == (abs(v) in true) for v in inputs.literals(site, state))

    return inputs, {
        site: [state for state in inputs.pens[site.pen].states if is_right(site, state)][-1]
        for site in inputs.sites
        if not site.given
    }


def play(tab, entry, stroke):
    inputs, answer = answer_of(entry)
    for site, state in answer.items():
        tool, glyph = inputs.pens[site.pen].tool, inputs.glyph(site, state)
        if state.mark != OFF:
            assert tab.status == "No contradiction."
            for _ in state.literals:
                stroke(*path_of(glyph))
            tab.keys(*state.mark * (tool == Tool.NUMBER))
    assert "You won" in tab.status


# Rules


@pytest.mark.parametrize(
    "kind", ["akari", "hashi", "kenken", "shikaku", "slitherlink", "stitches", "yajilin"]
)
def test_each_type_of_answer_is_won_by_touch(either, kind):
    tab = either(example(kind))
    assert tab.text("rules") == find_family(kind).rule_card(find_family(kind).specimen())
    assert tab.run("document.querySelectorAll('#example svg').length") == 2
    play(tab, example(kind), tab.swipe)


JUDGE = """(boards) => boards.map(([number, markings]) => {
  app.open(number);
  return markings.map((marks) => {
    app.game.progress.marks = marks;
    app.game.judge();
    const { won, faults } = app.game;
    return [won, faults.length, faults.every(({ places }) => places.length)];
  });
})"""


def test_every_kind_is_judged_as_its_plain_check_judges_it(show):
    """The page is told no answer. Part of one is never blamed, and a full wrong board is."""
    chance, boards, expected = random.Random(1), [], []
    for number, kind in enumerate(MARKED):
        puzzle, family = (entry := example(kind)).puzzle, find_family(kind)
        inputs, answer = answer_of(entry)
        given = {
            site: next(state for state in inputs.pens[site.pen].states if state.mark == site.given)
            for site in inputs.sites
            if site.given
        }
        parts = [dict(chance.sample([*answer.items()], len(answer) * n // 8)) for n in range(8)]
        wholes = [answer] + [
            answer | {s: chance.choice(inputs.pens[s.pen].states[:9]) for s in some}
            for some in (chance.sample([*answer], 1 + n % 3) for n in range(24))
        ]
        markings = [{key_of(s): state.mark for s, state in m.items()} for m in parts + wholes]
        boards.append((number, markings))
        verdicts = []
        for whole in wholes:
            states = (given | whole).items()
            true = [v for each in states for v in inputs.literals(*each) if v > 0]
            verdicts.append(not family.checker(puzzle)(family.solution(puzzle, None, true))[1])
        assert verdicts[0] and not all(verdicts)
        expected.append(verdicts)
    tab = show(*(Entry(puzzle=example(kind).puzzle) for kind in MARKED))
    for kind, found, verdicts in zip(
        MARKED, tab.page.evaluate(JUDGE, boards), expected, strict=True
    ):
        assert not any(faults for _, faults, _ in found[:8]), kind
        assert [won for won, _, _ in found[8:]] == verdicts, kind
        assert all(is_placed for *_, is_placed in found), kind
        # A single bridge may yet be doubled.
        assert kind == "hashi" or all(won or faults for won, faults, _ in found[8:]), kind


FAULTS = """(boards) => boards.map(([number, markings]) => {
  app.open(number);
  return markings.map((marks) => {
    app.game.progress.marks = marks;
    app.game.judge();
    const { faults, settled } = app.game;
    return [faults.map(({ text, places }) => [text, places]), [...settled].map(placeOf)];
  });
})"""


def on_page(marks):
    return {key_of(marks.pad.sites[at]): mark for at, mark in marks.made().items()}


def assert_judged_alike(show, positions):
    """`positions` has some marks of the terminal's for each puzzle."""
    tab = show(*(Entry(puzzle=some[0].pad.puzzle) for some in positions))
    found = tab.page.evaluate(FAULTS, [(n, list(map(on_page, s))) for n, s in enumerate(positions)])
    for some, verdicts in zip(positions, found, strict=True):
        for marks, (faults, done) in zip(some, verdicts, strict=True):
            told = sorted((text, sorted(map(tuple, places))) for text, places in faults)
            where = marks.pad.puzzle, on_page(marks)
            assert told == sorted((text, sorted(places)) for text, places in marks.faults), where
            cells = {cell for group in marks.groups.done for cell in group}
            # The page tints a domino only once no other place could have its pair.
            assert set(map(tuple, done)) == cells or marks.pad.puzzle.kind == "dominosa", where


def test_the_page_and_the_terminal_blame_the_same_rules_and_places(show):
    chance, positions = random.Random(2), []
    for kind in MARKED:
        opening = begin(example(kind).puzzle, find_backend("auto")).marks
        pad, right = opening.pad, opening.pad.answer()
        free, some = [at for at in right if not pad.sites[at].given], []
        for _ in range(16):
            sites = chance.sample(free, chance.randrange(1, len(free)))
            change = {at: right[at] for at in sites if right[at] != OFF or len(sites) % 2}
            for at in sites[: chance.randrange(4)]:
                change[at] = chance.choice(list(pad.states[pad.sites[at].pen])[:9])
            some.append(opening.changed(change))
        assert any(marks.faults for marks in some), kind
        positions.append(some)
    assert_judged_alike(show, positions)


SQUARE = "line 1 1 e; line 1 1 s; line 2 2 n; line 2 2 w"
# A board, some moves, words of the one fault that they make, and its cells.
BLUNDERS = [
    ("galaxies", "3 4/- - - -/- o - o/- - - -", "box 1 1 1 2", "has no clue", "11 12"),
    ("shikaku", "3 4/6 - - 2/- - - -/- 2 - 2", "box 1 1 2 2", "does not fit", "11 12 21 22"),
    ("slitherlink", "3 3/- - -/- - -/- - 3", SQUARE, "closed, and the 3 at row 3", "33"),
    ("masyu", "4 4/- - - -/- - - -/- - - w/- - - -", SQUARE, "the loop is closed", "34"),
    ("yajilin", "2 3/- - -/- - -", SQUARE, "the loop is closed", "13 23"),
    ("numberlink", "3 2/1 1/- -/- -", "line 1 1 e", "it is cut off", "21 22 31 32"),
    ("numberlink", "3 2/- -/- -/1 1", SQUARE, "ring", "11 12 21 22"),
    ("numberlink", "3 3/1 - 2/- - -/1 - 2", "line 1 1 e; line 1 2 e", "equal", "11 12 13"),
]


def test_a_blunder_is_named_where_it_was_made(show):
    positions = []
    for kind, board, script, words, cells in BLUNDERS:
        game = begin(typed(kind, board), find_backend("auto"))
        for verb, *rest in map(str.split, script.split(";")):
            game = game.after(action_in(verb, rest, game.extent))
        assert game.marks.faults, (kind, script)
        text, places = game.marks.faults[0]
        assert words in text and ("ring" in text) == (words == "ring"), text
        assert sorted(places) == [(int(r) - 1, int(c) - 1) for r, c in cells.split()], text
        assert not game.marks.groups.done
        assert len(set(game.marks.faults)) == len(game.marks.faults)
        positions.append([game.marks])
    assert_judged_alike(show, positions)


# Hints

# Marks are made and undone at random, with a hint always in sight. Each is kept with its board.
WANDER = """(plays) => plays.map((moves, number) => {
  app.open(number);
  return moves.flatMap(([action, key, mark]) => {
    if (!app.hint) app.act(ACTIONS.hint);
    if (key) app.move(() => app.game.progress.set(key, mark));
    else app.act(ACTIONS[action]);
    const { hint, game } = app;
    if (!hint?.title) return [];
    const told = hint.number === undefined ? [] : game.hints.restsOn(hint.number);
    return [[hint.number, hint.text, told, { ...game.progress.marks }]];
  });
})"""


def wandering(show, entries, length):
    chance, plays = random.Random(3), []
    for entry in entries:
        answer = [("mark", key_of(s), state.mark) for s, state in answer_of(entry)[1].items()]
        moves = [
            [chance.choice(answer), chance.choice(answer), ["apply"], ["undo"]]
            for _ in range(length)
        ]
        plays.append(list(map(chance.choice, moves)))
    return zip(entries, show(*entries).page.evaluate(WANDER, plays), strict=True)


def literals_on(inputs, marks):
    for site in inputs.sites:
        mark, notes = site.given or marks.get(key_of(site)), marks.get(f"{key_of(site)} notes")
        for state in inputs.pens[site.pen].states:
            if state.mark == mark:
                yield from inputs.literals(site, state)
            elif notes and state.mark not in notes.split() and int(state.mark) <= 9:
                yield -inputs.literals(site, state)[0]


def test_a_hint_in_sight_follows_from_the_board_however_that_was_marked(show):
    """PySAT is given the marks, what is recalled, and the rules that are cited or are obvious."""
    for entry, hints in wandering(show, list(map(example, MARKED)), 20):
        puzzle, family = entry.puzzle, entry.puzzle.family
        coach, model = coach_for(puzzle, "auto", None), taught_model(puzzle, no_tick)
        steps, numbers = list(coach.deductions(coach.answers())), cited(model)
        rules = {tag: family.rule_of(tag) for tag in numbers if tag.places}
        plain = {tag for tag, rule in rules.items() if rule and rule.is_trivial(tag, -1)}
        plain.update(tag for step in steps for tag in step.folded.tags)
        inputs = answer_of(entry)[0]
        assert hints, puzzle.kind
        for number, text, recalled, marks in hints:
            assert number is not None, text
            known = [*literals_on(inputs, marks), *(v for n in recalled for v in steps[n].literals)]
            tags = plain.union(steps[number].tags)
            rules = restricted(model, {n for tag in tags for n in numbers.get(tag, ())})
            step = steps[number]
            said = step if text.startswith(step.text) else step.head or step
            assert not can_fail(rules, known, said.literals, Run()), (puzzle, text, marks)


def test_the_counts_in_a_hint_are_those_of_the_board(show):
    made = [generate("mosaic", size="6x6", difficulty="medium", seed=seed) for seed in range(4)]
    said = set()
    for entry, hints in wandering(show, made, 120):
        for _, text, _, marks in hints:
            claims = re.findall(r"he (\d) at row (\d), column (\d) (?:lacks (\d)|has all)", text)
            for clue, r, c, lacking in claims:
                block = [
                    marks.get(f"{y},{x}") for y, x in entry.puzzle.block((int(r) - 1, int(c) - 1))
                ]
                assert int(clue) - block.count("#") == int(lacking or 0), (text, marks)
                assert "has just" not in text or f"just {block.count(None)} undecided" in text
            said.add((len(claims), "of its" in text))
    assert said >= {(1, True), (2, True), (1, False), (2, False)}


def test_notes_from_a_hint_keep_out_what_the_player_placed_or_ruled_out(show):
    kakuro = generate("kakuro", size="5x5", seed=1)
    tab, (inputs, answer) = show(kakuro), answer_of(kakuro)
    runs = [each.tag.places for each in kakuro.puzzle.family.model(kakuro.puzzle).sums]
    right = {key_of(site): state.mark for site, state in answer.items()}
    placed = dict(random.Random(1).sample(sorted(right.items()), len(right) // 4))
    noted = {f"{key} notes": " ".join(sorted({right[key], *"1279"})) for key in [*right][::2]}
    tab.page.evaluate("(marks) => app.move(() => app.game.progress.marks = marks)", noted | placed)
    pencilled = 0
    while "You won" not in tab.status:
        before = tab.marks
        tab.run("app.act(ACTIONS.hint), app.act(ACTIONS.apply)")
        assert tab.marks != before
        for key, notes in tab.marks.items() - before.items():
            if (cell := key.removesuffix(" notes")) != key:
                keys = ([f"{r},{c}" for r, c in run] for run in runs)
                beside = {before.get(other) for run in keys if cell in run for other in run}
                assert right[cell] in notes and beside.isdisjoint(notes.split())
                assert set(notes) <= set(before.get(key, notes))
                pencilled += 1
    assert pencilled
    tab.keys("r")
    tab.stroke(inputs.sites[0].at)
    tab.keys(f"Shift+Digit{int(answer[inputs.sites[0]].mark) % 9 + 1}", "h")
    assert "leave out its number" in tab.text("message")
    tab.keys("u")
    assert not tab.text("message")


FOLLOW_HINTS = """PUZZLES.map((_, number) => {
  app.open(number);
  const titles = [];
  while (!app.game.won && titles.length < 200) {
    ACTIONS.hint();
    titles.push(app.hint.title ?? "");
    ACTIONS.apply();
    app.judge();
  }
  return [titles, app.game.progress.marks];
})"""


def test_hints_name_their_technique_and_lead_to_every_answer(show):
    found = show(*map(example, MARKED)).run(FOLLOW_HINTS)
    for kind, (titles, marks) in zip(MARKED, found, strict=True):
        assert all(titles) and "A mistake" not in titles and len(titles) < 200, kind
        inputs, answer = answer_of(example(kind))
        for site, state in answer.items():
            assert marks.get(key_of(site), inputs.blank or OFF) == state.mark, kind


def test_a_broken_rule_shows_where_it_is_broken(show):
    tab = show(blank("sudoku", 4, "1 - - -"), blank("masyu", 4, "- - - -", "- w - -"))
    tab.stroke((0, 3))
    tab.keys("1")
    assert "row 1" in tab.status and "(1, 1) and (1, 4)" in tab.status
    assert ["breaks a rule" in tab.said(0, c) for c in range(4)] == [True, False, False, True]
    tab.push("next")
    tab.stroke((1, 0), (1, 1), (2, 1))
    assert "straight through (2, 2)" in tab.status and "breaks a rule" in tab.said(1, 1)

    tab = show(blank("numberlink", 3, "1 - 2", "- - -", "1 - 2"))
    tab.stroke((0, 0), (0, 2))
    assert "two equal numbers" in tab.status and "line left, which breaks" in tab.said(0, 1)

    tab = show(blank("hashi", 3, "1 - 1", "- - -", "1 - 1"))
    tab.stroke((0, 0), (0, 2))
    assert "into one group" in tab.status and "breaks a rule" in tab.said(0, 0)


def test_a_clue_that_is_met_fades(show):
    tab = show(
        blank("slitherlink", 3, "- - 1", "2 - -"),
        Entry(puzzle=typed("kakuro", r"3 4/# 17\ 16\ 6\/\22 - - -/\17 - - -")),
        blank("shikaku", 3, "6 - -", "- - -", "1 2 -"),
    )
    faded = "[...document.querySelectorAll('#clues .met')].map((clue) => clue.textContent)"
    assert tab.run(faded) == []
    tab.stroke((0.5, -0.5), (0.5, 0.5))
    assert tab.run(faded) == []
    tab.stroke((1, -0.5))
    assert tab.run(faded) == ["2"] and ", met" in tab.said(1, 0)
    tab.push("next")
    tab.keys("9", "ArrowRight", "8", "ArrowRight", "5")
    assert tab.run(faded) == ["22"] and "across met" in tab.said(1, 0)
    tab.push("next")
    tab.stroke((0, 0), (1, 1))
    assert tab.run(faded) == []
    tab.stroke((0, 0), (1, 2))
    assert tab.run(faded) == ["6"]


def test_sizes_past_nine_are_typed_and_counted(show):
    tab = show(blank("fillomino", 4, "4 4 4 4"))
    for r in (1, 2, 3):
        for c in range(4):
            tab.stroke((r, c))
            tab.keys("1", "1" if (r, c) == (3, 3) else "2")
    assert "12s at (2, 1) has room for only 11" in tab.status
    tab.keys("Backspace", "1", "2")
    assert "You won" in tab.status
    tab.keys("u")
    assert "3,3" not in tab.marks


@pytest.mark.parametrize(("family", "shown", "key"), SQUARES)
def test_symbols_blanks_and_zero_are_put_and_pencilled(show, family, shown, key):
    puzzle = family.specimen()
    tab = show(Entry(puzzle=puzzle, solution=gridwright.solve(puzzle).solution))
    tab.keys(f"Shift+Digit{key}")
    assert f"pencilled {shown}" in tab.said(0, 0)
    tab.page.locator("#pad").get_by_text(shown).click()
    assert tab.marks["0,0"] == key
    tab.keys(*"hm" * 20)
    assert "You won" in tab.status


def test_an_outside_family_plays(show, cli, trios):
    board = "trios\n4 4\n1 1 1 2\n3 2 2 2\n3 3 2 2\n3 3 3 3"
    tab = show(example("akari"))
    cli("convert", "-", "--out", "page.html", stdin=board)
    tab.page.reload()
    rows = json.loads(cli("solve", "-", "--json", stdin=board).stdout)["solution"]
    for cell in ((r, c) for r, row in enumerate(rows) for c, m in enumerate(row) if m == "#"):
        assert "You won" not in tab.status
        tab.stroke(cell)
    assert "You won" in tab.status


# Hands


def test_pencil_marks_are_notes(show):
    tab = show(blank("sudoku", 4, "1 - - -"))
    tab.keys("Shift+Digit1", "Shift+Digit3")
    assert "pencilled 1 3" in tab.said(0, 1) and tab.status == "No contradiction."
    tab.page.tap("#pad button:text('4')")
    assert "number 4" in tab.said(0, 1)
    for name in ("erase", "pencil", "pad button:text('1')"):
        tab.page.tap(f"#{name}")
    assert tab.said(0, 1).endswith("pencilled 3")
    tab.keys("ArrowLeft", "p", "2")
    assert list(tab.marks) == ["0,1 notes"]


def test_lines_by_dragging_and_by_keys(show):
    tab = show(blank("masyu", 4), blank("hashi", 3, "2 - 3", "- - -", "- - 1"))
    tab.stroke((0, 0), (0, 3), (0, 2), (1, 2))
    assert tab.marks == {"0,0 0,1": "#", "0,1 0,2": "#", "0,2 1,2": "#"}
    tab.stroke((0, 2), (0, 0))
    tab.stroke((3, 0.55), button="right")
    assert tab.marks == {"0,2 1,2": "#", "3,0 3,1": "."}
    tab.keys("u", "u", "u", "Shift+ArrowUp", "Shift+ArrowRight", "Shift+S", "y")
    assert tab.marks == {"2,1 3,1": "#", "2,1 2,2": "#", "2,2 3,2": "."}
    tab.push("next")
    for marks in ({"0,0 0,2": "#"}, {"0,0 0,2": "="}, {}):
        tab.stroke((0, 1))
        assert tab.marks == marks


def test_pinching_and_panning_mark_nothing(show):
    tab = show(blank("nurikabe", 30, "1" + " -" * 29), blank("nurikabe", 6, "1 - - - - -"))
    tab.swipe(*((5, c) for c in range(12, 3, -2)))
    assert tab.run("document.getElementById('frame').scrollLeft") > 0 and not tab.marks
    tab.push("next")
    tab.touch([(2, 2)], *([(2, 2 - n / 3), (3, 3 + n / 3)] for n in range(6)))
    tab.page.wait_for_function("() => app.board.pans")
    tab.swipe(*((2, 3 - n / 4) for n in range(5)))
    assert not tab.marks and not tab.run("app.game.progress.past.length")
    tab.session.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 1})


# Faults that the first release had


def test_a_hint_goes_once_it_is_met_and_nothing_moves(show):
    tab = show(entry := solved(typed("hitori", HITORI)))
    boxes = [tab.box(name) for name in ("board", "hint")]
    wrong = divmod("".join(entry.solution).index("."), 4)
    tab.stroke(wrong)
    tab.push("hint")
    assert f"row {wrong[0] + 1}, column {wrong[1] + 1} is wrong" in tab.text("message")
    assert tab.run("document.activeElement.role") == "gridcell"
    tab.stroke(wrong, button="right")
    assert not tab.text("message")
    tab.keys("h")
    assert tab.text("message").startswith("Look ") and not tab.text("technique")
    tab.keys("h")
    assert "so (" not in tab.text("message") and tab.text("technique")
    tab.keys("h")
    assert "so (" in tab.text("message") and tab.text("technique")
    tab.stroke((3, 2), (3, 3))
    assert "Contradiction" in tab.status and tab.text("message")
    assert [tab.box(name) for name in ("board", "hint")] == boxes
    assert max(tab.box(name)["bottom"] for name in ("status", "board", "hint")) < 640 - 80
    assert tab.text("coordinates") == "12341234"


def test_two_tabs_and_a_reload_lose_nothing(show):
    tab = show(solved(typed("hitori", HITORI)))
    other = ChromiumTab(tab.page.context.new_page())
    other.page.goto(tab.page.url)
    tab.stroke((0, 0))
    other.page.wait_for_function("() => app.game.progress.past.length")
    other.stroke((2, 2))
    tab.page.wait_for_function("() => app.game.progress.past.length == 2")
    other.page.close()
    tab.stroke((3, 0))
    tab.keys("r")
    tab.page.reload()
    tab.keys("u")
    assert list(tab.marks) == ["0,0", "2,2", "3,0"]
    tab.keys("u", "u", "y")
    assert list(tab.marks) == ["0,0", "2,2"]


def test_what_the_first_release_stored_opens(show):
    puzzles = [typed("hitori", HITORI), gridwright.parse("S..\n...\n...")]
    tab = show(*map(solved, puzzles))
    keys = [sha256(str(puzzle).encode()).hexdigest()[:20] for puzzle in puzzles]
    stored = {keys[0]: [[0, 1] + [0] * 15, [0, 1, -1] + [0] * 14], keys[1]: [[0, 1, 2]]}
    for key, value in (stored | {f"set {keys[0]}": 1, f"{keys[1]} 2": {"marks": 5}}).items():
        tab.run(f"localStorage.setItem('gridwright {key}', '{json.dumps(value)}')")
    tab.page.reload()
    assert "Painted 3 of 9" in tab.status
    tab.push("previous")
    assert tab.marks == {"0,0": "#", "0,1": "."}
    tab.keys("u")
    assert tab.marks == {"0,0": "#"}


# Routes and moves


def test_a_route_is_lost_at_a_step_that_the_hint_names_and_then_won(show):
    tab = show(made := solved(gridwright.parse("S..\n...\n...")))
    tab.keys(*"dssdh")
    assert "Step 3, from row 2, column 2 to row 3, column 2, lost" in tab.text("message")
    tab.keys(*"ww")
    assert "You lost" in tab.status and "of a route" in tab.said(1, 0)
    tab.push("restart")
    tab.swipe(*made.solution)
    assert "You won" in tab.status


def test_a_knight_s_hints_win_and_text_stays_text(show):
    awkward = "</script><img src=x> $script"
    tab = show(generate("mosaic", seed=awkward), generate("knight", seed=1), title=awkward)
    assert tab.page.inner_text("h1") == awkward and awkward in tab.text("seed")
    assert not tab.run("document.images.length")
    tab.push("next")
    while "You won" not in tab.status:
        tab.keys("h")
        tab.keys(tab.text("message").split("(key ")[1][0])


SWIPES = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def test_a_ball_rolls_and_the_best_is_kept(show):
    tab = show(entry := solved(typed("tilt", MAZE)))
    par = len(entry.solution)
    tab.keys("ArrowLeft")
    assert tab.status == f"Left moves nothing. Moves 0. Goals 0 of 2. Par {par}."
    rolling = "document.getAnimations().map((each) => each.effect.getKeyframes().length)"
    assert tab.run(f"app.move(() => app.game.make('right')), {rolling}") == [2]
    tab.push("left")
    for down, across in map(SWIPES.get, entry.solution):
        tab.swipe((1, 1), (1 + down, 1 + across))
    assert tab.status == f"You won in {par + 2} moves. Par {par}. Best {par + 2}."
    tab.keys("r", *"hm" * par)
    tab.page.reload()
    assert tab.status.endswith(f"the fewest. Par {par}. Best {par + 2}, or {par} with hints.")


def test_a_maze_is_lost_just_when_the_guide_says(show):
    made, chance = generate("tilt", difficulty="hard", seed=1), random.Random(1)
    guide, walks = Guide(made.puzzle), []
    for _ in range(20):
        walks.append(walk := [])
        while len(walk) < 12 and guide.left(walk):
            walk.append(guide.names[chance.choice([*guide.plan.steps(guide.state_after(walk))])[0]])
    tab = show(made)
    rests = """(walks) => walks.map((walk) => {
      app.move(() => app.game.progress.set("moves", `${walk}`));
      return app.game.isInTrouble ? null : app.game.rest;
    })"""
    walks.sort(key=lambda walk: guide.left(walk) is None)
    assert tab.page.evaluate(rests, walks) == list(map(guide.left, walks))
    assert f"no longer be won: {guide.why_lost(guide.state_after(walks[-1]))}." in tab.status
    tab.keys("h")
    assert f"Move {len(walks[-1])}, {walks[-1][-1]} to" in tab.text("message")
    tab.keys("m")
    assert tab.status.startswith(f"Moves {len(walks[-1]) - 1}.")


def test_a_board_past_the_limit_is_refused():
    with pytest.raises(InputError, match="over the limit of 10,000 cells"):
        page_of(Entry(puzzle=gridwright.parse("mosaic\n" + "\n".join(["0" * 101] * 100))))


def test_mouse_touch_and_keys_play_on_through_a_reload(either):
    tab = either(example("hashi"), example("sudoku"), example("tilt"))
    play(tab, example("hashi"), tab.stroke)
    tab.push("next")
    play(tab, example("sudoku"), tab.swipe)
    tab.open(tab.run("location.href"))
    tab.keys("u")
    assert tab.status == "No contradiction."
    listed = tab.run("[...document.getElementById('choice').options].map((each) => each.text)")
    assert ["won" in text for text in listed] == [True, False, False]
    assert ["begun" in text for text in listed] == [False, True, False]
    tab.push("next")
    for down, across in map(SWIPES.get, example("tilt").solution):
        tab.swipe((1, 1), (1 + down, 1 + across))
    assert "You won" in tab.status


# The hand


def test_keys_go_to_the_board_after_a_click_on_a_control(either):
    tab = either(example("mosaic"), *[blank("sudoku", 9, "- " * 8 + str(n)) for n in range(1, 8)])
    tab.swipe((0, 0))
    tab.swipe((1, 1))
    tab.push("undo")
    tab.keys("ArrowRight", " ")
    assert tab.marks == {"0,0": "#", "1,2": "#"}
    tab.push("next")
    tab.keys("7")
    assert tab.marks == {"0,0": "7"} and tab.run("document.getElementById('choice').value") == "1"


@pytest.mark.parametrize("kind", ["hashi", "slitherlink", "numberlink"])
def test_a_tap_on_a_clue_draws_nothing(either, kind):
    tab, (r, c) = either(example(kind)), max(example(kind).puzzle.clues)
    for down, across in ((0.2, 0), (0, -0.25), (-0.25, 0.1)):
        tab.swipe((r + down, c + across))
    assert not tab.marks


def test_a_drag_forgives_half_a_cell(either):
    tab = either(
        Entry(puzzle=typed("hashi", "3 5/2 - 3 - 1/- - - - -/1 - 1 - -")), blank("shikaku", 4)
    )
    tab.swipe((0.55, -0.3), (0.6, 1), (0.45, 2.5))
    assert tab.marks == {"0,0 0,2": "#"}
    tab.swipe((0, 0), (0, 2), (0, 4), (0, 2.1))
    assert tab.marks == {"0,0 0,2": "="}
    tab.push("next")
    tab.swipe((-0.4, -0.4), (0.4, 1.45))
    assert tab.marks == dict.fromkeys(["0,0 1,0", "0,1 1,1", "0,1 0,2"], "#")


def test_a_nonogram_drag_keeps_to_its_line_and_hides_the_cursor(either):
    tab = either(example("nonogram"))
    tab.keys("ArrowRight")
    drawn = "getComputedStyle(document.querySelector('.cursor'), '::after').content"
    assert tab.run(drawn) != "none"
    tab.swipe((1, 0), (1.3, 1), (1.9, 2), (0.2, 3))
    assert set(tab.marks) == {"1,0", "1,1", "1,2", "1,3"} and tab.run(drawn) == "none"


def test_digits_join_only_into_a_number_that_could_stand(either):
    tab = either(blank("fillomino", 5, "3 - 5 - 2"))
    tab.swipe((2, 2))
    tab.keys("p", "2", "4", "p", "ArrowRight", "2", "4", "ArrowRight", "1", "2")
    assert tab.marks == {"2,2 notes": "2 4", "2,3": "4", "2,4": "12"}


def test_symbols_are_tapped_in_and_blanks_need_no_mark(either):
    tab = either(entry := example("shakashaka"), example("slant"))
    for r, row in enumerate(entry.solution):
        for c, corner in enumerate(row):
            if corner != ".":
                tab.swipe(
                    (r + (-0.3 if "n" in corner else 0.3), c + (-0.3 if "w" in corner else 0.3))
                )
    assert "You won" in tab.status
    tab.push("next")
    for mark in ("1", "2", None):
        tab.swipe((2, 2))
        assert tab.marks.get("2,2") == mark


def test_a_closed_loop_says_what_is_left_to_shade(show):
    tab = show(entry := example("yajilin"))
    for site, state in answer_of(entry)[1].items():
        if site.ends and state.mark != OFF:
            tab.swipe(*site.ends)
    assert re.search(r"The loop is done. Shade the 1 cell left off it: \(1, 3\)", tab.status)


def test_only_the_wrong_one_of_two_bridges_is_removed(show):
    tab = show(solved(typed("hashi", "1 3/1 - 1")), solved(typed("hashi", "1 5/1 - 3 - 2")))
    tab.push("next")
    tab.run("app.move(() => app.game.progress.set('0,0 0,2', '='))")
    tab.keys("h", "m")
    assert tab.marks == {"0,0 0,2": "#"}


def test_a_board_that_pans_says_how_to_mark_it(show):
    hidden = "document.getElementById('panning').hidden"
    tab = show(blank("slitherlink", 4), blank("slitherlink", 30))
    assert tab.run(hidden)
    tab.push("next")
    assert not tab.run(hidden) and "tap where a line goes" in tab.text("panning")
