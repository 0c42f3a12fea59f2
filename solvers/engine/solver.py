# cython: language_level=3
"""The engine on a rule model.

Each side of a count becomes "at most k of these". If that is a clause or a few pairs it goes to the
clause store, and otherwise it is a counter, whose `slack` is how many more of its members may hold.
`uses` lists the counters of each literal. A counter's reason is code -1 - counter, and the
propagators have the codes after those.

A constraint may have a guard, a literal that switches it on. Assuming guards, and reading which of
them a failure rests on, is how `questions` finds the rules behind a fact.
"""

from array import array
from collections.abc import Callable, Sequence

import cython
from cython import bint, int as i32, longlong as i64

from ..model.constraints import Automaton, Connected, IntArray, Loop, Regions, Route
from ..model.model import Model, lists_of
from .propagators.automaton import propagator_for
from .thresholds import THRESHOLDS

if not cython.compiled:
    from .learner import Learner
    from .memory import Ints, Memory
    from .propagators.connected import Connectivity
    from .propagators.cycle import Cycle
    from .propagators.fences import Fences
    from .propagators.loop import OneLoop
    from .propagators.propagator import Propagator
    from .propagators.regions import Sizer
    from .trail import GIVEN, GLUE, HEADER, NOTE

PROPAGATORS: dict[type, Callable[..., Propagator]] = {Connected: Connectivity, Route: Cycle}
PROPAGATORS |= {Loop: OneLoop, Regions: Sizer, Automaton: propagator_for}


@cython.cfunc
def largest(guards: IntArray) -> i32:
    memory = Memory()
    each = memory.held(guards)
    most: i32 = 0
    for at in range(cython.cast(i32, len(guards))):
        most = max(most, each[at])
    return most


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def literal_of(given: i32) -> i32:
    """The engine's, for one of a model."""
    return 2 * given + 1 if given > 0 else -2 * given


