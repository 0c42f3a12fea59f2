"""Linesweeper: numbers count the cells round them that the loop passes."""

from gridwright import parts
from gridwright.parts import RING, VISITED, AvoidsClues, Emblem, Number, NumbersCount, OneLoop


class Linesweeper(parts.Family):
    name = "linesweeper"
    most_cells = 10_000
    answer = parts.Lines()
    rules = OneLoop, AvoidsClues, NumbersCount(VISITED, RING, token=Number(figure=Emblem.POST))

    sketch = parts.Sketch.adjusted(size=(8, 8), most_cells=225, options=(), density=0.3, share=0.18)
    example = """linesweeper
        5 5
        - - - - -
        - - - 6 -
        3 - - - -
        - - 7 - 4
        - - - - -"""
