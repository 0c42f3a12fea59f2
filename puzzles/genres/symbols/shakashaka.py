"""Shakashaka: black triangles that leave only white rectangles."""

from gridwright import parts
from gridwright.parts import FILLED, NEIGHBOURS, NumbersCount, WhiteRectangles


class Shakashaka(parts.Family):
    name = "shakashaka"
    most_cells = 2500
    answer = parts.Symbols(parts.Emblem.HALVES, blanks=True)
    rules = (
        WhiteRectangles("All that stays white forms rectangles, upright or turned."),
        NumbersCount(
            FILLED,
            NEIGHBOURS,
            on_black_cells=True,
            sentence="A number counts the triangles beside it.",
        ),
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