class Solver(Learner):
    def __init__(
        self, model: Model, tick: Callable[[], None], seed: int = 0, guards: Sequence[int] = ()
    ) -> None:
        """`guards` has a variable, above the model's own, or 0 for each constraint."""
        if model.differences or model.sums or model.tables:
            raise ValueError("the model must be lowered to the kinds that the engine takes")
        others = [constraint for some in lists_of(model) for constraint in some]
        longest = sum([len(piece.literals) for piece in model.pieces]) + 2 * model.variables
        given = array("i", guards)
        Learner.__init__(self, max(model.variables, largest(given)), model.shown, longest, tick)
        self.guessed, self.exhausted, self.pairwise = model.variables, False, THRESHOLDS.pairwise
        self.assumptions, self.assumption_count = self.ints(2 * self.variables), 0
        self.preferring = self.preferred_count = self.is_solved = 0
        switches = self.held(given) if given else self.ints(len(model))
        self.load(model, switches)
        self.index_counters()
        self.costly = -1 - self.counters_made
        self.propagators: list[Propagator] = []
        self.add_propagators(others, switches)
        self.learnt_from = self.store_size
        random: i64 = seed % 2147483647
        for variable in range(1, self.guessed + 1):
            random = random * 48271 % 2147483647
            self.order.activity[variable] = (random or self.guessed - variable) * 1e-12
        self.unoffered = self.guessed

    def add_propagators(self, others: list, guards: Ints) -> bint:  # type: ignore[type-arg]
        number = self.counts
        for constraint in others:
            code, guard = self.costly - len(self.propagators), 2 * guards[number] + 1
            if isinstance(constraint, Connected) and constraint.fences and guard == 1:
                self.propagators.append(Fences(self, code, constraint))
            else:
                make = PROPAGATORS[type(constraint)]
                self.propagators.append(make(self, code, guard, constraint))
            number += 1
            if not number & 63:
                self.tick()
        self.propagator_count = len(self.propagators)
        self.readers, self.waiting = (
            self.ints(self.propagator_count),
            self.ints(self.propagator_count),
        )
        self.reader_count = self.waiting_count = self.waiting_at = self.noticed = 0
        self.wakes = self.wakes_end = self.ints(0)
        return not self.propagator_count or self.index_propagators()

    def index_propagators(self) -> bint:
        """`wakes` lists, for each variable, pairs of a propagator and an index in its `watched`."""
        self.notes = self.ints(6 * self.variables + 6)
        ends = self.wakes_end = self.ints(self.variables + 3)
        for filling in range(2):
            for turn in range(self.propagator_count):
                propagator = cython.cast(Propagator, self.propagators[turn])
                if not propagator.watched_count:
                    self.readers[self.reader_count] = turn
                    self.reader_count += filling
                for at in range(-1, propagator.watched_count or -1):
                    variable = (propagator.watched[at] if at >= 0 else propagator.guard) >> 1
                    if filling and (variable or at < 0):
                        self.wakes[ends[variable + 1]], self.wakes[ends[variable + 1] + 1] = (
                            turn,
                            at,
                        )
                    ends[variable + 2 - filling] += 2 * (variable != 0 or at < 0)
            if not filling:
                for variable in range(2, self.variables + 3):
                    ends[variable] += ends[variable - 1]
                self.wakes = self.ints(ends[self.variables + 2])
        return True

    def load(self, model: Model, guards: Ints) -> bint:
        literals, ends = self.held(model.literals), self.held(model.ends)
        lows, highs = self.held(model.lows), self.held(model.highs)
        counts = self.counts = len(model.lows)
        self.store_room = min(ends[counts], 2**26) + (HEADER + 2) * min(counts, 2**26)
        self.store = self.enlarged(self.store, 1, self.store_room)
        self.members = self.scratch(2 * ends[counts])
        self.members_end = self.scratch(2 * counts + 1)
        self.slack, self.guard = self.scratch(2 * counts), self.scratch(2 * counts)
        self.origin = self.scratch(2 * counts)
        self.counters_made = self.counted = self.members_size = self.members_end[0] = 0
        for number in range(counts):
            if not number & 4095:
                self.tick()
            begin, size, guard = (
                ends[number],
                ends[number + 1] - ends[number],
                2 * guards[number] + 1,
            )
            if highs[number] < size:
                Solver.at_most(self, literals, begin, size, 0, highs[number], guard, number)
            if lows[number] > 0:
                Solver.at_most(self, literals, begin, size, 1, size - lows[number], guard, number)
        return self.attach_all()

    def at_most(
        self, given: Ints, begin: i32, size: i32, side: i32, most: i32, guard: i32, origin: i32
    ) -> bint:
        """Of some of a model's literals; or, on side 1, of their negations."""
        if most < 0 or most == size - 1:
            length = 0 if most < 0 else size
            at = Solver.give_clause(self, length, guard, origin)
            for i in range(length):
                self.store[at + i] = literal_of(given[begin + i]) ^ side ^ 1
            return True
        members, first = self.members, self.members_size
        for i in range(size):
            members[first + i] = literal_of(given[begin + i]) ^ side
        if most == 0 or (most == 1 and size <= self.pairwise):
            for i in range(first, first + size):
                for j in range(first, i if most else first + 1):
                    at = Solver.give_clause(self, 1 + most, guard, origin)
                    self.store[at + most] = members[j] ^ 1
                    self.store[at] = members[i] ^ 1
            return True
        counter = self.counters_made
        self.slack[counter], self.guard[counter], self.origin[counter] = most, guard, origin
        self.members_size = self.members_end[counter + 1] = first + size
        self.counters_made += 1
        return True

    def give_clause(self, size: i32, guard: i32, origin: i32) -> i32:
        """Where in the store its literals are to go.

        A short clause is padded with literal 0, so that it fires when literal 1 is followed.
        """
        clause = self.store_size
        length: i32 = max(size if guard == 1 else size + 1, 2)
        self.store_size += HEADER + length
        if self.store_size >= self.store_room:
            self.make_room(clause)
        store, at = self.store, clause + HEADER
        store[clause], store[clause + GLUE], store[clause + NOTE] = length, GIVEN, origin
        store[at + 1] = 0
        store[at + size] = guard ^ 1
        return at

    def index_counters(self) -> bint:
        """A guard's entry is negative: it wakes the counter, and is not counted."""
        self.uses = self.scratch(self.members_size + self.counters_made)
        ends = self.uses_end = self.ints(2 * self.variables + 4)
        for at in range(self.members_size):
            ends[self.members[at] + 2] += 1
        for counter in range(self.counters_made):
            ends[self.guard[counter] + 2] += 1
        for literal in range(2, 2 * self.variables + 4):
            ends[literal] += ends[literal - 1]
        for counter in range(self.counters_made):
            for at in range(self.members_end[counter], self.members_end[counter + 1]):
                self.uses[ends[self.members[at] + 1]] = counter
                ends[self.members[at] + 1] += 1
            self.uses[ends[self.guard[counter] + 1]] = -1 - counter
            ends[self.guard[counter] + 1] += 1
        return True

    # The rules

    def propagate(self) -> bint:
        """The cheapest first: clauses, counters, the trail's readers, and then one other."""
        turn: i32 = 0
        while True:
            if not self.follow_clauses() or not self.follow_counters():
                return False
            if self.followed < self.size:
                continue
            if turn < self.reader_count:
                next_one = self.readers[turn]
            elif self.propagator_count > self.reader_count and self.wake():
                next_one = self.waiting[self.waiting_at]
                self.waiting_at = (self.waiting_at + 1) % self.propagator_count
                self.waiting_count -= 1
            else:
                return True
            propagator = cython.cast(Propagator, self.propagators[next_one])
            propagator.is_waiting = False
            if not propagator.propagate():
                return False
            turn = 0 if self.followed < self.size else turn + 1

    def confirm(self) -> bint:
        for propagator in self.propagators:
            if not cython.cast(Propagator, propagator).confirm():
                return False
        return True

    def wake(self) -> bint:
        """Whether some propagator waits, once each has been told what is new."""
        while self.noticed < self.size:
            variable = self.trail[self.noticed] >> 1
            self.noticed += 1
            for at in range(self.wakes_end[variable], self.wakes_end[variable + 1], 2):
                propagator = cython.cast(Propagator, self.propagators[self.wakes[at]])
                propagator.notice(self.wakes[at + 1])
                if not propagator.is_waiting:
                    last = (self.waiting_at + self.waiting_count) % self.propagator_count
                    self.waiting[last], propagator.is_waiting = self.wakes[at], True
                    self.waiting_count += 1
        return self.waiting_count > 0

    def follow_counters(self) -> bint:
        slack, uses = self.slack, self.uses
        while self.counted < self.followed:
            literal = self.trail[self.counted]
            self.counted += 1
            consistent: bint = True
            for at in range(self.uses_end[literal], self.uses_end[literal + 1]):
                counter = uses[at]
                if counter < 0:
                    counter = -1 - counter
                else:
                    slack[counter] -= 1
                if slack[counter] <= 0 and consistent:
                    consistent = Solver.press(self, counter)
            if not consistent:
                return False
        return True

    def press(self, counter: i32) -> bint:
        if self.truth[self.guard[counter]] <= 0:
            return True
        if self.slack[counter] < 0:
            return self.imply(0, -1 - counter)
        truth, members = self.truth, self.members
        for at in range(self.members_end[counter], self.members_end[counter + 1]):
            if not truth[members[at]]:
                self.imply(members[at] ^ 1, -1 - counter)
        return True

    def explain(self, reason: i32, literal: i32, before: i32) -> bint:
        if reason <= self.costly:
            return cython.cast(Propagator, self.propagators[self.costly - reason]).explain(
                literal, before
            )
        counter, before = -1 - reason, min(before, self.counted)
        # This is `cause` with no branch, as few could be foretold.
        floor: i32 = self.floor if self.audit is None else -1
        size: i32 = self.cause_count
        for at in range(self.members_end[counter], self.members_end[counter + 1]):
            member = self.causes[size] = self.members[at]
            is_early: bint = (self.truth[member] > 0) & (self.position[member >> 1] < before)
            size += is_early & (self.level_of[member >> 1] > floor)
        self.cause_count = size
        Learner.cause(self, self.guard[counter])
        return True

    def constraint_of(self, reason: i32) -> i32:
        """Its number in the model; or -1 for a guess, or a clause that the search has added."""
        if reason > 0:
            return self.store[reason + NOTE] if reason < self.learnt_from else -1
        if reason <= self.costly:
            return self.counts + self.costly - reason
        return self.origin[-1 - reason] if reason else -1

    def retract(self, size: i32) -> None:
        Learner.retract(self, size)
        slack, uses, ends = self.slack, self.uses, self.uses_end
        for place in range(size, self.counted if self.counters_made else 0):
            literal = self.trail[place]
            for at in range(ends[literal], ends[literal + 1]):
                if uses[at] >= 0:
                    slack[uses[at]] += 1
        self.counted = min(self.counted, size)
        self.noticed, self.preferring = min(self.noticed, size), 0
        for turn in range(self.reader_count):
            cython.cast(Propagator, self.propagators[self.readers[turn]]).retract(size)

    # Solutions

    def advance(self, conflicts: i64 = -1) -> bool | None:
        """Move to the next answer. False if there is none, and None after so many conflicts."""
        assert not self.assumed, "after `allows`, its assumptions would still hold"
        if self.is_solved and not self.exhausted:
            self.exhausted = not self.leave_solution()
        self.stop_at = self.conflicts + conflicts if conflicts >= 0 else -1
        verdict: i32 = 0 if self.exhausted else self.search()
        self.exhausted, self.is_solved = not verdict, verdict == 1
        self.found += self.is_solved
        return None if verdict < 0 else self.is_solved

    def true_variables(self, last: i32) -> list[int]:
        return [variable for variable in range(1, last + 1) if self.truth[2 * variable + 1] > 0]

    # Questions

    def assume(self) -> bint:
        for at in range(self.assumption_count):
            if not self.imply(self.assumptions[at], 0):
                return False
        return True

    def allows(self, assumptions: Sequence[int], conflicts: i64 = -1) -> bool | None:
        """Whether some solution has these literals; None if so many conflicts do not tell."""
        self.undo_to(0)
        self.assumed, self.assumption_count = 1, 0
        given: i32
        for given in assumptions:
            self.assumptions[self.assumption_count] = literal_of(given)
            self.assumption_count += 1
        self.stop_at = self.conflicts + conflicts if conflicts >= 0 else -1
        verdict: i32 = 0 if self.exhausted else self.search()
        self.exhausted |= not verdict and not self.level and self.failed_reason != 0
        return None if verdict < 0 else verdict == 1

    def fix(self, literals: Sequence[int]) -> None:
        """Make these facts, for every later question."""
        self.undo_to(0)
        given: i32
        for given in literals:
            self.exhausted |= not self.imply(literal_of(given), 0)

    def lean(self, literals: Sequence[int]) -> None:
        """Guess these values first."""
        self.undo_to(0)
        given: i32
        for given in literals:
            self.phase[abs(given)] = given > 0

    def guess_only(self, variables: Sequence[int]) -> None:
        """For a question about a few guarded constraints, which need no other variable set."""
        self.undo_to(0)
        self.order.clear()
        self.unoffered = 0
        for variable in variables:
            self.order.offer(variable)

    def first_in_order(self, literals: Sequence[int], conflicts: i64) -> list[int]:
        """Make each literal in turn hold if it can, and return the variables that then do.

        `allows(())` must just have said yes. A literal is given up after so many conflicts.
        """
        held = self.ints(self.shown + 1)
        for variable in range(1, self.shown + 1):
            held[variable] = self.truth[2 * variable + 1] > 0
        given: i32
        for given in literals:
            self.undo_to(0)
            variable = abs(given)
            is_open: bint = held[variable] != (given > 0) and not self.truth[2 * variable]
            is_granted: bint = is_open and bool(self.allows([given], conflicts))
            for other in range(1, self.shown + 1 if is_granted else 0):
                held[other] = self.truth[2 * other + 1] > 0
            self.fix([variable if held[variable] else -variable])
            self.propagate()
        return [variable for variable in range(1, self.shown + 1) if held[variable]]

    def first_with(
        self, literals: Sequence[int], for_any: i64 = -1, for_each: i64 = -1
    ) -> list[int] | None:
        """The true variables of the answer that has each literal in turn if it can, or None.

        They name each open variable of the answer. Guesses in a fixed order find just that one,
        whatever is learnt; and if that drags on, so do questions about each in turn. The limits
        are in conflicts: to find any answer at all, and for each of those questions.
        """
        self.undo_to(0)
        self.preferred, self.preferred_count = self.ints(len(literals)), len(literals)
        given: i32
        at: i32
        for at, given in enumerate(literals):
            self.preferred[at] = literal_of(given)
        self.preferring, self.assumed, self.stop_at = 0, 0, self.conflicts + THRESHOLDS.patience
        verdict = 0 if self.exhausted else self.search()
        self.preferred_count = 0
        if verdict == 1:
            return self.true_variables(self.shown)
        # The guesses that it was left with are those that led it astray.
        self.lean(range(-self.shown, 0))
        has_answer = verdict and self.allows((), for_any)
        return self.first_in_order(literals, for_each) if has_answer else None

    def next_guess(self) -> i32:
        while self.preferring < self.preferred_count:
            if not self.truth[self.preferred[self.preferring]]:
                return self.preferred[self.preferring]
            self.preferring += 1
        return Learner.next_guess(self)

    def forced(self, conflicts: i64) -> list[int] | None:
        """Literals that hold in every solution: all that so many conflicts each can show.

        None if there is no solution.
        """
        if not self.allows(()):
            return None
        suspect = self.ints(self.shown + 1)
        for variable in range(1, self.shown + 1):
            suspect[variable] = variable * self.truth[2 * variable + 1]
        forced: list[int] = []
        for variable in range(1, self.shown + 1):
            if not suspect[variable]:
                continue
            self.undo_to(0)
            verdict: object = False
            if not self.truth[2 * variable]:
                # Leaning away from the first solution clears the most suspects at once.
                for other in range(variable, self.shown + 1):
                    self.phase[other] = suspect[other] < 0 if suspect[other] else self.phase[other]
                verdict = self.allows([-suspect[variable]], conflicts)
            for other in range(variable, self.shown + 1 if verdict else 0):
                suspect[other] *= suspect[other] * self.truth[2 * other + 1] > 0
            if verdict is False:
                forced.append(suspect[variable])
                self.undo_to(0)
                self.imply(2 * variable + (suspect[variable] > 0), 0)
        return forced

    def core(self) -> list[int]:
        """After `allows` said no: the assumptions that it rests on."""
        core: list[int] = []
        if self.exhausted:
            return core
        if not self.failed_reason:
            core.append((self.failed_literal >> 1) * (2 * (self.failed_literal & 1) - 1))
        for at in range(self.size - 1, self.level_start[0] - 1, -1):
            for i in range(self.cause_count):
                self.seen[self.causes[i] >> 1] = self.level_of[self.causes[i] >> 1]
            self.cause_count, literal = 0, self.trail[at]
            if self.seen[literal >> 1]:
                self.seen[literal >> 1] = 0
                if self.reason[literal >> 1]:
                    self.gather(self.reason[literal >> 1], literal, at)
                else:
                    core.append((literal >> 1) * (2 * (literal & 1) - 1))
        return core
