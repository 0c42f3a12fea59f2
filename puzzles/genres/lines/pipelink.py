"""Pipelink: one loop through every cell, which may cross itself."""

from gridwright.parts import CrossingLoop, Family, GivenWays, InCells, Lines, Link, Sketch, Spelling

PIPES = dict(zip("abcdefg", ["nsew", "ns", "ew", "ne", "nw", "sw", "se"], strict=True))


class Pipelink(Family):
    name = "pipelink"
    most_cells = 10_000
    answer = Lines()
    rules = CrossingLoop, GivenWays

    sketch = Sketch.adjusted(size=(8, 8), most_cells=225, density=0.7, share=0.24)
    link = Link("pipelink", InCells(Spelling("h", PIPES)))
    example = """pipelink
        5 5
        se - - - -
        - se - - -
        - - - ns -
        se - - - -
        ne nw - - -"""
