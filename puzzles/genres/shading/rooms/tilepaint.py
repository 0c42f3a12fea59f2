"""Tilepaint: shade whole rooms, so many cells in each line."""

from gridwright import parts
from gridwright.parts import ROOM, AllAlike, Family, LineCounts, Shading


class Tilepaint(Family):
    name = "tilepaint"
    most_cells = 2500
    answer = Shading()
    rules = AllAlike(ROOM), LineCounts

    by_sight = ("what every way shares",)
    sketch = parts.FittedRoomSketch.adjusted(
        size=(10, 10), options=(), share=0.17, room_means=(2.9, 5.0), tiny=49
    )
    link = parts.Link(
        "tilepaint",
        parts.Walls(),
        parts.NoCells(optional=False),
        parts.InMargins(parts.EveryNumber(16, ".")),
        adds="nonempty",
    )
    example = """tilepaint
        5 5
        - - - 2 -
        - 3 3 - 1
        1 2 2 3 3
        1 2 2 2 3
        4 2 5 5 6
        4 7 8 8 7
        4 7 7 7 7"""
