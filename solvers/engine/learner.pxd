from .memory cimport Ints
from .order cimport Order
from .trail cimport GIVEN, GLUE, HEADER, NOTE, REASON, Trail


cdef class Learner(Trail):
    cdef Order order
    cdef int* phase
    cdef int* seen
    cdef int* causes
    cdef int* learnt
    cdef int* marked
    cdef int* level_seen
    cdef int* notes
    cdef int cause_count, marked_count, floor, flipped, shown, guessed, learnt_from, assumed, costly
    cdef int unoffered
    cdef bint flipping
    cdef readonly long long found, probes, decisions, conflicts
    cdef long long restart_at, thin_at, thinnings, stop_at, patience
    cdef double recent_glue, usual_glue
    cdef long long probed_at, work
    cdef public long long probe_at
    cdef int turn, round
    cdef int* harmless
    cdef bint is_probing, is_eager
    cdef public bint varies
    cdef int* aimed
    cdef int furthest
    cdef long long aim_at
    cdef object tick, audit
    cdef int branching, phasing, restarting, keeping
    cdef double growth
    cdef long long thinning_gap, chance, luby_turn, luby

    cdef bint propagate(self) except -1
    cdef bint explain(self, int reason, int literal, int before) except -1
    cdef void retract(self, int size) noexcept
    cdef bint assume(self) except -1
    cdef bint confirm(self) except -1
    cdef int next_guess(self) except -1
    cdef bint wants_restart(self) except -1

    cdef void cause(self, int literal) noexcept
    cdef bint gather(self, int reason, int literal, int before) except -1
    cdef bint gather_conflict(self) except -1
    cdef bint show(self, int* literals, int size) except -1
    cdef void undo_to(self, int level) noexcept
    cdef bint resolve_conflict(self) except -1
    cdef int shorten(self, int size) except -1
    cdef bint is_implied(self, int variable) except -1
    cdef bint learn(self, int size, int glue) except -1
    cdef bint thin(self, bint everything) except -1
    cdef bint flip(self) noexcept
    cdef bint leave_solution(self) except -1
    cdef bint probe(self) except -1
    cdef bint fails(self, int literal) except -1
    cdef void change_tack(self) noexcept
    cdef void aim(self, int size) noexcept
    cdef int below(self, int end) noexcept
    cdef int value_for(self, int variable) noexcept
    cdef void reward(self, int variable) noexcept
    cdef void restart(self) noexcept
    cdef int search(self) except -2
