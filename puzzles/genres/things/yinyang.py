"""Yin-Yang: two colours, each connected."""

from gridwright import parts
from gridwright.parts import PLACED, SQUARE, BothConnected, Count, Figure, GivenCells


class YinYang(parts.Family):
    name, title = "yinyang", "Yin-Yang"
    most_cells = 10_000
    answer = parts.Things(parts.Emblem.BLACK_STONE, other=parts.Emblem.WHITE_STONE)
    rules = (
        BothConnected,
        Count(PLACED, per=SQUARE, least=1, most=3, sentence="No 2x2 square is of one colour."),
        GivenCells({"b": Figure.BLACK_DISC, "w": Figure.WHITE_DISC}),
    )

    supposing = 1, 4
    sketch = parts.Sketch.adjusted(size=(8, 8), most_cells=196, share=0.32, shares=(0.22, 0.44))
    link = parts.Link("yinyang", parts.InCells(parts.Packed((None, "w", "b"), 3)))
    example = """yinyang
        5 5
        b - - - b
        b - b - -
        b b b - -
        - w - - -
        - - - - -"""
