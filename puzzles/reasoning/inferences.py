"""What follows from some rules."""

from collections.abc import Iterable
from typing import NamedTuple

from ...solvers.model.constraints import Tag


class Inference(NamedTuple):
    """Literals that follow from some rules. With no literal, the rules cannot be met."""

    tags: tuple[Tag, ...]
    literals: tuple[int, ...]


def inferences_in(
    found: Iterable[tuple[int, tuple[Tag, ...]]], adjacent: bool = False
) -> list[Inference]:
    """Literals that rest on the same rules make one inference; in a chain, only `adjacent` ones."""
    inferences: list[Inference] = []
    place: dict[frozenset[Tag], int] = {}
    for literal, tags in found:
        at = place.get(key := frozenset(tags))
        if literal and at is not None and (not adjacent or at == len(inferences) - 1):
            inferences[at] = Inference(inferences[at].tags, (*inferences[at].literals, literal))
        else:
            place[key] = len(inferences)
            inferences.append(Inference(tags, (literal,) if literal else ()))
    return inferences
