"""The flags of solving, and of the laws."""

from .flags import SOLVING, Commands, Flags, positive, seconds, words


def solve(flags: Flags) -> None:
    flags.usual(f"{SOLVING} --threads")
    flags.add("--seed", type=int, default=0, metavar="N", help="varies the solver's search")


def check(flags: Flags) -> None:
    solve(flags)
    flags.add("--certificate", metavar="DIR", help="write a proof of `unique` or `unsolvable`")


def count(flags: Flags) -> None:
    solve(flags)
    flags.usual("--limit")
    flags.add("--memory", type=positive, metavar="MB", help="budget for frontier counting")


def test(flags: Flags) -> None:
    flags.add("file", metavar="FILE.py", help="an outside family or backend, or the name of one")
    flags.add("--count", type=positive, metavar="N", help="boards with no answer, one, and more")
    flags.add("--seed", type=words, default="laws", metavar="TEXT", help="picks other boards")
    flags.add("--on", nargs="+", metavar="KIND", help="for a backend: only these (default: all)")
    flags.add("--timeout", type=seconds, default=20, metavar="S", help="for a law on one board")
    flags.usual("--json")


COMMANDS: Commands = {
    "solve": ("solving", "find a solution", solve),
    "check": ("solving", "prove a solution unique, or show two", check),
    "verify": ("solving", "check a certificate", "folder --kind --timeout --json"),
    "count": ("solving", "count the solutions", count),
    "sample": (
        "solving",
        "draw a solution uniformly at random",
        "files --kind --seed --timeout --json",
    ),
    "test": ("testing", "hold your own family or backend to the laws", test),
}
