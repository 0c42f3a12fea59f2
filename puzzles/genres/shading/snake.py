"""Snake: one snake that never touches itself."""

from gridwright import parts
from gridwright.parts import Barred, Family, LineCounts, OneSnake, ShadedConnected, Shading


class Snake(Family):
    name = "snake"
    most_cells = 2500
    answer = Shading()
    rules = (
        ShadedConnected,
        Barred("#. .#", "The snake does not touch itself, even at a corner."),
        OneSnake,
        LineCounts,
    )

    sketch = parts.Sketch.adjusted(
        size=(8, 8), most_cells=144, options=(), density=0.7, thins=False
    )
    link = parts.Link("snake", parts.InCells(parts.Packed((None, "w", "b"), 3)), parts.InMargins())
    example = """snake
        5 5
        5 1 2 5 0
        3 2 2 2 4
        b - b - -
        - - - - -
        - - - - -
        - - - - -
        - - - - -"""
