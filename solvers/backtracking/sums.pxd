cimport cython
from ..engine.memory cimport Ints
from .domains cimport Domains, Filter


@cython.final
cdef class Total(Filter):
    cdef int low, high, groups, open_count, always
    cdef int* weight
    cdef int* group_from
    cdef int* open
    cdef int* open_from
    cdef int* open_weight
    cdef int* least
    cdef int* most
    cdef int* chosen
    cdef int* supported

    cdef void form_group(self, int* weights) noexcept
    cdef bint bound(self, int group) noexcept
    cdef bint fit(self, int group, int low, int high) noexcept
    cdef bint try_all(self, int low, int high) noexcept
    cdef bint lay(self, int at, int low, int high, int used) noexcept
