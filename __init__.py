"""Gridwright: solve, compare, generate and rate grid puzzles.

The names in ``__all__`` are the public API. Submodules are private and may change.

>>> import gridwright
>>> gridwright.check(gridwright.Mosaic(["2332", "3543", "3453", "2332"])).status
'unique'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .solvers.checker import fault
from .solvers.errors import BackendError, GridwrightError, InputError, OutOfBudget
from .solvers.interface import Backend, Run
from .solvers.jobs import Result, check, count, sample, solutions, solve
from .solvers.problems import Mosaic, PathPuzzle
from .solvers.registry import backend_names

if TYPE_CHECKING:
    from .experiments.comparison import Comparison, compare
    from .puzzles.entry import Entry
    from .puzzles.formats import parse, read, read_all
    from .puzzles.generating import generate
    from .puzzles.rating import Rating, explain, rate

__version__ = "0.1.0"
__all__ = [
    "Backend",
    "BackendError",
    "Comparison",
    "Entry",
    "GridwrightError",
    "InputError",
    "Mosaic",
    "OutOfBudget",
    "PathPuzzle",
    "Rating",
    "Result",
    "Run",
    "backend_names",
    "check",
    "compare",
    "count",
    "explain",
    "fault",
    "generate",
    "parse",
    "rate",
    "read",
    "read_all",
    "sample",
    "solutions",
    "solve",
]

# Loaded on first use, to keep the command line quick to start.
_HOMES = {
    ".experiments.comparison": ("Comparison", "compare"),
    ".puzzles.entry": ("Entry",),
    ".puzzles.formats": ("parse", "read", "read_all"),
    ".puzzles.generating": ("generate",),
    ".puzzles.rating": ("Rating", "explain", "rate"),
}


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(home, __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
