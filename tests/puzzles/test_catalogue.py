"""Finding a kind among a hundred."""

import json

import gridwright
import pytest
from gridwright import InputError
from gridwright.puzzles.catalogue import BUILT_IN, WELL_KNOWN, bare, kind_called
from gridwright.puzzles.kinds import find_family


def test_no_name_is_of_two_kinds_and_each_title_is_the_familys():
    for kind, entry in BUILT_IN.items():
        assert {kind_called(name) for name in (kind, entry.title, *entry.aliases)} == {kind}
        assert bare(find_family(kind).title) == bare(entry.title)
    assert set(WELL_KNOWN) < set(BUILT_IN)


def test_another_name_serves_wherever_the_kinds_own_does():
    assert gridwright.generate("Light Up", size="5x5", seed=1).puzzle.kind == "akari"
    assert gridwright.generate("takuzu", size="6x6", seed=1).puzzle.kind == "binairo+distinct"
    five = gridwright.generate("fivecells", size="5x5", seed=1).puzzle
    assert five.number == 5 and gridwright.parse("palisade\n" + str(five).split("\n", 1)[1]) == five


@pytest.mark.parametrize(
    ("slip", "meant"),
    [("shakshaka", "shakashaka"), ("sudoko", "sudoku"), ("gokigan", "gokigen .slant.")],
)
def test_a_near_miss_gets_a_suggestion(slip, meant):
    with pytest.raises(InputError, match=f"did you mean {meant}"):
        gridwright.generate(slip)


@pytest.mark.parametrize("title", ["The Snake in the Cave", "Snake", "Castle", "snake\nmosaic"])
def test_an_everyday_word_in_a_title_names_no_kind(title):
    assert gridwright.parse(f"{title}\n2332\n3543\n3453\n2332").kind == "mosaic"


def test_kinds_fits_a_screen_and_finds_by_name_section_or_rule(cli):
    def found(*words):
        lines = cli("kinds", *words, "--json").stdout.splitlines()
        return [json.loads(line)["kind"] for line in lines]

    lines = cli("kinds").stdout.splitlines()
    assert len(lines) < 24 and max(map(len, lines)) < 80
    assert set(BUILT_IN) < set(" ".join(lines).split())
    assert found("tracks") == ["pipeline"] and found("regions")[:2] == ["shikaku", "galaxies"]
    assert found("vampire") == ["undead"]
