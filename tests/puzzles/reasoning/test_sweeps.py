"""A sweep is its tactic again, compiled, so each is held against the other."""

import gridwright
import pytest
from families import SKETCHED
from gridwright.puzzles.reasoning.ladder import ladder_of
from gridwright.puzzles.reasoning.logic import Logic
from gridwright.solvers.model.model import no_tick

SWEPT = "sudoku killer kenken skyscrapers akari tents slitherlink masyu hashi".split()


def known(puzzle, true, way, top):
    logic = Logic(puzzle, true, no_tick)
    way(logic, top)
    return {
        v if value == 1 else -v for v, value in enumerate(logic.deducer.values()) if v and value
    }


@pytest.mark.parametrize("kind", SWEPT)
def test_sweeps_settle_no_more_than_their_tactics_and_change_no_grade(kind):
    gained = 0
    for seed, grade in enumerate(["medium", "medium", "hard"]):
        made = gridwright.generate(kind, size=SKETCHED[kind], difficulty=grade, seed=seed)
        puzzle, family = made.puzzle, made.puzzle.family
        true = family.variables_in(puzzle, made.solution)
        for top, rung in enumerate(ladder_of(family)):
            if rung.tactic:
                ways = Logic.follow, Logic.sweep, Logic.close, Logic.climb
                followed, swept, closed, climbed = (known(puzzle, true, way, top) for way in ways)
                assert followed <= swept <= closed == climbed, (seed, rung.name)
                assert all((abs(literal) in true) == (literal > 0) for literal in swept)
                gained += len(swept - followed)
    assert gained
