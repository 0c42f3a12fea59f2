"""What judging needs to know of one puzzle, whatever is marked. The page is sent the same.

A helper is worked out only by the rule that first mentions it, so that what is blamed is the rule
that a player would blame. A helper that carries findings from clue to clue is worked out by its own
clue alone, or a chain of them would solve the puzzle.
"""

from collections.abc import Hashable, Iterable, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from ...puzzles.answers.inputs import Inputs, Tool
from ...puzzles.board.board import MAX_SIDE, Board
from ...puzzles.board.glyphs import Drawing, Figure
from ...puzzles.board.places import Place, cell_name
from ...solvers.model.constraints import Regions, Tag
from ...solvers.model.model import Model


class Cluster(NamedTuple):
    """Counts of one rule that share helpers."""

    counts: tuple[int, ...]
    helpers: frozenset[int]
    # Counts of other rules, through which marks reach helpers that are relayed.
    inlets: tuple[int, ...]


class Referee:
    """Constraints go by their numbers in the model."""

    def __init__(self, puzzle: Board) -> None:
        self.puzzle, self.family = puzzle, puzzle.family
        self.drawing: Drawing = self.family.drawing(puzzle)
        self.inputs: Inputs = self.family.answer.inputs(puzzle)
        self.clusters: dict[int, Cluster] = {}
        self.literals = cache(lambda number: self.model.literals_of(number))
        self.has_lines = self.inputs.pens[-1].tool == Tool.LINE
        self.obvious_counts = cache(self.obvious_counts_of)
        self.own_helpers, self.owner = cache(self.helpers_of), cache(self.first_source)

    @cached_property
    def model(self) -> Model:
        return self.family.model(self.puzzle)

    @cached_property
    def mentions(self) -> list[list[int]]:
        """The counts that each variable is in."""
        mentions: list[list[int]] = [[] for _ in range(self.model.variables + 1)]
        for number, (literals, _, _) in enumerate(self.model.counts()):
            for literal in literals:
                mentions[abs(literal)].append(number)
        return mentions

    @cached_property
    def others(self) -> list[int]:
        """The constraints that are no counts. Numbers that are sizes are judged as they stand."""
        model, sizes = self.model, self.inputs.sizes
        numbers = range(len(model.lows), len(model))
        return [n for n in numbers if not (sizes and isinstance(model.other(n), Regions))]

    @cached_property
    def others_with(self) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {}
        for number in self.others:
            for variable in self.model.variables_of(number):
                found.setdefault(variable, []).append(number)
        return found

    def is_link(self, variable: int) -> bool:
        model = self.model
        return self.has_lines and variable <= model.shown and len(model.places(variable)) > 1

    def link_counts(self, variable: int) -> list[int]:
        """If it is a link: the counts that it is in, but for those that work out helpers."""
        counts = self.mentions[variable] if self.is_link(variable) else ()
        return [number for number in counts if not self.own_helpers(number)]

    def obvious_counts_of(self, variable: int) -> list[int]:
        return [n for n in self.link_counts(variable) if self.is_obvious(self.model.tag(n))]

    def is_obvious(self, tag: Tag) -> bool:
        """Whether what it rules out needs no thought."""
        rule = self.family.rule_of(tag)
        return bool(rule and rule.is_trivial(tag, -1))

    @cached_property
    def is_sequence(self) -> bool:
        """Whether each number stands just once on the whole board."""
        groups = self.model.differences if self.inputs.pens[0].tool == Tool.NUMBER else ()
        return any(len(group.integers) == len(self.inputs.sites) for group in groups)

    @cached_property
    def largest_typed(self) -> tuple[int, int]:
        """The largest number that two digits join into, by pen and by pencil.

        Where a number is a group's size, the groups of the givens leave only so much room.
        """
        if not self.inputs.sizes:
            return (MAX_SIDE**2,) * 2
        givens = {int(site.given) for site in self.inputs.sites if site.given}
        room = min(
            len(self.inputs.sites) - sum(givens), sum(not s.given for s in self.inputs.sites)
        )
        return max([*givens, room]), max(givens, default=0)

    # Helpers

    @cached_property
    def relayed(self) -> frozenset[int]:
        return frozenset(helper for some in self.model.relayed for helper in some)

    @cached_property
    def local(self) -> frozenset[int]:
        return self.relayed.union(*(map(abs, loop.literals) for loop in self.model.loops))

    def source(self, number: int, helper: int) -> Hashable:
        return self.model.tag(number) if helper in self.local else self.model.rule_of(number)

    def first_source(self, helper: int) -> Hashable:
        return self.source(self.mentions[helper][0], helper)

    def helpers_of(self, number: int) -> list[int]:
        helpers = (v for v in map(abs, self.literals(number)) if v > self.model.shown)
        return [v for v in helpers if self.owner(v) == self.source(number, v)]

    def cluster(self, helper: int) -> Cluster:
        if helper not in self.clusters:
            counts, inlets, helpers, queue = set[int](), set[int](), {helper}, [helper]
            for each in queue:
                for number in self.mentions[each]:
                    if each not in (own := self.own_helpers(number)):
                        if each in self.relayed:
                            inlets.add(number)
                    elif number not in counts:
                        counts.add(number)
                        queue += (fresh := set(own) - helpers)
                        helpers |= fresh
            cluster = Cluster(tuple(sorted(counts)), frozenset(helpers), tuple(sorted(inlets)))
            self.clusters |= dict.fromkeys(helpers, cluster)
        return self.clusters[helper]

    def affected(self, variables: Iterable[int]) -> set[int]:
        """The constraints that a change of these may break or mend."""
        changed, model = set(variables), self.model
        for number in [n for v in changed for n in self.mentions[v]] if self.has_lines else ():
            changed.update(
                v for v in map(abs, self.literals(number)) if number in self.obvious_counts(v)
            )
        counts = {number for v in changed for number in self.mentions[v]}
        for number in counts if model.variables > model.shown else ():
            relayed = self.relayed.intersection(map(abs, self.literals(number)))
            for helper in relayed.union(self.own_helpers(number)):
                if helper not in changed:
                    changed |= self.cluster(helper).helpers
        for variable in changed:
            counts.update(self.mentions[variable], self.others_with.get(variable, ()))
        return counts

    # Clues

    @cached_property
    def clued(self) -> set[Place]:
        """Where the board shows a clue."""
        return {g.at for g in self.drawing.glyphs if g.words and g.figure != Figure.HOLE}

    @cached_property
    def region_rule(self) -> str:
        """Where each region holds just one clue: the rules that say so, in words."""
        return " ".join(rule.sentence for rule in self.family.bound_rules if rule.one_to_a_region)

    def is_quiet(self, number: int) -> bool:
        """That no clue's region can reach a cell takes several clues to see, and lies elsewhere."""
        places = self.model.tag(number).places if self.region_rule else ()
        return len(places) == 1 and places[0] not in self.clued

    @property
    def counted(self) -> str:
        return str(self.family.answer.counted)

    def is_clue(self, number: int) -> bool:
        """Whether a constraint counts marks, up to the number that is printed at its place."""
        model, pens = self.model, self.inputs.pens
        if number >= len(model.lows) or pens[0].tool == Tool.NUMBER:
            return False
        tag = model.tag(number)
        printed = self.puzzle.clues.get(tag.places[0]) if len(tag.places) == 1 else None
        if not model.lows[number] == model.highs[number] == printed:
            return False
        rule, literals = self.family.rule_of(tag), model.literals_of(number)
        if rule and (rule.is_obvious or rule.is_evident):
            return False
        # Where there are both lines and shading, `counted` speaks of the lines.
        return all(0 < v <= model.shown and (not pens[1:] or self.is_link(v)) for v in literals)

    def clue_name(self, place: Place) -> str:
        r, c = place
        if not 0 <= r < self.puzzle.height:
            where = f"column {c + 1}"
        else:
            where = cell_name(place) if 0 <= c < self.puzzle.width else f"row {r + 1}"
        return f"the {self.puzzle.clues[place]} at {where}"

    @cached_property
    def clue_counts(self) -> dict[Place, int]:
        counts = filter(self.is_clue, range(len(self.model.lows)))
        return {self.model.tag(number).places[0]: number for number in counts}

    def cell_counts(self, tags: Sequence[Tag]) -> list[int]:
        """Their numbers, if they are all such clues, and count cells."""
        if self.inputs.pens[-1].tool != Tool.SHADE:
            return []
        numbers = [self.clue_counts.get(tag.places[0], -1) for tag in tags if tag.places]
        return numbers if [self.model.tag(n) for n in numbers if n >= 0] == list(tags) else []
