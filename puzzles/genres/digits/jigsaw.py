"""Jigsaw Sudoku: rooms of any shape take the place of boxes."""

from gridwright.parts import (
    COLUMN,
    ROOM,
    ROW,
    BentBoxSketch,
    Differ,
    Digits,
    Family,
    GameId,
    Givens,
    RoomPer,
    Rooms,
    gapped_walls,
    spaced_cells,
)


class Jigsaw(Family):
    name = "jigsaw"
    title = "Jigsaw Sudoku"
    is_square = True
    most_cells = 25 * 25
    layers = (Rooms(one_per=RoomPer.ROW),)
    answer = Digits()  # From 1 to the board's width.
    rules = Differ(ROW), Differ(COLUMN), Differ(ROOM), Givens

    # How it is graded, generated and written elsewhere.
    supposing = 2, 4
    supposes_from = "expert"
    sketch = BentBoxSketch
    tatham = GameId("solo", spaced_cells(), gapped_walls, option="j")
    # The clues, and then each cell's room.
    example = """jigsaw
        4 4
        2 - - -
        - - - 4
        3 - - -
        - - 1 -
        1 2 3 3
        1 2 4 3
        1 2 4 3
        1 2 4 4"""
