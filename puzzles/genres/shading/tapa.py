"""Tapa: clues give the shaded runs round them."""

from gridwright import parts
from gridwright.parts import CluesUnshaded, Family, NoSquare, RunsRound, ShadedConnected, Shading


class Tapa(Family):
    name = "tapa"
    most_cells = 10_000
    answer = Shading()
    rules = ShadedConnected, NoSquare, CluesUnshaded, RunsRound

    sketch = parts.Sketch.adjusted(size=(8, 8), most_cells=400, density=0.7, share=0.17)
    link = parts.Link("tapa", parts.InCells(parts.tapa_code()), adds="nonempty")
    example = """tapa
        5 5
        - 1 - - -
        - - - - 5
        2 - - - -
        - - - 6 -
        - - 3 - -"""
