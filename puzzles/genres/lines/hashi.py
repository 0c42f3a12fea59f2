"""Hashi: bridge the islands into one group."""

from gridwright.parts import (
    BridgeCounts,
    Bridges,
    BridgeSketch,
    Family,
    GameId,
    InCells,
    IslandsConnected,
    Link,
    NoCrossing,
    spaced_cells,
)


class Hashi(Family):
    name = "hashi"
    answer = Bridges()
    rules = BridgeCounts, NoCrossing, IslandsConnected

    # How it is graded, generated and written elsewhere.
    supposing = 1, 5
    supposes_from = "hard"
    sketch = BridgeSketch
    link = Link("hashi", InCells())
    tatham = GameId("bridges", spaced_cells("[1-8]"), option="m2")
    example = """hashi
        5 5
        3 - 5 - 1
        - - - - -
        - - 4 - 3
        - - - - -
        1 - - - 1"""
