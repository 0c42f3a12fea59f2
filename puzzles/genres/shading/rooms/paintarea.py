"""Paint Area: shade whole rooms, with no 2x2 square of one colour."""

from gridwright import parts
from gridwright.parts import NEIGHBOURS, ROOM, SHADED, SQUARE, Count


class PaintArea(parts.Family):
    name, title = "paintarea", "Paint Area"
    most_cells = 10_000
    answer = parts.Shading()
    rules = (
        parts.ShadedConnected,
        Count(SHADED, per=SQUARE, least=1, most=3, sentence="No 2x2 square is of one colour."),
        parts.AllAlike(ROOM),
        parts.NumbersCount(SHADED, NEIGHBOURS),
    )

    sketch = parts.FittedRoomSketch.adjusted(
        share=0.16, sizes={1: 4, 2: 4, 3: 3}, room_means=(1.3, 1.8)
    )
    link = parts.Link("paintarea", parts.Walls(), parts.InCells(parts.Decimal()))
    example = """paintarea
        4 4
        1 - 0 -
        - - - -
        - - - -
        - - - 2
        1 2 2 3
        1 4 5 6
        7 4 4 6
        7 8 9 10"""
