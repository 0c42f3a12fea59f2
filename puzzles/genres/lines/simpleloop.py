"""Simple Loop: a loop through every white cell."""

from gridwright import parts
from gridwright.parts import Cells, Family, Figure, Lines, Marks, OneLoop, PassesEveryCell


class SimpleLoop(Family):
    name, title = "simpleloop", "Simple Loop"
    most_cells = 10_000
    layers = (Cells(Marks({"#": Figure.BLOCK})),)
    answer = Lines()
    rules = OneLoop, PassesEveryCell(but_black=True)

    grades = "easy", "medium", "hard"
    sketch = parts.Looping.adjusted(
        size=(8, 8), most_cells=225, options=(), thins=False, shares=(0.04, 0.33)
    )
    link = parts.Link("simpleloop", parts.Holes())
    example = """simpleloop
        5 5
        - - - # #
        - - - - #
        # - # - -
        # - - - -
        # - - - -"""
