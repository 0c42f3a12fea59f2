"""solve, check, count, sample and backends."""

import json
from argparse import Namespace
from math import inf
from typing import Any

from ..puzzles.diagnosis import why_unsolvable
from ..puzzles.plain_text import visible
from ..puzzles.text_drawing import draw_difference, draw_solution
from ..solvers.errors import InputError, OutOfBudget
from ..solvers.interface import DEFAULT_MEMORY_MB, Run
from ..solvers.jobs import Result, backend_for, check, perform, sample, solve
from ..solvers.problems import Problem
from ..solvers.registry import backend_class, backend_names, find_backend
from .each_puzzle import Answer, answer_each
from .output import DONE, NO, OUT_OF_TIME, complain, remark

EXIT_FOR = {"unsolvable": NO, "multiple": NO, "unknown": OUT_OF_TIME}


def answer(result: Result, text: str, **fields: Any) -> Answer:
    common = {
        "status": result.status,
        "backend": result.backend,
        "seconds": result.seconds,
        "counters": result.counters,
        "reason": result.reason or None,
    }
    note = f"{result.backend}, {1000 * result.seconds:,.2f} ms"
    return Answer(EXIT_FOR.get(result.status, DONE), common | fields, text, note)


def no_solution(puzzle: Problem, result: Result, args: Namespace, **fields: Any) -> Answer:
    left = inf if args.timeout is None else args.timeout - result.seconds
    reason = why_unsolvable(puzzle, args.backend, left)
    return answer(result, f"unsolvable: {reason}", reason=reason, **fields)


def run_solve(args: Namespace) -> int:
    solver = find_backend(args.backend)

    def one(puzzle: Problem) -> Answer:
        result = solve(puzzle, solver, timeout=args.timeout)
        if result.status == "unsolvable":
            return no_solution(puzzle, result, args, solution=None)
        if result.status == "unknown":
            return answer(result, f"unknown: {result.reason}", solution=None)
        return answer(result, draw_solution(puzzle, result.solution), solution=result.solution)

    return answer_each(args, one)


def run_check(args: Namespace) -> int:
    solver = find_backend(args.backend)

    def one(puzzle: Problem) -> Answer:
        result = check(puzzle, solver, timeout=args.timeout)
        if result.status == "unsolvable":
            return no_solution(puzzle, result, args, solutions=[])
        if result.status == "multiple":
            text = f"multiple: two answers follow\n{draw_difference(puzzle, *result.solutions)}"
        elif result.status == "unique":
            text = f"unique\n{draw_solution(puzzle, result.solution)}"
        else:
            text = f"unknown: {result.reason}" + (", with one answer found" * len(result.solutions))
        return answer(result, text, solutions=result.solutions)

    return answer_each(args, one)


def run_count(args: Namespace) -> int:
    solver = find_backend(args.backend)

    def one(puzzle: Problem) -> Answer:
        run = Run(args.timeout, limit=args.limit, memory_mb=args.memory or DEFAULT_MEMORY_MB)
        result = perform("count", puzzle, backend_for(puzzle, solver), run)
        text = str(result.count)
        if not result.exact:
            text = f"at least {text} ({result.reason or 'stopped at the limit'})"
        return answer(result, text, count=result.count, exact=result.exact)

    return answer_each(args, one)


def run_sample(args: Namespace) -> int:
    from ..puzzles.chance import Chance, fresh_seed

    seed = fresh_seed() if args.seed is None else args.seed
    remark(f"seed: {seed}")

    def one(puzzle: Problem) -> Answer:
        try:
            found = sample(puzzle, Chance(seed, "sample").below, timeout=args.timeout)
        except OutOfBudget as stop:
            return Answer(OUT_OF_TIME, {"status": "unknown", "solution": None}, f"unknown: {stop}")
        if found is None:
            return Answer(NO, {"status": "unsolvable", "solution": None}, "unsolvable")
        fields = {"status": "solved", "solution": found, "seed": seed}
        return Answer(DONE, fields, draw_solution(puzzle, found))

    return answer_each(args, one)


def run_backends(args: Namespace) -> int:
    for name in backend_names():
        try:
            kind = backend_class(name)
        except InputError as error:
            complain(error)
            continue
        summary, form = (kind.__doc__ or "").strip().split("\n")[0], kind().form()
        if args.json:
            fields = {"families": kind.families, "form": form, "options": kind.choices}
            print(json.dumps({"name": name, "summary": summary, **fields}))
            continue
        print(visible(f"{name}  [{', '.join(kind.families)}]  {form}"))
        print(f"    {visible(summary)}")
        for option, values in kind.choices.items():
            print(visible(f"    {option}={'|'.join(values) or 'TEXT'}"))
    if not args.json:
        print("\nA variant is a name with options: sat:engine=cadical195,encoding=totalizer")
    return DONE
