"""Nuri-Maze: shade whole rooms to leave a maze."""

from gridwright import parts
from gridwright.parts import ROOM, SHADED, SQUARE, Count


class NuriMaze(parts.Family):
    name, title = "nurimaze", "Nuri-Maze"
    most_cells = 2500
    answer = parts.Shading()
    rules = (
        parts.UnshadedConnected,
        parts.GroupsReachEdge(SHADED, "They close no loop.", at_corners=True),
        Count(SHADED, per=SQUARE, least=1, most=3, sentence="No 2x2 square is of one colour."),
        parts.AllAlike(ROOM),
        parts.CluesUnshaded("A cell with a mark is never shaded."),
        parts.WayThrough,
    )

    sketch = parts.FittedRoomSketch.adjusted(options=(), share=0.08, sizes={1: 1, 2: 4, 3: 4, 4: 1})
    link = parts.Link(
        "nurimaze",
        parts.Walls(),
        parts.InCells(parts.Spelling("5", dict(zip("1234", "SGot", strict=True)))),
    )
    example = """nurimaze
        4 4
        G - - -
        - - - -
        S - - -
        - o - t
        1 2 3 4
        5 2 4 4
        6 7 8 9
        6 10 8 11"""
