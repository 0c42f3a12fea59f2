# cython: language_level=3
"""The automaton constraint, which sums and tables become too.

A value is out if it is on no way through the diagram by values that are still open. Its reason is a
set of closed values that cuts every word through it, with none to spare (Gange, Stuckey and
Szymanek, MDD propagators with explanation, 2011).
"""

import cython
from cython import bint, int as i32

from ...model.constraints import Automaton

if not cython.compiled:
    from ...model.diagrams import Diagram
    from ..learner import Learner
    from .propagator import Propagator


class Walker(Propagator):
    def __init__(self, engine: Learner, code: i32, guard: i32, automaton: Automaton) -> None:
        Propagator.__init__(self, engine, code, guard)
        self.diagram = diagram = Diagram(automaton)
        self.slots = self.watched_count = diagram.length * diagram.letters
        self.watched = self.ints(self.slots)
        # Arcs that die at the root are dropped, unless a reason may have to name what killed them.
        self.prunes = engine.audit is None
        for slot in range(self.slots):
            given = diagram.literal[slot]
            self.watched[slot] = 2 * abs(given) + (given > 0)
            self.prunes &= abs(given) <= engine.shown
        self.supported, self.is_open = self.ints(self.slots), self.ints(self.slots)

    def propagate(self) -> bint:
        if self.truth[self.guard] <= 0:
            return True
        diagram, is_open, supported = self.diagram, self.is_open, self.supported
        for slot in range(self.slots):
            is_open[slot] = self.truth[self.watched[slot]] >= 0
        if not diagram.walk(is_open, supported):
            return self.force(0, -1, 0, 0)
        if self.prunes and not self.engine().level:
            diagram.prune(diagram.behind, is_open)
        for slot in range(self.slots):
            if is_open[slot] and not supported[slot]:
                if not self.force(self.watched[slot] ^ 1, slot, 0, 0):
                    return False
        return True

    def explain(self, literal: i32, before: i32) -> bint:
        diagram, is_open = self.diagram, self.is_open
        ahead, behind = diagram.ahead, diagram.behind
        arcs, blamed, letters = diagram.arcs, self.supported, diagram.letters
        chosen = self.engine().notes[3 * literal]
        # At the position of the value to explain, no other is tried, and none is to blame.
        first = chosen - chosen % letters if chosen >= 0 else self.slots
        for slot in range(self.slots):
            blamed[slot] = first <= slot < first + letters and slot != chosen
            closed = Propagator.held_before(self, self.watched[slot] ^ 1, before)
            is_open[slot] = slot == chosen or not (blamed[slot] or closed)
        for node in range(diagram.nodes):
            ahead[node], behind[node] = not node, diagram.accepts[node]
        for at in range(diagram.size - 3, -1, -3):
            behind[arcs[at]] |= is_open[arcs[at + 1]] & behind[arcs[at + 2]]
        begin: i32 = 0
        while begin < diagram.size:
            end, past = begin, (arcs[begin + 1] // letters + 1) * letters
            while end < diagram.size and arcs[end + 1] < past:
                slot = arcs[end + 1]
                if ahead[arcs[end]] and behind[arcs[end + 2]] and not blamed[slot]:
                    blamed[slot] = 1
                    self.engine().cause(self.watched[slot] ^ 1)
                end += 3
            for at in range(begin, end, 3):
                ahead[arcs[at + 2]] |= ahead[arcs[at]] & (1 - blamed[arcs[at + 1]])
            begin = end
        self.engine().cause(self.guard)
        return True
