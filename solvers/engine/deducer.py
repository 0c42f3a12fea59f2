# cython: language_level=3
"""Follows a model's constraints as a person would: with no search, and no learning.

The answer's variables are set in rounds. What the constraints imply of them is only noted, in
`deferred`, until the next round begins, while helpers follow at once, unless they are relayed. So
all that is derived here depends on the model alone, and not on the order of the work: grades and
seeds rest on that.

A supposition tries a variable's wrong value. It is short if a round or two of its consequences
already break a constraint.
"""

from collections.abc import Callable, Iterable, Sequence

import cython
from cython import bint, int as i32

from ..model.model import Model

if not cython.compiled:
    from .solver import Solver
    from .trail import GLUE, NOTE, REASON

# Strengths: each includes the rules of those before it.
DIRECT, SHORT, LONG = 0, 1, 2


class Deducer(Solver):
    """`keen` guards the constraints that direct steps do without, or is 0.

    `base` is the level of the facts. A generator has some that it can take back.
    """

    def __init__(
        self,
        model: Model,
        true: Iterable[int],
        tick: Callable[[], None],
        rounds: Sequence[int] = (1, 0),
        guards: Sequence[int] = (),
        keen: i32 = 0,
    ) -> None:
        """`true` has the variables that hold in an answer. `rounds` limits a short supposition, and
        unless 0 a long one.
        """
        Solver.__init__(self, model, tick, 0, guards)
        self.keen = keen
        self.deferring = self.variables if model.relayed else self.shown
        self.open_count, self.base = self.shown, 0
        self.deferred = self.ints(2 * self.deferring + 2)
        self.deferred_reason = self.ints(2 * self.deferring + 2)
        self.answer, self.harmless = self.ints(self.shown + 1), self.ints(2 * self.shown + 2)
        self.guessed, self.floor = 0, -1
        self.short_rounds, self.long_rounds = rounds[0], rounds[1] or 2**30
        self.prompt, self.all_prompt = self.ints(self.deferring + 1), self.ints(self.deferring + 1)
        variable: i32
        for variable in range(self.deferring + 1):
            self.prompt[variable], self.all_prompt[variable] = variable > self.shown, True
        for some in model.relayed:
            for variable in some:
                self.prompt[variable] = 0
        for variable in true:
            self.answer[variable] = 1

    def next_round(self) -> bint:
        """Set what was deferred, and note what follows; False on a contradiction."""
        consistent: bint = True
        for at in range(self.deferred_size):
            literal = self.deferred[at]
            reason, self.deferred_reason[literal] = self.deferred_reason[literal], 0
            if not self.truth[literal]:
                self.assign(literal, reason)
                self.open_count -= self.level == self.base and literal >> 1 <= self.shown
            elif self.truth[literal] < 0 and consistent:
                consistent = self.imply(literal, reason)
        self.deferred_size = 0
        return consistent and self.propagate()

    def rounds_for(self, strength: i32) -> i32:
        return self.short_rounds if strength == 1 else self.long_rounds if strength == 2 else 2**30

    def fact(self, literal: i32) -> bint:
        if not self.truth[literal]:
            self.assign(literal, 0)
            self.open_count -= 1
        return True

    def suppose(self, literal: i32, rounds: i32) -> bint:
        """Whether this leads to a contradiction. `take_back` must follow."""
        self.open_level()
        self.assign(literal, 0)
        consistent = self.propagate()
        while consistent and self.deferred_size and rounds:
            consistent = self.next_round()
            rounds -= 1
        return not consistent

    def take_back(self) -> bint:
        for at in range(self.deferred_size):
            self.deferred_reason[self.deferred[at]] = 0
        self.deferred_size = 0
        self.undo_to(self.base)
        return True

    def follow(self) -> bint:
        """All the rounds that are left. No one counts them, so nothing waits for the next."""
        usual, first = self.prompt, self.size
        open_count: i32 = self.open_count
        self.prompt = self.all_prompt
        consistent = self.next_round()
        self.prompt = usual
        for at in range(first, self.size):
            open_count -= self.trail[at] >> 1 <= self.shown
        self.open_count = open_count
        return consistent

    def sharpen(self) -> bool:
        """Switch on the constraints that are too keen for easy logic; False if that is no news."""
        if self.truth[2 * self.keen + 1]:
            return False
        self.assign(2 * self.keen + 1, 0)
        return True

    def close(self, strength: i32) -> int:
        """Settle all that this strength can, and return how many variables are left open."""
        if strength:
            self.sharpen()
        self.follow()
        rounds = self.rounds_for(strength)
        variable: i32 = 0
        fruitless: i32 = 0
        for literal in range(2 * self.shown + 2 if strength else 0):
            self.harmless[literal] = 0
        while strength and self.open_count and fruitless < self.shown:
            variable = variable % self.shown + 1
            fruitless += 1
            if not variable & 255:
                self.tick()
            wrong = 2 * variable + 1 - self.answer[variable]
            if self.truth[wrong] or self.harmless[wrong] == self.size:
                continue
            refuted = self.suppose(wrong, rounds)
            # Whatever a harmless supposition led to is harmless too.
            facts = self.level_start[self.base]
            for at in range(facts, 0 if refuted or self.deferred_size else self.size):
                if self.trail[at] >> 1 <= self.shown:
                    self.harmless[self.trail[at]] = facts
            self.take_back()
            if refuted:
                self.fact(wrong ^ 1)
                self.follow()
                fruitless = 0
        return self.open_count

    def close_among(self, variables: Sequence[int], strength: i32) -> list[int]:
        """`close`, but supposing only these variables. Returns those that it settled so."""
        settled: list[int] = []
        before: i32 = -1
        variable: i32
        while self.open_count and before < self.size:
            before = self.size
            for variable in variables:
                wrong = 2 * variable + 1 - self.answer[variable]
                if not self.truth[wrong]:
                    refuted = self.suppose(wrong, self.rounds_for(strength))
                    self.take_back()
                    if refuted:
                        self.fact(wrong ^ 1)
                        self.follow()
                        settled.append(variable)
        return settled

    def led_to(self, guard: i32, rounds: i32) -> list[int]:
        """The variables that so many rounds would settle if this guard were on."""
        facts = self.size
        self.suppose(2 * guard + 1, rounds)
        reached = [self.trail[at] >> 1 for at in range(facts, self.size)]
        self.take_back()
        return [variable for variable in reached if variable <= self.shown]

    def moves(self, strength: i32) -> list[int]:
        """The variables that this strength could settle next, once weaker ones are stuck."""
        is_sharper: bint = strength > 0 and self.sharpen()
        self.propagate()
        if not strength or (is_sharper and self.deferred_size):
            found = sorted([self.deferred[at] >> 1 for at in range(self.deferred_size)])
            return [variable for variable in found if variable <= self.shown]
        found = []
        for variable in range(1, self.shown + 1):
            if not self.truth[2 * variable]:
                wrong = 2 * variable + 1 - self.answer[variable]
                if self.suppose(wrong, self.rounds_for(strength)):
                    found.append(variable)
                self.take_back()
        return found

    def open_variables(self) -> list[int]:
        return [variable for variable in range(1, self.shown + 1) if not self.truth[2 * variable]]

    def is_open(self, variable: i32) -> bool:
        return not self.truth[2 * variable]

    def values(self) -> bytes:
        """For each variable of the answer, from 1: 0 if it is open, 1 if it holds and 2 if not."""
        found = bytearray(self.shown + 1)
        found[0] = 1
        for variable in range(1, self.shown + 1):
            if self.truth[2 * variable]:
                found[variable] = 1 if self.truth[2 * variable + 1] > 0 else 2
        return bytes(found)

    def push(self, guards: Iterable[int]) -> int:
        """Switch more constraints on. Call `close` first, and later `pop` with what this gives."""
        self.open_level()
        self.base += 1
        guard: i32
        for guard in guards:
            if not self.truth[2 * guard]:
                self.assign(2 * guard + 1, 0)
        return self.open_count

    def pop(self, open_count: i32) -> None:
        self.base, self.open_count = self.base - 1, open_count
        self.take_back()

    # One step at a time, for explaining. A link is a literal and the constraints that imply it.

    def settle(self, literals: Sequence[int]) -> None:
        given: i32
        for given in literals:
            self.fact(2 * abs(given) + (given > 0))

    def direct(self) -> list[tuple[int, list[int]]]:
        """The steps that single constraints have come to allow. Each must be settled in time."""
        self.propagate()
        links = []
        for at in range(self.deferred_size):
            literal = self.deferred[at]
            if not self.truth[literal] and literal >> 1 <= self.shown:
                numbers = self.sources(self.deferred_reason[literal], literal, self.size, [])
                links.append((signed_of(literal), numbers))
        self.take_back()
        return links

    def relayed(self) -> list[tuple[int, list[int]]]:
        """The steps that take the fewest rounds of relayed helpers.

        Helpers are worked out afresh, so that none rests on more than the facts now call for.
        """
        if self.deferring == self.shown:
            return []
        facts: i32 = 0
        for at in range(1, self.size):
            if self.trail[at] >> 1 <= self.shown or self.trail[at] >> 1 == self.keen:
                self.marked[facts] = self.trail[at]
                facts += 1
        self.level, self.level_start[0] = 1, 1
        self.take_back()
        self.followed = self.counted = self.noticed = 0
        for at in range(facts):
            self.assign(self.marked[at], 0)
        self.propagate()
        while self.deferred_size:
            for at in range(self.deferred_size):
                if self.deferred[at] >> 1 <= self.shown:
                    return self.direct()
            self.next_round()
        return []

    def lay(self, way: Sequence[int]) -> bint:
        """Set some literals, and note what single constraints make of that. False if one breaks."""
        self.open_level()
        given: i32
        for given in way:
            if not self.truth[2 * abs(given)]:
                self.assign(2 * abs(given) + (given > 0), 0)
        return self.propagate()

    def outcome(self, way: Sequence[int]) -> set[int] | None:
        """Some open literals, with all that follows in one step; None if they cannot hold."""
        found: set[int] | None = set(way) if self.lay(way) else None
        for at in range(self.deferred_size if found is not None else 0):
            literal = self.deferred[at]
            if self.deferred_reason[literal ^ 1]:
                found = None
                break
            if literal >> 1 <= self.shown:
                found.add(signed_of(literal))  # type: ignore[union-attr]
        self.take_back()
        return found

    def grounds(self, way: Sequence[int], wanted: Sequence[int]) -> list[int]:
        """The constraints by which an `outcome` has some literals, or by which there is none."""
        numbers: list[int] = []
        if not self.lay(way):
            numbers = self.clash([])
            self.take_back()
            return numbers
        for at in range(self.deferred_size):
            if self.deferred_reason[self.deferred[at] ^ 1]:
                wanted = [signed_of(self.deferred[at]), -signed_of(self.deferred[at])]
        given: i32
        for given in wanted:
            literal = 2 * abs(given) + (given > 0)
            if self.deferred_reason[literal]:
                numbers += self.sources(self.deferred_reason[literal], literal, self.size, [])
        self.take_back()
        return numbers

    def clash(self, wanted: list) -> list:  # type: ignore[type-arg]
        """The constraints behind the contradiction that was just met."""
        numbers = []
        if self.failed_literal >> 1 > self.shown:
            other = self.failed_literal ^ 1
            variable = other >> 1
            numbers = self.sources(self.reason[variable], other, self.position[variable], wanted)
        else:
            wanted.append(self.failed_literal >> 1)
        return numbers + self.sources(self.failed_reason, self.failed_literal, self.size, wanted)

    def refutation(self, supposed: Sequence[int], strength: i32 = 2) -> list[tuple[int, list[int]]]:
        """The links from these literals to a contradiction, which has literal 0; or none."""
        self.open_level()
        given: i32
        for given in supposed[1:]:
            self.assign(2 * abs(given) + (given > 0), 0)
        given = supposed[0]
        links: list[tuple[int, list[int]]] = []
        if self.suppose(2 * abs(given) + (given > 0), self.rounds_for(strength)):
            wanted: list[int] = []
            links.append((0, self.clash(wanted)))
            for at in range(self.size - 1, self.level_start[0] - 1, -1):
                literal = self.trail[at]
                if self.reason[literal >> 1] and literal >> 1 in wanted:
                    numbers = self.sources(self.reason[literal >> 1], literal, at, wanted)
                    links.append((signed_of(literal), numbers))
        self.take_back()
        return links[::-1]

    def sources(self, reason: i32, literal: i32, before: i32, wanted: list) -> list:  # type: ignore[type-arg]
        """The constraints behind a literal, back to variables of the answer, put in `wanted`."""
        numbers = []
        done: i32 = 0
        self.marked_count = 0
        while True:
            code = self.store[reason + NOTE] if reason > 0 else reason
            if reason < 0 or self.store[reason + GLUE] == REASON:
                if code <= self.costly:
                    code = self.counts + self.costly - code
                else:
                    code = self.origin[-1 - code]
            numbers.append(code)
            self.gather(reason, literal, before)
            for i in range(self.cause_count):
                variable = self.causes[i] >> 1
                if variable <= self.shown:
                    if self.level_of[variable]:
                        wanted.append(variable)
                elif not self.seen[variable] and variable != self.keen:
                    self.seen[variable], self.marked[self.marked_count] = 1, variable
                    self.marked_count += 1
            if done == self.marked_count:
                break
            before = self.position[self.marked[done]]
            reason, literal = self.reason[self.marked[done]], self.trail[before]
            done += 1
        for i in range(self.marked_count):
            self.seen[self.marked[i]] = 0
        return numbers


def signed_of(literal: i32) -> i32:
    return (literal >> 1) * (2 * (literal & 1) - 1)
