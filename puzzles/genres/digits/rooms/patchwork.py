"""Patchwork: equal rooms that each count up from 1, in balanced lines."""

from gridwright import parts
from gridwright.parts import LINE, PAIR, ROOM, Differ, Digits, EquallyOften, Family, Givens


class Patchwork(Family):
    name = "patchwork"
    most_cells = 2500
    answer = Digits(most=ROOM.size)
    rules = (
        Differ(ROOM, sentence="A room of K cells holds 1 to K."),
        EquallyOften(LINE),
        Differ(PAIR, sentence="Equal numbers do not touch."),
        Givens,
    )

    supposing = 1, 4
    sketch = parts.StripSketch.adjusted(share=0.22, sizes={4: 1, 3: 1, 5: 1})
    example = """patchwork
        6 6
        - - 3 - - -
        - - - 1 - -
        - - - - - 2
        - 2 - - 3 -
        - - - - - 3
        - - - - 1 -
        1 2 3 4 4 4
        1 2 3 5 5 5
        1 2 3 6 6 6
        7 8 9 10 11 12
        7 8 9 10 11 12
        7 8 9 10 11 12"""
