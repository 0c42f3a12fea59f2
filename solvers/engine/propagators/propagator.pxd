from gridwright.solvers.engine.learner cimport Learner
from ..memory cimport Memory


cdef class Propagator(Memory):
    cdef void* owner
    cdef int* truth
    cdef int* position
    cdef int* watched
    cdef int code, guard, followed, watched_count
    cdef bint is_waiting

    cdef Learner engine(self)
    cdef void notice(self, int at) noexcept
    cdef bint propagate(self) except -1
    cdef bint confirm(self) except -1
    cdef bint explain(self, int literal, int before) except -1
    cdef void retract(self, int size) noexcept
    cdef bint held_before(self, int literal, int before) noexcept
    cdef bint force(self, int literal, int first, int second, int third) noexcept
    cdef int* own_literals(self, object given) except NULL
