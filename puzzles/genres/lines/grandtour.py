"""Grand Tour: a loop through every cell, of which some steps are given."""

from gridwright.parts import Family, GivenSteps, Lines, OneLoop, PassesEveryCell, Sketch


class GrandTour(Family):
    name, title = "grandtour", "Grand Tour"
    most_cells = 10_000
    answer = Lines()
    rules = OneLoop, PassesEveryCell, GivenSteps

    sketch = Sketch.adjusted(size=(8, 8), most_cells=196, options=(), share=0.3)
    example = """grandtour
        6 6
        - - - - -
        - - - - 1
        - - - - -
        1 - - - -
        - 1 - - -
        - - 1 - -
        - 1 1 - - -
        - - - - 1 -
        - - - - - -
        - - 1 1 - -
        - - - - 1 -"""
