"""Clues of the added rules on an empty 4x4 Sudoku, each with what it asks in plain Python."""

from functools import cache

import gridwright

CELLS = [10 * r + c for r in range(1, 5) for c in range(1, 5)]


def board(rule, lines):
    block = [rule, *lines.split("/")] if lines else []
    return gridwright.parse("\n".join([f"sudoku+{rule}", "4 4", *["- - - -"] * 4, *block]))


@cache
def every_grid():
    return frozenset(gridwright.solutions(gridwright.parse("sudoku\n4 4\n" + "- - - -\n" * 4)))


def apart(*steps):
    return [(a, a + step) for a in CELLS for step in steps if a + step in CELLS]


def differ(d, *cells):
    return len(set(map(d, cells))) == len(cells)


def bare(d, fits, marked):
    """Whether just the marked pairs of touching cells fit."""
    return [(a, b) for a, b in apart(1, 10) if fits(d(a), d(b))] == marked


# A test is given a function from a cell, such as 12 for r1c2, to its digit.
CLUES = [
    ("diagonal", "", lambda d: differ(d, 11, 22, 33, 44) and differ(d, 14, 23, 32, 41)),
    ("diagonal", "rising", lambda d: differ(d, 14, 23, 32, 41)),
    ("antiknight", "", lambda d: all(d(a) != d(b) for a, b in apart(8, 12, 19, 21))),
    ("disjoint", "", lambda d: all(differ(d, n, n + 2, n + 20, n + 22) for n in (11, 12, 21, 22))),
    ("extra", "r2c2 r2c3 r3c2 r3c3", lambda d: differ(d, 22, 23, 32, 33)),
    (
        "cages",
        "6 r1c2 r1c3 r2c3/r2c3 r3c2",
        lambda d: {d(12), d(13), d(23)} == {1, 2, 3} and d(23) != d(32),
    ),
    ("cages", "3 r1c1 r1c2/5 r1c2 r1c3", lambda d: d(11) + d(12) == 3 and d(12) + d(13) == 5),
    ("parity", "odd r1c1 r2c3/even r4c4", lambda d: d(11) % 2 and d(23) % 2 and not d(44) % 2),
    ("candidates", "1 4 r2c2", lambda d: d(22) in (1, 4)),
    ("fortress", "max r1c1 r1c2", lambda d: d(11) > d(21) and d(12) > max(d(13), d(22))),
    ("fortress", "min r2c1", lambda d: d(21) < min(d(11), d(22), d(31))),
    (
        "kropki",
        "white r1c1 r1c2/black r3c3 r4c3",
        lambda d: abs(d(11) - d(12)) == 1 and d(33) * d(43) in (2, 8),
    ),
    ("kropki", "white 3 r1c1 r1c2", lambda d: {d(11), d(12)} == {1, 4}),
    (
        "kropki",
        "all black/black 4 r2c2 r2c3/black 4 r2c2 r3c2/black 4 r2c3 r3c3/black 4 r3c2 r3c3",
        lambda d: bare(
            d, lambda a, b: a * b == 4 and a != b, [(22, 23), (22, 32), (23, 33), (32, 33)]
        ),
    ),
    ("xv", "v r1c1 r2c1", lambda d: d(11) + d(21) == 5),
    ("xv", "all", lambda d: all(d(a) + d(b) != 5 for a, b in apart(1, 10))),
    ("greater", "r2c2 r1c2", lambda d: d(22) > d(12)),
    ("thermo", "r1c1 r1c2 r1c3", lambda d: d(11) < d(12) < d(13)),
    ("thermo", "slow r1c1 r1c2 r2c3", lambda d: d(11) <= d(12) <= d(23)),
    ("arrow", "r1c1 r1c2 r2c3", lambda d: d(11) == d(12) + d(23)),
    ("arrow", "double r1c1 r1c2 r2c3 r3c3", lambda d: d(11) + d(33) == d(12) + d(23)),
    (
        "arrow",
        "pill r1c1 r1c2 r1c3 r2c3 r3c2 r4c2 r4c3",
        lambda d: 10 * d(11) + d(12) == sum(map(d, (13, 23, 32, 42, 43))),
    ),
    ("whisper", "r1c1 r1c2 r2c3", lambda d: min(abs(d(12) - d(n)) for n in (11, 23)) > 1),
    ("whisper", "3 r1c1 r1c2", lambda d: {d(11), d(12)} == {1, 4}),
    ("renban", "r1c1 r1c2 r1c3", lambda d: {d(11), d(12), d(13)} in ({1, 2, 3}, {2, 3, 4})),
    ("palindrome", "r1c3 r2c2 r3c1", lambda d: d(13) == d(31)),
    ("between", "r1c1 r1c2 r1c3", lambda d: (d(11) - d(12)) * (d(12) - d(13)) > 0),
    (
        "regionsum",
        "r1c2 r1c3 r2c3",
        lambda d: d(12) == d(13) + d(23),
    ),
    (
        "entropic",
        "r1c1 r1c2 r1c3",
        lambda d: sorted(max(d(n), 2) for n in (11, 12, 13)) == [2, 3, 4],
    ),
    ("modular", "r1c1 r1c2 r1c3", lambda d: {d(n) % 3 for n in (11, 12, 13)} == {0, 1, 2}),
    ("zipper", "r1c1 r1c2 r2c3", lambda d: d(11) + d(23) == d(12)),
    ("zipper", "r1c1 r1c2 r2c3 r3c3", lambda d: d(11) + d(33) == d(12) + d(23)),
    (
        "quadruple",
        "1 1 3 r1c2 r1c3 r2c2 r2c3",
        lambda d: (held := [d(n) for n in (12, 13, 22, 23)]).count(1) == 2 and 3 in held,
    ),
    ("clone", "r1c1 r1c2 r3c2 r3c3", lambda d: (d(11), d(12)) == (d(32), d(33))),
    ("indexing", "column r1c2/row r1c3", lambda d: d(10 + d(12)) == 2 and d(10 * d(13) + 3) == 1),
    ("sandwich", "5 r0c1", lambda d: {d(11), d(41)} == {1, 4}),
    ("sandwich", "0 r1c5", lambda d: any(d(n) * d(n + 1) == 4 for n in (11, 12, 13))),
    ("littlekiller", "5 r0c2 r1c3", lambda d: d(13) + d(24) == 5),
    ("xsum", "6 r1c5", lambda d: sum(d(14 - n) for n in range(d(14))) == 6),
    ("skyscraper", "4 r5c2", lambda d: d(42) < d(32) < d(22) < d(12)),
]
