"""rate and explain."""

from argparse import Namespace

from ..puzzles.rating import coach_for, rate
from ..puzzles.reasoning.coach import Ungraded
from ..solvers.errors import OutOfBudget
from ..solvers.problem import Problem
from ..solvers.registry import find_backend
from ..solvers.words import Status
from .each_puzzle import Answer, answer_each
from .output import say


def run_rate(args: Namespace) -> int:
    solver = find_backend(args.backend)

    def one(puzzle: Problem) -> Answer:
        rating = rate(puzzle, solver, timeout=args.timeout)
        fields = {"difficulty": rating.difficulty, "reason": rating.reason} | rating.figures
        if rating.difficulty is None:
            return Answer(rating.status, fields, f"no grade: {rating.reason}")
        lines = coach_for(puzzle, solver, None).figure_lines(rating.figures)
        return Answer(rating.status, fields, "\n  ".join([rating.difficulty, *lines]))

    return answer_each(args, one)


def run_explain(args: Namespace) -> int:
    solver = find_backend(args.backend)

    def one(puzzle: Problem) -> Answer:
        coach, steps = coach_for(puzzle, solver, args.timeout), []
        try:
            for step in coach.steps():
                steps.append(step)
                if not args.json:
                    say(
                        f"{coach.opening()}\n" * (len(steps) == 1) + f"{len(steps)}. {step['text']}"
                    )
        except (Ungraded, OutOfBudget) as why:
            status = why.status if isinstance(why, Ungraded) else Status.UNKNOWN
            return Answer(status, {"reason": str(why), "steps": steps}, f"no steps: {why}")
        return Answer(Status.EXPLAINED, {"reason": None, "steps": steps}, "")

    return answer_each(args, one)
