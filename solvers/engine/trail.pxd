from .memory cimport Ints, Memory

cdef enum:
    GLUE = 1
    NOTE = 2
    HEADER = 3
    GIVEN = 0
    REASON = -1


cdef class Trail(Memory):
    cdef int variables, size, level, followed, deferring, deferred_size
    cdef int failed_literal, failed_reason
    cdef int* truth
    cdef int* level_of
    cdef int* position
    cdef int* reason
    cdef int* trail
    cdef int* level_start
    cdef int* prompt
    cdef int* deferred
    cdef int* deferred_reason

    cdef int* store
    cdef int* watches
    cdef int* watch_at
    cdef int* watch_end
    cdef int* watch_room
    cdef int store_size, store_room, watches_size, watches_room

    cdef void assign(self, int literal, int reason) noexcept
    cdef bint imply(self, int literal, int reason) noexcept
    cdef void open_level(self) noexcept
    cdef int stored(self, int* literals, int size, int glue, int note) except -1
    cdef bint make_room(self, int used) except -1
    cdef bint attach(self, int clause) except -1
    cdef bint attach_all(self) except -1
    cdef bint watch(self, int literal, int other, int clause) except -1
    cdef bint follow_clauses(self) except -1
