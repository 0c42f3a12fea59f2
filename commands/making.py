"""generate."""

import json
from argparse import Namespace
from collections.abc import Iterator

from ..puzzles.basics.chance import fresh_seed
from ..puzzles.board.entry import Entry
from ..puzzles.drawing.text import draw_solution
from ..puzzles.setting.generating import batch
from ..puzzles.setting.makers import make_request, maker_for
from ..puzzles.setting.making import Request
from ..puzzles.writing import PRINTED, as_fields, format_for
from .output import DONE, Progress, remark, say, to_stderr
from .printing import emit, style_of


def summary(entry: Entry, request: Request) -> str:
    facts = [f"{request.size} {entry.difficulty}"]
    facts += [] if entry.effort is None else [f"effort {entry.effort}"]
    facts += maker_for(request.kind).summary(entry, request)
    return f"seed: {entry.seed}  ({', '.join(facts)})"


def run_generate(args: Namespace) -> int:
    request = make_request(
        args.kind, effort=args.effort, needs=args.needs, pattern=args.pattern, **args.dealing
    )
    to_file = args.out not in (None, "-")
    form = format_for("json" if args.json and not to_file else None, args.out)
    seed = fresh_seed() if args.seed is None else args.seed
    progress = Progress("puzzles")

    def announced() -> Iterator[Entry]:
        made = batch(request, args.backend, args.timeout, seed, args.count, args.jobs)
        for done, entry in enumerate(made, 1):
            yield entry
            if args.json and to_file:
                say(json.dumps(as_fields(entry)))
            if args.answers and form == "txt" and not to_file:
                remark("answer:")
                to_stderr(draw_solution(entry.puzzle, entry.solution) + "\n")
            elif done == 1 and (preview := maker_for(request.kind).preview(entry, request)):
                to_stderr(f"the picture as a grid:\n{preview}\n")
            carries_seeds = args.json or form in ("json", *PRINTED)
            if not carries_seeds or entry.changed or args.count == 1:
                remark(summary(entry, request))
            progress(done, args.count)

    emit(announced(), form, style_of(args), args.out)
    return DONE
