"""Nurimisaki: the circles are the only capes."""

from gridwright import parts
from gridwright.parts import SHADED, SQUARE, Count


class Nurimisaki(parts.Family):
    name = "nurimisaki"
    most_cells = 10_000
    answer = parts.Shading()
    rules = (
        parts.UnshadedConnected,
        Count(SHADED, per=SQUARE, least=1, most=3, sentence="No 2x2 square is of one colour."),
        parts.CluesAreCapes,
        parts.CluesUnshaded,
        parts.Sights(in_circles=True),
    )

    sketch = parts.Sketch.adjusted(
        size=(8, 8), most_cells=196, options=(), share=0.1, shares=(0.11, 0.21)
    )
    link = parts.Link("nurimisaki", parts.InCells())
    example = """nurimisaki
        5 5
        - - - ? -
        3 - 2 - -
        - - - - -
        ? - - - -
        - ? - - ?"""
