from .learner cimport Learner
from .memory cimport Memory


cdef class Propagator(Memory):
    cdef Learner engine
    cdef int* truth
    cdef int* position
    cdef int code, guard, followed

    cdef bint propagate(self) except -1
    cdef bint explain(self, int literal, int before) except -1
    cdef void retract(self, int size) noexcept
    cdef bint held_before(self, int literal, int before) noexcept
