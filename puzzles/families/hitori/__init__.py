"""Hitori: shade out the repeated numbers."""

from collections import Counter
from collections.abc import Iterator
from itertools import compress
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any

from ....solvers.model import Model, Tag
from ...board import Board
from ...family import Family
from ...grid_words import lines, shaded_apart_and_the_rest_connected
from ...plain_text import named
from ...shading import Shading

SINGLES_DIGITS = digits + ascii_lowercase + ascii_uppercase


def twins(puzzle: Board) -> list[list[int]]:
    """The variables of the cells that share a number and a line."""
    numbers = (None, *puzzle.numbers)
    found: list[list[int]] = []
    for line in lines(puzzle.width, puzzle.height):
        first: dict[int | None, int] = {}
        groups: dict[int | None, list[int]] = {}
        for variable in line:
            if (elder := first.setdefault(numbers[variable], variable)) != variable:
                groups.setdefault(numbers[variable], [elder]).append(variable)
        groups.pop(None, None)
        found += groups.values()
    return found


class Hitori(Family):
    name = "hitori"
    rules = {
        "twins": "Shade cells so that no number stands twice, unshaded, in a row or a column.",
        "apart": "No two shaded cells touch along an edge.",
        "connected": "The unshaded cells are connected.",
    }
    example = "hitori\n4 4\n1 1 2 3\n3 4 3 1\n2 3 1 4\n4 3 4 2"
    link_parts = ("numbers",)
    tatham = ("singles", "d")

    def constrain(self, puzzle: Board, model: Model) -> None:
        groups = twins(puzzle)
        sizes = list(map(len, groups))
        model.many(groups, [size - 1 for size in sizes], sizes, "twins")
        shaded_apart_and_the_rest_connected(model, puzzle.width, puzzle.height)

    def faults(self, puzzle: Board, shaded: Shading) -> Iterator[tuple[Any, ...]]:
        unshaded, width = ~shaded, puzzle.width
        flags = unshaded.flags()
        rows = [slice(at, at + width, 1) for at in range(0, len(flags), width)]
        for line in rows + [slice(at, len(flags), width) for at in range(width)]:
            standing = list(compress(puzzle.numbers[line], flags[line]))
            if len(set(standing)) == len(standing):
                continue
            for number, times in Counter(standing).items():
                if times > 1 and number is not None:
                    cells = compress(puzzle.cells[line], flags[line])
                    yield "twins", *(cell for cell in cells if puzzle.clues.get(cell) == number)
        for pair in shaded.touching():
            yield "apart", *pair
        if not unshaded.is_connected():
            yield ("connected",)

    def words(self, puzzle: Board, tag: Tag) -> str:
        if tag.rule == "twins":
            return (
                f"at most one of the {puzzle.clues[tag.places[0]]}s at {named(tag.places)} is "
                "unshaded"
            )
        if tag.rule == "apart":
            return f"{named(tag.places)} are not both shaded"
        return super().words(puzzle, tag)

    def from_game_id(self, width: int, height: int, description: str) -> Board | None:
        numbers = tuple(map(SINGLES_DIGITS.find, description))
        if len(numbers) != width * height or min(numbers) < 1:
            return None
        return Board(self.name, width, height, numbers, (), self)


HITORI = Hitori()
