"""A puzzle with what is known about it."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

from .places import Cell

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A puzzle that was read or generated. Fields that are not known are empty."""

    puzzle: Any
    name: str = ""
    title: str = ""
    # Its setter, and its rules in the setter's own words.
    author: str = ""
    ruleset: str = ""
    seed: str = ""
    difficulty: str = ""
    solution: Any = None
    # The cells of a given picture that the generator had to change.
    changed: tuple[Cell, ...] = ()
    # Choices that the reader had to make, for the user to see.
    remarks: tuple[str, ...] = ()
    # How the file was read, for when the puzzle turns out to have no solution.
    reading: str = field(default="", compare=False, repr=False)
    # A solution that the file gives, which nothing has checked.
    claimed: object = field(default=None, compare=False, repr=False)
    # Whether `solution` is the only one.
    is_only: bool = field(default=True, compare=False, repr=False)
    # Its effort, if it was dealt to one.
    effort: int | None = field(default=None, compare=False, repr=False)
    # In a booklet: its stars, and its place in the list that was asked for.
    stars: int | None = field(default=None, compare=False, repr=False)
    turn: int = field(default=0, compare=False, repr=False)
    # The options that deal it again, with the seed.
    options: tuple[tuple[str, Any], ...] = field(default=(), compare=False, repr=False)

    def _repr_svg_(self) -> str | None:
        caption = ", ".join(filter(None, [self.title, self.difficulty]))
        svg: str | None = self.puzzle.family.svg(self.puzzle, (), caption)
        return svg


def stamped(fresh: T, **fields: object) -> T:
    """Fills in a frozen record that no one else holds yet. A copy would cost a tenth of a deal."""
    vars(fresh).update(fields)
    return fresh
