"""Tents: pitch a tent beside each tree."""

from gridwright.parts import (
    EachHasItsOwn,
    Family,
    Figure,
    GameId,
    InCells,
    InMargins,
    LineCounts,
    Link,
    NeverTouch,
    NothingOnClues,
    OneMark,
    PairSketch,
    Things,
    gapped_marks,
    listed_margins,
)


class Tents(Family):
    name = "tents"
    answer = Things(Figure.TENT)
    rules = (
        NeverTouch,
        EachHasItsOwn("T", Figure.TREE),
        NothingOnClues("No tent stands on a tree."),
        LineCounts,
    )

    # How it is graded, generated and written elsewhere.
    supposes_from = "hard"
    sketch = PairSketch.adjusted(sweeps=True)
    link = Link("tents", InMargins(), InCells(OneMark("T")))
    tatham = GameId("tents", gapped_marks("T"), listed_margins)
    example = """tents
        5 5
        1 1 0 1 1
        1 1 0 2 0
        - - - - -
        - T - T -
        T - - - -
        - - - - -
        - - - T -"""
