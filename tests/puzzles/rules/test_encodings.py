"""Rival encodings differ as models, and agree on the answers."""

from itertools import product
from random import Random

import gridwright
import pytest
from families import brute_force, small_boards, typed
from gridwright import InputError, Model, Run
from gridwright.puzzles.kinds import find_family
from gridwright.solvers.lowering.numbers import sum_as_count, sum_as_table
from gridwright.solvers.registry import find_backend

RIVALS = {
    "sudoku": "differ=native differ=pairs rule.box=pairs",
    "killer": "sums=native sums=diagram sums=linear implied=off",
    "kakuro": "sums=native sums=diagram sums=linear",
    "nonogram": "runs=automaton runs=placements",
}


@pytest.mark.parametrize(("kind", "options"), RIVALS.items())
@pytest.mark.parametrize("backend", ["propagation", "sat", "cpsat"])
def test_each_is_another_model_with_the_same_answers(backend, kind, options):
    variants = [find_backend(f"{backend}:{option}") for option in options.split()]
    models = [each.model_of(find_family(kind).specimen(), Run()) for each in variants]
    sizes = {
        (model.variables, len(model), len(model.sums), len(model.literals)) for model in models
    }
    assert len(sizes) == len(models)
    for variant, board in product(variants, small_boards(kind)[:3]):
        assert set(gridwright.solutions(board, variant)) == brute_force(board)


def test_what_the_rooms_of_a_star_battle_imply_loses_no_answer():
    chance, counts = Random("rooms"), []
    for _ in range(30):
        rooms = [r // 3 * 3 + c // 3 for r, c in product(range(9), repeat=2)]
        for at in chance.sample(range(80), 12):
            rooms[at] = rooms[at + 1]
        rows = [" ".join(map(str, rooms[at : at + 9])) for at in range(0, 81, 9)]
        board = gridwright.parse("\n".join(["starbattle 2", "9 9", *rows]))
        plain = gridwright.count(board, "propagation:implied=off").count
        assert gridwright.count(board, "propagation").count == plain
        assert gridwright.count(board, "sat").count == plain
        counts.append(plain)
    assert sum(map(bool, counts)) > 15


def test_a_room_that_is_one_square_cannot_hold_two_stars():
    board = gridwright.parse("starbattle 2\n2 2\n1 1\n1 2")
    for backend in ("propagation", "sat", "cpsat", "frontier"):
        assert gridwright.check(board, backend).status == "unsolvable"


IN_FULL = [
    ("slitherlink", "1 4/- - - -"),
    ("kuromasu", "2 3/- - -/- - -"),
    ("paint", "S../.../..."),
]


@pytest.mark.parametrize(("kind", "text"), IN_FULL)
@pytest.mark.parametrize("model", ["ranks", "flow"])
@pytest.mark.parametrize("backend", ["propagation:search=general,", "sat:", "cpsat:"])
def test_connectivity_stated_in_full_counts_as_cuts_do(kind, text, model, backend):
    board = typed(kind, text)
    counted = gridwright.count(board, f"{backend}model={model}", timeout=30)
    assert counted.exact and counted.count == gridwright.count(board).count > 7


def test_placements_with_runs_of_untold_length():
    board = typed("nonogram", f"2 6/{'1/' * 6}? 1/? ?")
    assert gridwright.count(board, "sat:runs=placements").count == gridwright.count(board).count > 3


@pytest.mark.parametrize("restate", [sum_as_count, sum_as_table])
def test_weighted_sums(restate):
    chance = Random("sums")
    for _ in range(40):
        model, weights = Model(9), [chance.randint(-3, 3) or 1 for _ in range(3)]
        terms = [model.integer([0, 1, 3], "x", literals=range(n, n + 3)) for n in (1, 4, 7)]
        high = (low := chance.randint(-6, 6)) + chance.randint(0, 3)
        model.sum(terms, low, high, "sum", weights=weights)
        restate(model, model.sums.pop())
        totals = (sum(map(int.__mul__, weights, row)) for row in product([0, 1, 3], repeat=3))
        assert gridwright.count(model).count == sum(low <= total <= high for total in totals)


def test_an_unknown_rule_or_encoding_is_refused_with_those_that_there_are():
    for option in ("rule.rows=pairs", "rule.row=pears"):
        with pytest.raises(InputError, match=r"rule\.row=native\|counts\|pairs"):
            gridwright.check(find_family("sudoku").specimen(), f"cpsat:{option}")
