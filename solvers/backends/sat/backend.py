"""The ``sat`` backend, on PySAT."""

from functools import partial

import pysat

from ...errors import InputError
from ...interface import ENCODINGS, LOWER, Backend
from ...lowering import cnf
from ...lowering.subtotals import LONG_COUNT
from ...model.constraints import IN_FULL, OF_GRAPHS, Constraint
from ...model.model import Assignments, Model
from ...run import Run
from . import translation
from .engine import ENGINES, ONE_SHOT, WITH_CARDINALITY
from .stopping import MOST_IN_PROCESS, stoppable


class Sat(Backend):
    """PySAT, with a choice of engine, cardinality encoding and model of connectivity."""

    name = "sat"
    constraints = (Constraint.COUNT, *OF_GRAPHS)
    choices = {
        "engine": ("auto", *ENGINES),
        "encoding": ("auto", "native", *cnf.ENCODINGS),
        "model": ("cuts", "position", "ranks", "flow"),
        **LOWER,
        **ENCODINGS,
    }

    def __init__(self, **options: str) -> None:
        super().__init__(**options)
        engine, encoding = self.options["engine"], self.options["encoding"]
        self.counts_conflicts = engine not in ONE_SHOT
        if encoding == "native" and engine not in ("auto", *WITH_CARDINALITY):
            raise InputError(f"sat: encoding=native needs engine={' or '.join(WITH_CARDINALITY)}")

    def form(self) -> str:
        return f"python-sat {pysat.__version__}"

    def choose(self, option: str, best: str) -> str:
        return best if self.options[option] == "auto" else str(self.options[option])

    def assignments(self, model: Model, run: Run) -> Assignments:
        has_groups = bool(model.pieces or model.loops or model.areas)
        eager = has_groups and self.options["model"] in IN_FULL
        crowded = bool(model.pieces) and model.variables == model.shown and has_long_counts(model)
        clausal = (model.routes or eager or crowded) and self.options["encoding"] != "native"
        engine = self.choose("engine", "cadical195" if clausal else "gluecard4")
        uncrowded = "compact" if model.routes or model.pieces else "seqcounter"
        usual = "totalizer" if crowded else uncrowded
        encoding = self.choose("encoding", "native" if engine in WITH_CARDINALITY else usual)
        style = str(self.options["model"]) if model.routes or eager else "cuts"
        # Gluecard looks at its budget only as it restarts, which it can put off for many seconds.
        is_prompt = encoding == "native" and engine != "gluecard4"
        bulk = style if style != "cuts" else "native" if is_prompt else "clauses"
        job = partial(translation.answers, model, encoding, style)
        is_small = len(model.literals) <= MOST_IN_PROCESS[bulk]
        return stoppable(job, engine, is_small, run, is_named=self.options["engine"] != "auto")


def has_long_counts(model: Model) -> bool:
    """On these, a totalizer's partial sums give a solver something to learn about."""
    return max(model.lows, default=0) >= LONG_COUNT
