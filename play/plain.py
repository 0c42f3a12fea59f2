"""The plain front end: one command a line, answered in words."""

import re
from collections.abc import Callable, Iterable, Iterator

from .games.actions import DIRECTIONS, Action, Outcome, Refused, within
from .games.choosing import rules_of
from .games.routing import HOP_LABELS
from .session import PlaySession

SHARED = "look, look ROW COL, rules, hint, answer, restart, new, help, quit"
SYNONYMS = {
    **dict.fromkeys(("line", "wall", "stitch", "bridge"), "link"),
    **dict.fromkeys(("shade", "place"), "black"),
    "unshade": "white",
    "next": "new",
    "reveal": "answer",
    "pencil": "note",
    "?": "help",
}
COMPASS = {"north": "up", "south": "down", "west": "left", "east": "right"}
WAYS = {way: way for way in DIRECTIONS} | COMPASS | {name[0]: way for name, way in COMPASS.items()}
# Each verb that may name a cell, with a sample of what follows the cell.
TAKING_A_CELL = {
    **dict.fromkeys(("goto", "look", "black", "white", "fill", "clear"), ""),
    **dict.fromkeys(("link", "cross", "draw"), "right"),
    "put": "3",
    "note": "3",
    "box": "3 4",
}
ACTIONS = {
    *TAKING_A_CELL,
    *DIRECTIONS,
    *HOP_LABELS,
    *(f"{one}-{other}" for one in DIRECTIONS for other in DIRECTIONS),
    *("undo", "redo", "repeat", "forced", "hint", "answer", "rules", "restart", "new"),
    *("candidates", "tidy"),
}


def play_plain(session: PlaySession, lines: Iterable[str], say: Callable[[str], None]) -> None:
    for text in opening(session):
        say(text)
    for line in lines:
        words = re.split(r"[\s,]+", line.strip(" \t\r\n\ufeff").lower().removeprefix("hop "))
        if words[0] in ("quit", "q", "exit"):
            return
        for text in reply(session, words[0], words[1:]) if words[0] else ():
            for part in text.split("\n"):
                say(part)


def commands(session: PlaySession) -> str:
    return f"Commands: {session.game.controls.commands}, {SHARED}."


def opening(session: PlaySession) -> Iterator[str]:
    yield f"{session.title}. {session.deal.offer()}"
    yield f"Rules: {rules_of(session.game.puzzle)}"
    yield commands(session)
    yield from session.take_notices()
    yield from session.game.in_words()
    yield situation(session)


def action_in(verb: str, words: list[str], extent: tuple[int, int]) -> Action:
    name = SYNONYMS.get(verb, verb)
    if name not in TAKING_A_CELL:
        if words:
            raise Refused(f"The command {verb} takes no numbers.")
        return Action(name)
    sample, detail = TAKING_A_CELL[name], ""
    usage = f"Give a row and a column, as in: {verb} 1 2 {sample}".rstrip()
    if sample in WAYS and words and words[-1] in WAYS:
        *words, detail = *words[:-1], WAYS[words[-1]]
    if name in ("put", "note"):
        # One number alone is for the selected cell.
        at = 2 if len(words) > 1 else 0
        words, given = words[:at], words[at:]
        if not given or (name == "put" and given[1:]):
            raise Refused(f"Give a row, a column and a number, as in: {verb} 1 2 3")
        detail = " ".join(word.lstrip("0") or "0" for word in given)
    if not all(re.fullmatch("-?[0-9]{1,9}", word) for word in words):
        raise Refused(usage)
    numbers = list(map(int, words))
    if len(numbers) not in {"box": (4,), "goto": (2,)}.get(name, (0, 2)):
        raise Refused(usage)
    cells = [(r - 1, c - 1) for r, c in zip(numbers[::2], numbers[1::2], strict=True)]
    if not all(within(extent, cell) for cell in cells):
        rows, columns = extent
        raise Refused(
            f"Refused: that is off the edge. Rows are 1 to {rows}; columns, 1 to {columns}."
        )
    return Action(name, cells[0] if cells else None, detail, tuple(cells[1:]))


def reply(session: PlaySession, verb: str, words: list[str]) -> Iterator[str]:
    game, name = session.game, SYNONYMS.get(verb, verb)
    if name not in ACTIONS:
        yield (f"Unknown command {name[:30]!r}. " if name != "help" else "") + commands(session)
        return
    try:
        action = action_in(verb, words, game.extent)
    except Refused as refusal:
        yield str(refusal)
        return
    if name == "look":
        yield from (
            [game.describe(action.cell)] if action.cell else [*game.in_words(), situation(session)]
        )
    elif name == "rules":
        yield f"Rules: {rules_of(game.puzzle)}"
    elif name == "answer":
        session.reveal()
        yield from [*session.take_notices(), *(session.answer.in_words() if session.answer else ())]
    else:
        yield from acted(session, action)


def acted(session: PlaySession, action: Action) -> Iterator[str]:
    before, deal = session.game, session.deal
    session.act(action)
    game = session.game
    if session.deal is not deal:
        yield from opening(session)
        return
    if before.result != Outcome.UNFINISHED != game.result:
        yield "The game is over. Type restart, new or quit."
    else:
        # A hint that the screen would keep in sight is not said again.
        stale = getattr(game, "hint", None) is not None and action.name != "hint"
        yield " ".join(filter(None, ["" if stale else game.message, situation(session)]))
        if game.result != Outcome.UNFINISHED:
            yield from game.ending()
            yield session.outcome
    yield from session.take_notices()


def situation(session: PlaySession) -> str:
    return f"{session.game.situation()} {session.game.status()} Score {session.score}."
