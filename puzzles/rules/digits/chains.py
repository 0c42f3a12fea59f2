# cython: language_level=3
"""A search for numbers that fill the cells, where each must lead to the next.

A model of that grows as the square of the board, and the givens rule out nearly all of it. Here
each number has just the set of cells that it may be in, as the bits of a few words. Nothing is
learnt, so a board that takes long is left to the general search.
"""

from collections.abc import Callable, Iterable, Mapping

import cython
from cython import bint, cfunc, declare, int as i32, longlong as i64

from ....solvers.engine.thresholds import THRESHOLDS
from ....solvers.problem import Solution, Stalled, count_one_by_one
from ...board.places import Cell

if cython.compiled:
    from cython.cimports.gridwright.solvers.engine.memory import Ints, Memory, Words
else:
    from ....solvers.engine.memory import Ints, Memory, Words

BITS = declare(i32, 62)
# Each bit of a word leaves a remainder of its own by this.
MODULUS = declare(i32, 67)
# What a number that loses a cell has yet to do: be passed on in each way, and be counted.
ONWARD = declare(i32, 1)
BACKWARD = declare(i32, 2)
COUNTED = declare(i32, 4)


@cfunc
@cython.exceptval(check=False)
def bit_for(cell: i32) -> i64:
    one: i64 = 1
    return one << cell % BITS


