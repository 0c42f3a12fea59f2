"""Fobidoshi: connected circles, with never four in a row."""

from gridwright import parts
from gridwright.parts import PLACED, AllConnected, Count, Emblem, Family, GivenCells, InARow, Things


class Fobidoshi(Family):
    name = "fobidoshi"
    most_cells = 10_000
    answer = Things(Emblem.WHITE_STONE)
    rules = (
        AllConnected(PLACED),
        Count(PLACED, per=InARow(4), most=3),
        GivenCells({"o": Emblem.CIRCLE, "x": Emblem.EMPTY}),
    )

    sketch = parts.Sketch.adjusted(size=(8, 8), most_cells=225, density=0.9, share=0.42)
    example = """fobidoshi
        5 5
        o - o o o
        - x - o o
        - - - - -
        - - - o o
        - - - - x"""
