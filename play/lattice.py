"""Draws the part of a board that is in view. Four columns by two lines make a square cell."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from ..puzzles.board import Cell
from .mosaic_game import BLACK, MARK_NAMES, UNMARKED, WHITE, MosaicGame
from .path_game import PathGame
from .table import Game

# A style and its text.
Piece = tuple[str, str]
Line = list[Piece]
TO_ASCII = str.maketrans("█■·◉◇△×●─│┼━┃╋▲▼◀▶", "##.@+^xo  .-|+^v<>")


class View(NamedTuple):
    rows: range
    columns: range
    # The columns that a cell takes, with the line to its left.
    pitch: int


def pitch_for(game: Game) -> int:
    numbers = len(str(len(game.shown_route))) if isinstance(game, PathGame) else 0
    return 1 + max(3, numbers)


def mosaic_cell(game: MosaicGame, cell: Cell) -> Piece:
    """A clue is have/need; the sign between the two numbers shows the cell's own mark."""
    mark, clue = game.mark_at(cell), game.clue_at(cell)
    style = f"class:{MARK_NAMES[mark]}"
    if clue is None:
        return f"{style}.blank", {BLACK: "███", WHITE: " · ", UNMARKED: "   "}[mark]
    black, unmarked = game.tally(cell)
    if cell in game.broken:
        style += " class:broken"
    elif not unmarked:
        style += ".finished"
    return style, f"{black}{ {BLACK: '■', WHITE: '·', UNMARKED: '/'}[mark] }{clue}"


def path_cells(game: PathGame, width: int) -> Callable[[Cell], Piece]:
    position, labels, legal = game.position, game.labels(), game.position.legal_steps()
    puzzle, numbers = game.puzzle, {cell: n for n, cell in enumerate(game.shown_route, 1)}

    def draw(cell: Cell) -> Piece:
        painted = not position.unpainted[cell[0] * puzzle.width + cell[1]]
        if cell not in puzzle.neighbours:
            return "class:wall", "█" * width
        if numbers:
            return "class:painted" if painted else "class:open", str(numbers[cell]).center(width)
        if cell == game.cursor:
            return "class:painted class:cursor", " ◉ "
        if painted:
            return "class:painted", " ● "
        if cell in legal:
            return "class:legal", f"{labels.get(cell, ' ')}◇{len(position.ways_out(cell))}"
        if cell in position.thin:
            return ("class:loose", " △ ") if position.ways_out(cell) else ("class:broken", " × ")
        return "class:open", "   "

    return draw


def heavy_lines(game: Game, view: View) -> dict[Cell, Piece]:
    """What replaces the thin lines, by place on a grid in which cell (r, c) is at (2r+1, 2c+1)."""
    across = "━" * (view.pitch - 1)
    lines: dict[Cell, Piece] = {}
    if isinstance(game, PathGame) and game.puzzle.kind == "paint":
        stem = "┃".center(view.pitch - 1)
        for (r, c), (r2, c2) in pairwise(game.shown_route or game.position.route):
            if r in view.rows or r2 in view.rows:
                lines[r + r2 + 1, c + c2 + 1] = "class:painted", "━" if r == r2 else stem
    elif isinstance(game, MosaicGame) and game.clue_at(game.cursor) is not None:
        (top, left), *_, (bottom, right) = game.puzzle.block(game.cursor) * 2
        ys, xs = range(2 * top, 2 * bottom + 3), range(2 * left, 2 * right + 3)
        for y in ys:
            for x in xs if y in (ys[0], ys[-1]) else (xs[0], xs[-1]):
                lines[y, x] = "class:outline", across if x % 2 else "┃" if y % 2 else "╋"
    return lines


def lattice(game: Game, view: View, selected: Cell | None) -> Iterator[Line]:
    if isinstance(game, PathGame):
        draw = path_cells(game, view.pitch - 1)
    else:
        draw = partial(mosaic_cell, game)
    lines = heavy_lines(game, view)
    if selected:
        y, x = 2 * selected[0] + 1, 2 * selected[1] + 1
        lines[y, x - 1], lines[y, x + 1] = ("class:selection", "["), ("class:selection", "]")
    ys = range(2 * view.rows.start, 2 * view.rows.stop + 1)
    xs = range(2 * view.columns.start, 2 * view.columns.stop + 1)
    # Arrows on the frame show where the board goes on.
    more = {
        "▲": [(ys[0], x) for x in xs[::2] if view.rows.start],
        "▼": [(ys[-1], x) for x in xs[::2] if view.rows.stop < game.puzzle.height],
        "◀": [(y, xs[0]) for y in ys[::2] if view.columns.start],
        "▶": [(y, xs[-1]) for y in ys[::2] if view.columns.stop < game.puzzle.width],
    }
    lines |= {place: ("class:grid", arrow) for arrow, places in more.items() for place in places}
    thin = {(0, 0): "┼", (0, 1): "─" * (view.pitch - 1), (1, 0): "│"}
    for y in ys:
        yield [
            draw((y // 2, x // 2))
            if y % 2 and x % 2
            else lines.get((y, x)) or ("class:grid", thin[y % 2, x % 2])
            for x in xs
        ]


def finished_picture(game: MosaicGame, view: View) -> Iterator[Line]:
    looks = {
        BLACK: ("class:black.blank", "█" * view.pitch),
        WHITE: ("class:white", " " * view.pitch),
    }
    for r in view.rows:
        for _ in range(view.pitch // 2):
            yield [looks[game.marks[r][c]] for c in view.columns]
