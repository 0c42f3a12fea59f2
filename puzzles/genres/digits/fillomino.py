"""Fillomino: each group of equal numbers has that many cells."""

from gridwright.parts import (
    Family,
    GameId,
    Givens,
    InCells,
    Link,
    NumbersAreSizes,
    SizedRegionSketch,
    Sizes,
    WallsIfAny,
    spaced_cells,
)


class Fillomino(Family):
    name, most_cells = "fillomino", 10_000
    answer = Sizes()
    rules = NumbersAreSizes, Givens

    # How it is graded, generated and written elsewhere.
    sketch = SizedRegionSketch.adjusted(sweeps=True)
    link = Link("fillomino", InCells(), WallsIfAny(), adds="walls")
    tatham = GameId("filling", spaced_cells("[0-9A-Z]"))
    example = """fillomino
        4 4
        5 - - -
        3 3 - -
        - 2 4 -
        - 4 - 1"""
