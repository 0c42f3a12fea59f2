# cython: language_level=3
"""The automaton constraint, which sums and tables become too.

A value is out if it is on no way through the diagram by values that are still open. Its reason is a
set of closed values that cuts every word through it, with none to spare (Gange, Stuckey and
Szymanek, MDD propagators with explanation, 2011).
"""

import cython
from cython import bint, int as i32, longlong as i64

from ...model.constraints import Automaton

if not cython.compiled:
    from ...model.bulk import Tables
    from ...model.diagrams import Diagram
    from ..learner import Learner
    from ..memory import Ints
    from .propagator import Propagator

MOST_STATES_IN_A_WORD = 62


def propagator_for(engine: Learner, code: i32, guard: i32, automaton: Automaton) -> Propagator:
    alphabet, moves, accepting = automaton.transitions
    after, letters = Tables().held(moves), cython.cast(i32, len(alphabet))
    is_a_strip: bint = len(accepting) <= MOST_STATES_IN_A_WORD
    for at in range(cython.cast(i32, len(moves) if is_a_strip else 0)):
        is_a_strip &= after[at] < 0 or 0 <= after[at] - at // letters <= 1
    return (Slider if is_a_strip else Walker)(engine, code, guard, automaton)


class Speller(Propagator):
    """It watches the literal of each slot: a value, or letter, at a position."""

    def watch(self, literals: Ints, length: i32, letters: i32) -> bint:
        engine = self.engine()
        self.slots = self.watched_count = length * letters
        self.watched = self.ints(self.slots)
        # What dies at the root is dropped, unless a reason may have to name what killed it.
        self.prunes = engine.audit is None
        for slot in range(self.slots):
            self.watched[slot] = 2 * abs(literals[slot]) + (literals[slot] > 0)
            self.prunes &= abs(literals[slot]) <= engine.shown
        self.supported, self.is_open = self.ints(self.slots), self.ints(self.slots)
        return True

    def pose(self, literal: i32, before: i32, letters: i32) -> bint:
        """Open the slots as they were, with `supported` for those that are not to be tried.

        At the position of the value to explain, no other is tried, and none is to blame.
        """
        chosen = self.engine().notes[3 * literal]
        first = chosen - chosen % letters if chosen >= 0 else self.slots
        for slot in range(self.slots):
            is_rival: bint = first <= slot < first + letters and slot != chosen
            is_closed = Propagator.held_before(self, self.watched[slot] ^ 1, before)
            self.is_open[slot] = slot == chosen or not (is_rival or is_closed)
            self.supported[slot] = is_rival
        return True


class Walker(Speller):
    def __init__(self, engine: Learner, code: i32, guard: i32, automaton: Automaton) -> None:
        Propagator.__init__(self, engine, code, guard)
        self.diagram = diagram = Diagram(automaton)
        self.watch(diagram.literal, diagram.length, diagram.letters)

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
        self.pose(literal, before, letters)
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


class Slider(Speller):
    """For a machine whose every move stays or goes to the next state, as a nonogram's does.

    A set of states is then a word, and a move is a shift, so no diagram is built.
    """

    def __init__(self, engine: Learner, code: i32, guard: i32, automaton: Automaton) -> None:
        Propagator.__init__(self, engine, code, guard)
        (alphabet, moves, accepts), tables = automaton.transitions, Tables()
        self.length, self.letters, self.ends = len(automaton.integers), len(alphabet), 0
        self.watch(tables.literal_table(automaton.integers, alphabet), self.length, self.letters)
        self.stays, self.steps = self.words(self.letters), self.words(self.letters)
        self.behind = self.words(self.length + 1)
        after, accepting = tables.held(moves), tables.held(accepts)
        bit: i64 = 1
        for state in range(cython.cast(i32, len(accepts))):
            self.ends |= bit * accepting[state]
            for letter in range(self.letters):
                self.stays[letter] |= bit * (after[state * self.letters + letter] == state)
                self.steps[letter] |= bit * (after[state * self.letters + letter] == state + 1)
            bit <<= 1

    def after(self, states: i64, letter: i32) -> i64:
        return states & self.stays[letter] | (states & self.steps[letter]) << 1

    def look_back(self) -> bint:
        """Before each position, the states from which the open slots lead to an end."""
        states = self.behind[self.length] = self.ends
        for position in range(self.length - 1, -1, -1):
            earlier: i64 = 0
            for letter in range(self.letters):
                leading = states & self.stays[letter] | states >> 1 & self.steps[letter]
                earlier |= leading * self.is_open[position * self.letters + letter]
            states = self.behind[position] = earlier
        return states & 1 != 0

    def propagate(self) -> bint:
        if self.truth[self.guard] <= 0:
            return True
        for slot in range(self.slots):
            self.is_open[slot] = self.truth[self.watched[slot]] >= 0
        if not self.look_back():
            return self.force(0, -1, 0, 0)
        states: i64 = 1
        for position in range(self.length):
            following: i64 = 0
            for letter in range(self.letters):
                slot = position * self.letters + letter
                reached = self.after(states, letter) & self.behind[position + 1]
                following |= reached * self.is_open[slot]
                if self.is_open[slot] & (not reached):
                    if not self.force(self.watched[slot] ^ 1, slot, 0, 0):
                        return False
            states = following
        return True

    def explain(self, literal: i32, before: i32) -> bint:
        engine = self.engine()
        self.pose(literal, before, self.letters)
        self.look_back()
        states: i64 = 1
        for position in range(self.length):
            following: i64 = 0
            for letter in range(self.letters):
                slot = position * self.letters + letter
                reached, closing = self.after(states, letter), self.watched[slot] ^ 1
                is_dead: bint = not self.is_open[slot] and not engine.level_of[closing >> 1]
                if self.supported[slot] or closing == 1 or (is_dead and self.prunes):
                    continue
                if reached & self.behind[position + 1]:
                    engine.cause(closing)
                else:
                    following |= reached
            states = following
        engine.cause(self.guard)
        return True
