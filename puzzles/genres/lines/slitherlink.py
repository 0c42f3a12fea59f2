"""Slitherlink: a loop along the cells' sides, which the numbers count."""

from gridwright.parts import (
    Family,
    GameId,
    InCells,
    Lines,
    Link,
    Looping,
    OneLoop,
    SideCounts,
    UpToFour,
    spaced_cells,
)


class Slitherlink(Family):
    name = "slitherlink"
    answer = Lines(on_corners=True)
    rules = OneLoop("Join the dots into one closed loop that never meets itself."), SideCounts

    # How it is graded, generated and written elsewhere.
    supposes_from = "hard"
    sketch = Looping.adjusted(
        sweeps=True,
        share=0.45,
        symmetry="rotate",
        odds=(0, 90, 128, 170),
        ranks={2: -1, 0: 1, 3: 2},
    )
    link = Link("slither", InCells(UpToFour()))
    tatham = GameId("loopy", spaced_cells("[0-4]"), option="t0")
    example = """slitherlink
        4 4
        - - 1 1
        2 2 3 -
        2 - 3 -
        - - - -"""
