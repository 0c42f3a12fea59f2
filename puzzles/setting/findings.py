"""A survey in words, and on its board."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...solvers.states import Status
from ..answers.digits import Digits
from ..basics.plain_text import listed, plural
from ..board.board import GridPuzzle
from ..board.glyphs import Figure, Glyph
from ..board.places import Cell, Place, named
from ..drawing.text import in_text
from .census import MOST_LISTED
from .surveying import Survey

SHADED = Figure("shade", "#")


def place_name(puzzle: object, place: Place) -> str:
    """A listed clue's place is all its cells."""
    if not isinstance(puzzle, GridPuzzle):
        return named([place])
    if isinstance(place[0], tuple):
        return "-".join(dict.fromkeys(place_name(puzzle, at) for at in (place[0], place[-1])))
    r, c = place
    if r in (-1, puzzle.height):
        return f"{'' if r < 0 else 'the foot of '}column {c + 1}"
    if c in (-1, puzzle.width):
        return f"{'' if c < 0 else 'the right of '}row {r + 1}"
    return named([place])


def some_places(found: Survey, places: Sequence[Place], most: int) -> str:
    more = [plural(len(places) - most, "other")] if places[most:] else []
    return listed([*(place_name(found.puzzle, place) for place in places[:most]), *more])


def verdict(found: Survey) -> str:
    if found.status == Status.UNSOLVABLE:
        return f"No answer: {found.reason}." if found.reason else "No answer."
    if found.status == Status.UNIQUE:
        return "One answer" + (f", {found.difficulty}." if found.difficulty else ".")
    if found.status == Status.UNKNOWN:
        return "At least one answer." if found.answers else "No answer is known yet."
    if found.count:
        return f"{found.count} answers."
    return (
        f"Over {MOST_LISTED} answers." if len(found.answers) > MOST_LISTED else "Several answers."
    )


def sentences(found: Survey, most: int) -> Iterator[str]:
    """What follows the verdict, with so many places in each at most."""
    if places := found.ambiguous:
        yield f"They differ at {plural(len(places), 'place')}: {some_places(found, places, most)}."
    if found.spare:
        yield f"Could each go: {some_places(found, found.spare, 4 * most)}."
    elif found.loose and found.answers and not found.unsettled:
        yield "No clue could go."
    if additions := found.additions[:most]:
        each = (
            f"{a.clue} at {place_name(found.puzzle, a.place)}, {a.difficulty}" for a in additions
        )
        yield f"Would each make it unique: {'; '.join(each)}."
    elif found.status == Status.MULTIPLE and found.count and not found.unsettled:
        yield "No single clue would make it unique; try `mend`."


def choices(found: Survey) -> dict[Cell, list[str]]:
    """The candidates of each cell that has several, as they are shown."""
    answer, rows = found.family.answer, found.candidates or []
    texts = {(r, c): some for r, row in enumerate(rows) for c, some in enumerate(row) if some[1:]}
    blank = 0 if isinstance(answer, Digits) and answer.blanks else None
    return {
        cell: ["x" if n in (blank, ".") else str(n) for n in some] for cell, some in texts.items()
    }


def shared_glyphs(found: Survey) -> list[Glyph]:
    answer = found.family.answer
    if found.status == Status.UNIQUE:
        return list(answer.drawn(found.puzzle, next(iter(found.answers))))
    true = sorted(literal for literal in found.shared if literal > 0)
    return list(answer.glyphs(found.puzzle, true)) if true else []


def beside_clues(glyph: Glyph) -> Glyph:
    """Text would let a digit or a shade hide the clue in its cell."""
    if glyph.figure == Figure.DIGIT:
        return Glyph(Figure.NUMBER, glyph.at, f"[{glyph.text}]")
    return glyph._replace(figure=SHADED) if glyph.figure == Figure.SHADE else glyph


def board_lines(found: Survey) -> list[str]:
    """The board with what all answers share, and candidates or a star wherever they differ."""
    if not isinstance(found.puzzle, GridPuzzle):
        return []
    drawing, glyphs = found.family.drawing(found.puzzle), shared_glyphs(found)
    glyphs = list(map(beside_clues, glyphs))
    for cell, some in (several := choices(found)).items():
        joint = "," if any(text[1:] for text in some) else ""
        glyphs.append(Glyph(Figure.NUMBER, cell, f"[{joint.join(some)}]"))
    clash = found.diagnosis.places if found.diagnosis else ()
    starred = frozenset(clash or (() if several else found.ambiguous))
    lines = in_text(replace(drawing, glyphs=[*drawing.glyphs, *glyphs]), starred)
    key = "* marks what clashes" if clash else "* marks where answers differ; the rest is in all"
    return [
        *lines,
        *([key] if starred else ["[ ] holds a cell's candidates"] if "[" in "".join(lines) else []),
    ]
