"""The front door: find a game, and choose a size and a grade, today's puzzle, or a saved game."""

from contextlib import suppress
from functools import cache
from typing import NamedTuple

from ...puzzles.catalogue import in_sections, mentioning, named_so
from ...puzzles.family import Family
from ...puzzles.kinds import all_families
from ...puzzles.setting.makers import make_request, maker_of
from ...solvers.errors import InputError
from ..games.actions import DIRECTIONS
from ..games.faces import Line
from ..storage import shelves as storage
from .commentary import rule_card
from .prose import button, flowed, key_at, paragraph, side_by_side, width_of
from .scene import Scene

SIDES = (4, 5, 6, 8, 9, 10, 12, 15, 16, 20)
# The lines that are kept for the title, the choices and the rules; and the fewest for games.
OTHER_LINES, FEWEST_ROWS = 14, 4
FEWEST_LETTERS = 4
PLAY, DAILY, RESUME = "play", "daily", "resume"


class Choice(NamedTuple):
    kind: str | None
    options: dict[str, str]
    daily: bool = False
    resume: bool = False


@cache
def sizes_of(family: Family) -> tuple[list[str], str]:
    """Those that its generator takes, and its default."""
    maker, sizes = maker_of(family), []
    assert maker and maker.size
    for width, height in sorted({maker.size, *((n, n) for n in SIDES)}, key=lambda s: s[0] * s[1]):
        with suppress(InputError):
            make_request(family.name, size=f"{width}x{height}")
            sizes.append(f"{width}x{height}")
    return sizes, "x".join(map(str, maker.size))


