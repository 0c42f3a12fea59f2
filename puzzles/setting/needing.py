"""Deals a puzzle that needs one technique: all simpler ones leave it unfinished.

What a seed means rests on all of it.
"""

from ...solvers.errors import InputError
from ...solvers.interface import Backend
from ...solvers.run import Run
from ..basics.chance import Chance
from ..basics.options import GRADES
from ..board.entry import Entry, stamped
from ..family import Family
from ..reasoning.coach import coach_of
from ..reasoning.ladder import Aim, ladder_of, techniques_of
from .making import Maker, Request

MOST_DEALS = 100


def letters_of(name: str) -> str:
    """So that "X-Wings" and "xwing" are one name."""
    return "".join(filter(str.isalnum, name.casefold())).removesuffix("s")


def technique_named(family: Family, name: str, difficulty: str | None) -> tuple[str, str]:
    """As `explain` spells it, and the grade of a puzzle that needs it."""
    if family.is_planning or not set(family.grades) <= set(GRADES):
        raise InputError(f"--needs is not for {family.name}, which is not graded by techniques")
    known = techniques_of(family)
    spellings = {letters_of(each): each for each in known}
    if not (technique := spellings.get(letters_of(name))):
        raise InputError(f"{family.name} has no technique {name!r}; choose from {', '.join(known)}")
    grade = GRADES[ladder_of(family)[known[technique]].grade]
    if difficulty and GRADES.index(difficulty) < GRADES.index(grade):
        raise InputError(f"a puzzle that needs {technique} is {grade} at least, not {difficulty}")
    return technique, difficulty or grade


def needing(maker: Maker, request: Request, seed: str, solver: Backend, run: Run) -> Entry:
    """A rung may have several techniques, so each deal is rated. Later ones have fewer clues."""
    family, technique = maker.family, request.needs
    number = techniques_of(family)[str(technique)]
    is_top = GRADES[ladder_of(family)[number].grade] == request.difficulty
    aim = Aim(tuple(sorted({0, number - 1, number}))) if number and is_top else None
    for deal in range(MOST_DEALS):
        chance = Chance(seed, f"{request.kind} {request.size} needs {technique} {deal}")
        asked = stamped(request, aim=aim, plenty=0.5 if deal else 1.0)
        try:
            entry = maker.make(asked, seed, chance, solver, run)
        except InputError:
            break
        rating = coach_of(entry.puzzle, solver, run).rate()
        if technique in rating.figures["techniques"] and rating.difficulty == request.difficulty:
            return entry
    wanted = f"{request.size} {request.kind} puzzle that needs {technique}"
    raise InputError(f"no {wanted} turned up; try another size or seed")
