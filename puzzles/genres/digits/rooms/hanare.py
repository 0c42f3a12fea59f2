"""Hanare: one number in each room, as far from the next as they differ."""

from gridwright import parts
from gridwright.parts import FILLED, ROOM, Count, GapsAreDifferences, Givens, OnlyRoomSizes


class Hanare(parts.Family):
    name = "hanare"
    most_cells = 30 * 30
    answer = parts.Digits(most=ROOM.size, blanks=True)
    rules = (
        Count(FILLED, per=ROOM, equal=1),
        OnlyRoomSizes,
        GapsAreDifferences,
        Givens(gives_blanks=False),
    )

    supposes_from = "hard"
    grades = "easy", "medium", "hard"
    sketch = parts.SparseSketch.adjusted(
        share=0.08,
        sizes={1: 1, 2: 2, 3: 2, 4: 2, 5: 2, 6: 2, 7: 2, 8: 1},
        room_means=(3.1, 11),
        size=(6, 6),
        shares=(0.01, 0.14),
    )
    link = parts.Link("hanare", parts.Walls(), parts.InCells())
    example = """hanare
        4 4
        - - - -
        - - - -
        - - - -
        - - - -
        1 1 2 3
        4 1 2 3
        4 4 2 3
        5 4 4 3"""
