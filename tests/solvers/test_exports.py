"""Each format, read by another program's parser and solver."""

import re
import shlex
import shutil
import subprocess
import sys
from array import array
from importlib.util import find_spec
from pathlib import Path

import gridwright
import pytest
from families import brute_force, small_boards
from gridwright import Entry, Model
from gridwright.puzzles.board.lattice import lattice_of
from gridwright.puzzles.printing.style import Style
from gridwright.puzzles.writing import as_text
from gridwright.solvers.exchange.formats import EXPORTS, writer_of
from gridwright.solvers.model.constraints import Regions, Tag
from models import answers_of, random_model
from pysat.formula import CNF
from pysat.solvers import Solver
from specimens import SMALL_KINDS


def installed(*command):
    return list(command) if shutil.which(command[0]) else None


def ace():
    package = find_spec("pycsp3")
    jars = Path(package.origin).parent.glob("solvers/ace/ACE*.jar") if package else ()
    return next((installed("java", "-XX:TieredStopAtLevel=1", "-jar", str(j)) for j in jars), None)


def highspy():
    script = Path(__file__).parents[1] / "support/run_highs.py"
    return find_spec("highspy") and [sys.executable, str(script), "{in}", "{out}"]


COMMANDS = {
    "dimacs": installed("cadical") or installed("minisat"),
    "opb": installed("clasp"),
    "lp": installed("highs") or highspy(),
    "asp": find_spec("clingo") and [sys.executable, "-m", "clingo"],
    "smtlib": installed("z3") or installed(str(Path(sys.executable).with_name("z3"))),
    "xcsp3": ace(),
    "flatzinc": installed("fzn-gecode"),
    "minizinc": installed("minizinc", "--solver", "gecode"),
}
SLOW_TO_START = ("asp", "xcsp3", "minizinc", *([] if installed("highs") else ["lp"]))
# Between them these have every type of answer, and every kind of constraint.
VARIED = ["killer", "skyscrapers", "nonogram", "hitori", "akari", "stitches", "masyu", "hashi"]
VARIED += ["shikaku", "fillomino", "paint", "cycle", "tilt"]
# The flags that list each answer once, and what stands before or after each.
LISTING = {
    "asp": (["0", "--project"], "Answer: "),
    "flatzinc": (["-a"], "----------"),
    "minizinc": (["-a"], "----------"),
    "xcsp3": (["-s=all"], None),
}


def command_for(form):
    return COMMANDS[form] or pytest.skip(f"no solver of {form} is installed")


def backend_for(form, options=""):
    return f"program:format={form},command={shlex.join(command_for(form))}{options}"


def exported(puzzle, form, **style):
    return as_text(Entry(puzzle=puzzle), form, Style(**style))


def listed_by_solver(form, text):
    (flags, mark), file = LISTING[form], f"model.{EXPORTS[form].ending}"
    Path(file).write_text(text)
    words = [file, *flags] if form == "xcsp3" else [*flags, file]
    printed = subprocess.run([*command_for(form), *words], capture_output=True, text=True).stdout
    if mark:
        return printed.count(mark)
    return int(re.search(r"FOUND SOLUTIONS\S* +([0-9,]+)", printed)[1].replace(",", ""))


def telling_boards(kind):
    """One with a few answers if there is one, and one with none."""
    boards = small_boards(kind)
    several = min(boards, key=lambda board: abs(len(brute_force(board)) - 2.4))
    return several, next(board for board in boards if not brute_force(board))


@pytest.mark.parametrize("kind", SMALL_KINDS)
def test_every_kinds_dimacs_has_its_answers(kind):
    for puzzle in telling_boards(kind):
        with Solver(bootstrap_with=CNF(from_string=exported(puzzle, "dimacs"))) as solver:
            assert solver.solve() == bool(brute_force(puzzle)), puzzle
            # A path is written as a table of steps, with other variables.
            if brute_force(puzzle) and not (model := puzzle.family.model(puzzle)).routes:
                true = [v for v in solver.get_model() if 0 < v <= model.shown]
                assert puzzle.family.solution(puzzle, model, true) in brute_force(puzzle), puzzle


