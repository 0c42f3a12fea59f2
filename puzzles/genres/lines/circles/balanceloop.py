"""Balance Loop: a loop with equal arms at white circles, and unequal at black."""

from gridwright.parts import ArmsTell, Circles, Family, InCells, Lines, Link, Looping, OneLoop


def circle(is_straight: bool, one: int, other: int) -> tuple[int, str]:
    return one + other, "w" if one == other else "b"


class BalanceLoop(Family):
    name, title = "balanceloop", "Balance Loop"
    most_cells = 2500
    answer = Lines()
    rules = (
        OneLoop,
        ArmsTell(
            circle,
            "wb",
            "It passes each circle. The two straight arms from a white one are equal, and "
            "those from a black one are not. A number adds up the two.",
        ),
    )

    sketch = Looping.adjusted(size=(8, 8), most_cells=225, share=0.27, shares=(0.2, 0.38))
    link = Link("balance", InCells(Circles("wb")))
    example = """balanceloop
        5 5
        8w - - - -
        - 4b - - -
        - - - - -
        - 2w 2w 2w -
        - - 3b - -"""
