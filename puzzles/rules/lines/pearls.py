"""The patterns of white and black pearls that Masyu's solvers know by sight."""

from collections.abc import Iterator, Mapping
from operator import itemgetter
from typing import NamedTuple

from ...board.lattice import Lattice
from ...board.places import WAYS, Place, step


class Pattern(NamedTuple):
    technique: str
    words: str
    # Each pearl after the first: so many steps ahead of that and so many aside, and its colour.
    others: tuple[tuple[int, int, str], ...]


# In each, no line leaves the first pearl straight ahead. The first letter is its colour.
PATTERNS = {
    "www": Pattern(
        "three white pearls",
        "a line along the white pearls at {} could not turn beside the middle one",
        ((1, 0, "w"), (-1, 0, "w")),
    ),
    "bb": Pattern(
        "touching black pearls",
        "a line between the black pearls at {} would turn too soon",
        ((1, 0, "b"),),
    ),
    "b-ww": Pattern(
        "black pearl facing two white",
        "a line from the first of {} through the others could not turn beside the second",
        ((2, 0, "w"), (3, 0, "w")),
    ),
    "b-diagonal": Pattern(
        "black pearl between two white",
        "a line from the first of {} between the others would turn both the same way, and branch",
        ((1, 1, "w"), (1, -1, "w")),
    ),
}
# The most steps from a pattern's first pearl to another.
FURTHEST = 3
ASIDE = {"n": "e", "s": "w", "e": "s", "w": "n"}


def laid_out(pattern: Pattern, way: str) -> list[tuple[Place, str]]:
    """Its other pearls, if the first is at (0, 0) and it faces this way."""
    return [(step(step((0, 0), way, a), ASIDE[way], b), colour) for a, b, colour in pattern.others]


FACING = {name: {way: laid_out(each, way) for way in WAYS} for name, each in PATTERNS.items()}


def patterns_in(
    colours: Mapping[Place, str], lines: Lattice
) -> Iterator[tuple[str, tuple[Place, ...], int]]:
    """Each pattern's name, its pearls, and the edge that it rules out.

    The pearls of a colour are the bits of one number, so that a shift moves them all at once.
    """
    stride, bits = lines.width + FURTHEST, {"b": 0, "w": 0}
    for (r, c), colour in colours.items():
        bits[colour] |= 1 << r * stride + c
    for name, facing in FACING.items():
        found = []
        for way, others in facing.items():
            firsts = bits[name[0]]
            for (down, across), colour in others:
                shift = down * stride + across
                firsts &= bits[colour] >> shift if shift > 0 else bits[colour] << -shift
            while firsts:
                found.append((divmod(firsts.bit_length() - 1, stride), way))
                firsts ^= 1 << firsts.bit_length() - 1
        for (r, c), way in sorted(found, key=itemgetter(0)):
            pearls = [(r + down, c + across) for (down, across), _ in facing[way]]
            yield name, ((r, c), *pearls), lines.run((r, c), way)[0]
