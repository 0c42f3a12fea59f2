# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
# cython: infer_types=True
"""The rules that a person solves Mosaic by: the one set behind grades, hints and the generator.

The answer is known here, so a supposition need only try a cell's wrong colour. The board is a flat
array with a border two cells deep. Each place keeps `unset`, a nine-bit mask of the undecided cells
in its block, and `need`, how many of those are black. A move is (dark, light): the cells that clue
`dark` has to itself are black, and those that `light` has to itself are white. A single-clue move
has one of the two absent, as place 0.

More clues never settle fewer cells. So stripping recurses on halves of the clue order, holding all
that follows with a whole range switched off, in place of solving afresh for each clue. What it
keeps depends on the order and the rules alone, so this file can be tuned without changing a seed.
"""

from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import cython
from cython import bint, cfunc, declare
from cython import int as i32
from cython import longlong as i64

from ...solvers.adjacency import zeros

Ints = cython.typedef(cython.int[::1])  # type: Any
Bytes = cython.typedef(cython.uchar[::1])  # type: Any
Words = cython.typedef(cython.longlong[::1])  # type: Any

# Strengths: each includes the rules of those before it.
SINGLE, OVERLAP, SUPPOSE = 0, 1, 2
AS_BITS = bytes.maketrans(b".#", b"\0\1")
TILE = declare(i32, 2)  # Changes are dated by tiles 2**TILE cells a side.

