"""The file of a draft. A half-made board may break its genre's form, and must still open again."""

import os
from contextlib import suppress
from copy import copy
from dataclasses import replace
from itertools import chain, count
from pathlib import Path
from typing import Any

from ...puzzles.basics.files import decode, read_bytes, replacing, unpacked_name
from ...puzzles.board.board import NUMBER, Board, GridPuzzle
from ...puzzles.board.rows import Line, LineError
from ...puzzles.family import Family
from ...puzzles.formats.text import kind_on
from ...puzzles.guessing.sheet import Sheet
from ...puzzles.setting.makers import maker_of
from ...puzzles.setting.making import parse_size
from ...solvers.errors import InputError

MOST_CELLS = 10_000


def require_editable(family: Family, cells: int) -> None:
    if family.is_planning or not cells:
        raise InputError(f"a {family.title} is not edited here; change its text")
    if cells > MOST_CELLS:
        raise InputError(f"the board is over the limit of {MOST_CELLS:,} cells for editing")


def empty_board(family: Family, size: str | None) -> GridPuzzle:
    maker, sample = maker_of(family), family.specimen()
    width, height = parse_size(size) if size else (maker and maker.size) or (0, 0)
    require_editable(family, width * height if maker else 0)
    if lacked := family.layout.shape_lacked(width, height):
        raise InputError(f"a {family.name} board {lacked}, and {width}x{height} is not one")
    if width * height > family.most_cells:
        raise InputError(f"the limit for {family.name} is {family.most_cells:,} cells")
    if maker and maker.has_one_size:
        raise InputError(f"begin from its layout: gridwright generate {family.name} --out FILE")
    if sample and not isinstance(sample, Board):
        rows = ["S".ljust(width, "."), *["." * width] * (height - 1)]
        return sample.with_rows(rows)  # type: ignore[no-any-return]
    board, after = family.blank(width, height), family.layout.after_kind
    if after and after.sample:
        board = board.with_layers(**{NUMBER: tuple(map(int, after.sample.split()))})
    # A margin that lists runs has no way to say nothing.
    margins = (layer for layer in family.layout.layers if getattr(layer, "takes_lines", False))
    runs = {each.name: (each.meaning("0"),) * len(board.layers[each.name]) for each in margins}
    return board.with_layers(**runs) if runs else board


def misprinted_board(path: str) -> Board | None:
    """Our own text of one board, with its misprints let be."""
    with suppress(InputError, LineError):
        heading, _, rest = decode(read_bytes(path), path).partition("\n")
        family, numbers = kind_on(Line(1, heading), is_strict=True)
        if family:
            lenient: Any = copy(family)
            lenient.misprints = lambda board: iter(())
            sheet = Sheet(2, rest, is_named=True)
            sheet.numbers = numbers
            if isinstance(board := next(lenient.read(sheet)), Board):
                return replace(board, family=family)
    return None


class DraftFile:
    """It writes over a file only while that holds just what it would itself have written."""

    def __init__(self, puzzle: GridPuzzle, source: str | None, out: str | None) -> None:
        is_source = source and os.path.realpath(out or source) == os.path.realpath(source)
        if out and os.path.lexists(out) and not is_source:
            raise InputError(f"{out} exists; edit that, or give another name")
        if out and Path(out).suffix not in ("", ".txt"):
            raise InputError(
                "a draft is saved as text, so name a .txt file; `convert` does the rest"
            )
        self.path = out or source or f"{puzzle.kind}.txt"
        self.text = f"{puzzle}\n" if is_source else None
        self.path = self.safe_path()

    def safe_path(self) -> str:
        with suppress(OSError, UnicodeDecodeError):
            if self.text and Path(self.path).read_text("utf-8").split() == self.text.split():
                return self.path
        stem, ending = os.path.splitext(unpacked_name(self.path))
        names = (f"{stem}-{number}.txt" for number in count(2))
        first = self.path if ending in ("", ".txt") else f"{stem}.txt"
        return next(name for name in chain([first], names) if not os.path.lexists(name))

    def has(self, puzzle: GridPuzzle) -> bool:
        return self.text == f"{puzzle}\n" and os.path.exists(self.path)

    def save(self, puzzle: GridPuzzle) -> None:
        self.path = self.safe_path()
        with replacing(self.path) as file:
            file.write((text := f"{puzzle}\n").encode())
        self.text = text
