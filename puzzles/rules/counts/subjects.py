"""What a rule may count. Each has literals for the model, and flags for the plain check."""

from array import array
from functools import lru_cache
from itertools import chain, compress
from typing import Any

from ....solvers.errors import InputError
from ....solvers.model.model import Model
from ...answers.answer import Answer, answer_of
from ...answers.digits import BLANK, Digits, Held, digit_variables
from ...answers.drawn import CODE_OF, Drawn
from ...answers.lines import Lines, LinesAndShading
from ...answers.regions import Partition, Regions
from ...answers.shading import Shading, Things
from ...answers.stitches import Stitching
from ...answers.symbols import Symbols
from ...board.board import Board, Picture
from ...board.lattice import lattice_of
from ...board.places import Cell
from ...board.shading import Shaded
from ..scopes.scope import Word


class Subject(Word):
    """Some cells, or some edges. Edges are numbered as the answer's variables, from 0."""

    # The types of answer that have it, and the words for one and for several.
    answers: tuple[type[Answer], ...]
    words: tuple[str, str]
    is_of_edges = False

    def nouns(self, answer: Answer) -> tuple[str, str]:
        return self.words

    def literals(self, puzzle: Board, model: Model) -> "array[int]":
        return variables(model.shown, 1)

    def flags(self, puzzle: Board, answer: Any) -> bytes:
        raise NotImplementedError

    def by_cell(self, puzzle: Board, model: Model) -> dict[Cell, int]:
        """The literal of each cell that may be one of them."""
        pairs = zip(puzzle.cells, self.literals(puzzle, model), strict=False)
        return {cell: literal for cell, literal in pairs if literal}

    def among(self, puzzle: Board, answer: Any) -> set[Cell]:
        """The cells that are, in an answer."""
        return set(compress(puzzle.cells, self.flags(puzzle, answer)))


@lru_cache(64)
def variables(number: int, sign: int) -> "array[int]":
    return array("i", range(sign, sign * (number + 1), sign))


class ShadedCells(Subject):
    """The shaded cells."""

    answers: tuple[type[Answer], ...] = (Shading, LinesAndShading)
    # That of the literal which holds for one.
    sign = 1

    def nouns(self, answer: Answer) -> tuple[str, str]:
        noun = answer.figure.word if isinstance(answer, Things) else "shaded cell"
        return noun, f"{noun}s"

    def literals(self, puzzle: Board, model: Model) -> "array[int]":
        return variables(puzzle.width * puzzle.height, self.sign)

    def cells(self, answer: Shaded | Drawn) -> Shaded:
        return answer.shaded

    def flags(self, puzzle: Board, answer: Shaded | Drawn) -> bytes:
        return self.cells(answer).flags()


class PlacedThings(ShadedCells):
    """The lamps, tents or stars of an answer of `Things`."""

    answers = (Things,)


class UnshadedCells(ShadedCells):
    """The cells that are not shaded, or have no thing in them."""

    sign = -1

    def nouns(self, answer: Answer) -> tuple[str, str]:
        noun = "empty cell" if isinstance(answer, Things) else "unshaded cell"
        return noun, f"{noun}s"

    def cells(self, answer: Shaded | Drawn) -> Shaded:
        return ~answer.shaded


class Holding(Subject):
    """The cells that hold one number or symbol: ``Holding("+", "plus", "pluses")``."""

    answers, sign = (Digits,), 1

    def __init__(self, held: int | str, one: str = "", several: str = "") -> None:
        self.held, self.words = held, (one or str(held), several or f"{one or held}s")

    def value(self, puzzle: Board) -> int:
        if isinstance(self.held, int):
            return self.held
        return answer_of(puzzle, Symbols).value_of[self.held]

    def literals(self, puzzle: Board, model: Model) -> "array[int]":
        """A black cell has none, which is 0."""
        digits, value = digit_variables(puzzle), self.value(puzzle)
        own = (digits.equals(cell, value) if cell in digits else 0 for cell in puzzle.cells)
        return array("i", [self.sign * literal for literal in own])

    def flags(self, puzzle: Board, digits: Held) -> bytes:
        value, wanted = self.value(puzzle), self.sign > 0
        return bytes(
            [cell in digits and (digits[cell] == value) == wanted for cell in puzzle.cells]
        )


