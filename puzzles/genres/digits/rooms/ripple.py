"""Ripple Effect: equal numbers in a line keep their distance."""

from gridwright import parts
from gridwright.parts import ROOM, Differ, Digits, EqualsApart, Family, Givens


def itself(number: int) -> int:
    return number


class Ripple(Family):
    name, title = "ripple", "Ripple Effect"
    most_cells = 2500
    answer = Digits(most=ROOM.size)
    rules = (
        Differ(ROOM, sentence="A room of K cells holds 1 to K."),
        EqualsApart(itself, "Two equal numbers N in a line have at least N cells between them."),
        Givens,
    )

    supposing = 1, 4
    sketch = parts.RoomSketch.adjusted(share=0.17, sizes={1: 2, 2: 2, 3: 3, 4: 4, 5: 4, 6: 2})
    link = parts.Link("ripple", parts.Walls(), parts.InCells())
    example = """ripple
        4 4
        - - - 2
        - - 5 -
        - - - -
        - - - -
        1 1 2 2
        2 2 2 3
        4 4 5 3
        4 5 5 3"""
