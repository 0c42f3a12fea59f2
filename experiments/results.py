"""Stored runs, gathered by family and instance."""

import json
from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from math import inf, nan
from sqlite3 import Row
from statistics import median_high
from typing import Any, NamedTuple

from .store import Store

FAMILY_TITLES = {"mosaic": "Mosaic", "path": "Paths (Grid Paint and Knight Hop)"}
OUT_OF_TIME = ("timeout", "hang")


class Disagreement(NamedTuple):
    key: str
    name: str
    answers: str


@dataclass
class Family:
    """One family's instances. `seconds` has each backend's times, inf if unfinished."""

    name: str
    backends: list[str]
    instances: list[str] = field(default_factory=list)
    parameters: list[str] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)
    seconds: dict[str, Any] = field(default_factory=dict)
    # For each backend: how its unfinished instances ended, and its largest peak memory.
    endings: dict[str, Counter[str]] = field(default_factory=dict)
    peak_mb: dict[str, float] = field(default_factory=dict)
    build_seconds: dict[str, float] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return FAMILY_TITLES[self.name]


@dataclass
class Results:
    description: dict[str, Any]
    setups: list[dict[str, Any]]
    families: list[Family]
    disagreements: list[Disagreement]
    failures: list[str]
    runs: int
    planned: int
    cross_checked: int

    @property
    def timeout(self) -> float:
        return float(self.description["timeout"])


def collect(store: Store) -> Results:
    setups = [dict(row) for row in store.setups()]
    families: dict[str, Family] = {}
    results = Results(store.description(), setups, [], [], [], 0, store.planned(), 0)
    for key, group in groupby(store.runs(), lambda run: run["instance"]):
        runs = list(group)
        results.runs += len(runs)
        name, kind = runs[0]["name"], runs[0]["family"]
        if kind not in families:
            labels = [setup["backend"] for setup in setups if kind in json.loads(setup["families"])]
            families[kind] = Family(kind, labels)
        if answers := conflict(runs):
            results.disagreements.append(Disagreement(key, name, answers))
        results.cross_checked += len({run["setup"] for run in runs if run["status"] == "ok"}) > 1
        results.failures += [
            f"{run['backend']} on {name}: {run['status']}: {run['detail']}"
            for run in runs
            if run["status"] not in ("ok", "timeout")
        ]
        add_instance(families[kind], runs)
    results.families = [families[name] for name in FAMILY_TITLES if name in families]
    return results


def add_instance(family: Family, runs: Sequence[Row]) -> None:
    """Over repetitions, a backend's time is its median. An unfinished experiment leaves nan."""
    family.instances.append(runs[0]["name"])
    family.parameters.append(runs[0]["parameters"])
    family.answers.append(next((run["answer"] for run in runs if run["answer"]), "unknown"))
    for backend in family.backends:
        own = [run for run in runs if run["backend"] == backend]
        times = [run["wall_seconds"] if run["status"] == "ok" else inf for run in own]
        typical = median_high(times) if own else nan
        family.seconds.setdefault(backend, array("d")).append(typical)
        endings = family.endings.setdefault(backend, Counter())
        build = 0.0
        if own:
            middle = own[times.index(typical)]
            build = middle["build_seconds"] if typical < inf else 0.0
            endings[middle["status"]] += 1
        family.build_seconds[backend] = family.build_seconds.get(backend, 0.0) + build
        peaks = [family.peak_mb.get(backend, 0.0), *(run["peak_mb"] or 0.0 for run in own)]
        family.peak_mb[backend] = max(peaks)


def conflict(runs: Sequence[Row]) -> str:
    """Who said what, if the runs on one instance cannot all be right."""
    done = [run for run in runs if run["status"] == "ok"]
    answers = {(run["answer"], run["solution"]) for run in done}
    clash = len(answers) > 1 or any(run["status"] == "wrong" for run in runs)
    for answer, _ in answers:
        # A run that ran out of time may still have found more solutions than another says exist.
        total = {"unsolvable": "0", "unique": "1"}.get(answer, answer)
        bounds = [run["at_least"] for run in runs if run["at_least"] and total.isdigit()]
        clash |= any((len(bound), bound) > (len(total), total) for bound in bounds)
    if not clash:
        return ""
    said = (f"{run['backend']}: {what_it_said(run)}" for run in runs)
    return "; ".join(dict.fromkeys(said))


def what_it_said(run: Row) -> str:
    if run["status"] == "ok":
        return str(run["answer"]) + (f" ({run['solution'][:6]})" if run["solution"] else "")
    return f"at least {run['at_least']}" if run["at_least"] else str(run["detail"])
