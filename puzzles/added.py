"""The index of the rules that may follow a kind, as in ``sudoku+thermo``."""

import re
from functools import cache

from ..solvers.errors import InputError
from ..solvers.plugins import Plugins
from .board.rule import Rule

ADDED = {
    "diagonal": "variants.houses:Diagonal",
    "antiknight": "variants.houses:AntiKnight",
    "antiking": "variants.houses:AntiKing",
    "nonconsecutive": "variants.dots:NonConsecutive",
    "disjoint": "variants.houses:Disjoint",
    "extra": "variants.houses:Extra",
    "windoku": "variants.houses:Windoku",
    "cages": "variants.houses:Cages",
    "givens": "variants.cells:ListedGivens",
    "parity": "variants.cells:Parity",
    "candidates": "variants.cells:Candidates",
    "fortress": "variants.cells:Fortress",
    "kropki": "variants.dots:Kropki",
    "xv": "variants.dots:XV",
    "greater": "variants.dots:Greater",
    "thermo": "variants.lines:Thermo",
    "arrow": "variants.balances:Arrow",
    "whisper": "variants.lines:Whisper",
    "renban": "variants.lines:Renban",
    "palindrome": "variants.lines:Palindrome",
    "between": "variants.lines:Between",
    "regionsum": "variants.balances:RegionSum",
    "entropic": "variants.lines:Entropic",
    "modular": "variants.lines:Modular",
    "zipper": "variants.balances:Zipper",
    "quadruple": "variants.cells:Quadruple",
    "clone": "variants.cells:Clone",
    "indexing": "variants.cells:Indexing",
    "sandwich": "variants.outside:Sandwich",
    "littlekiller": "variants.outside:LittleKiller",
    "xsum": "variants.outside:XSum",
    "skyscraper": "variants.outside:Skyscraper",
    "distinct": "distinct:Distinct",
    "nosquare": "shading.barred:NO_SQUARE",
    "nofour": "shading.barred:NO_FOUR",
    "connected": "shading.groups:ShadedConnected",
    "nonempty": "shading.barred:SomeShaded",
    "walls": "digits.relations:GivenWalls",
}
RULES = Plugins(
    "rule", Rule, {name: f"{__package__}.rules.{home}" for name, home in ADDED.items()}, "rules"
)
AnyRule = Rule | type[Rule]
# The outside rules met so far, by name, and the file or entry point of each that has one.
OUTSIDE_RULES: dict[str, AnyRule] = {}
RULE_SOURCES: dict[str, str] = {}


def register_rule(rule: AnyRule) -> AnyRule:
    """Let a rule follow any kind that it fits, under its `name`. It wins over a built-in one."""
    if not (isinstance(rule, Rule) or (isinstance(rule, type) and issubclass(rule, Rule))):
        raise InputError(f"{rule!r} is no Rule")
    if not (re.fullmatch("[a-z][a-z_0-9]+", str(rule.name)) and rule.sentence):
        title = getattr(rule, "__name__", type(rule).__name__)
        raise InputError(
            f"the rule {title} must set `sentence`, and `name` to a word in lower case"
        )
    OUTSIDE_RULES[rule.name] = rule
    return rule


@cache
def outside_rule(source: str) -> AnyRule:
    rule = register_rule(RULES.load(source))
    RULE_SOURCES[rule.name] = source
    return rule


@cache
def load_outside_rules() -> None:
    for source in RULES.outside():
        outside_rule(source)


def rule_names() -> list[str]:
    load_outside_rules()
    return list(ADDED | OUTSIDE_RULES)


def rule_named(name: str) -> AnyRule:
    if name not in (known := rule_names()):
        from difflib import get_close_matches

        near = get_close_matches(name, known, 1)
        advice = f"did you mean {near[0]}?" if near else f"choose from {', '.join(known)}"
        raise InputError(f"no rule {name!r} can be added to a kind; {advice}")
    return OUTSIDE_RULES.get(name) or RULES.load_built_in(name)
