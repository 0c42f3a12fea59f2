"""play and scores."""

import json
import os
import signal
import sys
from argparse import Namespace
from contextlib import suppress
from datetime import date
from typing import Any

from ..play import deals, saves
from ..play.scores import bests
from ..play.table import Table
from ..puzzles.families import BUILT_IN as KINDS
from ..puzzles.making import refuse
from ..puzzles.plain_text import aligned, visible
from ..solvers.errors import InputError
from ..solvers.interface import Backend
from ..solvers.registry import find_backend
from .output import DONE, remark


def day_named(text: str | None) -> str | None:
    try:
        return text and (date.today() if text == "today" else date.fromisoformat(text)).isoformat()
    except ValueError:
        raise InputError(f"write the date as YYYY-MM-DD, not {text!r}") from None


def first_deal(args: Namespace, options: dict[str, Any], solver: Backend) -> deals.Deal:
    if args.checker and args.game != "mosaic":
        raise InputError("--checker is a Mosaic: gridwright play mosaic --checker")
    if args.checker or args.game not in KINDS:
        refuse("does not go with a fixed board", **options, seed=args.seed, daily=args.daily)
    if args.checker:
        return deals.CHECKER
    if args.game not in KINDS:
        from .each_puzzle import entries_of

        if args.game == "-":
            raise InputError("play reads its moves from standard input, so name a file")
        first, *others = entries_of(args.game, args)
        if others:
            remark(f"note: {args.game} holds {1 + len(others)} puzzles; playing the first")
        return deals.given(first.puzzle, args.game, solver, args.timeout)
    if args.daily:
        refuse("does not go with --daily", seed=args.seed)
    day = day_named(args.daily)
    return deals.generated(
        args.game, options, solver, seed=args.seed, day=day, timeout=args.timeout
    )


def set_table(args: Namespace) -> Table:
    solver = find_backend(args.backend)
    options = args.dealing

    def redeal() -> deals.Deal:
        own = args.game in KINDS and not (args.checker or args.resume)
        like = options if own else deals.options_like(table.deal)
        return deals.generated(table.deal.puzzle.kind, like, solver, timeout=args.timeout)

    if not args.resume:
        table = Table(first_deal(args, options, solver), solver, redeal)
        return table
    particular = args.game != "mosaic" or args.checker or args.daily or args.seed is not None
    wanted = first_deal(args, options, solver).puzzle if particular else None
    name, deal, game = saves.resume(wanted, solver, remark)
    table = Table(deal, solver, redeal)
    table.save_name, table.game, table.saved = name, game, True
    return table


def say(text: str) -> None:
    print(visible(text), flush=True)


def run_play(args: Namespace) -> int:
    table = set_table(args)
    terminal = sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    try:
        if args.plain or not terminal:
            from ..play.plain import play_plain

            for name in ("SIGTERM", "SIGHUP") if os.name == "posix" else ():
                signal.signal(getattr(signal, name), signal.default_int_handler)
            play_plain(table, (line.decode(errors="replace") for line in sys.stdin.buffer), say)
        else:
            from ..play.terminal import play_full_screen

            play_full_screen(table)
    finally:
        with suppress(OSError):
            for line in table.leave():
                say(line)
    return DONE


def run_scores(args: Namespace) -> int:
    rows = bests(remark)
    columns = ("game", "size", "difficulty", "score", "played", "won", "date")
    if args.json:
        sys.stdout.writelines(json.dumps(row) + "\n" for row in rows)
    elif rows:
        header = ["game", "size", "grade", "best", "played", "won", "best on"]
        print(aligned([header, *([visible(str(row[c])) for c in columns] for row in rows)]))
    else:
        print("No scores yet. Try: gridwright play mosaic")
    return DONE
