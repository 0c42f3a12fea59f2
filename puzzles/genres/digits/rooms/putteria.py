"""Putteria: one number in each room, its size, and none twice in a line."""

from gridwright import parts
from gridwright.parts import FILLED, LINE, PAIR, ROOM, Count, Differ, Givens, OnlyRoomSizes


class Putteria(parts.Family):
    name = "putteria"
    most_cells = 30 * 30
    answer = parts.Digits(most=ROOM.size, blanks=True)
    rules = (
        Count(FILLED, per=ROOM, equal=1),
        OnlyRoomSizes,
        Count(FILLED, per=PAIR, most=1, sentence="Numbers do not touch."),
        Differ(LINE),
        Givens,
    )

    supposes_from = "hard"
    grades = "easy", "medium", "hard"
    sketch = parts.SparseSketch.adjusted(
        share=0.1, sizes={2: 2, 3: 3, 4: 4, 5: 3}, room_means=(2.8, 9), size=(6, 6)
    )
    link = parts.Link(
        "putteria", parts.Walls(), parts.InCells(parts.Spelling("g", {".": 0}, numbers=True))
    )
    example = """putteria
        4 4
        - - - -
        - - - -
        - - - 4
        - - - x
        1 1 1 2
        1 3 4 2
        3 3 4 5
        3 5 5 5"""
