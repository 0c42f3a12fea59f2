"""The ``sat`` backend, on PySAT."""

from collections.abc import Sequence

import pysat

from ..cnf import ENCODINGS
from ..errors import InputError
from ..interface import Backend, Run, Solutions
from ..problems import Mosaic, Picture, Problem
from . import mosaic, paths
from .apart import in_child
from .engine import ENGINES, WITH_CARDINALITY, Engine

MOST_CELLS_IN_PROCESS = {"native": 40_000, "cuts": 5000, "position": 250}


class Sat(Backend):
    """PySAT, with a choice of engine, cardinality encoding and path model."""

    name = "sat"
    families = ("mosaic", "path")
    choices = {
        "engine": ("auto", *ENGINES),
        "encoding": ("auto", "native", *ENCODINGS),
        "model": ("cuts", "position"),
    }

    def __init__(self, **options: str) -> None:
        super().__init__(**options)
        engine, encoding = self.options["engine"], self.options["encoding"]
        if encoding == "native" and engine not in ("auto", *WITH_CARDINALITY):
            raise InputError(f"sat: encoding=native needs engine={' or '.join(WITH_CARDINALITY)}")

    def form(self) -> str:
        return f"python-sat {pysat.__version__}"

    def choose(self, option: str, best: str) -> str:
        return best if self.options[option] == "auto" else self.options[option]

    def solutions(self, problem: Problem, run: Run) -> Solutions:
        if isinstance(problem, Mosaic):
            name = self.choose("engine", "gluecard4")
            model = self.choose("encoding", "native" if name in WITH_CARDINALITY else "seqcounter")
        else:
            name, model = self.choose("engine", "cadical195"), self.options["model"]
        if is_large(problem, model, run):
            yield from in_child(self.label, "solutions", (problem,), run)
            return
        with Engine(name, run) as engine:
            if isinstance(problem, Mosaic):
                yield from mosaic.pictures(problem, engine, model)
            elif model == "cuts":
                yield from paths.routes_by_cuts(problem, engine)
            else:
                yield from paths.routes_by_position(problem, engine)

    def needed_clues(
        self, puzzle: Mosaic, answer: Picture, order: Sequence[int], run: Run
    ) -> list[int]:
        # A native constraint cannot be switched off by a selector.
        chosen = self.options["encoding"]
        encoding = chosen if chosen in ENCODINGS else "totalizer"
        if is_large(puzzle, encoding, run):
            return list(in_child(self.label, "needed_clues", (puzzle, answer, order), run))
        with Engine(self.choose("engine", "cadical195"), run) as engine:
            return mosaic.needed_clues(puzzle, answer, order, engine, encoding)


def is_large(problem: Problem, model: str, run: Run) -> bool:
    """Whether the formula is so large that only a child process could be stopped promptly."""
    most = MOST_CELLS_IN_PROCESS.get(model, 3000)
    return problem.width * problem.height > most and not run.supervised
