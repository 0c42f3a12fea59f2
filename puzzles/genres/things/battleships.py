"""Battleships: a fleet of straight ships that never touch."""

from gridwright import parts
from gridwright.parts import Emblem, Family, Fleet, LineCounts, ShipParts, Things

FLEETS = {4: (2, 1), 6: (3, 2, 1), 8: (4, 3, 2, 1), 12: (5, 4, 3, 2, 1)}


class Battleships(Family):
    name = "battleships"
    most_cells = 30 * 30
    answer = Things(Emblem.SHIP, joint=Emblem.HULL)
    rules = Fleet, LineCounts, ShipParts, parts.PartsAreShips

    sketch = parts.Sketch.adjusted(
        most_cells=196,
        options=(),
        share=0.03,
        keeps_margins=True,
        numbers_by_side=FLEETS,
        shares=(0.17, 0.24),
    )
    link = parts.Link(
        "battleship",
        parts.InMargins(),
        parts.InCells(parts.Spelling("g", dict(zip("0123456", "xsnewmo", strict=True)))),
        parts.Ships(),
    )
    example = """battleships 3 2 1
        6 6
        2 1 1 4 1 1
        1 1 3 0 4 1
        - - - - - -
        - - - - - -
        x - - - - -
        - - - - - -
        - - - - - -
        - - - n - -"""
