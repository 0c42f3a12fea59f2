"""Symmetric boards. Cells here are numbered in reading order."""

from collections.abc import Sequence

from ...solvers.errors import InputError
from ..basics.options import Option
from .places import Place

SYMMETRY = Option("symmetry", "rotate (a half turn), mirror (left to right) or none", "HOW")


def images(width: int, height: int, symmetry: str | None) -> Sequence[int]:
    """The cell that each is paired with: with no symmetry, itself."""
    cells = range(width * height)
    if symmetry is None:
        return cells
    if symmetry == "rotate":
        return cells[::-1]
    if symmetry == "mirror":
        return [cell + width - 1 - 2 * (cell % width) for cell in cells]
    raise InputError(f"the symmetry is rotate, mirror or none, not {symmetry!r}")


def image_of(place: Place, width: int, height: int, symmetry: str) -> Place:
    r, c = place
    return height - 1 - r if symmetry == "rotate" else r, width - 1 - c
