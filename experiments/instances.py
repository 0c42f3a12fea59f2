"""The instances of an experiment, read from files or generated."""

import json
import os
from collections.abc import Callable, Iterator
from dataclasses import asdict
from hashlib import sha256
from itertools import product
from typing import Any, NamedTuple

from ..puzzles.formats import read_entries
from ..puzzles.generating import fulfil
from ..puzzles.plain_text import visible
from ..puzzles.request import Request, make_request, parse_density, parse_share, parse_size
from ..puzzles.samples import random_board, random_mosaic
from ..solvers.errors import InputError
from ..solvers.problems import family_of
from .experiment import SWEPT, Experiment

DEFAULT_COUNT = 5


class Instance(NamedTuple):
    name: str
    kind: str
    # The puzzle in the text format or, for the generate task, the request as JSON.
    text: str
    parameters: dict[str, Any]

    @property
    def family(self) -> str:
        return family_of(self.kind)

    @property
    def key(self) -> str:
        return sha256(json.dumps([self.name, self.text]).encode()).hexdigest()[:24]


def instances_of(
    experiment: Experiment, on_bad_file: Callable[[str], None], remark: Callable[[str], None]
) -> Iterator[Instance]:
    for path in puzzle_files(experiment.files):
        try:
            entries = read_entries(path)
        except InputError as error:
            on_bad_file(str(error))
            continue
        for entry in entries:
            for text in entry.remarks:
                remark(f"note: {text}")
            yield Instance(visible(entry.name), entry.puzzle.kind, str(entry.puzzle), {})
    for family in experiment.generate:
        yield from generated(family, experiment.task)


def puzzle_files(paths: list[str]) -> Iterator[str]:
    """Folders are searched in depth, but for hidden files and the results of comparisons."""
    for path in paths:
        if not os.path.isdir(path):
            yield os.path.normpath(path)
        for folder, inner, names in os.walk(path):
            inner[:] = sorted(name for name in inner if not name.startswith("."))
            if "results.sqlite" in names:
                inner[:] = [name for name in inner if name not in ("report", "disagreements")]
                names = [name for name in names if not name.startswith(("results.", "report."))]
            for name in sorted(names):
                if not name.startswith("."):
                    yield os.path.normpath(os.path.join(folder, name))


def generated(family: dict[str, Any], task: str) -> Iterator[Instance]:
    kind = family["kind"]
    axes = {
        key: family[key] if isinstance(family[key], list) else [family[key]]
        for key in SWEPT
        if key in family
    }
    for values in product(*axes.values()):
        point = dict(zip(axes, map(str, values), strict=True))
        tags = ["unique"] * family.get("unique", False) + ["random"] * (
            family.get("dealt") is False
        )
        label = " ".join([kind, *(f"{key}={value}" for key, value in point.items()), *tags])
        for number in range(1, family.get("count", DEFAULT_COUNT) + 1):
            seed = f"{family.get('seed', 'suite')}/{label}/{number}"
            if task == "generate":
                text = json.dumps({"request": asdict(request_at(family, point)), "seed": seed})
            else:
                text = puzzle_at(family, point, seed)
            yield Instance(f"{label} #{number}", kind, text, point)


def request_at(family: dict[str, Any], point: dict[str, str]) -> Request:
    if "clues" in point:
        raise InputError("clues makes ungraded puzzles, which the generate task cannot")
    return make_request(
        family["kind"],
        size=point.get("size"),
        density=point.get("density"),
        difficulty=point.get("difficulty"),
        walls=walls_at(point),
        unique=family.get("unique", False),
    )


def walls_at(point: dict[str, str]) -> int | None:
    if "walls" in point and not (point["walls"].isascii() and point["walls"].isdigit()):
        raise InputError(f"walls must be a whole number, not {point['walls']!r}")
    return int(point["walls"]) if "walls" in point else None


def puzzle_at(family: dict[str, Any], point: dict[str, str], seed: str) -> str:
    if "clues" in point:
        black = parse_density(point.get("density"))
        shown = parse_share(point["clues"], "share of clues")
        return str(random_mosaic(*parse_size(point.get("size", "10x10")), black, shown, seed))
    if family.get("dealt") is False:
        width, height = parse_size(point.get("size", "6x4"))
        return str(random_board(family["kind"], width, height, walls_at(point) or 0, seed))
    return str(fulfil(request_at(family, point), "auto", None, seed).puzzle)
