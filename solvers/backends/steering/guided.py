"""The ``propagation`` backend on one puzzle, with a strategy, a trace or both."""

from ...engine.solver import Solver
from ...interface import Backend
from ...model.model import Model
from ...problem import Problem, Search
from ...run import Run
from ..propagation import Propagation
from ..turns import Turns
from .hooks import Hooks
from .steered import Steered
from .trace import Trace
from .view import View


class Guided(Propagation):
    def __init__(self, owner: Backend, puzzle: Problem, trace: Trace | None = None) -> None:
        """`owner` has the options. It is a strategy, or `propagation` itself."""
        self.owner, self.puzzle, self.trace = owner, puzzle, trace
        self.options, self.by_rule, self.label = owner.options, owner.by_rule, owner.label

    def is_general(self) -> bool:
        """A family's own search has no hooks, and knows no rules by name."""
        return True

    def engine(self, model: Model, run: Run) -> Solver:
        solver = Steered(model, run.check, run.seed)
        self.adjust(solver, run)
        search = View(self.puzzle, model, solver, run.seed)
        self.hooks = Hooks(self.owner, search, run)
        self.hooks.call("start")
        if self.trace:
            self.trace.watch(search)
        solver.follow(self.hooks, self.trace)
        return solver

    def add_counters(self, search: Search | Solver | Turns, run: Run) -> None:
        super().add_counters(search, run)
        self.hooks.finish()
