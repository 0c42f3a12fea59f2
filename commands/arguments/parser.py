"""The commands, and the parser of their flags."""

import argparse
from collections.abc import Sequence

from . import comparing, making, playing, printing, solving
from .flags import Commands, Flags, Parser

EXIT_STATUS = "exit status: 0 done; 1 the answer is no; 2 bad input or usage; 3 out of time"
WELCOME = """Gridwright solves, compares, generates and plays grid puzzles. Things to try:

  gridwright play                                 choose a game from a menu
  gridwright generate hitori --out puzzle.html    a puzzle to play in a browser
  gridwright booklet all --out booklet.pdf        every kind, from easy to hard, to print
  gridwright compare                              race the solvers, and get a report

gridwright --help lists every command."""
COMMANDS: Commands = {
    **comparing.COMMANDS,
    **solving.COMMANDS,
    **making.COMMANDS,
    **printing.COMMANDS,
    **playing.COMMANDS,
    "kinds": (
        "listing",
        "list the kinds of puzzle, or find some, with their rules",
        "words --json",
    ),
    "rules": ("listing", "list the rules that can be added to a kind with +", "--json"),
    "backends": ("listing", "list the backends and their options", "--json"),
}


def build_parser(argv: Sequence[str], version: str = "", everything: bool = True) -> Parser:
    """If a command is named, it is the only one, which keeps start-up quick."""
    parser = Parser(
        prog="gridwright",
        description="Solve, compare, generate, rate and play grid puzzles.",
        epilog=EXIT_STATUS,
    )
    parser.add_argument("--version", action="version", version=f"gridwright {version}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name in COMMANDS.keys() & argv[:1] or COMMANDS:
        module, summary, flags = COMMANDS[name]
        # An abbreviation that works today could clash with a flag added later.
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.set_defaults(module=module)
        if name in argv[:1]:
            own = Flags(sub, argv, everything)
            own.usual(flags) if isinstance(flags, str) else flags(own)
    return parser


def parse(argv: Sequence[str], version: str) -> tuple[Parser, argparse.Namespace]:
    """Every family is loaded only for help, or for a flag that no named family has."""
    if {"-h", "--help"}.isdisjoint(argv[1:]):
        args, unknown = (parser := build_parser(argv, version, False)).parse_known_args(argv)
        if not unknown:
            return parser, args
    return (parser := build_parser(argv, version)), parser.parse_args(argv)
