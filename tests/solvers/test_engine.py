"""The searches with their thresholds lowered, so that small boards take every path."""

from itertools import combinations, islice
from random import Random
from time import sleep
from unittest.mock import Mock

import gridwright
import psutil
import pytest
from boards import open_board, random_mosaic
from families import DRAWN, brute_force, drawn_boards, mixed, small_boards
from gridwright import Run
from gridwright.puzzles.genres.paths.floors import floor_plan
from gridwright.solvers.backends import auto
from gridwright.solvers.backends.propagation import Propagation
from gridwright.solvers.backends.sat.engine import Engine
from gridwright.solvers.backends.sat.translation import add_counts
from gridwright.solvers.engine import TAKEN
from gridwright.solvers.engine.propagators import automaton
from gridwright.solvers.engine.questions import Questions
from gridwright.solvers.engine.solver import Solver
from gridwright.solvers.engine.thresholds import THRESHOLDS
from gridwright.solvers.lowering import lazy, lower as lowering
from gridwright.solvers.model.constraints import OF_GRAPHS

# Between them these use every propagator.
KINDS = [*DRAWN, "skyscrapers", "nonogram", "fillomino", "nurikabe", "slitherlink"]
LOW = {"restart": 1, "thinning": 2, "activity": 1.5, "blocked": 1, "pairwise": 2}
LOW |= {"small_board": 0, "small_remainder": 0, "stall": 3, "rehearsed": 0, "tile": 2}
HARDER = {"skyscrapers": ("6x6", "hard"), "nonogram": ("10x10", "hard")}


def tick():
    pass


@pytest.fixture
def lowered(monkeypatch):
    def lower(**changes):
        for name, value in (LOW | changes).items():
            monkeypatch.setattr(THRESHOLDS, name, value)

    return lower


def larger_boards(kind):
    if kind not in DRAWN:
        # These two have no conflict below the grade that supposes.
        size, grade = HARDER.get(kind, ("7x7", None))
        made = (gridwright.generate(kind, size=size, difficulty=grade, seed=n) for n in range(3))
        return [entry.puzzle for entry in made]
    sizes = [(7, 4), (6, 5)] if kind == "knight" else [(7, 6), (6, 6)]
    return mixed(drawn_boards(kind, sizes, "engine"), 5, 2, most=400)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("changes", [{}, {"blocked": 10**6, "stall": 10**6}], ids=["low", "high"])
def test_no_threshold_changes_an_answer(kind, changes, lowered):
    expected = {puzzle: brute_force(puzzle) for puzzle in small_boards(kind)}
    expected |= {puzzle: set(gridwright.solutions(puzzle, "sat")) for puzzle in larger_boards(kind)}
    lowered(**changes)
    for puzzle, answers in expected.items():
        for name in ("propagation", "propagation:search=general"):
            assert sorted(gridwright.solutions(puzzle, name)) == sorted(answers), puzzle
            assert gridwright.count(puzzle, name).count == len(answers)


def sat_allows(model):
    """Whether a solution has some literals, by PySAT with lazy cuts."""
    engine, model = Engine("minicard", Run()), lowering.lowered(model, OF_GRAPHS)
    add_counts(engine, model, "native")

    def allows(literals):
        def solve():
            return engine.model(literals)

        found = lazy.answers(model, engine.run, solve, engine.add_clause, merging=False)
        return bool(list(islice(found, 1)))

    return allows


@pytest.mark.parametrize("kind", KINDS)
def test_every_explanation_and_learnt_clause_follows_from_the_model(kind, lowered):
    shown = 0
    for puzzle in larger_boards(kind):
        clauses, model = set(), lowering.lowered(puzzle.family.model(puzzle), TAKEN)
        if model.impossible:
            continue
        lowered(audit=lambda clause, clauses=clauses: clauses.add(frozenset(clause)))
        # Questions leave the model as it is, where an enumeration would rule out each answer.
        solver = Solver(model, tick)
        for v in range(1, model.shown + 1):
            solver.allows([v])
            solver.allows([-v, v % model.shown + 1])
        allows = sat_allows(model)
        for clause in clauses:
            assert not allows([-literal for literal in clause]), (puzzle, clause)
        shown += len(clauses)
    assert shown > 20


def test_a_line_in_words_is_searched_just_as_it_is_in_a_diagram(monkeypatch):
    boards = larger_boards("nonogram")

    def searches():
        results = (gridwright.check(board, "propagation:probing=off") for board in boards)
        return [(result.solutions, result.counters) for result in results]

    in_words = searches()
    monkeypatch.setattr(automaton, "MOST_STATES_IN_A_WORD", 0)
    assert searches() == in_words
    assert any(counters["conflicts"] for _, counters in in_words)


def test_the_mosaic_search_learns_only_what_follows(lowered):
    shown = 0
    for seed in range(30):
        puzzle, clauses = random_mosaic(9, 9, 0.55, seed), []
        lowered(audit=clauses.append)
        gridwright.solve(puzzle, "propagation")
        allows = sat_allows(puzzle.family.model(puzzle))
        # Its variables are places on a board with a border two cells deep.
        variable = {(r + 2) * 13 + c + 2: 9 * r + c + 1 for r in range(9) for c in range(9)}
        for clause in clauses:
            on_board = [v for v in clause if abs(v) in variable]
            assert not allows([variable[-v] if v < 0 else -variable[v] for v in on_board])
        shown += len(clauses)
    assert shown > 100


