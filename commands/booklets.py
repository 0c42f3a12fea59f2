"""booklet."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import count

from ..puzzles.basics.chance import fresh_seed
from ..puzzles.basics.plain_text import plural
from ..puzzles.board.entry import Entry
from ..puzzles.kinds import family_named
from ..puzzles.printing.paging import Pager
from ..puzzles.setting.booklets import (
    WELL_KNOWN,
    Workshop,
    endless,
    expanded,
    in_rounds,
    requests_for,
)
from ..puzzles.setting.making import Request
from ..puzzles.writing import format_for
from ..solvers.errors import InputError
from .each_puzzle import entries_of
from .output import DONE, Progress, remark
from .printing import emit, graded, style_of


def run_booklet(args: Namespace) -> int:
    path = args.out or "booklet.pdf"
    form, style = format_for(None, path), replace(style_of(args), title=args.title or "Puzzles")
    if style.pages and form != "pdf":
        raise InputError(f"--pages is for a PDF, and {path} is not one")
    words = [each for part in args.parts or WELL_KNOWN for each in expanded(part)]
    parts, own, turns = list[list[Request]](), list[Entry](), count()
    for word in words:
        if is_file(word):
            own += (replace(entry, turn=next(turns)) for entry in entries_of(word, args))
        else:
            requests = requests_for(word, args.symmetry)
            parts.append([replace(request, turn=next(turns)) for request in requests])
    seed = fresh_seed() if args.seed is None else args.seed
    workshop = Workshop(args.backend, args.timeout, args.order)
    is_filled, rounds = style.pages and parts and not args.count, args.count or 1
    jobs = endless(parts, seed) if is_filled else in_rounds(parts, seed, rounds)

    def in_order() -> Iterator[Entry]:
        entries = [workshop.rated(graded(entry, args)) for entry in own]
        with closing(workshop.made(jobs, args.jobs)) as fresh:
            if is_filled:
                entries = Pager(style).fill(entries, fresh, workshop.in_order, Progress("pages"))
            else:
                progress, total = Progress("puzzles"), sum(map(len, parts)) * rounds
                for done, entry in enumerate(fresh, 1):
                    entries.append(entry)
                    progress(done, total)
        yield from workshop.in_order(entries)
        how = "as given" if args.order == "given" else f"by {args.order}"
        remark(f"seed: {seed}  ({plural(len(entries), 'puzzle')}, {how})")

    emit(in_order(), form, style, path)
    return DONE


def is_file(part: str) -> bool:
    """A kind wins over a file of the same name, and a `.py` file is a kind."""
    kind = part.partition(":")[0]
    if kind.endswith(".py") or family_named(kind):
        return False
    return "." in part or "/" in part or os.path.exists(part)
