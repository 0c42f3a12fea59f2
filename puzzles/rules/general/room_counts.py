"""Rules of how many of its cells a room has of one sort, where no clue need tell that."""

from collections.abc import Iterator, Sequence

from ....solvers.model.constraints import Tag
from ....solvers.model.model import Model
from ...answers.digits import BLANK, DigitVariables, Held
from ...board.board import Board, kept
from ...board.glyphs import Figure
from ...board.lattice import lattice_of
from ...board.places import Cell, Place, named
from ...board.shading import Shaded
from ...board.tokens import UNTOLD, Number
from ..clauses import add_clauses, count_of
from ..counts.count import NO_LIMIT, Count
from ..counts.numbers import NumbersCount
from ..counts.subjects import FILLED, Holding
from ..digits.differing import DigitRule
from ..scopes.rooms import ROOM
from ..shading.fitting import ShadingRule


@kept
def rooms_that_touch(puzzle: Board) -> list[tuple[int, ...]]:
    edges, room_of = lattice_of(puzzle.width, puzzle.height).edges(), puzzle.room_of
    pairs = {tuple(sorted({room_of[a], room_of[b]})) for _, a, b in edges}
    return sorted(pair for pair in pairs if pair[1:] and pair[0] >= 0)


class NumbersCountTheirRoom(DigitRule):
    """Each room has a number, and each of its numbers counts its cells that have one."""

    name, needs = "room", ROOM.needs
    sentence = "Each room has a number. A number counts the cells of its room that have one."
    known_as = "a room's number", "a room's number"

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        filled, clauses = FILLED.by_cell(puzzle, model), {}
        for room in puzzle.rooms:
            sizes, own = range(1, len(room) + 1), [filled[cell] for cell in room]
            total = count_of(model, own, sizes, self.name, room[0])
            clauses[room[:1]] = [
                clause
                for n, is_n in zip(*total, strict=True)
                for cell in room
                for clause in [
                    (-digits.equals(cell, n), is_n),
                    (-filled[cell], -is_n, digits.equals(cell, n)),
                ]
            ]
        add_clauses(model, self.name, clauses)

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        for room in puzzle.rooms:
            numbers = [digits[cell] for cell in room if digits[cell] != BLANK]
            if set(numbers) != {len(numbers)}:
                yield room[:1]

    def words(self, puzzle: Board, tag: Tag) -> str:
        return f"the numbers of the room at {named(tag.places)} count themselves"


class TouchingRoomsDiffer(ShadingRule):
    """Rooms that touch have different numbers of shaded cells."""

    name, sentence = "unlike", "Rooms that touch have different numbers of shaded cells."
    needs, known_as = ROOM.needs, ("unlike neighbours", "unlike neighbours")
    teaches, tacit = {"size": "unlike neighbours"}, ("size",)

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        rooms = puzzle.rooms
        sizes = [
            count_of(model, [*map(puzzle.variable, room)], range(len(room) + 1), "size", room[0])
            for room in rooms
        ]
        clauses = {
            (rooms[a][0], rooms[b][0]): [
                (-one, -other)
                for one, other in zip(sizes[a].literals, sizes[b].literals, strict=False)
            ]
            for a, b in rooms_that_touch(puzzle)
        }
        add_clauses(model, self.name, clauses)

    def faults(self, puzzle: Board, shaded: Shaded) -> Iterator[Sequence[Place]]:
        rooms = puzzle.rooms
        sizes = [sum(cell in shaded for cell in room) for room in rooms]
        return (
            (rooms[a][0], rooms[b][0]) for a, b in rooms_that_touch(puzzle) if sizes[a] == sizes[b]
        )

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.rule == "size":
            return f"the room at {named(tag.places)} has some number of shaded cells"
        return f"the rooms at {named(tag.places)} have different numbers of shaded cells"


class CountsTheCommoner(NumbersCount):
    """A room's clue counts its cells with one symbol or those without, whichever are the more."""

    known_as = "a room's majority", "a room's majority"
    teaches = {"whole": "a room of one sort"}

    def __init__(self, subject: Holding, sentence: str = "", name: str = "") -> None:
        usual = "A room's number counts its cells of the commoner sort."
        token = Number(UNTOLD, figure=Figure.CORNER)
        super().__init__(subject, ROOM, token=token, sentence=sentence or usual, name=name)

    def constrain(self, puzzle: Board, model: Model, answer: object) -> None:
        literals = self.subject.by_cell(puzzle, model)
        for cell, number in self.told(puzzle).items():
            own = [literals[each] for each in puzzle.room_at(cell)]
            if number <= len(own) <= 2 * number:
                count_of(model, own, sorted({number, len(own) - number}), self.name, cell)
            else:
                model.clause([], self.name, cell)

    def techniques(self, puzzle: Board, model: Model, answer: object) -> None:
        """A room that is all of one sort is not of one that another rule bars from it."""
        whole = {
            puzzle.room_of[puzzle.variable(at) - 1]: at
            for at, n in self.told(puzzle).items()
            if n == len(puzzle.room_at(at))
        }
        for rule in (rule for rule in puzzle.family.rules_of(Count) if rule.most != NO_LIMIT):
            literals = rule.subject.by_cell(puzzle, model)
            for group in rule.scope.laid(puzzle).lists() if whole else ():
                room, *others = {puzzle.room_of[at] for at in group}
                if room in whole and not others and len(group) > rule.most:
                    barred = [literals[cell] for cell in puzzle.rooms[room]]
                    model.count(barred, 0, 0, "whole", whole[room])

    def clues_at(self, puzzle: Board, answer: Shaded, places: list[Cell]) -> dict[Place, int]:
        totals = zip(places, self.totals(puzzle, answer, places), strict=True)
        return {cell: max(n, len(puzzle.room_at(cell)) - n) for cell, n in totals}

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.rule == "whole":
            return f"the room at {named(tag.places)} is of one sort, and too long for the other"
        number = puzzle.clues[tag.places[0]]
        return f"the room at {named(tag.places)} has {number} of its commoner sort"
