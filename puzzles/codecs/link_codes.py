"""The ways in which puzz.link spells a row of values. Each reads and writes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import mul
from string import ascii_lowercase, digits

from ...solvers.errors import InputError
from ..board.board import cut_rows
from ..board.tokens import BLACK, UNTOLD
from .decoding import Clue, Decoding, Misprint, Undecodable

BASE_36 = digits + ascii_lowercase
# What clings to a link that was cut out of a sentence, a web page or a spreadsheet.
TAIL = r"(?i)/?(\.0|[.,;:!?=*`\]\\]*)/?(%(2[0279]|3[ce]|0[ad]|5[cd]).*)?\Z"


def unwritable(what: str) -> InputError:
    return InputError(f"puzz.link has no form for {what}")


def number_below(limit: int, clue: Clue) -> int:
    if not isinstance(clue, int) or not 0 <= clue < limit:
        raise unwritable(f"the clue {clue} in a puzzle of this kind")
    return clue


class Code:
    """Items of text in a row. From `first_skip` on, a letter stands for a run with no value."""

    first_skip = "g"
    item = ""

    @property
    def skip_marks(self) -> str:
        return BASE_36[BASE_36.index(self.first_skip) :]

    def values(self, item: str) -> Sequence[Clue | None]:
        raise NotImplementedError

    def text(self, value: Clue) -> str:
        raise NotImplementedError

    def read(self, link: Decoding, count: int) -> list[Clue | None]:
        values: list[Clue | None] = []
        skips = f"[{self.skip_marks}]" if self.first_skip else "(?!)"
        item = re.compile(f"({skips})|{self.item}")
        while len(values) < count:
            if found := item.match(link.text, link.at):
                link.at = found.end()
                empty = self.skip_marks.index(found[1]) + 1 if found[1] else 0
                values += [None] * empty or self.values(found[0])
            else:
                link.take(TAIL)
                values += self.left_out(len(values), count)
                link.is_short = True
        if any(value is not None for value in values[count:]):
            raise Undecodable("it goes on past the board")
        return values[:count]

    def left_out(self, found: int, count: int) -> list[None]:
        """Many programs write no last skip."""
        return [None] * (count - found)

    def skips(self, length: int) -> str:
        marks = self.skip_marks
        return "".join(marks[len(run) - 1] for run in cut_rows(range(length), len(marks)))

    def write(self, values: Sequence[Clue | None]) -> str:
        return "".join(
            self.skips(len(list(same))) if value is None else self.text(value) * len(list(same))
            for value, same in groupby(values)
        )


class Hexadecimal(Code):
    item = r"[0-9a-f.]|-[0-9a-f]{2}|[+=@][0-9a-f]{3}|\*[0-9a-f]{4}|\$[0-9a-f]{5}"
    OFFSETS = {"=": 4096, "@": 8192, "*": 12240, "$": 77776}

    def values(self, item: str) -> Sequence[Clue]:
        return [UNTOLD if item == "." else int(item[1:] or item, 16) + self.OFFSETS.get(item[0], 0)]

    def text(self, value: Clue) -> str:
        if value == UNTOLD:
            return "."
        n = number_below(self.OFFSETS["$"] + 16**5, value)
        if n < 4096:
            return f"{n:x}" if n < 16 else f"-{n:x}" if n < 256 else f"+{n:x}"
        sign = max(
            (sign for sign in self.OFFSETS if self.OFFSETS[sign] <= n), key=self.OFFSETS.__getitem__
        )
        return f"{sign}{n - self.OFFSETS[sign]:0{3 + '*$'.find(sign) + 1}x}"


class Bytes(Hexadecimal):
    """In a margin the site reads no larger number, and no answer meets a question mark."""

    item = "[0-9a-f.]|-[0-9a-f]{2}"

    def values(self, item: str) -> Sequence[Clue]:
        if item == ".":
            raise Misprint("it has ? in a margin, which no answer meets on that site")
        return super().values(item)

    def text(self, value: Clue) -> str:
        return super().text(number_below(256, value))


class Spelling(Code):
    """A code for `InCells`: a clue for each of some items, and skips from `first_skip` on.

    With `numbers`, any other item is a number in hexadecimal.
    """

    def __init__(self, first_skip: str, clues: Mapping[str, Clue], numbers: bool = False) -> None:
        self.first_skip, self.clues = first_skip, clues
        self.items = {clue: item for item, clue in reversed(list(clues.items()))}
        self.numbers = Hexadecimal() if numbers else None
        self.item = "|".join([*map(re.escape, clues), *([Hexadecimal.item] if numbers else [])])

    def values(self, item: str) -> Sequence[Clue]:
        return [self.clues[item]] if item in self.clues else Hexadecimal().values(item)

    def text(self, value: Clue) -> str:
        if value in self.items:
            return self.items[value]
        if not self.numbers or (text := self.numbers.text(value)) in self.clues:
            raise unwritable(f"the clue {value} in a puzzle of this kind")
        return text


class Decimal(Spelling):
    """A code for `InCells`: a digit or a ``?``, and perhaps some others."""

    def __init__(self, others: Mapping[str, Clue] = {}) -> None:
        super().__init__("a", {**dict(zip(digits, range(10), strict=True)), ".": UNTOLD, **others})


class Base36(Code):
    """It has no skips, and takes a question mark or a 0 for an empty cell."""

    first_skip, item = "", r"[0-9a-z.@%]|-[0-9a-z]{2}"

    def values(self, item: str) -> Sequence[int | None]:
        return [None if item in ".@%0" else int(item.lstrip("-"), 36)]

    def left_out(self, found: int, count: int) -> list[None]:
        raise Undecodable(f"it has {found} cells, not {count}")

    def skips(self, length: int) -> str:
        return "." * length

    def text(self, value: Clue) -> str:
        if not (n := number_below(36**2, value)):
            raise unwritable("the number 0, which it takes for an empty cell")
        return BASE_36[n] if n < 36 else f"-{BASE_36[n // 36]}{BASE_36[n % 36]}"


class Trailing(Code):
    """An item holds a value and up to `longest` empty places after it."""

    longest = 0

    def text_with(self, value: Clue, empty: int) -> tuple[str, int]:
        """The item, and how many of the empty places it holds."""
        raise NotImplementedError

    def items(self, values: Sequence[Clue | None]) -> Iterator[str]:
        held = {at: value for at, value in enumerate(values) if value is not None}
        yield self.skips(min(held, default=len(values)))
        for at, following in zip(held, [*list(held)[1:], None], strict=False):
            empty = (following or len(values)) - at - 1
            most = min(empty, self.longest) if following else self.longest
            item, taken = self.text_with(held[at], most)
            yield item + self.skips(max(empty - taken, 0))

    def write(self, values: Sequence[Clue | None]) -> str:
        return "".join(self.items(values))


class UpToFour(Trailing):
    """A code for `InCells`: numbers up to 4, each with the empty cells after it."""

    item, longest = "[0-9a-e.]", 2

    def __init__(self, untold: str = UNTOLD) -> None:
        self.untold = untold

    def values(self, item: str) -> Sequence[Clue | None]:
        return [self.untold] if item == "." else [int(item, 16) % 5, *[None] * (int(item, 16) // 5)]

    def text_with(self, value: Clue, empty: int) -> tuple[str, int]:
        if value in (UNTOLD, BLACK):
            return ".", 0
        return f"{number_below(5, value) + 5 * empty:x}", empty


class OneMark(Trailing):
    """A code for `InCells`: the cells that have this mark."""

    first_skip, item, longest = "i", "[0-9a-h]", 17

    def __init__(self, mark: str) -> None:
        self.mark = mark

    def values(self, item: str) -> Sequence[str | None]:
        return [self.mark, *[None] * int(item, 36)]

    def write(self, values: Sequence[Clue | None]) -> str:
        # With one more mark at the end, no item runs past the board.
        return super().write([*values, self.mark])[:-1]

    def text_with(self, value: Clue, empty: int) -> tuple[str, int]:
        return BASE_36[empty], empty


class Dots(Trailing):
    """White and black dots are read alike."""

    item, longest = "[0-9a-f]", 7

    def values(self, item: str) -> Sequence[bool | None]:
        return [True, *[None] * (int(item, 16) // 2)]

    def text_with(self, value: Clue, empty: int) -> tuple[str, int]:
        return f"{2 * empty:x}", empty


class Packed(Code):
    """Each character holds `size` values, each one of the `alphabet`, the first the highest."""

    first_skip = ""

    def __init__(self, alphabet: Sequence[Clue | None], size: int) -> None:
        self.alphabet, self.size = alphabet, size
        self.weights = [len(alphabet) ** power for power in reversed(range(size))]
        self.item = f"[{BASE_36[: len(alphabet) ** size]}]"

    def values(self, item: str) -> Sequence[Clue | None]:
        return [self.alphabet[int(item, 36) // n % len(self.alphabet)] for n in self.weights]

    def read(self, link: Decoding, count: int) -> list[Clue | None]:
        return super().read(link, count + -count % self.size)[:count]

    def write(self, values: Sequence[Clue | None]) -> str:
        indexes = list(map(self.alphabet.index, values))
        return "".join(
            BASE_36[sum(map(mul, some, self.weights))] for some in cut_rows(indexes, self.size)
        )


class Bits(Packed):
    def __init__(self) -> None:
        super().__init__((False, True), 5)

    def left_out(self, found: int, count: int) -> list[None]:
        raise Undecodable("it is cut short")


class Arrows(Code):
    """A code for `InCells`: a number with a way."""

    first_skip, item = "a", r"\+|[0-4][0-9a-f.]|[5-9][0-9a-f]{2}|-[0-4][0-9a-f]{3}"
    WAYS = " nswe"

    def values(self, item: str) -> Sequence[Clue]:
        way, number = item.lstrip("-")[0], item.lstrip("-")[1:]
        if way in "+05":
            return [BLACK]
        return [(UNTOLD if number == "." else int(number, 16), self.WAYS[int(way) % 5])]

    def text(self, value: Clue) -> str:
        if not isinstance(value, tuple):
            return "0."
        way = self.WAYS.index(str(value[1]))
        if value[0] == UNTOLD:
            return f"{way}."
        n = number_below(4096, value[0] or 0)
        if n < 256:
            return f"{way}{n:x}" if n < 16 else f"{way + 5}{n:x}"
        return f"-{way}{n:x}"
