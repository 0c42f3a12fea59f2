cimport cython
from .memory cimport Ints, Memory


@cython.final
cdef class Cuts(Memory):
    cdef int size, culprit, pivot
    cdef int* first
    cdef int* target
    cdef int* key
    cdef int* dropped
    cdef int* order
    cdef int* low
    cdef int* next_arc
    cdef int* stack

    cdef bint look_at(self, int* first, int* target, int* key, int* dropped) noexcept
    cdef bint hold_together(self, int root, int second) noexcept
