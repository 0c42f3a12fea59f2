"""Star Battle: the same number of stars in each row, column and room."""

from gridwright.parts import (
    COLUMN,
    NUMBER,
    PLACED,
    ROOM,
    ROW,
    Count,
    Family,
    Figure,
    Leading,
    Link,
    NeverTouch,
    RoomPer,
    Rooms,
    StarSketch,
    Things,
    Walls,
)


class StarBattle(Family):
    name = "starbattle"
    title = "Star Battle"
    most_cells = 2500
    layers = (Rooms(one_per=RoomPer.ROW),)
    answer = Things(Figure.STAR)
    rules = (
        NeverTouch,
        Count(PLACED, per=ROW, equal=NUMBER),
        Count(PLACED, per=COLUMN, equal=NUMBER),
        Count(PLACED, per=ROOM, equal=NUMBER),
    )

    # How it is graded, generated and written elsewhere.
    supposing = 1, 6
    supposes_from = "expert"
    by_sight = "one count inside another", "what every way shares"
    sketch = StarSketch
    link = Link("starbattle", Leading(), Walls())
    example = """starbattle
        5 5
        1 1 2 2 2
        1 1 1 3 4
        1 1 1 3 4
        5 1 1 3 3
        5 1 1 3 3"""
