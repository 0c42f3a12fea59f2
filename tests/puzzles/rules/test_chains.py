"""The search for a chain of numbers, beside SAT."""

from collections import Counter
from random import Random

import gridwright
import pytest
from families import as_lines, typed
from gridwright import Run
from gridwright.solvers.engine.thresholds import THRESHOLDS
from gridwright.solvers.problem import Stalled

MOST = 40
BOARDS = (3, 2, 0.2), (6, 1, 0.2), (4, 4, 0.3), (9, 7, 0.6), (13, 10, 0.75)


def snake(chance, width, height, share):
    """Some numbers of a chain that winds row by row, and ends in black. A few are wrong."""
    order = [r * width + (c, width - 1 - c)[r % 2] for r in range(height) for c in range(width)]
    tokens, length = ["#"] * len(order), len(order) - chance.randint(0, 3)
    for number, at in enumerate(order[:length], 1):
        tokens[at] = number if chance.random() < share else "-"
    if chance.random() < 0.4:
        one, other = chance.sample(order[:length], 2)
        tokens[one], tokens[other] = tokens[other], tokens[chance.choice([one, other])]
    return typed("hidato", f"{height} {width}/{as_lines(tokens, width)}")


def boards():
    chance = Random("chains")
    for width, height, share in BOARDS:
        yield from (snake(chance, width, height, share) for _ in range(8))
    for seed in range(3):
        signpost = gridwright.generate("signpost", size="4x4", seed=seed).puzzle
        yield from (signpost, signpost.with_layers(givens=(None,) * 16))


def own_search(board):
    return board.family.search(board, {}, Run())


def test_it_counts_as_sat_does():
    seen = Counter()
    for board in boards():
        expected = gridwright.count(board, "sat", limit=MOST).count
        assert own_search(board).count(MOST, bool) == expected, board
        seen[min(expected, 2)] += 1
    assert min(seen[n] for n in range(3)) >= 3, seen


def test_the_general_search_gives_the_answers_that_are_left_once_it_stalls(monkeypatch):
    board = typed("hidato", "3 4/1 - - -/- - - -/- - - 12")
    expected = sorted(gridwright.solutions(board, "sat"))
    monkeypatch.setattr(THRESHOLDS, "chain", 4)
    search = own_search(board)
    assert search.advance()
    with pytest.raises(Stalled):
        search.count(None, bool)
    assert sorted(gridwright.solutions(board, "propagation")) == expected
    assert gridwright.count(board, "propagation").count == len(expected)


def test_an_added_rule_or_an_option_of_the_engine_leaves_it_out():
    rows = "3 3/1 - -/- - -/- - -"
    assert own_search(typed("hidato+antiknight", rows)) is None
    steered, general = (
        gridwright.check(typed("hidato", rows), f"propagation:phase=true{more}")
        for more in ("", ",search=general")
    )
    assert (steered.solutions, steered.counters) == (general.solutions, general.counters)


def test_a_given_beyond_the_last_number_leaves_it_out():
    board = typed("hidato", "2 2/1 -/- 4")
    assert own_search(board) and own_search(board.with_layers(givens=(1, "#", None, 4))) is None


def test_the_seed_varies_the_search():
    board = typed("hidato", "3 4/1 - - -/- - - -/- - - -")
    assert len({gridwright.solve(board, "propagation", seed=n).solution for n in range(8)}) > 1
