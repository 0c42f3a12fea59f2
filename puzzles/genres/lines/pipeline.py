"""Pipeline: one line between two ends, so many cells in each row and column."""

from gridwright import parts
from gridwright.parts import LINE, VISITED, Family, GivenWays, Lines, NumbersCount, OneLine


class Pipeline(Family):
    name = "pipeline"
    most_cells = 2500
    answer = Lines(noun="the line")
    rules = (
        OneLine,
        NumbersCount(
            VISITED, LINE, sentence="A number counts the cells that it uses in a row or column."
        ),
        GivenWays,
    )

    sketch = parts.EndsSketch.adjusted(share=0.04, keeps_margins=True, shares=(0.17, 0.36))
    tatham = parts.GameId("tracks", parts.track_pieces)
    example = """pipeline
        5 5
        2 4 4 4 0
        2 3 3 4 2
        - - - - -
        - - - - -
        s - - ns -
        - - - - -
        - - - w -"""
