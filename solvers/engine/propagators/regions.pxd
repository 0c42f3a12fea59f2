cimport cython
from gridwright.solvers.engine.learner cimport Learner
from .propagator cimport Propagator


@cython.final
cdef class Sizer(Propagator):
    cdef int size, low, high, stamp, dirty_count, turn, last_open
    cdef int* first
    cdef int* target
    cdef int* dirty
    cdef int* is_dirty
    cdef int* mark
    cdef int* queue
    cdef int* edge
    cdef int* grown_at
    cdef int* roomy_at
    cdef int* group_of
    cdef object judge, cut

    cdef bint look_at(self, int vertex) except -1
    cdef bint grow(self, int vertex) except -1
    cdef bint joins_too_many(self, int vertex, int own) noexcept
    cdef bint find_room(self, int vertex) except -1
    cdef int group(self, int start, int most, int before) noexcept
    cdef int blame_room(self, int start, int pivot, int before) noexcept
    cdef inline bint was_set(self, int literal, int before) noexcept
    cdef bint judged(self) except -1
