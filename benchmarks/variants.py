"""Hard variant Sudoku, beside the Interactive Sudoku Solver."""

import json
import shutil
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory
from time import perf_counter

import gridwright
from timing import alone, row, run, shown, skipped

HARD_MS, CUT_OFF, PEER_SECONDS = 20, 10, 5


def peer_seconds(program, records):
    """It takes the better of two runs, building included. One process lets it warm up."""
    with TemporaryDirectory() as folder:
        (path := Path(folder, "hard.jsonl")).write_text(
            "\n".join(map(json.dumps, records)), "utf-8"
        )
        return [json.loads(line)["ms"] / 1000 for line in run("node", program, path).splitlines()]


def own_seconds(record, backend):
    """The same, from the link. One that is cut off is not tried again."""
    times = []
    for _ in range(2):
        began = perf_counter()
        result = gridwright.check(gridwright.parse(record["puzzle"]), backend, timeout=CUT_OFF)
        if result.status == "unknown":
            return CUT_OFF
        assert result.status == "unique"
        assert json.loads(json.dumps(result.solution)) == record["solution"]
        times.append(perf_counter() - began)
    return min(times)


def measure(args):
    if not (args.data and args.baselines and shutil.which("node")):
        skipped("Hard variant Sudoku", "give --data and --baselines, and install Node.js")
        return
    records = map(json.loads, (args.data / "variants.jsonl").read_text("utf-8").splitlines())
    hard = [record for record in records if (record.get("iss_ms") or 0) >= HARD_MS]
    theirs = peer_seconds(args.baselines / "iss" / "time.js", hard)
    for backend in ("propagation", "auto"):
        ours = [own_seconds(record, backend) for record in hard]
        job = f"Prove one of {len(hard)} hard variants by `{backend}`, as a geometric mean"
        row(job, geometric_mean(ours), "ISS", geometric_mean(theirs), faster=1)
        pairs = list(zip(ours, theirs, hard, strict=True))
        late = sum(own >= CUT_OFF and peer <= PEER_SECONDS for own, peer, _ in pairs)
        alone(f"Cut off at {CUT_OFF} s, of those that ISS proves in {PEER_SECONDS} s", late)
        own, peer, record = max(pairs, key=lambda each: each[0] / each[1])
        row(f"The furthest behind, {record['name']}", own, "ISS", peer)
        alone("The slowest", shown(max(ours), "s"))
