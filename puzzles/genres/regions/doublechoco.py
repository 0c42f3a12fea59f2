"""Double Choco: regions of a white part and a grey part with one shape."""

from gridwright import parts
from gridwright.parts import EVEN_AREA, Family, Regions, TwinHalves


class DoubleChoco(Family):
    name, title = "doublechoco", "Double Choco"
    measures, most_cells = EVEN_AREA, 25 * 25
    answer = Regions()
    rules = (TwinHalves,)

    supposing = 3, 7
    sketch = parts.TwinSketch
    link = parts.Link("dbchoco", parts.Marked("g", "colours"), parts.InCells())
    example = """doublechoco
        4 4
        1 2 - -
        - - - -
        - 1 - -
        - - 3 -
        g g - -
        - g g g
        g g g -
        - - - -"""
