"""Regional Yajilin: a loop through all but the shaded cells, which rooms count."""

from gridwright import parts
from gridwright.parts import ROOM, SHADED


class RegionalYajilin(parts.Family):
    name, title = "regionalyajilin", "Regional Yajilin"
    most_cells = 10_000
    answer = parts.LinesAndShading()
    rules = (
        parts.OneLoop,
        parts.ShadedApart,
        parts.ShadedOrOnLoop(clues_take_cells=False),
        parts.NumbersCount(SHADED, ROOM, token=parts.Number("?", figure=parts.Figure.CORNER)),
    )

    by_sight = ("what every way shares",)
    sketch = parts.RoomSketch.adjusted(
        share=0.2, sizes={1: 1, 2: 2, 3: 4, 4: 3, 5: 2}, room_means=(2.9, 9), size=(7, 7), reach=2
    )
    link = parts.Link("yajilin-regions", parts.Walls(), parts.InRooms())
    example = """regionalyajilin
        4 4
        - - 0 -
        - 0 1 -
        - - - -
        - - - -
        1 1 2 2
        1 3 4 5
        1 3 3 5
        1 3 3 3"""
