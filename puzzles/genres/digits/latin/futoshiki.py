"""Futoshiki: a Latin square with signs of more and less."""

from gridwright import parts
from gridwright.parts import LATIN, Digits, Family, Givens, Inequalities


class Futoshiki(Family):
    name = "futoshiki"
    is_square, most_cells = True, 20 * 20
    answer = Digits()
    rules = *LATIN, Givens, Inequalities

    supposing = 1, 4
    sketch = parts.Sketch.adjusted(size=(6, 6), smallest=3, most_cells=9 * 9, share=0.5)
    tatham = parts.GameId("unequal", parts.flagged_cells, option="a?")
    example = """futoshiki
        4 4
        - - - 2
        - - - 4
        - - - -
        - - - -
        - > -
        - < -
        < - >
        - - -
        < > - -
        - - - -
        - - - -"""
