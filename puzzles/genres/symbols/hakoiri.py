"""Hakoiri: a circle, a square and a triangle in each room."""

from gridwright import parts
from gridwright.parts import FILLED, HUDDLE, ROOM, AllConnected, Differ, Givens


class Hakoiri(parts.Family):
    name = "hakoiri"
    most_cells = 2500
    answer = parts.Symbols(
        {"C": parts.Emblem.CIRCLE, "S": parts.Emblem.SQUARE, "T": parts.Emblem.TRIANGLE},
        blanks=True,
    )
    rules = (
        Differ(ROOM, each_once=True),
        Differ(HUDDLE, sentence="Equal shapes do not touch, even at corners."),
        AllConnected(FILLED),
        Givens(gives_blanks=False),
    )

    sketch = parts.RoomSketch.adjusted(
        share=0.2, sizes={3: 1, 4: 4, 5: 3, 6: 2, 7: 1}, shares=(0.11, 0.34), room_means=(4.3, 5.1)
    )
    link = parts.Link(
        "hakoiri",
        parts.Walls(),
        parts.InCells(parts.Spelling("a", {"1": 1, "2": 3, "3": 2, ".": "?"})),
    )
    example = """hakoiri
        4 4
        - - T -
        - - C -
        C - - -
        - S - -
        1 1 2 2
        1 2 2 2
        3 3 4 4
        3 3 3 4"""
