"""test: the laws, on an outside family or backend."""

import json
import os
from argparse import Namespace
from collections.abc import Iterator
from textwrap import indent

from ..puzzles.basics.plain_text import plural, visible
from ..puzzles.family import Family
from ..puzzles.kinds import FAMILIES, built_in_families, find_family, kind_names
from ..puzzles.laws.boards import trial_boards
from ..puzzles.laws.trial import Finding, backend_laws, family_findings, findings
from ..solvers.errors import InputError
from ..solvers.registry import BACKENDS, backend_names, find_backend, own_backend, split_spec
from .output import DONE, NO, OUT_OF_TIME, Progress, remark, say

RIVALS = ("propagation", "sat", "cpsat", "networkx")
# A backend for no more kinds than this is tried on more boards of each.
FEW_KINDS = 3


def is_backend(spec: str) -> bool:
    name = split_spec(spec)[0]
    if "+" in name and not os.path.isfile(name):
        return False
    if not name.endswith(".py"):
        return spec not in kind_names() and name in backend_names()
    try:
        return bool(BACKENDS.classes_in(name)) and not FAMILIES.classes_in(name)
    except (Exception, SystemExit):  # Loading it as a family says what is wrong.
        return False


def each_finding(args: Namespace, of_backend: bool) -> Iterator[tuple[Family, Finding]]:
    news = Progress().show
    if not of_backend:
        family = find_family(args.file)
        if not family.example:
            raise InputError(f"{args.file}: give {family.name} an `example`, to make boards from")
        rivals = [each for each in map(own_backend, RIVALS) if each.takes_kind(family)]
        every = family_findings(family, rivals, args.count or 12, args.seed, args.timeout, news)
        yield from ((family, found) for found in every)
    else:
        backend = find_backend(args.file)
        variants = [type(backend)(**options) for options in backend.variants()]
        variants = [backend] if split_spec(args.file)[1] else variants
        families = map(find_family, args.on) if args.on else built_in_families()
        taken = [each for each in families if backend.takes_kind(each)]
        if not taken:
            raise InputError(f"{args.file}: the backend {backend.name} takes no kind that we have")
        for family in taken:
            news(f"making boards of {family.name}")
            boards = trial_boards(
                family, args.count or (2 if len(taken) > FEW_KINDS else 12), args.seed
            )
            every = findings(backend_laws(variants), boards, args.timeout, news)
            yield from ((family, found) for found in every)


def report(family: Family, finding: Finding, as_json: bool) -> None:
    law, held, unknown, puzzle, fault = finding
    is_shown = bool(held and not unknown)
    if as_json:
        holds = False if fault else is_shown or None
        counts = {"held": held, "unknown": unknown, "puzzle": puzzle and f"{puzzle}\n"}
        say(json.dumps({"kind": family.name, "law": law, **counts, "fault": fault, "holds": holds}))
    elif fault:
        text = f"On this board, the smallest found:\n{indent(str(puzzle), '  ')}\n{fault}"
        say(f"FAILED   {family.name}: {law}")
        say("\n".join(map(visible, indent(text, "  ").split("\n"))))
    else:
        late = f"; out of time on {unknown}, so not shown to hold" if unknown else ""
        word = "ok" if is_shown else "unknown"
        say(f"{word:8} {family.name}: {law} ({plural(held, 'board')}{late})")


def run_test(args: Namespace) -> int:
    of_backend, any_held, late = is_backend(args.file), False, 0
    for family, finding in each_finding(args, of_backend):
        report(family, finding, args.json)
        if finding.fault:
            return NO
        any_held = any_held or finding.held > 0
        late += finding.unknown > 0
    if late:
        remark(f"{plural(late, 'law')} ran out of time on some board; raise --timeout")
    # A sound backend may well be too slow for some kinds.
    return DONE if any_held and (of_backend or not late) else OUT_OF_TIME
