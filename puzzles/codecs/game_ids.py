"""A genre's game ID in Simon Tatham's collection, as pieces that are parted by commas."""

from collections.abc import Callable, Mapping
from math import isqrt
from string import ascii_letters, digits

from ...solvers.problem import Problem
from ..board.board import Board
from .decoding import CELLS, MARGINS, Clue, Decoding, OtherRules, Undecodable

Part = Callable[[Decoding], None]


class GameId:
    """``GameId("range", spaced_cells())``: his name for the game, and the parts."""

    def __init__(self, name: str, *parts: Part, option: str = "", in_boxes: bool = False) -> None:
        """`option` follows the size. With `in_boxes` the size is that of a box, height first."""
        self.name, self.parts, self.option, self.in_boxes = name, parts, option, in_boxes

    def size(self, first: int, second: int) -> tuple[int, int]:
        return (first * second, first * second) if self.in_boxes else (first, second)

    def require_our_boxes(self, high: int, wide: int) -> None:
        side = high * wide
        usual = max(n for n in range(1, isqrt(side) + 1) if side % n == 0)
        if self.in_boxes and high != usual:
            ours = f"ours are {side // usual} wide and {usual} high"
            raise OtherRules(f"its boxes are {wide} wide and {high} high, and {ours}")

    def read(self, game: Decoding) -> None:
        for at, part in enumerate(self.parts):
            if at and not game.is_over:
                game.take(",")
            part(game)

    def puzzle(self, game: Decoding, blank: Callable[[int, int], Board]) -> Problem:
        return game.board(blank(game.width, game.height))


def spaced(
    game: Decoding, item: str, meaning: Callable[[str], Clue], places: int = 0
) -> list[Clue | None]:
    """A letter stands for 1 to 26 empty cells, or other places, and _ parts two numbers."""
    values, places = list[Clue | None](), places or game.cells
    while len(values) < places:
        run, clue = game.take(f"([a-z])|_?({item})").group(1, 2)
        values += [None] * (ord(run) - 96) if run else [meaning(clue)]
    if len(values) > places:
        raise Undecodable("it goes on past the board")
    return values


def gaps(game: Decoding, places: int, pattern: str) -> list[int]:
    """Where things are: a letter is the gap before one, and z a gap of 25 with none after."""
    by_gap = "_" + ascii_letters if "_" in pattern else ascii_letters
    found, at = [], 0
    for mark in game.take(pattern)[0].lower():
        if mark == "z":
            at += 25
        else:
            found.append(at + by_gap.index(mark))
            at = found[-1] + 1
    if at > places:
        raise Undecodable("it goes on past the board")
    return found


def spaced_cells(
    item: str = "[0-9]{1,6}", marks: Mapping[str, str] | None = None, optional: bool = False
) -> Part:
    """For an ID: each cell's clue, where a letter is so many empty cells."""

    def meaning(text: str) -> Clue:
        return marks[text] if marks and text in marks else int(text, 36 if text.isalpha() else 10)

    def read(game: Decoding) -> None:
        if not (optional and game.is_over):
            game.layers[CELLS] = spaced(game, item, meaning)

    return read


def full_cells(game: Decoding) -> None:
    """A character a cell, in base 62."""
    marks = game.take(f"[1-9a-zA-Z]{{{game.cells}}}")[0]
    game.layers[CELLS] = list(map((digits + ascii_letters).find, marks))


def no_givens(game: Decoding) -> None:
    """For an ID: a grid of givens, which must be empty."""
    if any(spaced(game, "[0-9]{1,6}", int)):
        raise OtherRules(f"it has givens, and our {game.layout.kind} has none")


def gapped_marks(mark: str) -> Part:
    """For an ID: the gaps between cells that have this mark."""

    def read(game: Decoding) -> None:
        marked = set(gaps(game, game.cells + 1, "[_a-z]+"))
        game.layers[CELLS] = [mark if cell in marked else None for cell in range(game.cells)]

    return read


def gapped_walls(game: Decoding) -> None:
    """A letter is so many seams with no wall, and then one with; a number repeats it."""
    bits: list[bool] = []
    across, down = (game.width - 1) * game.height, game.cells - game.width
    while len(bits) <= across + down:
        mark, times = game.take("([_a-z])([0-9]{0,4})").groups()
        run = [False] * 25 if mark == "z" else [False] * max(ord(mark) - 96, 0) + [True]
        bits += run * int(times or 1)
    if len(bits) > across + down + 1:
        raise Undecodable("it goes on past the board")
    # Those between rows are listed a column at a time.
    rows = game.height - 1
    below = [bits[across + c * rows + r] for r in range(rows) for c in range(game.width)]
    game.set_walls(bits[:across] + below)


def signed_room_clues(game: Decoding) -> None:
    """For an ID: each room's sign and number."""
    found = [game.take("([asmd])([0-9]{1,18})") for _ in range(max(game.room_of) + 1)]
    game.set_room_clues([(int(each[2]), "+-*/"["asmd".index(each[1])]) for each in found])


def listed_margins(game: Decoding) -> None:
    """For an ID: the top and left margins, parted by commas."""
    counts = game.take(f"[0-9]{{1,4}}(,[0-9]{{1,4}}){{{game.width + game.height - 1}}}")[0]
    game.layers[MARGINS] = list(map(int, counts.split(",")))


def slashed_margins(game: Decoding) -> None:
    """For an ID: all four margins, parted by slashes."""
    clues = game.take(f"[0-9]{{0,2}}(/[0-9]{{0,2}}){{{4 * game.width - 1}}}")[0]
    game.layers[MARGINS] = [int(clue) if clue else None for clue in clues.split("/")]
