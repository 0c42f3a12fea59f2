"""Runs the backend in a child process, which can be killed at any moment.

On a large formula an engine can spend ten seconds simplifying between two looks at its budget.
"""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from time import perf_counter
from typing import Any

from ..errors import BackendError
from ..interface import Run, Solutions
from ..lifetime import die_with_parent, end_group
from ..registry import find_backend

POLL_SECONDS = 0.02


def in_child(backend: str, method: str, arguments: tuple[Any, ...], run: Run) -> Solutions:
    """Yield what the method yields, or each item of the list that it returns."""
    command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
    child = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
    )
    assert child.stdin and child.stdout
    asking, answering = child.stdin, child.stdout

    def exchange(message: Any) -> Any:
        pickle.dump(message, asking)
        asking.flush()
        return pickle.load(answering)

    message: Any = (backend, method, arguments, run.seed)
    with ThreadPoolExecutor(1) as thread:
        try:
            while True:
                reply = thread.submit(exchange, message)
                while not wait([reply], POLL_SECONDS).done:
                    run.check()
                if reply.exception():
                    raise BackendError(f"the SAT engine's process ended with status {child.wait()}")
                item, counters, solving_seconds = reply.result()
                run.counters.update(counters)
                if message:
                    run.build_seconds = perf_counter() - run.started - solving_seconds
                if item is None:
                    return
                message = None
                yield item
        finally:
            end_group(child)
            thread.shutdown()
            answering.close()
            with suppress(OSError):
                asking.close()


def serve() -> None:
    die_with_parent()()
    backend, method, arguments, seed = pickle.load(sys.stdin.buffer)
    run = Run(seed=seed)
    run.supervised = True
    items = iter(getattr(find_backend(backend), method)(*arguments, run))
    with suppress(EOFError):
        while True:
            item = next(items, None)
            solving_seconds = perf_counter() - run.started - run.build_seconds
            pickle.dump((item, run.counters, solving_seconds), sys.stdout.buffer)
            sys.stdout.buffer.flush()
            pickle.load(sys.stdin.buffer)
