"""Makes one puzzle, or a batch across cores."""

import os
import signal
from collections.abc import Iterator
from functools import partial
from time import perf_counter

from ..solvers.errors import InputError
from ..solvers.interface import Backend, Run
from ..solvers.problems import family_of
from ..solvers.registry import find_backend
from .chance import Chance, batch_seed, fresh_seed
from .entry import Entry
from .mosaic.generator import make_mosaic
from .paths.dealer import deal
from .request import Request, make_request

# Work shorter than this is over before other processes could start.
WORTH_SHARING_SECONDS = 0.3


def generate(
    kind: str,
    *,
    size: str | tuple[int, int] | None = None,
    difficulty: str | None = None,
    seed: str | int | None = None,
    density: str | float | None = None,
    picture: str | os.PathLike[str] | None = None,
    threshold: float | None = None,
    invert: bool = False,
    exact: bool = False,
    walls: int | None = None,
    unique: bool = False,
    backend: str | Backend = "auto",
    timeout: float | None = None,
) -> Entry:
    """Make a rated puzzle. The options are those of ``gridwright generate``.

    >>> made = generate("mosaic", size="8x6", difficulty="easy", seed="tea")
    >>> made.puzzle.width, made.difficulty, made.seed
    (8, 'easy', 'tea')
    """
    request = make_request(
        kind,
        size=size,
        difficulty=difficulty,
        density=density,
        picture=picture,
        threshold=threshold,
        invert=invert,
        exact=exact,
        walls=walls,
        unique=unique,
    )
    return fulfil(request, backend, timeout, fresh_seed() if seed is None else str(seed))


def fulfil(request: Request, backend: str | Backend, timeout: float | None, seed: str) -> Entry:
    solver = find_backend(backend)
    if family_of(request.kind) not in solver.families:
        raise InputError(f"the {solver.label} backend does not take {request.kind} puzzles")
    make = make_mosaic if request.kind == "mosaic" else deal
    # One seed at two grades must not hide the same picture twice.
    chance = Chance(seed, f"{request.kind} {request.size} {request.difficulty or 'any'}")
    return make(request, seed, chance, solver, Run(timeout))


def batch(
    request: Request, backend: str, timeout: float | None, seed: str, count: int, jobs: int | None
) -> Iterator[Entry]:
    """The puzzles in order. Each depends on its own seed alone, so not on the number of jobs."""
    seeds = (batch_seed(seed, number) for number in range(1, count + 1))
    jobs = min(jobs or available_cores(), count - 1)
    solver, spent = find_backend(backend), 0.0
    for done, own_seed in enumerate(seeds, 1):
        began = perf_counter()
        entry = fulfil(request, solver, timeout, own_seed)
        spent += perf_counter() - began
        yield entry
        each = spent / done
        if jobs > 1 and spent > 0.02 and each * (count - done) > WORTH_SHARING_SECONDS:
            from multiprocessing import get_context

            # Ctrl-C is for this process alone, which then ends the others.
            with get_context("spawn").Pool(
                jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)
            ) as pool:
                chunk = max(1, int(0.05 / each))
                yield from pool.imap(partial(fulfil, request, backend, timeout), seeds, chunk)
            return


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
