"""Shimaguni: one island in each room, unlike those of its neighbours."""

from gridwright import parts
from gridwright.parts import ACROSS_WALL, ROOM, SHADED, Count


class Shimaguni(parts.Family):
    name = "shimaguni"
    most_cells = 2500
    answer = parts.Shading()
    rules = (
        Count(SHADED, per=ROOM, least=1),
        parts.AllConnected(SHADED, per=ROOM),
        parts.NumbersCount(SHADED, ROOM),
        Count(SHADED, per=ACROSS_WALL, most=1, sentence="Islands never touch across a wall."),
        parts.TouchingRoomsDiffer,
    )

    sketch = parts.RoomSketch.adjusted(
        share=0.08,
        density=0.9,
        room_means=(4.6, 12),
        sizes={3: 1, 4: 2, 5: 3, 6: 4, 7: 3, 8: 2},
        shares=(0, 0.16),
    )
    link = parts.Link("shimaguni", parts.Walls(), parts.InRooms())
    example = """shimaguni
        4 4
        5 - - 4
        - - - -
        2 - - -
        - - - -
        1 1 1 2
        1 1 2 2
        3 3 2 2
        3 3 3 2"""
