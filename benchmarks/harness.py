"""What the experiment harness costs, and how it scales."""

import json
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from counting import peak_and_time
from timing import GRIDWRIGHT, row, run, seconds

COMPARE = [GRIDWRIGHT, "compare", "--no-report", "--fresh"]


def many_runs(folder, runs):
    variants = ["propagation", "propagation:overlap=off"]
    boards = ["--generate", "mosaic", "--size", "6x6", "--clues", "0.6", "--count", runs // 2]
    took, megabytes, _ = peak_and_time(*COMPARE, *boards, "--backend", *variants, "--out", folder)
    records = map(json.loads, run(GRIDWRIGHT, "export", folder, "--to", "jsonl").splitlines())
    return took, megabytes, sum(record["wall_seconds"] for record in records)


def opening(page, profile):
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync dump-dom" + " no-sandbox" * (os.geteuid() == 0)
    options = [f"--{flag}" for flag in flags.split()]
    return min(
        seconds(run, "chromium", *options, f"--user-data-dir={profile}", page) for _ in range(3)
    )


def measure(_):
    with TemporaryDirectory() as scratch:
        few, many = many_runs(f"{scratch}/few", 2000), many_runs(f"{scratch}/many", 20_000)
        row("Harness time for each run", (many[0] - many[2]) / 20_000, "the limit", 0.005, within=1)
        row("20,000 runs", many[0], "2,000 runs", few[0], within=10)
        row("20,000 runs, memory", many[1], "2,000 runs", few[1], within=1.5, unit="MB")
        building = seconds(run, GRIDWRIGHT, "report", f"{scratch}/many")
        if shutil.which("chromium"):
            page, profile = Path(scratch, "many/report.html").as_uri(), f"{scratch}/profile"
            job = f"Open the report of 20,000 runs (built in {building:.1f} s)"
            row(
                job,
                opening(page, profile),
                "a blank page",
                opening("about:blank", profile),
                within=3,
            )
        boards = ["--generate", "mosaic", "--size", "30x30", "--count", 250, "--difficulty", "easy"]
        command = [
            *COMPARE,
            *boards,
            "--backend",
            "cpsat",
            "--repetitions",
            2,
            "--out",
            f"{scratch}/jobs",
        ]
        one, two = (seconds(run, *command, "--jobs", jobs) for jobs in (1, 2))
        row("500 `cpsat` runs on two jobs", two, "one job", one, faster=1.7)
