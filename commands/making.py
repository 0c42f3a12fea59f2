"""generate and convert."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace

from ..puzzles.chance import fresh_seed
from ..puzzles.entry import Entry
from ..puzzles.files import replacing
from ..puzzles.generating import batch
from ..puzzles.mosaic.wording import named
from ..puzzles.plain_text import plural
from ..puzzles.rating import grade_and_answer
from ..puzzles.request import REQUEST_OPTIONS, Request, make_request
from ..puzzles.text_drawing import draw_solution
from ..puzzles.writing import PRINTED, Style, as_fields, format_for, print_warnings, written
from ..solvers.errors import InputError
from ..solvers.interface import Run
from ..solvers.jobs import backend_for
from .each_puzzle import entries_of
from .output import DONE, Progress, remark


def request_from(kind: str, args: Namespace) -> Request:
    return make_request(kind, **{option: getattr(args, option) for option in REQUEST_OPTIONS})


def emit(entries: Iterable[Entry], form: str, style: Style, path: str | None) -> None:
    to_stdout = path in (None, "-")
    if to_stdout and form in ("pdf", "png") and sys.stdout.isatty():
        raise InputError(f"a {form} cannot go to a terminal; name a file with --out")
    # The file is opened first, so that a bad path is refused before any long work.
    with nullcontext(sys.stdout.buffer) if to_stdout else replacing(str(path)) as file:
        if form in PRINTED:
            entries = list(entries)
            for warning in print_warnings(entries, form, style):
                remark(f"note: {warning}")
        for piece in written(entries, form, style):
            file.write(piece)
    if not to_stdout:
        remark(f"wrote {path}")


def summary(entry: Entry, request: Request) -> str:
    facts = [f"{request.size} {entry.difficulty}"]
    if request.unique:
        fields = as_fields(entry)
        walls, choices = fields["walls"], fields["decisions"]
        facts += ["one route", plural(walls, "wall"), plural(choices, "real decision")]
    if entry.changed:
        cells = plural(len(entry.changed), "cell")
        facts.append(f"changed {cells} of the picture, at (row, column) {named(entry.changed)}")
    return f"seed: {entry.seed}  ({', '.join(facts)})"


def run_generate(args: Namespace) -> int:
    request = request_from(args.kind, args)
    to_file = args.out not in (None, "-")
    form = format_for("json" if args.json and not to_file else None, args.out)
    if form == "tatham" and args.kind != "mosaic":
        raise InputError(f"a Tatham game ID cannot hold a {args.kind} board")
    seed = fresh_seed() if args.seed is None else args.seed
    progress = Progress("puzzles")

    def announced() -> Iterator[Entry]:
        made = batch(request, args.backend, args.timeout, seed, args.count, args.jobs)
        for done, entry in enumerate(made, 1):
            yield entry
            if args.json and to_file:
                print(json.dumps(as_fields(entry)))
            if args.answers and form == "txt" and not to_file:
                remark("answer:")
                print(draw_solution(entry.puzzle, entry.solution), file=sys.stderr)
            carries_seeds = args.json or form in ("json", *PRINTED)
            if not carries_seeds or entry.changed or args.count == 1:
                remark(summary(entry, request))
            progress(done, args.count)

    emit(announced(), form, Style(args.title, args.paper, args.per_page, args.answers), args.out)
    return DONE


def run_convert(args: Namespace) -> int:
    if not (args.to or args.out or args.json):
        raise InputError("say what to convert to, with --to FORMAT or --out FILE")
    form = format_for(args.to or ("json" if args.json else None), args.out)
    style = Style(args.title, args.paper, args.per_page, args.answers, args.encoding)
    entries = [entry for path in args.files for entry in entries_of(path)]
    if form in ("dimacs", "opb") and len(entries) > 1:
        raise InputError(f"a {form} file holds one puzzle, and there are {len(entries)}")

    def graded(entry: Entry) -> Entry:
        solver = backend_for(entry.puzzle, args.backend)
        grade, answer = grade_and_answer(entry.puzzle, solver, Run(args.timeout))
        if grade in ("ambiguous", "unsolvable"):
            remark(f"note: {entry.name} is {grade}")
        return replace(entry, difficulty=grade, solution=answer)

    emit(map(graded, entries) if form in PRINTED else entries, form, style, args.out)
    return DONE