@pytest.mark.parametrize("kind", DRAWN)
def test_assumptions_and_cores(kind):
    for puzzle in small_boards(kind)[:6]:
        family, model = puzzle.family, puzzle.family.model(puzzle)
        answers = [family.variables_in(puzzle, answer) for answer in brute_force(puzzle)]

        def possible(literals, answers=answers):
            return any(all((v > 0) == (abs(v) in true) for v in literals) for true in answers)

        solver = Solver(model, tick)
        for v in range(1, model.shown - 1):
            assert solver.allows(asked := [v, -v - 1, v + 2]) == possible(asked)
            if not possible(asked):
                assert set(core := solver.core()) <= set(asked) and not possible(core)
        sure = [v for n in range(1, model.shown + 1) for v in (n, -n) if not possible([-v])]
        assert Solver(model, tick).forced(-1) == sure


@pytest.mark.parametrize("kind", ["mosaic", "hitori", "heyawake", "lits", "stitches"])
def test_a_clash_has_no_rule_to_spare(kind):
    for puzzle in (board for board in small_boards(kind) if not brute_force(board)):
        questions = Questions(puzzle.family.model(puzzle), tick)
        clash = questions.pared(questions.clash(questions.guards))
        assert questions.clash(clash)
        assert not any(questions.clash(set(clash) - {tag}) for tag in clash)


@pytest.mark.parametrize("kind", ["mosaic", "paint", "hitori", "cycle", "sudoku", "masyu"])
def test_a_rival_that_overtakes_in_auto_gives_the_same_answers(kind, monkeypatch):
    def stall(problem, run):
        while True:
            run.check()

    def give_one_and_stall(problem, run):
        yield from islice(Propagation().solutions(problem, run), 1)
        stall(problem, run)

    monkeypatch.setattr(auto, "HEAD_START_SECONDS", 0)
    monkeypatch.setattr(auto, "NARROW_SECONDS", 0)
    monkeypatch.setattr(auto.Auto, "searcher", Mock(solutions=give_one_and_stall, count=stall))
    for puzzle in small_boards(kind)[:3]:
        assert sorted(gridwright.solutions(puzzle)) == sorted(brute_force(puzzle))
        counted = gridwright.count(puzzle)
        assert counted.count == len(brute_force(puzzle))
        assert counted.backend in ("auto (sat)", "auto (frontier)")


def test_rooms_that_share_corners_stall_no_search():
    for seed in "abcdef":
        board = floor_plan("paint", "corners", 24, 24, seed)
        result = gridwright.solve(board, "propagation", timeout=60)
        assert result.status == gridwright.solve(board, "sat").status
        assert result.counters.get("conflicts", 0) < 20_000


def test_counting_and_sampling_settle_what_is_forced_first():
    made = gridwright.generate("mosaic", size="20x20", difficulty="hard", seed=1)
    assert gridwright.sample(made.puzzle, lambda n: 0) == made.solution
    assert gridwright.count(made.puzzle, "frontier").count == 1


def test_the_largest_boards_overflow_nothing():
    assert gridwright.check(open_board(1000, 1000)).status == "multiple"
    assert gridwright.check(gridwright.Mosaic(["0" * 1000] * 1000)).status == "unique"
    assert gridwright.count(gridwright.Mosaic(["." * 1000] * 30)).count == 2**30000
    for name in ("propagation", "sat", "cpsat", "networkx", "frontier"):
        assert gridwright.check(open_board(1000, 1), name).status == "unique"


@pytest.mark.parametrize("kind", ["paint", "killer", "yajilin"])
def test_a_rival_on_another_core_gives_the_same_answers_and_is_stopped(kind, monkeypatch):
    def stall(problem, run):
        while True:
            sleep(0.005)
            run.check()

    monkeypatch.setattr(auto, "can_sweep", lambda problem: False)
    monkeypatch.setattr(auto.Auto, "searcher", Mock(solutions=stall, count=stall))
    before = set(psutil.Process().children())
    puzzle = max(small_boards(kind), key=lambda board: len(brute_force(board)))
    checked, counted = (job(puzzle, threads=2) for job in (gridwright.check, gridwright.count))
    assert checked.status == "multiple" and set(checked.solutions) <= set(brute_force(puzzle))
    assert (counted.count, counted.backend) == (len(brute_force(puzzle)), "auto (sat)")
    gridwright.check(puzzle, threads=2, timeout=0.15)
    assert set(psutil.Process().children()) <= before


def test_a_tree_of_tables_finds_the_routes_that_sat_does(lowered):
    chance, counts = Random("trees"), set()
    lowered(swept=0)
    for _ in range(120):
        size = chance.randint(3, 11)
        pairs = list(combinations(range(size), 2))
        edges = chance.sample(pairs, min(len(pairs), chance.randint(size, 2 * size)))
        graph = gridwright.Graph(edges, chance.choice([None, edges[0][0]]))
        routes = sorted(gridwright.solutions(graph, "sat"))
        assert sorted(gridwright.solutions(graph, "frontier")) == routes, str(graph)
        counts.add(min(len(routes), 2))
    assert counts == {0, 1, 2}
