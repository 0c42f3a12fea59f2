"""FourCells: regions of one size, whose borders the numbers count."""

from gridwright import parts
from gridwright.parts import BorderCounts, Family, Regions, RegionsOfOneSize


class FourCells(Family):
    name, title = "fourcells", "FourCells"
    most_cells = 2500
    answer = Regions()
    rules = RegionsOfOneSize(4), BorderCounts

    sketch = parts.Sketch.adjusted(
        size=(8, 8), most_cells=225, share=0.35, numbers_by_side={4: (4,)}
    )
    link = parts.LinkByNumber(
        {(4,): "fourcells", (5,): "fivecells"}, parts.InCells(parts.Decimal({"7": "#"}))
    )
    tatham = parts.GameId("palisade", parts.sized_regions, option="n[0-9]{1,3}")
    example = """fourcells
        4 4
        - 1 - -
        - - 2 -
        1 3 3 -
        - - - -"""
