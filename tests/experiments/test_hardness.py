"""Shares of clues, changed clues, densities of graphs, and pinned instances."""

from pathlib import Path

import gridwright
import pytest
from gridwright.experiments.experiment import load_suite
from gridwright.experiments.instances import generated
from gridwright.puzzles.kinds import find_family
from gridwright.puzzles.setting.ungraded import sites_of
from specimens import SMALL_KINDS
from studies import command

CLUELESS = {"paint", "knight", "cycle", "tilt", "lits", "starbattle"}
# Every line has its runs, and every region its dot.
ALL_NEEDED = {"nonogram", "galaxies"}
CLUED = [kind for kind in SMALL_KINDS if kind not in CLUELESS]


def boards(kind, **table):
    made = list(generated({"kind": kind, "count": 2} | table, "solve"))
    assert all(gridwright.parse(each.text) == each.entry.puzzle for each in made)
    return [each.entry.puzzle for each in made]


@pytest.mark.parametrize("kind", sorted({*CLUED} - ALL_NEEDED))
def test_a_board_with_a_share_of_its_clues_has_an_answer(kind):
    def tokens(board):
        return sum(len(row.strip("-?#.\\")) > 0 for row in " ".join(str(board)).split())

    few, every = boards(kind, clues=0.2), boards(kind, clues=1)
    assert all(gridwright.solve(board).status == "solved" for board in few)
    if not find_family(kind).layout.has_rooms:
        assert sum(map(tokens, few)) < sum(map(tokens, every))


def test_the_share_is_exact():
    assert [len(board.clues) for board in boards("sudoku", size="25x25", clues="40%")] == [250, 250]


@pytest.mark.parametrize("kind", CLUED)
def test_every_other_board_is_left_with_no_answer(kind):
    made = boards(kind, size="6x6", clues=1 if kind in ALL_NEEDED else 0.7, changes="half")
    assert [gridwright.solve(board, "sat").status for board in made] == ["solved", "unsolvable"]


def test_a_change_keeps_the_number_of_clues_and_does_not_repeat_a_digit_in_a_row():
    for board in boards("sudoku", clues=0.3, changes=4):
        assert len(sites_of(board)) == 24
        assert len({(r, digit) for (r, _), digit in board.clues.items()}) == 24


def test_a_denser_graph_comes_to_have_a_cycle():
    sparse, dense = (boards("cycle", size=40, density=share) for share in (0.05, 0.4))
    features = find_family("cycle").features
    assert [(features(g)["cells"], features(g)["edges"]) for g in sparse] == [(40, 39)] * 2
    statuses = [gridwright.solve(graph).status for graph in (*sparse, *dense)]
    assert statuses == ["unsolvable", "unsolvable", "solved", "solved"]


def test_the_report_draws_the_share_that_is_solvable_on_the_curve():
    words = "--generate slitherlink --size 5x5 --clues 0.2,0.9 --changes 1 --count 3 --out out"
    assert command("compare", *words.split(), "--backend", "propagation").returncode == 0
    assert "% solvable" in Path("out/report/slitherlink-by-clues.svg").read_text("utf-8")


def test_an_instance_that_is_not_as_pinned_is_refused_and_the_rest_go_on():
    pin = next(generated({"kind": "sudoku", "clues": 0.5}, "solve", numbers=[7])).pin
    table = f'kind = "sudoku", clues = 0.5, pins = {{ 7 = "{pin}", 9 = "{pin}" }}'
    Path("set.toml").write_text(f"generate = [{{ {table} }}]")
    comparison = gridwright.compare("set.toml", backends="propagation")
    assert [run["name"] for run in comparison.runs] == ["sudoku clues=0.5 #7"]
    (complaint,) = comparison.bad_files
    assert complaint.startswith("sudoku clues=0.5 #9: its generator has changed")


def test_the_benchmark_set_is_whole_and_a_board_of_each_kind_is_as_pinned():
    tables = load_suite("search-1").generate
    assert sum(len(table["pins"]) for table in tables) == 327
    one_of_each = {table["kind"]: table for table in reversed(tables)}
    assert len(one_of_each) == 22
    for table in one_of_each.values():
        number, pin = next(iter(table["pins"].items()))
        assert next(generated(table, "solve", numbers=[int(number)])).pin == pin, table["kind"]


def test_instances_are_written_one_to_a_file_and_nothing_is_replaced():
    words = "instances --generate sudoku --clues 0.4,0.5 --count 2 --out set".split()
    assert command(*words).returncode == 0
    first = Path("set/sudoku-clues=0.4-1.txt")
    assert len(list(Path("set").iterdir())) == 4
    assert gridwright.read(first) == boards("sudoku", clues=0.4)[0]
    first.write_text("mine")
    again = command(*words)
    assert again.returncode == 2 and "is there already" in again.stderr
    assert first.read_text() == "mine" and "wrote 3 files" in again.stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("sudoku --clues 2", "from 0 to 1"),
        ("sudoku --clues 0.5 --difficulty easy", "does not go with difficulty"),
        ("sudoku --clues 0.5 --task generate", "ungraded"),
        ("sudoku --changes some", "from 0 to 200, or half"),
        ("galaxies --clues 0.5", "no clue that can be left out"),
        ("paint --clues 0.5", "no clues to keep a share of"),
        ("lits --clues 1 --changes 1", "no clues to change"),
        ("cycle --density 0", "gives 0 edges"),
        ("cycle --density 0.1 --style snark", "not both"),
    ],
)
def test_bad_requests(words, message):
    run = command("compare", "--generate", *words.split(), "--backend", "propagation")
    assert run.returncode == 2 and message in run.stderr
