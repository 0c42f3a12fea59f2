"""How many of its four neighbours a cell has, of one sort."""

from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import chain

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.answer import Answer
from ...answers.digits import DigitVariables, Held
from ...basics.plain_text import plural
from ...board.board import Board
from ...board.glyphs import Figure
from ...board.layers import Cells
from ...board.places import Cell, Place, named
from ...board.rule import Rule
from ...board.shading import Shaded
from ...board.tokens import UNTOLD, Marks, Number
from ..clauses import add_clauses, between, other_than
from ..counts.count import IN_WORDS, require_fit
from ..counts.subjects import FILLED, SHADED, UNSHADED, Subject
from ..digits.differing import DigitRule
from ..scopes.near import BOARD
from ..scopes.rooms import ROOM
from ..shading.fitting import ShadingRule


def beside(puzzle: Board, cell: Cell, literals: Mapping[Cell, int]) -> list[int]:
    return [literals[near] for near in puzzle.neighbours(cell) if near in literals]


def touched(puzzle: Board, cell: Cell, cells: Container[Cell]) -> int:
    return sum(near in cells for near in puzzle.neighbours(cell))


class EachTouches(Rule):
    """Each of some cells touches just so many others: ``EachTouches(SHADED, 1)``."""

    name, is_fixed = "touch", True
    known_as = "last neighbour", "enough neighbours"

    def __init__(self, subject: Subject, number: int, sentence: str = "", name: str = "") -> None:
        super().__init__(sentence, name)
        self.subject, self.number = subject, number

    def join(self, answer: Answer) -> None:
        require_fit(self.subject, BOARD, answer)
        one = self.subject.nouns(answer)[0]
        self.sentence = self.sentence or f"Each {one} touches just {IN_WORDS[self.number]} other."

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        literals, n = self.subject.by_cell(puzzle, model), self.number
        clauses = {
            (cell,): between(beside(puzzle, cell, literals), n, n, -own)
            for cell, own in literals.items()
        }
        add_clauses(model, self.name, clauses)

    def faults(self, puzzle: Board, answer: object) -> Iterator[Sequence[Place]]:
        cells = self.subject.among(puzzle, answer)
        return ((cell,) for cell in sorted(cells) if touched(puzzle, cell, cells) != self.number)


class NumbersCountNeighbours(DigitRule):
    """Each number of the answer counts the cells with numbers that touch it."""

    name, sentence = "neighbours", "A number counts the cells with numbers that touch it."
    known_as, is_fixed = ("last neighbours", "enough neighbours"), True

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        filled, clauses = FILLED.by_cell(puzzle, model), {}
        for cell, own in filled.items():
            near, numbers = beside(puzzle, cell, filled), self.digits.numbers(puzzle)
            ways = (between(near, n, n, -digits.equals(cell, n)) for n in numbers)
            clauses[(cell,)] = [*chain(*ways), (-own, *near)]
        add_clauses(model, self.name, clauses)

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        filled = FILLED.among(puzzle, digits)
        return ((cell,) for cell in sorted(filled) if touched(puzzle, cell, filled) != digits[cell])

    def words(self, puzzle: Board, tag: Tag) -> str:
        return f"a number at {named(tag.places)} counts the numbers that touch it"


class CluesAreCapes(ShadingRule):
    """The cells with clues are just the unshaded ones that touch only one other."""

    name, known_as, frames = "cape", ("no other cape", "a cape's one way out"), True
    sentence = "A cape is an unshaded cell that touches just one other. The capes are the circles."

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        land, clauses = UNSHADED.by_cell(puzzle, model), {}
        for cell, own in land.items():
            near = beside(puzzle, cell, land)
            is_cape = cell in puzzle.clues
            clauses[(cell,)] = (
                [(own,), *between(near, 1, 1)] if is_cape else other_than(near, 1, -own)
            )
        add_clauses(model, self.name, clauses)

    def frame(self, puzzle: Board, shaded: Shaded) -> dict[Place, str]:
        land = set(~shaded)
        return {cell: UNTOLD for cell in sorted(land) if touched(puzzle, cell, land) == 1}

    def faults(self, puzzle: Board, shaded: Shaded) -> Iterator[Sequence[Place]]:
        return ((cell,) for cell in sorted(self.frame(puzzle, shaded).keys() ^ puzzle.clues.keys()))

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.places[0] in puzzle.clues:
            return f"{named(tag.places)} is unshaded, and touches just one unshaded cell"
        return f"{named(tag.places)} has no circle, and so is no cape"


