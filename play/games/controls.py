"""The keys, commands and help of a marking game, put together from the tools that it uses."""

from ...puzzles.answers.inputs import Pen, State, Tool
from ...puzzles.board.glyphs import Figure
from .actions import DIRECTIONS, WASD, Action, Controls
from .pad import Pad

WAY_KEYS = WASD | {f"s-{way}": way for way in DIRECTIONS}
CROSS_KEYS = {key.upper(): way for key, way in WASD.items()} | {f"c-{w}": w for w in DIRECTIONS}
COMMAND_LETTERS = frozenset("fhlmnpqruvy")
SIGNS = (
    "[ ] or > is the selection, and ! a broken rule. A clue that is met fades. A hint shows what "
    "it settles with ?, and what it rests on with ( ) or *; f then marks it."
)


def controls_for(pad: Pad) -> Controls:
    parts = [TOOLS[pen.tool](pad, pen) for pen in pad.inputs.pens]
    common = {"u": "undo", "y": "redo", "f": "fill", "backspace": "clear", "delete": "clear"}
    keys = {key: Action(name) for key, name in common.items()}
    return Controls(
        keys | {key: action for part in parts for key, action in part.keys.items()},
        ("arrows move", *(each for part in parts for each in part.key_help), "u undo", "y redo"),
        ", ".join(["up, down, left, right, goto ROW COL", *(part.commands for part in parts)])
        + ", clear, fill, undo, redo",
        (*(text for part in parts for text in part.legend), SIGNS),
    )


def shading(pad: Pad, pen: Pen) -> Controls:
    on, off = (state.name for state in pen.states)
    keys = {" ": Action("black"), "enter": Action("white")}
    clicks = f"Left click is {on}, right click is {off}, and the same again clears a mark. "
    if pad.inputs.in_full and not pad.is_shaded_in_full:
        commands = f"black ROW COL (a {on}), white ROW COL (a {off})"
        return Controls(keys, (f"Space {on}", f"Enter {off}"), commands, (clicks.strip(),))
    if not pad.inputs.in_full:
        is_thing = pen.states[0].figure != Figure.SHADE
        thing = f" (a {on})" if is_thing else ""
        commands = f"black ROW COL{thing}, white ROW COL (a note)"
        legend = f"{clicks}A dot for {off} is only a note, and is free."
        return Controls(keys, (f"Space {on}", "Enter dot"), commands, (legend,))
    legend = (
        f"Mark every cell: black is shaded, and a dot is white. {clicks}A drag marks a run. "
        "f marks what the clue or the cell under the selection decides. With c, 2/3 is a clue "
        "that has 2 black cells and needs 3."
    )
    help = ("Space black", "Enter white", "f fill", "c counts")
    return Controls(keys, help, "black, white", (legend,))


def numbers(pad: Pad, pen: Pen) -> Controls:
    legend = (
        "Type a number, or click it in the row of numbers. Two digits in quick turn make one "
        "number. p, Enter or a right click takes up the pencil, for small notes that are free. "
        "f pencils in all that would break no rule in the cell, and F in every cell. From then on "
        "a number clears its notes; k turns that on or off. + stands for notes that do not fit, "
        "and the top line has all of the selected cell's."
    ) + (" Drag on from a number to count on." if pad.referee.is_sequence else "")
    commands = "candidates, tidy, put ROW COL NUMBER, note ROW COL NUMBER..."
    keys = {" ": Action("turn" if pad.inputs.cycles else "clear")}
    keys |= {"F": Action("candidates"), "k": Action("tidy")}
    help = ["digits put", "Space next" if pad.inputs.cycles else "Space clear", "p pencil"]
    if pad.inputs.cycles:
        other = "marks it blank" if pad.inputs.blank else "goes back"
        legend = (
            f"A click or Space goes through what a cell may hold, and a right click {other}. "
            "Or use the keys in the row of choices. p takes up the pencil, for notes that are free."
        )
    if pad.inputs.blank:
        legend += " A cell may be left empty: x for blank is only a note, and is free."
    if keyed := [state for state in pen.states if state.key]:
        keys |= {key: Action("put", None, state.mark) for state in keyed for key in keys_of(state)}
        names = (
            f"{s.key or s.mark} is {s.name}" for s in pen.states if s.name not in (s.key, s.mark)
        )
        commands += f" ({', '.join(names)})"
        help[0] = ",".join(keys_of(state)[1] for state in keyed) + " put"
        help[:1] = ["digits put", "x blank"] if help[0] == "x put" else help[:1]
    return Controls(keys, (*help, "f notes", "F all notes"), commands, (legend,))


def keys_of(state: State) -> tuple[str, str]:
    """A letter that is a command puts its symbol only as a capital."""
    capital, small = state.key.upper(), state.key.lower()
    return capital, capital if small in COMMAND_LETTERS else small


def by_way(name: str) -> dict[str, Action]:
    keys = {key: Action(name, None, way) for key, way in WAY_KEYS.items()}
    return keys | {key: Action("cross", None, way) for key, way in CROSS_KEYS.items()}


def lines(pad: Pad, pen: Pen) -> Controls:
    crosses = "Capitals, Ctrl with an arrow, or the right button rule one out, as ×, which is free."
    ways = "a way is up, down, left or right"
    if pen.size == 1 and pen.states[0].figure == Figure.LINE:
        legend = (
            "w, a, s and d, or Shift with an arrow, draw a line up, left, down or right; so does a "
            f"drag, or a click on an edge. Going over a line rubs it out. {crosses}"
        )
        start = "; rows and columns count corners" if pad.on_corners else ""
        commands = f"line ROW COL WAY, cross ROW COL WAY, draw WAY ({ways}{start})"
        return Controls(by_way("draw"), ("wasd draw", "WASD cross"), commands, (legend,))
    noun, is_double = pad.family.answer.unit, pen.size > 1
    legend = (
        f"w, a, s and d place a {noun} up, left, down or right from the selection; so does a drag, "
        f"or a click where it goes. {'Again doubles it, and again' if is_double else 'Again'} "
        f"takes it away. {crosses}"
    )
    verb = "line" if is_double else noun
    twice = "; twice for a double" if is_double else ""
    commands = f"{verb} ROW COL WAY, cross ROW COL WAY ({ways}{twice})"
    help = (f"wasd {noun}" + (",\xa0twice\xa0for\xa0two" if is_double else ""), "WASD rule out")
    return Controls(by_way("link"), help, commands, (legend,))


def walls(pad: Pad, pen: Pen) -> Controls:
    legend = (
        "w, a, s and d put a wall above, left of, below or right of the selection; so does a click "
        "on an edge, or a drag along the edges. Space at one corner and again at the other draws a "
        "box; so does a drag across cells. Capitals or the right button rule a wall out, as ×, "
        "which is free. A region that is done takes a tint."
    )
    commands = (
        "wall ROW COL WAY, cross ROW COL WAY (a way is up, down, left or right), "
        "box ROW COL ROW COL"
    )
    return Controls(by_way("link"), ("wasd wall", "WASD cross", "Space box"), commands, (legend,))


TOOLS = {Tool.SHADE: shading, Tool.NUMBER: numbers, Tool.LINE: lines, Tool.WALL: walls}
