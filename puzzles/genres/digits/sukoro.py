"""Sukoro: each number counts the numbers that touch it."""

from gridwright import parts
from gridwright.parts import BOARD, FILLED, PAIR, Count


class Sukoro(parts.Family):
    name = "sukoro"
    most_cells = 2500
    answer = parts.Digits(most=4, blanks=True)
    rules = (
        parts.NumbersCountNeighbours,
        parts.Differ(PAIR, sentence="Equal numbers do not touch."),
        parts.AllConnected(FILLED),
        Count(FILLED, per=BOARD, least=1),
        parts.Givens(gives_blanks=False),
    )

    sketch = parts.Sketch.adjusted(size=(8, 8), most_cells=225, share=0.3, shares=(0.19, 0.38))
    link = parts.Link("sukoro", parts.InCells(parts.Decimal()))
    example = """sukoro
        5 5
        - - 1 3 -
        1 - - - -
        - 2 - 4 -
        1 - - - -
        - - - 1 -"""
