"""Sashigane: cut the board into L shapes."""

from gridwright.parts import BendsAndEnds, EachAnL, Family, InCells, Link, Regions, Sketch, Spelling


class Sashigane(Family):
    name = "sashigane"
    most_cells = 2500
    answer = Regions()
    rules = EachAnL, BendsAndEnds

    sketch = Sketch.adjusted(size=(8, 8), most_cells=225, options=(), density=0.3, share=0.25)
    link = Link(
        "sashigane", InCells(Spelling("k", dict(zip("ghij", "nswe", strict=True)), numbers=True))
    )
    example = """sashigane
        5 5
        s 3 - - -
        - - - - -
        - - 3 w -
        - - - - -
        - e - - 7"""
