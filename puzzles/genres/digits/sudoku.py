"""Sudoku: each number once in every row, column and box."""

from gridwright.parts import (
    BOX,
    COLUMN,
    ROW,
    Differ,
    Digits,
    Family,
    GameId,
    Givens,
    InCells,
    Link,
    Sketch,
    spaced_cells,
)


class Sudoku(Family):
    name = "sudoku"
    is_square = True
    most_cells = 25 * 25
    answer = Digits()  # From 1 to the board's width.
    rules = Differ(ROW), Differ(COLUMN), Differ(BOX), Givens

    # How it is graded, generated and written elsewhere.
    supposing = 2, 4
    supposes_from = "expert"
    sketch = Sketch.adjusted(
        size=(9, 9), most_cells=16 * 16, share=0.4, symmetry="rotate", sweeps=True
    )
    link = Link("sudoku", InCells())
    tatham = GameId("solo", spaced_cells(), in_boxes=True)
    example = """sudoku
        4 4
        - 3 1 2
        - 1 - -
        - - - -
        - - 3 4"""
