"""Changes a setter's own puzzle: `mend` adds clues, and `thin` drops them."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from ...solvers.errors import BackendError, InputError
from ...solvers.interface import Backend
from ...solvers.jobs import first_two
from ...solvers.problem import Problem, Solution
from ...solvers.run import Run
from ...solvers.states import Status
from ..answers.shading import Shading
from ..basics.chance import Chance
from ..basics.options import GRADES, strength_of
from ..basics.plain_text import listed
from ..board.board import Board
from ..board.places import Cell, named
from ..reasoning.coach import Coach, Ungraded, coach_of
from ..reasoning.rating import coach_for
from .making import refuse
from .mending import Mended, Mender
from .paired_mending import PairedMender
from .pairing import Pairing, pairing_for
from .reshaping import Reshaper
from .sifting import needed_clues
from .thinning import has_loose_clues, spare_sites

MENDING_SECONDS = 10.0


@dataclass(frozen=True, kw_only=True)
class Edit:
    """A puzzle with one solution, and the ``cells`` at which clues were added or removed."""

    puzzle: Any
    solution: Solution
    difficulty: str
    cells: tuple[Cell, ...]
    # For `mend`: whether it is proved that no fewer would do.
    fewest: bool = False
    # Whether `mend` had no clue to add, and so moved cells or changed clues there.
    is_changed: bool = False
    remarks: tuple[str, ...] = ()


def mend(
    puzzle: Problem,
    backend: str | Backend = "auto",
    *,
    difficulty: str | None = None,
    picture: str | os.PathLike[str] | None = None,
    symmetry: str | None = None,
    timeout: float | None = MENDING_SECONDS,
) -> Edit:
    """Make a puzzle unique by adding the fewest clues, or walls, that turn up in the time.

    Where none can be added, it moves cells between rooms, or changes or moves clues. ``symmetry``
    is "rotate", "mirror" or "none", and by default the draft's own. Raises InputError if it has no
    solution or cannot be mended.

    >>> mended = mend(Mosaic(["1..", "...", "..."]))
    >>> len(mended.cells), mended.fewest
    (2, True)
    """
    coach = coach_for(puzzle, backend, timeout)
    aim = None
    if picture is not None:
        from .pictures import load_picture

        if not isinstance(coach.family.answer, Shading):
            raise InputError(f"the answer of a {puzzle.kind} puzzle is no picture")
        rows = load_picture(os.fspath(picture), (coach.puzzle.width, coach.puzzle.height))
        aim = coach.family.variables_in(puzzle, rows)
    is_unique = not coach.family.is_planning and len(coach.answers()) == 1
    if is_unique and difficulty is None and aim is None and symmetry in (None, "none"):
        return edit(coach, coach.puzzle, (), True)
    remarks = list[str]()
    mended, cells, fewest, is_changed = best_mending(coach, difficulty, aim, symmetry, remarks)
    result = replace(edit(coach, mended, cells, fewest), is_changed=is_changed)
    if difficulty in GRADES and (grade := logic_grade(result, coach)) != difficulty:
        remarks.append(f"no {difficulty} puzzle turned up, and this one is {grade}")
    if aim is not None and (off := aim ^ coach.family.variables_in(mended, result.solution)):
        where = named(coach.places(sorted(off)[:12])) + (" and on" if len(off) > 12 else "")
        remarks.append(f"your clues do not allow the picture; the answer differs at {where}")
    return replace(result, remarks=tuple(remarks))


def best_mending(
    coach: Coach[Board],
    grade: str | None,
    aim: set[int] | None,
    asked: str | None,
    remarks: list[str],
) -> Mended:
    """Clues are added if that will do. A symmetry gives way only if it was not asked for."""
    family, board = coach.family, coach.puzzle
    if not isinstance(board, Board) or family.is_planning:
        if not (mender := family.mender()):
            raise InputError(f"there is nothing to add: {family.why_no_editing}")
        refuse(f"is not for a {family.name} board", symmetry=asked if asked != "none" else None)
        return mender(coach, grade, aim).best()  # type: ignore[no-any-return]
    ways: list[tuple[Pairing, bool]] = []
    for of_frame in (False, True) if has_loose_clues(family) else (True,):
        pairing = pairing_for(board, asked, of_frame)
        ways += [
            (pairing, of_frame),
            *[(Pairing(board), of_frame)] * bool(pairing.symmetries and not asked),
        ]
    for number, (pairing, of_frame) in enumerate(ways):
        try:
            if of_frame:
                found = Reshaper(coach, grade, pairing).best()
            elif pairing.symmetries:
                found = PairedMender(coach, grade, aim, pairing).best()
            else:
                found = Mender(coach, grade, aim).best()
        except Ungraded:
            if number + 1 == len(ways):
                raise
            continue
        if pairing.symmetries:
            remarks += () if asked else kept_symmetry(pairing)
        elif number and ways[number - 1][0].symmetries:
            remarks.append("nothing that keeps its symmetry turned up")
        break
    return found


def thin(
    puzzle: Problem,
    backend: str | Backend = "auto",
    *,
    difficulty: str | None = None,
    keep: Iterable[Cell] = (),
    seed: str = "",
    symmetry: str | None = None,
    timeout: float | None = None,
) -> Edit:
    """Drop clues while the answer stays the only one, and no harder than it is or than asked.

    The clues at the cells in ``keep`` stay, and so does the ``symmetry``, as in `mend`.
    Raises InputError unless there is one solution.

    >>> thin(Mosaic(["000", "000", "000"]), keep=[(1, 1)]).puzzle.rows
    ('...', '.0.', '...')
    """
    coach, kept = coach_for(puzzle, backend, timeout), set(keep)
    puzzle, family = coach.puzzle, coach.family
    if not has_loose_clues(family):
        raise InputError(f"there is nothing to drop: {family.why_no_editing}")
    if stray := sorted(kept.difference(puzzle.clues)):
        raise InputError(f"there is no clue to keep at {named(stray)}")
    answers = coach.answers()
    if len(answers) > 1:
        raise Ungraded(Status.MULTIPLE, f"{coach.ambiguous(answers)}; mend it first")
    own = GRADES.index(coach.grade_with(answers[0]))
    if (strength := own if difficulty is None else strength_of(difficulty)) < own:
        advice = f"mend --difficulty {difficulty} adds clues"
        raise InputError(f"it is {GRADES[own]}, and dropping clues makes nothing easier; {advice}")
    spare, pairing = spare_sites(puzzle), pairing_for(puzzle, symmetry)
    kept = {image for place in kept for image in pairing.orbit(place)}
    order = Chance(seed, "thin").shuffled([site for site in spare if site.place not in kept])
    groups = pairing.groups(order) if pairing.symmetries else []
    needed = set(needed_clues(coach, {site: spare[site] for site in order}, strength, groups))
    dropped = {site: spare[site] for site in order if site not in needed}
    result = edit(coach, puzzle.with_changes(dropped), (site.place for site in dropped), False)
    return replace(result, remarks=kept_symmetry(pairing))


def kept_symmetry(pairing: Pairing) -> tuple[str, ...]:
    words = f"its symmetry ({listed([*pairing.symmetries])}) is kept, unless --symmetry is none"
    return (words,) if pairing.symmetries else ()


def edit(coach: Coach[Board], puzzle: Any, cells: Iterable[Cell], fewest: bool) -> Edit:
    """The search may have used up the time, so this last proof has a clock of its own."""
    run = Run()
    if len(first_two(puzzle, coach.solver, run)) != 1:
        raise BackendError(f"{coach.solver.label} denies that the changed puzzle is unique")
    grade, answer, _ = coach_of(puzzle, coach.solver, run).verdict()
    assert answer is not None
    changed = tuple(sorted(cells))
    return Edit(puzzle=puzzle, solution=answer, difficulty=grade, cells=changed, fewest=fewest)


def logic_grade(result: Edit, coach: Coach[Board]) -> str:
    true = coach.family.variables_in(result.puzzle, result.solution)
    return str(coach_of(result.puzzle, coach.solver, Run()).grade_with(true))
