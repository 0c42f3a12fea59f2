"""Small sets as the bits of a number."""

from collections.abc import Iterable
from functools import lru_cache


@lru_cache(2**14)
def members(bits: int) -> tuple[int, ...]:
    found = []
    while bits:
        found.append((bits & -bits).bit_length() - 1)
        bits &= bits - 1
    return tuple(found)


def as_bits(numbers: Iterable[int]) -> int:
    return sum(1 << n for n in set(numbers))
