"""Kakuro: a crossword of digits, whose clues are sums."""

from gridwright.parts import CrossSums, CrosswordSketch, Digits, Family, RunSums


class Kakuro(Family):
    name, most_cells = "kakuro", 10_000
    answer = Digits(most=9)
    rules = (RunSums,)

    # How it is graded, generated and written elsewhere.
    supposing = 2, 4
    supposes_from = "hard"
    grades = "easy", "medium", "hard"  # Not one of 151 published Kakuro is expert.
    sketch = CrosswordSketch
    link = CrossSums("kakuro")
    example = r"""kakuro
        5 5
        # 22\ 28\ 19\ #
        \22 - - - 18\
        \12 - - - -
        \29 - - - -
        # \24 - - -"""
