"""Aqre: connected shading, with never four of a colour in a row."""

from gridwright import parts
from gridwright.parts import ROOM, SHADED, Count, InARow, NumbersCount, ShadedConnected


class Aqre(parts.Family):
    name = "aqre"
    most_cells = 10_000
    answer = parts.Shading()
    rules = (
        ShadedConnected,
        Count(SHADED, per=InARow(4), least=1, most=3, sentence="No four in a row have one colour."),
        NumbersCount(SHADED, ROOM),
    )

    sketch = parts.RoomSketch.adjusted(
        share=0.22, sizes={2: 3, 3: 3, 4: 2, 5: 1}, room_means=(2.6, 9)
    )
    link = parts.Link("aqre", parts.Walls(), parts.InRooms())
    example = """aqre
        4 4
        0 - - 2
        2 - - -
        3 - - -
        - - - -
        1 1 1 2
        3 3 2 2
        4 3 5 5
        4 4 6 6"""
