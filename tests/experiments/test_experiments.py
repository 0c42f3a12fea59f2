import importlib
import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing, suppress
from pathlib import Path

import gridwright
import networkx
import pandas
import psutil
import pytest
from gridwright.experiments.experiment import load_experiment, load_suite, suite_names
from processes import GRIDWRIGHT, wait_for
from studies import cluster, command, planted


def backend_file(name, *body):
    """A backend that runs these lines on boards five wide, and otherwise answers truly."""
    return planted(name, "\n    ".join(["if puzzle.width == 5:", *body]))


@pytest.fixture
def cli():
    return command


def stored(query="SELECT rowid, * FROM runs"):
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect("file:out/results.sqlite?mode=ro", uri=True)) as db,
    ):
        return db.execute(query).fetchall()
    return []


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
    page = Path("out/report.html").read_text()
    assert re.search("<h1>.* genres.*</h1>", page) and "Profile by rule" in page
    made = {path.name for path in Path("out/report").iterdir()}
    assert made >= {"all-genres.pdf", "mosaic-by-cells.svg", "mosaic-profile.md", "path-profile.md"}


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
    words = [*slow_experiment(), "--jobs", "2"]
    with psutil.Popen([*GRIDWRIGHT, *words], stderr=subprocess.DEVNULL) as process:
        wait_for(lambda: len(stored()) >= 3)
        workers = process.children()
        process.send_signal(stop)
    wait_for(lambda: not any(w.is_running() and w.status() != "zombie" for w in workers))
    before = stored()
    assert 3 <= len(before) < 40
    assert cli(*words).returncode == 0
    assert stored()[: len(before)] == before
    assert [r["status"] for r in runs(cli)] == ["ok"] * 40


