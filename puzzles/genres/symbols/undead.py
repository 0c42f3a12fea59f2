"""Undead: ghosts, vampires and zombies in a maze of mirrors."""

from gridwright import parts
from gridwright.parts import Emblem, Family, Holding, SeenByMirrors, Symbols, Totals

GHOSTS, VAMPIRES, ZOMBIES = Holding("G", "ghost"), Holding("V", "vampire"), Holding("Z", "zombie")


class Undead(Family):
    name = "undead"
    most_cells = 20 * 20
    answer = Symbols({"G": Emblem.GHOST, "V": Emblem.VAMPIRE, "Z": Emblem.ZOMBIE})
    rules = SeenByMirrors(VAMPIRES, GHOSTS), Totals(GHOSTS, VAMPIRES, ZOMBIES)

    sketch = parts.MarkSketch.adjusted(
        size=(5, 5),
        tiny=0,
        most_cells=49,
        marks={"/": 0.2, "\\": 0.2},
        thins=False,
        tells_totals=True,
    )
    tatham = parts.GameId("undead", parts.haunted_cells)
    example = r"""undead 2 2 6
        4 4
        0 7 1 1
        5 2 2 1
        0 4 0 3
        1 1 1 3
        / - \ -
        - - \ \
        - \ - /
        - - - -"""
