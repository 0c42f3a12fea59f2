"""The generator of the pencil genres, beside Simon Tatham's."""

import os
from contextlib import suppress
from itertools import product
from statistics import geometric_mean, median
from time import process_time

from gridwright import GridwrightError, generate
from gridwright.puzzles.added import ADDED
from gridwright.puzzles.kinds import all_families
from timing import GRIDWRIGHT, row, run, seconds, skipped, tatham

GRADES = ("easy", "medium", "hard", "expert")
SEVERAL = ("thermo+antiknight", "arrow+kropki+diagonal", "whisper+renban+xv+cages")
# A kind and a size; Simon Tatham's program, with its parameters for the like; and a batch that
# takes it some seconds.
PEERS = [
    ("sudoku", "9x9", "solo", "3x3di", 300),
    ("kenken", "9x9", "keen", "9dh", 300),
    ("skyscrapers", "6x6", "towers", "6dh", 1000),
    ("akari", "14x14", "lightup", "14x14b20s2d1", 300),
    ("tents", "15x15", "tents", "15x15dt", 1000),
    ("kuromasu", "16x11", "range", "16x11", 500),
    ("slitherlink", "10x10", "loopy", "10x10t0dh", 300),
    ("masyu", "10x10", "pearl", "10x10dt", 100),
    ("hashi", "15x15", "bridges", "15x15i30e10m2d2", 1000),
    ("shikaku", "15x15", "rect", "15x15", 1000),
    ("fillomino", "13x9", "filling", "13x9", 300),
]


def cpu_seconds(*command):
    before = os.times()
    run(*command)
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


def against_tatham(rounds=5):
    """Whole commands on one core, start-up included: the median CPU time of a few seeds."""
    means = []
    for kind, size, game, parameters, count in PEERS:
        batch = [GRIDWRIGHT, "generate", kind, "--size", size, "--count", count, "--jobs", 1]
        times = [
            (
                cpu_seconds(*batch, "--seed", seed),
                cpu_seconds(tatham(game), "--generate", count, f"{parameters}#{seed}"),
            )
            for seed in range(rounds)
        ]
        ours, his = (median(some) / count for some in zip(*times, strict=True))
        job = f"Generate a medium `{kind}` {size}, of {count:,}"
        row(job, ours, f"`sgt-{game} {parameters}`", his, faster=0.5)
        means.append((ours, his))
    ours, his = map(geometric_mean, zip(*means, strict=True))
    row("The geometric mean of those", ours, "Tatham's", his, faster=1.5)


def default_sizes(seeds=5):
    """CPU time, in one process."""
    for family in (family for family in all_families() if family.sketch):
        times = {grade: [] for grade in family.grades}
        for grade, some in times.items():
            for seed in range(seeds):
                began = process_time()
                generate(family.name, difficulty=grade, seed=seed)
                some.append(process_time() - began)
        medians = ", ".join(f"{grade} {median(some):.2f}" for grade, some in times.items())
        job = f"Generate `{family.name}`, the slowest of {seeds} seeds a grade (medians: {medians})"
        row(job, max(map(max, times.values())), "the limit", 10, within=1)


def mixes(seeds=2):
    """Sudoku with each added rule, and some mixes of several. CPU time, in one process."""
    single = (name for name, home in ADDED.items() if home.startswith("variants"))
    kinds = [f"sudoku+{rules}" for rules in (*single, *SEVERAL) if rules != "givens"]
    for grade in GRADES:
        times = {}
        for kind, seed in product(kinds, range(seeds)):
            began = process_time()
            with suppress(GridwrightError):
                generate(kind, difficulty=grade, seed=seed, timeout=10)
                times[kind, seed] = process_time() - began
        made = f"{len(times)} of {seeds * len(kinds)} made in 10 s"
        missed = sorted({k for k, n in product(kinds, range(seeds)) if (k, n) not in times})
        job = f"Generate a mix, {grade}: the median ({made}; missed: {', '.join(missed) or 'none'})"
        row(job, median(times.values()), "the slowest", max(times.values()))


def against_singles(program):
    """Whole commands on one core, start-up included; the time is for one puzzle."""
    for size, counts in (("12x12", (300, 1000, 1000, 1000)), ("20x20", (10, 200, 500, 500))):
        theirs = {
            name: seconds(run, program, "--generate", count, size + flag) / count
            for name, flag, count in zip(("easy", "tricky"), ("de", "dk"), counts, strict=False)
        }
        batch = [GRIDWRIGHT, "generate", "hitori", "--size", size, "--jobs", 1, "--difficulty"]
        easy, medium = (
            seconds(run, *batch, grade, "--count", count) / count
            for grade, count in zip(GRADES, counts[2:], strict=False)
        )
        for name, took in theirs.items():
            row(f"Generate Hitori {size} easy", easy, f"`sgt-singles`, {name}", took, faster=1)
        job = f"Generate Hitori {size} medium"
        row(job, medium, "`sgt-singles`, tricky", theirs["tricky"], within=3)


def measure(_):
    if all(tatham(game) for _, _, game, *_ in PEERS):
        against_tatham()
    else:
        skipped("Generate beside Tatham's programs", "install sgt-puzzles")
    default_sizes()
    mixes()
    if program := tatham("singles"):
        against_singles(program)
    else:
        skipped("Generate beside `sgt-singles`", "install sgt-puzzles")
    for kind in ("heyawake", "lits", "stitches"):
        for size, seeds, limit in (("10x10", 9, 1), ("24x14", 3, 60)):
            times = {
                grade: median(
                    seconds(generate, kind, size=size, difficulty=grade, seed=seed)
                    for seed in range(seeds)
                )
                for grade in GRADES
            }
            grade = max(times, key=times.get)
            job = f"Generate `{kind}` {size}, the slowest grade ({grade})"
            row(job, times[grade], "the limit", limit, within=1)
