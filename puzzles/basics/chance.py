# cython: language_level=3
"""The random stream behind every seed. Changing anything here changes users' puzzles.

Each draw is SHAKE-128 (FIPS 202) of the seed, a purpose and a counter, so the stream is the same
on every platform and Python version.
"""

import os
import sys
import unicodedata
from array import array
from collections.abc import Sequence
from hashlib import shake_128
from typing import TypeVar

import cython
from cython import declare, int as i32, longlong as i64

if cython.compiled:
    from cython.cimports.gridwright.solvers.engine.memory import Memory
else:
    from ...solvers.engine.memory import Memory

T = TypeVar("T")
BUFFERED_WORDS = 42
WORD_RANGE = declare(i64, 4294967296)


def fresh_seed() -> str:
    return os.urandom(5).hex()


def batch_seed(seed: str, number: int) -> str:
    """The seed of a batch's puzzle, counted from 1. The first is the batch's own."""
    return seed if number == 1 else f"{seed}/{number}"


@cython.cclass
class Chance:
    key: bytes
    draws: i64
    buffer: list[int]

    def __init__(self, seed: str, purpose: str) -> None:
        # Systems differ in how they compose accented letters.
        text = f"{purpose}\0{unicodedata.normalize('NFC', seed)}\0"
        self.key = text.encode("utf-8", "surrogatepass")
        self.draws, self.buffer = 0, []

    def octets(self, count: int) -> bytes:
        self.draws += 1
        return shake_128(b"%s%d" % (self.key, self.draws)).digest(count)

    def words(self, count: int) -> Sequence[int]:
        """An array of unsigned 32-bit numbers."""
        words = array("I", self.octets(4 * count))
        if sys.byteorder == "big":
            words.byteswap()
        return words

    def below(self, bound: int) -> int:
        """A number from 0 to bound - 1, each equally likely."""
        if bound > 2**32:
            size = bound.bit_length()
            while (number := int.from_bytes(self.octets(size // 8 + 1)) % (1 << size)) >= bound:
                pass
            return number
        end: i64 = bound
        if end < 1:
            raise ValueError(f"no number from 0 is below {bound}")
        while True:
            if not self.buffer:
                self.buffer.extend(self.words(BUFFERED_WORDS))
            word: i64 = self.buffer.pop()
            if word >= WORD_RANGE % end:
                return word % end

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """In the order of a word drawn for each. Those are spread evenly, so buckets sort them."""
        size: i32 = len(items)
        memory, listed, words = Memory(), list(items), self.words(size)
        keys, order, ends = memory.words(size), memory.ints(size), memory.ints(size + 1)
        at: i32
        for at, word in enumerate(words):
            keys[at] = word
            ends[(keys[at] * size >> 32) + 1] += 1
        for at in range(size):
            ends[at + 1] += ends[at]
        for at in range(size):
            order[ends[keys[at] * size >> 32]] = at
            ends[keys[at] * size >> 32] += 1
        for at in range(size):
            place = at
            while place and keys[order[place - 1]] > keys[order[place]]:
                order[place - 1], order[place] = order[place], order[place - 1]
                place -= 1
        return [listed[order[at]] for at in range(size)]
