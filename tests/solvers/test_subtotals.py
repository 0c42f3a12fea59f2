"""Subtotals keep the answers of long counts, and let a search finish what counters cannot."""

from random import Random

import gridwright
import pytest
from gridwright import Model
from gridwright.solvers.backends import propagation
from gridwright.solvers.lowering import subtotals
from models import answers_of


@pytest.fixture
def short_is_long(monkeypatch):
    monkeypatch.setattr(subtotals, "LONG_COUNT", 1)


def overlapping_counts(seed):
    """In a built-in rule's, a literal may be there twice, or with its negation."""
    chance, model = Random(seed), Model(8, checked=False)
    for _ in range(chance.randint(1, 4)):
        literals = chance.choices([*range(-8, 0), *range(1, 9)], k=chance.randint(2, 9))
        low = chance.randint(0, len(literals) - 1)
        model.count(literals, low, chance.randint(low, len(literals)), "rule")
    return model


def test_they_alone_have_just_the_answers_of_the_counts(short_is_long):
    restated = 0
    for model in map(overlapping_counts, range(200)):
        summed, long = subtotals.with_subtotals(model), subtotals.long_counts(model)
        alone = Model(model.shown, checked=False)
        alone.helpers(summed.variables - model.shown)
        for number, count in enumerate(summed.counts()):
            if number not in long:
                alone.count(*count, "rule")
        assert set(gridwright.solutions(alone, "propagation:search=general")) == answers_of(model)
        restated += len(long)
    assert restated > 200


def test_a_search_that_turns_to_them_gives_each_answer_once(short_is_long, monkeypatch):
    summed = []
    monkeypatch.setattr(propagation, "CONFLICTS_A_TURN", 1)
    monkeypatch.setattr(propagation, "CLAUSES_A_CONFLICT", 10**6)
    monkeypatch.setattr(
        propagation, "with_subtotals", lambda m: summed.append(m) or subtotals.with_subtotals(m)
    )
    for seed in range(20):
        rows = [f"{3 + seed % 3} - - -", *["- - - -"] * 3, *["1 1 1 1"] * 4]
        board = gridwright.parse("\n".join(["heyawake", "4 4", *rows]))
        expected = sorted(gridwright.solutions(board, "sat"))
        assert gridwright.count(board, "propagation", seed=seed).count == len(expected) > 0
        assert sorted(gridwright.solutions(board, "propagation")) == expected
    assert len(summed) > 20


def test_they_refute_a_total_that_its_parts_cannot_reach():
    model = Model(60)
    for first in range(1, 61, 4):
        model.count(range(first, first + 4), 0, 2, "part")
    model.count(range(1, 61), 31, 60, "whole")
    result = gridwright.solve(model, "propagation", timeout=30)
    assert result.status == "unsolvable" and result.counters["conflicts"] < 5000
    assert gridwright.solve(model, "propagation:search=general", timeout=0.5).status == "unknown"
