"""School Trip: beds along one aisle, whose pillows the pillars count."""

from gridwright import parts
from gridwright.parts import NEIGHBOURS, SQUARE, Count

AISLE, PILLOWS = parts.Holding("#", "shaded cell"), parts.Holding("o", "pillow")


class SchoolTrip(parts.Family):
    name, title = "shugaku", "School Trip"
    most_cells = 2500
    answer = parts.Symbols({"#": parts.Figure.SHADE, "o": parts.Emblem.PILLOW, **parts.Emblem.FEET})
    rules = (
        parts.FeetPointAtHeads(PILLOWS, "Fill the board with beds of two cells, and shaded cells."),
        parts.BedsTouch(
            AISLE, "Each bed touches a shaded cell, and none has its pillow at the top."
        ),
        parts.AllConnected(AISLE),
        Count(AISLE, per=SQUARE, most=3),
        parts.NumbersCount(
            PILLOWS, NEIGHBOURS, token=parts.Number("?", figure=parts.Emblem.PILLAR), without="?"
        ),
    )

    sketch = parts.MarkSketch.adjusted(marks={"?": 0.2}, share=0.15)
    link = parts.Link(
        "shugaku", parts.InCells(parts.Spelling("6", {**{str(n): n for n in range(5)}, "5": "?"}))
    )
    example = """shugaku
        5 5
        ? - - - -
        - - ? 0 -
        - - - - ?
        - - 0 - -
        2 - ? 1 -"""
