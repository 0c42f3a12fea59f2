"""Laws that every registered backend and variant must obey."""

import random
from concurrent.futures import ThreadPoolExecutor, wait

import gridwright
import pytest
from boards import brute_force, mosaics, open_board, path_boards, random_mosaic, symmetries
from gridwright import Backend, BackendError, Mosaic, PathPuzzle, Run
from gridwright.solvers.jobs import perform
from gridwright.solvers.registry import backend_class, find_backend
from hypothesis import given, settings
from hypothesis import strategies as st

VARIANTS = [
    backend_class(name)(**options)
    for name in gridwright.backend_names()
    for options in backend_class(name).variants()
]
VARIANTS.append(find_backend("sat:engine=cadical195,encoding=totalizer"))
CASES = [
    pytest.param(backend, family, id=f"{backend.label}-{family}")
    for backend in VARIANTS
    for family in backend.families
]
BOARDS = {"mosaic": mosaics(), "path": path_boards()}
EDGE_CASES = [
    *map(Mosaic, ["0", "1", "2", ".", "... ...", "7.. ... ...", "1.2..1", "1 . 2 .", "0. .4"]),
    Mosaic(["1....1"]),
    *map(PathPuzzle, ["S", "#S#", "S.", ".S.", "S....", "S . .", "S#.", "S.#.. ..#..", "S.#.."]),
    PathPuzzle(["S.#.", "..#."]),
    PathPuzzle(["S..#.", "...##", "..#.#"]),
    *(
        PathPuzzle(rows, "knight")
        for rows in ["S", "S.", "S.. ... ...", "S.. .#. ...", "S... .... ...."]
    ),
]


def assert_matches_brute_force(puzzle, backend):
    expected = brute_force(puzzle)
    assert sorted(gridwright.solutions(puzzle, backend)) == sorted(expected)
    counted = gridwright.count(puzzle, backend)
    assert (counted.count, counted.exact) == (len(expected), True)
    capped = gridwright.count(puzzle, backend, limit=3)
    assert (capped.count, capped.exact) == (min(len(expected), 3), len(expected) <= 3)
    status = ("unsolvable", "unique", "multiple")[min(len(expected), 2)]
    assert gridwright.check(puzzle, backend).status == status


@pytest.mark.parametrize(("backend", "family"), CASES)
@settings(max_examples=25)
@given(data=st.data())
def test_same_solutions_as_brute_force(backend, family, data):
    assert_matches_brute_force(data.draw(BOARDS[family]), backend)


@pytest.mark.parametrize(("backend", "family"), CASES)
def test_edge_cases(backend, family):
    for puzzle in EDGE_CASES:
        if puzzle.family == family:
            assert_matches_brute_force(puzzle, backend)


@pytest.mark.parametrize(("backend", "family"), CASES)
@settings(max_examples=4)
@given(data=st.data())
def test_turning_a_board_keeps_its_count(backend, family, data):
    turned = symmetries(data.draw(BOARDS[family]))
    assert len({gridwright.count(puzzle, backend).count for puzzle in turned}) == 1


@pytest.mark.parametrize("overlap", ["on", "root", "off"])
def test_learning_loses_no_picture_on_boards_that_need_search(overlap):
    for seed in range(40):
        puzzle = random_mosaic(9, 9, 0.55, seed)
        expected = gridwright.count(puzzle, "frontier").count
        assert gridwright.count(puzzle, f"propagation:overlap={overlap}").count == expected
        if expected < 3000:
            listed = gridwright.solutions(puzzle, f"propagation:overlap={overlap}")
            assert sum(1 for _ in listed) == expected


@pytest.mark.parametrize(("kind", "side", "walls"), [("paint", 8, 8), ("knight", 6, 10)])
def test_matching_and_restarts_lose_no_route(kind, side, walls):
    chance, counts = random.Random(1), []
    for _ in range(150):
        marks = ["S", *"#" * walls, *"." * (side * side - walls - 1)]
        chance.shuffle(marks)
        puzzle = PathPuzzle(("".join(marks[r::side]) for r in range(side)), kind)
        counts.append(gridwright.count(puzzle, "propagation").count)
        assert counts[-1] == gridwright.count(puzzle, "frontier").count
        for rule in ("parity", "matching", "merging", "cuts") if counts[-1] < 5000 else ():
            if puzzle.end_colour is not None:
                assert gridwright.count(puzzle, f"propagation:{rule}=off").count == counts[-1]
    assert max(counts) > 100


@pytest.mark.parametrize("name", ["propagation", "sat", "cpsat", "networkx"])
def test_the_solver_seed_changes_no_answer(name):
    backend = find_backend(name)
    for puzzle in filter(backend.takes, [random_mosaic(5, 3, 0.4, 1), open_board(4, 4)]):
        counts = {perform("count", puzzle, backend, Run(seed=seed)).count for seed in range(3)}
        assert counts == {len(brute_force(puzzle))}


def test_the_largest_boards_overflow_nothing():
    assert gridwright.check(open_board(1000, 1000)).status == "multiple"
    assert gridwright.check(Mosaic(["0" * 1000] * 1000)).status == "unique"
    assert gridwright.count(Mosaic(["." * 1000] * 30)).count == 2**30000
    for name in ("propagation", "sat", "cpsat", "networkx", "frontier"):
        assert gridwright.check(open_board(1000, 1), name).status == "unique"


class Parrot(Backend):
    name, families = "parrot", ("mosaic", "path")

    def __init__(self, *answers):
        super().__init__()
        self.answers = answers

    def solutions(self, problem, run):
        yield from self.answers


def test_a_repeated_solution_is_counted_once():
    assert gridwright.check(Mosaic(["1"]), Parrot(["#"], ("#",))).status == "unique"


@pytest.mark.parametrize(
    ("puzzle", "wrong"),
    [
        (Mosaic(["1."]), ["##"]),
        (Mosaic(["1."]), ["#"]),
        (Mosaic(["1."]), ["#x"]),
        (Mosaic(["1."]), 7),
        (PathPuzzle(["S.."]), [(0, 0), (0, 1)]),
        (PathPuzzle(["S.."]), [(0, 0), (0, 1), (0, 0)]),
        (PathPuzzle(["S.."]), [(0, 0), (0, 2), (0, 1)]),
        (PathPuzzle(["S.."]), [(0, 2), (0, 1), (0, 0)]),
        (PathPuzzle(["S#."]), [(0, 0), (0, 1)]),
        (PathPuzzle(["S."]), [(0, 0), (0, -1)]),
    ],
)
def test_a_wrong_solution_never_leaves_the_library(puzzle, wrong):
    with pytest.raises(BackendError, match="wrong solution"):
        gridwright.solve(puzzle, Parrot(wrong))


def test_cpsat_may_finish_before_the_caller_starts_listening(monkeypatch):
    submit = ThreadPoolExecutor.submit

    def submit_and_dawdle(*args):
        job = submit(*args)
        wait([job], 0.3)
        return job

    monkeypatch.setattr(ThreadPoolExecutor, "submit", submit_and_dawdle)
    # Its 64 answers exactly fill the queue between the two threads.
    assert gridwright.count(Mosaic(["...", "..."]), "cpsat").count == 64
