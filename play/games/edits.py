"""The change that each action makes to some marks. Each raises Refused if it makes none."""

from collections.abc import Callable
from itertools import product

from ...puzzles.answers.inputs import OFF, ON, UNMARKED, Tool
from ...puzzles.basics.plain_text import listed
from ...puzzles.board.places import Cell
from .actions import DIRECTIONS, Action, Refused
from .marks import Marks, in_pencil, pencilled
from .pad import Change, Pad

MOST_PENCILLED = 25


def cell_site(pad: Pad, cell: Cell, tool: Tool, name: str) -> int:
    if tool not in pad.pens:
        raise Refused(f"There is no {name} in {pad.family.title}.")
    if cell in pad.drawing.blocked or cell not in pad.in_cell:
        raise Refused("That cell is no part of the puzzle.")
    if pad.sites[pad.in_cell[cell]].given:
        raise Refused("That cell holds a clue, and stays as it is.")
    return pad.in_cell[cell]


def number_in(pad: Pad, text: str) -> str:
    """The mark of a number; or of a symbol, which goes by its number too."""
    states = pad.states[0].values()
    for state in states:
        if text.lower() in (state.name.lower(), state.text.lower(), state.key.lower() or None):
            return state.mark
    if text in pad.states[0]:
        return text
    names = [state.name for state in states]
    if all(map(str.isdigit, names)):
        raise Refused(f"Refused: the numbers here are from {names[0]} to {names[-1]}.")
    names = [
        state.name if state.name == state.key else f"{state.key or state.mark} ({state.name})"
        for state in states
    ]
    raise Refused(f"Refused: a cell here takes {listed(names, 'or')}.")


def shade(marks: Marks, cell: Cell, source: Cell, action: Action) -> Change:
    at, mark = (
        cell_site(marks.pad, cell, Tool.SHADE, action.name),
        [OFF, ON][action.name == "black"],
    )
    return {at: UNMARKED if marks.at[at] == mark else mark}


def put(marks: Marks, cell: Cell, source: Cell, action: Action) -> Change:
    at = cell_site(marks.pad, cell, Tool.NUMBER, action.name)
    clears = action.detail == "0" and "0" not in marks.pad.states[0]
    return {at: UNMARKED if clears else number_in(marks.pad, action.detail)}


def all_candidates(marks: Marks, cell: Cell, source: Cell, action: Action) -> Change:
    pad = marks.pad
    if Tool.NUMBER not in pad.pens:
        raise Refused(f"There are no candidates in {pad.family.title}.")
    every = list(pad.states[0])[: pad.inputs.pens[0].size - pad.inputs.sizes]
    if len(every) > MOST_PENCILLED:
        raise Refused("There are too many numbers to pencil in. f does one cell.")
    notes = {at: pencilled(mark) or every for at, mark in enumerate(marks.at) if UNMARKED in mark}
    return {at: in_pencil({n for n in some if fits(marks, at, n)}) for at, some in notes.items()}


def fits(marks: Marks, at: int, number: str) -> bool:
    return marks.changed({at: number}).broken <= marks.broken


def tidied(marks: Marks, change: Change) -> Change:
    """With the notes that a number which is put rules out, if they are of that number."""
    after, numbers = marks.changed(change), set(change.values())
    for at, mark in enumerate(after.at):
        notes = set(pencilled(mark))
        if gone := {n for n in notes & numbers if not fits(after, at, n) and fits(marks, at, n)}:
            change = change | {at: in_pencil(notes - gone)}
    return change


def turn(marks: Marks, cell: Cell, source: Cell, action: Action) -> Change:
    """A tap goes on to the next mark. The other button blanks the cell, or else goes back."""
    at, inputs = cell_site(marks.pad, cell, Tool.NUMBER, action.name), marks.pad.inputs
    if not inputs.cycles:
        raise Refused(f"There is no {action.name} in {marks.pad.family.title}.")
    cycle = list(inputs.cycles[at])
    if action.detail:
        cycle = [inputs.blank] if inputs.blank else cycle[::-1]
    after = cycle.index(marks.at[at]) + 1 if marks.at[at] in cycle else 0
    return {at: [*cycle, UNMARKED][after]}


def note(marks: Marks, cell: Cell, source: Cell, action: Action) -> Change:
    at = cell_site(marks.pad, cell, Tool.NUMBER, action.name)
    if not marks.at[at].startswith(UNMARKED):
        raise Refused("That cell has its number. Clear it first.")
    numbers = {number_in(marks.pad, text) for text in action.detail.split()}
    return {at: in_pencil(numbers.symmetric_difference(pencilled(marks.at[at])))}


def clear(marks: Marks, cell: Cell, source: Cell, action: Action) -> Change:
    pad = marks.pad
    sites = [pad.in_cell.get(cell), *(pad.link_from(cell, way) for way in DIRECTIONS)]
    return {at: UNMARKED for at in sites if at is not None}


def following(marks: Marks, at: int, crossing: bool) -> str:
    """The mark after a click: a line, then any double line, then none; or a cross, then none."""
    if crossing:
        return UNMARKED if marks.at[at] == OFF else OFF
    cycle = [mark for mark in marks.pad.states[marks.pad.sites[at].pen] if mark != OFF]
    return [*cycle, UNMARKED][cycle.index(marks.at[at]) + 1] if marks.at[at] in cycle else cycle[0]


