"""An example of any kind. A genre's own shows no added rule, so a mix has one generated."""

from contextlib import suppress
from functools import cache

from ..solvers.errors import InputError, OutOfBudget
from .board.board import Puzzle
from .family import Family

SMALL, SECONDS = "6x6", 3


def example_for(family: Family, is_needed: bool = False) -> Puzzle | None:
    """If one `is_needed`, it may be of full size, and take longer."""
    return generated(family, is_needed) if family.added else family.specimen()


@cache
def generated(family: Family, is_needed: bool) -> Puzzle | None:
    from .setting.generating import generate

    for size, seconds in [(SMALL, SECONDS), *[(None, 10 * SECONDS)] * is_needed]:
        with suppress(InputError, OutOfBudget):
            made = generate(
                family.name, size=size, difficulty="easy", seed="example", timeout=seconds
            )
            return made.puzzle  # type: ignore[no-any-return]
    if is_needed:
        raise InputError(f"no {family.name} puzzle turned up, to make boards from")
    return None
