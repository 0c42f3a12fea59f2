"""Str8ts: each run of white cells holds consecutive digits."""

from gridwright import parts
from gridwright.parts import LATIN, WHITE_RUN, BlackDigits, Consecutive, Digits, Family, Givens


class Str8ts(Family):
    name = "str8ts"
    is_square, most_cells = True, 16 * 16
    answer = Digits()
    rules = *LATIN, Consecutive(WHITE_RUN), Givens(black=True), BlackDigits

    sketch = parts.Sketch.adjusted(size=(9, 9), most_cells=100, black_share=0.28, share=0.2)
    example = """str8ts
        5 5
        4# 1 # - #
        # 3# - # -
        - - 5# 2 -
        - # 4 1# #
        # 5 # - 4#"""