class OneLiarInEachRoom(ShadingRule):
    """Numbers count the shaded cells that touch them, but in each room just one is wrong."""

    layer, needs = Cells(Number()), ROOM.needs
    name, teaches = "clue", {"liar": "one liar in a room"}
    sentence = (
        "A number counts the shaded cells that touch it, but in each room just one number is wrong."
    )
    known_as = "a number's truth", "a number's truth"

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        shaded, clauses = SHADED.by_cell(puzzle, model), {}
        lies = dict(zip(puzzle.clues, model.helpers(len(puzzle.clues)), strict=True))
        for cell, number in puzzle.clues.items():
            near, lie = beside(puzzle, cell, shaded), lies[cell]
            clauses[(cell,)] = between(near, number, number, lie) + other_than(near, number, -lie)
        add_clauses(model, self.name, clauses)
        for room in puzzle.rooms:
            model.count([lies[cell] for cell in room if cell in lies], 1, 1, "liar", room[0])

    def faults(self, puzzle: Board, shaded: Shaded) -> Iterator[Sequence[Place]]:
        liars = {cell for cell, n in puzzle.clues.items() if touched(puzzle, cell, shaded) != n}
        return (room[:1] for room in puzzle.rooms if len(liars.intersection(room)) != 1)

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.rule == "liar" or tag.places[0] not in puzzle.clues:
            return f"just one number is wrong in the room at {named(tag.places)}"
        cells = plural(puzzle.clues[tag.places[0]], "shaded cell")
        return f"{named(tag.places)} touches {cells} unless it is its room's liar"


class OneSnake(ShadingRule):
    """Just two shaded cells touch one other, and the rest touch two. A ``b`` is one of those ends,
    and a ``w`` one of the rest. `ShadedConnected` then makes them one path.
    """

    layer = Cells(Marks({"w": Figure.WHITE_DISC, "b": Figure.BLACK_DISC}))
    name, known_as = "snake", ("the snake goes on", "the snake never branches")
    sentence = (
        "The shaded cells are a snake with two ends, which never branches. A black circle is an "
        "end, and a white one is on the snake but no end."
    )

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        shaded, marks, clauses = SHADED.by_cell(puzzle, model), puzzle.clues_of(self.layer.name), {}
        ends = model.helpers(len(shaded))
        for (cell, own), end in zip(shaded.items(), ends, strict=True):
            near = beside(puzzle, cell, shaded)
            given = [(own,), (end if marks[cell] == "b" else -end,)] if cell in marks else []
            shapes = *between(near, 1, 1, -end), *between(near, 2, 2, end, -own)
            clauses[(cell,)] = [*given, (-end, own), *shapes, *between(near, 1, 2, -own)]
        add_clauses(model, self.name, clauses)
        model.many([ends], [2], [2], self.name, lambda _: ())

    def ends(self, puzzle: Board, shaded: Shaded) -> list[Cell]:
        return [cell for cell in shaded if touched(puzzle, cell, shaded) == 1]

    def faults(self, puzzle: Board, shaded: Shaded) -> Iterator[Sequence[Place]]:
        wanted = {cell: {1, 2} for cell in shaded}
        wanted |= {
            at: {1 if mark == "b" else 2} for at, mark in puzzle.clues_of(self.layer.name).items()
        }
        for cell, numbers in wanted.items():
            if cell not in shaded or touched(puzzle, cell, shaded) not in numbers:
                yield (cell,)
        yield from [()] if len(self.ends(puzzle, shaded)) != 2 else ()

    def clues(self, puzzle: Board, shaded: Shaded) -> dict[Place, str]:
        return dict.fromkeys(self.ends(puzzle, shaded), "b")

    def words(self, puzzle: Board, tag: Tag) -> str:
        if not tag.places:
            return "the snake has just two ends"
        mark, cell = puzzle.clues_of(self.layer.name).get(tag.places[0]), named(tag.places)
        if not mark:
            return f"the snake does not branch at {cell}, and stops there only if that is an end"
        return f"the snake {'ends at' if mark == 'b' else 'passes through'} {cell}"
