"""Nurikabe: islands of given sizes, in one sea with no pool."""

from gridwright.parts import (
    CluesUnshaded,
    Family,
    InCells,
    Islands,
    IslandSketch,
    Link,
    NoSquare,
    ShadedConnected,
    Shading,
)


class Nurikabe(Family):
    name, most_cells = "nurikabe", 10_000
    answer = Shading()
    rules = ShadedConnected, NoSquare, CluesUnshaded, Islands

    # How it is graded, generated and written elsewhere.
    supposing = 1, 6
    supposes_from = "hard"
    sketch = IslandSketch
    link = Link("nurikabe", InCells())
    example = """nurikabe
        5 5
        - 2 - - -
        - - - - -
        - - 1 - -
        6 - - - 3
        - - - - -"""
