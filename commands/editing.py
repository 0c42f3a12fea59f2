"""mend and thin."""

from argparse import Namespace
from collections.abc import Callable, Iterator

from ..puzzles.basics.plain_text import listed, plural
from ..puzzles.board.entry import Entry
from ..puzzles.family import family_of
from ..puzzles.reasoning.coach import Ungraded
from ..puzzles.setting.editing import MENDING_SECONDS, Edit, mend, thin
from ..puzzles.setting.findings import place_name
from ..puzzles.writing import format_for
from ..solvers.errors import OutOfBudget
from ..solvers.problem import Problem
from ..solvers.states import Status
from .each_puzzle import Answer, answer_each
from .output import DONE, remark
from .printing import emit, style_of


class Unwritten(Exception):
    """Some puzzle was not changed. It holds the exit status."""


def edit_each(args: Namespace, change: Callable[[Problem], Edit], field: str) -> int:
    """The puzzle goes to standard output or --out, and what was done to standard error."""
    path, entries = None if args.out == "-" else args.out, list[Entry]()
    form = format_for(None, path)

    def one(puzzle: Problem) -> Answer:
        try:
            edit = change(puzzle)
        except (Ungraded, OutOfBudget) as why:
            status = why.status if isinstance(why, Ungraded) else Status.UNKNOWN
            return Answer(status, {"reason": str(why), "puzzle": None}, "", f"not changed: {why}")
        fields: dict[str, object] = {"puzzle": f"{edit.puzzle}\n", "solution": edit.solution}
        fields[field] = () if edit.is_changed else edit.cells
        fields |= {"difficulty": edit.difficulty, "reason": "; ".join(edit.remarks) or None}
        places = [place_name(edit.puzzle, place) for place in edit.cells]
        done = f"{field} {plural(len(places), family_of(puzzle).clue)}"
        done = (
            f"with no clue to add, changed {plural(len(places), 'place')}"
            if edit.is_changed
            else done
        )
        notes = [done + f", at {listed(places)}" * bool(places)]
        if field == "added":
            fields["changed"] = edit.cells if edit.is_changed else ()
            fields["fewest"] = edit.fewest
            notes.append(
                "proved the fewest" if edit.fewest else "not proved the fewest (raise --timeout)"
            )
        note = "; ".join([*notes, f"it is unique and {edit.difficulty}", *edit.remarks])
        entries.append(
            Entry(puzzle=edit.puzzle, solution=edit.solution, difficulty=edit.difficulty)
        )
        return Answer(Status.UNIQUE, fields, "" if path else str(edit.puzzle), note)

    def edited() -> Iterator[Entry]:
        """The file may be the one that was read, so it is written whole or not at all."""
        if status := answer_each(args, one):
            raise Unwritten(status)
        yield from entries

    if not path:
        return answer_each(args, one)
    try:
        emit(edited(), form, style_of(args), path)
    except Unwritten as why:
        remark(f"{path} is not written")
        return int(why.args[0])
    return DONE


def run_mend(args: Namespace) -> int:
    timeout = MENDING_SECONDS if args.timeout is None else args.timeout
    options = {"difficulty": args.difficulty, "picture": args.picture, "timeout": timeout}
    options["symmetry"] = args.symmetry
    return edit_each(args, lambda puzzle: mend(puzzle, args.backend, **options), "added")


def run_thin(args: Namespace) -> int:
    options = {
        "difficulty": args.difficulty,
        "keep": args.keep,
        "symmetry": args.symmetry,
        "seed": args.seed or "",
        "timeout": args.timeout,
    }
    return edit_each(args, lambda puzzle: thin(puzzle, args.backend, **options), "removed")
