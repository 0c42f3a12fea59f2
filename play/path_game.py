"""Grid Paint and Knight Hop as immutable states."""

from dataclasses import dataclass, replace

from ..puzzles.board import Cell
from ..puzzles.families.paths import MOVES, PathPuzzle, Route
from ..puzzles.families.paths.position import Position
from ..puzzles.families.paths.walkthrough import finish, last_hope, move_name, visible_loss
from ..puzzles.plain_text import cell_name, plural
from ..solvers.errors import OutOfBudget
from ..solvers.interface import Backend, Run
from .actions import HINT_COST, THINKING_SECONDS, Action, beside, on_board

# F and H are taken, by the forced step and the hint.
HOP_LABELS = "abcdegij"
POINTS_A_CELL, POINTS_FOR_A_WIN = 10, 100


@dataclass(frozen=True, eq=False)
class PathGame:
    position: Position
    solver: Backend
    hints: int = 0
    # After a loss: a complete route that follows the player's trail for as long as any does.
    shown_route: Route = ()
    message: str = ""

    @classmethod
    def begin(cls, puzzle: PathPuzzle, solver: Backend) -> "PathGame":
        return cls(Position.opening(puzzle), solver)

    @property
    def puzzle(self) -> PathPuzzle:
        return self.position.puzzle

    @property
    def cursor(self) -> Cell:
        return self.position.cursor

    @property
    def result(self) -> str:
        if not self.position.cells_left:
            return "won"
        return "unfinished" if self.position.legal_steps() else "lost"

    @property
    def score(self) -> int:
        earned = POINTS_A_CELL * len(self.position.route) + POINTS_FOR_A_WIN * (
            self.result == "won"
        )
        return max(0, earned - HINT_COST * self.hints)

    def labels(self) -> dict[Cell, str]:
        hops = self.position.legal_steps() if self.puzzle.kind == "knight" else ()
        return dict(zip(hops, HOP_LABELS, strict=False))

    def status(self) -> str:
        position = self.position
        painted = f"Painted {len(position.route)} of {len(self.puzzle.cells)}"
        if self.result != "unfinished":
            return f"{painted}. You {self.result}."
        text = f"{painted}; {plural(len(position.loose_ends()), 'loose end')}."
        reason = visible_loss(position)
        return f"{text} The board is lost: {reason}." if reason else text

    def describe(self, cell: Cell) -> str:
        position = self.position
        if cell not in self.puzzle.neighbours:
            state = "blocked"
        elif cell == self.cursor:
            state = f"cursor here, step {len(position.route)}"
        elif cell in position.route:
            state = f"painted, step {position.route.index(cell) + 1}"
        else:
            ways = f"{plural(len(position.ways_out(cell)), 'way')} out"
            legal = cell in position.legal_steps()
            state = f"legal step, {ways} from there" if legal else f"unpainted, {ways}"
        return f"{cell_name(cell).capitalize()}: {state}."

    def saying(self, message: str) -> "PathGame":
        return replace(self, message=message)

    def after(self, action: Action) -> "PathGame":
        if action.name == "restart":
            return self.begin(self.puzzle, self.solver).saying("Restarted.")
        if self.result != "unfinished":
            return self
        legal, route = self.position.legal_steps(), self.position.route
        moves = {move_name((0, 0), way): way for way in MOVES[self.puzzle.kind]}
        hops = {label: cell for cell, label in self.labels().items()}
        if action.name == "goto" and action.cell:
            return self.stepped(action.cell)
        if action.name in moves:
            return self.stepped(beside(self.cursor, moves[action.name]))
        if action.name in hops:
            return self.stepped(hops[action.name])
        if action.name == "repeat":
            if len(route) < 2:
                return self.saying("There is no step to repeat yet.")
            (r, c), (r2, c2) = route[-2:]
            return self.stepped((2 * r2 - r, 2 * c2 - c))
        if action.name == "forced":
            if len(legal) > 1:
                return self.saying(f"No step is forced: {len(legal)} are legal.")
            return self.stepped(legal[0])
        if action.name == "hint":
            return self.after_hint()
        if hops and action.name not in ("undo", "redo"):
            return self.saying(f"Pick a hop by its letter: {', '.join(hops)}.")
        return self.saying(f"There is no {action.name} in this game.")

    def stepped(self, cell: Cell) -> "PathGame":
        if not on_board(self.puzzle, cell):
            return self.saying("Refused: that is off the edge.")
        if cell not in self.position.legal_steps():
            why = "that is not one move away"
            if cell not in self.puzzle.neighbours:
                why = "that is a wall"
            elif cell in self.position.route:
                why = "that is painted"
            return self.saying(f"Refused: {why}. {self.describe(cell)}")
        game = replace(self, position=self.position.after(cell), message="")
        return game.reviewed() if game.result == "lost" else game

    def turning_point(self) -> tuple[Route, str]:
        trail = self.position.route
        kept, route = last_hope(self.puzzle, trail, self.solver, Run(THINKING_SECONDS))
        return route, (
            f"A route still existed at step {kept}, {cell_name(trail[kept - 1])}. "
            f"Step {kept + 1}, {move_name(*trail[kept - 1 : kept + 1])}, lost the game; "
            f"{move_name(*route[kept - 1 : kept + 1])} could have won."
        )

    def reviewed(self) -> "PathGame":
        try:
            route, verdict = self.turning_point()
        except OutOfBudget:
            return self.saying("No legal step is left. No route to show was found in time.")
        return replace(self, shown_route=route, message=f"No legal step is left. {verdict}")

    def after_hint(self) -> "PathGame":
        try:
            if rest := finish(self.position, self.solver, Run(THINKING_SECONDS)):
                text = f"{move_name(*rest[:2]).capitalize()}, to {cell_name(rest[1])}, can win."
            else:
                text = f"No route is left from here. {self.turning_point()[1]}"
        except OutOfBudget:
            return self.saying("No hint was found in time.")
        return replace(self, hints=self.hints + 1, message=f"Hint (-{HINT_COST}): {text}")
