"""A family's techniques, simplest first. A grade is a stretch of this ladder."""

from functools import cache
from importlib import import_module
from typing import NamedTuple

from ...solvers.engine.deducer import LONG, SHORT
from ...solvers.model.constraints import Tag
from ..basics.options import GRADES
from ..family import Family
from .tactics.tactic import EASY, EXPERT, HARD, MEDIUM, Tactic

# The depths of the rungs that are no tactics.
KEEN_DEPTH, SHORT_DEPTH, LONG_DEPTH, SEARCH_DEPTH = 2.9, 5.0, 6.0, 7.0


class Rung(NamedTuple):
    """With no tactic and no supposition, it is what single constraints give."""

    grade: int
    depth: float
    name: str = ""
    tactic: type[Tactic] | None = None
    # The strength of its suppositions.
    supposing: int = 0
    # Whether its constraints are those that the rules call `advanced`.
    is_keen: bool = False
    # The same two, of it and all the rungs below it together.
    with_supposing: int = 0
    with_keen: bool = False


class Aim(NamedTuple):
    """What a generator is after: a puzzle that needs the last of these rungs, or else a search."""

    stages: tuple[int, ...]
    searches: bool = False
    # Whether tactics count, and not the engine alone.
    has_tactics: bool = True
    # Whether the tactics' sweeps alone are to finish it.
    is_swept: bool = False

    @property
    def enough(self) -> int:
        return self.stages[-1]

    @property
    def weaker(self) -> tuple[int, ...]:
        """The stages that must not finish it."""
        return self.stages if self.searches else self.stages[:-1]


def tactics_of(family: Family) -> list[type[Tactic]]:
    found: list[type[Tactic]] = []
    for each in dict.fromkeys(each for rule in family.bound_rules for each in rule.tactics):
        found += (
            import_module(f".tactics.{each}", __package__).TACTICS
            if isinstance(each, str)
            else [each]
        )
    return list(dict.fromkeys(found))


@cache
def ladder_of(family: Family) -> tuple[Rung, ...]:
    first = GRADES.index(family.supposes_from)
    rungs = [
        Rung(EASY if each.name in family.by_sight else each.grade, each.depth, each.name, each)
        for each in tactics_of(family)
    ]
    if family.advanced:
        rungs.append(Rung(MEDIUM, KEEN_DEPTH, is_keen=True))
    if first == MEDIUM or family.supposing[0]:
        rungs.append(Rung(first, SHORT_DEPTH, "quick contradiction", supposing=SHORT))
    rungs.append(Rung(max(first, HARD), LONG_DEPTH, "forcing chain", supposing=LONG))
    ladder = [Rung(EASY, 0)]
    for rung in sorted(rungs, key=lambda rung: rung[:3]):
        supposing = max(rung.supposing, ladder[-1].with_supposing)
        is_keen = rung.is_keen or ladder[-1].with_keen
        ladder.append(rung._replace(with_supposing=supposing, with_keen=is_keen))
    return tuple(ladder)


@cache
def telling_rungs(family: Family, top: int) -> list[int]:
    """Those up to this one with a tactic, less any whose findings another of them has too."""
    sorts = [rung.tactic for rung in ladder_of(family)[: top + 1]]
    return [
        n for n, sort in enumerate(sorts) if sort and not (sort.part_of and sort.part_of in sorts)
    ]


def top_of(family: Family, grade: int) -> int:
    """The number of the last rung within a grade."""
    return sum(rung.grade <= grade for rung in ladder_of(family)) - 1


def aim_at(family: Family, grade: int) -> Aim:
    stages = {top_of(family, each) for each in range(min(grade, HARD) + 1)}
    if grade == EXPERT:
        stages.update(
            n for n, rung in enumerate(ladder_of(family)[: max(stages)]) if rung.supposing
        )
    return Aim(tuple(sorted(stages)), grade == EXPERT)


def techniques_of(family: Family) -> dict[str, int]:
    """Each name that a step may have, with the number of the first rung that gives it."""
    ladder, found = ladder_of(family), dict[str, int]()
    keen = next((number for number, rung in enumerate(ladder) if rung.is_keen), 0)
    for rule in (*family.answer.rules, *family.bound_rules):
        own = rule.known_as or (f"the {rule.name} rule",) * 2
        plain = own[:1] if rule.is_obvious else own
        named = [(rule.name, name) for name in (*plain, *rule.also_known_as)]
        taught = [each for each in rule.teaches.items() if not rule.is_trivial(Tag(each[0]), -1)]
        for tag, name in () if rule.is_evident else [*named, *taught]:
            found.setdefault(name, keen if tag in family.advanced else 0)
    for number, rung in enumerate(ladder):
        for name in filter(None, (rung.name, *(rung.tactic.kinds if rung.tactic else ()))):
            found[name] = min(number, found.get(name, number))
    return dict(sorted(found.items(), key=lambda each: each[1]))
