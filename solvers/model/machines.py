"""Finite automata: as a rule states one, and as a table."""

from array import array
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..errors import ModelError

MOST_MOVES = 20_000_000


class Transitions(NamedTuple):
    """State 0 is the start. `after[state * len(alphabet) + k]` follows the k-th value, or is -1."""

    alphabet: Sequence[int]
    after: "array[int]"
    # 1 for each state that accepts, and 0 for the others.
    accepting: "array[int]"

    def moves(self) -> Iterator[tuple[int, int, int]]:
        """Each as (state, value, next state)."""
        for at, after in enumerate(self.after):
            if after >= 0:
                state, letter = divmod(at, len(self.alphabet))
                yield state, self.alphabet[letter], after

    def accepted(self) -> list[int]:
        return [state for state, accepts in enumerate(self.accepting) if accepts]


class Machine:
    """``move(state, value)`` gives the next state, or None to refuse. A state is any value.

    Keep one for as long as it serves: it remembers its table.

    >>> even = Machine(0, lambda odd, value: odd ^ value, lambda odd: not odd)
    >>> even.transitions((0, 1), 5).accepted()
    [0]
    """

    def __init__(
        self, start: Hashable, move: Callable[..., Hashable], accepts: Callable[..., object]
    ):
        self.start, self.move, self.accepts = start, move, accepts
        self.tables: dict[Hashable, Transitions] = {}

    def transitions(
        self, alphabet: Sequence[int], length: int, tick: Callable[[], None] = lambda: None
    ) -> Transitions:
        """Those among the states that words of this length can reach."""
        if known := self.tables.get((alphabet, length)):
            return known
        number, move, after, done = {self.start: 0}, self.move, list[int](), 0
        for _ in range(length):
            fresh, done = list(number)[done:], len(number)
            if done * len(alphabet) > MOST_MOVES:
                raise ModelError(f"an automaton is over the limit of {MOST_MOVES:,} moves")
            for at, state in enumerate(fresh, 1):
                following = [move(state, value) for value in alphabet]
                after += [-1 if s is None else number.setdefault(s, len(number)) for s in following]
                if not at % 512:
                    tick()
            if done == len(number):
                break
        after += [-1] * (len(number) * len(alphabet) - len(after))
        accepting = array("i", [bool(self.accepts(state)) for state in number])
        table = self.tables[alphabet, length] = Transitions(alphabet, array("i", after), accepting)
        return table


@lru_cache(1024)
def row_machine(rows: tuple[tuple[int, ...], ...]) -> Machine:
    """A state is the rests of the rows that still fit."""

    def move(rests: frozenset[tuple[int, ...]], value: int) -> Hashable:
        return frozenset(rest[1:] for rest in rests if rest[:1] == (value,)) or None

    return Machine(frozenset(rows), move, lambda rests: () in rests)
