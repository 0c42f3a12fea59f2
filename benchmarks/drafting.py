"""The generators of Hitori, Heyawake, LITS and Stitches."""

from statistics import median

from gridwright import generate
from timing import GRIDWRIGHT, row, run, seconds, skipped, tatham

GRADES = ("easy", "medium", "hard", "expert")


def against_singles(program):
    """Whole commands on one core, start-up included; the time is for one puzzle."""
    for size, counts in (("12x12", (300, 1000, 1000, 100)), ("20x20", (10, 200, 500, 20))):
        theirs = {
            name: seconds(run, program, "--generate", count, size + flag) / count
            for name, flag, count in zip(("easy", "tricky"), ("de", "dk"), counts, strict=False)
        }
        batch = [GRIDWRIGHT, "generate", "hitori", "--size", size, "--jobs", 1, "--difficulty"]
        easy, medium = (
            seconds(run, *batch, grade, "--count", count) / count
            for grade, count in zip(GRADES, counts[2:], strict=False)
        )
        # Both of his grades are our easy, so medium has no peer, and no target.
        for name, took in theirs.items():
            row(f"Generate Hitori {size} easy", easy, f"`sgt-singles`, {name}", took, faster=1)
        row(f"Generate Hitori {size} medium", medium, "`sgt-singles`, tricky", theirs["tricky"])


def measure(_):
    if program := tatham("singles"):
        against_singles(program)
    else:
        skipped("Generate beside `sgt-singles`", "install sgt-puzzles")
    for kind in ("heyawake", "lits", "stitches"):
        for size, seeds, limit in (("10x10", 9, 1), ("24x14", 3, 60)):
            times = {
                grade: median(
                    seconds(generate, kind, size=size, difficulty=grade, seed=seed)
                    for seed in range(seeds)
                )
                for grade in GRADES
            }
            grade = max(times, key=times.get)
            job = f"Generate `{kind}` {size}, the slowest grade ({grade})"
            row(job, times[grade], "the limit", limit, within=1)
