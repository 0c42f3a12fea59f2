"""Akari: place lamps that light every white cell, and never each other. Clues are black cells."""

from gridwright.parts import (
    CELL_AND_ALL_IT_SEES,
    NEIGHBOURS,
    PLACED,
    RUN_BETWEEN_CLUES,
    Count,
    Family,
    Figure,
    GameId,
    InCells,
    LampSketch,
    Link,
    NothingOnClues,
    NumbersCount,
    Things,
    UpToFour,
    spaced_cells,
)


class Akari(Family):
    name = "akari"
    answer = Things(Figure.LAMP)
    rules = (
        Count(
            PLACED,
            per=CELL_AND_ALL_IT_SEES,
            least=1,
            sentence="All white cells are lit. A lamp lights its row and column to a black cell.",
            hint="{} is either lit or a lamp",
            known_as=("only lamp that can light it", "already lit"),
        ),
        Count(PLACED, per=RUN_BETWEEN_CLUES, most=1, sentence="No lamp lights another."),
        NothingOnClues("No lamp stands in a black cell."),
        NumbersCount(PLACED, NEIGHBOURS, on_black_cells=True),
    )

    # How it is graded, generated and written elsewhere.
    supposing = 1, 4
    supposes_from = "hard"
    sketch = LampSketch.adjusted(sweeps=True)
    link = Link("akari", InCells(UpToFour("#")))
    tatham = GameId("lightup", spaced_cells("[0-4B]", {"B": "#"}))
    example = """akari
        5 5
        - - - - -
        - 3 - 4 -
        - - 4 - -
        - # - 2 -
        - - - - -"""
