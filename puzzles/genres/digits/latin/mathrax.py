"""Mathrax: a Latin square with arithmetic on its corners."""

from gridwright.parts import LATIN, DiagonalsMake, Digits, Family, Givens, Sketch


class Mathrax(Family):
    name = "mathrax"
    is_square, most_cells = True, 16 * 16
    answer = Digits()
    rules = *LATIN, Givens, DiagonalsMake

    sketch = Sketch.adjusted(size=(6, 6), most_cells=9 * 9, share=0.3)
    example = """mathrax
        4 4
        3 - - -
        - - - -
        - - - -
        - - - -
        - - - - -
        - 2- 1- - -
        - 4* - - -
        - - - - -
        - - - - -"""
