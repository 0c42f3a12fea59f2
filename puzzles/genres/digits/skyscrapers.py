"""Skyscrapers: a Latin square of heights, with clues that count what can be seen."""

from gridwright.parts import (
    COLUMN,
    ROW,
    Differ,
    Digits,
    Family,
    GameId,
    Givens,
    InCells,
    InMargins,
    Link,
    Sketch,
    Skyline,
    slashed_margins,
    spaced_cells,
)


class Skyscrapers(Family):
    name = "skyscrapers"
    is_square = True
    most_cells = 16 * 16
    answer = Digits()  # From 1 to the board's width.
    rules = Differ(ROW), Differ(COLUMN), Givens, Skyline

    # How it is graded, generated and written elsewhere.
    supposing = 2, 6
    supposes_from = "hard"
    sketch = Sketch.adjusted(size=(6, 6), smallest=3, most_cells=9 * 9, share=0.45)
    link = Link("skyscrapers", InMargins(), InCells(optional=True))
    tatham = GameId("towers", slashed_margins, spaced_cells(optional=True))
    example = """skyscrapers
        4 4
        3 - 2 1
        - - - -
        4 2 - -
        - - - -
        - - - -
        - - - -
        - 4 - -
        - - - -"""
