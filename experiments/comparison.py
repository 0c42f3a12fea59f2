"""Runs an experiment from start to finish, resuming from whatever is stored."""

import json
import os
import shlex
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..puzzles.plain_text import aligned, plural, visible
from ..solvers.errors import InputError
from ..solvers.registry import BUILT_IN, backend_names, find_backend, split_spec
from .executors import Order, run_locally, run_on_cluster
from .experiment import Experiment, load_experiment, load_suite
from .instances import instances_of
from .provenance import machine, software
from .results import Results, collect
from .standings import agreement, standings, summary_table
from .store import Store, opened

# Left out unless named: `auto` repeats another backend, and the other two are for special jobs.
NOT_BY_DEFAULT = ("auto", "dimacs", "frontier")
LISTED_FAILURES = 10


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """The outcome of ``compare``. Printing it gives the tables."""

    agreed: bool
    # For each family, a dict for each backend, best first, and then one for the virtual best.
    tables: dict[str, list[dict[str, Any]]]
    bad_files: tuple[str, ...]
    text: str

    def __str__(self) -> str:
        return self.text


def compare(
    *inputs: str | os.PathLike[str],
    suite: str | None = None,
    backends: Iterable[str] | None = None,
    task: str | None = None,
    timeout: float | None = None,
    jobs: int = 1,
    out: str | os.PathLike[str] | None = None,
) -> Comparison:
    """Race backends on puzzle files, folders, a TOML experiment or a built-in suite.

    With ``out``, results are kept there, and a later call resumes from them.
    """
    names = [backends] if isinstance(backends, str) else list(backends or ())
    changes = {"backends": names or None, "task": task, "timeout": timeout}
    experiment = experiment_from([os.fspath(path) for path in inputs], suite, changes)
    with TemporaryDirectory() as scratch:
        return run_experiment(experiment, Path(out or scratch), jobs)


def experiment_from(inputs: list[str], suite: str | None, changes: dict[str, Any]) -> Experiment:
    """A suite or a TOML file, with any setting that is not None changed."""
    tomls = [path for path in inputs if path.lower().endswith(".toml")]
    files = [path for path in inputs if path not in tomls]
    if len(tomls) + bool(suite) > 1:
        raise InputError("give one experiment: a suite or a TOML file")
    if tomls:
        base = load_experiment(Path(tomls[0]))
    elif suite or not (files or changes.get("generate")):
        base = load_suite(suite or "default")
    else:
        base = Experiment(name=visible(Path(files[0]).resolve().stem) if files else "generated")
    given = {key: value for key, value in changes.items() if value is not None}
    given["generate"] = base.generate + given.get("generate", [])
    return replace(base, files=base.files + files, **given)


def default_backends(task: str) -> list[str]:
    names = [name for name in BUILT_IN if name not in NOT_BY_DEFAULT]
    return names + ["frontier"] * (task == "count") + backend_names()[len(BUILT_IN) :]


def setups_for(experiment: Experiment, on_cluster: bool) -> list[dict[str, Any]]:
    settings = {key: getattr(experiment, key) for key in ("task", "memory", "threads", "limit")}
    settings["timeout"] = float(experiment.timeout)
    setups: dict[str, dict[str, Any]] = {}
    for spec in dict.fromkeys(experiment.backends or default_backends(experiment.task)):
        backend, name = find_backend(spec), split_spec(spec)[0]
        # Two files may give their backends one name.
        label = visible(spec if backend.label in setups else backend.label)
        facts = {
            "label": label,
            "settings": settings,
            "software": software(backend),
            "machine": {"cluster": True} if on_cluster else machine(),
        }
        setups[label] = facts | {
            "key": sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:24],
            "spec": spec,
            "source": Path(name).read_text("latin-1") if name.endswith(".py") else None,
            "families": list(backend.families),
        }
    return list(setups.values())


def orders(store: Store, setups: list[dict[str, Any]]) -> Iterator[Order]:
    by_key = {setup["key"]: setup for setup in setups}
    for instance, key, repetition, text in store.pending():
        job = by_key[key]["settings"] | {"text": text, "seed": repetition}
        yield (instance, key, repetition), by_key[key], job


def run_experiment(
    experiment: Experiment,
    folder: Path,
    jobs: int,
    *,
    scheduler: str | None = None,
    fresh: bool = False,
    remark: Callable[[str], None] = lambda text: None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Comparison:
    setups = setups_for(experiment, bool(scheduler))
    bad_files: list[str] = []

    def on_bad_file(message: str) -> None:
        bad_files.append(message)
        remark(f"skipped: {message}")

    with opened(folder, writing=True) as store:
        description = asdict(experiment) | {"jobs": None if scheduler else jobs}
        store.plan(description, instances_of(experiment, on_bad_file, remark), setups)
        if fresh:
            store.forget_current()
        pending, planned = store.queue_pending(), store.planned()
        if pending < planned:
            remark(f"{planned - pending:,} of {planned:,} runs are stored already in {folder}")
        work = orders(store, setups)
        outcomes = run_on_cluster(work, scheduler) if scheduler else run_locally(work, jobs)
        with closing(outcomes):
            for done, (run, outcome) in enumerate(outcomes if pending else (), 1):
                store.record(run, outcome)
                progress(done, pending)
        results = collect(store)
        replays = [save_for_replay(store, d.key, folder, results) for d in results.disagreements]
    return Comparison(
        agreed=not results.disagreements,
        tables={
            family.name: [row._asdict() for row in standings(family, results.timeout)]
            for family in results.families
        },
        bad_files=tuple(bad_files),
        text=as_text(results, replays),
    )


def save_for_replay(store: Store, key: str, folder: Path, results: Results) -> str:
    """Save an instance that backends disagree on, and say how to run it again."""
    task = results.description["task"]
    path = folder / "disagreements" / f"{key}.{'json' if task == 'generate' else 'txt'}"
    path.parent.mkdir(exist_ok=True)
    path.write_text(store.text_of(key) + "\n", "utf-8")
    if task == "generate":
        return f"its options and seed are in {path}"
    return f"replay: gridwright {task} {shlex.quote(str(path))} --backend B"


def as_text(results: Results, replays: list[str]) -> str:
    task, parts = results.description["task"], []
    for family in results.families:
        heading = f"{family.title}: {task}, {plural(len(family.instances), 'instance')}"
        header, rows = summary_table(family, results.timeout)
        parts.append(f"{heading}, {results.timeout:g} s limit\n{aligned([header, *rows])}")
    lines = results.failures[:LISTED_FAILURES]
    if len(results.failures) > len(lines):
        lines.append(f"and {len(results.failures) - len(lines)} more failed runs")
    for disagreement, replay in zip(results.disagreements, replays, strict=True):
        lines += [f"{disagreement.name}: {disagreement.answers}", f"  {replay}"]
    return "\n\n".join([*parts, "\n".join(map(visible, [*lines, agreement(results)]))])
