"""Types of token: how one clue is read, written, drawn and turned."""

import re
from collections.abc import Hashable, Iterator, Mapping
from functools import lru_cache

from .glyphs import Figure, Glyph
from .places import Place

NO_CLUE_WORDS = ("null", "none", "nil", "nan", "na", "n/a", "#n/a")
PLAIN_BLANKS = frozenset({"", "-", ".", "_", "·", "-1", *NO_CLUE_WORDS})
# Where a clue can only be a number, people use all of these for none.
ANY_BLANKS = PLAIN_BLANKS | {*"?*x•∙⋅□~+=/", "--", "..", "__"}
NUMBER = re.compile(r"\+?([0-9]{1,6})(?:[.,]0+)?(?:[eE]\+?0+)?")
MINUS_ONE = re.compile(r"-1([.,]0+)?([eE]\+?0+)?")
UNTOLD, BLACK = "?", "#"
# The characters that people type for a mark, because they look like its figure.
PICTURES = {Figure.WHITE_DISC: "○◯⚪", Figure.BLACK_DISC: "●⬤⚫", Figure.TREE: "🌲🌳"}
SIGN_SPELLINGS = str.maketrans("x×÷↑↓→←", "**/nsew")
TURNED_WAYS = str.maketrans("nsew", "wesn")
RUN = re.compile(r"[1-9][0-9]{0,5}|\?")


class Token:
    """Subclass this for a clue of your own. A clue is any hashable value, and None is no clue."""

    expected = "a clue"
    blanks = PLAIN_BLANKS
    # The letters that it uses, which in a row are not to be taken for a word.
    letters = ""
    # The least number that is a clue. Below it, a 0 in a file may stand for none.
    least = 0

    def read(self, text: str) -> Hashable:
        """The clue that a token stands for, or None if it is not one of this type."""
        raise NotImplementedError

    def write(self, clue: Hashable) -> str:
        return str(clue)

    def glyphs(self, clue: Hashable, place: Place) -> Iterator[Glyph]:
        yield Glyph(Figure.NUMBER, place, self.write(clue))

    def turned(self, clue: Hashable) -> Hashable:
        """The clue when rows and columns change places."""
        return clue

    def is_black(self, clue: Hashable) -> bool:
        """Whether its cell takes no digit."""
        return clue == BLACK

    def is_blank(self, text: str) -> bool:
        return text.lower() in self.blanks or bool(MINUS_ONE.fullmatch(text))


class Marks(Token):
    """One of a few marks, each drawn as a figure: ``Marks({"w": Figure.WHITE_DISC})``."""

    def __init__(self, figures: Mapping[str, Figure]) -> None:
        self.figures = figures
        self.spellings = {mark.lower(): mark for mark in figures}
        for mark, figure in figures.items():
            self.spellings |= dict.fromkeys(PICTURES.get(figure, ""), mark)
        self.letters = "".join(filter(str.isalpha, figures))
        self.expected = " or ".join(figures)

    def read(self, text: str) -> Hashable:
        return self.spellings.get(text.lower())

    def glyphs(self, clue: Hashable, place: Place) -> Iterator[Glyph]:
        yield Glyph(self.figures[str(clue)], place)


class Number(Marks):
    """A whole number from `least`, or one of the `marks`: ? is one not told, and # a black cell."""

    def __init__(self, marks: str = "", least: int = 0, figure: Figure = Figure.NUMBER) -> None:
        super().__init__(dict.fromkeys(marks, Figure.BLOCK))
        self.least, self.figure = least, figure
        self.expected = " or ".join(["a number", *marks])

    def read(self, text: str) -> Hashable:
        if number := NUMBER.fullmatch(text):
            return int(number[1]) if int(number[1]) >= self.least else None
        return super().read(text)

    def glyphs(self, clue: Hashable, place: Place) -> Iterator[Glyph]:
        black = self.figures.get(BLACK, Figure.BLOCK)
        yield Glyph(black, place) if clue == BLACK else Glyph(self.figure, place, str(clue))


