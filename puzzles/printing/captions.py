"""The words that go with a printed puzzle, and with its answer."""

from dataclasses import replace
from textwrap import wrap

from ...solvers.problem import Solution
from ..basics.options import PICTURE_OPTIONS
from ..basics.plain_text import command_line
from ..board.entry import Entry
from ..family import Family

ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}


def grade_words(entry: Entry) -> str:
    logic = dict(entry.options).get("logic")
    return f"{logic} logic" if logic else entry.difficulty


def makes_a_picture(entry: Entry) -> bool:
    """If so, its title and the name of its image would give the subject away."""
    return PICTURE_OPTIONS[0] in entry.puzzle.family.options


def without_seed(entry: Entry) -> Entry:
    grading = tuple((name, value) for name, value in entry.options if name == "logic")
    return replace(entry, seed="", options=grading, effort=None)


def name_of(entry: Entry, number: int, is_solved: bool) -> str:
    puzzle, title = entry.puzzle, entry.puzzle.family.title
    if is_solved:
        return f"Answer {number} · {entry.title or title}"
    own = "" if makes_a_picture(entry) else entry.title
    facts = [
        title,
        own,
        entry.author and f"by {entry.author}",
        f"{puzzle.width}×{puzzle.height}",
        grade_words(entry),
    ]
    facts += ["★" * entry.stars + "☆" * (5 - entry.stars)] if entry.stars else []
    facts += [f"par {len(entry.solution)}"] if puzzle.family.is_planning and entry.solution else ()
    return f"{number}. " + " · ".join(dict.fromkeys(filter(None, facts)))


def note_on(entry: Entry, is_solved: bool) -> str:
    if not is_solved:
        facts = [f"effort {entry.effort}"] if entry.effort is not None else []
        return " · ".join([*facts, f"seed: {entry.seed}"] if entry.seed else facts)
    family = entry.puzzle.family
    if entry.solution is None:
        return f"it has no {family.answer.noun}"
    noun = f"shortest {family.answer.noun}" if family.is_planning else family.answer.noun
    return f"the only {noun}" if entry.is_only else f"one of several {noun}s"


def moves_of(family: Family, solution: Solution | None) -> list[str]:
    """Lines of arrows, in fives. A track that is gone over twice does not show their order."""
    moves = solution if family.is_planning and solution else ()
    signs = [ARROWS.get(str(move), f" {move} ") for move in moves]
    return wrap(" ".join("".join(signs[n : n + 5]) for n in range(0, len(signs), 5)), 18)


def command_under(entry: Entry, is_solved: bool) -> str:
    """What makes the puzzle again. If that names a picture, it stands under the answer."""
    options = dict(entry.options)
    if not (entry.seed and options) or is_solved != (PICTURE_OPTIONS[0].name in options):
        return ""
    return command_line("generate", entry.puzzle.kind, options | {"seed": entry.seed})
