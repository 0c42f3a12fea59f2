"""The index of kinds. It is static, so that reading one puzzle loads one family."""

import os
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ..solvers.errors import InputError
from ..solvers.plugins import Plugins
from .added import OUTSIDE_RULES, RULE_SOURCES, AnyRule, outside_rule, rule_named
from .answers.answer import Answer
from .board.layers import Layer
from .board.rule import Rule
from .family import Family


class Kind(NamedTuple):
    home: str
    title: str
    # What links, Tatham's collection and other publishers call it.
    aliases: tuple[str, ...] = ()
    # A pattern that a file in a format of its own has, near the top.
    signature: str = ""


BUILT_IN = {
    "mosaic": Kind("mosaic.family:MosaicFamily", "Mosaic"),
    "paint": Kind("paths.family:PAINT", "Grid Paint"),
    "knight": Kind("paths.family:KNIGHT", "Knight Hop"),
    "hitori": Kind("shading.hitori:Hitori", "Hitori", ("singles",)),
    "heyawake": Kind("shading.heyawake:Heyawake", "Heyawake"),
    "lits": Kind("shading.lits:Lits", "LITS"),
    "stitches": Kind("things.stitches:Stitches", "Stitches"),
    "cycle": Kind(
        "graphs.family:Cycles",
        "Graph",
        signature=r"(?im)^[ \t\"]*(p[ \t,;]+(edges?[ \t,;]+|col[ \t,;]+)?\d+[ \t,;]+\d"
        r"|edge_data_section|type *: *(hcp|a?tsp|tour)|>>graph6<<)",
    ),
    "sudoku": Kind("digits.sudoku:Sudoku", "Sudoku", ("solo",)),
    "jigsaw": Kind("digits.jigsaw:Jigsaw", "Jigsaw Sudoku"),
    "killer": Kind("digits.killer:Killer", "Killer Sudoku"),
    "kenken": Kind("digits.kenken:KenKen", "KenKen", ("keen", "calcudoku")),
    "skyscrapers": Kind("digits.skyscrapers:Skyscrapers", "Skyscrapers", ("towers", "building")),
    "kakuro": Kind("digits.kakuro:Kakuro", "Kakuro"),
    "hidato": Kind("digits.hidato:Hidato", "Hidato", ("hidoku",)),
    "fillomino": Kind("digits.fillomino:Fillomino", "Fillomino", ("filling",)),
    "nonogram": Kind("shading.nonogram:Nonogram", "Nonogram", ("pattern",)),
    "kuromasu": Kind("shading.kuromasu:Kuromasu", "Kuromasu", ("kurodoko", "range")),
    "nurikabe": Kind("shading.nurikabe:Nurikabe", "Nurikabe"),
    "akari": Kind("things.akari:Akari", "Akari", ("lightup",)),
    "tents": Kind("things.tents:Tents", "Tents"),
    "starbattle": Kind("things.starbattle:StarBattle", "Star Battle"),
    "slitherlink": Kind("lines.slitherlink:Slitherlink", "Slitherlink", ("slither", "loopy")),
    "masyu": Kind("lines.masyu:Masyu", "Masyu", ("mashu", "pearl")),
    "yajilin": Kind("lines.yajilin:Yajilin", "Yajilin", ("yajirin",)),
    "numberlink": Kind("lines.numberlink:Numberlink", "Numberlink", ("arukone",)),
    "numlin": Kind("lines.numlin:OpenNumberlink", "Open Numberlink"),
    "hashi": Kind("lines.hashi:Hashi", "Hashi", ("hashikake", "bridges")),
    "shikaku": Kind("regions.shikaku:Shikaku", "Shikaku", ("rect", "rectangles")),
    "galaxies": Kind("regions.galaxies:Galaxies", "Galaxies", ("tentaisho",)),
    "tilt": Kind("tilt:Tilt", "Tilt Maze", signature=r"(?m)\A\s*\+(-\+)+[ \t]*\n\s*\|[ |S*]+$"),
    "samurai": Kind("digits.overlapping:Samurai", "Samurai Sudoku"),
    "windmill": Kind("digits.overlapping:Windmill", "Windmill Sudoku"),
    "butterfly": Kind("digits.overlapping:Butterfly", "Butterfly Sudoku"),
    "sohei": Kind("digits.overlapping:Sohei", "Sohei Sudoku"),
    "gattai8": Kind("digits.overlapping:Gattai8", "Gattai-8 Sudoku"),
    "shogun": Kind("digits.overlapping:Shogun", "Shogun Sudoku"),
    "sumo": Kind("digits.overlapping:Sumo", "Sumo Sudoku"),
    "gattai": Kind("digits.overlapping:Gattai", "Overlapping Sudoku"),
}
# The kinds of a grid of characters that names none, without a start S and with one; and of a graph.
PLAIN_GRID, GRID_WITH_A_START, GRAPH = "mosaic", "paint", "cycle"
SUDOKU = "sudoku"
# The first saves named no kind.
KIND_OF_UNNAMED_SAVES = "mosaic"
# Raise the edition when seeds come to deal other puzzles, so that stored games do not cite them.
SEED_EDITION = 3
# Those whose seeds deal what they did in the first edition. A kind that came later is not one.
KINDS_WITH_FIRST_SEEDS = {
    *("mosaic", "paint", "knight", "tilt"),
    *("hitori", "lits", "kuromasu", "fillomino", "shikaku", "galaxies"),
}
# Other names that serve wherever a kind's own does.
SYNONYMS = {"queens": "starbattle"}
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
    own = f"{name}.py" if os.path.isfile(f"{name}.py") else "the .py file of a family"
    raise InputError(f"unknown kind {name!r}; choose from {', '.join(kind_names())}, or give {own}")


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
    if kind in SYNONYMS and kind not in OUTSIDE:
        return family_named(SYNONYMS[kind])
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


def kind_called(name: str) -> str | None:
    """The built-in kind that has this name, here or elsewhere."""
    return next((kind for kind, entry in BUILT_IN.items() if name in (kind, *entry.aliases)), None)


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