@cython.final
@cython.cclass
class ChainSearch(Memory):
    """Cells and numbers count from 0. A set of cells is `span` words, and sets lie end to end."""

    size: i32
    span: i32
    # For each cell: those that may come after it, and those that may come before.
    onward: Words
    backward: Words
    # For each number: its cells, how many more than one those are, and what it has yet to do.
    places: Words
    spare: Ints
    news: Ints
    has_news: bint
    # How often each has been left with no cell, or guessed wrongly; and a little by chance.
    blame: Ints
    # All the cells; those that a number is to keep; those open to several; and those taken.
    every: Words
    kept: Words
    shared: Words
    settled: Words
    cell_of: Ints
    # For each guess that stands: its number, and all the places as they are if it is wrong.
    guessed: Ints
    saved: Words
    depth: i32
    is_consistent: bint
    patience: i64
    decisions: i64
    conflicts: i64
    tick: Callable[[], None]
    laid_out: Callable[[list[int]], Solution]

    def __init__(
        self,
        leads: Mapping[Cell, Iterable[Cell]],
        givens: Mapping[Cell, int],
        laid_out: Callable[[list[int]], Solution],
        tick: Callable[[], None],
        seed: int,
    ) -> None:
        """`laid_out` takes a number for each cell. There, and in `givens`, they count from 1."""
        Memory.__init__(self)
        self.size = len(leads)
        self.span = (self.size + BITS - 1) // BITS
        size, span = self.size, self.span
        self.laid_out, self.tick, self.patience = laid_out, tick, THRESHOLDS.chain
        self.depth = self.decisions = self.conflicts = 0
        self.onward, self.backward = self.words(size * span), self.words(size * span)
        self.places, self.news = self.words(size * span), self.ints(size)
        self.every, self.kept, self.spare = self.words(span), self.words(span), self.ints(size)
        self.shared, self.settled = self.words(span), self.words(span)
        self.guessed, self.saved = self.ints(size), self.words(size * size * span)
        self.blame, self.cell_of = self.ints(size), self.ints(MODULUS)
        for bit in range(BITS):
            self.cell_of[bit_for(bit) % MODULUS] = bit
        index = dict(zip(leads, range(size), strict=True))
        self.link(leads, index)
        for at in range(size * span):
            self.places[at] = self.every[at % span]
        random: i64 = seed % 2147483647
        for at in range(size):
            random = random * 48271 % 2147483647
            self.spare[at], self.blame[at] = size - 1, random % 2
        for cell, number in givens.items():
            self.put(number - 1, index[cell])
        self.is_consistent = self.propagate()

    @cfunc
    def link(self, leads: Mapping[Cell, Iterable[Cell]], index: dict[Cell, int]) -> bint:
        cell: i32
        for cell, others in enumerate(leads.values()):
            self.every[cell // BITS] |= bit_for(cell)
            for each in others:
                other: i32 = index.get(each, -1)
                if other >= 0:
                    self.onward[cell * self.span + other // BITS] |= bit_for(other)
                    self.backward[other * self.span + cell // BITS] |= bit_for(cell)
        return True

    # What follows

    @cfunc
    @cython.exceptval(check=False)
    def narrow(self, number: i32) -> bint:
        """To the cells that are `kept`. False if it has none left."""
        left: i64 = 0
        for word in range(self.span):
            at = number * self.span + word
            if self.places[at] & ~self.kept[word]:
                self.places[at] &= self.kept[word]
                self.news[number], self.has_news = ONWARD | BACKWARD | COUNTED, True
            left |= self.places[at]
        self.blame[number] += not left
        return left != 0

    @cfunc
    @cython.exceptval(check=False)
    def put(self, number: i32, cell: i32) -> bint:
        for word in range(self.span):
            self.kept[word] = bit_for(cell) if word == cell // BITS else 0
        return self.narrow(number)

    @cfunc
    @cython.exceptval(check=False)
    def pass_on(self, number: i32, way: i32) -> bint:
        """The next number, or the one before, is where some cell of this one leads."""
        if not self.news[number] & way:
            return True
        self.news[number] ^= way
        span, kept = self.span, self.kept
        leads = self.onward if way == ONWARD else self.backward
        for word in range(span):
            kept[word] = 0
        for word in range(span):
            bits = self.places[number * span + word]
            while bits:
                cell = word * BITS + self.cell_of[(bits & -bits) % MODULUS]
                bits &= bits - 1
                for each in range(span):
                    kept[each] |= leads[cell * span + each]
        return self.narrow(number + 1 if way == ONWARD else number - 1)

    @cfunc
    @cython.exceptval(check=False)
    def choices(self, number: i32) -> i32:
        count: i32 = 0
        for at in range(number * self.span, (number + 1) * self.span):
            bits = self.places[at]
            while bits:
                bits, count = bits & (bits - 1), count + 1
        return count

    @cfunc
    @cython.exceptval(check=False)
    def take_stock(self) -> bint:
        """False if some cell has no number left, or two that can be nowhere else."""
        span, places, spare = self.span, self.places, self.spare
        for number in range(self.size):
            if self.news[number] & COUNTED:
                self.news[number] ^= COUNTED
                spare[number] = self.choices(number) - 1
        clashing: i64 = 0
        wanted: i64
        shared: i64
        settled: i64
        for word in range(span):
            wanted = shared = settled = 0
            for number in range(self.size):
                own = places[number * span + word]
                sure = 0 if spare[number] else own
                clashing |= settled & sure
                wanted, shared, settled = wanted | own, shared | wanted & own, settled | sure
            self.shared[word], self.settled[word] = shared, settled
            clashing |= wanted ^ self.every[word]
        return not clashing

    @cfunc
    @cython.exceptval(check=False)
    def share_out(self, number: i32) -> bint:
        """It takes a cell that no other number wants, or else leaves those that are settled."""
        unshared: i64 = 0
        for word in range(self.span):
            unshared |= self.places[number * self.span + word] & ~self.shared[word]
        for word in range(self.span):
            self.kept[word] = ~(self.shared[word] if unshared else self.settled[word])
        return self.narrow(number)

    @cfunc
    @cython.exceptval(check=False)
    def propagate(self) -> bint:
        while self.has_news:
            self.has_news = False
            for number in range(self.size - 1):
                if not self.pass_on(number, ONWARD):
                    return False
            for number in range(self.size - 1, 0, -1):
                if not self.pass_on(number, BACKWARD):
                    return False
            if not self.take_stock():
                return False
            for number in range(self.size):
                if self.spare[number] and not self.share_out(number):
                    return False
        return True

    # Search

    @cfunc
    @cython.exceptval(check=False)
    def first_cell(self, number: i32) -> i32:
        word: i32 = 0
        while not self.places[number * self.span + word]:
            word += 1
        bits = self.places[number * self.span + word]
        return word * BITS + self.cell_of[(bits & -bits) % MODULUS]

    @cfunc
    @cython.exceptval(check=False)
    def next_number(self) -> i32:
        """The open one with the fewest cells for the most blame; or -1."""
        best: i32 = -1
        most: cython.double = 0
        for number in range(self.size):
            spare: cython.double = self.spare[number]
            if spare and self.blame[number] + 1 > most * spare:
                best, most = number, (self.blame[number] + 1) / spare
        return best

    @cfunc
    @cython.exceptval(check=False)
    def guess(self, number: i32) -> bint:
        cell, whole = self.first_cell(number), self.size * self.span
        for at in range(whole):
            self.saved[self.depth * whole + at] = self.places[at]
        self.saved[self.depth * whole + number * self.span + cell // BITS] ^= bit_for(cell)
        self.guessed[self.depth] = number
        self.depth += 1
        self.decisions += 1
        return self.put(number, cell) and self.propagate()

    @cfunc
    @cython.exceptval(check=False)
    def take_back(self) -> bint:
        self.depth -= 1
        whole = self.size * self.span
        for at in range(whole):
            if self.places[at] != self.saved[self.depth * whole + at]:
                self.places[at] = self.saved[self.depth * whole + at]
                self.news[at // self.span] = COUNTED
        number = self.guessed[self.depth]
        self.news[number], self.has_news = ONWARD | BACKWARD | COUNTED, True
        self.blame[number] += 1
        return self.propagate()

    def advance(self) -> bool:
        stall_at = self.conflicts + self.patience
        while self.conflicts < stall_at:
            self.tick()
            if not self.is_consistent:
                if not self.depth:
                    return False
                self.conflicts += 1
                self.is_consistent = self.take_back()
            elif (number := self.next_number()) >= 0:
                self.is_consistent = self.guess(number)
            else:
                self.is_consistent = False
                return True
        raise Stalled

    def solution(self) -> Solution:
        numbers = [0] * self.size
        for number in range(self.size):
            numbers[self.first_cell(number)] = number + 1
        return self.laid_out(numbers)

    def count(self, limit: int | None, report: Callable[[int], None]) -> int:
        return count_one_by_one(self, limit, report)

    def counters(self) -> dict[str, int]:
        return {"decisions": self.decisions, "conflicts": self.conflicts}

    def adjust(self, changes: Mapping[str, object], seed: int) -> None:
        """Options that steer the learning engine ask for that alone."""
        self.patience = 0
