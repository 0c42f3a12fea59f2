# cython: language_level=3
"""No island's bridges may complete a group that is not the whole."""

import cython
from cython import bint, cfunc, int as i32

from ....solvers.model.constraints import IntArray, Network

if cython.compiled:
    from cython.cimports.gridwright.solvers.engine.deducer import Deducer
    from cython.cimports.gridwright.solvers.engine.memory import Ints, Memory
else:
    from ....solvers.engine.deducer import Deducer
    from ....solvers.engine.memory import Ints, Memory


@cython.final
@cython.cclass
class Closing(Memory):
    """The network's vertices are the spans, and then the islands, which have these numbers."""

    first: Ints
    target: Ints
    numbers: Ints
    spans: i32
    size: i32
    groups: i32
    # For each span: the bridges that it has, and how many more it may. For each island: those that
    # it lacks, and the first island of its group; and for that one, what the whole group lacks.
    built: Ints
    spare: Ints
    lacking: Ints
    group: Ints
    needs: Ints
    queue: Ints
    # For each span of the island at hand, a mask of how many more bridges it has in some way.
    supported: Ints
    joined: Ints

    def __init__(self, network: Network, numbers: IntArray) -> None:
        Memory.__init__(self)
        self.first, self.target = self.held(network.first), self.held(network.target)
        self.size = size = len(network.first) - 1
        self.numbers, self.spans = self.held(numbers), size - len(numbers)
        self.built, self.spare, self.lacking = self.ints(size), self.ints(size), self.ints(size)
        self.group, self.needs, self.queue = self.ints(size), self.ints(size), self.ints(size)
        self.supported, self.joined = self.ints(4), self.ints(5)

    def run(self, deducer: Deducer) -> bool:
        truth, before = deducer.truth, deducer.size
        for span in range(self.spans):
            once, twice = truth[4 * span + 3], truth[4 * span + 5]
            self.built[span] = (1 if once > 0 else 0) + (1 if twice > 0 else 0)
            self.spare[span] = (0 if once else 1) + (0 if twice else 1)
        self.find_groups()
        for island in range(self.spans, self.size):
            lacking = self.lacking[island]
            if lacking and self.needs[self.group[island]] <= 2 * lacking:
                for at in range(4):
                    self.supported[at] = 0
                self.joined[0] = self.group[island]
                self.share(island, 0, lacking, 1)
                self.settle(deducer, island)
        return deducer.size > before

    @cfunc
    @cython.exceptval(check=False)
    def beyond(self, span: i32, island: i32) -> i32:
        return self.target[2 * span] + self.target[2 * span + 1] - island

    @cfunc
    @cython.exceptval(check=False)
    def find_groups(self) -> bint:
        self.groups = 0
        for island in range(self.spans, self.size):
            self.group[island], self.needs[island] = -1, 0
        for start in range(self.spans, self.size):
            if self.group[start] >= 0:
                continue
            self.group[start], self.queue[0], self.groups = start, start, self.groups + 1
            waiting: i32 = 1
            while waiting:
                waiting -= 1
                island = self.queue[waiting]
                self.lacking[island] = self.numbers[island - self.spans]
                for arc in range(self.first[island], self.first[island + 1]):
                    span = self.target[arc]
                    other = self.beyond(span, island)
                    self.lacking[island] -= self.built[span]
                    if self.built[span] and self.group[other] < 0:
                        self.group[other], self.queue[waiting] = start, other
                        waiting += 1
                self.needs[start] += self.lacking[island]
        return True

    @cfunc
    @cython.exceptval(check=False)
    def share(self, island: i32, turn: i32, left: i32, joined: i32) -> bint:
        """Whether the spans from this one on can take what is left, and close nothing off."""
        arc = self.first[island] + turn
        if arc == self.first[island + 1]:
            needs: i32 = 0
            for at in range(joined):
                needs += self.needs[self.joined[at]]
            return not left and (joined == self.groups or needs != 2 * self.lacking[island])
        span = self.target[arc]
        other = self.beyond(span, island)
        is_new: bint = True
        for at in range(joined):
            is_new &= self.joined[at] != self.group[other]
        fitting: i32 = 0
        for more in range(min(self.spare[span], self.lacking[other], left) + 1):
            self.joined[joined] = self.group[other]
            if self.share(island, turn + 1, left - more, joined + (1 if more and is_new else 0)):
                fitting |= 1 << more
        self.supported[turn] |= fitting
        return fitting != 0

    @cfunc
    @cython.exceptval(check=False)
    def settle(self, deducer: Deducer, island: i32) -> bint:
        for turn in range(self.first[island + 1] - self.first[island]):
            span, fitting = self.target[self.first[island] + turn], self.supported[turn]
            for more in range(1, self.spare[span] + 1):
                variable = 2 * span + self.built[span] + more
                if not fitting >> more:
                    deducer.fact(2 * variable)
                elif not fitting & (1 << more) - 1:
                    deducer.fact(2 * variable + 1)
        return True
