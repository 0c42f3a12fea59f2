"""Other programs' formats: puzz.link and graphs."""

import json
import shutil
import subprocess
from pathlib import Path

import gridwright
import networkx
import pytest
from families import small_boards
from gridwright import Entry, Graph, InputError
from gridwright.puzzles.writing import Style, as_text
from specimens import SMALL_KINDS

LINKED = ["hitori", "heyawake", "lits"]
# It reads a link, and writes it both ways. Then it checks an answer, and the empty board.
PZPR = """
const [link, rows] = JSON.parse(process.argv[1]), puzzle = new (require("pzpr").Puzzle)();
puzzle.open(link, () => {
  const said = [puzzle.getURL(), puzzle.getFileData(), puzzle.check(true).complete];
  [...rows.join("")].forEach((mark, at) => { puzzle.board.cell[at].qans = +(mark === "#"); });
  puzzle.board.rebuildInfo();
  puzzle.checker.resetCache();
  console.log(JSON.stringify([...said, puzzle.check(true).complete]));
});
"""
# It tries every way to draw lines, or to shade the cells that may be shaded.
PZPR_COUNTS = """
console.log(JSON.stringify(JSON.parse(process.argv[1]).map((link) => {
  const puzzle = new (require("pzpr").Puzzle)().open(link), board = puzzle.board;
  const key = /^(slither|mashu|numlin|arukone)/.test(link) ? "line" : "qans";
  const isFree = (cell) => cell.qnum === -1 || /^(hitori|heyawake)/.test(link);
  const places = key === "line" ? Array.from(board.border) : Array.from(board.cell).filter(isFree);
  let count = 0;
  for (let bits = 0; bits < 2 ** places.length; bits++) {
    places.forEach((place, at) => { place[key] = (bits >> at) & 1; });
    board.rebuildInfo();
    puzzle.checker.resetCache();
    count += puzzle.check(true).complete;
  }
  return count;
})));
"""


def written(puzzle, form):
    return as_text(Entry(puzzle=puzzle), form, Style()).strip()


@pytest.mark.parametrize("form", ["puzzlink", "pzpr"])
@pytest.mark.parametrize("kind", LINKED)
def test_a_link_or_file_reads_back(kind, form):
    for puzzle in small_boards(kind)[:9]:
        if not gridwright.fault(puzzle, ["." * puzzle.width] * puzzle.height):
            puzzle = gridwright.parse(str(puzzle).replace(kind, f"{kind}+nonempty"))
        assert gridwright.parse(written(puzzle, form)) == puzzle


def test_links_written_by_hand():
    hitori = gridwright.parse("http://pzv.jp/p.html?hitori/3/1/1-10z")
    assert hitori.in_cells == (1, 36, 35)
    heyawake = gridwright.parse("https://puzz.link/p?heyawake/3/2/a01g")
    assert str(heyawake) == "heyawake\n2 3\n1 - -\n- - -\n1 1 2\n1 1 2"
    assert gridwright.parse("pzprv3.1\nheyawake\n2\n3\n0 1\n0 1\n0 0 0\n1 . .\n. . .\n") == heyawake


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("heyawake/v:/3/2/a01g", "rules are changed"),
        ("firefly/3/2/a", "'firefly'"),
        ("palisade/2/2/j", "its type is none of"),
        ("hitori/2/2/123", "3 cells, not 4"),
        ("lits/9/9/0", "cut short"),
    ],
)
def test_a_bad_link_is_refused(link, cause):
    with pytest.raises(InputError, match=cause):
        gridwright.parse(f"https://puzz.link/p?{link}")


def pzpr(program, argument):
    if (
        not shutil.which("node")
        or subprocess.run(["node", "-e", "require('pzpr')"], capture_output=True).returncode
    ):
        pytest.skip("the npm package pzpr is not on NODE_PATH")
    return json.loads(subprocess.check_output(["node", "-e", program, json.dumps(argument)]))


def test_pzpr_counts_alike():
    links = """hitori/2/2/1221 hitori/3/2/11.232 heyawake/3/2/00. heyawake/3/2/o0g kurodoko/2/2/3i
        kurodoko/3/2/.k lits/3/2/g0 lits/4/2/8g0 nurikabe/3/2/6k lightup/3/2/g.j slither/3/1/i
        mashu/3/2/00 numlin/3/2/1j1 arukone/3/2/1j1 arukone/e/3/2/1j1 numlin/3/2/.j.""".split()
    ours = [gridwright.count(gridwright.parse(f"https://puzz.link/p?{link}")) for link in links]
    assert [each.count for each in ours] == pzpr(PZPR_COUNTS, links)


@pytest.mark.parametrize("kind", LINKED)
def test_pzpr_agrees(kind):
    for size in ("7x5", "11x12"):
        made = gridwright.generate(kind, size=size, seed=1)
        link = written(made.puzzle, "puzzlink")
        its_link, its_file, empty_wins, answer_wins = pzpr(PZPR, [link, made.solution])
        assert its_link.partition("?")[2] == link.partition("?")[2]
        assert gridwright.parse(its_file) == made.puzzle
        assert answer_wins and not empty_wins


