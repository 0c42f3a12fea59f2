"""How each backend did on a family: counts, PAR-2, the virtual best, and the table of them."""

from math import inf, isnan
from statistics import fmean, median
from typing import NamedTuple

from ..puzzles.plain_text import plural
from .results import OUT_OF_TIME, Family, Results

VIRTUAL_BEST = "virtual best"


class Standing(NamedTuple):
    backend: str
    solved: int
    timed_out: int
    failed: int
    # An unfinished instance counts as the time limit in these two, and as twice it in `par2`.
    total_seconds: float
    median_seconds: float
    par2: float
    fastest: int


class Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]


def best_times(family: Family) -> list[float]:
    rows = zip(*family.seconds.values(), strict=True)
    return [min(time for time in row if not isnan(time)) for row in rows]


def standings(family: Family, timeout: float) -> list[Standing]:
    """The backends, best PAR-2 first, and last the virtual best: the quickest on each instance."""
    best = best_times(family)

    def standing(backend: str, times: list[float], timed_out: int) -> Standing:
        known = [time for time in times if not isnan(time)]
        solved = sum(time < inf for time in known)
        charged = [min(time, timeout) for time in known]
        return Standing(
            backend,
            solved,
            timed_out,
            len(known) - solved - timed_out,
            sum(charged),
            median(charged) if known else 0.0,
            fmean([time if time < inf else 2 * timeout for time in known] or [inf]),
            sum(time == least < inf for time, least in zip(times, best, strict=True)),
        )

    real = [
        standing(name, family.seconds[name], sum(family.endings[name][how] for how in OUT_OF_TIME))
        for name in family.backends
    ]
    return [*sorted(real, key=lambda s: s.par2), standing(VIRTUAL_BEST, best, best.count(inf))]


def duration(seconds: float) -> str:
    if seconds == inf:
        return "-"
    if seconds >= 100:
        return f"{seconds:.0f} s"
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"


def summary_table(family: Family, timeout: float) -> Table:
    header = [
        "backend",
        "solved",
        "timed out",
        "failed",
        "total",
        "median",
        "PAR-2",
        "times fastest",
    ]
    rows = [
        [s.backend, *map(str, s[1:4]), *map(duration, s[4:7]), str(s.fastest)]
        for s in standings(family, timeout)
    ]
    return Table(header, rows)


def agreement(results: Results) -> str:
    if results.disagreements:
        return f"The backends DISAGREED on {plural(len(results.disagreements), 'instance')}."
    if not results.cross_checked:
        return "No instance was finished by two backends, so there was nothing to agree on."
    total = sum(len(family.instances) for family in results.families)
    if results.cross_checked == total:
        return f"All backends agreed on all {plural(total, 'instance')}."
    return (
        f"All backends agreed on the {results.cross_checked} of {total} that two or more finished."
    )
