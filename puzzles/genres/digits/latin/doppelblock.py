"""Doppelblock: clues add up the digits between two shaded cells."""

from gridwright import parts
from gridwright.parts import LINE, Board, Differ, Digits, Family, Figure, Most, SumsBetweenBlanks


def two_fewer(puzzle: Board) -> list[int]:
    return [max(puzzle.width - 2, 1)] * len(puzzle.cells)


class Doppelblock(Family):
    name = "doppelblock"
    is_square, most_cells = True, 12 * 12
    answer = Digits(most=Most("two less than the width", two_fewer), blanks=Figure.SHADE)
    rules = Differ(LINE, each_once=True), SumsBetweenBlanks

    supposing = 1, 4
    sketch = parts.Sketch.adjusted(
        size=(6, 6), most_cells=7 * 7, options=(), share=0.33, shares=(0.25, 0.4)
    )
    link = parts.Link("doppelblock", parts.InMargins(), parts.NoCells())
    example = """doppelblock
        5 5
        - - 0 2 3
        6 0 2 1 0"""
