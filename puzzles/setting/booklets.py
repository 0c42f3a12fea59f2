"""Plans a booklet that mixes kinds, sizes and grades, and gets harder as it goes."""

import re
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate, chain, count, islice, product
from math import inf
from time import perf_counter
from typing import Any

from ...solvers.errors import InputError, OutOfBudget
from ..basics.chance import batch_seed
from ..basics.options import GRADES, Option
from ..board.entry import Entry
from ..board.symmetry import SYMMETRY
from ..kinds import all_families
from ..reasoning.rating import coach_for
from ..reasoning.stars import stars_of
from .generating import WORTH_SHARING_SECONDS, available_cores, fulfil, shared
from .makers import make_request, maker_for, maker_of
from .making import Maker, Request, Shape

# What a booklet has if no kind is named.
WELL_KNOWN = ("sudoku", "kakuro", "kenken", "nonogram", "slitherlink", "hashi", "akari", "mosaic")
EVERY_KIND = "all"
# What a kind comes as if no grade is named.
USUAL_GRADES = ("easy", "medium", "hard")
# The kinds that have sides of their own in a booklet, one for each of those. Seeds rest on them.
OWN_SIDES = {"mosaic": (7, 9, 10), "paint": (6, 6, 6), "knight": (6, 6, 6)}
COMMON_OPTIONS = Option("needs", "", "TECHNIQUE"), Option("effort", "", "LOW-HIGH")
# A puzzle of a kind with no scale stands among those that have so many.
MIDDLING_STARS = 3
Commission = tuple[Request, str]


def expanded(part: str) -> list[str]:
    """``all:easy`` stands for that part of every kind that has a generator."""
    kind, colon, lists = part.partition(":")
    if kind != EVERY_KIND:
        return [part]
    makers = filter(None, map(maker_of, all_families()))
    return [maker.family.name + colon + lists for maker in makers if maker.size]


def requests_for(part: str, symmetry: str | None = None) -> Iterator[Request]:
    """A part is a kind and perhaps sizes, grades and options: ``starbattle:10x10:easy:stars=2``."""
    kind, *lists = part.split(":")
    maker, words = maker_for(kind), [word for each in lists for word in each.split(",") if word]
    if maker.size is None:
        raise InputError(f"there is no generator of graded puzzles for {kind}")
    sizes: list[str | None] = [word for word in words if re.match("[0-9]", word)]
    own = dict(option_in(maker, word) for word in words if "=" in word)
    grades: list[str | None] = [word for word in words if word not in sizes and "=" not in word]
    for word in (word for word in grades if word not in (*maker.family.grades, *GRADES)):
        known = f"a grade ({', '.join(maker.family.grades)}), a size, or an option"
        raise InputError(f"{word!r} in {part} is not {known} such as needs=x-wing")
    lacking = set(GRADES).difference(maker.family.grades) if "easy" in maker.family.grades else ()
    usual = [grade for grade in USUAL_GRADES if grade not in lacking]
    for size, grade in product(sizes or [None], grades or ([None] if "needs" in own else usual)):
        options = maker.on_paper(grade) if grade else {}
        # Symmetric walls seldom leave just one route.
        if symmetry and SYMMETRY in maker.family.options and "unique" not in options:
            options["symmetry"] = symmetry
        shape = size or shape_for(maker, grade or "hard", "symmetry" in options)
        yield make_request(kind, size=shape, **options | own)


def option_in(maker: Maker, word: str) -> tuple[str, Any]:
    """Such as ``stars=2``. A switch is ``invert=yes``."""
    name, _, text = word.partition("=")
    known = {option.name: option for option in (*maker.family.options, *COMMON_OPTIONS)}
    if name not in known:
        raise InputError(
            f"{maker.family.name} has no option {name!r}; choose from {', '.join(known)}"
        )
    return name, known[name].parsed(text) if known[name].metavar else text not in ("no", "false")


def shape_for(maker: Maker, grade: str, is_symmetric: bool) -> Shape:
    assert maker.size
    family, usual = maker.family, max(maker.size)
    if sides := OWN_SIDES.get(family.name):
        side = sides[USUAL_GRADES.index(grade) if grade in USUAL_GRADES else -1]
        side += side % 2 if is_symmetric else 0
        return side, side
    if maker.has_one_size:
        return maker.size
    # A square kind's side is its number of digits. Others keep to fives, or to odd or even sides.
    less = 0 if family.is_square or grade != "easy" or usual < 8 else 5 if usual >= 15 else 2
    shape = maker.size[0] - less, maker.size[1] - less
    return shape if not family.measures or family.measures.fits(*shape) else maker.size


def in_rounds(parts: Sequence[Sequence[Request]], seed: str, rounds: int) -> Iterator[Commission]:
    requests = [request for part in parts for request in part] * rounds
    return ((request, batch_seed(seed, n)) for n, request in enumerate(requests, 1))


def endless(parts: Sequence[Sequence[Request]], seed: str) -> Iterator[Commission]:
    """The same jobs, in an order that mixes kinds and grades wherever it is cut short."""
    *starts, total = accumulate(map(len, parts), initial=0)
    turns = sorted(
        ((at - n) % len(part), n, at) for n, part in enumerate(parts) for at in range(len(part))
    )
    for before in count(0, total):
        for _, n, at in turns:
            yield parts[n][at], batch_seed(seed, before + starts[n] + at + 1)


@dataclass(frozen=True)
class Workshop:
    """Makes a booklet's puzzles, and puts them in order."""

    backend: str
    timeout: float | None
    # One of `grade`, `effort`, `kind` and `given`.
    order: str

    def rated(self, entry: Entry) -> Entry:
        if entry.solution is not None:
            with suppress(OutOfBudget):
                coach = coach_for(entry.puzzle, self.backend, self.timeout)
                effort = coach.effort()
                return replace(entry, effort=effort, stars=stars_of(entry.puzzle, effort))
        return entry

    def make(self, job: Commission) -> Entry:
        request, seed = job
        entry = fulfil(request, self.backend, self.timeout, seed)
        return self.rated(replace(entry, turn=request.turn))

    def made(
        self, jobs: Iterator[Commission], processes: int | None
    ) -> Generator[Entry, None, None]:
        """In the order of the jobs. Other processes start only once the work has proved long."""
        began, processes = perf_counter(), processes or available_cores()
        for job in jobs:
            yield self.make(job)
            if processes > 1 and perf_counter() - began > WORTH_SHARING_SECONDS:
                first = list(islice(jobs, processes))
                yield from shared(self.make, ([job] for job in chain(first, jobs)), len(first))

    def in_order(self, entries: Sequence[Entry]) -> list[Entry]:
        entries = sorted(entries, key=lambda entry: entry.turn)
        if self.order == "given":
            return entries
        if self.order == "effort":
            return sorted(entries, key=lambda entry: (hardness(entry)[-1], hardness(entry)))
        kinds = list(dict.fromkeys(entry.puzzle.kind for entry in entries))
        climbing = sorted(entries, key=hardness)
        if self.order == "kind":
            climbing.sort(key=lambda entry: kinds.index(entry.puzzle.kind))
        return climbing


def hardness(entry: Entry) -> tuple[int, int, float]:
    """By grade, stars and effort. A puzzle with no grade comes last."""
    grade, puzzle = dict(entry.options).get("logic", entry.difficulty), entry.puzzle
    scale = GRADES if grade in GRADES else puzzle.family.grades
    rank = scale.index(grade) if grade in scale else len(GRADES)
    return rank, entry.stars or MIDDLING_STARS, inf if entry.effort is None else entry.effort
