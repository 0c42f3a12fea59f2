"""Tatamibari: rectangles that are square, wide or tall, and never four at a corner."""

from gridwright import parts
from gridwright.parts import CROSSING, WALLS, Count, Family, RectanglesOfShape, Regions


class Tatamibari(Family):
    name = "tatamibari"
    most_cells = 2500
    answer = Regions()
    rules = (
        Count(WALLS, per=CROSSING, most=3, sentence="Four regions never meet at a corner."),
        RectanglesOfShape,
    )

    grades = "easy", "medium", "hard"
    sketch = parts.MarkSketch.adjusted(
        marks={"?": 0.3}, thins=False, share=0.3, shares=(0.25, 0.38)
    )
    link = parts.Link(
        "tatamibari", parts.InCells(parts.Spelling("g", {"1": "v", "2": "h", "3": "+", ".": "?"}))
    )
    example = """tatamibari
        5 5
        - - - + -
        h - - - v
        - v + - v
        - - - v -
        - - v + -"""
