"""Published puzzles and graphs, beside plain PySAT programs, puzzlekit and our other backends."""

import json
import re
import sys
from functools import partial
from importlib.util import find_spec
from time import process_time

import gridwright
from gridwright import Run
from gridwright.solvers.jobs import perform
from gridwright.solvers.registry import find_backend
from timing import alone, in_turns, row, run, shown, skipped

TARGETS = {"hitori": 10, "heyawake": 8, "lits": 5, "stitches": 2}
ROUNDS, SAMPLE, RIVAL_SECONDS = 3, 25, 3
# puzzlekit gets the better of CP-SAT's defaults and the settings that suit our own models.
BARE = {"cp_model_presolve": False, "cp_model_probing_level": 0, "symmetry_level": 0}
RIVAL_SETTINGS = [{}, BARE | {"linearization_level": 0}]


def checked(records, name):
    """The time for each puzzle, parsed afresh so that nothing about it is remembered."""
    backend, times = find_backend(name), []
    for record in records:
        puzzle, budget = gridwright.parse(record["puzzle"]), Run(60)
        budget.supervised = True  # Do not charge `sat` for starting a child process.
        began = process_time()
        result = perform("check", puzzle, backend, budget)
        times.append(process_time() - began)
        assert (result.status, list(result.solution)) == ("unique", record["solution"])
    return times


def baseline(program, *paths):
    """The processor seconds that it reports for each file, start-up and reading left out."""
    lines = run(sys.executable, program, *paths).splitlines()
    return [float(re.search(r"([\d.]+) s\b", line)[1]) for line in lines]


def by_puzzlekit(records, settings):
    import puzzlekit

    options = settings | {"num_workers": 1, "time_limit_sec": RIVAL_SECONDS}
    solve = partial(puzzlekit.solve, puzzle_type=records[0]["kind"], solver_options=options)
    texts = [record["puzzle"].split("\n", 1)[1] for record in records]
    solve(texts[0])
    began = process_time()
    unfinished = sum(not solve(text).is_solved for text in texts)
    return process_time() - began, unfinished


def shadings(path, target, baselines):
    every = list(map(json.loads, path.read_text("utf-8").splitlines()))
    records = [record for record in every if not record.get("slow")]
    title = gridwright.parse(records[0]["puzzle"]).family.title
    job = f"Solve and prove {len(records)} {title}"
    jobs = {name: lambda name=name: sum(checked(records, name)) for name in ("propagation", "sat")}
    if baselines:
        jobs["baseline"] = lambda: baseline(baselines / "shading.py", path)[0]
    took = dict(zip(jobs, in_turns(*jobs.values(), rounds=ROUNDS), strict=True))
    if baselines:
        row(job, took["propagation"], "baseline", took["baseline"], faster=target)
        row("The same on `sat`", took["sat"], "baseline", took["baseline"], faster=1)
    row(job, took["propagation"], "`sat`", took["sat"])
    slowest = max(checked(every, "propagation"))
    row(f"The slowest of all {len(every)}", slowest, "the limit", 2, within=1)
    # puzzlekit reads neither holes nor a number of stitches.
    plain = [r for r in records if "@" not in r["puzzle"] and " " not in r["puzzle"].split("\n")[0]]
    job = f"{len(sample := plain[::SAMPLE])} of them"
    ours = sum(checked(sample, "propagation"))
    if find_spec("puzzlekit"):
        theirs, unfinished = min(by_puzzlekit(sample, settings) for settings in RIVAL_SETTINGS)
        row(job, ours, "puzzlekit" + f", {unfinished} cut off" * bool(unfinished), theirs)
    else:
        skipped(job, "install puzzlekit")


def graphs(paths, baselines):
    def solved(name):
        results = [gridwright.solve(gridwright.read(path), name, timeout=60) for path in paths]
        return [result.seconds for result in results], sum(not r.solution for r in results)

    (ours, unfinished), (by_sat, left) = solved("auto"), solved("sat")
    job = f"Find a cycle in {len(paths)} graphs, by `auto`" + f", {unfinished} cut off" * bool(
        unfinished
    )
    if baselines:
        theirs = sum(baseline(baselines / "cycles.py", *paths))
        row(job, sum(ours), "baseline", theirs, faster=2)
        row(
            "The same on `sat`" + f", {left} cut off" * bool(left),
            sum(by_sat),
            "baseline",
            theirs,
            faster=1,
        )
    else:
        row(job, sum(ours), "`sat`", sum(by_sat))
    row("The slowest of them", max(ours), "the limit", 60, within=1)


def cliffs(folder):
    for path in sorted(folder.iterdir()):
        puzzle = gridwright.read(path)
        if path.name.startswith("count"):
            result = gridwright.count(puzzle, timeout=60)
            alone(f"`{path.stem}`, {result.status}", shown(result.seconds, "s"))
            continue
        ours, *others = (gridwright.solve(puzzle, name).seconds for name in ("auto", "sat", "sat"))
        row(
            f"`{path.stem}`, by `auto`",
            ours,
            "3 times `sat`, plus 0.2 s",
            3 * min(others) + 0.2,
            within=1,
        )


def measure(args):
    if not args.data:
        skipped("Published puzzles", "give --data")
        return
    for kind, target in TARGETS.items():
        shadings(args.data / f"{kind}.jsonl", target, args.baselines)
    graphs(sorted((args.data / "graphs").iterdir()), args.baselines)
    cliffs(args.data / "cliffs")
