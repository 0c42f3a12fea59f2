"""Keeps what a command writes off the files that it reads."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress

from ..solvers.errors import InputError

# The arguments that name puzzles or pictures, and those that may name a .py file.
READ = ("files", "parts", "inputs", "start", "picture", "pattern", "dealing", "sweeping")
PLUGINS = ("kind", "genre", "generate", "backend", "parts")


def texts_in(args: Namespace, names: tuple[str, ...]) -> Iterator[str]:
    for value in map(vars(args).get, names):
        values = value.values() if isinstance(value, dict) else value
        several = values if isinstance(value, dict | list) else [value]
        yield from (each for each in several or () if isinstance(each, str))


def inputs_of(args: Namespace) -> Iterator[str]:
    """Each file that the command may read, those in its folders included."""
    for path in texts_in(args, READ):
        yield path
        for folder, _, names in os.walk(path):
            yield from (os.path.join(folder, name) for name in names)
    for spec in texts_in(args, PLUGINS):
        path, ending, _ = f"{spec}:".partition(".py:")
        if ending:
            yield f"{path}.py"


def inputs_at(target: str, args: Namespace) -> Iterator[str]:
    """The inputs that are this very file, by whatever name or link."""
    if os.path.isfile(target):
        for path in inputs_of(args):
            with suppress(OSError, ValueError):
                if os.path.samefile(0 if path == "-" else path, target):
                    yield path


def spare_inputs(args: Namespace) -> None:
    """Refuse an --out that is an input, unless that is the puzzle being mended or thinned."""
    out = vars(args).get("out")
    for path in inputs_at(out, args) if out and out != "-" else ():
        if not is_edited(path, args):
            name = "standard input" if path == "-" else f"the input {path}"
            raise InputError(f"--out {out} would replace {name}; give another name")


def is_edited(path: str, args: Namespace) -> bool:
    from ..puzzles.writing import PRINTED, format_for

    if args.command not in ("mend", "thin") or path not in args.files:
        return False
    names = {os.path.realpath(args.out), args.out if path == "-" else path}
    is_own = {os.path.splitext(name)[1] for name in names} == {os.path.splitext(args.out)[1]}
    return is_own and format_for(None, args.out) not in PRINTED
