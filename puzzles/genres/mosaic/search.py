# cython: language_level=3
"""Mosaic search: the single-clue and overlap rules, inside the learning engine.

A variable is a place on the board of `Blocks`, and holds if that cell is black. A forced cell's
reason is a code for the clue, or the two clues, that forced it: -(32 * clue + k), where k is the
offset of the lighter clue, or says that there is only one.
"""

from collections.abc import Callable, Sequence

import cython
from cython import bint, declare, int as i32

if not cython.compiled:
    from ....solvers.engine.learner import Learner
    from .blocks import EXACTLY, Blocks

ONLY_DARK = declare(i32, 25)
ONLY_LIGHT = declare(i32, 26)


class MosaicSearch(Learner):
    def __init__(
        self, rows: Sequence[str], tick: Callable[[], None], overlap: str, seed: int
    ) -> None:
        board = self.board = Blocks(len(rows[0]), len(rows))
        Learner.__init__(self, board.size, board.size, 0, tick)
        self.overlap_levels = {"on": board.size + 64, "root": 0, "off": -1}[overlap]
        self.filled, self.seed = 1, seed % 1000003
        marks: bytes = "".join(rows).encode()
        for cell in range(board.width * board.height):
            if marks[cell] != ord("."):
                place = board.place_of(cell)
                board.need[place], board.bound[place] = marks[cell] - ord("0"), EXACTLY
                board.wake(place)

    def make_move(self) -> bint:
        board: Blocks = self.board
        dark, light = board.dark, board.light
        k: i32 = ONLY_DARK if dark else ONLY_LIGHT
        if dark and light:
            k = 0
            while board.near[k] != light - dark:
                k += 1
        code = -32 * (dark or light) - k
        if not board.possible:
            return self.imply(0, code)
        for k in range(9):
            if board.blacks >> k & 1:
                self.assign(2 * (dark + board.block[k]) + 1, code)
            if board.whites >> k & 1:
                self.assign(2 * (light + board.block[k]), code)
        return True

    def propagate(self) -> bint:
        """Apply the cheapest waiting rule until none is left; False on a contradiction."""
        board: Blocks = self.board
        board.comparing = self.level <= self.overlap_levels
        while True:
            while self.filled < self.size:
                board.fill(self.trail[self.filled] >> 1, self.trail[self.filled] & 1)
                self.filled += 1
            if board.next_single():
                consistent = self.make_move()
            elif self.followed < self.size:
                consistent = self.follow_clauses()
            elif board.next_overlap():
                consistent = self.make_move()
            else:
                return True
            if not consistent:
                return False
            if not cython.compiled and not self.size % 64:
                self.tick()

    def explain(self, reason: i32, literal: i32, before: i32) -> bint:
        board: Blocks = self.board
        clue, offset = -reason >> 5, -reason & 31
        light = clue + board.near[offset] if offset < ONLY_DARK else clue
        whole: i32 = 511 if offset == ONLY_DARK else 0
        darks_own: i32 = board.own_cells[offset] if offset < ONLY_DARK else whole
        lights_own: i32 = board.own_cells[24 - offset] if offset < ONLY_DARK else 511 - whole
        for k in range(9):
            white, black = 2 * (clue + board.block[k]), 2 * (light + board.block[k]) + 1
            if darks_own >> k & 1 and self.truth[white] > 0 and self.position[white >> 1] < before:
                self.cause(white)
            if lights_own >> k & 1 and self.truth[black] > 0 and self.position[black >> 1] < before:
                self.cause(black)
        return True

    def lift(self, size: i32) -> None:
        while self.filled > size:
            self.filled -= 1
            self.board.empty(self.trail[self.filled] >> 1, self.trail[self.filled] & 1)
        self.board.drop_queues()

    def retract(self, size: i32) -> None:
        Learner.retract(self, size)
        self.lift(size)

    def offer_tightest_first(self) -> bint:
        board: Blocks = self.board
        for cell in range(board.width * board.height):
            place = board.place_of(cell)
            if not self.truth[2 * place]:
                tightest: i32 = 10
                for k in range(9):
                    clue = place + board.block[k]
                    if board.bound[clue] and board.bit_count[board.unset[clue]] < tightest:
                        tightest = board.bit_count[board.unset[clue]]
                        self.phase[place] = 2 * board.need[clue] > tightest
                noise = self.seed * place * 7919 % 997
                self.order.activity[place] = (10 - tightest) * 0.01 + noise * 1e-6
                self.order.offer(place)
        return True

    def advance(self) -> bool:
        """Move to the next solution; False when there are no more."""
        if self.found:
            moved = self.leave_solution()
        else:
            moved = self.propagate() and self.offer_tightest_first()
        self.found += 1
        return moved and self.search() == 1

    def solution(self) -> tuple[str, ...]:
        width = self.board.width
        marks: bytearray = bytearray(width * self.board.height)
        for cell in range(len(marks)):
            marks[cell] = ord("#") if self.truth[2 * self.board.place_of(cell)] < 0 else ord(".")
        text = marks.decode()
        return tuple([text[at : at + width] for at in range(0, len(text), width)])
