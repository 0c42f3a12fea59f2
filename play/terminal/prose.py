"""Words laid out as lines of the screen."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import zip_longest

from ...puzzles.basics.plain_text import folded, visible
from ..games.faces import Line

PRESSING = re.compile(r"class:press-([0-9a-f]+)")


def paragraph(style: str, text: str, width: int) -> list[Line]:
    return [[(style, line)] for line in wrapped(text, width)]


@lru_cache(64)
def wrapped(text: str, width: int) -> tuple[str, ...]:
    lines = []
    for part in text.split("\n"):
        indent = " " * (len(part) - len(part.lstrip()))
        lines += folded(visible(part), max(width - 2, len(indent) + 1), indent)
    return tuple(" " + line for line in lines)


def button(style: str, key: str) -> str:
    """The style of text on which a click presses a key."""
    return f"{style} class:press-{key.encode().hex()}" if key else style


def key_at(lines: list[Line], x: int, y: int) -> str | None:
    for style, text in lines[y] if 0 <= y < len(lines) else ():
        if (x := x - len(text)) < 0:
            return bytes.fromhex(found[1]).decode() if (found := PRESSING.search(style)) else None
    return None


def flowed(pieces: Iterable[tuple[str, str]], width: int, gap: int = 2) -> list[Line]:
    """Pieces in rows, none of them broken."""
    lines, used = list[Line](), width
    for style, text in pieces:
        if used + gap + len(text) >= width:
            lines.append([("", " ")])
            used = 1 - gap
        else:
            lines[-1].append(("", " " * gap))
        lines[-1].append((style, text.replace("\xa0", " ")))
        used += gap + len(text)
    return lines


def key_lines(keys: Iterable[str], width: int) -> list[Line]:
    """Help such as "u undo", in which a click on each does as its key does."""
    named = {"Space": " ", "Enter": "enter", "Tab": "tab"}
    firsts = ((text, text.split()[0]) for text in keys)
    pieces = (
        (button("class:quiet", named.get(key, "" if key[1:] else key)), text)
        for text, key in firsts
    )
    return flowed(pieces, width)


def cut_short(lines: list[Line], height: int) -> list[Line]:
    """Quiet lines only repeat the board, so they go without a word."""
    if all(style == "class:quiet" for line in lines[height:] for style, _ in line):
        return lines[:height]
    last = [(style, text[:-14]) for style, text in lines[height - 1]]
    return [*lines[: height - 1], [*last, (button("class:quiet", "?"), " ... ? for all")]]


def width_of(line: Line) -> int:
    return sum([len(text) for _, text in line])


def side_by_side(left: list[Line], left_width: int, right: list[Line]) -> list[Line]:
    blank: Line = []
    return [
        [*first, ("", " " * (left_width - width_of(first))), *second] if second else first
        for first, second in zip_longest(left, right, fillvalue=blank)
    ]


def stacked(blocks: Iterable[list[Line]]) -> list[Line]:
    """With a blank line between each two."""
    return [line for block in blocks if block for line in [[], *block]][1:]
