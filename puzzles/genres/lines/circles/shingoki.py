"""Shingoki: a loop that turns on black circles, and not on white."""

from gridwright.parts import ArmsTell, Family, Lines, Looping, OneLoop


def circle(is_straight: bool, one: int, other: int) -> tuple[int, str]:
    return one + other, "w" if is_straight else "b"


class Shingoki(Family):
    name = "shingoki"
    most_cells = 2500
    answer = Lines()
    rules = (
        OneLoop,
        ArmsTell(
            circle,
            "wb",
            "It goes straight through each white circle, and turns on each black one. "
            "A number adds up the two straight arms from its circle.",
        ),
    )

    sketch = Looping.adjusted(size=(8, 8), most_cells=225, share=0.22, shares=(0.17, 0.27))
    example = """shingoki
        5 5
        - - - - -
        - 2w - - 2b
        - - - 3b -
        - - - - 4b
        - - - - 5b"""
