import json
from collections import Counter
from itertools import combinations, product
from pathlib import Path

import gridwright
import pytest
from boards import all_pictures, black_around, open_board, random_mosaic
from families import SKETCHED, typed
from gridwright import InputError, Mosaic, PathPuzzle, generate, mend, thin
from gridwright.puzzles.kinds import find_family
from gridwright.puzzles.setting.mending import Mender
from gridwright.puzzles.setting.thinning import every_clue, spare_sites

GRADES = ["easy", "medium", "hard", "expert"]


def is_unique(puzzle):
    return gridwright.check(puzzle, "sat").status == "unique"


def fewest_clues(puzzle):
    pictures = all_pictures(puzzle)
    blank = [c for c in product(range(puzzle.height), range(puzzle.width)) if c not in puzzle.clues]
    for size in range(len(blank) + 1):
        for cells in combinations(blank, size):
            seen = [tuple(black_around(picture, *cell) for cell in cells) for picture in pictures]
            if any(seen.count(numbers) == 1 for numbers in set(seen)):
                return size


@pytest.mark.parametrize("seed", range(8))
def test_mend_adds_the_fewest_clues(seed):
    puzzle = random_mosaic(4, 3, 0.35, seed)
    mended = mend(puzzle)
    assert is_unique(mended.puzzle) and puzzle.clues.items() <= mended.puzzle.clues.items()
    assert (len(mended.cells), mended.fewest) == (fewest_clues(puzzle), True)
    assert mended.puzzle.clues.keys() - puzzle.clues.keys() == set(mended.cells)


def test_mend_adds_the_fewest_walls():
    board = open_board(4, 4)

    def walled(cells):
        rows = enumerate(board.rows)
        return PathPuzzle(
            "".join("#" if (r, c) in cells else m for c, m in enumerate(row)) for r, row in rows
        )

    mended = mend(board)
    assert mended.puzzle == walled(mended.cells) and is_unique(mended.puzzle) and mended.fewest
    fewer = (cells for n in range(len(mended.cells)) for cells in combinations(board.cells[1:], n))
    assert not any(gridwright.count(walled(cells)).count == 1 for cells in fewer)


@pytest.mark.parametrize("kind", ["mosaic", "heyawake", "stitches"])
def test_thin_and_then_mend(kind):
    made = generate(kind, size="7x7", difficulty="easy", seed=3)
    full = made.puzzle.with_changes(every_clue(made.puzzle, made.solution))
    kept = min(made.puzzle.clues)
    thinned = thin(full, difficulty="hard", keep=[kept])
    assert thinned.cells and kept in thinned.puzzle.clues and thinned.solution == made.solution
    assert is_unique(thinned.puzzle) and thinned.difficulty in GRADES[:3]
    eased = mend(thinned.puzzle, difficulty="easy", timeout=2)
    assert gridwright.rate(eased.puzzle).difficulty == "easy"
    spoilt = thinned.puzzle.with_clues(dict(list(thinned.puzzle.clues.items())[:-3]))
    assert not is_unique(spoilt)
    mended = mend(spoilt, timeout=2)
    assert is_unique(mended.puzzle) and len(mended.cells) <= 3


def spare_clues(puzzle):
    return {site.place for site in spare_sites(puzzle)}


def keeping(puzzle, places):
    spare = spare_sites(puzzle)
    return puzzle.with_changes({site: spare[site] for site in spare if site.place not in places})


LOOSE = "sudoku jigsaw killer kenken skyscrapers kakuro hidato fillomino kuromasu akari tents"
LOOSE += " slitherlink masyu yajilin hashi"


@pytest.mark.parametrize("kind", LOOSE.split())
def test_a_thinned_puzzle_needs_each_clue_and_one_clue_mends_it(kind):
    made = generate(kind, size=SKETCHED[kind], difficulty="easy", seed=3)
    thinned = thin(made.puzzle, difficulty="expert", symmetry="none")
    assert list(gridwright.solutions(gridwright.parse(str(thinned.puzzle)), "sat")) == [
        made.solution
    ]
    spare = set(spare_clues(thinned.puzzle))
    assert spare | set(thinned.cells) == set(spare_clues(made.puzzle))
    spoilt = [keeping(thinned.puzzle, spare - {place}) for place in sorted(spare)[:6]]
    assert spoilt and not any(map(is_unique, spoilt))
    mended = mend(spoilt[0], symmetry="none", timeout=None)
    assert is_unique(mended.puzzle) and len(mended.cells) == 1 and mended.fewest
    others = {at: clue for at, clue in spoilt[0].clues.items() if at not in mended.cells}
    assert others.items() <= mended.puzzle.clues.items()


