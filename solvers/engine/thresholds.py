"""When the searches change tack. Tests lower these, so that small boards take every path."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass
class Thresholds:
    # Conflicts before the first restart, and before learnt clauses are first thinned.
    restart: int = 50
    thinning: int = 2000
    # Conflicts before guesses follow the longest trail, and not the latest.
    aiming: int = 2000
    # Activities are scaled down when one passes this.
    activity: float = 1e100
    # Solutions ruled out by a clause each, before an enumeration turns to flipping its guesses.
    blocked: int = 4
    # The longest "at most one" that is kept as pairs and not as a counter.
    pairwise: int = 3
    # The route search leaves out its whole-board checks on a board, or with a remainder, this
    # small.
    small_board: int = 25
    small_remainder: int = 18
    # Conflicts with no new route, before the route search gives way to the learning engine.
    stall: int = 300
    # The same for a chain of numbers, whose model takes about as long as these to build.
    chain: int = 2000
    # A Mosaic with more places than this is first solved in square tiles of that side.
    rehearsed: int = 20_000
    tile: int = 48
    # How many vertices around a change the connected constraint looks at.
    ball: int = 24
    # Conflicts before a search in a fixed order gives way to questions.
    patience: int = 300
    # Conflicts before a proof about Numberlink also looks at the gaps between numbers.
    gaps: int = 300
    # The rough cost of sweeping a graph, above which a tree is tried. At 0 it is always taken.
    swept: float = 1e8
    # If set, this is shown every explanation and learnt clause, as a clause of DIMACS literals.
    audit: Callable[[list[int]], None] | None = None


THRESHOLDS = Thresholds()
