"""Norinori: two shaded cells in each room, and all in dominoes."""

from gridwright import parts
from gridwright.parts import ROOM, SHADED, Count, EachTouches, Family, Shading


class Norinori(Family):
    name = "norinori"
    answer = Shading()
    rules = EachTouches(SHADED, 1), Count(SHADED, per=ROOM, equal=2)

    supposing = 1, 4
    sketch = parts.FittedRoomSketch.adjusted(
        options=(),
        sizes={2: 2, 3: 1, 4: 2, 5: 2, 6: 2, 8: 2, 10: 2},
        room_means=(4.5, 6.3),
        starts_from_groups=True,
    )
    link = parts.Link("norinori", parts.Walls())
    example = """norinori
        6 6
        1 2 3 4 4 4
        1 2 3 4 4 4
        2 2 3 4 5 5
        6 2 3 3 3 5
        6 6 7 3 3 8
        6 7 7 3 3 8"""
