"""A puzzle with what is known about it."""

from dataclasses import dataclass
from typing import Any

from ..solvers.problems import Cell, Problem


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A puzzle that was read or generated. Fields that are not known are empty."""

    puzzle: Problem
    name: str = ""
    title: str = ""
    seed: str = ""
    difficulty: str = ""
    solution: Any = None
    # The cells of a given picture that the generator had to change.
    changed: tuple[Cell, ...] = ()
    # Choices that the reader had to make, for the user to see.
    remarks: tuple[str, ...] = ()
