import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import gridwright
import pandas
import psutil
import pytest
from gridwright.experiments.experiment import load_experiment, load_suite, suite_names
from gridwright.experiments.ratios import ratio
from gridwright.experiments.standings import standings

INF = float("inf")
GRIDWRIGHT = [sys.executable, "-m", "gridwright"]


def backend_file(name, *body):
    """A backend that runs these lines on boards five wide, and otherwise answers truly."""
    lines = [
        "import os, signal, time, gridwright",
        "class Odd(gridwright.Backend):",
        f"    name, families = {name!r}, ('mosaic',)",
        "    def solutions(self, puzzle, run):",
        "        if puzzle.width == 5:",
        *(f"            {line}" for line in body),
        "        yield from gridwright.solutions(puzzle)",
    ]
    Path(f"{name}.py").write_text("\n".join(lines))
    return f"{name}.py"


def stored(query="SELECT rowid, * FROM runs"):
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect("file:out/results.sqlite?mode=ro", uri=True)) as db,
    ):
        return db.execute(query).fetchall()
    return []


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def runs(cli):
    return [json.loads(line) for line in cli("export", "out", "--to", "jsonl").stdout.splitlines()]


@pytest.fixture
def boards():
    Path("boards").mkdir()
    Path("boards/five.txt").write_text("01221")
    Path("boards/two.txt").write_text("1.")
    return ["compare", "boards", "--out", "out", "--no-report"]


def test_the_main_job(cli, boards):
    Path("boards/paint.txt").write_text("S..\n...")
    Path("boards/bad.txt").write_text("12\n1\n12")
    run = cli(*boards[:-1])
    assert run.returncode == 2 and "bad.txt, line 2: ragged" in run.stderr
    for backend, tables in (("propagation", 2), ("sat", 2), ("cpsat", 2), ("networkx", 1)):
        assert len(re.findall(rf"^{backend} +[12] +0 +0 ", run.stdout, re.MULTILINE)) == tables
    assert run.stdout.endswith("All backends agreed on all 3 instances.\nReport: out/report.html\n")
    assert all(
        r["peak_mb"] > 5 and r["cpu_seconds"] > 0 and r["build_seconds"] > 0 for r in runs(cli)
    )


def test_from_python(boards):
    comparison = gridwright.compare("boards", backends=["propagation", "frontier"], task="count")
    assert comparison.agreed and "frontier" in str(comparison)
    assert [row["solved"] for row in comparison.tables["mosaic"]] == [2, 2, 2]


def test_hangs_crashes_and_greed_are_recorded_and_the_rest_go_on(cli, boards):
    files = [
        backend_file("sleeper", "time.sleep(99)"),
        backend_file("segfault", "os.kill(os.getpid(), signal.SIGSEGV)"),
        backend_file("raiser", "1 / 0"),
        backend_file(
            "greedy", "held = [bytearray(b'x') * 2**20 for _ in range(600)]", "time.sleep(99)"
        ),
        backend_file("chatty", "print('{')"),
    ]
    run = cli(*boards, "--backend", *files, "--timeout", 3, "--memory", 200, "--jobs", 2)
    assert run.returncode == 0
    ended = {(r["backend"], r["name"]): r["status"] for r in runs(cli)}
    statuses = [ended[name[:-3], "boards/five.txt"] for name in files]
    assert statuses == ["hang", "crash", "crash", "memory", "ok"]
    assert {ended[name[:-3], "boards/two.txt"] for name in files} == {"ok"}


@pytest.mark.parametrize("lie", ["return", "yield ['#####']"])
def test_a_disagreement_fails_the_run_and_is_saved(cli, boards, lie):
    run = cli(*boards, "--backend", "propagation", backend_file("liar", lie))
    assert run.returncode == 1 and "DISAGREED on 1 instance" in run.stdout
    (saved,) = Path("out/disagreements").iterdir()
    assert gridwright.read(saved).rows == ("01221",)


def test_only_what_is_new_or_changed_runs_again(cli, boards):
    own = backend_file("own", "pass")

    def new_runs(*options):
        before = stored()
        assert cli(*boards, "--backend", "propagation", *options).returncode == 0
        assert stored()[: len(before)] == before
        return len(stored()) - len(before)

    assert [new_runs(), new_runs(), new_runs(own), new_runs("--timeout", 9)] == [2, 0, 2, 2]
    assert new_runs("--repetitions", 3) == 4
    backend_file("own", "'changed'")
    assert new_runs(own) == 2
    Path("boards/two.txt").write_text("2.")
    assert new_runs(own) == 2
    assert sorted(r["answer"] for r in runs(cli)) == ["unique"] * 4


def slow_experiment():
    Path("many.txt").write_text("mosaic\n01221\n" * 40)
    slow = backend_file("slow", "time.sleep(0.1)")
    return ["compare", "many.txt", "--out", "out", "--no-report", "--backend", slow]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_the_same_command_resumes(cli, stop):
    command = [*slow_experiment(), "--jobs", "2"]
    with psutil.Popen([*GRIDWRIGHT, *command], stderr=subprocess.DEVNULL) as process:
        wait_for(lambda: len(stored()) >= 3)
        workers = process.children()
        process.send_signal(stop)
    wait_for(lambda: not any(w.is_running() and w.status() != "zombie" for w in workers))
    before = stored()
    assert 3 <= len(before) < 40
    assert cli(*command).returncode == 0
    assert stored()[: len(before)] == before
    assert [r["status"] for r in runs(cli)] == ["ok"] * 40


