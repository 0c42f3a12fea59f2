import json
import shutil
import subprocess
import sys
from pathlib import Path

import gridwright
import pytest
from families import brute_force, small_boards, typed
from gridwright import Run
from gridwright.puzzles.certificates import Unsound, clauses_in, verify, write_certificate
from specimens import SMALL_KINDS

STORED = Path(__file__).parents[1] / "stored" / "certificates-1"
# Two blocks that only lazy cuts show to have no route.
TWO_LOOPS = "p edge 6 7/e 1 2/e 2 3/e 3 1/e 4 5/e 5 6/e 6 4/e 3 4"


def clauses(name):
    return [each[1:] for each in clauses_in(Path("proof", name).read_text(), name)]


def conflicts(formula, true):
    """Unit propagation, the plain way."""
    size = -1
    while size < len(true):
        size = len(true)
        for clause in formula:
            left = {literal for literal in clause if -literal not in true}
            if not left:
                return True
            if len(left) == 1:
                true |= left
    return False


def refutes(formula, proof):
    """Each clause follows by unit propagation, as the strictest standard checker asks."""
    for deletes, clause in proof:
        if deletes:
            formula.remove(next(each for each in formula if set(each) == set(clause)))
        elif not conflicts(formula, {-literal for literal in clause}):
            return False
        else:
            formula.append(clause)
    return proof[-1] == (False, [])


def certified(puzzle):
    write_certificate(puzzle, gridwright.solve(puzzle).solution, "proof", Run())
    return Path("proof")


@pytest.fixture(autouse=True)
def folder(private_folders):
    Path("proof").mkdir()


@pytest.mark.parametrize("kind", [kind for kind in SMALL_KINDS if kind != "tilt"])
def test_unique_and_unsolvable_are_proved_for_every_family(kind):
    boards = [board for board in small_boards(kind) if len(brute_force(board)) < 2]
    for puzzle in [boards[0].family.specimen(), *boards[-3:]]:
        assert verify(certified(puzzle), Run())[0] == gridwright.check(puzzle).status
        assert refutes([clause for _, clause in clauses("formula.cnf")], clauses("proof.drat"))


@pytest.fixture
def proof():
    puzzle = gridwright.generate("hitori", size="9x9", difficulty="expert", seed=1).puzzle
    status, cuts, steps, afresh = verify(certified(puzzle), Run())
    assert status == "unique" and cuts > 0 and steps > 1 and not afresh
    return Path("proof")


def edit(path, change):
    path.write_text("\n".join(change(path.read_text().splitlines())) + "\n")


def test_a_changed_puzzle_fails(proof):
    edit(proof / "puzzle.txt", lambda lines: [*lines[:-1], "11 12 13 14 15 16 17 18 19"])
    assert gridwright.check(gridwright.read(proof / "puzzle.txt")).status == "multiple"
    with pytest.raises(Unsound, match="the puzzle has another answer"):
        verify(proof, Run())


def test_a_changed_rule_fails(proof):
    edit(proof / "formula.cnf", lambda lines: [*lines[:2], "1 0", *lines[3:]])
    with pytest.raises(Unsound, match="formula.cnf, line 3: this is not the clause"):
        verify(proof, Run())


def test_a_false_cut_fails(proof):
    edit(proof / "formula.cnf", lambda lines: [*lines, "1 0"])
    with pytest.raises(Unsound, match="cut does not follow"):
        verify(proof, Run())


@pytest.mark.parametrize("kept", [[], ["0"]])
def test_a_proof_that_is_cut_short_fails(proof, kept):
    edit(proof / "proof.drat", lambda lines: kept)
    with pytest.raises(Unsound, match="proof.drat"):
        verify(proof, Run())


def test_a_wrong_answer_fails(proof):
    claim = json.loads((proof / "claim.json").read_text())
    (proof / "claim.json").write_text(json.dumps(claim | {"solution": ["." * 9] * 9}))
    with pytest.raises(Unsound, match="answer in claim.json is wrong"):
        verify(proof, Run())


@pytest.mark.parametrize("version", ["1", None, 0, 1.5, True])
def test_a_damaged_version_is_damage(proof, version):
    claim = json.loads((proof / "claim.json").read_text())
    (proof / "claim.json").write_text(json.dumps(claim | {"version": version}))
    with pytest.raises(Unsound, match="claim.json is damaged"):
        verify(proof, Run())


def test_a_certificate_that_cannot_be_written_leaves_the_one_before(proof):
    before = {path.name: path.read_bytes() for path in proof.iterdir()}
    Path("big.txt").write_text(str(gridwright.generate("mosaic", size="20x20", seed=1).puzzle))
    limited = f"ulimit -f 8; '{sys.executable}' -m gridwright check big.txt --certificate proof"
    run = subprocess.run(["sh", "-c", limited], capture_output=True, text=True)
    assert run.returncode == 2 and "cannot write" in run.stderr
    assert {path.name: path.read_bytes() for path in proof.iterdir()} == before


