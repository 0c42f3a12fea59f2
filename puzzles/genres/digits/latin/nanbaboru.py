"""Nanbaboru: each line holds 1 to K once, and the rest is blank."""

from gridwright.parts import AS_TOLD, LINE, AfterKind, Differ, Digits, Family, Givens, Sketch


class Nanbaboru(Family):
    name = "nanbaboru"
    is_square, most_cells = True, 20 * 20
    layers = (AfterKind(sample="3"),)
    answer = Digits(most=AS_TOLD, blanks=True)
    rules = Differ(LINE, each_once=True), Givens("A ring holds a digit, and a cross none.")

    supposing = 2, 3
    grades = "easy", "medium", "hard"
    sketch = Sketch.adjusted(
        size=(6, 6), most_cells=81, share=0.4, veiled=0.4, numbers_by_side={4: (3,), 7: (4,)}
    )
    example = """nanbaboru 3
        5 5
        - - - - -
        1 3 - ? x
        - 1 - - -
        - x - 1 x
        - - - x 2"""
