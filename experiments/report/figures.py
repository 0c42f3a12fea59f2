"""The report's figures. Series differ in marker and dash as well as in colour."""

import json
from collections.abc import Iterator
from itertools import combinations
from math import ceil, prod
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure

from ...puzzles.request import MOSAIC_GRADES, PATH_GRADES
from ..experiment import SWEPT
from ..results import Family
from ..standings import VIRTUAL_BEST, best_times
from .ratios import times

# Okabe and Ito's palette, which stays distinct under the common colour blindnesses.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
MARKERS = "osD^vPX<>*h"
DASHES = ("-", "--", "-.")
MOST_POINTS, MOST_PAIRS, MOST_FOR_ALL_PAIRS = 600, 9, 4
GRADE_ORDER = (*MOSAIC_GRADES, *PATH_GRADES)


class Plot(NamedTuple):
    name: str
    caption: str
    figure: Figure


def literal(name: str) -> str:
    """Matplotlib reads $ as the start of a formula, and hides a label that begins with _."""
    return " " + name.replace("$", r"\$")


def style(family: Family, backend: str) -> dict[str, Any]:
    n = family.backends.index(backend)
    return {
        "color": COLOURS[n % len(COLOURS)],
        "marker": MARKERS[n % len(MARKERS)],
        "linestyle": DASHES[n // len(COLOURS) % len(DASHES)],
        "markersize": 4.5,
        "label": literal(backend),
    }


def timed_axes(timeout: float, across: str, up: str) -> tuple[Figure, Any]:
    figure = Figure(figsize=(9, 4.2), layout="constrained")
    axes = figure.subplots()
    axes.set(yscale="log", xlabel=across, ylabel=up)
    axes.axhline(timeout, color="0.5", linestyle=":", label=" time limit")
    axes.grid(color="0.92")
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def cactus(family: Family, timeout: float) -> Plot:
    figure, axes = timed_axes(timeout, "instances finished", "seconds allowed for each")
    series = [(times(family, name), style(family, name)) for name in family.backends]
    best = {"color": "0.6", "linewidth": 5, "alpha": 0.5, "zorder": 1, "label": f" {VIRTUAL_BEST}"}
    for seconds, look in [*series, (np.array(best_times(family)), best)]:
        finished = np.sort(seconds[np.isfinite(seconds)])
        shown = np.unique(
            np.linspace(0, len(finished) - 1, min(len(finished), MOST_POINTS)).astype(int)
        )
        axes.plot(shown + 1, finished[shown], markevery=max(1, len(shown) // 15), **look)
    axes.xaxis.get_major_locator().set_params(integer=True)
    figure.legend(loc="outside right upper", frameon=False, fontsize=8)
    caption = "Cactus plot: how many instances each backend finishes within a given time."
    return Plot("cactus", caption, figure)


def scatter(family: Family, ranked: list[str], timeout: float) -> Plot:
    pairs = list(combinations(ranked, 2))
    pairs = (
        pairs if len(ranked) <= MOST_FOR_ALL_PAIRS else pairs[: min(len(ranked) - 1, MOST_PAIRS)]
    )
    columns = min(3, len(pairs))
    rows = ceil(len(pairs) / columns)
    figure = Figure(figsize=(3 * columns, 3 * rows), layout="constrained")
    low, edge = min(timeout, max(min(best_times(family)), 1e-7)) / 2, timeout * 3
    for number, pair in enumerate(pairs, 1):
        axes = figure.add_subplot(rows, columns, number)
        x, y = (times(family, backend) for backend in pair)
        late = np.isinf(x) | np.isinf(y)
        for chosen, marker, colour in ((~late, "o", COLOURS[0]), (late, "x", COLOURS[1])):
            points = np.minimum(x[chosen], edge), np.minimum(y[chosen], edge)
            look = {"color": colour, "markersize": 4, "alpha": 0.6}
            look |= {"clip_on": False, "in_layout": False}
            axes.plot(*points, marker, rasterized=len(x) > MOST_POINTS, **look)  # type: ignore[arg-type]
        axes.plot([low, edge], [low, edge], color="0.6", linewidth=0.8)
        axes.plot([low, timeout, timeout], [timeout, timeout, low], ":", color="0.5")
        axes.set(xscale="log", yscale="log", xlim=(low, edge), ylim=(low, edge))
        axes.set_xlabel(f"{literal(pair[0])}, s", fontsize=7)
        axes.set_ylabel(f"{literal(pair[1])}, s", fontsize=7)
        axes.minorticks_off()
        axes.tick_params(labelsize=7)
    caption = (
        "Pairwise times, a point for each instance. Above the diagonal, the backend along the "
        "bottom is faster. Crosses at the edge are runs that did not finish."
    )
    return Plot("scatter", caption, figure)


def magnitude(value: str) -> tuple[float, str]:
    try:
        return prod(map(float, value.lower().rstrip("%").split("x"))), value
    except ValueError:
        return GRADE_ORDER.index(value) if value in GRADE_ORDER else 0, value


def sweeps(family: Family, timeout: float) -> Iterator[Plot]:
    points = [json.loads(text) for text in family.parameters]
    for key in SWEPT:
        column = np.array([point.get(key, "") for point in points])
        values = sorted(set(column.tolist()) - {""}, key=magnitude)
        if len(values) < 2:
            continue
        figure, axes = timed_axes(timeout, key, "median seconds")
        for backend in family.backends:
            seconds = np.minimum(times(family, backend), timeout)
            groups = [seconds[(column == value) & ~np.isnan(seconds)] for value in values]
            medians = [np.median(group) if len(group) else np.nan for group in groups]
            axes.plot(medians, **style(family, backend))
        axes.set_xticks(range(len(values)), values, rotation=45 * (len(values) > 10))
        figure.legend(loc="outside right upper", frameon=False, fontsize=8)
        caption = (
            f"Time against {key}: the median over all instances with that value. "
            "An unfinished run counts as the limit."
        )
        yield Plot(f"by-{key}", caption, figure)


def plots(family: Family, ranked: list[str], timeout: float) -> Iterator[Plot]:
    yield cactus(family, timeout)
    yield from sweeps(family, timeout)
    if len(ranked) > 1:
        yield scatter(family, ranked, timeout)
