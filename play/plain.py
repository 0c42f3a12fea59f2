"""The plain front end: one command a line, answered in words."""

import re
from collections.abc import Callable, Iterable, Iterator

from .actions import DIRECTIONS, Action, Outcome, on_board
from .routing import HOP_LABELS
from .table import Table

SHARED = "look, look ROW COL, hint, answer, restart, new, help, quit"
SYNONYMS = {
    "shade": "black",
    "unshade": "white",
    "next": "new",
    "reveal": "answer",
    "stitch": "link",
    "?": "help",
}
COMPASS = {"north": "up", "south": "down", "west": "left", "east": "right"}
WAYS = {way: way for way in DIRECTIONS} | COMPASS | {name[0]: way for name, way in COMPASS.items()}
TAKING_A_CELL = ("goto", "look", "black", "white", "fill", "link", "cross")
ACTIONS = {
    *TAKING_A_CELL,
    *DIRECTIONS,
    *HOP_LABELS,
    *(f"{one}-{other}" for one in DIRECTIONS for other in DIRECTIONS),
    *("undo", "redo", "repeat", "forced", "hint", "answer", "restart", "new"),
}


def play_plain(table: Table, lines: Iterable[str], say: Callable[[str], None]) -> None:
    for text in opening(table):
        say(text)
    for line in lines:
        words = re.split(r"[\s,]+", line.strip(" \t\r\n\ufeff").lower().removeprefix("hop "))
        if words[0] in ("quit", "q", "exit"):
            return
        for text in reply(table, SYNONYMS.get(words[0], words[0]), words[1:]) if words[0] else ():
            for part in text.split("\n"):
                say(part)


def commands(table: Table) -> str:
    return f"Commands: {table.game.commands}, {SHARED}."


def opening(table: Table) -> Iterator[str]:
    yield f"{table.title}. Deal it again: {table.deal.again}"
    yield commands(table)
    yield from table.take_notices()
    yield from table.game.in_words()
    yield situation(table)


def reply(table: Table, name: str, numbers: list[str]) -> Iterator[str]:
    before, cell, way = table.game, None, ""
    if name not in ACTIONS:
        yield f"Unknown command {name[:30]!r}. " * (name != "help") + commands(table)
        return
    if name in ("link", "cross") and numbers and numbers[-1] in WAYS:
        way = " " + WAYS[numbers.pop()]
    if numbers or name == "goto":
        if name not in TAKING_A_CELL:
            yield f"The command {name} takes no numbers."
            return
        if len(numbers) != 2 or not all(re.fullmatch("-?[0-9]{1,9}", n) for n in numbers):
            yield f"Give a row and a column, as in: {name} 1 2{way}"
            return
        cell = int(numbers[0]) - 1, int(numbers[1]) - 1
        if not on_board(before.puzzle, cell):
            height, width = before.puzzle.height, before.puzzle.width
            yield f"Refused: that is off the edge. Rows are 1 to {height}; columns, 1 to {width}."
            return
    if name == "look":
        yield from [before.describe(cell)] if cell else [*before.in_words(), situation(table)]
    elif name == "answer":
        table.reveal()
        yield from [*table.take_notices(), *(table.answer.in_words() if table.answer else ())]
    else:
        yield from acted(table, Action(name + way, cell))


def acted(table: Table, action: Action) -> Iterator[str]:
    before, deal = table.game, table.deal
    table.act(action)
    game = table.game
    if table.deal is not deal:
        yield from opening(table)
        return
    if before.result != Outcome.UNFINISHED != game.result:
        yield "The game is over. Type restart, new or quit."
    else:
        # A hint that the screen would keep in sight is not said again.
        stale = getattr(game, "hint", None) is not None and game.hints == before.hints
        yield " ".join(filter(None, [game.message * (not stale), situation(table)]))
        if game.result != Outcome.UNFINISHED:
            yield from game.ending()
            yield table.outcome
    yield from table.take_notices()


def situation(table: Table) -> str:
    return f"{table.game.situation()} {table.game.status()} Score {table.score}."
