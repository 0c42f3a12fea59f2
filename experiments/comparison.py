"""A comparison as its users see it: what to run, and what came of it."""

import os
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from ..puzzles.basics.plain_text import plural, visible
from ..puzzles.kinds import SOURCES
from ..solvers.errors import InputError
from ..solvers.registry import Spec, find_backend
from ..solvers.states import Task
from .experiment import Experiment, load_experiment, load_suite, with_implied
from .instances import Instance
from .outcomes import Clock, Json
from .replaying import stored_experiment
from .results.efforts import efforts_table
from .results.gathering import Results, collect
from .results.records import records
from .results.standings import agreement, cautions, standings, summary_table
from .results.store import Store, opened
from .runner import Runner
from .workplace import Workplace

LISTED_FAILURES = 10


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """The outcome of ``compare``. Printing it gives the tables."""

    agreed: bool
    # For each family, a dict for each backend, best first, and then one for the virtual best.
    tables: dict[str, list[Json]]
    bad_files: tuple[str, ...]
    text: str
    # A flat dict for each run, as ``export`` gives them: ``pandas.DataFrame(comparison.runs)``.
    runs: list[Json] = field(default_factory=list, repr=False)
    _results: Results | None = field(default=None, repr=False, compare=False)

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        from .report.page import summary_html

        return summary_html(self._results) if self._results else f"<pre>{escape(self.text)}</pre>"


def compare(
    *inputs: object,
    suite: str | None = None,
    backends: Spec | Iterable[Spec] | None = None,
    task: str | None = None,
    timeout: float | None = None,
    jobs: int = 1,
    out: str | os.PathLike[str] | None = None,
    scheduler: str | None = None,
    fresh: bool = False,
    **settings: object,
) -> Comparison:
    """Race backends on files, folders, puzzles, lists of those, a TOML experiment or a suite.

    A backend is a name, a class or an object. ``settings`` are the others of an experiment file:
    ``repetitions``, ``memory``, ``threads``, ``limit``, ``baseline``, ``kind``, ``generate`` and
    so on. With ``out``, results are kept there, and a later call resumes from them. ``replay``
    is such a folder, whose experiment is run again and set beside the new results.
    """
    if isinstance(backends, str) or not isinstance(backends, Iterable):
        backends = [] if backends is None else [backends]
    replay = settings.pop("replay", None)
    changes: Json = settings | {"backends": list(backends) or None}
    changes |= {"task": task, "timeout": timeout}
    if hasattr(changes.get("baseline"), "solutions"):
        changes["baseline"] = find_backend(changes["baseline"]).label
    place = Workplace(jobs, scheduler)
    with TemporaryDirectory() as scratch:
        folder = Path(out or scratch)
        if replay:
            others = bool(inputs or suite)
            return run_again(
                Path(str(replay)), others, changes, folder, place, fresh, with_runs=True
            )
        experiment = experiment_on(inputs, suite, changes)
        return run_experiment(experiment, folder, place, fresh, with_runs=True)


def experiment_on(inputs: Iterable[object], suite: str | None, settings: Json) -> Experiment:
    """From the arguments of a function: paths, puzzles and lists of those, and settings."""
    given = [
        each for some in inputs for each in (some if isinstance(some, list | tuple) else [some])
    ]
    paths = [os.fspath(each) for each in given if isinstance(each, str | os.PathLike)]
    changes = settings | {"puzzles": [e for e in given if not isinstance(e, str | os.PathLike)]}
    if isinstance(changes.get("generate"), str):
        changes["generate"] = {"kind": changes["generate"]}
    if isinstance(changes.get("generate"), dict):
        changes["generate"] = [changes["generate"]]
    require_settings(changes)
    return experiment_from(paths, suite, changes)


def require_settings(changes: Json) -> None:
    if unknown := changes.keys() - vars(Experiment()).keys():
        raise InputError(f"there is no setting {min(unknown)!r}")


def experiment_from(inputs: list[str], suite: str | None, changes: Json) -> Experiment:
    """A suite or a TOML file, with any setting that is not None changed."""
    tomls = [path for path in inputs if path.lower().endswith(".toml")]
    files = [path for path in inputs if path not in tomls]
    if len(tomls) + bool(suite) > 1:
        raise InputError("give one experiment: a suite or a TOML file")
    if tomls:
        base = load_experiment(Path(tomls[0]))
    elif suite or not (files or changes.get("generate") or changes.get("puzzles")):
        base = load_suite(suite or "default")
    else:
        base = Experiment(name=visible(Path(files[0]).resolve().stem) if files else "generated")
    given = {key: value for key, value in changes.items() if value is not None}
    given["generate"] = base.generate + given.get("generate", [])
    given["files"] = base.files + files + given.get("files", [])
    return replace(base, **with_implied(given))


