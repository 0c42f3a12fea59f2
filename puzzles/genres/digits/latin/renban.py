"""Renban: a Latin square whose rooms hold consecutive digits."""

from gridwright.parts import LATIN, ROOM, Consecutive, Digits, Family, FittedRoomSketch, Givens


class Renban(Family):
    name = "renban"
    is_square, most_cells = True, 16 * 16
    answer = Digits()
    rules = *LATIN, Consecutive(ROOM), Givens

    sketch = FittedRoomSketch.adjusted(
        size=(7, 7),
        share=0.25,
        sizes={2: 1, 3: 2, 4: 3, 5: 3},
        room_means=(1.9, 3.0),
        shares=(0.11, 0.45),
    )
    example = """renban
        4 4
        1 - - -
        - - 3 1
        - - - -
        - - - 2
        1 2 3 3
        4 5 6 3
        7 5 5 3
        7 7 5 8"""
