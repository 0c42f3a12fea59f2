"""Laws that hold for every registered family, on every registered backend and variant."""

import pickle

import gridwright
import pytest
from families import DRAWN, brute_force, drawn_boards, mixed, small_boards, turned
from gridwright import Entry, Run
from gridwright.puzzles.kinds import find_family
from gridwright.puzzles.laws.trial import backend_laws, family_laws, findings
from gridwright.puzzles.printing.style import Style
from gridwright.puzzles.writing import written
from gridwright.solvers.jobs import checked_solutions, perform
from gridwright.solvers.registry import backend_class, find_backend
from specimens import SMALL_KINDS

KINDS = SMALL_KINDS
VARIANTS = [
    backend_class(name)(**options)
    for name in gridwright.backend_names()
    for options in backend_class(name).variants()
]
VARIANTS.append(find_backend("sat:engine=cadical195,encoding=totalizer"))
DEFAULTS = [backend for backend in VARIANTS if backend.label == backend.name]
# These start a process, or build a model slowly, for each question.
SLOW = ("cpmpy", "dimacs", "program", "sat:engine=kissat")
QUICK = [backend for backend in DEFAULTS if not backend.label.startswith(SLOW)]
OTHER_FORMS = ["propagation:search=general,probing=off", "propagation:lower=on", "sat:model=ranks"]


def pairs(backends):
    return [
        pytest.param(backend, kind, id=f"{backend.label}-{kind}")
        for backend in backends
        for kind in DRAWN
        if backend.takes_kind(find_family(kind))
    ]


def boards_for(backend, kind):
    boards = small_boards(kind)
    if backend.label.startswith(SLOW):
        return [min(boards[:6], key=lambda board: abs(len(brute_force(board)) - 2)), boards[6]]
    return boards if backend.label == backend.name else boards[::2]


def listed_here(puzzle, backend):
    """A supervised run starts no process of its own, which would load the library again."""
    run = Run()
    run.supervised = True
    return sorted(checked_solutions(puzzle, backend, run))


def assert_kept(laws, boards):
    for found in findings(laws, boards, 30):
        assert found.fault is None, f"{found.law}:\n{found.puzzle}\n{found.fault}"
        assert found.held == len(boards), found.law


@pytest.mark.parametrize("kind", KINDS)
def test_a_family_keeps_the_laws(kind):
    boards = small_boards(kind)
    assert {min(len(brute_force(board)), 2) for board in boards} == {0, 1, 2}
    assert_kept(family_laws(find_family(kind), 200), boards[:9])


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind not in DRAWN])
def test_every_backend_agrees(kind):
    family, boards = find_family(kind), small_boards(kind)
    usual = [each for each in DEFAULTS if each.takes_kind(family)]
    quick = [each for each in usual if each in QUICK]
    assert_kept(backend_laws(quick + list(map(find_backend, OTHER_FORMS))), boards)
    two = min(boards, key=lambda board: abs(len(brute_force(board)) - 2))
    for backend in (each for each in usual if each not in quick):
        assert listed_here(two, backend) == sorted(brute_force(two)), backend.label


@pytest.mark.parametrize(("backend", "kind"), pairs(VARIANTS))
def test_same_solutions_as_brute_force(backend, kind):
    for puzzle in boards_for(backend, kind):
        assert listed_here(puzzle, backend) == sorted(brute_force(puzzle)), puzzle


@pytest.mark.parametrize(("backend", "kind"), pairs(QUICK))
def test_counts_and_verdicts_match_brute_force(backend, kind):
    for puzzle in boards_for(backend, kind):
        expected = len(brute_force(puzzle))
        counted = gridwright.count(puzzle, backend)
        assert (counted.count, counted.exact) == (expected, True)
        capped = gridwright.count(puzzle, backend, limit=3)
        assert (capped.count, capped.exact) == (min(expected, 3), expected <= 3)
        status = ("unsolvable", "unique", "multiple")[min(expected, 2)]
        assert gridwright.check(puzzle, backend).status == status


@pytest.mark.parametrize(("backend", "kind"), pairs(QUICK))
def test_turning_a_board_or_seeding_the_solver_keeps_its_count(backend, kind):
    for seed, puzzle in enumerate(boards_for(backend, kind)[:5], 1):
        counted = perform("count", turned(puzzle), backend, Run(seed=seed))
        assert counted.count == len(brute_force(puzzle))


@pytest.mark.parametrize("kind", DRAWN)
def test_counts_agree_past_brute_force(kind):
    sizes = [(7, 4), (6, 5)] if kind == "knight" else [(6, 5), (7, 6)]
    for puzzle in mixed(drawn_boards(kind, sizes, "larger"), 6, 2, most=300):
        names = ["sat", "propagation", "propagation:search=general", "sat:model=ranks"]
        assert len({gridwright.count(puzzle, name).count for name in names}) == 1, puzzle


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("form", ["txt", "json"])
def test_what_is_written_reads_back(kind, form):
    for puzzle in [find_family(kind).specimen(), *small_boards(kind)]:
        back = gridwright.parse(b"".join(written([Entry(puzzle=puzzle)], form, Style())).decode())
        assert back == puzzle or (kind == "cycle" and str(back) == str(puzzle))


@pytest.mark.parametrize("kind", KINDS)
def test_each_number_drawn_gives_a_different_solution(kind):
    for puzzle in small_boards(kind)[:4]:
        every = sorted(brute_force(puzzle))
        assert (
            sorted(gridwright.sample(puzzle, lambda _, n=n: n) for n in range(len(every))) == every
        )


@pytest.mark.parametrize("kind", KINDS)
def test_the_example_has_one_answer(kind):
    assert gridwright.check(find_family(kind).specimen()).status == "unique"


@pytest.mark.parametrize("kind", KINDS)
def test_a_puzzle_that_was_worked_on_can_go_to_another_process(kind):
    gridwright.rate(puzzle := find_family(kind).specimen())
    assert gridwright.check(pickle.loads(pickle.dumps(puzzle))).status == "unique"
