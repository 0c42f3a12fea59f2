"""Subtotals of long counts, as a totalizer (Bailleux and Boufkhad, 2003).

A counter explains itself literal by literal, so a search refutes each way to share out a total by
itself. A helper that says "this half has over five" lets it learn about them all at once.
"""

from collections.abc import Sequence
from itertools import pairwise, product

from ..model.model import Model

# A count is long if it needs, or allows, so many of its literals to hold and as many to fail.
LONG_COUNT = 12


def long_counts(model: Model) -> dict[int, int]:
    """By its number, roughly how many clauses the subtotals of each would take."""
    sizes = (end - begin for begin, end in pairwise(model.ends))
    return {
        number: size * min(high, size - low)
        for number, (size, low, high) in enumerate(zip(sizes, model.lows, model.highs, strict=True))
        if LONG_COUNT <= low <= min(high, size - LONG_COUNT)
        or max(low, LONG_COUNT) <= high <= size - LONG_COUNT
    }


def with_subtotals(model: Model) -> Model:
    """The same answers. The counts stay, as they are the quicker to follow."""
    summed = model.copy(model.tick)
    summed.checked = False
    for number in long_counts(model):
        literals, tag = model.literals_of(number), model.tag(number)
        most_failing, clauses = len(literals) - model.lows[number], list[list[int]]()
        subtotal(summed, literals, model.highs[number], most_failing, clauses)
        summed.many(clauses, [1] * len(clauses), list(map(len, clauses)), tag.rule, tag.places)
    return summed


def subtotal(
    model: Model, literals: Sequence[int], most: int, most_failing: int, clauses: list[list[int]]
) -> tuple[int, list[int]]:
    """The fewest of these that can hold, and a literal for each one more: that so many do."""
    if len(literals) == 1:
        return 0, list(literals)
    middle = len(literals) // 2
    least_left, left = subtotal(model, literals[:middle], most, most_failing, clauses)
    least_right, right = subtotal(model, literals[middle:], most, most_failing, clauses)
    model.tick()
    least = max(len(literals) - most_failing, 0)
    steps = list(model.helpers(min(len(literals), most) - least))
    for i, j in product(range(len(left) + 1), range(len(right) + 1)):
        more = least_left + i + least_right + j - least
        # A slice is empty where its part of the clause goes without saying.
        if 0 < more <= len(steps) + 1:
            reached = left[i - 1 : i] + right[j - 1 : j]
            clauses.append([-step for step in reached] + steps[more - 1 : more])
        if -1 <= more < len(steps):
            passed = left[i : i + 1] + right[j : j + 1]
            clauses.append(passed + [-step for step in steps[max(more, 0) : more + 1]])
    return least, steps
