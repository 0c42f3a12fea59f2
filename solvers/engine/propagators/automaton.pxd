cimport cython
from ...model.diagrams cimport Diagram
from gridwright.solvers.engine.learner cimport Learner
from .propagator cimport Propagator


@cython.final
cdef class Walker(Propagator):
    cdef Diagram diagram
    cdef int slots
    cdef bint prunes
    cdef int* supported
    cdef int* is_open
