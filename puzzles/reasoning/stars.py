"""One scale for all genres: where a puzzle's effort, for its size, falls among published ones."""

import json
from bisect import bisect_right
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from ...solvers.problem import Problem
from ..board.board import Board


class Scale(NamedTuple):
    """Effort grows as a power of the cells. Each cut is the least that earns one more star."""

    power: float
    cuts: list[float]

    def load(self, effort: int, cells: int) -> float:
        return float(effort / cells**self.power)


@cache
def scales() -> dict[str, Scale]:
    """benchmarks/stars.py writes them."""
    stored = json.loads(files(__package__).joinpath("stars.json").read_text())
    return {kind: Scale(each["power"], each["cuts"]) for kind, each in stored.items()}


def stars_of(puzzle: Problem, effort: int | None) -> int | None:
    """From 1 to 5; None for a kind with no scale. By its genre's, any mix would have five."""
    if effort is None or not isinstance(puzzle, Board) or puzzle.family.added:
        return None
    if not (scale := scales().get(puzzle.kind.partition("+")[0])):
        return None
    return 1 + bisect_right(scale.cuts, scale.load(effort, puzzle.width * puzzle.height))
