"""The examples in the docs and the docstrings."""

import doctest
import json
import pkgutil
import re
import runpy
import shlex
from importlib import import_module
from pathlib import Path

import gridwright
import pytest
from gridwright.commands.arguments.parser import build_parser
from pypdf import PdfReader

ROOT = Path(__file__).parent.parent
PUBLIC = {name: getattr(gridwright, name) for name in ("Mosaic", "PathPuzzle")}
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def test_docstring_examples():
    names = [module.name for module in pkgutil.walk_packages(gridwright.__path__, "gridwright.")]
    results = [
        doctest.testmod(import_module(name), extraglobs=PUBLIC) for name in ["gridwright", *names]
    ]
    assert sum(result.attempted for result in results) > 15
    assert not any(result.failed for result in results)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_has_true_examples_real_commands_and_live_links(page):
    assert not doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed
    for line in "".join(blocks(page, "sh")).splitlines():
        if line.startswith("gridwright "):
            words = shlex.split(re.split("[|>]", line)[0], comments=True)
            assert build_parser(words[1:]).parse_args(words[1:]).command
    for target in re.findall(r"\]\(([\w./-]+)[)#]", page.read_text("utf-8")):
        assert (page.parent / target).exists()


def test_the_vocabulary_is_up_to_date():
    fresh = runpy.run_path(str(ROOT / "docs/vocabulary.py"))["text"]()
    assert (ROOT / "docs/vocabulary.md").read_text("utf-8") == fresh, "run docs/vocabulary.py"


def test_the_manuals_experiment(cli):
    Path("study.toml").write_text(blocks(ROOT / "docs/experiments.md", "toml")[0])
    assert "agreed on all 8 instances" in cli("compare", "study.toml", "--no-report").stdout


def test_the_manuals_idea_gets_its_figure(cli):
    page = ROOT / "docs/strategies.md"
    Path("nearby.py").write_text(blocks(page, "python")[0])
    runs = [cli(*shlex.split(command)[1:]) for command in blocks(page, "sh")]
    assert [run.returncode for run in runs] == [0] * 4, [run.stderr for run in runs]
    verdicts = ("^propagation:search=general .* more$", " no difference found$", "^nearby .* more$")
    for run, verdict in zip(runs[1:], verdicts, strict=True):
        assert re.search(verdict, run.stdout, re.MULTILINE), run.stdout
    heat = PdfReader("idea/report/heyawake-heat.pdf").pages[0].extract_text()
    spent, saved = (int(n.replace(",", "")) for n in re.findall(r"([\d,]+) conflicts\n", heat))
    assert spent > 5 * saved > 0
    assert cli("report", "idea", "--rank", "decisions").returncode == 0
    assert "| decisions |" in Path("idea/report/heyawake-decisions.md").read_text()


def test_a_strategy_that_loses_answers_is_caught(cli):
    clause = "[-v for v in search.trail[-2:]] or [1, -1]"
    guess = f"    def propagate(self, search):\n        yield {clause}\n"
    Path("loses.py").write_text(blocks(ROOT / "docs/strategies.md", "python")[0] + guess)
    for spec in ("loses.py", "loses.py:engine=cadical"):
        run = cli("test", spec)
        assert run.returncode == 1 and "misses this answer" in run.stdout


@pytest.fixture
def backtrack(tmp_path):
    (tmp_path / "backtrack.py").write_text(blocks(ROOT / "docs/backends.md", "python")[0])
    return str(tmp_path / "backtrack.py")


def test_the_manuals_backend_keeps_the_laws(cli, backtrack):
    run = cli(
        "test",
        backtrack,
        "--count",
        1,
        "--timeout",
        0.05,
        "--json",
        "--on",
        "mosaic",
        "hitori",
        "paint",
    )
    found = [json.loads(line) for line in run.stdout.splitlines()]
    assert run.returncode == 0 and "mosaic" in {each["kind"] for each in found if each["held"]}


@pytest.mark.parametrize("kind", ["fuzuli", "kropki", "geradeweg"])
def test_the_manuals_families_keep_the_laws_and_have_a_generator(cli, manual, kind):
    run = cli("test", manual(kind), "--count", 1)
    assert run.returncode == 0 and run.stdout.count("ok  ") >= 10, run.stdout
    made = cli("generate", kind, "--size", "5x5", "--seed", 1).stdout
    assert cli("check", "-", "--backend", "sat", stdin=made).stdout.startswith("unique")


@pytest.mark.parametrize(
    ("kind", "right", "slip", "law"),
    [
        (
            "kropki",
            "if FITS[dot](*pair)]",
            "if FITS[dot](*pair) and 3 not in pair]",
            "is the model's",
        ),
        (
            "kropki",
            "if FITS[dot](*pair)]",
            "if FITS[dot](*pair) and 6 not in pair]",
            "full size is the model's",
        ),
        ("geradeweg", "- - - 1 2", "- - - - -", "has one answer"),
        ("geradeweg", 'for ways in ("ns", "ew"):', 'for ways in ("ns",):', "passes the check"),
    ],
)
def test_a_model_that_is_too_strict_or_too_loose_is_caught(cli, manual, kind, right, slip, law):
    path = manual(kind)
    path.write_text(path.read_text().replace(right, slip))
    run = cli("test", path, "--count", 1, "--json")
    last = json.loads(run.stdout.splitlines()[-1])
    assert run.returncode == 1 and last["law"].endswith(law) and last["puzzle"].startswith(kind)


def test_the_manuals_backend_joins_compare_by_entry_point(cli, backtrack, tmp_path):
    (package := tmp_path / "backtrack-1.0.dist-info").mkdir()
    (package / "METADATA").write_text("Metadata-Version: 2.1\nName: backtrack\nVersion: 1.0\n")
    (package / "entry_points.txt").write_text(
        "[gridwright.backends]\nbacktrack = backtrack:Backtrack\n"
    )
    run = cli(
        "compare", "--generate", "mosaic", "--size", "5x4", "--no-report", PYTHONPATH=str(tmp_path)
    )
    assert re.search(r"^backtrack +5 +0 +0 ", run.stdout, re.MULTILINE)
    assert "All backends agreed on all 5 instances" in run.stdout


def test_the_manuals_family_gets_everything(cli, trios):
    made = json.loads(cli("generate", "trios", "--size", "4x4", "--seed", 0, "--json").stdout)
    Path("four.txt").write_text(made["puzzle"])
    assert (
        "All backends agreed"
        in cli("compare", "four.txt", "--no-report", "--backend", "sat", "auto").stdout
    )
    rated = json.loads(cli("rate", "four.txt", "--json").stdout)
    assert rated["difficulty"] == made["difficulty"] == "easy"
    steps = json.loads(cli("explain", "four.txt", "--json").stdout)["steps"]
    black = sorted(cell for step in steps for cell in step["black"])
    assert black == [[r, c] for r in range(4) for c in range(4) if made["solution"][r][c] == "#"]
    assert cli("check", "four.txt", "--certificate", "proof").returncode == 0
    assert cli("verify", "proof").returncode == 0
    cli("convert", "four.txt", "--out", "four.pdf")
    assert "Each room has three shaded cells" in PdfReader("four.pdf").pages[0].extract_text()
    moves = [
        f"{'black' if [r, c] in black else 'white'} {r + 1} {c + 1}"
        for r in range(4)
        for c in range(4)
    ]
    assert cli("play", "four.txt", stdin="\n".join(moves)).stdout.endswith("won. Score: 840.\n")
