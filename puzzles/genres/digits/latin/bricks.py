"""Bricks: a Latin square whose bricks each hold an odd digit and an even one."""

from gridwright.parts import BRICK, EVEN_SIDES, LATIN, Digits, Family, Givens, Related, Sketch


def odd_and_even(one: int, other: int) -> bool:
    return one % 2 != other % 2


class Bricks(Family):
    name = "bricks"
    is_square, measures, most_cells = True, EVEN_SIDES, 16 * 16
    answer = Digits()
    rules = (
        *LATIN,
        Related(BRICK, odd_and_even, "Each brick, or a row's two halves, has an odd and an even."),
        Givens,
    )

    supposing = 3, 4
    sketch = Sketch.adjusted(size=(8, 8), most_cells=10 * 10, share=0.36)
    example = """bricks
        4 4
        - - - -
        - - 2 1
        - - - 2
        1 - 3 -"""
