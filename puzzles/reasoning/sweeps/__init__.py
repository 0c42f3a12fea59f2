"""The tactics that generators lean on, again: compiled, and with no words.

A sweep settles only what its tactic would, and may settle less.
"""

from typing import Protocol

from ....solvers.engine.deducer import Deducer


class Sweep(Protocol):
    def run(self, deducer: Deducer) -> bool:
        """Whether it settled anything. Single constraints must have nothing more to give."""
