"""Thermometers: fill thermometers from their bulbs, so many cells in each line."""

from gridwright.parts import Family, FillsFromBulb, LineCounts, Mercury, TubeSketch


class Thermometers(Family):
    name = "thermometers"
    most_cells = 2500
    answer = Mercury()
    rules = FillsFromBulb, LineCounts

    sketch = TubeSketch
    example = """thermometers
        5 5
        2 4 4 1 1
        2 2 3 0 5
        e o o e o
        n o n o s
        e n n n w
        o w w o w
        o w o w w"""
