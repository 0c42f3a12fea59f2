"""Cave: one cave, whose numbers count what they see of it."""

from gridwright import parts
from gridwright.parts import SHADED, CluesUnshaded, GroupsReachEdge, Sights, UnshadedConnected


class Cave(parts.Family):
    name = "cave"
    most_cells = 10_000
    answer = parts.Shading()
    rules = UnshadedConnected, GroupsReachEdge(SHADED), CluesUnshaded, Sights

    sketch = parts.Sketch.adjusted(size=(8, 8), most_cells=400, density=0.45, share=0.24)
    link = parts.Link("cave", parts.InCells(), adds="nonempty")
    example = """cave
        5 5
        2 - - 3 -
        6 - 6 - -
        - - - - -
        - - 4 - -
        - - - 4 3"""
