"""What is seen of a line of digits, looking in from outside."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import accumulate, product

from ....solvers.model.constraints import Tag
from ....solvers.model.machines import Machine
from ....solvers.model.model import Model
from ...answers.digits import DigitVariables, Held
from ...basics.plain_text import plural
from ...board.board import Board
from ...board.layers import Margins
from ...board.places import Cell, Place
from ...board.tokens import Digit
from ..clues import Clued
from .differing import DigitRule

TAUGHT = {"bounds": "bounds of a clue", "front": "tallest in front", "stairs": "staircase"}


def towers_seen(heights: Iterable[int]) -> int:
    return len(set(accumulate(heights, max)))


@cache
def seeing(clue: int, most: int) -> Machine:
    """A state is the greatest height so far, and how many have been seen."""

    def move(state: tuple[int, int], height: int) -> tuple[int, int] | None:
        tallest, seen = max(state[0], height), state[1] + (height > state[0])
        return (tallest, seen) if seen <= clue and height != state[0] else None

    return Machine((0, 0), move, lambda state: state == (most, clue))


@lru_cache(1024)
def too_tall(digits: DigitVariables, line: tuple[Cell, ...], clue: int) -> list[int]:
    heights, most = product(enumerate(line), digits.values), digits.values[-1]
    return [digits.equals(at, n) for (k, at), n in heights if n > most - clue + 1 + k]


class Skyline(Clued, DigitRule):
    """A clue outside counts the digits that are larger than all before them, in a Latin square."""

    sentence = (
        "The numbers are the heights of buildings. A clue counts those seen from it, where a "
        "taller one hides a lower one behind it."
    )
    layer = Margins(Digit(), ("top", "bottom", "left", "right"))
    known_as, teaches = ("ways to meet a clue", "ways to meet a clue"), TAUGHT
    # Easy steps go by the bounds and by nearly full lines, and not by all that a clue yields.
    tactics, advanced = ("skyline",), ("clue",)

    def constrain(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        for margin, clue in self.told(puzzle).items():
            line = digits.of(puzzle.line_from(margin))
            model.automaton(line, seeing(clue, puzzle.width), self.name, margin)

    def techniques(self, puzzle: Board, model: Model, digits: DigitVariables) -> None:
        """A tower that stands too near the clue, and is too tall, hides too many."""
        for margin, clue in self.told(puzzle).items():
            line, most = puzzle.line_from(margin), digits.values[-1]
            if clue == 1:
                model.clause([digits.equals(line[0], most)], "front", margin)
            elif clue == len(line) == len(digits.values):
                model.count(
                    list(map(digits.equals, line, digits.values)), clue, clue, "stairs", margin
                )
            else:
                model.count(too_tall(digits, tuple(line), clue), 0, 0, "bounds", margin)

    def tally(self, puzzle: Board, digits: Held, place: Place) -> int:
        return towers_seen(map(digits.__getitem__, puzzle.line_from(place)))

    def words(self, puzzle: Board, tag: Tag) -> str:
        margin = tag.places[0]
        shows = f"{puzzle.seen_from(margin)} shows {plural(puzzle.clues[margin], 'tower')}"
        return (
            f"{shows}, and a tall one near the front would hide too many"
            if tag.rule == "bounds"
            else shows
        )
