cimport cython
from ...model.bulk cimport Tables
from ...model.diagrams cimport Diagram
from gridwright.solvers.engine.learner cimport Learner
from ..memory cimport Ints
from .propagator cimport Propagator


cdef class Speller(Propagator):
    cdef int slots
    cdef bint prunes
    cdef int* supported
    cdef int* is_open

    cdef bint watch(self, int* literals, int length, int letters) except -1
    cdef bint pose(self, int literal, int before, int letters) except -1


@cython.final
cdef class Walker(Speller):
    cdef Diagram diagram


@cython.final
cdef class Slider(Speller):
    cdef int length, letters
    cdef long long ends
    cdef long long* stays
    cdef long long* steps
    cdef long long* behind

    cdef long long after(self, long long states, int letter) noexcept
    cdef bint look_back(self) noexcept
