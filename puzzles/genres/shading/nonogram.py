"""Nonogram: shade the runs that each line's clue lists."""

from gridwright.parts import (
    Family,
    GameId,
    InRuns,
    Link,
    PictureSketch,
    RunLengths,
    Shading,
    slashed_runs,
)


class Nonogram(Family):
    name, most_cells = "nonogram", 150 * 150
    answer = Shading()
    rules = (RunLengths,)

    # How it is graded, generated and written elsewhere.
    supposing = 2, 0
    supposes_from = "hard"
    sketch = PictureSketch
    link = Link("nonogram", InRuns())
    tatham = GameId("pattern", slashed_runs)
    example = """nonogram
        5 5
        1 2
        1 3
        1 3
        1 1
        1
        4
        0
        3
        4
        2 1"""
