"""The ``propagation`` backend: our own search, compiled where there is a compiler."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import cycle, filterfalse, islice
from typing import TYPE_CHECKING

from ..engine import CHOICES, NUMBERS, TAKEN
from ..engine.memory import COMPILED
from ..errors import InputError
from ..interface import ENCODINGS, LOWER, Backend
from ..lowering.subtotals import long_counts, with_subtotals
from ..model.constraints import IN_FULL, OF_GRAPHS, Constraint
from ..model.model import Assignments, Model
from ..problem import OptionValue, P, Problem, Rules, Search, Solution, Solutions, Stalled
from ..run import Run, added_up
from .turns import MOST_REMEMBERED, Engine, Turn, Turns

if TYPE_CHECKING:
    from ..engine.solver import Solver

# The backtracker's first turn, and its others; and the learner's, which take a fifth as long.
FIRST_DEAD_ENDS, DEAD_ENDS_A_TURN, CONFLICTS_A_TURN = 100, 10_000, 500
# On a square with more variables, it is the learner's turns that take the most time.
SMALL_SQUARE = 9**3
# No other backend is likely to beat the two on a small one within this time.
SMALL_SQUARE_SECONDS = 1.0
# Subtotals wait until the search has cost about as much as they would to build.
CLAUSES_A_CONFLICT, MOST_SUBTOTAL_CLAUSES = 4, 500_000
USUAL = {option: values[0] for option, values in CHOICES.items()} | NUMBERS
RANGES = {"decay": (0, 10), "restart_gap": (1, 10**9), "thinning_gap": (1, 10**9)}


def within_range(name: str, option: str, value: OptionValue) -> OptionValue:
    if option in RANGES and not RANGES[option][0] <= float(value) <= RANGES[option][1]:
        low, high = RANGES[option]
        raise InputError(f"{name}: {option} is from {low} to {high:,}, not {value}")
    return value


def with_graphs_as_asked(model: Model, options: Mapping[str, OptionValue]) -> Model:
    """Unless the option `model` is cuts, its pieces, loops, routes and regions become counts."""
    has_graph = model.pieces or model.loops or model.routes or model.areas
    if not has_graph or (style := options["model"]) == "cuts":
        return model
    from ..lowering.lower import lowered

    return lowered(model, set(TAKEN).difference(OF_GRAPHS), by_flow=style == "flow")


class Propagation(Backend):
    """Our own clause learning, or a family's own search where that is faster."""

    name = "propagation"
    constraints = (*TAKEN, Constraint.PLAN)
    never_repeats = counts_conflicts = True
    choices = {
        "search": ("own", "general"),
        "overlap": ("on", "root", "off"),
        "parity": ("on", "off"),
        "matching": ("on", "off"),
        "merging": ("on", "off"),
        "cuts": ("on", "off"),
        "probing": ("on", "off"),
        "model": ("cuts", *IN_FULL),
        **CHOICES,
        **LOWER,
        **ENCODINGS,
    }
    numbers = NUMBERS

    def option_value(self, option: str, value: OptionValue) -> OptionValue:
        return within_range(self.name, option, super().option_value(option, value))

    def form(self) -> str:
        return "compiled" if COMPILED else "uncompiled"

    def solutions(self, problem: Problem, run: Run) -> Solutions:
        given: list[Solution] = []
        if problem.family.is_planning and self.is_general():
            yield from super().solutions(problem, run)
            return
        if search := self.own_search(problem, run):
            try:
                while True:
                    try:
                        if not search.advance():
                            return
                    except Stalled:
                        if len(given) < MOST_REMEMBERED:
                            break
                        continue
                    solution = search.solution()
                    if len(given) < MOST_REMEMBERED:
                        given.append(solution)
                    yield solution
            finally:
                self.add_counters(search, run)
        known = set(given)
        with self.general_search(problem, run) as general:
            yield from filterfalse(known.__contains__, general.solutions())

    def count(self, problem: Problem, run: Run) -> int:
        def report(found: int) -> None:
            run.found = max(run.found, found)

        if problem.family.is_planning and self.is_general():
            return len(list(islice(self.solutions(problem, run), run.limit)))
        if search := self.own_search(problem, run):
            try:
                return int(search.count(run.limit, report))
            except Stalled:
                pass
            finally:
                self.add_counters(search, run)
        with self.general_search(problem, run) as general:
            return general.count(run.limit, report)

    def assignments(self, model: Model, run: Run) -> Assignments:
        solver = self.engine(model, run)
        run.under_way = solver.counters
        run.model_built()
        try:
            while solver.advance():
                yield solver.true_variables(model.shown)
        finally:
            self.add_counters(solver, run)

    def as_taken(self, model: Model) -> Model:
        return with_graphs_as_asked(super().as_taken(model), self.options)

    def is_general(self) -> bool:
        return self.options["search"] == "general"

    def own_search(self, problem: Problem, run: Run) -> Search | None:
        # An option is read only where it matters, so that a study can tell where it does not.
        has_none = getattr(problem.family.search, "__func__", None) is Rules.search
        if has_none or self.is_general():
            return None
        if search := problem.family.search(problem, self.options, run):
            self.adjust(search, run)
            run.under_way = search.counters
        run.model_built()
        return search

    @contextmanager
    def general_search(self, problem: Problem, run: Run) -> Iterator[Turns]:
        family = problem.family.encoded(self.options)
        model = family.model(problem, run.check)

        def read(engine: Engine) -> Solution:
            return family.solution(problem, model, engine.true_variables(model.shown))

        search = Turns(self.turns(family, problem, model, run), read)
        run.under_way = search.counters
        run.model_built()
        try:
            yield search
        finally:
            self.add_counters(search, run)

    def turns(self, family: Rules[P], problem: P, stated: Model, run: Run) -> Iterator[Turn]:
        """Most grids of digits are done before what their rules imply could be worked out."""
        backtracker = self.backtracker(stated, run)
        is_small = stated.shown <= SMALL_SQUARE
        if backtracker:
            run.head_start = SMALL_SQUARE_SECONDS if is_small else 0
            yield backtracker, FIRST_DEAD_ENDS
        size = len(stated)
        self.add_implied(family, problem, stated)
        if backtracker and stated.sums and self.options["implied"] == "on":
            from ..backtracking.house_sums import house_sums

            thorough = stated.copy(run.check)
            thorough.sums += house_sums(stated)
            backtracker = self.backtracker(thorough, run)
        elif backtracker and len(stated) > size:
            backtracker = self.backtracker(stated, run)
        if backtracker:
            yield backtracker, DEAD_ENDS_A_TURN
        # Guessing true builds an answer, but means little for a helper.
        varies = stated.variables == stated.shown
        learner = self.learner(taken := self.as_taken(stated), run, varies)
        if backtracker:
            dead_ends = DEAD_ENDS_A_TURN if is_small else CONFLICTS_A_TURN
            yield from cycle([(learner, CONFLICTS_A_TURN), (backtracker, dead_ends)])
        if not self.is_general():
            yield learner, CONFLICTS_A_TURN
            if 0 < (clauses := sum(long_counts(taken).values())) <= MOST_SUBTOTAL_CLAUSES:
                yield learner, clauses // CLAUSES_A_CONFLICT
                learner = self.learner(with_subtotals(taken), run, varies)
        yield learner, -1

    def learner(self, model: Model, run: Run, varies: bool) -> "Solver":
        learner = self.engine(model, run)
        learner.probe_at = 0 if self.options["probing"] == "on" else -1
        learner.varies = varies
        return learner

    def backtracker(self, model: Model, run: Run) -> Engine | None:
        """Options that steer the learning engine ask for it alone."""
        if not (model.differences or model.sums) or self.is_general() or self.changes():
            return None
        from ..backtracking.loading import backtracker_for

        return backtracker_for(model, run.check, run.seed)

    def engine(self, model: Model, run: Run) -> "Solver":
        from ..engine.solver import Solver

        self.adjust(solver := Solver(model, run.check, run.seed), run)
        return solver

    def adjust(self, search: "Search | Solver", run: Run) -> None:
        """A family's own search takes the engine's options if it is built on the engine."""
        if hasattr(search, "adjust") and (changes := self.changes()):
            search.adjust(changes, run.seed)

    def changes(self) -> dict[str, OptionValue]:
        options = self.options
        return {name: options[name] for name in USUAL if options[name] != USUAL[name]}

    def add_counters(self, search: "Search | Solver | Turns", run: Run) -> None:
        run.under_way = dict
        run.counters |= added_up([run.counters, search.counters()])


class ByRule(Propagation):
    """The general search, with counters such as `conflicts: RULE` for each rule of the model."""

    def is_general(self) -> bool:
        """Neither a family's own search nor the backtracker knows the rules by name."""
        return True

    def engine(self, model: Model, run: Run) -> "Solver":
        from .profiler import Profiler

        return Profiler(model, run.check, run.seed)

    def add_counters(self, search: "Search | Solver | Turns", run: Run) -> None:
        from .profiler import Profiler

        profiler = search.engine if isinstance(search, Turns) else search
        assert isinstance(profiler, Profiler)
        super().add_counters(search, run)
        for what, by_rule in profiler.by_rule().items():
            run.counters.update({f"{what}: {rule}": number for rule, number in by_rule.items()})
