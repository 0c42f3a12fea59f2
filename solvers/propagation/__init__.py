"""The ``propagation`` backend: our own search, compiled where there is a compiler."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from ..adjacency import ANY_END, Adjacency
from ..interface import Backend, Run, Solutions
from ..problems import MOVES, Mosaic, PathPuzzle, Picture, Problem
from .mosaic_search import COMPILED, MosaicSearch
from .route_search import RouteSearch


class Propagation(Backend):
    """Our own rules and search: clause learning for Mosaic, matching and cuts for paths."""

    name = "propagation"
    families = ("mosaic", "path")
    never_repeats = True
    choices = {
        "overlap": ("on", "root", "off"),
        "parity": ("on", "off"),
        "matching": ("on", "off"),
        "merging": ("on", "off"),
        "cuts": ("on", "off"),
    }

    def form(self) -> str:
        return "compiled" if COMPILED else "uncompiled"

    def solutions(self, problem: Problem, run: Run) -> Solutions:
        if isinstance(problem, PathPuzzle) and is_lone_start(problem):
            yield [problem.start]
        elif search := self.search(problem, run):
            read = search.picture if isinstance(problem, Mosaic) else search.route
            try:
                while search.advance():
                    yield read()
            finally:
                run.counters.update(search.counters())

    def count(self, problem: Problem, run: Run) -> int:
        if isinstance(problem, PathPuzzle) and is_lone_start(problem):
            return 1
        if not (search := self.search(problem, run)):
            return 0
        try:
            return int(search.count(run.limit, partial(setattr, run, "found")))
        finally:
            run.counters.update(search.counters())

    def needed_clues(
        self, puzzle: Mosaic, answer: Picture, order: Sequence[int], run: Run
    ) -> list[int]:
        return list(self.search(puzzle, run).needed_clues(answer, order))

    def search(self, problem: Problem, run: Run) -> Any:
        """The search for a problem, or None if parity leaves nothing to search."""
        search: Any
        if isinstance(problem, Mosaic):
            search = MosaicSearch(problem.rows, run.check, self.options["overlap"], run.seed)
        else:
            ends = problem.end_colour if self.options["parity"] == "on" else ANY_END
            if ends is None:
                return None
            graph = Adjacency(problem.rows, MOVES[problem.kind], ends)
            search = RouteSearch(graph, run.check, self.options, run.seed)
        run.model_built()
        return search


def is_lone_start(puzzle: PathPuzzle) -> bool:
    return "." not in "".join(puzzle.rows)
