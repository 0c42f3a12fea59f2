"""Magnets: plates that are blank or have two poles, and equal poles never touch."""

from gridwright import parts
from gridwright.parts import PAIR, CountsAtBothEnds, Differ, Holding, OppositeOrBlank


class Magnets(parts.Family):
    name = "magnets"
    most_cells = 2500
    layers = (parts.Rooms(holes="#"),)
    answer = parts.Symbols({"+": parts.Emblem.PLUS, "-": parts.Emblem.MINUS}, blanks=True)
    rules = (
        OppositeOrBlank,
        Differ(PAIR, sentence="Equal poles do not touch."),
        CountsAtBothEnds(Holding("+", "plus", "pluses"), Holding("-", "minus", "minuses")),
    )

    sketch = parts.StripSketch.adjusted(size=(6, 6), most_cells=100, share=0.45)
    link = parts.Link(
        "magnets",
        parts.BothPoles(),
        parts.Walls(True),
        parts.NoCells(parts.Packed((None, 1, 2), 3), False),
        parts.Holes(),
    )
    tatham = parts.GameId("magnets", parts.magnet_plates)
    example = """magnets
        4 4
        - 2 - -
        - 1 1 1
        - 0 - -
        - 2 - 0
        1 2 3 4
        1 2 3 4
        5 5 6 6
        7 7 8 8"""
