"""The ``sat`` backend, on PySAT."""

from collections.abc import Sequence

import pysat

from ..cnf import ENCODINGS
from ..errors import InputError
from ..interface import Backend, Run, Solutions
from ..problems import Mosaic, Picture, Problem
from . import mosaic, paths
from .engine import ENGINES, WITH_CARDINALITY, Engine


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
        name = self.choose("engine", "gluecard4" if isinstance(problem, Mosaic) else "cadical195")
        with Engine(name, run) as engine:
            if isinstance(problem, Mosaic):
                best = "native" if name in WITH_CARDINALITY else "seqcounter"
                yield from mosaic.pictures(problem, engine, self.choose("encoding", best))
            elif self.options["model"] == "cuts":
                yield from paths.routes_by_cuts(problem, engine)
            else:
                yield from paths.routes_by_position(problem, engine)

    def needed_clues(
        self, puzzle: Mosaic, answer: Picture, order: Sequence[int], run: Run
    ) -> list[int]:
        # A native constraint cannot be switched off by a selector.
        encoding = (
            self.options["encoding"] if self.options["encoding"] in ENCODINGS else "totalizer"
        )
        with Engine(self.choose("engine", "cadical195"), run) as engine:
            return mosaic.needed_clues(puzzle, answer, order, engine, encoding)
