"""KenKen: a Latin square in which each cage makes its clue by arithmetic."""

from gridwright.parts import (
    COLUMN,
    ROW,
    CageSketch,
    Differ,
    Digits,
    Family,
    GameId,
    RoomArithmetic,
    gapped_walls,
    signed_room_clues,
)

# How often a cage has each number of cells.
USUAL = {2: 68, 3: 28, 4: 4}
GRADED = {
    "medium": {"regrowths": 2, "hardening_tries": 8},
    "hard": {"sizes": {2: 45, 3: 40, 4: 15}},
    "expert": {"sizes": {3: 50, 4: 50}},
}


class KenKen(Family):
    name = "kenken"
    title = "KenKen"
    is_square = True
    most_cells = 16 * 16
    answer = Digits()  # From 1 to the board's width.
    rules = Differ(ROW), Differ(COLUMN), RoomArithmetic

    # How it is graded, generated and written elsewhere.
    supposing = 2, 6
    supposes_from = "hard"
    sketch = CageSketch.adjusted(size=(6, 6), smallest=3, sweeps=True, sizes=USUAL, graded=GRADED)
    tatham = GameId("keen", gapped_walls, signed_room_clues)
    # The clues, and then each cell's room.
    example = """kenken
        4 4
        8* 3/ - 2-
        - - 1- -
        1- 1- - 3*
        - - 2 -
        1 2 2 3
        1 1 4 3
        5 6 4 7
        5 6 8 7"""
