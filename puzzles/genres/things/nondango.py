"""Nondango: one black circle in each room, and never three alike."""

from gridwright import parts
from gridwright.parts import PLACED, ROOM, CluesInARow, Count, Emblem, Family, OnlyOnMarks, Things


class Nondango(Family):
    name = "nondango"
    most_cells = 10_000
    answer = Things(Emblem.BLACK_STONE)
    rules = (
        Count(PLACED, per=ROOM, equal=1, sentence="Blacken just one circle in each room."),
        OnlyOnMarks("w", Emblem.CIRCLE),
        Count(
            PLACED,
            per=CluesInARow(3),
            least=1,
            most=2,
            sentence="No three circles in a row, across, down or diagonally, have one colour.",
        ),
    )

    supposing = 1, 4
    sketch = parts.RoomSketch.adjusted(
        marks={"w": 0.68}, sizes={2: 4, 3: 3, 4: 2, 5: 1}, thins=False, share=0.7
    )
    link = parts.Link("nondango", parts.Walls(), parts.Marked("w", bit=False))
    example = """nondango
        4 4
        w w - w
        - w w w
        w w w w
        - - w w
        1 1 2 3
        4 1 2 3
        4 5 6 6
        4 5 6 6"""
