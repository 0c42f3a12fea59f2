"""Kuromasu: each number counts the unshaded cells that it sees."""

from gridwright.parts import (
    CluesUnshaded,
    Family,
    GameId,
    InCells,
    Link,
    ShadedApart,
    Shading,
    Sights,
    Sketch,
    UnshadedConnected,
    spaced_cells,
)


class Kuromasu(Family):
    name = "kuromasu"
    answer = Shading()
    rules = ShadedApart, UnshadedConnected, CluesUnshaded, Sights

    # How it is graded, generated and written elsewhere.
    sketch = Sketch.adjusted(density=0.36, share=0.2, symmetry="rotate")
    link = Link("kurodoko", InCells(), adds="nonempty")
    tatham = GameId("range", spaced_cells())
    example = """kuromasu
        5 5
        2 - - 6 2
        - - - - -
        - - - - -
        3 - - - -
        - - 7 - -"""
