"""A rule model that checks what it is told, since the compiled engine takes it on trust."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from ..solvers.model import Model, Place, Places
from .board import cut_rows


class CheckedModel(Model):
    """For outside families. A ValueError from here is reported with the family's file and line."""

    def require_known(self, literals: Iterable[int], rule: str) -> None:
        for literal in literals:
            if not 0 < abs(literal) <= self.variables:
                raise ValueError(
                    f"rule {rule!r} has the literal {literal}, but the variables are 1 to "
                    f"{self.variables}"
                )

    def require_groups(self, groups: Iterable[Sequence[int]], rule: str) -> None:
        for group in groups:
            self.require_known(group, rule)
            if len(set(map(abs, group))) < len(group):
                raise ValueError(f"rule {rule!r} has a variable twice in one constraint")

    def count(self, literals: Sequence[int], low: int, high: int, rule: str, *at: Place) -> None:
        self.require_groups([literals := list(literals)], rule)
        super().count(literals, low, high, rule, *at)

    def clause(self, literals: Sequence[int], rule: str, *at: Place) -> None:
        distinct = dict.fromkeys(literals)
        if not any(literal and -literal in distinct for literal in distinct):
            super().clause(list(distinct), rule, *at)

    def each(
        self, size: int, literals: Sequence[int], low: int, high: int, rule: str, at: Places = ()
    ) -> None:
        if len(literals) % size:
            raise ValueError(f"rule {rule!r} has {len(literals)} literals, in groups of {size}")
        self.require_groups(cut_rows(literals, size), rule)
        super().each(size, literals, low, high, rule, at)

    def many(
        self,
        groups: Sequence[Sequence[int]],
        lows: list[int],
        highs: list[int],
        rule: str,
        at: Places = (),
    ) -> None:
        if not len(groups) == len(lows) == len(highs):
            raise ValueError(f"rule {rule!r} needs a low and a high for each group")
        self.require_groups(groups, rule)
        super().many(groups, lows, highs, rule, at)

    def connected(
        self, literals: Mapping[Hashable, int], edges: Iterable[tuple[Any, Any]], rule: str
    ) -> None:
        self.require_groups([list(literals.values())], rule)
        super().connected(literals, edges, rule)
