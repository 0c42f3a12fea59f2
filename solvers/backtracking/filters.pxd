cimport cython
from ..model.diagrams cimport Diagram
from .domains cimport Domains, Filter


@cython.final
cdef class House(Filter):
    pass


@cython.final
cdef class OneOfSets(Filter):
    cdef int set_count
    cdef int* sets


@cython.final
cdef class Pair(Filter):
    cdef int* partners


@cython.final
cdef class Tally(Filter):
    cdef int low, high
    cdef int* holding


@cython.final
cdef class Word(Filter):
    cdef Diagram diagram
    cdef int* bit
    cdef int* is_open
    cdef int* supported
