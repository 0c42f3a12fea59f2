"""The two promises: the API stays, and what users stored still opens and means the same."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import gridwright
import pytest
from gridwright.puzzles.basics.chance import Chance
from pinned import SLOW_REQUESTS

TESTS = Path(__file__).parent
STORED = TESTS / "stored"


@pytest.mark.parametrize("flags", [[], ["--uncompiled"]])
def test_seeds_give_the_puzzles_that_they_always_have(flags):
    printed = subprocess.check_output(
        [sys.executable, TESTS / "support/pinned.py", *flags], text=True
    )
    forms, *lines = printed.splitlines()
    pinned = (STORED / "seeds.txt").read_text().splitlines()
    assert lines == (pinned if forms.startswith("compiled") else pinned[: -len(SLOW_REQUESTS)])
    if flags:
        assert forms == "uncompiled uncompiled"
    elif shutil.which("cc"):
        assert forms == "compiled compiled"


def test_the_random_stream():
    chance = Chance("tea", "test")
    assert chance.octets(4).hex() == "f178e056"
    assert [chance.below(10), chance.below(10**12)] == [2, 542276814198]
    assert chance.shuffled(range(6)) == [1, 4, 0, 5, 2, 3]
    assert Chance("e\u0301", "test").octets(8) == Chance("é", "test").octets(8)


def test_the_public_names():
    released = """Backend BackendError Comparison Entry GridwrightError InputError Mosaic
        OutOfBudget PathPuzzle Rating Result Run backend_names check compare count explain fault
        generate parse rate read read_all sample solutions solve
        Edit Family Graph Model kind_names mend thin register_rule"""
    for name in released.split():
        assert name in gridwright.__all__ and getattr(gridwright, name).__doc__


@pytest.mark.parametrize("kind", ["kropki", "geradeweg"])
def test_a_family_that_states_its_layers_still_generates(cli, kind):
    family = STORED / f"families/{kind}.py"
    made = cli("generate", family, "--size", "5x5", "--seed", 1).stdout
    assert cli("check", "-", "--kind", family, stdin=made).stdout.startswith("unique")


def test_version_1_scores_and_saves_open(cli, tmp_path):
    shutil.copytree(STORED / "home-1", tmp_path / "home")
    best = json.loads(cli("scores", "--json").stdout)
    assert (best["game"], best["size"], best["score"], best["won"]) == ("paint", "3x1", 130, 1)
    resumed = cli("play", "mosaic", "--resume").stdout
    assert "Row 1: 2 black, 3 white, 3, 2." in resumed and resumed.endswith("Score: 980.\n")


def test_version_1_results_open(cli):
    with closing(sqlite3.connect("results.sqlite")) as database:
        database.executescript((STORED / "results-1.sql").read_text())
    runs = [json.loads(line) for line in cli("export", ".", "--to", "jsonl").stdout.splitlines()]
    assert [(run["backend"], run["answer"]) for run in runs] == [
        ("propagation", "unique"),
        ("sat", "unique"),
    ]
    assert cli("report", ".").returncode == 0
