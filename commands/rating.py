"""rate and explain."""

from argparse import Namespace
from typing import Any

from ..puzzles.plain_text import plural
from ..puzzles.rating import Ungraded, explain, rate
from ..solvers.errors import OutOfBudget
from ..solvers.problems import PathPuzzle, Problem, cell_name
from ..solvers.registry import find_backend
from .each_puzzle import Answer, answer_each
from .output import DONE, NO, OUT_OF_TIME


def mosaic_lines(figures: dict[str, Any]) -> list[str]:
    steps = ", ".join(f"{count:,} {rule}" for rule, count in figures["steps"].items())
    last = f"narrowest point: {plural(figures['narrowest'], 'move')} open"
    if figures["beyond_logic"]:
        last = f"logic is stuck with {plural(figures['beyond_logic'], 'cell')} undecided"
    return [f"clues: {figures['clues']:,}", f"steps: {steps}", last]


def path_lines(figures: dict[str, Any]) -> list[str]:
    routes = figures["routes"] if figures["exact"] else f"more than {figures['routes'] - 1}"
    lines = [f"routes: {routes}", f"walls: {figures['walls']:,}"]
    if "decisions" in figures:
        games = figures["games_sampled"]
        how = f"sampled: {round(figures['win_chance'] * games)} wins in {games:,} games"
        lines += [
            f"real decisions along a route: {figures['decisions']:,}",
            "chance of a win by avoiding only visibly losing steps: "
            f"{100 * figures['win_chance']:.3g}% ({how if games else 'exact'})",
        ]
    return lines


def run_rate(args: Namespace) -> int:
    solver = find_backend(args.backend)

    def one(puzzle: Problem) -> Answer:
        rating = rate(puzzle, solver, timeout=args.timeout)
        fields = {"status": rating.status, "difficulty": rating.difficulty, "reason": rating.reason}
        fields |= rating.figures
        if rating.difficulty is None:
            status = OUT_OF_TIME if rating.status == "unknown" else NO
            return Answer(status, fields, f"no grade: {rating.reason}")
        lines = (path_lines if isinstance(puzzle, PathPuzzle) else mosaic_lines)(rating.figures)
        return Answer(DONE, fields, "\n  ".join([rating.difficulty, *lines]))

    return answer_each(args, one)


def run_explain(args: Namespace) -> int:
    solver = find_backend(args.backend)

    def one(puzzle: Problem) -> Answer:
        fields: dict[str, Any]
        try:
            steps = list(explain(puzzle, solver, timeout=args.timeout))
        except (Ungraded, OutOfBudget) as why:
            status = why.status if isinstance(why, Ungraded) else "unknown"
            fields = {"status": status, "reason": str(why), "steps": []}
            return Answer(OUT_OF_TIME if status == "unknown" else NO, fields, f"no steps: {why}")
        opening = "Cells are written (row, column), from 1."
        if isinstance(puzzle, PathPuzzle):
            opening = f"Start at {cell_name(puzzle.start)}."
        lines = [f"{number}. {step['text']}" for number, step in enumerate(steps, 1)]
        fields = {"status": "explained", "reason": None, "steps": steps}
        return Answer(DONE, fields, "\n".join([opening, *lines]))

    return answer_each(args, one)
