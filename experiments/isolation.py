"""Runs a job in a worker process, and holds it to its limits from outside."""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import psutil

from ..solvers.lifetime import end_group

Outcome = dict[str, Any]
POLL_SECONDS = 0.02
# How long past its time limit a run may take to stop by itself, before it is killed.
GRACE_SECONDS = 0.5
START_SECONDS, WARM_UP_SECONDS = 120.0, 5.0
WARM_UPS = {"mosaic": "mosaic\n1..\n.3.\n..1", "path": "paint\nS..\n...\n..."}
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Lost(Exception):
    """The worker died or had to be killed."""

    def __init__(self, status: str, detail: str, **figures: float) -> None:
        self.outcome: Outcome = {"status": status, "detail": detail, **figures}


class Worker:
    def __init__(self, threads: int) -> None:
        self.folder = TemporaryDirectory(prefix="gridwright-")
        self.log = Path(self.folder.name, "log")
        limits = ONE_THREAD if threads == 1 else {}
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env=os.environ | limits | {"TMPDIR": self.folder.name},
                start_new_session=True,
            )
        self.replies: SimpleQueue[str] = SimpleQueue()
        self.about: dict[str, Any] = {}
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as lines:
            for line in lines:
                self.replies.put(line)
        self.replies.put("")

    def ask(self, message: dict[str, Any], seconds: float, megabytes: float) -> Outcome:
        assert self.process.stdin
        with suppress(OSError, ValueError):
            print(json.dumps(message), file=self.process.stdin, flush=True)
        began, peak = perf_counter(), 0.0
        while True:
            with suppress(Empty):
                if (line := self.replies.get(timeout=POLL_SECONDS)).endswith("\n"):
                    return dict(json.loads(line))
                raise Lost("crash", self.last_words(), wall_seconds=perf_counter() - began)
            peak = max(peak, self.megabytes())
            figures = {"wall_seconds": perf_counter() - began, "peak_mb": peak}
            if self.process.poll() is not None:
                raise Lost("crash", self.last_words(), **figures)
            if peak > megabytes:
                raise Lost("memory", f"killed at {peak:.0f} MB", **figures)
            if figures["wall_seconds"] > seconds:
                raise Lost("hang", "killed: it did not stop at its time limit", **figures)

    def megabytes(self) -> float:
        with suppress(psutil.Error):
            process = psutil.Process(self.process.pid)
            family = [process, *process.children(recursive=True)]
            return float(sum(member.memory_info().rss for member in family) / 2**20)
        return 0.0

    def last_words(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(1)
        code = self.process.returncode or 0
        how = (
            f"killed by signal {-code} ({signal.strsignal(-code)})" if code < 0 else f"exit {code}"
        )
        with suppress(OSError), self.log.open("rb") as log:
            log.seek(max(0, self.log.stat().st_size - 300))
            return ": ".join([how, *log.read().decode(errors="replace").strip().splitlines()[-1:]])
        return how

    def end(self) -> None:
        end_group(self.process)
        with suppress(OSError):
            assert self.process.stdin
            self.process.stdin.close()
        self.folder.cleanup()


class Bench:
    """Each thread keeps a warm process for each backend, so no run pays for an import."""

    def __init__(self) -> None:
        self.workers: dict[tuple[int, str], Worker] = {}
        self.not_warmable: set[str] = set()
        self.lock = threading.Lock()
        self.closed = False

    def run(self, setup: dict[str, Any], job: dict[str, Any]) -> Outcome:
        key = threading.get_ident(), setup["key"]
        try:
            worker = self.workers.get(key) or self.start(key, setup, job)
            if worker.about["software"] != setup["software"]:
                raise Lost("crash", f"the worker has other software: {worker.about['software']}")
            outcome = worker.ask(job, job["timeout"] + GRACE_SECONDS, job["memory"])
        except Lost as lost:
            self.dismiss(key)
            return lost.outcome
        if outcome["status"] == "ok" and outcome["peak_mb"] > job["memory"]:
            outcome |= {"status": "memory", "detail": "finished over the limit", "answer": None}
        elif outcome["status"] == "ok" and outcome["wall_seconds"] > job["timeout"]:
            outcome |= {"status": "timeout", "detail": "finished over the limit", "answer": None}
        # Memory that one run leaves in the process would count against the next.
        if outcome["status"] == "memory" or outcome["peak_mb"] > worker.about["idle_mb"] + 100:
            self.dismiss(key)
        return outcome | {"machine": worker.about["machine"]}

    def start(self, key: tuple[int, str], setup: dict[str, Any], job: dict[str, Any]) -> Worker:
        with self.lock:
            if self.closed:
                raise Lost("crash", "the experiment was stopped")
            worker = self.workers[key] = Worker(job["threads"])
        order = {"backend": setup["spec"], "source": setup["source"], "folder": worker.folder.name}
        worker.about = worker.ask(order, START_SECONDS, float("inf"))
        try:
            for family in () if setup["key"] in self.not_warmable else setup["families"]:
                trial = {"text": WARM_UPS[family], "timeout": WARM_UP_SECONDS}
                task = "check" if job["task"] == "generate" else job["task"]
                worker.ask(job | trial | {"task": task}, WARM_UP_SECONDS, job["memory"])
        except Lost:
            self.not_warmable.add(setup["key"])
            self.dismiss(key)
            return self.start(key, setup, job)
        worker.about["idle_mb"] = worker.megabytes()
        return worker

    def dismiss(self, key: tuple[int, str]) -> None:
        if worker := self.workers.pop(key, None):
            worker.end()

    def close(self) -> None:
        with self.lock:
            self.closed = True
        for key in list(self.workers):
            self.dismiss(key)
