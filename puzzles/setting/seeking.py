"""Finds clues with which one rung of the ladder is needed, even if that is rare."""

from ..reasoning.ladder import Aim
from .thinning import Thinner


class Seeker:
    """It drops clues until the rung gets further than those below it, with one answer or many.

    Then it puts back each clue that leaves this so, until the rung finishes the puzzle.
    """

    def __init__(self, thinner: Thinner, aim: Aim) -> None:
        self.thinner, self.aim = thinner, aim

    def progress(self, groups: list[int]) -> tuple[bool, int]:
        """Whether the rung is of use with these clues, and what is then left open."""
        logic, before = self.thinner.logic, self.thinner.push(groups)
        stuck = logic.close(self.aim.weaker[-1])
        left = stuck and logic.close(self.aim.enough)
        logic.deducer.pop(before)
        return left < stuck, left

    def found(self, order: list[int], usual: int) -> list[int] | None:
        needed = order if self.thinner.left_open(order, ()) else self.thinner.needed(order)
        for at in range(len(needed)):
            for fewer in (needed[:at] + needed[at + n :] for n in (1, 2)):
                if self.progress(fewer)[0] and (kept := self.finished(fewer, order)):
                    return self.pared(kept, usual)
        return None

    def finished(self, kept: list[int], order: list[int]) -> list[int] | None:
        left = self.progress(kept)[1]
        for group in order:
            if left and group not in kept:
                is_needed, after = self.progress([*kept, group])
                if is_needed:
                    kept, left = [*kept, group], after
        return None if left else kept

    def pared(self, kept: list[int], usual: int) -> list[int]:
        for group in reversed(kept):
            fewer = [each for each in kept if each != group]
            if len(kept) > usual and self.thinner.is_enough(fewer, self.aim):
                kept = fewer
        return kept
