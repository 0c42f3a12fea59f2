from math import inf

import pytest
from gridwright.experiments.ratios import Bound, corrected, ratio
from gridwright.experiments.report import finding
from gridwright.experiments.report.sweeps import placed, sweeps_in
from gridwright.experiments.results import Group, Results, Tally, add_runs
from gridwright.experiments.standings import cautions, standings


def run(seconds):
    status = "ok" if seconds < inf else "timeout"
    figures = dict.fromkeys(("wall_seconds", "cpu_seconds"), min(seconds, 10))
    return figures | {"status": status, "confirmed": True, "peak_mb": 1, "build_seconds": 0}


def group(**seconds):
    made = Group("mosaic", "Mosaic", {name: Tally() for name in seconds})
    for name, times in seconds.items():
        made.instances = list(map(str, range(len(times))))
        for time in times:
            add_runs(made.tallies[name], [run(time)], ())
    return made


def over(own, base):
    return ratio(("own", "base"), (own, base), (10, 10))


def test_par2_and_the_virtual_best():
    b, a, best = standings(group(a=[1.0, inf, 1.0], b=[2.0, 4.0, 3.0]), timeout=10)
    assert a[:8] == ("a", 2, 1, 0, 12.0, 1.0, 22 / 3, 2)
    assert b[:8] == ("b", 3, 0, 0, 9.0, 3.0, 3.0, 1)
    assert (best.solved, best.total_seconds) == (3, 6.0)


def test_the_median_of_two_repetitions_lies_between_them():
    add_runs(tally := Tally(), [run(3.0), run(1.0)], ())
    assert list(tally.seconds) == [2.0]


def test_ratios_tell_a_difference_from_noise():
    slow, noisy = over([2.0, 8.0] * 4, [1.0] * 8), over([0.5, 2.1] * 4, [1.0] * 8)
    assert slow.mean == pytest.approx(4) and 2 < slow.low < 4 < slow.high < 8
    # Of the 256 ways to flip eight signs, two are as extreme as all alike.
    assert slow.p == 2 / 256
    assert not slow.within_noise and noisy.within_noise


def test_a_ratio_against_timeouts_is_a_bound():
    times = {"base": [1.0] * 8, "own": [2.0] * 7 + [inf]}
    found = over(times["own"], times["base"])
    assert (found.bound, found.inverted().bound) == (Bound.AT_LEAST, Bound.AT_MOST)
    sentence = finding(group(**times), "base", [found])
    assert "at least" in sentence and "typically" not in sentence


def test_holms_correction():
    ratios = [over([2.0], [1.0])._replace(p=p) for p in (0.04, 0.01, 0.03)]
    assert [each.p for each in corrected(ratios)] == pytest.approx([0.06, 0.03, 0.06])


def test_a_busy_machine_brings_a_warning():
    busy, quiet = (Results({}, [], 0, wall_seconds=10, cpu_seconds=cpu) for cpu in (5, 9.9))
    assert "only 50% of a core" in cautions(busy)[0] and not cautions(quiet)


def test_numbers_stand_where_they_belong_and_kinds_share_no_line():
    assert placed({"0.1", "1.0", "0.45", "0.5"}) == {"0.1": 0.1, "0.45": 0.45, "0.5": 0.5, "1.0": 1}
    assert list(placed({"hard", "easy", "expert"})) == ["easy", "hard", "expert"]
    points = [(kind, f'{{"size": "{n}x{n}"}}') for kind in ("paint", "knight") for n in (20, 30)]
    ((key, lines),) = sweeps_in(Group("path", "Paths", {}, points=points))
    assert (key, lines["knight"]) == ("size", {"20x20": [2], "30x30": [3]})
