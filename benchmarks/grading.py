"""Holds grades and effort against published puzzles, Sudoku Explainer and Tatham's generators.

    python benchmarks/grading.py [--genres FOLDER] [--explainer RATINGS.jsonl]

The folder has KIND.jsonl files. Each line of the ratings has a `puzzle` and its `rating`.
"""

import argparse
import json
from pathlib import Path

import gridwright
import numpy as np
from gridwright.puzzles.kinds import all_families
from gridwright.puzzles.reasoning.rating import coach_for
from scipy.stats import spearmanr
from timing import run, tatham

# For each of his programs: our kind, and his options for an easy puzzle and for a hard one.
TATHAM = {
    "solo": ("sudoku", "3x3db", "3x3da"),
    "keen": ("kenken", "6de", "6dh"),
    "towers": ("skyscrapers", "5de", "5dh"),
    "loopy": ("slitherlink", "7x7t0de", "7x7t0dh"),
    "pearl": ("masyu", "8x8de", "8x8dt"),
    "bridges": ("hashi", "10x10i30e10m2d0", "10x10i30e10m2d2"),
    "lightup": ("akari", "10x10b20s2d0", "10x10b20s2d2"),
    "tents": ("tents", "10x10de", "10x10dt"),
    "singles": ("hitori", "8x8de", "8x8dk"),
    "galaxies": ("galaxies", "7x7dn", "7x7du"),
}
# The model was shaped on his seed 7, and on the even lines of the ratings.
HELD_OUT_SEED, EACH = 2027, 30


def effort(text, kind=None):
    return coach_for(gridwright.parse(text, kind=kind), "auto", None).effort()


def without_supposing(folder):
    """Of the smallest third of each kind whose medium grade never supposes."""
    print("| Kind | Puzzles | With no supposition |\n|:--|--:|--:|")
    every = []
    for family in all_families():
        if family.supposes_from != "medium" and (path := folder / f"{family.name}.jsonl").exists():
            puzzles = sorted(gridwright.read_all(path), key=lambda puzzle: len(puzzle.cells))
            small = map(gridwright.explain, puzzles[: len(puzzles) // 3])
            every += (direct := [not any(step["supposes"] for step in steps) for steps in small])
            print(f"| {family.title} | {len(direct)} | {np.mean(direct):.0%} |")
    print(f"| All | {len(every)} | {np.mean(every):.0%} |\n")


def against_explainer(path):
    records = [json.loads(line) for line in path.read_text().splitlines()[1::2]]
    efforts = [effort(record["puzzle"]) for record in records]
    rank = spearmanr(efforts, [record["rating"] for record in records])[0]
    print(f"Spearman with Sudoku Explainer, on {len(records)} held out: {rank:.3f}\n")


def against_solvers(path):
    """puzz.link's difficulty of each of some links."""
    records = list(map(json.loads, path.read_text().splitlines()))
    efforts = [effort(record["link"]) for record in records]
    pairs = [(e, record["difficulty"]) for e, record in zip(efforts, records, strict=True) if e]
    rank = spearmanr(*zip(*pairs, strict=True))[0]
    print(f"Spearman with puzz.link's difficulty, on {len(pairs)} of {len(records)}: {rank:.3f}\n")


def against_tatham():
    print("| Program | Pairs in order |\n|:--|--:|")
    shares = []
    for name, (kind, *grades) in TATHAM.items():
        if program := tatham(name):
            ids = (run(program, "--generate", EACH, f"{each}#{HELD_OUT_SEED}") for each in grades)
            easy, hard = ([effort(text, kind) for text in some.split()] for some in ids)
            shares.append(np.mean([one < other for one in easy for other in hard]))
            print(f"| `sgt-{name}` | {shares[-1]:.0%} |")
    print(f"| All | {np.mean(shares):.1%} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--genres", type=Path)
    parser.add_argument("--explainer", type=Path)
    parser.add_argument("--links", type=Path)
    args = parser.parse_args()
    if args.genres:
        without_supposing(args.genres)
    if args.explainer:
        against_explainer(args.explainer)
    if args.links:
        against_solvers(args.links)
    against_tatham()
