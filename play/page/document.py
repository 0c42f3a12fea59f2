"""Puzzles as one web page that plays them. Its script knows no genre, and is given only data."""

import json
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

from ...puzzles.answers.moves import Moves
from ...puzzles.answers.routes import Routes
from ...puzzles.basics.plain_text import visible
from ...puzzles.board.entry import Entry
from ...puzzles.printing.captions import grade_words, makes_a_picture
from ...puzzles.printing.style import Style
from ...puzzles.writing import captioned, title_of
from ...solvers.errors import InputError
from .art import Data, board_art, example_art
from .games import marking_data, move_data, route_data

MOST_CELLS, HINT_SECONDS = 10_000, 60.0
# They are joined into one script, in which each may use those before it.
SCRIPTS = {
    ".": ("places", "progress", "board", "pointer"),
    "judging": ("constraints", "referee", "inspection", "groups", "hints"),
    "games": ("marking", "marks", "hands", "lines", "bridges", "routing", "planning", "moving"),
}


def as_html(entries: Sequence[Entry], style: Style) -> bytes:
    def source(name: str) -> str:
        return files(__package__).joinpath(name).read_text("utf-8")

    seconds = HINT_SECONDS if style.timeout is None else style.timeout
    families = dict.fromkeys(entry.puzzle.family for entry in entries)
    paths = [f"scripts/{folder}/{name}.js" for folder in SCRIPTS for name in SCRIPTS[folder]]
    script = "\n".join(['"use strict";', *map(source, paths), source("scripts/main.js")])
    page = Template(source("page.html")).substitute(
        title=escape(visible(title_of(entries, style))),
        puzzles=as_json([as_data(entry, seconds) for entry in captioned(entries, style)]),
        examples=as_json({family.name: example_art(family, seconds) for family in families}),
        style=source("page.css"),
        script=script,
        digest=b64encode(sha256(script.encode()).digest()).decode(),
    )
    return page.encode()


def as_json(data: object) -> str:
    """With no "<" in it, no text of a user's can end the element that holds it."""
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")


def as_data(entry: Entry, seconds: float) -> Data:
    puzzle, family = entry.puzzle, entry.puzzle.family
    if puzzle.width * puzzle.height > MOST_CELLS:
        raise InputError(
            f"{puzzle.width}x{puzzle.height} is over the limit of {MOST_CELLS:,} cells for a page"
        )
    drawing = family.drawing(puzzle)
    own = "" if makes_a_picture(entry) else entry.title
    facts = [own or family.title, f"{puzzle.width}×{puzzle.height}", grade_words(entry)]
    data = {
        # Browsers keep progress under this key, so it must never change.
        "key": sha256(str(puzzle).encode()).hexdigest()[:20],
        "kind": family.name,
        "name": visible(" · ".join(filter(None, facts))),
        "seed": visible(entry.seed),
        "rules": family.rule_card(puzzle),
        "width": puzzle.width,
        "height": puzzle.height,
        "rooms": list(getattr(puzzle, "room_of", ())),
        "art": board_art(drawing),
    }
    if isinstance(family.answer, Routes):
        return data | route_data(entry)
    if isinstance(family.answer, Moves):
        return data | move_data(entry, drawing)
    return data | marking_data(entry, drawing, seconds)
