"""The generators of Hitori, Heyawake, LITS and Stitches."""

from statistics import median

from gridwright import generate
from timing import GRIDWRIGHT, row, run, seconds, skipped, tatham

GRADES = ("easy", "medium", "hard", "expert")


def against_singles(program):
    """Whole commands on one core, start-up included; the time is for one puzzle."""
    for size, flag, grade, his_count, our_count in (
        ("12x12", "de", "easy", 300, 1000),
        ("12x12", "dk", "medium", 1000, 1000),
        ("20x20", "de", "easy", 10, 200),
        ("20x20", "dk", "medium", 200, 200),
    ):
        his = seconds(run, program, "--generate", his_count, size + flag) / his_count
        options = ["--size", size, "--difficulty", grade, "--count", our_count, "--jobs", 1]
        ours = seconds(run, GRIDWRIGHT, "generate", "hitori", *options) / our_count
        peer = f"`sgt-singles`, {'easy' if flag == 'de' else 'tricky'}"
        row(f"Generate Hitori {size} {grade}", ours, peer, his, faster=1)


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
