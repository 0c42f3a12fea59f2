"""The sets of digits that make a clue."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from math import comb

# A clue with more sets of digits to try than this is left to the engine.
MOST_TRIED = 30_000
Combinations = tuple[tuple[int, ...], ...]


@lru_cache(64)
def by_result(
    values: Sequence[int], size: int, differ: bool, result: Callable[[Sequence[int]], int | None]
) -> dict[int | None, Combinations]:
    """Each combination has its digits' places among the values."""
    if comb(len(values) + (0 if differ else size - 1), size) > MOST_TRIED:
        return {}
    found: dict[int | None, list[tuple[int, ...]]] = {}
    choose = combinations if differ else combinations_with_replacement
    for turns in choose(range(len(values)), size):
        found.setdefault(result([values[turn] for turn in turns]), []).append(turns)
    return {made: tuple(some) for made, some in found.items()}


def as_sum(digits: Sequence[int]) -> str:
    return "+".join(map(str, digits))