def run_experiment(
    experiment: Experiment,
    folder: Path,
    place: Workplace,
    fresh: bool,
    with_runs: bool = False,
    stored: Sequence[Instance] = (),
) -> Comparison:
    runner = Runner(experiment, place, stored)
    with opened(folder, writing=True) as store:
        runner.run(store, folder, fresh)
        results = collect(store)
        replays = [save_for_replay(store, d.key, folder, results) for d in results.disagreements]
        runs = list(records(store, False)) if with_runs else []
    return Comparison(
        agreed=not results.disagreements,
        tables={
            group.name: [row._asdict() for row in standings(group, results.timeout)]
            for group in results.groups
        },
        bad_files=tuple(place.bad_files),
        text=as_text(results, replays),
        runs=runs,
        _results=results,
    )


def run_again(
    earlier: Path,
    has_inputs: bool,
    changes: Json,
    folder: Path,
    place: Workplace,
    fresh: bool,
    with_runs: bool = False,
) -> Comparison:
    """The experiment in `earlier`, on its stored instances, with the two side by side."""
    from .results.difference import NothingShared, difference

    require_settings(changes)
    if has_inputs or changes.get("generate") or changes.get("files"):
        raise InputError("a replay runs the stored instances, so give no others")
    if earlier.resolve() == folder.resolve():
        raise InputError(f"a replay needs a new folder, so that {earlier} stays as it is")
    experiment, instances = stored_experiment(earlier, changes)
    comparison = run_experiment(experiment, folder, place, fresh, with_runs, instances)
    try:
        text, conflicting = difference(earlier, folder, experiment.clock)
    except NothingShared as error:
        text, conflicting = f"There is nothing to set side by side: {error}.", False
    agreed = comparison.agreed and not conflicting
    return replace(comparison, text=f"{comparison}\n\n{text}", agreed=agreed)


def save_for_replay(store: Store, key: str, folder: Path, results: Results) -> str:
    """Save an instance whose answers disagree, and say how to run it again."""
    task = results.description["task"]
    path = folder / "disagreements" / f"{key}.{'json' if task == Task.GENERATE else 'txt'}"
    path.parent.mkdir(exist_ok=True)
    path.write_text(store.text_of(key) + "\n", "utf-8")
    if task == Task.GENERATE:
        return f"its options and seed are in {path}"
    kind = SOURCES.get(path.read_text("utf-8").split()[0], "")
    flag = f" --kind {shlex.quote(kind)}" if ".py" in kind else ""
    return f"replay: gridwright {task} {shlex.quote(str(path))}{flag} --backend B"


def as_text(results: Results, replays: list[str]) -> str:
    task, baseline, parts = results.description["task"], results.description["baseline"], []
    for group in results.groups:
        heading = f"{visible(group.title)}: {task}, {plural(len(group.instances), 'instance')}"
        if results.counter:
            table = efforts_table(group, results.counter, baseline)
            parts.append(f"{heading}, {results.limits} limit\n{table}")
            continue
        heading += "" if results.clock == Clock.WALL else f", {results.clock.heading} time"
        table = summary_table(group, results.timeout)
        parts.append(f"{heading}, {results.limits} limit\n{table}")
        if baseline in group.tallies and len(group.tallies) > 1:
            from .results.ratios import against, all_pairs, ratios_table

            pairs = all_pairs(group, [row[0] for row in table.rows[:-1]], results.timeout)
            parts.append(str(ratios_table(against(baseline, pairs))))
    lines = results.failures[:LISTED_FAILURES]
    if len(results.failures) > len(lines):
        lines.append(f"and {len(results.failures) - len(lines)} more failed runs")
    for disagreement, replay in zip(results.disagreements[:LISTED_FAILURES], replays, strict=False):
        lines += [f"{disagreement.name}: {disagreement.answers}", f"  {replay}"]
    lines += [*cautions(results), agreement(results)]
    return "\n\n".join([*parts, "\n".join(map(visible, lines))])
