# cython: language_level=3
"""An automaton unrolled over its integers, with only the arcs that lie on an accepted word.

Node 0 is the start. An arc is three numbers: the node that it leaves, its slot, and the node that
it enters. Arcs are in the order of their positions. Slot `position * letters + k` is the k-th value
at that position, and `literal` has its literal, or 0.
"""

import cython
from cython import bint, int as i32

from .constraints import Automaton

if not cython.compiled:
    from ..engine.memory import Ints, Memory
    from .bulk import Counts, Tables


class Diagram(Tables):
    def __init__(self, automaton: Automaton) -> None:
        Memory.__init__(self)
        alphabet, after, accepting = automaton.transitions
        self.length, self.letters = len(automaton.integers), len(alphabet)
        self.literal = self.literal_table(automaton.integers, alphabet)
        self.unroll(self.held(after), self.held(accepting), len(accepting))

    def unroll(self, after: Ints, accepting: Ints, states: i32) -> bint:
        room: i32 = 0
        arcs, node_of = self.ints(0), self.ints(states)
        # The states of this layer's nodes, and of the next one's.
        layer, following = self.ints(states), self.ints(states)
        first: i32 = 0
        self.nodes, self.size = 1, 0
        for position in range(self.length):
            last = self.nodes
            if self.size + 3 * (last - first) * self.letters > room:
                room = 2 * (self.size + 3 * (last - first) * self.letters) + 600
                arcs = self.enlarged(arcs, self.size, room)
            for node in range(first, last):
                for letter in range(self.letters):
                    slot = position * self.letters + letter
                    state = after[layer[node - first] * self.letters + letter]
                    if state < 0 or not self.literal[slot]:
                        continue
                    if node_of[state] < last:
                        node_of[state], following[self.nodes - last] = self.nodes, state
                        self.nodes += 1
                    arcs[self.size], arcs[self.size + 1] = node, slot
                    arcs[self.size + 2] = node_of[state]
                    self.size += 3
            layer, following, first = following, layer, last
        self.arcs, self.accepts, alive = arcs, self.ints(self.nodes), self.ints(self.nodes)
        for node in range(first, self.nodes):
            self.accepts[node] = alive[node] = accepting[layer[node - first]]
        for at in range(self.size - 3, -1, -3):
            alive[arcs[at]] |= alive[arcs[at + 2]]
        self.prune(alive, self.literal)
        self.ahead, self.behind = self.scratch(self.nodes), alive
        return True

    def walk(self, is_open: Ints, supported: Ints) -> bint:
        """Mark each open slot that is on a way from the start to an end; False if none is.

        One pass marks the nodes that the start reaches, and one back those that reach an end.
        """
        arcs, ahead, behind, size = self.arcs, self.ahead, self.behind, self.size
        for slot in range(self.length * self.letters):
            supported[slot] = 0
        for node in range(self.nodes):
            ahead[node], behind[node] = not node, self.accepts[node]
        for at in range(0, size, 3):
            ahead[arcs[at + 2]] |= ahead[arcs[at]] & is_open[arcs[at + 1]]
        for at in range(size - 3, -1, -3):
            useful = ahead[arcs[at]] & is_open[arcs[at + 1]] & behind[arcs[at + 2]]
            behind[arcs[at]] |= useful
            supported[arcs[at + 1]] |= useful
        return behind[0]

    def prune(self, alive: Ints, is_open: Ints) -> None:
        """Keep the arcs between nodes that are alive, unless `is_open` has 0 for their slot."""
        arcs = self.arcs
        kept: i32 = 0
        for at in range(0, self.size, 3):
            source, slot, target = arcs[at], arcs[at + 1], arcs[at + 2]
            arcs[kept], arcs[kept + 1], arcs[kept + 2] = source, slot, target
            kept += 3 * (alive[source] & alive[target] & (is_open[slot] != 0))
        self.size = kept

    def number_landings(self) -> int:
        """A landing is a node with a value by which it is entered. Each will be a helper."""
        self.landing, self.landings = self.ints(self.nodes * self.letters), 0
        for at in range(0, self.size, 3):
            key = self.arcs[at + 2] * self.letters + self.arcs[at + 1] % self.letters
            if not self.landing[key]:
                self.landings += 1
                self.landing[key] = self.landings
        return self.landings

    def as_clauses(self, first: i32) -> Counts:
        """A landing needs its value, a landing before it and one after; and a value, a landing.

        Unit propagation on these rules out every value that no accepted word has.
        """
        counts, arcs, letters = Counts(), self.arcs, self.letters
        # Lists of arcs, each linked through `earlier`: by landing, by source and by slot.
        into, out = self.ints(self.landings + 1), self.ints(self.nodes)
        using, earlier = self.ints(self.length * letters), self.ints(self.size + 3)
        helper = self.ints(self.size)
        for at in range(0, self.size, 3):
            landing = self.landing[arcs[at + 2] * letters + arcs[at + 1] % letters]
            helper[at] = first + landing - 1
            if not into[landing]:
                earlier[at + 2], using[arcs[at + 1]] = using[arcs[at + 1]], at + 3
            earlier[at], into[landing] = into[landing], at + 3
            earlier[at + 1], out[arcs[at]] = out[arcs[at]], at + 3
        for landing in range(1, self.landings + 1):
            at, own = into[landing] - 3, first + landing - 1
            counts.pair(-own, self.literal[arcs[at + 1]])
            if not self.accepts[arcs[at + 2]]:
                counts.add(-own)
                link = out[arcs[at + 2]]
                while link:
                    counts.add(helper[link - 3])
                    link = earlier[link - 2]
                counts.close_clause()
            if arcs[at]:
                counts.add(-own)
                link = at + 3
                while link:
                    for key in range(arcs[link - 3] * letters, (arcs[link - 3] + 1) * letters):
                        if self.landing[key]:
                            counts.add(first + self.landing[key] - 1)
                    link = earlier[link - 3]
                counts.close_clause()
        for slot in range(self.length * letters):
            if self.literal[slot]:
                counts.add(-self.literal[slot])
                link = using[slot]
                while link:
                    counts.add(helper[link - 3])
                    link = earlier[link - 1]
                counts.close_clause()
        link = out[0]
        while link:
            counts.add(helper[link - 3])
            link = earlier[link - 2]
        if self.length or not self.accepts[0]:
            counts.close_clause()
        return counts