class AnyNumber(Number):
    """For a kind whose only clues are numbers, so that any usual mark means no clue."""

    blanks = ANY_BLANKS


class Digit(Number):
    """A given, from 1. A 0 is no clue."""

    def __init__(self, marks: str = UNTOLD) -> None:
        super().__init__(marks, least=1)


class Solid(Token):
    """Another token, each of whose clues takes up its cell, so that no digit or symbol goes there.

    With `on_black`, it is drawn on a black cell.
    """

    def __init__(self, token: Token, on_black: bool = False) -> None:
        self.token, self.on_black, self.blanks = token, on_black, token.blanks
        self.expected, self.letters, self.least = token.expected, token.letters, token.least

    def read(self, text: str) -> Hashable:
        return self.token.read(text)

    def glyphs(self, clue: Hashable, place: Place) -> Iterator[Glyph]:
        yield from [Glyph(Figure.BLOCK, place)] if self.on_black else ()
        yield from self.token.glyphs(clue, place)

    def turned(self, clue: Hashable) -> Hashable:
        return self.token.turned(clue)

    def is_black(self, clue: Hashable) -> bool:
        return clue is not None


class Ways(Marks):
    """Marks that are ways, n, s, e and w, and so turn with the board; and perhaps others."""

    def turned(self, clue: Hashable) -> Hashable:
        return str(clue).translate(TURNED_WAYS)


class Signed(Token):
    """A number and one of some signs, such as 12* or 2e. The clue is the pair of them."""

    def __init__(self, signs: list[str], figure: Figure, marks: str = "") -> None:
        self.signs, self.figure, self.marks = signs, figure, marks
        self.letters = "".join(filter(str.isalpha, signs))
        samples = " or ".join(f"2{sign}" for sign in signs)
        self.expected = " or ".join([f"such as {samples}", *marks])

    def read(self, text: str) -> Hashable:
        if text in (*self.marks,):
            return BLACK
        found = re.fullmatch(r"([0-9]{1,18}|\?)(.?)", text.lower().translate(SIGN_SPELLINGS))
        if not found or found[2] not in self.signs:
            return None
        if found[1] == UNTOLD and UNTOLD not in self.marks:
            return None
        return int(found[1]) if found[1] != UNTOLD else UNTOLD, found[2]

    def write(self, clue: Hashable) -> str:
        return f"{clue[0]}{clue[1]}" if isinstance(clue, tuple) else BLACK

    def glyphs(self, clue: Hashable, place: Place) -> Iterator[Glyph]:
        if clue == BLACK:
            yield Glyph(Figure.BLOCK, place)
        else:
            yield Glyph(self.figure, place, self.write(clue))

    def turned(self, clue: Hashable) -> Hashable:
        return (clue[0], clue[1].translate(TURNED_WAYS)) if isinstance(clue, tuple) else clue


@lru_cache(1024)
def run_in(word: str) -> int | str:
    """0 if it is none."""
    return 0 if not RUN.fullmatch(word) else word if word == UNTOLD else int(word)


class Runs(Token):
    """The lengths of a line's runs, in order. It takes a whole line of the text."""

    expected = "the lengths of some runs"

    def is_blank(self, text: str) -> bool:
        """Every line has its clue."""
        return False

    def read(self, text: str) -> tuple[int | str, ...] | None:
        words = text.replace(",", " ").split()
        if words in (["0"], ["-"]):
            return ()
        runs = tuple(map(run_in, words))
        return runs if runs and all(runs) else None

    def write(self, clue: Hashable) -> str:
        return " ".join(map(str, clue)) if isinstance(clue, tuple) and clue else "0"

    def glyphs(self, clue: Hashable, place: Place) -> Iterator[Glyph]:
        yield Glyph(Figure.RUNS, place, self.write(clue))
