"""Country Road: a loop that visits each room once."""

from gridwright import parts
from gridwright.parts import ACROSS_WALL, DRAWN, OUTLINE, ROOM, VISITED, Count


class CountryRoad(parts.Family):
    name, title = "countryroad", "Country Road"
    most_cells = 10_000
    answer = parts.Lines()
    rules = (
        parts.OneLoop,
        Count(DRAWN, per=OUTLINE, equal=2, sentence="It enters and leaves each room just once."),
        Count(VISITED, per=ACROSS_WALL, least=1),
        parts.NumbersCount(VISITED, ROOM, token=parts.Number("?", figure=parts.Figure.CORNER)),
    )

    by_sight = ("what every way shares",)
    sketch = parts.FittedRoomSketch.adjusted(options=(), share=0.1)
    link = parts.Link("country", parts.Walls(), parts.InRooms())
    example = """countryroad
        4 4
        1 - 6 -
        - - - -
        - - - -
        - - - -
        1 1 2 2
        1 1 2 2
        3 3 2 2
        3 3 3 3"""
