"""Finds clues with which one rung of the ladder is needed, even if that is rare."""

from ..basics.chance import Chance
from ..reasoning.ladder import Aim
from .thinning import Thinner

# How many sets are tried from one order; and how many clues are put back between two.
WANDERINGS, STIRRED = 12, 6


class Seeker:
    """It looks for clues with which the rung gets further than those below it.

    Then it puts back others that leave this so, until the rung finishes the puzzle.
    """

    def __init__(self, thinner: Thinner, aim: Aim, chance: Chance) -> None:
        self.thinner, self.aim, self.chance = thinner, aim, chance

    def left_open(self, groups: list[int]) -> int | None:
        """What the rung leaves open; None if it is of no use with these clues.

        Most sets of clues show nothing for it once easy logic is stuck, and are not looked into.
        """
        logic, top, before = self.thinner.logic, self.aim.enough, self.thinner.push(groups)
        left = stuck = logic.close(min(self.thinner.easy, top - 1))
        if stuck and (not logic.ladder[top].tactic or any(logic.findings(top))):
            stuck = logic.close(top - 1)
            left = stuck and logic.close(top)
        logic.deducer.pop(before)
        return left if left < stuck else None

    def found(self, order: list[int], usual: int) -> list[int] | None:
        """It wanders among the sets of clues that have one answer and none to spare."""
        thinner, kept = self.thinner, order
        kept = kept if thinner.left_open(kept, ()) else thinner.needed(kept)
        for _ in range(WANDERINGS):
            for group in self.chance.shuffled(kept):
                if not thinner.rival_allows(fewer := [each for each in kept if each != group]):
                    kept = fewer
            if (left := self.left_open(kept)) is not None:
                if enough := self.finished(kept, left, order):
                    return self.pared(enough, usual)
            kept = [*dict.fromkeys([*kept, *self.chance.shuffled(order)[:STIRRED]])]
        return None

    def finished(self, kept: list[int], left: int, order: list[int]) -> list[int] | None:
        """Each time it takes the clue that helps the most, of those that leave the rung needed."""
        others = [group for group in order if group not in kept]
        while left:
            each = ((self.left_open([*kept, group]), group) for group in others)
            if not (
                helping := sorted((n, group) for n, group in each if n is not None and n < left)
            ):
                return None
            (left, best), others = helping[0], [group for _, group in helping[1:]]
            kept = [*kept, best]
        return kept

    def pared(self, kept: list[int], usual: int) -> list[int]:
        for group in reversed(kept):
            fewer = [each for each in kept if each != group]
            if len(kept) > usual and self.thinner.is_enough(fewer, self.aim):
                kept = fewer
        return kept
