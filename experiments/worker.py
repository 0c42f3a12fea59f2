"""The process in which runs happen: one backend, a job a line in, an outcome a line out."""

import json
import os
import sys
import threading
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import psutil

from ..puzzles.generating import fulfil
from ..puzzles.request import Request
from ..solvers.errors import OutOfBudget, OutOfMemory, WrongSolution
from ..solvers.interface import Backend, Run
from ..solvers.jobs import perform
from ..solvers.lifetime import die_with_parent
from ..solvers.problems import Mosaic, PathPuzzle
from ..solvers.registry import find_backend, split_spec
from .provenance import machine, software


def short_digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:16]


def reset_peak_memory() -> None:
    with suppress(OSError), open("/proc/self/clear_refs", "w") as file:
        file.write("5")


def peak_megabytes() -> float:
    """On Linux, the peak since the last reset; elsewhere, the best that the system offers."""
    with suppress(OSError, IndexError), open("/proc/self/status") as file:
        return int(file.read().split("VmHWM:")[1].split()[0]) / 1024
    return float(psutil.Process().memory_info().rss / 2**20)


def cpu_seconds() -> float:
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def answer(job: dict[str, Any], backend: Backend, subject: Any, run: Run) -> dict[str, Any]:
    """`answer` is what every backend must agree on."""
    if job["task"] == "generate":
        made = fulfil(Request(**subject["request"]), backend, job["timeout"], subject["seed"])
        return {"status": "ok", "answer": f"puzzle {short_digest(str(made.puzzle))}"}
    result = perform(job["task"], subject, backend, run)
    if result.status == "unknown":
        status = "timeout" if run.seconds_left <= 0.01 or "time" in result.reason else "memory"
        return {"status": status, "detail": result.reason, "at_least": str(result.count)}
    verdict = result.status
    if job["task"] == "count":
        verdict = str(result.count) if result.exact else f"more than {result.count}"
    solution = short_digest(result.solution) if result.status == "unique" else ""
    return {"status": "ok", "answer": verdict, "solution": solution}


def outcome_of(job: dict[str, Any], backend: Backend) -> dict[str, Any]:
    kind, *rows = job["text"].split("\n")
    subject: Any
    if job["task"] == "generate":
        subject = json.loads(job["text"])
    else:
        subject = Mosaic(rows) if kind == "mosaic" else PathPuzzle(rows, kind)
    reset_peak_memory()
    cpu = cpu_seconds()
    run = Run(
        job["timeout"],
        limit=job["limit"],
        seed=job["seed"],
        threads=job["threads"],
        memory_mb=job["memory"],
    )
    run.supervised = True
    try:
        outcome = answer(job, backend, subject, run)
    except WrongSolution as error:
        outcome = {"status": "wrong", "detail": str(error)}
    except (OutOfMemory, MemoryError) as error:
        outcome = {"status": "memory", "detail": str(error) or "out of memory"}
    except OutOfBudget as error:
        outcome = {"status": "timeout", "detail": str(error)}
    except Exception as error:
        outcome = {"status": "crash", "detail": f"{type(error).__name__}: {error}"}
    wall = time.perf_counter() - run.started
    return outcome | {
        "wall_seconds": wall,
        "cpu_seconds": cpu_seconds() - cpu,
        "build_seconds": run.build_seconds,
        "solve_seconds": wall - run.build_seconds,
        "peak_mb": peak_megabytes(),
        "counters": run.counters,
    }


def load(order: dict[str, Any]) -> Backend:
    """A backend file arrives as text, since this machine may not have the file."""
    spec: str = order["backend"]
    name, settings = split_spec(spec)
    if order["source"] is not None and not Path(name).is_file():
        copy = Path(order["folder"], "backend.py")
        copy.write_bytes(order["source"].encode("latin-1"))
        spec = f"{copy}:{settings}"
    return find_backend(spec)


def leave_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def main() -> None:
    die_with_parent()()
    threading.Thread(target=leave_with, args=(os.getppid(),), daemon=True).start()
    sys.set_int_max_str_digits(0)
    # Whatever a solver prints or reads must not get into the conversation.
    jobs, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    backend = load(json.loads(jobs.readline()))
    print(json.dumps({"software": software(backend), "machine": machine()}), file=replies)
    for line in jobs:
        print(json.dumps(outcome_of(json.loads(line), backend), default=str), file=replies)


if __name__ == "__main__":
    main()
