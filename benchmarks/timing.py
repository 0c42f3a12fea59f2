"""Timing, and the rows that a benchmark prints."""

import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

GRIDWRIGHT = str(Path(sys.executable).with_name("gridwright"))


def seconds(job, *args, **options):
    began = perf_counter()
    job(*args, **options)
    return perf_counter() - began


def in_turns(*jobs, rounds):
    """The median of the times that each job reports, with the jobs taking turns."""
    times = [[job() for job in jobs] for _ in range(rounds)]
    return [median(column) for column in zip(*times, strict=True)]


def side_by_side(*jobs, rounds=5):
    """The same, for jobs that do not time themselves."""
    return in_turns(*(partial(seconds, job) for job in jobs), rounds=rounds)


def run(*command, stdin=None):
    done = subprocess.run(list(map(str, command)), input=stdin, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{command} failed: {done.stderr}")
    return done.stdout


def shown(value, unit):
    if unit == "s" and value < 1:
        value, unit = 1000 * value, "ms"
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def row(job, ours, peer, theirs, *, faster=None, within=None, unit="s"):
    """`faster` is the least that theirs / ours may be; `within`, the most for ours / theirs."""
    if within:
        ratio, target, met = ours / theirs, f"at most {within}x", ours / theirs <= within
        words = f"{ratio:.3g}x as much"
    else:
        ratio, target, met = theirs / ours, f"{faster}x", theirs / ours >= (faster or 0)
        words = f"{ratio:,.0f}x faster" if ratio >= 100 else f"{ratio:.3g}x faster"
        if ratio < 1:
            words = f"**{1 / ratio:.3g}x slower**"
    verdict = f"{target}: {'met' if met else '**missed**'}" if faster or within else ""
    cells = [job, shown(ours, unit), f"{peer}: {shown(theirs, unit)}", words, verdict]
    print(f"| {' | '.join(cells)} |", flush=True)


def tatham(game):
    return shutil.which(f"sgt-{game}", path=os.environ["PATH"] + ":/usr/games")


def alone(job, figure):
    print(f"| {job} | {figure} | | | |", flush=True)


def skipped(job, reason):
    print(f"| {job} | not run: {reason} | | | |", flush=True)
