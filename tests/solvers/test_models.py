"""Bare models: every backend counts one alike, and a senseless one is refused as it is built."""

from functools import cache

import gridwright
import pytest
from gridwright import InputError, Model
from models import answers_of, random_model

TRIANGLE = [("a", "b", 1), ("b", "c", 2), ("a", "c", 3)]
GENERAL = ["auto", "propagation", "sat", "sat:model=ranks", "sat:model=position", "cpsat", "clingo"]
LOWERED = ["propagation:lower=on", "cpsat:lower=on"]


@cache
def known_models():
    return [(model, answers_of(model)) for model in map(random_model, range(120))]


@pytest.mark.filterwarnings("ignore:this model has only helpers")
@pytest.mark.parametrize("backend", [*GENERAL, *LOWERED, "networkx", "frontier"])
def test_random_models_are_counted_as_brute_force_counts_them(backend):
    taken = 0
    for seed, (model, answers) in enumerate(known_models()):
        try:
            found = sorted(gridwright.solutions(model, backend))
        except InputError as error:
            assert backend in ("networkx", "frontier") and "take" in str(error)
            continue
        taken += 1
        assert found == sorted(answers), seed
        assert gridwright.count(model, backend).count == len(answers), seed
    assert taken > 12


@pytest.mark.parametrize("backend", [*GENERAL, "networkx", "frontier"])
def test_variables_beside_a_route_are_free(backend):
    model = Model(9)
    model.route("abc", TRIANGLE, "rule")
    assert gridwright.count(model, backend).count == 64
    assert gridwright.check(model, backend).status == "multiple"


@pytest.mark.parametrize("backend", [*GENERAL, "frontier"])
def test_a_bound_may_be_of_any_size(backend):
    model = Model(9)
    model.count([1, 2, 3], -(2**31), 2**31 - 1, "rule")
    assert gridwright.count(model, backend).count == 512


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (lambda model: model.route("abc", [("a", "b", -1)], "rule"), "negated edge"),
        (lambda model: model.route("abc", [*TRIANGLE, ("c", "a", 4)], "rule"), "two edges"),
        (lambda model: model.route("abc", [*TRIANGLE, ("c", "c", 4)], "rule"), "to itself"),
        (lambda model: model.route("abc", [("a", "b", 1), ("b", "c", 1)], "rule"), "twice"),
        (lambda model: model.route([], [], "rule"), "at least one vertex"),
        (lambda model: model.route("ab", TRIANGLE, "rule"), "not a vertex"),
        (lambda model: model.route("abc", TRIANGLE, "rule", "d"), "not a vertex"),
        (lambda model: model.route("abc", TRIANGLE, "rule", None, [0, 1, 0]), "side"),
        (lambda model: model.helpers(-2), "cannot add -2"),
        (lambda model: model.count([1], 0.5, 1, "rule"), "whole number"),
        (lambda model: model.each(0, [], 0, 0, "rule"), "groups of 0"),
    ],
)
def test_a_senseless_constraint_is_refused(build, words):
    with pytest.raises(InputError, match=words):
        build(Model(9))


def test_a_wrong_answer_to_a_model_is_named():
    model = Model(2)
    model.count([1, 2], 1, 1, "one")
    assert gridwright.fault(model, [2]) is None
    assert gridwright.fault(model, [1, 2]) == "it breaks the rule 'one'"


def test_a_model_of_helpers_alone_warns_that_it_has_one_solution_at_most():
    (model := Model(0)).integer([1, 2, 3], "x")
    with pytest.warns(UserWarning, match="only helpers"):
        assert gridwright.count(model).count == 1
