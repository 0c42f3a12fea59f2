"""Chocona: the shaded cells make rectangles."""

from gridwright import parts
from gridwright.parts import ROOM, SHADED, Barred, Family, NumbersCount, Shading


class Chocona(Family):
    name = "chocona"
    most_cells = 10_000
    answer = Shading()
    rules = (
        Barred("## #.", "Each group of shaded cells is a rectangle."),
        NumbersCount(SHADED, ROOM),
    )

    sketch = parts.RoomSketch.adjusted(share=0.2, density=0.7, room_means=(3.5, 7.5))
    link = parts.Link("chocona", parts.Walls(), parts.InRooms(), adds="nonempty")
    example = """chocona
        4 4
        1 - - -
        - 4 - 4
        - - - -
        - - - -
        1 1 1 1
        1 2 1 3
        4 2 3 3
        4 2 2 3"""