@pytest.mark.parametrize("kind", ["sudoku", "killer", "masyu"])
def test_thin_keeps_the_grade_and_mend_eases_it(kind):
    made = generate(kind, size=SKETCHED[kind], seed=3)
    thinned = thin(made.puzzle)
    assert thinned.difficulty == "medium" and thinned.solution == made.solution
    if kind == "sudoku":
        eased = mend(thinned.puzzle, difficulty="easy", timeout=None)
        assert eased.cells and gridwright.rate(eased.puzzle).difficulty == "easy"


@pytest.mark.parametrize("rows", ["1 2 3 4/- - - -", "1 - - -/- - 2 -", "- - - -/- - - -"])
def test_mend_adds_the_fewest_givens(rows):
    puzzle = typed("sudoku", f"4 4/{rows}/- - - -/- - - -")
    grids = [sum(grid, ()) for grid in gridwright.solutions(puzzle, "sat")]

    def can_tell(cells):
        return 1 in Counter(tuple(grid[at] for at in cells) for grid in grids).values()

    fewest = next(n for n in range(16) if any(map(can_tell, combinations(range(16), n))))
    mended = mend(puzzle, timeout=None)
    assert is_unique(mended.puzzle) and (len(mended.cells), mended.fewest) == (fewest, True)


def test_mend_says_when_no_clue_would_do():
    with pytest.raises(InputError, match="no clue can be added, and no change"):
        mend(typed("akari", "2 2/- -/- -"))


def test_mend_aims_a_kuromasu_at_a_picture():
    rows = ("#...", "..#.", "....", ".#.#")
    Path("dots.txt").write_text("\n".join(rows))
    blank = typed("kuromasu", "4 4" + "/- - - -" * 4)
    assert mend(blank, picture="dots.txt", timeout=None).solution == rows


def test_out_is_written_whole_or_not_at_all(cli):
    Path("mine.txt").write_text("sudoku\n4 4\n1 2 3 4\n- - - -\n- - - -\n- - - -\n")
    run = cli("mend", "mine.txt", "--out", "mine.txt")
    assert (run.returncode, run.stdout) == (0, "") and is_unique(gridwright.read("mine.txt"))
    Path("bad.txt").write_text("7.")
    assert cli("mend", "mine.txt", "bad.txt", "--out", "bad.txt").returncode == 1
    assert Path("bad.txt").read_text() == "7."


def test_mend_aims_at_a_picture():
    rows = ("#..#", ".##.", ".##.", "#..#")
    Path("cross.txt").write_text("\n".join(rows))
    assert mend(Mosaic(["2...", *["...."] * 3]), picture="cross.txt", timeout=2).solution == rows


def test_a_family_with_nothing_to_add_or_drop_says_so():
    with pytest.raises(InputError, match="no clue can be added"):
        mend(gridwright.parse("lits\n2 3\n1 1 1\n1 1 1"))
    with pytest.raises(InputError, match="nothing to drop"):
        thin(generate("hitori", size="5x5", seed=1).puzzle)
    for kind in SKETCHED.keys() - {*LOOSE.split(), "heyawake", "stitches"}:
        with pytest.raises(InputError, match="nothing to drop: .* has "):
            thin(find_family(kind).specimen())
    with pytest.raises(InputError, match="nothing to add: a graph has no clues"):
        mend(gridwright.Graph(list(combinations(range(4), 2))))


def test_the_commands(cli):
    mended = json.loads(cli("mend", "-", "--json", stdin="1..\n...\n...").stdout)
    assert (len(mended["added"]), mended["fewest"], len(mended["solution"])) == (2, True, 3)
    thinned = json.loads(cli("thin", "-", "--keep", "2,2", "--json", stdin="000\n000\n000").stdout)
    assert (len(thinned["removed"]), thinned["puzzle"]) == (8, "mosaic\n...\n.0.\n...\n")
    assert cli("thin", "-", stdin="1.").returncode == cli("mend", "-", stdin="7.").returncode == 1


def test_mend_has_a_unique_puzzle_before_it_looks_for_the_fewest(monkeypatch):
    def out_of_time(self, rest):
        raise gridwright.OutOfBudget

    monkeypatch.setattr(Mender, "refill", out_of_time)
    mended = mend(puzzle := random_mosaic(12, 12, 0.5, 1))
    assert is_unique(mended.puzzle) and not mended.fewest
    assert len(mended.cells) < (144 - len(puzzle.clues)) / 2
