"""Minesweeper: numbers count the mines round them."""

from gridwright import parts
from gridwright.parts import PLACED, RING, NothingOnClues, Number, NumbersCount, Totals


class Minesweeper(parts.Family):
    name = "minesweeper"
    answer = parts.Things(parts.Emblem.MINE)
    rules = NumbersCount(PLACED, RING, token=Number("#")), NothingOnClues, Totals(PLACED)

    sketch = parts.Sketch.adjusted(density=0.3, share=0.35)
    link = parts.LinkByNumber(
        {(): "mines"}, parts.InCells(parts.Spelling("g", {".": "#"}, numbers=True))
    )
    example = """minesweeper
        5 5
        2 - 3 2 -
        - - 5 - -
        - - - 3 -
        3 4 3 - -
        1 - - - 1"""
