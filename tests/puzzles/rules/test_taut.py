"""Numberlink's shortcut: taut lines, and the gaps between numbers."""

from collections import Counter
from contextlib import suppress
from random import Random

import gridwright
import pytest
from families import small_boards, typed
from gridwright import Run
from gridwright.puzzles.board.lattice import lattice_of
from gridwright.puzzles.rules.lines.gaps import add_gaps
from gridwright.puzzles.rules.lines.taut import taut_lines
from gridwright.puzzles.rules.lines.taut_search import TautSearch
from gridwright.solvers.engine.solver import Solver
from gridwright.solvers.engine.thresholds import THRESHOLDS
from gridwright.solvers.errors import OutOfTime
from gridwright.solvers.model.model import Model
from gridwright.solvers.problem import Stalled


def wandering_lines(chance, width, height):
    free, lines = {(r, c) for r in range(height) for c in range(width)}, []
    for _ in range(chance.randint(2, 12)):
        line, ahead = [], sorted(free)
        while ahead and len(line) < 25:
            line.append(chance.choice(ahead))
            free.remove(line[-1])
            r, c = line[-1]
            ahead = sorted(free & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)})
        lines += [line] if line[1:] else []
    return dict(enumerate(lines, 1))


def board_for(lines, width, height):
    ends = {line[end]: number for number, line in lines.items() for end in (0, -1)}
    rows = [" ".join(str(ends.get((r, c), "-")) for c in range(width)) for r in range(height)]
    return typed("numberlink", "/".join([f"{height} {width}", *rows]))


def gaps_allow(board, lines=None):
    model = Model(0, checked=False)
    passing = {number: model.helpers(len(board.cells)) for number in board.clues.values()}
    for number, line in (lines or {}).items():
        for cell, passes in zip(board.cells, passing[number], strict=True):
            model.clause([passes if cell in line else -passes], "")
    add_gaps(board, model, passing)
    return Solver(model, Run().check).advance()


def test_the_gaps_allow_any_lines_that_do_not_meet():
    chance = Random("gaps")
    for _ in range(300):
        size = chance.randint(3, 9), chance.randint(3, 9)
        lines = wandering_lines(chance, *size)
        assert gaps_allow(board_for(lines, *size), lines), (size, lines)


@pytest.mark.parametrize(
    "text",
    [
        "3 3/1 - 2/- - -/2 - 1",
        "4 5/- - 3 - -/1 - 3 - 1/2 - - - 2/4 - 4 - -",
    ],
    ids=["lines must cross", "two lines, and room for one"],
)
def test_the_gaps_alone_refute_a_board(text):
    assert not gaps_allow(typed("numberlink", text))


@pytest.mark.parametrize("kind", ["numberlink", "numlin"])
@pytest.mark.parametrize("conflicts", [0, THRESHOLDS.gaps])
def test_taut_lines_count_a_numberlink_rightly_or_give_way(kind, conflicts, monkeypatch):
    monkeypatch.setattr(THRESHOLDS, "gaps", conflicts)
    chance, boards, decided = Random("taut"), list(small_boards("numberlink")), Counter()
    boards += [gridwright.generate("numberlink", size="5x5", seed=n).puzzle for n in range(8)]
    boards += [board_for(wandering_lines(chance, 5, 5), 5, 5) for _ in range(100)]
    for _ in range(150):
        cells = chance.sample([*"112233", *"-" * 14], 20)
        rows = "\n".join(" ".join(cells[at : at + 5]) for at in range(0, 20, 5))
        boards.append(gridwright.parse(f"numberlink\n4 5\n{rows}"))
    texts = [str(each).replace("numberlink", kind) for each in boards if "?" not in each.in_cells]
    for board in map(gridwright.parse, texts):
        with suppress(Stalled):
            found = TautSearch(board, Run()).count(None, lambda _: None)
            assert found == gridwright.count(board, "propagation:search=general").count, board
            decided[found] += 1
        with suppress(Stalled):
            found = TautSearch(board, Run()).count(2, lambda _: None)
            assert found == gridwright.count(board, "sat", limit=2).count, board
    assert decided[0] > 10 and decided[1] > 1


@pytest.mark.parametrize("kind", ["numberlink", "numlin"])
def test_a_short_cut_near_the_answer_gives_a_second_answer_with_no_gaps(kind, monkeypatch):
    monkeypatch.setattr(THRESHOLDS, "gaps", 0)
    monkeypatch.delattr(TautSearch, "add_gaps")
    board = typed(kind, "5 6/- - - - - -/- 3 2 - 1 -/- - - - - -/2 1 - - - -/3 - - - - -")
    every, search = sorted(gridwright.solutions(board, "sat")), TautSearch(board, Run())
    assert search.count(2, bool) == 2 and search.is_slackened
    assert len(set(search.given).intersection(every)) == 2
    with pytest.raises(Stalled):
        search.advance()
    assert sorted(gridwright.solutions(board, "propagation")) == every


def test_the_clock_is_watched_while_the_lines_of_a_large_board_are_built():
    with pytest.raises(OutOfTime):
        taut_lines(lattice_of(60, 60), 3, Run(0).check)
