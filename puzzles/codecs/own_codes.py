"""The codes and pieces that puzz.link has for just one type each."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, product

from ..board.board import NUMBER, Board
from ..board.tokens import BLACK, UNTOLD
from .decoding import MARGINS, Clue, Decoding, Misprint
from .link_codes import (
    BASE_36,
    Arrows,
    Code,
    Hexadecimal,
    Spelling,
    number_below,
    unwritable,
)
from .links import BITS, BYTES, Piece


def makaro_code() -> Code:
    """A code for `InCells`: Makaro's numbers, which count from 0 there, and its black cells."""
    numbers = {f"{n - 1}" if n <= 10 else f"-{n - 1}": n for n in range(1, 100)}
    return Spelling("g", {**numbers, **dict(zip("abcde", "#nswe", strict=True))})


def tapa_code() -> Code:
    """A code for `InCells`: Tapa's runs. The more of them a clue has, the shorter each must be."""
    clues = {**{str(n): str(n) for n in range(9)}, "9": "1111", ".": UNTOLD}
    several = (product("?12345"[:base], repeat=size) for size, base in ((2, 6), (3, 4), (4, 2)))
    for number, runs in enumerate(chain.from_iterable(several), 360):
        clues[BASE_36[number // 36] + BASE_36[number % 36]] = "".join(sorted(runs))
    return Spelling("g", clues)


class Circles(Hexadecimal):
    """A code for `InCells`: a circle's number, times the count of its `colours`, plus its own."""

    def __init__(self, colours: str = "") -> None:
        self.colours = [*colours] or [""]

    def values(self, item: str) -> Sequence[Clue]:
        (value,) = super().values(item)
        if value == (UNTOLD if self.colours[1:] else 0):
            raise Misprint(f"{item} is no circle of it")
        number, colour = divmod(value if isinstance(value, int) else 0, len(self.colours))
        return [(number or None, self.colours[colour])]

    def text(self, value: Clue) -> str:
        assert isinstance(value, tuple)
        number = len(self.colours) * int(value[0] or 0) + self.colours.index(str(value[1]))
        return super().text(number if number or self.colours[1:] else UNTOLD)


class ColouredArrows(Arrows):
    """A code for `InCells`: a colour, and then an arrow."""

    item = r"[012](?:[0-4][0-9a-f.]|[5-9][0-9a-f]{2}|-[0-4][0-9a-f]{3})"
    COLOURS = "", "w", "b"

    def values(self, item: str) -> Sequence[Clue]:
        (arrow,), colour = super().values(item[1:]), self.COLOURS[int(item[0])]
        if arrow == BLACK and not item.endswith("."):
            raise Misprint("a number has no arrow, which no answer meets on that site")
        return [(0, "", colour) if item.endswith(".") else (*arrow, colour)]  # type: ignore[misc]

    def text(self, value: Clue) -> str:
        assert isinstance(value, tuple)
        return str(self.COLOURS.index(str(value[2]))) + super().text(
            value[:2] if value[1] else BLACK
        )


class EveryNumber(Code):
    """A code for `InMargins`: a number for each, with no skips, in base 16 or 32."""

    first_skip = ""

    def __init__(self, base: int, none: str = "") -> None:
        """`none` is the item for no number, if there is one."""
        self.base, self.none, digit = base, none, f"[{BASE_36[:base]}]"
        self.item = "|".join(filter(None, [digit, f"-{digit}{{2}}", re.escape(none)]))

    def values(self, item: str) -> Sequence[int | None]:
        return [None if item == self.none else int(item.lstrip("-"), self.base)]

    def skips(self, length: int) -> str:
        if not self.none:
            raise unwritable("a line with no clue in a puzzle of this kind")
        return self.none * length

    def text(self, value: Clue) -> str:
        high, low = divmod(number_below(self.base**2, value), self.base)
        return f"-{BASE_36[high]}{BASE_36[low]}" if high else BASE_36[low]


class BothPoles(Piece):
    """For a link: each column's two clues, and then each row's. That of the minuses is first."""

    def order(self, width: int, height: int) -> list[int]:
        """Where in our margins each stands."""
        columns = (at for c in range(width) for at in (width + c, c))
        return [*columns, *(2 * width + at for r in range(height) for at in (height + r, r))]

    def read(self, link: Decoding) -> None:
        order = self.order(link.width, link.height)
        clues = dict(zip(order, BYTES.read(link, len(order)), strict=True))
        link.layers[MARGINS] = [clues[at] for at in sorted(order)]

    def write(self, board: Board) -> str:
        return BYTES.write(
            [board.layers[MARGINS][at] for at in self.order(board.width, board.height)]
        )


class Ships(Piece):
    """For a link: the fleet, as a letter for a usual one, or else ship by ship."""

    USUAL = {"c": (3, 2, 1), "d": (4, 3, 2, 1), "e": (5, 4, 3, 2, 1)}

    def read(self, link: Decoding) -> None:
        if usual := link.skip("//([a-z])"):
            if usual[1] not in self.USUAL:
                raise Misprint("its fleet is not one of straight ships")
            link.layers[NUMBER] = self.USUAL[usual[1]]
            return
        count, lengths = int(link.take("/([1-9][0-9]{0,3})")[1]), Counter[int]()
        longest = link.layout.after_kind.most if link.layout.after_kind else 0
        for _ in range(count):
            one, other, cells = link.take("/([0-9a-z])([0-9a-z])([0-9a-v]+)").groups()
            length = int(one, 36) * int(other, 36)
            if "1" not in (one, other) or not 0 < length <= longest or cells != all_set(length):
                raise Misprint(f"its fleet is not one of straight ships of up to {longest} cells")
            lengths[length] += 1
        link.layers[NUMBER] = [lengths[length] for length in range(1, max(lengths) + 1)]

    def write(self, board: Board) -> str:
        if usual := [letter for letter, fleet in self.USUAL.items() if fleet == board.numbers]:
            return f"//{usual[0]}"
        lengths = [length for length, n in enumerate(board.numbers, 1) for _ in range(n)]
        return "".join([f"/{len(lengths)}", *(f"/{BASE_36[n]}1{all_set(n)}" for n in lengths)])


def all_set(bits: int) -> str:
    return BITS.write([True] * bits)