class Menu(Scene):
    def __init__(self, saved: str | None, news: str = "") -> None:
        """`saved` is the title of the game that can be resumed."""
        made = (each for each in all_families() if (maker := maker_of(each)) and maker.size)
        self.groups = in_sections(made)
        self.families = {family.name: family for some in self.groups.values() for family in some}
        self.saved, self.news, self.query = saved, news, ""
        self.buttons = [PLAY, DAILY, RESUME] if saved else [PLAY, DAILY]
        self.button, self.shown = PLAY, list[Line]()
        self.choice: Choice | None = None
        # The game that was last chosen, and the size and grade that each was last played at.
        place = storage.single("menu")
        self.family = self.families.get(str(place.get("kind")), next(iter(self.families.values())))
        options = place.get("options")
        self.options: dict[str, object] = options if isinstance(options, dict) else {}

    def values(self, name: str) -> tuple[list[str], str]:
        """The sizes or the grades, and the one that is chosen."""
        grades = list(self.family.grades)
        values, usual = sizes_of(self.family) if name == "size" else (grades, grades[0])
        chosen = str(self.options.get(f"{self.family.name} {name}"))
        return values, chosen if chosen in values else usual

    def turn(self, name: str, to: int) -> None:
        if 0 <= to < len(values := self.values(name)[0]):
            self.options[f"{self.family.name} {name}"] = values[to]

    def press(self, key: str) -> None:
        key, query = key.lower(), self.query
        verb, _, what = key.partition(":")
        if key in DIRECTIONS:
            self.move(*DIRECTIONS[key])
        elif key in ("+", "=", "-"):
            sizes, size = self.values("size")
            self.turn("size", sizes.index(size) + (-1 if key == "-" else 1))
        elif key in (*"123456789",):
            self.turn("difficulty", int(key) - 1)
        elif key in ("tab", "s-tab"):
            at = self.buttons.index(self.button) + (1 if key == "tab" else -1)
            self.button = self.buttons[at % len(self.buttons)]
        elif key == "enter" or key in self.buttons or (key == " " and not query):
            self.choose(key if key in self.buttons else self.button)
        elif verb == "kind":
            if self.family.name == what:
                self.choose(PLAY)
            self.family = self.families[what]
        elif key == "q" and not self.found(query + key):
            self.closed = True
        elif key in ("backspace", "escape") or len(key) == 1:
            # A letter that leads nowhere begins a new search.
            tries = {"backspace": [query[:-1]], "escape": []}.get(key, [query + key, key])
            self.find(next(filter(self.found, tries), ""))

    def found(self, text: str) -> list[Family]:
        """By name; and by its rules, once the text is long enough to be a word."""
        families = self.families.values()
        others = mentioning(families, text) if text.strip()[FEWEST_LETTERS - 1 :] else []
        return list(dict.fromkeys(named_so(families, text) + others))

    def find(self, query: str) -> None:
        """Only the games that are found stay in sight."""
        found = self.found(query)
        self.query, self.groups = query, in_sections(found or self.families.values())
        self.family = found[0] if found else self.family

    def move(self, down: int, across: int) -> None:
        groups = list(self.groups.values())
        at = next(n for n, some in enumerate(groups) if self.family in some)
        row, group = groups[at].index(self.family), groups[(at + across) % len(groups)]
        self.family = group[(row + down) % len(group) if down else min(row, len(group) - 1)]

    def click(self, x: int, y: int, left: bool) -> None:
        if key := key_at(self.shown, x, y):
            self.press(key)

    def choose(self, what: str) -> None:
        # Today's puzzle is the same for everyone, so it takes no size or grade.
        options = {name: self.values(name)[1] for name in ("size", "difficulty") if what == PLAY}
        kind = None if what == RESUME else self.family.name
        self.choice, self.closed = Choice(kind, options, what == DAILY, what == RESUME), True
        storage.keep_single("menu", {"kind": self.family.name, "options": self.options})

    def column(self, name: str, rows: int) -> list[Line]:
        """A long one scrolls. A click on its last line goes on to the next game."""
        families, lines = self.groups[name], list[Line]([[("class:title", f" {name}")]])
        room = rows - 1 if families[rows:] else rows
        at = families.index(self.family) if self.family in families else 0
        first = max(min(at + 2, len(families)) - room, 0)
        for family in families[first : first + room]:
            style, flag = ("class:selection", ">") if family is self.family else ("", " ")
            lines.append([(button(style, f"kind:{family.name}"), flag + family.title)])
        if room < rows:
            below = families[first + room :]
            text = f" ▼ {len(below)} more" if below else f" ▲ {first} more"
            lines.append([(button("class:quiet", f"kind:{(below or families)[0].name}"), text)])
        return lines

    def games(self, width: int, rows: int) -> list[Line]:
        """In a narrow window, the groups slide along to keep the chosen game in sight."""
        names = list(self.groups)
        columns = {name: self.column(name, rows) for name in names}
        widths = {name: max(map(width_of, lines)) + 1 for name, lines in columns.items()}
        at = next(n for n, name in enumerate(names) if self.family in self.groups[name])
        first = next(
            n
            for n in range(at + 1)
            if n == at or sum(map(widths.__getitem__, names[n : at + 1])) <= width
        )
        lines, used = list[Line](), 0
        for name in names[first:]:
            if lines and used + widths[name] - 1 > width:
                return side_by_side(lines, min(used, width - 1), [[("class:quiet", "▶")]])
            lines, used = side_by_side(lines, used, columns[name]), used + widths[name]
        return lines

    def choices(self, width: int) -> list[Line]:
        grades, grade = self.values("difficulty")
        pieces = [("", "Size"), (button("class:keypad", "-"), " - ")]
        pieces += [("class:title", self.values("size")[1]), (button("class:keypad", "+"), " + ")]
        for n, name in enumerate(grades, 1):
            style, text = (
                ("class:title", f"[{n} {name}]") if name == grade else ("", f" {n} {name} ")
            )
            pieces.append((button(style, str(n)), text))
        texts = {
            PLAY: f"Play {self.family.title}",
            DAILY: "Today's puzzle",
            RESUME: f"Resume {self.saved}",
        }
        buttons = [
            (button("class:selection", name), f">{texts[name]} ")
            if name == self.button
            else (button("class:keypad", name), f" {texts[name]} ")
            for name in self.buttons
        ]
        return [*flowed(pieces, width, 1), *flowed(buttons, width)]

    def lines(self, width: int, height: int) -> list[Line]:
        keys = "type to search, or use the arrows, Tab, Enter to play, q quit"
        top: Line = [("class:title", " Gridwright  ")]
        top.append(("", f"Find: {self.query}") if self.query else ("class:quiet", keys))
        rows = max(min(height - OTHER_LINES, max(map(len, self.groups.values()))), FEWEST_ROWS)
        games = self.games(width, rows)
        lines = [top, *games, *[[]] * (rows + 1 - len(games)), *self.choices(width)]
        news = paragraph("class:title", self.news, width)[:2]
        room, rules = height - len(lines), self.family.rule_card()
        card = rule_card(self.family, rules, min(width, 90), room - len(news))
        if len(card) + len(news) < room:
            lines.append([])
        self.shown = [*lines, *card, *news]
        return self.shown
