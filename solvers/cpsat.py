"""The ``cpsat`` backend, on OR-Tools: linear equalities for Mosaic, a circuit for paths."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from importlib.metadata import version
from queue import Empty, Full, Queue
from threading import Event
from typing import Any

from ortools.sat.python import cp_model

from .cnf import clue_sums, picture_from
from .errors import BackendError, OutOfTime
from .interface import Backend, Run, Solutions
from .problems import Mosaic, PathPuzzle, Problem, Solution

# Turns the indices of the true variables into a solution.
Decoder = Callable[[set[int]], Solution]
POLL_SECONDS = 0.02


class CpSat(Backend):
    """OR-Tools CP-SAT: linear equalities for Mosaic, a circuit constraint for paths."""

    name = "cpsat"
    families = ("mosaic", "path")
    choices = {"linearization": ("1", "0", "2")}

    def form(self) -> str:
        return f"ortools {version('ortools')}"

    def solutions(self, problem: Problem, run: Run) -> Solutions:
        model = cp_model.CpModel()
        if isinstance(problem, Mosaic):
            variables, decode = add_clues(model, problem, run)
        elif problem.end_colour is None:
            return
        else:
            variables, decode = add_circuit(model, problem, run)
        run.model_built()
        # Enumeration switches off much of presolve, so a first and second answer are asked for
        # one at a time. Enumeration may repeat a solution; the caller drops repeats.
        enumerating = run.limit is None or run.limit > 2
        while True:
            true = None
            with closing(self.search(model, enumerating, run)) as assignments:
                for true in assignments:
                    yield decode(true)
            if enumerating or true is None:
                return
            model.add_bool_or([~v if v.index in true else v for v in run.watch(variables)])

    def search(self, model: cp_model.CpModel, enumerating: bool, run: Run) -> Solutions:
        """Run CP-SAT on a helper thread, so that this one stays free to hear Ctrl-C."""
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1 if enumerating else run.threads
        solver.parameters.random_seed = run.seed % 2**31
        solver.parameters.linearization_level = int(self.options["linearization"])
        solver.parameters.enumerate_all_solutions = enumerating
        solver.parameters.catch_sigint_signal = False
        solver.parameters.max_time_in_seconds = max(run.seconds_left, 0)
        relay = Relay()

        def solve_and_say_so() -> Any:
            try:
                return solver.solve(model, relay if enumerating else None)
            finally:
                relay.send(None)

        with ThreadPoolExecutor(1) as thread:
            job = thread.submit(solve_and_say_so)
            try:
                while (true := relay.receive(run)) is not None:
                    yield true
            finally:
                relay.closed.set()
                # A stop that arrives before the search has begun is lost, so repeat it.
                while not job.done():
                    solver.stop_search()
                    wait([job], POLL_SECONDS)
                if not job.exception():
                    for name in ("conflicts", "branches"):
                        done = getattr(solver, f"num_{name}")
                        run.counters[name] = run.counters.get(name, 0) + done
        status = job.result()
        if status == cp_model.MODEL_INVALID:
            raise BackendError(f"CP-SAT rejected the model: {model.validate()}")
        if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            raise OutOfTime("out of time")
        if status == cp_model.OPTIMAL and not enumerating:
            yield true_variables(solver.response_proto)


def true_variables(response: Any) -> set[int]:
    return {index for index, value in enumerate(response.solution) if value}


class Relay(cp_model.CpSolverSolutionCallback):
    """Carries solutions from the solver's thread to the caller's."""

    def __init__(self) -> None:
        super().__init__()
        self.queue: Queue[set[int] | None] = Queue(64)
        self.closed = Event()

    def on_solution_callback(self) -> None:
        self.send(true_variables(self.response_proto))

    def send(self, true: set[int] | None) -> None:
        while not self.closed.is_set():
            try:
                return self.queue.put(true, timeout=POLL_SECONDS)
            except Full:
                continue

    def receive(self, run: Run) -> set[int] | None:
        while True:
            try:
                return self.queue.get(timeout=POLL_SECONDS)
            except Empty:
                run.check()


def add_clues(model: cp_model.CpModel, puzzle: Mosaic, run: Run) -> tuple[list[Any], Decoder]:
    black = [model.new_bool_var("") for _ in run.watch(range(puzzle.width * puzzle.height))]
    for _, total, block in run.watch(clue_sums(puzzle)):
        model.add(cp_model.LinearExpr.sum([black[v - 1] for v in block]) == total)
    return black, lambda true: picture_from(puzzle, {index + 1 for index in true})


def add_circuit(model: cp_model.CpModel, puzzle: PathPuzzle, run: Run) -> tuple[list[Any], Decoder]:
    """A dummy node leads to the start, and every cell of the right colour leads to the dummy."""
    node = {cell: number for number, cell in enumerate(puzzle.cells)}
    dummy, start, end_colour = len(node), node[puzzle.start], puzzle.end_colour
    arcs = [(dummy, start)]
    for cell, neighbours in run.watch(puzzle.adjacent()):
        arcs += [(node[cell], node[other]) for other in neighbours if other != puzzle.start]
        if sum(cell) % 2 == end_colour:
            arcs.append((node[cell], dummy))
    taken = [model.new_bool_var("") for _ in run.watch(arcs)]
    model.add_circuit([(a, b, arc) for (a, b), arc in zip(arcs, taken, strict=True)])
    # The circuit leaves out any node that has no arc at all.
    if len({b for _, b in arcs}) <= dummy:
        model.add_bool_or([])

    def decode(true: set[int]) -> Solution:
        after = dict(arcs[index] for index in true)
        route = [start]
        while after[route[-1]] != dummy:
            route.append(after[route[-1]])
        return tuple(puzzle.cells[number] for number in route)

    return taken, decode
