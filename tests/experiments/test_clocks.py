"""What is known of a run that was cut off."""

from math import inf, isnan

import gridwright
import pytest
from gridwright.experiments.outcomes import Clock
from gridwright.experiments.results.gathering import Group, Tally, add_runs
from gridwright.experiments.results.ratios import all_pairs
from gridwright.experiments.results.standings import standings
from studies import planted


def by_cpu(**runs):
    """Eight alike instances, on which each backend ends with this status and CPU time."""
    group = Group("", "", {name: Tally(Clock.CPU) for name in runs})
    rest = {"counters": None, "confirmed": True, "peak_mb": 1, "build_seconds": 0}
    for name, (status, cpu) in 8 * list(runs.items()):
        run = {"status": status, "wall_seconds": 10.0, "cpu_seconds": cpu} | rest
        add_runs(group.tallies[name], [run], ())
    return group


def test_a_run_that_was_cut_off_counts_for_the_cpu_that_it_used():
    group = by_cpu(sure=("ok", 1.0), starved=("timeout", 0.25))
    _, starved, best = standings(group, 10)
    assert (starved.total_seconds, starved.median_seconds, best.total_seconds) == (2, 0.25, 8)
    (found,) = all_pairs(group, ["sure", "starved"], 10)
    assert (found.bound, found.mean, found.is_shown) == ("at least", pytest.approx(0.25), False)
    (found,) = all_pairs(by_cpu(sure=("ok", 1.0), slow=("timeout", 3.0)), ["sure", "slow"], 10)
    assert (found.bound, found.mean, found.verdict) == ("at least", pytest.approx(3), "slower")


def test_a_run_that_was_cut_off_while_building_is_not_quick_at_solving():
    group = by_cpu(sure=("ok", 1.0), building=("timeout", 3.0))
    group.tallies["sure"].spent[Clock.SOLVE] = [0.5] * 8
    group.tallies["building"].spent[Clock.SOLVE] = [1e-6] * 8
    (found,) = all_pairs(group, ["sure", "building"], 10)
    assert isnan(found.beside[Clock.SOLVE]) and found.beside[Clock.WALL] == pytest.approx(1)


def test_a_stored_run_with_no_cpu_time_bounds_nothing():
    group = by_cpu(sure=("ok", 1.0), killed=("hang", None))
    assert group.tallies["killed"].seconds[0] == inf
    assert all_pairs(group, ["sure", "killed"], 10) == []


def test_a_killed_run_has_its_own_cpu_time():
    sleeper = planted("sleeper", "time.sleep(9 * (puzzle.width == 2))")
    (run,) = gridwright.compare(gridwright.Mosaic(["1."]), backends=sleeper, timeout=0.2).runs
    assert run["status"] == "hang" and run["cpu_seconds"] < 0.1


def test_a_run_that_is_cut_off_while_building_has_a_build_time():
    large = gridwright.Mosaic(["4" * 400] * 400)
    for run in gridwright.compare(large, backends=["sat", "frontier"], timeout=0.03).runs:
        assert run["status"] == "timeout" and run["build_seconds"] > 0.9 * run["wall_seconds"]
