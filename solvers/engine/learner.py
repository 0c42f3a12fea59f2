# cython: language_level=3
"""Conflict-driven search, written once. A subclass brings the rules.

It overrides `propagate` to apply them, `explain` to say why one fired, and `retract` to undo its
own state. Conflicts are analysed to the first unique implication point (Marques-Silva and Sakallah,
GRASP, 1999). Clauses are kept, and restarts made, by glue: the number of levels in a clause
(Audemard and Simon, 2009). Long enumerations flip guesses and add no clause (Gebser, Kaufmann and
Schaub, Solution enumeration for projected Boolean search problems, 2009).

Levels up to `floor` are facts, and are left out of learnt clauses. The guesses up to `flipped` have
had their other branch searched. With assumptions, `assumed` is 1, and they share level 1.
"""

from collections.abc import Callable, Mapping

import cython
from cython import bint, declare, int as i32

from . import CHOICES
from .thresholds import THRESHOLDS

if not cython.compiled:
    from .memory import Ints
    from .order import Order
    from .trail import GIVEN, GLUE, HEADER, NOTE, REASON, Trail


STEPS_PER_TICK = declare(i32, 63 if cython.compiled else 1)
# Marks in `seen`, while a clause is learnt.
IN_CLAUSE = declare(i32, 1)
NOT_IMPLIED = declare(i32, 2)
WORK_A_FACT = declare(cython.longlong, 600)
# Places among the `CHOICES` of branching, phase, restarts and keep. At 0 is the engine's own way.
LATEST = declare(i32, 1)
SHUFFLED = declare(i32, 3)
SAVED = declare(i32, 1)
TRUE = declare(i32, 3)
TOSSED = declare(i32, 4)
LUBY = declare(i32, 1)
NEVER = declare(i32, 3)
TIGHT = declare(i32, 1)
ALL = declare(i32, 2)


