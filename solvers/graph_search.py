"""The ``networkx`` backend: depth-first search, pruned with networkx's connectivity routines."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

import networkx as nx

from .interface import Backend, Run, Solutions
from .problems import Cell, PathPuzzle


class GraphSearch(Backend):
    """Readable depth-first search on a networkx graph, pruned by its block structure."""

    name = "networkx"
    families = ("path",)
    never_repeats = True
    choices = {"prune": ("blocks", "connected", "off")}

    def form(self) -> str:
        return f"networkx {nx.__version__}"

    def solutions(self, problem: PathPuzzle, run: Run) -> Solutions:
        if problem.end_colour is None:
            return
        unpainted: Any = nx.Graph()
        chance = Random(run.seed)
        for cell, neighbours in run.watch(problem.adjacent()):
            unpainted.add_node(cell)
            order = chance.sample(neighbours, len(neighbours)) if run.seed else neighbours
            unpainted.add_edges_from((cell, other) for other in order)
        run.model_built()
        run.counters["nodes"] = 0
        route: list[Cell] = []
        lifted: list[list[Cell]] = []
        choices: list[Iterator[Cell]] = [iter([problem.start])]
        while choices:
            run.check()
            step = next(choices[-1], None)
            if step is None:
                choices.pop()
                if route:
                    unpainted.add_node(cell := route.pop())
                    unpainted.add_edges_from((cell, other) for other in lifted.pop())
                continue
            run.counters["nodes"] += 1
            # A forced step is taken without a look: the next real choice will be checked.
            hopeful = unpainted.degree[step] < 2 or self.can_finish(unpainted, step, run)
            route.append(step)
            lifted.append(list(unpainted[step]))
            unpainted.remove_node(step)
            if not unpainted:
                yield tuple(route)
            # Warnsdorff's rule: the cell with the fewest ways on comes first.
            choices.append(iter(sorted(lifted[-1], key=unpainted.degree) if hopeful else ()))

    def can_finish(self, unpainted: Any, cursor: Cell, run: Run) -> bool:
        """A path from the cursor can cover a graph only if its blocks lie in one chain."""
        if self.options["prune"] == "off":
            return True
        if self.options["prune"] == "connected":
            return bool(nx.is_connected(unpainted))
        blocks = list(run.watch(nx.biconnected_components(unpainted)))
        shared = Counter(cell for block in blocks for cell in block)
        connected = sum(len(block) - 1 for block in blocks) == len(unpainted) - 1
        if not connected or shared[cursor] > 1 or max(shared.values()) > 2:
            return False
        return all(sum(shared[c] > 1 or c == cursor for c in block) <= 2 for block in blocks)
