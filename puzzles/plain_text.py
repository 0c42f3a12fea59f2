"""Keeps users' text from acting as anything but text."""

import unicodedata

# Controls, surrogates, line separators and the marks that reorder the text after them.
UNSAFE_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")
UNSAFE_MARKS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufffe\uffff"


def escaped(mark: str) -> str:
    return mark.encode("unicode_escape").decode()


def visible(text: str) -> str:
    r"""The text with control characters spelt out.

    >>> print(visible("café\x1b[2J"))
    café\x1b[2J
    """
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
