"""The game of every family whose answer is a sequence of moves, as immutable states."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Self

from ...puzzles.answers.answer import Malformed
from ...puzzles.answers.moves import Leg
from ...puzzles.basics.plain_text import capital, listed, plural
from ...puzzles.board.board import Board
from ...puzzles.board.glyphs import Figure, Glyph, Role
from ...puzzles.board.places import Cell, Place, cell_name, named
from ...solvers.interface import Backend
from .actions import DIRECTIONS, Action, Controls, Hints, Outcome, Record
from .faces import Accent, Face, Ground, Look, add_edges, board_edges, faces_of

if TYPE_CHECKING:
    from ...puzzles.reasoning.planning import Guide

POINTS_AT_PAR, MOVE_COST, LEAST_FOR_A_WIN = 1000, 10, 100
# Dots, so that it does not pass for a wall.
TRAIL = Figure("trail", "..o", "··•", role=Role.LINK)
CONTROLS = Controls(
    {"u": Action("undo"), "y": Action("redo"), "backspace": Action("undo")},
    ("arrows/wasd tilt", "u undo", "y redo", "l look around"),
    "up, down, left, right, undo, redo",
    (
        "● is the ball, and ★ a goal. Tilt with the arrows, with a click on the side of the ball "
        "that it is to roll to, or with a swipe. Par is the fewest moves that win. Each move past "
        f"par costs {MOVE_COST} points, and so does each that is undone.",
    ),
)


@dataclass(frozen=True, eq=False)
class SlidingGame:
    guide: "Guide"
    moves: tuple[str, ...] = ()
    # The moves that redo would make, next first; and all that were made, those undone too.
    future: tuple[str, ...] = ()
    spent: int = 0
    hints: Hints = Hints()
    message: str = ""
    # The cell that a hint points to; and just after a restart, the game before it.
    hinted: Cell | None = None
    before_restart: "Self | None" = None
    # The positions that the last action rolled through, to be shown one by one.
    rolled: tuple[Hashable, ...] = ()
    is_answer: bool = False

    controls = CONTROLS

    @classmethod
    def begin(cls, puzzle: Board, solver: Backend) -> Self:
        from ...puzzles.reasoning.planning import Guide

        return cls(Guide(puzzle))

    @property
    def puzzle(self) -> Board:
        return self.guide.puzzle

    @property
    def extent(self) -> Cell:
        return self.puzzle.height, self.puzzle.width

    @cached_property
    def legs(self) -> list[Leg]:
        """The first is the opening position, before any move."""
        game, puzzle = self.guide.game, self.puzzle
        opening = Leg("", (game.start(puzzle),), frozenset(game.goals(puzzle)))
        return [opening, *game.legs(puzzle, self.moves)]

    @property
    def cursor(self) -> Cell:
        return self.guide.game.pieces(self.legs[-1].path[-1])[0]

    @property
    def par(self) -> int:
        return self.guide.left() or 0

    @property
    def result(self) -> Outcome:
        """A board that cannot be won is not over, since undo can save it."""
        return Outcome.UNFINISHED if self.legs[-1].left else Outcome.WON

    @cached_property
    def in_trouble(self) -> bool:
        return not self.guide.distances.can_win(self.guide.state_after(self.moves))

    @property
    def is_begun(self) -> bool:
        return bool(self.spent)

    @property
    def score(self) -> int:
        """What a win would score if the rest took no more than is left of par."""
        waste = MOVE_COST * (self.spent - min(len(self.moves), self.par))
        return max(0, max(POINTS_AT_PAR - waste, LEAST_FOR_A_WIN) - self.hints.cost)

    # Words

    def status(self) -> str:
        made, left = plural(len(self.moves), "move"), self.legs[-1].left
        if not left:
            over = len(self.moves) - self.par
            return f"You won in {made}: " + (f"{over} over par." if over else "that is par.")
        text = f"{made.capitalize()}, par {self.par}; {plural(len(left), 'goal')} left."
        return f"{text} The board can no longer be won: {self.loss}" if self.in_trouble else text

    @cached_property
    def loss(self) -> str:
        guide, moves = self.guide, self.moves
        last = len(moves)
        while last and not guide.distances.can_win(guide.state_after(moves[: last - 1])):
            last -= 1
        reason = guide.why_lost(guide.state_after(moves))
        if not last:
            return f"{reason}."
        back = plural(len(moves) + 1 - last, "move")
        return f"{reason}. Move {last}, {moves[last - 1]}, lost it: undo {back}, or restart."

    @cached_property
    def walls(self) -> set[Place]:
        return set(self.puzzle.family.drawing(self.puzzle).walls)

    def cell_words(self, cell: Cell, ways: tuple[str, ...]) -> list[str]:
        (r, c), walls = cell, self.walls
        edges = {way: (r + y / 2, c + x / 2) for way, (y, x) in DIRECTIONS.items() if way in ways}
        sides = [way for way, edge in edges.items() if edge in walls]
        is_piece = cell in self.guide.game.pieces(self.legs[-1].path[-1])
        things = (["ball"] if is_piece else []) + (["goal"] if cell in self.legs[-1].left else [])
        return (things or ["empty"]) + ([f"wall {listed(sides)}"] if sides else [])

    def describe(self, cell: Cell) -> str:
        words = self.cell_words(cell, tuple(DIRECTIONS))
        return f"{cell_name(cell).capitalize()}: {', '.join(words)}."

    def situation(self) -> str:
        game, (_, path, left) = self.guide.game, self.legs[-1]
        paths = {move: game.path(self.puzzle, path[-1], move) for move in game.moves if left}
        ends = [f"{move} to {named(game.pieces(p[-1])[:1])}" for move, p in paths.items() if p]
        text = f"The ball is at {cell_name(self.cursor)}."
        return text + (f" Goals: {named(sorted(left))}. Moves: {'; '.join(ends)}." if left else "")

    def in_words(self) -> Iterator[str]:
        if self.is_answer:
            yield f"A shortest way: {', '.join(self.moves)}."
            return
        for r in range(self.puzzle.height):
            cells = (self.cell_words((r, c), ("down", "right")) for c in range(self.puzzle.width))
            yield f"Row {r + 1}: {', '.join(map(' '.join, cells))}."

    def ending(self) -> Iterator[str]:
        return iter(())

    def saying(self, message: str) -> Self:
        return replace(self, message=message, rolled=())

    # Actions

    def after(self, action: Action) -> Self:
        name = action.name
        if name == "restart":
            is_open = self.is_begun and self.result == Outcome.UNFINISHED
            kept = self if is_open else self.before_restart
            game = type(self)(self.guide, hints=self.hints, before_restart=kept)
            return game.saying("Restarted." + (" Undo takes that back." if kept else ""))
        if self.result == Outcome.WON:
            return self.saying("Every goal is collected.")
        if name in self.guide.names:
            return self.moved(name)
        if name == "undo":
            return self.undone()
        if name == "redo" and self.future:
            return replace(self.moved(self.future[0]), future=self.future[1:])
        if name == "hint":
            return self.hinting()
        lacking = "nothing to redo" if name == "redo" else f"no {name}"
        return self.saying(f"There is {lacking} here.")

    def moved(self, move: str) -> Self:
        if not (path := self.guide.game.path(self.puzzle, self.legs[-1].path[-1], move)):
            return self.saying(f"Refused: {move} moves nothing.")
        moves, rolled = (*self.moves, move), tuple(path[:-1])
        return type(self)(self.guide, moves, (), self.spent + 1, self.hints, rolled=rolled)

    def undone(self) -> Self:
        if self.before_restart:
            game = replace(self.before_restart, hints=self.hints)
            return game.saying("The restart is undone.")
        if not self.moves:
            return self.saying("There is nothing to undo.")
        future = (self.moves[-1], *self.future)
        return replace(self, moves=self.moves[:-1], future=future, hinted=None).saying("Undone.")

    def hinting(self) -> Self:
        if not (step := self.guide.hint(self.moves)):
            return self.saying("No move can win from here, so a hint would not help.")
        hints, message = self.hints.telling(f"{capital(step['technique'])}. {step['text']}")
        return replace(self, hints=hints, hinted=step["to"]).saying(message)

    def answered(self) -> Self:
        turns = self.guide.turns(self.guide.plan.start)
        moves = tuple(self.guide.names[turn.move] for turn in turns)
        return type(self)(self.guide, moves, is_answer=True)

    # Looks

    def look(self, counting: bool, frame: int | None = None) -> Look:
        """With a `frame`, the last move has rolled only so far."""
        game, puzzle, (_, path, left) = self.guide.game, self.puzzle, self.legs[-1]
        if frame is not None and frame < len(self.rolled):
            path = path[: frame + 2]
            left = self.legs[-2].left.difference(game.pieces(each)[0] for each in path)
        trail = [game.pieces(position)[0] for position in path]
        scene, glyphs = game.scene(puzzle, path[-1], left), list[Glyph]()
        if self.is_answer:
            scene = puzzle.family.drawing(puzzle)
            glyphs += game.drawn(puzzle, self.moves)
        elif left or frame is not None:
            glyphs += (Glyph(TRAIL, a, "", b) for a, b in pairwise(trail) if a != b)
        faces, blank = faces_of([*glyphs, *scene.glyphs], Ground.PAPER), Face("", Ground.PAPER)
        grounds = {Figure.BALL: Ground.PAINTED, Figure.GOAL: Ground.LOOSE}
        for figure, at, *_ in scene.glyphs:
            if figure in grounds:
                faces[at] = faces[at]._replace(ground=grounds[figure])
        if self.hinted:
            faces[self.hinted] = faces.get(self.hinted, blank)._replace(accent=Accent.WANTED)
        edges = add_edges(dict(board_edges(scene)), glyphs)
        digits = len(str(len(self.moves))) if self.is_answer else 1
        return Look(scene, digits, lambda at: faces.get(at, blank), edges, paper=Ground.PAPER)

    # Saves

    def record(self) -> Record:
        return self.hints.record() | {"moves": self.moves, "spent": self.spent}

    def resumed(self, record: Record) -> Self:
        """Raises ValueError or TypeError if the record does not fit the board."""
        moves, spent = tuple(record["moves"]), record["spent"]
        game = replace(self, moves=moves, spent=spent, hints=Hints.read(record))
        try:
            if type(spent) is not int or spent < len(game.legs) - 1:
                raise ValueError("the number of moves is damaged")
        except Malformed as why:
            raise ValueError(why) from None
        return game
