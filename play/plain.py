"""The plain front end: one command a line, answered in words."""

import re
from collections.abc import Callable, Iterable, Iterator

from ..puzzles.families.paths import MOVES
from ..puzzles.families.paths.walkthrough import move_name
from ..puzzles.plain_text import cell_name, plural
from .actions import DIRECTIONS, Action, on_board
from .mosaic_game import MARK_NAMES, MosaicGame
from .path_game import HOP_LABELS, PathGame
from .table import Game, Table

SHARED = "look, look ROW COL, hint, restart, new, help, quit"
COMMANDS = {
    "mosaic": f"up, down, left, right, goto ROW COL, black, white, fill, undo, redo, {SHARED}",
    "paint": f"up, down, left, right, goto ROW COL, repeat, forced, {SHARED}",
    "knight": f"a hop's letter, goto ROW COL, repeat, forced, {SHARED}",
}
ACTIONS = {
    *DIRECTIONS,
    *HOP_LABELS,
    *(move_name((0, 0), hop) for hop in MOVES["knight"]),
    *("goto", "black", "white", "fill", "undo", "redo"),
    *("repeat", "forced", "hint", "restart", "new"),
}
TAKING_A_CELL = ("goto", "look", "black", "white", "fill")


def play_plain(table: Table, lines: Iterable[str], say: Callable[[str], None]) -> None:
    for text in opening(table):
        say(text)
    for line in lines:
        words = re.split(r"[\s,]+", line.strip(" \t\r\n\ufeff").lower().removeprefix("hop "))
        if words[0] in ("quit", "q", "exit"):
            return
        for text in reply(table, words[0], words[1:]) if words[0] else ():
            say(text)


def opening(table: Table) -> Iterator[str]:
    yield f"{table.title}. Deal it again: {table.deal.again}"
    yield f"Commands: {COMMANDS[table.game.puzzle.kind]}."
    yield from table.take_notices()
    yield from whole_board(table.game)
    yield situation(table.game)


def reply(table: Table, name: str, numbers: list[str]) -> Iterator[str]:
    before, cell = table.game, None
    commands = f"Commands: {COMMANDS[before.puzzle.kind]}."
    if name not in (*ACTIONS, "look"):
        yield commands if name in ("help", "?") else f"Unknown command {name[:30]!r}. {commands}"
        return
    if numbers or name == "goto":
        if name not in TAKING_A_CELL:
            yield f"The command {name} takes no numbers."
            return
        if len(numbers) != 2 or not all(re.fullmatch("-?[0-9]{1,9}", n) for n in numbers):
            yield f"Give a row and a column, as in: {name} 1 2"
            return
        cell = int(numbers[0]) - 1, int(numbers[1]) - 1
        if not on_board(before.puzzle, cell):
            height, width = before.puzzle.height, before.puzzle.width
            yield f"Refused: that is off the edge. Rows are 1 to {height}; columns, 1 to {width}."
            return
    if name == "look":
        yield from [before.describe(cell)] if cell else [*whole_board(before), situation(before)]
        return
    deal = table.deal
    table.act(Action(name, cell))
    game = table.game
    if table.deal is not deal:
        yield from opening(table)
        return
    if before.result != "unfinished" != game.result:
        yield "The game is over. Type restart, new or quit."
    else:
        yield " ".join(filter(None, [game.message, situation(game)]))
        if game.result != "unfinished":
            yield from ending(game)
            yield table.outcome
    yield from table.take_notices()


def situation(game: Game) -> str:
    parts = [game.describe(game.cursor)]
    if isinstance(game, PathGame) and (legal := game.position.legal_steps()):
        labels = game.labels()
        steps = (
            f"{labels[cell] + ': ' if labels else ''}{move_name(game.cursor, cell)} to "
            f"{cell_name(cell)}, {plural(len(game.position.ways_out(cell)), 'way')} out"
            for cell in legal
        )
        parts.append(f"Legal steps: {'; '.join(steps)}.")
    return " ".join([*parts, game.status(), f"Score {game.score}."])


def ending(game: Game) -> Iterator[str]:
    if isinstance(game, PathGame) and game.shown_route:
        steps = (f"{n}: {cell_name(cell)}" for n, cell in enumerate(game.shown_route, 1))
        yield f"One complete route: {'; '.join(steps)}."


def whole_board(game: Game) -> Iterator[str]:
    puzzle = game.puzzle
    step = (
        {cell: n for n, cell in enumerate(game.position.route, 1)}
        if isinstance(game, PathGame)
        else {}
    )
    for r, row in enumerate(puzzle.rows):
        words = []
        for c, mark in enumerate(row):
            if isinstance(game, MosaicGame):
                own = MARK_NAMES[game.mark_at((r, c))]
                clue = "blank" if mark == "." else mark
                words.append(clue if own == "unmarked" else f"{clue} {own}")
            else:
                words.append(
                    f"step {step[r, c]}" if (r, c) in step else "wall" if mark == "#" else "open"
                )
        yield f"Row {r + 1}: {', '.join(words)}."
