"""Slant: a diagonal in each cell, and no loop."""

from gridwright import parts
from gridwright.parts import DiagonalCounts, DiagonalsCloseNoLoop, Emblem, Family, Symbols


class Slant(Family):
    name = "slant"
    most_cells = 10_000
    answer = Symbols(Emblem.DIAGONALS)
    rules = DiagonalsCloseNoLoop, DiagonalCounts

    sketch = parts.Sketch.adjusted(size=(8, 8), most_cells=400, share=0.55)
    link = parts.Link("gokigen", parts.InMargins(parts.UpToFour()))
    tatham = parts.GameId("slant", parts.spaced_corners)
    example = """slant
        5 5
        1 - - - 1 -
        0 2 - - - 1
        - - - 3 1 -
        - - 4 - 1 -
        0 4 1 - 4 -
        - - - - - -"""
