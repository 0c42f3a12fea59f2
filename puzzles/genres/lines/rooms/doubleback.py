"""Double Back: a loop through every cell, which visits each room twice."""

from gridwright import parts
from gridwright.parts import DRAWN, OUTLINE, Count, Family, Lines, OneLoop, PassesEveryCell, Rooms


class DoubleBack(Family):
    name, title = "doubleback", "Double Back"
    most_cells = 2500
    layers = (Rooms(holes="#"),)
    answer = Lines()
    rules = (
        OneLoop,
        PassesEveryCell(but_black=True),
        Count(DRAWN, per=OUTLINE, equal=4, sentence="It enters and leaves each room just twice."),
    )

    supposing = 1, 4
    sketch = parts.FittedRoomSketch.adjusted(
        options=(), density=0.9, sizes={2: 3, 3: 3, 4: 2, 5: 1, 6: 1}
    )
    link = parts.Link("doubleback", parts.Walls(round_holes=True), parts.Holes())
    example = """doubleback
        5 5
        1 1 2 3 4
        1 1 2 3 4
        # 1 2 4 4
        # 1 # # 1
        # 1 1 1 1"""
