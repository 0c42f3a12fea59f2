"""Suguru: each room counts up from 1, and equal numbers never touch."""

from gridwright import parts
from gridwright.parts import HUDDLE, ROOM, Differ, Digits, Family, Givens


class Suguru(Family):
    name = "suguru"
    most_cells = 2500
    answer = Digits(most=ROOM.size)
    rules = (
        Differ(ROOM, sentence="A room of K cells holds 1 to K."),
        Differ(HUDDLE, sentence="Equal numbers do not touch, even at corners."),
        Givens,
    )

    supposing = 1, 4
    sketch = parts.RoomSketch.adjusted(share=0.33, sizes={4: 1, 5: 5, 6: 3}, shares=(0.19, 0.52))
    link = parts.Link("suguru", parts.Walls(), parts.InCells())
    example = """suguru
        4 4
        - 3 - -
        5 4 6 2
        1 3 - 4
        - - - 1
        1 1 2 2
        1 1 2 2
        1 3 2 2
        3 3 3 3"""
