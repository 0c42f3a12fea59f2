"""The ``sat`` backend, on PySAT."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from time import perf_counter
from typing import Any

import pysat

from ..child import Child, ChildDied
from ..cnf import ENCODINGS
from ..errors import BackendError, InputError
from ..interface import Backend, Run, Solutions
from ..model import Constraint, Model
from . import translation
from .engine import ENGINES, WITH_CARDINALITY, Engine

# On a larger formula an engine can spend ten seconds simplifying between two looks at its budget,
# so it runs in a child process, which can be killed. These count a model's literals.
MOST_IN_PROCESS = {"native": 150_000, "clauses": 15_000, "ranks": 4000, "position": 1000}


class Sat(Backend):
    """PySAT, with a choice of engine, cardinality encoding and model of connectivity."""

    name = "sat"
    constraints = tuple(Constraint)
    choices = {
        "engine": ("auto", *ENGINES),
        "encoding": ("auto", "native", *ENCODINGS),
        "model": ("cuts", "position", "ranks"),
    }

    def __init__(self, **options: str) -> None:
        super().__init__(**options)
        engine, encoding = self.options["engine"], self.options["encoding"]
        if encoding == "native" and engine not in ("auto", *WITH_CARDINALITY):
            raise InputError(f"sat: encoding=native needs engine={' or '.join(WITH_CARDINALITY)}")

    def form(self) -> str:
        return f"python-sat {pysat.__version__}"

    def choose(self, option: str, best: str) -> str:
        return best if self.options[option] == "auto" else str(self.options[option])

    def assignments(self, model: Model, run: Run) -> Solutions:
        eager = self.options["model"] == "ranks" and bool(model.pieces)
        clausal = (model.routes or eager) and self.options["encoding"] != "native"
        engine = self.choose("engine", "cadical195" if clausal else "gluecard4")
        usual = "compact" if model.routes or model.pieces else "seqcounter"
        encoding = self.choose("encoding", "native" if engine in WITH_CARDINALITY else usual)
        style = self.options["model"] if model.routes or eager else "cuts"
        bulk = style if style != "cuts" else "native" if encoding == "native" else "clauses"
        return perform(translation.answers, engine, (model, encoding, style), bulk, run)

    def needed_clues(
        self, puzzle: Any, answer: Sequence[str], order: Sequence[int], run: Run
    ) -> list[int]:
        model = puzzle.record.model(puzzle, run.check)
        cells = (model.tag(number).places[0] for number in range(len(model)))
        number_of = {r * puzzle.width + c: number for number, (r, c) in enumerate(cells)}
        # A native constraint cannot be switched off by a selector.
        chosen = self.options["encoding"]
        encoding = chosen if chosen in ENCODINGS else "totalizer"
        true = puzzle.record.variables_in(puzzle, answer)
        arguments = (model, true, [number_of[place] for place in order], encoding)
        engine = self.choose("engine", "cadical195")
        return [
            order[turn] for turn in perform(translation.needed, engine, arguments, "clauses", run)
        ]


def perform(job: Any, engine: str, arguments: tuple[Any, ...], bulk: str, run: Run) -> Solutions:
    if run.supervised or len(arguments[0].literals) <= MOST_IN_PROCESS[bulk]:
        with Engine(engine, run) as solver:
            yield from job(solver, *arguments)
        return
    with closing(Child(serve)) as child:
        message: Any = (job, engine, arguments, run.seed)
        while True:
            try:
                item, counters, solving_seconds = child.ask(message, run.check)
            except ChildDied as death:
                raise BackendError(f"the SAT engine's process ended: {death}") from None
            run.counters.update(counters)
            if message:
                run.build_seconds = perf_counter() - run.started - solving_seconds
            if item is None:
                return
            message = None
            yield item


def serve(messages: Iterator[Any]) -> Iterator[Any]:
    job, engine, arguments, seed = next(messages)
    run = Run(seed=seed)
    with Engine(engine, run) as solver:
        items = job(solver, *arguments)
        while True:
            item = next(items, None)
            yield item, run.counters, perf_counter() - run.started - run.build_seconds
            if next(messages, True):
                return
