import json
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import gridwright
import psutil
import pytest
from boards import CHECKER, open_board, random_mosaic
from gridwright.solvers.backends.program import Dimacs
from gridwright.solvers.backends.sat.engine import ENGINES
from gridwright.solvers.child import close_idle


def fields(run):
    return [json.loads(line) for line in run.stdout.splitlines()]


def test_solve_check_and_count_keep_the_contract(cli):
    boards = f"{CHECKER}\npaint\nS.\n..\n"
    solved = cli("solve", "-", "--json", stdin=boards)
    mosaic, paint = fields(solved)
    assert solved.returncode == 0
    assert (mosaic["status"], mosaic["solution"]) == ("solved", ["#.#.", ".#.#", "#.#.", ".#.#"])
    assert paint["solution"][0] == [0, 0] and paint["seconds"] > 0 and "auto" in paint["backend"]
    checked = cli("check", "-", "--json", stdin=boards)
    assert checked.returncode == 1
    assert [(f["status"], len(f["solutions"])) for f in fields(checked)] == [
        ("unique", 1),
        ("multiple", 2),
    ]
    counted = cli("count", "-", "--json", "--limit", 1, stdin=boards)
    assert counted.returncode == 0
    assert [(f["count"], f["exact"]) for f in fields(counted)] == [(1, True), (1, False)]


def test_check_marks_where_two_answers_differ(cli):
    assert "XX." in cli("check", "-", stdin="11.\n").stdout
    assert "1*" in cli("check", "-", stdin="S.\n..\n").stdout


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        ("7..\n...\n", "the 7 at row 1, column 1 cannot be met: its block has only 4 cells"),
        ("0....1\n.6...1\n", "met: the 0 at row 1, column 1; the 6 at row 2, column 2\n"),
        (".S.\n", "parity"),
        ("S.#..\n", "row 1, column 4 is cut off"),
        (".S..\n", "both dead ends"),
    ],
)
def test_no_solution_is_explained(cli, board, reason):
    run = cli("solve", "-", stdin=board)
    assert run.returncode == 1
    assert reason in run.stdout


def test_a_bad_file_is_reported_and_the_rest_go_on(cli):
    Path("bad\x1b.txt").write_text("12\n1\n12\n")
    run = cli("solve", "bad\x1b.txt", "missing.txt", "-", "--json", stdin="1")
    assert (run.returncode, len(fields(run))) == (2, 1)
    assert (
        "bad\\x1b.txt, line 2: ragged" in run.stderr and "missing.txt: No such file" in run.stderr
    )


@pytest.mark.parametrize(
    "args",
    [
        "solve - --backend nothing",
        "solve - --backend networkx",
        "solve - --backend sat:engine=kissat",
        "solve - --timeout nan",
        "count - --limit 0",
        "convert - --to docx",
        "generate paint --out missing/folder.pdf",
        "compare --suite nothing",
        "report .",
        "play mosaic --daily someday",
    ],
)
def test_bad_usage_exits_2_with_no_traceback(cli, args):
    run = cli(*args.split(), stdin="1")
    assert run.returncode == 2
    assert run.stderr and "Traceback" not in run.stderr


@pytest.mark.parametrize("kind", ["mosaic", "paint", "knight"])
def test_generated_json_reads_back_and_rates_the_same(cli, kind):
    made = cli("generate", kind, "--count", 3, "--json")
    rated = fields(cli("rate", "-", "--json", stdin=made.stdout))
    assert [f["difficulty"] for f in rated] == [f["difficulty"] for f in fields(made)]
    assert all(f["steps"] for f in fields(cli("explain", "-", "--json", stdin=made.stdout)))


def test_heavy_libraries_load_only_when_used():
    script = "import sys, gridwright.cli; gridwright.cli.main(['solve', '-']); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", script], input="1", capture_output=True, text=True)
    assert "gridwright.solvers.backends.propagation" in run.stdout.split()
    assert not {"ortools", "pysat", "networkx", "matplotlib", "numpy", "PIL"} & set(
        run.stdout.split()
    )


# Jobs that no backend finishes in seconds. A large SAT formula runs in a child process.
HARD = {
    "mosaic": ("solve", random_mosaic(400, 400, 0.48, 1)),
    "small mosaic": ("count", random_mosaic(45, 45, 0.3, 1)),
    "path": ("count", open_board(18, 18)),
}
STOPPED = [
    *((f"sat:engine={engine}", "small mosaic") for engine in ENGINES),
    *((f"dimacs:solver={options['solver']}", "small mosaic") for options in Dimacs.variants()[:1]),
    *((name, "mosaic") for name in ("propagation", "sat:engine=cadical195", "cpsat")),
    *((name, "path") for name in ("propagation", "sat", "cpsat", "frontier", "networkx", "auto")),
]


@pytest.mark.parametrize(("backend", "family"), STOPPED)
def test_a_timeout_stops_every_backend_from_a_worker_thread(backend, family):
    task, puzzle = HARD[family]
    results, threads, children = [], set(threading.enumerate()), set(psutil.Process().children())
    job = getattr(gridwright, task)
    thread = threading.Thread(
        target=lambda: results.append(job(puzzle, backend, timeout=0.6)), daemon=True
    )
    thread.start()
    thread.join(30)
    assert (results[0].status, results[0].exact) == ("unknown", False)
    close_idle()  # A child that was between two answers is kept for the next job.
    # The test runner's own thread can show up at any time, as a dummy.
    assert not [new for new in set(threading.enumerate()) - threads if "Dummy" not in new.name]
    assert set(psutil.Process().children()) <= children


def cpu_seconds(process):
    with suppress(psutil.NoSuchProcess):
        return sum(sum(each.cpu_times()[:4]) for each in [process, *process.children()])
    return 0


@pytest.mark.parametrize(("backend", "family"), STOPPED[::2])
def test_ctrl_c_stops_every_backend(backend, family):
    task, puzzle = HARD[family]
    Path("hard.txt").write_text(str(puzzle))
    command = [sys.executable, "-m", "gridwright", task, "hard.txt", "--backend", backend]
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            while cpu_seconds(process) < 1.5:
                assert process.poll() is None
                time.sleep(0.05)
            children = process.children(recursive=True)
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=30)[1] == "gridwright: interrupted\n"
        finally:
            if process.poll() is None:
                process.kill()
    assert process.returncode == 130
    assert not any(child.is_running() for child in children)


def test_out_of_time_exits_3(cli):
    run = cli("check", "-", "--json", "--timeout", 0.1, stdin=str(HARD["mosaic"][1]))
    assert (run.returncode, fields(run)[0]["status"]) == (3, "unknown")


def test_a_large_formula_is_solved_in_a_child_process():
    puzzle = gridwright.generate("mosaic", size="60x60", difficulty="easy", seed=1)
    result = gridwright.check(puzzle.puzzle, "sat:engine=cadical195")
    assert (result.status, result.solution) == ("unique", puzzle.solution)
    assert result.counters["propagations"] > 0
