"""What a player can mark, as plain data that every game is built on.

A board has sites: cells, edges or spans. Each is marked with a pen, which many sites share, and is
either unmarked or in one of the pen's states. A state says some literals of the rule model, and
shows one glyph. All of it goes to JSON as it is, as nested lists.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ...solvers.model.model import Model
from ...solvers.states import Word
from ..board.board import Puzzle
from ..board.glyphs import Figure, Glyph, Role
from ..board.places import Place

# The marks of the states that are not numbers. Saved games hold them.
UNMARKED, ON, OFF, TWICE = "?", "#", ".", "="


class Tool(Word):
    """How the hand makes a mark."""

    # A cell is shaded or has a thing placed in it; or has a number typed.
    SHADE = "shade"
    NUMBER = "number"
    # A stroke from one of a site's ends to the other; or along the edge that parts the two.
    LINE = "line"
    WALL = "wall"


class State(NamedTuple):
    # ON, TWICE, OFF, or a number as text.
    mark: str
    name: str
    # They count from 1 within a site. One that is left out stays open: a single bridge may yet be
    # doubled. A number rules out the others of its cell without saying so.
    literals: tuple[int, ...]
    figure: Figure
    text: str = ""
    # A character that puts it, besides its number.
    key: str = ""


class Pen(NamedTuple):
    tool: Tool
    # How many variables each of its sites has.
    size: int
    # In the order in which clicks go through them. Any OFF state, "not here", is last.
    states: tuple[State, ...]


class MarkSite(NamedTuple):
    # Its place in `Inputs.pens`. Its variables are the next after `before`.
    pen: int
    before: int
    # A cell, or the middle of an edge or a span. Spans that cross may have the same middle.
    at: Place
    # The two points that a line joins, or the two cells that a wall parts.
    ends: tuple[Place, ...] = ()
    # The mark that it has from the start and keeps, if any: a given, or a cell that a clue takes.
    given: str = ""


class Inputs(NamedTuple):
    pens: tuple[Pen, ...]
    # In the order of their variables.
    sites: tuple[MarkSite, ...]
    # Whether a win needs a mark at every site. If not, whatever is open counts as false, and the
    # game is won as soon as every rule is kept.
    in_full: bool = False
    # Whether a number is the size of its group, so that walls show between unlike numbers. Large
    # sizes then share a variable, and the model's last variables belong to no site.
    sizes: bool = False
    # The mark of a cell that is left empty, if a cell may be. An unmarked one then counts as that.
    blank: str = ""
    # Where numbers or symbols are tapped in: for each site, the marks that taps go through.
    cycles: tuple[tuple[str, ...], ...] = ()

    def literals(self, site: MarkSite, state: State) -> list[int]:
        return [n + site.before if n > 0 else n - site.before for n in state.literals]

    def glyph(self, site: MarkSite, state: State) -> Glyph:
        if state.figure.role == Role.LINK:
            return Glyph(state.figure, site.ends[0], "", site.ends[1])
        return Glyph(state.figure, site.at, state.text if state.figure == Figure.DIGIT else "")


def two_way_pen(tool: Tool, figure: Figure, names: tuple[str, str]) -> Pen:
    blank = Figure.BLANK if tool == Tool.SHADE else Figure.CROSS
    return Pen(tool, 1, (State(ON, names[0], (1,), figure), State(OFF, names[1], (-1,), blank)))


def evident_literals(puzzle: Puzzle) -> Iterator[int]:
    """What is plain from the board, such as that a clue's own cell is not shaded."""
    answer = puzzle.family.answer
    model = Model(answer.size(puzzle), checked=False)
    for rule in (*answer.rules, *puzzle.family.bound_rules):
        if rule.is_evident:
            rule.encode(puzzle, model, answer.variables(puzzle))
    for literals, low, high in model.counts():
        if high == 0 or low == len(literals):
            yield from (v if high else -v for v in literals)
