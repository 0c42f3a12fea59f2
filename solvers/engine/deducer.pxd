cimport cython
from .memory cimport Ints
from .solver cimport Solver
from .trail cimport GLUE, NOTE, REASON


@cython.final
cdef class Deducer(Solver):
    cdef int* answer
    cdef int* all_prompt
    cdef int short_rounds, long_rounds, keen, base
    cdef readonly int open_count

    cdef bint next_round(self) except -1
    cdef int rounds_for(self, int strength) noexcept
    cdef bint fact(self, int literal) noexcept
    cdef bint suppose(self, int literal, int rounds) except -1
    cdef bint take_back(self) noexcept
    cdef bint follow(self) except -1
    cdef bint lay(self, object way) except -1
    cdef list clash(self, list wanted)
    cdef list sources(self, int reason, int literal, int before, list wanted)


cdef int signed_of(int literal) noexcept
