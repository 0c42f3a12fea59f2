"""Where a game's board comes from, and the command that brings it back."""

import shlex
from typing import Any, NamedTuple

from ..puzzles.chance import fresh_seed
from ..puzzles.families.mosaic import Mosaic
from ..puzzles.generating import fulfil
from ..puzzles.making import make_request
from ..solvers.errors import InputError, OutOfBudget
from ..solvers.interface import Backend, Run
from ..solvers.jobs import backend_for
from .actions import THINKING_SECONDS


class Deal(NamedTuple):
    puzzle: Any
    difficulty: str
    again: str


CHECKER = Deal(
    Mosaic(["2332", "3543", "3453", "2332"]), "checker", "gridwright play mosaic --checker"
)


def command_for(game: str, options: dict[str, Any]) -> str:
    words = ["gridwright", "play", f"./{game}" if game.startswith("-") else game]
    for name, value in options.items():
        if value is True:
            words.append(f"--{name}")
        elif value is not None and value is not False:
            text = str(value)
            words += [f"--{name}={text}"] if text.startswith("-") else [f"--{name}", text]
    return " ".join(map(quoted, words))


def quoted(word: str) -> str:
    """Quoted for a shell, with control characters spelt so that the command can be shown."""
    if word.isprintable():
        return shlex.quote(word)
    raw = word.encode("utf-8", "surrogateescape")
    return (
        "$'" + "".join(chr(b) if chr(b).isalnum() and b < 128 else f"\\x{b:02x}" for b in raw) + "'"
    )


def generated(
    kind: str,
    options: dict[str, Any],
    solver: Backend,
    *,
    seed: str | None = None,
    day: str | None = None,
    timeout: float | None = None,
) -> Deal:
    if day:
        seed = f"daily {day}"
    elif seed is None:
        seed = fresh_seed()
    entry = fulfil(make_request(kind, **options), solver, timeout, seed)
    again = command_for(kind, options | ({"daily": day} if day else {"seed": seed}))
    return Deal(entry.puzzle, entry.difficulty, again)


def given(puzzle: Any, path: str, solver: Backend, timeout: float | None) -> Deal:
    from ..puzzles.diagnosis import why_unsolvable

    run = Run(THINKING_SECONDS if timeout is None else timeout)
    try:
        grade, answer, _ = puzzle.record.coach(puzzle, backend_for(puzzle, solver), run).verdict()
    except OutOfBudget:
        raise OutOfBudget(f"{path}: no solution was found in time; raise --timeout") from None
    if answer is None:
        raise InputError(f"{path} cannot be won: {why_unsolvable(puzzle, solver)}")
    return Deal(puzzle, grade, command_for(path, {}))


def options_like(deal: Deal) -> dict[str, Any]:
    """Options for a new board of the same size and grade, as far as one can be generated."""
    puzzle = deal.puzzle
    if deal is CHECKER:
        return {}
    graded = deal.difficulty not in ("ambiguous", "checker")
    size = f"{puzzle.width}x{puzzle.height}"
    return {"size": size, "difficulty": deal.difficulty if graded else None}
