"""A marked board in words: for plain play, and for the lines beside the board."""

from collections.abc import Iterator, Sequence
from itertools import groupby, starmap

from ...puzzles.answers.inputs import OFF, UNMARKED, Tool
from ...puzzles.basics.plain_text import listed
from ...puzzles.board.floods import NO_ROOM
from ...puzzles.board.glyphs import Figure, Role
from ...puzzles.board.layers import rc
from ...puzzles.board.places import Cell, Place, cell_name, is_cell, short_name
from .actions import DIRECTIONS
from .edits import clue_for
from .marks import Marks, pencilled
from .pad import Pad

# It opens the part of a status that is only a reminder.
STILL = " Still wanted: "


def status(marks: Marks, point: Place) -> str:
    pad, family = marks.pad, marks.pad.family
    if marks.wins:
        only_clues = list(family.sentences) == ["clue"] and pad.is_shaded_in_full
        return "Complete: every clue is exact." if only_clues else "Complete: every rule is kept."

    def distance(places: Sequence[Place]) -> float:
        return min((abs(r - point[0]) + abs(c - point[1]) for r, c in places), default=999)

    if faults := sorted(marks.faults, key=lambda fault: distance(fault.places)):
        more = f"; and {len(faults) - 2} more" if faults[2:] else ""
        return f"Contradiction: {'; '.join(dict.fromkeys(text for text, _ in faults[:2]))}{more}."
    if pad.inputs.in_full:
        still = f"{STILL}the numbers {unused(marks)}." if pad.referee.is_sequence else ""
        return f"No contradiction; {marks.unmarked} unmarked.{still}"
    placed = sum(starmap(pad.placed, marks.made().items()))
    text = f"No contradiction; {placed} placed."
    if marks.unmet and placed:
        unmet = min(marks.unmet, key=lambda tag: distance(tag.places))
        text += f"{STILL}that {family.words(pad.puzzle, unmet)}."
    return text


def unused(marks: Marks) -> str:
    """As in 1-3, 5 and 9-12."""
    used, runs = set(marks.at), []
    for is_used, numbers in groupby(marks.pad.states[0], used.__contains__):
        first, *rest = numbers
        runs += [f"{first}-{rest[-1]}" if rest else first] if not is_used else []
    return listed(runs)


# Clues


def clues_at(pad: Pad, place: Place) -> str:
    glyphs = (glyph for glyph in pad.drawing.at.get(place, ()) if glyph.figure != Figure.HOLE)
    stood_for = (glyph for glyph in pad.drawing.stood_for.get(place, ()) if not glyph.to)
    words = [glyph.words for glyph in glyphs if glyph.words]
    return ", ".join(filter(None, [" ".join(words), *(glyph.words for glyph in stood_for)]))


def room_words(pad: Pad, cell: Cell) -> str:
    if not pad.has_rooms:
        return ""
    room = pad.puzzle.room_of[cell[0] * pad.puzzle.width + cell[1]]
    has_sums = Role.CORNER in pad.drawing.roles and Tool.NUMBER in pad.pens
    noun = "cage" if has_sums or Role.CAGE in pad.drawing.roles else "room"
    return "hole" if room == NO_ROOM else f"{noun} {room + 1}"


def margins(pad: Pad) -> Iterator[tuple[str, list[Place]]]:
    rows, columns = range(pad.puzzle.height), range(pad.puzzle.width)
    sides = {
        "Column clues": [(-1, c) for c in columns],
        "Row clues": [(r, -1) for r in rows],
        "Column clues below": [(len(rows), c) for c in columns],
        "Row clues on the right": [(r, len(columns)) for r in rows],
    }
    return (side for side, depth in zip(sides.items(), pad.drawing.margins, strict=True) if depth)


def margin_words(marks: Marks, cell: Cell) -> Iterator[str]:
    pad, (r, c) = marks.pad, cell
    sides = {
        (r, -1): "its row has",
        (-1, c): "its column has",
        (r, pad.puzzle.width): "from the right",
        (pad.puzzle.height, c): "from below",
    }
    for place, opening in sides.items():
        if text := pad.drawing.labels.get(place):
            if (number := pad.referee.clue_counts.get(place)) is None:
                yield f"{opening} the clue {text}"
            else:
                yield f"{opening} {marks.inspection.tally(number)[0]} of {text}"


# Marks


def mark_words(marks: Marks, cell: Cell) -> str:
    pad = marks.pad
    if (at := pad.in_cell.get(cell)) is None or (pad.sites[at].given and not pad.is_shaded_in_full):
        return ""
    if notes := pencilled(marks.at[at]):
        return f"pencilled {' '.join(pad.shown(notes))}"
    state = pad.state(at, marks.at[at])
    return state.name if state else ""


