"""Each rule bites: some answer breaks it alone, and is refused by the check and by the model."""

from itertools import combinations
from random import Random

import gridwright
import pytest
from families import DRAWN, small_boards, typed
from gridwright import Graph, Run
from gridwright.puzzles.answers.answer import Malformed
from gridwright.puzzles.board.shading import Shaded
from gridwright.puzzles.kinds import find_family
from gridwright.puzzles.laws.answers import assignments, relaxations
from gridwright.puzzles.laws.steps import steps_follow
from gridwright.puzzles.laws.trial import fault_on
from gridwright.solvers.engine import TAKEN
from gridwright.solvers.lowering.lower import lowered
from specimens import SMALL_KINDS

ONE_RULE_BROKEN = [
    ("hitori", "twins", "2 2/1 1/2 3", ".. .."),
    ("hitori", "apart", "2 2/1 2/3 4", "## .."),
    ("hitori", "connected", "2 2/1 2/3 4", "#. .#"),
    ("heyawake", "clue", "2 2/1 -/- -/1 1/1 1", ".. .."),
    ("heyawake", "apart", "2 2/- -/- -/1 1/1 1", "#. #."),
    ("heyawake", "connected", "2 2/- -/- -/1 1/1 1", ".# #."),
    ("heyawake", "run", "2 3/- - -/- - -/1 2 1/1 1 1", "... ..."),
    ("lits", "piece", "2 3/1 1 1/1 1 1", "### ..."),
    ("lits", "square", "3 4/1 1 1 1/2 2 2 2/2 2 2 2", "#### ###. #..."),
    ("lits", "connected", "3 4/1 1 1 1/2 2 2 2/2 2 2 2", "#### .... ####"),
    ("lits", "alike", "1 8/1 1 1 1 2 2 2 2", "########"),
    ("lits", "hole", "1 5/1 1 1 1 @", "#####"),
    ("lits", "wall", "2 4/1 1 1 1/1 1 1 1/wall 1 2 right", "#### ...."),
    ("stitches", "stitch", "1 2/- -/-/1 1", "ew"),
    ("stitches", "border", "2 2/- -/- -/1 2/1 2", "ew ew"),
    ("stitches", "hole", "2 3/- - -/- -/1 2 3/1 2 3", "eew ew."),
    ("stitches", "clue", "2 2/- -/0 -/1 2/1 2", "ew .."),
]


@pytest.mark.parametrize(("kind", "rule", "board", "answer"), ONE_RULE_BROKEN)
def test_an_answer_that_breaks_only_one_rule(kind, rule, board, answer):
    puzzle, rows = typed(kind, board), tuple(answer.split())
    faults = puzzle.family.faults(puzzle, rows if kind == "stitches" else Shaded(rows))
    assert {name for name, *_ in faults} == {rule}
    assert gridwright.fault(puzzle, rows).startswith("it breaks the rule that")
    assert rows not in set(gridwright.solutions(puzzle))


def test_each_rule_has_such_an_answer():
    kinds = {kind for kind, *_ in ONE_RULE_BROKEN}
    rules = {(kind, rule) for kind in kinds for rule in find_family(kind).sentences}
    assert {case[:2] for case in ONE_RULE_BROKEN} == rules


ROOMY = {
    "killer": [f"4 4/{'- - - -/' * 4}1 2 3 4/2 3 4 1/3 4 1 2/4 1 2 3"],
    "hidato": ["2 2/- -/- -"],
    "tents": ["2 2/- -/- -/T -/T -"],
    "hashi": ["5 5/- - 2 - 2/- - - - -/1 - - - 2/- - - - -/- - 1 - -"],
}


def lone_faults(puzzle):
    family = puzzle.family
    model, answers = family.model(puzzle), set(gridwright.solutions(puzzle))
    for _, relaxed in relaxations(puzzle, model):
        for true in assignments(lowered(relaxed, TAKEN), [], 150, Run()):
            try:
                answer, values = family.answer.read(puzzle, family.solution(puzzle, model, true))
            except Malformed:
                continue
            if len(broken := {name for name, *_ in family.faults(puzzle, values)}) == 1:
                assert answer not in answers and gridwright.fault(puzzle, answer)
                yield from broken


@pytest.mark.parametrize(
    "kind",
    [k for k in SMALL_KINDS if k not in DRAWN and not find_family(k).is_planning],
)
def test_each_rule_of_the_other_kinds_is_the_only_one_that_some_answer_breaks(kind):
    # A shaded clue mostly breaks the clue as well.
    left = set(find_family(kind).sentences) - {"open"}
    for puzzle in [*small_boards(kind), *(typed(kind, text) for text in ROOMY.get(kind, ()))]:
        left.difference_update(lone_faults(puzzle) if left else ())
    assert not left


@pytest.mark.parametrize(("cells", "count"), [(5, 7), (12, 378)])
def test_one_row_of_fillomino_is_a_sum_with_no_equal_neighbours(cells, count):
    """These are the Carlitz compositions. From ten cells, a size may have no variable."""
    for backend in ("propagation", "sat"):
        row = typed("fillomino", f"1 {cells}/{'- ' * cells}")
        assert gridwright.count(row, backend).count == count


def test_steps_on_random_graphs_are_true_and_follow():
    chance, solvable = Random("graphs"), 0
    for _ in range(150):
        size = chance.randint(6, 8)
        graph = Graph(chance.sample(list(combinations(range(size), 2)), 2 * size - 2))
        assert fault_on(graph, steps_follow, None) is None, graph
        solvable += bool(gridwright.solve(graph).solution)
    assert solvable > 50


def test_steps_on_an_expert_path_board_follow():
    board = typed(
        "paint", "......S./....#.../..#...../...#..../.......#/......#./##....../##......"
    )
    assert gridwright.rate(board).figures["logic"] == "expert"
    assert fault_on(board, steps_follow, None) is None
