"""The command line: arguments in, one call into ``commands``, an exit status out."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from importlib import import_module

from . import __version__
from .commands import signals
from .commands.arguments.parser import WELCOME, parse
from .commands.inputs import spare_inputs
from .commands.output import BAD_INPUT, DONE, OUT_OF_TIME, cause_of, complain, pulsing
from .solvers.errors import InputError, OutOfBudget

SIGNALLED = 128


def prepare_process() -> None:
    sys.set_int_max_str_digits(0)
    gc.set_threshold(50_000)  # Imports make no garbage, and looking for it slows start-up.
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    signals.listen()


def dispatch(argv: Sequence[str]) -> int:
    if sys.stdout is None:
        raise OSError("standard output is closed")
    parser, args = parse(argv, __version__)
    if not args.command and sys.stdout.isatty():
        print(WELCOME)
        return DONE
    if not args.command:
        parser.print_help()
        return BAD_INPUT
    spare_inputs(args)
    module = import_module(f".commands.{args.module}", __package__)
    # A game owns the terminal, and what `export` prints must stay whole.
    with nullcontext() if args.command in ("play", "edit", "export") else pulsing():
        try:
            status: int = getattr(module, f"run_{args.command}")(args)
        except SystemExit as error:  # Only a user's family or backend can have done this.
            raise InputError(cause_of(error)) from error
    sys.stdout.flush()
    return status


def main(argv: Sequence[str] | None = None) -> int:
    prepare_process()
    try:
        try:
            return dispatch(sys.argv[1:] if argv is None else list(argv))
        finally:
            signals.stop_if_heard()
    except KeyboardInterrupt:
        complain("interrupted")
        return SIGNALLED + int([*signals.heard, signal.SIGINT][0])
    except BrokenPipeError:
        return SIGNALLED + 13
    except Exception as error:  # Status 1 means "the answer is no", so no error may end in it.
        if os.environ.get("GRIDWRIGHT_TRACEBACK"):
            raise
        complain(cause_of(error))
        return OUT_OF_TIME if isinstance(error, OutOfBudget | MemoryError) else BAD_INPUT
    finally:
        drop_unwritable_output()
        gc.freeze()  # Or a last look for garbage would slow the exit.


def drop_unwritable_output() -> None:
    """Python would try again as it exits, and on failing would change the exit status."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
