"""Nawabari: rectangles, each with a number that counts its cell's border."""

from gridwright import parts
from gridwright.parts import BorderCounts, Family, OneClueRectangles, Regions


class Nawabari(Family):
    name = "nawabari"
    most_cells = 2500
    answer = Regions()
    rules = OneClueRectangles, BorderCounts(without="?")

    supposing = 1, 3
    sketch = parts.MarkSketch.adjusted(
        marks={"?": 0.33}, thins=False, share=0.33, shares=(0.27, 0.4)
    )
    link = parts.Link("nawabari", parts.InCells(parts.Decimal()))
    example = """nawabari
        5 5
        4 4 - 4 3
        - - - 4 -
        - - - 3 -
        - - - 3 3
        - 2 3 - -"""
