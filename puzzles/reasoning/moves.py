"""The steps that single constraints allow, kept as they come open."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from itertools import chain, islice

from ...solvers.model.constraints import Tag
from ..answers.digits import Digits
from ..family import Family
from .inferences import Inference
from .logic import Logic
from .paring import Parer
from .spotting import Spotter

# Literals that are open, each with the rules that it rests on; and those by the rules spoken of.
Opening = dict[int, tuple[Tag, ...]]
Openings = dict[frozenset[Tag], Opening]
MOVES_IN_VIEW, NEAR = 30, 2


class Moves:
    def __init__(self, family: Family, logic: Logic, tick: Callable[[], None]) -> None:
        self.family, self.model, self.deducer = family, logic.model, logic.deducer
        self.parer, self.tag = Parer(self.model, tick), cache(self.model.tag)
        # Those that need no thought; the other easy ones; and those by an advanced constraint.
        self.trivial: Opening = {}
        self.easy: Openings = {}
        self.keen: Openings = {}
        self.known: set[int] = set()
        # How many were open when the last was taken.
        self.width = 0

    def settle(self, literals: Sequence[int]) -> None:
        self.deducer.settle(literals)
        self.parer.news += literals
        self.known.update(literals)
        self.note(self.deducer.direct())

    def cited(self, numbers: list[int]) -> tuple[Tag, ...]:
        is_count = len(numbers) == 1 and numbers[0] < len(self.model.lows)
        return (self.tag(numbers[0]),) if is_count else self.model.cited(numbers)

    def spoken(self, tags: Sequence[Tag]) -> list[Tag]:
        rules = map(self.family.rule_of, tags)
        return [
            t for t, rule in zip(tags, rules, strict=True) if not rule or t.rule not in rule.tacit
        ]

    def note(self, found: list[tuple[int, list[int]]]) -> None:
        for literal, numbers in found:
            spoken = self.spoken(tags := self.cited(numbers))
            rules = [(self.family.rule_of(tag), tag) for tag in spoken or tags]
            is_basic = not any(tag.rule in self.family.advanced for tag in tags)
            if is_basic and all(rule and rule.is_trivial(tag, literal) for rule, tag in rules):
                self.trivial.setdefault(literal, tags)
            else:
                move = (self.easy if is_basic else self.keen).setdefault(frozenset(spoken), {})
                for each in () if literal in move else self.along_with(literal, numbers):
                    move.setdefault(each, tags)

    def along_with(self, literal: int, numbers: list[int]) -> list[int]:
        """All that a count forces at once. The engine credits each literal to just one count."""
        if numbers[1:] or numbers[0] >= len(self.model.lows):
            return [literal]
        literals = self.model.literals_of(numbers[0])
        sign = 1 if literal in literals else -1
        shown = (sign * v for v in literals if abs(v) <= self.model.shown)
        return [v for v in shown if self.deducer.is_open(abs(v))]

    def take_trivial(self) -> Opening:
        found, self.trivial = self.trivial, {}
        return {v: tags for v, tags in found.items() if self.deducer.is_open(abs(v))}

    def take(self, is_keen: bool) -> Inference | None:
        """The simplest, which may be settled already. What holds comes before what does not."""
        among = self.keen if is_keen else self.easy
        if is_keen and self.deducer.sharpen():
            self.note(self.deducer.direct())
        moves = {} if self.trivial else self.in_view(among)
        self.width = 0 if self.trivial else len(moves)
        if found := self.take_trivial():
            return Inference(tuple(dict.fromkeys(chain.from_iterable(found.values()))), (*found,))
        if not moves:
            return None
        if placed := self.plainest_digit(moves):
            return placed
        key = min(moves, key=lambda key: (max(moves[key]) < 0, len(key) or 2))
        cited, literals = dict[Tag, None](), list[int]()
        while move := self.still_open(among, key):
            first, *others = self.near_first(move)
            if literals and not self.rests_on(first, move[first], cited):
                break
            cited = cited or dict.fromkeys(self.parer.pared(first, move[first]))
            fresh = [first, *(v for v in others if self.rests_on(v, move[v], cited))]
            literals += fresh
            self.settle(fresh)
            # A rule of one place goes on until it has given all that it can.
            if not all(tag.places for tag in key):
                break
        return Inference(tuple(cited), tuple(literals))

    @cached_property
    def spotter(self) -> Spotter:
        return Spotter(self.family, self.model)

    def plainest_digit(self, moves: Openings) -> Inference | None:
        """The engine gives one reason for a digit, which may not be the one that people see."""
        if not isinstance(self.family.answer, Digits):
            return None
        placed = dict.fromkeys(v for move in moves.values() for v in move if v > 0)
        ways = [(way, v) for v in placed for way in self.spotter.other_ways(v, self.known)]
        ways = [(way, v) for way, v in ways if self.model.lows[way.constraints[0]] == 1]
        if not ways:
            return None
        way, literal = max(ways, key=lambda each: each[0].ease)
        return Inference(tuple(map(self.tag, way.constraints)), (literal,))

    def near_first(self, move: Opening) -> list[int]:
        """A rule of the whole board may settle things far apart, which are steps of their own."""
        first, *others = sorted(move, key=lambda literal: literal < 0)
        if all(tag.places for tag in self.spoken(move[first])) or self.model.routes:
            return [first, *others]
        r, c = self.model.places(abs(first))[0]
        places = ((v, *self.model.places(abs(v))[0]) for v in others if v * first > 0)
        return [first, *(v for v, y, x in places if abs(y - r) + abs(x - c) <= NEAR)]

    def rests_on(self, literal: int, tags: Sequence[Tag], cited: dict[Tag, None]) -> bool:
        """Whether it needs no rules but those cited, and tacit ones, which are then cited too."""
        tacit = [tag for tag in tags if not self.spoken([tag])]
        if cited.keys() | tacit >= {*tags} and len(tacit) < 2:
            cited |= dict.fromkeys(tacit)
        elif self.parer.follows(literal, more := (*cited, *tacit)):
            cited |= dict.fromkeys(self.parer.pared(literal, more) if tacit else ())
        else:
            return False
        return True

    def still_open(self, among: Openings, key: frozenset[Tag]) -> Opening:
        is_open = self.deducer.is_open
        if not (found := {v: t for v, t in among.get(key, {}).items() if is_open(abs(v))}):
            among.pop(key, None)
        return found

    def in_view(self, among: Openings) -> Openings:
        """The oldest few. On a large board, looking at all of them for each step would not do."""
        moves: Openings = {}
        for is_relayed in (False, True):
            if is_relayed and not moves and not self.trivial:
                self.note(self.deducer.relayed())
            while len(moves) < min(len(among), MOVES_IN_VIEW):
                keys = list(islice(among, len(moves), MOVES_IN_VIEW))
                moves |= {key: move for key in keys if (move := self.still_open(among, key))}
        return moves
