"""Castle Wall: a loop with white walls inside it, and black ones outside."""

from gridwright import parts
from gridwright.parts import AvoidsClues, CastleWalls, Family, HasAnInside, Lines, OneLoop


class CastleWall(Family):
    name, title = "castlewall", "Castle Wall"
    most_cells = 10_000
    answer = Lines()
    rules = OneLoop, HasAnInside, AvoidsClues, CastleWalls

    sketch = parts.Sketch.adjusted(size=(8, 8), most_cells=225, options=(), density=0.3, share=0.19)
    link = parts.Link("castle", parts.InCells(parts.ColouredArrows()))
    example = """castlewall
        5 5
        - - 2sb 1wb 3sb
        - - - - -
        - 1sw - - -
        - - - 1ww -
        - - - - -"""
