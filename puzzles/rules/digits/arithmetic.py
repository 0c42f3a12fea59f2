"""Digits that make a clue by arithmetic."""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from math import prod

from ....solvers.model.constraints import Tag
from ....solvers.model.machines import Machine
from ....solvers.model.model import Model
from ...answers.digits import DigitVariables, Held
from ...board.board import Board
from ...board.glyphs import Figure, Glyph
from ...board.layers import Cells, Layer, RoomPer, Rooms
from ...board.places import Cell, Place, named
from ...board.tokens import Signed, Token
from ..scopes.rooms import ROOM
from .combinations import by_result
from .differing import Cage, DigitRule

# A sign that may still fit, the total so far, and the largest digit so far.
Progress = tuple[tuple[str, int, int], ...]
SIGNS = "+-*/"


MAKES = {
    "+": "adds up to",
    "-": "has the difference",
    "*": "multiplies to",
    "/": "has the quotient",
}


def difference(digits: Sequence[int]) -> int:
    return 2 * max(digits) - sum(digits)


def quotient(digits: Sequence[int]) -> int | None:
    *others, largest = sorted(digits)
    return largest // prod(others) if largest % prod(others) == 0 else None


RESULTS: dict[str, Callable[[Sequence[int]], int | None]] = {
    "+": sum,
    "-": difference,
    "*": prod,
    "/": quotient,
}


def spelt(target: int, signs: str, digits: Sequence[int]) -> str:
    sign = next(sign for sign in signs if RESULTS[sign](digits) == target)
    return sign.replace("*", "x").join(map(str, sorted(digits, reverse=sign in "-/")))


def divided(left: int, digit: int) -> int | None:
    return None if left % digit else left // digit


@lru_cache(4096)
def arithmetic(target: int, signs: str, most: int) -> Machine:
    if signs == "*":
        return Machine(target, divided, (1).__eq__)
    limits = {"+": target, "-": 2 * most - target, "*": target, "/": most * most // (target or 1)}

    def move(state: Progress, digit: int) -> Progress | None:
        after = []
        for sign, total, largest in state:
            total = total + digit if sign in "+-" else total * digit
            if total <= limits[sign] and (sign != "*" or target % total == 0):
                after.append((sign, total, max(largest, digit) if sign in "-/" else 0))
        return tuple(after) or None

    def is_made(sign: str, total: int, largest: int) -> bool:
        if sign in "+*":
            return total == target
        return 2 * largest - total == target if sign == "-" else largest**2 == target * total

    start = tuple((sign, int(sign in "*/"), 0) for sign in signs)
    return Machine(start, move, lambda state: any(is_made(*each) for each in state))


@lru_cache(4096)
def cage_for(
    tag: Tag, cells: tuple[Cell, ...], target: int, sign: str, values: Sequence[int]
) -> Cage | None:
    signs = sign or SIGNS
    made = (by_result(values, len(cells), False, RESULTS[each]) for each in signs)
    if not (some := tuple(sorted({turns for each in made for turns in each.get(target, ())}))):
        return None
    claim = f"the cage at {named(tag.places)} makes {target}"
    total = target if sign == "+" or len(cells) == 1 else None
    return Cage(tag, cells, some, claim, partial(spelt, target, signs), total, False)


class RoomArithmetic(DigitRule):
    """A clue such as ``12*`` is made by the digits of its room, with that sign; or with any."""

    layer: Layer = Cells(Signed([*SIGNS, ""], Figure.CORNER))
    needs = (Rooms(one_per=RoomPer.CLUE),)
    name = "clue"
    sentence = (
        "The digits in a cage give its clue when they are added, subtracted, multiplied or "
        "divided, as its sign says. With no sign, any will do. They may repeat."
    )
    known_as = "fitting a combination", "fitting a combination"
    # Easy steps go by the combinations, and not by all that the constraint yields.
    tactics: Sequence[str | type] = ("cages", "innies")
    advanced = ("clue",)

    def targets(self, puzzle: Board) -> Mapping[Place, tuple[int, str]]:
        """Each clue's number and sign."""
        return puzzle.clues_of(self.layer.name)

    def results(self, digits: list[int]) -> dict[Hashable, int]:
        """The clues that some digits, in order, could have; each with how often it is to."""
        if len(digits) == 1:
            return {(digits[0], ""): 1}
        odds: dict[Hashable, int] = {(sum(digits), "+"): 2, (prod(digits), "*"): 2}
        if len(digits) == 2:
            small, large = digits
            odds[large - small, "-"] = 3
            if large % small == 0:
                odds[large // small, "/"] = 4
        return odds

    def misprints(self, puzzle: Board) -> Iterator[tuple[Place, str]]:
        return ROOM.misprints(puzzle, self.layer)

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        for cell, (target, sign) in self.targets(puzzle).items():
            cage = digits.of(puzzle.room_at(cell))
            if sign == "+":
                model.sum(cage, target, target, self.name, cell)
            else:
                machine = arithmetic(target, sign or SIGNS, digits.values[-1])
                model.automaton(cage, machine, self.name, cell)

    def faults(self, puzzle: Board, digits: Held) -> Iterator[Sequence[Place]]:
        for cell, (target, sign) in self.targets(puzzle).items():
            held = [digits[each] for each in puzzle.room_at(cell)]
            if all(RESULTS[each](held) != target for each in sign or SIGNS):
                yield (cell,)

    def clues(self, puzzle: Board, digits: Held) -> dict[Place, Hashable]:
        clues = puzzle.clues_of(self.layer.name)
        bare = (room for room in puzzle.rooms if clues.keys().isdisjoint(room))
        return {
            room[0]: next(iter(self.results(sorted(digits[at] for at in room)))) for room in bare
        }

    def spare(self, puzzle: Board) -> dict[Place, None]:
        return dict.fromkeys(puzzle.clues_of(self.layer.name))

    def cages(self, puzzle: Board) -> Iterator[Cage]:
        values = self.digits.values(puzzle)
        for cell, (target, sign) in self.targets(puzzle).items():
            tag, cells = Tag(self.name, (cell,)), puzzle.room_at(cell)
            if cage := cage_for(tag, cells, target, sign, values):
                yield cage

    def words(self, puzzle: Board, tag: Tag) -> str:
        target, sign = self.targets(puzzle)[tag.places[0]]
        return f"the cage at {named(tag.places)} {MAKES.get(sign, 'makes')} {target}"


class Product(Token):
    expected, least = "a number", 1

    def read(self, text: str) -> Hashable:
        return int(text) if re.fullmatch("[1-9][0-9]{0,17}", text) else None

    def glyphs(self, clue: Hashable, place: Place) -> Iterator[Glyph]:
        yield Glyph(Figure.CORNER, place, str(clue))


class RoomProducts(RoomArithmetic):
    """A room's clue is the product of its digits."""

    layer, tactics = Cells(Product()), ("cages",)
    sentence = "A room's clue is the product of its digits, which may repeat."

    def targets(self, puzzle: Board) -> Mapping[Place, tuple[int, str]]:
        return {cell: (number, "*") for cell, number in puzzle.clues_of(self.layer.name).items()}

    def results(self, digits: list[int]) -> dict[Hashable, int]:
        return {prod(digits): 1}
