"""The front door: find a game, and choose a size and a grade, today's puzzle, or a saved game."""

from contextlib import suppress
from functools import cache
from typing import NamedTuple

from ...puzzles.answers.digits import Digits
from ...puzzles.answers.moves import Moves
from ...puzzles.answers.regions import Regions
from ...puzzles.answers.routes import Routes
from ...puzzles.answers.shading import Shading, Things
from ...puzzles.family import Family
from ...puzzles.kinds import BUILT_IN, all_families
from ...puzzles.setting.makers import make_request, maker_of
from ...solvers.errors import InputError
from ..games.actions import DIRECTIONS
from ..games.faces import Line
from ..storage import shelves as storage
from .commentary import rule_card
from .prose import button, flowed, key_at, paragraph, side_by_side, width_of
from .scene import Scene

SIDES = (4, 5, 6, 8, 9, 10, 12, 15, 16, 20)
# The first type that an answer is of names its group. The last takes all the rest.
GROUPS: dict[str, type | tuple[type, ...]] = {
    "Numbers": Digits,
    "Placing": Things,
    "Shading": Shading,
    "Regions": Regions,
    "Moves": (Routes, Moves),
    "Lines": object,
}
SEVERAL = "Several grids"
ORDER = ("Shading", "Numbers", "Lines", "Placing", "Regions", "Moves")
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


def names_of(family: Family) -> list[str]:
    aliases = BUILT_IN[family.name].aliases if family.name in BUILT_IN else ()
    return [family.title.lower(), family.name, *family.title.lower().split(), *aliases]


class Menu(Scene):
    def __init__(self, saved: str | None, news: str = "") -> None:
        """`saved` is the title of the game that can be resumed."""
        self.groups: dict[str, list[Family]] = {name: [] for name in (*ORDER, SEVERAL)}
        for family in all_families():
            if (maker := maker_of(family)) and maker.size:
                name = next(name for name, of in GROUPS.items() if isinstance(family.answer, of))
                self.groups[SEVERAL if maker.has_one_size else name].append(family)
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
        key, query, self.query = key.lower(), self.query, ""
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
        elif key == "backspace" or len(key) == 1:
            typed = query[:-1] if key == "backspace" else query + key
            self.query = next((text for text in (typed, key) if self.found(text)), "")
            self.family = self.found(self.query) or self.family

    def found(self, text: str) -> Family | None:
        """A title that begins so comes before any other name that does."""
        names = [(n, name, f) for f in self.families.values() for n, name in enumerate(names_of(f))]
        fitting = (each for each in names if text and each[1].startswith(text))
        return min(fitting, key=lambda each: bool(each[0]), default=(0, "", None))[2]

    def move(self, down: int, across: int) -> None:
        groups = [some for some in self.groups.values() if some]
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

    def column(self, name: str) -> list[Line]:
        lines: list[Line] = [[("class:title", f" {name}")]]
        for family in self.groups[name]:
            style, flag = ("class:selection", ">") if family is self.family else ("", " ")
            lines.append([(button(style, f"kind:{family.name}"), flag + family.title)])
        return lines

    def games(self, width: int) -> list[Line]:
        """In a narrow window, the groups slide along to keep the chosen game in sight."""
        names = [name for name, some in self.groups.items() if some]
        widths = {name: max(map(width_of, self.column(name))) + 1 for name in names}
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
            lines, used = side_by_side(lines, used, self.column(name)), used + widths[name]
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
        keys = "type a name or use the arrows, Tab, Enter to play, q quit"
        top: Line = [("class:title", " Gridwright  ")]
        top.append(("", f"Find: {self.query}") if self.query else ("class:quiet", keys))
        lines = [top, *self.games(width), *self.choices(width)]
        news = paragraph("class:title", self.news, width)[:2]
        room, rules = height - len(lines), self.family.rule_card()
        card = rule_card(self.family, rules, min(width, 90), room - len(news))
        if len(card) + len(news) < room:
            lines.append([])
        self.shown = [*lines, *card, *news]
        return self.shown
