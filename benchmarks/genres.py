"""The published puzzles of 21 genres beside a plain PySAT program, and three specialists' sets."""

import json
import lzma
import random
import re
import sys
from statistics import geometric_mean, median
from time import perf_counter

import gridwright
from gridwright import Run
from gridwright.solvers.jobs import perform
from gridwright.solvers.registry import find_backend
from timing import alone, row, run, shown, skipped

CUT_OFF, GRAPH_SECONDS = 3, 10
# By the most seconds that the baseline takes. The shortest rounds vary the most.
MORE_ROUNDS = {1: 10, 10: 2}
LARGE, SHARE_SOLVED = 500, 0.8
# Timed by others, on a machine like ours.
PBNSOLVE_SECONDS, TDOKU_SECONDS = 1.8, 0.05


def checked(texts, name, seconds=CUT_OFF):
    """The time for each, from its text, and its answers: one, two, or None if it is cut off."""
    backend, found = find_backend(name), []
    for text in texts:
        began, budget = perf_counter(), Run(seconds)
        budget.supervised = True  # Do not charge `sat` for starting a child process.
        result = perform("check", gridwright.parse(text), backend, budget)
        found.append((perf_counter() - began, None if result.stop else result.solutions))
    return found


def agrees(answers, record):
    """Those that the baseline is too `slow` to prove unique may have a second answer."""
    return answers in (None, [record["solution"]]) or (record.get("slow") and len(answers) == 2)


def proved(texts, seconds=CUT_OFF):
    """The time for them all."""
    each, found = zip(*checked(texts, "propagation", seconds), strict=True)
    assert all(len(answers or ()) == 1 for answers in found)
    return sum(each)


def in_a_process(path, name):
    """Nothing is remembered from an earlier round, as nothing is for the baseline."""
    return json.loads(run(sys.executable, __file__, path, name))


def baseline(program, path):
    line = run(sys.executable, program, "--seconds", CUT_OFF, path)
    took, late = re.search(r"([\d.]+) s, (\d+) cut off", line).groups()
    return {"seconds": float(took), "late": int(late)}


def genre(path, baselines):
    jobs = {name: lambda n=name: in_a_process(path, n) for name in ("propagation", "sat", "auto")}
    jobs["baseline"] = lambda: baseline(baselines / "genres.py", path)
    rounds = [{name: job() for name, job in jobs.items()}]
    first = rounds[0]["baseline"]["seconds"]
    more = next((number for most, number in MORE_ROUNDS.items() if first < most), 0)
    rounds += [{name: job() for name, job in jobs.items()} for _ in range(more)]
    took = {name: median(each[name]["seconds"] for each in rounds) for name in jobs}
    late = {name: f" ({each['late']})" * bool(each["late"]) for name, each in rounds[0].items()}
    times = [rounds[0][name]["each"] for name in ("auto", "propagation", "sat")]
    over = sum(auto > 3 * min(others) + 0.2 for auto, *others in zip(*times, strict=True))
    cells = [path.stem, *(shown(took[n], "s") + late[n] for n in ("baseline", "propagation"))]
    for name, target in (("propagation", 5), ("sat", 1)):
        ratio = took["baseline"] / took[name]
        cells.append(f"{ratio:.3g}x" if ratio >= target else f"**{ratio:.3g}x**")
    print(f"| {' | '.join(cells)} | {shown(max(times[1]), 's')} | {over} |", flush=True)
    return took


def graphs(paths, shuffled):
    """A shuffled copy has its vertices renamed and its edges in another order."""
    solved = {}
    for path in paths:
        graph = gridwright.parse(lzma.decompress(path.read_bytes()).decode())
        if shuffled:
            chance, edges = random.Random(path.name), list(graph.edges())
            names = dict(
                zip(graph.vertices, chance.sample(graph.vertices, len(graph.vertices)), strict=True)
            )
            edges = [(names[a], names[b]) for a, b in chance.sample(edges, len(edges))]
            graph = gridwright.Graph(edges)
        number = int(re.search(r"\d+", path.name)[0])
        solved[number] = gridwright.solve(graph, timeout=GRAPH_SECONDS).status == "solved"
    for which, least in (("FHCP graphs", 0), (f"those numbered above {LARGE}", LARGE)):
        some = [solved[number] for number in solved if number > least]
        job = f"Cycles found in {GRAPH_SECONDS} s, of {which}" + ", shuffled" * shuffled
        target = f", against a target of {SHARE_SOLVED:.0%}" * bool(least)
        alone(job, f"{sum(some)} of {len(some)}{target}")


def measure(args):
    if not (args.data and args.baselines):
        skipped("The 21 genres", "give --data and --baselines")
        return
    print(
        "\n| Genre | Baseline | `propagation` | Faster by | `sat`, faster by | Slowest | "
        "`auto` over |"
    )
    print("|:--|--:|--:|--:|--:|--:|--:|")
    took = [genre(path, args.baselines) for path in sorted((args.data / "genres").iterdir())]
    print("\n| Job | Gridwright | Beside it | Ratio | Target |\n|:--|--:|:--|--:|:--|")
    ours, theirs = (geometric_mean(each[n] for each in took) for n in ("propagation", "baseline"))
    row("A genre, as a geometric mean", ours, "baseline", theirs, faster=15)
    texts = [path.read_text("utf-8") for path in sorted((args.data / "nonograms").iterdir())]
    ours = proved(texts, 60)
    row(f"Prove {len(texts)} survey nonograms", ours, "pbnsolve", PBNSOLVE_SECONDS, faster=1)
    texts = re.findall("(?m)^[0-9.]{81}", (args.data / "sudoku-hardest.txt").read_text("utf-8"))
    ours = median(proved(texts) for _ in range(3))
    row(f"Prove the {len(texts)} hardest Sudoku", ours, "tdoku", TDOKU_SECONDS, within=10)
    for shuffled in (False, True):
        graphs(sorted((args.data / "fhcp").iterdir()), shuffled)


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8") as file:
        records = list(map(json.loads, file))
    texts = [record["puzzle"] for record in records]
    checked([gridwright.parse(texts[0]).family.example], sys.argv[2])  # Imports are not timed.
    each, found = zip(*checked(texts, sys.argv[2]), strict=True)
    assert all(map(agrees, json.loads(json.dumps(found)), records))
    print(json.dumps({"seconds": sum(each), "late": found.count(None), "each": each}))
