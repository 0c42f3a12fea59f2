"""Uso-one: one number in each room is a lie."""

from gridwright import parts
from gridwright.parts import CluesUnshaded, OneLiarInEachRoom, ShadedApart, UnshadedConnected


class UsoOne(parts.Family):
    name, title = "usoone", "Uso-one"
    most_cells = 10_000
    answer = parts.Shading()
    rules = ShadedApart, UnshadedConnected, CluesUnshaded, OneLiarInEachRoom

    sketch = parts.LiarSketch.adjusted(
        options=(), density=0.9, share=0.45, shares=(0.28, 0.58), room_means=(3.7, 10)
    )
    link = parts.Link("usoone", parts.Walls(), parts.InCells(parts.UpToFour()))
    example = """usoone
        4 4
        - - 2 -
        0 - - 2
        2 2 2 2
        - 2 - -
        1 1 1 1
        1 2 1 3
        4 2 4 3
        4 4 4 4"""
