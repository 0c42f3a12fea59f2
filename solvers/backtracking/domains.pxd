cimport cython
from ..engine.memory cimport Ints, Memory


@cython.final
cdef class Masks(Memory):
    cdef int size, sums
    cdef int* count
    cdef int* lowest
    cdef int* highest
    cdef int* total
    cdef int* sets
    cdef int* sets_from


cdef class Domains(Memory):
    cdef Masks masks
    cdef int cells, variables, size, changed_count
    cdef int* mask
    cdef int* changed
    cdef int* is_changed
    cdef int* differ
    cdef int* peers
    cdef int* peers_at
    cdef int* peers_end
    cdef int* places

    cdef bint set_apart(self, object groups) except -1
    cdef bint narrow(self, int variable, int kept) noexcept
    cdef bint take_from_peers(self, int cell) noexcept
    cdef bint fit(self, int* cells, int number, int* sets, int begin, int end) noexcept
    cdef bint place_among(self, int* cells, int number, int values) noexcept


cdef class Filter(Memory):
    cdef Domains domains
    cdef int* mask
    cdef int* variables
    cdef int number

    cdef bint run(self) noexcept
