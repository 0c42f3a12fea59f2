"""Creek: numbers on corners count shaded cells, and the rest is connected."""

from gridwright import parts
from gridwright.parts import CORNER, SHADED, Family, NumbersCount, Shading, UnshadedConnected


class Creek(Family):
    name = "creek"
    most_cells = 10_000
    answer = Shading()
    rules = UnshadedConnected, NumbersCount(SHADED, CORNER)

    sketch = parts.Sketch.adjusted(size=(8, 8), most_cells=400, share=0.5)
    link = parts.Link("creek", parts.InMargins(parts.UpToFour()), adds="nonempty")
    example = """creek
        5 5
        - - 2 1 - -
        - 4 - - - 1
        2 3 - 3 - 0
        - - - - - -
        0 1 1 1 - -
        - - - - - 1"""