@pytest.mark.parametrize("kind", VARIED)
@pytest.mark.parametrize("form", EXPORTS)
def test_a_solver_finds_just_the_puzzles_answers(form, kind):
    """With ranks, the file alone holds all the rules."""
    backend = backend_for(form, ",model=ranks")
    several, unsolvable = telling_boards(kind)
    if form != "xcsp3" or kind == "hitori":  # Java takes a second to start.
        assert gridwright.solve(unsolvable, backend).status == "unsolvable"
    if form in SLOW_TO_START:
        assert gridwright.solve(several, backend).solution in brute_force(several)
    else:
        assert sorted(gridwright.solutions(several, backend)) == sorted(brute_force(several))


@pytest.mark.parametrize("kind", VARIED[::2])
@pytest.mark.parametrize("form", LISTING)
def test_a_solver_counts_the_answers_of_a_file(form, kind):
    puzzle = telling_boards(kind)[0]
    model = puzzle.family.model(puzzle)
    # In XCSP3 a circuit runs either way.
    ways = 2 if form == "xcsp3" and (model.routes or model.loops) else 1
    assert listed_by_solver(form, exported(puzzle, form)) == ways * len(brute_force(puzzle))


@pytest.mark.filterwarnings("ignore:this model has only helpers")
@pytest.mark.parametrize("form", EXPORTS)
def test_random_models_keep_their_answers(form):
    backend, tried = backend_for(form), 0
    for seed in range(50, 70 if form in SLOW_TO_START else 100):
        if len(answers := answers_of(model := random_model(seed))) <= 3:
            assert sorted(gridwright.solutions(model, backend)) == sorted(answers), seed
            tried += 1
    assert tried > 5


@pytest.mark.parametrize("form", LISTING)
def test_regions_that_meet_at_a_wall_differ_in_size(form):
    grid, model = lattice_of(3, 2, 4), Model(11)
    cells = array("i", [1, 2, -3, 4, 1, 2])
    model.areas.append(Regions(cells, grid.network, 1, 5, Tag("size"), grid.arcs, frozenset([4])))
    text = writer_of(form)(model).text()
    assert listed_by_solver(form, text) == len(answers_of(model)) > 100


@pytest.mark.parametrize(
    ("form", "kind", "word"),
    [
        ("xcsp3", "killer", "<allDifferent>"),
        ("xcsp3", "nonogram", "<regular>"),
        ("xcsp3", "masyu", "<circuit>"),
        ("flatzinc", "killer", "all_different_int"),
        ("flatzinc", "skyscrapers", "gecode_regular"),
        ("flatzinc", "cycle", "gecode_circuit"),
        ("smtlib", "killer", "distinct"),
        ("asp", "killer", "#sum"),
        ("minizinc", "masyu", "subcircuit"),
    ],
)
def test_a_format_has_its_highest_constraints_unless_lowered(form, kind, word):
    puzzle = telling_boards(kind)[0]
    assert word in exported(puzzle, form)
    assert word not in exported(puzzle, form, lower=True)


def test_a_sudoku_is_an_array_of_integers():
    text = exported(gridwright.parse("sudoku\n1...\n..2.\n.3..\n...4"), "minizinc")
    assert "array[1..16] of var 1..4: n;" in text and "constraint n[7] = 2;" in text
    assert "bool" not in text and text.count("all_different(") == 12


def test_many_puzzles_go_into_a_folder(cli):
    Path("two.txt").write_text("mosaic\n1.\nmosaic\n2.\n")
    Path("two-1.txt").write_text("mosaic\n0.\n")
    assert cli("convert", "two.txt", "two-1.txt", "--to", "opb", "--out", "all").returncode == 0
    bounds = {path.name: path.read_text().split()[-2] for path in Path("all").iterdir()}
    assert bounds == {"two-1.opb": "1", "two-2.opb": "2", "two-1_.opb": "0"}


def test_no_file_in_the_folder_is_replaced(cli):
    Path("two.txt").write_text("mosaic\n1.\nmosaic\n2.\n")
    Path("two-1.lp").write_text("mine")
    run = cli("convert", "two.txt", "--to", "lp", "--out", ".")
    assert run.returncode == 2 and "two-1.lp is there already" in run.stderr
    assert Path("two-1.lp").read_text() == "mine" and "Binary" in Path("two-2.lp").read_text()
    Path("two-1.lp").unlink()
    assert cli("convert", "two.txt", "--to", "lp", "--out", ".").returncode == 0