def link(marks: Marks, cell: Cell, source: Cell, action: Action) -> Change:
    pad = marks.pad
    if not (pen := pad.pens.get(Tool.LINE, pad.pens.get(Tool.WALL))):
        raise Refused(f"There are no lines or walls in {pad.family.title}.")
    noun = "wall" if pen.tool == Tool.WALL else pad.family.answer.unit.replace("edge", "line")
    if action.detail not in DIRECTIONS:
        raise Refused(f"Say which way, as in: {noun} right.")
    if (at := pad.link_from(cell, action.detail)) is None or pad.sites[at].given:
        raise Refused(f"Refused: no {noun} can go there.")
    return {at: following(marks, at, action.name == "cross")}


def stroke(marks: Marks, cell: Cell, source: Cell, action: Action) -> Change:
    sites = marks.pad.on_edge
    return {sites[place]: action.detail for place in action.places if place in sites}


def box(marks: Marks, cell: Cell, source: Cell, action: Action) -> Change:
    """Walls round a rectangle, and none inside it."""
    if Tool.WALL not in marks.pad.pens:
        raise Refused(f"There is no box in {marks.pad.family.title}.")
    cells, change = set(rectangle(cell, action.places[0])), {}
    for each, way in product(cells, DIRECTIONS):
        if (at := marks.pad.link_from(each, way)) is not None:
            if not cells.issuperset(marks.pad.sites[at].ends):
                change[at] = ON
            elif marks.at[at] == ON:
                change[at] = UNMARKED
    return change


def rectangle(one: Cell, other: Cell) -> list[Cell]:
    rows, columns = (range(min(pair), max(pair) + 1) for pair in zip(one, other, strict=True))
    return list(product(rows, columns))


def drag(marks: Marks, cell: Cell, source: Cell, action: Action) -> Change:
    """The mark of the cell that was left goes on to this one. A sequence counts on."""
    pad = marks.pad
    if (first := pad.in_cell.get(source)) is None:
        return {}
    if Tool.NUMBER in pad.pens:
        at, mark = pad.in_cell.get(cell), marks.at[first]
        if at is None or not (
            pad.referee.is_sequence and mark.isdigit() and UNMARKED in marks.at[at]
        ):
            return {}
        near = (str(int(mark) + by) for by in (-1, 1))
        free = [number for number in near if number in pad.states[0] and number not in marks.at]
        return {at: free[-1]} if free else {}
    run = rectangle(source, cell) if source[0] == cell[0] or source[1] == cell[1] else [cell]
    return {pad.in_cell[each]: action.detail or marks.at[first] for each in run}


def fill(marks: Marks, cell: Cell, source: Cell, action: Action) -> Change:
    pad = marks.pad
    if Tool.NUMBER in pad.pens:
        return candidates(marks, cell_site(pad, cell, Tool.NUMBER, action.name))
    if list(pad.pens) != [Tool.SHADE]:
        raise Refused("Ask for a hint first. Fill then marks what it settles.")
    referee, own = pad.referee, clue_for(pad, cell)
    if pad.inputs.in_full and referee.model.pieces and not marks.objection:
        return {at: OFF for at, mark in enumerate(marks.at) if mark == UNMARKED}
    mentions = referee.mentions[pad.sites[pad.in_cell[cell]].before + 1]
    numbers = [
        n for n in (own, *mentions) if n is not None and (n == own or not referee.is_clue(n))
    ]
    forced = (marks.inspection.forced(n, marks.inspection.value) for n in numbers)
    plain = (some for some in forced if some and max(map(abs, some)) <= referee.model.shown)
    if change := pad.saying(literal for some in plain for literal in some):
        return change
    if own is None:
        no_rule = "No rule here decides another cell yet."
        raise Refused(no_rule if numbers else "There is no clue here to fill from.")
    if not marks.inspection.tally(own)[1]:
        raise Refused("This clue's block is already full.")
    raise Refused("This clue does not decide the rest of its block.")


def candidates(marks: Marks, at: int) -> Change:
    """Pencil marks for the numbers that would break no rule at once, and are not yet ruled out."""
    if not marks.at[at].startswith(UNMARKED):
        raise Refused("That cell has its number. Clear it first.")
    pad = marks.pad
    every = list(pad.states[0])[: pad.inputs.pens[0].size - pad.inputs.sizes]
    numbers = pencilled(marks.at[at]) or every
    numbers = [n for n in numbers if not (pad.referee.is_sequence and n in marks.at)]
    known = set(marks.faults)
    if not (fitting := {n for n in numbers if known.issuperset(marks.changed({at: n}).faults)}):
        raise Refused("Every number would break a rule here.")
    return {at: in_pencil(fitting)}


def clue_for(pad: Pad, cell: Cell) -> int | None:
    """The count of the clue in this cell, or else of that in its room."""
    cells = (cell, *pad.puzzle.room_at(cell)) if pad.has_rooms else (cell,)
    places = [each for each in cells if each in pad.drawing.labels]
    counts = pad.referee.clue_counts if places else {}
    return next((counts[place] for place in places if place in counts), None)


# Each is given the cell acted on, and the one that was selected before it.
EDITS: dict[str, Callable[[Marks, Cell, Cell, Action], Change]] = {
    "black": shade,
    "white": shade,
    "put": put,
    "turn": turn,
    "candidates": all_candidates,
    "note": note,
    "clear": clear,
    "link": link,
    "draw": link,
    "cross": link,
    "stroke": stroke,
    "box": box,
    "drag": drag,
    "fill": fill,
}
