"""Tenner Grid: each row holds 0 to 9, and the columns add up."""

from gridwright.parts import HUDDLE, ROW, Differ, Digits, Family, Givens, LineSums, Measures, Sketch


def is_ten_wide(width: int, height: int) -> bool:
    return width == 10


class Tenner(Family):
    name, title = "tenner", "Tenner Grid"
    measures, most_cells = Measures("has ten columns", is_ten_wide), 300
    answer = Digits(most=9, least=0)
    rules = (
        Differ(ROW),
        Differ(HUDDLE, sentence="Equal digits do not touch, even at corners."),
        LineSums("top"),
        Givens,
    )

    sketch = Sketch.adjusted(
        size=(10, 5), smallest=2, most_cells=80, share=0.48, keeps_margins=True, shares=(0.56, 0.8)
    )
    example = """tenner
        3 10
        14 15 11 10 16 16 10 9 22 12
        - - 4 - - - - 3 - 2
        - 1 - 2 - 6 5 0 8 -
        - 9 - - - - 4 6 7 1"""
