"""A whole set of dominoes."""

from collections.abc import Iterator
from math import isqrt

from ...board.board import Board
from ...board.layers import Cells
from ...board.layout import Measures
from ...board.places import Place, named
from ...board.tokens import AnyNumber
from ..counts.count import Count
from ..counts.subjects import JOINS
from ..scopes.edges import NUMBER_PAIR


def largest_of(cells: int) -> int:
    """The largest number of the set of dominoes that has about so many halves."""
    return isqrt(cells) - 1


def holds_a_set(width: int, height: int) -> bool:
    largest = largest_of(width * height)
    return (largest + 1) * (largest + 2) == width * height


WHOLE_SET = Measures("holds a whole set of dominoes, as 8x7 does", holds_a_set)


class EachPairOnce(Count):
    """Each two numbers from 0 to the largest, doubles too, are joined just once."""

    layer = Cells(AnyNumber())
    sentence = "Each pair of numbers from 0 to the largest, doubles too, is on just one domino."
    known_as = "only place for a domino", "domino is placed"

    def __init__(self, sentence: str = "", name: str = "") -> None:
        hint = "{group} is on just one domino"
        super().__init__(JOINS, NUMBER_PAIR, equal=1, sentence=sentence, name=name, hint=hint)

    def misprints(self, puzzle: Board) -> Iterator[tuple[Place, str]]:
        largest = largest_of(len(puzzle.cells))
        for cell, number in zip(puzzle.cells, puzzle.in_cells, strict=True):
            if number is None or number > largest:
                yield cell, f"{named([cell])} needs a number from 0 to {largest}"
