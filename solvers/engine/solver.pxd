from .memory cimport Ints, Memory
from .propagators.connected cimport Connectivity
from .propagators.cycle cimport Cycle
from .propagators.fences cimport Fences
from .learner cimport Learner
from .propagators.loop cimport OneLoop
from .propagators.propagator cimport Propagator
from .propagators.regions cimport Sizer
from .trail cimport GIVEN, GLUE, HEADER, NOTE


cdef class Solver(Learner):
    cdef int counters_made, counted, members_size, assumption_count, propagator_count, pairwise
    cdef int counts
    cdef bint exhausted, is_solved
    cdef int* members
    cdef int* members_end
    cdef int* slack
    cdef int* guard
    cdef int* origin
    cdef int* uses
    cdef int* uses_end
    cdef int* assumptions
    cdef int* preferred
    cdef int preferring, preferred_count
    cdef list propagators
    cdef int reader_count, waiting_count, waiting_at, noticed
    cdef int* readers
    cdef int* waiting
    cdef int* wakes
    cdef int* wakes_end

    cdef bint add_propagators(self, list others, int* guards) except -1
    cdef bint index_propagators(self) except -1
    cdef bint wake(self) noexcept
    cdef bint load(self, object model, int* guards) except -1
    cdef bint at_most(
        self, int* given, int begin, int size, int side, int most, int guard, int origin
    ) except -1
    cdef int give_clause(self, int size, int guard, int origin) except -1
    cdef bint index_counters(self) except -1
    cdef bint follow_counters(self) noexcept
    cdef bint press(self, int counter) noexcept
    cdef int constraint_of(self, int reason) noexcept
