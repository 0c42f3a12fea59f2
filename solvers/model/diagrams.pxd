cimport cython
from .bulk cimport Counts, Tables
from ..engine.memory cimport Ints, Memory


@cython.final
cdef class Diagram(Tables):
    cdef int length, letters, nodes, size, landings
    cdef int* literal
    cdef int* arcs
    cdef int* accepts
    cdef int* ahead
    cdef int* behind
    cdef int* landing

    cdef bint unroll(self, int* after, int* accepting, int states) except -1
    cdef void prune(self, int* alive, int* is_open) noexcept
    cdef bint walk(self, int* is_open, int* supported) noexcept
