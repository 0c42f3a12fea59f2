"""Koburin: a loop through every cell but the shaded ones, which numbers count."""

from gridwright import parts
from gridwright.parts import NEIGHBOURS, SHADED


class Koburin(parts.Family):
    name = "koburin"
    most_cells = 10_000
    answer = parts.LinesAndShading()
    rules = (
        parts.OneLoop,
        parts.ShadedApart,
        parts.ShadedOrOnLoop,
        parts.NumbersCount(
            SHADED, NEIGHBOURS, token=parts.Number("?", figure=parts.Emblem.POST), without="?"
        ),
    )

    supposing = 1, 4
    sketch = parts.ArrowSketch.adjusted(size=(8, 8), most_cells=225)
    link = parts.Link("koburin", parts.InCells(parts.UpToFour()))
    example = """koburin
        5 5
        - - - - -
        - - - - -
        - 2 - 1 -
        - - - - -
        - - - 2 -"""