class FilledCells(Holding):
    """The cells that are not blank, in an answer of digits or symbols that has blanks."""

    sign = -1


class WalledEdges(Subject):
    """The edges that part two regions."""

    answers, words, is_of_edges, sign = (Regions,), ("wall", "walls"), True, 1

    def literals(self, puzzle: Board, model: Model) -> "array[int]":
        return variables(model.shown, self.sign)

    def flags(self, puzzle: Board, partition: Partition) -> bytes:
        edges, region_of = lattice_of(puzzle.width, puzzle.height).edges(), partition.region_of
        return bytes([(region_of[a] != region_of[b]) == (self.sign > 0) for _, a, b in edges])


class OpenEdges(WalledEdges):
    """The edges inside a region."""

    words, sign = ("open edge", "open edges"), -1


def where_set(bits: int) -> bytes:
    """A table that turns the code of a point into 1 if it has any of these bits."""
    return bytes([bool(code & bits) for code in range(256)])


def loop_literals(model: Model) -> "array[int]":
    """For each point, the helper that holds if the loop passes it."""
    if not model.loops:
        raise InputError("OneLoop must come before any rule that speaks of the cells on the loop")
    literals: array[int] = model.loops[0].literals
    return literals


class VisitedCells(Subject):
    """The cells on the loop. `OneLoop` must be an earlier rule."""

    answers, words = (Lines,), ("cell on the loop", "cells on the loop")
    HAS_WAY = where_set(15)

    def literals(self, puzzle: Board, model: Model) -> "array[int]":
        return loop_literals(model)

    def flags(self, puzzle: Board, drawn: Drawn) -> bytes:
        return drawn.codes.translate(self.HAS_WAY)


class DrawnEdges(Subject):
    """The steps of the lines, from one point to the next."""

    answers, words, is_of_edges = (Lines,), ("line", "lines"), True
    GOES_EAST, GOES_SOUTH = where_set(CODE_OF["e"]), where_set(CODE_OF["s"])

    def flags(self, puzzle: Board, drawn: Drawn) -> bytes:
        width, across = drawn.lattice.width, bytearray(drawn.codes.translate(self.GOES_EAST))
        del across[width - 1 :: width]
        return bytes(drawn.lattice.before) + across + drawn.codes.translate(self.GOES_SOUTH)


class Stitches(Subject):
    """The stitches."""

    answers, words, is_of_edges = (Stitching,), ("stitch", "stitches"), True

    def flags(self, puzzle: Board, rows: Picture) -> bytes:
        marks, width = "".join(rows), puzzle.width
        seams = puzzle.family.answer.seams(puzzle)
        return bytes(
            [marks[a] + marks[b] == ("sn" if b - a == width else "ew") for _, a, b in seams]
        )


class StitchHoles(Subject):
    """The cells at the ends of stitches. `OneHole` must be an earlier rule."""

    answers, words = (Stitching,), ("hole", "holes")

    def literals(self, puzzle: Board, model: Model) -> "array[int]":
        if self not in model.notes:
            raise InputError("OneHole must come before any rule that counts holes")
        return array("i", model.notes[self])

    def flags(self, puzzle: Board, rows: Picture) -> bytes:
        return bytes([mark != "." for mark in chain.from_iterable(rows)])


SHADED, UNSHADED, PLACED = ShadedCells(), UnshadedCells(), PlacedThings()
VISITED, DRAWN, STITCHES, HOLES = VisitedCells(), DrawnEdges(), Stitches(), StitchHoles()
FILLED, WALLS, JOINS = FilledCells(BLANK, "filled cell"), WalledEdges(), OpenEdges()
