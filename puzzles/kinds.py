"""The index of kinds. It is static, so that reading one puzzle loads one family."""

import os
import re
from collections.abc import Iterator
from functools import cache

from ..solvers.errors import InputError
from ..solvers.plugins import Plugins
from .added import OUTSIDE_RULES, RULE_SOURCES, AnyRule, outside_rule, rule_named
from .answers.answer import Answer
from .basics.plain_text import listed
from .board.layers import Layer
from .board.rule import Rule
from .catalogue import BUILT_IN, kind_called, near_misses
from .family import Family

# The kinds of a grid of characters that names none, without a start S and with one; and of a graph.
PLAIN_GRID, GRID_WITH_A_START, GRAPH = "mosaic", "paint", "cycle"
SUDOKU = "sudoku"
# The first saves named no kind.
KIND_OF_UNNAMED_SAVES = "mosaic"
# Raise the edition when seeds come to deal other puzzles, so that stored games do not cite them.
SEED_EDITION = 6
# Those whose seeds deal what they did in the first edition. A kind that came later is not one.
KINDS_WITH_FIRST_SEEDS = {
    *("mosaic", "paint", "knight", "tilt"),
    *("lits", "kuromasu", "shikaku", "galaxies"),
}
FAMILIES = Plugins(
    "kind",
    Family,
    {kind: f"{__package__}.genres.{entry.home}" for kind, entry in BUILT_IN.items()},
    "families",
)
# The outside families met so far, by kind, and the file or entry point of each that has one.
OUTSIDE: dict[str, Family] = {}
SOURCES: dict[str, str] = {}


def find_family(name: str | Family | type[Family]) -> Family:
    """The family of a kind, or the one in a ``.py`` file, which this registers."""
    if isinstance(name, Family):
        return name
    if not isinstance(name, str):
        return register(name())
    if "+" in name and ".py" in name and not os.path.isfile(name):
        base, _, rule = name.rpartition("+")
        return with_rule(
            find_family(base), outside_rule(rule).name if rule.endswith(".py") else rule
        )
    if family := outside(name) if name.endswith(".py") else family_named(name):
        return family
    if os.path.isfile(f"{name}.py"):
        raise InputError(f"unknown kind {name!r}; for the family in that file, give {name}.py")
    raise InputError(unknown(name))


def unknown(name: str) -> str:
    near = near_misses(name.partition("+")[0], kind_names())
    advice = f"did you mean {listed(near, 'or')}? " if near else ""
    return f"unknown kind {name[:60]!r}; {advice}`gridwright kinds` lists them"


def family_named(kind: str, look_outside: bool = True) -> Family | None:
    """An outside family wins over a built-in one of its name."""
    if kind in BUILT_IN and kind not in OUTSIDE:
        load_rivals(kind)
    elif look_outside and kind not in OUTSIDE:
        load_outside()
    if "+" in kind:
        base, _, rule = kind.rpartition("+")
        family = family_named(base, look_outside)
        return family and with_rule(family, rule)
    if kind not in OUTSIDE and kind not in BUILT_IN and (called := kind_called(kind)):
        return family_named(called, look_outside)
    return OUTSIDE.get(kind) or (built_in(kind) if kind in BUILT_IN else None)


def with_rule(family: Family, name: str) -> Family:
    return mixed(family, rule_named(name))  # type: ignore[arg-type]


@cache
def mixed(family: Family, rule: AnyRule) -> Family:
    mix, is_outside = family.plus(rule), rule.name in OUTSIDE_RULES
    require_layers(mix)
    if is_outside or family.is_outside:
        mix.is_outside, mix.group = True, mix.name
        sources = SOURCES.get(family.name, family.name), RULE_SOURCES.get(rule.name, rule.name)
        if any(".py" in source for source in sources):
            SOURCES[mix.name] = "+".join(sources)
    return mix


def kind_names() -> list[str]:
    """Every registered kind.

    >>> kind_names()[:3]
    ['mosaic', 'paint', 'knight']
    """
    load_outside()
    return list(BUILT_IN | OUTSIDE)


def built_in_families() -> Iterator[Family]:
    return map(built_in, BUILT_IN)


def all_families() -> Iterator[Family]:
    return map(find_family, kind_names())


@cache
def built_in(kind: str) -> Family:
    found = FAMILIES.load_built_in(kind)
    return found() if isinstance(found, type) else found  # type: ignore[no-any-return]


@cache
def load_outside() -> None:
    for source in FAMILIES.outside():
        outside(source)


@cache
def load_rivals(kind: str) -> None:
    """A broken family of another name is no reason to refuse this one."""
    for source in FAMILIES.outside():
        try:
            outside(source)
        except InputError:
            if kind in source:
                raise


@cache
def outside(source: str) -> Family:
    found = FAMILIES.load(source)
    if not isinstance(getattr(found, "name", None), str):
        raise InputError(f"the family {source} must set `name`")
    family = register(found())
    SOURCES[family.name] = source
    return family


def require_layers(family: Family) -> None:
    """This also refuses rules that collide, or that do not fit the answer."""
    if not family.layout.layers:
        raise InputError(f"the family {family.name} has no layers, nor a rule with one")


def is_rule(rule: object) -> bool:
    return isinstance(rule, Rule) or (isinstance(rule, type) and issubclass(rule, Rule))


def register(family: Family) -> Family:
    name, rules = family.name, getattr(family, "rules", None)
    if not re.fullmatch("[a-z][a-z_0-9]+", name):
        raise InputError(f"a family's name is a word in lower case, not {name!r}")
    if not (isinstance(rules, tuple | list) and all(map(is_rule, rules))):
        raise InputError(f"the family {name} must set `rules` to a tuple of Rules")
    if not isinstance(family.answer, Answer):
        raise InputError(f"the `answer` of {name} is an object with its brackets, as in Shading()")
    layers = family.layers if isinstance(family.layers, tuple | list) else [None]
    if not all(isinstance(each, Layer) for each in layers):
        raise InputError(f"the `layers` of {name} are a tuple of layers")
    for rule in (rule for rule in family.bound_rules if not (rule.name and rule.sentence)):
        raise InputError(f"{type(rule).__name__}, of {name}, must set `name` and `sentence`")
    require_layers(family)
    OUTSIDE[name] = family
    return family
