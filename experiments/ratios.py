"""Speed ratios between backends: their intervals, and a paired test of each."""

from collections.abc import Sequence
from itertools import combinations
from math import erfc, sqrt
from typing import Any, NamedTuple

import numpy as np

from ..solvers.words import Word
from .results import Group
from .standings import Table

RESAMPLES, FLIPS = 2000, 2**14
SIGNIFICANT = 0.05
# With fewer instances, resampling them says little about their spread.
FEWEST_INSTANCES = 5
# Past this many instances, the normal distribution stands in for resampling.
MOST_RESAMPLED = 500


class Bound(Word):
    """A run that timed out is counted at the limit, which can only shorten its time."""

    EXACT = ""
    AT_LEAST = "at least"
    AT_MOST = "at most"
    UNKNOWN = "roughly"


class Ratio(NamedTuple):
    """How many times longer `backend` takes than `base`: a geometric mean over instances."""

    backend: str
    base: str
    mean: float
    low: float
    high: float
    instances: int
    bound: Bound
    p: float

    @property
    def within_noise(self) -> bool:
        return self.instances < FEWEST_INSTANCES or self.p >= SIGNIFICANT

    def inverted(self) -> "Ratio":
        bound = {Bound.AT_LEAST: Bound.AT_MOST, Bound.AT_MOST: Bound.AT_LEAST}.get(
            self.bound, self.bound
        )
        means = 1 / self.mean, 1 / self.high, 1 / self.low
        return Ratio(self.base, self.backend, *means, self.instances, bound, self.p)


def ratio(
    names: tuple[str, str], seconds: tuple[Any, Any], limits: tuple[float, float]
) -> Ratio | None:
    """Over the instances that either finished and neither failed; None if there are none."""
    own, base = (np.maximum(np.array(each), 1e-7) for each in seconds)
    usable = ~np.isnan(own) & ~np.isnan(base) & (np.isfinite(own) | np.isfinite(base))
    if not usable.any():
        return None
    own, base = own[usable], base[usable]
    logs = np.log(np.minimum(own, limits[0]) / np.minimum(base, limits[1]))
    bound = list(Bound)[int(np.isinf(own).any()) + 2 * int(np.isinf(base).any())]
    mean, low, high = map(float, np.exp([logs.mean(), *interval(logs)]))
    return Ratio(*names, mean, low, high, len(logs), bound, paired_test(logs))


def interval(logs: Any) -> Any:
    if len(logs) > MOST_RESAMPLED:
        return logs.mean() + np.array([-1.96, 1.96]) * logs.std(ddof=1) / sqrt(len(logs))
    means = np.random.default_rng(0).choice(logs, (RESAMPLES, len(logs))).mean(axis=1)
    return np.percentile(means, [2.5, 97.5])


def paired_test(logs: Any) -> float:
    """A two-sided permutation test: how often flipping signs gives a sum as far from zero."""
    size, observed = len(logs), abs(logs.sum()) * (1 - 1e-12)
    if size > MOST_RESAMPLED:
        return erfc(observed / sqrt(2 * (logs**2).sum())) if observed else 1.0
    if 2**size <= FLIPS:
        flips = np.arange(2**size)[:, None] >> np.arange(size) & 1
        return float((abs((1 - 2 * flips) @ logs) >= observed).mean())
    flips = np.random.default_rng(0).integers(0, 2, (FLIPS, size), dtype=np.int8)
    return float(((abs((1 - 2 * flips) @ logs) >= observed).sum() + 1) / (FLIPS + 1))


def corrected(ratios: Sequence[Ratio]) -> list[Ratio]:
    """Holm's (1979) correction, so that the chance of any false finding stays at that of one."""
    adjusted, highest = {}, 0.0
    for rank, at in enumerate(sorted(range(len(ratios)), key=lambda at: ratios[at].p)):
        adjusted[at] = highest = max(highest, min(1.0, (len(ratios) - rank) * ratios[at].p))
    return [each._replace(p=adjusted[at]) for at, each in enumerate(ratios)]


def all_pairs(group: Group, ranked: Sequence[str], timeout: float) -> list[Ratio]:
    """Each backend over each that comes before it."""
    times = {name: tally.seconds for name, tally in group.tallies.items()}
    found = (
        ratio((b, a), (times[b], times[a]), (timeout, timeout)) for a, b in combinations(ranked, 2)
    )
    return corrected([each for each in found if each])


def against(base: str, pairs: Sequence[Ratio]) -> list[Ratio]:
    return [each if each.base == base else each.inverted() for each in pairs if base in each[:2]]


def times(factor: float) -> str:
    return f"{factor:,.0f}×" if factor >= 99.5 else f"{factor:.3g}×"


def bounded(ratio: Ratio) -> str:
    return f"{ratio.bound} {times(ratio.mean)}".strip()


def p_value(ratio: Ratio) -> str:
    return "<0.001" if ratio.p < 0.001 else f"{ratio.p:.3f}"


def verdict(ratio: Ratio) -> str:
    if ratio.instances < FEWEST_INSTANCES:
        return "too few to tell"
    if ratio.within_noise:
        return "within noise"
    # A bound on the wrong side of 1 could hide the opposite finding.
    hidden = (Bound.AT_MOST if ratio.mean > 1 else Bound.AT_LEAST, Bound.UNKNOWN)
    return ("slower" if ratio.mean > 1 else "faster") + " within the limit" * (
        ratio.bound in hidden
    )


def ratios_table(ratios: Sequence[Ratio], first: str = "backend", second: str = "over") -> Table:
    header = [first, second, "time ratio", "95% interval", "instances", "p", "verdict"]
    rows = [
        [
            *r[:2],
            bounded(r),
            f"{times(r.low)} to {times(r.high)}",
            str(r.instances),
            p_value(r),
            verdict(r),
        ]
        for r in ratios
    ]
    return Table(header, rows)
