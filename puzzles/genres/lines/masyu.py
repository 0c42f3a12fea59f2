"""Masyu: a loop that goes straight through white pearls, and turns on black ones."""

from gridwright.parts import (
    Family,
    Figure,
    GameId,
    InCells,
    Lines,
    Link,
    OneLoop,
    Packed,
    PearlSketch,
    StraightThroughEach,
    TurnsOnEach,
    spaced_cells,
)

# For a medium puzzle the loop is shaken fewer times, and gives up a pearl less readily.
QUICK = {"rounds": (3, 3), "worth": {"w": 2, "b": 5}}


class Masyu(Family):
    name = "masyu"
    answer = Lines()
    rules = (
        OneLoop,
        # The loop passes every white pearl. On one side at least, it turns in the next cell.
        StraightThroughEach("w", Figure.WHITE_DISC, turns_within=1),
        # The loop passes every black pearl. On both sides, it goes straight through the next cell.
        TurnsOnEach("b", Figure.BLACK_DISC, straight_for=2),
    )

    # How it is graded, generated and written elsewhere.
    supposes_from = "hard"
    sketch = PearlSketch.adjusted(sweeps=True, graded={"medium": QUICK})
    link = Link("masyu", InCells(Packed((None, "w", "b"), 3)))
    tatham = GameId("pearl", spaced_cells("[WB]", {"W": "w", "B": "b"}))
    example = """masyu
        5 5
        - - b - b
        - w - - -
        - - w - -
        w - - - w
        - - - - -"""
