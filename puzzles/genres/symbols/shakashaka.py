"""Shakashaka: black triangles that leave only white rectangles."""

from gridwright import parts
from gridwright.parts import FILLED, NEIGHBOURS, NumbersCount, WhiteRectangles


class Shakashaka(parts.Family):
    name = "shakashaka"
    most_cells = 2500
    answer = parts.Symbols(parts.Emblem.HALVES, blanks=True)
    rules = (
        WhiteRectangles(
            "Blacken half of some cells, to leave white rectangles, upright or turned."
        ),
        NumbersCount(FILLED, NEIGHBOURS, on_black_cells=True),
    )

    supposing = 1, 2
    sketch = parts.MarkSketch.adjusted(marks={"#": 0.12}, share=0.1)
    link = parts.Link("shakashaka", parts.InCells(parts.UpToFour("#")))
    example = """shakashaka
        5 5
        0 - - - -
        # - - - 2
        - # # - -
        - - # - -
        - - - - #"""
