"""The flags that commands share. Those of the families come from the registry."""

import argparse
import os
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ...puzzles.basics.options import Option
    from ...puzzles.family import Family

Parser = argparse.ArgumentParser
# The `add_argument` of a parser, or of a group in it.
Add = Callable[..., object]


def seconds(text: str) -> float:
    if not 0 <= float(text) <= 1e9:
        raise ValueError(text)
    return float(text)


def positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) >= 1):
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def words(text: str) -> str:
    """Text that a locale without UTF-8 left as raw bytes is read as UTF-8 all the same."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return os.fsencode(text).decode("utf-8", "surrogateescape")
    return text


OPTIONS: dict[str, dict[str, Any]] = {
    "files": {
        "nargs": "+",
        "metavar": "FILE",
        "help": "puzzle files or links; - is standard input",
    },
    "folder": {"metavar": "DIR"},
    "--kind": {
        "metavar": "KIND",
        "help": "the kind of a file that names none, or a family's .py file",
    },
    "--backend": {"default": "auto", "metavar": "B", "help": "see `gridwright backends`"},
    "--timeout": {"type": seconds, "metavar": "S", "help": "seconds allowed for each puzzle"},
    "--json": {"action": "store_true", "help": "print one JSON object a line"},
    "--limit": {"type": positive, "metavar": "N", "help": "stop counting at N"},
    "--jobs": {"type": positive, "metavar": "N", "help": "processes to run at once"},
    "--threads": {"type": positive, "default": 1, "metavar": "N", "help": "cores to search on"},
    "--seed": {
        "type": words,
        "metavar": "TEXT",
        "help": "any text; the same seed gives the same puzzle",
    },
    "--count": {"type": positive, "default": 1, "metavar": "N", "help": "how many puzzles"},
    "--out": {
        "metavar": "FILE",
        "help": "write a .pdf, .html, .svg, .png, .txt, .id or .jsonl file",
    },
    "--title": {"type": words, "metavar": "TEXT", "help": "the heading of a printed page"},
    "--paper": {"choices": ("a4", "a5", "letter"), "type": str.lower, "default": "a4"},
    "--per-page": {"type": positive, "metavar": "N", "help": "puzzles on a PDF page"},
    "--answers": {
        "action": argparse.BooleanOptionalAction,
        "help": "show the answers (default: in a PDF only)",
    },
    "--no-captions": {"action": "store_true", "help": "print no seed or command under a puzzle"},
    "words": {
        "nargs": "*",
        "metavar": "WORD",
        "help": "a name or its beginning, a section, words from the rules, or `all`",
    },
    "--baseline": {"metavar": "B", "help": "the backend that speed ratios are taken over"},
    "--plot": {
        "action": "extend",
        "nargs": "+",
        "metavar": "COUNTER",
        "help": "plot these too, such as conflicts or cpu_seconds",
    },
}
SOLVING = "files --kind --backend --timeout --json"
PRINTING = "--out --title --paper --per-page --answers --no-captions"


def in_short(kinds: Sequence[str]) -> str:
    return f"{len(kinds)} kinds" if kinds[6:] else ", ".join(kinds)


class Gather(argparse.Action):
    """Puts a family's option in the dict that `dest` names."""

    def __call__(
        self, _: Parser, args: argparse.Namespace, value: object, flag: str | None = None
    ) -> None:
        chosen = {str(flag)[2:].replace("-", "_"): True if self.nargs == 0 else value}
        setattr(args, self.dest, getattr(args, self.dest) | chosen)


class Flags:
    """Adds the flags of one command, and looks at the families only if it must."""

    def __init__(self, parser: Parser, argv: Sequence[str], everything: bool) -> None:
        self.parser, self.argv, self.add = parser, argv, parser.add_argument
        self.everything = everything

    def usual(self, names: str) -> None:
        for name in names.split():
            self.add(name, **OPTIONS[name])
        if "--kind" in names.split():
            self.gathered(
                "reading", (o for family in self.families() for o in family.reading_options)
            )

    def families(self) -> list["Family"]:
        """Only those that are named, unless every flag is to be known."""
        from ...puzzles import kinds
        from ...puzzles.catalogue import kind_called

        if self.parser.prog.endswith(("generate", "play", "compare")):
            for before, word in zip(self.argv, self.argv[1:], strict=False):
                if ".py" in word and before in ("generate", "play", "--generate", "--kind"):
                    kinds.find_family(word)
        if self.everything:
            return list(kinds.all_families())
        named = dict.fromkeys(kind_called(word.partition("+")[0]) for word in self.argv)
        return [*map(kinds.find_family, filter(None, named)), *kinds.OUTSIDE.values()]

    def gathered(self, dest: str, options: Iterable["Option"], add: Add | None = None) -> None:
        self.parser.set_defaults(**{dest: {}})
        for option in {option.name: option for option in options}.values():
            value = (
                {"metavar": option.metavar, "type": option.type} if option.metavar else {"nargs": 0}
            )
            flag = f"--{option.name.replace('_', '-')}"
            (add or self.add)(flag, action=Gather, dest=dest, help=option.help, **value)

    def dealing(self) -> None:
        from ...puzzles.basics.options import GRADES, Option

        families = self.families()
        by_grades: dict[tuple[str, ...], list[str]] = {GRADES: []}
        for family in families:
            by_grades.setdefault(family.grades, []).append(family.name)
        usual, *others = by_grades.items()
        grades = [", ".join(usual[0])]
        grades += (
            f"for {', '.join(k)}: {', '.join(g)}" for g, k in others if not {*g} <= {*GRADES}
        )
        common = [
            Option("size", "width first; `gridwright kinds` gives each kind's default", "WxH"),
            Option("difficulty", "; ".join(grades), "D"),
            Option("unique", "exactly one answer, where a kind does not always have one"),
        ]
        takers: dict[Option, list[str]] = {}
        for family in families:
            for option in family.options:
                takers.setdefault(option, []).append(family.name)
        own = [o._replace(help=f"{o.help} ({in_short(kinds)})") for o, kinds in takers.items()]
        self.gathered("dealing", [*common, *own])
        self.usual("--seed --backend --timeout")


# For each command: its module, what it does, and its flags or the function that adds them.
Commands = dict[str, tuple[str, str, str | Callable[[Flags], None]]]
