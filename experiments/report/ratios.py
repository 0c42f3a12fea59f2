"""Speed ratios between backends, with bootstrap intervals."""

from typing import Any, NamedTuple

import numpy as np

from ..results import Family

RESAMPLES = 2000
# With fewer instances, resampling them says little about their spread.
FEWEST_INSTANCES = 5
# Past this many instances, smaller resamples are drawn and their spread is scaled to match.
MOST_RESAMPLED = 5000


class Ratio(NamedTuple):
    """How many times longer `backend` takes than the leader: a geometric mean over instances."""

    backend: str
    mean: float
    low: float
    high: float
    instances: int
    # Whether an unfinished run, counted at the time limit, went into it.
    censored: bool

    @property
    def within_noise(self) -> bool:
        return self.instances < FEWEST_INSTANCES or self.low <= 1 <= self.high


def times(family: Family, backend: str) -> Any:
    return np.maximum(np.array(family.seconds[backend]), 1e-7)


def ratio(family: Family, backend: str, leader: str, timeout: float) -> Ratio | None:
    """None if there is no instance that either finished."""
    own, best = times(family, backend), times(family, leader)
    usable = ~np.isnan(own) & ~np.isnan(best) & (np.isfinite(own) | np.isfinite(best))
    if not usable.any():
        return None
    own, best = own[usable], best[usable]
    logs = np.log(np.minimum(own, timeout) / np.minimum(best, timeout))
    chance, drawn = np.random.default_rng(0), min(len(logs), MOST_RESAMPLED)
    means = np.array([chance.choice(logs, drawn).mean() for _ in range(RESAMPLES)])
    spread = (np.percentile(means, [2.5, 97.5]) - logs.mean()) * np.sqrt(drawn / len(logs))
    low, high = np.exp(logs.mean() + spread)
    censored = bool(np.isinf(own).any() or np.isinf(best).any())
    return Ratio(backend, float(np.exp(logs.mean())), float(low), float(high), len(logs), censored)
