"""Araf: regions with two numbers each, and an area between them."""

from gridwright.parts import AreaBetweenTwoNumbers, BetweenSketch, Family, InCells, Link, Regions


class Araf(Family):
    name = "araf"
    most_cells = 20 * 20
    answer = Regions()
    rules = (AreaBetweenTwoNumbers,)

    supposing = 3, 7
    sketch = BetweenSketch.adjusted(shares=(0.13, 0.5))
    link = Link("araf", InCells())
    example = """araf
        5 5
        - - - 2 -
        3 5 4 - -
        3 - - 8 -
        3 1 - 6 -
        2 - - 5 6"""
