"""Kurotto: numbers add up the shaded groups that touch them."""

from gridwright.parts import CluesUnshaded, Family, GroupsBeside, InCells, Link, Shading, Sketch


class Kurotto(Family):
    name = "kurotto"
    most_cells = 2500
    answer = Shading()
    rules = CluesUnshaded, GroupsBeside

    sketch = Sketch.adjusted(
        size=(8, 8), most_cells=225, density=0.38, share=0.28, shares=(0.16, 0.35)
    )
    link = Link("kurotto", InCells(), adds="nonempty")
    example = """kurotto
        5 5
        - - - - -
        2 9 - - -
        - - 7 - -
        - - - 7 8
        1 - 0 - -"""
