"""Writes a Latin square and its rules as f-puzzles' JSON, or as a link."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from lzstring import LZString

from ....solvers.errors import InputError
from ...board.board import Board, cut_rows
from ...board.entry import Entry
from ...board.layers import Clue, rc
from ...board.places import Cell
from ...board.rule import Rule
from ...rules.digits.differing import Differ
from ...rules.digits.givens import Givens
from ...rules.digits.skyline import Skyline
from ...rules.digits.sums import AddUpToClue
from ...rules.scopes.lines import COLUMN, ROW
from ...rules.scopes.near import BOX
from ...rules.scopes.rooms import ROOM
from ...rules.variants.balances import Arrow
from ...rules.variants.houses import Diagonal, Windoku
from ...rules.variants.listing import Listing, is_latin, scopes_of
from ...rules.variants.outside import LittleKiller
from .keys import FLAGS, LISTS, SITE, WAYS

Fields = dict[str, Any]
KEYS = {(key.rule, key.word): name for name, key in LISTS.items()}
KEYS |= {("xv", "x"): "xv", ("xv", "v"): "xv", ("arrow", "pill"): "arrow"}
FLAG_KEYS = {(key.rule, key.word): name for name, key in FLAGS.items()}
# What a line `all` sets: some flags, and some of what `negative` lists.
ALL_GIVEN = {
    ("kropki", "all"): (["nonconsecutive"], ["ratio"]),
    ("kropki", "all white"): (["nonconsecutive"], []),
    ("kropki", "all black"): ([], ["ratio"]),
    ("xv", "all"): ([], ["xv"]),
}


def as_link(entry: Entry) -> str:
    return SITE + str(LZString().compressToBase64(as_json(entry)))


def as_json(entry: Entry) -> str:
    return json.dumps(fields_of(entry), separators=(",", ":"))


def fields_of(entry: Entry) -> Fields:
    board, family = entry.puzzle, entry.puzzle.family
    if not (isinstance(board, Board) and is_latin(family.bound_rules)) or family.is_outside:
        raise InputError(f"f-puzzles has no form for a {board.kind} puzzle")
    texts = {"title": entry.title, "author": entry.author, "ruleset": entry.ruleset}
    fields: Fields = {"size": board.width, **{key: text for key, text in texts.items() if text}}
    cells = bare_cells(board)
    fields["grid"] = cut_rows(list(cells.values()), board.width)
    for rule in family.bound_rules:
        for name, clue in clues_of(rule, board):
            if name == "givens":
                # A second given for a cell must not replace the first.
                if cells[clue.cells[0]].setdefault("value", clue.number) != clue.number:
                    raise InputError("f-puzzles has no form for two givens in one cell")
                cells[clue.cells[0]]["given"] = True
            elif name == "candidates":
                if (
                    cells[clue.cells[0]].setdefault("givenPencilMarks", clue.numbers)
                    != clue.numbers
                ):
                    raise InputError(
                        "f-puzzles has no form for two lists of candidates in one cell"
                    )
            else:
                add(fields, name, clue, rule, board)
    return fields


def bare_cells(board: Board) -> dict[Cell, Fields]:
    scopes = scopes_of(board.family.bound_rules)
    if BOX in scopes:
        return {cell: {} for cell in board.cells}
    rooms = board.room_of if ROOM in scopes else [None] * len(board.cells)
    return {cell: {"region": room} for cell, room in zip(board.cells, rooms, strict=True)}


def clues_of(rule: Rule, board: Board) -> Iterable[tuple[str, Clue]]:
    """Each as that of a rule which f-puzzles has."""
    if isinstance(rule, Differ) and rule.scope in (ROW, COLUMN, BOX, ROOM):
        return []
    if isinstance(rule, Givens | Skyline):
        name = "givens" if isinstance(rule, Givens) else "skyscraper"
        return [(name, Clue((at,), "", (n,))) for at, n in rule.told(board).items()]
    if isinstance(rule, AddUpToClue) and rule.differs:
        sums = rule.sums(board)
        return [("cages", Clue((*cells,), "", () if n is None else (n,))) for cells, n in sums]
    if isinstance(rule, Windoku):
        return [("extra", Clue((*window,))) for window in rule.groups(board)]
    if isinstance(rule, Diagonal):
        return [(rule.name, Clue((), word)) for word in rule.marked(board)]
    if isinstance(rule, Listing) and rule.name == "greater":
        return [("thermo", Clue(clue.cells[::-1])) for clue in rule.listed(board)]
    if isinstance(rule, Listing):
        return [(rule.name, clue) for clue in rule.listed(board)]
    if (rule.name, "") in FLAG_KEYS:
        return [(rule.name, Clue(()))]
    raise InputError(f"f-puzzles has no form for this rule of {board.kind}: {rule.sentence}")


def names(cells: Iterable[Cell]) -> list[str]:
    return [rc(cell).upper() for cell in cells]


def add(fields: Fields, name: str, clue: Clue, rule: Rule, board: Board) -> None:
    if (sort := (name, clue.word)) in FLAG_KEYS:
        fields[FLAG_KEYS[sort]] = True
    elif sort in ALL_GIVEN:
        flags, negatives = ALL_GIVEN[sort]
        fields |= dict.fromkeys(flags, True)
        fields["negative"] = sorted({*fields.get("negative", ()), *negatives})
    else:
        fields.setdefault(KEYS[sort], []).append(dict(item_of(KEYS[sort], clue, rule, board)))


def item_of(key: str, clue: Clue, rule: Rule, board: Board) -> Iterator[tuple[str, object]]:
    cells, field = names(clue.cells), LISTS[key].field
    if isinstance(rule, Arrow) and key == "arrow":
        circle, shaft = rule.ends(clue)
        yield from (("lines", [names([rule.root(clue), *shaft])]), ("cells", names(circle)))
        return
    if key == "clone":
        yield from (("cells", cells[: len(cells) // 2]), ("cloneCells", cells[len(cells) // 2 :]))
    else:
        yield field, {"lines": [cells], "cells": cells, "cell": cells[0]}[field]
    if isinstance(rule, LittleKiller):
        yield "direction", next(name for name, way in WAYS.items() if way == rule.way(clue))
        yield "cells", names(rule.covered(board, clue))
    if key == "quadruple":
        yield "values", clue.numbers
    elif key == "xv" or clue.numbers:
        yield "value", clue.word.upper() if key == "xv" else str(clue.number)