class Learner(Trail):
    def __init__(self, variables: i32, shown: i32, longest: i32, tick: Callable[[], None]) -> None:
        """`longest` bounds the literals in one explanation."""
        Trail.__init__(self, variables)
        self.order, self.shown, self.tick = Order(variables), shown, tick
        self.phase, self.seen = self.ints(variables + 1), self.ints(variables + 1)
        self.causes = self.ints(max(variables, longest) + 4)
        self.learnt, self.marked = self.ints(variables + 2), self.ints(variables + 1)
        self.level_seen, self.notes = self.ints(variables + 64), self.ints(0)
        self.cause_count = self.marked_count = self.floor = self.flipped = self.assumed = 0
        self.found = self.probes = self.decisions = self.conflicts = self.thinnings = 0
        self.learnt_from, self.flipping, self.audit = 1, False, THRESHOLDS.audit
        # Reasons at or below this are dear to work out, so each is kept once it is.
        self.costly = -2147483647
        self.restart_at = self.patience = THRESHOLDS.restart
        self.thin_at = self.thinning_gap = THRESHOLDS.thinning
        self.branching = self.phasing = self.restarting = self.keeping = 0
        self.stop_at, self.growth, self.varies, self.is_eager = -1, 1.04, False, False
        self.chance = self.luby_turn = self.luby = 1
        self.recent_glue = self.usual_glue = 0.0
        # Variables up to this join the order at the first guess, by when many are settled.
        self.guessed, self.unoffered = variables, 0
        # Probing is off until `probe_at` is set.
        self.work, self.probed_at, self.probe_at, self.turn, self.round = 0, 0, -1, 0, 0
        self.harmless, self.is_probing = self.ints(2 * variables + 2), False
        # The longest trail without a conflict since the last thinning, and 2 plus each value in it.
        self.furthest, self.aimed, self.aim_at = 0, self.ints(variables + 1), THRESHOLDS.aiming

    def counters(self) -> dict[str, int]:
        return {"decisions": self.decisions, "conflicts": self.conflicts}

    def adjust(self, changes: Mapping[str, str | int | float], seed: int) -> None:
        """Before the search, take the options that differ from `CHOICES` and `NUMBERS`."""
        ways = [values.index(str(changes.get(name, values[0]))) for name, values in CHOICES.items()]
        self.branching, self.phasing, self.restarting, self.keeping = ways
        self.growth = 1 + float(changes["decay"]) if "decay" in changes else self.growth
        self.restart_at = self.patience = int(changes.get("restart_gap", self.patience))
        self.thin_at = self.thinning_gap = int(changes.get("thinning_gap", self.thinning_gap))
        self.chance = 1 + seed % 2147483646

    # What a subclass may change

    def propagate(self) -> bint:
        return self.follow_clauses()

    def explain(self, reason: i32, literal: i32, before: i32) -> bint:
        """Call `cause` with the literals, set before a trail position, that imply this one."""
        raise NotImplementedError

    def retract(self, size: i32) -> None:
        """The trail is about to shrink to this size. A probe took nothing out of the order."""
        if self.is_probing or not self.guessed:
            return
        for at in range(self.size - 1, size - 1, -1):
            variable = self.trail[at] >> 1
            self.phase[variable] = self.trail[at] & 1
            if variable <= self.guessed and not self.order.slot[variable]:
                self.order.offer(variable)

    def assume(self) -> bint:
        return True

    def confirm(self) -> bint:
        return True

    def next_guess(self) -> i32:
        """A literal, or 0 when none is open. While flipping, the answer comes before helpers."""
        if self.size > self.variables:
            return 0
        for variable in range(1, self.unoffered + 1):
            if not self.truth[2 * variable]:
                self.order.offer(variable)
        self.unoffered = 0
        while self.order.size:
            if self.branching == SHUFFLED:
                self.order.promote(1 + self.below(self.order.size))
            variable = self.order.pop()
            if not self.truth[2 * variable]:
                return 2 * variable + Learner.value_for(self, variable)
        if self.flipping and self.size <= self.variables:
            for variable in range(self.shown + 1, self.variables + 1):
                if not self.truth[2 * variable]:
                    return 2 * variable + self.phase[variable]
        return 0

    def wants_restart(self) -> bint:
        """Asked once there have been `restart_at` conflicts."""
        if self.restarting:
            return self.restarting != NEVER
        return self.recent_glue > 1.1 * self.usual_glue

    # Its choices

    def below(self, end: i32) -> i32:
        self.chance = self.chance * 48271 % 2147483647
        return self.chance % end

    def value_for(self, variable: i32) -> i32:
        if not self.phasing:
            return self.is_eager or (self.aimed[variable] or self.phase[variable]) & 1
        if self.phasing == SAVED:
            return self.phase[variable]
        return self.below(2) if self.phasing == TOSSED else self.phasing == TRUE

    def reward(self, variable: i32) -> None:
        if self.branching == LATEST:
            self.order.activity[variable] = 0
        if self.branching <= LATEST:
            self.order.reward(variable)

    def restart(self) -> None:
        """Luby's sequence, 1 1 2 1 1 2 4 and so on, comes from Knuth's reluctant doubling."""
        self.undo_to(max(self.flipped, self.assumed))
        if self.restarting == LUBY:
            if self.luby_turn & -self.luby_turn == self.luby:
                self.luby_turn, self.luby = self.luby_turn + 1, 1
            else:
                self.luby *= 2
        self.restart_at = self.conflicts + self.patience * self.luby

    # Reasons

    def cause(self, literal: i32) -> None:
        if self.level_of[literal >> 1] > self.floor or self.audit is not None:
            self.causes[self.cause_count] = literal
            self.cause_count += 1

    def gather(self, reason: i32, literal: i32, before: i32) -> bint:
        self.cause_count = 0
        if reason > 0:
            store = self.store
            if store[reason + GLUE] > GIVEN:
                store[reason + NOTE] = 1
            for at in range(reason + HEADER, reason + HEADER + store[reason]):
                if store[at] != literal:
                    Learner.cause(self, store[at] ^ 1)
            return True
        self.explain(reason, literal, before)
        keep: bint = reason <= self.costly and self.truth[literal] > 0
        if keep or self.audit is not None:
            for i in range(self.cause_count):
                self.causes[i] ^= 1
            self.causes[self.cause_count] = literal
            self.show(self.causes, self.cause_count + 1)
            if keep:
                self.reason[literal >> 1] = self.stored(
                    self.causes, self.cause_count, REASON, reason
                )
            for i in range(self.cause_count):
                self.causes[i] ^= 1
        return True

    def gather_conflict(self) -> bint:
        self.cause_count = 0
        if self.failed_reason:
            self.gather(self.failed_reason, self.failed_literal, self.size)
        self.cause(self.failed_literal ^ 1)
        return True

    def show(self, literals: Ints, size: i32) -> bint:
        if self.audit is not None:
            clause = [literals[i] for i in range(size)]
            self.audit([(each >> 1) * (2 * (each & 1) - 1) for each in clause if each > 1])
        return True

    # Learning

    def undo_to(self, level: i32) -> None:
        if level < self.level:
            size = self.level_start[level]
            self.retract(size)
            self.work += self.size - size
            for at in range(size, self.size):
                self.truth[self.trail[at]] = self.truth[self.trail[at] ^ 1] = 0
            self.size, self.level, self.followed = size, level, min(self.followed, size)

    def resolve_conflict(self) -> bint:
        """Learn from a contradiction and back away from it; False if nothing is left to try."""
        self.gather_conflict()
        seen, level_of = self.seen, self.level_of
        deepest = self.floor
        for i in range(self.cause_count):
            deepest = max(deepest, level_of[self.causes[i] >> 1])
        self.undo_to(deepest)
        if deepest <= max(self.flipped, self.assumed):
            return not self.assumed and self.flip()
        size: i32 = 1
        pending: i32 = 0
        at = self.size
        while True:
            for i in range(self.cause_count):
                variable = self.causes[i] >> 1
                if not seen[variable] and level_of[variable] > self.floor:
                    seen[variable] = IN_CLAUSE
                    Learner.reward(self, variable)
                    if level_of[variable] == deepest:
                        pending += 1
                    else:
                        self.learnt[size] = self.causes[i] ^ 1
                        size += 1
            at -= 1
            while not seen[self.trail[at] >> 1]:
                at -= 1
            literal = self.trail[at]
            seen[literal >> 1] = 0
            pending -= 1
            if not pending:
                break
            self.gather(self.reason[literal >> 1], literal, at)
        self.learnt[0] = literal ^ 1
        self.order.bump *= self.growth
        size = self.shorten(size)
        glue: i32 = 1
        for i in range(1, size):
            literal = self.learnt[i]
            glue += not self.level_seen[level_of[literal >> 1]]
            self.level_seen[level_of[literal >> 1]] = 1
            if level_of[literal >> 1] > level_of[self.learnt[1] >> 1]:
                self.learnt[i], self.learnt[1] = self.learnt[1], literal
        for i in range(1, size):
            self.level_seen[level_of[self.learnt[i] >> 1]] = 0
        self.recent_glue += (glue - self.recent_glue) / min(self.conflicts, 32)
        self.usual_glue += (glue - self.usual_glue) / min(self.conflicts, 4096)
        self.show(self.learnt, size)
        return self.learn(size, glue)

    def shorten(self, size: i32) -> i32:
        """Drop each literal of `learnt` that the others imply (Sorensson and Biere, 2009)."""
        for i in range(1, size):
            self.level_seen[self.level_of[self.learnt[i] >> 1]] = 1
        self.marked_count = 0
        kept: i32 = 1
        for i in range(1, size):
            literal = self.learnt[i]
            if not self.is_implied(literal >> 1):
                self.learnt[i], self.learnt[kept] = self.learnt[kept], literal
                kept += 1
        for i in range(1, size):
            self.seen[self.learnt[i] >> 1] = 0
            self.level_seen[self.level_of[self.learnt[i] >> 1]] = 0
        for i in range(self.marked_count):
            self.seen[self.marked[i]] = 0
        return kept

    def is_implied(self, variable: i32) -> bint:
        seen = self.seen
        first = following = self.marked_count
        while self.reason[variable] and self.reason[variable] > self.costly:
            at = self.position[variable]
            self.gather(self.reason[variable], self.trail[at], at)
            hopeful: bint = True
            for i in range(self.cause_count):
                other = self.causes[i] >> 1
                if seen[other] == IN_CLAUSE or self.level_of[other] <= self.floor:
                    continue
                if (
                    seen[other]
                    or not self.reason[other]
                    or not self.level_seen[self.level_of[other]]
                ):
                    hopeful = False
                    break
                seen[other] = IN_CLAUSE
                self.marked[self.marked_count] = other
                self.marked_count += 1
            if not hopeful:
                break
            if following == self.marked_count:
                return True
            variable = self.marked[following]
            following += 1
        for i in range(first, self.marked_count):
            seen[self.marked[i]] = 0
        self.marked_count = first
        if following > first:
            seen[variable] = NOT_IMPLIED
            self.marked[first] = variable
            self.marked_count += 1
        return False

    def learn(self, size: i32, glue: i32) -> bint:
        """Store `learnt`, go back to where it has one open literal, and set that literal."""
        self.undo_to(max(self.level_of[self.learnt[1] >> 1] if size > 1 else 0, self.flipped))
        clause: i32 = 0
        if size > 1:
            clause = self.stored(self.learnt, size, glue, 1)
            self.attach(clause)
        self.assign(self.learnt[0], clause)
        return True

    def thin(self, everything: bint) -> bint:
        """Drop the loosely glued clauses that were not used lately, or all that were learnt.

        No reason on the trail is asked for afterwards, so call this with no guess to take back.
        """
        store = self.store
        clause, end = self.learnt_from, self.store_size
        while clause < end:
            for i in range(2 if store[clause + GLUE] != REASON else 0):
                literal = store[clause + HEADER + i]
                kept = self.watch_at[literal]
                for at in range(kept, self.watch_end[literal], 2):
                    if abs(self.watches[at + 1]) < self.learnt_from:
                        self.watches[kept], self.watches[kept + 1] = (
                            self.watches[at],
                            self.watches[at + 1],
                        )
                        kept += 2
                self.watch_end[literal] = kept
            clause += HEADER + store[clause]
        clause = self.store_size = self.learnt_from
        while clause < end and not everything:
            length, glue, idle = HEADER + store[clause], store[clause + GLUE], store[clause + NOTE]
            is_used: bint = self.keeping != TIGHT and idle <= (3 if glue <= 6 else 1)
            if glue != REASON and (glue <= 2 or is_used or self.keeping == ALL):
                moved = self.store_size
                for i in range(length):
                    store[moved + i] = store[clause + i]
                store[moved + NOTE] += glue > 2
                self.store_size += length
                self.attach(moved)
            clause += length
        for at in range(
            self.level_start[self.floor] if self.level > self.floor else self.size, self.size
        ):
            if self.reason[self.trail[at] >> 1] >= self.learnt_from:
                self.reason[self.trail[at] >> 1] = 0
        return True

    # Search

    def flip(self) -> bint:
        """Take the other branch of the latest guess; False if there is no guess left."""
        if self.level <= self.floor:
            return False
        guess = self.trail[self.level_start[self.level - 1]]
        self.undo_to(self.level - 1)
        self.flipped = self.level
        self.assign(guess ^ 1, 0)
        return True

    def leave_solution(self) -> bint:
        """Rule out the answer in hand; False if there can be no other."""
        if self.flipping:
            while (
                self.level > self.floor
                and self.trail[self.level_start[self.level - 1]] >> 1 > self.shown
            ):
                self.undo_to(self.level - 1)
            return self.flip()
        # The guesses settle the answer. One on a helper is no part of it, so the answer itself
        # stands in for that guess and all later ones.
        sure: i32 = 0
        while sure < self.level and self.trail[self.level_start[sure]] >> 1 <= self.shown:
            sure += 1
        size: i32 = 0
        for at in range(self.size - 1, 0, -1):
            variable = self.trail[at] >> 1
            level = self.level_of[variable]
            if (
                variable <= self.shown
                and level
                and (level > sure or at == self.level_start[level - 1])
            ):
                self.learnt[size] = self.trail[at] ^ 1
                size += 1
        if not size:
            return False
        if self.found >= THRESHOLDS.blocked:
            self.flipping, self.guessed, self.unoffered = True, self.shown, 0
            self.order.clear()
        if size == 1:
            return self.learn(1, GIVEN)
        self.undo_to(0)
        return self.attach(self.stored(self.learnt, size, GIVEN, 0))

    def probe(self) -> bint:
        """Try each literal by itself, for as long as that pays; False if there is no solution.

        This settles most puzzles that were made for people. Work is counted in assignments.
        """
        last, began = self.variables, self.work
        credit = allowance = max((self.work - self.probed_at) // 2, 2 * last)
        fruitless: i32 = 0
        self.round += 1
        while fruitless < last and self.size <= last and credit > self.work - began:
            variable = self.turn = self.turn % last + 1
            self.round += variable == 1
            fruitless += 1
            facts = self.size
            if self.fails(2 * variable + 1) or self.fails(2 * variable):
                self.conflicts += 1
                if not self.resolve_conflict() or not self.propagate():
                    return False
                fruitless, credit = 0, credit + WORK_A_FACT * (self.size - facts)
        rest = max(allowance, self.work - began) * (2 if fruitless < last else 20)
        self.probed_at, self.probe_at = self.work, self.work + rest + 1
        return True

    def fails(self, literal: i32) -> bint:
        """If so, the contradiction is left standing.

        All that a harmless one sets is harmless. A new fact seldom changes that within a round.
        """
        facts = self.size
        if self.truth[literal] or self.harmless[literal] == self.round:
            return False
        self.probes += 1
        if not self.probes & STEPS_PER_TICK:
            self.tick()
        self.open_level()
        self.assign(literal, 0)
        if not self.propagate():
            return True
        for at in range(facts, self.size):
            self.harmless[self.trail[at]] = self.round
        self.undo_to(0)
        return False

    def aim(self, size: i32) -> None:
        """A long search guesses the values that got furthest (Biere and Fleury, 2020)."""
        if size > self.furthest:
            self.furthest = size
            for at in range(size):
                self.aimed[self.trail[at] >> 1] = 2 + (self.trail[at] & 1)

    def change_tack(self) -> None:
        """An aim can be a trap, so it takes turns with the latest values.

        If the search `varies`, a third turn guesses true, which builds routes and settles digits.
        """
        turn = self.thinnings % (7 if self.varies else 4)
        self.furthest, self.is_eager = 0, turn >= 4
        if turn >= 2:
            self.furthest = self.variables + 1
            for variable in range(self.variables + 1):
                self.aimed[variable] = 0

    def search(self) -> i32:
        """1 once no guess is open, 0 if there is no solution, -1 at `stop_at` conflicts."""
        while True:
            consistent = self.propagate()
            if consistent and self.level < self.assumed:
                self.open_level()
                if self.assume():
                    continue
                consistent = False
            if not (self.decisions + self.conflicts) & STEPS_PER_TICK:
                self.tick()
            if not consistent:
                self.conflicts += 1
                if self.conflicts > self.aim_at and self.level and not self.assumed:
                    self.aim(self.level_start[self.level - 1])
                if not self.resolve_conflict():
                    return 0
            elif 0 <= self.stop_at <= self.conflicts:
                return -1
            elif 0 <= self.probe_at <= self.work and not self.assumed and not self.flipping:
                self.undo_to(0)
                self.is_probing = True
                consistent = self.probe()
                self.is_probing = False
                if not consistent:
                    return 0
            elif self.conflicts >= self.thin_at:
                self.undo_to(self.flipped)
                self.thin(False)
                self.thinnings += 1
                self.change_tack()
                self.thin_at = self.conflicts + self.thinning_gap * (8 + self.thinnings) // 8
            elif self.conflicts >= self.restart_at and self.wants_restart():
                self.restart()
            else:
                literal = self.next_guess()
                if literal:
                    self.decisions += 1
                    self.open_level()
                    self.assign(literal, 0)
                elif self.confirm():
                    return 1
                else:
                    self.conflicts += 1
                    if not self.resolve_conflict():
                        return 0
