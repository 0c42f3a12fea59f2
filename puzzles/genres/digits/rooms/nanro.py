"""Nanro: each number counts the numbered cells of its room."""

from gridwright import parts
from gridwright.parts import ACROSS_WALL, FILLED, SQUARE, Count


class Nanro(parts.Family):
    name = "nanro"
    most_cells = 2500
    answer = parts.Digits(most=parts.ROOM.size, blanks=True)
    rules = (
        parts.NumbersCountTheirRoom,
        parts.Differ(ACROSS_WALL, sentence="Equal numbers in different rooms do not touch."),
        parts.AllConnected(FILLED),
        Count(FILLED, per=SQUARE, most=3),
        parts.Givens(gives_blanks=False),
    )

    sketch = parts.RoomSketch.adjusted(
        share=0.25, shares=(0.1, 0.33), room_means=(3.4, 5.3), sizes={2: 1, 3: 2, 4: 4, 5: 3, 6: 1}
    )
    link = parts.Link("nanro", parts.Walls(), parts.InCells())
    example = """nanro
        4 4
        5 5 - -
        - - 5 -
        5 - - 4
        5 2 - 4
        1 1 2 2
        1 1 1 2
        1 3 2 2
        1 3 3 2"""
