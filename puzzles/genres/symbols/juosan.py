"""Juosan: a bar in each cell, and never three side by side."""

from gridwright import parts
from gridwright.parts import Count, CountsTheCommoner, Emblem, Family, Holding, InARow, Symbols


class Juosan(Family):
    name = "juosan"
    most_cells = 10_000
    answer = Symbols(Emblem.BARS)
    rules = (
        Count(Holding("h", "horizontal bar"), per=InARow(3, ["down"]), most=2, name="stack"),
        Count(Holding("v", "vertical bar"), per=InARow(3, ["across"]), most=2, name="fence"),
        CountsTheCommoner(Holding("h")),
    )

    grades = "easy", "medium", "hard"
    sketch = parts.FittedRoomSketch.adjusted(
        share=0.25, sizes={2: 2, 3: 4, 4: 3, 6: 1}, room_means=(2.9, 5.2), size=(7, 7)
    )
    link = parts.Link("juosan", parts.Walls(), parts.InRooms())
    example = """juosan
        4 4
        3 - 2 -
        - - 5 -
        4 - - -
        - - - -
        1 1 2 2
        1 1 3 3
        4 4 3 3
        4 4 4 3"""
