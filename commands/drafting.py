"""edit."""

import os
import sys
from argparse import Namespace

from ..play.editor.bench import Bench
from ..play.editor.drafts import DraftFile, empty_board, misprinted_board, require_editable
from ..play.terminal.app import show
from ..puzzles.board.board import GridPuzzle
from ..puzzles.family import family_of
from ..puzzles.kinds import find_family
from ..puzzles.setting.making import refuse
from ..solvers.errors import InputError
from .each_puzzle import entries_of
from .output import BAD_INPUT, DONE, remark, say
from .playing import is_kind


def draft_of(args: Namespace) -> GridPuzzle:
    if (
        not os.path.exists(args.draft)
        and (args.draft.isalpha() or is_kind(args.draft))
        or args.draft.endswith(".py")
    ):
        return empty_board(find_family(args.draft), args.size)
    refuse("is for an empty board", size=args.size)
    try:
        first, *others = entries_of(args.draft, args)
    except InputError:
        if board := misprinted_board(args.draft):
            return board
        raise
    if others:
        remark(f"note: {args.draft} has several puzzles, and this is the first")
    puzzle = first.puzzle
    require_editable(family_of(puzzle), getattr(puzzle, "width", 0) * getattr(puzzle, "height", 0))
    assert isinstance(puzzle, GridPuzzle)
    return puzzle


def run_edit(args: Namespace) -> int:
    if args.draft == "-":
        raise InputError("edit reads its keys from standard input, so name a file")
    puzzle = draft_of(args)
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("edit needs a terminal; in a script, change the text and run `survey`")
    is_file = os.path.isfile(args.draft) and not args.draft.endswith(".py")
    bench = Bench(puzzle, DraftFile(puzzle, args.draft if is_file else None, args.out))
    try:
        show(bench)
    finally:
        is_kept = leave(bench, is_wanted=bool(args.out))
    return DONE if is_kept else BAD_INPUT


def leave(bench: Bench, is_wanted: bool) -> bool:
    """However the editor ends, a changed draft is saved; or failing that, printed."""
    bench.watch.stop()
    is_kept = not (bench.past or bench.future or is_wanted) or bench.save()
    if not is_kept:
        say(str(bench.puzzle))
    if bench.news.startswith(("Saved", "Not saved")):
        remark(bench.news)
    bench.watch.thread.join()
    return is_kept
