"""Words for people, and users' text kept from acting as anything but text."""

import unicodedata

# Controls, surrogates, line separators and the marks that reorder the text after them.
UNSAFE_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")
UNSAFE_MARKS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufffe\uffff"
GAME_NAMES = {"mosaic": "Mosaic", "paint": "Grid Paint", "knight": "Knight Hop"}
RULES_IN_BRIEF = {
    "mosaic": (
        "Make some cells black. Each number counts the black cells in the 3x3 block around it,",
        "its own cell included. At an edge, the block is cut off.",
    ),
    "paint": (
        "From S, draw one line that visits every open cell exactly once.",
        "Step up, down, left or right. The line may end anywhere.",
    ),
    "knight": (
        "From S, hop like a chess knight to land on every open cell exactly once.",
        "You may jump over walls, and end anywhere.",
    ),
}


def escaped(mark: str) -> str:
    return mark.encode("unicode_escape").decode()


def visible(text: str) -> str:
    r"""The text with control characters spelt out.

    >>> print(visible("café\x1b[2J"))
    café\x1b[2J
    """
    if text.isprintable():
        return text
    return "".join(
        escaped(mark)
        if unicodedata.category(mark) in UNSAFE_CATEGORIES or mark in UNSAFE_MARKS
        else mark
        for mark in text
    )


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def aligned(lines: list[list[str]]) -> str:
    first, *others = (max(map(len, column)) for column in zip(*lines, strict=True))
    return "\n".join(
        "  ".join([line[0].ljust(first), *map(str.rjust, line[1:], others)]) for line in lines
    )
