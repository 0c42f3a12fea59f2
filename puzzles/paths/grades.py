"""A path board's grade, from its number of routes."""

MOST_COUNTED = 24
# The fewest and the most routes of each grade; counting stops one past MOST_COUNTED.
ROUTES_FOR = {"tight": (1, 4), "steady": (5, MOST_COUNTED), "gentle": (25, 25)}
CAP = MOST_COUNTED + 1


def grade_for(routes: int) -> str | None:
    return next((grade for grade, (low, high) in ROUTES_FOR.items() if low <= routes <= high), None)
