"""The flags of rating, generating and editing."""

import argparse

from .flags import PRINTING, SOLVING, Commands, Flags

EDITED = "--out --title --paper --answers --no-captions"


def explain(flags: Flags) -> None:
    flags.usual(f"{SOLVING} --title --paper --no-captions")
    flags.add("--out", metavar="FILE.pdf", help="write the steps, each with a small diagram")


def generate(flags: Flags) -> None:
    flags.add("kind", metavar="KIND", help="see `gridwright kinds`")
    flags.dealing()
    effort = "deal until `rate` gives an effort in this range, such as 300-400"
    flags.add("--effort", metavar="LOW-HIGH", help=effort)
    needs = "one that simpler techniques cannot finish, such as x-wing; `rate` names them"
    flags.add("--needs", metavar="TECHNIQUE", help=needs)
    pattern = "put the clues at just the cells that this grid marks, with . for none"
    flags.add("--pattern", metavar="FILE", help=pattern)
    flags.usual(f"--count --jobs --json {PRINTING}")


def cell(text: str) -> tuple[int, int]:
    try:
        row, column = map(int, text.strip("() ").split(","))
    except ValueError:
        raise argparse.ArgumentTypeError(f"write a cell as ROW,COL, not {text!r}") from None
    return row - 1, column - 1


def symmetry(flags: Flags) -> None:
    ways = ("rotate", "mirror", "none")
    flags.add("--symmetry", choices=ways, help="keep this one (default: the draft's own)")


def edit(flags: Flags) -> None:
    flags.add("draft", metavar="KIND|FILE", help="a kind, for an empty board; or a file or a link")
    flags.usual("--kind")
    flags.add("--size", metavar="WxH", help="of an empty board")
    flags.add("--out", metavar="FILE", help="a new file to save to, as text")


def mend(flags: Flags) -> None:
    flags.usual(f"{SOLVING} {EDITED}")
    flags.add("--difficulty", metavar="D", help="aim at this grade: easy, medium, hard or expert")
    flags.add("--picture", metavar="IMAGE", help="aim at the answer nearest to this picture")
    symmetry(flags)


def thin(flags: Flags) -> None:
    flags.usual(f"{SOLVING} --seed {EDITED}")
    flags.add("--difficulty", metavar="D", help="let it get this hard (default: as hard as it is)")
    symmetry(flags)
    flags.add(
        "--keep",
        type=cell,
        action="extend",
        nargs="+",
        default=[],
        metavar="ROW,COL",
        help="clues that must stay, from 1; a margin is row or column 0, or one past the last",
    )


COMMANDS: Commands = {
    "rate": ("rating", "grade a puzzle", SOLVING),
    "explain": ("rating", "give the solution step by step", explain),
    "generate": ("making", "make rated puzzles", generate),
    "survey": ("surveying", "show what a draft leaves open, and which clues would help", SOLVING),
    "edit": ("drafting", "make a puzzle by hand, with its survey in sight", edit),
    "mend": ("editing", "make your puzzle unique with the fewest added clues", mend),
    "thin": ("editing", "drop the clues that your puzzle can spare", thin),
}