def link_words(marks: Marks, cursor: Cell) -> str:
    pad, ways = marks.pad, dict[str, list[str]]()
    for way in DIRECTIONS if pad.on_edge else ():
        if (at := pad.link_from(cursor, way)) is not None and not pad.sites[at].given:
            state, is_end = pad.state(at, marks.at[at]), pad.point(cursor) in pad.sites[at].ends
            if state and is_end and not (state.mark == OFF and marks.wins):
                ways.setdefault(state.name, []).append(way)
    return " and ".join(f"{name} {listed(some)}" for name, some in ways.items())


def cell_clue(marks: Marks, cell: Cell) -> str:
    pad, text = marks.pad, clues_at(marks.pad, cell)
    if (number := clue_for(pad, cell)) is not None:
        have, low = marks.inspection.tally(number)[0], pad.referee.model.lows[number]
        return f"clue {low}, {have} {'black ' if pad.is_shaded_in_full else ''}so far"
    if text[:1].isdigit() and text == pad.drawing.labels.get(cell):
        return f"{'given' if Tool.NUMBER in pad.pens else 'number'} {text}"
    has_numbers = pad.is_shaded_in_full and bool(pad.family.layout.grids)
    return text or ("no clue" if has_numbers else "")


def spans_over(pad: Pad, cell: Cell) -> str:
    spans = (glyph for glyph in pad.drawing.stood_for.get(cell, ()) if glyph.to)
    return ", ".join(dict.fromkeys(glyph.figure.word for glyph in spans))


def describe(marks: Marks, cell: Cell, is_selected: bool) -> str:
    pad, mark = marks.pad, mark_words(marks, cell)
    if pad.on_corners:
        clue = cell_clue(marks, cell)
        words = [
            "corner",
            link_words(marks, cell),
            clue and f"the cell below to the right has {clue}",
        ]
    else:
        is_open = cell in pad.in_cell and marks.at[pad.in_cell[cell]] == UNMARKED
        words = [
            room_words(pad, cell),
            cell_clue(marks, cell),
            spans_over(pad, cell),
            mark or ("unmarked" if is_open else ""),
        ]
        words.append(link_words(marks, cell))
    words += ["selected" if is_selected else "not selected", *margin_words(marks, cell)]
    return f"{cell_name(cell).capitalize()}: {', '.join(filter(None, words))}."


def cell_words(marks: Marks, cell: Cell) -> str:
    pad = marks.pad
    room, clue, mark = room_words(pad, cell), clues_at(pad, cell), mark_words(marks, cell)
    links = "" if pad.on_corners else link_words(marks, cell)
    is_blank = not (room or clue) and (pad.is_shaded_in_full or not (mark or links))
    return " ".join(filter(None, [room, clue, "blank" if is_blank else "", mark, links]))


def in_words(marks: Marks) -> Iterator[str]:
    pad, drawing = marks.pad, marks.pad.drawing
    if drawing.captions:
        yield f"Above the board: {drawing.caption_words}."
    if outside := [
        g for g in drawing.glyphs if g.figure.stand_in and is_cell(g.at) and not drawing.has(g.at)
    ]:
        yield f"Outside: {'; '.join(f'{g.words} at {rc(g.at)}' for g in outside)}."
    for name, places in margins(pad):
        yield f"{name}: {', '.join(drawing.labels.get(place, 'none') for place in places)}."
    # Rooms are named cell by cell, but boxes are only walls.
    if Role.CAGE in drawing.roles or not pad.has_rooms:
        rows, columns = (sorted({w[n] for w in drawing.walls if w[n] % 1}) for n in (0, 1))
        after = [f"row {int(r) + 1}" for r in rows] + [f"column {int(c) + 1}" for c in columns]
        yield from [f"There are walls after {listed(after)}."] if after else []
    for r in range(drawing.height):
        yield f"Row {r + 1}: {', '.join(cell_words(marks, (r, c)) for c in range(drawing.width))}."
    between = (place for place in sorted(drawing.at) if not is_cell(place))
    if clues := [f"{text} at {short_name(p)}" for p in between if (text := clues_at(pad, p))]:
        yield f"Between cells: {'; '.join(clues)}."
    if spans := [glyph.words for glyph in drawing.glyphs if glyph.to]:
        yield f"Over several cells: {'; '.join(spans)}."
    corners = (divmod(n, pad.extent[1]) for n in range(pad.extent[0] * pad.extent[1]))
    for r, row in groupby(corners if pad.on_corners else (), lambda corner: corner[0]):
        if said := [
            f"column {c + 1} {text}" for _, c in row if (text := link_words(marks, (r, c)))
        ]:
            yield f"Corners of row {r + 1}: {'; '.join(said)}."