def test_a_dask_cluster_survives_losing_a_worker_and_serves_every_study(cli, tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    with cluster(elsewhere) as (address, start_worker):
        words = [*GRIDWRIGHT, *slow_experiment(), "--scheduler", address]
        comparison = subprocess.Popen(words, stderr=subprocess.PIPE, text=True)
        try:
            assert "no workers" in comparison.stderr.readline()
            kept, lost = start_worker(), start_worker()
            wait_for(lambda: len(stored()) >= 3 and lost.children())
            lost.kill()
            assert len(stored()) < 40
            comparison.communicate(timeout=120)
        finally:
            comparison.kill()
        assert comparison.returncode == 0
        assert [r["status"] for r in runs(cli)] == ["ok"] * 40
        assert not kept.children()
        nap = "time.sleep(0.03 if self.options['nap'] == 'long' else 0)"
        napper = planted("napper", nap, "choices = {'nap': ('long', 'none')}")
        rows, there = [gridwright.Mosaic(["0" * n]) for n in (2, 3)], {"scheduler": address}
        assert gridwright.tune(rows, backend=napper, budget=60, **there).best.endswith("none")
        pair = [napper, "propagation"]
        assert gridwright.separate(
            "mosaic", backends=pair, budget=60, start=rows[0], **there
        ).instances


def test_a_terminal_escape_stays_text_in_the_csv(cli):
    Path("odd.jsonl").write_text(json.dumps({"title": "a\x1b[2J", "rows": ["1."]}))
    cli("compare", "odd.jsonl", "--backend", "propagation", "--out", "out", "--no-report")
    assert r"a\x1b[2J" in cli("export", "out").stdout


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
        ('[[generate]]\nkind = "mosaic"\nseed = 2024-01-01', "line 3: seed"),
        ('files = ["a\\u0000b"]', "line 1: files"),
        ("repetitions = 9000000000000000000", "line 1: repetitions"),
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
    assert "too few instances to test; 6 would do" in page.split("<h1>")[1].split("</h1>")[0]
    assert r"a\_\$b\&" in Path("out/report/mosaic-standings.tex").read_text()
    assert set(pandas.read_csv("out/report/runs.csv")["name"]) == {"'=1+1.txt", awkward_report[1]}
    assert set(pandas.read_json("out/report/runs.jsonl", lines=True)["name"]) == set(awkward_report)


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
def test_the_instance_table_sorts_in_a_browser(awkward_report, tmp_path):
    press = "<script>document.querySelector('th button').click()</script>"
    Path("sorted.html").write_text(Path("out/report.html").read_text() + press * 2)
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync dump-dom" + " no-sandbox" * (os.geteuid() == 0)
    words = [
        "chromium",
        *(f"--{flag}" for flag in flags.split()),
        f"--user-data-dir={tmp_path}/profile",
    ]
    page = subprocess.run(
        [*words, (tmp_path / "sorted.html").as_uri()], capture_output=True, text=True, timeout=90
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


def test_a_backend_that_yields_nothing_never_scores(cli):
    Path("unsat.py").write_text(
        "import gridwright\n"
        "class Unsat(gridwright.Backend):\n"
        "    name, families = 'unsat', ('mosaic',)\n"
        "    def solutions(self, puzzle, run):\n"
        "        yield from ()\n"
    )
    Path("file.txt").write_text("01221")
    for instances in (["--generate", "mosaic", "--difficulty", "hard"], ["file.txt"]):
        run = cli("compare", *instances, "--backend", "unsat.py", "--out", "out", "--no-report")
        assert run.returncode == 1 and "Wrong answers came from unsat" in run.stdout
        assert {r["status"] for r in runs(cli)} == {"wrong"}
    raced = gridwright.compare("file.txt", backends=["unsat.py", "cpsat"]).tables["mosaic"]
    assert [(row["backend"], row["solved"], row["wrong"]) for row in raced] == [
        ("cpsat", 1, 0),
        ("unsat", 0, 1),
        ("virtual best", 1, 0),
    ]
    assert raced[2]["total_seconds"] == raced[0]["total_seconds"]


def test_a_backend_that_stops_at_one_answer_is_refuted_by_a_reference_solve():
    Path("two.txt").write_text("1....")
    first = backend_file("first", "yield next(gridwright.solutions(puzzle))", "return")
    assert [r["status"] for r in gridwright.compare("two.txt", backends=first).runs] == ["wrong"]


def test_a_claim_that_nothing_confirms_is_unconfirmed():
    class Boaster(gridwright.Backend):
        name, families = "boaster", ("path",)

        def count(self, problem, run):
            return 10**60

    board = gridwright.PathPuzzle(["S" + "." * 29, *["." * 30] * 29])
    comparison = gridwright.compare(board, backends=Boaster(), task="count", timeout=0.3)
    assert comparison.tables["path"][0]["unconfirmed"] == 1
    assert "Nothing could confirm 1 answer" in str(comparison)


def test_giving_up_is_not_running_out_of_memory(boards):
    quitter = backend_file("quitter", "raise gridwright.OutOfBudget('too hard')")
    assert {r["status"] for r in gridwright.compare("boards", backends=quitter).runs} == {
        "ok",
        "gave up",
    }


def test_objects_in_and_a_data_frame_out():
    made = [gridwright.generate("hitori", size="5x5", seed=seed) for seed in "ab"]
    comparison = gridwright.compare(
        made,
        networkx.petersen_graph(),
        backends=["propagation", "sat:engine=minicard,glucose4"],
        repetitions=2,
    )
    frame = pandas.DataFrame(comparison.runs)
    assert len(frame) == 3 * 3 * 2 and frame["confirmed"].all()
    assert set(frame["answer"]) == {"unique", "unsolvable"}
    assert set(frame["feature_cells"]) == {25, 10} and frame["feature_constraints"].min() > 0
    assert "<img" in comparison._repr_html_()
    for thing in (made[0], made[0].puzzle, gridwright.solve(made[0].puzzle)):
        assert thing._repr_svg_().lstrip().startswith("<svg")


def test_editing_a_backends_neighbour_makes_its_runs_stale(cli, boards):
    own = backend_file("own", "import neighbour")
    for version, total in ((1, 2), (1, 2), (2, 4)):
        Path("neighbour.py").write_text(f"VERSION = {version}")
        assert cli(*boards, "--backend", own).returncode == 0
        assert len(stored()) == total
    assert {r["status"] for r in runs(cli)} == {"ok"}


def test_a_backend_that_takes_nothing_is_reported(cli, boards):
    assert "Not raced: networkx" in cli(*boards, "--backend", "sat", "networkx").stdout


def test_a_baseline_exported_instances_and_a_diff(cli):
    study = ["--generate", "lits", "--size", "6x6", "--count", 6, "--no-report"]
    run = cli(
        "compare",
        *study,
        "--backend",
        "propagation",
        "cpsat",
        "--baseline",
        "propagation",
        "--out",
        "out",
    )
    assert re.search(r"^cpsat +propagation .* 6 ", run.stdout, re.MULTILINE)
    Path("again.jsonl").write_text(cli("export", "out", "--instances").stdout)
    cli("compare", "again.jsonl", "--backend", "cpsat", "--out", "after", "--no-report")
    difference = cli("diff", "out", "after")
    assert difference.returncode == 0
    assert "6 to 6" in difference.stdout and "0 confirmed answers changed" in difference.stdout


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_tables_and_figures_fit_a_column(cli):
    long = "sat:engine=cadical195,encoding=totalizer"
    study = ["--generate", "mosaic", "--size", "8x8", "--clues", "0.1,0.45,0.5,1.0", "--count", 2]
    cli("compare", *study, "--backend", "propagation", "sat", long, "--out", "out")
    parts = [rf"\input{{{path}}}" for path in Path("out/report").glob("*.tex")]
    parts += [rf"\includegraphics{{{path}}}" for path in Path("out/report").glob("*.pdf")]
    body = "".join(rf"\noindent{part}\par" for part in parts)
    opening = r"\documentclass[twocolumn]{article}\usepackage[margin=0.75in]{geometry}"
    Path("paper.tex").write_text(
        rf"{opening}\usepackage{{graphicx}}\begin{{document}}{body}\end{{document}}"
    )
    log = subprocess.check_output(["pdflatex", "-halt-on-error", "paper.tex"], text=True)
    assert len(parts) >= 7 and "Overfull \\hbox" not in log


def test_a_copy_of_the_store_has_every_run_after_a_kill(cli):
    with psutil.Popen([*GRIDWRIGHT, *slow_experiment()], stderr=subprocess.DEVNULL) as process:
        wait_for(lambda: len(stored()) >= 3)
        process.kill()
    Path("copy").mkdir()
    shutil.copy("out/results.sqlite", "copy")
    assert len(cli("export", "copy", "--to", "jsonl").stdout.splitlines()) >= 3


def test_a_paused_export_holds_up_no_comparison(cli):
    study = ["compare", "--generate", "mosaic", "--size", "4x4", "--count", 300, "--out", "out"]
    study += ["--backend", "propagation", "--no-report"]
    cli(*study)
    with subprocess.Popen([*GRIDWRIGHT, "export", "out"], stdout=subprocess.PIPE) as paused:
        paused.stdout.readline()
        assert cli(*study, "--fresh").returncode == 0
        assert len(paused.stdout.readlines()) == 300


@pytest.mark.parametrize("damage", ["runs SET counters = '{'", "setups SET families = '7'"])
def test_a_damaged_store_is_named(cli, boards, damage):
    cli(*boards, "--backend", "propagation")
    with closing(sqlite3.connect("out/results.sqlite")) as database, database:
        database.execute(f"UPDATE {damage}")
    run = cli("report", "out")
    assert run.returncode == 2 and "results.sqlite" in run.stderr and "damaged" in run.stderr


def test_a_backend_imported_from_beside_a_script_travels(monkeypatch, tmp_path):
    backend_file("beside", "pass")
    monkeypatch.syspath_prepend(tmp_path)
    backend = importlib.import_module("beside").Planted
    puzzle = gridwright.Mosaic(["01221"])
    comparison = gridwright.compare(puzzle, backends=["sat", backend], baseline=backend)
    assert [run["status"] for run in comparison.runs] == ["ok", "ok"]


def test_a_diff_names_a_backend_that_became_wrong(cli, boards):
    for folder, body in (("out", "pass"), ("after", "return")):
        cli(*boards, "--backend", "sat", backend_file("own", body), "--out", folder)
    run = cli("diff", "out", "after")
    assert run.returncode == 1 and "own is wrong on 1 of mosaic, and was on 0" in run.stdout


def test_an_option_that_does_not_apply_is_named():
    puzzles = [gridwright.generate(k, size="6x6", seed=1) for k in ("mosaic", "hitori", "lits")]
    text = str(gridwright.compare(puzzles, backends="propagation:overlap=off,cuts=on"))
    assert "overlap does not apply to Hitori and LITS, and changed nothing" in text
    assert "cuts do" not in text


def test_a_change_to_an_outside_family_leaves_the_others_runs(trios, boards):
    words = [*GRIDWRIGHT, *boards, "--generate", "trios", "--size", "4x4", "--count", "1"]
    for totals in (3, 4):
        subprocess.run([*words, "--backend", "propagation"], check=True, capture_output=True)
        assert len(stored()) == totals
        with open("trios.py", "a") as file:
            file.write("# Changed.\n")
