"""Cells that are given, that go together, or that may not make a picture."""

from collections.abc import Hashable, Iterator, Mapping, Sequence

from ....solvers.model.constraints import Tag
from ....solvers.model.machines import Machine
from ....solvers.model.model import Model
from ...board.board import Board
from ...board.glyphs import Figure
from ...board.layers import Cells
from ...board.places import Cell, Place, cells_of, named
from ...board.shading import Shaded
from ...board.tokens import Marks
from ..clauses import add_clauses
from ..clues import Clued
from ..scopes.scope import Scope
from .fitting import ShadingRule
from .groups import ShadedConnected, UnshadedConnected


def turnings(rows: Sequence[str]) -> Iterator[tuple[str, ...]]:
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        yield from (tuple(rows), tuple(rows[::-1]))


class Barred(ShadingRule):
    """A small picture is nowhere, turned or mirrored: ``Barred("## #.", "No L of three.")``."""

    name, is_fixed = "pattern", True

    def __init__(self, picture: str, sentence: str, name: str = "") -> None:
        super().__init__(sentence, name)
        self.pictures = sorted(set(turnings(picture.split())))

    def places(self, puzzle: Board) -> Iterator[dict[Cell, bool]]:
        """Each place for each picture, with whether each cell of it is shaded."""
        for rows in self.pictures:
            own = cells_of(wide := len(rows[0]), high := len(rows))
            for r, c in cells_of(puzzle.width - wide + 1, puzzle.height - high + 1):
                yield {(r + y, c + x): rows[y][x] == "#" for y, x in own}

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        clauses: dict[tuple[Place, ...], list[list[int]]] = {}
        for marks in self.places(puzzle):
            clause = [puzzle.variable(cell) * (-1 if mark else 1) for cell, mark in marks.items()]
            clauses.setdefault(tuple(marks), []).append(clause)
        add_clauses(model, self.name, clauses)

    def faults(self, puzzle: Board, answer: Shaded) -> Iterator[Sequence[Place]]:
        shaded = set(answer.shaded)
        for marks in self.places(puzzle):
            if all((cell in shaded) == mark for cell, mark in marks.items()):
                yield tuple(marks)


class BothConnected(ShadedConnected):
    """The shaded cells are connected, and so are the unshaded ones."""

    sentence = "The cells of each colour are connected."
    teaches = {"chequer": "no chequered square", "rim": "two stretches of the rim"}
    advanced = ("rim",)

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        super().constrain(puzzle, model, answer)
        UnshadedConnected(name=self.name).constrain_flood(puzzle, model, answer)

    def implied(self, puzzle: Board, model: Model, answer: object) -> None:
        """Neither colour can cross the other, at a corner or from one side to another."""
        Barred("#. .#", "", "chequer").constrain(puzzle, model, answer)
        width, height = puzzle.width, puzzle.height
        if min(width, height) > 1:
            rim = [*puzzle.ray((0, 0), "e"), *puzzle.ray((0, width - 1), "s")]
            rim += [(height - 1 - r, width - 1 - c) for r, c in rim]
            model.automaton(map(puzzle.variable, rim), TWO_STRETCHES, "rim")

    techniques = implied

    def faults(self, puzzle: Board, answer: Shaded) -> Iterator[Sequence[Place]]:
        if not (answer.shaded.is_connected() and (~answer.shaded).is_connected()):
            yield ()

    def detail(self, *step: object) -> str:
        return ""

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.rule == "chequer":
            return f"a chequered square from {named(tag.places[:1])} would part one colour"
        return (
            "each colour has one stretch of the rim" if tag.rule == "rim" else self.in_general("")
        )


def changed(state: tuple[int | None, int], colour: int) -> tuple[int, int] | None:
    """A state is the latest colour, and how often that has changed."""
    changes = state[1] + (state[0] not in (None, colour))
    return (colour, changes) if changes <= 2 else None


TWO_STRETCHES = Machine((None, 0), changed, bool)


class AllAlike(ShadingRule):
    """Each group of a scope is all shaded or all unshaded: ``AllAlike(ROOM)``."""

    name, is_obvious, known_as = "alike", True, ("whole room", "whole room")

    def __init__(self, scope: Scope, sentence: str = "", name: str = "") -> None:
        super().__init__(sentence or f"Each {scope.name} is all shaded or all unshaded.", name)
        self.scope, self.needs, self.is_fixed = scope, scope.needs, scope.is_fixed

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        """Through a helper, so that one cell settles all the others at once."""
        groups = [group for group in self.scope.groups(puzzle) if group[1:]]
        clauses = {
            (*group,): [
                (sign * whole, -sign * puzzle.variable(at)) for at in group for sign in (1, -1)
            ]
            for group, whole in zip(groups, model.helpers(len(groups)), strict=True)
        }
        add_clauses(model, self.name, clauses)

    def faults(self, puzzle: Board, answer: Shaded) -> Iterator[Sequence[Place]]:
        shaded = answer.shaded
        return (
            group for group in self.scope.groups(puzzle) if len({c in shaded for c in group}) > 1
        )

    def is_trivial(self, tag: Tag, literal: int) -> bool:
        return True

    def words(self, puzzle: Board, tag: Tag) -> str:
        return f"{self.scope.called(puzzle, tag.places)} is all of one colour"


class GivenCells(Clued, ShadingRule):
    """Two marks give cells of the answer: first that of a shaded cell, or of a thing."""

    name, sentence = "given", "What is given stays."
    known_as, is_evident = ("given", "given"), True

    def __init__(self, figures: Mapping[str, Figure], sentence: str = "", name: str = "") -> None:
        super().__init__(sentence, name)
        self.layer, (self.shaded, self.clear) = Cells(Marks(figures), "givens"), figures

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        told = self.told(puzzle).items()
        literals = [puzzle.variable(at) * (1 if mark == self.shaded else -1) for at, mark in told]
        model.each(1, literals, 1, 1, self.name)

    def tally(self, puzzle: Board, answer: Shaded, place: Place) -> Hashable:
        return self.shaded if place in answer.shaded else self.clear

    def words(self, puzzle: Board, tag: Tag) -> str:
        return f"{named(tag.places)} is given"


class OnlyOnMarks(ShadingRule):
    """Only a cell with a mark may be shaded, or have a thing: ``OnlyOnMarks("w", figure)``."""

    name, known_as, is_evident = "marked", ("no mark", "no mark"), True

    def __init__(self, mark: str, figure: Figure, sentence: str = "", name: str = "") -> None:
        super().__init__(sentence or f"Only a cell with a {figure} may be taken.", name)
        self.layer = Cells(Marks({mark: figure}))

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        bare = [at for at, mark in enumerate(puzzle.in_cells, 1) if mark is None]
        model.each(1, bare, 0, 0, self.name)

    def faults(self, puzzle: Board, answer: Shaded) -> Iterator[Sequence[Place]]:
        return ((cell,) for cell in answer.shaded if cell not in puzzle.clues)