def test_a_dask_cluster_survives_losing_a_worker(cli, tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    quiet = {"cwd": elsewhere, "stderr": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    local = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
    dask, card = [sys.executable, "-m", "dask"], elsewhere / "scheduler.json"
    started = [
        subprocess.Popen(
            [*dask, "scheduler", *local, "--port", "0", "--scheduler-file", card], **quiet
        )
    ]
    try:
        wait_for(lambda: card.exists() and card.read_text().rstrip().endswith("}"))
        address = json.loads(card.read_text())["address"]
        worker = [*dask, "worker", address, *local, "--nthreads", "1", "--no-nanny"]
        started += [psutil.Popen(worker, **quiet) for _ in range(2)]
        started.append(subprocess.Popen([*GRIDWRIGHT, *slow_experiment(), "--scheduler", address]))
        wait_for(lambda: len(stored()) >= 3 and started[1].children())
        started[1].kill()
        assert len(stored()) < 40
        assert started[-1].wait(120) == 0
        assert [r["status"] for r in runs(cli)] == ["ok"] * 40
        assert not started[2].children()
    finally:
        for process in started:
            with suppress(psutil.Error):
                process.kill()
            process.wait()


def test_a_toml_sweep_of_the_generate_task(cli):
    Path("sweep.toml").write_text(
        'task = "generate"\nbackends = ["propagation", "sat"]\n[[generate]]\nkind = "mosaic"\n'
        'size = ["5x5", "6x6"]\ndifficulty = ["easy", "expert"]\ncount = 2\n'
    )
    assert "agreed on all 8" in cli("compare", "sweep.toml", "--out", "out").stdout
    assert Path("out/report/mosaic-by-size.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\ntimeot = 3", "line 2: timeot"),
        ("\n\ntimeout = -1", "line 3: timeout"),
        ("task = ", "at end"),
    ],
)
def test_a_bad_experiment_file_is_refused(text, message):
    Path("bad.toml").write_text(text)
    with pytest.raises(gridwright.InputError, match=f"bad.toml.*{message}"):
        load_experiment(Path("bad.toml"))


def test_every_suite_asks_a_question_of_real_backends():
    for name in suite_names():
        suite = load_suite(name)
        assert suite.question.endswith("?")
        assert all(gridwright.solvers.registry.find_backend(spec) for spec in suite.backends)


def family(**seconds):
    endings = {name: {"timeout": times.count(INF), "hang": 0} for name, times in seconds.items()}
    return Family("mosaic", list(seconds), seconds=seconds, endings=endings)


def test_par2_and_the_virtual_best():
    b, a, best = standings(family(a=[1.0, INF, 1.0], b=[2.0, 4.0, 3.0]), timeout=10)
    assert a == ("a", 2, 1, 0, 12.0, 1.0, 22 / 3, 2)
    assert b == ("b", 3, 0, 0, 9.0, 3.0, 3.0, 1)
    assert (best.solved, best.total_seconds) == (3, 6.0)


def test_ratios_tell_a_difference_from_noise():
    times = family(base=[1.0] * 8, slow=[2.0, 8.0] * 4, noisy=[0.5, 2.1] * 4)
    slow, noisy = (ratio(times, name, "base", 10) for name in ("slow", "noisy"))
    assert slow.mean == pytest.approx(4) and 2 < slow.low < 4 < slow.high < 8
    assert not slow.within_noise and noisy.within_noise


@pytest.fixture
def awkward_report(cli):
    names = ["=1+1.txt", "<img src=x onerror=alert(1)>$a_b$.txt"]
    for name in names:
        Path(name).write_text("01221")
    cli(
        "compare",
        *names,
        "--out",
        "out",
        "--no-report",
        "--backend",
        "sat",
        backend_file("a_$b&", "pass"),
    )
    for name in (*names, "a_$b&.py"):
        os.remove(name)
    assert cli("report", "out").returncode == 0
    return names


def test_the_report_comes_from_the_store_alone_and_names_stay_text(awkward_report):
    page = Path("out/report.html").read_text()
    assert "<img src=x" not in page and not re.search('(src|href)="(?!data:)', page)
    assert "within noise" in page.split("<h1>")[1].split("</h1>")[0]
    assert r"a\_\$b\&" in Path("out/report/mosaic-standings.tex").read_text()
    assert set(pandas.read_csv("out/report/runs.csv")["name"]) == {"'=1+1.txt", awkward_report[1]}
    assert set(pandas.read_json("out/report/runs.jsonl", lines=True)["name"]) == set(awkward_report)


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
def test_the_instance_table_sorts_in_a_browser(awkward_report, tmp_path):
    press = "<script>document.querySelector('th button').click()</script>"
    Path("sorted.html").write_text(Path("out/report.html").read_text() + press * 2)
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync dump-dom" + " no-sandbox" * (os.geteuid() == 0)
    command = [
        "chromium",
        *(f"--{flag}" for flag in flags.split()),
        f"--user-data-dir={tmp_path}/profile",
    ]
    page = subprocess.run(
        [*command, (tmp_path / "sorted.html").as_uri()], capture_output=True, text=True, timeout=90
    ).stdout
    assert 'aria-sort="descending"><button>' in page
    assert 0 < page.index("<td>=1+1.txt") < page.index("<td>&lt;img src=x")


def test_a_later_format_is_refused_and_left_alone(cli, boards):
    cli(*boards, "--backend", "propagation")
    with closing(sqlite3.connect("out/results.sqlite")) as database:
        database.execute("PRAGMA user_version = 2")
    before = Path("out/results.sqlite").read_bytes()
    assert "format version 2" in cli(*boards).stderr
    assert Path("out/results.sqlite").read_bytes() == before
