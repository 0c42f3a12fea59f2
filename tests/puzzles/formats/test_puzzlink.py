"""A link is read under the rules of its own site, and written only if it opens as our puzzle."""

import gridwright
import pytest
from gridwright import InputError
from gridwright.puzzles.formats.puzzlink import as_link, as_pzpr
from gridwright.puzzles.formats.reading import parse_entries
from gridwright.puzzles.kinds import built_in_families


def opened(link, kind=None):
    return gridwright.parse(f"https://puzz.link/p?{link}", kind)


def board(text):
    return gridwright.parse(text.replace("/", "\n"))


def empty(kind, side):
    return board(f"{kind}/{side} {side}" + ("/" + " ".join("-" * side)) * side)


@pytest.mark.parametrize(
    "family", [each for each in built_in_families() if each.link], ids=lambda f: f.name
)
def test_a_link_reads_back_whatever_clings_to_it(family):
    puzzle = family.specimen()
    for tail in ("", "/", "&id=7", "?from=mail", "#top", "%22", "%22%3Ea", ".0", "/."):
        (entry,) = parse_entries(as_link(puzzle) + tail, "")
        assert entry.puzzle == puzzle and "ends before" not in str(entry.remarks)


@pytest.mark.parametrize(
    ("short", "whole"),
    [
        ("nurikabe/3/3/3", "nurikabe/3/3/3n"),
        ("nurikabe/3/3/3%22", "nurikabe/3/3/3n"),
        ("nurikabe/2/2", "nurikabe/2/2/j"),
        ("masyu/3/3/i", "masyu/3/3/i00"),
        ("heyawake/3/2/a01", "heyawake/3/2/a01g"),
    ],
)
def test_a_short_body_ends_in_empty_cells(short, whole):
    with pytest.warns(UserWarning, match="ends before the board"):
        assert opened(short) == opened(whole)


@pytest.mark.parametrize(
    ("names", "body"),
    [
        ("heyawake heyawacky", "3/2/a01g"),
        ("akari lightup bijutsukan", "2/1/1."),
        ("skyscrapers skyscraper building", "2/2/1m"),
        ("numlin numberlink arukone/e", "3/1/1g1"),
        ("fillomino fillomino01", "2/1/2g"),
        ("hashi hashikake bridges", "3/1/1g1"),
        ("masyu mashu pearl", "3/1/b"),
        ("slitherlink slither", "3/1/8c"),
        ("yajilin yajirin", "2/1/40a"),
    ],
)
def test_other_names_of_a_type(names, body):
    assert {opened(f"{name}/{body}").kind for name in names.split()} == {names.split()[0]}


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("sudoku/8/8/zzzj", "boxes there are 2x2"),
        ("nurikabe/2/1/0g", "0 is no clue"),
        ("nurikabe/2/1/2g3", "past the board"),
        ("skyscrapers/2/2/.m", "in a margin"),
        ("nonogram/2/2/102.", "in a margin"),
        ("nurikabe/2/1/A", "cannot stand there"),
        ("numlin/4/1/11..", r"there \? joins only \?"),
        ("arukone/4/1/1111", "no numberlink that we take: 1 stands 4 times"),
        ("slither/f/3/1/8c", "rules are changed"),
        ("yajikazu/2/1/0g", "'yajikazu'"),
    ],
)
def test_a_link_that_is_not_our_puzzle_is_refused(link, cause):
    with pytest.raises(InputError, match=cause):
        opened(link)


def test_a_sudoku_is_written_only_where_the_boxes_agree():
    for side in (4, 6, 9, 16, 25):
        assert gridwright.parse(as_link(empty("sudoku", side))) == empty("sudoku", side)
    for side in (8, 10, 12, 15, 20):
        with pytest.raises(InputError, match="boxes"):
            as_link(empty("sudoku", side))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("nonogram/1 3/1/1/1/?", r"clue \?"),
        ("nonogram/1 256/" + "1/" * 256 + "256", "clue 256"),
        ("nonogram/1 2/1/1/1 1", "more runs"),
        ("skyscrapers/2 2/? -/- -/- -/- -/- -/- -", r"clue \?"),
        ("tents/1 2/? 1/1/T -", r"clue \?"),
        ("hitori/1 3/0 0 1", "number 0"),
        ("lits/2 3/1 1 1/@ 1 1", "holes"),
        ("numberlink/1 2/1 ?", "joins only"),
        ("hitori/2 2/1 2/2 1", "no cell shaded"),
        ("nurikabe+nonempty/1 2/1 -", "no form for a nurikabe.nonempty"),
    ],
    ids=lambda text: text[:20],
)
def test_what_a_link_cannot_hold_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        as_link(board(text))


@pytest.mark.parametrize("write", [as_link, as_pzpr])
def test_a_room_in_pieces_cannot_be_written_as_walls(write):
    with pytest.raises(InputError, match="several pieces"):
        write(board("lits/1 3/1 2 3").with_layers(rooms=(0, 1, 0)))


def test_a_question_mark_asks_nothing_of_a_heyawake_room():
    assert opened("heyawake/3/2/a01.") == opened("heyawake/3/2/a01g")


def test_a_0_has_no_twin_in_a_hitori_link():
    assert opened("hitori/4/1/0011") == board("hitori/1 4/- - 1 1")


@pytest.mark.parametrize(
    ("link", "kind", "count"),
    [
        ("lits/3/2/g0", "lits", 4),
        ("numlin/3/3/1g1i2g2", "numlin", 7),
        ("arukone/3/3/1g1i2g2", "numberlink", 0),
        ("hitori/2/2/1221", "hitori+nonempty", 4),
        ("hitori/2/2/1123", "hitori", 2),
        ("heyawake/2/2/00g", "heyawake+nonempty", 4),
        ("kurodoko/2/2/3i", "kuromasu+nonempty", 1),
        ("fillomino/3/1/i", "fillomino", 3),
        ("fillomino/3/1/ig", "fillomino+walls", 1),
        ("tentaisho/3/3/mele02", "galaxies", 1),
    ],
)
def test_a_link_has_the_rules_of_its_site(link, kind, count):
    puzzle = opened(link)
    assert (puzzle.kind, gridwright.count(puzzle).count) == (kind, count)
    assert as_link(puzzle).endswith(f"?{link}")
    assert gridwright.parse(str(puzzle)) == puzzle


def test_a_rule_that_the_site_adds_is_read_whichever_kind_is_asked_for():
    assert opened("hitori/2/2/1221", "hitori").kind == "hitori+nonempty"
    assert opened("hitori/2/2/1123", "hitori+nonempty").kind == "hitori+nonempty"
    assert gridwright.parse(as_pzpr(opened("hitori/2/2/1221"))).kind == "hitori+nonempty"
    with pytest.raises(InputError, match="says that it is numlin"):
        opened("numlin/3/3/1g1i2g2", "numberlink")
