"""Sees to it that a child process never outlives its use."""

import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

PR_SET_PDEATHSIG = 1


def die_with_parent() -> Callable[[], object]:
    """A call that has Linux kill the caller when its parent goes, even by ``kill -9``."""
    if sys.platform != "linux":
        return lambda: None
    return partial(ctypes.CDLL(None).prctl, PR_SET_PDEATHSIG, int(signal.SIGKILL))


def end_group(process: subprocess.Popen[Any]) -> None:
    """Kill a process that leads its own session, and all that it started."""
    with suppress(ProcessLookupError, PermissionError):
        if hasattr(os, "killpg"):
            os.killpg(process.pid, signal.SIGKILL)
        else:
            process.kill()
    process.wait()
