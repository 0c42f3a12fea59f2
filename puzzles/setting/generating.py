"""Makes one puzzle, or a batch across cores."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import islice
from time import perf_counter
from typing import Any, TypeVar

from ...solvers.errors import BackendError, InputError
from ...solvers.interface import Backend
from ...solvers.registry import find_backend
from ...solvers.run import Run
from ..basics.chance import Chance, batch_seed, fresh_seed
from ..board.entry import Entry, stamped
from ..kinds import SOURCES, find_family
from .makers import make_request, maker_for
from .making import Request

Job = TypeVar("Job")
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
    **options: Any,
) -> Entry:
    """Make a rated puzzle. The options are those of ``gridwright generate``.

    ``effort`` is a range, as "300-400" or (300, 400). ``needs`` is the name of a technique.
    ``pattern`` is a file that marks the cells that are to have the clues.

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
        **options,
    )
    return fulfil(request, backend, timeout, fresh_seed() if seed is None else str(seed))


def fulfil(request: Request, backend: str | Backend, timeout: float | None, seed: str) -> Entry:
    solver, maker = find_backend(backend), maker_for(request.kind)
    if not solver.takes_kind(maker.family):
        raise InputError(f"the {solver.label} backend does not take {request.kind} puzzles")
    if request.pattern:
        from .patterning import patterned

        return stamped(patterned(maker, request, seed, solver, Run(timeout)), options=request.given)
    if request.effort:
        from .aiming import aimed

        return stamped(aimed(request, seed, solver, Run(timeout)), options=request.given)
    if request.needs:
        from .needing import needing

        return stamped(needing(maker, request, seed, solver, Run(timeout)), options=request.given)
    # One seed at two grades must not hide the same picture twice.
    chance = Chance(seed, f"{request.kind} {request.size} {request.difficulty or 'any'}")
    return stamped(maker.make(request, seed, chance, solver, Run(timeout)), options=request.given)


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
            chunks = iter(lambda: list(islice(seeds, max(1, int(0.05 / each)))), [])  # noqa: B023
            yield from shared(partial(fulfil, request, backend, timeout), chunks, jobs)
            return


def shared(make: Callable[[Job], Entry], chunks: Iterator[list[Job]], jobs: int) -> Iterator[Entry]:
    """Each process has two chunks in hand, so that it never waits to be given the next."""
    from ...solvers.child import Child, ChildDied

    with ExitStack() as stack:
        children = [stack.enter_context(closing(Child(make_chunks))) for _ in range(jobs)]
        waiting: deque[Child] = deque()
        for child in children:
            child.send((list(SOURCES.values()), make))
        for child, chunk in zip(children * 2, chunks, strict=False):
            child.send(chunk)
            waiting.append(child)
        while waiting:
            try:
                entries = (child := waiting.popleft()).receive()
            except ChildDied as death:
                raise BackendError(
                    f"a process that was generating puzzles ended: {death}"
                ) from None
            for chunk in islice(chunks, 1):
                child.send(chunk)
                waiting.append(child)
            yield from entries


def make_chunks(messages: Iterator[Any]) -> Iterator[list[Entry]]:
    sources, make = next(messages)
    for source in sources:
        find_family(source)
    return (list(map(make, chunk)) for chunk in messages)


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
