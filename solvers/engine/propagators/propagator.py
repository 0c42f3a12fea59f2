# cython: language_level=3
"""What the engine asks of a constraint that is no count."""

from typing import Any

import cython
from cython import bint, int as i32

from ...model.constraints import IntArray

if not cython.compiled:
    from ..learner import Learner
    from ..memory import Ints, Memory


class Propagator(Memory):
    """It is in force while the literal `guard` holds.

    It runs when one of the literals that it has `watched` is set either way. One that watches none
    runs at every turn, and reads the trail itself from `followed` on.
    """

    def __init__(self, engine: Learner, code: i32, guard: i32) -> None:
        Memory.__init__(self)
        # A pointer, and no reference: in a cycle, the engine's arrays would wait for the collector.
        if cython.compiled:
            self.owner: Any = cython.cast(cython.p_void, engine)
        else:
            self.owner = engine
        self.truth, self.position = engine.truth, engine.position
        self.code, self.guard, self.followed = code, guard, 0
        self.watched, self.watched_count, self.is_waiting = self.ints(0), 0, False

    def engine(self) -> Learner:
        """It alone holds its propagators, so it outlives them."""
        return cython.cast(Learner, self.owner)

    def own_literals(self, given: IntArray) -> Ints:
        """A model's literals as the engine's."""
        signed, literals = self.held(given), self.ints(len(given))
        size: i32 = len(given)
        for at in range(size):
            literals[at] = 2 * abs(signed[at]) + (signed[at] > 0)
        return literals

    def notice(self, at: i32) -> None:
        """The watched literal at this index is set; or, at -1, the guard is."""

    def force(self, literal: i32, first: i32, second: i32, third: i32) -> bint:
        """Imply a literal, with three numbers in the engine's `notes` for `explain` to use."""
        engine = self.engine()
        if self.truth[literal] > 0:
            return True
        is_noted: bint = literal >> 1 <= engine.deferring and engine.deferred_reason[literal]
        if self.truth[literal] or not is_noted:
            engine.notes[3 * literal], engine.notes[3 * literal + 1] = first, second
            engine.notes[3 * literal + 2] = third
        return engine.imply(literal, self.code)

    def propagate(self) -> bint:
        """Call the engine's `imply`, with `code` as the reason; False on a contradiction."""
        raise NotImplementedError

    def confirm(self) -> bint:
        """The last word on an answer, for one that passes over some of its work."""
        return True

    def explain(self, literal: i32, before: i32) -> bint:
        raise NotImplementedError

    def retract(self, size: i32) -> None:
        self.followed = min(self.followed, size)

    def held_before(self, literal: i32, before: i32) -> bint:
        return self.truth[literal] > 0 and self.position[literal >> 1] < before
