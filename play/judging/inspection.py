"""Says which constraints some marks break, and gives away nothing of the answer.

Each constraint is judged by itself. No variable of the answer is inferred until a loop has closed.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from ...puzzles.board.places import Place, some_named
from ...solvers.model.constraints import Connected, Loop, Route
from .breaches import Values, breach, closed_edges, parts_of
from .referee import Cluster, Referee

MOST_PLACES_NAMED = 4


class Fault(NamedTuple):
    text: str
    places: tuple[Place, ...]


class HelperValues(NamedTuple):
    """What a cluster decides of its helpers, and by which count; or the count that fails."""

    values: dict[int, bool]
    causes: dict[int, int]
    failed: int | None = None


class Inspection:
    """`marks` has what the board says of each variable of the answer, from 1."""

    def __init__(self, referee: Referee, marks: Sequence[bool | None]) -> None:
        self.referee, self.marks = referee, marks
        self.mark: Values = cache(self.narrowed) if referee.has_lines else marks.__getitem__
        # By a cluster's first count.
        self.by_cluster: dict[int, HelperValues] = {}

    # Values

    def marked(self, variable: int) -> bool | None:
        return self.marks[variable] if variable < len(self.marks) else None

    def narrowed(self, variable: int) -> bool | None:
        """Nobody crosses out the links at a point that is full, yet they are as good as gone."""
        holds = self.marks[variable]
        if holds is None and self.rule_out(self.referee.obvious_counts(variable), variable):
            return False
        return holds

    def rule_out(self, counts: list[int], variable: int) -> bool:
        return any(-variable in (self.forced(number, self.marked) or ()) for number in counts)

    def forced(self, number: int, value: Values) -> list[int] | None:
        """The open literals that a count makes hold; None if it cannot be met."""
        model = self.referee.model
        held, unsure = tallied(self.referee.literals(number), value)
        if not model.lows[number] - len(unsure) <= held <= model.highs[number]:
            return None
        if held == model.highs[number]:
            return [-literal for literal in unsure]
        return unsure if held + len(unsure) == model.lows[number] else []

    def worked_out(self, cluster: Cluster) -> HelperValues:
        shown, members = self.referee.model.shown, set(cluster.counts)
        values, causes = dict[int, bool](), dict[int, int]()
        for number in cluster.inlets:
            for literal in self.forced(number, self.marked) or ():
                if abs(literal) in cluster.helpers:
                    values[abs(literal)], causes[abs(literal)] = literal > 0, number

        def value(variable: int) -> bool | None:
            return self.mark(variable) if variable <= shown else values.get(variable)

        for number in (queue := list(cluster.counts)):
            if (forced := self.forced(number, value)) is None:
                return HelperValues({}, causes, number)
            for literal in forced:
                if (helper := abs(literal)) in cluster.helpers:
                    values[helper], causes[helper] = literal > 0, number
                    queue += filter(members.__contains__, self.referee.mentions[helper])
        return HelperValues(values, causes)

    def helper_values(self, helper: int) -> HelperValues:
        if not self.referee.mentions[helper]:
            return HelperValues({}, {})
        cluster = self.referee.cluster(helper)
        if cluster.counts[0] not in self.by_cluster:
            self.by_cluster[cluster.counts[0]] = self.worked_out(cluster)
        return self.by_cluster[cluster.counts[0]]

    def inner_value(self, variable: int) -> bool | None:
        if variable < len(self.marks):
            return self.mark(variable)
        return self.helper_values(variable).values.get(variable)

    def value(self, variable: int) -> bool | None:
        """Other clues are told only that a relayed helper is ruled out."""
        holds = self.inner_value(variable)
        return None if holds and variable in self.referee.relayed else holds

    def link_value(self, variable: int) -> bool | None:
        """No way out leads through a clue that is met, such as an island that has its bridges."""
        holds = self.inner_value(variable)
        if holds is None and self.rule_out(self.referee.link_counts(variable), variable):
            return False
        return holds

    # Verdicts

    def tally(self, number: int) -> tuple[int, list[int]]:
        """How many of a count's literals hold, and those that are still open."""
        model = self.referee.model
        value = self.value if model.variables > model.shown else self.mark
        return tallied(self.referee.literals(number), value)

    def is_broken(self, number: int) -> bool:
        referee, model = self.referee, self.referee.model
        if number >= len(model.lows):
            if isinstance(constraint := model.other(number), Connected):
                return bool(parts_of(constraint, self.link_value))
            return breach(constraint, self.inner_value) is not None
        if own := referee.own_helpers(number):
            if (failed := self.helper_values(own[0]).failed) is not None:
                return failed == number
        if model.lows[number] == 1 and model.highs[number] >= len(some := referee.literals(number)):
            # One that may hold is enough, and a long clause has helpers that are dear to work out.
            return all(self.value(abs(v)) == (v < 0) for v in some)
        held, unsure = self.tally(number)
        return not model.lows[number] - len(unsure) <= held <= model.highs[number]

    def faults_once_closed(self) -> list[Fault]:
        """A loop that has closed takes no more line. That may settle the cells beside it."""
        referee, marks = self.referee, list(self.marks)
        loops: list[Loop | Route] = [*referee.model.loops, *referee.model.routes]
        news = [-edge for loop in loops for edge in closed_edges(loop, self.marked)]
        for _ in range(2):
            if not news:
                break
            for literal in news:
                if abs(literal) < len(marks) and marks[abs(literal)] is None:
                    marks[abs(literal)] = literal > 0
            closed, numbers = Inspection(referee, marks), sorted(referee.affected(map(abs, news)))
            if faults := [closed.fault(number) for number in numbers if closed.is_broken(number)]:
                return [Fault(f"the loop is closed, and {text}", at) for text, at in faults]
            counts = (number for number in numbers if number < len(referee.model.lows))
            news = [v for number in counts for v in closed.forced(number, closed.value) or ()]
        return []

    # Blame

    def fault(self, number: int) -> Fault:
        """Of a constraint that is broken."""
        referee, model = self.referee, self.referee.model
        tagged = model.tag(number).places
        if referee.is_clue(number):
            held, unsure = self.tally(number)
            name, things = referee.clue_name(tagged[0]), referee.counted
            if held > model.highs[number]:
                return Fault(f"{name} has too many {things}: {held}", tagged)
            return Fault(
                f"{name} has too few {things}: it can reach only {held + len(unsure)}", tagged
            )
        if number < len(model.lows):
            return self.blaming(number, () if len(tagged) == 1 else self.marks_behind(number))
        if isinstance(constraint := model.other(number), Connected):
            return self.split(number, constraint)
        return self.blaming(number, breach(constraint, self.inner_value) or ())

    def blaming(self, number: int, variables: Iterable[int]) -> Fault:
        """A clue shows beside the marks that break it, and a wider rule is narrowed to them."""
        referee = self.referee
        tag, marked = referee.model.tag(number), self.places(variables)
        text = f"this breaks the rule that {referee.family.words(referee.puzzle, tag)}"
        if len(tag.places) == 1:
            return Fault(text, tuple(dict.fromkeys([*tag.places, *marked])))
        if not marked or set(marked) == set(tag.places):
            return Fault(text, tag.places)
        return Fault(f"{text}: see {some_named(marked, MOST_PLACES_NAMED)}", marked)

    def places(self, variables: Iterable[int]) -> tuple[Place, ...]:
        shown = (v for v in variables if v < len(self.marks))
        return tuple(sorted({place for v in shown for place in self.referee.model.places(v)}))

    def marks_behind(self, number: int) -> list[int]:
        """What is placed, or else what is ruled out. A count with no place is traced back."""
        referee, variables = self.referee, set[int]()
        is_traced = not referee.model.tag(number).places
        for count in (counts := [number]):
            fresh = set(map(abs, referee.literals(count))) - variables
            variables |= fresh
            helpers = [v for v in fresh if is_traced and v >= len(self.marks)]
            counts += {self.helper_values(v).causes.get(v, number) for v in helpers}
        marked = [v for v in variables if self.marked(v) is not None]
        return list(filter(self.marked, marked)) or marked

    def split(self, number: int, piece: Connected) -> Fault:
        """The smallest part is to blame; but where links join the parts, first one with no clue.

        If that part still wants a line, no line is at fault, and the rule that wants one is named.
        """
        referee, (first, target) = self.referee, piece.network

        def variables(vertices: Iterable[int]) -> list[int]:
            return [abs(piece.literals[at]) for at in vertices]

        def links(part: list[int]) -> list[int]:
            near = (other for at in part for other in target[first[at] : first[at + 1]])
            return list(filter(referee.is_link, variables({*part, *near})))

        def points(part: list[int]) -> tuple[Place, ...]:
            """A lone point has no variable, and is where the links that lead to it meet."""
            own, ends = self.places(variables(part)), [self.places([v]) for v in links(part)]
            if own or not ends:
                return own
            return tuple(point for point in ends[0] if all(point in pair for pair in ends))

        def order(part: list[int]) -> tuple[bool, int, int]:
            return (
                bool(links(part)) and not referee.clued.isdisjoint(points(part)),
                len(part),
                part[0],
            )

        part = min(parts_of(piece, self.link_value), key=order)
        empty = set(points(part)) - referee.clued
        for count in sorted({n for v in links(part) for n in referee.mentions[v]}):
            tagged = referee.model.tag(count).places
            if len(tagged) == 1 and tagged[0] in empty and not referee.own_helpers(count):
                if self.tally(count)[0] < referee.model.lows[count]:
                    return Fault(f"{self.blaming(count, ()).text}: it is cut off", points(part))
        fault = self.blaming(number, variables(part))
        if not (fault.places or points(part)):
            # It is shut in by what is ruled out round it.
            near = (other for at in part for other in target[first[at] : first[at + 1]])
            return self.blaming(number, variables(near))
        return fault._replace(places=fault.places or points(part))


def tallied(literals: list[int], value: Values) -> tuple[int, list[int]]:
    held, unsure = 0, []
    for literal in literals:
        if (holds := value(abs(literal))) is None:
            unsure.append(literal)
        elif holds == (literal > 0):
            held += 1
    return held, unsure
