"""Canal View: numbers see the shaded cells of one canal."""

from gridwright import parts
from gridwright.parts import CluesUnshaded, NoSquare, ShadedConnected, SightsOfShaded


class CanalView(parts.Family):
    name, title = "canalview", "Canal View"
    most_cells = 10_000
    answer = parts.Shading()
    rules = ShadedConnected, NoSquare, CluesUnshaded, SightsOfShaded

    sketch = parts.Sketch.adjusted(size=(8, 8), most_cells=225, share=0.23, shares=(0.16, 0.28))
    link = parts.Link("canal", parts.InCells())
    example = """canalview
        5 5
        - 3 - - -
        - 3 - 2 0
        - - - - -
        - - 4 - -
        - - - 3 -"""
