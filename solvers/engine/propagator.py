# cython: language_level=3
"""What the engine asks of a constraint that looks at a whole graph."""

import cython
from cython import bint
from cython import int as i32

if not cython.compiled:
    from .learner import Learner
    from .memory import Memory


class Propagator(Memory):
    """It reads the trail from `followed` on, and is in force while the literal `guard` holds."""

    def __init__(self, engine: Learner, code: i32, guard: i32) -> None:
        Memory.__init__(self)
        self.engine, self.truth, self.position = engine, engine.truth, engine.position
        self.code, self.guard, self.followed = code, guard, 0

    def propagate(self) -> bint:
        """Call the engine's `imply`, with `code` as the reason; False on a contradiction."""
        raise NotImplementedError

    def explain(self, literal: i32, before: i32) -> bint:
        raise NotImplementedError

    def retract(self, size: i32) -> None:
        self.followed = min(self.followed, size)

    def held_before(self, literal: i32, before: i32) -> bint:
        return self.truth[literal] > 0 and self.position[literal >> 1] < before