SQUARE = Graph([(1, 2), (2, 3), (3, 4), (4, 1)])
TSPLIB = (
    "NAME : a\nTYPE : HCP\nDIMENSION : 4\nEDGE_DATA_FORMAT : {}\nEDGE_DATA_SECTION\n{}\n-1\nEOF\n"
)


@pytest.mark.parametrize(
    "text",
    [
        "c a square\np edge 4 4\ne 1 2\ne 2 3\ne 3 4\ne 4 1\n",
        "p 4 5\r\ne 1 2\r\ne 2 1\r\ne 2 3\r\ne 3 4\r\ne 4 1",
        TSPLIB.format("EDGE_LIST", "1 2\n2 3\n3 4\n4 1"),
        TSPLIB.format("ADJ_LIST", "1 2 4 -1\n3 2 4 -1"),
    ],
)
def test_graph_files(text):
    assert gridwright.parse(text) == SQUARE
    assert gridwright.check(SQUARE).solutions == ((1, 2, 3, 4),)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("p edge 3 3\ne 1 2\ne 2 9\ne 3 1", "line 3: .*9"),
        ("p edge 3 3\ne 1 2\n", "line 1: .*3 edges"),
        ("p edge 900000 1\ne 1 2", "line 1: .*limit"),
    ],
)
def test_a_bad_graph_file_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        gridwright.parse(text)


@pytest.mark.parametrize("backend", ["auto", "sat", "cpsat", "networkx", "frontier"])
def test_known_counts_of_cycles_and_paths(backend):
    assert gridwright.count(networkx.dodecahedral_graph(), backend).count == 30
    assert gridwright.count(networkx.petersen_graph(), backend).count == 0
    assert gridwright.count(Graph(networkx.complete_graph("abcde"), "c"), backend).count == 24


@pytest.mark.parametrize(
    ("link", "text"),
    [
        ("hitori/3/2/1@%2.2", "hitori/2 3/1 - -/2 - 2"),
        ("hitori/b/2/1/11/", "hitori/1 2/1 1"),
        ("type=editor&pzprv3/hitori/1/2/1_2_/._._/", "hitori+nonempty/1 2/1 2"),
        ("heyawake/3/2/o0g", "heyawake/2 3/- - -/- - -/1 1 1/1 1 1/wall 1 1 right/wall 1 2 right"),
    ],
)
def test_links_as_setters_have_them(link, text):
    assert str(gridwright.parse(f"https://puzz.link/p?{link}")) == text.replace("/", "\n")


def test_a_wall_inside_a_room_counts_in_heyawake():
    walled = gridwright.parse("https://puzz.link/p?heyawake/3/2/o0g")
    assert all("#" in rows[0] for rows in gridwright.solutions(walled))
    assert gridwright.fault(walled, ["...", "..."]) and gridwright.count(walled).count
    for form in ("txt", "puzzlink", "pzpr"):
        assert gridwright.parse(written(walled, form)) == walled


@pytest.mark.parametrize("backend", ["auto", "sat", "cpsat"])
@pytest.mark.parametrize(("edge", "count"), [("1 3", 2), ("1 2", 2), ("1 2\n2 3\n1 3", 0)])
def test_fixed_edges_are_honoured(backend, edge, count):
    text = TSPLIB.format("EDGE_LIST", "1 2\n2 3\n3 4\n4 1\n1 3\n2 4")
    graph = gridwright.parse(text.replace("EOF", f"FIXED_EDGES :\n{edge}\n-1"))
    assert gridwright.parse(str(graph)) == graph
    assert gridwright.count(graph, backend).count == count


def test_too_many_edges_are_refused_from_the_header():
    with pytest.raises(InputError, match="line 1: .*limit"):
        gridwright.parse("p edge 9000 1000001\ne 1 2\ne 1 3\nnonsense")


@pytest.mark.parametrize(
    ("other", "text"),
    [
        ("https://puzz.link/p?slither/3/1/8c", "slitherlink/1 3/3 - 2"),
        ("https://puzz.link/p?mashu/3/1/b", "masyu/1 3/w - b"),
        ("https://puzz.link/p?nurikabe/3/1/-10g.", "nurikabe/1 3/16 - ?"),
        ("loopy.html#3x1t0:3a2", "slitherlink/1 3/3 - 2"),
        ("width 2\nheight 1\nrows\n1\ncolumns\n1\n0\n", "nonogram/1 2/1/0/1"),
    ],
)
def test_other_programs_forms_read_as_our_text(other, text):
    assert str(gridwright.parse(other)) == text.replace("/", "\n")


def test_sudoku_as_one_line_each():
    made = [gridwright.generate("sudoku", difficulty="easy", seed=n).puzzle for n in range(2)]
    lines = [
        "".join(str(n or blank) for n in p.in_cells) for p, blank in zip(made, ".0", strict=True)
    ]
    Path("two.txt").write_text("\n".join(lines))
    assert list(gridwright.read_all("two.txt")) == made


@pytest.mark.parametrize("kind", SMALL_KINDS[8:])
def test_an_unknown_token_is_never_dropped(kind):
    lines = str(small_boards(kind)[0]).split("\n")
    # Any one character may be a room's label.
    lines[2] = ("§=" if kind == "starbattle" else "§") + lines[2][1:]
    with pytest.raises(InputError, match="line 3: .*§"):
        gridwright.parse("\n".join(lines))
