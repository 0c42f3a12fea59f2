"""Moon or Sun: a loop through rooms of suns and rooms of moons by turns."""

from gridwright import parts
from gridwright.parts import DRAWN, OUTLINE, Count, Family, Lines, OneLoop, SunsAndMoons


class MoonOrSun(Family):
    name, title = "moonsun", "Moon or Sun"
    most_cells = 10_000
    answer = Lines()
    rules = (
        OneLoop,
        Count(DRAWN, per=OUTLINE, equal=2, sentence="It enters and leaves each room just once."),
        SunsAndMoons,
    )

    supposing = 1, 4
    sketch = parts.FittedRoomSketch.adjusted(options=(), density=0.35, share=0.25)
    link = parts.Link("moonsun", parts.Walls(), parts.InCells(parts.Packed((None, "w", "b"), 3)))
    example = """moonsun
        4 4
        w w - b
        - b b -
        - b w b
        b - - -
        1 1 2 2
        1 3 2 2
        4 3 2 2
        4 4 2 2"""
