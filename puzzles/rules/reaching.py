"""Four arms that run straight from a place, whose lengths are one of some ways."""

from collections.abc import Sequence

from ...solvers.model.model import Model
from ..board.places import Place
from .clauses import Clause


def add_arms(
    model: Model, arms: Sequence[Sequence[int]], ways: Sequence[Sequence[int]], rule: str, at: Place
) -> None:
    """An arm has the literals of its steps, outwards, and is as long as those hold from the first.

    A way has a length for each arm. Helpers say which way it is, and how far each arm reaches.
    """
    chosen, clauses = model.helpers(len(ways)), list[Clause]()
    ones: list[Sequence[int]] = [chosen]
    for side, steps in enumerate(arms):
        reached = [*steps[:1], *model.helpers(max(len(steps) - 1, 0))]
        for before, step, here in zip(reached, steps[1:], reached[1:], strict=False):
            clauses += (-here, step), (here, -before, -step)
        # Either it falls short of a length, or goes past it, or the way has just that length.
        lengths = [
            reached[:1],
            *([-here, *reached[n : n + 1]] for n, here in enumerate(reached, 1)),
        ]
        for helper, way in zip(chosen, ways, strict=True):
            lengths[way[side]].append(helper)
        ones += lengths
    lows, highs = [1] * (len(ones) + len(clauses)), [1] * len(ones) + list(map(len, clauses))
    model.many([*ones, *clauses], lows, highs, rule, (at,))
