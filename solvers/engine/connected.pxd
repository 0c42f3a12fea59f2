cimport cython
from .learner cimport Learner
from .propagator cimport Propagator


@cython.final
cdef class Connectivity(Propagator):
    cdef int size, stamp
    cdef int* first
    cdef int* target
    cdef int* literal
    cdef int* involved
    cdef int* order
    cdef int* low
    cdef int* next_arc
    cdef int* stack
    cdef int* eldest
    cdef int* mark
    cdef int* inner
    cdef int* outer
    cdef int* pivot

    cdef bint force(self, int literal, int inner, int outer, int pivot) except -1
    cdef int elder(self, int one, int other) noexcept
    cdef bint sweep(self, int root) except -1
