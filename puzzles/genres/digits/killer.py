"""Killer Sudoku: cages with sums take the place of givens."""

from gridwright.parts import (
    BOX,
    CAGE,
    COLUMN,
    ROW,
    AddUpToClue,
    CageSketch,
    Differ,
    Digits,
    Family,
    GameId,
    gapped_walls,
    no_givens,
    spaced_cells,
)

# How often a cage has each number of cells. Small cages give too much away.
LARGE, LARGER = {"sizes": {2: 25, 3: 40, 4: 25, 5: 10}}, {"sizes": {2: 15, 3: 35, 4: 30, 5: 20}}


class Killer(Family):
    name = "killer"
    title = "Killer Sudoku"
    is_square = True
    most_cells = 16 * 16
    answer = Digits()  # From 1 to the board's width.
    rules = Differ(ROW), Differ(COLUMN), Differ(BOX), AddUpToClue(CAGE, digits_differ=True)

    # How it is graded, generated and written elsewhere.
    supposing = 2, 6
    supposes_from = "hard"
    sketch = CageSketch.adjusted(symmetry="rotate", graded={"hard": LARGE, "expert": LARGER})
    tatham = GameId("solo", no_givens, gapped_walls, spaced_cells(), option="k", in_boxes=True)
    # The clues, and then each cell's room.
    example = """killer
        4 4
        4 6 5 -
        - - 9 6
        3 - - -
        7 - - -
        1 2 3 3
        1 2 4 5
        6 6 4 5
        7 7 4 5"""