def test_a_formula_never_holds_the_empty_clause():
    assert verify(certified(gridwright.Mosaic(["7."])), Run())[0] == "unsolvable"
    assert all(clause for _, clause in clauses("formula.cnf"))


def test_the_commands_and_that_verify_loads_no_solver(cli):
    run = cli("check", "-", "--certificate", "proof", stdin=str(typed("cycle", TWO_LOOPS)))
    assert run.returncode == 1
    script = "import sys, gridwright.cli as c; print(c.main(['verify', 'proof']), *sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    status, *modules = printed.splitlines()[-1].split()
    assert status == "0" and "unsolvable" in printed
    assert not {"pysat", "ortools", "gridwright.solvers.engine.solver"} & set(modules)
    Path("proof/formula.cnf").write_text("p cnf 1 1\n0\n")
    assert cli("verify", "proof").returncode == 1


def test_several_answers_get_no_certificate(cli):
    assert cli("check", "-", "--certificate", "none", stdin="1.").returncode == 1
    assert not Path("none/proof.drat").exists()


def test_version_1_certificates_still_hold(cli):
    run = cli("verify", STORED, "--json")
    assert run.returncode == 0 and len(run.stdout.splitlines()) == 8


@pytest.mark.skipif(not shutil.which("drat-trim"), reason="drat-trim is not installed")
def test_drat_trim_accepts_it(proof):
    command = ["drat-trim", proof / "formula.cnf", proof / "proof.drat"]
    assert "s VERIFIED" in subprocess.run(command, capture_output=True, text=True).stdout


FAMILY = """
from gridwright import Family
from gridwright.parts import Cells, Number, Rule, Shading

class All(Rule):
    name, sentence = "all", "Every cell is shaded."
    def constrain(self, puzzle, model, shaded):
        {}
    def faults(self, puzzle, shaded):
        return iter(())

class Full(Family):
    name, layers, answer, rules = "full", (Cells(Number()),), Shading(), (All,)
    encoding = 7
"""


def test_a_changed_encoding_is_proved_afresh_with_no_version_raised(cli):
    def verified(encoding):
        Path("full.py").write_text(FAMILY.format(encoding))
        run = cli("verify", "proof", "--kind", "full.py", "--json")
        return run.returncode, json.loads(run.stdout)["afresh"]

    Path("full.py").write_text(FAMILY.format(first := "model.count([1, 2], 2, 2, 'all')"))
    cli("check", "-", "--kind", "full.py", "--certificate", "proof", stdin="full\n1 2\n- -")
    assert verified(first) == (0, False)
    assert verified("model.clause([1, -2], 'all'); model.clause([2], 'all')") == (0, True)
    assert "proved afresh" in cli("verify", "proof", "--kind", "full.py").stdout
    assert verified("model.clause([2], 'all')") == (1, False)


@pytest.mark.parametrize("encoding", ["0123456789abcdef", 1, None])
@pytest.mark.parametrize(
    ("rows", "status", "solution", "fault"),
    [
        (["2."], "unique", ["##"], None),
        (["7."], "unsolvable", None, None),
        (["1."], "unique", ["#."], "has another answer"),
        (["2."], "unique", ["#."], "answer in claim.json is wrong"),
        (["2."], "unsolvable", None, "has an answer"),
    ],
)
def test_only_a_true_claim_of_another_encoding_holds(encoding, rows, status, solution, fault):
    claim = {"version": 2, "status": status, "encoding": encoding, "solution": solution}
    Path("proof/claim.json").write_text(json.dumps(claim))
    Path("proof/puzzle.txt").write_text(str(gridwright.Mosaic(rows)))
    Path("proof/formula.cnf").write_text("p cnf 9 2\n9 0\n-9 0\n")
    Path("proof/proof.drat").write_text("0\n")
    if fault:
        with pytest.raises(Unsound, match=fault):
            verify(Path("proof"), Run())
    else:
        verdict = verify(Path("proof"), Run())
        assert (verdict.status, verdict.afresh) == (status, True)


def test_a_proof_of_todays_clauses_is_checked_though_it_has_no_digest(proof):
    claim = json.loads((proof / "claim.json").read_text())
    (proof / "claim.json").write_text(json.dumps(claim | {"version": 2, "encoding": 1}))
    assert not verify(proof, Run()).afresh
    (proof / "proof.drat").write_text("")
    with pytest.raises(Unsound, match="proof.drat"):
        verify(proof, Run())
