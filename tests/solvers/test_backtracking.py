"""The backtracker, held against every way to fill a few cells; and its turns with the learner."""

import gc
import random
from itertools import combinations, product

import gridwright
import pytest
from gridwright import Model
from gridwright.solvers.backends import propagation
from gridwright.solvers.backtracking.house_sums import house_sums
from gridwright.solvers.backtracking.loading import backtracker_for
from gridwright.solvers.engine.solver import Solver
from gridwright.solvers.model.constraints import AllDifferent, Tag
from gridwright.solvers.model.machines import Machine
from gridwright.solvers.model.model import no_tick

CELLS, VALUES = 6, range(1, 5)
RISING = Machine(0, lambda last, value: value if value > last else None, lambda last: True)


def square(cells):
    model = Model(cells * len(VALUES), checked=False)
    own = (range(at, at + len(VALUES)) for at in range(1, model.shown + 1, len(VALUES)))
    return model, [model.integer(VALUES, "value", literals=literals) for literals in own]


def add_rule(model, integers, chance, sort):
    """Returns the same rule as a plain test of the values."""
    cells = chance.sample(range(CELLS), chance.randint(2, 4))
    some = [integers[cell] for cell in cells]
    if sort == "differ":
        model.all_different(some, sort)
        return lambda held: len({held[cell] for cell in cells}) == len(cells)
    if sort == "sets":
        sets = chance.choices(list(combinations(VALUES, len(cells))), k=3)
        model.differences.append(AllDifferent(some, Tag(sort), sets))
        return lambda held: tuple(sorted(held[cell] for cell in cells)) in sets
    if sort == "rising":
        model.automaton(some[:2], RISING, sort)
        return lambda held: held[cells[0]] < held[cells[1]]
    if sort == "table":
        rows = [row for row in product(VALUES, repeat=len(cells)) if chance.random() < 0.5]
        model.table(some, rows, sort)
        return lambda held: tuple(held[cell] for cell in cells) in rows
    if sort == "count":
        wanted, low = {cell: chance.choice(VALUES) for cell in cells}, chance.randint(0, 1)
        (spare,) = model.helpers(1)
        literals = [integers[cell].literals[value - 1] for cell, value in wanted.items()]
        model.count([*literals, spare], low + 1, low + 1, sort)
        return lambda held: sum(held[cell] == wanted[cell] for cell in cells) - low in (0, 1)
    weights = [1 if sort == "cage" else chance.choice([1, 1, -1, 2, 10]) for _ in cells]
    low = sum(weight * chance.choice(VALUES) for weight in weights)
    high = low + chance.choice([0, 0, 2])
    model.sum(some, low, high, sort, weights=weights, different=sort == "cage")
    return lambda held: (
        low <= sum(weight * held[cell] for weight, cell in zip(weights, cells, strict=True)) <= high
        and (sort != "cage" or len({held[cell] for cell in cells}) == len(cells))
    )


def listed(model):
    search, found = backtracker_for(model, no_tick), []
    while search.advance():
        found.append(tuple(VALUES[(v - 1) % 4] for v in search.true_variables(model.shown)))
    return sorted(found)


def test_it_finds_each_filling_that_obeys_the_rules_once():
    solvable = 0
    for seed in range(150):
        chance, (model, integers) = random.Random(seed), square(CELLS)
        sorts = chance.choices(["differ", "sets", "rising", "table", "count", "sum", "cage"], k=3)
        rules = [add_rule(model, integers, chance, sort) for sort in ["differ", *sorts]]
        every = product(VALUES, repeat=CELLS)
        expected = [held for held in every if all(rule(held) for rule in rules)]
        assert listed(model) == expected, seed
        solvable += bool(expected)
    assert 50 < solvable < 150


def test_the_sums_that_houses_imply_lose_no_answer():
    implied = 0
    for seed in range(40):
        chance, (model, integers) = random.Random(seed), square(16)
        for line in range(4):
            model.all_different(integers[4 * line : 4 * line + 4], "row")
            model.all_different(integers[line::4], "column")
        held = chance.choice(listed(model))
        for first in chance.sample(range(0, 16, 2), 4):
            total = held[first] + held[first + 1]
            model.sum(integers[first : first + 2], total, total, "cage", different=True)
        before, more = listed(model), house_sums(model)
        model.sums += more
        assert listed(model) == before and held in before
        implied += len(more)
    assert implied > 40


def test_sums_alone_are_enough_for_it():
    model, integers = square(3)
    model.sum(integers[:2], 3, 3, "across", different=True)
    model.sum(integers[1:], 5, 5, "down", different=True)
    assert listed(model) == [(1, 2, 3), (2, 1, 4)]


def test_a_model_that_is_no_square_of_digits_is_left_to_the_learner():
    model = Model(4)
    model.all_different([1, 2], "rule")
    assert backtracker_for(model, no_tick) is None


@pytest.mark.parametrize("kind", ["killer", "kenken", "sudoku+renban", "sudoku+whisper"])
def test_the_two_searches_in_short_turns_give_each_answer_once(kind, monkeypatch):
    for name in ("FIRST_DEAD_ENDS", "DEAD_ENDS_A_TURN", "CONFLICTS_A_TURN"):
        monkeypatch.setattr(propagation, name, 1)
    puzzle = gridwright.generate(kind, size="6x6", difficulty="easy", seed=1).puzzle
    clues = list(puzzle.clues.items())
    loose = puzzle.with_clues(dict(clues[len(clues) // 2 :]))
    expected = sorted(gridwright.solutions(loose, "sat"))
    assert sorted(gridwright.solutions(loose, "propagation")) == expected
    assert gridwright.count(loose, "propagation").count == len(expected) > 1


@pytest.mark.parametrize("kind", ["kuromasu", "kenken", "slitherlink"])
def test_no_search_waits_for_the_collector_to_be_freed(kind):
    if propagation.Propagation().form() != "compiled":
        pytest.skip("uncompiled, a propagator refers to its engine")

    def searches():
        return sum(
            type(each).__name__ == "Backtracker" or isinstance(each, Solver)
            for each in gc.get_objects()
        )

    gc.collect()
    gc.disable()
    try:
        before = searches()
        gridwright.generate(kind, size="6x6", seed=1)
        assert searches() == before
    finally:
        gc.enable()
