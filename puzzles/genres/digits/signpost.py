"""Signpost: number the cells so that each arrow points to the next."""

from gridwright import parts
from gridwright.parts import BOARD, ArrowsLeadOn, Differ, Digits, Family, Givens


class Signpost(Family):
    name = "signpost"
    most_cells = 15 * 15
    answer = Digits(most=BOARD.size)
    rules = Differ(BOARD), Givens, ArrowsLeadOn

    supposing = 1, 4
    sketch = parts.NumberedPathSketch.adjusted(
        size=(5, 5), tiny=16, most_cells=64, share=0.2, stride=4
    )
    tatham = parts.GameId("signpost", parts.numbered_arrows)
    example = """signpost
        4 4
        - 8 - -
        - - 16 -
        - - - -
        - 1 - -
        se sw w sw
        s ne - n
        e n s n
        ne n ne w"""
