"""kinds, rules and backends."""

import json
from argparse import Namespace
from textwrap import fill

from ..puzzles.added import rule_named, rule_names
from ..puzzles.basics.plain_text import listed, visible
from ..puzzles.catalogue import (
    aliases_of,
    in_sections,
    kind_called,
    mentioning,
    named_so,
    section_of,
)
from ..puzzles.family import Family
from ..puzzles.kinds import all_families, find_family, unknown, with_rule
from ..puzzles.setting.makers import maker_of
from ..solvers.errors import InputError
from ..solvers.registry import backend_class, backend_names
from .output import DONE, complain_and_go_on, remark, say

WIDTH = 79


def run_kinds(args: Namespace) -> int:
    query = " ".join(
        find_family(word).name if word.endswith(".py") else word for word in args.words
    )
    families = list(all_families())
    if query or not args.json:
        families = [each for some in in_sections(families).values() for each in some]
    if query not in ("", "all") and not (families := found(families, query)):
        raise InputError(unknown(query))
    if query or args.json:
        describe(families, args.json)
        return DONE
    for section, some in in_sections(families).items():
        names = visible(" ".join(family.name for family in some))
        say(fill(names, WIDTH, initial_indent=section.ljust(15), subsequent_indent=" " * 15))
    say("\nFor rules and options, add a name, a section or any word: gridwright kinds loop")
    return DONE


def found(families: list[Family], query: str) -> list[Family]:
    """A kind's own name finds just that one, and a section's name all of the section."""
    sections = {name.lower(): some for name, some in in_sections(families).items()}
    kind = (kind_called(query) or query).partition("+")[0]
    exact = sections.get(query.lower()) or [each for each in families if each.name == kind]
    near = named_so(families, query) + mentioning(families, query)
    longest = max(query.split(), key=len, default="")
    return exact or list(dict.fromkeys(near)) or mentioning(families, longest)


def describe(families: list[Family], as_json: bool) -> None:
    for family in families:
        maker, rules = maker_of(family), family.rule_card()
        if doubt := maker and maker.doubt():
            remark(f"{family.name} is listed with no generator: {doubt}")
        size = "x".join(map(str, maker.size)) if maker and maker.size and not doubt else None
        fields = {
            "name": family.name,
            "family": family.group,
            "title": family.title,
            "section": section_of(family),
            "aliases": aliases_of(family.name),
            "rules": rules,
            "constraints": sorted(family.constraints),
            "encodings": family.encodings,
            "generates": size is not None,
            "size": size,
            "grades": family.grades,
            "options": [option.name for option in family.options],
            "example": family.example,
        }
        if as_json:
            say(json.dumps({"kind": family.name} | fields))
            continue
        say(visible(f"{family.name}  {family.title}"))
        flags = "".join(f", --{option.name.replace('_', '-')}" for option in family.options)
        making = f"Generated: {size} by default; {', '.join(family.grades)}{flags}." * bool(size)
        called = f"Also called {listed([*names])}." if (names := aliases_of(family.name)) else ""
        for text in filter(None, (rules, called, making)):
            say(fill(visible(text), WIDTH, initial_indent="    ", subsequent_indent="    "))


def takes(family: Family, rule: str) -> bool:
    try:
        return bool(with_rule(family, rule))
    except InputError:
        return False


def run_rules(args: Namespace) -> int:
    families = list(all_families())
    for name in rule_names():
        rule, kinds = rule_named(name), [each.name for each in families if takes(each, name)]
        sample = getattr(rule, "sample", "") or None
        if args.json:
            say(
                json.dumps(
                    {"name": name, "sentence": rule.sentence, "clue": sample, "kinds": kinds}
                )
            )
            continue
        say(visible(f"{name}  [a clue: {sample}]" if sample else name))
        for text in (rule.sentence, f"For {', '.join(kinds)}." if kinds else ""):
            say(fill(visible(text), 96, initial_indent="    ", subsequent_indent="    "))
    if not args.json:
        say("\nAdd them to a kind with +, as in: gridwright generate sudoku+thermo+antiknight")
    return DONE


def run_backends(args: Namespace) -> int:
    for name in backend_names():
        try:
            kind = backend_class(name)
            backend = kind()
        except InputError as error:
            complain_and_go_on(error)
            continue
        summary, form = (kind.__doc__ or "").strip().split("\n")[0], backend.form()
        families = list(
            dict.fromkeys(each.group for each in all_families() if backend.takes_kind(each))
        )
        if args.json:
            fields = {"families": families, "constraints": kind.constraints, "form": form}
            say(
                json.dumps(
                    {
                        "name": name,
                        "summary": summary,
                        **fields,
                        "options": kind.choices,
                        "numbers": kind.numbers,
                    }
                )
            )
            continue
        takes_all = all(map(backend.takes_kind, all_families()))
        say(visible(f"{name}  [{'every kind' if takes_all else ', '.join(families)}]  {form}"))
        say(f"    {visible(summary)}")
        for option, values in kind.choices.items():
            say(visible(f"    {option}={'|'.join(values) or 'TEXT'}"))
        for option, default in kind.numbers.items():
            say(visible(f"    {option}=NUMBER (default: {default})"))
    if not args.json:
        say("\nA variant is a name with options: sat:engine=cadical195,encoding=totalizer")
    return DONE
