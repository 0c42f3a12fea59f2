"""Rooms of Factors: a Latin square whose rooms give their products."""

from gridwright.parts import LATIN, CageSketch, Digits, Family, InRooms, Link, RoomProducts, Walls


class Factors(Family):
    name, title = "factors", "Rooms of Factors"
    is_square, most_cells = True, 16 * 16
    answer = Digits()
    rules = *LATIN, RoomProducts

    supposes_from = "hard"
    grades = "easy", "hard"
    sketch = CageSketch.adjusted(
        size=(7, 7),
        smallest=3,
        sizes={2: 70, 3: 28, 4: 2},
        graded={
            "hard": {"sizes": {2: 55, 3: 40, 4: 5}},
            "expert": {"sizes": {2: 45, 3: 45, 4: 10}},
        },
    )
    link = Link("factors", Walls(), InRooms())
    example = """factors
        4 4
        3 - 8 -
        12 - 4 -
        8 - - 36
        - 1 - -
        1 1 2 2
        3 3 4 2
        5 4 4 6
        5 7 6 6"""
