"""f-puzzles' links and JSON."""

import json
import re
from urllib.parse import quote

import gridwright
import pytest
from gridwright import Entry, InputError
from gridwright.puzzles.formats.fpuzzles.writing import as_json, as_link
from gridwright.puzzles.formats.reading import parse_entries
from gridwright.puzzles.kinds import find_family
from lzstring import LZString
from variant_boards import CLUES, board

ROWS = "1234", "3412", "2143", "4321"


def fields(given=(), **keys):
    grid = [[{"value": int(n), "given": r in given} for n in row] for r, row in enumerate(ROWS)]
    return {"size": 4, "grid": grid, **keys}


def packed(**keys):
    return LZString().compressToBase64(json.dumps(fields(**keys)))


@pytest.mark.parametrize(("rule", "lines"), [each[:2] for each in CLUES])
def test_each_clue_goes_out_and_comes_back_with_the_same_answers(rule, lines):
    entry = Entry(puzzle=board(rule, lines))
    back = gridwright.parse(as_link(entry))
    assert back == gridwright.parse(as_json(entry))
    assert set(gridwright.solutions(back)) == set(gridwright.solutions(entry.puzzle))


@pytest.mark.parametrize("kind", ["sudoku", "jigsaw", "killer", "skyscrapers"])
def test_the_genres_that_it_has_a_form_for(kind):
    puzzle = find_family(kind).specimen()
    back = gridwright.parse(as_link(Entry(puzzle=puzzle)))
    assert gridwright.check(back).solutions == gridwright.check(puzzle).solutions


@pytest.mark.parametrize("kind", ["kenken", "kakuro", "hitori", "samurai", "sudoku+distinct"])
def test_no_rule_is_left_out_of_a_link(kind):
    with pytest.raises(InputError, match="f-puzzles has no form"):
        as_link(Entry(puzzle=find_family(kind).blank(9, 9)))


def test_its_own_names_and_a_players_marks():
    arrow = {"lines": [["R1C2", "R2C2", "R3C2"]], "cells": ["R1C1", "R1C2"]}
    keys = {"diagonal+": True, "antiking": False, "negative": ["xv"], "arrow": [arrow]}
    keys |= {"littlekillersum": [{"cell": "R5C2", "direction": "UR", "value": "5"}]}
    keys |= {"sandwichsum": [{"cell": "R0C1", "value": ""}]}
    assert str(gridwright.parse(json.dumps(fields(given=[0], **keys)))).split("\n") == [
        *("sudoku+diagonal+xv+arrow+littlekiller", "4 4", "1 2 3 4", *["- - - -"] * 3),
        *("diagonal", "rising", "xv", "all", "arrow", "pill r1c1 r1c2 r2c2 r3c2"),
        *("littlekiller", "5 r5c2 r4c3"),
    ]


def test_links_as_they_are_passed_round():
    text = next(
        filter(
            re.compile("[+]").search,
            (
                packed(
                    given=[0, 2],
                    title="Tea ☕ 🫖",
                    author="A setter",
                    ruleset="Normal rules.",
                    solution=[n],
                )
                for n in range(999)
            ),
        )
    )
    for link in (
        f"https://www.f-puzzles.com/?load={text}",
        f"f-puzzles.com/?load={text.replace('+', ' ')}",
        f"[Try this](https://f-puzzles.com/?load={quote(text, safe='')})",
        f"https://sudokupad.app/fpuzzles{text}?setting-nogrid=1",
        f"https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{text}",
    ):
        (entry,) = parse_entries(link, "a link")
        (again,) = parse_entries(as_link(entry), "a link")
        assert (again.title, again.author, again.ruleset) == (
            "Tea ☕ 🫖",
            "A setter",
            "Normal rules.",
        )
        assert len(again.puzzle.clues) == 8


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(fields(fogOfWar=["R1C1"])), "do not know the rule 'fogOfWar'"),
        (json.dumps(fields(negative=["quadruple"])), "do not know the rule 'negative quadruple'"),
        (json.dumps(fields(killercage=[{"cells": ["R1C1"], "value": "x"}])), "no whole number"),
        (json.dumps(fields(odd=[{"cell": "R5C1"}])), "off the 4x4 board"),
        (json.dumps(fields() | {"size": 9}), "not 9 rows"),
        (json.dumps(fields(line=[{"lines": [["R1C1", "R1C2"]]}])), "no verdict: .*'line'"),
        (f"https://www.f-puzzles.com/?load={packed()[:60]}", "cut short"),
        (f"https://www.f-puzzles.com/?load={'A' * 30_000}", "over the limit"),
        ("https://www.f-puzzles.com/?id=yxyz1234", "short one"),
        ("https://sudokupad.app/ab12cd34ef", "short one"),
        (f"https://sudokupad.app/scl{packed()}", "own form"),
    ],
    ids=lambda value: value[-20:],
)
def test_what_is_not_understood_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        gridwright.parse(text)


def test_drawings_do_no_harm_where_the_known_rules_leave_one_answer():
    drawn = fields(given=[0, 1, 2], text=[{"cells": ["R1C1"], "value": "?"}])
    assert gridwright.check(gridwright.parse(json.dumps(drawn))).status == "unique"
