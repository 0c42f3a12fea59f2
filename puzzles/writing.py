"""Puzzles in each output format."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ..solvers.bare import Bare
from ..solvers.errors import InputError
from ..solvers.exchange.formats import EXPORTS, writer_of
from ..solvers.problem import Problem
from ..solvers.run import Run
from .basics.plain_text import visible
from .board.board import GridPuzzle
from .board.entry import Entry
from .family import family_of
from .printing.captions import without_seed
from .printing.style import PAPERS, Style
from .setting.makers import maker_of

PRINTED = ("pdf", "svg", "png", "html")
ONE_TO_A_FILE = ("pzpr", *EXPORTS)
FORMATS = (
    "txt",
    "json",
    "tatham",
    "puzzlink",
    "fpuzzles",
    "fpuzzles-json",
    *PRINTED,
    *ONE_TO_A_FILE,
)
OTHER_NAMES = {"text": "txt", "jsonl": "json", "id": "tatham", "sgt": "tatham"}
OTHER_NAMES |= {"f-puzzles": "fpuzzles", "f-puzzles-json": "fpuzzles-json"}
OTHER_NAMES |= {"url": "puzzlink", "pzprv3": "pzpr", "htm": "html", "xcsp": "xcsp3"}
OTHER_NAMES |= {export.ending: name for name, export in EXPORTS.items()}
MOST_IN_A_TITLE = 4


def format_for(name: str | None, path: str | None) -> str:
    """The format that is named, or else the one that the file's ending implies."""
    name = (name or os.path.splitext(path or "")[1] or "txt").lower().lstrip(".")
    if (name := OTHER_NAMES.get(name, name)) not in FORMATS:
        raise InputError(f"unknown format {name!r}; choose from {', '.join(FORMATS)}")
    return name


def ending_of(form: str) -> str:
    """For a format that holds one puzzle to a file."""
    return EXPORTS[form].ending if form in EXPORTS else "pzprv3"


def as_fields(entry: Entry) -> dict[str, object]:
    puzzle, seed = entry.puzzle, entry.seed if entry.options else entry.seed or None
    fields: dict[str, object] = {"kind": puzzle.kind, "seed": seed, "puzzle": f"{puzzle}\n"}
    fields |= {side: getattr(puzzle, side) for side in ("width", "height") if hasattr(puzzle, side)}
    if entry.options:
        fields["options"] = dict(entry.options)
    texts = {"title": entry.title, "author": entry.author, "ruleset": entry.ruleset}
    fields |= {key: text for key, text in texts.items() if text}
    if entry.effort is not None:
        fields["effort"] = entry.effort
    if entry.stars:
        fields["stars"] = entry.stars
    if entry.difficulty:
        fields |= {"solution": entry.solution, "difficulty": entry.difficulty}
        if maker := maker_of(puzzle.family):
            fields |= maker.fields(entry)
    return fields


def written(entries: Iterable[Entry], form: str, style: Style) -> Iterator[bytes]:
    """The output in pieces; the line formats give each puzzle as soon as it comes."""
    if form in PRINTED:
        yield printed(list(entries), form, style)
        return
    for number, entry in enumerate(entries):
        if number and form in ONE_TO_A_FILE:
            raise InputError(f"a {form} file holds one puzzle, and there are several")
        gap = "\n" if number and form == "txt" else ""
        yield (gap + as_text(entry, form, style)).encode()


def as_text(entry: Entry, form: str, style: Style) -> str:
    puzzle = entry.puzzle
    if form == "txt":
        return f"{puzzle}\n"
    if form == "json":
        return json.dumps(as_fields(entry)) + "\n"
    if form == "tatham":
        from .formats.tatham import game_id

        return game_id(puzzle) + "\n"
    if form.startswith("fpuzzles"):
        from .formats.fpuzzles import writing

        entry = replace(entry, title=style.title or entry.title)
        return (writing.as_link if form == "fpuzzles" else writing.as_json)(entry) + "\n"
    if form in ("puzzlink", "pzpr"):
        from .formats.puzzlink import as_link, as_pzpr

        return as_pzpr(puzzle) if form == "pzpr" else as_link(puzzle) + "\n"
    model = puzzle.family.model(puzzle, Run(style.timeout).check)
    legend = [] if isinstance(puzzle, Bare) else puzzle.family.answer.legend(puzzle)
    return writer_of(form).whole(model, legend, style.encoding, style.lower).text()


def title_of(entries: Sequence[Entry], style: Style) -> str:
    kinds = dict.fromkeys(entry.puzzle.family.title for entry in entries)
    return style.title or (", ".join(kinds) if len(kinds) <= MOST_IN_A_TITLE else "Puzzles")


def captioned(entries: Sequence[Entry], style: Style) -> Sequence[Entry]:
    return entries if style.captions else list(map(without_seed, entries))


def printed(entries: Sequence[Entry], form: str, style: Style) -> bytes:
    """Each printed form but the page that plays, which is made in `play`."""
    title, entries = title_of(entries, style), captioned(entries, style)
    if form == "pdf":
        from .printing.booklet import Booklet
        from .printing.pdf import as_pdf

        return as_pdf(Booklet(entries, title, style).pages(), visible(title))
    from .drawing.svg import as_svg
    from .printing.layout import sheet
    from .printing.png import as_png

    return (as_svg if form == "svg" else as_png)(sheet(entries, title, bool(style.answers)))


def require_printable(puzzle: Problem) -> None:
    if not isinstance(puzzle, GridPuzzle):
        raise InputError(f"a {family_of(puzzle).title.lower()} has no board to draw")


def require_fit(entries: Sequence[Entry], form: str) -> None:
    """Refuse what cannot be printed, before any time goes on solving it or laying it out."""
    for entry in entries:
        require_printable(entry.puzzle)
    if form == "png":
        from .printing.layout import SHEET_CELL
        from .printing.png import scale_for

        scale_for(SHEET_CELL**2 * sum(each.puzzle.width * each.puzzle.height for each in entries))


def print_warnings(entries: Sequence[Entry], form: str, style: Style) -> Iterator[str]:
    from .printing.cards import example_of
    from .printing.fonts import font_for
    from .printing.layout import LEGIBLE_CELL, Panel, families_of

    for family in families_of(entries) if form == "pdf" else ():
        if family.is_outside and family.example and not example_of(family):
            yield f"the example of {family.name} has no solution, so it is left out"
    texts = visible(
        "".join(
            [style.title or "", *(entry.title + entry.author + entry.seed for entry in entries)]
        )
    )
    missing = [mark for mark in dict.fromkeys(texts) if not font_for(mark)]
    if missing and form in ("pdf", "png"):
        yield f"no font here has {''.join(missing[:10])}, so codes are drawn; install a Noto font"
    paper = PAPERS[style.paper]
    cells = (Panel(entry, False).cell_in(paper.room, paper.foot) for entry in entries)
    if form == "pdf" and min(cells) < LEGIBLE_CELL:
        yield "the cells are too small to solve on one sheet; enlarge the page when printing"
