# cython: language_level=3
"""Flat arrays for the compiled modules: C pointers when compiled, Python arrays when not.

Pointers cost nothing to set up or to index, and compile far sooner than memory views. A `Memory`
owns what its pointers lead into. Code indexes them and never adds to them, so
that it runs the same uncompiled.

Blocks that are done with go to a pool, by powers of two. Fresh pages from the system would cost a
small puzzle a fifth of its time.
"""

from array import array
from typing import Any

import cython

if cython.compiled:
    from cython.cimports.cpython.array import array as Block, resize_smart
    from cython.cimports.libc.stdlib import calloc, free
    from cython.cimports.libc.string import memcpy, memset
else:
    Ints = Any
    Words = Any
    Reals = Any
    Pointers = Any
    Pointer = Any
    Pools = Any

COMPILED = cython.compiled
INT, REAL, WORD = array("i", [0]), array("d", [0]), array("q", [0])
# A pooled block has at most 2 ** this many bytes, and the pool so many in all.
LARGEST_POOLED = cython.declare(cython.int, 23)
POOL_BYTES = cython.declare(cython.Py_ssize_t, 2**25)
pooled_bytes = cython.declare(cython.Py_ssize_t, 0)
pools = cython.declare(Pools)


class Memory:
    def __init__(self) -> None:
        self.blocks: list[object] = []

    def held(self, block: Any) -> Ints:
        """A pointer into an array of ints that others may share."""
        self.blocks.append(block)
        if cython.compiled:
            return cython.cast(Block, block, typecheck=True).data.as_ints
        else:
            return block

    def fresh(self, size: cython.Py_ssize_t, is_zeroed: cython.bint) -> Ints:
        """So many bytes. Before them are the address of the block before, and the power of two."""
        global pooled_bytes
        if cython.compiled:
            power: cython.Py_ssize_t = 6
            while power <= LARGEST_POOLED and size + 16 > 1 << power:
                power += 1
            block: Pointers = pools[power]
            if block:
                pools[power] = cython.cast(cython.pp_void, block[0])
                pooled_bytes -= 1 << power
                memset(block + 2, 0, size * is_zeroed)
            else:
                block = cython.cast(
                    cython.pp_void, calloc(size + 16 if power > LARGEST_POOLED else 1 << power, 1)
                )
            if not block:
                raise MemoryError
            block[0], block[1], self.latest = self.latest, cython.cast(cython.p_void, power), block
            return cython.cast(cython.p_int, block + 2)
        else:
            raise NotImplementedError

    def __dealloc__(self) -> None:
        if cython.compiled:
            while self.latest:
                self.latest = released(cython.cast(cython.pp_void, self.latest))

    def ints(self, size: cython.Py_ssize_t) -> Ints:
        if cython.compiled:
            return self.fresh(4 * size + 4, True)
        else:
            return INT * (size + 1)

    def scratch(self, size: cython.Py_ssize_t) -> Ints:
        """For ints that are each written before they are read, and so need no clearing."""
        if cython.compiled:
            return self.fresh(4 * size + 4, False)
        else:
            return INT * (size + 1)

    def reals(self, size: cython.Py_ssize_t) -> Reals:
        if cython.compiled:
            return cython.cast(cython.p_double, self.fresh(8 * size + 8, True))
        else:
            return REAL * (size + 1)

    def words(self, size: cython.Py_ssize_t) -> Words:
        if cython.compiled:
            return cython.cast(cython.p_longlong, self.fresh(8 * size + 8, True))
        else:
            return WORD * (size + 1)

    def enlarged(self, old: Ints, used: cython.Py_ssize_t, size: cython.Py_ssize_t) -> Ints:
        """Room for so many ints, in place of some from `ints`. Only the first `used` are kept."""
        if size >= 2147483647:
            raise MemoryError
        if cython.compiled:
            larger = self.fresh(4 * size + 4, False)
            memcpy(larger, old, 4 * used)
            link: Pointers = cython.address(self.latest)
            header: Pointers = cython.cast(cython.pp_void, old)
            while link[0] != header - 2:
                link = cython.cast(cython.pp_void, link[0])
            link[0] = released(cython.cast(cython.pp_void, link[0]))
            return larger
        else:
            old.extend(INT * (size + 1 - len(old)))
            return old

    def copied(self, values: Ints, size: cython.Py_ssize_t) -> Any:
        """As an array of its own."""
        if cython.compiled:
            return array("i", cython.cast(cython.p_char, values)[: 4 * size])  # type: ignore[call-overload, index]
        else:
            return values[:size]

    def grown(self, block: Any, size: cython.Py_ssize_t) -> Ints:
        """Lengthen an array of ints to this size. Earlier pointers into it are then void."""
        if size >= 2147483647:
            raise MemoryError
        if cython.compiled:
            before: cython.Py_ssize_t = len(block)
            if size > before:
                resize_smart(block, size)
                memset(cython.cast(Block, block).data.as_ints + before, 0, 4 * (size - before))
        else:
            block.extend(INT * (size - len(block)))
        return self.held(block)


def released(block: Pointers) -> Pointer:
    """Give a block up, and return the one before it."""
    global pooled_bytes
    before, power = block[0], cython.cast(cython.Py_ssize_t, block[1])
    if power > LARGEST_POOLED or pooled_bytes > POOL_BYTES:
        free(block)
    else:
        block[0], pools[power], pooled_bytes = pools[power], block, pooled_bytes + (1 << power)
    return before
