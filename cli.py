"""The command line: arguments in, one call into ``commands``, an exit status out."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from . import __version__
from .commands.output import BAD_INPUT, INTERRUPTED, OUT_OF_TIME, complain
from .solvers.errors import GridwrightError, OutOfBudget
from .solvers.problems import KINDS

EXIT_STATUS = "exit status: 0 done; 1 the answer is no; 2 bad input or usage; 3 out of time"


def seconds(text: str) -> float:
    if not 0 <= float(text) <= 1e9:
        raise ValueError(text)
    return float(text)


def positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) >= 1):
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


OPTIONS: dict[str, dict[str, Any]] = {
    "files": {"nargs": "+", "metavar": "FILE", "help": "puzzle files; - is standard input"},
    "--backend": {"default": "auto", "metavar": "B", "help": "see `gridwright backends`"},
    "--timeout": {"type": seconds, "metavar": "S", "help": "seconds allowed for each puzzle"},
    "--json": {"action": "store_true", "help": "print one JSON object for each puzzle"},
    "--limit": {"type": positive, "metavar": "N", "help": "stop counting at N"},
    "--jobs": {"type": positive, "metavar": "N", "help": "processes to run at once"},
    "--size": {"metavar": "WxH", "help": "width first (default: 10x10 mosaic, 6x4 paths)"},
    "--difficulty": {
        "metavar": "D",
        "help": "mosaic: easy, medium (default), hard, expert; paths: gentle, steady, tight",
    },
    "--seed": {"metavar": "TEXT", "help": "any text; the same seed gives the same puzzle"},
    "--count": {"type": positive, "default": 1, "metavar": "N", "help": "how many puzzles"},
    "--density": {"metavar": "X", "help": "share of black: 0 to 1, airy, balanced or solid"},
    "--picture": {"metavar": "IMAGE", "help": "an image or a text drawing to be the answer"},
    "--threshold": {"type": float, "metavar": "T", "help": "darker than T (0 to 255) is black"},
    "--invert": {"action": "store_true", "help": "swap the picture's black and white"},
    "--exact": {"action": "store_true", "help": "refuse rather than change the picture"},
    "--walls": {"type": int, "metavar": "N", "help": "walls on a path board"},
    "--unique": {"action": "store_true", "help": "a path board with exactly one route"},
    "--out": {"metavar": "FILE", "help": "write a .pdf, .svg, .png, .txt, .id or .jsonl file"},
    "--title": {"metavar": "TEXT", "help": "the heading of a printed page"},
    "--paper": {"choices": ("a4", "letter"), "type": str.lower, "default": "a4"},
    "--per-page": {"type": positive, "metavar": "N", "help": "puzzles on a PDF page"},
    "--answers": {
        "action": argparse.BooleanOptionalAction,
        "help": "show the answers (default: in a PDF only)",
    },
}
SOLVING = "files --backend --timeout --json"
DEALING = (
    "--size --difficulty --seed --density --picture --threshold --invert --exact "
    "--walls --unique --backend --timeout"
)
PRINTING = "--out --title --paper --per-page --answers"


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gridwright",
        description="Solve, compare, generate, rate and play Mosaic, Grid Paint and Knight Hop.",
        epilog=EXIT_STATUS,
    )
    parser.add_argument("--version", action="version", version=f"gridwright {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, module: str, summary: str, options: str = "") -> Any:
        # An abbreviation that works today could clash with a flag added later.
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.set_defaults(module=module)
        for option in options.split():
            sub.add_argument(option, **OPTIONS[option])
        return sub

    add_compare(
        command("compare", "comparing", "race backends on the same puzzles", "--jobs --limit")
    )
    report = command("report", "comparing", "rebuild a comparison's report from its results")
    report.add_argument("folder", metavar="DIR")
    export = command("export", "comparing", "print a comparison's runs as CSV or JSON Lines")
    export.add_argument("folder", metavar="DIR")
    export.add_argument("--to", choices=("csv", "jsonl"), default="csv")
    export.add_argument("--all", action="store_true", help="include runs of earlier settings")

    command("solve", "solving", "find a solution", SOLVING)
    command("check", "solving", "prove a solution unique, or show two", SOLVING)
    count = command("count", "solving", "count the solutions", f"{SOLVING} --limit")
    count.add_argument("--memory", type=positive, metavar="MB", help="budget for frontier counting")
    options = "files --seed --timeout --json"
    command("sample", "solving", "draw a solution uniformly at random", options)
    command("rate", "rating", "grade a puzzle", SOLVING)
    command("explain", "rating", "give the solution step by step", SOLVING)

    options = f"{DEALING} --count --jobs --json {PRINTING}"
    command("generate", "making", "make rated puzzles", options).add_argument("kind", choices=KINDS)
    convert = command("convert", "making", "print or re-encode puzzles", f"{SOLVING} {PRINTING}")
    convert.add_argument(
        "--to", metavar="FORMAT", help="txt, json, tatham, pdf, svg, png, dimacs or opb"
    )
    convert.add_argument("--encoding", default="seqcounter", help="of cardinalities in DIMACS")

    play = command("play", "playing", "play in the terminal", DEALING)
    play.add_argument("game", metavar="mosaic|paint|knight|FILE")
    play.add_argument("--plain", action="store_true", help="one command a line, answered in words")
    play.add_argument("--checker", action="store_true", help="the built-in 4x4 Mosaic")
    play.add_argument("--resume", action="store_true", help="go on with the last unfinished Mosaic")
    play.add_argument(
        "--daily", nargs="?", const="today", metavar="DATE", help="everyone's board for a date"
    )
    command("scores", "playing", "list your best scores", "--json")
    command("backends", "solving", "list the backends and their options", "--json")
    return parser


def add_compare(compare: argparse.ArgumentParser) -> None:
    add = compare.add_argument
    add("inputs", nargs="*", metavar="FILE|DIR", help="puzzles, folders, or an experiment .toml")
    add("--suite", metavar="NAME", help="a built-in experiment; `--suite list` names them")
    add("--backend", action="extend", nargs="+", metavar="B", help="backends or variants to race")
    add("--task", choices=("solve", "check", "count", "generate"), help="default: check")
    add("--timeout", type=seconds, metavar="S", help="seconds for each run (default: 10)")
    add("--memory", type=positive, metavar="MB", help="memory for each run (default: 4096)")
    add("--repetitions", type=positive, metavar="N", help="runs of each, with different seeds")
    add("--threads", type=positive, metavar="N", help="threads that a solver may use (default: 1)")
    add("--out", metavar="DIR", help="where results go (default: under gridwright-results)")
    add("--fresh", action="store_true", help="measure again what is already stored")
    add("--no-report", action="store_true", help="print the tables, but write no report")
    add("--scheduler", metavar="ADDRESS", help="run on a Dask cluster")
    add = compare.add_argument_group("generated instances; a,b,c sweeps over values").add_argument
    add("--generate", choices=KINDS)
    for option in ("--size", "--density", "--walls", "--difficulty", "--seed"):
        add(option, metavar=OPTIONS[option]["metavar"])
    add("--clues", metavar="SHARE", help="ungraded Mosaics with this share of cells numbered")
    add("--count", type=positive, metavar="N", help="instances at each point (default: 5)")


def main(argv: Sequence[str] | None = None) -> int:
    sys.set_int_max_str_digits(0)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    parser = build_parser()
    args = parser.parse_args(argv)
    if not args.command:
        parser.print_help()
        return BAD_INPUT
    try:
        module = import_module(f".commands.{args.module}", __package__)
        status: int = getattr(module, f"run_{args.command}")(args)
        sys.stdout.flush()
        return status
    except GridwrightError as error:
        complain(error)
        return OUT_OF_TIME if isinstance(error, OutOfBudget) else BAD_INPUT
    except MemoryError:
        complain("out of memory")
        return OUT_OF_TIME
    except KeyboardInterrupt:
        complain("interrupted")
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        complain(error)
        return BAD_INPUT
