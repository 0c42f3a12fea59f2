"""Makaro: each arrow points at its largest neighbour."""

from gridwright import parts
from gridwright.parts import PAIR, ROOM, Differ, Digits, Family, Givens, PointsAtLargest, Rooms


class Makaro(Family):
    name = "makaro"
    most_cells = 2500
    layers = (Rooms(holes="#"),)
    answer = Digits(most=ROOM.size)
    rules = (
        Differ(ROOM, sentence="A room of K cells holds 1 to K."),
        Differ(PAIR, sentence="Equal numbers do not touch."),
        Givens(black=True),
        PointsAtLargest,
    )

    grades = "easy", "medium", "hard"
    sketch = parts.RoomSketch.adjusted(
        share=0.3, marks={"#": 0.2}, sizes={2: 3, 3: 3, 4: 3, 5: 2}, room_means=(2.8, 3.8)
    )
    link = parts.Link(
        "makaro",
        parts.Walls(round_holes=True),
        parts.InCells(parts.makaro_code()),
        parts.BlackAreHoles(),
    )
    example = """makaro
        4 4
        1 - 3 w
        - - - -
        # - - -
        2 - - 1
        1 1 1 #
        2 2 1 3
        # 4 5 3
        4 4 5 3"""