BIT_COUNT = declare(Bytes, bytearray(bin(mask).count("1") for mask in range(512)))
# For a clue at offset k of the 5x5 square around ours, the cells of our block outside its block.
OWN_CELLS = declare(
    Ints,
    array(
        "i",
        [
            sum([1 << b for b in range(9) if abs(b // 3 + 1 - y) > 1 or abs(b % 3 + 1 - x) > 1])
            for y in range(5)
            for x in range(5)
        ],
    ),
)


@cython.final
@cython.cclass
class Deduction:
    width: i32
    height: i32
    stride: i32
    size: i32
    block: Ints
    near: Ints
    answer: Bytes
    value: Bytes
    on: Bytes
    unset: Ints
    need: Ints
    queued: Bytes
    singles: Ints
    single_count: i32
    pairs: Ints
    pair_count: i32
    comparing: bint
    # Each decided cell, as 2 * place + colour.
    trail: Ints
    trail_size: i32
    # A list that receives each move made; in a dry run, moves are listed but not made.
    log: Any
    dry: bint
    # A supposition that led nowhere is not tried again until something within its reach changes.
    clock: i64
    changed_at: Words
    tried_at: Words
    reach: Ints
    tick: Any

    def __init__(self, width: i32, picture: bytes, tick: Callable[[], None]) -> None:
        """`picture` has a byte for each cell, 1 for black. Cells are numbered in reading order."""
        self.width, self.height, self.stride = width, len(picture) // width, width + 4
        self.size = size = self.stride * (self.height + 4)
        self.block, self.near = zeros(9), zeros(25)
        for k in range(25):
            self.block[k % 9] = (k % 9 // 3 - 1) * self.stride + k % 3 - 1
            self.near[k] = (k // 5 - 2) * self.stride + k % 5 - 2
        self.answer, self.value = bytearray(size), bytearray(size)
        self.on, self.queued = bytearray(size), bytearray(size)
        self.unset, self.need, self.trail = zeros(size), zeros(size), zeros(size)
        self.singles, self.pairs = zeros(size), zeros(size)
        self.single_count = self.pair_count = self.trail_size = self.clock = 0
        self.comparing = self.dry = False
        self.log, self.tick = None, tick
        black: Bytes = bytearray(picture)
        for cell in range(width * self.height):
            place = self.place_of(cell)
            self.answer[place] = black[cell]
            for k in range(9):
                self.unset[place - self.block[k]] |= 1 << k
                self.need[place - self.block[k]] += black[cell]
                self.value[place - self.block[k]] += black[cell]

    @cfunc
    @cython.inline
    def place_of(self, cell: i32) -> i32:
        return cell + cell // self.width * 4 + 2 * self.stride + 2

    @cfunc
    def cell_of(self, place: i32) -> i32:
        return (place // self.stride - 2) * self.width + place % self.stride - 2 if place else -1

    @cfunc
    @cython.inline
    def is_open(self, place: i32) -> bint:
        return self.unset[place] >> 4 & 1

    # The rules

    @cfunc
    @cython.inline
    def wake(self, clue: i32) -> bint:
        if self.on[clue] and not self.queued[clue] & 1:
            self.queued[clue] |= 1
            self.singles[self.single_count] = clue
            self.single_count += 1
        return True

    @cfunc
    def assign(self, place: i32, colour: i32) -> bint:
        self.trail[self.trail_size] = 2 * place + colour
        self.trail_size += 1
        for k in range(9):
            clue = place - self.block[k]
            self.unset[clue] ^= 1 << k
            self.need[clue] -= colour
            self.wake(clue)
        return True

    @cfunc
    def undo_to(self, mark: i32) -> bint:
        while self.trail_size > mark:
            self.trail_size -= 1
            entry = self.trail[self.trail_size]
            for k in range(9):
                self.unset[(entry >> 1) - self.block[k]] ^= 1 << k
                self.need[(entry >> 1) - self.block[k]] += entry & 1
        for i in range(self.single_count):
            self.queued[self.singles[i]] = 0
        for i in range(self.pair_count):
            self.queued[self.pairs[i]] = 0
        self.single_count = self.pair_count = 0
        return True

    @cfunc
    def move(self, dark: i32, blacks: i32, light: i32, whites: i32, possible: bint) -> bint:
        if self.log is not None and (blacks | whites or not possible):
            made = (self.cells_in(dark, blacks), self.cells_in(light, whites))
            self.log.append((self.cell_of(dark), self.cell_of(light), *made, possible))
        if possible and not self.dry and blacks | whites:
            for k in range(9):
                if blacks >> k & 1:
                    self.assign(dark + self.block[k], 1)
                if whites >> k & 1:
                    self.assign(light + self.block[k], 0)
        return possible

    @cfunc
    def cells_in(self, clue: i32, mask: i32) -> list:  # type: ignore[type-arg]
        return [self.cell_of(clue + self.block[k]) for k in range(9) if mask >> k & 1]

    @cfunc
    def apply_single(self, clue: i32) -> bint:
        cells, need = self.unset[clue], self.need[clue]
        if need <= 0:
            return self.move(0, 0, clue, cells, need == 0)
        if need >= BIT_COUNT[cells]:
            return self.move(clue, cells, 0, 0, need == BIT_COUNT[cells])
        if self.comparing and not self.queued[clue] & 2:
            self.queued[clue] |= 2
            self.pairs[self.pair_count] = clue
            self.pair_count += 1
        return True

    @cfunc
    def apply_overlaps(self, clue: i32) -> bint:
        for k in range(25 if self.unset[clue] else 0):
            other = clue + self.near[k]
            if not self.on[other] or not self.unset[other] or (self.dry and other < clue):
                continue
            ours = self.unset[clue] & OWN_CELLS[k]
            theirs = self.unset[other] & OWN_CELLS[24 - k]
            surplus = self.need[clue] - self.need[other]
            if surplus >= BIT_COUNT[ours]:
                if not self.move(clue, ours, other, theirs, surplus == BIT_COUNT[ours]):
                    return False
            elif -surplus >= BIT_COUNT[theirs]:
                if not self.move(other, theirs, clue, ours, -surplus == BIT_COUNT[theirs]):
                    return False
        return True

    @cfunc
    def follow(self) -> bint:
        """Make moves until none is left; False on a contradiction."""
        while self.single_count or self.pair_count:
            if self.single_count:
                self.single_count -= 1
                clue = self.singles[self.single_count]
                self.queued[clue] &= 2
                if not self.apply_single(clue):
                    return False
            else:
                self.pair_count -= 1
                clue = self.pairs[self.pair_count]
                self.queued[clue] &= 1
                if not self.apply_overlaps(clue):
                    return False
        return True

    @cfunc
    def refuted(self, place: i32) -> bint:
        """Whether supposing the cell's wrong colour leads to a contradiction."""
        mark, comparing = self.trail_size, self.comparing
        self.comparing = False
        self.assign(place, 1 - self.answer[place])
        consistent = self.follow()
        if consistent and self.clock:
            for i in range(mark + 1, self.trail_size):
                touched = self.trail[i] >> 1
                down = abs(touched // self.stride - place // self.stride)
                across = abs(touched % self.stride - place % self.stride)
                self.reach[place] = max(self.reach[place], down, across)
        self.undo_to(mark)
        self.comparing = comparing
        return not consistent

    # Closure

    @cfunc
    @cython.inline
    def tile_of(self, place: i32) -> i32:
        return (place // self.stride >> TILE) * self.stride + (place % self.stride >> TILE)

    @cfunc
    def worth_trying(self, place: i32, since: i64) -> bint:
        # A supposition looks at clues beside the cells that it sets, their partners, and the
        # cells of those: four cells further than it reaches.
        reach = self.reach[place] + 4
        row, column = place // self.stride, place % self.stride
        since = max(since, self.tried_at[place])
        for r in range(
            max(row - reach, 0) >> TILE, (min(row + reach, self.height + 3) >> TILE) + 1
        ):
            last = min(column + reach, self.stride - 1) >> TILE
            for c in range(max(column - reach, 0) >> TILE, last + 1):
                if self.changed_at[r * self.stride + c] > since:
                    return True
        return False

    @cfunc
    def date_changes(self, mark: i32) -> bint:
        self.clock += 1
        for i in range(mark, self.trail_size):
            self.changed_at[self.tile_of(self.trail[i] >> 1)] = self.clock
        return True

    @cfunc
    def close(self, clues: Ints, wanted: Bytes, low: i32, high: i32, strength: i32) -> bint:
        """From a closed position, switch on a range of clues and settle all that follows."""
        self.comparing = strength >= 1
        if strength == 2 and not self.clock:
            self.changed_at = array("q", bytes(8 * self.size))
            self.tried_at = array("q", bytes(8 * self.size))
            self.reach, self.clock = zeros(self.size), 1
        since, mark = self.clock, self.trail_size
        for i in range(low, high):
            if wanted[i]:
                self.on[clues[i]] = 1
                self.wake(clues[i])
                if strength == 2 and self.unset[clues[i]]:
                    self.changed_at[self.tile_of(clues[i])] = since + 1
        self.follow()
        if strength < 2:
            return True
        self.date_changes(mark)
        mark = -1
        while mark < self.trail_size < self.width * self.height:
            mark = self.trail_size
            self.tick()
            for place in range(self.size):
                if self.is_open(place) and self.worth_trying(place, since):
                    self.tried_at[place] = self.clock
                    if self.refuted(place):
                        before = self.trail_size
                        self.assign(place, self.answer[place])
                        self.follow()
                        self.date_changes(before)
        return True

    @cfunc
    def places(self, cells: Any) -> Ints:
        places: Ints = array("i", [*cells, 0])
        for i in range(len(places) - 1):
            places[i] = self.place_of(places[i])
        return places

    @cfunc
    def clear(self) -> bint:
        self.on = bytearray(self.size)
        return self.undo_to(0)

    def unsettled(self, clues: Sequence[int], strength: i32) -> int:
        """How many cells these clues leave undecided. `open_cells` then lists them."""
        self.clear()
        self.close(self.places(clues), bytearray(b"\1") * (len(clues) + 1), 0, len(clues), strength)
        return self.width * self.height - self.trail_size

    def open_cells(self) -> list[int]:
        return [self.cell_of(place) for place in range(self.size) if self.is_open(place)]

    def mend(self, offset: i32) -> bytes:
        """Flip cells until single clues settle the board, and return the picture.

        Wherever they are stuck, a block's undecided cells are made one colour: the block that
        settles most for each flip, the first from `offset` on. Seeds depend on these choices.
        """
        cells = self.width * self.height
        self.unsettled(range(cells), SINGLE)
        while self.trail_size < cells:
            best: i32 = 0
            most: i32 = 0
            for cell in range(cells):
                clue = self.place_of((cell + offset) % cells)
                undecided: i32 = BIT_COUNT[self.unset[clue]]
                flips = min(self.need[clue], undecided - self.need[clue])
                if flips and 12 * undecided // flips > most:
                    best, most = clue, 12 * undecided // flips
            black: i32 = 2 * self.need[best] > BIT_COUNT[self.unset[best]]
            for k in range(9):
                place = best + self.block[k]
                if self.is_open(place) and self.answer[place] != black:
                    self.answer[place] = black
                    for j in range(9):
                        self.need[place - self.block[j]] += 2 * black - 1
                        self.value[place - self.block[j]] += 2 * black - 1
                        self.wake(place - self.block[j])
            self.follow()
        picture = bytearray(cells)
        for cell in range(cells):
            picture[cell] = self.answer[self.place_of(cell)]
        return bytes(picture)

    @cfunc
    def promise(self, clue: i32) -> i32:
        """Twice the cells that a clue settles now, and those of the best move that follows."""
        cells: i32 = BIT_COUNT[self.unset[clue]]
        if not cells or 0 < self.need[clue] < cells:
            return 0
        black: i32 = self.need[clue] > 0
        best: i32 = 0
        for k in range(25):
            other = clue + self.near[k]
            shared: i32 = BIT_COUNT[self.unset[clue] & ~OWN_CELLS[k]]
            left = BIT_COUNT[self.unset[other]] - shared
            need = self.need[other] - black * shared
            best = max(best, left * (shared > 0) * ((need == 0) | (need == left)))
        return 2 * cells + best

    def chain(self, order: Sequence[int]) -> list[int]:
        """Solve by single clues, always by one of the most promise, and list those used.

        Of equals, the clue touched last goes first. Seeds depend on these choices. The list is
        empty if single clues cannot settle the board.
        """
        self.clear()
        # A stack of clues for each promise, as linked (clue, next) pairs.
        top: Ints = zeros(28)
        links: Ints = zeros(20 * self.size)
        end: i32 = 2
        clue: i32
        for cell in order:
            clue = self.place_of(cell)
            self.on[clue] = 1
            self.wake(clue)
        used: list[int] = []
        while True:
            for i in range(self.single_count):
                clue = self.singles[i]
                self.queued[clue] = 0
                promise = self.promise(clue)
                if promise:
                    links[end], links[end + 1], top[promise] = clue, top[promise], end
                    end += 2
            self.single_count = 0
            promise = 27
            while promise and not top[promise]:
                promise -= 1
            if not promise:
                return used if self.trail_size == self.width * self.height else []
            link = top[promise]
            clue, top[promise] = links[link], links[link + 1]
            now = self.promise(clue)
            if now >= promise:
                used.append(self.cell_of(clue))
                self.apply_single(clue)
            elif now:
                links[link + 1], top[now] = top[now], link

    def strip(self, order: Sequence[int], strength: i32) -> list[int]:
        """Drop each clue in turn if the rest still settle the board. All together must."""
        self.clear()
        needed: Bytes = bytearray(b"\1") * len(order)
        self.sift(self.places(order), needed, 0, len(order), strength)
        return [order[i] for i in range(len(order)) if needed[i]]

    @cfunc
    def sift(self, clues: Ints, needed: Bytes, low: i32, high: i32, strength: i32) -> bint:
        if high - low == 1 or self.trail_size == self.width * self.height:
            for i in range(low, high):
                needed[i] = self.trail_size < self.width * self.height
            return True
        if high - low > 200:
            self.tick()
        middle: i32 = (low + high) // 2
        mark = self.trail_size
        for half in range(2):
            first: i32 = low if half else middle
            end: i32 = middle if half else high
            self.close(clues, needed, first, end, strength)
            self.sift(clues, needed, middle if half else low, high if half else middle, strength)
            self.undo_to(mark)
            for i in range(first, end):
                self.on[clues[i]] = 0
        return True

    def marks(self, clues: Iterable[int]) -> str:
        """The board as text, showing these clues."""
        text = bytearray(b".") * (self.width * self.height)
        marks: Bytes = text
        cell: i32
        for cell in clues:
            marks[cell] = 48 + self.value[self.place_of(cell)]
        return text.decode()

    # One move at a time, for explaining. A move is (dark, light, blacks, whites, possible), in
    # cell numbers, with -1 for an absent clue.

    def begin(self, clues: Iterable[int], settled: Iterable[int]) -> None:
        self.clear()
        self.settle(settled)
        for cell in clues:
            self.on[self.place_of(cell)] = 1

    def settle(self, cells: Iterable[int]) -> list[int]:
        """Give cells their true colours, and return the clues that this touches."""
        for cell in cells:
            self.assign(self.place_of(cell), self.answer[self.place_of(cell)])
        touched = [self.cell_of(self.singles[i]) for i in range(self.single_count)]
        self.undo_to(self.trail_size)
        return touched

    def moves(self, clues: Iterable[int], strength: i32) -> list[Any]:
        """The moves of one rule that these clues offer now."""
        moves: list[Any] = []
        self.log, self.dry, self.comparing = moves, True, False
        for cell in clues:
            if strength:
                self.apply_overlaps(self.place_of(cell))
            else:
                self.apply_single(self.place_of(cell))
        self.log, self.dry = None, False
        return moves

    def refutation(self, cell: i32) -> list[Any]:
        """The moves from the cell's wrong colour to a contradiction; none if there is none."""
        if not self.is_open(self.place_of(cell)) or not self.refuted(self.place_of(cell)):
            return []
        moves: list[Any] = []
        self.log = moves
        self.refuted(self.place_of(cell))
        self.log = None
        return moves

    def best_reveal(self) -> int:
        """An undecided cell whose colour settles the most others by single clues and pairs."""
        covered: Bytes = bytearray(self.size)
        mark = self.trail_size
        best: i32 = 0
        most: i32 = 0
        self.comparing = True
        for place in range(self.size):
            if self.is_open(place) and not covered[place]:
                self.assign(place, self.answer[place])
                self.follow()
                if self.trail_size > most:
                    best, most = place, self.trail_size
                for i in range(mark, self.trail_size):
                    covered[self.trail[i] >> 1] = 1
                self.undo_to(mark)
        return self.cell_of(best)
