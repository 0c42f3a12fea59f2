"""How easy a move is to spot, from the constraints behind it and the room that they take up."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from ...solvers.model.constraints import Place
from ...solvers.model.model import Model
from ..family import Family

# A move has an ease of 1 if what it rests on lies within so many rows and columns, added together.
GLANCE = 6
# The ease of a move that takes pencil marks, an advanced technique or a supposition.
HIDDEN = 0.02


class Move(NamedTuple):
    ease: float
    constraints: tuple[int, ...]
    # Whether it rests on a rule of the whole board.
    is_far: bool = False


class Spotter:
    def __init__(self, family: Family, model: Model) -> None:
        self.family, self.model = family, model
        self.tag, self.places_in = cache(model.tag), cache(self.places_under)
        self.moves: dict[tuple[int, ...], Move | None] = {}
        self.places = [(), *map(model.places, range(1, model.shown + 1))]
        numbers: dict[tuple[Place, ...], int] = {}
        self.place_of = [-1, *(numbers.setdefault(at, len(numbers)) for at in self.places[1:])]
        self.variables_at = list(Counter(self.place_of[1:]).values())
        # For a literal, the counts with no helper that could force it: each with its other
        # literals as they would have to be, and how many of those must be known.
        self.counts_for: dict[int, list[tuple[int, list[int], int]]] = {}
        for number, (literals, low, high) in enumerate(model.counts()):
            if literals and max(map(abs, literals)) <= model.shown:
                self.index(number, literals, low, high)

    def index(self, number: int, literals: list[int], low: int, high: int) -> None:
        denied = [-literal for literal in literals]
        for forced, causes, needed in (
            (literals, denied, len(denied) - low),
            (denied, literals, high),
        ):
            way = number, causes, needed
            for literal in forced if needed < len(causes) else ():
                self.counts_for.setdefault(literal, []).append(way)

    def other_ways(self, literal: int, known: set[int]) -> Iterator[Move]:
        """The engine gives one reason for a literal, but each that it has helps to spot it."""
        for number, causes, needed in self.counts_for.get(literal, ()):
            if len(known.intersection(causes)) >= needed and (move := self.move(literal, [number])):
                yield move

    @cached_property
    def beside(self) -> dict[int, list[int]]:
        """For the literal of each vertex of a connected piece, those of its neighbours."""
        return {
            literal: [piece.literals[n] for n in near]
            for piece in self.model.pieces
            for literal, near in zip(piece.literals, piece.network.lists(), strict=True)
        }

    def is_only_exit(self, literal: int, known: set[int]) -> bool:
        """Whether some vertex has no other way out, which is plain to see."""
        return any(
            -vertex not in known and all(-v in known for v in self.beside[vertex] if v != literal)
            for vertex in self.beside.get(literal, ())
        )

    def move(self, literal: int, constraints: list[int]) -> Move | None:
        """None if it needs no thought."""
        if (key := (literal, *constraints)) not in self.moves:
            self.moves[key] = self.judged(literal, constraints)
        return self.moves[key]

    def judged(self, literal: int, constraints: list[int]) -> Move | None:
        family, tags = self.family, {n: self.tag(n) for n in sorted(constraints)}
        rules = {n: family.rule_of(tag) for n, tag in tags.items()}
        spoken = [n for n, rule in rules.items() if not rule or tags[n].rule not in rule.tacit]
        cited = tuple(spoken or tags)
        if all((rule := rules[n]) and rule.is_trivial(tags[n], literal) for n in cited):
            return None
        places = {place for n in cited for place in self.places_in(n)}
        if len(places) == 1 and self.variables_at[self.place_of[abs(literal)]] > 2:
            # The last of a place's candidates: nothing on the board shows that the rest are gone.
            return Move(HIDDEN, cited)
        is_far = any(n >= len(self.model.lows) and not tags[n].places for n in cited)
        return Move(GLANCE / extent(places or self.places[abs(literal)]), cited, is_far)

    def places_under(self, constraint: int) -> set[Place]:
        """Those of its variables; and if some are helpers, those of its tag."""
        variables, shown = self.model.variables_of(constraint), self.model.shown
        places = {place for v in variables if v <= shown for place in self.places[v]}
        return places.union(self.tag(constraint).places if max(variables) > shown else ())


def extent(places: Iterable[Place]) -> float:
    """The rows and the columns that some places span, added together. A graph has neither."""
    cells = [place for place in places if isinstance(place, tuple) and len(place) == 2]
    return sum(max(way) - min(way) + 1 for way in zip(*cells, strict=True)) or GLANCE
