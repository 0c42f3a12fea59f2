"""What an experiment is, and how a TOML file describes one."""

import tomllib
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from ..puzzles.files import decode, read_bytes
from ..solvers.errors import InputError
from ..solvers.problems import KINDS
from ..solvers.registry import split_spec

TASKS = ("solve", "check", "count", "generate")
SWEPT = ("size", "density", "clues", "walls", "difficulty")
FAMILY_KEYS = ("kind", "count", "seed", "unique", "dealt", *SWEPT)
SUITES = Path(__file__).with_name("suites")
MOST_SECONDS = 1e6


@dataclass(frozen=True, kw_only=True)
class Experiment:
    name: str = "compare"
    question: str = ""
    task: str = "check"
    files: list[str] = field(default_factory=list)
    # Families of generated instances; a list under a key of SWEPT is swept over.
    generate: list[dict[str, Any]] = field(default_factory=list)
    backends: list[str] = field(default_factory=list)
    repetitions: int = 1
    timeout: float = 10.0
    memory: int = 4096
    threads: int = 1
    limit: int | None = None

    def __post_init__(self) -> None:
        def require(key: str, holds: bool, expected: str) -> None:
            if not holds:
                raise InputError(f"{key} must be {expected}, not {getattr(self, key)!r}")

        require("task", self.task in TASKS, f"one of {', '.join(TASKS)}")
        for key in ("name", "question"):
            require(key, isinstance(getattr(self, key), str), "text")
        for key in ("repetitions", "memory", "threads", *["limit"] * (self.limit is not None)):
            value = getattr(self, key)
            require(key, type(value) is int and value >= 1, "a whole number from 1 up")
        timed = type(self.timeout) in (int, float) and 0 < self.timeout <= MOST_SECONDS
        require("timeout", timed, "a number of seconds above 0, up to a million")
        for key, kind in (("files", str), ("backends", str), ("generate", dict)):
            items = getattr(self, key)
            listed = isinstance(items, list) and all(isinstance(item, kind) for item in items)
            require(key, listed, "[[generate]] tables" if kind is dict else "a list of texts")
        for family in self.generate:
            check_family(family)
        if self.task == "generate" and (self.files or not self.generate):
            raise InputError("the generate task takes generated families, and no files")
        if self.limit is not None and self.task != "count":
            raise InputError("limit goes with the count task")


def check_family(family: dict[str, Any]) -> None:
    refuse_unknown(family, FAMILY_KEYS)
    if family.get("kind") not in KINDS:
        raise InputError(f"kind must be one of {', '.join(KINDS)}, not {family.get('kind')!r}")
    if type(count := family.get("count", 1)) is not int or count < 1:
        raise InputError(f"count must be a whole number from 1 up, not {count!r}")
    for key in ("unique", "dealt"):
        if not isinstance(family.get(key, False), bool):
            raise InputError(f"{key} must be true or false")
    for key in ("walls", "dealt") if family["kind"] == "mosaic" else ("density", "clues"):
        if key in family:
            raise InputError(f"{key} does not apply to {family['kind']}")
    if "clues" in family and "difficulty" in family:
        raise InputError("clues makes ungraded puzzles, so it does not go with difficulty")


def refuse_unknown(table: dict[str, Any], known: tuple[str, ...]) -> None:
    for key in table:
        if key not in known:
            raise InputError(f"{key} is not a setting here; choose from {', '.join(known)}")


def suite_names() -> list[str]:
    return sorted(path.stem for path in SUITES.glob("*.toml"))


def load_suite(name: str) -> Experiment:
    if name not in suite_names():
        raise InputError(f"unknown suite {name!r}; choose from {', '.join(suite_names())}")
    return load_experiment(SUITES / f"{name}.toml")


def load_experiment(path: Path) -> Experiment:
    """Files and backend files are found from the folder of the TOML file."""
    text = decode(read_bytes(str(path)), str(path))
    try:
        table = tomllib.loads(text)
        refuse_unknown(table, tuple(setting.name for setting in fields(Experiment)))
        for key in ("files", "backends", "generate"):
            if isinstance(table.get(key), str | dict):
                table[key] = [table[key]]
        experiment = Experiment(**{"name": path.stem, **table})
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: {error}") from None
    except InputError as error:
        key = str(error).split()[0]
        keys = [line.partition("=")[0].strip(" []") for line in text.split("\n")]
        raise InputError(
            f"{path}, line {keys.index(key) + 1 if key in keys else 1}: {error}"
        ) from None
    experiment.files[:] = [str(path.parent / name) for name in experiment.files]
    experiment.backends[:] = [
        str(path.parent / spec) if split_spec(spec)[0].endswith(".py") else spec
        for spec in experiment.backends
    ]
    return experiment
