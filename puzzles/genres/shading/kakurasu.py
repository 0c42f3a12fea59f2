"""Kakurasu: clues add up the places of the shaded cells."""

from gridwright.parts import EveryNumber, Family, InMargins, Link, Shading, Sketch, SumsOfPlaces


class Kakurasu(Family):
    name = "kakurasu"
    most_cells = 20 * 20
    answer = Shading()
    rules = (SumsOfPlaces,)

    supposing = 3, 4
    sketch = Sketch.adjusted(size=(7, 7), most_cells=100, options=(), density=0.35, thins=False)
    link = Link("box", InMargins(EveryNumber(32)), adds="nonempty")
    example = """kakurasu
        4 4
        4 5 3 0
        6 3 1 2"""
