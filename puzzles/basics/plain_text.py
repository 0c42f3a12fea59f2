"""Words for people, and users' text kept from acting as anything but text."""

import re
import unicodedata
from collections.abc import Mapping
from textwrap import wrap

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
    if text.isprintable():
        return text
    return "".join(
        escaped(mark)
        if unicodedata.category(mark) in UNSAFE_CATEGORIES or mark in UNSAFE_MARKS
        else mark
        for mark in text
    )


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "es" if noun.endswith("ch") else "s")


def listed(words: list[str], joint: str = "and") -> str:
    return f" {joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def in_turn(clauses: list[str]) -> str:
    """A list of clauses, which may have commas of their own."""
    if len(clauses) > 1 and any(", " in clause or " and " in clause for clause in clauses):
        return f"{'; '.join(clauses[:-1])}; and {clauses[-1]}"
    return listed(clauses)


def aligned(lines: list[list[str]]) -> str:
    first, *others = (max(map(len, column)) for column in zip(*lines, strict=True))
    return "\n".join(
        "  ".join([line[0].ljust(first), *map(str.rjust, line[1:], others)]) for line in lines
    )


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def as_clause(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:].rstrip(".")


def command_line(command: str, subject: str, options: Mapping[str, object]) -> str:
    """A command that a shell would take back as these very options."""
    words = ["gridwright", command, f"./{subject}" if subject.startswith("-") else subject]
    for name, value in options.items():
        flag, text = f"--{name.replace('_', '-')}", str(value)
        if value is True:
            words.append(flag)
        elif value is not None and value is not False:
            words += [f"{flag}={text}"] if text.startswith("-") else [flag, text]
    return " ".join(map(quoted, words))


def quoted(word: str) -> str:
    """Quoted for a shell, with control characters spelt so that the command can be shown."""
    import shlex

    if word.isprintable():
        return shlex.quote(word)
    raw = word.encode("utf-8", "surrogateescape")
    return (
        "$'" + "".join(chr(b) if chr(b).isalnum() and b < 128 else f"\\x{b:02x}" for b in raw) + "'"
    )


def folded(text: str, width: int, indent: str) -> list[str]:
    """As lines, with this before all but the first. A cell such as (6, 8) stays on one."""
    glued = re.sub(r"(\(\d+,) ", "\\1\xa0", text)
    lines = wrap(glued, width, subsequent_indent=indent, break_on_hyphens=False)
    return [line.replace("\xa0", " ") for line in lines]
