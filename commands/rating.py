"""rate and explain."""

from argparse import Namespace
from textwrap import indent

from ..puzzles.basics.files import replacing
from ..puzzles.reasoning.coach import Ungraded
from ..puzzles.reasoning.rating import coach_for, rate
from ..puzzles.writing import require_printable
from ..solvers.errors import InputError, OutOfBudget
from ..solvers.interface import Backend
from ..solvers.problem import Problem
from ..solvers.registry import find_backend
from ..solvers.states import Status
from .each_puzzle import Answer, answer_each
from .output import remark, say


def run_rate(args: Namespace) -> int:
    solver = find_backend(args.backend)

    def one(puzzle: Problem) -> Answer:
        rating = rate(puzzle, solver, timeout=args.timeout)
        fields = {"difficulty": rating.difficulty, "effort": rating.effort, "reason": rating.reason}
        fields |= {"stars": rating.stars} | rating.figures
        if rating.difficulty is None:
            return Answer(rating.status, fields, f"no grade: {rating.reason}")
        lines = coach_for(puzzle, solver, None).figure_lines(rating.figures)
        lines.append("effort: unknown" if rating.effort is None else f"effort: {rating.effort}")
        lines += [f"stars: {rating.stars} of 5"] if rating.stars else []
        return Answer(rating.status, fields, "\n  ".join([rating.difficulty, *lines]))

    return answer_each(args, one)


def run_explain(args: Namespace) -> int:
    solver = find_backend(args.backend)
    if args.out:
        return explain_in_pictures(args, solver)

    def one(puzzle: Problem) -> Answer:
        coach, steps, told = coach_for(puzzle, solver, args.timeout), [], 0
        try:
            for step in coach.steps(partial=True) if args.json else ():
                steps.append(step)  # One at a time, so that they outlast an error.
            for told, text in enumerate(() if args.json else coach.lines(), 1):
                number = f"{told}. "
                say(
                    f"{coach.opening()}\n" * (told == 1)
                    + number
                    + indent(text, " " * len(number)).lstrip()
                )
        except (Ungraded, OutOfBudget) as why:
            status = why.status if isinstance(why, Ungraded) else Status.UNKNOWN
            ending = "no more steps" if told else "no steps"
            return Answer(status, {"reason": str(why), "steps": steps}, f"{ending}: {why}")
        more = coach.more_fields() if args.json else {}
        return Answer(Status.EXPLAINED, {"reason": None, "steps": steps} | more, "")

    return answer_each(args, one)


def explain_in_pictures(args: Namespace, solver: Backend) -> int:
    from ..puzzles.printing.lesson import lesson_pdf

    if not args.out.lower().endswith(".pdf"):
        raise InputError("explain writes a PDF, so end the name after --out in .pdf")
    lessons = []

    def one(puzzle: Problem) -> Answer:
        coach, steps = coach_for(puzzle, solver, args.timeout), []
        status, ending = Status.EXPLAINED, ""
        require_printable(puzzle)
        try:
            for step in coach.explanation():
                steps.append(step)
        except Ungraded as why:
            status, ending = why.status, f"No more steps: {why}."
        lessons.append((puzzle, coach.opening(), steps, ending))
        return Answer(
            status, {"reason": ending or None, "steps": list(map(coach.fields, steps))}, ending
        )

    with replacing(args.out) as file:
        status = answer_each(args, one)
        if not lessons:
            raise InputError(f"nothing was explained, so {args.out} is not written")
        file.write(lesson_pdf(lessons, args.title, args.paper))
    remark(f"wrote {args.out}")
    return status
