"""One puzzle as something to mark: its sites, and where each is found."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import starmap
from typing import cast

from ...puzzles.answers.inputs import MarkSite, State, Tool
from ...puzzles.board.board import Board
from ...puzzles.board.glyphs import Figure, Ruling
from ...puzzles.board.places import Cell, Place
from ...solvers.interface import Backend
from ...solvers.jobs import first_solution
from ...solvers.problem import Solution
from ...solvers.run import Run
from ..judging.referee import Referee
from .actions import DIRECTIONS, THINKING_SECONDS

# The new mark of each site that changes. Sites count from 0.
Change = dict[int, str]


class Pad:
    def __init__(self, puzzle: Board, solver: Backend) -> None:
        self.puzzle, self.solver, self.family = puzzle, solver, puzzle.family
        self.referee, self.has_rooms = Referee(puzzle), bool(puzzle.room_of)
        self.drawing, self.inputs = self.referee.drawing, self.referee.inputs
        self.sites = self.inputs.sites
        self.states: list[dict[str, State]] = [
            {state.mark: state for state in pen.states} for pen in self.inputs.pens
        ]
        self.pens = {pen.tool: pen for pen in self.inputs.pens}
        # Where lines run along the cells' sides, the selection is a corner.
        self.on_corners = Tool.LINE in self.pens and self.drawing.ruling == Ruling.CORNERS
        self.extent: Cell = puzzle.height + self.on_corners, puzzle.width + self.on_corners

    @cached_property
    def in_cell(self) -> dict[Place, int]:
        return {site.at: at for at, site in enumerate(self.sites) if not site.ends}

    @cached_property
    def on_edge(self) -> dict[Place, int]:
        """A bridge is found at every half step between its islands."""
        return {place: at for at, site in enumerate(self.sites) for place in between(site)}

    @cached_property
    def of_variable(self) -> dict[int, int]:
        pens = self.inputs.pens
        return {
            site.before + n + 1: at
            for at, site in enumerate(self.sites)
            for n in range(pens[site.pen].size)
        }

    @property
    def is_shaded_in_full(self) -> bool:
        pen = self.pens.get(Tool.SHADE)
        return self.inputs.in_full and pen is not None and pen.states[0].figure == Figure.SHADE

    @property
    def first_cursor(self) -> Cell:
        """The top left corner, unless that is a black cell or water."""
        blocked = self.drawing.blocked
        if self.is_shaded_in_full or not ((0, 0) in blocked or self.drawing.ruling == Ruling.NONE):
            return 0, 0
        places = (place for at in range(len(self.sites)) for place in self.places(at))
        return min((self.cursor_at(p) for p in places if p not in blocked), default=(0, 0))

    def state(self, at: int, mark: str) -> State | None:
        """None for a site that is unmarked, or has only pencil marks."""
        return self.states[self.sites[at].pen].get(mark)

    def shown(self, marks: Iterable[str]) -> tuple[str, ...]:
        """What stands in a cell for each of these numbers, which may be a symbol."""
        return tuple(self.states[0][mark].text for mark in marks)

    def point(self, cursor: Cell) -> Place:
        return (cursor[0] - 0.5, cursor[1] - 0.5) if self.on_corners else cursor

    def cursor_at(self, place: Place) -> Cell:
        shift = 0.5 if self.on_corners else 0
        return int(place[0] + shift), int(place[1] + shift)

    def link_from(self, cursor: Cell, way: str) -> int | None:
        (r, c), (down, across) = self.point(cursor), DIRECTIONS[way]
        return self.on_edge.get((r + down / 2, c + across / 2))

    def places(self, at: int) -> tuple[Place, ...]:
        return self.sites[at].ends or (self.sites[at].at,)

    def saying(self, literals: Iterable[int]) -> Change:
        """The marks that say these literals, as far as marks can."""
        known, change = set(literals), {}
        for at in {self.of_variable.get(abs(literal), -1) for literal in known} - {-1}:
            site = self.sites[at]
            states = self.inputs.pens[site.pen].states
            fitting = [s for s in states if known.issuperset(self.inputs.literals(site, s))]
            # Many large sizes share one variable, which tells none of them.
            if fitting and len({state.literals for state in fitting}) == len(fitting):
                change[at] = fitting[-1].mark
        return change

    @cached_property
    def solution(self) -> Solution:
        return first_solution(self.puzzle, self.solver, Run(THINKING_SECONDS)) or ()

    def answer(self) -> Change:
        if self.inputs.sizes:
            # Large sizes share a variable.
            rows = cast(Sequence[Sequence[int]], self.solution)
            return {at: str(rows[r][c]) for (r, c), at in self.in_cell.items()}
        true = self.family.variables_in(self.puzzle, self.solution)
        return self.saying(v if v in true else -v for v in self.of_variable)

    @cached_property
    def par(self) -> int:
        """The marks that a clean game pays for."""
        if self.inputs.in_full:
            return sum(not site.given for site in self.sites)
        own = ((at, mark) for at, mark in self.answer().items() if not self.sites[at].given)
        return sum(starmap(self.placed, own))

    def placed(self, at: int, mark: str) -> int:
        """How much a mark puts on the board: two for a double bridge, and none for a note."""
        state = self.state(at, mark)
        return sum(v > 0 for v in state.literals) if state and mark != self.inputs.blank else 0


def between(site: MarkSite) -> Iterator[Place]:
    if site.ends:
        (r, c), (y, x) = site.ends
        steps = int(2 * max(abs(y - r), abs(x - c)))
        yield from ((r + (y - r) * n / steps, c + (x - c) * n / steps) for n in range(1, steps))
