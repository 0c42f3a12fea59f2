"""Dominosa: cut the board into a whole set of dominoes."""

from gridwright import parts
from gridwright.parts import CELL_EDGES, JOINS, WHOLE_SET, Count, EachPairOnce, Family, Regions


class Dominosa(Family):
    name = "dominosa"
    measures, most_cells = WHOLE_SET, 40 * 41
    answer = Regions()
    rules = (
        Count(
            JOINS,
            per=CELL_EDGES,
            equal=1,
            sentence="Cut the board into dominoes.",
            hint="{} is half of one domino",
        ),
        EachPairOnce,
    )

    supposing = 1, 4
    sketch = parts.DominoSketch
    tatham = parts.DominoId("dominosa")
    example = """dominosa
        4 5
        3 2 1 1 2
        0 0 2 0 2
        3 3 3 3 1
        1 0 2 1 0"""
