"""Geradeweg: a loop whose straight stretches have the lengths of their numbers."""

from gridwright.parts import ArmsTell, Circles, Family, InCells, Lines, Link, Looping, OneLoop


def circle(is_straight: bool, one: int, other: int) -> tuple[int, str] | None:
    return (one + other, "") if is_straight else (one, "") if one == other else None


class Geradeweg(Family):
    name = "geradeweg"
    most_cells = 2500
    answer = Lines()
    rules = (
        OneLoop,
        ArmsTell(
            circle,
            "",
            "It passes each circle, and each straight stretch that touches one is as long "
            "as its number; or with none, as the other.",
        ),
    )

    sketch = Looping.adjusted(size=(8, 8), most_cells=225, share=0.2)
    link = Link("geradeweg", InCells(Circles()))
    example = """geradeweg
        5 5
        - 4 - - -
        2 1 - 1 -
        - - - - -
        - - - 1 -
        - - 3 - -"""
